"""The order of a round's steps.

The moment when a casting or a parry begins is a step too, so that the order alone says which blows fall after it.
"""

from __future__ import annotations

from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.steps import Step, StepKind
from rulewright.rulesets.revised1e.rules.declaring import declared_spell

SEGMENTS: Final = 20
ROUNDS_END: Final = SEGMENTS + 1


def _first_unstarted(fight: Fight) -> int:
    at = fight.cursor
    while at < len(fight.steps) and fight.steps[at].simultaneous:
        at += 1
    return at


def _casts(fight: Fight, step: Step) -> bool:
    return declared_spell(fight.creatures[step.who]) is not None


def _precedes(fight: Fight, old: Step, new: Step) -> bool:
    if old.ranks:
        return True
    if not (old.starts_turn or old.kind is StepKind.PICK):
        return False
    if old.moment != new.moment:
        return old.moment < new.moment
    # On one segment a spell is finished last, so that a blow on that segment can spoil it.
    return old.kind is StepKind.PICK or (new.starts_turn and (not _casts(fight, old) or _casts(fight, new)))


def _tie(steps: list[Step], at: int, first: int) -> None:
    if at < len(steps) and steps[at].starts_turn:
        step = steps[at]
        tied = at > first and steps[at - 1].starts_turn and steps[at - 1].moment == step.moment <= SEGMENTS
        if tied != step.simultaneous:
            steps[at] = Step(step.kind, step.who, step.moment, tied)


def insert(fight: Fight, step: Step) -> None:
    steps = fight.steps
    at = first = _first_unstarted(fight)
    while at < len(steps) and _precedes(fight, steps[at], step):
        at += 1
    steps.insert(at, step)
    _tie(steps, at, first)
    _tie(steps, at + 1, first)


def pending_turn(fight: Fight, creature: Creature) -> Step | None:
    """Its turn in this round, if that has been placed and has not begun."""
    for step in fight.steps[_first_unstarted(fight) :]:
        if step.starts_turn and step.who == creature.index:
            return step
    return None


def is_to_roll(fight: Fight, creature: Creature) -> bool:
    return not fight.round or any([s.kind is StepKind.ROLL and s.who == creature.index for s in fight.steps])


def take_out(fight: Fight, creature: Creature) -> None:
    """Removes its turn, and the start of its casting or parry, unless they have begun."""
    steps, first = fight.steps, _first_unstarted(fight)
    for at in range(len(steps) - 1, first - 1, -1):
        step = steps[at]
        if step.who == creature.index and (step.starts_turn or step.kind is StepKind.PICK):
            del steps[at]
            _tie(steps, at, first)


def segment_now(fight: Fight) -> int:
    return min(SEGMENTS, fight.steps[fight.cursor - 1].moment) if fight.cursor else 0
