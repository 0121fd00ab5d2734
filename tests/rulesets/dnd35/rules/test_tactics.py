import pytest

from logs import attack_roll, event
from rulewright.rulesets.common.rules.events import CHARGES
from rulewright.rulesets.dnd35.rules import events
from support import hero, orc


def plays(game):
    game.do("next")
    game.turn_to("orc").do("dice auto all")
    return game.do("auto")


@pytest.mark.rule("dnd35.action.npc-wits")
@pytest.mark.parametrize(("intelligence", "provokes"), [(12, False), (3, True)])
def test_only_a_clever_archer_steps_back_to_shoot(melee, intelligence, provokes):
    archer = orc(attacks=["bow +5 1 range 100"], abilities={"int": intelligence})
    assert (event(events.PROVOKES) in plays(melee(foes=archer, start=5))) == provokes


@pytest.mark.rule("dnd35.action.npc-wits")
@pytest.mark.parametrize(("intelligence", "target"), [(7, "Ally"), (1, "Hero")])
def test_only_a_clever_one_picks_out_the_greatest_threat(melee, intelligence, target):
    party = [hero(at="b2"), hero(name="Ally", at="d2", attacks=["greatsword +9 2d6+9"])]
    assert attack_roll(actor="Orc", target=target) in plays(melee(party, orc(at="c2", abilities={"int": intelligence})))


def test_tactics_charge_a_foe_that_is_more_than_a_step_away(melee):
    assert event(CHARGES, actor="Orc", target="Hero") in plays(melee(start=50))


def test_tactics_step_to_keep_a_full_attack(melee):
    party = [hero(at="b2", hp=1, character=False), hero(name="Ally", at="e2")]
    log = plays(melee(party, orc(at="c2", attacks=["3 x claw +99 5"]), on=["dnd35.variant.automatic-hits"]))
    assert log.count(attack_roll(actor="Orc", target="Ally")) == 2
