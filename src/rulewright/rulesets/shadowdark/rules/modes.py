"""The play modes that belong to no other topic."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import DAMAGE
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.checks import SPELLCASTING

HUNTER: Final = "shadowdark.base.mode.hunter"
MAX_EXPLOSIONS: Final = 10
"""For one roll of damage, so that exact odds come to an end."""
_FAILED: Final = declare("just failed: {}", Reset.FIGHT, Audience.NOBODY)


def _task(roll: Roll) -> str:
    """A failed spell is lost, so it cannot be tried again."""
    if roll.kind != "check" or roll.ranked or roll.skill == SPELLCASTING:
        return ""
    return roll.skill or roll.ability


class Momentum(Rule):
    id: ClassVar[str] = "shadowdark.base.mode.momentum"
    summary: ClassVar[str] = "Damage dice explode, and a check that has just failed is tried again with advantage."
    order: ClassVar[int] = 2

    def wants_damage_dice(self, fight: Fight, roller: Creature) -> bool:
        return True

    def on_damage_dice(self, fight: Fight, roller: Creature, sides: int, faces: list[int], extra: bool) -> None:
        owed = faces.count(sides) if sides > 1 else 0
        for _ in range(MAX_EXPLOSIONS):
            if not owed:
                break
            face = fight.chance.die(roller.index, DAMAGE, sides)
            fight.emit(events.DIE_EXPLODES, sides, face)
            faces.append(face)
            owed -= face < sides

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.roller.get(_FAILED.of(_task(roll))):
            roll.advantage("momentum")

    def after_roll(self, fight: Fight, roll: Roll) -> None:
        task = _task(roll)
        if task:
            roller = roll.roller
            for name in _FAILED.members_in(roller.tallies):
                roller.set(_FAILED.of(name), 0)
            roller.set(_FAILED.of(task), int(not roll.success))


def hunters_xp(level: int) -> int:
    return 1 if level == 1 else level // 2
