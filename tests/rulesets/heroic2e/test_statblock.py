from fractions import Fraction

import pytest

from logs import any_roll, check_roll, event
from rulewright import attack_odds
from rulewright.rulesets.common.rules.events import DIES
from support import Game, encounter, hero, orc


def needs(foe, **keys):
    return 21 - 20 * attack_odds(encounter("heroic2e", hero(attacks=["blade 1d8"], **keys), orc(**foe))).hit


@pytest.mark.rule("heroic2e.base.monster-attack")
@pytest.mark.parametrize(
    ("thac0", "foe", "face"),
    [(20, {"ac": None, "old_ac": 10}, 7), (19, {"ac": None, "old_ac": 5}, 11), (19, {"ac": 16}, 15)],
)
def test_old_stats_convert_to_3_points_easier(thac0, foe, face):
    assert needs(foe, thac0=thac0) == face


@pytest.mark.rule("heroic2e.base.thac0")
@pytest.mark.parametrize(
    ("role", "bonuses"), [("fighter", (0, 9, 19)), ("cleric", (0, 6, 12)), ("thief", (0, 4, 9)), ("mage", (0, 3, 6))]
)
def test_the_attack_bonus_goes_by_class_and_level(role, bonuses):
    for level, bonus in zip((1, 10, 20), bonuses, strict=True):
        assert needs({"ac": bonus + 10}, level=level, hero_die=0, luck=0, **{"class": role}) == 10


@pytest.mark.rule("heroic2e.base.monster-attack")
@pytest.mark.parametrize(("dice", "bonus"), [(0, 0), (1, 1), (2, 1), (3, 3), (14, 13), (20, 15)])
def test_a_monster_with_no_thac0_attacks_by_hit_dice(dice, bonus):
    assert needs({"ac": bonus + 10}, level=dice) == 10


def test_a_natural_20_always_hits():
    assert attack_odds(encounter("heroic2e", foes=orc(ac=30))).hit == Fraction(1, 20)


@pytest.mark.rule("heroic2e.ability.modifier")
@pytest.mark.parametrize(("score", "total"), [(1, 5), (9, 9), (11, 10), (18, 14), (25, 17)])
def test_the_check_modifier(score, total):
    assert any_roll(total=total) in Game("heroic2e", hero(abilities={"int": score})).do("check hero int 10", 10)


def test_a_skill_degree_is_plus_4():
    game = Game("heroic2e", hero(abilities={"dex": 14}, proficient=["acrobatics"]))
    assert check_roll(success=False) not in game.do("check hero acrobatics 11", 5)
    assert check_roll(success=False) in game.do("check hero acrobatics 11", 4)


@pytest.mark.rule("heroic2e.base.saves")
@pytest.mark.parametrize(
    ("role", "level", "save", "number"),
    [(None, 3, "breath", 16), ("cleric", 7, "wand", 11), ("thief", 5, "petrification", 11), ("mage", 11, "spell", 8)],
)
def test_saves_go_by_class_and_level(role, level, save, number):
    game = Game("heroic2e", hero(level=level, **{"class": role}))
    assert check_roll(success=False) not in game.do(f"save hero {save}", number)
    assert check_roll(success=False) in game.do(f"save hero {save}", number - 1)


@pytest.mark.rule("heroic2e.base.monster-hp", "heroic2e.base.monster-attack")
@pytest.mark.parametrize(
    ("hd", "hp", "bonus"),
    [(3, "3d8", 3), ("4+1", "4d8+1", 3), ("4+3", "4d8+3", 5), ("1-1", "1d8-1", 0), ("1/2", "1d4", 0)],
)
def test_hit_dice_give_hit_points_and_the_attack_bonus(hd, hp, bonus):
    sheet = Game("heroic2e", foes=orc(hd=hd, hp=None, attacks=["claw 1d6"]))["orc"].sheet
    assert (str(sheet.hp), sheet.routines[0].attacks[0].bonus) == (hp, bonus)


@pytest.mark.rule("heroic2e.base.monster-hp")
def test_a_monster_has_at_least_1_hit_point_and_dies_at_0():
    game = Game("heroic2e", foes=orc(hd="1-8", hp=None))
    assert game["orc"].hp == 1
    assert event(DIES) in game.do("damage 1 orc")


@pytest.mark.rule("heroic2e.base.monster-saves")
@pytest.mark.parametrize(
    ("keys", "save", "number"),
    [({"level": 0}, "spell", 19), ({"level": 7}, "wand", 12), ({"level": 7, "traits": ["mindless"]}, "wand", 15)]
    + [({"level": 7, "traits": ["mindless"]}, "poison", 10)],
)
def test_a_monster_saves_as_a_warrior_of_its_hit_dice(keys, save, number):
    assert check_roll(dc=number) in Game("heroic2e", foes=orc(**keys)).do(f"save orc {save}", 10)


@pytest.mark.rule("heroic2e.base.size-move")
def test_six_sizes_and_two_and_a_half_feet_for_each_point_of_movement():
    foes = [orc(name=f"Size {size}", size=size, move=9) for size in "tsmlhg"]
    sheets = [creature.sheet for creature in Game("heroic2e", foes=foes).fight.creatures[1:]]
    assert [(sheet.size - sheets[2].size, sheet.speed) for sheet in sheets] == [(step, 20) for step in range(-2, 4)]
