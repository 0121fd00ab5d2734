"""Critical hits."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.d20 import Strike
from rulewright.engine.damage import roll_damage
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Damage
from rulewright.rulesets.common.rules.criticals import NaturalCriticals
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.stats import is_blocked


class MaximumDamage(NaturalCriticals):
    id: ClassVar[str] = "heroic2e.criticals"
    summary: ClassVar[str] = "A natural 20 deals the weapon's maximum damage."

    def judge(self, fight: Fight, strike: Strike) -> None:
        super().judge(fight, strike)
        if fight.log is not None and is_blocked(strike):
            fight.emit(events.BLOCKED)

    def damage(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        if damage.extra:
            return roll_damage(fight, strike.roller, damage)
        most = damage.count * damage.sides + damage.plus
        fight.emit(events.MAXIMUM_DAMAGE, damage, most)
        return most
