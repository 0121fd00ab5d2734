"""The uses, pools, powers and modifiers that a class feature brings with it."""

from __future__ import annotations

from collections.abc import Collection

from rulewright.rulesets.builder import Keys
from rulewright.rulesets.dnd5e.characters.classes import steps
from rulewright.rulesets.dnd5e.rules.features_divine import LAY_ON_HANDS, TURNED
from rulewright.rulesets.dnd5e.rules.features_magic import INSPIRED, SORCERY_POINTS, WILD_SHAPE
from rulewright.rulesets.dnd5e.rules.features_monk import KI
from rulewright.rulesets.dnd5e.rules.features_warriors import ACTION_SURGE, INDOMITABLE, RAGING
from rulewright.tactics.options import OPENER

_CHANNEL = "channel divinity"
_MODIFIERS = {
    "danger sense": "advantage on dex save (danger sense)",
    "feral instinct": "advantage on initiative (feral instinct)",
}


def _pools(level: int, charisma: int) -> dict[str, tuple[str, int, bool]]:
    """For each feature: its tally, how many that holds, and whether a short rest refills it."""
    return {
        ACTION_SURGE.name: (ACTION_SURGE.name, 1 + steps(level, 17), True),
        "bardic inspiration": ("bardic inspiration", max(1, charisma), level >= 5),
        _CHANNEL: (_CHANNEL, 1 + steps(level, 6, 18), True),
        "relentless endurance": ("relentless endurance", 1, False),
        INDOMITABLE.name: (INDOMITABLE.name, 1 + steps(level, 13, 17), False),
        KI.name: (KI.name, level, True),
        LAY_ON_HANDS.name: (LAY_ON_HANDS.name, 5 * level, False),
        "metamagic": (SORCERY_POINTS.name, level, False),
        "second wind": ("second wind", 1, True),
        WILD_SHAPE.name: (WILD_SHAPE.name, 2, True),
    } | ({"rage": ("rage", 2 + steps(level, 3, 6, 12, 17), False)} if level < 20 else {})


def _powers(level: int) -> dict[str, list[Keys]]:
    on_self = {"cost": "bonus", "range": 0, "helpful": True}
    rage = {"name": "rage", "condition": RAGING, "rounds": 10, "tags": [OPENER], "special": "rage", **on_self}
    inspiration = {"name": "bardic inspiration", "cost": "bonus", "range": 60, "helpful": True, "rounds": 100}
    turning = {"name": "turn undead", "range": 30, "save": "wis", "condition": TURNED, "rounds": 10, "tags": ["magic"]}
    preserving = {"name": "preserve life", "range": 30, "targets": 20, "heal": 5 * level}
    return {
        "bardic inspiration": [{**inspiration, "condition": INSPIRED, "value": 6 + 2 * steps(level, 5, 10, 15)}],
        _CHANNEL: [{**turning, "affects": ["undead"], "special": "turn undead"}, {**preserving, "special": "share"}],
        LAY_ON_HANDS.name: [{"name": LAY_ON_HANDS.name, "heal": 5 * level, "special": "pool"}],
        "rage": [rage],
        "second wind": [{"name": "second wind", "heal": f"1d10+{level}", **on_self}],
    }


def resource_keys(traits: Collection[str], level: int, charisma: int, known_powers: Collection[str]) -> Keys:
    """The keys that those traits need. A power that the creature has already is not given again."""
    pools = {name: pool for name, pool in _pools(level, charisma).items() if name in traits}
    powers = [
        {**power, "spends": pools[name][0]} if name in pools else power
        for name, brought in _powers(level).items()
        for power in brought
        if name in traits and power["name"] not in known_powers
    ]
    keys = {
        "tallies": {tally: count for tally, count, _ in pools.values()},
        "short_rest": [tally for tally, _, short in pools.values() if short],
        "powers": powers,
        "modifiers": [text for name, text in _MODIFIERS.items() if name in traits],
    }
    return {key: value for key, value in keys.items() if value}
