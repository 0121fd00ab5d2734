"""A class, as `data/classes.toml` gives it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from rulewright.rulesets.data import data_of

TOP_LEVEL = 20
_DATA = data_of("dnd5e", "classes")


def steps(level: int, *levels: int) -> int:
    """How many of those levels have been reached."""
    return sum(level >= each for each in levels)


@dataclass(frozen=True)
class Class:
    hit_die: int
    saves: str
    skills: str
    abilities: str
    """From the best score to the worst."""
    weapons: tuple[str, ...]
    features: Mapping[int, str]
    """By the level that gives them. One with a number takes the place of the same with a lower."""
    armor: Mapping[int, str] = field(default_factory=dict)
    """By the level from which it is worn."""
    shield: bool = False
    unarmored: str = ""
    """The ability that it adds to AC when it wears no armor."""
    styles: Mapping[int, str] = field(default_factory=dict)
    improvements: tuple[int, ...] = (4, 8, 12, 16, 19)
    casts_with: str = ""
    casting: str = ""
    """full, half or pact."""
    spells: Mapping[str, int] = field(default_factory=dict)
    """Each with the last level at which it is kept. It is learned as soon as there is a slot for it."""

    def slots(self, level: int) -> list[int]:
        if self.casting == "pact":
            return [0] * (min(5, (level + 1) // 2) - 1) + [1 + steps(level, 2, 11, 17)]
        if not self.casting or (self.casting == "half" and level == 1):
            return []
        as_level = level if self.casting == "full" else (level + 1) // 2
        return list(_DATA["slots"][as_level - 1])


def _spells(text: str) -> dict[str, int]:
    """`sleep 4, fireball`: a spell with no level after it is kept for good."""
    spells = {}
    for entry in text.split(", "):
        name, _, last = entry.rpartition(" ")
        spells[name if last.isdecimal() else entry] = int(last) if last.isdecimal() else TOP_LEVEL
    return spells


def _class(row: dict[str, Any]) -> Class:
    # TOML has only text for keys, and only lists.
    for key in row.keys() & {"features", "armor", "styles"}:
        row[key] = {int(level): text for level, text in row[key].items()}
    for key in row.keys() & {"weapons", "improvements"}:
        row[key] = tuple(row[key])
    if "spells" in row:
        row["spells"] = _spells(row["spells"])
    return Class(**row)


CLASSES = {name: _class(dict(row)) for name, row in _DATA["classes"].items()}
SPELLS_BY_LEVEL: list[str] = _DATA["spells_by_level"]
"""Those that the classes learn, from cantrips up."""
