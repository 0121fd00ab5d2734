"""A turn of one action and one move."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import Creature
from rulewright.engine.movement import speed_of
from rulewright.engine.sheet import Cost
from rulewright.engine.slots import Actions


class ActionAndMove(Actions):
    """The move may be split around the action. A `limited` turn holds one or the other."""

    summary: ClassVar[str] = "A turn holds one action and one move."

    def refill(self, creature: Creature) -> None:
        creature.actions = 1
        creature.bonus_actions = 1
        creature.movement = speed_of(creature)

    def allows(self, creature: Creature, cost: Cost) -> bool:
        if cost is Cost.ACTION:
            return creature.actions > 0 and not (creature.limited and creature.moved > 0)
        if cost is Cost.BONUS:
            return creature.bonus_actions > 0
        return cost is Cost.FURTHER_ATTACK and not creature.limited

    def spend(self, creature: Creature, cost: Cost) -> None:
        if cost is Cost.ACTION:
            creature.actions -= 1
            if creature.limited:
                creature.movement = 0
        elif cost is Cost.BONUS:
            creature.bonus_actions -= 1

    def move(self, creature: Creature, feet: int) -> None:
        creature.movement = max(0, creature.movement - feet)
        creature.moved += feet

    def dash(self, creature: Creature) -> int:
        return speed_of(creature)

    def standing_up(self, creature: Creature) -> int:
        return speed_of(creature)
