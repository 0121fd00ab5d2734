"""Flasks that break, and harm those near where they land."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import forbidden, unaffordable
from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.d20 import Strike, new_roll
from rulewright.engine.damage import inflict
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Cost, Routine
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.actions import CombatAction
from rulewright.rulesets.dnd35.rules.contests import attack_roll
from rulewright.rulesets.dnd35.rules.opportunity import provoke
from rulewright.space.grid import Grid

SPLASH: Final = "splash"
_SCATTER: Final = Purpose("scatter")
_CLOCKWISE: Final = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_INTERSECTION_AC: Final = 5


def _square(fight: Fight, place: int) -> tuple[int, int]:
    """Open ground is one row of squares."""
    space = fight.space
    return (space.terrain.x[place], space.terrain.y[place]) if isinstance(space, Grid) else (place // 5, 0)


def _splash_damage(fight: Fight, thrower: Creature, attack: Attack, victim: Creature) -> None:
    if victim.presence is Presence.HERE and attack.damage:
        harm = Harm(victim, thrower)
        harm.add(1, attack.damage[0].kind)
        inflict(fight, harm)


def _burst(fight: Fight, thrower: Creature, attack: Attack, x: int, y: int, beyond: int) -> None:
    """Over the square at x and y, those before it, and `beyond` more after it."""
    space = fight.space
    for victim in fight.creatures:
        places = space.squares_of(victim, victim.place) if isinstance(space, Grid) else [victim.place]
        squares = [_square(fight, place) for place in places]
        if any([-1 <= square[0] - x <= beyond and -1 <= square[1] - y <= beyond for square in squares]):
            _splash_damage(fight, thrower, attack, victim)


def _sign(number: int, other: int) -> int:
    """0 where it is small beside the other."""
    return 0 if 2 * abs(number) <= abs(other) else 1 if number > 0 else -1


def _scatter(fight: Fight, thrower: Creature, attack: Attack, place: int, feet: int, beyond: int) -> None:
    (x, y), (from_x, from_y) = _square(fight, place), _square(fight, thrower.place)
    back = (_sign(from_x - x, from_y - y), _sign(from_y - y, from_x - x))
    face = fight.chance.die(thrower.index, _SCATTER, 8)
    across, down = _CLOCKWISE[((_CLOCKWISE.index(back) if back in _CLOCKWISE else 0) + face - 1) % 8]
    squares = max(1, -(-feet // attack.normal_range))
    fight.emit(events.GOES_ASTRAY, face, 5 * squares)
    _burst(fight, thrower, attack, x + across * squares, y + down * squares, beyond)


class Splashes(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        space, target = fight.space, strike.target
        if SPLASH not in strike.attack.tags or strike.melee or space.engaged:
            return
        if not strike.success:
            _scatter(fight, strike.roller, strike.attack, target.place, space.distance(strike.roller, target), 1)
            return
        for other in fight.creatures:
            if other is not target and space.distance(target, other) <= 5:
                _splash_damage(fight, strike.roller, strike.attack, other)


class ThrowAtGround(CombatAction):
    """At the intersection that is the top left corner of a square."""

    def __init__(self, actor: int, attack: Attack, place: int) -> None:
        super().__init__(actor)
        self.attack = attack
        self.place = place

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        space = fight.space
        if not isinstance(space, Grid):
            return "there are intersections only on a map"
        if not space.sight.sees(creature.place, self.place):
            return f"{creature.name} cannot see {space.name(self.place)}"
        if space.distance_at(creature, self.place, creature) > self.attack.reach:
            return f"{self.attack.name} can be thrown {self.attack.reach} ft"
        return unaffordable(fight, creature, Cost.ACTION) or forbidden(
            fight, creature, Routine((self.attack,)), self.attack
        )

    def run(self, fight: Fight) -> None:
        creature, attack = fight.creatures[self.actor], self.attack
        fight.rules.actions.spend(creature, Cost.ACTION)
        provoke(fight, creature, "a ranged attack")
        if not creature.able:
            return
        feet = fight.space.distance_at(creature, self.place, creature)
        throw = new_roll(creature, "attack", "", _INTERSECTION_AC, f"{attack.name} at the ground,")
        throw.twenty_passes = throw.one_fails = True
        throw.modifiers = attack_roll(fight, creature, creature, replace(attack, normal_range=10_000)).modifiers
        throw.add(attack.bonus, attack.name)
        throw.add(-2 * (feet // attack.normal_range), "range")
        rolls.throw(fight, throw)
        if throw.success:
            x, y = _square(fight, self.place)
            _burst(fight, creature, attack, x, y, 0)
        else:
            _scatter(fight, creature, attack, self.place, feet, 0)

    def words(self, fight: Fight) -> str:
        return f"throw {self.attack.name} at {fight.space.name(self.place)}"
