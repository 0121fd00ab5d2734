"""Declares a calculator. The command line's options and the app's form are made from its signature."""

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


def within(name: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise InputError(f"{name}: {value} is out of range. Give a number from {least} to {most}.")
    return value
