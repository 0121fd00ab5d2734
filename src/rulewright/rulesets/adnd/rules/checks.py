"""AD&D's saving throws: a number to reach, by class and level."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, new_roll
from rulewright.engine.sheet import SAVE_ABILITY, Save

CATEGORIES: Final = ("death", "petrification", "wand", "breath", "spell")
_COLUMN: Final = {category: column for column, category in enumerate(CATEGORIES)}
_BY_ABILITY: Final = {"str": "death", "con": "death", "dex": "breath", "int": "spell", "wis": "spell", "cha": "spell"}
_CATEGORY_OF: Final = {name: name if name in _COLUMN else _BY_ABILITY[key] for name, key in SAVE_ABILITY.items()}
_GROUP_OF: Final = {
    **dict.fromkeys(("cleric", "druid", "priest"), "priest"),
    **dict.fromkeys(("mage", "sorcerer", "wizard", "illusionist"), "wizard"),
    **dict.fromkeys(("thief", "bard", "monk", "rogue"), "rogue"),
}

SaveTable = dict[str, dict[int, tuple[int, ...]]]
"""For each group of classes, the numbers in the order of `CATEGORIES`, from each level up."""

SAVES: Final[SaveTable] = {
    "warrior": {
        0: (16, 17, 18, 20, 19),
        1: (14, 15, 16, 17, 17),
        3: (13, 14, 15, 16, 16),
        5: (11, 12, 13, 13, 14),
        7: (10, 11, 12, 12, 13),
        9: (8, 9, 10, 9, 11),
        11: (7, 8, 9, 8, 10),
        13: (5, 6, 7, 5, 8),
        15: (4, 5, 6, 4, 7),
        17: (3, 4, 5, 4, 6),
    },
    "priest": {
        1: (10, 13, 14, 16, 15),
        4: (9, 12, 13, 15, 14),
        7: (7, 10, 11, 13, 12),
        10: (6, 9, 10, 12, 11),
        13: (5, 8, 9, 11, 10),
        16: (4, 7, 8, 10, 9),
        19: (2, 5, 6, 8, 7),
    },
    "rogue": {
        1: (13, 12, 14, 16, 15),
        5: (12, 11, 12, 15, 13),
        9: (11, 10, 10, 14, 11),
        13: (10, 9, 8, 13, 9),
        17: (9, 8, 6, 12, 7),
    },
    "wizard": {1: (14, 13, 11, 15, 12), 6: (13, 11, 9, 13, 10), 11: (11, 9, 7, 11, 8), 16: (10, 7, 5, 9, 6)},
}


def class_group(role: str) -> str:
    """Monsters count as warriors."""
    return _GROUP_OF.get(role, "warrior")


def save_numbers(table: SaveTable, role: str, level: int) -> tuple[int, ...]:
    rows = table[class_group(role)]
    reached = [first for first in rows if first <= level]
    return rows[max(reached) if reached else min(rows)]


def best_saves(table: SaveTable, levels: Mapping[str, int]) -> dict[str, int]:
    """One of several classes has the best number in each category."""
    rows = [save_numbers(table, role, level) for role, level in levels.items()]
    return {category: min([row[at] for row in rows]) for at, category in enumerate(CATEGORIES)}


def table_save(creature: Creature, save: Save, table: SaveTable) -> Roll:
    """The table sets the number, so a DC from another edition is not used."""
    category = _CATEGORY_OF[save.against]
    sheet = creature.sheet
    number = sheet.saves.get(category, 0) if sheet.saves else 0
    if not number:
        level = sheet.level
        if category != "death" and sheet.traits and "mindless" in sheet.traits:
            level = (level + 1) // 2
        for first, row in table[class_group(sheet.role)].items():
            if number and first > level:
                break
            number = row[_COLUMN[category]]
    return new_roll(creature, "save", SAVE_ABILITY[category], number, category)
