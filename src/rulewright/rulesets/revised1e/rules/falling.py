"""Falls."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import Creature
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Damage
from rulewright.engine.slots import Falling
from rulewright.rulesets.common.rules.falling import impact
from rulewright.rulesets.revised1e.rules.wounds import MAX_FALLING_DICE, falling_dice


class Fall(Falling):
    id: ClassVar[str] = "revised1e.falling"
    summary: ClassVar[str] = "1d6 for 10 ft, 3d6 for 20, 6d6 for 30, up to 20d6. One die for each 10 ft hits the body."

    def fall(self, fight: Fight, creature: Creature, feet: int) -> None:
        tens, dice = feet // 10, falling_dice(feet)
        if dice > MAX_FALLING_DICE:
            harm = impact(fight, creature, MAX_FALLING_DICE, 6)
            harm.to_body = max(0, fight.rules.wounds.vitality(creature))
        else:
            harm = impact(fight, creature, tens, 6)
            harm.to_body = harm.total()
            if dice > tens:
                harm.add(roll_damage(fight, None, Damage(dice - tens, 6, 0, "bludgeoning")), "bludgeoning")
        inflict(fight, harm)
