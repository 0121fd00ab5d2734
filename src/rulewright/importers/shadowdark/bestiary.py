"""Shadowdark's monsters as JSON, with the parts of the stat line under their own names."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.engine.sheet import ABILITIES
from rulewright.importers.draft import Document, Draft
from rulewright.importers.records import Record, list_at, record_format, text_at
from rulewright.importers.shadowdark.monster import drafts
from rulewright.rulesets.shadowdark.characters.stat_line import MOVES

_PATHS = {
    "name": ("name",),
    "ac": ("ac", "armor_class"),
    "hp": ("hp", "hit_points"),
    "attacks": ("attack", "attacks", "atk"),
    "move": ("movement", "move", "mv"),
    "alignment": ("alignment", "al"),
    "level": ("level", "lv"),
    **{stat: (f"stats.{stat}", stat) for stat in ABILITIES},
}


def _fits(record: Record) -> bool:
    return text_at(record, *_PATHS["move"]).lower().startswith(tuple(MOVES)) and bool(
        text_at(record, "level", "lv", "ac")
    )


def _read(record: Record, document: Document) -> Iterator[Draft]:
    listed = [*list_at(record, "actions"), *list_at(record, "traits")]
    abilities = [(text_at(each, "name")[:80], text_at(each, "description", "desc", "text")) for each in listed]
    yield from drafts({part: text_at(record, *paths) for part, paths in _PATHS.items()}, abilities)


FORMAT = record_format("shadowdark", "Shadowdark's monsters, as JSON", _fits, _read)
