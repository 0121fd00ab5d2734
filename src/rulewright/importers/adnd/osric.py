"""OSRIC's monsters as JSON: the values as printed, or whole tables as the text of a PDF."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from rulewright.importers.adnd.block import PARTS, drafts
from rulewright.importers.adnd.text import read_text
from rulewright.importers.draft import BadRecord, Document, Draft
from rulewright.importers.records import Record, record_format, text_at

_OTHER_NAMES = {
    "ac": ("armour_class", "armor_class"),
    "attacks": ("melee_attacks",),
    "xp": ("experience",),
    "description": ("text",),
}


def _is_table(record: Record) -> bool:
    return bool(text_at(record, "columns")) and "hit dice" in text_at(record, "table").lower()


def _fits(record: Record) -> bool:
    marks = ("melee_attacks", "no_encountered", "lair_chance", "armour_class", "frequency", "thac0")
    return _is_table(record) or sum(bool(text_at(record, key)) for key in marks) > 1


def _read(record: Record, document: Document) -> Iterator[Draft | BadRecord]:
    if not _is_table(record):
        parts = {part: text_at(record, *_OTHER_NAMES.get(part, ()), part) for part in ("name", "description", *PARTS)}
        yield from drafts(parts, document.ruleset)
        return
    # A table's headings, such as `Normal` and `Giant`, lack the name of their kind.
    page = f" (page {text_at(record, 'pdf_page')})" * bool(text_at(record, "pdf_page"))
    for each in read_text(f"{text_at(record, 'columns')}\n{text_at(record, 'table')}\n", document.ruleset):
        if isinstance(each, Draft):
            each.keys["name"] += page
        yield each if isinstance(each, Draft) else replace(each, where=each.where + page)


FORMAT = record_format("osric", "OSRIC's monsters, as JSON", _fits, _read)
