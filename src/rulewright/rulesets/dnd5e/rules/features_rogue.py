"""The rogue, and the ranger's way of hiding."""

from __future__ import annotations

from rulewright.engine import basic_commands
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Cost
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.dnd5e.rules.combat_actions import Dash, Hide
from rulewright.rulesets.dnd5e.rules.monster_moves import NimbleEscape


class CunningAction(NimbleEscape):
    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        dash: list[Command] = [Dash(creature.index, Cost.BONUS)]
        return dash + super().commands(fight, creature)

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if isinstance(planned, basic_commands.Dash) and creature.bonus_actions > 0:
            return if_legal(fight, creature, Dash(creature.index, Cost.BONUS))
        return super().advise(fight, creature, planned)


class Vanish(NimbleEscape):
    """Only the hiding."""

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Hide(creature.index, Cost.BONUS)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return super().advise(fight, creature, planned) if planned is basic_commands.END_TURN else None
