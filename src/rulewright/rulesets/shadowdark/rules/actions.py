"""What a turn holds, how far things are, and when timers tick."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends, Power
from rulewright.rulesets.common.rules.actions import ActionAndMove
from rulewright.rulesets.shadowdark.rules import events

CLOSE: Final = 5
NEAR: Final = 30
DOUBLE_NEAR: Final = 60
FAR: Final = 300
"""Far is as far as can be seen, for which this stands."""


class ActionAndNearMove(ActionAndMove):
    """Small tasks are free. `bonus_actions` goes below 0 from a turn's second, for the GM's reminder."""

    id: ClassVar[str] = "shadowdark.actions"
    summary: ClassVar[str] = "A turn holds one action and a near move. Small tasks are free."

    def allows(self, creature: Creature, cost: Cost) -> bool:
        return cost is Cost.BONUS or super().allows(creature, cost)

    def standing_up(self, creature: Creature) -> int:
        return 0

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        if power.cost is Cost.BONUS and creature.bonus_actions < 0:
            fight.emit(events.FURTHER_TASK)


class Timers(Rule):
    """The engine counts an effect on its source's turns, so the monsters' are handed to the first of them."""

    id: ClassVar[str] = "shadowdark.base.timers"
    summary: ClassVar[str] = "Every monster's timers tick together, as the GM's turn starts."

    def __init__(self) -> None:
        self.gm_has_a_turn = False

    def bind(self, switches: dict[str, str]) -> None:
        self.gm_has_a_turn = "shadowdark.initiative" in switches

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        first: Creature | None = None
        for monster in fight.creatures:
            if monster.side == PARTY:
                continue
            if first is None:
                first = monster
            elif monster.timing and self.gm_has_a_turn:
                _hand_over(fight, monster, first)


def _hand_over(fight: Fight, monster: Creature, first: Creature) -> None:
    for bearer in fight.creatures:
        for effect in bearer.effects:
            if effect.clock == monster.index and effect.ends is Ends.TURN_START:
                moved = effect.ticked(0)
                moved.clock = first.index
                bearer.effects = tuple([moved if old is effect else old for old in bearer.effects])
                first.timing = True
