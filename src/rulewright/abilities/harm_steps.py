"""Steps that hurt, heal, drain and wear."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events, lasting
from rulewright.abilities.durations import FOR_GOOD
from rulewright.abilities.moment import Has, Moment, Run
from rulewright.abilities.steps import Deals, Step
from rulewright.engine.chance import DAMAGE
from rulewright.engine.creature import SCORE_CHANGES, Creature, Status
from rulewright.engine.damage import bring_to, grant_temporary, heal, inflict, lower_maximum, roll_damage
from rulewright.engine.effects import Effect
from rulewright.engine.events import GAINS_EFFECT, HAS_COUNT
from rulewright.engine.harm import Harm
from rulewright.engine.powers import roll_healing
from rulewright.engine.rule import LEVELS
from rulewright.engine.sheet import Bonus, Damage, Ends
from rulewright.tactics.estimates import HINDERING, of_damage, of_healing, threat

_EXHAUSTION: Final = "exhaustion"
_WORST_EXHAUSTION: Final = 6
_NO_TAGS: Final[frozenset[str]] = frozenset()


def life(creature: Creature) -> float:
    """What it is worth to its side that it stays in the fight."""
    return max(creature.hp, 1) + 2 * threat(creature)


class Take(Deals):
    phrase: ClassVar[str] = "take <dice> [<damage type>] damage"

    def damage(self, now: Moment) -> Damage:
        return self.given.dice.at(now, self.given.word)

    def run(self, now: Moment, run: Run) -> None:
        fight, it, user, damage = now.fight, now.it, now.user, self.damage(now)
        if id(self) not in run.rolled or not damage.count:
            run.rolled[id(self)] = roll_damage(fight, None if run.power is None else user, damage, run.dice)
        harm = Harm(it, None if it is user else user)
        harm.add(run.rolled[id(self)], damage.kind)
        if run.power is not None:
            harm.power, harm.tags = run.power, run.power.tags
        elif now.effect is not None and now.effect.magical:
            harm.tags = frozenset(("magic",))
        harm.follow(run.save_roll, run.save)
        inflict(fight, harm)
        run.dealt[damage.kind] = run.dealt.get(damage.kind, 0) + harm.amount

    def worth(self, now: Moment, run: Run) -> float:
        dealt = of_damage((self.damage(now),), _NO_TAGS if run.power is None else run.power.tags, now.it)
        return run.to(now.it, -min(dealt, float(max(now.it.hp, 1))))

    def at_stake(self) -> str:
        return self.given.word


class Regain(Step):
    phrase: ClassVar[str] = "regain <dice> hit points|point"
    helps: ClassVar[bool] = True

    def rolled(self, now: Moment, run: Run) -> int:
        dice = self.given.dice.at(now)
        if not dice.count:
            return dice.plus
        return max(
            0, roll_healing(now.fight, (now.it if run.power is None else now.user).index, dice.count * run.dice, dice)
        )

    def run(self, now: Moment, run: Run) -> None:
        heal(now.fight, now.it, self.rolled(now, run))

    def worth(self, now: Moment, run: Run) -> float:
        it, amount = now.it, self.given.dice.mean(now)
        # One that costs no action is worth having before the wounds are grave.
        least = min(amount, float(it.max_hp - it.hp)) / 4
        return run.to(it, max(least, of_healing(now.fight, amount, it, False)))


class GainTemporary(Regain):
    phrase: ClassVar[str] = "gain <dice> temporary hit points|point"

    def run(self, now: Moment, run: Run) -> None:
        grant_temporary(now.fight, now.it, self.rolled(now, run))

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, of_healing(now.fight, self.given.dice.mean(now), now.it, True))


class GainExhaustion(Step):
    """The rulebook's own or, where it has none, -1 on every d20 for each level until a night's rest."""

    phrase: ClassVar[str] = "gain exhaustion"

    def run(self, now: Moment, run: Run) -> None:
        fight, it = now.fight, now.it
        if it.is_immune(_EXHAUSTION):
            return
        if _EXHAUSTION in fight.rules.conditions:
            fight.add_effect(it, Effect(_EXHAUSTION))
            return
        before = max([level for level in range(_WORST_EXHAUSTION + 1) if not level or it.has(f"{_EXHAUSTION} {level}")])
        level = min(before + 1, _WORST_EXHAUSTION)
        name = f"{_EXHAUSTION} {level}"
        fight.remove_effect(it, f"{_EXHAUSTION} {before}")
        bonuses = tuple([Bonus(to, -level, source=name) for to in ("attack", "save", "check")])
        fight.add_effect(it, Effect(name, ends=Ends.REST, bonuses=bonuses))
        fight.emit(GAINS_EFFECT, it, name, 0)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -HINDERING * threat(now.it))


class GainTally(Step):
    phrase: ClassVar[str] = "gain <dice> <tally>"
    helps: ClassVar[bool] = True
    sign: ClassVar[int] = 1

    def run(self, now: Moment, run: Run) -> None:
        it, tally = now.it, self.given.word
        it.set_count(tally, max(0, it.count(tally) + self.sign * self.given.dice.roll(now, it.index, DAMAGE)))
        now.fight.emit(HAS_COUNT, it, it.count(tally), tally)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, self.sign * 0.5)


class LoseTally(GainTally):
    phrase: ClassVar[str] = "lose <dice> <tally>"
    helps: ClassVar[bool] = False
    sign: ClassVar[int] = -1


def _left_to_lose(now: Moment, what: str, points: int) -> int:
    """After the edition's own rule for such a loss, if it has one."""
    for rule in now.it.hooks.before_loss:
        if points:
            points = rule.before_loss(now.fight, now.it, what, points)
    return points


class Loss(Step):
    def lost(self, now: Moment) -> int:
        dice = self.given.dice.at(now)
        return max(0, roll_damage(now.fight, None, dice) if dice.count else dice.plus)

    def give_back_later(self, now: Moment, run: Run, name: str, points: int) -> None:
        """Losses of one sort add up, and come back together."""
        before = now.it.effect(name)
        effect = Effect(name, value=points + (0 if before is None else before.value))
        if points and self.given.duration is not FOR_GOOD:
            self.given.duration.put_on(now, run, now.it, effect)


class LoseScore(Loss):
    phrase: ClassVar[str] = "lose <dice> <score> [<duration>]"

    def run(self, now: Moment, run: Run) -> None:
        fight, it, ability = now.fight, now.it, self.given.word
        before = it.score(ability)
        points = min(_left_to_lose(now, ability, self.lost(now)), before)
        if points:
            it.add(SCORE_CHANGES[ability], -points)
            fight.add_effect(it, Effect(lasting.SCORES_LOWERED))
            fight.emit(events.LOSES_SCORE, it, points, ability.upper(), it.score(ability))
        self.give_back_later(now, run, lasting.lowered(ability), before - it.score(ability))

    def worth(self, now: Moment, run: Run) -> float:
        share = min(1.0, self.given.dice.mean(now) / max(1, now.it.score(self.given.word)))
        return run.to(now.it, -share * life(now.it) / 2)

    def at_stake(self) -> str:
        return "drained"


class LoseLevels(Loss):
    """Where the edition has no rule for it, each is -1 on every d20 and its share of the hit points."""

    phrase: ClassVar[str] = "lose <dice> level|levels [<duration>]"

    def run(self, now: Moment, run: Run) -> None:
        fight, it = now.fight, now.it
        levels = _left_to_lose(now, LEVELS, self.lost(now))
        if not levels:
            return
        before = it.effect(lasting.LEVELS_LOST)
        gone, points = (0, 0) if before is None else (before.value, before.numbers[0] if before.numbers else 0)
        fight.emit(events.LOSES_LEVELS, it, levels)
        if gone + levels >= it.sheet.level:
            fight.rules.dying.kill(fight, it)
            return
        share = it.max_hp * levels // (it.sheet.level - gone)
        lower_maximum(fight, it, share)
        self.given.duration.put_on(
            now, run, it, Effect(lasting.LEVELS_LOST, value=gone + levels, numbers=(points + share,))
        )

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -min(1.0, self.given.dice.mean(now) / max(1, now.it.sheet.level)) * life(now.it))

    def at_stake(self) -> str:
        return "drained"


class LoseMaximum(Loss):
    phrase: ClassVar[str] = "lose <dice> maximum hit points|point [<duration>]"

    def run(self, now: Moment, run: Run) -> None:
        fight, it, points = now.fight, now.it, self.lost(now)
        if points >= it.max_hp:
            fight.rules.dying.kill(fight, it)
        elif points:
            lower_maximum(fight, it, points)
            fight.emit(events.LOSES_MAXIMUM, it, points, it.max_hp)
            self.give_back_later(now, run, lasting.MAXIMUM_LOWERED, points)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -self.given.dice.mean(now) / 2)

    def at_stake(self) -> str:
        return "drained"


class WearArmor(Step):
    phrase: ClassVar[str] = "wear the armor by <number> [breaking at <second>]"
    says: ClassVar[str] = "{it} has its armor worn down by {number}"

    def gear(self, now: Moment) -> str:
        return lasting.ARMOR

    def describe(self, it: str) -> str:
        _, breaks, limit = self.given.text.partition(" breaking at ")
        return super().describe(it) + (f", which breaks it at {limit}" if breaks else "")

    def run(self, now: Moment, run: Run) -> None:
        it, gear, limit = now.it, self.gear(now), self.given.second.value(now)
        if not gear:
            return
        it.add(lasting.WEAR.of(gear), max(0, self.given.number.value(now)))
        wear = it.get(lasting.WEAR.of(gear))
        if 0 < limit <= wear:
            it.set(lasting.BROKEN.of(gear), 1)
        now.fight.add_effect(it, Effect(lasting.WORN_GEAR))
        now.fight.emit(events.GEAR_WORN, it, gear, wear, 0 < limit <= wear)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -2.0 * self.given.number.value(now))


class WearWeapon(WearArmor):
    """That of the attack, if this is the attacker; otherwise its first."""

    phrase: ClassVar[str] = "wear the weapon by <number> [breaking at <second>]"
    says: ClassVar[str] = "{it} has its weapon worn down by {number}"

    def gear(self, now: Moment) -> str:
        strike, routines = now.strike, now.it.sheet.routines
        if strike is not None and strike.roller is now.it:
            return strike.attack.name
        return routines[0].attacks[0].name if routines else ""


class Die(Step):
    phrase: ClassVar[str] = "die"

    def run(self, now: Moment, run: Run) -> None:
        now.fight.bloodshed = True
        now.fight.rules.dying.kill(now.fight, now.it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -life(now.it))


class Drop(Die):
    phrase: ClassVar[str] = "drop to 0 hit points"

    def run(self, now: Moment, run: Run) -> None:
        fight, it = now.fight, now.it
        if it.status is Status.UP:
            fight.rules.wounds.drain_reserve(it, fight.rules.wounds.reserve(it))
            bring_to(fight, it, 0)


class StayUp(Step):
    phrase: ClassVar[str] = "stay up"
    needs: ClassVar[Has] = Has.FALLING
    says: ClassVar[str] = "the one that drops stays up, with 1 hit point"
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        if now.harm is not None:
            now.fight.rules.wounds.set_vitality(now.harm.target, 1)
            now.fight.emit(events.KEPT_UP, now.harm.target)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0 if now.harm is None else run.to(now.harm.target, life(now.harm.target))
