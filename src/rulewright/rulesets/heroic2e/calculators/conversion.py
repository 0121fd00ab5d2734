"""Second-edition stats in these rules."""

from __future__ import annotations

import re

from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.heroic2e.rules.ability_scores import MAX_SCORE


def _new_strength(old: str) -> int:
    found = re.fullmatch(r"(\d{1,2})(?:/(\d\d))?", old, re.A)
    if not found or (found[2] and found[1] != "18"):
        raise InputError(f"Strength cannot be '{old}'. Write it as in 17 or 18/76.")
    score = within("strength", int(found[1]), 1, MAX_SCORE)
    return 19 if found[2] and (found[2] == "00" or int(found[2]) > 75) else 20 if score == 19 else score


def convert(ac: int = 10, thac0: int = 20, plus: int = 0, move: int = 12, strength: str = "10") -> Answer:
    """Second-edition numbers in these rules. --plus is magic armor's, if the old AC leaves it out."""
    return {
        "ac": 17 - ac + plus,
        "attack": 20 - thac0,
        "feet": within("move", move, 0, 1000) // 2 * 5,
        "strength": _new_strength(strength),
        "working": [f"AC 17 - {ac} + {plus}", f"attack 20 - {thac0}", f"move {move} x 2.5 ft, in whole squares"],
    }
