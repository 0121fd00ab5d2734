"""Effects on ground.

A zone is an effect on its maker, whose numbers say where it lies. So it is copied, saved, timed and dispelled as any
other. Each creature in it bears a child of that effect, which has the rules that were written for the zone.
"""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events
from rulewright.abilities.durations import figures_of
from rulewright.abilities.effects import WrittenEffect
from rulewright.abilities.moment import USER, Moment, Run
from rulewright.abilities.state_steps import good_of
from rulewright.abilities.steps import Step
from rulewright.abilities.triggers import Entering
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.space.geometry import Geometry

SHAPES: Final = ("radius", "sphere", "cube", "square", "wall")
_FEET_FOR_EACH: Final = (5, 5, 5, 5, 20)
"""With no map, a zone holds one creature for each so many feet of its size."""
_WALL: Final = 4


def inside(zone: str) -> str:
    return f"inside {zone}"


class Area:
    """`center` is a place, unless it `follows` its maker. A wall that is `upright` runs down the map."""

    def __init__(self, numbers: tuple[int, ...]) -> None:
        self.shape, self.feet, self.center = numbers[0], numbers[1], numbers[2]
        self.follows, self.upright = numbers[3] > 0, numbers[4] > 0

    @property
    def room(self) -> int:
        return max(1, self.feet // _FEET_FOR_EACH[self.shape])

    @property
    def reach(self) -> int:
        return self.feet if self.shape < 2 else self.feet // 2

    def covers(self, fight: Fight, maker: Creature, creature: Creature, place: int) -> bool:
        space = fight.space
        if self.follows:
            return space.in_range(creature, place, maker, self.reach)
        if not isinstance(space, Geometry):
            return abs(place - self.center) <= (0 if self.shape == _WALL else self.reach)
        terrain = space.terrain
        for square in space.squares_of(creature, place):
            across, down = (
                abs(terrain.x[square] - terrain.x[self.center]),
                abs(terrain.y[square] - terrain.y[self.center]),
            )
            if self.shape == _WALL:
                within = not (across if self.upright else down) and 5 * max(across, down) <= self.reach
            else:
                within = 5 * (space.apart(across, down) if self.shape < 2 else max(across, down)) <= self.reach
            if within and space.sight.sees(self.center, square):
                return True
        return False


class Zone(Rule):
    as_bystander: tuple[str, ...] = ("before_move", "after_move", "start_of_turn", "end_of_turn")

    def __init__(self, name: str, rules: WrittenEffect) -> None:
        self.name = name
        self.rules = rules
        self.marker = inside(name)

    def takes(self, fight: Fight, maker: Creature, area: Area, creature: Creature, place: int) -> bool:
        members = self.rules.members
        if not creature.in_play or (
            area.follows and creature is maker and members is not None and members.side != "allies"
        ):
            return False
        if members is not None and not members.matches(Moment(fight, maker, maker), creature):
            return False
        return area.covers(fight, maker, creature, place)

    def caught(self, fight: Fight, maker: Creature, area: Area, aim: Creature) -> list[Creature]:
        """With no map, as many of one side as an area of its size takes."""
        found = [each for each in fight.creatures if self.takes(fight, maker, area, each, each.place)]
        if fight.space.is_map:
            return found
        side = aim.side if aim is not maker else 1 - maker.side
        if aim is maker and self.rules.members is not None and self.rules.members.side == "allies":
            return found
        found = [each for each in found if each.standing and each.side == side and each is not aim]
        return ([] if aim is maker else [aim]) + found[: area.room - int(aim is not maker)]

    def admit(self, fight: Fight, maker: Creature, zone: Effect, creature: Creature) -> Effect:
        marker = Effect(self.marker, maker.index, parent=self.name, magical=zone.magical, figures=zone.figures)
        fight.add_effect(creature, marker)
        return marker

    def _review(self, fight: Fight, maker: Creature, creature: Creature, place: int, of_its_own_accord: bool) -> None:
        zone = maker.effect(self.name)
        if zone is None or not zone.numbers:
            return
        area, marker = Area(zone.numbers), creature.effect_from(self.marker, maker.index)
        covered = self.takes(fight, maker, area, creature, place)
        if marker is not None and not covered:
            fight.lift(creature, marker)
        if marker is not None or not covered:
            return
        if not fight.space.is_map:
            held = [each for each in fight.creatures if each.standing and each.effect_from(self.marker, maker.index)]
            if len(held) >= area.room or (fight.space.engaged and not area.follows):
                return
        marker = self.admit(fight, maker, zone, creature)
        for part in self.rules.parts:
            if of_its_own_accord and type(part) is Entering:
                part.for_effect(fight, creature, marker)

    def before_move(self, fight: Fight, mover: Creature, place: int) -> None:
        if mover is not fight.bystander or not self._follows(mover):
            self._review(fight, fight.bystander, mover, place, True)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        maker = fight.bystander
        if creature is maker and self._follows(maker):
            for other in fight.creatures:
                self._review(fight, maker, other, other.place, False)
        else:
            self._review(fight, maker, creature, creature.place, True)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        """Others take the place of the fallen."""
        maker = fight.bystander
        if not fight.space.is_map and self._follows(maker):
            for other in fight.creatures:
                self._review(fight, maker, other, other.place, False)

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        """Where nobody has a place, one that can walk leaves a zone that stays put."""
        maker = fight.bystander
        marker = creature.effect_from(self.marker, maker.index)
        if marker is not None and fight.space.engaged and not self._follows(maker):
            if creature.able and creature.hooks.slowness:
                fight.expire(creature, marker)

    def _follows(self, maker: Creature) -> bool:
        zone = maker.effect(self.name)
        return zone is not None and len(zone.numbers) > 0 and Area(zone.numbers).follows

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if creature.presence is not Presence.HERE or (self._follows(creature) and not creature.in_play):
            fight.remove_effect(creature, self.name)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        if not self._follows(creature):
            fight.remove_effect(creature, self.name)


class MakeZone(Step):
    """It lies where the one that receives the step is. A maker has one zone of a name at a time."""

    phrase: ClassVar[str] = "make a <number> ft|feet <shape> of <zone> [around <who>] [<duration>]"
    says: ClassVar[str] = "a {number} ft {shape} of {zone} forms {around} {duration}"
    outlives: ClassVar[bool] = True

    def _plan(self, now: Moment, zone: Zone) -> tuple[tuple[int, ...], list[Creature]]:
        fight, maker = now.fight, now.user
        aim = (now.creature(self.given.who) if self.given.who else None) or now.it
        feet, shape = max(5, self.given.number.value(now)), SHAPES.index(self.given.word)
        best: tuple[tuple[int, ...], list[Creature]] = ((), [])
        most = -len(fight.creatures) * 3
        for upright in range(2 if shape == _WALL and fight.space.is_map else 1):
            numbers = (shape, feet, aim.place, int(self.given.who == USER), upright)
            caught = zone.caught(fight, maker, Area(numbers), aim)
            count = sum([-3 if each.side == maker.side else 1 for each in caught])
            if not best[0] or count > most:
                best, most = (numbers, caught), count
        return best

    def run(self, now: Moment, run: Run) -> None:
        fight, maker, name = now.fight, now.user, self.given.name
        zone = fight.rules.conditions.get(name)
        # One use makes one zone, however many it was aimed at.
        if not isinstance(zone, Zone) or (run.receivers and now.it is not run.receivers[0]):
            return
        numbers, caught = self._plan(now, zone)
        fight.remove_effect(maker, name)
        effect = Effect(name, maker.index, numbers=numbers, figures=figures_of(now, run))
        fight.emit(events.ZONE_MADE, maker, numbers[1], self.given.word, name)
        if maker.in_play and not self.given.duration.put_on(now, run, maker, effect):
            return
        if not maker.in_play:
            self.given.duration.set_on(now, run, maker, effect)
            fight.add_effect(maker, effect)
        for creature in caught:
            zone.admit(fight, maker, effect, creature)

    def worth(self, now: Moment, run: Run) -> float:
        zone, it = now.fight.rules.conditions.get(self.given.name), now.it
        if not isinstance(zone, Zone) or now.user.has(zone.name) or (run.aims and it is not run.aims[0]):
            return 0.0
        worth = 0.0
        for creature in self._plan(now, zone)[1]:
            now.it = creature
            worth += good_of(now, run, zone.marker)
        now.it = it
        return worth * (self.given.duration.turns(now) if self.given.who == USER else 1.0)

    def describe(self, it: str) -> str:
        return super().describe(it).replace(" forms", " forms" if self.given.who else f" forms at {it}", 1)
