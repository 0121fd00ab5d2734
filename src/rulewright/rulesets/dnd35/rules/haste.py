"""Haste, and the extra attack that it gives."""

from __future__ import annotations

from typing import Final

from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import END_TURN, MakeAttack, forbidden, out_of_reach
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Cost
from rulewright.rulesets.common.rules.advice import first_legal, foes_of
from rulewright.rulesets.common.rules.conditions import Condition
from rulewright.rulesets.common.rules.spells import cancel_haste_and_slow
from rulewright.rulesets.dnd35.rules.actions import TargetedAction, until_next_turn, value_of

_EXTRA_ATTACK: Final = "_extra attack"


class ExtraAttack(TargetedAction):
    """Haste's, with the best attack of the routine that was begun this turn."""

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        number = value_of(creature, _EXTRA_ATTACK, -1)
        if number < 0 or not fight.rules.actions.allows(creature, Cost.FURTHER_ATTACK):
            return "haste gives one extra attack, as part of a full attack"
        routine = creature.sheet.routines[number]
        attack = routine.attacks[0]
        return forbidden(fight, creature, routine, attack) or out_of_reach(
            fight, creature, fight.creatures[self.target], attack.reach, attack
        )

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        attack = creature.sheet.routines[max(0, value_of(creature, _EXTRA_ATTACK))].attacks[0]
        fight.rules.actions.spend(creature, Cost.FURTHER_ATTACK)
        until_next_turn(fight, creature, _EXTRA_ATTACK, -1)
        strike_at(fight, creature, fight.creatures[self.target], attack)

    def words(self, fight: Fight) -> str:
        return f"extra attack {fight.creatures[self.target].name}"


class Hasted(Condition):
    def imposed(self, fight: Fight, creature: Creature) -> None:
        cancel_haste_and_slow(fight, creature)

    def speed(self, creature: Creature, feet: int) -> int:
        return feet + min(30, feet)

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        if isinstance(command, MakeAttack) and not creature.has(_EXTRA_ATTACK):
            until_next_turn(fight, creature, _EXTRA_ATTACK, command.routine)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        if not creature.sheet.routines:
            return []
        return [ExtraAttack(creature.index, c.index) for c in foes_of(fight, creature)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return first_legal(fight, creature, self.commands(fight, creature)) if planned is END_TURN else None
