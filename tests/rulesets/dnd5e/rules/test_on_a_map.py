import pytest

from logs import event
from rulewright.engine.events import MOVES, PLACED
from rulewright.rulesets.common.rules.events import APPLIES, HIDES, NO_LONGER_HIDDEN
from rulewright.rulesets.dnd5e.rules import events
from support import Game, hero, orc

rule = pytest.mark.rule
ROOM = ["........", "........", "........"]
BOW = ["bow +5 1d8 range 80/320"]


def room(party, foes, rows=ROOM):
    return Game(party=party, foes=foes, map={"rows": rows}).turn_to("hero")


@rule("dnd5e.base.opportunity-attack")
def test_circling_a_foe_is_safe_and_leaving_its_reach_is_not():
    game = room(hero(at="b2"), orc(at="c2", policies={"opportunity": "always"}))
    assert event(events.OPPORTUNITY_ATTACK) not in game.do("move to d1")
    assert event(events.OPPORTUNITY_ATTACK) in game.do("move to f1", 2)


@pytest.mark.parametrize(("traits", "steps_back"), [([], False), (["nimble escape"], True)])
def test_an_archer_steps_back_only_if_it_can_do_so_safely(traits, steps_back):
    game = room(hero(at="c2", attacks=BOW, other_attacks=["knife +5 1"], traits=traits), orc(at="d2"))
    game.do("dice auto all")
    log = game.do("auto")
    assert (event(MOVES, actor="Hero", standing=True) in log, event(events.OPPORTUNITY_ATTACK) in log) == (
        steps_back,
        False,
    )


@rule("dnd5e.base.grapple-shove")
def test_a_shove_pushes_straight_back_by_one_square():
    assert event(PLACED, place="d2") in room(hero(at="b2"), orc(at="c2")).do("shove orc away", 15, 5)


@rule("dnd5e.base.movement")
def test_crawling_over_difficult_ground_takes_15_ft_a_square():
    game = room(hero(at="a1", effects=["prone"]), orc(at="h1"), [".~~~~..."])
    game.do("move to c1")
    assert game["hero"].movement == 0


def test_a_wall_is_somewhere_to_hide_until_one_steps_out():
    game = room(hero(at="a1"), orc(at="h1"), [".#......", ".#......", "........"])
    assert event(HIDES) in game.do("hide", 10)
    assert event(NO_LONGER_HIDDEN) in game.do("move to d3")


@rule("dnd5e.base.trait.charge")
def test_a_charge_counts_the_ground_closed_on_the_target():
    game = room(hero(at="a2", traits=["charge 20 1d6"]), orc(at="f2"))
    game.do("move to e2")
    assert event(APPLIES, feature="a charge") in game.do("attack orc", 15, 1, 1)
