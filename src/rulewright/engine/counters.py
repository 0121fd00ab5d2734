"""The numbers that rules keep about a creature or a fight. Each is declared once, as a constant of its module."""

from __future__ import annotations

import sys
from enum import Enum
from typing import Final


class Reset(Enum):
    """What sets a counter back to 0, or a sheet's tally to its start. A long rest is a short one too."""

    FIGHT = "end of the fight"
    SHORT_REST = "short rest"
    LONG_REST = "long rest"
    NEVER = "never"
    BY_SHEET = "as the sheet says"
    """The counter is a pool, such as ki, that a sheet lists among its tallies."""


class Audience(Enum):
    """Who may see something. Each sees all that those below it do."""

    NOBODY = "nobody"
    GM = "gm"
    PLAYERS = "players"


class Counter:
    """Its value is kept among its owner's tallies, under `key`. A name with `{}` in it stands for a family."""

    def __init__(self, name: str, resets: Reset, seen_by: Audience) -> None:
        self.name = name
        self.resets = resets
        self.seen_by = seen_by
        # The mark keeps a hidden one apart from a user's tally of the same name. An interned key is found faster.
        self.key = sys.intern(f"_{name}" if seen_by is Audience.NOBODY else name)
        self._members: dict[str | int, Counter] = {}

    def of(self, what: str | int) -> Counter:
        """The member of a family that is for one spell, say, or for the creature with one id."""
        member = self._members.get(what)
        if member is None:
            member = self._members[what] = Counter(self.name.replace("{}", str(what)), self.resets, self.seen_by)
        return member

    def members_in(self, tallies: dict[str, int]) -> list[str]:
        """What those of a family that are counted there are for."""
        start, _, end = self.key.partition("{}")
        return [key[len(start) : len(key) - len(end)] for key in tallies if key.startswith(start) and key.endswith(end)]

    def __str__(self) -> str:
        return self.name


_DECLARED: Final[dict[str, Counter]] = {}
"""Filled as the modules are imported, and not changed afterward."""
_FAMILIES: Final[list[Counter]] = []


def declare(name: str, resets: Reset, seen_by: Audience) -> Counter:
    counter = Counter(name, resets, seen_by)
    if counter.key in _DECLARED:
        raise ValueError(f"the counter '{name}' is declared twice. Share the first, or give this one another name.")
    _DECLARED[counter.key] = counter
    if "{}" in name:
        _FAMILIES.append(counter)
    return counter


def declaration(key: str) -> Counter:
    """For a tally that no rule of ours declares, as a user's or a plugin's: it lasts, unless it begins with _."""
    found = _DECLARED.get(key)
    if found is not None:
        return found
    for family in _FAMILIES:
        for what in family.members_in({key: 0}):
            return family.of(what)
    if key.startswith("_"):
        return Counter(key[1:], Reset.FIGHT, Audience.NOBODY)
    return Counter(key, Reset.NEVER, Audience.PLAYERS)


def shown_to(audience: Audience, tallies: dict[str, int]) -> dict[str, int]:
    return {key: count for key, count in tallies.items() if declaration(key).seen_by in (audience, Audience.PLAYERS)}


def outlasting(reset: Reset, tallies: dict[str, int]) -> dict[str, int]:
    """Those that this leaves as they are."""
    ended = (reset, Reset.SHORT_REST) if reset is Reset.LONG_REST else (reset,)
    return {key: count for key, count in tallies.items() if declaration(key).resets not in ended}
