"""Reads the words that follow a verb."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, cast

from rulewright.dice.sums import DICE
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.ground import NOWHERE
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Damage
from rulewright.errors import InputError
from rulewright.files import phrases
from rulewright.rulesets.commands import Scope, Verb
from rulewright.rulesets.names import creatures_named, name_length, take_creature
from rulewright.table.newcomers import Newcomers

FILLERS = ("to", "on", "from", "at", "with", "for", "by", "dc", "ft", "feet", "the")


class TypedWords:
    """See `rulesets.verbs.Words`."""

    def __init__(
        self, fight: Fight, tokens: list[str], usage: str, read: Callable[[Fight, Creature, list[str]], Command]
    ) -> None:
        self.tokens = list(tokens)
        self._fight = fight
        self._usage = usage
        self._read = read

    def _missing(self, what: str) -> InputError:
        return InputError(f"{what} is missing. Write it as: {self._usage}")

    def _skip_fillers(self) -> None:
        while self.tokens and self.tokens[0] in FILLERS:
            del self.tokens[0]

    def _take(self, pattern: str) -> str | None:
        at = 0
        while at < len(self.tokens):
            if re.fullmatch(pattern, self.tokens[at], re.A):
                return self.tokens.pop(at)
            # The number in `ogre 2` is part of the name.
            at += max(1, name_length(self._fight, self.tokens[at:]) if self.tokens[at] not in FILLERS else 0)
        return None

    def flag(self, word: str) -> bool:
        return self.one_of([word], "") == word

    def number(self, default: int | None = None) -> int:
        digits = self._take(r"[+-]?\d+")
        if digits is not None:
            return phrases.number(digits, 100_000_000, "this")
        if default is None:
            raise self._missing("a number")
        return default

    def dice(self) -> tuple[Damage, ...]:
        text = self._take(DICE)
        if text is None:
            raise self._missing("an amount")
        return phrases.read_dice(text)

    def one_of(self, options: Sequence[str], default: str | None = None) -> str:
        for at in range(len(self.tokens)):
            for option in sorted(options, key=len, reverse=True):
                parts = option.lower().split()
                if parts and self.tokens[at : at + len(parts)] == parts:
                    del self.tokens[at : at + len(parts)]
                    return option
        if default is None:
            raise self._missing(" or ".join(options))
        return default

    def creature(self) -> Creature:
        self._skip_fillers()
        creature, self.tokens = take_creature(self._fight, self.tokens)
        return creature

    def creatures(self) -> list[Creature]:
        tokens, self.tokens = [token for token in self.tokens if token not in FILLERS], []
        return creatures_named(self._fight, tokens)

    def place(self) -> int:
        self._skip_fillers()
        place = self._fight.space.find(self.tokens.pop(0)) if self.tokens else NOWHERE
        if place == NOWHERE:
            raise self._missing("a square, such as c4," if self._fight.space.is_map else "a place, in feet,")
        return place

    def after(self, word: str) -> TypedWords:
        at = self.tokens.index(word) if word in self.tokens else len(self.tokens)
        self.tokens, rest = self.tokens[:at], self.tokens[at + 1 :]
        return TypedWords(self._fight, rest, self._usage, self._read)

    def command(self, creature: Creature) -> Command:
        tokens, self.tokens = self.tokens, []
        if not tokens:
            raise self._missing("a command")
        if tokens[-1] == "nobody":
            raise self._missing("a target")
        return self._read(self._fight, creature, tokens)

    def text(self) -> str:
        tokens, self.tokens = self.tokens, []
        return " ".join(tokens)

    def newcomers(self, side: int) -> list[Entrant]:
        return Newcomers(self._fight, self._usage.split()[0]).entrants(self.text(), side)

    def admit(self, entrant: Entrant) -> Creature:
        return Newcomers(self._fight, "").admit(entrant)


def adapted(old: Any) -> Verb:
    from rulewright.table.verbs import read_command

    def act(fight: Fight, actor: Creature, words: str = "") -> Command:
        return cast(Command, old.read(fight, actor, TypedWords(fight, words.split(), old.usage, read_command)))

    def gm(fight: Fight, words: str = "") -> None:
        old.run(fight, TypedWords(fight, words.split(), old.usage, read_command))

    name = old.usage.split()[0]
    return (
        Verb(name, Scope.ACTION, act, (), old.needs)
        if hasattr(old, "read")
        else Verb(name, Scope.GM, gm, (), old.needs, old.award)
    )
