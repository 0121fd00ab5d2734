"""Stats that several rules read off a sheet."""

from __future__ import annotations

from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.modifiers import TO_TARGET
from rulewright.engine.sheet import MEDIUM, Attack

SIZE_MODIFIERS: Final = (8, 4, 2, 1, 0, -1, -2, -4, -8)
UNLIVING: Final = frozenset(("construct", "undead"))

# The sheet's facts.
BASE_ATTACK: Final = "base attack bonus"
GRAPPLE: Final = "grapple bonus"
MAX_DEX: Final = "most DEX bonus"
HEAVILY_LADEN: Final = "heavily laden"
MAX_REACH: Final = "longest reach"
NATURAL_REACH: Final = "natural reach"
MENACE: Final = "menace"
DISCERNING: Final = "picks out the greatest threat"

_CAREFUL: Final = 8


def base_attack(creature: Creature) -> int:
    return creature.sheet.facts.get(BASE_ATTACK, creature.sheet.level * 3 // 4)


def special_size(creature: Creature) -> int:
    """For grappling, tripping and shoving."""
    return 4 * (creature.sheet.size - MEDIUM)


def has_trait(creature: Creature, name: str) -> bool:
    for trait in creature.sheet.traits:
        if trait == name or trait.startswith(name + " "):
            return True
    return False


def is_careful(creature: Creature) -> bool:
    """Whether it is clever enough to avoid an attack of opportunity."""
    return creature.sheet.character or (creature.score("int") >= _CAREFUL and not has_trait(creature, "mindless"))


def strength_to_damage(tags: frozenset[str], ranged: bool, modifier: int) -> int:
    """A penalty counts in full, whatever share of a bonus would."""
    if "spell" in tags or "splash" in tags or "crossbow" in tags:
        return 0
    if modifier < 0:
        return modifier
    if ranged:
        return modifier if "thrown" in tags or "composite" in tags else 0
    if "off-hand" in tags or "secondary" in tags:
        return modifier // 2
    return modifier * 3 // 2 if "two-handed" in tags or "sole" in tags else modifier


def melee_routine(creature: Creature) -> int:
    """The number of its first, or -1."""
    for number, routine in enumerate(creature.sheet.routines):
        if not routine.attacks[0].normal_range:
            return number
    return -1


def is_named(attack: Attack, name: str) -> bool:
    """Whether a trait that names that attack, or none, goes with this one."""
    if not name:
        return not attack.normal_range and "spell" not in attack.tags
    return name.removesuffix("s") in attack.name.lower()


def treat_as_helpless(strike: Strike, why: str, dexterity: int) -> None:
    """The target's Dexterity, of that modifier, counts as 0, and its AC against melee is 4 less."""
    strike.lose_dexterity("no DEX bonus")
    strike.add(-5 - min(0, dexterity), "DEX 0", to=TO_TARGET)
    if strike.melee:
        strike.add(-4, why, to=TO_TARGET)
