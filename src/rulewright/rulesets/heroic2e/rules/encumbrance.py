"""Loads. Each is a trait of one who carries it, and a condition for the GM to put on anyone."""

from __future__ import annotations

from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Attack, Power, Routine
from rulewright.rulesets.common.rules.traits import Label
from rulewright.rulesets.heroic2e.rules.wounds import is_physical

ENCUMBERED: Final = "encumbered"
HEAVILY_ENCUMBERED: Final = "heavily encumbered"
OVERLOADED: Final = "overloaded"


def burden(items: int, strength: int) -> str:
    if items <= strength:
        return ""
    return ENCUMBERED if items <= 2 * strength else HEAVILY_ENCUMBERED if items <= 4 * strength else OVERLOADED


class Encumbered(Label):
    def speed(self, creature: Creature, feet: int) -> int:
        return max(0, feet - 10)

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        strike.add(-2, ENCUMBERED)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "maneuver" or (roll.kind == "check" and roll.ability == "dex"):
            roll.add(-2, ENCUMBERED)
        elif roll.kind == "check" and roll.ability == "str":
            roll.disadvantage(ENCUMBERED)


class HeavilyEncumbered(Label):
    def speed(self, creature: Creature, feet: int) -> int:
        return min(feet, 10)

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return f"{creature.name} carries too much to attack" if isinstance(action, Routine) else ""

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "check" and is_physical(roll) and not roll.ranked:
            roll.doomed = HEAVILY_ENCUMBERED


class Overloaded(HeavilyEncumbered):
    def speed(self, creature: Creature, feet: int) -> int:
        return 0
