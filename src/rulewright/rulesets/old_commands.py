"""Commands of a ruleset's own that take more than a name, as they are typed at the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Damage


class Words(Protocol):
    """What follows the verb. Each method takes away what it reads, or raises an error that shows the usage."""

    tokens: list[str]

    def flag(self, word: str) -> bool:
        """Whether the word was there."""

    def number(self, default: int | None = None) -> int:
        """The first whole number that is not part of a creature's name."""

    def dice(self) -> tuple[Damage, ...]:
        """The first dice or number."""

    def one_of(self, options: Sequence[str], default: str | None = None) -> str:
        """Whichever of them comes first; an option may be several words."""

    def creature(self) -> Creature:
        """The one that the first words name."""

    def creatures(self) -> list[Creature]:
        """All the rest, as names or sides."""

    def newcomers(self, side: int) -> list[Entrant]:
        """All the rest, as creatures of the bestiary that are not yet in play: `2 wolves`."""

    def admit(self, entrant: Entrant) -> Creature:
        """Brings one of those into play, beside its allies."""

    def place(self) -> int:
        """The square, or the feet along open ground, that the first word names."""

    def after(self, word: str) -> Words:
        """Cuts off what follows the word; that is empty if the word is not there."""

    def command(self, creature: Creature) -> Command:
        """All the rest, as a command for that creature."""

    def text(self) -> str:
        """All the rest."""


@dataclass(frozen=True)
class Order:
    """Something that a creature does. The first word of `usage` is the verb."""

    usage: str
    read: Callable[[Fight, Creature, Words], Command]
    needs: str = ""
    """The rule that has to be on. With none, it is offered under its own ruleset."""


@dataclass(frozen=True)
class Ruling:
    """Something that the GM does, in nobody's turn."""

    usage: str
    run: Callable[[Fight, Words], None]
    needs: str = ""
    award: str = ""
    """If it is one of the ruleset's ways to give XP at the end of an evening: what for."""
