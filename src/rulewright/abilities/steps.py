"""A step, and steps in a row."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar, Final

from rulewright.abilities.moment import Has, Moment, Run
from rulewright.abilities.phrase import Given, Phrase, name_of
from rulewright.engine.creature import is_dead
from rulewright.engine.effects import is_bookkeeping
from rulewright.engine.events import NOTE
from rulewright.engine.sheet import Damage

_IRREGULAR: Final = {"be": "is", "have": "has", "do": "does"}
_OF_THE_EVENT: Final = (Has.AIMING, Has.BLOW, Has.HITTING, Has.DEALING, Has.INCOMING, Has.ROLLING, Has.PENDING)


class Step(Phrase):
    """It is taken by, or happens to, `now.it`."""

    is_quiet: ClassVar[bool] = False
    """The log need not name the ability on its account."""
    outlives: ClassVar[bool] = False
    """It is taken even for a creature that is dead."""
    helps: ClassVar[bool] = False
    is_placed: ClassVar[bool] = False
    """It happens at a place, so once, and even if nobody there is affected."""

    @abstractmethod
    def run(self, now: Moment, run: Run) -> None:
        raise NotImplementedError

    @abstractmethod
    def worth(self, now: Moment, run: Run) -> float:
        """To `run.judge`, in hit points. It rolls nothing, and only ranks choices."""
        raise NotImplementedError

    def describe(self, it: str) -> str:
        if self.given.says:
            return self.given.says.replace("{it}", it)
        verb, space, rest = self.given.text.partition(" ")
        return f"{it} {_IRREGULAR.get(verb, verb + 's')}{space}{rest}"

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        """With the steps after it, which are worth `rest` if they are reached."""
        return self.worth(now, run) + rest

    def damage(self, now: Moment) -> Damage | None:
        """That which it deals, if it does nothing else: a save may halve it, and a critical hit add to it."""
        return None

    def at_stake(self) -> str:
        """The condition or the type of damage that a save against it is against."""
        return ""

    def branches(self) -> list[Steps]:
        return []


class Steps:
    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps

    def run(self, now: Moment, run: Run) -> None:
        for step in self.steps:
            if run.stopped:
                return
            if step.outlives or not is_dead(now.it):
                if now.fight.log is not None and not (
                    run.announced or step.is_quiet or is_bookkeeping(step.given.word)
                ):
                    run.announce(now, step.needs in _OF_THE_EVENT)
                step.run(now, run)

    def worth(self, now: Moment, run: Run, rest: float = 0.0) -> float:
        for at in range(len(self.steps) - 1, -1, -1):
            rest = self.steps[at].worth_before(now, run, rest)
        return rest

    def describe(self, it: str) -> str:
        """A gate that does not stand alone is set apart, so that it is clear where its branches end."""
        apart = len(self.steps) > 1
        return " and ".join(
            [f"({each.describe(it)})" if apart and each.branches() else each.describe(it) for each in self.steps]
        )

    def at_stake(self) -> str:
        names = [step.at_stake() for step in self.steps if not isinstance(step, Deals)]
        return next(iter([name for name in [*names, *[step.at_stake() for step in self.steps]] if name]), "")

    def only_damage(self) -> Steps:
        return Steps([step for step in self.steps if isinstance(step, Deals)])

    def without_damage(self) -> Steps:
        return Steps([step for step in self.steps if not isinstance(step, Deals)])

    def leaves(self) -> list[Step]:
        """Those that are no gates, however deep."""
        found: list[Step] = []
        for step in self.steps:
            branches = step.branches()
            found += [leaf for branch in branches for leaf in branch.leaves()] if branches else [step]
        return found


NO_STEPS: Final = Steps([])


class Deals(Step):
    """A step that has `damage`."""


class Once(Step):
    """A step for the user, which is taken once however many receive the others."""

    is_quiet: ClassVar[bool] = True
    outlives: ClassVar[bool] = True
    is_placed: ClassVar[bool] = True
    helps: ClassVar[bool] = True

    def __init__(self, step: Step) -> None:
        super().__init__(step.given)
        self.step = step

    def run(self, now: Moment, run: Run) -> None:
        if run.is_first_time(self):
            it, now.it = now.it, now.user
            self.step.run(now, run)
            now.it = it

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0

    def describe(self, it: str) -> str:
        return self.step.describe("the user")


class Turned(Step):
    """`user: ...`, and the like."""

    is_quiet: ClassVar[bool] = True
    outlives: ClassVar[bool] = True

    def __init__(self, role: int, step: Step) -> None:
        super().__init__(step.given)
        self.role = role
        self.steps = Steps([step])

    def run(self, now: Moment, run: Run) -> None:
        it, other = now.it, now.creature(self.role)
        if other is not None:
            run.turned_from, now.it = it, other
            self.steps.run(now, run)
            run.turned_from, now.it = None, it

    def worth(self, now: Moment, run: Run) -> float:
        it, other = now.it, now.creature(self.role)
        if other is None:
            return 0.0
        run.turned_from, now.it = it, other
        worth = self.steps.worth(now, run)
        run.turned_from, now.it = None, it
        return worth

    def describe(self, it: str) -> str:
        return self.steps.describe(name_of(self.role, it))


class Stop(Step):
    phrase: ClassVar[str] = "stop"
    says: ClassVar[str] = "nothing more happens"
    is_quiet: ClassVar[bool] = True
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        run.stopped = True

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0

    def worth_before(self, now: Moment, run: Run, rest: float) -> float:
        return 0.0


class Note(Step):
    """`note: ...`, for what is the GM's to judge."""

    outlives: ClassVar[bool] = True
    helps: ClassVar[bool] = True

    def __init__(self, text: str) -> None:
        super().__init__(Given())
        self.text = text

    def run(self, now: Moment, run: Run) -> None:
        now.fight.emit(NOTE, self.text)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0

    def describe(self, it: str) -> str:
        return self.text
