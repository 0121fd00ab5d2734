"""The abilities, effects and tables of a file, as plain data that can be stored and sent to a worker."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from rulewright.abilities.ability import Ability
from rulewright.abilities.actions import slot_topic
from rulewright.abilities.moment import Has, Origin
from rulewright.abilities.reading.figures import Figures, figure_names, listed
from rulewright.abilities.reading.keys import Table
from rulewright.abilities.reading.reader import ABILITY_KEYS, read_ability, read_effect, read_rule
from rulewright.abilities.reading.scope import Lexicon, MistakeError, Scope, Tables, at, mistake, spaced
from rulewright.abilities.reading.steps import StepReader
from rulewright.abilities.zones import Zone, inside
from rulewright.engine.chooser import Topic
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import TraitMaker
from rulewright.errors import InputError, TooLargeError

KINDS = ("ability", "effect", "table")
MAX_ENTRIES = 200
"""Of each kind, in a user's file."""
_WORD = r"[a-z0-9']+"
_OFFERS = ("cost", "uses", "spends", "level", "recharge", "advise")


@dataclass(frozen=True)
class Library:
    text: str = ""
    """JSON, or nothing."""

    @staticmethod
    def of(keys: Mapping[str, Any]) -> Library:
        """From the keys of a file."""
        data = {kind: keys[kind] for kind in KINDS if keys.get(kind)}
        return Library(json.dumps(data, default=str) if data else "")

    @cached_property
    def data(self) -> dict[str, Tables]:
        """A form's empty field counts as left out."""

        def filled(table: Any) -> Any:
            return (
                {key: each for key, each in table.items() if each not in (None, "", [])}
                if isinstance(table, dict)
                else table
            )

        found = json.loads(self.text or "{}")
        return {
            kind: {key: table if kind == "table" else filled(table) for key, table in entries.items()}
            for kind, entries in found.items()
        }

    def __bool__(self) -> bool:
        return bool(self.text)

    def __or__(self, later: Library) -> Library:
        """An entry of the later one stands in place of any of that name."""
        if not (self and later):
            return self or later
        entries = {
            kind: {
                spaced(key): (key, table) for each in (self, later) for key, table in each.data.get(kind, {}).items()
            }
            for kind in KINDS
        }
        return Library.of({kind: dict(found.values()) for kind, found in entries.items()})

    def entries(self, kind: str) -> Tables:
        return self.data.get(kind, {})

    def key_of(self, name: str) -> str | None:
        """That of the ability that goes by this name."""
        for key, table in self.entries("ability").items():
            if spaced(name) in map(spaced, (key, *listed(table.get("aliases", [])), *listed(table.get("name", [])))):
                return key
        return None

    def figures(self, key: str) -> Figures:
        return self._figures[key]

    @cached_property
    def _figures(self) -> dict[str, Figures]:
        return {key: Figures(key, table) for key, table in self.entries("ability").items()}

    def example(self, key: str) -> str:
        """A trait that stands for it."""
        figures = self.figures(key)
        return figures.spelled(figures.examples)

    def _make(self, start: str, keys: list[str], rest: list[str]) -> Rule | None:
        text = " ".join([start, *rest])
        for key in keys:
            if (given := self.figures(key).in_trait(text)) is not None:
                try:
                    return _ability(self, key, tuple(given.items()))
                except MistakeError as error:
                    raise error.problem from None
        for key in keys:
            if self.figures(key).names or "spelling" in self.entries("ability")[key]:
                raise InputError(f"'{text}' does not give its figures. Write it as in '{self.example(key)}'.")
        return None

    @cached_property
    def traits(self) -> dict[str, TraitMaker]:
        starts: dict[str, list[str]] = {}
        for key in self.entries("ability"):
            for spelling in self.figures(key).spellings:
                start = re.split(r"[{[]", spelling)[0].strip()
                starts.setdefault(spaced(key) if f"{start} ".startswith(f"{spaced(key)} ") else start, []).append(key)
        return {start: partial(self._make, start, keys) for start, keys in starts.items()}

    def read(self, kind: str, key: str) -> Ability:
        """An ability with the figures of its example, or an effect."""
        if kind == "effect":
            return read_effect(key, self.data, Lexicon())
        return _ability(self, key, tuple(self.figures(key).examples.items()))

    def conditions(self, on: Collection[str] | None = None, only_needed: bool = False) -> dict[str, Rule]:
        """Those that need one of the rules that are `on` and, unless `only_needed`, those that need none."""
        found: dict[str, Rule] = {}
        for key, table in self.entries("effect").items():
            if on is None or (
                any(rule in on for rule in listed(table["needs"])) if "needs" in table else not only_needed
            ):
                found |= _conditions(self, key)
        return found

    def conditions_named_in(self, table: object, among: Collection[str]) -> dict[str, Rule]:
        """Those effects that it names, and that they and its tables name in turn."""
        found: dict[str, Rule] = {}
        texts, left = [table], {("effect", key) for key in among} | {("table", key) for key in self.entries("table")}
        while texts:
            text = f" {' '.join(re.findall(_WORD, json.dumps(texts.pop()).lower()))} "
            for kind, key in sorted(each for each in left if f" {spaced(each[1])} " in text):
                left.remove((kind, key))
                texts.append(self.entries(kind)[key])
                found |= _conditions(self, key) if kind == "effect" else {}
        return found

    def decisions(self) -> Iterator[str]:
        for key, table in (*self.entries("ability").items(), *self.entries("effect").items()):
            text = json.dumps(table)
            if (
                "policy" in table
                or '"ask"' in text
                or '"choose"' in text
                or ('"trigger"' in text and any(f'"{each}":' in text for each in _OFFERS))
            ):
                decision = "-".join(str(table.get("policy", key)).lower().split())
                yield decision
                yield from [slot_topic(decision).key] * ("slot" in text)

    def check(
        self, own: Library, lexicon: Lexicon, words: Collection[str] = (), limit: int | None = MAX_ENTRIES
    ) -> None:
        """Reads each of `own`'s entries, which are among this one's. A mistake's path is from the top of their file."""
        for kind in KINDS:
            entries = own.entries(kind)
            if limit is not None and len(entries) > limit:
                raise MistakeError(TooLargeError(f"a file holds at most {limit} of these. Split it."), (kind,))
            for key, table in entries.items():
                if not isinstance(table, dict) or not re.fullmatch(r"\w[\w '-]{0,59}", key):
                    raise mistake(f"begin each with its name in brackets, as in [{kind}.my-{kind}].", kind, key)
                if [spaced(each) for each in entries].count(spaced(key)) > 1:
                    raise mistake(f"two are called '{spaced(key)}'. Give each its own name.", kind, key)
        for key, table in own.entries("ability").items():
            names = ("spelling", "defaults", "aliases", "reads", "means", "name")
            spelling = {name: table[name] for name in names if name in table}
            Figures(key, table).check(Table(spelling, ("ability", key), ABILITY_KEYS))
        for key in own.entries("ability"):
            read_ability(key, self.figures(key).examples, self.data, lexicon)
        for key in own.entries("effect"):
            read_effect(key, self.data, lexicon)
        for key in own.entries("table"):
            # It is read again for each ability that rolls on it, with what that one's moment offers.
            scope = Scope(
                lexicon, self.data, Origin(key, key, "table", False, ()), Topic(key, ""), [*words, *_all_words(self)]
            )
            scope.remembered = [name for table in self.entries("ability").values() for name in figure_names(table)]
            with at("table", key):
                StepReader(scope, frozenset(Has), saved=True).table(key)


def _all_words(library: Library) -> list[str]:
    tables = (*library.entries("ability").values(), *library.entries("effect").values())
    return [word for table in tables for word in listed(table.get("words", []))]


@lru_cache(maxsize=2048)
def _ability(library: Library, key: str, figures: tuple[tuple[str, str], ...]) -> Ability:
    return read_ability(key, dict(figures), library.data, Lexicon())


@lru_cache(maxsize=2048)
def _conditions(library: Library, key: str) -> dict[str, Rule]:
    effect, name = read_effect(key, library.data, Lexicon()), spaced(key)
    own: dict[str, Rule] = (
        {effect.origin.effect: effect} if effect.members is None else {name: Zone(name, effect), inside(name): effect}
    )
    return effect.conditions() | own


@dataclass(frozen=True)
class Written:
    """A `[[rule]]` table that has been checked, with the effects and tables that it may name."""

    id: str
    text: str
    library: Library

    @cached_property
    def table(self) -> dict[str, Any]:
        return dict(json.loads(self.text))

    @property
    def ability(self) -> Ability:
        return _rule(self)


@lru_cache(maxsize=256)
def _rule(written: Written) -> Ability:
    return read_rule(written.table, (), written.library.data, Lexicon())
