"""A written modifier: what it may apply to, and how much it comes to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from rulewright.engine.chance import MODIFIER
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.modifiers import TO_CONFIRM, TO_DAMAGE, TO_ROLL, TO_TARGET
from rulewright.engine.sheet import ABILITIES, Damage
from rulewright.rulesets.common.rules.stacking import BONUS_TYPES
from rulewright.rulesets.house.rules import events
from rulewright.rulesets.house.written.conditions import CONDITIONS, all_of
from rulewright.rulesets.house.written.parts import ModifierPart
from rulewright.rulesets.house.written.triggers import AFTER_ATTACK, BEFORE_ATTACK, BEFORE_TEST, HARMED, IN_A_FIGHT
from rulewright.rulesets.house.written.words import Has, Moment, of_harm, of_roll, of_strike

Hook = Callable[..., Any]
ROUNDS_GONE = "rounds gone by"
TALLY = "tally"


def _ability(ability: str, now: Moment) -> int:
    return now.fight.rules.checks.modifier(now.me, ability)


MEASURES: dict[str, Callable[[Moment], int]] = {
    "level": lambda now: now.me.sheet.level,
    "half level": lambda now: now.me.sheet.level // 2,
    ROUNDS_GONE: lambda now: max(0, now.fight.round - 1),
    **{f"{ability} modifier": partial(_ability, ability) for ability in ABILITIES},
}


@dataclass(frozen=True)
class Target:
    says: str
    has: frozenset[Has]
    is_d20: bool = False


TARGETS = {
    "attack": Target("attack rolls", BEFORE_ATTACK, True),
    "damage": Target("an attack's damage", AFTER_ATTACK),
    "ac": Target("AC", BEFORE_ATTACK),
    "attackers": Target("attacks on a creature", BEFORE_ATTACK, True),
    "save": Target("saves", BEFORE_TEST, True),
    "check": Target("checks", BEFORE_TEST, True),
    "initiative": Target("initiative", IN_A_FIGHT, True),
    "threat range": Target("the range of critical hits", BEFORE_ATTACK),
    "confirm": Target("rolls to confirm a critical hit", BEFORE_ATTACK),
    "damage taken": Target("damage taken", HARMED),
    "healing": Target("healing received", IN_A_FIGHT),
}


class Modifying:
    """Each method is the hook of its name."""

    def __init__(self, name: str, part: ModifierPart) -> None:
        self.name = name
        self.part = part
        self.holds = all_of(part.when)

    def hooks(self) -> dict[str, Hook]:
        part = self.part
        if part.to == "damage":
            # A bonus must be there before the roll, to be weighed against others of its type.
            late = any(CONDITIONS[clause.phrase].needs not in BEFORE_ATTACK for clause in part.when)
            late = late or bool(part.amount.value.count) or part.kind not in ("", *BONUS_TYPES)
            hook = "on_hit" if late else "before_attack"
        else:
            hook = {
                **dict.fromkeys(("attack", "threat range", "confirm"), "before_attack"),
                **dict.fromkeys(("ac", "attackers"), "before_attacked"),
                **dict.fromkeys(("save", "check", "initiative"), "before_check"),
                "damage taken": "before_damage",
                "healing": "before_healing",
            }[part.to]
        return {hook: getattr(self, hook)}

    def _size(self, now: Moment, roll_dice: bool = True) -> int:
        amount, most = self.part.amount, self.part.most
        size = amount.value.number
        if amount.measure:
            size = now.me.count(amount.value.word) if amount.measure == TALLY else MEASURES[amount.measure](now)
        elif amount.value.count and roll_dice:
            size += now.fight.chance.total(now.me.index, MODIFIER, amount.value.count, amount.value.sides)
        return amount.sign * (min(size, most) if most else size)

    def _apply(self, now: Moment, to: str) -> None:
        roll, edge = now.roll, self.part.amount.edge
        if edge:
            (roll.advantage if edge > 0 else roll.disadvantage)(self.name)
        else:
            roll.add(self._size(now, not roll.passive), self.name, self.part.kind, to)

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        now, to = of_strike(fight, strike.roller, strike), self.part.to
        if not self.holds(now):
            return
        if to == "threat range":
            strike.threat -= self._size(now)
        else:
            self._apply(now, TO_ROLL if to == "attack" else TO_CONFIRM if to == "confirm" else TO_DAMAGE)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        now = of_strike(fight, strike.target, strike)
        if self.holds(now):
            self._apply(now, TO_TARGET if self.part.to == "ac" else TO_ROLL)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if self.part.to == ("initiative" if roll.skill == "initiative" else roll.kind):
            now = of_roll(fight, roll)
            if self.holds(now):
                self._apply(now, TO_ROLL)

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        now, amount, kind = of_strike(fight, strike.roller, strike), self.part.amount, self.part.kind
        if not strike.attack.damage or not self.holds(now):
            return
        value, typed = amount.value, kind not in ("", *BONUS_TYPES)
        if amount.sign < 0 or self.part.most or not (value.count or typed):
            self._apply(now, TO_DAMAGE)
            return
        kind = kind if typed else strike.attack.damage[0].kind
        damage = Damage(value.count, value.sides, self._size(now, roll_dice=False), kind, extra=True)
        strike.add_damage(damage)
        fight.emit(events.EXTRA_DAMAGE, damage, self.name)

    def before_damage(self, fight: Fight, harm: Harm) -> None:
        now = of_harm(fight, harm.target, harm)
        if not harm.total() or not self.holds(now) or not (size := self._size(now)):
            return
        fight.emit(events.DAMAGE_TAKEN_CHANGED, size, self.name)
        for portion in harm.portions:
            change = max(size, -portion.amount)
            portion.amount += change
            size -= change

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        now = Moment(fight, creature)
        if temporary or not amount or not self.holds(now) or not (size := self._size(now)):
            return amount
        fight.emit(events.HEALING_CHANGED, size, self.name)
        return max(0, amount + size)
