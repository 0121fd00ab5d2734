"""A written recipe for critical hits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from rulewright.engine.chance import DAMAGE, Purpose
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import roll_damage
from rulewright.engine.events import DAMAGE_ROLLED
from rulewright.engine.fight import Fight
from rulewright.engine.log import Throw
from rulewright.engine.modifiers import TO_CONFIRM
from rulewright.engine.sheet import Damage
from rulewright.rulesets.common.rules.criticals import takes_criticals
from rulewright.rulesets.house.rules import events
from rulewright.rulesets.house.written.conditions import all_of
from rulewright.rulesets.house.written.modifiers import Hook
from rulewright.rulesets.house.written.parts import CriticalPart
from rulewright.rulesets.house.written.words import of_strike

MAX_EXPLOSIONS = 3
"""Exact odds need an end to a roll that can repeat."""
NO_CRITICAL = "none"
_CONFIRMATION = Purpose("roll to confirm")


def _multiplied(fight: Fight, strike: Strike, damage: Damage, times: int) -> int:
    total = times * roll_damage(fight, strike.roller, damage)
    fight.emit(events.DAMAGE_MULTIPLIED, times, total)
    return total


def _exploding(fight: Fight, strike: Strike, damage: Damage, times: int) -> int:
    count, who = damage.count * times, strike.roller.index
    chains = [[fight.chance.die(who, DAMAGE, damage.sides)] for _ in range(count)]
    for faces in chains:
        while faces[-1] == damage.sides > 1 and len(faces) <= MAX_EXPLOSIONS:
            faces.append(fight.chance.die(who, DAMAGE, damage.sides))
    total = sum(map(sum, chains)) + damage.plus
    if fight.log is not None:
        shown = ", ".join("+".join(map(str, faces)) for faces in chains)
        fight.emit(DAMAGE_ROLLED, Throw(count, damage.sides, damage.plus, shown, total), damage.kind)
    return total


def _most(damage: Damage) -> int:
    return damage.count * damage.sides


@dataclass(frozen=True)
class Recipe:
    says: str
    roll: Callable[[Fight, Strike, Damage], int]


RECIPES = {
    "double dice": Recipe("rolls its dice twice", lambda f, s, d: roll_damage(f, s.roller, d, 2)),
    "double total": Recipe("deals twice what is rolled, bonuses and all", lambda f, s, d: _multiplied(f, s, d, 2)),
    "weapon multiplier": Recipe(
        "deals what is rolled times the weapon's multiplier", lambda f, s, d: _multiplied(f, s, d, s.multiplier)
    ),
    "maximum": Recipe(
        "deals the most that its dice can show",
        lambda f, s, d: roll_damage(f, s.roller, Damage(0, 0, _most(d) + d.plus, d.kind)),
    ),
    "maximum plus roll": Recipe(
        "deals the most that its dice can show, on top of the usual roll",
        lambda f, s, d: roll_damage(f, s.roller, d.raised(_most(d))),
    ),
    "exploding dice": Recipe(
        f"rolls each die that shows its highest face again and adds it, up to {MAX_EXPLOSIONS} times",
        lambda f, s, d: _exploding(f, s, d, 1),
    ),
    "double exploding dice": Recipe(
        f"rolls its dice twice, and each that shows its highest face again, up to {MAX_EXPLOSIONS} times",
        lambda f, s, d: _exploding(f, s, d, 2),
    ),
    "usual damage": Recipe("deals its usual damage", lambda f, s, d: roll_damage(f, s.roller, d)),
}


class Judging:
    """The two methods of the `criticals` slot."""

    def __init__(self, name: str, part: CriticalPart) -> None:
        self.name = name
        self.part = part
        self.holds = all_of(part.when)

    def hooks(self) -> dict[str, Hook]:
        return {"judge": self.judge, "damage": self.damage}

    def _recipe(self, fight: Fight, strike: Strike) -> str:
        return self.part.recipe if self.holds(of_strike(fight, strike.roller, strike)) else self.part.otherwise

    def judge(self, fight: Fight, strike: Strike) -> None:
        if not strike.success or strike.natural < min(strike.threat, self.part.threat or strike.threat):
            return
        if takes_criticals(strike.target) and self._recipe(fight, strike) != NO_CRITICAL:
            strike.critical = int(not self.part.confirm or self._confirms(fight, strike))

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
        if fight.log is not None and recipe == self.part.recipe and not damage.extra:
            fight.emit(events.RULE_APPLIES, self.name)
        return RECIPES.get(recipe, RECIPES["usual damage"]).roll(fight, strike, damage)
