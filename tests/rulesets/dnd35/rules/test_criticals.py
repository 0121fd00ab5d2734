from fractions import Fraction

import pytest

from rulewright import attack_odds
from rulewright.engine.creature import Status
from support import Game, encounter, hero, orc


def struck(line, faces, foe=None, on=(), **keys):
    game = Game("dnd35", hero(attacks=[line], **keys), orc(**{"hp": 100, **(foe or {})}), on=on).turn_to("hero")
    game.do("attack orc", *faces)
    return game["orc"]


@pytest.mark.rule("dnd35.base.critical", "dnd35.crit.multiply")
def test_a_confirmed_threat_multiplies_dice_and_bonuses_but_not_extra_dice():
    foe = struck("axe +5 1d8+3 x3 plus 1d6 fire", [20, 10, 1, 2, 3, 4], modifiers=["+1 damage"])
    assert foe.hp == 100 - (1 + 2 + 3 + 3 * 4) - 4


@pytest.mark.rule("dnd35.base.critical", "dnd35.crit.immunity")
def test_an_unconfirmed_20_is_an_ordinary_hit():
    assert struck("blade +5 1d8+3", [20, 9, 4]).hp == 93


@pytest.mark.rule("dnd35.base.critical")
def test_a_roll_in_the_threat_range_must_still_hit():
    assert struck("blade +5 1d8+3 19-20/x2", [19], {"ac": 25}).hp == 100
    odds = attack_odds(encounter("dnd35", hero(attacks=["blade +5 1d8+3 19-20/x2"])))
    assert odds.critical == Fraction(2, 20) * Fraction(11, 20)


def test_a_bonus_to_confirm_counts_on_the_second_roll_alone():
    keys = {"foe": {"ac": 18}, "modifiers": ["+4 confirm"]}
    assert struck("blade +5 1d8+3", [20, 10, 1, 1], **keys).hp == 92
    assert struck("blade +5 1d8+3", [20, 8, 1], **keys).hp == 96
    assert struck("blade +5 1d8+3", [10], **keys).hp == 100


@pytest.mark.rule("dnd35.crit.immunity")
@pytest.mark.parametrize(
    "foe", [{"type": "construct"}, {"type": "ooze"}, {"type": "undead"}, {"immune": ["critical hits"]}]
)
def test_a_creature_with_no_vitals_takes_no_critical(foe):
    assert struck("blade +5 1d8+3", [20, 4], foe, ["dnd35.variant.instant-kill"]).hp == 93


@pytest.mark.rule("dnd35.variant.instant-kill")
def test_two_20s_and_a_hit_kill():
    assert struck("blade +5 1d8", [20, 20, 10, 1, 1], on=["dnd35.variant.instant-kill"]).status is Status.DEAD


@pytest.mark.rule("dnd35.variant.instant-kill")
@pytest.mark.parametrize("faces", [[20, 20, 9], [19, 20], [20, 19]])
def test_anything_less_leaves_the_critical(faces):
    foe = struck("blade +5 1d8 19-20/x2", [*faces, 1, 1], on=["dnd35.variant.instant-kill"])
    assert (foe.hp, foe.status) == (98, Status.UP)


@pytest.mark.rule("dnd35.variant.softer-criticals")
@pytest.mark.parametrize(
    ("printed", "threats", "times"), [("18-20/x2", 2, 2), ("19-20/x2", 1, 2), ("x2", 0, 1), ("x3", 1, 2), ("x4", 1, 3)]
)
def test_softer_criticals_drop_one_step(printed, threats, times):
    attacker = hero(attacks=[f"blade +5 10 {printed}"])
    odds = attack_odds(encounter("dnd35", attacker, orc(hp=100), on=["dnd35.variant.softer-criticals"]))
    assert odds.critical == Fraction(threats, 20) * Fraction(11, 20)
    assert odds.mean_damage == 10 * (Fraction(11, 20) + odds.critical * (times - 1))


def fumbler():
    return Game("dnd35", hero(attacks=["blade +5/+0 1d8"]), on=["dnd35.variant.fumbles"], dice=[20, 2])


@pytest.mark.rule("dnd35.variant.fumbles")
def test_a_fumble_costs_the_rest_of_the_turn_and_the_next():
    game = fumbler()
    game.do("attack orc", 1, 9)
    game.refusal("hero attack orc")
    game.turn_to("orc").turn_to("hero")
    assert game.reply.round == 3


@pytest.mark.rule("dnd35.variant.fumbles")
def test_dc_10_dexterity_avoids_a_fumble_and_a_1_to_confirm_is_none():
    game = fumbler()
    game.do("attack orc", 1, 10)
    game.do("attack orc", 20, 1, 4)
    assert game["orc"].hp == 26
