"""Which features a character has picked, whether it could, and the traits that they come to."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rulewright.errors import InputError, suggest
from rulewright.rulesets.adnd.rules.tables import backstab_multiplier
from rulewright.rulesets.heroic2e.characters.classes import (
    CLASSES,
    MYSTICISM_AT,
    PRIESTLY,
    SPECIALIZATION,
    WARRIOR_FEATURES,
)
from rulewright.rulesets.heroic2e.characters.weapons import WEAPONS, weapon_named
from rulewright.rulesets.legality import object_to

PICKABLE = sorted({*WARRIOR_FEATURES, *CLASSES["thief"].offered})


@dataclass(frozen=True)
class Feature:
    name: str
    role: str
    gained: int
    weapon: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} {self.weapon}".strip()

    @property
    def borrowed(self) -> bool:
        own = CLASSES[self.role]
        return self.name not in own.offered and self.name not in own.fixed


def fixed_features(levels: Mapping[str, int]) -> list[Feature]:
    return [
        Feature(name, role, gained)
        for role, level in levels.items()
        for name, gained in CLASSES[role].fixed.items()
        if gained <= level
    ]


def refusal(feature: Feature, owned: Sequence[Feature]) -> str:
    """Why it cannot be picked at that level, or nothing."""
    name, role, own = feature.name, feature.role, CLASSES[feature.role]
    if any(other.title == feature.title for other in owned) or name in own.fixed:
        return f"a {role} gains {name} at level {own.fixed[name]}" if name in own.fixed else "it is taken already"
    if name not in own.offered:
        if not own.borrows or name not in WARRIOR_FEATURES:
            return f"{name} is on no list of a {role}'s"
        if feature.gained < own.borrows_from:
            return f"a {role} can take a warrior's feature only from level {own.borrows_from}"
        if sum(other.role == role and other.borrowed for other in owned) >= own.borrows:
            return f"a {role} can take only {own.borrows} of the warriors' features"
    opens = own.offered.get(name) or WARRIOR_FEATURES[name]
    if feature.gained < opens:
        return f"{name} is open from level {opens}"
    if name == "marksmanship" and not any(other.name == "archery" for other in owned):
        return "marksmanship needs archery"
    if feature.weapon and WEAPONS[feature.weapon].shoots:
        return "specialization is for a melee weapon"
    return ""


def _read(text: str, levels: Mapping[str, int], owned: list[Feature], free: list[tuple[int, str]]) -> Feature:
    """`7 multiple attack`. With no level, it takes the first pick that allows it."""
    digits = re.match(r"\d{1,2} ", text, re.A)
    name, weapon = text[digits.end() if digits else 0 :], ""
    if name.startswith(SPECIALIZATION):
        name, weapon = SPECIALIZATION, weapon_named(name.removeprefix(SPECIALIZATION).strip(" :"))
    if name not in PICKABLE:
        raise InputError(f"'{name}' is no feature to pick. {suggest(name, PICKABLE)}")
    chances = [Feature(name, role, level, weapon) for level, role in free if not digits or level == int(digits[0])]
    for feature in chances:
        if not refusal(feature, owned):
            free.remove((feature.gained, feature.role))
            return feature
    reason = refusal(chances[-1], owned) if chances else f"a {'/'.join(levels)} of this level has no pick left for it"
    object_to(f"'{text}' cannot be among the features: {reason}. To grant it anyway, put it under traits.")
    role, level = next(iter(levels.items()))
    return Feature(name, role, level, weapon)


def read_features(texts: Sequence[str], levels: Mapping[str, int]) -> list[Feature]:
    """The fixed ones, and then the picks."""
    owned = fixed_features(levels)
    free = sorted((at, role) for role, level in levels.items() for at in CLASSES[role].picks if at <= level)
    for text in texts:
        owned.append(_read(text, levels, owned, free))
    return owned


def traits_of(feature: Feature, level: int, species: str) -> list[str]:
    """`level` is in the feature's own class."""
    name, since = feature.name, level - feature.gained
    stats = {
        "multiple attack": 1 + (since >= 4),
        "horde bane": min(3, 1 + since // 2),
        "divine strike": level,
        "turn undead": level,
        **dict.fromkeys(("backstab", "coup de grace", "viper strike"), backstab_multiplier(level)),
    }
    if name in stats:
        return [f"{name} {stats[name]}"]
    if name == "mysticism":
        return [name, *PRIESTLY, f"turn undead {level - MYSTICISM_AT + 1}"]
    if name == "species enemy":
        return [f"{name} {species}"] if species else []
    return [feature.title]
