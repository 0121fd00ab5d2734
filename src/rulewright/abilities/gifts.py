"""What `gives` may hold, other than a modifier."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events
from rulewright.abilities.ability import Part
from rulewright.abilities.conditions import AllOf, took_marker
from rulewright.abilities.formulas import Constant
from rulewright.abilities.gates import happens
from rulewright.abilities.moment import Moment, Origin, Run, of_harm, of_roll
from rulewright.abilities.phrase import Given
from rulewright.engine.basic_commands import MakeAttack, UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, spend_reaction
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import TOTAL_COVER
from rulewright.engine.harm import Harm
from rulewright.engine.movement import shift
from rulewright.engine.sheet import Attack, Defense, Power, Routine
from rulewright.engine.use import Use
from rulewright.tactics.estimates import DISABLING, HELPING, HINDERING, threat

_ANY: Final[frozenset[str]] = frozenset()


class Gift(Part):
    """Its `phrase` is spelled as a `Phrase`'s. `good` is the share of its bearer's turn that it is worth."""

    phrase: ClassVar[str] = ""
    good: ClassVar[float] = HELPING
    takes_conditions: ClassVar[bool] = True
    for_effects: ClassVar[bool] = False

    def __init__(self, origin: Origin, when: AllOf, given: Given) -> None:
        super().__init__(origin, when)
        self.given = given
        self.settle()

    def settle(self) -> None:
        """Sets the flags through which it acts."""

    def number(self) -> int:
        number = self.given.number
        return number.number if isinstance(number, Constant) else 0

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, self.good * threat(now.it))

    def describe(self) -> str:
        return f"the creature has {self.given.text}{self.when.describe('it')}"


class Resistance(Gift):
    phrase: ClassVar[str] = "resistance [<count>] to <harms> [damage] [unless <material>]"
    how: ClassVar[str] = "resist"

    def before_damage(self, fight: Fight, harm: Harm) -> None:
        if self.holds(of_harm(fight, harm.target, harm.target, harm)):
            past = frozenset((self.given.name,)) if self.given.name else _ANY
            more = [Defense(self.how, kind, self.number(), past) for kind in self.given.words]
            harm.defenses = (*harm.defenses, *more)


class Immunity(Resistance):
    phrase: ClassVar[str] = "immunity to <harms> [damage] [unless <material>]"
    how: ClassVar[str] = "immune"


class Vulnerability(Resistance):
    phrase: ClassVar[str] = "vulnerability to <harms> [damage] [unless <material>]"
    how: ClassVar[str] = "vulnerable"
    good: ClassVar[float] = -HINDERING


class Ward(Gift):
    phrase: ClassVar[str] = "immunity to being <conditions>"
    good: ClassVar[float] = HELPING / 3
    takes_conditions: ClassVar[bool] = False

    def settle(self) -> None:
        self.wards = tuple(self.given.words)


class MagicResistance(Gift):
    phrase: ClassVar[str] = "<count>% magic resistance"

    def resists_power(self, fight: Fight, use: Use, target: Creature) -> bool:
        now = Moment(fight, target, target)
        if "magic" not in use.power.tags or use.power.helpful or use.user is target or not self.holds(now):
            return False
        face = happens(now, target.index, self.number())
        fight.emit(events.RESISTS_MAGIC, target, self.number(), face, face <= self.number())
        return face <= self.number()

    def chance_to_resist(self, power: Power) -> float:
        return min(1.0, self.number() / 100) if "magic" in power.tags else 0.0


class MissChance(Gift):
    phrase: ClassVar[str] = "a <count>% miss chance"

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        now = of_roll(fight, strike.target, strike.target, strike)
        if self.holds(now):
            face = happens(now, strike.roller.index, self.number())
            fight.emit(events.CHANCE_ROLLED, self.number(), face, face <= self.number())
            if face <= self.number():
                strike.success, strike.critical = False, 0
                fight.emit(events.CANCELED, self.origin.name)


class MagicWeapons(Gift):
    phrase: ClassVar[str] = "<material> attacks"
    good: ClassVar[float] = HELPING / 3

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        source = harm.source
        if harm.strike is not None and source is not None and self.holds(of_harm(fight, source, source, harm)):
            harm.tags = harm.tags | {self.given.name}


class SpeedChange(Gift):
    phrase: ClassVar[str] = "<feet> ft|feet speed"
    takes_conditions: ClassVar[bool] = False

    def speed(self, creature: Creature, feet: int) -> int:
        return max(0, feet + self.number())

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, 0.0 if now.fight.space.engaged else threat(now.it) * self.number() / 100)


class HalfSpeed(Gift):
    phrase: ClassVar[str] = "half speed"
    good: ClassVar[float] = -HINDERING / 3
    takes_conditions: ClassVar[bool] = False

    def speed(self, creature: Creature, feet: int) -> int:
        return feet // 2


class DoubleSpeed(HalfSpeed):
    phrase: ClassVar[str] = "double speed"
    good: ClassVar[float] = HELPING / 3

    def speed(self, creature: Creature, feet: int) -> int:
        return feet * 2


class NoMovement(Gift):
    phrase: ClassVar[str] = "no movement"
    good: ClassVar[float] = -HINDERING / 2
    takes_conditions: ClassVar[bool] = False

    def settle(self) -> None:
        self.slows = 0


class DoubleCost(NoMovement):
    phrase: ClassVar[str] = "movement at double cost"
    good: ClassVar[float] = -HINDERING / 3

    def settle(self) -> None:
        self.slows = 2


class NoActions(Gift):
    phrase: ClassVar[str] = "no actions"
    good: ClassVar[float] = -DISABLING
    takes_conditions: ClassVar[bool] = False

    def settle(self) -> None:
        self.incapacitates = True


class NoTurns(Gift):
    """Unlike one with no actions, it can still react, and keeps its concentration."""

    phrase: ClassVar[str] = "no turns"
    good: ClassVar[float] = -1.0

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.ready = creature.ready and not self.applies_to(fight, creature)


class MoveOrAction(Gift):
    phrase: ClassVar[str] = "a move or an action"
    good: ClassVar[float] = -HINDERING

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.limited = creature.limited or self.applies_to(fight, creature)


class NoReactions(Gift):
    phrase: ClassVar[str] = "no reactions"
    good: ClassVar[float] = -0.1
    takes_conditions: ClassVar[bool] = False

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        spend_reaction(creature)

    def imposed(self, fight: Fight, creature: Creature) -> None:
        spend_reaction(creature)


class NoSpells(Gift):
    phrase: ClassVar[str] = "no spells"

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        barred = isinstance(action, Power) and action.level >= 0 and self.applies_to(fight, creature)
        return f"it is {self.origin.name}, and can cast no spells" if barred else ""

    def worth(self, now: Moment, run: Run) -> float:
        casts = any([power.level >= 0 for power in now.it.sheet.powers])
        return run.to(now.it, -threat(now.it)) if casts else 0.0


class NoAttacks(Gift):
    phrase: ClassVar[str] = "no attacks"
    good: ClassVar[float] = -1.0

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        barred = isinstance(action, Routine) and self.applies_to(fight, creature)
        return f"{creature.name} is {self.origin.name}, and cannot attack" if barred else ""


class OneAttack(Gift):
    phrase: ClassVar[str] = "one attack a turn"
    good: ClassVar[float] = -HINDERING

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        barred = attack is not None and creature.routine != NOBODY and self.applies_to(fight, creature)
        return f"{creature.name} is {self.origin.name}, and makes one attack a turn" if barred else ""


class NoHealing(Gift):
    phrase: ClassVar[str] = "no healing"
    good: ClassVar[float] = -0.1

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        if temporary or not self.applies_to(fight, creature):
            return amount
        fight.emit(events.NO_HEALING, creature, self.origin.name)
        return 0


class OffGuard(Gift):
    phrase: ClassVar[str] = "no dex to ac"
    good: ClassVar[float] = -HINDERING / 2

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if self.holds(of_roll(fight, strike.target, strike.target, strike)):
            strike.lose_dexterity(self.origin.name)


class NoDefense(Gift):
    phrase: ClassVar[str] = "no defense in melee"
    good: ClassVar[float] = -HINDERING

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if strike.melee and self.holds(of_roll(fight, strike.target, strike.target, strike)):
            strike.certain = self.origin.name


class FailedSaves(Gift):
    phrase: ClassVar[str] = "no <abilities> saves"
    good: ClassVar[float] = -0.1

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability in self.given.words:
            if self.holds(of_roll(fight, roll.roller, roll.roller, roll)):
                roll.doomed = self.origin.name


class KnockedOut(Gift):
    """The fight goes on while it is down, as it may get up again."""

    phrase: ClassVar[str] = "knocked out at 0 hit points"
    takes_conditions: ClassVar[bool] = False

    def settle(self) -> None:
        self.kept_down_by = _ANY

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        if not harm.target.sheet.character:
            fight.rules.dying.knock_out(fight, harm.target)

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        fight.shifted = True

    def returns_unless(self, fight: Fight, creature: Creature) -> frozenset[str] | None:
        kinds = self.kept_down_by
        return None if not kinds or creature.has(took_marker(kinds)) else kinds

    def describe(self) -> str:
        return "at 0 hit points the creature is only knocked out"


class InsideUser(Gift):
    """It goes where its holder goes, is out of everyone else's reach, and can harm only its holder."""

    phrase: ClassVar[str] = "inside user"
    good: ClassVar[float] = -HINDERING
    takes_conditions: ClassVar[bool] = False
    for_effects: ClassVar[bool] = True

    def settle(self) -> None:
        self.as_bystander = ("after_move",)
        self.slows = 0

    def _holder(self, fight: Fight, creature: Creature) -> Creature | None:
        effect = creature.effect(self.origin.effect)
        return None if effect is None or effect.source == NOBODY else fight.creatures[effect.source]

    def imposed(self, fight: Fight, creature: Creature) -> None:
        holder = self._holder(fight, creature)
        if holder is not None:
            fight.add_effect(creature, Effect(TOTAL_COVER, holder.index, parent=self.origin.effect))
            fight.space.put(fight, creature, holder.place)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        if self._holder(fight, fight.bystander) is creature:
            fight.space.put(fight, fight.bystander, creature.place)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if effect.source != NOBODY and fight.space.is_map:
            for place in fight.space.beside(fight, creature, fight.creatures[effect.source])[:1]:
                shift(fight, creature, place)

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        holder = self._holder(fight, creature)
        aims = [command.target] if isinstance(command, MakeAttack) else []
        aims += command.targets if isinstance(command, UsePower) else []
        if holder is None or all([aim in (holder.index, creature.index) for aim in aims]):
            return ""
        return f"{creature.name} is inside {holder.name}, and can reach nobody else"

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        holder = self._holder(fight, creature)
        if holder is not None:
            creature.target = holder.index
        return None

    def describe(self) -> str:
        return "the creature is inside the user"


class Lent(Gift):
    """A condition or a trait. Which of the two, only the rulebook knows."""

    phrase: ClassVar[str] = "<gift>"
    good: ClassVar[float] = 0.0
    takes_conditions: ClassVar[bool] = False

    def _put_on(self, fight: Fight, creature: Creature, source: int, parent: str) -> None:
        name = self.given.name
        # One that it has already stands, so two effects that give each other come to an end.
        if (name in fight.rules.conditions or name == TOTAL_COVER) and creature.effect_from(name, source) is None:
            fight.add_effect(creature, Effect(name, source, parent=parent))

    def start_of_fight(self, fight: Fight, creature: Creature) -> None:
        if not self.origin.effect:
            self._put_on(fight, creature, NOBODY, "")

    def imposed(self, fight: Fight, creature: Creature) -> None:
        effect = creature.effect(self.origin.effect)
        if effect is not None:
            self._put_on(fight, creature, effect.source, effect.name)

    def describe(self) -> str:
        return f"the creature {'is' if self.given.word else 'has'} {self.given.name}"
