"""Standing modifiers: `+2 to attack`, `advantage on saves`."""

from __future__ import annotations

from typing import ClassVar

from rulewright.abilities import events
from rulewright.abilities.ability import Part
from rulewright.abilities.conditions import AllOf
from rulewright.abilities.formulas import Amount
from rulewright.abilities.moment import Moment, Origin, Run, of_harm, of_roll
from rulewright.abilities.selectors import Selector
from rulewright.engine.chance import MODIFIER
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.modifiers import BONUS_TYPES, TO_CONFIRM, TO_DAMAGE, TO_ROLL, TO_TARGET
from rulewright.tactics.estimates import USUAL_HIT, threat


class Modifier(Part):
    """`kind` is a type of bonus or of damage."""

    to: ClassVar[str] = TO_ROLL
    says: ClassVar[str] = ""
    is_good: ClassVar[bool] = True
    """Whether more is better for its bearer."""

    def __init__(self, origin: Origin, when: AllOf, amount: Amount, kind: str) -> None:
        super().__init__(origin, when)
        self.amount = amount
        self.kind = kind

    def apply(self, now: Moment, roll: Roll) -> None:
        if not self.holds(now):
            return
        amount, name = self.amount, self.origin.name
        if amount.edge and self.in_effect and not self.is_good:
            name = f"target {name}"
        if amount.edge > 0:
            roll.advantage(name)
        elif amount.edge < 0:
            roll.disadvantage(name)
        elif roll.passive:
            roll.add(amount.limited(amount.dice.plus.value(now)), name, self.kind, self.to)
        else:
            roll.add(amount.roll(now, MODIFIER), name, self.kind, self.to)

    def on(self, roll: Roll) -> Creature | None:
        """For a d20 that it could apply to, the creature that would have to have it."""
        return None

    def worth(self, now: Moment, run: Run) -> float:
        size = self.amount.mean(now)
        good = USUAL_HIT * size if self.to == TO_DAMAGE else threat(now.it) * size / 12
        return run.to(now.it, (good if self.is_good else -good) * (0.5 if self.when.others else 1.0))

    def describe(self) -> str:
        amount, when = self.amount, self.when.describe("the creature")
        if amount.edge:
            return f"{amount.text} on {self.says}{when}"
        notes = ", ".join([note for note in (self.kind, f"at most {amount.most}" if amount.most else "") if note])
        size = f"{'-' if amount.sign < 0 else '+'}{amount.text}"
        if amount.is_stat:
            size = f"a {'penalty' if amount.sign < 0 else 'bonus'} of {amount.text}"
        return f"{size}{f' ({notes})' if notes else ''} to {self.says}{when}"


class ToAttack(Modifier):
    says: ClassVar[str] = "attack rolls"

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        self.apply(of_roll(fight, strike.roller, strike.roller, strike), strike)

    def on(self, roll: Roll) -> Creature | None:
        return roll.roller if isinstance(roll, Strike) else None


class ToConfirm(ToAttack):
    to: ClassVar[str] = TO_CONFIRM
    says: ClassVar[str] = "rolls to confirm a critical hit"


class ToDamage(ToAttack):
    """A plain bonus is there before the roll, to be weighed against others of its type."""

    to: ClassVar[str] = TO_DAMAGE
    says: ClassVar[str] = "an attack's damage"


class ToDamageOnHit(Modifier):
    to: ClassVar[str] = TO_DAMAGE
    says: ClassVar[str] = "an attack's damage"

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        now, amount = of_roll(fight, strike.roller, strike.roller, strike), self.amount
        if not strike.attack.damage:
            return
        typed = self.kind != "" and self.kind not in BONUS_TYPES
        if amount.sign < 0 or amount.most or (amount.dice.is_flat and not typed):
            self.apply(now, strike)
        elif self.holds(now):
            damage = amount.dice.at(now, self.kind if typed else strike.attack.damage[0].kind, True)
            strike.add_damage(damage, self.origin.name)
            fight.emit(events.EXTRA_DAMAGE, damage, self.origin.name)


class ToThreat(Modifier):
    says: ClassVar[str] = "the range of critical hits"

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        now = of_roll(fight, strike.roller, strike.roller, strike)
        if self.holds(now):
            strike.threat -= self.amount.roll(now, MODIFIER)


class ToAC(Modifier):
    to: ClassVar[str] = TO_TARGET
    says: ClassVar[str] = "AC"

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        self.apply(of_roll(fight, strike.target, strike.target, strike), strike)

    def on(self, roll: Roll) -> Creature | None:
        return roll.target if isinstance(roll, Strike) else None


class ToAttackers(ToAC):
    to: ClassVar[str] = TO_ROLL
    says: ClassVar[str] = "attacks on a creature"
    is_good: ClassVar[bool] = False


class ToSaves(Modifier):
    says: ClassVar[str] = "saves"
    rolled: ClassVar[str] = "save"

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if self.on(roll) is not None:
            self.apply(of_roll(fight, roll.roller, roll.roller, roll), roll)

    def on(self, roll: Roll) -> Creature | None:
        return roll.roller if self.rolled == ("initiative" if roll.skill == "initiative" else roll.kind) else None

    def worth(self, now: Moment, run: Run) -> float:
        return super().worth(now, run) / 3


class ToChecks(ToSaves):
    says: ClassVar[str] = "checks"
    rolled: ClassVar[str] = "check"


class ToInitiative(ToSaves):
    says: ClassVar[str] = "initiative"
    rolled: ClassVar[str] = "initiative"


class ToDamageTaken(Modifier):
    to: ClassVar[str] = TO_DAMAGE
    says: ClassVar[str] = "damage taken"
    is_good: ClassVar[bool] = False

    def before_damage(self, fight: Fight, harm: Harm) -> None:
        now = of_harm(fight, harm.target, harm.target, harm)
        size = self.amount.roll(now, MODIFIER) if harm.total() and self.holds(now) else 0
        if not size:
            return
        fight.emit(events.DAMAGE_TAKEN_CHANGED, size, self.origin.name)
        for portion in harm.portions:
            change = max(size, -portion.amount)
            portion.amount += change
            size -= change


class ToHealing(Modifier):
    says: ClassVar[str] = "healing received"

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        now = Moment(fight, creature, creature)
        size = self.amount.roll(now, MODIFIER) if amount and not temporary and self.holds(now) else 0
        if size:
            fight.emit(events.HEALING_CHANGED, size, self.origin.name)
        return max(0, amount + size)


class Aura(Part):
    """A modifier to a d20 that others have, while its bearer stands."""

    as_bystander: tuple[str, ...] = ("before_check",)

    def __init__(self, modifier: Modifier, of: Selector) -> None:
        super().__init__(modifier.origin, modifier.when)
        self.modifier = modifier
        self.of = of

    def before_check(self, fight: Fight, roll: Roll) -> None:
        bearer, it = fight.bystander, self.modifier.on(roll)
        if it is None or not bearer.standing:
            return
        now = of_roll(fight, bearer, it, roll)
        if self.holds(now) and self.of.matches(now, it):
            self.modifier.apply(now, roll)

    def worth(self, now: Moment, run: Run) -> float:
        it, worth = now.it, 0.0
        for creature in self.of.pick(now, False):
            now.it = creature
            worth += self.modifier.worth(now, run)
        now.it = it
        return worth

    def describe(self) -> str:
        return f"for {self.of.describe('the creature')}: {self.modifier.describe()}"
