"""A character's stats, worked out from its choices."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from rulewright.errors import InputError, suggest
from rulewright.rulesets.adnd.characters.equipment import enchanted, named
from rulewright.rulesets.adnd.rules.checks import SAVES, best_saves
from rulewright.rulesets.adnd.rules.tables import constitution_hp, dexterity_ac, slots_at, with_bonus_slots
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.heroic2e.characters.classes import (
    BY_SUBJECT,
    CLASSES,
    MAX_LEVEL,
    MYSTICISM_AT,
    PRIEST,
    WARRIOR,
    Class,
)
from rulewright.rulesets.heroic2e.characters.features import Feature, read_features, traits_of
from rulewright.rulesets.heroic2e.characters.items import bulk_of, sacks
from rulewright.rulesets.heroic2e.characters.keys import HeroKeys
from rulewright.rulesets.heroic2e.characters.weapons import ARMORS, SHIELDS, armor_bulk
from rulewright.rulesets.heroic2e.rules.checks import HIGHER_SKILLS, LESSER_SKILLS
from rulewright.rulesets.legality import object_to
from rulewright.rulesets.statblock import BaseStats


def roles_in(role: str) -> list[str]:
    """Empty unless each is one of the nine."""
    roles = [part.strip() for part in role.split("/")]
    return roles if all(part in CLASSES for part in roles) else []


def bad_pairing(roles: Sequence[str]) -> str:
    if len(roles) > 2:
        return "a character has at most two classes"
    if len(roles) == 2 and CLASSES[roles[0]].group is CLASSES[roles[1]].group:
        return f"{roles[0]} and {roles[1]} are both {CLASSES[roles[0]].group.name} classes"
    return ""


def levels_at(roles: Sequence[str], xp: int) -> dict[str, int]:
    return {role: CLASSES[role].level_at(xp // len(roles)) for role in roles}


def xp_for_levels(levels: Mapping[str, int]) -> int:
    """The least that brings every class to its level."""
    return len(levels) * max(CLASSES[role].xp_for(level) for role, level in levels.items())


def xp_to_gain(levels: Mapping[str, int]) -> int | None:
    """At which either class next rises. None if neither can."""
    needs = [CLASSES[role].xp_for(level + 1) for role, level in levels.items() if level < MAX_LEVEL]
    return len(levels) * min(needs) if needs else None


def unmet(roles: Sequence[str], scores: Mapping[str, int]) -> str:
    for role in roles:
        for ability, least in CLASSES[role].least.items():
            if scores.get(ability, least) < least:
                return f"a {role} needs {ability.upper()} {least}"
    return ""


@dataclass(frozen=True)
class WornArmor:
    armor: str
    armor_plus: int
    shield: str
    shield_plus: int

    @property
    def bulk(self) -> int:
        return armor_bulk(self.armor)

    @property
    def shield_ac(self) -> int:
        return 0 if self.shield == "none" or self.armor == "plate" else SHIELDS[self.shield] + self.shield_plus


def worn_armor(own: HeroKeys) -> WornArmor:
    (armor, armor_plus), (shield, shield_plus) = enchanted(own.armor or "none"), enchanted(own.shield)
    shield = named(shield.removesuffix(" shield"), SHIELDS, "shield")
    return WornArmor(named(armor, ARMORS, "armor"), armor_plus, shield, shield_plus)


def items_carried(base_stats: BaseStats, weapons: int, purse: bool = True) -> int:
    worn, keys = worn_armor(base_stats.own), base_stats.keys
    gear = weapons + worn.bulk + max(0, SHIELDS[worn.shield] - 1) + bulk_of(keys.get("items", ()))
    return gear + sacks(keys.get("gold", 0)) * purse


SAME_AS = {"parkour": "acrobatics", "juggling": "knife throwing"}


def skill_of(text: str) -> str:
    """`craft brewing` is a craft."""
    first = re.split(r"[ :(]", text)[0]
    skill = first if first in BY_SUBJECT or first == "occupation" else SAME_AS.get(text, text.replace("-", " "))
    if skill not in HIGHER_SKILLS and skill not in LESSER_SKILLS:
        raise InputError(f"there is no skill '{text}'. {suggest(text, [*HIGHER_SKILLS, *LESSER_SKILLS])}")
    return skill


def read_degrees(own: HeroKeys) -> dict[str, int]:
    for text, count in own.degrees.items():
        if skill_of(text) in LESSER_SKILLS and count > 1:
            object_to(f"{text} is a lesser skill, which takes one degree. Give 1.")
    if sum(skill_of(text) == "occupation" for text in own.degrees) > 1:
        object_to("a character has one occupation. Keep one of them under degrees.")
    return {skill_of(text): count for text, count in own.degrees.items()}


def spread(known: Sequence[str], count: int) -> list[str]:
    """Spells to memorize: the first in every other slot, and the rest in turn."""
    rest = known[1:] or known
    return [rest[at // 2 % len(rest)] if at % 2 else known[0] for at in range(count)] if known else []


@dataclass(frozen=True)
class Adventurer:
    levels: Mapping[str, int]
    scores: Mapping[str, int]
    own: HeroKeys

    @property
    def level(self) -> int:
        return max(self.levels.values())

    @property
    def classes(self) -> list[tuple[Class, int]]:
        return [(CLASSES[role], level) for role, level in self.levels.items()]

    def score(self, ability: str) -> int:
        return self.scores.get(ability, 10)

    def con_bonus(self, role: str) -> int:
        return constitution_hp(self.score("con"), CLASSES[role].group is WARRIOR)

    def hp_as(self, role: str) -> int:
        each, level = CLASSES[role].group.hp, self.levels[role]
        return (level + 1) // 2 * max(1, each + self.con_bonus(role)) + level // 2 * each

    @property
    def hp(self) -> int:
        return sum(map(self.hp_as, self.levels)) // len(self.levels)

    @property
    def attack_bonus(self) -> int:
        return max(each.group.attack_bonus(level) for each, level in self.classes)

    @property
    def hero_die(self) -> int:
        by_class = max(each.group.hero_die(level) for each, level in self.classes)
        return by_class if self.own.hero_die is None else self.own.hero_die

    @property
    def saves(self) -> dict[str, int]:
        return best_saves(SAVES, self.levels)

    @property
    def bare_ac(self) -> int:
        """With nothing in hand."""
        worn = worn_armor(self.own)
        return ARMORS[worn.armor] + worn.armor_plus + dexterity_ac(self.score("dex"))

    @property
    def weapon_slots(self) -> int:
        return max(each.group.weapon_slots + level // each.group.slot_every for each, level in self.classes)

    @property
    def unskilled(self) -> int:
        return max(each.group.unskilled for each, _ in self.classes)

    def bars_weapon(self, name: str) -> str:
        allowed = any(name in each.weapons for each, _ in self.classes)
        return "" if allowed else f"a {'/'.join(self.levels)} cannot use a {name}"

    def bars_armor(self, name: str) -> str:
        allowed = any(name in each.armors for each, _ in self.classes)
        return "" if allowed else f"a {'/'.join(self.levels)} cannot wear {name}"

    def bars_shield(self, name: str) -> str:
        allowed = name == "none" or any(each.shields for each, _ in self.classes)
        return "" if allowed else f"a {'/'.join(self.levels)} cannot bear a shield"

    def slots_as(self, role: str) -> list[int]:
        own = CLASSES[role]
        slots = slots_at(own.slots, self.levels[role]) if own.slots else []
        if own.group is PRIEST:
            slots = with_bonus_slots(slots, self.score("wis"))
        return slots[: max(5, self.score("wis") - 11)] if own.group is PRIEST or role == "paladin" else slots

    @property
    def slots(self) -> list[int]:
        total: Counter[int] = Counter()
        for role in self.levels:
            total.update(dict(enumerate(self.slots_as(role))))
        return [total[at] for at in range(len(total))]

    @property
    def caster_level(self) -> int:
        levels = [level - (MYSTICISM_AT - 1) * (role == "paladin") for role, level in self.levels.items()]
        return max((level for role, level in zip(self.levels, levels, strict=True) if self.slots_as(role)), default=1)

    @property
    def most_known(self) -> int:
        """A sorcerer's spells of each level."""
        return max(1, 3 + ability_modifier(self.score("int")))

    @property
    def features(self) -> list[Feature]:
        return read_features(self.own.features, self.levels)

    @property
    def traits(self) -> list[str]:
        species = self.own.species_enemy
        return [text for each in self.features for text in traits_of(each, self.levels[each.role], species)]


def adventurer(base_stats: BaseStats) -> Adventurer | None:
    """None for a creature that has none of the nine classes."""
    roles, keys, own = roles_in(base_stats.role), base_stats.keys, base_stats.own
    if not roles:
        return None
    if reason := bad_pairing(roles):
        raise InputError(f"{reason}. Give one class, or two of different kinds.")
    levels = levels_at(roles, keys.get("xp", 0))
    if own.levels:
        if len(own.levels) != len(roles) or keys.get("level", max(own.levels)) != max(own.levels):
            raise InputError("levels needs a number for each class, and level is the higher of them. Correct one.")
        levels = dict(zip(roles, own.levels, strict=True))
    elif keys.get("level", max(levels.values())) != max(levels.values()):
        levels = dict.fromkeys(roles, max(1, base_stats.level))
    return Adventurer(levels, base_stats.abilities, own)


def milestone_xp(roles: list[str], xp: int, share: Fraction = Fraction(1)) -> int:
    """With two classes, each one's gap counts, as each gets half."""
    levels = {role: min(level, MAX_LEVEL - 1) for role, level in levels_at(roles, xp).items()}
    gap = sum(CLASSES[role].xp_for(level + 1) - CLASSES[role].xp_for(level) for role, level in levels.items())
    return int(gap * share * 96 // 100)
