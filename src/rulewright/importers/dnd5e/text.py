"""5e stat blocks pasted from a PDF or a web page, in the layout of 2014 or of 2024."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.importers import dnd5e
from rulewright.importers.dnd5e.layout import blocks
from rulewright.importers.draft import BadRecord, Document, Draft, Format
from rulewright.importers.prose.layout import unpiped

_SIGNS = re.compile(
    r"passive\s+perception|(?:weapon|spell)\s+attack\s?:|attack\s+roll:|\(xp\s\d|\d\sxp\)|\bto\s+hit,\s+r"
    r"|\bmod\s+save\b"
    r"|^[ \t]*hit points:?\s*\d+\s?\(\d+d|\bstr\s+dex\s+con\s+int\s+wis\s+cha\b|^[ \t]*(?:bonus |legendary"
    r" )?actions[ \t]*$"
    r"|^[ \t]*(?:tiny|small|medium|large|huge|gargantuan) \w+(?: \([^()\n]{1,40}\))? ?, (?:un|any|lawful"
    r"|neutral|chaotic|typ)",
    re.I | re.M,
)
_OTHER_GAMES = re.compile(r"base attack|flat-footed|thac0|no\. (?:appearing|of attacks)|\batk\b|```statblock", re.I)


def _recognizes(document: Document) -> int:
    if document.data is not None:
        return 0
    text = unpiped(document.text[:100_000])
    signs = len(_SIGNS.findall(text)) + (document.ruleset == "dnd5e")
    if not signs or not next(blocks(text), None):
        return 0
    return 20 if _OTHER_GAMES.search(text) else min(85, 40 + 15 * signs)


def _read(document: Document) -> Iterator[Draft | BadRecord]:
    for line, block in blocks(document.text):
        if block.name:
            yield dnd5e.draft(block)
        else:
            yield BadRecord(f"line {line}", "this stat block has no name. Put its name on the line above it.")


FORMAT = Format("5e-text", "5e stat blocks as text, in the 2014 or 2024 layout", _recognizes, _read)
