"""How the two AD&D systems print a creature."""

from __future__ import annotations

from collections.abc import Mapping

from rulewright.rulesets.adnd.rules.spells import SPECIALS
from rulewright.rulesets.adnd.rules.tables import dexterity_ac
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.statblock import Conventions, Figures
from rulewright.tactics.regenerators import TORCHES


class AdndConventions(Conventions):
    takes_thac0 = True
    specials = SPECIALS
    casting_abilities: Mapping[str, str] = {
        **dict.fromkeys(("mage", "sorcerer", "wizard", "illusionist", "bard"), "int"),
        **dict.fromkeys(("cleric", "druid", "paladin", "ranger"), "wis"),
    }

    def dex_ac(self, figures: Figures) -> int:
        return max(0, dexterity_ac(figures.abilities.get("dex", 10)))


def with_torches(keys: Keys | None) -> Keys | None:
    """A ready-made thief carries the party's light."""
    return keys and keys | ({"traits": [*keys.get("traits", ()), TORCHES]} if keys.get("class") == "thief" else {})
