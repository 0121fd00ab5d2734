"""The 3.5 reference document as JSON: one record for each column of its tables, with the values as printed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from rulewright.importers.dnd35 import block
from rulewright.importers.dnd35.dragons import dragons
from rulewright.importers.draft import Document, Draft
from rulewright.importers.records import Record, list_at, record_format, records_of, text_at

_OTHER_NAMES = {
    "type": "size_type",
    "ac": "armor_class",
    "bab": "base_attack_grapple",
    "space": "space_reach",
    "cr": "challenge_rating",
}
_MAX_TABLES = 100
_MAX_RECORDS = 20_000


def _is_dragon_table(record: Record) -> bool:
    return bool(text_at(record, "dragon") and list_at(record, "rows"))


def _fits(record: Record) -> bool:
    marks = ("full_attack", "base_attack_grapple", "special_qualities", "space_reach", "size_type")
    return _is_dragon_table(record) or sum(bool(text_at(record, key)) for key in marks) > 1


def _first_form(record: Record, records: list[Any]) -> str:
    """The feats of the nearest record above that gives its own."""
    above = takewhile(lambda each: each is not record, records)
    feats = (text_at(each, "feats") for each in reversed(list(above)[-2:]))
    return next((each for each in feats if not block.SAME_AS_THE_FIRST.match(each)), "")


def _read(record: Record, document: Document) -> Iterator[Draft]:
    if not _is_dragon_table(record):
        parts = {part: text_at(record, _OTHER_NAMES.get(part, part), part) for part in ("name", *block.PARTS)}
        if block.SAME_AS_THE_FIRST.match(parts["feats"]):
            parts["feats"] = _first_form(record, records_of(document.data)[:_MAX_RECORDS]) or parts["feats"]
        yield block.draft(parts)
    elif "size" in (str(name).lower() for name in list_at(record, "columns")):
        tables = records_of(document.data)[:_MAX_TABLES]
        twins = [each for each in tables if each is not record and text_at(each, "dragon") == text_at(record, "dragon")]
        yield from dragons(record, twins[0] if twins else {})


FORMAT = record_format("srd-3.5", "the 3.5 SRD's monsters and dragon tables, as JSON", _fits, _read)
