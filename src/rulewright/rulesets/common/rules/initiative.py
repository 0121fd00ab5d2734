"""Initiative that each creature rolls once: the highest goes first, and the order comes round again."""

from __future__ import annotations

from abc import abstractmethod
from typing import Final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine import rolls
from rulewright.engine.chance import INITIATIVE
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.d20 import Roll
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_ROLL, Modifier
from rulewright.engine.rule import Rule
from rulewright.engine.slots import Initiative
from rulewright.engine.steps import Step, StepKind
from rulewright.rulesets.common.rules.events import TIE_BREAK_ROLLED

WHO_ACTS: Final = Topic("next", "Who acts next?")
_ANY_MOMENT: Final = 1_000_000_000


def initiative_modifier(fight: Fight, creature: Creature) -> int:
    printed = creature.sheet.initiative
    return fight.rules.checks.modifier(creature, "dex") if printed is None else printed


@mypyc_attr(acyclic=True, free_list_len=1)
class _InitiativeRoll(Roll):
    """Its own modifier is kept apart from those of other rules, as it has nothing to stack with."""

    def __init__(self, creature: Creature, modifier: int) -> None:
        super().__init__(creature, INITIATIVE, 0)
        self.ability = "dex"
        self.skill = "initiative"
        self.ranked = True
        self.bonus = modifier
        self.own = modifier

    def printed(self) -> list[Modifier]:
        source = "DEX" if self.roller.sheet.initiative is None else "initiative"
        return [Modifier(TO_ROLL, self.own, source, "", 0)] if self.own else []


def initiative_check(fight: Fight, creature: Creature) -> Roll:
    """A Dexterity check that is rolled high, even where the host's checks roll under."""
    return _InitiativeRoll(creature, initiative_modifier(fight, creature))


def roll_initiative(fight: Fight, creature: Creature) -> int:
    return rolls.make(fight, initiative_check(fight, creature)).total


def is_gone(creature: Creature) -> bool:
    return creature.status is Status.DEAD or creature.presence is not Presence.HERE


def _latest_first(step: Step) -> int:
    return -step.moment


def _first_from(steps: list[Step], low: i64, moment: i64) -> i64:
    """Bisects for the first turn at or after that moment. The steps that settle the order come before all turns."""
    high = i64(len(steps))
    while low < high:
        middle = (low + high) >> 1
        if steps[middle].ranks or steps[middle].moment > moment:
            low = middle + 1
        else:
            high = middle
    return low


class Cycle(Initiative):
    """While the order is being settled, `simultaneous` marks a step that is still tied with the one before."""

    @abstractmethod
    def precedence(self, fight: Fight, creature: Creature) -> int:
        """Who wins a tie. Those that are equal in this too roll off."""
        raise NotImplementedError

    def plan(self, fight: Fight) -> None:
        steps = fight.steps
        if fight.round == 1:
            steps = [Step(StepKind.TURN, step.who, step.moment) for step in steps]
        latest: i64 = _ANY_MOMENT
        for step in steps:
            if step.moment > latest:
                steps = sorted(steps, key=_latest_first)
                break
            latest = step.moment
        if len(steps) < len(fight.creatures):
            placed = {step.who for step in steps}
            steps = [Step(StepKind.ROLL, c.index) for c in fight.creatures if c.index not in placed] + steps
        fight.steps = steps

    def take(self, fight: Fight, step: Step) -> None:
        if step.kind is StepKind.ROLL_OFF:
            self._roll_off(fight)
            return
        creature = fight.creatures[step.who]
        if is_gone(creature):
            fight.steps.append(Step(StepKind.TURN, step.who, -99))
        else:
            self._rank(fight, creature, roll_initiative(fight, creature))

    def _rank(self, fight: Fight, creature: Creature, moment: i64) -> None:
        steps = fight.steps
        first = _first_from(steps, fight.cursor, _ANY_MOMENT)
        at = _first_from(steps, first, moment)
        tied = False
        while at < len(steps) and steps[at].moment >= moment:
            if steps[at].moment == moment:
                lead = self.precedence(fight, creature) - self.precedence(fight, fight.creatures[steps[at].who])
                if lead > 0:
                    break
                tied = lead == 0
            at += 1
        steps.insert(at, Step(StepKind.TURN if fight.round else StepKind.PARTIAL, creature.index, moment, tied))
        if tied and (first == fight.cursor or steps[first - 1].kind is not StepKind.ROLL_OFF):
            steps.insert(first, Step(StepKind.ROLL_OFF))

    def _roll_off(self, fight: Fight) -> None:
        steps = fight.steps
        end = fight.cursor
        while not steps[end].simultaneous:
            end += 1
        start = end - 1
        while end < len(steps) and steps[end].simultaneous:
            end += 1
        faces: list[tuple[int, int]] = []
        for step in steps[start:end]:
            face = fight.chance.die(step.who, INITIATIVE, 20)
            fight.emit(TIE_BREAK_ROLLED, fight.creatures[step.who], face)
            faces.append((-face, step.who))
        faces.sort()
        kind, moment = steps[start].kind, steps[start].moment
        for rank, (face, who) in enumerate(faces):
            steps[start + rank] = Step(kind, who, moment, rank > 0 and face == faces[rank - 1][0])
        if any(step.simultaneous for step in steps):
            steps.insert(fight.cursor, Step(StepKind.ROLL_OFF))

    def join(self, fight: Fight, creature: Creature) -> None:
        if fight.round:
            self.place(fight, creature, roll_initiative(fight, creature))

    def place(self, fight: Fight, creature: Creature, moment: int) -> None:
        """Nobody gains or loses a turn by it: for one that has acted, it counts from the next round."""
        steps = fight.steps
        own = [at for at, step in enumerate(steps) if step.who == creature.index and step.starts_turn]
        if own and own[0] < fight.cursor:
            steps[own[0]] = Step(steps[own[0]].kind, creature.index, moment)
            return
        placed = Step(steps[own[0]].kind if own else StepKind.TURN, creature.index, moment)
        if own:
            del steps[own[0]]
        elif fight.round == 0 or (fight.cursor and moment > steps[fight.cursor - 1].moment):
            # Its count has passed, so it waits for the next round.
            steps.insert(0, placed)
            fight.cursor += 1
            return
        at = fight.cursor
        while at < len(steps) and steps[at].starts_turn and steps[at].moment >= moment:
            at += 1
        steps.insert(at, placed)


class RollEachRound(Rule):
    def between_rounds(self, fight: Fight) -> None:
        fight.rules.initiative.forget(fight)
