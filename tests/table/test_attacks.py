"""Which weapon an attack is made with, and at whom."""

import pytest

from logs import attack_roll
from support import Game, hero, orc

BUILT = {"name": "Hero", "class": "fighter", "level": 1, "ac": 5, "hp": 10}


@pytest.mark.parametrize("rules", ["dnd5e", "dnd35", "shadowdark"])
def test_of_two_weapons_with_one_name_either_can_be_picked(rules):
    game = Game(rules, {**BUILT, "ac": 15, "weapons": ["longsword", "+2 longsword"]}, orc(ac=30)).turn_to("hero")
    assert "+2 longsword" in game.do("options").text
    rolls = [
        game.do(f"force attack orc with {name}", 2).all(attack_roll())[0] for name in ("longsword", "+2 longsword")
    ]
    assert rolls[1]["total"] - rolls[0]["total"] == 2


def test_a_weapon_answers_to_its_full_name():
    game = Game(
        "heroic2e", {**BUILT, "ac": 15, "weapons": ["mace", "silver dagger"], "tactic": "cautious"}, orc(), dice=[20, 2]
    )
    assert "with dagger" in game.do("attack orc with silver dagger", 2).text


def test_a_creature_attacks_itself_only_by_force():
    game = Game("dnd5e", hero(), orc(), dice=[20, 1])
    assert "attack itself" in game.refusal("attack hero")
    assert attack_roll(target="Hero") in game.do("force attack hero", 2)
