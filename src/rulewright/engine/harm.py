"""Damage and healing, from the dice to the creature."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine import breakdown
from rulewright.engine.chance import DAMAGE
from rulewright.engine.creature import Creature, Status
from rulewright.engine.effects import NOBODY

if TYPE_CHECKING:
    from rulewright.engine.fight import Fight
    from rulewright.engine.rolls import Roll, Strike
    from rulewright.engine.sheet import Damage, Power, Save

_NO_TAGS: Final[frozenset[str]] = frozenset()


@mypyc_attr(acyclic=True, free_list_len=1)
class Portion:
    def __init__(self, amount: int, kind: str) -> None:
        self.amount = amount
        self.kind = kind


@mypyc_attr(acyclic=True, free_list_len=1)
class Harm:
    """One blow's damage, a portion for each type."""

    def __init__(self, target: Creature, source: Creature | None) -> None:
        self.target = target
        self.source = source
        # Most harm is of one type, and is never asked for its portions, so that needs no list.
        self._portions: list[Portion] | None = None
        self._sole = 0
        self._kind: str | None = None
        self.strike: Strike | None = None
        self.power: Power | None = None
        self.save: Roll | None = None
        """The save against it, if that could halve it."""
        self.defences = target.sheet.defences
        self.tags = _NO_TAGS
        self.margin: i64 = 0
        """By how much the attack hit, or the save failed."""
        self.to_body: i64 = 0
        """How much of it passes by any hit points that are only luck and skill."""
        self.amount = 0
        """The total after resistances; set as it lands."""
        self.hp_before = target.hp

    @property
    def portions(self) -> list[Portion]:
        if self._portions is None:
            self._portions = [] if self._kind is None else [Portion(self._sole, self._kind)]
        return self._portions

    @portions.setter
    def portions(self, portions: list[Portion]) -> None:
        self._portions = portions

    def add(self, amount: int, kind: str) -> None:
        if self._portions is None and (self._kind is None or self._kind == kind):
            self._kind = kind
            self._sole += amount
            return
        for portion in self.portions:
            if portion.kind == kind:
                portion.amount += amount
                return
        self.portions.append(Portion(amount, kind))

    def raise_to(self, least: int) -> None:
        """The first portion, which is the weapon's."""
        if self._portions is None:
            self._sole = max(self._sole, least)
        else:
            self._portions[0].amount = max(self._portions[0].amount, least)

    def total(self) -> int:
        """A portion that rolled below 0 deals nothing, and never heals."""
        if self._portions is None:
            self._sole = max(self._sole, 0)
            return self._sole
        total = 0
        for portion in self._portions:
            portion.amount = max(portion.amount, 0)
            total += portion.amount
        return total

    def halve(self) -> None:
        for portion in self.portions:
            portion.amount //= 2

    def negate(self) -> None:
        for portion in self.portions:
            portion.amount = 0

    def follow(self, roll: Roll | None, save: Save | None) -> None:
        """Takes in the save that was made against it, if any."""
        if roll is None or save is None:
            return
        self.save = roll if save.half else None
        if roll.success:
            self.halve()
        else:
            self.margin = -roll.margin

    def includes(self, kinds: frozenset[str]) -> bool:
        return any(portion.amount > 0 and portion.kind in kinds for portion in self.portions)

    @property
    def critical(self) -> bool:
        return self.strike is not None and self.strike.critical > 0


def roll_damage(fight: Fight, roller: Creature | None, damage: Damage, dice: int = 1, flat: int = 1) -> int:
    """Rolls the damage's dice `dice` times over, and adds its flat number `flat` times."""
    count = damage.count * dice
    plus = damage.plus * flat
    if fight.log is not None and roller is not None and count:
        called = fight.chance.call_amount(roller.index, DAMAGE, count, damage.sides, plus)
        if called is not None:
            fight.tell("  damage: called {}", f"{called} {damage.kind}".rstrip())
            return called
    if roller is not None and roller.hooks.on_damage_dice and count and _wants_dice(fight, roller):
        return _die_by_die(fight, roller, damage, count, plus)
    total = plus
    if count:
        total += fight.chance.total(NOBODY if roller is None else roller.index, DAMAGE, count, damage.sides)
    if fight.log is not None:
        _tell(fight, damage, count, plus, fight.chance.faces(), total)
    return total


def _wants_dice(fight: Fight, roller: Creature) -> bool:
    return any(rule.wants_damage_dice(fight, roller) for rule in roller.hooks.on_damage_dice)


def _die_by_die(fight: Fight, roller: Creature, damage: Damage, count: int, plus: int) -> int:
    faces = [fight.chance.die(roller.index, DAMAGE, damage.sides) for _ in range(count)]
    if fight.log is not None:
        _tell(fight, damage, count, plus, ", ".join([str(face) for face in faces]), sum(faces) + plus)
    for rule in roller.hooks.on_damage_dice:
        rule.on_damage_dice(fight, roller, damage.sides, faces, damage.extra)
    return sum(faces) + plus


def _tell(fight: Fight, damage: Damage, count: int, plus: int, faces: str, total: int) -> None:
    fight.tell("  damage: {}", f"{breakdown.of_dice(count, damage.sides, plus, faces, total)} {damage.kind}".rstrip())


def inflict(fight: Fight, harm: Harm) -> None:
    """Lands the harm: the target's hooks, its resistances, the `wounds` rule, and then the `dying` rule."""
    target = harm.target
    if target.status is Status.DEAD:
        return
    rules = fight.rules
    _before_landing(fight, harm)
    if harm.defences:
        harm.total()
        rules.resistance.reduce(fight, harm)
    harm.amount = harm.total()
    if harm.amount == 0:
        fight.tell("{} takes no damage", target.name)
        return
    if harm.source is not None:
        harm.source.dealt += harm.amount
    if harm.strike is not None:
        harm.strike.dealt += harm.amount
    fight.bloodshed = True
    for rule in target.hooks.before_wounds:
        rule.before_wounds(fight, harm)
    if harm.amount == 0:
        return
    rules.wounds.take(fight, harm)
    if fight.log is not None:
        fight.tell("{} takes {} damage: {}", target.name, harm.amount, _health(fight, target))
    if target.status is not Status.UP:
        rules.dying.hurt(fight, harm)
    elif rules.wounds.vitality(target) <= 0:
        _fell(fight, harm)
    for rule in target.hooks.after_damage:
        if not is_dead(target):
            rule.after_damage(fight, harm)


def _before_landing(fight: Fight, harm: Harm) -> None:
    if harm.source is not None:
        for rule in harm.source.hooks.before_dealing:
            rule.before_dealing(fight, harm)
    if fight.watched:
        for bystander in fight.creatures:
            for rule in bystander.hooks.before_nearby_damage:
                rule.before_nearby_damage(fight, bystander, harm)
    for rule in harm.target.hooks.before_damage:
        rule.before_damage(fight, harm)


def _health(fight: Fight, creature: Creature) -> str:
    past = -fight.rules.wounds.vitality(creature)
    if past > 0 and not (creature.sheet.character and fight.rules.dying.counts_below_zero):
        return f"down, and {past} more"
    return fight.rules.wounds.describe(creature)


def is_dead(creature: Creature) -> bool:
    return creature.status is Status.DEAD


def _fell(fight: Fight, harm: Harm) -> None:
    for rule in harm.target.hooks.when_felled:
        if _falling(fight, harm.target):
            rule.when_felled(fight, harm)
    if harm.source is not None:
        for rule in harm.source.hooks.on_felling:
            if _falling(fight, harm.target):
                rule.on_felling(fight, harm)
    if _falling(fight, harm.target):
        fight.rules.dying.drop(fight, harm)


def _falling(fight: Fight, creature: Creature) -> bool:
    """Whether no hook has yet kept it up or dealt with it."""
    return creature.status is Status.UP and fight.rules.wounds.vitality(creature) <= 0


def bring_to(fight: Fight, creature: Creature, vitality: int) -> None:
    """Takes a creature straight down to that vitality, with no blow to resist or absorb."""
    fight.rules.wounds.set_vitality(creature, vitality)
    fight.bloodshed = True
    if _falling(fight, creature):
        fight.rules.dying.drop(fight, Harm(creature, None))


def heal(fight: Fight, creature: Creature, amount: int, cure: str = "") -> None:
    if is_dead(creature):
        fight.tell("{} is dead, and past healing", creature.name)
        return
    for rule in creature.hooks.before_healing:
        amount = rule.before_healing(fight, creature, amount, False)
    if amount > 0:
        before = creature.hp
        fight.rules.wounds.restore(creature, amount, cure)
        if fight.log is not None:
            fight.tell("{} regains {}: {}", creature.name, creature.hp - before, fight.rules.wounds.describe(creature))
        fight.rules.dying.healed(fight, creature)


def grant_temporary(fight: Fight, creature: Creature, amount: int) -> None:
    """Temporary hit points never add up: the larger grant stands."""
    for rule in creature.hooks.before_healing:
        amount = rule.before_healing(fight, creature, amount, True)
    creature.temp_hp = max(creature.temp_hp, amount)
    fight.tell("{} has {} temporary hit points", creature.name, creature.temp_hp)
