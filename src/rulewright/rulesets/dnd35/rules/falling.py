"""Falls, and the variant that softens them."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import Creature
from rulewright.engine.damage import inflict
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.rulesets.common.rules.falling import DiePerTenFeet, impact
from rulewright.rulesets.dnd35.rules.nonlethal import NONLETHAL, Nonlethal


def hit_the_ground(fight: Fight, creature: Creature, dice: int, softly: bool) -> None:
    """`softly` makes the first die nonlethal."""
    if softly and dice and Nonlethal.id in fight.rules.switches:
        harm = impact(fight, creature, 1, 6)
        harm.tags = frozenset((NONLETHAL,))
        inflict(fight, harm)
        dice -= 1
    if dice:
        inflict(fight, impact(fight, creature, dice, 6))


class Fall(DiePerTenFeet):
    id: ClassVar[str] = "dnd35.falling"
    summary: ClassVar[str] = "1d6 for each 10 ft, at most 20d6."

    def fall(self, fight: Fight, creature: Creature, feet: int) -> None:
        hit_the_ground(fight, creature, self.dice(feet), SoftFall.id in fight.rules.switches)


class SoftFall(Rule):
    id: ClassVar[str] = "dnd35.variant.nonlethal-fall"
    summary: ClassVar[str] = "The first 1d6 of a fall is nonlethal."
    needs: ClassVar[tuple[str, ...]] = ("dnd35.falling", "dnd35.base.nonlethal")
