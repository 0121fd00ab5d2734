"""What stands in braces, and the dice that are made of it."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar, Final

from rulewright.abilities.moment import USER, Moment
from rulewright.engine.chance import MODIFIER, Purpose
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.movement import speed_of
from rulewright.engine.powers import LEVEL_FIGURE, SLOT_FIGURE, slot_of
from rulewright.engine.sheet import Damage

MAX_NUMBER: Final = 1000
_MAX_RESULT: Final = 1_000_000


class Formula:
    @abstractmethod
    def value(self, now: Moment) -> int:
        raise NotImplementedError


class Constant(Formula):
    def __init__(self, number: int) -> None:
        self.number = number

    def value(self, now: Moment) -> int:
        return self.number


class Operator:
    ADD: Final = 0
    SUBTRACT: Final = 1
    MULTIPLY: Final = 2
    DIVIDE: Final = 3
    MIN: Final = 4
    MAX: Final = 5


def operate(operator: int, left: int, right: int) -> int:
    """Division rounds down, and by 0 gives 0."""
    if operator == Operator.MIN or operator == Operator.MAX:
        return min(left, right) if operator == Operator.MIN else max(left, right)
    if operator == Operator.DIVIDE:
        return left // right if right else 0
    result = (
        left + right if operator == Operator.ADD else left - right if operator == Operator.SUBTRACT else left * right
    )
    return max(-_MAX_RESULT, min(_MAX_RESULT, result))


class Operation(Formula):
    def __init__(self, operator: int, left: Formula, right: Formula) -> None:
        self.operator = operator
        self.left = left
        self.right = right

    def value(self, now: Moment) -> int:
        return operate(self.operator, self.left.value(now), self.right.value(now))


class Variable(Formula):
    """`word` is what stood for the `<...>` in its name."""

    name: ClassVar[str] = ""
    says: ClassVar[str] = ""

    def __init__(self, word: str, role: int) -> None:
        self.word = word
        self.role = role


class OfTheUse(Variable):
    """In an effect it stays as it was when that was imposed."""

    def value(self, now: Moment) -> int:
        fixed = now.figure(self.name) if self.role == USER else None
        return self.afresh(now, now.creature(self.role) or now.it) if fixed is None else fixed[3]

    @abstractmethod
    def afresh(self, now: Moment, user: Creature) -> int:
        raise NotImplementedError


class Level(OfTheUse):
    name: ClassVar[str] = LEVEL_FIGURE
    says: ClassVar[str] = "the user's level or Hit Dice; in a spell, its caster level"

    def afresh(self, now: Moment, user: Creature) -> int:
        power = None if now.run is None or self.role != USER else now.run.power
        return user.sheet.level if power is None else power.caster_level


class Mod(OfTheUse):
    name: ClassVar[str] = "mod"
    says: ClassVar[str] = "the modifier of the ability that the user casts with"

    def afresh(self, now: Moment, user: Creature) -> int:
        return now.fight.rules.checks.modifier(user, casting_ability(now, user))


class Slot(OfTheUse):
    name: ClassVar[str] = SLOT_FIGURE
    says: ClassVar[str] = "the level of the slot that was spent"

    def afresh(self, now: Moment, user: Creature) -> int:
        return 0 if now.run is None else now.run.slot


class SaveDC(OfTheUse):
    name: ClassVar[str] = "save dc"
    says: ClassVar[str] = "the DC of the user's spell or power"

    def afresh(self, now: Moment, user: Creature) -> int:
        return 0 if now.run is None else now.run.dc


def casting_ability(now: Moment, user: Creature) -> str:
    """Outside a power, the best of the three."""
    if now.run is not None and now.run.power is not None:
        return now.run.power.ability
    best = "int"
    for ability in ("wis", "cha"):
        best = ability if user.score(ability) > user.score(best) else best
    return best


class OfACreature(Variable):
    def value(self, now: Moment) -> int:
        creature = now.creature(self.role)
        return 0 if creature is None else self.of(now, creature)

    @abstractmethod
    def of(self, now: Moment, creature: Creature) -> int:
        raise NotImplementedError


class Score(OfACreature):
    name: ClassVar[str] = "<ability>"
    says: ClassVar[str] = "an ability score"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.score(self.word)


class ScoreModifier(OfACreature):
    name: ClassVar[str] = "<ability> modifier"
    says: ClassVar[str] = "its modifier"

    def of(self, now: Moment, creature: Creature) -> int:
        return now.fight.rules.checks.modifier(creature, self.word)


class HitPoints(OfACreature):
    name: ClassVar[str] = "hit points"
    says: ClassVar[str] = "those left; below 0 while it is dropping"

    def of(self, now: Moment, creature: Creature) -> int:
        return min(creature.hp, now.fight.rules.wounds.vitality(creature)) if creature.hp <= 0 else creature.hp


class MaximumHitPoints(OfACreature):
    name: ClassVar[str] = "maximum hit points"
    says: ClassVar[str] = "its maximum"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.max_hp


class TemporaryHitPoints(OfACreature):
    name: ClassVar[str] = "temporary hit points"
    says: ClassVar[str] = "those that it has"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.temp_hp


class Speed(OfACreature):
    name: ClassVar[str] = "speed"
    says: ClassVar[str] = "in feet"

    def of(self, now: Moment, creature: Creature) -> int:
        return speed_of(creature)


class FlySpeed(OfACreature):
    name: ClassVar[str] = "fly speed"
    says: ClassVar[str] = "that of its sheet"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.sheet.fly


class Tally(OfACreature):
    name: ClassVar[str] = "<tally>"
    says: ClassVar[str] = "any tally, or a number that its ruleset keeps on its sheet"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.count(self.word) or creature.sheet.facts.get(self.word, 0)


class Bearers(OfACreature):
    name: ClassVar[str] = "creatures <condition>"
    says: ClassVar[str] = "how many it has put under that condition, as in creatures grappled"

    def of(self, now: Moment, creature: Creature) -> int:
        others = [each for each in now.fight.creatures if each is not creature and each.in_play]
        return len([each for each in others if each.effect_from(self.word, creature.index) is not None])


class ClassLevel(OfACreature):
    name: ClassVar[str] = "<class> level"
    says: ClassVar[str] = "its level in one of several classes, or else its whole level"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.sheet.facts.get(f"{self.word} level", creature.sheet.level)


class ArmorClass(OfACreature):
    name: ClassVar[str] = "ac"
    says: ClassVar[str] = "that of its sheet, ascending"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.sheet.ac


class Height(OfACreature):
    name: ClassVar[str] = "height"
    says: ClassVar[str] = "in feet"

    def of(self, now: Moment, creature: Creature) -> int:
        return creature.height


class Value(Variable):
    name: ClassVar[str] = "value"
    says: ClassVar[str] = "in an effect, the one that it was given"

    def value(self, now: Moment) -> int:
        return 0 if now.effect is None else now.effect.value


class WeaponDie(Variable):
    name: ClassVar[str] = "weapon die"
    says: ClassVar[str] = "the sides of the attack's own dice"

    def value(self, now: Moment) -> int:
        strike = now.strike
        return strike.attack.damage[0].sides if strike is not None and strike.attack.damage else 0


class Total(Variable):
    name: ClassVar[str] = "total"
    says: ClassVar[str] = "that of the d20 that set it off"

    def value(self, now: Moment) -> int:
        return 0 if now.roll is None else now.roll.total


class NaturalRoll(Variable):
    name: ClassVar[str] = "natural"
    says: ClassVar[str] = "the face of that d20"

    def value(self, now: Moment) -> int:
        return 0 if now.roll is None else now.roll.natural


def _caster_level(now: Moment, spell: Effect) -> int:
    """One that the GM put on is taken for the user's equal."""
    caster = now.user if spell.source == NOBODY else now.fight.creatures[spell.source]
    return next(iter([each[3] for each in spell.figures if each[0] == LEVEL_FIGURE]), caster.sheet.level)


class SpellLevel(Variable):
    name: ClassVar[str] = "spell level"
    says: ClassVar[str] = "that of the spell that set it off, or that is being dispelled"

    def value(self, now: Moment) -> int:
        spell, power = None if now.run is None else now.run.spell, now.power
        if spell is None:
            return 0 if power is None else slot_of(power)
        slots = [each[3] for each in spell.figures if each[0] == SLOT_FIGURE]
        return slots[0] if slots else min(9, (_caster_level(now, spell) + 1) // 2)


class CasterLevel(Variable):
    name: ClassVar[str] = "caster level"
    says: ClassVar[str] = "the level of that spell's caster"

    def value(self, now: Moment) -> int:
        spell, power = None if now.run is None else now.run.spell, now.power
        return _caster_level(now, spell) if spell is not None else 0 if power is None else power.caster_level


class Dealt(Variable):
    name: ClassVar[str] = "dealt"
    says: ClassVar[str] = "the damage that the attack and the steps before have dealt, after resistance"

    def value(self, now: Moment) -> int:
        strike = now.strike
        return (0 if strike is None else strike.dealt) + (0 if now.run is None else sum(now.run.dealt.values()))


class DealtOfAType(Variable):
    name: ClassVar[str] = "dealt <damage type>"
    says: ClassVar[str] = "as much of that as was of one type"

    def value(self, now: Moment) -> int:
        strike = now.strike
        total = 0 if now.run is None else now.run.dealt.get(self.word, 0)
        if strike is not None and strike.portions is not None:
            total += sum([portion.amount for portion in strike.portions if portion.kind == self.word])
        return total


class DamageTaken(Variable):
    name: ClassVar[str] = "damage"
    says: ClassVar[str] = "the damage that set it off"

    def value(self, now: Moment) -> int:
        return 0 if now.harm is None else now.harm.amount or now.harm.total()


class DamageOfAType(Variable):
    name: ClassVar[str] = "<damage type> damage"
    says: ClassVar[str] = "as much of that as is of one type"

    def value(self, now: Moment) -> int:
        return 0 if now.harm is None else sum([each.amount for each in now.harm.portions if each.kind == self.word])


class RoundsGone(Variable):
    name: ClassVar[str] = "rounds gone by"
    says: ClassVar[str] = "0 in the first round; it needs a limit, as in min(rounds gone by, 6)"

    def value(self, now: Moment) -> int:
        return max(0, now.fight.round - 1)


class FigurePart(Formula):
    """The count (1), the sides (2) or the flat number (3) of a figure that an effect was given."""

    def __init__(self, name: str, part: int) -> None:
        self.name = name
        self.part = part

    def value(self, now: Moment) -> int:
        figure = now.figure(self.name)
        return 0 if figure is None else figure[1] if self.part == 1 else figure[2] if self.part == 2 else figure[3]


ZERO: Final = Constant(0)


class Dice:
    """With no count it is a plain number."""

    def __init__(self, count: Formula, sides: Formula, plus: Formula) -> None:
        self.count = count
        self.sides = sides
        self.plus = plus
        self.text = ""
        """As it was written."""

    @property
    def is_flat(self) -> bool:
        return isinstance(self.count, Constant) and self.count.number == 0

    def at(self, now: Moment, kind: str = "", extra: bool = False) -> Damage:
        count, sides = min(self.count.value(now), MAX_NUMBER), min(self.sides.value(now), MAX_NUMBER)
        if count <= 0 or sides <= 0:
            return Damage(0, 0, self.plus.value(now), kind, extra)
        return Damage(count, sides, self.plus.value(now), kind, extra)

    def roll(self, now: Moment, who: int, purpose: Purpose) -> int:
        if self.is_flat:
            return self.plus.value(now)
        dice = self.at(now)
        return dice.plus + (now.fight.chance.total(who, purpose, dice.count, dice.sides) if dice.count else 0)

    def mean(self, now: Moment) -> float:
        return self.at(now).mean()


NO_DICE: Final = Dice(ZERO, ZERO, ZERO)


class Amount:
    """Advantage, or dice with a sign and perhaps a limit."""

    def __init__(self, text: str, sign: int, edge: int, dice: Dice, most: int, is_stat: bool) -> None:
        self.text = text
        self.sign = sign
        self.edge = edge
        self.dice = dice
        self.most = most
        self.is_stat = is_stat

    def limited(self, size: int) -> int:
        return self.sign * (min(size, self.most) if self.most else size)

    def roll(self, now: Moment, purpose: Purpose) -> int:
        return self.limited(self.dice.roll(now, now.it.index, purpose))

    def add_to(self, now: Moment, roll: Roll, source: str) -> None:
        if self.edge > 0:
            roll.advantage(source)
        elif self.edge < 0:
            roll.disadvantage(source)
        else:
            roll.add(self.roll(now, MODIFIER), source)

    def mean(self, now: Moment) -> float:
        """Advantage counts as 4."""
        return 4.0 * self.edge if self.edge else self.sign * self.dice.mean(now)


NO_AMOUNT: Final = Amount("", 1, 0, NO_DICE, 0, False)
