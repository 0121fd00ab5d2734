"""The halfling's luck."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.fight import Fight
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.features import Feature


class Lucky(Feature):
    """Of two dice, one is rerolled."""

    # Before anything is spent on the roll.
    order: ClassVar[int] = -1

    def reads_both_dice(self, fight: Fight, roller: Creature) -> bool:
        return True

    def after_roll(self, fight: Fight, roll: Roll) -> None:
        if roll.natural == 1 or roll.other == 1:
            kept = roll.other if roll.natural == 1 else roll.natural
            roll.show(fight.chance.die(roll.roller.index, roll.purpose, 20), kept)
            if fight.log is not None:
                fight.emit(events.LUCKY_REROLL, roll)
