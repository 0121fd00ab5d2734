"""Stat lines, and how hard an encounter is."""

from __future__ import annotations

from fractions import Fraction

from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.shadowdark.characters import stat_line
from rulewright.rulesets.shadowdark.characters.levels import TOP_LEVEL


def read_stat_line(text: str) -> Answer:
    """Reads a monster's stat line, and writes it out again tidily and as the keys of a file."""
    line = stat_line.read(text)
    return {
        "line": str(line),
        "branches": [[blow.name for blow in branch for _ in range(blow.count or 1)] for branch in line.branches],
        "rolled_hp": line.rolled_hp,
        "keys": line.keys(),
        "reminders": [*([line.before] if line.before else []), *line.reminders()],
    }


def balance(party: int, monsters: int) -> str:
    return (
        f"Monsters' levels total {monsters}, against the party's {party}; about equal is an even fight (unconfirmed)."
    )


def encounter_balance(party: list[int], monsters: list[int]) -> Answer:
    """The monsters' total level against the party's. About 1 to 1 is said to be even, which is unconfirmed."""
    ours = sum(within("party", level, 0, TOP_LEVEL) for level in party)
    theirs = sum(within("monsters", level, 0, 100) for level in monsters)
    ratio = Fraction(theirs, ours) if ours else None
    return {"party": ours, "monsters": theirs, "ratio": ratio, "working": [balance(ours, theirs)]}
