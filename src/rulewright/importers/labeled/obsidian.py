"""Obsidian's Fantasy Statblocks: `statblock` code blocks, a note's front matter, or the YAML alone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PureWindowsPath
from textwrap import dedent
from typing import Any

from rulewright.errors import InputError, TooLargeError
from rulewright.importers.draft import BadRecord, Document, Draft, Format
from rulewright.importers.labeled.creature import drafts
from rulewright.importers.labeled.labels import labeled
from rulewright.importers.loose import Fields, as_text

_OPENS = re.compile(r"^([> \t]*+)(?:`{3,}+|~{3,}+) *statblock\b.*\n", re.I | re.M)
_CLOSES = re.compile(r"^[> \t]*+(?:```|~~~)", re.M)
_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(.*?)^(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_KEY = r"^[ -]*+[\"']?(?:{})[\"']? ?:"
_BASES = ("extends", "monster", "creature", "<<")
_MARKUP = (
    (re.compile(r"!?\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]"), r"\1"),
    # The Dice Roller plugin's buttons: one with its own text, or one that the stats follow in brackets.
    (re.compile(r"`dice: ?[^`]{0,200}?text\(([^`()]{0,20})\)[^`]{0,50}`"), r"\1"),
    (re.compile(r"`dice: ?[^`]{0,200}` \(([^()]{0,50})\)"), r"\1"),
    (re.compile(r"`(?:dice: ?([^`|]{0,50})[^`]{0,150}`)?"), r"\1"),
)


def _has(keys: str, text: str) -> bool:
    return bool(re.search(_KEY.format(keys), text, re.I | re.M))


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    for pattern, words in _MARKUP if isinstance(value, str) else ():
        value = pattern.sub(words, value)
    return value


def _code_blocks(text: str) -> Iterator[tuple[int, str]]:
    """The number of each one's first line, and its YAML. One in a callout loses its quote marks."""
    at, line = 0, 1
    while opens := _OPENS.search(text, at):
        closes = _CLOSES.search(text, opens.end())
        end = closes.start() if closes else len(text)
        line += text.count("\n", at, opens.end())
        yield line, dedent(re.sub(rf"(?m)^(?: *> ?){{0,{opens[1].count('>')}}}", "", text[opens.end() : end]))
        line += text.count("\n", opens.end(), end)
        at = end


def _records(text: str, line: int, source: str) -> list[dict[str, Any]]:
    from rulewright.importers.labeled import safe_yaml  # slow to load, and seldom needed

    values = [
        each for value in safe_yaml.load(text, source, line) for each in (value if type(value) is list else [value])
    ]
    tables = [_plain(each) for each in values if isinstance(each, dict)]
    if not tables:
        raise InputError(f"{source}, line {line}: the stat block has no keys. Write lines such as name: Ogre.")
    return [{key.lower(): value for key, value in table.items()} for table in tables]


def _extended(record: dict[str, Any], earlier: dict[str, dict[str, Any]]) -> tuple[dict[str, Any], str]:
    """With the fields of the creature that it is built on, and that one's name if it is not in this note."""
    named = next((record[key] for key in _BASES if record.get(key)), "")
    base = named if isinstance(named, dict) else earlier.get(as_text(named).lower(), {})
    merged = base | {key: value for key, value in record.items() if key not in _BASES and key[-1:] not in "+-"}
    for key, value in record.items():
        items, changes = (Fields({"of": each}).items("of") for each in (merged.get(key[:-1]), value))
        if key.endswith(("+", "-")):
            names = {Fields(each).text("name") or as_text(each) for each in changes}
            merged[key[:-1]] = [each for each in items if Fields(each).text("name") not in names]
            merged[key[:-1]] += changes * key.endswith("+")
    return merged, "" if base or as_text(named).lower() in ("true", "false") else as_text(named)


def _sources(document: Document) -> list[tuple[int, str]]:
    front = _FRONT_MATTER.match(document.typed)
    blocks = list(_code_blocks(document.typed))
    if front and _has("ac|hp|stats", front[1]):
        return [(document.typed.count("\n", 0, front.start(1)) + 1, front[1]), *blocks]
    return blocks or [(1, document.typed)]


def _note_name(document: Document) -> str:
    front = _FRONT_MATTER.match(document.text)
    named = re.search(_KEY.format("name") + r" *[\"']?([^\"'\n]+)", front[1], re.I | re.M) if front else None
    path = PureWindowsPath(document.source)
    return named[1] if named else path.stem * (path.suffix.lower() == ".md")


def _read(document: Document) -> Iterator[Draft | BadRecord]:
    creatures: dict[str, dict[str, Any]] = {}
    places: list[tuple[str, dict[str, Any], str]] = []
    for line, text in _sources(document):
        try:
            records = _records(text, line, document.source)
        except TooLargeError:
            raise
        except InputError as error:
            yield BadRecord("", str(error))
            continue
        for record, lacking in (_extended(each, creatures) for each in records):
            record["name"] = as_text(record.get("name")) or lacking or _note_name(document)
            # A code block may show the creature of the note's front matter again, with more fields.
            earlier = creatures.get(record["name"].lower())
            if earlier is not None and all(
                as_text(record.get(key, earlier.get(key))) == as_text(earlier.get(key)) for key in ("ac", "hp")
            ):
                earlier |= record
                continue
            creatures[record["name"].lower()] = record
            places.append((f"line {line}", record, lacking))
    for where, record, lacking in places:
        fields = labeled(record.items())
        if lacking and fields.values.keys() <= {"name", "rules"}:
            yield BadRecord(where, f"it only shows '{lacking[:80]}' from elsewhere. Import the note that holds that.")
            continue
        for draft in drafts(fields, where, document.ruleset):
            if lacking and isinstance(draft, Draft):
                draft.skipped.append(f"all that it takes from {lacking}")
            yield draft


def _recognizes(document: Document) -> int:
    if document.data is not None:
        return 0
    front = _FRONT_MATTER.match(document.text)
    if _OPENS.search(document.text) or (front and _has("statblock", front[1]) and _has("ac|hp|stats", front[1])):
        return 96
    if front and _has("ac|hp", front[1]):
        return 35
    if document.source.lower().endswith((".yaml", ".yml")):
        return 96
    return 75 * (
        _has("name", document.text) and _has("hit_dice|stats|desc|cr", document.text) and _has("ac|hp", document.text)
    )


FORMAT = Format("obsidian", "Obsidian notes for Fantasy Statblocks, and their YAML", _recognizes, _read)
