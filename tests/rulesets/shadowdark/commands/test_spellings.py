import pytest

from logs import check_roll
from support import Game, hero, orc


@pytest.mark.parametrize(
    ("line", "bonus"),
    [("hero str against orc", 1), ("str hero orc", 1), ("hero str against orc dex", 3), ("str hero dex orc", 3)],
)
def test_a_rival_uses_the_same_stat_unless_its_own_comes_before_or_after_it(line, bonus):
    game = Game("shadowdark", foes=orc(abilities={"str": 12, "dex": 16}))
    assert check_roll(actor="Orc", total=10 + bonus) in game.do(f"contest {line}", 5, 10)


@pytest.mark.parametrize("line", ["drain hero 1d4 str", "drain 1d4 str hero", "drain 1d4 strength from party"])
def test_the_name_comes_before_or_after_what_is_drained(line):
    game = Game("shadowdark", hero(abilities={"str": 12}))
    game.do(line, 3)
    assert game["hero"].score("str") == 9
