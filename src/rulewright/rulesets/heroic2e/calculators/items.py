"""The price of weapons and magic items, and whether a potion works."""

from __future__ import annotations

import random
from typing import Literal

from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.heroic2e.calculators.rolling import Roller
from rulewright.rulesets.heroic2e.characters.weapons import SOUND_IN_SILVER, weapon_named


def weapon_price(weapon: str, price: int, make: Literal["standard", "fine", "silver"] = "standard") -> Answer:
    """The price and quality of a fine or a silver weapon, from the usual price."""
    name = "bow" if weapon.lower().removesuffix("s") in ("arrow", "bolt") else weapon_named(weapon.lower())
    times = {"standard": 1, "fine": 3, "silver": 10}[make]
    in_silver = "standard" if any(word in name for word in SOUND_IN_SILVER) else "poor"
    cost = within("price", price, 0, 1_000_000) * times
    return {"price": cost, "quality": in_silver if make == "silver" else make, "working": [f"{price} x {times}"]}


def potion(rng: random.Random, second: bool = False, old: bool = False, rolls: list[int] | None = None) -> Answer:
    """Whether a found potion works. --second: another is still at work. --old: it is from an earlier adventure."""
    if old:
        return {"works": False, "wild_magic": False, "working": ["potions spoil between adventures"]}
    face = Roller(rng, rolls).roll(20)
    works = face == 1 or face >= 8
    return {"works": works, "wild_magic": face == 1 or (works and second), "working": [f"d20 {face}"]}


def item_value(xp: int = 0, plus: int = 0, has: int = 0) -> Answer:
    """A magic item's worth from its XP value, and the cost of raising a weapon from --has to --plus."""
    worth = 5 * within("xp", xp, 0, 1_000_000)
    steps = within("plus", plus or has, within("has", has, 0, 3), 3) - has
    breakdown = [f"5 x {xp} gp: forgo that much treasure to find one next adventure", f"{steps} x 1000 gp"]
    return {"worth": worth, "copy_effect": -(-worth // 2), "enchanting": 1000 * steps, "working": breakdown}
