"""A character's stats, armor class and load."""

from __future__ import annotations

import math
import random

from rulewright.engine.sheet import ABILITIES
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.shadowdark.characters.weapons import SHIELD_BONUS, armor_named
from rulewright.rulesets.shadowdark.rules.checks import stat_modifier


def modifier(stat: int) -> Answer:
    """The modifier for a stat."""
    return {"modifier": stat_modifier(within("stat", stat, 1, 30))}


def stats(rng: random.Random) -> Answer:
    """3d6 for each of the six stats, in order, with its modifier."""
    dice = {stat: [rng.randint(1, 6) for _ in range(3)] for stat in ABILITIES}
    return {
        "stats": {stat: sum(faces) for stat, faces in dice.items()},
        "modifiers": {stat: stat_modifier(sum(faces)) for stat, faces in dice.items()},
        "working": [f"{stat.upper()} {' + '.join(map(str, faces))}" for stat, faces in dice.items()],
    }


def armor_class(dex: int = 10, armor: str = "none", shield: bool = False) -> Answer:
    """AC from the DEX stat, armor and a shield."""
    worn, bonus = armor_named(armor), stat_modifier(within("dex", dex, 1, 30))
    terms = [f"{worn.base} base", *[f"{bonus:+} DEX"] * worn.adds_dex, *[f"{SHIELD_BONUS:+} shield"] * shield]
    penalties = {"chainmail": "disadvantage on stealth and swimming", "plate": "disadvantage on stealth; cannot swim"}
    return {
        "ac": worn.ac(bonus) + SHIELD_BONUS * shield,
        "gear_slots": worn.slots + shield,
        "penalty": penalties.get(worn.trait, "none"),
        "working": terms,
    }


def gear_slots(str_: int, items: int = 0, coins: int = 0, armor: str = "none", fighter_con: int = 10) -> Answer:
    """Gear slots held and used. Count a two-slot weapon as two items."""
    held, hauled = max(10, within("str", str_, 1, 30)), max(0, stat_modifier(within("fighter-con", fighter_con, 1, 30)))
    purse = math.ceil(max(0, within("coins", coins, 0, 10**9) - 100) / 100)
    worn = armor_named(armor).slots
    used = within("items", items, 0, 1000) + purse + worn
    return {
        "slots": held + hauled,
        "used": used,
        "free": held + hauled - used,
        "working": [
            f"{held} by STR",
            f"{hauled} by a fighter's CON",
            f"{items} items",
            f"{purse} coins",
            f"{worn} armor",
        ],
    }
