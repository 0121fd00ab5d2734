"""Lines between squares: what can be seen, and what gives cover."""

from __future__ import annotations

from typing import Final

from rulewright.space.terrain import Terrain

UNIT: Final = 16
"""Points are in sixteenths of a square, so that one can lie just inside a corner."""
_INSIDE: Final = ((1, 1), (15, 1), (1, 15), (15, 15))
_CORNERS: Final = ((0, 0), (16, 0), (0, 16), (16, 16))
_MAX_KEPT: Final = 200_000
_LOW_COVER_SQUARES: Final = 6


def crossed(terrain: Terrain, x0: int, y0: int, x1: int, y1: int) -> list[int]:
    """The squares whose inside a line passes through, in order. It ends with -1 if a wall stops it."""
    run, rise = abs(x1 - x0), abs(y1 - y0)
    across, down = (1 if x1 >= x0 else -1), (1 if y1 >= y0 else -1)
    x, y = (x0 if across > 0 else x0 - 1) // UNIT, (y0 if down > 0 else y0 - 1) // UNIT
    squares: list[int] = []
    while not terrain.is_wall(x, y):
        squares.append(y * terrain.width + x)
        to_side = abs((x + (across > 0)) * UNIT - x0)
        to_end = abs((y + (down > 0)) * UNIT - y0)
        if to_side >= run and to_end >= rise:
            return squares
        lead = to_side * rise - to_end * run
        # Through a corner, only two walls that meet there stop it.
        if lead == 0 and terrain.is_wall(x + across, y) and terrain.is_wall(x, y + down):
            break
        if lead <= 0:
            x += across
        if lead >= 0:
            y += down
    squares.append(-1)
    return squares


class View:
    """From one corner of the attacker's square to the four of the target's."""

    def __init__(self, sheltered: bool, squares: set[int]) -> None:
        self.sheltered = sheltered
        self.squares = squares


class Sight:
    """Walls never move, so every answer is kept."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._count = len(terrain.squares)
        self._clear: dict[int, int] = {}
        self._views: dict[int, list[View]] = {}

    def _lines_clear(self, one: int, other: int) -> int:
        """How many of the 16 lines between the two squares' corners meet no wall."""
        key = one * self._count + other
        known = self._clear.get(key, -1)
        if known < 0:
            terrain = self._terrain
            x0, y0, x1, y1 = (
                terrain.x[one] * UNIT,
                terrain.y[one] * UNIT,
                terrain.x[other] * UNIT,
                terrain.y[other] * UNIT,
            )
            known = 0
            for from_x, from_y in _INSIDE:
                for to_x, to_y in _INSIDE:
                    known += crossed(terrain, x0 + from_x, y0 + from_y, x1 + to_x, y1 + to_y)[-1] >= 0
            if len(self._clear) > _MAX_KEPT:
                self._clear.clear()
            self._clear[key] = known
        return known

    def sees(self, one: int, other: int) -> bool:
        return self._lines_clear(one, other) > 0

    def wall_between(self, one: int, other: int) -> bool:
        return self._lines_clear(one, other) < 16

    def views(self, attacker: int, target: int) -> list[View]:
        key = attacker * self._count + target
        known = self._views.get(key)
        if known is None:
            if len(self._views) > _MAX_KEPT // 20:
                self._views.clear()
            known = self._views[key] = [self._view(attacker, x, y, target) for x, y in _CORNERS]
        return known

    def _view(self, attacker: int, corner_x: int, corner_y: int, target: int) -> View:
        terrain = self._terrain
        x0, y0 = terrain.x[attacker] * UNIT + corner_x, terrain.y[attacker] * UNIT + corner_y
        squares: set[int] = set()
        for x, y in _INSIDE:
            squares.update(crossed(terrain, x0, y0, terrain.x[target] * UNIT + x, terrain.y[target] * UNIT + y))
        sheltered = -1 in squares
        for square in squares:
            if square >= 0 and terrain.squares[square].cover:
                # A low wall shelters those close behind it, and not from an attacker who is closer to it still.
                behind = self._apart(square, target)
                sheltered = sheltered or (behind <= _LOW_COVER_SQUARES and behind <= self._apart(square, attacker))
        return View(sheltered, squares)

    def _apart(self, one: int, other: int) -> int:
        terrain = self._terrain
        return max(abs(terrain.x[one] - terrain.x[other]), abs(terrain.y[one] - terrain.y[other]))
