"""Initiative that several creatures share."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar

from rulewright.engine.chance import INITIATIVE
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.effects import NOBODY, SURPRISED
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.steps import Step, StepKind
from rulewright.rulesets.common.rules.conditions import Condition, by_name, hold_the_surprised, lose_first_round
from rulewright.rulesets.common.rules.events import TIE_ROLLED_AGAIN
from rulewright.rulesets.common.rules.initiative import WHO_ACTS, Cycle, initiative_modifier, is_gone
from rulewright.rulesets.house.rules import events


class Shared(Cycle):
    """The first of a group rolls, and the others take its count. The surprised lose the first round."""

    @abstractmethod
    def together(self, one: Creature, other: Creature) -> bool:
        raise NotImplementedError

    def roll(self, fight: Fight, step: Step) -> None:
        super().take(fight, step)

    def conditions(self) -> dict[str, Rule]:
        return by_name(Condition(SURPRISED, incapacitates=True))

    def open(self, fight: Fight) -> None:
        hold_the_surprised(fight)

    def _last_mate(self, fight: Fight, creature: Creature) -> int:
        """Where the last of its group has its turn among the steps, or -1."""
        for at in range(len(fight.steps) - 1, -1, -1):
            step = fight.steps[at]
            if step.starts_turn and step.who != creature.index:
                other = fight.creatures[step.who]
                if self.together(creature, other) and not is_gone(other):
                    return at
        return -1

    def take(self, fight: Fight, step: Step) -> None:
        creature = fight.creatures[step.who]
        at = self._last_mate(fight, creature)
        if at >= 0:
            fight.steps.insert(at + 1, Step(StepKind.TURN, step.who, fight.steps[at].moment))
        elif is_gone(creature):
            super().take(fight, step)
        else:
            self.roll(fight, step)

    def join(self, fight: Fight, creature: Creature) -> None:
        if creature.has(SURPRISED):
            lose_first_round(fight, creature)
        at = self._last_mate(fight, creature)
        if at >= 0:
            self.place(fight, creature, fight.steps[at].moment)
        else:
            super().join(fight, creature)


class GroupInitiative(Shared):
    id: ClassVar[str] = "house.initiative.group"
    summary: ClassVar[str] = "Each character rolls initiative. Monsters of one kind roll once, and act together."

    def together(self, one: Creature, other: Creature) -> bool:
        if one.sheet.character or other.sheet.character:
            return one is other
        return one.side == other.side and one.own_sheet.name == other.own_sheet.name

    def precedence(self, fight: Fight, creature: Creature) -> int:
        """The modifier, then characters, then the order of entry; the same for all of a group."""
        first = creature
        for other in fight.creatures:
            if self.together(creature, other):
                first = other
                break
        return (initiative_modifier(fight, first) * 2 + int(first.sheet.character)) * len(fight.creatures) - first.index


class SideInitiative(Shared):
    """A step of the kind `PICK` stands before the turns of the party that are still to be put in order."""

    id: ClassVar[str] = "house.initiative.side"
    summary: ClassVar[str] = "Each side rolls one plain d20, and acts together. The party goes in any order."
    asks: ClassVar[tuple[Topic, ...]] = (WHO_ACTS,)

    def together(self, one: Creature, other: Creature) -> bool:
        return one.side == other.side

    def precedence(self, fight: Fight, creature: Creature) -> int:
        return -creature.side

    def plan(self, fight: Fight) -> None:
        super().plan(fight)
        self._await_pick(fight)

    def take(self, fight: Fight, step: Step) -> None:
        if step.kind is StepKind.PICK:
            self._pick(fight, step.moment)
        else:
            super().take(fight, step)
            self._await_pick(fight)

    def roll(self, fight: Fight, step: Step) -> None:
        party = fight.creatures[step.who].side == PARTY
        face = fight.chance.die(step.who if party else NOBODY, INITIATIVE, 20)
        fight.emit(events.SIDE_INITIATIVE_ROLLED, party, face)
        if any([other.starts_turn and other.moment == face for other in fight.steps]):
            fight.emit(TIE_ROLLED_AGAIN)
            fight.steps.insert(fight.cursor, step)
        else:
            self._rank(fight, fight.creatures[step.who], face)

    def _await_pick(self, fight: Fight) -> None:
        if any([step.ranks for step in fight.steps]):
            return
        for at, step in enumerate(fight.steps):
            if step.starts_turn and fight.creatures[step.who].side == PARTY:
                fight.steps.insert(at, Step(StepKind.PICK, PARTY, step.moment))
                return

    def _pick(self, fight: Fight, moment: int) -> None:
        steps, cursor = fight.steps, fight.cursor
        ready: list[int] = []
        for at in range(cursor, len(steps)):
            if steps[at].starts_turn and steps[at].moment == moment:
                creature = fight.creatures[steps[at].who]
                if creature.side == PARTY and creature.able:
                    ready.append(at)
        if len(ready) > 1:
            names = tuple([fight.creatures[steps[at].who].name for at in ready])
            picked = ready[fight.choose(fight.creatures[steps[ready[0]].who], WHO_ACTS, names, 0)]
            steps.insert(cursor, steps.pop(picked))
            steps.insert(cursor + 1, Step(StepKind.PICK, PARTY, moment))
