"""An ability, an effect or a house rule, as the parts that it was read into."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any

from rulewright.abilities.conditions import ALWAYS, AllOf, Condition
from rulewright.abilities.moment import Moment, Origin, Run
from rulewright.abilities.phrase import Needs
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule


class Part(Rule):
    """Each class overrides only the hook that it acts through, so an ability costs nothing in the others."""

    def __init__(self, origin: Origin, when: AllOf) -> None:
        self.origin = origin
        self.when = when
        self.in_effect = origin.effect != ""
        self.test: Condition | None = when.others[0] if len(when.others) == 1 else when if when.others else None

    def holds(self, now: Moment) -> bool:
        if self.in_effect:
            now.effect = now.bearer.effect(self.origin.effect)
        return self.test is None or self.test.holds(now)

    def applies_to(self, fight: Fight, creature: Creature) -> bool:
        return self.test is None or self.holds(Moment(fight, creature, creature))

    @abstractmethod
    def describe(self) -> str:
        """A sentence, or nothing for a part that only serves another."""
        raise NotImplementedError

    def worth(self, now: Moment, run: Run) -> float:
        """For a part of an effect: what a turn of bearing it is worth to the judge."""
        return 0.0


class Ability(Rule):
    def __init__(self, origin: Origin) -> None:
        self.origin = origin
        self.wants = Needs()
        self.powers: list[dict[str, Any]] = []
        """The keys of each power that it puts on a sheet."""
        self.topics: list[Topic] = []
        self.for_whom: AllOf = ALWAYS
        """Of a house rule, the sheets that get its powers."""
        self.weighed: list[Part] = []
        """Its parts but the triggers, which are worth nothing of themselves."""
        self.leaves = ""
        self.reads_figures = True
        """As an effect, it has to remember the numbers of the ability that imposed it."""
        self.own_words: tuple[str, ...] = ()
        self.own_summary = ""

    def conditions(self) -> dict[str, Rule]:
        return self.wants.conditions

    def worth(self, now: Moment, run: Run) -> float:
        worth = 0.0
        for part in self.weighed:
            worth += part.worth(now, run)
        return worth

    def describe(self) -> str:
        sentences = [part.describe() for part in self.parts if isinstance(part, Part)]
        return " ".join([f"{each[0].upper()}{each[1:]}." for each in sentences if each])
