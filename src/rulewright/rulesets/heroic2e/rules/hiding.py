"""Hiding in a fight."""

from __future__ import annotations

from typing import Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import unaffordable
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Cost
from rulewright.rulesets.common.rules.events import HIDES
from rulewright.rulesets.heroic2e.rules.checks import check_of
from rulewright.rulesets.heroic2e.rules.sight import HIDDEN
from rulewright.rulesets.heroic2e.rules.stats import BULK, HEAVY_ARMOR, fact, nearest_foe

_FAR_ENOUGH: Final = 75


def passes_unseen(creature: Creature) -> bool:
    return "pass unseen" in creature.sheet.traits and fact(creature, BULK) < HEAVY_ARMOR


class Hide(Command):
    def __init__(self, actor: int, dc: int, in_woods: bool) -> None:
        self.actor = actor
        self.dc = dc
        self.in_woods = in_woods

    def _feet(self, fight: Fight, creature: Creature) -> int:
        foe = nearest_foe(fight, creature)
        return _FAR_ENOUGH if foe is None else fight.space.distance(creature, foe)

    def _needs_no_roll(self, fight: Fight, creature: Creature) -> bool:
        return self.in_woods and passes_unseen(creature) and self._feet(fight, creature) >= 30

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if fact(creature, BULK) == HEAVY_ARMOR:
            return "there is no hiding in heavy armor"
        if not self.dc and self._feet(fight, creature) < _FAR_ENOUGH and not self._needs_no_roll(fight, creature):
            return f"a foe is within {_FAR_ENOUGH} ft, so the GM has to give a DC, as in 'hide 15'"
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        roll = check_of(fight, creature, "stealth", self.dc or 8)
        roll.add(3 if self.in_woods and passes_unseen(creature) else 0, "pass unseen")
        if self._needs_no_roll(fight, creature) or rolls.make(fight, roll).success:
            fight.add_effect(creature, Effect(HIDDEN))
            fight.emit(HIDES, creature)

    def words(self, fight: Fight) -> str:
        return "hide"
