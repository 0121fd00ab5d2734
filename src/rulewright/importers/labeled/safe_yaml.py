"""YAML as plain texts, lists and tables. No tag builds an object, and no alias unpacks without end."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import yaml

from rulewright.errors import InputError, TooLargeError
from rulewright.importers.documents import MAX_DEPTH, MAX_UNPACKED, tidy, tidy_data, too_deep

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_COST_OF_A_VALUE = 100
_UNQUOTED = re.compile(r"^([ -]*+[\w ]{1,60}+: ++)((?:[*`@%!]|\{\{|\[\[(?!\[)|[^\s\"'\[{|>&#].*:(?= |$)).*)$", re.M)
"""A value that YAML takes for more syntax, as it does `Melee Weapon Attack: +4`."""


def _check_size(text: str, source: str) -> None:
    """From the parser's events, before anything is built."""
    size = 0
    opened: list[tuple[str | None, int]] = []
    anchors: dict[str | None, int] = {}
    for event in yaml.parse(text, _LOADER):
        before = size
        size += _COST_OF_A_VALUE
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, before))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            anchors[anchor] = size - before
        elif isinstance(event, yaml.ScalarEvent):
            size += len(event.value)
            anchors[event.anchor] = size - before
        elif isinstance(event, yaml.AliasEvent):
            size += anchors.get(event.anchor, 0)
        if len(opened) > MAX_DEPTH:
            raise too_deep(source)
        if size > MAX_UNPACKED:
            raise TooLargeError(f"{source}: its YAML unpacks to over {MAX_UNPACKED // 1_000_000} MB. Split it up.")


def _readings(text: str) -> Iterator[str]:
    """A typeset quote may be syntax or part of a text, and people leave out the quotes that a colon needs."""
    yield from (tidy(text), text)
    for each in (tidy(text), text):
        yield _UNQUOTED.sub(lambda found: "{}'{}'".format(found[1], found[2].replace("'", "''")), each.expandtabs(2))


def load(text: str, source: str, first_line: int) -> list[Any]:
    """Each of its documents."""
    errors = []
    for reading in _readings(text):
        try:
            _check_size(reading, source)
            return [tidy_data(each, source) for each in yaml.load_all(reading, _LOADER)]
        except (yaml.YAMLError, UnicodeError) as error:
            errors.append(error)
        except RecursionError:
            raise too_deep(source) from None
    mark, problem = getattr(errors[2], "problem_mark", None), getattr(errors[2], "problem", "a sign that it forbids")
    raise InputError(
        f"{source}, line {first_line + (mark.line if mark else 0)}: the YAML is broken ({problem})."
        " Check the indents, and put quotes round text that holds a colon."
    )
