"""Immunity, resistance and vulnerability."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm, Portion
from rulewright.engine.sheet import Defense
from rulewright.engine.slots import Resistance
from rulewright.rulesets.common.rules.events import DAMAGE_ADJUSTED


def best_defense(harm: Harm, portion: Portion, how: str) -> Defense | None:
    """Several of one sort never add."""
    best: Defense | None = None
    for defense in harm.defenses:
        if defense.how == how and defense.meets(portion.kind, harm.tags):
            best = defense if best is None or defense.amount > best.amount else best
    return best


def change(fight: Fight, harm: Harm, portion: Portion, amount: int, why: str) -> None:
    if amount != portion.amount:
        fight.emit(DAMAGE_ADJUSTED, why, portion.amount, portion.kind or "damage", amount)
        portion.amount = amount


def resist(fight: Fight, harm: Harm, portion: Portion) -> None:
    if best_defense(harm, portion, "immune") is not None:
        change(fight, harm, portion, 0, "immune")
    defense = best_defense(harm, portion, "resist")
    if defense is not None:
        left = max(0, portion.amount - defense.amount) if defense.amount else portion.amount // 2
        change(fight, harm, portion, left, "resistant")


class HalveOrDouble(Resistance):
    id: ClassVar[str] = "common.resistance"
    summary: ClassVar[str] = "Resistance halves, and then vulnerability doubles. A hit may deal 0."

    def least(self) -> int:
        return 0

    def reduce(self, fight: Fight, harm: Harm) -> None:
        for portion in harm.portions:
            resist(fight, harm, portion)
            if best_defense(harm, portion, "vulnerable") is not None:
                change(fight, harm, portion, portion.amount * 2, "vulnerable")


class AtLeastOne(HalveOrDouble):
    id: ClassVar[str] = "common.at-least-one"
    summary: ClassVar[str] = "Resistance halves, and then vulnerability doubles. A hit deals at least 1."

    def least(self) -> int:
        return 1
