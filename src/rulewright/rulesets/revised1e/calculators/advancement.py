"""A monk's combat for a level."""

from __future__ import annotations

from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.revised1e.rules import tables
from rulewright.rulesets.revised1e.rules.monk import CHALLENGE_XP, RetryDelay


def advancement(xp: int, days: int = int(RetryDelay.settings[0])) -> Answer:
    """What losing the combat for a level costs a monk."""
    left = max(0, within("xp", xp, 0, 100_000_000) - CHALLENGE_XP)
    level = max(each for each in range(1, 18) if tables.xp_for("monk", each) <= left)
    breakdown = [f"{xp:,} - {CHALLENGE_XP:,} XP"]
    return {"xp": left, "level": level, "days_to_wait": within("days", days, 0, 10_000), "working": breakdown}
