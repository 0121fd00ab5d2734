"""What a level takes in XP, and what it gives in hit points."""

from __future__ import annotations

from collections.abc import Sequence

TREASURE_XP = {"poor": 0, "normal": 1, "fabulous": 3, "legendary": 10}
TOP_LEVEL = 10


def hit_points_from(rolls: Sequence[int], con_modifier: int, dwarf: bool) -> int:
    return max(1, rolls[0] + con_modifier) + sum(rolls[1:]) + 2 * dwarf


def xp_to_advance(level: int) -> int:
    return 10 * max(1, level)
