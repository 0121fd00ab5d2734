"""The halfling and the half-orc."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.rulesets.common.rules.events import STAYS_UP
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.features import Feature

ENDURANCE: Final = declare("relentless endurance", Reset.BY_SHEET, Audience.PLAYERS)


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


class Brave(Feature):
    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.at_stake == "frightened":
            roll.advantage("brave")


class RelentlessEndurance(Feature):
    def when_felled(self, fight: Fight, harm: Harm) -> None:
        creature, wounds = harm.target, fight.rules.wounds
        if creature.get(ENDURANCE) and -wounds.vitality(creature) < creature.max_hp:
            creature.add(ENDURANCE, -1)
            wounds.set_vitality(creature, 1)
            fight.emit(STAYS_UP, creature, "relentless endurance")
