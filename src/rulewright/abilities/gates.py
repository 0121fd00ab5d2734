"""Steps whose branches hold more steps."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import replace
from typing import ClassVar, Final

from rulewright.abilities import events
from rulewright.abilities.conditions import AllOf
from rulewright.abilities.durations import last_save, shared_save
from rulewright.abilities.formulas import Amount, Formula, SaveDC, casting_ability
from rulewright.abilities.moment import IT, USER, Moment, Run
from rulewright.abilities.phrase import Given, name_of
from rulewright.abilities.steps import NO_STEPS, Step, Steps
from rulewright.engine import rolls
from rulewright.engine.attacks import strike_at
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.effects import NOBODY
from rulewright.engine.sheet import ABILITIES, SAVE_ABILITY, Attack, Damage, Save
from rulewright.tactics.estimates import fail_chance, hit_chance, of_attack

AGAIN: Final = "again"
CASTING: Final = "casting"
PERCENTILE: Final = Purpose("percentile roll")
_TABLE: Final = Purpose("roll on a table")
_OWN_DC: Final = SaveDC("", USER)


class Gate(Step):
    def __init__(self) -> None:
        super().__init__(Given())

    def worth(self, now: Moment, run: Run) -> float:
        return self.worth_before(now, run, 0.0)

    @abstractmethod
    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        raise NotImplementedError

    def at_stake(self) -> str:
        return self.branches()[0].at_stake()


def _either(first: str, second: Steps, it: str, joint: str = "otherwise") -> str:
    return f"{first}; {joint} {second.describe(it)}" if second.steps else first


def _nested(steps: Steps, it: str) -> str:
    return f"({steps.describe(it)})" if len(steps.steps) == 1 and steps.steps[0].branches() else steps.describe(it)


class When(Gate):
    is_quiet: ClassVar[bool] = True
    outlives: ClassVar[bool] = True

    def __init__(self, condition: AllOf, then: Steps, otherwise: Steps) -> None:
        super().__init__()
        self.condition = condition
        self.then = then
        self.otherwise = otherwise

    def run(self, now: Moment, run: Run) -> None:
        (self.then if self.condition.holds(now) else self.otherwise).run(now, run)

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        return (self.then if self.condition.holds(now) else self.otherwise).worth(now, run, rest)

    def describe(self, it: str) -> str:
        return _either(f"{self.condition.describe(it)[2:]}, {_nested(self.then, it)}", self.otherwise, it)

    def branches(self) -> list[Steps]:
        return [self.then, self.otherwise]


def happens(now: Moment, who: int, percent: int) -> int:
    """The face of a d100 that is only compared with `percent`."""
    return now.fight.chance.banded(who, PERCENTILE, 100, (max(1, min(100, percent + 1)),))


class Chance(Gate):
    def __init__(self, text: str, percent: Formula, then: Steps, otherwise: Steps) -> None:
        super().__init__()
        self.text = text
        self.percent = percent
        self.then = then
        self.otherwise = otherwise

    def run(self, now: Moment, run: Run) -> None:
        percent = self.percent.value(now)
        face = happens(now, now.user.index, percent)
        now.fight.emit(events.CHANCE_ROLLED, percent, face, face <= percent)
        (self.then if face <= percent else self.otherwise).run(now, run)

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        share = max(0, min(100, self.percent.value(now))) / 100
        return share * self.then.worth(now, run, rest) + (1 - share) * self.otherwise.worth(now, run, rest)

    def describe(self, it: str) -> str:
        return _either(f"with a chance of {self.text}%, {self.then.describe(it)}", self.otherwise, it)

    def branches(self) -> list[Steps]:
        return [self.then, self.otherwise]


class Ask(Gate):
    """The one that receives the steps is asked. The advice is its better branch, unless `advise` says."""

    is_quiet: ClassVar[bool] = True

    def __init__(self, topic: Topic, question: str, yes: Steps, no: Steps, advise: AllOf | None) -> None:
        super().__init__()
        self.topic = topic
        self.question = question
        self.yes = yes
        self.no = no
        self.advise = advise
        self.after = NO_STEPS
        """The steps that follow it, which a `stop` would spare."""

    def _advice(self, now: Moment, run: Run, rest: float) -> bool:
        if self.advise is not None:
            return self.advise.holds(now)
        judge, run.judge = run.judge, now.it
        yes = self._weighed(self.yes, now, run, rest)
        no = self._weighed(self.no, now, run, rest)
        run.judge = judge
        return yes > no

    def _weighed(self, branch: Steps, now: Moment, run: Run, rest: float) -> float:
        run.to_hit = run.to_damage = 0.0
        return branch.worth(now, run, rest)

    def run(self, now: Moment, run: Run) -> None:
        judge, run.judge = run.judge, now.it
        advice = self._advice(now, run, self.after.worth(now, run))
        run.judge = judge
        (self.yes if now.fight.offer(now.it, self.topic, advice) else self.no).run(now, run)

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        return self._weighed(self.yes if self._advice(now, run, run.to(now.it, rest)) else self.no, now, run, rest)

    def describe(self, it: str) -> str:
        answers = [
            f"if {word}, {steps.describe(it)}" for word, steps in (("so", self.yes), ("not", self.no)) if steps.steps
        ]
        return f'{it} is asked "{self.question}" and, {"; ".join(answers)}'

    def branches(self) -> list[Steps]:
        return [self.yes, self.no]


class Choose(Gate):
    """The user picks once for all that receive the steps. The advice is the branch that is worth most."""

    is_quiet: ClassVar[bool] = True
    outlives: ClassVar[bool] = True

    def __init__(self, topic: Topic, names: tuple[str, ...], options: list[Steps]) -> None:
        super().__init__()
        self.topic = topic
        self.names = names
        self.options = options

    def _advice(self, now: Moment, run: Run) -> int:
        it, judge, run.judge = now.it, run.judge, now.user
        gains = [0.0 for _ in self.options]
        for receiver in run.receivers or [it]:
            now.it = receiver
            gains = [gains[at] + steps.worth(now, run) for at, steps in enumerate(self.options)]
        now.it, run.judge = it, judge
        return gains.index(max(gains))

    def run(self, now: Moment, run: Run) -> None:
        if id(self) not in run.chosen:
            picked = now.fight.choose(now.user, self.topic, self.names, self._advice(now, run))
            run.chosen = {**run.chosen, id(self): picked}
        self.options[run.chosen[id(self)]].run(now, run)

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        gains = [steps.worth(now, run, rest) for steps in self.options]
        return max(gains) if now.user.side == run.judge.side else min(gains)

    def describe(self, it: str) -> str:
        options = [f"{name} ({self.options[at].describe(it)})" for at, name in enumerate(self.names)]
        return f"the user chooses {' or '.join(options)}"

    def branches(self) -> list[Steps]:
        return self.options


class Test:
    """A save or a check as it is written. With no `dc`, that of the user's power is taken."""

    def __init__(self, role: int, dc: Formula | None, dc_text: str, against: str, half: bool) -> None:
        self.role = role
        self.dc = dc
        self.dc_text = dc_text
        self.against = against
        self.half = half
        self.amount: Amount | None = None
        self.is_the_powers = False
        self.is_plain = against in SAVE_ABILITY

    def modify(self, now: Moment, run: Run, roll: Roll) -> Roll:
        if self.amount is not None:
            self.amount.add_to(now, roll, run.origin.name)
        return roll

    def save(self, now: Moment, run: Run) -> Save:
        if self.is_the_powers and run.own_save is not None:
            return run.own_save
        if self.is_plain:
            return shared_save(self.against, (self.dc or _OWN_DC).value(now), self.half)
        if self.against == AGAIN:
            return last_save(now, run) or Save("con", 0)
        against = casting_ability(now, now.user) if self.against == CASTING else self.against
        if against not in SAVE_ABILITY:
            against = now.fight.rules.checks.skills().get(against, "str")
        return shared_save(against, (self.dc or _OWN_DC).value(now), self.half)

    def check(self, now: Moment, run: Run, roller: Creature) -> Roll:
        save = self.save(now, run)
        skill = "" if self.against in SAVE_ABILITY or self.against in (AGAIN, CASTING) else self.against
        return self.modify(now, run, now.fight.rules.checks.check(roller, SAVE_ABILITY[save.against], save.dc, skill))

    def describe(self, kind: str) -> str:
        amount = self.amount
        at = (
            ""
            if amount is None
            else f" with {amount.text}"
            if amount.edge
            else f" at {'-' if amount.sign < 0 else '+'}{amount.text}"
        )
        if self.against == AGAIN:
            return f"the same {kind} again{at}"
        name = self.against.upper() if self.against in ABILITIES else self.against
        return f"a {f'DC {self.dc_text} ' if self.dc_text else ''}{name} {kind}{at}"


class Trial(Gate):
    """`worse` holds the branches for failing by so much or more, the worst first."""

    def __init__(
        self, test: Test, is_save: bool, failure: Steps, success: Steps, worse: list[tuple[int, Steps]]
    ) -> None:
        super().__init__()
        self.test = test
        self.is_save = is_save
        self.failure = failure
        self.success = success
        self.worse = worse
        self.halved = failure.only_damage()
        self.stake = failure.at_stake()

    def _stake(self, run: Run) -> str:
        if self.stake or not run.origin.is_short_form:
            return self.stake
        return run.imposed.name if run.imposed is not None else run.damage[0].kind if run.damage else ""

    def _roll(self, now: Moment, run: Run, roller: Creature, save: Save) -> Roll:
        fight, user = now.fight, now.user
        if not self.is_save:
            return rolls.make(fight, self.test.check(now, run, roller))
        roll = rolls.saving(fight, roller, save, None if user is roller else user, self._stake(run))
        roll.power = run.power
        roll.magical = run.magical or (now.effect is not None and now.effect.magical)
        if run.power is not None and run.power.shape:
            rolls.shelter_from_area(fight, roll, user)
        return rolls.make(fight, self.test.modify(now, run, roll))

    def run(self, now: Moment, run: Run) -> None:
        roller = now.creature(self.test.role)
        if roller is None:
            return
        outer, outer_roll = run.save, run.save_roll
        save = self.test.save(now, run)
        roll = self._roll(now, run, roller, save)
        if self.is_save:
            run.save, run.save_roll = save, roll
        if roll.success:
            if save.half:
                self.halved.run(now, run)
            run.save_roll = None
            self.success.run(now, run)
        else:
            reached = [steps for least, steps in self.worse if -roll.margin >= least]
            (reached[0] if reached else self.failure).run(now, run)
        run.save, run.save_roll = outer, outer_roll

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        save = self.test.save(now, run)
        fails = fail_chance(now.fight, now.creature(self.test.role) or now.it, save)
        if self.test.amount is not None:
            fails = max(0.05, min(0.95, fails - self.test.amount.mean(now) / 20))
        halved = self.halved.worth(now, run) / 2 if save.half else 0.0
        worth = (1 - fails) * (halved + self.success.worth(now, run, rest))
        counted = 0.0
        for least, steps in self.worse:
            share = max(0.0, fails - (least - 1) / 20)
            worth += (share - counted) * steps.worth(now, run, rest)
            counted = share
        return worth + (fails - counted) * self.failure.worth(now, run, rest)

    def describe(self, it: str) -> str:
        test = self.test.describe("save" if self.is_save else "check")
        who = "it" if self.test.role == IT else name_of(self.test.role, it)
        half = ", which halves the damage" if self.test.half else ""
        if not (self.worse or self.success.steps):
            return f"{self.failure.describe(it)}, unless {who} passes {test}{half}"
        if not (self.worse or self.failure.steps):
            return f"{self.success.describe(it)}, if {who} passes {test}"
        cases = [("a failure", self.failure), *[(f"a failure by {by} or more", steps) for by, steps in self.worse]]
        cases.append(("a success", self.success))
        told = "; ".join([f"on {case}, {steps.describe('it')}" for case, steps in cases if steps.steps])
        return f"{name_of(self.test.role, it)} makes {test}{half}: {told}"

    def branches(self) -> list[Steps]:
        return [self.failure, self.success, *[steps for _, steps in self.worse]]


class AttackRoll(Gate):
    """The damage among its `hit` steps is the attack's own."""

    def __init__(self, text: str, bonus: Formula | None, hit: Steps, miss: Steps) -> None:
        super().__init__()
        self.text = text
        self.bonus = bonus
        self.hit = hit
        self.riders = hit.without_damage()
        self.miss = miss

    def _attack(self, now: Moment, run: Run) -> Attack:
        power = run.power
        damage: list[Damage] = [each for each in [step.damage(now) for step in self.hit.steps] if each is not None]
        if run.dice > 1:
            damage = [Damage(each.count * run.dice, each.sides, each.plus, each.kind) for each in damage]
        if power is not None and power.attack is not None:
            # The edition has worked out its bonus and its range.
            own = power.attack
            return own if own.damage == tuple(damage) else replace(own, damage=tuple(damage))
        bonus = (0 if power is None else power.attack_bonus) if self.bonus is None else self.bonus.value(now)
        reach = 5 if power is None else max(5, power.reach)
        tags: frozenset[str] = frozenset() if power is None else power.tags
        far = reach if reach > 10 else 0
        return Attack(
            run.origin.name, bonus, tuple(damage), reach=reach, normal_range=far, tags=tags, touch="touch" in tags
        )

    def run(self, now: Moment, run: Run) -> None:
        strike = strike_at(now.fight, now.user, now.it, self._attack(now, run))
        if run.origin.reads_dealt:
            run.count_dealt(strike.attack.damage[0].kind if strike.attack.damage else "", strike.dealt)
        (self.riders if strike.success else self.miss).run(now, run)

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        attack = self._attack(now, run)
        hits = hit_chance(attack, now.it)
        worth = run.to(now.it, -of_attack(now.fight, attack, now.it))
        return worth + hits * self.riders.worth(now, run, rest) + (1 - hits) * self.miss.worth(now, run, rest)

    def describe(self, it: str) -> str:
        attack = f"the user attacks {it}{f' at {self.text}' if self.text else ''}"
        return _either(f"{attack}: on a hit, {self.hit.describe('it')}", self.miss, "it", "on a miss,")

    def branches(self) -> list[Steps]:
        return [self.hit, self.miss]


class Row:
    def __init__(self, first: int, last: int, share: float, steps: Steps) -> None:
        self.first = first
        self.last = last
        self.share = share
        self.steps = steps


class RollOn(Gate):
    """Its rows are in order, and cover all that the dice can show."""

    def __init__(self, name: str, dice: Damage, rows: list[Row]) -> None:
        super().__init__()
        self.name = name
        self.dice = dice
        self.rows = rows
        self.cuts = tuple([row.first - dice.plus for row in rows[1:]])

    def run(self, now: Moment, run: Run) -> None:
        chance, dice = now.fight.chance, self.dice
        who = NOBODY if run.origin.secret else now.user.index
        if dice.count == 1:
            total = dice.plus + chance.banded(who, _TABLE, dice.sides, self.cuts)
        else:
            total = dice.plus + chance.total(who, _TABLE, dice.count, dice.sides)
        now.fight.emit(events.TABLE_ROLLED, self.name, str(dice), total)
        for row in self.rows:
            if row.first <= total <= row.last:
                row.steps.run(now, run)

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        return sum([row.share * row.steps.worth(now, run, rest) for row in self.rows], 0.0)

    def describe(self, it: str) -> str:
        rows = [
            f"{row.first}{f' to {row.last}' if row.last > row.first else ''}: {row.steps.describe('it') or 'nothing'}"
            for row in self.rows
        ]
        return f"{self.dice} is rolled for {it} on {self.name} ({'; '.join(rows)})"

    def branches(self) -> list[Steps]:
        return [row.steps for row in self.rows]
