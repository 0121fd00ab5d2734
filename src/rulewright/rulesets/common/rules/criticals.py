"""Critical hits that need no second roll."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import takes_criticals
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import roll_damage
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Damage
from rulewright.engine.slots import Criticals


class NaturalCriticals(Criticals):
    """A hit in the attack's threat range is a critical."""

    def judge(self, fight: Fight, strike: Strike) -> None:
        if strike.natural >= strike.threat and strike.success and takes_criticals(strike.target):
            strike.critical = 1


class DoubleDice(NaturalCriticals):
    summary: ClassVar[str] = "A natural 20 rolls all the damage dice twice, and adds the flat bonus once."

    def damage(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        return roll_damage(fight, strike.roller, damage, 2)


class NoCriticals(Criticals):
    id: ClassVar[str] = "common.no-criticals"
    summary: ClassVar[str] = "No critical hits."

    def judge(self, fight: Fight, strike: Strike) -> None:
        pass

    def damage(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        return roll_damage(fight, strike.roller, damage)
