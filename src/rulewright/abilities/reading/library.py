"""The abilities, effects and tables of a file, as plain data that can be stored and sent to a worker."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

from rulewright.abilities.ability import Ability
from rulewright.abilities.moment import Has, Origin
from rulewright.abilities.reading.formulas import DICE
from rulewright.abilities.reading.keys import Table
from rulewright.abilities.reading.reader import ABILITY_KEYS, figure_names, read_ability, read_effect, read_rule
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
_ORDINALS = ("first", "second", "third", "fourth")
_READ = {"dc": r"\bdc (\d+)", "dice": r"(\d+d\d+(?: ?[+-] ?\d+)?)", "distance": r"(\d+)[ -](?:ft|feet|foot)\b"}
_READ["number"] = r"(?<![\dd])(\d+)(?![\dd])"
_OFFERS = ("cost", "uses", "spends", "level", "recharge", "advise")


def _listed(value: object) -> list[str]:
    return [" ".join(str(each).lower().split()) for each in (value if isinstance(value, list) else [value])]


def _pattern(spelling: str, defaults: Mapping[str, object]) -> str:
    """A figure is a number or dice, unless its default is words."""
    pattern = ""
    for token in re.findall(r"\[|\]|[^\s\[\]]+", re.sub(r"\{[^{}]*\}", lambda gap: gap[0].replace(" ", "~"), spelling)):
        if token in "[]":
            pattern += "(?:" if token == "[" else ")?"
            continue
        for piece in re.split(r"(\{[^{}]*\})", token):
            name = piece.strip("{}").replace("~", " ")
            is_dice = re.fullmatch(DICE, str(defaults.get(name, 1)), re.ASCII)
            pattern += (
                re.escape(piece)
                if not piece.startswith("{")
                else r"(\d*d\d+(?:[+-]\d+)?|\d+)"
                if is_dice
                else "([^{}]+?)"
            )
        pattern += " "
    return pattern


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
            if spaced(name) in map(spaced, (key, *_listed(table.get("aliases", [])), *_listed(table.get("name", [])))):
                return key
        return None

    def _spellings(self, key: str) -> list[str]:
        table = self.entries("ability")[key]
        return _listed(table.get("spelling", [])) or [
            *dict.fromkeys((spaced(key), key.lower(), *_listed(table.get("aliases", []))))
        ]

    def defaults(self, key: str) -> dict[str, str]:
        return {
            name.lower(): str(value).lower() for name, value in self.entries("ability")[key].get("defaults", {}).items()
        }

    def examples(self, key: str) -> dict[str, str]:
        """Figures that will do for checking it, and for describing it."""
        table = self.entries("ability")[key]
        reads = {name.lower(): str(where).lower() for name, where in table.get("reads", {}).items()}
        usual = {"dc": "12", "dice": "1d6"}
        found = {name: usual.get(reads.get(name, name).split()[-1], "2") for name in figure_names(table)}
        return found | self.defaults(key)

    def spelled(self, key: str, figures: Mapping[str, str]) -> str:
        """The trait that stands for the ability with those figures."""
        spelling = self._spellings(key)[0]
        return re.sub(r"[][]", "", re.sub(r"\{([^{}]+)\}", lambda name: figures[name[1]], spelling))

    def trait_for(self, key: str, text: str) -> str | None:
        """With its figures read from a book's words. None if one is missing, or the text is about something else."""
        table, text = self.entries("ability")[key], text.lower()
        if not all(term in text for term in _listed(table.get("mentions", []))):
            return None
        figures = self.defaults(key)
        for name, where in table.get("reads", {}).items():
            ordinal, sort = str(where).lower().split()
            found = re.findall(_READ[sort], text)[_ORDINALS.index(ordinal) :]
            figures |= {name.lower(): found[0].replace(" ", "")} if found else {}
        return self.spelled(key, figures) if figures.keys() >= {*figure_names(table)} else None

    def _make(self, start: str, keys: list[str], rest: list[str]) -> Rule | None:
        text = " ".join([start, *rest])
        for key in keys:
            for spelling in self._spellings(key):
                if found := re.fullmatch(_pattern(spelling, self.defaults(key)), f"{text} ", re.ASCII):
                    names = re.findall(r"\{([^{}]+)\}", spelling)
                    given = {name: value for name, value in zip(names, found.groups(), strict=True) if value}
                    try:
                        return _ability(self, key, tuple((self.defaults(key) | given).items()))
                    except MistakeError as error:
                        raise error.problem from None
        for key in keys:
            if self.entries("ability")[key].get("spelling"):
                example = self.spelled(key, self.examples(key))
                raise InputError(f"'{text}' does not give its figures. Write it as in '{example}'.")
        return None

    @cached_property
    def traits(self) -> dict[str, TraitMaker]:
        starts: dict[str, list[str]] = {}
        for key in self.entries("ability"):
            for spelling in self._spellings(key):
                start = re.split(r"[{[]", spelling)[0].strip()
                starts.setdefault(spaced(key) if f"{start} ".startswith(f"{spaced(key)} ") else start, []).append(key)
        return {start: partial(self._make, start, keys) for start, keys in starts.items()}

    def read(self, kind: str, key: str) -> Ability:
        """An ability with the figures of its example, or an effect."""
        if kind == "effect":
            return read_effect(key, self.data, Lexicon())
        return _ability(self, key, tuple(self.examples(key).items()))

    def conditions(self, on: Collection[str] | None = None) -> dict[str, Rule]:
        """Given the rules that are `on`, without those that need another."""
        found: dict[str, Rule] = {}
        for key, table in self.entries("effect").items():
            if on is None or "needs" not in table or any(rule in on for rule in _listed(table["needs"])):
                found |= _conditions(self, key)
        return found

    def decisions(self) -> Iterator[str]:
        for key, table in (*self.entries("ability").items(), *self.entries("effect").items()):
            text = json.dumps(table)
            if '"ask"' in text or ('"trigger"' in text and any(f'"{each}":' in text for each in _OFFERS)):
                yield "-".join(str(table.get("policy", key)).lower().split())

    def check(self, own: Library, lexicon: Lexicon, words: Collection[str] = ()) -> None:
        """Reads each of `own`'s entries, which are among this one's. A mistake's path is from the top of their file."""
        for kind in KINDS:
            entries = own.entries(kind)
            if len(entries) > MAX_ENTRIES:
                raise MistakeError(TooLargeError(f"a file holds at most {MAX_ENTRIES} of these. Split it."), (kind,))
            for key, table in entries.items():
                if not isinstance(table, dict) or not re.fullmatch(r"\w[\w '-]{0,59}", key):
                    raise mistake(f"begin each with its name in brackets, as in [{kind}.my-{kind}].", kind, key)
                if [spaced(each) for each in entries].count(spaced(key)) > 1:
                    raise mistake(f"two are called '{spaced(key)}'. Give each its own name.", kind, key)
        for key, table in own.entries("ability").items():
            spelling = {
                name: table[name] for name in ("spelling", "defaults", "aliases", "reads", "name") if name in table
            }
            self._check_spelling(key, Table(spelling, ("ability", key), ABILITY_KEYS))
        for key in own.entries("ability"):
            read_ability(key, self.examples(key), self.data, lexicon)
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

    def _check_spelling(self, key: str, table: Table) -> None:
        for name, where in table.get("reads", {}).items():
            if not re.fullmatch(f"({'|'.join(_ORDINALS)}) ({'|'.join(_READ)})", where):
                raise table.mistake(
                    f"it cannot be '{where}'. Write it as in 'first DC', 'second dice' or 'first distance'.",
                    "reads",
                    name,
                )
        for spelling in table.get("spelling", ()):
            if not re.fullmatch(
                r"[a-z][^][{}]*(?:[^][{}]|\{[a-z][a-z ]*\}|\[(?:[^][{}]|\{[a-z][a-z ]*\})+\])*", spelling
            ):
                raise table.mistake(
                    "begin with the ability's name, and put each figure in braces, as in 'engulf dc {dc}'.", "spelling"
                )
            needed = re.findall(r"\{([^{}]+)\}", re.sub(r"\[.*?\]", "", spelling))
            for name in figure_names(self.entries("ability")[key]):
                if name not in needed and name not in table.get("defaults", {}):
                    raise table.mistake(
                        f"'{name}' may be left out, so it needs one of these: defaults = {{ {name} = 1 }}.", "spelling"
                    )


def _all_words(library: Library) -> list[str]:
    tables = (*library.entries("ability").values(), *library.entries("effect").values())
    return [word for table in tables for word in _listed(table.get("words", []))]


@lru_cache(maxsize=2048)
def _ability(library: Library, key: str, figures: tuple[tuple[str, str], ...]) -> Ability:
    return read_ability(key, dict(figures), library.data, Lexicon())


@lru_cache(maxsize=2048)
def _conditions(library: Library, key: str) -> dict[str, Rule]:
    effect, name = read_effect(key, library.data, Lexicon()), spaced(key)
    own: dict[str, Rule] = (
        {name: effect} if effect.members is None else {name: Zone(name, effect), inside(name): effect}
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
