"""A written rule once it has been read: plain data, which can be pickled."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from rulewright.engine.sheet import Save
from rulewright.rulesets.house.written.words import Clause, Value


@dataclass(frozen=True)
class Amount:
    """Advantage, or a number and dice, or a `measure` such as level, or a tally."""

    text: str
    sign: int = 1
    edge: int = 0
    value: Value = Value()  # noqa: RUF009 (it is frozen)
    measure: str = ""


@dataclass(frozen=True)
class ModifierPart:
    when: tuple[Clause, ...]
    to: str
    amount: Amount
    kind: str
    most: int


@dataclass(frozen=True)
class CriticalPart:
    when: tuple[Clause, ...]
    recipe: str
    otherwise: str
    threat: int
    confirm: bool


@dataclass(frozen=True)
class TriggerPart:
    when: tuple[Clause, ...]
    trigger: str
    do: tuple[Clause, ...]
    who: str
    save: Save | None
    check: Save | None
    on_success: bool
    rounds: int
    once: str


@dataclass(frozen=True)
class StatsPart:
    when: tuple[Clause, ...]
    change: tuple[Clause, ...]


Part = ModifierPart | CriticalPart | TriggerPart | StatsPart


@dataclass(frozen=True)
class Written:
    id: str
    name: str
    summary: str
    """Empty unless its author gave one."""
    parts: tuple[Part, ...]
    words: tuple[str, ...]
    secret: bool
    replaces: tuple[str, ...]
    conflicts: tuple[str, ...]

    def clauses(self) -> Iterator[Clause]:
        for part in self.parts:
            yield from part.when
            yield from part.do if isinstance(part, TriggerPart) else ()

    def values_of(self, phrase: str) -> list[Value]:
        return [clause.value for clause in self.clauses() if clause.phrase == phrase]
