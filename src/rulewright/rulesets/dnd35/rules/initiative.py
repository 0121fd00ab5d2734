"""Initiative, the surprise round, newcomers, and being flat-footed."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import SURPRISED, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.steps import Step, StepKind
from rulewright.rulesets.common.rules.conditions import Condition, by_name
from rulewright.rulesets.common.rules.initiative import Cycle, RollEachRound, initiative_modifier
from rulewright.rulesets.common.rules.saddle import RIDDEN
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.stats import has_trait

SAPIENT_MOUNTS: Final = "dnd35.variant.sapient-mounts"
FLAT_FOOTED: Final = "flat-footed"
"""On a mount, with its rider as the source."""
AHEAD_OF: Final = "_ahead of"
"""From the next round on, its bearer's count is just before its source's."""
HELD_BACK: Final = declare("actions held back", Reset.FIGHT, Audience.NOBODY)
_ARRIVING: Final = "_arriving aware"
_BEFORE_ALL: Final = 1_000_000
_ANIMAL_INTELLIGENCE: Final = 2


class FlatFooted(Condition):
    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not (strike.target.sheet.traits and has_trait(strike.target, "uncanny dodge")):
            strike.lose_dexterity(FLAT_FOOTED)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if fight.round:
            fight.remove_effect(creature, FLAT_FOOTED)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, FLAT_FOOTED)


def turn_of(fight: Fight, who: int) -> int:
    """Where the creature's turn is among the steps, or -1."""
    for at, step in enumerate(fight.steps):
        if step.who == who and step.starts_turn:
            return at
    return -1


def _put_ahead(fight: Fight, who: int, other: int) -> None:
    if turn_of(fight, other) >= 0 and who != other:
        fight.steps = [step for step in fight.steps if step.who != who]
        at = turn_of(fight, other)
        fight.steps.insert(at, Step(StepKind.TURN if fight.round else StepKind.PARTIAL, who, fight.steps[at].moment))


class InitiativeCount(Cycle):
    """Those whose place depends on others' rolls are seated by a step of the kind `PICK`, once all have rolled."""

    id: ClassVar[str] = "dnd35.initiative"
    summary: ClassVar[str] = "d20 + Dexterity once, after a surprise round. All are flat-footed until they act."

    def __init__(self) -> None:
        self.sapient_mounts = False

    def bind(self, switches: dict[str, str]) -> None:
        self.sapient_mounts = SAPIENT_MOUNTS in switches

    def conditions(self) -> dict[str, Rule]:
        return by_name(FlatFooted(FLAT_FOOTED), Condition(SURPRISED))

    def open(self, fight: Fight) -> None:
        aware = [creature for creature in fight.creatures if not creature.has(SURPRISED)]
        if len(aware) < len(fight.creatures):
            fight.steps = [Step(StepKind.ROLL, creature.index) for creature in aware]
            if aware:
                fight.emit(events.SURPRISE_ROUND)
            self._await_seats(fight, [creature for creature in aware if self._is_steered(creature)])
        for creature in fight.creatures:
            fight.remove_effect(creature, SURPRISED)
            fight.add_effect(creature, Effect(FLAT_FOOTED))

    def precedence(self, fight: Fight, creature: Creature) -> int:
        return initiative_modifier(fight, creature)

    def join(self, fight: Fight, creature: Creature) -> None:
        fight.add_effect(creature, Effect(FLAT_FOOTED if creature.has(SURPRISED) else _ARRIVING))
        fight.remove_effect(creature, SURPRISED)
        fight.emit(events.ACTS_NEXT_ROUND)

    def plan(self, fight: Fight) -> None:
        super().plan(fight)
        unseated: list[Creature] = []
        for creature in fight.creatures:
            if not creature.effects:
                continue
            ahead = creature.effect(AHEAD_OF)
            if ahead is not None:
                fight.remove_effect(creature, AHEAD_OF)
                _put_ahead(fight, creature.index, ahead.source)
            if creature.has(_ARRIVING) or self._is_steered(creature):
                unseated.append(creature)
        self._await_seats(fight, unseated)

    def _is_steered(self, creature: Creature) -> bool:
        sapient = (
            self.sapient_mounts and creature.sheet.abilities.get("int", _ANIMAL_INTELLIGENCE) > _ANIMAL_INTELLIGENCE
        )
        return creature.has(RIDDEN) and not sapient

    def _await_seats(self, fight: Fight, creatures: list[Creature]) -> None:
        if creatures:
            waiting = [creature.index for creature in creatures]
            steps = [step for step in fight.steps if step.who not in waiting]
            steps.insert(len([step for step in steps if step.ranks]), Step(StepKind.PICK, moment=_BEFORE_ALL))
            fight.steps = steps

    def take(self, fight: Fight, step: Step) -> None:
        if step.kind is not StepKind.PICK:
            super().take(fight, step)
        elif any([creature.has(_ARRIVING) for creature in fight.creatures]) and fight.round:
            self._seat_newcomers(fight)
        else:
            for creature in fight.creatures:
                ridden = creature.effect(RIDDEN)
                if ridden is not None and self._is_steered(creature):
                    _put_ahead(fight, creature.index, ridden.source)

    def _seat_newcomers(self, fight: Fight) -> None:
        moment = 1 + max([step.moment for step in fight.steps] or [0])
        ranked = sorted([(-c.score("dex"), c.index) for c in fight.creatures if c.has(_ARRIVING)])
        seats: list[Step] = []
        for at, (dexterity, who) in enumerate(ranked):
            fight.remove_effect(fight.creatures[who], _ARRIVING)
            seats.append(Step(StepKind.TURN, who, moment, at > 0 and ranked[at - 1][0] == dexterity))
        ties = [Step(StepKind.ROLL_OFF)] if any([seat.simultaneous for seat in seats]) else []
        fight.steps = [*ties, Step(StepKind.PICK, moment=_BEFORE_ALL), *seats, *fight.steps]


class InitiativeEachRound(RollEachRound):
    id: ClassVar[str] = "dnd35.variant.initiative-each-round"
    summary: ClassVar[str] = "Initiative is rolled each round, at -2 for each action put off to later in a round."

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.skill == "initiative":
            roll.add(-2 * roll.roller.get(HELD_BACK), "delayed or readied")
