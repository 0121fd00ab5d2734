"""Dice as a stat block prints them: a sum of plain dice and numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rulewright.dice.notation import parse
from rulewright.dice.tree import Negation, Node, Number, Operation, Pool
from rulewright.errors import InputError

_TERM = r"(?:\d*d\d+|\d+)"
DICE = rf"{_TERM}(?:\s*[+-]\s*-?{_TERM})*"
"""The pattern of such a sum, for finding one among other words."""


@dataclass(frozen=True)
class Sum:
    dice: tuple[tuple[int, int], ...]
    """How many, of how many sides."""
    plus: int

    @property
    def average(self) -> int:
        """Rounded down, as the books round it."""
        return sum(count * (sides + 1) for count, sides in self.dice) // 2 + self.plus


def _terms(node: Node, sign: int) -> Iterator[tuple[int, Node]]:
    if isinstance(node, Operation):
        yield from _terms(node.left, sign)
        yield from _terms(node.right, -sign if node.operator == "-" else sign)
    elif isinstance(node, Negation):
        yield from _terms(node.operand, -sign)
    else:
        yield sign, node


@lru_cache(maxsize=1024)
def read_sum(text: str) -> Sum:
    if not re.fullmatch(DICE, text, re.ASCII):
        raise InputError(f"'{text}' is not dice. Write a number, or dice such as 2d6+3.")
    terms = list(_terms(parse(text.replace(" ", "")).root, 1))
    if any(sign < 0 and isinstance(term, Pool) for sign, term in terms):
        raise InputError(f"'{text}' cannot be rolled. Subtract only numbers.")
    dice = tuple((term.count, term.sides) for _, term in terms if isinstance(term, Pool))
    return Sum(dice, sum(sign * term.value for sign, term in terms if isinstance(term, Number)))


def read_die(text: str) -> tuple[int, int]:
    """The count and the sides of one sort of die, as in `2d6`; a plain number is so many dice of no sides."""
    found = read_sum(text)
    if len(found.dice) + bool(found.plus) > 1:
        raise InputError(f"'{text}' is more than one sort of die. Write it as in 2d6.")
    return found.dice[0] if found.dice else (found.plus, 0)
