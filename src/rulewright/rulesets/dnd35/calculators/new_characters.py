"""The level and the gear of a character that joins a party under way."""

from __future__ import annotations

import math
from fractions import Fraction

from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer
from rulewright.rulesets.dnd35.calculators.experience import least_xp
from rulewright.rulesets.dnd35.calculators.numbers import amount_of, factor_of, level_of, points

# fmt: off
_WEALTH = dict(enumerate((
    900, 2700, 5400, 9000, 13_000, 19_000, 27_000, 36_000, 49_000, 66_000,
    88_000, 110_000, 150_000, 200_000, 260_000, 340_000, 440_000, 580_000, 760_000,
), 2))
# fmt: on
_TOLERANCE = Fraction(1, 5)


def new_level(old_level: int | None = None, party: list[int] | None = None, stand_in: bool = False) -> Answer:
    """The level and XP of a replacement for a character of --old-level, or of a new player's in a --party."""
    if old_level is not None and party is None:
        level = max(1, level_of("old-level", old_level) - (not stand_in))
        reason = "a stand-in keeps the old level" if stand_in else f"one below level {old_level}, and at least 1"
    elif party is not None and old_level is None:
        level, reason = min(level_of("party", each) for each in party), "the lowest level in the party"
    else:
        raise InputError("give either 'old level', for a replacement, or the levels of the 'party', for a new player.")
    return {"level": level, "xp": least_xp(level), "working": [f"{reason}: level {level}, {least_xp(level):,} XP"]}


def _usual(name: str, level: int) -> int:
    if level_of(name, level) not in _WEALTH:
        raise InputError(f"{name}: level 1 has its class's starting gold, and no number here. Give 2 or more.")
    return _WEALTH[level]


def wealth(
    level: int,
    party: list[int] | None = None,
    gear: list[int] | None = None,
    inherited: int = 0,
) -> Answer:
    """A new character's gear in gp, given the --party's levels and --gear, and what is --inherited from the old one."""
    party, gear = party or [], gear or []
    if len(party) != len(gear):
        raise InputError("'party' and 'gear' go together. Give each character's level, and each one's gear in gp.")
    total = Fraction(_usual("level", level))
    breakdown = [f"level {level}: {points(total)} gp"]
    if party:
        owned, usual = sum(amount_of("gear", each) for each in gear), sum(_usual("party", each) for each in party)
        ratio = Fraction(owned, usual)
        far_off = abs(ratio - 1) > _TOLERANCE
        total *= ratio if far_off else 1
        verdict = f"so {points(total)} gp" if far_off else "which is within 20%"
        breakdown.append(f"the party has {owned:,} gp of a usual {usual:,}, {float(ratio):.0%}, {verdict}")
    whole = math.floor(total)
    allowance = max(0, whole - amount_of("inherited", inherited))
    breakdown += [f"less {inherited:,} gp inherited: {allowance:,} gp"] if inherited else []
    return {"wealth": whole, "allowance": allowance, **_limits(whole), "working": breakdown}


def _limits(wealth: int) -> dict[str, int]:
    return {"most_on_one_item": wealth // 2, "most_on_consumables": wealth // 4}


def spending(wealth: int, items: list[int] | None = None, consumables: list[int] | None = None) -> Answer:
    """Whether a new character's shopping list, in gp, keeps to its limits."""
    limits = _limits(amount_of("wealth", wealth))
    lasting = [amount_of("items", price) for price in items or []]
    used_up = sum(amount_of("consumables", price) for price in consumables or [])
    total = sum(lasting) + used_up
    warnings = [f"{price:,} gp is over half, on one item" for price in lasting if price > limits["most_on_one_item"]]
    warnings += [f"{used_up:,} gp is over a quarter, on consumables"] * (used_up > limits["most_on_consumables"])
    warnings += [f"{total:,} gp is more than it has"] * (total > wealth)
    breakdown = [f"{wealth:,} / 2 for one item, and / 4 for consumables", f"{total:,} gp spent, of {wealth:,}"]
    return {**limits, "allowed": not warnings, "warnings": warnings, "working": breakdown}


def treasure(gp: int, rate: Fraction) -> Answer:
    """The treasure to give in place of the usual amount, when XP comes at another --rate."""
    scaled = math.floor(amount_of("gp", gp) * factor_of("rate", rate))
    return {"gp": scaled, "working": [f"{gp:,} gp x {rate} = {scaled:,} gp"]}
