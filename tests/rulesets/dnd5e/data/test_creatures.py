from fractions import Fraction

import pytest

from logs import check_roll
from rulewright.files import bestiary
from support import Game, calc, encounter, hero

LISTINGS = bestiary.creatures("dnd5e")
MONSTERS = [each for each in LISTINGS.values() if not each.members and each.name not in LISTINGS["adventurers"].members]


def test_there_are_over_100_monsters_from_cr_0_to_24_each_with_the_xp_of_its_rating():
    ratings = {(Fraction(each.keys["level"]), each.keys["xp"]) for each in MONSTERS}
    assert (len(MONSTERS) > 100, min(ratings)[0], max(ratings)[0]) == (True, 0, 24)
    assert all(calc("dnd5e", "xp", "--cr", rating)["xp"] == xp for rating, xp in ratings)


@pytest.mark.parametrize("name", ["goblin", "bugbear", "ogre", "orc", "troll", "wight", "ancient red dragon"])
def test_nothing_of_these_monsters_is_ignored(name):
    assert encounter(foes={"creature": name}).ignored() == []


def test_an_adult_dragon_frightens_attacks_three_times_and_lashes_out_between_turns():
    game = Game(party=hero(hp=500), foes={"creature": "adult red dragon"}, dice=[1, 20])
    assert check_roll(dc=19) in game.do("attack hero", 19, 1)
    game.do("attack hero", 1)
    game.do("attack hero", 1)
    game.do("next")
    game.do("next")
    assert game.question.options == ["no", "tail on Hero", "wing attack on Hero"]
