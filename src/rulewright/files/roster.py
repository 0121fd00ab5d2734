"""From the way that a creature is named to its keys: a bestiary's, a file's, or its own."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rulewright.errors import InputError
from rulewright.files import bestiary
from rulewright.files.schema import CreatureEntry, CreatureFile, checked
from rulewright.files.sides import read_side
from rulewright.files.toml import Place, load_toml
from rulewright.rulesets import catalog

_MERGED = ("abilities", "saves", "skills", "policies", "tallies", "ability", "effect", "table")
_JOINED = ("traits", "modifiers", "powers", "proficient", "immune", "resist", "vulnerable", "short_rest", "effects")
_EITHER = ({"ac", "old_ac"}, {"speed", "move"})
_MAX_CHAIN = 10
OF_ONE_FIGHT = {"count", "current_hp", "temp_hp", "effects", "surprised", "height", "at", "arrives", "distance"}


@dataclass(frozen=True)
class Stored:
    """A sheet as a campaign holds it, with the keys that it came from."""

    sheet: dict[str, Any]
    keys: dict[str, Any]
    today: dict[str, Any] | None = None
    """What those keys come to by today's tables, without any that are `unread`. With none, it stands as it is."""
    unread: tuple[str, ...] = ()


@dataclass(frozen=True)
class Wear:
    """What a character brings from the day so far."""

    max_hp: int
    hp: int
    temp_hp: int
    tallies: dict[str, int]
    effects: list[dict[str, Any]]
    """As they are saved."""


@dataclass(frozen=True)
class Member:
    """One entry of a side, with all its keys filled in."""

    entry: CreatureEntry
    place: Place
    printed: str
    stored: Stored | None = None
    wear: Wear | None = None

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


def _respelled(entry: CreatureEntry, ruleset: str) -> CreatureEntry:
    """`armor` where the ruleset's key is `armour`."""
    fields, given = catalog.ruleset(ruleset).conventions.creature_keys.model_fields, entry.model_extra or {}
    keys = {name: alias for name in given if name in fields and (alias := fields[name].alias)}
    if not keys:
        return entry
    dumped = entry.model_dump(by_alias=True, exclude_unset=True)
    return entry.model_validate({keys.get(key, key): value for key, value in dumped.items()})


def resolve(entry: CreatureEntry, place: Place, ruleset: str, folder: Path, depth: int = 0) -> list[Member]:
    if entry.written_for:
        try:
            ruleset = catalog.ruleset(entry.written_for).name
        except InputError as error:
            raise place.at("written_for").error(error) from None
    entry = _respelled(entry, ruleset)
    if not entry.creature:
        if not entry.name:
            raise place.error('it has no name. Add name = "Ogre" with its stats, or creature = "ogre".')
        return [Member(entry, place, ruleset)]
    if depth > _MAX_CHAIN:
        raise place.at("creature").error(f"'{entry.creature}' leads back to itself. Give its stats instead.")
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
    # A character's file keeps the switches that it is built by. In a fight, the fight's own count.
    entry = checked(CreatureFile, {key: data[key] for key in data if key != "with" or "class" not in data}, place)
    try:
        printed = catalog.ruleset(entry.rules or ruleset).name
    except InputError as error:
        raise place.at("rules").error(error) from None
    return resolve(entry, place, printed, path.parent, depth + 1)


def _from_bestiary(name: str, place: Place, ruleset: str, folder: Path, depth: int) -> list[Member]:
    try:
        listing = bestiary.listing_for(name, ruleset, place)
    except InputError as error:
        raise (place.at("creature") if place.steps else place).error(error) from None
    entries = [entry for text in listing.members for entry in read_side(text, listing.place)] or [listing.entry()]
    return [member for entry in entries for member in resolve(entry, listing.place, listing.ruleset, folder, depth + 1)]
