"""Whom to attack."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from rulewright.engine.basic_commands import can_be_targeted
from rulewright.engine.chance import WHIM
from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.fight import Fight
from rulewright.tactics.estimates import threat

STYLES: Final = ("nearest", "weakest", "strongest", "casters", "random")
ANY_DISTANCE: Final = 1_000_000


def is_fair_game(attacker: Creature, other: Creature) -> bool:
    if other.side == attacker.side or other.presence is not Presence.HERE:
        return False
    if other.status is not Status.UP and (other.status is Status.DEAD or not attacker.sheet.attacks_fallen):
        return False
    return can_be_targeted(other)


def is_lulled(fight: Fight, creature: Creature) -> bool:
    """Whether it is out of the fight until something hurts it."""
    for effect in creature.effects:
        condition = fight.rules.conditions.get(effect.name)
        if condition is not None and (condition.ends_when_hurt or (effect.until_hurt and condition.incapacitates)):
            return True
    return False


def pick_target(fight: Fight, attacker: Creature, within: int) -> Creature | None:
    """By the creature's style, among the foes within that many feet."""
    style = attacker.sheet.targeting
    if style == "weakest":
        return _weakest(fight, attacker, fight.opposing(attacker), within)
    if style == "nearest":
        return nearest_target(fight, attacker, within)
    space, opposing = fight.space, fight.opposing(attacker)
    foes = [c for c in opposing if is_fair_game(attacker, c) and space.distance(attacker, c) <= within]
    return pick_among(fight, attacker, foes)


def pick_among(fight: Fight, attacker: Creature, foes: list[Creature]) -> Creature | None:
    style = attacker.sheet.targeting
    if len(foes) < 2:
        return foes[0] if foes else None
    if style == "weakest":
        return _weakest(fight, attacker, foes, ANY_DISTANCE)
    if style == "random":
        return foes[fight.chance.die(attacker.index, WHIM, len(foes)) - 1]
    if style == "strongest":
        return _strongest(foes)
    if style == "casters":
        foes = [foe for foe in foes if any(power.level >= 0 for power in foe.sheet.powers)] or foes
    return _nearest(fight, attacker, foes, ANY_DISTANCE)


def nearest_target(fight: Fight, attacker: Creature, within: int) -> Creature | None:
    return _nearest(fight, attacker, fight.opposing(attacker), within)


def _weakest(fight: Fight, attacker: Creature, foes: list[Creature], within: int) -> Creature | None:
    best: Creature | None = None
    for other in foes:
        if other.status is Status.DEAD:
            continue
        if (best is None or other.hp < best.hp) and is_fair_game(attacker, other):
            if fight.space.distance(attacker, other) <= within:
                best = other
    return best


def _strongest(foes: list[Creature]) -> Creature:
    """The most hit points left; of equals, the hardest hitter."""
    best = foes[0]
    for foe in foes:
        if foe.hp > best.hp or (foe.hp == best.hp and foe.sheet is not best.sheet and threat(foe) > threat(best)):
            best = foe
    return best


def _nearest(fight: Fight, attacker: Creature, foes: list[Creature], within: int) -> Creature | None:
    """The two lines pair off: of several as near, it takes its opposite number or else the next one along."""
    best: Creature | None = None
    least = within + 1
    count = i64(len(foes))
    for step in range(count):
        foe = foes[(attacker.index + step) % count]
        if foe.status is Status.DEAD or not is_fair_game(attacker, foe):
            continue
        distance = fight.space.distance(attacker, foe)
        if distance < least:
            if distance <= 5:
                return foe
            best, least = foe, distance
    return best
