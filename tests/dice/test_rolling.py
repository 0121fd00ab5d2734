import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rulewright import InputError, TooLargeError, odds, roll


class Faces(random.Random):
    def __init__(self, sides, *faces):
        super().__init__()
        self.draws = [(face - 0.5) / sides for face in faces]

    def random(self):
        return self.draws.pop(0)


@pytest.mark.parametrize("expression", ["2d20kh1 + 5", "1d20 + 5 adv", "d20adv + 5"])
def test_the_dropped_die_is_shown(expression):
    rolled = roll(expression, Faces(20, 18, 9))
    assert rolled.total == 23
    assert [(die.value, die.kept) for die in rolled.dice] == [(18, True), (9, False)]
    assert str(rolled) == "2d20kh1 (18, 9 dropped) + 5 = 23"


def test_a_second_1_stands_when_rerolling_once():
    assert roll("1d6ro<3", Faces(6, 1, 1)).total == 1


def test_an_explosion_adds_dice():
    assert roll("1d6!", Faces(6, 6, 6, 2)).total == 14


@pytest.mark.parametrize(
    ("expression", "sides", "total"),
    [("1d20\u22122", 20, 1), ("1d4\u20133", 4, 0), ("1d6 + -1", 6, 2), ("1D20", 20, 3)],
)
def test_typeset_signs_and_capitals_are_read_as_meant(expression, sides, total):
    assert roll(expression, Faces(sides, 3)).total == total


def test_words_that_begin_with_d_are_a_comment():
    rolled = roll("1d20 dodge the trap", Faces(20, 7))
    assert (rolled.total, rolled.comment) == (7, "dodge the trap")


@pytest.mark.parametrize("expression", ["", "d", "2d", "1d0", "1d6 +", "(1d6", "1d1!", "1d6rr<7", "ogre"])
def test_a_malformed_expression_is_refused(expression):
    with pytest.raises(InputError):
        roll(expression)


@pytest.mark.parametrize("expression", ["10001d6", "1d10001", "(" * 30 + "1" + ")" * 30, "1+" * 600 + "1", "9" * 12])
def test_what_is_past_a_limit_is_refused(expression):
    with pytest.raises(TooLargeError):
        roll(expression)


PIECES = [
    *"0123468d%+-*/()<>=!, ",
    "kh",
    "kl",
    "ro",
    "rr",
    "mi",
    "ma",
    "d6",
    "2d4",
    "max(",
    "[fire]",
    "adv",
    " dis",
    "x",
]


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_any_text_is_refused_or_rolls_one_of_its_outcomes(expression):
    try:
        total, result = roll(expression).total, odds(expression)
    except InputError:
        return
    assert result.cut or total in result.outcomes
