"""Steps that change the attack, the roll, the damage or the spell that set them off."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.abilities import events
from rulewright.abilities.moment import Has, Moment, Run
from rulewright.abilities.phrase import Needs
from rulewright.abilities.steps import Step
from rulewright.engine.chance import MODIFIER
from rulewright.engine.creature import takes_criticals
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import roll_damage
from rulewright.engine.events import ATTACK_ROLLED, CHECK_ROLLED
from rulewright.engine.log import RollResult
from rulewright.engine.modifiers import TO_DAMAGE, TO_ROLL, TO_TARGET
from rulewright.engine.powers import slot_of
from rulewright.engine.sheet import Damage, mean_of
from rulewright.tactics.estimates import of_damage, threat

_FACES: Final = 20


def _lands(strike: Strike, more: float) -> float:
    if strike.natural:
        return 1.0 if strike.success else 0.0
    needed = int(strike.dc - strike.bonus) + strike.sum_of(TO_TARGET) - strike.sum_of(TO_ROLL) - more
    chance = max(0.05, min(0.95, (21 - needed) / _FACES))
    edges = {each.edge for each in strike.modifiers or []}
    edge = int(1 in edges) - int(-1 in edges)
    return chance if not edge else 1 - (1 - chance) ** 2 if edge > 0 else chance * chance


def _expected(strike: Strike) -> float:
    attack, target = strike.attack, strike.target
    extra = 0.0 if strike.extra is None else of_damage(tuple(strike.extra), attack.tags, target)
    return of_damage(attack.damage, attack.tags, target) + extra + strike.sum_of(TO_DAMAGE)


def _if_it_hits(strike: Strike) -> float:
    """Damage past what fells the target is wasted."""
    return min(_expected(strike), float(max(1, strike.target.hp)))


def _supposing(now: Moment, run: Run, to_hit: float, to_damage: float) -> float:
    strike = now.strike
    if strike is None:
        return 0.0
    damage, most = _expected(strike), float(max(1, strike.target.hp))
    before = _lands(strike, run.to_hit) * min(damage + run.to_damage, most)
    run.to_hit += to_hit
    run.to_damage += to_damage
    return run.to(strike.roller, _lands(strike, run.to_hit) * min(damage + run.to_damage, most) - before)


def judge_again(now: Moment, strike: Strike, to_ac: int) -> None:
    """For a hit whose target's AC has just changed."""
    if not (strike.natural and strike.success) or strike.dealt:
        return
    strike.dc += to_ac
    if not strike.passes(strike.natural):
        strike.success, strike.critical = False, 0
    now.fight.emit(events.HIT_JUDGED_AGAIN, strike.total, strike.dc, strike.success)


class ToThisAttack(Step):
    phrase: ClassVar[str] = "<amount> to|on this attack"
    needs: ClassVar[Has] = Has.AIMING
    says: ClassVar[str] = "the attack has {amount}"
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        if now.roll is not None:
            self.given.amount.add_to(now, now.roll, run.origin.name)

    def worth(self, now: Moment, run: Run) -> float:
        return _supposing(now, run, self.given.amount.mean(now), 0.0)


class ToThisDamage(Step):
    phrase: ClassVar[str] = "<bonus> [<damage type>] to this damage"
    needs: ClassVar[Has] = Has.BLOW
    says: ClassVar[str] = "the damage has {bonus} {damage type}"
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        strike, amount, kind = now.strike, self.given.amount, self.given.word
        if strike is None or not strike.attack.damage:
            return
        if amount.sign < 0 or (amount.dice.is_flat and not kind):
            strike.add(amount.roll(now, MODIFIER), run.origin.name, to=TO_DAMAGE)
            return
        damage = amount.dice.at(now, kind or strike.attack.damage[0].kind, True)
        strike.add_damage(damage, run.origin.name)
        if strike.natural:
            now.fight.emit(events.EXTRA_DAMAGE, damage, run.origin.name)

    def worth(self, now: Moment, run: Run) -> float:
        strike, amount = now.strike, self.given.amount
        if strike is None:
            return 0.0
        dice = amount.dice.at(now, self.given.word)
        more = amount.sign * of_damage((dice,), strike.attack.tags, strike.target) * (2 if strike.critical else 1)
        return _supposing(now, run, 0.0, more)


class AgainstThisAttack(Step):
    phrase: ClassVar[str] = "<bonus> ac against this attack"
    needs: ClassVar[Has] = Has.HITTING
    says: ClassVar[str] = "the target has {bonus} AC against it"

    def run(self, now: Moment, run: Run) -> None:
        strike = now.strike
        if strike is not None:
            judge_again(now, strike, self.given.amount.roll(now, MODIFIER))

    def worth(self, now: Moment, run: Run) -> float:
        strike = now.strike
        if strike is None or strike.natural == _FACES or strike.certain or strike.margin >= self.given.amount.mean(now):
            return 0.0
        return run.to(strike.target, _if_it_hits(strike))

    def declare(self, needs: Needs) -> None:
        needs.margin = True


class MakeCritical(Step):
    phrase: ClassVar[str] = "make it a critical hit"
    needs: ClassVar[Has] = Has.HITTING
    says: ClassVar[str] = "the hit is critical"
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        strike = now.strike
        if strike is not None and not strike.critical and takes_criticals(strike.target):
            strike.critical = 1

    def worth(self, now: Moment, run: Run) -> float:
        strike = now.strike
        return (
            0.0 if strike is None or strike.critical else _supposing(now, run, 0.0, mean_of(strike.attack.damage) / 2)
        )


def _stakes(roll: Roll) -> float:
    """What it is worth to its roller that it succeeds."""
    if isinstance(roll, Strike):
        return _if_it_hits(roll)
    return threat(roll.roller) * (1.0 if roll.at_stake or roll.power is not None else 0.3)


class ChangesRoll(Step):
    needs: ClassVar[Has] = Has.ROLLING
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        if now.roll is not None:
            self.change(now, now.roll)
            now.fight.emit(events.ROLL_CHANGED, run.origin.name, now.roll)

    def worth(self, now: Moment, run: Run) -> float:
        roll = now.roll
        if roll is None or roll.ranked:
            return 0.0
        return run.to(roll.roller, (self.chance(now, roll) - int(roll.success)) * _stakes(roll))

    def change(self, now: Moment, roll: Roll) -> None:
        raise NotImplementedError

    def chance(self, now: Moment, roll: Roll) -> float:
        """That the roll succeeds afterward."""
        raise NotImplementedError


class Reroll(ChangesRoll):
    phrase: ClassVar[str] = "reroll"
    says: ClassVar[str] = "the d20 is rolled again"

    def change(self, now: Moment, roll: Roll) -> None:
        chance, who = now.fight.chance, roll.roller.index
        first = chance.die(who, roll.purpose, _FACES)
        roll.show(first, chance.die(who, roll.purpose, _FACES) if roll.edge else 0)

    def chance(self, now: Moment, roll: Roll) -> float:
        return len([face for face in range(1, _FACES + 1) if roll.passes(face)]) / _FACES


class ToThisRoll(ChangesRoll):
    phrase: ClassVar[str] = "<bonus> to this roll"
    says: ClassVar[str] = "the roll has {bonus}"

    def change(self, now: Moment, roll: Roll) -> None:
        more = self.given.amount.roll(now, MODIFIER)
        roll.add(more, "" if now.run is None else now.run.origin.name)
        roll.bonus += more
        roll.success = roll.passes(roll.natural)

    def chance(self, now: Moment, roll: Roll) -> float:
        """Every total of its dice is taken to be as likely as any other."""
        dice, sign = self.given.amount.dice.at(now), self.given.amount.sign
        totals = range(dice.count + dice.plus, dice.count * dice.sides + dice.plus + 1)
        return 0.0 if roll.doomed else len([each for each in totals if roll.margin + sign * each >= 0]) / len(totals)

    def declare(self, needs: Needs) -> None:
        needs.margin = True


def _is_stopped(roll: Roll) -> bool:
    return isinstance(roll, Strike) and roll.doomed != ""


class Succeed(ChangesRoll):
    """An attack that something has stopped stays stopped."""

    phrase: ClassVar[str] = "succeed"
    says: ClassVar[str] = "the roll succeeds"

    def change(self, now: Moment, roll: Roll) -> None:
        if not _is_stopped(roll):
            roll.doomed, roll.certain, roll.success = "", "" if now.run is None else now.run.origin.name, True

    def chance(self, now: Moment, roll: Roll) -> float:
        return 0.0 if _is_stopped(roll) else 1.0


class Fail(ChangesRoll):
    phrase: ClassVar[str] = "fail"
    says: ClassVar[str] = "the roll fails"

    def change(self, now: Moment, roll: Roll) -> None:
        roll.doomed, roll.success = "" if now.run is None else now.run.origin.name, False

    def chance(self, now: Moment, roll: Roll) -> float:
        return 0.0


class HideRoll(Step):
    phrase: ClassVar[str] = "hide the roll"
    needs: ClassVar[Has] = Has.RESULT
    says: ClassVar[str] = "the roll is secret"
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        roll = now.roll
        for event in reversed(now.fight.log or []):
            result = event.values[0] if event.type is ATTACK_ROLLED or event.type is CHECK_ROLLED else None
            if roll is not None and isinstance(result, RollResult):
                if result.actor.id == roll.roller.id and result.name == roll.name:
                    event.secret = True
                    return

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0


class Cancel(Step):
    phrase: ClassVar[str] = "cancel"
    needs: ClassVar[Has] = Has.PENDING
    says: ClassVar[str] = "that does not happen"
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        strike = now.strike
        if now.harm is not None:
            now.harm.negate()
        elif strike is not None:
            strike.doomed, strike.success, strike.critical = run.origin.name, False, 0
        elif now.use is not None:
            now.use.foiled = True
        now.fight.emit(events.CANCELED, run.origin.name)

    def worth(self, now: Moment, run: Run) -> float:
        strike, use = now.strike, now.use
        if now.harm is not None:
            return run.to(now.harm.target, float(now.harm.total()))
        if strike is not None:
            return run.to(strike.target, _lands(strike, 0.0) * _if_it_hits(strike))
        if use is None or use.user is None:
            return 0.0
        return run.to(use.user, -threat(use.user) * max(0, slot_of(use.power) - 1))


class TakeNoDamage(Step):
    phrase: ClassVar[str] = "take no [<damage types>] damage"
    needs: ClassVar[Has] = Has.INCOMING
    halves: ClassVar[int] = 0
    """How many halves of it are left."""

    def run(self, now: Moment, run: Run) -> None:
        for portion in [] if now.harm is None else now.harm.portions:
            if not self.given.words or portion.kind in self.given.words:
                portion.amount = portion.amount * self.halves // 2

    def worth(self, now: Moment, run: Run) -> float:
        harm = now.harm
        return 0.0 if harm is None else run.to(harm.target, float(harm.total() - harm.total() * self.halves // 2))


class TakeHalfDamage(TakeNoDamage):
    phrase: ClassVar[str] = "take half [<damage types>] damage"
    halves: ClassVar[int] = 1


class DealHalfDamage(TakeHalfDamage):
    phrase: ClassVar[str] = "deal half [<damage types>] damage"


class TakeDoubleDamage(TakeNoDamage):
    phrase: ClassVar[str] = "take double [<damage types>] damage"
    halves: ClassVar[int] = 4


class TakeLess(Step):
    phrase: ClassVar[str] = "take <dice> less damage"
    needs: ClassVar[Has] = Has.INCOMING

    def run(self, now: Moment, run: Run) -> None:
        if now.harm is None:
            return
        less = max(0, self.given.dice.roll(now, now.bearer.index, MODIFIER))
        now.fight.emit(events.DAMAGE_TAKEN_CHANGED, -less, run.origin.name)
        for portion in now.harm.portions:
            spared = min(less, portion.amount)
            portion.amount -= spared
            less -= spared

    def worth(self, now: Moment, run: Run) -> float:
        harm = now.harm
        return 0.0 if harm is None else run.to(harm.target, min(float(harm.total()), self.given.dice.mean(now)))


class DealMore(Step):
    phrase: ClassVar[str] = "deal <dice> more damage"
    needs: ClassVar[Has] = Has.INCOMING
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        if now.harm is not None and now.harm.portions:
            dice = self.given.dice.at(now, now.harm.portions[0].kind)
            more = max(0, roll_damage(now.fight, now.bearer, dice) if dice.count else dice.plus)
            now.harm.portions[0].amount += more
            now.fight.emit(events.DAMAGE_TAKEN_CHANGED, more, run.origin.name)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0 if now.harm is None else run.to(now.harm.target, -self.given.dice.mean(now))


class DealTimes(Step):
    phrase: ClassVar[str] = "deal <number> times the damage"
    needs: ClassVar[Has] = Has.INCOMING

    def run(self, now: Moment, run: Run) -> None:
        if now.harm is not None:
            times = max(0, self.given.number.value(now))
            for portion in now.harm.portions:
                portion.amount *= times
            now.fight.emit(events.DAMAGE_MULTIPLIED, times, now.harm.total())

    def worth(self, now: Moment, run: Run) -> float:
        harm = now.harm
        return 0.0 if harm is None else run.to(harm.target, float(harm.total() * (1 - self.given.number.value(now))))


class DealAverage(Step):
    phrase: ClassVar[str] = "deal average damage"
    needs: ClassVar[Has] = Has.DEALING

    def settled(self, dice: Damage) -> Damage:
        return Damage(0, 0, int(dice.mean()), dice.kind, dice.extra)

    def _all(self, parts: tuple[Damage, ...]) -> tuple[Damage, ...]:
        return tuple([self.settled(dice) for dice in parts])

    def run(self, now: Moment, run: Run) -> None:
        strike, use = now.strike, now.use
        if use is not None:
            use.power = replace(use.power, damage=self._all(use.power.damage))
        elif strike is not None:
            attack = strike.attack
            riders = tuple([replace(rider, damage=self._all(rider.damage)) for rider in attack.riders])
            strike.attack = replace(attack, damage=self._all(attack.damage), riders=riders)
            strike.extra = None if strike.extra is None else [self.settled(dice) for dice in strike.extra]

    def worth(self, now: Moment, run: Run) -> float:
        strike, use = now.strike, now.use
        parts = use.power.damage if use is not None else () if strike is None else strike.attack.damage
        return run.to(run.subject, mean_of(self._all(parts)) - mean_of(parts))


class DealMaximum(DealAverage):
    phrase: ClassVar[str] = "deal maximum damage"

    def settled(self, dice: Damage) -> Damage:
        return Damage(0, 0, dice.count * dice.sides + dice.plus, dice.kind, dice.extra)


class DealInstead(Step):
    """Its dice take the place of the attack's first."""

    phrase: ClassVar[str] = "deal <dice> damage instead"
    needs: ClassVar[Has] = Has.BLOW
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        strike = now.strike
        if strike is not None and strike.attack.damage:
            own = strike.attack.damage
            strike.attack = replace(strike.attack, damage=(self.given.dice.at(now, own[0].kind), *own[1:]))

    def worth(self, now: Moment, run: Run) -> float:
        strike = now.strike
        if strike is None or not strike.attack.damage:
            return 0.0
        return _supposing(now, run, 0.0, self.given.dice.mean(now) - strike.attack.damage[0].mean())
