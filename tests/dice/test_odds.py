from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from icepool import d

from rulewright import InputError, TooLargeError, odds


def brute_force(sides, score):
    counts = Counter(score(*faces) for faces in product(*[range(1, each + 1) for each in sides]))
    return {total: Fraction(count, counts.total()) for total, count in counts.items()}


@pytest.mark.parametrize(
    ("expression", "sides", "score"),
    [
        ("2d4", (4, 4), lambda a, b: a + b),
        ("d%", (100,), lambda a: a),
        ("4d6kh3", (6,) * 4, lambda *faces: sum(sorted(faces)[1:])),
        ("4d6k3", (6,) * 4, lambda *faces: sum(sorted(faces)[1:])),
        ("4d6pl1", (6,) * 4, lambda *faces: sum(sorted(faces)[1:])),
        ("4d6dh1", (6,) * 4, lambda *faces: sum(sorted(faces)[:3])),
        ("3d8kl1", (8,) * 3, min),
        ("2d6mi2", (6, 6), lambda a, b: max(a, 2) + max(b, 2)),
        ("2d6ma4", (6, 6), lambda a, b: min(a, 4) + min(b, 4)),
        ("1d6ro1", (6, 6), lambda a, b: b if a == 1 else a),
        ("4d6>=5", (6,) * 4, lambda *faces: sum(face >= 5 for face in faces)),
        ("(1d6 + 2) * 1d4", (6, 4), lambda a, b: (a + 2) * b),
        ("(1d8 - 1d6) / 2", (8, 6), lambda a, b: (a - b) // 2),
        ("1d6[fire] + 1d4[cold] - 1", (6, 4), lambda a, b: a + b - 1),
        ("max(1, 1d4 - 2)", (4,), lambda a: max(1, a - 2)),
        ("{1d8, 2d4}kh1", (8, 4, 4), lambda a, b, c: max(a, b + c)),
    ],
)
def test_odds_agree_with_brute_force(expression, sides, score):
    assert odds(expression).outcomes == brute_force(sides, score)


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        ("30d6", lambda: 30 @ d(6)),
        ("20d10kh5", lambda: d(10).highest(20, 5)),
        ("12d8kl4", lambda: d(8).lowest(12, 4)),
        ("3d6rr1", lambda: 3 @ d(6).reroll([1], depth="inf")),
        ("4d6ro<3kh3", lambda: d(6).reroll([1, 2], depth=1).highest(4, 3)),
    ],
)
def test_odds_agree_with_icepool(expression, die):
    expected: icepool.Die = die()
    assert odds(expression).outcomes == {total: Fraction(n, expected.denominator()) for total, n in expected.items()}


@pytest.mark.parametrize(
    ("expression", "mean"),
    [("2d20kh1 + 5", "753/40"), ("4d6d1", "15869/1296"), ("2d6ro<3", "25/3"), ("2d6ro<=2", "25/3"), ("1000d6", "3500")],
)
def test_known_means(expression, mean):
    assert odds(expression).mean == Fraction(mean)


def test_an_endless_explosion_is_cut_and_says_so():
    result = odds("1d6!")
    assert result.cut
    assert result.notes
    assert sum(result.outcomes.values()) == 1
    assert result.outcomes[7] == Fraction(1, 36)
    assert 6 not in result.outcomes
    assert float(result.mean) == pytest.approx(4.2, abs=1e-6)


def test_at_least():
    assert odds("2d6").at_least(11) == Fraction(3, 36)


@pytest.mark.parametrize("expression", ["1d1!", "1d6rr<7", "1d4/(1d2-1)"])
def test_what_cannot_end_or_divide_is_refused(expression):
    with pytest.raises(InputError):
        odds(expression)


def test_too_much_work_is_refused_at_once():
    with pytest.raises(TooLargeError):
        odds("10000d10000")


ADVANTAGE, DISADVANTAGE = d(20).highest(2) + 5, d(20).lowest(2) + 5


@pytest.mark.parametrize(
    ("expression", "die"),
    [
        ("1d8 + 3 slashing + 2d6 fire", d(8) + 3 + 2 @ d(6)),
        ("1d8+3 slashing damage plus 2d6 fire damage", d(8) + 3 + 2 @ d(6)),
        ("1d8 slashing+d6 fire", d(8) + d(6)),
        ("(1d8 cold + 1d4 fire) x 2", (d(8) + d(4)) * 2),
        ("1d20 + 1d4 bless - 2 cover", d(20) + d(4) - 2),
        ("2d4 x 1,000 gp", (2 @ d(4)) * 1000),
        ("max(1,100)", icepool.Die([100])),
        ("(1+2)d6", 3 @ d(6)),
        ("floor(7/2)d(2*2)kh1", d(4).highest(3)),
        *((text, ADVANTAGE) for text in ("1d20+5 adv", "ADV d20+5", "1d20 adv + 5", "d20+5 stealth with advantage")),
        *((text, ADVANTAGE) for text in ("1d20adv+5", "2d20kh+5", "{2d20}kh1+5", "/r {1d20+5, 1d20+5}kh1")),
        *((text, ADVANTAGE) for text in ("[[2d20kh1+5]]", "2d20kh1+5 advantage", "!r 1d20+5 (adv)")),
        *((text, DISADVANTAGE) for text in ("1d20+5 dis", "1d20dis+5", "1d20+5 disadvantage", "2d20kl+5")),
        *((text, d(20).highest(3)) for text in ("1d20adv2", "1d20 ea")),
        *((text, d(20)) for text in ("d20 adv dis", "d20 # adv + 1d4", "d20 to take advantage of him", "d20 no adv")),
        ("1d4 + 1d20 + 1d20 adv", d(4) + d(20).highest(2) + d(20)),
        ("2d6adv", icepool.highest(2 @ d(6), 2 @ d(6))),
    ],
)
def test_words_and_other_rollers_spellings_count(expression, die):
    assert odds(expression).outcomes == {total: die.probability(total) for total in die.outcomes()}


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("1d8 slashing and 2d6 fire", "'2d6' would be left out"),
        ("1d20+5 with my +1 sword", "'\\+1 sword' would be left out"),
        ("4d6 drop lowest", "'drop lowest' would be left out"),
        ("2d6 adv", "needs a single d20"),
        ("(1d4)d6", "must be fixed"),
        ("(1-2)d6", "not below 0"),
        ("(1/0)d6", "divides by zero"),
    ],
)
def test_no_part_of_a_roll_is_dropped_in_silence(expression, message):
    with pytest.raises(InputError, match=message):
        odds(expression)
