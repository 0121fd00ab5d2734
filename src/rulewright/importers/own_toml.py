"""Our own TOML: a draft as text that can be edited, and such text read back."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import tomlkit

from rulewright.errors import InputError
from rulewright.files.bestiary import Listing
from rulewright.files.roster import resolve
from rulewright.files.schema import CreatureEntry, checked
from rulewright.files.toml import Place, parse_toml
from rulewright.importers.checking import build, check_draft
from rulewright.importers.documents import tidy_data
from rulewright.importers.draft import BadRecord, Document, Draft, Format
from rulewright.rulesets import catalog

_LISTS = ("creature", "party", "foes")
_OF_ONE_FIGHT = ("count", "at", "creature", "rules")
_EXAMPLES = {"ac": "13", "hp": '11, or dice such as "2d8+2"'}


def _inline(value: object) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items() if item is not None})
        return table
    if isinstance(value, list | tuple):
        items = tomlkit.array()
        items.extend(_inline(item) for item in value)
        return items.multiline(len(str(value)) > 90)
    return value if isinstance(value, int | float | str) else str(value)


def to_toml(draft: Draft) -> str:
    """A creature's file, which `import` and an encounter's `creature` key both read."""
    document = tomlkit.document()
    keys = {"name": draft.keys["name"], "rules": draft.ruleset, **draft.keys}
    powers = keys.pop("powers", [])
    for key, value in keys.items():
        document[key] = _inline(value)
        for lacking in draft.missing if key == "rules" else []:
            document.add(tomlkit.comment(f"It has no {lacking}. Add a line: {lacking} = {_EXAMPLES[lacking]}"))
    if powers:
        document["powers"] = tables = tomlkit.aot()
        tables.extend({key: _inline(value) for key, value in power.items() if value is not None} for power in powers)
    if draft.notes:
        document["notes"] = draft.notes
    return tomlkit.dumps(document)


def _with_its_base(keys: dict[str, Any], ruleset: str, place: Place) -> tuple[dict[str, Any], str]:
    """One that is built on another takes a copy of its stats, so that it stands alone."""
    entry = checked(CreatureEntry, keys, place)
    if not entry.creature:
        return keys, ruleset
    if entry.creature.lower().endswith(".toml"):
        raise place.at("creature").error(f"it is built on the file {entry.creature}. Import that, and use its name.")
    member, *others = resolve(entry, place, ruleset, Path())
    if others:
        raise place.at("creature").error(f"'{entry.creature}' is a group. Name one creature.")
    merged = member.entry.model_dump(by_alias=True, exclude_unset=True, exclude_none=True)
    return merged | {"level": str(member.entry.level)} if "/" in str(member.entry.level) else merged, member.printed


def _draft(keys: dict[str, Any], ruleset: str, place: Place) -> Draft:
    """A slip in our own format is the user's to fix, so it is refused with its line, not skipped."""
    try:
        ruleset = catalog.ruleset(str(keys.get("rules", ruleset)).strip().lower()).name
    except InputError as error:
        raise place.at("rules").error(error) from None
    keys, ruleset = _with_its_base({key: value for key, value in keys.items() if key != "rules"}, ruleset, place)
    keys = {key: value for key, value in keys.items() if key not in _OF_ONE_FIGHT}
    if not keys.get("name"):
        raise place.error('it has no name. Add one, as in name = "Ogre".')
    build(keys, ruleset, place)
    notes = keys.pop("notes", {})
    return Draft(ruleset, keys, notes=notes)


def _parsed(text: str, source: str) -> tuple[dict[str, Any], Place]:
    data, place = parse_toml(text, source)
    return tidy_data(data, source), place


def from_toml(text: str, source: str = "the preview") -> Draft:
    """The checked draft in text that `to_toml` gave, and that the user may have corrected."""
    keys, place = _parsed(text, source)
    return check_draft(_draft(keys, catalog.DEFAULT, place))


def draft_of(listing: Listing) -> Draft:
    """Any creature of the bestiary, ready to show or export."""
    if listing.members:
        raise InputError(f"'{listing.name}' is a group. Name one of its members: {', '.join(listing.members)}.")
    return check_draft(_draft(listing.keys, listing.ruleset, listing.place))


def _recognizes(document: Document) -> int:
    if document.source.lower().endswith(".toml"):
        return 100
    starts = r"^[ \t]*(?:(?:name|creature)[ \t]*=[ \t]*[\"']|\[\[(?:creature|party|foes)\]\])"
    return 95 if document.data is None and re.search(starts, document.text, re.M | re.I) else 0


def _read(document: Document) -> Iterator[Draft | BadRecord]:
    data, place = _parsed(document.typed, document.source)
    if "extends" in data:
        raise place.error("this is a house-rules file. Give it as an encounter's or a campaign's rules.")
    # A bestiary file takes its ruleset from the folder that it is in.
    folder = Path(document.source).parent.name
    ruleset = data.get("rules") or document.ruleset or (folder if folder in catalog.EDITIONS else catalog.DEFAULT)
    lists = [key for key in _LISTS if isinstance(data.get(key), list)]
    records = [(keys, place.at(key, at), key) for key in lists for at, keys in enumerate(data[key])]
    if lists and str(ruleset).endswith(".toml"):
        ruleset = document.ruleset
        if not ruleset:
            raise place.at("rules").error("it names house rules. Say which ruleset they extend.")
    for keys, where, side in records if lists else [(data, place, "")]:
        try:
            if not isinstance(keys, dict):
                raise where.error(f"begin each one with double brackets: [[{side}]].")
            if side in ("party", "foes") and "name" not in keys:
                continue  # it only calls up a creature that there is already
            yield _draft({"character": True, **keys} if side == "party" else keys, ruleset, where)
        except InputError as error:
            yield BadRecord("", str(error))


FORMAT = Format("toml", "Rulewright's own: a creature, a bestiary or an encounter", _recognizes, _read)
