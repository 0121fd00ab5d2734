"""Morale."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.slots import Morale
from rulewright.rulesets.common.rules.morale import CHECKED, can_break, check_rating
from rulewright.rulesets.heroic2e.rules import events

AVERAGE_MORALE: Final = 10


def check_morale(fight: Fight, creature: Creature, modifier: int = 0) -> None:
    check_rating(fight, creature, (creature.sheet.morale or AVERAGE_MORALE) + modifier)


class Bloodied(Morale):
    id: ClassVar[str] = "heroic2e.morale"
    summary: ClassVar[str] = "A monster at half hit points flees unless 2d10 is within its morale rating."

    def review(self, fight: Fight) -> None:
        for creature in fight.creatures:
            if 2 * creature.hp <= creature.max_hp and can_break(creature) and not creature.get(CHECKED):
                creature.set(CHECKED, 1)
                fight.emit(events.BLOODIED, creature)
                check_morale(fight, creature)
