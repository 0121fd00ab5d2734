"""What is known while one ability is being read, and the words that it may use."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from rulewright.abilities.moment import Has, Origin
from rulewright.abilities.phrase import Needs
from rulewright.abilities.reading.phrases import DAMAGE_TYPES, MATERIALS, usual
from rulewright.abilities.zones import SHAPES
from rulewright.engine.chooser import Topic
from rulewright.engine.modifiers import BONUS_TYPES
from rulewright.engine.sheet import ABILITIES, SIZES
from rulewright.errors import InputError, suggest

Path = tuple[str | int, ...]
Tables = Mapping[str, Mapping[str, Any]]
Offered = frozenset[Has]

FIXED_SORTS: dict[str, tuple[str, ...]] = {
    "ability": ABILITIES,
    "size": SIZES,
    "damage type": DAMAGE_TYPES,
    "sort of harm": (*DAMAGE_TYPES, "physical", "all"),
    "bonus type": (*BONUS_TYPES, "armor enhancement", "shield enhancement", "natural armor enhancement"),
    "bonus or damage type": (*BONUS_TYPES, *DAMAGE_TYPES),
    "material": MATERIALS,
    "shape": SHAPES,
}
OPEN_SORTS = ("condition", "trait", "creature type", "class", "skill", "weapon", "tally")
"""The sorts of word that `words` may add to."""


class MistakeError(InputError):
    """`path` leads from the top of the file to the key at fault."""

    def __init__(self, problem: InputError, path: Path = ()) -> None:
        super().__init__(str(problem))
        self.problem = problem
        self.path = path


@contextmanager
def at(*path: str | int) -> Iterator[None]:
    try:
        yield
    except MistakeError:
        raise
    except InputError as error:
        raise MistakeError(error, path) from None


def mistake(problem: str, *path: str | int) -> MistakeError:
    return MistakeError(InputError(problem), path)


@lru_cache(maxsize=4096)
def spaced(key: str) -> str:
    """The name that a key stands for. One that begins with _ keeps it, as an effect that is never shown."""
    return "_" * key.startswith("_") + " ".join(key.lower().replace("_", " ").replace("-", " ").split())


def borne_as(key: str, table: Mapping[str, Any]) -> str:
    """An effect's name on a creature. A hyphen in its key is a space, unless its `name` has one there."""
    name = str(table.get("name", ""))
    return name if name.replace("-", " ") == spaced(key) else spaced(key)


class Lexicon:
    """The games' open sorts of word. This one takes any on trust, for what has been checked before."""

    def known(self, sort: str) -> Collection[str] | None:
        return None


@dataclass
class Scope:
    lexicon: Lexicon
    library: Mapping[str, Tables]
    origin: Origin
    topic: Topic
    own_words: Collection[str] = ()
    figures: Mapping[str, str] = field(default_factory=dict)
    """Those of an ability's spelling, as they were given."""
    remembered: Collection[str] = ()
    """In an effect, the figures that it may have been given."""
    needs: Needs = field(default_factory=Needs)
    asks: bool = False
    steps_read: int = 0

    def key_of(self, kind: str, name: str) -> str | None:
        """That of an ability, an effect or a table of the library."""
        return next((key for key in self.library.get(kind, {}) if spaced(key) == spaced(name)), None)

    def known(self, sort: str) -> Collection[str] | None:
        if sort in FIXED_SORTS:
            return FIXED_SORTS[sort]
        known = self.lexicon.known(sort)
        written = self.library.get({"condition": "effect", "trait": "ability"}.get(sort, ""), {})
        return None if known is None else [*known, *self.own_words, *map(spaced, written)]

    def word(self, text: str, sort: str) -> str:
        if sort == "condition" and (key := self.key_of("effect", text)):
            return borne_as(key, self.library["effect"][key])
        known = self.known(sort)
        if text in self.own_words and sort in OPEN_SORTS:
            return text
        if known is None or usual(text) in known:
            return usual(text) if sort not in ("weapon", "skill", "tally") or usual(text) in MATERIALS else text
        if text in known:
            return text
        fix = suggest(text, known)
        if sort in OPEN_SORTS:
            fix = f'{suggest(text, known, " ")} If it is your own, add words = ["{text}"] to the rule.'.strip()
        raise InputError(f"'{text}' is not a known {sort}. {fix}")
