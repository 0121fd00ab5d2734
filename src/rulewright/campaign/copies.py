"""A prepared encounter's copies of the creatures and files that it names, so that it outlasts them."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Any

from rulewright.errors import InputError
from rulewright.files.bestiary import STARTER, listing_for
from rulewright.files.roster import resolve
from rulewright.files.saved_fight import Data
from rulewright.files.schema import CreatureEntry, checked
from rulewright.files.sheets import SheetReader, keys_of
from rulewright.files.toml import Place, load_toml
from rulewright.rulesets import catalog
from rulewright.rulesets.assembly import assemble
from rulewright.rulesets.plugins import loaded


def as_foe(keys: Data) -> Data:
    """A creature's own keys, as an entry of an encounter."""
    return {"written_for" if key == "rules" else key: value for key, value in keys.items()}


def _foes(keys: Data) -> list[Any]:
    return keys["foes"] if isinstance(keys.get("foes"), list) else []


def _looked_up(foe: Data, ruleset: str, folder: Path) -> Data:
    """The creatures that a name stands for, and whether they are the user's own."""
    name, place = str(foe["creature"]), Place("the encounter")
    ruleset = str(foe.get("written_for") or ruleset)
    members = resolve(checked(CreatureEntry, {"creature": name}, place), place, ruleset, folder)
    own = name.lower().endswith(".toml") or listing_for(name, ruleset, place).origin != STARTER
    # Reading a sheet puts the user's own spells among its keys.
    rules = assemble(
        catalog.ruleset(ruleset), (), [catalog.ruleset(member.printed) for member in members], loaded=loaded()
    )
    spells = [keys_of(SheetReader(member, rules).sheet(False)).get("spell") for member in members]
    foes = [
        {**as_foe(m.keys), "count": m.entry.count} | ({"spell": s} if s else {})
        for m, s in zip(members, spells, strict=True)
    ]
    return {"own": own, "foes": foes}


def _live(foe: Data, copy: Data | None, ruleset: str, folder: Path) -> Data | None:
    """None if the name is gone, or if it was the user's own and now finds one of ours."""
    with suppress(InputError):
        found = _looked_up(foe, ruleset, folder)
        return None if copy and copy["own"] and not found["own"] else found
    return None


def copies_for(keys: Data, ruleset: str, folder: Path, earlier: Data) -> Data:
    """Where something is gone already, its `earlier` copy stays."""
    creatures, files = {}, {}
    for foe in (foe for foe in _foes(keys) if isinstance(foe, dict) and foe.get("creature")):
        copy = earlier.get("creatures", {}).get(str(foe["creature"]))
        creatures[str(foe["creature"])] = _live(foe, copy, ruleset, folder) or copy
    for name in (value for value in keys.values() if isinstance(value, str) and value.endswith(".toml")):
        files[name] = keys.get("copies", {}).get(name) or earlier.get("files", {}).get(name)
        with suppress(InputError):
            files[name] = load_toml(folder / name)[0]
    parts = {"creatures": creatures, "files": files}
    return {part: {name: copy for name, copy in found.items() if copy} for part, found in parts.items()}


def with_copies(keys: Data, copies: Data, ruleset: str, folder: Path) -> Data:
    """An encounter's keys, in which its copy stands in for whatever is gone."""
    foes = []
    for foe in _foes(keys):
        copy = copies.get("creatures", {}).get(str(foe.get("creature"))) if isinstance(foe, dict) else None
        if copy is None or _live(foe, copy, ruleset, folder):
            foes.append(foe)
            continue
        own = {key: value for key, value in foe.items() if key not in ("creature", "written_for")}
        foes += [{**each, **own, "count": each["count"] * int(own.get("count", 1))} for each in copy["foes"]]
    return keys | ({"foes": foes} if foes else {}) | ({"copies": copies["files"]} if copies.get("files") else {})
