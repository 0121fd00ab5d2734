"""The barbarian and the fighter."""

from __future__ import annotations

from typing import Final

from rulewright.engine.basic_commands import END_TURN, MakeAttack
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left
from rulewright.engine.sheet import Attack, Cost, Ends, Power, Routine
from rulewright.rulesets.common.rules.advice import foes_of, if_legal
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.features import (
    Feature,
    has_attacked,
    is_melee_weapon,
    mark_for_the_turn,
    next_target,
)
from rulewright.rulesets.dnd5e.rules.revision import is_revised
from rulewright.tactics.options import worth_spending

RECKLESS: Final = "reckless"
ACTION_SURGE: Final = declare("action surge", Reset.BY_SHEET, Audience.PLAYERS)
HEAVY_ARMOR: Final = "heavy armor"
"""A fact of the sheet."""
_SURGED: Final = "_surged"


def _by_strength(attack: Attack) -> bool:
    """A printed attack names no ability, and is taken on trust."""
    return is_melee_weapon(attack) and attack.ability != "dex"


class GoReckless(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if creature.has(RECKLESS):
            return f"{creature.name} is reckless already"
        return "that is decided before the turn's first attack" if has_attacked(creature) else ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.add_effect(creature, Effect(RECKLESS, ends=Ends.TURN_START, clock=creature.index))
        fight.emit(events.ATTACKS_RECKLESSLY, creature)

    def words(self, fight: Fight) -> str:
        return "reckless"


class RecklessAttack(Feature):
    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [GoReckless(creature.index)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if not isinstance(planned, MakeAttack) or has_attacked(creature) or 2 * creature.hp <= creature.max_hp:
            return None
        # Against a crowd it gives away more than it gains.
        crowd = [foe for foe in foes_of(fight, creature) if foe.able]
        if len(crowd) > 2 * len(fight.side(creature.side)):
            return None
        attack = creature.sheet.routines[planned.routine].attacks[planned.attack]
        return if_legal(fight, creature, GoReckless(creature.index)) if _by_strength(attack) else None


class Surge(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.get(ACTION_SURGE):
            return f"{creature.name} has no action surge left before a rest"
        return f"{creature.name} has surged already this turn" if creature.has(_SURGED) else ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        creature.set(ACTION_SURGE, max(0, creature.get(ACTION_SURGE) - 1))
        mark_for_the_turn(fight, creature, _SURGED, int(not creature.actions))
        creature.actions += 1
        fight.emit(events.ACTION_SURGE, creature)

    def words(self, fight: Fight) -> str:
        return "surge"


def _is_magic_action(action: Routine | Power) -> bool:
    return isinstance(action, Power) and action.level >= 0 and action.cost is Cost.ACTION


class ActionSurge(Feature):
    """Under the 2024 rules its action casts no spell. The mark's value is 1 once the turn's own action is gone."""

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        surged = creature.effect(_SURGED)
        if surged is not None and surged.value and _is_magic_action(action) and is_revised(creature.sheet):
            return "the action of a surge casts no spell"
        return ""

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        if creature.has(_SURGED) and _is_magic_action(power):
            fight.remove_effect(creature, _SURGED)
            mark_for_the_turn(fight, creature, _SURGED, 1)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Surge(creature.index)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if planned is not END_TURN or not creature.get(ACTION_SURGE) or creature.actions or creature.limited:
            return None
        if not has_attacked(creature) or creature.routine != NOBODY or not worth_spending(fight, creature):
            return None
        reach = max(5, creature.sheet.routines[0].attacks[0].normal_range)
        if next_target(fight, creature, reach + feet_left(fight, creature)) is None:
            return None
        return if_legal(fight, creature, Surge(creature.index))
