import pytest

from rulewright.engine.creature import Presence
from support import Game, hero, orc


def band(heroes=1, **keys):
    return Game("revised1e", hero(ac=5, count=heroes), orc(ac=5, count=4, level=1, **keys))


@pytest.mark.rule("revised1e.base.morale")
def test_morale_is_checked_at_a_quarter_lost_and_at_half_and_no_more():
    game = band()
    # One lost +5, a quarter +5, outnumbering -10; then two lost +10, half +20, outnumbering -10.
    game.do("damage 30 orc1", 55, 55, 55)
    game.do("damage 30 orc2", 35, 35)
    game.do("damage 30 orc3")
    assert game["orc4"].standing


@pytest.mark.rule("revised1e.base.morale")
def test_a_failure_flees_and_one_by_51_surrenders():
    # One lost +5, a quarter +5, outnumbered +10, by two to one +20.
    game = band(heroes=6)
    game.do("damage 30 orc1", 16, 65, 66)
    assert [game[f"orc{n}"].presence for n in (2, 3, 4)] == [Presence.FLED, Presence.FLED, Presence.YIELDED]


@pytest.mark.rule("revised1e.base.morale")
def test_the_mindless_never_check():
    game = band(traits=["mindless"])
    game.do("damage 30 orc1 orc2")
    assert game["orc3"].standing


def test_a_printed_rating_is_held_on_2d10():
    game = band(morale=11)
    game.do("damage 30 orc1", 5, 6, 6, 6, 1, 1)
    assert [game[f"orc{n}"].standing for n in (2, 3, 4)] == [True, False, True]
