"""Falls, and pure chance."""

from __future__ import annotations

import random
from fractions import Fraction

from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.shadowdark.rules.falling import Fall


def falling(feet: int) -> Answer:
    """The damage of a fall."""
    count = Fall().dice(within("feet", feet, 0, 9999))
    return {"damage": f"{count}d6" if count else "none", "mean": Fraction(7 * count, 2)}


def decider(rng: random.Random) -> Answer:
    """Pure chance, on a d6: 1 to 3 goes against the players, and 4 to 6 for them."""
    face = rng.randint(1, 6)
    return {"roll": face, "for_the_players": face >= 4, "working": [f"d6 {face}, needing 4"]}
