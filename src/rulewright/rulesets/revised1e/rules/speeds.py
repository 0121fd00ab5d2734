"""How many segments an action takes, and how long a weapon is."""

from __future__ import annotations

from functools import cache
from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Attack, Power, Routine

HOLY_POWER_COST: Final = "revised1e.init.holy-power"
OPEN_HAND_COST: Final = "revised1e.init.open-hand"
DRAW_COST: Final = "revised1e.init.draw"
MOVE_COST: Final = "revised1e.init.full-move"
OPEN_HAND: Final = "open hand"
OFF_HAND: Final = "off hand"
WHOLE_ROUND: Final = 10
"""A casting time of this much or more counts in rounds."""

_WEAPONS: Final[dict[str, tuple[int, int]]] = {
    "dagger": (2, 1),
    "dart": (2, 0),
    "shortsword": (3, 2),
    "handaxe": (4, 1),
    "club": (4, 3),
    "javelin": (4, 0),
    **dict.fromkeys(("staff", "quarterstaff"), (4, 6)),
    **dict.fromkeys(("sword", "broadsword", "longsword", "scimitar"), (5, 3)),
    "pistolcrossbow": (5, 0),
    "lightmace": (6, 2),
    "bastardsword": (6, 4),
    "sling": (6, 0),
    **dict.fromkeys(("axe", "battleaxe", "flail", "heavyflail", "hammer", "heavyhammer", "morningstar"), (7, 4)),
    **dict.fromkeys(("mace", "heavymace"), (7, 2)),
    "spear": (7, 6),
    **dict.fromkeys(("bow", "shortbow", "crossbow", "lightcrossbow"), (7, 0)),
    "lance": (8, 10),
    "longbow": (8, 0),
    "halberd": (9, 5),
    **dict.fromkeys(("twohandedsword", "greatsword"), (10, 6)),
    "heavycrossbow": (10, 0),
    "pike": (13, 18),
}
"""The speed factor, and the length in whole feet."""
_SMALL: Final = ("dagger", "shortsword")
_BRACED: Final = ("spear", "halberd", "pike", "lance")
_NATURAL_BY_SIZE: Final = (0, 0, 0, 3, 3, 6, 9, 12, 12)
_BREATH: Final = 1
_INNATE: Final = 3


def setting(fight: Fight, rule: str) -> int:
    """0 if it is switched off."""
    return int(fight.rules.switches.get(rule, "0"))


@cache
def _key(name: str) -> str:
    return name.lower().removeprefix("thrown ").replace(" ", "").replace("-", "")


def speed_factor(name: str) -> int:
    """-1 for what is no weapon."""
    return _WEAPONS.get(_key(name), (-1, 0))[0]


def is_weapon(attack: Attack) -> bool:
    return attack.speed >= 0 or _key(attack.name) in _WEAPONS


def length_of(attack: Attack) -> int:
    return _WEAPONS.get(_key(attack.name), (0, 0))[1]


def is_small(attack: Attack) -> bool:
    return _key(attack.name) in _SMALL


def can_be_braced(attack: Attack) -> bool:
    return not attack.normal_range and (_key(attack.name) in _BRACED or "pole arm" in attack.tags)


def unarmed_segments(creature: Creature) -> int:
    return _NATURAL_BY_SIZE[creature.sheet.size]


def segments_for(fight: Fight, creature: Creature, action: Routine | Power) -> int:
    if isinstance(action, Routine):
        first = action.attacks[0]
        if OPEN_HAND in first.tags:
            return setting(fight, OPEN_HAND_COST)
        factor = first.speed if first.speed >= 0 else speed_factor(first.name)
        return factor if factor >= 0 else unarmed_segments(creature)
    if action.speed >= 0:
        return action.speed
    if action.level >= 0:
        # A spell with no casting time given: most take a segment a level.
        return action.level
    if "holy power" in action.tags:
        return setting(fight, HOLY_POWER_COST)
    return _BREATH if "breath" in action.name.lower() else _INNATE
