"""What sets an ability off: each trigger, with the hook through which it comes."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities.ability import Part
from rulewright.abilities.actions import Action
from rulewright.abilities.circumstances import is_weapon
from rulewright.abilities.conditions import ALWAYS, IsOfType, took_marker
from rulewright.abilities.moment import TARGET, Has, Moment, Origin, Run, of_harm, of_roll
from rulewright.abilities.selectors import Selector
from rulewright.engine.counters import Reset
from rulewright.engine.creature import Creature, Presence, is_dead
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import Attack, Power, mean_of
from rulewright.engine.use import Use

IN_A_FIGHT: Final = (Has.SHEET, Has.FIGHT)
BEFORE_ATTACK: Final = (*IN_A_FIGHT, Has.PAIR, Has.STRIKE)
AFTER_ATTACK: Final = (*BEFORE_ATTACK, Has.RESULT, Has.VERDICT)
BEFORE_TEST: Final = (*IN_A_FIGHT, Has.PAIR, Has.TEST, Has.SPELL)
HARMED: Final = (*IN_A_FIGHT, Has.PAIR, Has.HARM, Has.STRIKE, Has.SPELL)
_USUAL_FACE: Final = 14
"""Of a hit that is only weighed."""


class Trigger(Part):
    """`says` has `{}` for whose event it is. With `of`, that is another's, and it listens as a bystander."""

    phrase: ClassVar[str] = ""
    says: ClassVar[str] = ""
    has: ClassVar[tuple[Has, ...]] = IN_A_FIGHT
    watches: ClassVar[str] = ""
    """Its hook, if it can go with `of`."""

    def __init__(self, action: Action, of: Selector | None, weapons: list[str]) -> None:
        super().__init__(action.origin, action.when)
        self.action = action
        self.of = of
        self.weapons = weapons
        if of is not None:
            self.as_bystander = (self.watches,)

    def bearer(self, fight: Fight, it: Creature) -> Creature:
        return it if self.of is None else fight.bystander

    def consider(self, now: Moment) -> None:
        test = self.test
        if self.in_effect:
            self._consider_each(now)
        elif test is None or test.holds(now):
            self._admit(now)

    def _consider_each(self, now: Moment) -> None:
        for effect in now.bearer.effects_named(self.origin.effect):
            now.effect = effect
            if self.test is None or self.test.holds(now):
                self._admit(now)

    def _admit(self, now: Moment) -> None:
        of, bearer, strike = self.of, now.bearer, now.strike
        if of is not None and not (
            (bearer.in_play if self.origin.effect else bearer.standing) and of.matches(now, now.it)
        ):
            return
        if not self.weapons or (strike is not None and any([is_weapon(strike.attack, each) for each in self.weapons])):
            self.action.set_off(now)

    def for_creature(self, fight: Fight, it: Creature) -> None:
        self.consider(Moment(fight, self.bearer(fight, it), it))

    def for_roll(self, fight: Fight, it: Creature, roll: Roll) -> None:
        self.consider(of_roll(fight, self.bearer(fight, it), it, roll))

    def for_harm(self, fight: Fight, it: Creature, harm: Harm) -> None:
        self.consider(of_harm(fight, self.bearer(fight, it), it, harm))

    def for_use(self, fight: Fight, it: Creature, use: Use) -> None:
        now = Moment(fight, self.bearer(fight, it), it)
        now.use = use
        self.consider(now)

    def worth_on_a_hit(self, fight: Fight, attacker: Creature, target: Creature, attack: Attack) -> float:
        if self.of is not None or (self.weapons and not any([is_weapon(attack, each) for each in self.weapons])):
            return 0.0
        if attacker.effects and self.action.price.is_used_up(Moment(fight, attacker, attacker)):
            return 0.0
        strike = Strike(attacker, target, attack)
        strike.natural, strike.success, strike.dealt = _USUAL_FACE, True, int(mean_of(attack.damage))
        now, price = of_roll(fight, attacker, attacker, strike), self.action.price
        if not self.holds(now) or not (price.is_free or price.can_pay(now)):
            return 0.0
        run = now.run = Run(self.origin, attacker, attacker)
        return max(0.0, self.action.weigh(now, run))

    def describe(self) -> str:
        return ""


class StartOfFight(Trigger):
    phrase: ClassVar[str] = "start of fight"
    says: ClassVar[str] = "at the start of a fight"

    def start_of_fight(self, fight: Fight, creature: Creature) -> None:
        self.for_creature(fight, creature)


class StartOfRound(Trigger):
    phrase: ClassVar[str] = "start of round"
    says: ClassVar[str] = "at the start of each round"

    def start_of_round(self, fight: Fight, creature: Creature) -> None:
        self.for_creature(fight, creature)


class StartOfTurn(Trigger):
    phrase: ClassVar[str] = "start of turn"
    says: ClassVar[str] = "when {} starts its turn"
    watches: ClassVar[str] = "start_of_turn"

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        self.for_creature(fight, creature)


class EndOfTurn(Trigger):
    phrase: ClassVar[str] = "end of turn"
    says: ClassVar[str] = "when {} ends its turn"
    watches: ClassVar[str] = "end_of_turn"

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        now = Moment(fight, self.bearer(fight, creature), creature)
        now.ends_turn = True
        self.consider(now)


class EndOfRound(Trigger):
    phrase: ClassVar[str] = "end of round"
    says: ClassVar[str] = "at the end of each round"

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        self.for_creature(fight, creature)


class EndOfFight(Trigger):
    phrase: ClassVar[str] = "end of fight"
    says: ClassVar[str] = "after a fight"

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        self.for_creature(fight, creature)


class ShortRest(Trigger):
    phrase: ClassVar[str] = "short rest"
    says: ClassVar[str] = "after a short rest"
    rest: ClassVar[Reset] = Reset.SHORT_REST

    def after_rest(self, fight: Fight, creature: Creature, rest: Reset) -> None:
        if rest is self.rest:
            self.for_creature(fight, creature)


class LongRest(ShortRest):
    phrase: ClassVar[str] = "long rest"
    says: ClassVar[str] = "after a night's rest"
    rest: ClassVar[Reset] = Reset.LONG_REST


class Moving(Trigger):
    phrase: ClassVar[str] = "moving"
    says: ClassVar[str] = "when {} has moved"
    watches: ClassVar[str] = "after_move"

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        self.for_creature(fight, creature)


class Stepping(Trigger):
    phrase: ClassVar[str] = "stepping"
    says: ClassVar[str] = "for each 5 ft that {} walks"

    def before_move(self, fight: Fight, mover: Creature, place: int) -> None:
        self.for_creature(fight, mover)


class AboutToAttack(Trigger):
    phrase: ClassVar[str] = "about to attack"
    says: ClassVar[str] = "when {} is about to attack"
    has: ClassVar[tuple[Has, ...]] = (*BEFORE_ATTACK, Has.AIMING, Has.BLOW, Has.PENDING)
    watches: ClassVar[str] = "before_check"

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if self.of is None:
            self.for_roll(fight, strike.roller, strike)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if self.of is not None and isinstance(roll, Strike):
            self.for_roll(fight, roll.roller, roll)


class AboutToBeAttacked(Trigger):
    phrase: ClassVar[str] = "about to be attacked"
    says: ClassVar[str] = "when {} is about to be attacked"
    has: ClassVar[tuple[Has, ...]] = (*BEFORE_ATTACK, Has.AIMING, Has.BLOW, Has.PENDING)
    watches: ClassVar[str] = "before_check"

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if self.of is None:
            self.for_roll(fight, strike.target, strike)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if self.of is not None and isinstance(roll, Strike):
            self.for_roll(fight, roll.target, roll)


class AboutToBeHit(Trigger):
    phrase: ClassVar[str] = "about to be hit"
    says: ClassVar[str] = "when {} is about to be hit"
    has: ClassVar[tuple[Has, ...]] = (*AFTER_ATTACK, Has.HITTING, Has.BLOW, Has.PENDING)
    watches: ClassVar[str] = "when_hit"

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        self.for_roll(fight, strike.target, strike)


class RollingAttackDamage(Trigger):
    phrase: ClassVar[str] = "rolling attack damage"
    says: ClassVar[str] = "when {} rolls an attack's damage"
    has: ClassVar[tuple[Has, ...]] = (*AFTER_ATTACK, Has.DEALING, Has.BLOW, Has.HITTING)

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if strike.attack.damage:
            self.for_roll(fight, strike.roller, strike)

    def worth_of_hit(self, fight: Fight, attacker: Creature, target: Creature, attack: Attack) -> float:
        return self.worth_on_a_hit(fight, attacker, target, attack) if self.action.price.is_free else 0.0


class Attacking(Trigger):
    phrase: ClassVar[str] = "attacking"
    says: ClassVar[str] = "when {} has attacked"
    has: ClassVar[tuple[Has, ...]] = AFTER_ATTACK
    watches: ClassVar[str] = "after_attack"

    def __init__(self, action: Action, of: Selector | None, weapons: list[str]) -> None:
        super().__init__(action, of, weapons)
        types = [each for each in self.when.others if isinstance(each, IsOfType) and each.given.role == TARGET]
        self.target_type = types[0] if types else None
        """Asked first, as most blows fail it, and it needs no `Moment`."""

    def counts(self, strike: Strike) -> bool:
        return True

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if self.counts(strike) and (self.target_type is None or self.target_type.fits(strike.target.sheet)):
            self.for_roll(fight, strike.roller, strike)


class Hitting(Attacking):
    phrase: ClassVar[str] = "hitting"
    says: ClassVar[str] = "when {} hits"

    def counts(self, strike: Strike) -> bool:
        return strike.success

    def worth_of_hit(self, fight: Fight, attacker: Creature, target: Creature, attack: Attack) -> float:
        return self.worth_on_a_hit(fight, attacker, target, attack)


class Missing(Attacking):
    phrase: ClassVar[str] = "missing"
    says: ClassVar[str] = "when {} misses"

    def counts(self, strike: Strike) -> bool:
        return not strike.success


class ScoringCritical(Attacking):
    phrase: ClassVar[str] = "scoring a critical"
    says: ClassVar[str] = "when {} scores a critical hit"

    def counts(self, strike: Strike) -> bool:
        return strike.success and strike.critical > 0


class BeingAttacked(Trigger):
    phrase: ClassVar[str] = "being attacked"
    says: ClassVar[str] = "when {} has been attacked"
    has: ClassVar[tuple[Has, ...]] = AFTER_ATTACK
    watches: ClassVar[str] = "after_attacked"

    def counts(self, strike: Strike) -> bool:
        return True

    def after_attacked(self, fight: Fight, strike: Strike) -> None:
        if self.counts(strike):
            self.for_roll(fight, strike.target, strike)


class BeingHit(BeingAttacked):
    phrase: ClassVar[str] = "being hit"
    says: ClassVar[str] = "when {} is hit"

    def counts(self, strike: Strike) -> bool:
        return strike.success


class BeingMissed(BeingAttacked):
    phrase: ClassVar[str] = "being missed"
    says: ClassVar[str] = "when {} is missed"

    def counts(self, strike: Strike) -> bool:
        return not strike.success


class MakingSave(Trigger):
    phrase: ClassVar[str] = "making a save"
    says: ClassVar[str] = "when {} makes a save"
    has: ClassVar[tuple[Has, ...]] = (*BEFORE_TEST, Has.RESULT, Has.ROLLING)
    watches: ClassVar[str] = "after_roll"
    kind: ClassVar[str] = "save"

    def after_roll(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == self.kind:
            self.for_roll(fight, roll.roller, roll)


class MakingCheck(MakingSave):
    phrase: ClassVar[str] = "making a check"
    says: ClassVar[str] = "when {} makes a check"
    kind: ClassVar[str] = "check"


class RollingToHit(MakingSave):
    phrase: ClassVar[str] = "rolling to hit"
    says: ClassVar[str] = "when {} rolls to hit"
    has: ClassVar[tuple[Has, ...]] = (*BEFORE_ATTACK, Has.RESULT, Has.ROLLING, Has.BLOW)
    kind: ClassVar[str] = "attack"


class FacingAttackRoll(Trigger):
    phrase: ClassVar[str] = "facing an attack roll"
    says: ClassVar[str] = "when a roll to hit {} has been made"
    has: ClassVar[tuple[Has, ...]] = (*BEFORE_ATTACK, Has.RESULT, Has.ROLLING, Has.BLOW)
    watches: ClassVar[str] = "after_roll"

    def __init__(self, action: Action, of: Selector | None, weapons: list[str]) -> None:
        super().__init__(action, of, weapons)
        self.as_bystander = (self.watches,)

    def after_roll(self, fight: Fight, roll: Roll) -> None:
        if isinstance(roll, Strike) and (self.of is not None or roll.target is fight.bystander):
            self.for_roll(fight, roll.target, roll)


class AboutToCast(Trigger):
    phrase: ClassVar[str] = "about to cast"
    says: ClassVar[str] = "when {} is about to cast a spell"
    has: ClassVar[tuple[Has, ...]] = (*IN_A_FIGHT, Has.SPELL, Has.PENDING)
    watches: ClassVar[str] = "before_power"

    def before_power(self, fight: Fight, use: Use) -> None:
        if use.user is not None and use.power.level >= 0 and not use.foiled:
            self.for_use(fight, use.user, use)


class RollingPowerDamage(Trigger):
    phrase: ClassVar[str] = "rolling power damage"
    says: ClassVar[str] = "when {} rolls the damage of a spell or a power"
    has: ClassVar[tuple[Has, ...]] = (*IN_A_FIGHT, Has.DEALING, Has.SPELL)

    def before_power(self, fight: Fight, use: Use) -> None:
        if use.user is not None and use.power.damage:
            self.for_use(fight, use.user, use)


class UsingPower(Trigger):
    phrase: ClassVar[str] = "using a power"
    says: ClassVar[str] = "when {} has used a spell or a power"
    has: ClassVar[tuple[Has, ...]] = (*IN_A_FIGHT, Has.SPELL)
    least_level: ClassVar[int] = -1

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        if power.level >= self.least_level:
            self.for_use(fight, creature, Use(creature, power, []))


class CastingSpell(UsingPower):
    phrase: ClassVar[str] = "casting a spell"
    says: ClassVar[str] = "when {} has cast a spell"
    least_level: ClassVar[int] = 0


class AboutToDealDamage(Trigger):
    phrase: ClassVar[str] = "about to deal damage"
    says: ClassVar[str] = "when {} is about to deal damage"
    has: ClassVar[tuple[Has, ...]] = (*HARMED, Has.INCOMING, Has.PENDING)

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        if harm.source is not None:
            self.for_harm(fight, harm.source, harm)


class AboutToTakeDamage(Trigger):
    phrase: ClassVar[str] = "about to take damage"
    says: ClassVar[str] = "when {} is about to take damage"
    has: ClassVar[tuple[Has, ...]] = (*HARMED, Has.INCOMING, Has.PENDING)
    watches: ClassVar[str] = "before_damage"

    def before_damage(self, fight: Fight, harm: Harm) -> None:
        self.for_harm(fight, harm.target, harm)


class TakingDamage(Trigger):
    phrase: ClassVar[str] = "taking damage"
    says: ClassVar[str] = "when {} takes damage"
    has: ClassVar[tuple[Has, ...]] = HARMED
    watches: ClassVar[str] = "after_damage"

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        self.for_harm(fight, harm.target, harm)


def _drops(fight: Fight, creature: Creature) -> bool:
    """Under some dying rules a character at 0 is still on its feet."""
    return not creature.sheet.character or fight.rules.wounds.vitality(creature) <= fight.rules.dying.threshold


class Dropping(Trigger):
    phrase: ClassVar[str] = "dropping"
    says: ClassVar[str] = "when damage drops {}"
    has: ClassVar[tuple[Has, ...]] = (*HARMED, Has.FALLING)

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        if _drops(fight, harm.target):
            self.for_harm(fight, harm.target, harm)


class DroppingFoe(Trigger):
    phrase: ClassVar[str] = "dropping a foe"
    says: ClassVar[str] = "when {} drops a foe"
    has: ClassVar[tuple[Has, ...]] = (*HARMED, Has.FALLING)

    def on_felling(self, fight: Fight, harm: Harm) -> None:
        source = harm.source
        if source is not None and source.side != harm.target.side and _drops(fight, harm.target):
            self.for_harm(fight, source, harm)


class BeingStopped(Trigger):
    phrase: ClassVar[str] = "being stopped"
    says: ClassVar[str] = "when {} goes down, leaves or is incapacitated"
    watches: ClassVar[str] = "when_stopped"

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        self.for_creature(fight, creature)


class Dying(BeingStopped):
    phrase: ClassVar[str] = "dying"
    says: ClassVar[str] = "when {} dies"

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if not is_dead(creature) or creature.presence is not Presence.HERE:
            return
        bearer = self.bearer(fight, creature)
        seen = f"_death seen by {self.origin.key} of {bearer.id}"
        if not creature.has(seen):
            # The dead can be stopped more than once, as by adding an effect to them.
            creature.effects = (*creature.effects, Effect(seen))
            self.consider(Moment(fight, bearer, creature))


class Beginning(Trigger):
    phrase: ClassVar[str] = "beginning"
    says: ClassVar[str] = "as it begins"
    has: ClassVar[tuple[Has, ...]] = (*IN_A_FIGHT, Has.EFFECT)

    def imposed(self, fight: Fight, creature: Creature) -> None:
        now = Moment(fight, creature, creature)
        if self.holds(now):
            self.action.set_off(now)


class Entering(Trigger):
    """Its zone calls it."""

    phrase: ClassVar[str] = "entering"
    says: ClassVar[str] = "when {} enters"
    has: ClassVar[tuple[Has, ...]] = (*IN_A_FIGHT, Has.EFFECT)

    def for_effect(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        now = Moment(fight, creature, creature)
        now.effect = effect
        if self.test is None or self.test.holds(now):
            self.action.set_off(now)


class Forming(Entering):
    phrase: ClassVar[str] = "forming"
    says: ClassVar[str] = "when it forms around {}"

    def for_all(self, fight: Fight, caught: list[Creature], marker: str, maker: Creature) -> None:
        """One roll of damage serves them all."""
        rolled: dict[int, int] = {}
        for creature in caught:
            now = Moment(fight, creature, creature)
            now.effect = creature.effect_from(marker, maker.index)
            if now.effect is not None and (self.test is None or self.test.holds(now)):
                self.action.set_off(now, rolled)


class Ending(Entering):
    phrase: ClassVar[str] = "ending"
    says: ClassVar[str] = "however it ends"

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        self.for_effect(fight, creature, effect)


class RunningOut(Entering):
    """What `then` stands for."""

    says: ClassVar[str] = "when its time is up"
    phrase: ClassVar[str] = "running out"

    def ran_out(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        self.for_effect(fight, creature, effect)


class Remembers(Part):
    """Keeps what `since its last turn` asks about, until the ability has had its look on the bearer's turn."""

    def __init__(self, origin: Origin, kinds: frozenset[str], looks_at_the_start: bool) -> None:
        super().__init__(origin, ALWAYS)
        self.kinds = kinds
        self.marker = took_marker(kinds)
        self.looks_at_the_start = looks_at_the_start

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        if not self.kinds or harm.includes(self.kinds):
            fight.add_effect(harm.target, Effect(self.marker))

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if self.looks_at_the_start:
            fight.remove_effect(creature, self.marker)

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        if not self.looks_at_the_start:
            fight.remove_effect(creature, self.marker)

    def describe(self) -> str:
        return ""
