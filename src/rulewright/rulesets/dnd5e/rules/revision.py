"""The switch to SRD 5.2, and those of its rules that another rule only looks for."""

from __future__ import annotations

from typing import Final

from rulewright.engine.sheet import Sheet

REVISION: Final = "dnd5e.2024"
ALL_HIT_DICE: Final = "dnd5e.2024.hit-dice"
ONE_SLOT_A_TURN: Final = "dnd5e.2024.one-slot"
GRAPPLING_BY_SAVE: Final = "dnd5e.2024.grappling"
REVISED: Final = "2024 rules"
"""A fact of a sheet that was worked out under the switch."""


def is_revised(sheet: Sheet) -> bool:
    return REVISED in sheet.facts
