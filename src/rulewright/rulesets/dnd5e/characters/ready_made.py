"""A character's ordinary keys, from its class, level, ancestry and armor."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError, suggest
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.dnd5e.characters.armor import Armor, armor_class, armor_named, level_hit_points
from rulewright.rulesets.dnd5e.characters.classes import CLASSES, SPELLS_BY_LEVEL, TOP_LEVEL, Class, steps
from rulewright.rulesets.dnd5e.characters.resources import resource_keys
from rulewright.rulesets.dnd5e.characters.weapons import WEAPONS
from rulewright.rulesets.dnd5e.rules.checks import proficiency_bonus
from rulewright.rulesets.dnd5e.rules.features_weapons import TWO_HANDED
from rulewright.rulesets.statblock import BaseStats, OwnKeys

_SCORES = (16, 14, 14, 12, 10, 8)
_ANCESTRIES: dict[str, Keys] = {
    "human": {},
    "halfling": {"size": "small", "traits": ["lucky", "brave"]},
    "half-orc": {"traits": ["darkvision 60", "relentless endurance", "savage attacks"]},
}
_FOR_SMALL_HANDS = {"greataxe": "battleaxe, two-handed", "longbow": "shortbow"}
_STYLE_TRAITS = {"great weapon": "great weapon fighting", "two-weapon": "two-weapon fighting"}


def _lowered(value: object) -> object:
    return value.lower().strip() if isinstance(value, str) else value


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _style(value: object) -> object:
    return value.lower().strip().removesuffix(" fighting") if isinstance(value, str) else value


_Style = Annotated[Literal["archery", "defense", "dueling", "great weapon", "two-weapon"], BeforeValidator(_style)]


class CharacterKeys(OwnKeys):
    features: bool = False
    """Whether all that its class and level give is worked out."""
    ancestry: Annotated[Literal["human", "halfling", "half-orc"], BeforeValidator(_lowered)] = "human"
    style: Annotated[list[_Style], BeforeValidator(_listed)] | None = None
    armor: str | None = None
    shield: bool | None = None
    ammunition: Annotated[int, Field(ge=0, le=1000)] | None = None
    spell_dc: Annotated[int, Field(ge=1, le=100)] | None = None
    spell_attack: Annotated[int, Field(ge=-100, le=100)] | None = None
    caster_level: Annotated[int, Field(ge=1, le=100)] | None = None
    shapes: Annotated[list[str], Field(max_length=20), BeforeValidator(_listed)] | None = None


def named(name: str, level: int) -> Keys | None:
    """`paladin`, or `halfling rogue`."""
    ancestry, _, role = name.replace("half orc", "half-orc").rpartition(" ")
    if role not in CLASSES or ancestry not in ("", *_ANCESTRIES):
        return None
    _check_level(level)
    return {"class": role, "level": level, "features": True, **({"ancestry": ancestry} if ancestry else {})}


def _check_level(level: int) -> None:
    if not 1 <= level <= TOP_LEVEL:
        raise InputError(f"a class has no level {level}. Give a level from 1 to {TOP_LEVEL}.")


def _class_of(base_stats: BaseStats) -> Class | None:
    """For one that asks for its class's features."""
    if not base_stats.own.features:
        return None
    if base_stats.role not in CLASSES:
        fix = suggest(base_stats.role, CLASSES, 'Add one, as in class = "fighter".')
        raise InputError(f"features = true needs one of the twelve classes. {fix}")
    _check_level(base_stats.level)
    return CLASSES[base_stats.role]


def _reached(by_level: Mapping[int, str], level: int) -> list[str]:
    return [text for start, text in by_level.items() if level >= start]


def worn(base_stats: BaseStats) -> Armor:
    chosen = _class_of(base_stats)
    usual = ["none", *_reached(chosen.armor if chosen else {}, base_stats.level)][-1]
    return armor_named(usual if base_stats.own.armor is None else base_stats.own.armor)


def _abilities(chosen: Class, level: int) -> dict[str, int]:
    """Each improvement goes to the first ability of the class's that is under 20."""
    scores = dict(zip(chosen.abilities.split(), _SCORES, strict=True))
    for _ in range(steps(level, *chosen.improvements)):
        scores[next(name for name, score in scores.items() if score < 20)] += 2
    if "primal champion" in _reached(chosen.features, level):
        scores |= {"str": scores["str"] + 4, "con": scores["con"] + 4}
    return {name: scores[name] for name in ABILITIES}


def _stem(trait: str) -> str:
    return re.sub(r" [\dd]+$", "", trait)


def _traits(chosen: Class | None, base_stats: BaseStats) -> list[str]:
    """Of two with one name the later stands, and a given one stands over both."""
    own, level = base_stats.own, base_stats.level
    traits = [name for text in _reached(chosen.features if chosen else {}, level) for name in text.split(", ")]
    traits = [f"{name} {(level + 1) // 2}d6" if name == "sneak attack" else name for name in traits]
    styles = _reached(chosen.styles if chosen else {}, level) if own.style is None else own.style
    traits += [_STYLE_TRAITS.get(style, style) for style in styles]
    traits += _ANCESTRIES[own.ancestry].get("traits", [])
    given = {_stem(trait) for trait in base_stats.keys.get("traits", ())}
    return [trait for stem, trait in {_stem(trait): trait for trait in traits}.items() if stem not in given]


def _spells(chosen: Class, level: int, top_slot: int) -> list[str]:
    castable = {name for names in SPELLS_BY_LEVEL[: top_slot + 1] for name in names.split(", ")}
    return [name for name, last in chosen.spells.items() if name in castable and level <= last]


def _class_keys(chosen: Class, base_stats: BaseStats, scores: Mapping[str, int], traits: list[str]) -> Keys:
    level, slots = base_stats.level, chosen.slots(base_stats.level)
    hp = sum(level_hit_points(chosen.hit_die, level, ability_modifier(scores["con"])))
    saves = ABILITIES if "diamond soul" in traits else chosen.saves.split() + ["wis"] * ("slippery mind" in traits)
    small = base_stats.keys.get("size", _ANCESTRIES[base_stats.own.ancestry].get("size")) == "small"
    keys: Keys = {
        "type": "humanoid",
        "abilities": dict(scores),
        "hp": hp + level * ("draconic resilience" in traits),
        "proficient": [*saves, *chosen.skills.split()],
        "weapons": [_FOR_SMALL_HANDS.get(weapon, weapon) if small else weapon for weapon in chosen.weapons],
        "slots": slots,
        "spells": _spells(chosen, level, len(base_stats.keys.get("slots", slots))),
    }
    if "expertise" in traits:
        twice = 2 * proficiency_bonus(level)
        keys["skills"] = {
            "stealth": ability_modifier(scores["dex"]) + twice,
            "perception": ability_modifier(scores["wis"]) + twice,
        }
    return keys


def _has_shield(chosen: Class | None, base_stats: BaseStats) -> bool:
    """A style or a first weapon that needs both hands leaves the class's shield at home."""
    if base_stats.own.shield is not None:
        return bool(base_stats.own.shield)
    first = "".join(base_stats.keys.get("weapons", ())[:1])
    both_hands = TWO_HANDED in first or any(name in first and each.has(TWO_HANDED) for name, each in WEAPONS.items())
    both_hands = both_hands or any(style in _STYLE_TRAITS for style in base_stats.own.style or ())
    return chosen is not None and chosen.shield and not both_hands


def _armor_keys(chosen: Class | None, base_stats: BaseStats, scores: Mapping[str, int], traits: list[str]) -> Keys:
    armor, shield = worn(base_stats), _has_shield(chosen, base_stats)
    keys: Keys = {}
    if chosen is not None or base_stats.own.armor is not None or base_stats.own.shield is not None:
        unarmored = CLASSES[base_stats.role].unarmored if base_stats.role in CLASSES else ""
        covering = Armor(13) if "draconic resilience" in traits and not armor.weight else armor
        dex, other = (ability_modifier(scores.get(name, 10)) for name in ("dex", unarmored))
        terms = armor_class(covering, shield, dex, unarmored, other)
        keys["ac"] = sum(terms.values()) + ("defense" in traits and bool(armor.weight))
    speed = 25 if base_stats.own.ancestry == "halfling" else 30
    speed += 10 * ("fast movement" in traits and armor.weight != "heavy")
    if "unarmored movement" in traits and not armor.weight and not shield:
        speed += 10 + 5 * steps(base_stats.level, 6, 10, 14, 18)
    speed -= 10 * (scores.get("str", 20) < armor.strength)
    return keys | ({"speed": speed} if speed != 30 else {})


def derive(base_stats: BaseStats) -> Keys:
    chosen, given = _class_of(base_stats), base_stats.keys
    scores = {**(_abilities(chosen, base_stats.level) if chosen else {}), **base_stats.abilities}
    derived = _traits(chosen, base_stats)
    traits = [*derived, *given.get("traits", ())]
    powers = [power["name"].lower() for power in given.get("powers", ())]
    keys = {**_ANCESTRIES[base_stats.own.ancestry], "traits": derived}
    keys |= resource_keys(traits, base_stats.level, ability_modifier(scores.get("cha", 10)), powers)
    keys |= _armor_keys(chosen, base_stats, scores, traits)
    if chosen is not None:
        keys |= _class_keys(chosen, base_stats, scores, traits)
        keys["short_rest"] = [*keys.get("short_rest", ()), *["slots"] * (chosen.casting == "pact")]
    if worn(base_stats).noisy:
        keys["modifiers"] = [*keys.get("modifiers", ()), "disadvantage on stealth check (armor)"]
    return {key: value for key, value in keys.items() if value}
