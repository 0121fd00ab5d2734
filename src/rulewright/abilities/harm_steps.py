"""Steps that hurt, drain and wear."""

from __future__ import annotations

from itertools import count
from typing import ClassVar, Final

from rulewright.abilities import events, lasting
from rulewright.abilities.durations import FOR_GOOD
from rulewright.abilities.moment import USER, Moment, Run
from rulewright.abilities.phrase import Given, Needs
from rulewright.abilities.steps import Deals, Step
from rulewright.engine.chance import DAMAGE
from rulewright.engine.creature import SCORE_CHANGES, Status
from rulewright.engine.damage import bring_to, inflict, lower_maximum, roll_damage
from rulewright.engine.effects import Effect
from rulewright.engine.events import GAINS_EFFECT, HAS_COUNT, IMMUNE_TO_EFFECT
from rulewright.engine.harm import Harm
from rulewright.engine.rule import LEVELS
from rulewright.engine.sheet import Bonus, Damage, Ends
from rulewright.tactics.estimates import HINDERING, life, of_damage, threat

SLAIN: Final = "slain"
"""What one is immune to, if no step can make it `die`."""
_EXHAUSTION: Final = "exhaustion"
_WORST_EXHAUSTION: Final = 6
_NO_TAGS: Final[frozenset[str]] = frozenset()
_KEYS: Final = count()
_MAGIC: Final = frozenset(("magic",))


class Take(Deals):
    phrase: ClassVar[str] = "take <dice> [<damage type>] damage"
    parts: ClassVar[int] = 1

    def __init__(self, given: Given) -> None:
        super().__init__(given)
        self.key = next(_KEYS)
        self.place = -1
        """Among the damage of its power, if it is there: feats and house rules change it there."""
        self.is_continued = False
        """The next step adds to the same blow."""

    def damage(self, now: Moment) -> Damage:
        run = now.run
        if run is not None and 0 <= self.place < len(run.damage):
            return run.damage[self.place]
        return self.given.dice.at(now, self.given.word)

    def rolled(self, now: Moment, run: Run, damage: Damage) -> int:
        # A step that takes half has the same roll as one that takes it all.
        key = self.key if not run.origin.halves_damage else -1000 * damage.count - damage.sides
        rolled = run.rolled = {} if run.rolled is None else run.rolled
        if key not in rolled or not (damage.count or self.place >= 0):
            rolled[key] = roll_damage(now.fight, run.roller, damage, run.dice)
        return rolled[key]

    def run(self, now: Moment, run: Run) -> None:
        it, user, damage = now.it, now.user, self.damage(now)
        harm = run.harm or Harm(it, None if it is user else user)
        harm.add(self.rolled(now, run, damage) * run.darts // self.parts, damage.kind)
        run.harm = harm if self.is_continued else None
        if self.is_continued:
            return
        if run.power is not None:
            harm.power, harm.tags = run.power, run.power.tags
        elif now.effect is not None and now.effect.magical:
            harm.tags = _MAGIC
        harm.follow(run.save_roll, run.save)
        self.land(now, harm)
        if run.origin.reads_dealt:
            for portion in harm.portions:
                run.count_dealt(portion.kind, min(portion.amount, harm.amount))

    def land(self, now: Moment, harm: Harm) -> None:
        inflict(now.fight, harm)

    def worth(self, now: Moment, run: Run) -> float:
        dealt = of_damage((self.damage(now),), _NO_TAGS if run.power is None else run.power.tags, now.it)
        return run.to(now.it, -min(dealt / self.parts, float(max(now.it.hp, 1))))

    def at_stake(self) -> str:
        return self.given.word


class TakeHalfOf(Take):
    phrase: ClassVar[str] = "take half of <dice> [<damage type>] damage"
    parts: ClassVar[int] = 2

    def declare(self, needs: Needs) -> None:
        needs.halves_damage = True


class TakeAllButOne(Take):
    phrase: ClassVar[str] = "take <dice> [<damage type>] damage down to 1 hit point"

    def land(self, now: Moment, harm: Harm) -> None:
        harm.portions[0].amount = min(harm.total(), now.it.hp + now.it.temp_hp - 1)
        inflict(now.fight, harm)


def joined(steps: list[Step]) -> list[Step]:
    """Damage in a row is one blow, for one save to keep a spell and one least wound."""
    for at, step in enumerate(steps[1:]):
        before = steps[at]
        if type(before) is Take and type(step) is Take:
            before.is_continued = True
    return steps


class TakeEachTurn(Step):
    phrase: ClassVar[str] = "take <dice> [<damage type>] damage each turn [of <who>] [<duration>]"
    says: ClassVar[str] = "{it} takes {dice} {damage type} damage at the start of each turn {duration}"

    @property
    def condition(self) -> str:
        return f"ongoing {self.given.word} damage".replace("  ", " ")

    def run(self, now: Moment, run: Run) -> None:
        dice = self.given.dice.at(now)
        numbers = (dice.count, dice.sides, dice.plus, int(self.given.who == USER))
        self.given.duration.put_on(now, run, now.it, Effect(self.condition, now.user.index, numbers=numbers))

    def worth(self, now: Moment, run: Run) -> float:
        each = of_damage((self.given.dice.at(now, self.given.word),), _NO_TAGS, now.it)
        return run.to(now.it, -min(each * self.given.duration.turns(now), float(max(now.it.hp, 1))) * 0.7)

    def declare(self, needs: Needs) -> None:
        needs.conditions[self.condition] = lasting.Ongoing(self.condition, self.given.word)


class Fall(Step):
    phrase: ClassVar[str] = "fall <number> ft|feet"

    def run(self, now: Moment, run: Run) -> None:
        now.fight.rules.falling.fall(now.fight, now.it, max(0, self.given.number.value(now)))

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -min(0.35 * self.given.number.value(now), float(max(now.it.hp, 1))))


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
        if now.it.is_immune(SLAIN) and now.it.status is Status.UP:
            now.fight.emit(IMMUNE_TO_EFFECT, now.it, SLAIN)
            return
        now.fight.bloodshed = True
        now.fight.rules.dying.kill(now.fight, now.it)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0 if now.it.is_immune(SLAIN) else run.to(now.it, -life(now.it))

    def at_stake(self) -> str:
        return SLAIN


class Drop(Die):
    phrase: ClassVar[str] = "drop to 0 hit points"

    def run(self, now: Moment, run: Run) -> None:
        fight, it = now.fight, now.it
        if it.status is Status.UP:
            fight.rules.wounds.drain_reserve(it, fight.rules.wounds.reserve(it))
            bring_to(fight, it, 0)
