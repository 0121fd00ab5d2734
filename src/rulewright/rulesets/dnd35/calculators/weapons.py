"""Weapons of other sizes, and new ones."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from rulewright.engine.sheet import MEDIUM, SIZES
from rulewright.errors import InputError, suggest
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.dnd35.calculators.numbers import MAX_POINTS, points, tidy

Size = Literal["fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
_NO_WEAPON = "-"
_DAMAGE_BY_SIZE = {
    row.split()[MEDIUM]: row.split()
    for row in (
        "-    -    -    1    1d2  1d3  1d4  1d6  1d8",
        "-    -    1    1d2  1d3  1d4  1d6  1d8  2d6",
        "-    1    1d2  1d3  1d4  1d6  1d8  2d6  3d6",
        "1    1d2  1d3  1d4  1d6  1d8  2d6  3d6  4d6",
        "1d2  1d3  1d4  1d6  1d8  2d6  3d6  4d6  6d6",
        "1d3  1d4  1d6  1d8  1d10 2d8  3d8  4d8  6d8",
        "1d4  1d6  1d8  1d10 1d12 3d6  4d6  6d6  8d6",
        "1d2  1d3  1d4  1d6  2d4  2d6  3d6  4d6  6d6",
        "1d4  1d6  1d8  1d10 2d6  3d6  4d6  6d6  8d6",
        "1d6  1d8  1d10 2d6  2d8  3d8  4d8  6d8  8d8",
        "1d8  1d10 2d6  2d8  2d10 4d8  6d8  8d8  12d8",
    )
}
_FAMILIES = (
    ("handaxe", "battleaxe", "greataxe"),
    ("dagger", "short sword", "longsword", "greatsword"),
    ("sap", "club", "greatclub"),
    ("dart", "shortspear", "spear"),
    ("light flail", "heavy flail"),
    ("light mace", "heavy mace"),
    ("light pick", "heavy pick"),
)


def _steps(steps: int) -> str:
    return f"{abs(steps)} size{'' if abs(steps) == 1 else 's'} {'up' if steps >= 0 else 'down'}"


def resize_damage(damage: str, size: Size) -> Answer:
    """A weapon's damage at another size, from its --damage at Medium."""
    medium = damage.lower() if damage[:1].isdigit() else f"1{damage.lower()}"
    if medium not in _DAMAGE_BY_SIZE:
        raise InputError(f"damage: {damage} is the GM's to resize. The table has {', '.join(_DAMAGE_BY_SIZE)}.")
    dice = _DAMAGE_BY_SIZE[medium][SIZES.index(size)]
    is_weapon = dice != _NO_WEAPON
    line = f"{medium}, {_steps(SIZES.index(size) - MEDIUM)}: {dice if is_weapon else 'too small to be a weapon'}"
    return {"damage": dice if is_weapon else "none", "is_weapon": is_weapon, "working": [line]}


def resize_cost(gp: Fraction, pounds: Fraction, size: Size) -> Answer:
    """A weapon's price and weight at another size, from those at Medium."""
    for name, value in (("gp", gp), ("pounds", pounds)):
        if not 0 <= value <= MAX_POINTS:
            raise InputError(f"{name}: {value} is out of range. Give a number from 0 to {MAX_POINTS:,}.")
    steps = SIZES.index(size) - MEDIUM
    dearer, heavier = 2 ** max(0, steps), Fraction(2) ** steps
    return {
        "gp": tidy(gp * dearer),
        "pounds": tidy(pounds * heavier),
        "extrapolated": abs(steps) > 1,
        "working": [f"{_steps(steps)}: {points(gp)} gp x {dearer}, and {points(pounds)} lb x {heavier}"],
    }


def equivalent(weapon: str, size: Size, wielder: Size = "medium") -> Answer:
    """What a weapon made for another size counts as in a wielder's hands."""
    name = " ".join(weapon.lower().replace("-", " ").split())
    family = next((family for family in _FAMILIES if name in family), None)
    if family is None:
        known = [each for family in _FAMILIES for each in family]
        raise InputError(f"weapon: '{weapon}' has no equivalents. {suggest(name, known)}")
    steps = SIZES.index(size) - SIZES.index(wielder)
    at = family.index(name) + steps
    found = family[at] if 0 <= at < len(family) else "none"
    breakdown = [f"{', '.join(family)}: {name}, {_steps(steps)}, is {found}"]
    breakdown += ["a sap's damage stays nonlethal"] * (name == "sap" and found != "none")
    return {"equivalent": found, "working": breakdown}


def design_check(threat: int = 20, multiplier: int = 2) -> Answer:
    """Whether a new weapon's critical is too good. --threat is the least roll that threatens."""
    # Each face of the threat range adds (multiplier - 1) hits' worth of damage.
    worth = (21 - within("threat", threat, 2, 20)) * (within("multiplier", multiplier, 2, 10) - 1)
    name = f"{'20' if threat == 20 else f'{threat}-20'}/x{multiplier}"
    too_good = worth >= 4
    return {
        "too_good": too_good,
        "warnings": [f"{name} is as strong as 19-20/x3 or more: leave that to magic and feats"] * too_good,
        "working": [f"{name} adds {5 * worth}% to damage; the benchmarks, 20/x3 and 19-20/x2, add 10%"],
    }
