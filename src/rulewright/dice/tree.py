"""What a dice expression means, once read."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Span: TypeAlias = tuple[float, float]
"""The values from the first to the second, both included."""


def within(value: int, spans: tuple[Span, ...]) -> bool:
    return any(low <= value <= high for low, high in spans)


@dataclass(frozen=True, slots=True)
class Rank:
    """Keep or drop some of the highest or lowest."""

    keep: bool
    highest: bool
    count: int


def kept_window(ranks: tuple[Rank, ...], size: int) -> tuple[int, int]:
    """Which of `size` values are kept, as a slice of them sorted from the lowest up."""
    start, stop = 0, size
    for rank in ranks:
        count = min(rank.count, stop - start)
        if rank.keep:
            start, stop = (stop - count, stop) if rank.highest else (start, start + count)
        else:
            start, stop = (start, stop - count) if rank.highest else (start + count, stop)
    return start, stop


@dataclass(slots=True)
class Pool:
    """Like dice. Whatever the written order, they reroll, explode, clamp, keep and then count."""

    count: int
    sides: int
    text: str = ""
    reroll: frozenset[int] = field(default_factory=frozenset)
    reroll_once: frozenset[int] = field(default_factory=frozenset)
    explode: frozenset[int] = field(default_factory=frozenset)
    compound: bool = False
    least: int | None = None
    most: int | None = None
    ranks: tuple[Rank, ...] = ()
    keep_values: tuple[Span, ...] = ()
    drop_values: tuple[Span, ...] = ()
    successes: tuple[Span, ...] = ()
    failures: tuple[Span, ...] = ()
    alters_dice: bool = False
    judges_dice: bool = False

    def clamp(self, value: int) -> int:
        if self.least is not None:
            value = max(value, self.least)
        return value if self.most is None else min(value, self.most)

    def drops(self, value: int) -> bool:
        return within(value, self.drop_values) or bool(self.keep_values and not within(value, self.keep_values))

    def score(self, value: int) -> int:
        """What a die that survives the keeping by rank adds to the total."""
        if self.drops(value):
            return 0
        if self.successes:
            return within(value, self.successes) - within(value, self.failures)
        return value


@dataclass(frozen=True, slots=True)
class Number:
    value: int


Operator: TypeAlias = Literal["+", "-", "*", "/", "/up", "<", "<=", "=", ">=", ">"]


@dataclass(frozen=True, slots=True)
class Operation:
    operator: Operator
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Negation:
    operand: Node


@dataclass(frozen=True, slots=True)
class Group:
    """Expressions in brackets: the sum of those kept."""

    members: tuple[Node, ...]
    ranks: tuple[Rank, ...]
    opening: str
    closing: str


@dataclass(frozen=True, slots=True)
class Labeled:
    """A term with its [damage type]."""

    operand: Node
    label: str


Node: TypeAlias = Pool | Number | Operation | Negation | Group | Labeled


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    root: Node
    comment: str
    notes: tuple[str, ...]


def constant(node: Node) -> int | None:
    """Its value, if it has no dice."""
    match node:
        case Number(value):
            return value
        case Labeled(operand):
            return constant(operand)
        case Negation(operand):
            return constant(Operation("-", Number(0), operand))
        case Operation(operator, left, right):
            first, second = constant(left), constant(right)
            return None if first is None or second is None else operate(operator, first, second)
        case Group(members, ranks):
            values = sorted(each for each in map(constant, members) if each is not None)
            return sum(values[slice(*kept_window(ranks, len(values)))]) if len(values) == len(members) else None
        case Pool():
            return None


def operate(operator: Operator, left: int, right: int) -> int:
    """Division rounds down, as in the games; a comparison gives 1 or 0."""
    match operator:
        case "+":
            return left + right
        case "-":
            return left - right
        case "*":
            return left * right
        case "/":
            return left // right
        case "/up":
            return -(-left // right)
        case "=":
            return int(left == right)
        case "<" | "<=":
            return int(left < right + (operator == "<="))
        case ">" | ">=":
            return int(left > right - (operator == ">="))
