"""Surprise, and turns that go round the table."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import INITIATIVE
from rulewright.engine.creature import FOES, PARTY, Creature
from rulewright.engine.effects import NOBODY, SURPRISED
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.setup import GM_SEAT
from rulewright.engine.slots import Initiative
from rulewright.engine.steps import Step, StepKind
from rulewright.rulesets.common.rules.conditions import Condition, advantage, by_name
from rulewright.rulesets.common.rules.initiative import RollEachRound, initiative_modifier, is_gone, roll_initiative
from rulewright.rulesets.shadowdark.rules import events

DESCENDING: Final = "shadowdark.initiative.descending"
GM: Final = NOBODY
_UNROLLED: Final = -99


def _seat_of(creature: Creature) -> int:
    """Each of the party has a seat, known by its index. All the foes share the GM's."""
    return creature.index if creature.side == PARTY else GM


def _ring(fight: Fight) -> list[int]:
    seats = [creature.index for creature in fight.creatures if creature.side == PARTY]
    seats.insert(fight.get(GM_SEAT) - 1 if fight.get(GM_SEAT) else len(seats), GM)
    return seats


def _from(seats: list[int], first: int) -> list[int]:
    at = seats.index(first)
    return seats[at:] + seats[:at]


def _turns(fight: Fight, seat: int, total: int) -> list[Step]:
    return [Step(StepKind.TURN, creature.index, total) for creature in fight.creatures if _seat_of(creature) == seat]


def _totals(fight: Fight) -> dict[int, int]:
    return {_seat_of(fight.creatures[step.who]): step.moment for step in fight.steps if step.starts_turn}


class Chaos(RollEachRound):
    id: ClassVar[str] = "shadowdark.base.mode.chaos"
    summary: ClassVar[str] = "New initiative every round."


class Clockwise(Initiative):
    id: ClassVar[str] = "shadowdark.initiative"
    summary: ClassVar[str] = "The highest Dexterity check starts, and play goes round the table. Monsters share a turn."
    shape: ClassVar[str] = "ring"

    def conditions(self) -> dict[str, Rule]:
        return by_name(Condition(SURPRISED, advantage("attackers")))

    def open(self, fight: Fight) -> None:
        caught = {creature.side for creature in fight.creatures if creature.has(SURPRISED)}
        if not caught:
            return
        for seat in [*_from(_ring(fight), GM)[1:], GM]:
            for step in _turns(fight, seat, 0):
                creature = fight.creatures[step.who]
                if not creature.has(SURPRISED) and (FOES if creature.side == PARTY else PARTY) in caught:
                    fight.steps.append(step)
        if fight.steps:
            fight.emit(events.SURPRISE_TURNS)

    def plan(self, fight: Fight) -> None:
        if fight.round == 1:
            fight.steps = []
            for creature in fight.creatures:
                fight.remove_effect(creature, SURPRISED)
        if not fight.steps:
            fight.steps = [Step(StepKind.ROLL, seat) for seat in _ring(fight)]
        elif len(fight.steps) < len(fight.creatures):
            self._arrange(fight, _totals(fight))

    def take(self, fight: Fight, step: Step) -> None:
        if step.kind is StepKind.ROLL:
            fight.steps += _turns(fight, step.who, self._roll(fight, step.who))
            if fight.steps and fight.steps[0].kind is StepKind.ROLL:
                return
        totals = _totals(fight)
        top = max(totals.values())
        leaders = [seat for seat in totals if totals[seat] == top]
        if step.kind is StepKind.ROLL_OFF:
            fight.emit(events.TIED_FOR_FIRST)
            rolled = {seat: self._roll(fight, seat) for seat in leaders}
            winners = [seat for seat in leaders if rolled[seat] == max(rolled.values())]
            if len(winners) < len(leaders):
                for seat in winners:
                    totals[seat] += 1
            leaders = winners
        self._arrange(fight, totals)
        if len(leaders) > 1 and top > _UNROLLED:
            fight.steps.insert(0, Step(StepKind.ROLL_OFF))

    def _roll(self, fight: Fight, seat: int) -> int:
        saved_table = [creature for creature in fight.creatures if _seat_of(creature) == seat and not is_gone(creature)]
        if not saved_table:
            return _UNROLLED
        if seat != GM:
            return roll_initiative(fight, saved_table[0])
        best = max([initiative_modifier(fight, creature) for creature in saved_table])
        face = fight.chance.die(GM, INITIATIVE, 20)
        fight.emit(events.GM_INITIATIVE_ROLLED, face, best, face + best)
        return face + best

    def _arrange(self, fight: Fight, totals: dict[int, int]) -> None:
        seats = _ring(fight)
        ranked = sorted([(-totals.get(seat, _UNROLLED), at) for at, seat in enumerate(seats)])
        order = [seats[at] for _, at in ranked]
        if DESCENDING not in fight.rules.switches:
            order = _from(seats, order[0])
        fight.steps = [step for seat in order for step in _turns(fight, seat, totals.get(seat, _UNROLLED))]
