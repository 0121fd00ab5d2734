"""Dice, and damage as in `10 (2d6 + 3) slashing damage`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulewright.abilities.reading.phrases import DAMAGE_TYPES, SYNONYMS, usual

DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?-?(?:\d{0,3}d\d{1,3}|\d{1,4})(?!\d)){0,4}"
KIND = "|".join([*DAMAGE_TYPES, *(word for word in SYNONYMS if usual(word) in DAMAGE_TYPES)])
AMOUNT = rf"(?:(?:\d{{1,4}} ?)?\( ?(?:{DICE}|\d{{1,4}}) ?\)|{DICE}(?: \(\d{{1,4}}\))?|\d{{1,4}})"
"""Dice, a number, or dice beside their average."""
DAMAGE = rf"(?<![\w(]){AMOUNT}(?: points? of)?(?: (?:magical )?(?:{KIND})\b(?: damage)?| damage)"


class Hurt(NamedTuple):
    dice: str
    kind: str = ""

    def __str__(self) -> str:
        return f"{self.dice} {self.kind}".strip()


def dice(text: str) -> str:
    """The first dice in the text, as we write them; failing those its first number; failing that nothing."""
    found = re.search(DICE, text, re.I | re.A) or re.search(r"\d{1,6}", text, re.A)
    written = found[0].lower().replace(" ", "").replace("+-", "-") if found else ""
    return re.sub(r"(?<!\d)d", "1d", re.sub(r"[+-]0$", "", written))


def from_range(low: int, high: int) -> str:
    """AD&D's `2-8` as dice: the usual dice with the least added to them."""
    if high <= low:
        return str(low)
    ways = [
        (abs(low - number), number, sides)
        for sides in (4, 6, 8, 10, 12, 20, 3, 2, 100)
        for number, over in [divmod(high - low, sides - 1)]
        if not over and number <= max(low, 1)
    ]
    _, number, sides = min(ways, default=(0, 1, high - low + 1))
    return f"{number}d{sides}" + (f"{low - number:+}" if low != number else "")


def damages(text: str) -> list[Hurt]:
    """Every lot of damage that the text names, in order."""
    lots = [found[0] for found in re.finditer(DAMAGE, text.lower(), re.A)]
    return [Hurt(dice(lot), usual(kind[0]) if (kind := re.search(KIND, lot)) else "") for lot in lots]


def phrase(hurts: Iterable[Hurt]) -> str:
    """As our files write it."""
    return " plus ".join(map(str, hurts))
