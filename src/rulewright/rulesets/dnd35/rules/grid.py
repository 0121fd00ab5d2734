"""What standing, moving and flying on a map do."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.events import FALLS
from rulewright.engine.fight import Fight
from rulewright.engine.ground import (
    FLANKED,
    FLANKING,
    FLYING,
    MANEUVERABILITY,
)
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Save, Sheet
from rulewright.rulesets.common.rules.conditions import Condition, by_name
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.stats import has_trait, is_flanked
from rulewright.space.flight import FLOWN, WINGS
from rulewright.space.grid import Grid
from rulewright.space.sizes import span_of

STALLED: Final = "stalled"
FOOTINGS: Final = {feet: f"tight footing of {feet} ft" for feet in (5, 10, 15, 20, 25)}


class Flanking(Rule):
    id: ClassVar[str] = "dnd35.base.flanking"
    summary: ClassVar[str] = "+2 in melee with an ally opposite. With no map, put the effect 'flanked' on the target."
    needs_map: ClassVar[bool] = True
    on_map: ClassVar[str] = FLANKING

    def conditions(self) -> dict[str, Rule]:
        return by_name(Condition(FLANKED))

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if is_flanked(fight, strike):
            strike.add(2, "flanking")


class TightFooting(Rule):
    """Only its feet are cramped, so it has no penalty."""

    def __init__(self, feet: int) -> None:
        self.feet = feet
        self.reshapes = True

    def reshaped(self, sheet: Sheet) -> Sheet:
        return replace(sheet, space=self.feet) if self.feet < 5 * span_of(sheet) else sheet

    def imposed(self, fight: Fight, creature: Creature) -> None:
        fight.work_out(creature)
        fight.space.put(fight, creature, creature.place)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        self.imposed(fight, creature)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, FOOTINGS[self.feet])


class Squeezing(Rule):
    id: ClassVar[str] = "dnd35.size.squeeze"
    summary: ClassVar[str] = "A narrow gap and a low ceiling each give -4 to attack and AC."
    needs_map: ClassVar[bool] = True

    def conditions(self) -> dict[str, Rule]:
        return {name: TightFooting(feet) for feet, name in FOOTINGS.items()}


def _above_ground(fight: Fight, creature: Creature) -> int:
    grid = fight.space
    return creature.height - grid.terrain.squares[creature.place].floor if isinstance(grid, Grid) else creature.height


def _sink(fight: Fight, creature: Creature, feet: int) -> None:
    creature.height -= feet
    fight.space.put(fight, creature, creature.place)


def _drop(fight: Fight, creature: Creature, most: int) -> None:
    """The effect's value is how far it has fallen so far."""
    stalled = creature.effect(STALLED)
    feet = min(most, _above_ground(fight, creature))
    fallen = feet + (0 if stalled is None else stalled.value)
    _sink(fight, creature, feet)
    fight.emit(FALLS, creature, feet)
    if _above_ground(fight, creature):
        fight.add_effect(creature, Effect(STALLED, value=fallen))
    else:
        fight.remove_effect(creature, STALLED)
        fight.rules.falling.fall(fight, creature, fallen)


class Flying(Rule):
    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.set(FLOWN, 0)
        if not creature.has(STALLED):
            return
        creature.ready = False
        if creature.able and rolls.save(fight, creature, Save("reflex", 20)).success:
            fight.remove_effect(creature, STALLED)
            creature.set(FLOWN, creature.sheet.fly)
            fight.emit(events.PULLS_OUT_OF_FALL, creature)
        else:
            _drop(fight, creature, 300)

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        sheet = creature.sheet
        hovers = (WINGS[sheet.maneuverability].hovers or has_trait(creature, "hover")) and creature.standing
        if hovers or creature.has(STALLED) or 2 * creature.get(FLOWN) >= sheet.fly:
            return
        # It comes down at double speed, on the movement that it has left.
        if creature.able and _above_ground(fight, creature) * max(5, sheet.speed) <= 2 * creature.movement * sheet.fly:
            _sink(fight, creature, _above_ground(fight, creature))
            fight.emit(events.TOO_SLOW_TO_FLY, creature)
        else:
            fight.emit(events.STALLS, creature)
            _drop(fight, creature, 150)


class Maneuverability(Rule):
    id: ClassVar[str] = "dnd35.fly.maneuverability"
    summary: ClassVar[str] = "A flier's class limits its turns, climbs and dives, and one that is too slow stalls."
    needs_map: ClassVar[bool] = True
    on_map: ClassVar[str] = MANEUVERABILITY

    def conditions(self) -> dict[str, Rule]:
        return {FLYING: Flying()}


GRID_RULES: Final[tuple[type[Rule], ...]] = (Flanking, Squeezing, Maneuverability)
