"""What a fight's log is made of. Rules emit events, and only `rulewright.wording` puts them into words."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, TypeVarTuple

from rulewright.engine.counters import Audience
from rulewright.engine.modifiers import Modifier

Fields = TypeVarTuple("Fields")


class EventType(Generic[*Fields]):
    """Declared once, in a module called `events`, with the types of its fields.

    `wording` names the fields in that order. One that begins with a space is a detail of the event before it.
    `rulewright.wording` describes the rest of its marks.
    """

    def __init__(self, wording: str, seen_by: Audience = Audience.GM) -> None:
        self.wording = wording
        self.seen_by = seen_by


class Event:
    """Its values are as they were when it happened: a creature is `Named`, and a roll is a `RollResult`."""

    def __init__(self, type: EventType[*tuple[Any, ...]], values: list[object]) -> None:
        self.type = type
        self.values = values
        self.secret = False
        """It is kept from the players, whatever its type allows."""


@dataclass(frozen=True)
class Named:
    id: int
    name: str
    in_party: bool


@dataclass(frozen=True)
class Throw:
    """Some dice and a flat number. `faces` is empty where they are not known."""

    count: int
    sides: int
    plus: int
    faces: str
    total: int


@dataclass(frozen=True)
class RollResult:
    """A d20 as it stood. `name` is the attack, the skill or the ability, and `printed` the sheet's own bonuses."""

    actor: Named
    target: Named | None
    kind: str
    name: str
    natural: int
    dropped: int
    printed: list[Modifier]
    modifiers: list[Modifier]
    bonus: int
    total: int
    dc: int
    descending: bool
    under: bool
    ranked: bool
    success: bool
    reason: str
    """Why the die did not matter, if it did not."""
    called: str
