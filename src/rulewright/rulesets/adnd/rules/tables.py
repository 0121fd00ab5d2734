"""The tables that both AD&D systems give alike."""

from __future__ import annotations

from bisect import bisect_right
from typing import Final

MAGE_SLOTS: Final = (
    "1 2 21 32 421 422 4321 4332 43321 44322 44433 444441 555442 5554421 5555521 55555321 55555332 555553321"
    " 555553331 555554332"
)
_BONUS_SLOT_LEVELS: Final = (1, 1, 2, 2, 3, 4, 1)
"""The spell level of the slot that each score from 13 adds; 19 adds one of level 3 too."""


def slots_at(table: str, level: int) -> list[int]:
    """`table` has a word for each class level from 1, and in it a digit for each spell level."""
    rows = table.split()
    return [int(digit) for digit in rows[min(level, len(rows)) - 1] if digit != "0"] if level > 0 else []


def with_bonus_slots(slots: list[int], score: int) -> list[int]:
    """Only at the spell levels that can be cast already."""
    added = list(_BONUS_SLOT_LEVELS[: max(0, score - 12)]) + ([3] if score >= 19 else [])
    return [count + added.count(level) for level, count in enumerate(slots, 1)]


def dexterity_ac(score: int) -> int:
    """By how much AC is better; below 0, worse."""
    return max(-5, score - 7) if score < 7 else bisect_right((15, 16, 17, 18, 21, 24), score)


def constitution_hp(score: int, warrior: bool) -> int:
    bonus = bisect_right((2, 4, 7, 15, 16, 17, 18, 19, 21, 24), score) - 3
    return bonus if warrior else min(bonus, 2)


def wisdom_save(score: int) -> int:
    """Against magic that attacks the mind."""
    return -6 if score < 2 else bisect_right((3, 4, 5, 8, 15, 16, 17, 18), score) - 4


def backstab_multiplier(level: int) -> int:
    return max(2, min(5, (level + 7) // 4))
