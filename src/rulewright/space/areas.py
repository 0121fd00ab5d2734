"""Bursts and cones, as squares counted from an intersection: (0, 0) is the one to its south-east."""

from __future__ import annotations

from rulewright.space.terrain import ACROSS, DIRECTIONS, DOWN


def _outward(offset: int) -> int:
    """Squares from the intersection, counting the first as 1."""
    return offset + 1 if offset >= 0 else -offset


def in_burst(x: int, y: int, feet: int) -> bool:
    columns, rows = _outward(x), _outward(y)
    return 5 * (max(columns, rows) + min(columns, rows) // 2) <= feet


def in_cone(x: int, y: int, feet: int, direction: int) -> bool:
    """A quarter of the burst. A straight cone takes the halved squares on its clockwise edge only."""
    if not in_burst(x, y, feet):
        return False
    # Doubled, so that the square's center is whole.
    ahead = (2 * x + 1) * ACROSS[direction] + (2 * y + 1) * DOWN[direction]
    clockwise = (2 * y + 1) * ACROSS[direction] - (2 * x + 1) * DOWN[direction]
    return -ahead < clockwise <= ahead


def burst_squares(feet: int) -> list[tuple[int, int]]:
    reach = feet // 5
    return [(x, y) for y in range(-reach, reach) for x in range(-reach, reach) if in_burst(x, y, feet)]


def cone_squares(feet: int, direction: str = "ne") -> list[tuple[int, int]]:
    heading = DIRECTIONS.index(direction)
    return [(x, y) for x, y in burst_squares(feet) if in_cone(x, y, feet, heading)]
