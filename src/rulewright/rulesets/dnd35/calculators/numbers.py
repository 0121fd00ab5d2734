"""Checks and wording that the calculators share."""

from __future__ import annotations

import math
from fractions import Fraction

from rulewright.errors import InputError
from rulewright.rulesets.calculators import within

MAX_POINTS = 100_000_000
TOP_LEVEL = 20
TOP_RATING = 60
RATING_PARTS = 120
"""Every printed fraction of a CR is a whole number of these, so a tally can hold one."""


def nearest(value: Fraction | float) -> int:
    """A half rounds up."""
    return math.floor(value + Fraction(1, 2))


def tidy(value: Fraction) -> Fraction | int:
    return int(value) if value.denominator == 1 else value


def points(value: Fraction | int) -> str:
    return f"{float(value):,.2f}".removesuffix(".00")


def level_of(name: str, level: int) -> int:
    if level > TOP_LEVEL:
        raise InputError(f"{name}: the tables stop at level {TOP_LEVEL}. Past it, the number is the GM's to set.")
    return within(name, level, 1, TOP_LEVEL)


def amount_of(name: str, amount: int) -> int:
    return within(name, amount, 0, MAX_POINTS)


def is_rating(cr: Fraction) -> bool:
    return 0 < cr <= TOP_RATING and (cr.denominator == 1 or (cr < 1 and RATING_PARTS % cr.denominator == 0))


def rating_of(name: str, cr: Fraction) -> Fraction:
    if not is_rating(cr):
        raise InputError(
            f"{name}: {cr} is no CR. Give a whole number from 1 to {TOP_RATING}, or a fraction such as 1/2."
        )
    return cr


def factor_of(name: str, factor: Fraction) -> Fraction:
    if not 0 < factor <= 10:
        raise InputError(f"{name}: {factor} is out of range. Give a factor above 0 and up to 10, such as 1.2 or 1/2.")
    return factor
