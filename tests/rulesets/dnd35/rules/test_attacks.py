from fractions import Fraction

import pytest

from logs import event
from rulewright import attack_odds, turn_odds
from rulewright.rulesets.dnd35.rules import events
from support import Game, encounter, hero, orc

NO_NATURALS = ["dnd35.variant.automatic-hits"]


def hits(bonus, ac, faces, on=()):
    game = Game("dnd35", hero(attacks=[f"blade {bonus:+} 1"]), orc(ac=ac), on=on).turn_to("hero")
    game.do("attack orc", *faces)
    return game["orc"].hp < 30


@pytest.mark.rule("dnd35.base.attack")
def test_a_natural_1_misses_and_a_natural_20_hits():
    assert not hits(30, 10, [1])
    assert hits(0, 40, [20, 2])


@pytest.mark.rule("dnd35.variant.automatic-hits")
def test_a_natural_1_can_count_as_minus_10():
    assert hits(23, 13, [1], NO_NATURALS)
    assert not hits(23, 14, [1], NO_NATURALS)


@pytest.mark.rule("dnd35.variant.automatic-hits")
def test_a_natural_20_can_count_as_30_and_threatens_only_if_it_hits():
    assert hits(-2, 28, [20, 2], NO_NATURALS)
    assert not hits(-2, 29, [20], NO_NATURALS)


@pytest.mark.rule("dnd35.variant.automatic-hits")
def test_the_roll_to_confirm_has_no_automatic_miss_either():
    odds = attack_odds(encounter("dnd35", hero(attacks=["blade +23 1"]), orc(ac=13), on=NO_NATURALS))
    assert (odds.hit, odds.critical) == (1, Fraction(1, 20))


@pytest.mark.rule("dnd35.variant.defense-roll")
@pytest.mark.parametrize(("defense", "hit"), [(9, True), (12, True), (13, False)])
def test_a_defense_roll_takes_the_place_of_the_10_and_a_tie_hits(defense, hit):
    assert hits(10, 21, [defense, 13], ["dnd35.variant.defense-roll"]) == hit


@pytest.mark.rule("dnd35.variant.defense-roll")
def test_the_roll_to_confirm_meets_the_same_defense():
    game = Game("dnd35", on=["dnd35.variant.defense-roll"]).turn_to("hero")
    game.do("attack orc", 2, 20, 2, 1, 1)
    assert game["orc"].hp == 22


@pytest.mark.rule("dnd35.variant.defense-roll")
def test_one_defense_roll_can_last_the_round():
    game = Game("dnd35", hero(attacks=["2 x blade +5 1"]), on=["dnd35.variant.defense-roll=round"], dice=[20, 2])
    game.do("attack orc", 3, 3)
    game.do("attack orc", 3)
    game.do("next")
    game.do("next")
    game.do("attack orc", 4, 3)
    assert game["orc"].hp == 28


def test_iterative_attacks_each_have_their_bonus():
    fight = encounter("dnd35", hero(attacks=["blade +11/+6 10"]), orc(ac=20, hp=200))
    assert turn_odds(fight).mean_damage == Fraction(12 + 7, 20) * 10 * Fraction(21, 20)


@pytest.mark.rule("dnd35.base.ranged")
@pytest.mark.parametrize(("feet", "faces"), [(55, 11), (60, 9), (200, 5)])
def test_each_full_range_increment_is_minus_2(feet, faces):
    fight = encounter("dnd35", hero(attacks=["bow +5 1d6 range 60/600"]), start=feet)
    assert attack_odds(fight).hit == Fraction(faces, 20)


@pytest.mark.rule("dnd35.base.ranged")
@pytest.mark.parametrize(("weapon", "most"), [("javelin", 5 * 30), ("shortbow", 10 * 60)])
def test_a_throw_carries_5_increments_and_a_shot_10(melee, weapon, most):
    shooter = hero(attacks=None, weapons=[weapon], bab=0)
    assert melee(shooter, start=most).bonus("attack orc") == (-10 if weapon == "javelin" else -20)
    assert "reach" in melee(shooter, start=most + 5).refusal("attack orc")


def past_a_wolf(melee, ac):
    foes = [orc(at="h1"), orc(name="Wolf", at="e1", ac=ac, abilities={"dex": 14})]
    archer = hero(at="a1", attacks=["bow +5 1 range 100"])
    return melee(archer, foes, rows=["." * 8], on=["dnd35.variant.strike-cover"])


@pytest.mark.rule("dnd35.variant.strike-cover")
@pytest.mark.parametrize(
    ("ac", "face", "answer", "hurt"),
    [
        (16, 14, "", "orc"),
        (16, 11, "", "wolf"),
        (16, 10, "no", "orc"),
        (16, 10, "yes", "wolf"),
        (5, 9, "", ""),
        (25, 13, "", ""),
    ],
)
def test_a_shot_that_cover_turns_may_strike_the_creature_that_gave_it(melee, ac, face, answer, hurt):
    game = past_a_wolf(melee, ac)
    game.do("attack orc", face)
    if answer:
        game.do(answer)
    assert [name for name in ("orc", "wolf") if game[name].hp < 30] == [hurt] * bool(hurt)


@pytest.mark.rule("dnd35.variant.strike-cover")
def test_a_shot_that_a_wall_turns_strikes_the_wall(melee):
    game = melee(hero(attacks=["bow +5 1 range 100"]), orc(effects=["half cover"]), on=["dnd35.variant.strike-cover"])
    assert event(events.STRIKES_COVER) in game.do("attack orc", 10)
