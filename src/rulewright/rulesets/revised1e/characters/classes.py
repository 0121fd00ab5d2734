"""Classes, races and armor."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

from rulewright.rulesets.adnd.characters.tables import with_tuples
from rulewright.rulesets.data import data_of


@dataclass(frozen=True)
class Class:
    group: str
    die: int
    last_rolled: int
    fixed: int
    """Hit points a level, after the last that is rolled."""
    minimums: Mapping[str, int]
    weapon_slots: tuple[int, int]
    """How many it starts with, and every how many levels it gains one."""
    other_slots: tuple[int, int]
    untrained: int
    armor: tuple[str, ...] | None = None
    """None for any."""
    shield: bool = True
    weapons: tuple[str, ...] | None = None
    highest: int = 100


CLASSES = {name: Class(**with_tuples(row)) for name, row in data_of("revised1e", "classes").items()}


@dataclass(frozen=True)
class Race:
    tongue: str = ""
    adjustments: Mapping[str, int] = field(default_factory=dict)
    small: bool = False
    maxima: Mapping[str, list[int]] = field(default_factory=dict)
    """For each class, the level from which XP is halved, with the class's ability at 16 or less, 17 and 18."""


RACES = {name: Race(**row) for name, row in data_of("revised1e", "races").items()}


@dataclass(frozen=True)
class Armor:
    ac: int
    move: int
    bulk: int
    """0 for none, 1 for fairly bulky, 2 for bulky."""


ARMOR = {name: Armor(**row) for name, row in data_of("revised1e", "armor").items()}
SHIELDS = ("small", "medium", "tower")

_OPEN_HAND = "140 160 161 161 240 241 241 260 340 340 341 440 440 441 540 460 460"
_NO_LIMIT = 1000


def monk_ac(level: int) -> int:
    return 6 - (min(level, 17) - 1) // 2


def open_hand(level: int) -> tuple[int, int, int]:
    """The count, the sides and the plus of its dice."""
    count, sides, plus = map(int, _OPEN_HAND.split()[max(1, min(level, 17)) - 1])
    return count, sides, plus


def open_hand_rate(level: int) -> int:
    """In half attacks."""
    return (2, 3, 4, 5, 6, 8)[bisect_right((4, 7, 10, 13, 17), level)]


def reaction(dexterity: int) -> int:
    """It is the adjustment for missiles too."""
    return max(-3, dexterity - 6) if dexterity < 6 else max(0, min(3, dexterity - 15))


def learn_chance(score: int) -> int:
    return 0 if score < 9 else 35 + 5 * (score - 9) if score < 18 else 85 if score == 18 else 95


def most_spells(score: int) -> int:
    """Of each level."""
    return (0, 6, 7, 9, 11, 14, 18, _NO_LIMIT)[bisect_right((9, 10, 13, 15, 17, 18, 19), score)]


def bonus_proficiencies(score: int) -> int:
    return 1 + bisect_right((9, 12, 14, 16, 17, 18, 19), score)
