"""An ability's figures: how a trait spells them, and where they stand in a book's text."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.abilities.reading.formulas import DICE
from rulewright.abilities.reading.keys import Table
from rulewright.abilities.reading.phrases import DAMAGE_TYPES, usual
from rulewright.abilities.reading.scope import spaced
from rulewright.engine.sheet import SIZES
from rulewright.errors import InputError, suggest

ORDINALS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "last": -1}
_SAVES = "strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha|fortitude|reflex|will"
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_IN_DIGITS = {word: str(number) for number, word in enumerate(_COUNTS, 1)} | {"double": "2", "triple": "3"}
_IN_DIGITS |= {"close": "5", "near": "30", "double near": "60", "far": "300"}
SORTS = {
    "dc": (r"\bdc:? ?(\d{1,2})\b", "12"),
    "dice": (r"\b(\d{1,2}d\d{1,3}(?: ?[+-] ?\d{1,3}\b(?!d))?)", "1d6"),
    "distance": (r"\b(\d{1,3})(?:[ -]?(?:ft|feet|foot)\b|')", "10"),
    "number": (r"(?<![\dd])(\d{1,3})(?![\dd])", "2"),
    "bonus": (r"(?<![\d] )(?<!\d)\+(\d{1,2})\b(?!d)", "2"),
    "percent": (r"\b(\d{1,3}) ?(?:%|percent)", "50"),
    "damage type": (rf"\b({'|'.join(DAMAGE_TYPES)}|electricity|sonic)\b", "fire"),
    "ability": (rf"\b({_SAVES})\b", "con"),
    "amount": (r"\b(\d{1,2}d\d{1,3}(?: ?\+ ?\d{1,3})?|\d{1,3})(?= (?:additional |hit )*points?\b)", "1d6"),
    "count": (rf"\b({'|'.join(_COUNTS)})\b", "2"),
    "multiple": (r"(?:\bx ?(?=[2-9])|\b(?=[dt]))([2-9]|double|triple) damage", "2"),
    "band": (r"\b(double near|close|near|far)\b", "30"),
    "duration": (r"\b((?:\d{1,2}d)?\d{1,3}(?:\+\d{1,2})? (?:round|turn|minute|hour)s?)\b", "1d4 rounds"),
    "attack": (r"\(([a-z][a-z -]*)\)$", "bite"),
    "heading": ("(.+)", "bite"),
    "size": (rf"\b({'|'.join(SIZES)})\b", "large"),
}
"""Each sort of figure that can be read, with its pattern and an example."""
_WHERE = re.compile(rf"({'|'.join(ORDINALS)}) ({'|'.join(SORTS)})(?: after (.+))?")
_GAP = r"\{([^{}]+)\}"


def listed(value: object) -> list[str]:
    return [" ".join(str(each).lower().split()) for each in (value if isinstance(value, list) else [value])]


def figure_names(table: object) -> list[str]:
    if not isinstance(table, dict):
        return []
    keyed = [name for key in ("reads", "defaults") if isinstance(table.get(key), dict) for name in table[key]]
    return [*dict.fromkeys(re.findall(_GAP, str(table.get("spelling", "")).lower()) or listed(keyed))]


@dataclass(frozen=True)
class Figures:
    key: str
    table: Mapping[str, Any]

    def _lowered(self, key: str) -> dict[str, str]:
        return {name.lower(): str(value).lower() for name, value in self.table.get(key, {}).items()}

    @cached_property
    def names(self) -> list[str]:
        return figure_names(self.table)

    @cached_property
    def defaults(self) -> dict[str, str]:
        return self._lowered("defaults")

    @cached_property
    def spellings(self) -> list[str]:
        """With none given, each figure follows its own name: `engulf dc 12 acid 3d6`."""
        if "spelling" in self.table:
            return listed(self.table["spelling"])
        if not self.names:
            return [*dict.fromkeys((spaced(self.key), self.key.lower(), *listed(self.table.get("aliases", []))))]
        gaps = [f"[{name} {{{name}}}]" if name in self.defaults else f"{name} {{{name}}}" for name in self.names]
        return [" ".join([spaced(self.key), *gaps])]

    @cached_property
    def examples(self) -> dict[str, str]:
        """Figures that will do for checking it, and for describing it."""
        wheres = {name: _WHERE.fullmatch(where) for name, where in self._lowered("reads").items()}
        sorts = {name: where[2] if (where := wheres.get(name)) else name.split()[-1] for name in self.names}
        return {name: SORTS.get(sort, SORTS["number"])[1] for name, sort in sorts.items()} | self.defaults

    def spelled(self, figures: Mapping[str, str]) -> str:
        """The trait that stands for the ability with those figures. A formula is a default, and is left out."""
        given = {name: value for name, value in figures.items() if "{" not in value}

        def optional(part: re.Match[str]) -> str:
            return part[1] if all(name in given for name in re.findall(_GAP, part[1])) else ""

        text = re.sub(_GAP, lambda name: given[name[1]], re.sub(r"\[(.*?)\]", optional, self.spellings[0]))
        return " ".join(text.split())

    def _pattern(self, spelling: str) -> str:
        """A figure is a number or dice, unless its example is words."""
        pattern = ""
        for token in re.findall(r"\[|\]|[^\s\[\]]+", re.sub(_GAP, lambda gap: gap[0].replace(" ", "~"), spelling)):
            if token in "[]":
                pattern += "(?:" if token == "[" else ")?"
                continue
            for piece in re.split(r"(\{[^{}]*\})", token):
                is_dice = re.fullmatch(DICE, self.examples.get(piece.strip("{}").replace("~", " "), "1"), re.ASCII)
                figure = r"(\d*d\d+(?:[+-]\d+)?|\d+(?:\+\d+)?)" if is_dice else "([^{}]+?)"
                pattern += figure if piece.startswith("{") else re.escape(piece)
            pattern += " "
        return pattern

    def in_trait(self, text: str) -> dict[str, str] | None:
        for spelling in self.spellings:
            if found := re.fullmatch(self._pattern(spelling), f"{text} ", re.ASCII):
                given = zip(re.findall(_GAP, spelling), found.groups(), strict=True)
                return self.defaults | {name: self._meant(name, value) for name, value in given if value}
        return None

    def _meant(self, name: str, value: str) -> str:
        """The figure whose default is among those of `means` has to be one of them."""
        means = self._lowered("means")
        if name == self.table.get("several"):
            return " or ".join(word for word in re.findall(r"[^\s,]+", value) if word not in ("and", "or"))
        if self.defaults.get(name) in means and value not in means:
            raise InputError(f"'{value}' is no {name} here. {suggest(value, means)}")
        return str(sum(map(int, value.split("+")))) if re.fullmatch(r"\d{1,6}\+\d{1,6}", value) else value

    def in_text(self, text: str, heading: str = "") -> dict[str, str] | None:
        """Those that a book's words give. None if one is missing, or the text is about something else."""
        text, figures = text.lower(), {}
        if any((term.removeprefix("not ") in text) == term.startswith("not ") for term in self._mentions):
            return None
        for name, where in self._lowered("reads").items():
            ordinal, sort, after = _WHERE.findall(where)[0]
            source = heading if sort == "heading" else text.partition(after)[2] if after else text
            for value in re.findall(SORTS[sort][0], source.strip(), re.ASCII)[ORDINALS[ordinal] :][:1]:
                figures[name] = _IN_DIGITS.get(value) or usual(re.sub(" ?([+-]) ?", r"\1", value))
        return figures if {*figures, *self.defaults} >= {*self.names} else None

    @property
    def _mentions(self) -> list[str]:
        return listed(self.table.get("mentions", []))

    def check(self, table: Table) -> None:
        for name, where in table.get("reads", {}).items():
            if not _WHERE.fullmatch(where):
                fix = "Write it as in 'first DC', 'second dice' or 'first distance after within'."
                raise table.mistake(f"it cannot be '{where}'. {fix}", "reads", name)
        for spelling in table.get("spelling", ()):
            if not re.fullmatch(
                r"[a-z][^][{}]*(?:[^][{}]|\{[a-z][a-z ]*\}|\[(?:[^][{}]|\{[a-z][a-z ]*\})+\])*", spelling
            ):
                raise table.mistake(
                    "begin with the ability's name, and put each figure in braces, as in 'engulf dc {dc}'.", "spelling"
                )
            needed = re.findall(_GAP, re.sub(r"\[.*?\]", "", spelling))
            for name in self.names:
                if name not in needed and name not in self.defaults:
                    raise table.mistake(
                        f"'{name}' may be left out, so it needs one of these: defaults = {{ {name} = 1 }}.", "spelling"
                    )
        for name in self.names:
            if not re.fullmatch("[a-z][a-z ]*", name):
                raise table.mistake(f"a figure cannot be called '{name}'. Use letters.")
