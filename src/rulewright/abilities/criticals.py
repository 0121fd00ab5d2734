"""A written recipe for critical hits."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar, Final

from rulewright.abilities import events
from rulewright.abilities.ability import Part
from rulewright.abilities.conditions import AllOf
from rulewright.abilities.moment import Origin, of_roll
from rulewright.engine.chance import DAMAGE, Purpose
from rulewright.engine.creature import takes_criticals
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import roll_damage
from rulewright.engine.events import DAMAGE_ROLLED
from rulewright.engine.fight import Fight
from rulewright.engine.log import Throw
from rulewright.engine.modifiers import TO_CONFIRM
from rulewright.engine.sheet import Damage

MAX_EXPLOSIONS: Final = 3
"""Exact odds need an end to a roll that can repeat."""
_CONFIRMATION: Final = Purpose("roll to confirm")


class Recipe:
    phrase: ClassVar[str] = ""
    says: ClassVar[str] = ""

    @abstractmethod
    def roll(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        raise NotImplementedError


class DoubleDice(Recipe):
    phrase: ClassVar[str] = "double dice"
    says: ClassVar[str] = "rolls its dice twice"

    def roll(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        return roll_damage(fight, strike.roller, damage, 2)


class DoubleTotal(Recipe):
    phrase: ClassVar[str] = "double total"
    says: ClassVar[str] = "deals twice what is rolled, bonuses and all"

    def times(self, strike: Strike) -> int:
        return 2

    def roll(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        total = self.times(strike) * roll_damage(fight, strike.roller, damage)
        fight.emit(events.DAMAGE_MULTIPLIED, self.times(strike), total)
        return total


class WeaponMultiplier(DoubleTotal):
    phrase: ClassVar[str] = "weapon multiplier"
    says: ClassVar[str] = "deals what is rolled times the weapon's multiplier"

    def times(self, strike: Strike) -> int:
        return strike.multiplier


class Maximum(Recipe):
    phrase: ClassVar[str] = "maximum"
    says: ClassVar[str] = "deals the most that its dice can show"

    def roll(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        return roll_damage(fight, strike.roller, Damage(0, 0, damage.count * damage.sides + damage.plus, damage.kind))


class MaximumPlusRoll(Recipe):
    phrase: ClassVar[str] = "maximum plus roll"
    says: ClassVar[str] = "deals the most that its dice can show, on top of the usual roll"

    def roll(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        return roll_damage(fight, strike.roller, damage.raised(damage.count * damage.sides))


class Exploding(Recipe):
    phrase: ClassVar[str] = "exploding dice"
    says: ClassVar[str] = "rolls each die that shows its highest face again and adds it, up to 3 times"
    times: ClassVar[int] = 1

    def roll(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        count, who = damage.count * self.times, strike.roller.index
        chains = [[fight.chance.die(who, DAMAGE, damage.sides)] for _ in range(count)]
        for faces in chains:
            while faces[-1] == damage.sides > 1 and len(faces) <= MAX_EXPLOSIONS:
                faces.append(fight.chance.die(who, DAMAGE, damage.sides))
        total = sum([sum(faces) for faces in chains]) + damage.plus
        if fight.log is not None:
            shown = ", ".join(["+".join([str(face) for face in faces]) for faces in chains])
            fight.emit(DAMAGE_ROLLED, Throw(count, damage.sides, damage.plus, shown, total), damage.kind)
        return total


class DoubleExploding(Exploding):
    phrase: ClassVar[str] = "double exploding dice"
    says: ClassVar[str] = "rolls its dice twice, and each that shows its highest face again, up to 3 times"
    times: ClassVar[int] = 2


class Usual(Recipe):
    phrase: ClassVar[str] = "usual damage"
    says: ClassVar[str] = "deals its usual damage"

    def roll(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        return roll_damage(fight, strike.roller, damage)


class WrittenCriticals(Part):
    """The two methods of the `criticals` slot. With no `otherwise`, there is no critical where `when` fails."""

    def __init__(
        self, origin: Origin, when: AllOf, recipe: Recipe, otherwise: Recipe | None, threat: int, confirm: bool
    ) -> None:
        super().__init__(origin, when)
        self.recipe = recipe
        self.otherwise = otherwise
        self.threat = threat
        self.confirm = confirm

    def _recipe(self, fight: Fight, strike: Strike) -> Recipe | None:
        return self.recipe if self.holds(of_roll(fight, strike.roller, strike.roller, strike)) else self.otherwise

    def judge(self, fight: Fight, strike: Strike) -> None:
        if not strike.success or strike.natural < min(strike.threat, self.threat or strike.threat):
            return
        if takes_criticals(strike.target) and self._recipe(fight, strike) is not None:
            strike.critical = int(not self.confirm or self._confirms(fight, strike))

    def _confirms(self, fight: Fight, strike: Strike) -> bool:
        face, extra = fight.chance.die(strike.roller.index, _CONFIRMATION, 20), strike.sum_of(TO_CONFIRM)
        strike.bonus += extra
        hit = strike.passes(face)
        fight.emit(events.THREAT_ROLLED, face, strike.bonus, hit)
        strike.bonus -= extra
        return hit

    def damage(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        # Another rule may make a hit critical where this one would not.
        recipe = self._recipe(fight, strike)
        if recipe is self.recipe and not damage.extra:
            fight.emit(events.RULE_APPLIES, self.origin.name)
        return (recipe or Usual()).roll(fight, strike, damage)

    def describe(self) -> str:
        hit = "a critical hit" + (f" on {self.threat} or more" if self.threat else "")
        hit += ", confirmed by a second roll," if self.confirm else ""
        text = f"{hit} {self.recipe.says}{self.when.describe('the attacker')}"
        if not self.when.others:
            return text
        return f"{text}. Otherwise {'there is none' if self.otherwise is None else f'it {self.otherwise.says}'}"
