"""What ends a condition or a routine."""

import pytest
from rulesets.heroic2e.heroes import camp, duel, dummy, pc

from logs import attack_roll

BOLT = {"name": "bolt", "damage": "1", "range": 30}


def test_a_power_gives_away_one_that_is_hidden():
    game = duel(pc(effects=["hidden"], powers=[BOLT]))
    game.do("use bolt on orc")
    assert not game["hero"].has("hidden")


def test_being_behind_a_foe_lasts_the_turn():
    game = duel(pc())
    game.do("effect behind on hero")
    assert attack_roll(bonus=2) in game.do("attack orc", 2)
    game.do("next")
    assert not game["hero"].has("behind")


def test_an_aimed_shot_gives_up_only_the_last_of_three():
    game = duel(pc("fighter", 1, "3 x long bow", features=["archery"], policies={"take-aim": "never"}))
    game.do("declare aim")
    game.do("attack orc", 2, 3)
    assert attack_roll(success=False) in game.do("attack orc", 2)
    assert "no action" in game.refusal("attack orc")


@pytest.mark.parametrize("line", ["camp", "damage hero 40"])
def test_a_grapple_ends_with_the_fight_or_with_the_one_held(line):
    game = duel([pc(effects=["grappled"]), pc(name="Page")], dummy())
    game.do("dice auto all")
    game.do(line)
    assert not game["hero"].has("grappled")


@pytest.mark.rule("heroic2e.effect.rend")
@pytest.mark.parametrize(("keys", "mended"), [({}, True), ({"traits": ["no tools"]}, False)])
def test_rent_armor_is_mended_in_a_short_rest_by_one_with_tools(keys, mended):
    game = camp(pc(armour="leather", effects=["rent"], **keys))
    game.do("rest short")
    assert game["hero"].has("rent") != mended


def test_a_readied_action_is_lost_by_one_that_is_stunned():
    game = duel(pc())
    game.do("ready")
    game.do("effect stunned on hero")
    assert not game["hero"].has("ready for next round")
