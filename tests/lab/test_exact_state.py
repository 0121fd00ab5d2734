"""Exact odds merge fights with equal keys, so whatever a rule reads has to be in the key."""

from collections import Counter
from fractions import Fraction

import pytest

from rulewright import duel_odds, simulate, turn_odds
from rulewright.engine.fight import Outcome
from rulewright.engine.turns import take_step
from rulewright.lab.drivers.branching import Branching
from rulewright.lab.drivers.trials import Trials
from rulewright.tactics.automatic import Tactics
from support import encounter, hero, orc

BREATH = {"name": "breath", "area": "15 ft cone", "damage": "2 fire", "save": "DC 12 dex half", "recharge": 5}
HOLD = {"name": "hold", "range": 30, "save": "DC 12 wis", "condition": "paralyzed", "rounds": 2, "save_ends": True}
BOLT = {"name": "bolt", "level": 1, "uses": 2, "range": 60, "damage": "2", "speed": 3}
LATE = {"id": "late", "to": "attack", "amount": 6, "when": ["round 3 or later", "is in the party"]}
ONCE = {"id": "once", "trigger": "dropping", "when": "is in the party", "do": "stay up", "once": "fight"}
RISING = {"id": "rising", "to": "ac", "amount": "rounds gone by", "most": 3, "when": "is in the party"}
DUELS = {
    "first round": ("dnd5e", {}, {"traits": ["advantage when first round"]}, {}),
    "first-round damage": ("dnd5e", {}, {"traits": ["damage adds 2 when first round"]}, {}),
    "recharge": ("dnd5e", {}, {"powers": [BREATH]}, {}),
    "save ends": ("dnd5e", {"powers": [HOLD | {"uses": 1}]}, {}, {}),
    "legends": ("dnd5e", {}, {"traits": ["legendary actions 1", "legendary attack claw", "undead fortitude"]}, {}),
    "lair": ("dnd5e", {}, {"powers": [{"name": "rocks", "cost": "lair", "range": 60, "damage": "1"}]}, {}),
    "troll": ("dnd5e", {"attacks": ["torch +2 2 fire"]}, {"traits": ["troll regeneration 1 fire"]}, {}),
    "written rules": ("dnd5e", {}, {}, {"rule": [LATE, ONCE, RISING]}),
    "3.5 traits": ("dnd35", {"traits": ["dodge"]}, {"traits": ["fast healing 1"]}, {"start": 40}),
    "shadowdark luck": ("shadowdark", {"luck": 1}, {"powers": [BREATH]}, {}),
    "revised1e charge": ("revised1e", {}, {}, {"start": 60}),
    "revised1e spells": ("revised1e", {"powers": [BOLT]}, {"powers": [BOLT]}, {}),
}
SOLVED = [name for name in DUELS if not name.startswith("revised1e")]


def duel(name):
    rules, mine, theirs, keys = DUELS[name]
    ours = hero(**{"ac": 14, "hp": 3, "character": False, "attacks": ["blade +2 2"], **mine})
    return encounter(rules, ours, orc(**{"ac": 14, "hp": 3, "attacks": ["claw +2 2"], **theirs}), **keys)


def next_states(fight):
    dice, found = Branching(), Counter()
    while True:
        twin = fight.copy()
        twin.chance, twin.chooser = dice, Tactics()
        take_step(twin)
        found[twin.key()] += Fraction(dice.ways, dice.out_of)
        if not dice.advance():
            return found


@pytest.mark.parametrize("name", DUELS)
def test_fights_with_equal_keys_have_the_same_future(name):
    trials, first, compared = Trials(duel(name).built, 1), {}, set()
    for number in range(30):
        fight = trials.begin(number)
        while fight.outcome is Outcome.UNDECIDED:
            key, hidden = fight.key(), (fight.round, *(step.moment for step in fight.steps))
            twin, its_hidden = first.setdefault(key, (fight.copy(), hidden))
            if hidden != its_hidden and (key, fight.round) not in compared and len(compared) < 60:
                compared.add((key, fight.round))
                assert next_states(fight) == next_states(twin)
            take_step(fight)
    assert compared


@pytest.mark.parametrize("name", SOLVED)
def test_simulation_agrees_with_exact_odds(name):
    win = simulate(duel(name), fights=1000, seed=1, jobs=1).win
    assert abs(duel_odds(duel(name)).win - win.value) < win.high - win.low


def test_advantage_in_the_first_round_counts_in_that_round_alone():
    # Each needs a 16, and any hit kills. The hero wins ties, so it goes first in 210 of 400.
    plain, first = Fraction(1, 4), 1 - Fraction(3, 4) ** 2
    leading = plain / (1 - (1 - plain) ** 2)
    opens = plain + (1 - plain) * (1 - first) * leading
    follows = (1 - first) * (plain + (1 - plain) * (1 - plain) * leading)
    keys = {"ac": 18, "hp": 3, "attacks": ["blade +2 1d6+3"]}
    fight = encounter("dnd5e", hero(**keys, character=False), orc(**keys, traits=["advantage when first round"]))
    assert duel_odds(fight).win == pytest.approx((210 * opens + 190 * follows) / 400, abs=1e-9)


@pytest.mark.parametrize("start", ["engaged", 60])
def test_a_turn_takes_in_the_off_hand_attack(start):
    # At +5 against AC 15, 10 faces hit and one is a critical. The off hand adds no Dexterity.
    main = Fraction(10, 20) * Fraction(13, 2) + Fraction(1, 20) * 10
    off_hand = Fraction(10, 20) * Fraction(7, 2) + Fraction(1, 20) * 7
    twins = hero(attacks=None, abilities={"dex": 16}, weapons=["shortsword", "scimitar"])
    assert turn_odds(encounter("dnd5e", twins, start=start)).mean_damage == main + off_hand
