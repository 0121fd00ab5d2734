"""Effects on ground.

A zone is an effect on its maker, whose numbers say where it lies. So it is copied, saved, timed and dispelled as any
other. Each creature in it bears a child of that effect, which has the rules that were written for the zone.
"""

from __future__ import annotations

from typing import Final

from rulewright.abilities import events
from rulewright.abilities.ability import Part
from rulewright.abilities.conditions import ALWAYS
from rulewright.abilities.effects import WrittenEffect
from rulewright.abilities.lasting import AWAY
from rulewright.abilities.moment import Moment, Origin, Run
from rulewright.abilities.selectors import ANYONE
from rulewright.abilities.state_steps import good_of
from rulewright.abilities.triggers import Entering, Stepping
from rulewright.engine.basic_commands import END_TURN, Move
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left, shift
from rulewright.engine.powers import takes_hold
from rulewright.engine.rule import Rule
from rulewright.engine.use import Use
from rulewright.space.geometry import Geometry
from rulewright.space.grid import Grid
from rulewright.tactics.areas import clear_of_friends

SHAPES: Final = ("radius", "sphere", "cube", "square", "wall")
_FEET_FOR_EACH: Final = (5, 5, 5, 5, 20)
"""With no map, a zone holds one creature for each so many feet of its size."""
WALL: Final = 4


def inside(zone: str) -> str:
    return f"inside {zone}"


class Area:
    """`center` is a place, unless it `follows` its maker. A wall runs from there, rightward or, if `upright`, down.

    A sixth number is the place among its maker's powers of the one that made it.
    """

    def __init__(self, numbers: tuple[int, ...]) -> None:
        self.shape, self.feet, self.center = numbers[0], numbers[1], numbers[2]
        self.follows, self.upright = numbers[3] > 0, numbers[4] > 0

    @property
    def room(self) -> int:
        return max(1, self.feet // _FEET_FOR_EACH[self.shape])

    @property
    def reach(self) -> int:
        return self.feet if self.shape < 2 else self.feet // 2

    def has_square(self, space: Geometry, square: int) -> bool:
        terrain = space.terrain
        across, down = terrain.x[square] - terrain.x[self.center], terrain.y[square] - terrain.y[self.center]
        if terrain.squares[square].wall:
            return False
        if self.shape == WALL:
            return not (across if self.upright else down) and 0 <= 5 * (down if self.upright else across) < self.feet
        apart = space.apart(abs(across), abs(down)) if self.shape < 2 else max(abs(across), abs(down))
        return 5 * apart <= self.reach and space.sight.sees(self.center, square)

    def squares(self, space: Geometry, maker: Creature) -> list[int]:
        everywhere = range(len(space.terrain.squares))
        if not self.follows:
            return [square for square in everywhere if self.has_square(space, square)]
        area = Area((self.shape, self.feet, maker.place, 0, 0))
        return area.squares(space, maker)

    def covers(self, fight: Fight, maker: Creature, creature: Creature, place: int) -> bool:
        space = fight.space.bare()
        if self.follows:
            return space.in_range(creature, place, maker, self.reach)
        if not isinstance(space, Geometry):
            return abs(place - self.center) <= (0 if self.shape == WALL else self.reach)
        return any([self.has_square(space, square) for square in space.squares_of(creature, place)])


def _harms(fight: Fight, creature: Creature, marker: Effect, origin: Origin) -> bool:
    now = Moment(fight, creature, creature)
    now.effect, now.run = marker, Run(origin, creature, creature)
    return good_of(now, now.run, marker.name) <= 0


class Zone(Rule):
    as_bystander: tuple[str, ...] = ("before_move", "after_move", "start_of_turn", "endangers")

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
        if members is not None and not members.is_on_its_side(maker, creature):
            return False
        if (
            members is not None
            and members.that is not None
            and not members.suits(Moment(fight, maker, maker), creature)
        ):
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
        found = ([] if aim is maker else [aim]) + found[: area.room - int(aim is not maker)]
        takes_friends = self.rules.members is not None and self.rules.members.side == ANYONE
        return clear_of_friends(fight, maker, found) if takes_friends and side != maker.side else found

    def _passes_by(self, fight: Fight, maker: Creature, zone: Effect, creature: Creature) -> bool:
        """Its spell is resisted once, and for as long as it lasts."""
        resisted = f"_resists {self.name}"
        if creature.effect_from(resisted, maker.index) is not None:
            return True
        for power in [maker.own_sheet.powers[at] for at in zone.numbers[5:6] if 0 <= at < len(maker.own_sheet.powers)]:
            if not self.rules.solid and not takes_hold(fight, Use(maker, power, [creature]), creature):
                fight.add_effect(creature, Effect(resisted, maker.index, parent=self.name))
                return True
        return False

    def admit(self, fight: Fight, maker: Creature, zone: Effect, creature: Creature) -> Effect | None:
        if self._passes_by(fight, maker, zone, creature):
            return None
        marker = Effect(self.marker, maker.index, parent=self.name, magical=zone.magical, figures=zone.figures)
        fight.add_effect(creature, marker)
        if self.rules.solid and not fight.space.is_map:
            fight.add_effect(creature, Effect(AWAY, maker.index, parent=self.name, magical=zone.magical))
            fight.emit(events.WALLED_OFF, creature)
        return marker

    def imposed(self, fight: Fight, creature: Creature) -> None:
        self.restored(fight, creature)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        self.restored(fight, creature)

    def restored(self, fight: Fight, creature: Creature) -> None:
        if self.rules.solid and fight.space.is_map:
            _raise_walls(fight, creature)

    def _review(self, fight: Fight, maker: Creature, creature: Creature, place: int, of_its_own_accord: bool) -> None:
        zone = maker.effect(self.name)
        if zone is None or not zone.numbers or self.rules.solid:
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
            if marker is not None and of_its_own_accord and type(part) is Entering:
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
        if fight.space.is_map or not self._follows(maker):
            return
        # Where nobody moves, it matters only whether the one whose turn it is has come to be inside.
        for other in [creature] if fight.space.engaged else fight.creatures:
            self._review(fight, maker, other, other.place, False)

    def endangers(self, fight: Fight, mover: Creature, path: list[int]) -> bool:
        maker = fight.bystander
        zone = maker.effect(self.name)
        if zone is None or not zone.numbers or mover.has(self.marker):
            return False
        area = Area(zone.numbers)
        if area.follows or not any([self.takes(fight, maker, area, mover, place) for place in path]):
            return False
        return _harms(fight, mover, Effect(self.marker, maker.index, figures=zone.figures), self.rules.origin)

    def _follows(self, maker: Creature) -> bool:
        zone = maker.effect(self.name)
        return zone is not None and len(zone.numbers) > 0 and zone.numbers[3] > 0

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if creature.presence is not Presence.HERE or (self._follows(creature) and not creature.in_play):
            fight.remove_effect(creature, self.name)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        if not self._follows(creature):
            fight.remove_effect(creature, self.name)


class Leaving(Part):
    """The first part of a zone that stays put: those that it harms walk out of it."""

    def __init__(self, origin: Origin) -> None:
        super().__init__(origin, ALWAYS)

    def _areas(self, fight: Fight, creature: Creature) -> list[tuple[Creature, Effect, Area]]:
        found: list[tuple[Creature, Effect, Area]] = []
        for marker in creature.effects_named(self.origin.effect) if creature.able and creature.hooks.slowness else []:
            zone = None if marker.source == NOBODY else fight.creatures[marker.source].effect(marker.parent)
            if zone is not None and zone.numbers and not Area(zone.numbers).follows:
                found.append((fight.creatures[marker.source], marker, Area(zone.numbers)))
        return found

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        """Where nobody has a place, that takes no move, and counts as one step."""
        for _, marker, _ in self._areas(fight, creature) if fight.space.engaged else []:
            if _harms(fight, creature, marker, self.origin):
                for part in fight.rules.conditions[marker.name].parts:
                    if isinstance(part, Stepping):
                        part.for_creature(fight, creature)
                fight.expire(creature, marker)

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        space, feet = fight.space, feet_left(fight, creature)
        if planned is not END_TURN or space.engaged or feet < 5:
            return None
        for maker, marker, area in self._areas(fight, creature):
            if not _harms(fight, creature, marker, self.origin):
                continue
            near = [creature.place + side * step for step in range(5, feet + 1, 5) for side in (1, -1)]
            for place in space.reachable(fight, creature, feet) if isinstance(space, Grid) else near:
                move = Move(creature.index, place)
                if not area.covers(fight, maker, creature, place) and not move.obstacle(fight, creature):
                    return move
        return None

    def describe(self) -> str:
        return ""


def zones_on_the_map(fight: Fight) -> list[tuple[Creature, Effect, Zone, list[int]]]:
    """Each with its maker, its effect on that, and its squares."""
    space = fight.space.bare()
    found: list[tuple[Creature, Effect, Zone, list[int]]] = []
    for maker in fight.creatures:
        for effect in maker.effects:
            zone = fight.rules.conditions.get(effect.name)
            if isinstance(zone, Zone) and isinstance(space, Geometry) and effect.numbers:
                found.append((maker, effect, zone, Area(effect.numbers).squares(space, maker)))
    return found


def _raise_walls(fight: Fight, maker: Creature) -> None:
    """One that stands where a wall rises is pushed out: a friend to the maker's side, and a foe to the other."""
    walls = frozenset([each for _, _, zone, squares in zones_on_the_map(fight) if zone.rules.solid for each in squares])
    bare = fight.space.bare()
    space = fight.space = bare.with_walls(walls)
    for creature in fight.creatures:
        if isinstance(space, Geometry) and creature.in_play and not space.footing(creature).spans[creature.place]:
            sign = 1 if creature.side == maker.side else -1
            near = [at for at in range(len(space.terrain.squares)) if bare.distance_at(creature, at, creature) <= 5]
            free = [at for at in near if space.may_stand(fight, creature, at)]
            if free:
                shift(fight, creature, min([(sign * bare.distance_at(creature, at, maker), at) for at in free])[1])
