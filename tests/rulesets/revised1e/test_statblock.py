import pytest

from logs import check_roll
from rulewright import attack_odds
from support import Game, encounter, hero, orc


def needs(ac, line="blade 1d8", **keys):
    return 21 - 20 * attack_odds(encounter("revised1e", hero(ac=5, attacks=[line], **keys), orc(ac=ac))).hit


@pytest.mark.rule("revised1e.base.attack")
@pytest.mark.parametrize(("thac0", "ac", "face"), [(19, 5, 14), (15, -2, 17), (20, -5, 20), (4, 10, 2)])
def test_the_number_needed_is_thac0_less_ac_and_naturals_decide(thac0, ac, face):
    assert needs(ac, thac0=thac0) == face


@pytest.mark.rule("revised1e.base.attack")
def test_modifiers_add_to_the_roll_and_a_hit_does_at_least_1():
    game = Game("revised1e", hero(ac=5, thac0=19, attacks=["knife +2 1d4-3"]), orc(ac=5)).turn_to("hero")
    game.do("attack orc", 12, 1)
    assert game["orc"].hp == 29


@pytest.mark.rule("revised1e.base.thac0-class")
@pytest.mark.parametrize(
    ("role", "table"),
    [
        ("fighter", {0: 21, 2: 20, 3: 18, 10: 12, 17: 4}),
        ("ranger", {5: 16}),
        ("cleric", {3: 20, 4: 18, 18: 10, 19: 9}),
        ("monk", {7: 16}),
        ("mage", {5: 21, 6: 19, 11: 16, 21: 11}),
        ("thief", {4: 21, 5: 19, 9: 16, 21: 10}),
    ],
)
def test_thac0_goes_by_class_and_level(role, table):
    for level, thac0 in table.items():
        assert needs(2, level=level, **{"class": role}) == thac0 - 2


@pytest.mark.parametrize(("dice", "thac0"), [(1, 19), (3, 16), (4, 15), (11, 10), (16, 7)])
def test_a_monsters_thac0_goes_by_hit_dice(dice, thac0):
    assert needs(2, level=dice) == thac0 - 2


@pytest.mark.rule("revised1e.base.checks")
@pytest.mark.parametrize(("line", "most"), [("check hero dex", 12), ("check hero dex 14", 9), ("check hero str", 19)])
def test_a_check_passes_at_or_under_the_score_and_20_fails(line, most):
    game = Game("revised1e", hero(ac=5, abilities={"dex": 12, "str": 22}), orc(ac=5))
    assert check_roll(success=False) not in game.do(line, most)
    assert check_roll(success=False) in game.do(line, most + 1)


@pytest.mark.rule("revised1e.base.saves")
@pytest.mark.parametrize(
    ("keys", "save", "number"),
    [
        ({"class": "fighter", "level": 19}, "breath", 3),
        ({"class": "druid", "level": 4}, "petrification", 12),
        ({"class": "mage", "level": 6}, "wand", 9),
        ({"class": "monk", "level": 9}, "spell", 11),
        ({"level": 5, "traits": ["mindless"]}, "spell", 16),
        ({"level": 5, "traits": ["mindless"]}, "death", 11),
        ({"level": 5, "modifiers": ["+20 save"]}, "death", 2),
    ],
)
def test_a_save_reaches_the_tables_number_and_a_1_fails(keys, save, number):
    game = Game("revised1e", hero(ac=5, **keys), orc(ac=5))
    assert check_roll(success=False) not in game.do(f"save hero {save}", number)
    assert check_roll(success=False) in game.do(f"save hero {save}", number - 1)
