"""Buying, the limits on a paladin's belongings, and putting strength and gear to the test."""

import pytest
from rulesets.heroic2e.heroes import camp, pc

from logs import check_roll, event
from rulewright.rulesets.heroic2e.rules import events


def holdings(game):
    return game["hero"].count("gold"), game["hero"].count("xp")


@pytest.mark.parametrize(("make", "times"), [("", 1), ("fine", 3), ("silver", 10)])
def test_a_weapon_is_bought_at_the_price_of_its_make_and_the_gold_is_xp(make, times):
    game = camp(pc(gold=100))
    game.do(f"buy hero {make} mace for 8")
    assert holdings(game) == (100 - 8 * times, 8 * times)
    game.do("equip hero mace")
    mace = game["hero"].sheet.routines[0].attacks[0]
    assert (mace.name, mace.tags & {"fine", "silver"}) == ("mace", {make} - {""})


def test_a_magic_item_is_not_bought_but_sought_for_five_times_its_xp():
    game = camp(pc(gold=600))
    assert "seek" in game.refusal("buy hero +1 mace for 10")
    game.do("seek hero +1 mace worth 100")
    assert holdings(game) == (100, 0)
    assert game.fight.rulings == (("to be found", "+1 mace, for Hero"),)


def test_a_wizard_adds_an_effect_for_half_its_value():
    game = camp(pc(gold=600))
    game.do("imbue hero frost brand worth 200")
    assert holdings(game) == (100, 500)
    game.do("discard hero frost brand")


def test_a_shield_that_is_found_can_be_borne():
    game = camp(pc(shield="small"))
    before = game["hero"].sheet.ac
    game.do("find hero +1 large shield")
    game.do("equip hero shield")
    assert game["hero"].sheet.ac == before - 2 + 3 + 1


@pytest.mark.parametrize(
    ("most", "one_more"),
    [
        ("+1 plate", "+1 chain mail"),
        ("+1 small shield", "+2 large shield"),
        ("4 x +1 dagger", "+1 mace"),
        ("4 x ring of protection +1", "wand of fire"),
    ],
)
def test_a_paladin_keeps_ten_magic_items_besides_arrows(most, one_more):
    game = camp(pc("paladin", abilities={"str": 18, "wis": 13, "cha": 17}))
    game.do(f"find hero {most}")
    game.do("find hero 20 x +1 arrow")
    assert "may keep" in game.refusal(f"find hero {one_more}")


def test_a_feat_of_strength_sums_the_deadlift_of_those_who_try():
    game = camp(pc(), pc(name="Bob", abilities={"str": 16}))
    assert event(events.LIFT_TRIED, total=115 + 195, enough=True) in game.do("lift hero bob 310")
    assert event(events.LIFT_TRIED, enough=False) in game.do("lift party 311")


def test_a_weapon_that_is_put_to_hard_use_breaks_under_6():
    game = camp(pc())
    game.do("breakage hero broad sword", 6)
    assert not game["hero"].effects
    game.do("breakage hero broad sword", 5)
    assert game["hero"].has("broken broad sword")


def test_forgery_gains_entry_on_10():
    game = camp(pc(degrees={"forgery": 1}))
    assert check_roll(dc=10, success=True) in game.do("try hero forgery", 6)


def test_xp_from_a_purchase_does_not_take_a_level_without_its_choices():
    game = camp({"name": "Hero", "class": "fighter", "xp": 1000, "gold": 5000, "weapons": ["mace"]})
    assert event(events.NEW_LEVEL) in game.do("buy hero tower for 4000")
    assert (game["hero"].count("xp"), game["hero"].sheet.level) == (5000, 1)
