"""Falls, and the variant that softens them."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.creature import Creature
from rulewright.engine.damage import inflict
from rulewright.engine.fight import Fight
from rulewright.rulesets.common.rules.falling import DiePerTenFeet, impact
from rulewright.rulesets.dnd35.rules.nonlethal import NONLETHAL, Nonlethal

SOFT_FALL: Final = "dnd35.variant.nonlethal-fall"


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
        hit_the_ground(fight, creature, self.dice(feet), SOFT_FALL in fight.rules.switches)
