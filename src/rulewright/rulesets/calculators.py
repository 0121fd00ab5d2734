"""Calculators and GM calls. The command line makes its options from a calculator's signature."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rulewright.engine.sheet import Power
from rulewright.errors import InputError

Answer = Mapping[str, object]
Spellbook = Callable[[int], list[Power]]
"""The spells that the ruleset knows, as cast at a caster level. A calculator's `spellbook` is given it."""


@dataclass(frozen=True)
class Calculator:
    """`function` takes typed keywords, and its docstring's first line is its summary."""

    id: str
    name: str
    function: Callable[..., Answer]

    @property
    def summary(self) -> str:
        return (self.function.__doc__ or "").strip().splitlines()[0]


@dataclass(frozen=True)
class Call:
    """A judgement that is the GM's to make. A fight keeps a record of each ruling."""

    id: str
    reminder: str
    takes_action: bool = False

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]


def within(name: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise InputError(f"--{name}: {value} is out of range. Give a number from {least} to {most}.")
    return value
