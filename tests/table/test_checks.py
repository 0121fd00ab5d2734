import pytest

from logs import check_roll
from support import EDITIONS, Game, hero


@pytest.mark.parametrize("rules", [each for each in EDITIONS if each != "revised1e"])
@pytest.mark.parametrize(
    ("words", "faces", "verdict"),
    [
        ("12 advantage", (3, 15), "success"),
        ("12 with advantage", (15, 3), "success"),
        ("dis 12", (15, 3), "failure"),
        ("12 +2", (10,), "success"),
    ],
)
def test_the_gm_adds_to_a_check(rules, words, faces, verdict):
    assert verdict in Game(rules).do(f"check hero dex {words}", *faces).text


def test_the_gm_adds_to_a_skill_check_and_a_save():
    game = Game(party=hero(name="Rogue"))
    assert check_roll(success=True) in game.do("check rogue stealth 12 advantage", 3, 15)
    assert check_roll(success=False) in game.do("save rogue dex 12 disadvantage", 3, 15)
