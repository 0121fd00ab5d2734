"""The lesser conditions that monsters' abilities leave."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import Dash, EndTurn
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.rulesets.common.rules.conditions import Condition, by_name
from rulewright.rulesets.dnd5e.rules.combat_actions import Action
from rulewright.rulesets.dnd5e.rules.rest import RESTLESS

BURNING: Final = "burning"


class Douse(Action):
    verb: ClassVar[str] = "douse"

    def take(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, BURNING)
        self.announce(fight, creature, "puts out the flames")


class Burning(Condition):
    """The power that lit it says how much it hurts."""

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Douse(creature.index)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        douse = Douse(creature.index)
        idle = isinstance(planned, (EndTurn, Dash))
        return douse if idle and not douse.obstacle(fight, creature) else None


class Bleeding(Condition):
    """Any healing ends it, with the effect that gave it."""

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        for effect in creature.effects_named(self.name) if amount and not temporary else ():
            fight.expire(creature, creature.effect(effect.parent) or effect)
        return amount


def conditions() -> dict[str, Rule]:
    return by_name(
        Bleeding("bleeding"),
        Burning(BURNING),
        Condition(RESTLESS),
    )
