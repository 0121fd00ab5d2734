"""How modifiers add up."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.d20 import Roll
from rulewright.engine.modifiers import Modifier
from rulewright.engine.slots import Stacking


def keep_stronger(one: Modifier, other: Modifier) -> None:
    """Strikes out the lesser of two bonuses, or of two penalties."""
    if one.counted and other.counted and one.to == other.to and (one.value > 0) == (other.value > 0):
        (other if abs(one.value) >= abs(other.value) else one).counted = False


class OncePerSource(Stacking):
    id: ClassVar[str] = "common.stacking"
    summary: ClassVar[str] = "All modifiers add, but one source counts once."

    def rivals(self, roll: Roll, one: Modifier, other: Modifier) -> bool:
        return one.source == other.source

    def stack(self, roll: Roll, modifiers: list[Modifier]) -> None:
        for later in range(1, len(modifiers)):
            for earlier in range(later):
                one, other = modifiers[earlier], modifiers[later]
                if not one.edge and not other.edge and self.rivals(roll, one, other):
                    keep_stronger(one, other)
