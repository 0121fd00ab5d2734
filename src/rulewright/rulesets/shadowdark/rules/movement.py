"""Moves that take a check: through an enemy, up a wall, and across water."""

from __future__ import annotations

from rulewright.engine import rolls
from rulewright.engine.basic_commands import out_of_reach
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.events import FALLS
from rulewright.engine.fight import Fight
from rulewright.engine.ground import NOWHERE
from rulewright.engine.movement import feet_left, shift
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.actions import CLOSE
from rulewright.rulesets.shadowdark.rules.gear import PLATE
from rulewright.space.geometry import Geometry


class CheckedMove(Command):
    """The movement is spent whether or not the check is made."""

    def __init__(self, actor: int, dc: int) -> None:
        super().__init__(actor)
        self.dc = dc

    def feet(self, fight: Fight, creature: Creature) -> int:
        raise NotImplementedError

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        feet, left = self.feet(fight, creature), feet_left(fight, creature)
        return f"that takes {feet} ft of movement, and {creature.name} has {left} ft left" if feet > left else ""

    def pay(self, fight: Fight, creature: Creature) -> None:
        actions = fight.rules.actions
        actions.move(creature, self.feet(fight, creature) * actions.slowness(creature))


class PushPast(CheckedMove):
    def __init__(self, actor: int, dc: int, enemy: int) -> None:
        super().__init__(actor, dc)
        self.enemy = enemy

    def _far_side(self, fight: Fight, creature: Creature) -> int:
        """Of the places furthest from it, the one most nearly opposite."""
        space = fight.space
        ring = space.beside(fight, creature, fight.creatures[self.enemy])
        gaps = [space.distance_at(creature, place, creature) for place in ring]
        furthest = [place for place, gap in zip(ring, gaps, strict=True) if gap == max(gaps)]
        return furthest[len(furthest) // 2] if furthest else NOWHERE

    def feet(self, fight: Fight, creature: Creature) -> int:
        place = self._far_side(fight, creature)
        return 0 if place == NOWHERE else fight.space.distance_at(creature, place, creature)

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        enemy = fight.creatures[self.enemy]
        if enemy.side == creature.side:
            return f"{enemy.name} is an ally, and is passed with a plain 'move'"
        if self._far_side(fight, creature) == NOWHERE:
            return f"there is no room beyond {enemy.name}"
        return out_of_reach(fight, creature, enemy, CLOSE) or super().hindrance(fight, creature)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        place = self._far_side(fight, creature)
        self.pay(fight, creature)
        stat, task = ("dex", "wriggle") if creature.score("dex") > creature.score("str") else ("str", "struggle")
        passes = rolls.check(fight, creature, stat, self.dc, task).success and place != NOWHERE
        fight.emit(events.PUSHES_PAST, creature, passes, fight.creatures[self.enemy])
        if passes:
            shift(fight, creature, place)

    def words(self, fight: Fight) -> str:
        return f"pass {fight.creatures[self.enemy].name}"


class Climb(CheckedMove):
    """`rise` is below 0 for a climb down. On a map, `place` is where it comes off the wall."""

    def __init__(self, actor: int, dc: int, rise: int, place: int) -> None:
        super().__init__(actor, dc)
        self.rise = rise
        self.place = place

    def feet(self, fight: Fight, creature: Creature) -> int:
        return abs(self.rise) * (1 if creature.sheet.climb else 2)

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if self.place != NOWHERE and not _is_within(fight, creature, self.place, max(CLOSE, abs(self.rise))):
            return f"{creature.name} cannot climb to {fight.space.name(self.place)} from where it is"
        return super().hindrance(fight, creature)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        self.pay(fight, creature)
        roll = None if creature.sheet.climb else rolls.check(fight, creature, "str", self.dc, "climb")
        if roll is None or roll.success:
            creature.height = max(0, creature.height + self.rise)
            if self.place != NOWHERE:
                shift(fight, creature, self.place)
            fight.emit(events.CLIMBS, creature, creature.height)
        elif roll.margin <= -5:
            self._fall(fight, creature)
        else:
            fight.emit(events.GETS_NO_FURTHER, creature)

    def _fall(self, fight: Fight, creature: Creature) -> None:
        top, creature.height = creature.height, 0
        fight.space.put(fight, creature, creature.place)
        fight.emit(FALLS, creature, top - creature.height)
        fight.rules.falling.fall(fight, creature, top - creature.height)

    def words(self, fight: Fight) -> str:
        return f"climb {'down ' * (self.rise < 0)}{abs(self.rise)}"


class Swim(CheckedMove):
    def __init__(self, actor: int, dc: int, place: int) -> None:
        super().__init__(actor, dc)
        self.place = place

    def feet(self, fight: Fight, creature: Creature) -> int:
        return fight.space.distance_at(creature, self.place, creature) * (1 if creature.sheet.swim else 2)

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if PLATE in creature.sheet.traits:
            return f"{creature.name} cannot swim in plate"
        if reason := super().hindrance(fight, creature):
            return reason
        clear = _is_within(fight, creature, self.place, self.feet(fight, creature))
        return "" if clear else f"{creature.name} has no straight way to {fight.space.name(self.place)}"

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        self.pay(fight, creature)
        if creature.sheet.swim or rolls.check(fight, creature, "str", self.dc, "swim").success:
            shift(fight, creature, self.place)
        else:
            fight.emit(events.GETS_NO_FURTHER, creature)

    def words(self, fight: Fight) -> str:
        return f"swim to {fight.space.name(self.place)}"


def _is_within(fight: Fight, creature: Creature, place: int, feet: int) -> bool:
    space = fight.space
    has_room = not isinstance(space, Geometry) or space.may_stand(fight, creature, place)
    return has_room and space.in_range(creature, place, creature, feet)
