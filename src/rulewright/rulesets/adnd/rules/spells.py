"""What AD&D's spells need beyond their data."""

from __future__ import annotations

from typing import Final

from rulewright.engine.basic_commands import MakeAttack
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Cost, Power, Routine
from rulewright.rulesets.common.rules.spells import HASTED, cancel_haste_and_slow

AREA: Final = "area"
"""The tag of an area spell that has no shape to aim, such as one that lies on ground."""
_SECOND_ROUTINE: Final = declare("second routine", Reset.FIGHT, Audience.NOBODY)


class Hasted(Rule):
    """Twice the speed and twice the attacks, but no more spells."""

    def imposed(self, fight: Fight, creature: Creature) -> None:
        cancel_haste_and_slow(fight, creature)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.set(_SECOND_ROUTINE, 0)

    def speed(self, creature: Creature, feet: int) -> int:
        return feet * 2

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        if isinstance(command, MakeAttack) and creature.routine == NOBODY and not creature.get(_SECOND_ROUTINE):
            creature.set(_SECOND_ROUTINE, 1)
            creature.actions += 1

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if isinstance(action, Power) and action.cost is Cost.ACTION and creature.get(_SECOND_ROUTINE):
            return "haste gives more attacks, and nothing else"
        return ""

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        creature.set(_SECOND_ROUTINE, 0)


def spell_conditions() -> dict[str, Rule]:
    return {HASTED: Hasted()}
