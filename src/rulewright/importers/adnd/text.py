"""Pasted text from AD&D and its clones: full blocks, tables of several creatures, and a module's one-line entries."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulewright.importers.adnd.block import drafts
from rulewright.importers.draft import BadRecord, Document, Draft, Format
from rulewright.importers.prose import layout
from rulewright.importers.prose.wording import NUMBER

_ANY = r"\S"
# Each part: its labels, and how its value begins where no colon marks the label.
_LABELS = {
    "climate": (r"climate(?: ?/ ?terrain)?", _ANY),
    "frequency": (r"frequency", r"(?:very|un)?\s?(?:common|rare|unique)"),
    "number": (r"(?:no\.?|number|#) ?(?:appearing|encountered|enc\.?|app)|na", r"\d|see|var"),
    "ac": (r"armou?r\s+class|ac", r"-? ?\d|(?:by|usually|naturally|depends|body|see)\b"),
    "hit_dice": (r"hit\s+di[c]?e|hd", r"[\d<]"),
    "level": (r"level|lvl", r"\d\d?[;,]"),
    "hp": (r"hit points|hps?", r"\d"),
    "thac0": (r"thac[0o]|to hit ac ?0", r"-?\d"),
    "bonus": (r"attack bonus|ab|bab", r"\+"),
    "special_attacks": (r"special\s+attacks?|sa", _ANY),
    "special_defenses": (r"special\s+defen[cs]es?|sd", _ANY),
    "magic_resistance": (r"magic\s+resistance|mr", r"\d|standard|nil|see|none"),
    "damage": (r"damage(?: ?/ ?attack)?|dmg(?:/at)?|dam|da|d(?=[ :]|\d-\d)", r"\d|d\d|by |special|see |nil|weapon"),
    "attacks": (
        r"(?:(?:no\.?|number|#) ?(?:of )?|melee )?(?:attacks|att?k?s?)(?<!\bat)|# ?at|at(?=:? \d\d?[;,])|attack",
        r"\d|by |none|nil|special|[a-z ]{3,30}\(\d",
    ),
    "move": (r"move(?:ment)?(?: rate)?|mv", r"\d|fl|sw|none|nil|depends"),
    "saves": (r"saves?(?: as)?|saving throws?|sv", r"[a-z-]{1,12}:? ?\d|\d|n(?:m|ormal)"),
    "morale": (r"morale|ml", r"\d|n/a|[a-z]+ \(\d|by |dep|var|see"),
    "size": (r"size|sz", r"[tsmlhg]\b|tiny|small|medium|large|huge|garg|var"),
    "alignment": (r"alignment|al", r"[lnc][gne]?\b|lawful|neutral|chaotic|any|law|chaos"),
    "intelligence": (r"intelligence|int", _ANY),
    "xp": (r"(?:(?:level|cl|challenge level) ?/ ?)?(?:x\.?p\.?|experience)(?: value)?", r"\d|var|by |see"),
    "spells": (r"spells(?: memori[sz]ed| prepared)?(?=:)", _ANY),
    "special": (r"special(?=:)", _ANY),
    "treasure": (r"treasure(?: type)?|hoard class|loot|tt", _ANY),
    "lair": (r"% in lair|lair (?:chance|probability)", r"\d|nil"),
    **{name: (name, _ANY) for name in ("senses", "organi[sz]ation", "activity cycle", "diet", "psionic ability")},
}
_FIELDS = list(_LABELS)
_LABEL = re.compile(
    r"(?:^[ \t]*+|(?<=[;,(:.])[ \t]*+|(?P<loose>(?<=\s)))(?:"
    + "|".join(
        rf"(?P<f{at}>{names})(?: ?[:=]|(?=\t)|(?=\s{{1,9}}(?:{value}))|(?<=[cdptv])(?=-?\d+\b))"
        for at, (names, value) in enumerate(_LABELS.values())
    )
    + ")",
    re.I | re.M,
)
_FREE_TEXT = ("climate", "intelligence", "treasure", "senses", "special_attacks", "special_defenses", "diet")
_OPENERS = ("climate", "frequency")
_ESSENTIAL = ("ac", "hit_dice", "attacks", "damage")
_UNUSED = ("frequency", "number", "intelligence", "treasure", "lair", *_FIELDS[-5:])
_FURTHEST = 700
_ENDS = re.compile(r"(?<!\bvs)(?<!\bft)(?<!\bea)\.(?=\s|$)|\)(?<!\0\))(?<!\(\))|\n[ \t]*\n")
_OPENING = 40_000


class _Mark(NamedTuple):
    start: int
    end: int
    part: str


def _marks(text: str) -> Iterator[_Mark]:
    for found in _LABEL.finditer(text):
        part, colon = _FIELDS[int(str(found.lastgroup)[1:])], found[0].endswith(":")
        before = text[found.start() - 1 : found.start()]
        capitals = found[0].isupper() and len(found[0].strip()) > 1 and part in ("ac", "hit_dice", "thac0", "move")
        if found["loose"] is not None and not (colon or capitals or found[0].startswith("#")):
            continue
        # These words also begin sentences and lines of prose.
        if part in _FREE_TEXT and not colon and before not in ("", "\n", ";", ","):
            continue
        yield _Mark(*found.span(), part)


def _is_whole(block: list[_Mark]) -> bool:
    parts = {mark.part for mark in block}
    return (
        len(parts & {"ac", "hit_dice", "hp", "attacks", "damage", "thac0", "move"}) > 2 or {"ac", "hit_dice"} <= parts
    )


def _blocks(text: str) -> list[list[_Mark]]:
    """A block ends where a label comes again, or where prose begins."""
    blocks: list[list[_Mark]] = [[]]
    for mark in _marks(text):
        block = blocks[-1]
        gap = text[block[-1].end : mark.start] if block and mark.start - block[-1].end < _FURTHEST else None
        again = any(each.part == mark.part for each in block)
        if (
            again
            and gap is not None
            and "\n" not in gap
            and re.search(r"\([^()]*$", gap)
            and (mark.part != "ac" or not _is_whole(block))
        ):
            continue
        ended = gap is None or (
            re.search(r"[a-z]{3}\.\s+\S[^\n]*\n|[a-z]\.\s*\n\s*\S.*\n", gap, re.I) and mark.part != "spells"
        )
        if block and (again or ended or (mark.part in _OPENERS and any(each.part == "ac" for each in block))):
            blocks.append([])
        blocks[-1].append(mark)
    return [block for block in blocks if _is_whole(block)]


def _last_value(text: str) -> str:
    """It runs on to a further line only while it is plainly unfinished."""
    text = text[:_FURTHEST]
    hidden, begun = layout.masked(text), len(text) - len(text.lstrip())
    for found in re.compile(r"\n").finditer(hidden, begun):
        unfinished = re.search(r"(?:[,/+-]|\b(?:and|or|to|by)(?: \d)?)\s*$", text[: found.start()][-12:], re.I)
        if not (unfinished or re.match(r"\(|[^\w\n]*\d+[^\w\n]*\n", text[found.end() :])):
            hidden = hidden[: found.start()]
            break
    end = _ENDS.search(hidden, begun)
    return text[: end.start() if end else len(hidden)]


def _inline_name(lead: str) -> str:
    """From `Skeletons (3):`, `2 Ghouls:` or `In the pit are four giant rats (`."""
    lead = re.sub(r"\((?:x ?)?[\d-]+\)|\b\d+d\d+\b", "", lead).strip(" \t:;,.(-*")
    lead = re.split(r"(?<=[a-z]{3})[.!?:;] |\) (?:and|or|with) |\), ", lead)[-1].lstrip(" )")
    counted = list(
        re.finditer(rf"(?:^|(?<= ))(?:{NUMBER}|(?<=.)the|some|several)(?: ?x)? (?![a-z]*-? ?level)", lead, re.I)
    )
    name = lead[counted[-1].end() :] if counted else lead
    return " ".join(name.split()[-8:])


def _name(above: str) -> tuple[str, int]:
    """The name, and how much of the text above the block is left before it."""
    lines = above.split("\n")
    lead = lines[-1][-300:]
    if re.search(r"[^\W\d]{2}", lead) and (name := _inline_name(lead)):
        return name, max(0, len(above) - len(lead) + lead.rfind(name.split()[0]))
    at = layout.title_at(lines[:-1])
    if at is None:
        return "", len(above)
    line = lines[at][:300]
    return _inline_name(line) if re.search(r"[:(]\s*$|^\s*\d+ \w|\(\d+\)", line) else line, len("\n".join(lines[:at]))


def _count(values: dict[str, str]) -> int:
    tabbed = max(len(list(filter(None, layout.cells(values.get(key, ""))))) for key in ("ac", "hit_dice"))
    armor = values.get("ac", "").strip()[:_FURTHEST]
    paired = len(re.findall(r"(?:^|(?<=[\])]) +)-?\d+ ?\[", layout.masked(armor).replace("\n", " ")))
    plain = len(armor.split()) if re.fullmatch(r"-?\d\d?(?: +-?\d\d?)+", armor) else 1
    return min(layout.MAX_COLUMNS, max(1, tabbed, paired, plain))


def read_table(title: str, values: dict[str, str], description: str, ruleset: str) -> Iterator[Draft | BadRecord]:
    count = _count(values)
    split = {key: layout.columns(value, count) for key, value in values.items() if key not in _UNUSED}
    title = title.strip()
    names = layout.columns(title, count) or [f"{layout.proper(title)} (column {at + 1})" for at in range(count)]
    if any(split.get(key, []) is None for key in _ESSENTIAL):
        problem = f"its {count} columns ran together. Put a tab between them, or paste one creature at a time."
        yield BadRecord(layout.proper(title)[:80], problem)
        return
    unclear = [key for key, cells in split.items() if cells is None and key not in ("xp", "alignment", "climate")]
    for at, name in enumerate(names):
        parts = {key: cells[at].strip(" ;,") for key, cells in split.items() if cells}
        for sketch in drafts(parts | {"name": name, "description": description}, ruleset):
            for key in unclear:
                sketch.skip(f"{key.replace('_', ' ')}, whose columns ran together", values[key][:_FURTHEST].strip())
            if "senses" in values and not description.strip():
                # OSRIC's third edition has no rows for them.
                sketch.skip("any special abilities, which are in the text below its table")
            yield sketch


def read_text(text: str, ruleset: str) -> Iterator[Draft | BadRecord]:
    blocks = _blocks(text)
    limits = [*(block[0].start for block in blocks[1:]), len(text)]
    ends = [
        block[-1].end + len(_last_value(text[block[-1].end : limit]))
        for block, limit in zip(blocks, limits, strict=False)
    ]
    floors = [max(floor, block[0].start - 3000) for floor, block in zip([0, *ends], blocks, strict=False)]
    names = [_name(text[floor : block[0].start]) for floor, block in zip(floors, blocks, strict=True)]
    stops = [*(floor + kept for floor, (_, kept) in zip(floors[1:], names[1:], strict=True)), len(text)]
    for block, (name, _), end, stop in zip(blocks, names, ends, stops, strict=False):
        edges = [*(mark.start for mark in block[1:]), end]
        values = {mark.part: text[mark.end : edge].rstrip(" \n;,.(") for mark, edge in zip(block, edges, strict=True)}
        if not name.strip():
            line = text.count("\n", 0, block[0].start) + 1
            yield BadRecord(f"line {line}", "the stat block has no name. Put one ahead of it.")
            continue
        # The prose after an entry in brackets is about the room.
        yield from read_table(name, values, "" if text.startswith(")", end) else text[end:stop].lstrip(" ."), ruleset)


def _plain(text: str) -> str:
    return layout.spaced_labels(layout.unruled(text), (names for names, _ in _LABELS.values()))


def _recognizes(document: Document) -> int:
    if document.data is not None or document.rows:
        return 0
    opening = _plain(document.text[:_OPENING])
    marked = [{mark.part for mark in block} for block in _blocks(opening)]
    if re.search(r"(?i)\bflat-?footed|\bfort [+-]\d|\blv \d|\bchallenge \d|\bstr\s+dex\b", opening):
        return 10 * any({"hit_dice", "damage"} <= parts for parts in marked)
    if any(parts & {"hit_dice", "thac0"} for parts in marked):
        return 70
    return 50 * any({"attacks", "damage"} <= parts for parts in marked)


def _read(document: Document) -> Iterator[Draft | BadRecord]:
    return read_text(_plain(document.text), document.ruleset)


FORMAT = Format("text-adnd", "blocks and one-line entries of AD&D, OSRIC, B/X and their kin", _recognizes, _read)
