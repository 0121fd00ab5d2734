"""Going from place to place."""

from __future__ import annotations

from rulewright.engine.creature import Creature
from rulewright.engine.events import MOVES, PLACED
from rulewright.engine.fight import Fight


def speed_of(creature: Creature) -> int:
    feet = creature.sheet.speed
    for rule in creature.hooks.speed:
        feet = rule.speed(creature, feet)
    return feet


def feet_left(fight: Fight, creature: Creature) -> int:
    if creature.hooks.slowness == 1:
        return creature.movement
    slowness = fight.rules.actions.slowness(creature)
    return creature.movement // slowness if slowness else 0


def _is_free(creature: Creature) -> bool:
    return creature.able and creature.hooks.slowness > 0


def walk(fight: Fight, mover: Creature, path: list[int]) -> None:
    """Takes the steps, spending movement, until they end or something stops it."""
    origin, feet = mover.place, 0
    trail = [origin]
    # The GM may force a move on one that was not free to begin with.
    free = _is_free(mover)
    for place in path:
        for rule in mover.hooks.before_move:
            rule.before_move(fight, mover, place)
        if fight.watched:
            for bystander in fight.creatures:
                for rule in bystander.hooks.as_bystander.before_move:
                    fight.watcher = bystander.index
                    rule.before_move(fight, mover, place)
        if free and not _is_free(mover):
            break
        slowness = fight.rules.actions.slowness(mover)
        stride = fight.space.step(fight, mover, place)
        fight.rules.actions.move(mover, fight.rules.actions.slowed(stride, 1, slowness))
        feet += stride
        if fight.log is not None:
            trail.append(place)
    fight.space.put(fight, mover, mover.place)
    if fight.log is not None and feet:
        covered = fight.space.length_of(trail) or feet
        square = fight.space.name(mover.place) if fight.space.is_map else ""
        fight.emit(MOVES, mover, mover.standing, covered, square, covered != feet, feet)
    arrive(fight, mover, origin)


def shift(fight: Fight, creature: Creature, place: int) -> None:
    """A move that takes no movement and no steps: a push, a sidestep, a teleport."""
    origin = creature.place
    if place != origin:
        fight.space.put(fight, creature, place)
        fight.emit(PLACED, creature, fight.space.name(place))
        arrive(fight, creature, origin)


def push(fight: Fight, source: Creature, target: Creature, feet: int) -> None:
    shift(fight, target, fight.space.pushed(fight, source, target, feet))


def arrive(fight: Fight, mover: Creature, origin: int) -> None:
    for rule in mover.hooks.after_move:
        rule.after_move(fight, mover, origin)
    if fight.watched:
        for bystander in fight.creatures:
            for rule in bystander.hooks.as_bystander.after_move:
                fight.watcher = bystander.index
                rule.after_move(fight, mover, origin)
