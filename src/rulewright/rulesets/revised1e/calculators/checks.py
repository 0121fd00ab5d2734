"""Proficiency checks."""

from __future__ import annotations

import random
from fractions import Fraction
from typing import Literal

from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.revised1e.rules.checks import UNTRAINED_BRIBE


def _under(number: int) -> Fraction:
    """The chance of a check, on which a 20 fails."""
    return Fraction(max(0, min(19, number)), 20)


def bribery(charisma: int, rng: random.Random, slots: int = 0) -> Answer:
    """An offer of a bribe, by one with so many slots in the proficiency."""
    modifier = 2 * (slots - 1) if within("slots", slots, 0, 10) else UNTRAINED_BRIBE
    number, face = within("charisma", charisma, 3, 25) + modifier, rng.randint(1, 20)
    passed = face <= min(19, number)
    results = (
        ("it is refused, and the Watch may be called", "it is taken"),
        ("the price is misjudged, or a double-cross goes unseen", "a fair price is paid, with no double-cross"),
    )
    breakdown = [f"d20 {face}, needing CHA {charisma} {modifier:+} = {number} or less"]
    return {"chance": _under(number), "passed": passed, "result": results[slots > 0][passed], "working": breakdown}


def spellcraft(
    intelligence: int, rng: random.Random, slots: int = 1, school: Literal["none", "own", "opposed"] = "none"
) -> Answer:
    """Telling the general effect of a spell. For a specialist, say whether its school is the own or an opposed one."""
    modifier = 2 * (within("slots", slots, 1, 10) - 1) + {"none": 0, "own": 3, "opposed": -3}[school]
    number, face = within("intelligence", intelligence, 3, 25) + modifier, rng.randint(1, 20)
    breakdown = [f"d20 {face}, needing INT {intelligence} {modifier:+} = {number} or less"]
    return {"chance": _under(number), "recognized": face <= min(19, number), "working": breakdown}
