"""Classes, races and armour."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field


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
    armour: tuple[str, ...] | None = None
    """None for any."""
    shield: bool = True
    weapons: tuple[str, ...] | None = None
    highest: int = 100


_HAMMER_AND_STAFF = ("club", "heavy hammer", "staff")
_CROSSBOWS = ("pistol crossbow", "light crossbow", "heavy crossbow")
_ONE_HANDED_SWORDS = ("broad sword", "long sword", "scimitar", "short sword")

# fmt: off
CLASSES = {
    "fighter": Class("warrior", 10, 9, 3, {"str": 9, "con": 7}, (4, 3), (3, 3), -2),
    "paladin": Class("warrior", 10, 9, 3, {"str": 12, "int": 9, "wis": 13, "con": 9, "cha": 17}, (4, 3), (3, 3), -2),
    "ranger": Class("warrior", 8, 10, 2, {"str": 13, "int": 13, "wis": 14, "con": 14}, (4, 3), (3, 3), -2),
    "cleric": Class(
        "priest", 8, 9, 2, {"wis": 9}, (2, 4), (4, 3), -3,
        weapons=(*_HAMMER_AND_STAFF, "heavy flail", "heavy mace", "light mace"),
    ),
    "druid": Class(
        "priest", 8, 14, 0, {"wis": 12, "cha": 15}, (2, 4), (4, 3), -3, ("leather",),
        weapons=(*_HAMMER_AND_STAFF, "dagger", "dart", "scimitar", "sling", "spear"), highest=14,
    ),
    "mage": Class("wizard", 4, 11, 1, {"int": 9}, (1, 6), (4, 3), -5, (), False, ("dagger", "dart", "staff")),
    "thief": Class(
        "rogue", 6, 10, 2, {"dex": 9}, (2, 4), (3, 4), -3, ("leather",), False,
        ("club", "dagger", "dart", "sling", *_ONE_HANDED_SWORDS),
    ),
    "monk": Class(
        "rogue", 6, 17, 0, {"str": 10, "wis": 10, "dex": 15}, (1, 2), (4, 3), -3, (), False,
        ("club", *_CROSSBOWS, "dagger", "hand axe", "javelin", "halberd", "pike", "spear", "staff"), 17,
    ),
}
# fmt: on


@dataclass(frozen=True)
class Race:
    tongue: str = ""
    adjustments: Mapping[str, int] = field(default_factory=dict)
    small: bool = False
    maxima: Mapping[str, tuple[int, int, int]] = field(default_factory=dict)
    """For each class, the level from which XP is halved, with the class's ability at 16 or less, 17 and 18."""


RACES = {
    "human": Race(),
    "dwarf": Race("dwarvish", {"con": 1, "cha": -1}, True, {"fighter": (7, 8, 9), "cleric": (8, 8, 8)}),
    "elf": Race(
        "elvish", {"dex": 1, "con": -1}, False, {"fighter": (5, 6, 7), "mage": (9, 10, 11), "cleric": (7, 7, 7)}
    ),
    "gnome": Race("gnomish", {}, True, {"fighter": (5, 5, 6), "mage": (5, 6, 7), "cleric": (7, 7, 7)}),
    "half-elf": Race(
        "elvish", {}, False, {**dict.fromkeys(("fighter", "ranger", "mage"), (6, 7, 8)), "cleric": (5, 5, 5)}
    ),
    "halfling": Race("halfling", {"dex": 1, "str": -1}, True, {"fighter": (4, 4, 4), "druid": (6, 6, 6)}),
    "half-orc": Race(
        "orcish",
        {"str": 1, "con": 1, "cha": -2},
        False,
        {"fighter": (10, 10, 10), "cleric": (4, 4, 4), "thief": (6, 7, 7)},
    ),
}


@dataclass(frozen=True)
class Armour:
    ac: int
    move: int
    bulk: int
    """0 for none, 1 for fairly bulky, 2 for bulky."""


ARMOUR = {
    "none": Armour(10, 100, 0),
    "leather": Armour(8, 12, 0),
    "elfin mail": Armour(5, 12, 0),
    "padded": Armour(8, 9, 1),
    "studded": Armour(7, 9, 1),
    "ring": Armour(7, 9, 1),
    "scale": Armour(6, 6, 1),
    "chain": Armour(5, 9, 1),
    "banded": Armour(4, 9, 2),
    "splint": Armour(4, 6, 2),
    "plate": Armour(3, 6, 2),
}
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
