"""How the two AD&D systems print a creature."""

from __future__ import annotations

import re
from collections.abc import Mapping

from rulewright.errors import InputError
from rulewright.rulesets.adnd.rules.spells import SPECIALS
from rulewright.rulesets.adnd.rules.tables import dexterity_ac
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.statblock import BaseStats, Conventions
from rulewright.tactics.regenerators import TORCHES


class AdndConventions(Conventions):
    takes_thac0 = True
    specials = SPECIALS
    casting_abilities: Mapping[str, str] = {
        **dict.fromkeys(("mage", "sorcerer", "wizard", "illusionist", "bard"), "int"),
        **dict.fromkeys(("cleric", "druid", "paladin", "ranger"), "wis"),
    }

    def dex_ac(self, base_stats: BaseStats) -> int:
        return max(0, dexterity_ac(base_stats.abilities.get("dex", 10)))


def with_torches(keys: Keys | None) -> Keys | None:
    """A ready-made thief carries the party's light."""
    return keys and keys | ({"traits": [*keys.get("traits", ()), TORCHES]} if keys.get("class") == "thief" else {})


def read_hit_dice(text: str, key: str) -> tuple[int, int, str]:
    """The whole dice, what is added to them, and the hit points to roll."""
    found = re.fullmatch(r"1/([248])|([1-9]\d?)(?:([+-])(\d{1,3}))?", text.replace(" ", ""), re.A)
    if not found:
        raise InputError(f'{key} cannot be \'{text}\'. Write it as in 3, "4+1", "1-1" or "1/2".')
    if found[1]:
        return 0, 0, f"1d{8 // int(found[1])}"
    dice, plus = int(found[2]), int(found[3] + found[4]) if found[3] else 0
    return dice, plus, f"{dice}d8" + (f"{plus:+}" if plus else "")
