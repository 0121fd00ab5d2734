"""XP, which comes from treasure."""

from __future__ import annotations

from typing import Annotated

from rulewright.engine.downtime import XP
from rulewright.engine.fight import Fight
from rulewright.rulesets.commands import OneOf, gm_command
from rulewright.rulesets.shadowdark.characters.levels import TOP_LEVEL, TREASURE_XP, xp_to_advance
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.crawling import living_party


@gm_command("treasure", award="Treasure found")
def treasure(fight: Fight, quality: Annotated[str, OneOf(TREASURE_XP)]) -> None:
    """Give each character the XP for a find."""
    for creature in living_party(fight):
        creature.add(XP, TREASURE_XP[quality])
        level = creature.sheet.level
        ready = level < TOP_LEVEL and creature.get(XP) >= xp_to_advance(level)
        fight.emit(events.HAS_XP, creature, creature.get(XP), level + 1 if ready else 0)
