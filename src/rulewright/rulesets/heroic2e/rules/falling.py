"""Falls."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.damage import bring_to, inflict
from rulewright.engine.fight import Fight
from rulewright.engine.slots import Falling
from rulewright.rulesets.common.rules.falling import impact
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.luck import luck_of, spend_luck
from rulewright.rulesets.heroic2e.rules.stats import BULK, LIGHT_ARMOR, fact

TUMBLE: Final = Topic("tumble", "Spend 1 luck to roll with the fall and take no harm?")


def _tumbles(fight: Fight, creature: Creature, feet: int) -> bool:
    if feet > 15 or "swashbuckler" not in creature.sheet.traits or not (creature.able and luck_of(fight, creature)):
        return False
    if not fight.offer(creature, TUMBLE, True):
        return False
    spend_luck(fight, creature)
    fight.emit(events.ROLLS_WITH_FALL, creature)
    return True


def _acrobatics(creature: Creature) -> str:
    sheet = creature.sheet
    trained = "acrobatics" in sheet.proficient or "acrobatics" in sheet.skills
    return "acrobatics" if trained and fact(creature, BULK) == LIGHT_ARMOR else ""


class Fall(Falling):
    id: ClassVar[str] = "heroic2e.falling"
    summary: ClassVar[str] = (
        "A DEX check against half the height: 1d4 for each 5 ft on a pass, 0 hit points on a failure."
    )
    asks: ClassVar[tuple[Topic, ...]] = (TUMBLE,)

    def fall(self, fight: Fight, creature: Creature, feet: int) -> None:
        if feet <= 5 or _tumbles(fight, creature, feet):
            return
        # One that is already down has no check to make, and the damage is what threatens it.
        if not creature.standing or rolls.check(fight, creature, "dex", (feet + 1) // 2, _acrobatics(creature)).success:
            inflict(fight, impact(fight, creature, feet // 5, 4))
        else:
            bring_to(fight, creature, min(fight.rules.dying.threshold, fight.rules.wounds.vitality(creature)))
