"""Turning undead."""

from __future__ import annotations

import random
import re

from rulewright.errors import InputError, suggest
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.heroic2e.calculators.rolling import Roller
from rulewright.rulesets.heroic2e.characters.classes import MAX_LEVEL
from rulewright.rulesets.heroic2e.rules import casting


def turn_undead(rng: random.Random, level: int, undead: str, rolls: list[int] | None = None) -> Answer:
    """A cleric's one try in a fight. --undead is a kind, or Hit Dice."""
    name = undead.lower()
    if name not in casting.UNDEAD and not re.fullmatch(r"\d{1,3}", name, re.A):
        raise InputError(f"the undead cannot be '{undead}'. {suggest(name, casting.UNDEAD, 'Give its Hit Dice.')}")
    rank = casting.UNDEAD.index(name) if name in casting.UNDEAD else casting.rank_by_hit_dice(int(name))
    dice, need = Roller(rng, rolls), casting.turning_number(within("level", level, 1, MAX_LEVEL), rank)
    needs = need if casting.TURNED < need < casting.BEYOND else None
    if need == casting.BEYOND or (needs and not dice.check("turning", 0, needs)):
        return {"needs": needs, "result": "no effect", "affected": 0, "working": dice.breakdown}
    more = need == casting.DESTROYED_AND_MORE
    count = dice.roll(6, 2) + (dice.roll(4, 2) if more else 0)
    breakdown = [*dice.breakdown, f"{'2d6 + 2d4' if more else '2d6'} creatures"]
    return {"needs": needs, "result": "destroyed" if need < 0 else "turned", "affected": count, "working": breakdown}
