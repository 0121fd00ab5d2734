import pytest

from rulewright.engine.creature import Status
from rulewright.engine.downtime import MINUTES
from support import Game, hero, orc

SPIDER = orc(attacks=["bite +20 1d4"], traits=["poison bite dc 14 1d6 str then 2d6 con"])
WIGHT = orc(attacks=["slam +20 1"], traits=["energy drain 1"])


@pytest.mark.rule("dnd35.bonus.types", "dnd35.bonus.enhancement")
def test_bonuses_to_a_score_stack_by_type_and_reach_attack_and_damage(melee):
    game = melee(hero(attacks=["greataxe +5 1d12"], modifiers=["+2 enhancement to str", "+2 size to str"]))
    game.do("effect +4 enhancement to str on hero")
    assert game.rolled("attack orc", 10, 1)[0] == 15 + 3
    assert game["orc"].hp == 30 - 1 - 4


@pytest.mark.rule("dnd35.bonus.inherent-cap")
@pytest.mark.parametrize(("bonuses", "strength"), [([8], 16), ([3, 4], 15)])
def test_inherent_bonuses_do_not_add_and_stop_at_5(melee, bonuses, strength):
    game = melee(hero(abilities={"str": 11}, modifiers=[f"+{each} inherent to str" for each in bonuses]))
    assert game.rolled("check hero str 10", 10)[0] == 10 + (strength - 10) // 2


def test_a_bonus_to_constitution_brings_hit_points_and_takes_them_away(melee):
    game = melee(hero(level=3, modifiers=["+2 enhancement to con"]))
    assert game["hero"].hp == 23
    game.do("effect +4 enhancement to con on hero")
    assert game["hero"].hp == 26
    game.do("clear +4 enhancement to con from hero")
    assert (game["hero"].hp, game["hero"].max_hp) == (23, 23)


@pytest.mark.rule("dnd35.base.ability-damage")
def test_ability_damage_lowers_all_that_follows_from_the_score(melee):
    game = melee(hero(level=3, abilities={"str": 16, "dex": 14, "con": 14}, saves={"fortitude": 5}))
    for ability in ("str", "dex", "con"):
        game.do(f"drain 4 {ability} hero")
    assert game.rolled("attack orc", 15, 4)[0] == 15 + 5 - 2
    assert game["orc"].hp == 30 - (4 + 3 - 2)
    assert game.ac("orc attack hero") == 13
    assert game.rolled("save hero fortitude 10", 10)[0] == 13
    assert (game["hero"].hp, game["hero"].max_hp) == (14, 14)


@pytest.mark.rule("dnd35.base.ability-damage")
def test_a_score_of_0_is_helpless_and_a_constitution_of_0_dead(melee):
    game = melee()
    game.do("drain 12 wis orc")
    assert not game["orc"].able
    game.do("drain 10 con orc")
    assert game["orc"].status is Status.DEAD


@pytest.mark.rule("dnd35.base.ability-damage")
def test_poison_calls_for_a_save_now_and_another_ten_rounds_later(melee):
    game = melee(foes=SPIDER).turn_to("orc")
    game.do("attack hero", 10, 1, 13, 5)
    assert game["hero"].score("str") == 5
    for _ in range(18):
        game.do("next")
    game.do("next", 13, 1, 2)
    assert (game["hero"].score("con"), game["hero"].effects) == (7, ())


@pytest.mark.rule("dnd35.base.ability-damage")
def test_the_second_save_comes_after_the_fight_though_the_first_was_made(melee):
    game = melee(foes=SPIDER)
    game.do("orc attack hero", 10, 1, 14)
    game.do("kill orc")
    game.do("camp", 2, 1, 1)
    assert (game["hero"].score("str"), game["hero"].score("con")) == (10, 8)


@pytest.mark.rule("dnd35.base.damage-reduction")
@pytest.mark.parametrize("foe", [SPIDER, orc(attacks=["slam +20 1d4, DC 14 fortitude or stunned"])])
def test_a_hit_that_is_cut_to_nothing_neither_poisons_nor_stuns(melee, foe):
    game = melee(hero(resist=["5/-"]), foe)
    game.do("orc attack hero", 10, 4)
    assert (game["hero"].hp, game["hero"].effects) == (20, ())


def test_a_touch_can_damage_an_ability(melee):
    game = melee(foes=orc(attacks=["touch +20 touch"], traits=["ability damage touch 1d6 str"]))
    game.do("orc attack hero", 10, 4)
    assert game["hero"].score("str") == 6


@pytest.mark.rule("dnd35.base.energy-drain")
def test_a_negative_level_is_minus_1_on_rolls_and_5_hit_points(melee):
    game = melee(hero(level=3), WIGHT)
    game.do("orc attack hero", 10)
    game.do("orc attack hero", 10)
    assert (game["hero"].hp, game["hero"].max_hp, game["orc"].temp_hp) == (8, 10, 5)
    assert game.bonus("attack orc") == 3
    assert [game.rolled(line, 10)[0] for line in ("save hero will 9", "check hero spot 9")] == [8, 8]
    game.do("clear energy drained from hero")
    assert (game["hero"].max_hp, game.rolled("save hero will 9", 10)[0]) == (20, 10)


@pytest.mark.rule("dnd35.base.energy-drain")
def test_as_many_negative_levels_as_hit_dice_kill(melee):
    game = melee(hero(level=2, hp=50), WIGHT)
    game.do("drain 1 level hero")
    game.do("orc attack hero", 10)
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("dnd35.base.natural-healing")
@pytest.mark.parametrize(("line", "hp", "strength", "hours"), [("rest", 8, 6, 8), ("rest bed", 11, 7, 24)])
def test_a_night_heals_a_level_and_a_point_and_a_day_in_bed_twice_that(line, hp, strength, hours):
    game = Game("dnd35", [hero(level=3, current_hp=5), hero(name="Ally", level=3, current_hp=19)], foes=[])
    game.do("drain 5 str hero")
    game.do(line)
    assert (game["hero"].hp, game["hero"].score("str"), game["ally"].hp) == (hp, strength, 20)
    assert game.fight.get(MINUTES) == 60 * hours


def test_a_critical_doubles_ability_damage(melee):
    game = melee(foes=orc(attacks=["touch +20 touch"], traits=["ability damage touch 1d6 str"]))
    game.do("orc attack hero", 20, 10, 1, 2)
    assert game["hero"].score("str") == 7
