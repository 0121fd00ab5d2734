import pytest

from logs import WITH_ADVANTAGE, WITH_AN_EDGE, WITH_DISADVANTAGE, any_roll, attack_roll, check_roll
from support import Game, hero, orc

rule = pytest.mark.rule

SEER = {"traits": ["darkvision 60"]}
BOW = {"attacks": ["bow +5 1d8 range 150/600"]}


@rule("dnd5e.base.light")
def test_dim_light_hinders_perception_by_sight_unless_there_is_darkvision():
    game = Game(foes=orc(**SEER), light="dim")
    assert check_roll(disadvantage="dim light") in game.do("spot hero 10", 19, 2)
    assert check_roll(success=True) in game.do("listen hero 10", 10)
    assert check_roll(success=True) in game.do("spot orc 10", 10)
    assert WITH_AN_EDGE not in game.do("hero attack orc", 2)


@rule("dnd5e.base.light")
def test_darkness_blinds_and_darkvision_makes_it_dim():
    game = Game(foes=orc(**SEER), light="dark")
    assert check_roll(success=False) in game.do("spot hero 5", 20)
    assert WITH_DISADVANTAGE in game.do("hero attack orc", 19, 2)
    assert WITH_ADVANTAGE in game.do("orc attack hero", 2, 3)
    assert check_roll(disadvantage="dim light") in game.do("spot orc 10", 19, 2)


@rule("dnd5e.base.light")
@pytest.mark.parametrize(("feet", "dice"), [(60, 1), (65, 2)])
def test_darkvision_has_a_range(feet, dice):
    game = Game(party=hero(**SEER, **BOW), foes=orc(traits=["darkvision 120"]), light="dark", start=feet)
    assert (WITH_DISADVANTAGE in game.do("hero attack orc", *[2] * dice)) == (dice == 2)


@rule("dnd5e.base.light")
def test_the_gm_changes_the_light_and_a_torch_lights_those_near_it():
    game = Game(foes=orc(**SEER))
    game.do("light dark")
    assert WITH_DISADVANTAGE in game.do("hero attack orc", 19, 2)
    game.do("effect torch on hero")
    assert WITH_DISADVANTAGE not in game.do("force hero attack orc", 2)


def test_blindsight_finds_the_invisible():
    game = Game(party=hero(effects=["invisible"]), foes=orc(traits=["blindsight 10"]))
    assert WITH_AN_EDGE not in game.do("orc attack hero", 2) + game.do("hero attack orc", 2)


@rule("dnd5e.base.trait.sunlight-sensitivity")
def test_sunlight_hinders_the_attacks_and_the_sight_of_those_sensitive_to_it():
    game = Game(foes=orc(traits=["sunlight sensitivity"]), light="sunlight")
    assert any_roll(disadvantage="sunlight") in game.do("orc attack hero", 19, 2)
    assert any_roll(disadvantage="sunlight") in game.do("spot orc 10", 19, 2)
    assert check_roll(success=True) in game.do("listen orc 10", 10)
    game.do("light bright")
    assert check_roll(success=True) in game.do("spot orc 10", 10)


@rule("dnd5e.base.light")
@pytest.mark.parametrize(("feet", "sees"), [(60, True), (61, False)])
def test_darkvision_with_no_stat_reaches_60_ft(feet, sees):
    game = Game(party=hero(**BOW, traits=["darkvision"]), foes=orc(**SEER), light="dark", start=feet).turn_to("hero")
    game.do("dice auto all")
    assert (attack_roll(disadvantage="target in darkness") not in game.do("attack orc")) == sees


@pytest.mark.parametrize(("feet", "senses"), [(60, True), (61, False)])
def test_blindsight_with_no_stat_reaches_60_ft(feet, senses):
    game = Game(party=hero(**BOW, traits=["blindsight"]), foes=orc(effects=["invisible"]), start=feet).turn_to("hero")
    game.do("dice auto all")
    assert (WITH_DISADVANTAGE not in game.do("attack orc")) == senses
