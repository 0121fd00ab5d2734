"""What `change` may do to a creature's stats, as it is read."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar

from rulewright.abilities.ability import Part
from rulewright.abilities.conditions import AllOf
from rulewright.abilities.formulas import Constant
from rulewright.abilities.moment import Has, Origin
from rulewright.abilities.phrase import Phrase
from rulewright.engine.counters import Reset
from rulewright.engine.downtime import REST_MINUTES
from rulewright.engine.powers import RECHARGE_ROUNDS
from rulewright.engine.sheet import Cost, Damage, Power, Sheet


class Change(Phrase):
    needs: ClassVar[Has] = Has.STATS

    @property
    def number(self) -> int:
        number = self.given.number
        return number.number if isinstance(number, Constant) else 0

    @abstractmethod
    def made_in(self, sheet: Sheet) -> Sheet:
        raise NotImplementedError


def _with_hit_points(sheet: Sheet, points: int) -> Sheet:
    return replace(sheet, hp=Damage(0, 0, max(1, points)))


class SetHitPoints(Change):
    phrase: ClassVar[str] = "hit points are <count>"

    def made_in(self, sheet: Sheet) -> Sheet:
        return _with_hit_points(sheet, self.number)


class AverageHitPoints(Change):
    phrase: ClassVar[str] = "hit points are average"

    def made_in(self, sheet: Sheet) -> Sheet:
        return _with_hit_points(sheet, int(sheet.hp.mean()))


class MaximumHitPoints(Change):
    phrase: ClassVar[str] = "hit points are maximum"

    def made_in(self, sheet: Sheet) -> Sheet:
        return _with_hit_points(sheet, sheet.hp.count * sheet.hp.sides + sheet.hp.plus)


class MoreHitPoints(Change):
    phrase: ClassVar[str] = "hit points are <count> higher"

    def made_in(self, sheet: Sheet) -> Sheet:
        return replace(sheet, hp=sheet.hp.raised(self.number))


def _quick(power: Power) -> Power:
    if power.cost is not Cost.ACTION or not ("potion" in power.name.lower() or "potion" in power.tags):
        return power
    return replace(power, cost=Cost.BONUS, forms=tuple([_quick(form) for form in power.forms]))


class QuickPotions(Change):
    phrase: ClassVar[str] = "potions take a bonus action"

    def made_in(self, sheet: Sheet) -> Sheet:
        return replace(sheet, powers=tuple([_quick(power) for power in sheet.powers]))


class ShortRestTakes(Change):
    phrase: ClassVar[str] = "a short rest takes <time>"
    rest: ClassVar[Reset] = Reset.SHORT_REST

    def made_in(self, sheet: Sheet) -> Sheet:
        return replace(sheet, facts={**sheet.facts, REST_MINUTES[self.rest]: self.number})


class LongRestTakes(ShortRestTakes):
    phrase: ClassVar[str] = "a long rest takes <time>"
    rest: ClassVar[Reset] = Reset.LONG_REST


class RechargeOnCount(Change):
    phrase: ClassVar[str] = "powers recharge in <count> rounds|round"

    def made_in(self, sheet: Sheet) -> Sheet:
        return replace(sheet, facts={**sheet.facts, RECHARGE_ROUNDS: self.number})


class Changes(Part):
    def __init__(self, origin: Origin, when: AllOf, changes: list[Change]) -> None:
        super().__init__(origin, when)
        self.changes = changes

    def made_in(self, sheet: Sheet) -> Sheet:
        for change in self.changes if self.when.fits(sheet) else []:
            sheet = change.made_in(sheet)
        return sheet

    def describe(self) -> str:
        return " and ".join([change.given.text for change in self.changes]) + self.when.describe("the creature")
