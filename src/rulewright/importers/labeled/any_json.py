"""JSON from a program that has no reader here, where its keys are named as a table's columns would be."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.importers.draft import BadRecord, Document, Draft
from rulewright.importers.labeled.creature import drafts
from rulewright.importers.labeled.labels import labeled, part_of
from rulewright.importers.records import Record, record_format


def _fits(record: Record) -> bool:
    parts = {part_of(key)[0] for key, value in record.items() if isinstance(value, int | float | str)}
    return "name" in parts and bool(parts & {"ac", "hp"})


def _read(record: Record, document: Document) -> Iterator[Draft | BadRecord]:
    return drafts(labeled(record.items()), "", document.ruleset)


FORMAT = record_format("json", "other JSON, with keys such as name, ac and hp", _fits, _read, certainty=15)
