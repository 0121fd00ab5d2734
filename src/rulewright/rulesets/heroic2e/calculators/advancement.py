"""XP and levels."""

from __future__ import annotations

from fractions import Fraction

from rulewright.errors import InputError, suggest
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.heroic2e.characters.classes import CLASSES, MAX_LEVEL
from rulewright.rulesets.heroic2e.characters.stats import levels_at, milestone_xp, roles_in


def experience(class_: str, xp: int, milestones: Fraction = Fraction(0), spent: int = 0) -> Answer:
    """XP and level after milestones, whole or in part, and gold spent."""
    roles = roles_in(class_.lower())
    if not roles:
        raise InputError(f"there is no class '{class_}'. {suggest(class_, CLASSES)}")
    within("xp", xp, 0, 100_000_000)
    if not 0 <= milestones <= MAX_LEVEL:
        raise InputError(f"{milestones} milestones is out of range. Give a number from 0 to {MAX_LEVEL}.")
    breakdown = []
    while milestones:
        share = min(Fraction(1), milestones)
        award = milestone_xp(roles, xp, share)
        breakdown.append(f"{share} x 96% of the gap to the next level: {award}")
        xp, milestones = xp + award, milestones - share
    xp += within("spent", spent, 0, 100_000_000)
    return {"xp": xp, "levels": levels_at(roles, xp), "working": breakdown + [f"gold spent: {spent}"] * bool(spent)}
