"""Flying a course, square by square, within what a flier's maneuverability allows."""

from __future__ import annotations

from typing import Final

from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.events import FLIES
from rulewright.engine.fight import Fight
from rulewright.engine.ground import MANEUVERABILITY
from rulewright.engine.movement import arrive, feet_left
from rulewright.space.footing import STEP
from rulewright.space.grid import Grid
from rulewright.space.terrain import ACROSS, DIRECTIONS, DOWN

LEGS: Final = (*DIRECTIONS, "ahead", "back", "climb", "steep", "up", "dive", "down")
"""`climb` and `dive` go at 45 degrees and `steep` at 60. The feet of those, and of `up` and `down`, are height."""
FLOWN: Final = declare("flown forward", Reset.FIGHT, Audience.NOBODY)
_HEADING: Final = declare("heading", Reset.FIGHT, Audience.NOBODY)
_STRAIGHT: Final = declare("flown straight", Reset.FIGHT, Audience.NOBODY)
_LEVEL_OWED: Final = declare("level flight owed", Reset.FIGHT, Audience.NOBODY)
_ANY: Final = 8


class Wings:
    """Turns are in eighths of a circle, and angles in degrees."""

    def __init__(
        self, free_turn: int, run: int, paid_turn: int, most_turn: int, climb: int, dive: int, level: int
    ) -> None:
        self.free_turn = free_turn
        self.run = run
        """The feet to fly for each free turn."""
        self.paid_turn = paid_turn
        """What 5 ft of speed buys on the spot."""
        self.most_turn = most_turn
        self.climb = climb
        self.dive = dive
        self.level = level
        """The feet between a dive and a climb."""
        self.hovers = climb == 90


WINGS: Final = {
    "perfect": Wings(_ANY, 0, _ANY, _ANY, 90, 90, 0),
    "good": Wings(2, 5, 2, _ANY, 90, 90, 0),
    "average": Wings(1, 5, 1, 2, 60, 90, 5),
    "poor": Wings(1, 5, 0, 1, 45, 45, 10),
    "clumsy": Wings(1, 10, 0, 1, 45, 45, 20),
}


class Course:
    """Works a flight out without flying it. `problem` says why it cannot be flown."""

    def __init__(self, grid: Grid, flier: Creature, legs: list[tuple[str, int]]) -> None:
        self._grid = grid
        rating = flier.sheet.maneuverability if MANEUVERABILITY in grid.map_rules else "perfect"
        self._flier = f"a flier of {rating} maneuverability"
        self._wings = WINGS[rating]
        self._spans = grid.footing(flier).spans
        aloft = grid.is_aloft(flier)
        self.heading = flier.get(_HEADING) - 1 if aloft else -1
        self.straight = flier.get(_STRAIGHT) if aloft else 0
        self.level_owed = flier.get(_LEVEL_OWED) if aloft else 0
        self.place = flier.place
        self.height = flier.height
        self.steps: list[tuple[int, int]] = []
        self.cost = 0
        self.forward = 0
        self.problem = ""
        for leg, feet in legs:
            self.problem = self.problem or self._fly(leg, feet)

    def _fly(self, leg: str, feet: int) -> str:
        wings = self._wings
        if leg in DIRECTIONS:
            return self._turn(DIRECTIONS.index(leg)) or self._level(feet, self.heading)
        if leg == "back" and not wings.hovers:
            return f"{self._flier} cannot fly backward"
        if leg in ("climb", "steep", "up") and (45 if leg == "climb" else 60 if leg == "steep" else 90) > wings.climb:
            return f"{self._flier} climbs at no more than {wings.climb} degrees"
        if leg == "down" and wings.dive < 90:
            return f"{self._flier} dives at no more than {wings.dive} degrees"
        if self.heading < 0 and leg not in ("up", "down"):
            return "it has no heading yet: begin with a direction, such as 'e 0'"
        if leg == "back":
            self.cost += STEP * int(wings.run > 0 and len(self.steps) > 0)
            return self._level(feet, (self.heading + 4) % 8)
        return self._level(feet, self.heading) if leg == "ahead" else self._slope(leg, feet)

    def _turn(self, heading: int) -> str:
        wings = self._wings
        turn = 0 if self.heading < 0 else min((heading - self.heading) % 8, (self.heading - heading) % 8)
        self.heading = heading
        if not turn:
            return ""
        owed = max(0, turn - (wings.free_turn if self.straight >= wings.run else 0))
        if turn > wings.most_turn:
            return f"{self._flier} turns at most {45 * wings.most_turn} degrees in a square"
        if owed and not wings.paid_turn:
            return f"{self._flier} flies {wings.run} ft for each turn of 45 degrees"
        if owed:
            # One that can hover may always reverse for 5 ft.
            self.cost += STEP if turn == 4 else STEP * -(-owed // wings.paid_turn)
        self.straight = 0
        return ""

    def _stride(self, direction: int) -> int:
        return STEP * 3 // 2 if direction % 2 and self._grid.alternating else STEP

    def _level(self, feet: int, direction: int) -> str:
        gone = 0
        while (gone + self._stride(direction)) // STEP * 5 <= feet and gone // STEP * 5 < feet:
            gone += self._stride(direction)
            problem = self._go(direction, 0, self._stride(direction))
            if problem:
                return problem
            self.level_owed = max(0, self.level_owed - 5)
        return ""

    def _slope(self, leg: str, feet: int) -> str:
        rising = leg in ("climb", "steep", "up")
        if rising and self.level_owed:
            return f"{self._flier} flies {self._wings.level} ft level between a dive and a climb"
        for step in range(feet // 5):
            onward = leg in ("climb", "dive") or (leg == "steep" and step % 2 == 0)
            stride = self._stride(1) if onward else STEP
            cost = (stride * 2 if self._wings.run else stride) if rising else stride // 2
            problem = self._go(self.heading if onward else -1, 5 if rising else -5, cost)
            if problem:
                return problem
        self.level_owed = 0 if rising else self._wings.level
        return ""

    def _go(self, direction: int, rise: int, cost: int) -> str:
        terrain = self._grid.terrain
        if direction >= 0:
            place = terrain.at(terrain.x[self.place] + ACROSS[direction], terrain.y[self.place] + DOWN[direction])
            if place < 0 or not self._spans[place]:
                return f"after {terrain.name(self.place)} a wall or the map's edge is in the way"
            self.place = place
            self.straight = min(10, self.straight + 5)
            self.forward += self._stride(direction)
        self.height += rise
        square = terrain.squares[self.place]
        if self.height < square.floor or (square.ceiling and self.height >= square.floor + square.ceiling):
            what = "ground" if self.height < square.floor else "ceiling"
            return f"at {terrain.name(self.place)} the {what} is in the way"
        self.cost += cost
        self.steps.append((self.place, self.height))
        return ""

    def movement(self, flier: Creature) -> int:
        """A move is counted in feet of walking, so flight takes its share of that."""
        return -(-(self.cost // STEP * 5) * max(5, flier.sheet.speed) // max(5, flier.sheet.fly))


class Fly(Command):
    def __init__(self, actor: int, grid: Grid, legs: list[tuple[str, int]]) -> None:
        self.actor = actor
        self.grid = grid
        self.legs = legs

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.sheet.fly:
            return f"{creature.name} cannot fly"
        course = Course(self.grid, creature, self.legs)
        if course.problem:
            return course.problem
        if course.movement(creature) > feet_left(fight, creature):
            left = feet_left(fight, creature) * creature.sheet.fly // max(5, creature.sheet.speed)
            return f"that takes {course.cost // STEP * 5} ft of flying speed, and {creature.name} has {left} ft left"
        landing = course.height == self.grid.terrain.squares[course.place].floor
        if landing and not self.grid.may_stand(fight, creature, course.place):
            return f"there is no room to land at {self.grid.name(course.place)}"
        return ""

    def run(self, fight: Fight) -> None:
        flier = fight.creatures[self.actor]
        course, origin = Course(self.grid, flier, self.legs), flier.place
        fight.rules.actions.move(flier, course.movement(flier))
        for place, height in course.steps:
            for rule in flier.hooks.before_move:
                rule.before_move(fight, flier, place)
            if not flier.standing:
                break
            flier.place, flier.height = place, height
        flier.set(_HEADING, course.heading + 1)
        flier.set(_STRAIGHT, course.straight)
        flier.set(_LEVEL_OWED, course.level_owed)
        flier.add(FLOWN, course.forward // STEP * 5)
        self.grid.put(fight, flier, flier.place)
        heading = f", heading {DIRECTIONS[course.heading].upper()}" if course.heading >= 0 else ""
        fight.emit(FLIES, flier, self.grid.name(flier.place), flier.height, heading)
        arrive(fight, flier, origin)

    def words(self, fight: Fight) -> str:
        return " ".join(["fly", *[f"{leg} {feet}" for leg, feet in self.legs]])
