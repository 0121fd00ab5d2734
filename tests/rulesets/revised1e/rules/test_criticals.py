from fractions import Fraction

import pytest

from rulewright import attack_odds
from support import Game, encounter, hero, orc

# THAC0 19 against AC 5: the bare die needs 14, and with the blade's +2 it needs 12.
FIGHTER = hero(ac=5, thac0=19, attacks=["blade +2 1d8+3"])


def attack(*faces, ac=5):
    game = Game("revised1e", FIGHTER, orc(ac=ac), dice=[1, 9])
    game.do("attack orc", *faces)
    return game


@pytest.mark.rule("revised1e.attack.critical")
@pytest.mark.parametrize(("again", "dice"), [([13], 1), ([14], 2), ([20, 13], 2), ([20, 14], 3), ([20, 20, 14], 4)])
def test_each_bare_roll_that_confirms_a_20_adds_the_dice_again(again, dice):
    assert attack(20, *again, *[2] * dice)["orc"].hp == 30 - 2 * dice - 3


@pytest.mark.rule("revised1e.attack.critical")
def test_a_20_that_was_needed_is_no_critical():
    assert attack(20, 2, ac=-3)["orc"].hp == 25
    assert attack_odds(encounter("revised1e", FIGHTER, orc(ac=-2))).critical == Fraction(1, 400)


@pytest.mark.rule("revised1e.attack.fumble")
@pytest.mark.parametrize(("again", "rounds"), [([14], 0), ([13], 1), ([1, 14], 1), ([1, 13], 2)])
def test_each_bare_miss_after_a_1_is_a_round_of_acting_last(again, rounds):
    game = attack(1, *again)
    first = []
    for _ in range(3):
        game.do("next")
        game.do("next", 1, 9)
        first.append(game.reply.active)
    assert first == ["Orc"] * rounds + ["Hero"] * (3 - rounds)
