import pytest

from rulewright import duel_odds
from rulewright.engine import turns
from rulewright.engine.basic_commands import END_TURN
from rulewright.engine.chance import SeededChance
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Outcome
from rulewright.tactics.automatic import Tactics
from support import encounter, hero, orc

PARTY = ("fighter 7", "paladin 8", "monk 13", "druid 7", "thief 5", "mage 7", "cleric 5")
FOES = ("wight", "ogre", "kobold", "kobold", "wolf", "mage 5", "cleric 7")
MAP = {
    "rows": ["PP..#.......FF", "PP..#.......FF", "PP..........FF", "PP..........FF"],
    "legend": {"P": {"start": "party"}, "F": {"start": "foes"}},
}


@pytest.mark.parametrize(
    ("policy", "ground"),
    [
        ("charge", {"start": 150}),
        ("grapple", {"map": MAP}),
        ("rush", {"start": 30}),
        ("withdraw", {"map": MAP}),
        ("parry", {}),
        ("overcast", {}),
    ],
)
def test_under_a_policy_tactics_give_only_legal_commands_and_each_turn_ends(policy, ground):
    party = [{"creature": name, "policies": {policy: "always"}} for name in PARTY]
    setup = encounter("revised1e", party, [{"creature": name} for name in FOES], **ground).setup()
    tactics, commands = Tactics(), 0
    fight = setup.start(SeededChance(1, len(PARTY + FOES)), tactics)
    while fight.outcome is Outcome.UNDECIDED and fight.round < 12:
        if fight.active == NOBODY:
            turns.advance(fight)
            commands = 0
        else:
            command = tactics.propose(fight, fight.creatures[fight.active])
            assert command is END_TURN or not command.refusal(fight), command.words(fight)
            assert (commands := commands + 1) < 30
            command.perform(fight)
        turns.settle(fight)


def test_exact_odds_count_the_blows_that_fall_within_a_casting():
    # The claw's d10 + 3 lies between the caster's d10 and d10 + 5 in 51 cases of 100, and it hits on all but a 1.
    zap = {"name": "zap", "level": 1, "speed": 5, "damage": "1"}
    caster = hero(ac=5, hp=2, character=False, attacks=[], powers=[zap], slots=[1], saves={"spell": 99}, spend="all")
    fight = encounter("revised1e", caster, orc(ac=5, hp=1, attacks=["claw +30 1"]), off=["revised1e.criticals"])
    assert duel_odds(fight).win == pytest.approx(1 - 0.51 * 0.95)
