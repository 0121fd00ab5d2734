"""Pasted Shadowdark text: a name, a description, the stat line and then the traits, for one monster or many."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.importers.draft import BadRecord, Document, Draft, Format
from rulewright.importers.prose import layout
from rulewright.importers.prose.wording import rejoin
from rulewright.importers.shadowdark.monster import Ability, drafts
from rulewright.rulesets.shadowdark.characters.stat_line import split_traits

_MODIFIER = r"[+-]? ?\d\d?(?: ?/ ?[+-]\d\d?)*(?![\dd])"
_GRADED = r"(?:\d{1,4}(?:\s{0,9}/\s{0,9}\d{1,4})*|\*)"
_VALUES = {
    "ac": ("ac", rf"{_GRADED}(?:\s{{0,9}}\([^()]{{0,80}}\))?"),
    "hp": ("hp", _GRADED),
    "attacks": ("atk", r"(?s:.{0,500}?)(?=[,;\s]{1,9}+(?:mv|ac|hp|al|lv)\b|[,;]\s{1,9}+s [+-]|\s{0,9}+\Z)"),
    "move": ("mv", r"(?:(?:double|triple)\s+)?[a-z]+(?:\s{0,9}\([^()]{0,80}\))?"),
    **{stat: (f"{stat}|{stat[0]}", _MODIFIER) for stat in ("str", "dex", "con", "int", "wis")},
    "cha": ("cha|ch", _MODIFIER),
    "alignment": ("al", r"[a-z]+"),
    "level": ("lvl?|level", _GRADED),
}
_FIELD = re.compile(
    r"[\s,;|]{0,20}\b(?:"
    + "|".join(rf"(?:{label})(?![a-z]):?\s{{0,9}}(?P<{part}>{value})" for part, (label, value) in _VALUES.items())
    + ")",
    re.I,
)
_BEGINS = re.compile(r"\b(?:ac|hp|lvl?):?\s{0,9}[\d*]", re.I)
_HEADING = re.compile(
    r"(?!(?:self|focus|close|near|far|dc \d+)\.)[^\W\d][\w'-]*(?: [\w'-]+){0,3}(?: ?\([^()]{1,20}\))?[.:] \S", re.I
)
_MAX_LENGTH = 8000
_Line = tuple[int, int, dict[str, str]]


def _stat_lines(text: str) -> Iterator[_Line]:
    """Where each begins and ends, and its fields."""
    at = 0
    while begins := _BEGINS.search(text, at):
        at, parts = begins.start(), {}
        while (found := _FIELD.match(text, at)) and found.lastgroup not in parts:
            parts[str(found.lastgroup)] = rejoin(found[str(found.lastgroup)].split("\n"))
            at = found.end()
        if len(parts) > 3 and parts.keys() & {"level", "str", "cha"} and parts.keys() & {"attacks", "move"}:
            yield begins.start(), at, parts
        else:
            at = begins.end()


def abilities(text: str) -> list[Ability]:
    """A trait begins with its name and a full stop, at the start of a line or of a sentence."""
    paragraphs: list[list[str]] = []
    lines = [line.strip() for line in text[:_MAX_LENGTH].lstrip(" ,.;").split("\n") if line.strip()]
    for at, line in enumerate(lines):
        if not paragraphs or (
            lines[at - 1][-1] in ".)" and _HEADING.match(f"{line} {''.join(lines[at + 1 : at + 2])}") and _is_name(line)
        ):
            paragraphs.append([])
        paragraphs[-1].append(line)
    traits = [
        trait for lines in paragraphs for trait in split_traits(re.sub(r"^([^.:]{1,50}):", r"\1.", rejoin(lines)))
    ]
    return [(name.strip()[:80], words.strip()) for name, _, words in (trait.partition(".") for trait in traits)]


def _is_name(line: str) -> bool:
    """`Fire immune.` only goes on with the trait above."""
    return not re.search(r"(?i)\b(?:immune|damage|range|target|rounds|lasts|ends)\b", re.split(r"[.:]", line)[0])


def _name(above: str, first: bool) -> tuple[str, int]:
    """The name, and how much of the text above the stat line is left before it."""
    lines = above.split("\n")
    lead = lines[-1].strip(" \t:,-")
    if lead and not (lead.endswith(".") and len(lines) > 1 and any(lines[:-1]) and not lead.split()[0][1:].isupper()):
        # All on one line: `BANDIT Hard-bitten rogue. AC 13`.
        lead = lead if first else re.split(r"(?<=\.) (?=[A-Z]{2})", lead[-500:])[-1]
        shouted = re.match(r"[A-Z][A-Z ,'-]*[A-Z]{2}\b", lead)
        name = shouted[0] if shouted and not lead.isupper() else re.split(r"[.:]| - ", lead)[0]
        return name.strip(" ,"), max(0, above.rfind(lead))
    at = layout.title_at(lines)
    return ("", len(above)) if at is None else (lines[at], len("\n".join(lines[:at])))


def _read(document: Document) -> Iterator[Draft | BadRecord]:
    text = re.sub(r"(?m)(?<![\w*])[*_](?=\w)|(?<=[\w.])[*_](?=\s|$)", "", layout.unruled(document.text))
    found = list(_stat_lines(text))
    floors = [
        max(floor, start - _MAX_LENGTH)
        for floor, (start, _, _) in zip([0, *(end for _, end, _ in found)], found, strict=False)
    ]
    names = [_name(text[floor:start], floor == 0) for floor, (start, _, _) in zip(floors, found, strict=True)]
    stops = [*(floor + kept for floor, (_, kept) in zip(floors[1:], names[1:], strict=True)), len(text)]
    for (start, end, parts), (name, _), stop in zip(found, names, stops, strict=False):
        if name.strip():
            yield from drafts(parts | {"name": name}, abilities(text[end:stop]))
        else:
            yield BadRecord(f"line {text.count(chr(10), 0, start) + 1}", "the stat line has no name. Put one above it.")


def _recognizes(document: Document) -> int:
    if document.data is not None or document.rows:
        return 0
    return 88 * any(_stat_lines(layout.unruled(document.text[: 5 * _MAX_LENGTH])))


FORMAT = Format("text-shadowdark", "Shadowdark stat blocks", _recognizes, _read)
