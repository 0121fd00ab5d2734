"""Weapons and armor."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.errors import InputError, suggest
from rulewright.rulesets.common.characters.weapons import Weapon
from rulewright.rulesets.data import data_of

WEAPONS = {name: Weapon(**row) for name, row in data_of("shadowdark", "weapons").items()}
SHIELD_BONUS = 2


@dataclass(frozen=True)
class Armor:
    base: int
    slots: int
    adds_dex: bool = True
    trait: str = ""
    """The one that holds its penalties."""

    def ac(self, dex_modifier: int) -> int:
        return self.base + dex_modifier * self.adds_dex


ARMOR = {name: Armor(**row) for name, row in data_of("shadowdark", "armor").items()}


def armor_named(name: str) -> Armor:
    name = " ".join(name.lower().replace("-", " ").split()) or "none"
    if name not in ARMOR:
        raise InputError(f"there is no armor '{name}'. {suggest(name, ARMOR)}")
    return ARMOR[name]
