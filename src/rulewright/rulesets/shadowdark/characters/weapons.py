"""Weapons and armour."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.errors import InputError, suggest
from rulewright.rulesets.common.characters.weapons import Weapon
from rulewright.rulesets.shadowdark.rules.actions import FAR, NEAR

WEAPONS = {
    "bastard sword": Weapon(8, two_handed_sides=10),
    "greataxe": Weapon(8, two_handed_sides=10),
    "club": Weapon(4),
    "crossbow": Weapon(6, "", "two-handed loading", FAR),
    "dagger": Weapon(4, "", "finesse thrown", NEAR),
    "greatsword": Weapon(12, "", "two-handed"),
    "javelin": Weapon(4, "", "thrown", FAR),
    "longbow": Weapon(8, "", "two-handed", FAR),
    "longsword": Weapon(8),
    "mace": Weapon(6),
    "shortsword": Weapon(6),
    "shortbow": Weapon(4, "", "two-handed", FAR),
    "spear": Weapon(6, "", "thrown", NEAR),
    "staff": Weapon(4, "", "two-handed"),
    "warhammer": Weapon(10, "", "two-handed"),
}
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


ARMOR = {
    "none": Armor(10, 0),
    "leather": Armor(11, 1),
    "chainmail": Armor(13, 2, trait="chainmail"),
    "plate": Armor(15, 3, adds_dex=False, trait="plate"),
    "mithral chainmail": Armor(13, 1),
    "mithral plate": Armor(15, 2, adds_dex=False),
}


def armor_named(name: str) -> Armor:
    name = " ".join(name.lower().replace("-", " ").split()) or "none"
    if name not in ARMOR:
        raise InputError(f"there is no armour '{name}'. {suggest(name, ARMOR)}")
    return ARMOR[name]
