"""Rolls an expression, and keeps every die."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from rulewright.dice.notation import parse
from rulewright.dice.tree import (
    Expression,
    Group,
    Labeled,
    Negation,
    Node,
    Number,
    Operation,
    Pool,
    kept_window,
    operate,
)
from rulewright.errors import InputError

_Throw: TypeAlias = tuple[Pool | Group, list[int], list[list[int]] | None]
"""A pool or a group, its values, and for each value the faces that were rerolled on the way to it."""


@dataclass(frozen=True, slots=True)
class Die:
    sides: int
    value: int
    kept: bool
    rerolled: bool = False


class Rolled:
    """A rolled expression. `str()` gives the breakdown."""

    __slots__ = ("_expression", "_throws", "total")

    def __init__(self, total: int, expression: Expression, throws: list[_Throw]) -> None:
        self.total = total
        self._expression = expression
        self._throws = throws

    @property
    def comment(self) -> str:
        return self._expression.comment

    @property
    def notes(self) -> tuple[str, ...]:
        """How anything that other rollers read differently was read."""
        return self._expression.notes

    @property
    def dice(self) -> list[Die]:
        """Every die in the order thrown, the dropped and the rerolled too."""
        return [die for node, values, old in self._throws if isinstance(node, Pool) for die in _dice(node, values, old)]

    def __str__(self) -> str:
        return f"{_show(self._expression.root, iter(self._throws))} = {self.total}"

    def __repr__(self) -> str:
        return f"<Rolled {self}>"


def roll(expression: str, rng: random.Random | None = None) -> Rolled:
    """Rolls dice notation such as `4d6kh3`. Pass a seeded `random.Random` to repeat a roll."""
    parsed = parse(expression)
    throws: list[_Throw] = []
    try:
        total = _total(parsed.root, rng.random if rng else random.random, throws)
    except ZeroDivisionError:
        raise InputError(f"'{expression}' divided by zero. Keep the divisor above 0, as in max(1, ...).") from None
    return Rolled(total, parsed, throws)


def _total(node: Node, draw: Callable[[], float], throws: list[_Throw]) -> int:
    if type(node) is Pool:
        return _throw(node, draw, throws)
    if type(node) is Number:
        return node.value
    if type(node) is Operation:
        return operate(node.operator, _total(node.left, draw, throws), _total(node.right, draw, throws))
    if type(node) is Group:
        values: list[int] = []
        throws.append((node, values, None))
        values += [_total(member, draw, throws) for member in node.members]
        return sum(sorted(values)[slice(*kept_window(node.ranks, len(values)))])
    assert isinstance(node, Labeled | Negation)
    value = _total(node.operand, draw, throws)
    return -value if isinstance(node, Negation) else value


def _throw(pool: Pool, draw: Callable[[], float], throws: list[_Throw]) -> int:
    sides = pool.sides
    rerolled = None
    if pool.alters_dice:
        values, rerolled = _altered(pool, draw)
    elif pool.count == 1:
        values = [int(draw() * sides) + 1]
    else:
        values = [int(draw() * sides) + 1 for _ in range(pool.count)]
    throws.append((pool, values, rerolled))
    if pool.ranks:
        start, stop = kept_window(pool.ranks, len(values))
        values = sorted(values)[start:stop]
    return sum(map(pool.score, values)) if pool.judges_dice else sum(values)


def _altered(pool: Pool, draw: Callable[[], float]) -> tuple[list[int], list[list[int]]]:
    values: list[int] = []
    rerolled: list[list[int]] = []
    for _ in range(pool.count):
        old: list[int] = []
        value, exploding = 0, True
        while exploding:
            face = _settle(pool, draw, old)
            value += face
            exploding = face in pool.explode
            if not (exploding and pool.compound):
                values.append(pool.clamp(value))
                rerolled.append(old)
                value, old = 0, []
    return values, rerolled


def _settle(pool: Pool, draw: Callable[[], float], old: list[int]) -> int:
    """One die's face after its rerolls."""
    once = pool.reroll_once
    while True:
        face = int(draw() * pool.sides) + 1
        if face not in pool.reroll:
            if face not in once:
                return face
            once = frozenset()
        old.append(face)


def _kept(node: Pool | Group, values: list[int]) -> set[int]:
    by_value = sorted(range(len(values)), key=values.__getitem__)
    return set(by_value[slice(*kept_window(node.ranks, len(values)))])


def _dice(pool: Pool, values: list[int], rerolled: list[list[int]] | None) -> Iterator[Die]:
    kept = _kept(pool, values)
    for index, value in enumerate(values):
        for face in rerolled[index] if rerolled else ():
            yield Die(pool.sides, face, kept=False, rerolled=True)
        yield Die(pool.sides, value, kept=index in kept and not pool.drops(value))


def _show(node: Node, throws: Iterator[_Throw]) -> str:
    match node:
        case Number(value):
            return str(value)
        case Negation(operand):
            return "-" + _show(operand, throws)
        case Labeled(operand, label):
            return f"{_show(operand, throws)} [{label}]"
        case Operation(operator, left, right):
            return f"{_show(left, throws)} {operator.removesuffix('up')} {_show(right, throws)}"
        case Group(members):
            kept = _kept(node, next(throws)[1])
            shown = [_show(member, throws) + ("" if i in kept else " dropped") for i, member in enumerate(members)]
            return node.opening + ", ".join(shown) + node.closing
        case Pool():
            _, values, rerolled = next(throws)
            faces = [
                f"{die.value}" + ("" if die.kept else " rerolled" if die.rerolled else " dropped")
                for die in _dice(node, values, rerolled)
            ]
            return f"{node.text} ({', '.join(faces)})"
