"""Experience points, and the two published measures of how hard a fight is."""

from __future__ import annotations

from bisect import bisect_right
from fractions import Fraction

from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, within

# fmt: off
_THRESHOLDS = (
    (25, 50, 75, 100), (50, 100, 150, 200), (75, 150, 225, 400), (125, 250, 375, 500),
    (250, 500, 750, 1100), (300, 600, 900, 1400), (350, 750, 1100, 1700), (450, 900, 1400, 2100),
    (550, 1100, 1600, 2400), (600, 1200, 1900, 2800), (800, 1600, 2400, 3600), (1000, 2000, 3000, 4500),
    (1100, 2200, 3400, 5100), (1250, 2500, 3800, 5700), (1400, 2800, 4300, 6400), (1600, 3200, 4800, 7200),
    (2000, 3900, 5900, 8800), (2100, 4200, 6300, 9500), (2400, 4900, 7300, 10900), (2800, 5700, 8500, 12700),
)
_BUDGETS = (
    (50, 75, 100), (100, 150, 200), (150, 225, 400), (250, 375, 500), (500, 750, 1100),
    (600, 1000, 1400), (750, 1300, 1700), (1000, 1700, 2100), (1300, 2000, 2600), (1600, 2300, 3100),
    (1900, 2900, 4100), (2200, 3700, 4700), (2600, 4200, 5400), (2900, 4900, 6200), (3300, 5400, 7800),
    (3800, 6100, 9800), (4500, 7200, 11700), (5000, 8700, 14200), (5500, 10700, 17200), (6400, 13200, 22000),
)
_XP_BY_WHOLE_CR = (
    10, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900,
    7200, 8400, 10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000,
    33000, 41000, 50000, 62000, 75000, 90000, 105000, 120000, 135000, 155000,
)
XP_FOR_LEVEL = (
    0, 300, 900, 2700, 6500, 14000, 23000, 34000, 48000, 64000,
    85000, 100000, 120000, 140000, 165000, 195000, 225000, 265000, 305000, 355000,
)
# fmt: on
XP_BY_CR = {Fraction(1, 8): 25, Fraction(1, 4): 50, Fraction(1, 2): 100}
XP_BY_CR |= {Fraction(rating): points for rating, points in enumerate(_XP_BY_WHOLE_CR)}
_MULTIPLIERS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5)
_CROWDS = (1, 2, 3, 7, 11, 15)


def _limits(table: tuple[tuple[int, ...], ...], grades: tuple[str, ...], levels: list[int]) -> dict[str, int]:
    rows = [table[within("levels", level, 1, 20) - 1] for level in levels]
    return {grade: sum(row[at] for row in rows) for at, grade in enumerate(grades)}


def _total(xp: list[int]) -> int:
    if min(xp) < 0:
        raise InputError("xp: a monster's XP cannot be below 0. Give each as printed, as in 200,200,450.")
    return sum(xp)


def budget(levels: list[int], xp: list[int]) -> Answer:
    """How hard a fight is by the SRD 5.2 budget, from each character's level and each monster's XP."""
    total, limits = _total(xp), _limits(_BUDGETS, ("low", "moderate", "high"), levels)
    grade = next((grade for grade, limit in limits.items() if total <= limit), "above high")
    breakdown = [f"{total} XP of monsters against the sum of {len(levels)} characters' budgets"]
    return {"xp": total, "grade": grade, "budgets": limits, "working": breakdown}


def thresholds(levels: list[int], xp: list[int]) -> Answer:
    """How hard a fight is by the 2014 thresholds, from each character's level and each monster's XP."""
    total, limits = _total(xp), _limits(_THRESHOLDS, ("easy", "medium", "hard", "deadly"), levels)
    multiplier = _MULTIPLIERS[sum(len(xp) >= crowd for crowd in _CROWDS) + (len(levels) < 3) - (len(levels) >= 6)]
    adjusted = int(total * multiplier)
    grade = next((grade for grade, limit in reversed(limits.items()) if adjusted >= limit), "trivial")
    breakdown = [f"{total} XP x {multiplier} for {len(xp)} against {len(levels)} = {adjusted}"]
    return {"xp": total, "adjusted": adjusted, "grade": grade, "thresholds": limits, "working": breakdown}


def award(cr: list[Fraction], characters: int = 1, had: int = 0) -> Answer:
    """Each character's XP for monsters of these challenge ratings, and its level given the XP that it had."""
    for rating in cr:
        if rating not in XP_BY_CR:
            raise InputError(f"cr: {rating} is no challenge rating. Give 0, 1/8, 1/4, 1/2, or 1 to 30.")
    total = sum(XP_BY_CR[rating] for rating in cr)
    each = total // within("characters", characters, 1, 1000)
    now = within("had", had, 0, 100_000_000) + each
    breakdown = [" + ".join(str(XP_BY_CR[rating]) for rating in cr) + f" = {total}", f"{had} + {each} = {now} XP"]
    return {"xp": total, "each": each, "level": bisect_right(XP_FOR_LEVEL, now), "working": breakdown}
