"""A side as it is typed: `4 veterans, 2x wolf and a mage`."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator

from rulewright.errors import TooLargeError
from rulewright.files import bestiary
from rulewright.files.schema import MAX_CREATURES, CreatureEntry, checked
from rulewright.files.toml import Place
from rulewright.text import plain

_MAX_NAME_PARTS = 5


def _entry_parts(piece: str) -> re.Match[str] | None:
    """A count in front, the name, and a count behind."""
    return re.fullmatch(r"(?:(-?\d+) ?(?:x | )|an? )?(.*?)(?: x ?(\d+))?", piece.strip(), re.I | re.A)


def _name_in(piece: str) -> str:
    found = _entry_parts(piece)
    return found[2] if found else ""


def _pieces(text: str, place: Place) -> Iterator[str]:
    """The text split at commas and the like, except those within a name as the bestiary prints it."""
    parts = re.split(f"({bestiary.SEPARATOR})", text)
    printed = bestiary.names_with_separators() if len(parts) > 1 else set()
    at = 0
    while at < len(parts):
        ends = range(min(len(parts), at + 2 * _MAX_NAME_PARTS), at + 1, -1)
        end = next((e for e in ends if (e - at) % 2 and _is_printed(parts[at:e], printed)), at + 1)
        piece = "".join(parts[at:end])
        if end > at + 1 and all(bestiary.is_known(_name_in(each)) for each in parts[at:end:2]):
            apart = ", ".join(f"1 {_name_in(each)}" for each in parts[at:end:2])
            whole = bestiary.typed_name(_name_in(piece))
            raise place.error(f"'{piece.strip()}' could be one creature or several. Write '{whole}' or '{apart}'.")
        yield piece
        at = end + 1


def _is_printed(parts: list[str], printed: Collection[str]) -> bool:
    name = _name_in("".join(parts))
    return all(part.strip() for part in parts) and any(each in printed for each in bestiary.singulars_of(name))


def read_side(text: str, place: Place) -> list[CreatureEntry]:
    """`4 veterans, 2x wolf and a mage`."""
    entries = []
    for piece in _pieces(" ".join(plain(text).split()), place):
        found = _entry_parts(piece)
        if found is None or not found[2]:
            continue
        digits = found[1] or found[3] or "1"
        if len(digits) > 9 or int(digits) > MAX_CREATURES:
            raise place.error(TooLargeError(f"{digits[:12]} is too many. A fight holds {MAX_CREATURES:,} creatures."))
        if int(digits) < 1:
            raise place.error(f"'{piece.strip()}' is no creatures. Give 1 or more.")
        entries.append(checked(CreatureEntry, {"creature": found[2], "count": int(digits)}, place))
    if not entries:
        raise place.error("it names no creature. Write it as in '4 goblins, 1 wolf'.")
    return entries
