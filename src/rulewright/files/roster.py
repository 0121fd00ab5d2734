"""From the way that a creature is named to its keys: a bestiary's, a file's, or its own."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rulewright.errors import InputError, TooLargeError
from rulewright.files import bestiary
from rulewright.files.schema import MOST_CREATURES, CreatureEntry, CreatureFile, checked
from rulewright.files.toml import Place, load_toml
from rulewright.rulesets import catalog
from rulewright.text import plain, words

_MERGED = ("abilities", "saves", "skills", "policies", "tallies")
_JOINED = ("traits", "modifiers", "powers", "proficient", "immune", "resist", "vulnerable", "short_rest", "effects")
_EITHER = ({"ac", "old_ac"}, {"speed", "move"})
_LONGEST_CHAIN = 10
_MAX_NAME_PARTS = 5
OF_ONE_FIGHT = {"count", "current_hp", "temp_hp", "effects", "surprised", "height", "at"}


@dataclass(frozen=True)
class Member:
    """One entry of a side, with all its keys filled in."""

    entry: CreatureEntry
    place: Place
    printed: str

    @cached_property
    def keys(self) -> dict[str, Any]:
        """As plain data that needs no bestiary, without what belongs to one fight."""
        left_out = {"creature", "written_for", *OF_ONE_FIGHT}
        keys = self.entry.model_dump(by_alias=True, exclude_unset=True, exclude_none=True, exclude=left_out)
        if "level" in keys:
            level = self.entry.level
            keys["level"] = level if isinstance(level, int) else str(level)
        return {"rules": self.printed, **json.loads(json.dumps(keys, default=str))}


def member_from(keys: Mapping[str, Any], ruleset: str, place: Place) -> Member:
    """One creature, from keys that may say which ruleset they are for."""
    printed = catalog.ruleset(str(keys.get("rules") or ruleset)).name
    entry = checked(CreatureEntry, {key: value for key, value in keys.items() if key != "rules"}, place)
    return resolve(entry, place, printed, place.folder)[0]


def _overlaid(base: CreatureEntry, over: CreatureEntry) -> CreatureEntry:
    given = over.model_fields_set - {"creature", "rules"}
    changes = {key: getattr(over, key) for key in given}
    for key in given.intersection(_MERGED):
        changes[key] = {**getattr(base, key), **changes[key]}
    for either in _EITHER:
        if given & either:
            changes = {**dict.fromkeys(either), **changes}
    if "attacks" in given:
        # The attacks that are given replace every other.
        changes = {"other_attacks": [], "weapons": [], **changes}
    return base.model_copy(update=changes)


def underlaid(entry: CreatureEntry, derived: CreatureEntry) -> CreatureEntry:
    """Fills in what follows from the given keys."""
    joined = {key: [*getattr(derived, key), *getattr(entry, key)] for key in _JOINED}
    return _overlaid(derived, entry).model_copy(update=joined)


def resolve(entry: CreatureEntry, place: Place, ruleset: str, folder: Path, depth: int = 0) -> list[Member]:
    if entry.written_for:
        try:
            ruleset = catalog.ruleset(entry.written_for).name
        except InputError as error:
            raise place.at("written_for").error(error) from None
    if not entry.creature:
        if not entry.name:
            raise place.error('it has no name. Add name = "Ogre" with its figures, or creature = "ogre".')
        return [Member(entry, place, ruleset)]
    if depth > _LONGEST_CHAIN:
        raise place.at("creature").error(f"'{entry.creature}' leads back to itself. Give its figures instead.")
    if entry.creature.lower().endswith(".toml"):
        bases = read_file(folder / entry.creature, ruleset, depth)
    else:
        bases = _from_bestiary(entry.creature, place, ruleset, folder, depth)
    members = []
    for base in bases:
        merged = _overlaid(base.entry, entry).model_copy(update={"count": base.entry.count * entry.count})
        own_keys = entry.model_fields_set - {"creature", "count", "name"}
        members.append(Member(merged, place if own_keys else base.place, base.printed))
    return members


def read_file(path: Path, ruleset: str, depth: int = 0) -> list[Member]:
    data, place = load_toml(path)
    entry = checked(CreatureFile, data, place)
    try:
        printed = catalog.ruleset(entry.rules or ruleset).name
    except InputError as error:
        raise place.at("rules").error(error) from None
    return resolve(entry, place, printed, path.parent, depth + 1)


def _ready_made(name: str, ruleset: str, place: Place) -> bestiary.Listing | None:
    """`paladin 5`, or `adventurers 5` for the whole party at that level."""
    found = re.fullmatch(r"(?:level )?(\d{1,3}) (.+)|(.+?) ?(?:level )?(\d{1,3})", words(name), re.A)
    if not found:
        return None
    role, level = found[2] or found[3], int(found[1] or found[4])
    conventions = catalog.ruleset(ruleset).conventions
    keys = conventions.ready_made(role, level) or conventions.ready_made(role.removesuffix("s"), level)
    if keys is not None:
        return bestiary.Listing(name, ruleset, place, {"name": role.title(), **keys})
    known = bestiary.creatures(ruleset)
    group = known.get(role.replace(" ", ""))
    if group is None or not group.members or name.replace(" ", "").lower() in known:
        return None
    if conventions.ready_made(words(group.members[0]), level) is None:
        names = [each.name.lower() for each in known.values() if each.members and words(each.name).startswith(role)]
        raise InputError(f"these rules have no {role} of level {level}. Take one of: {', '.join(names)}.")
    return bestiary.Listing(name, ruleset, place, {}, tuple(f"{member} {level}" for member in group.members))


def listing_for(name: str, ruleset: str, place: Place) -> bestiary.Listing:
    try:
        return _ready_made(name, ruleset, place) or bestiary.find(name, ruleset)
    except InputError:
        if catalog.ruleset(ruleset).conventions.ready_made(words(name), 1) is None:
            raise
        raise InputError(f"'{name}' is a class. Give it a level, as in '{name} 5'.") from None


def _from_bestiary(name: str, place: Place, ruleset: str, folder: Path, depth: int) -> list[Member]:
    try:
        listing = listing_for(name, ruleset, place)
    except InputError as error:
        raise (place.at("creature") if place.steps else place).error(error) from None
    entries = [entry for text in listing.members for entry in read_side(text, listing.place)] or [listing.entry()]
    return [member for entry in entries for member in resolve(entry, listing.place, listing.ruleset, folder, depth + 1)]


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
        if len(digits) > 9 or int(digits) > MOST_CREATURES:
            raise place.error(TooLargeError(f"{digits[:12]} is too many. A fight holds {MOST_CREATURES:,} creatures."))
        if int(digits) < 1:
            raise place.error(f"'{piece.strip()}' is no creatures. Give 1 or more.")
        entries.append(checked(CreatureEntry, {"creature": found[2], "count": int(digits)}, place))
    if not entries:
        raise place.error("it names no creature. Write it as in '4 goblins, 1 wolf'.")
    return entries
