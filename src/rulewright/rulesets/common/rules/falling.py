"""Damage from a fall."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import Creature
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import Damage
from rulewright.engine.slots import Falling


def impact(fight: Fight, creature: Creature, count: int, sides: int) -> Harm:
    harm = Harm(creature, None)
    harm.add(roll_damage(fight, None, Damage(count, sides, 0, "bludgeoning")), "bludgeoning")
    return harm


class DiePerTenFeet(Falling):
    most_dice: ClassVar[int] = 20

    def dice(self, feet: int) -> int:
        return min(feet // 10, self.most_dice)

    def fall(self, fight: Fight, creature: Creature, feet: int) -> None:
        inflict(fight, impact(fight, creature, self.dice(feet), 6))
