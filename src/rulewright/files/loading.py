"""Reads an encounter. The road has four steps, and each calls only on what lies below it.

1. Read: `toml` gives the keys, with a `Place` for errors.
2. Check: `schema` gives them their types, and `house_rules` reads the switches.
3. Resolve names: `roster` asks `bestiary` what each stands for, and lays the entry's own keys over that.
4. Build: `Encounter.setup` assembles the rulebook, and `entrants` works out each sheet under it.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.creature import FOES, PARTY
from rulewright.errors import InputError, TooLargeError
from rulewright.files.bestiary import READY_MADE_PARTY
from rulewright.files.encounter import SIDES, Encounter
from rulewright.files.house_rules import read_rules, refuse_rules_tables, switches_in
from rulewright.files.roster import Member, resolve
from rulewright.files.schema import MAX_CREATURES, CreatureEntry, EncounterFile, checked
from rulewright.files.sides import read_side
from rulewright.files.tags import refuse_slip
from rulewright.files.toml import Place, load_toml
from rulewright.rulesets import catalog
from rulewright.rulesets.assembly import library_in
from rulewright.rulesets.plugins import loaded

Members = tuple[tuple[int, Member], ...]
Paths = Iterable[str | PathLike[str]]


def _members(entries: Iterable[tuple[int, CreatureEntry, Place]], printed: str, folder: Path) -> Members:
    return tuple((side, member) for side, entry, place in entries for member in resolve(entry, place, printed, folder))


def _checked(encounter: Encounter) -> Encounter:
    """For what can be told only once the names are resolved and the switches are read."""
    members = [member for _, member in encounter.members]
    if (count := sum(member.entry.count for member in members)) > MAX_CREATURES:
        problem = f"that is {count:,} creatures. A fight holds at most {MAX_CREATURES:,}."
        raise encounter.place.error(TooLargeError(problem))
    own_words = [word for each in encounter.switches if each.defines for word in each.defines.ability.own_words]
    for member in members:
        for at, power in enumerate(member.entry.powers):
            for tag in power.tags:
                try:
                    refuse_slip(tag, own_words)
                except InputError as error:
                    raise member.place.at("powers", at, "tags").error(error) from None
    return encounter


def _with_plugins(encounter: Encounter, paths: Paths | None) -> Encounter:
    return encounter if paths is None else replace(encounter, loaded=loaded(paths), own_plugins=True)


def load_encounter(
    path: str | PathLike[str],
    *,
    rules: str | None = None,
    on: Iterable[str] = (),
    off: Iterable[str] = (),
    plugins: Paths | None = None,
) -> Encounter:
    """Reads an encounter file. `rules` replaces its ruleset; `on` and `off` add to its switches."""
    data, place = load_toml(Path(path))
    return _with_plugins(encounter_from(data, place, Path(path).parent, rules), plugins).switch(on, off)


def encounter_from(data: dict[str, Any], place: Place, folder: Path, rules: str | None = None) -> Encounter:
    """From the keys of an encounter file. The files that it names are looked for in `folder`."""
    if "extends" in data:
        raise place.error("this is a house-rules file. Name an encounter, and give this as its rules.")
    refuse_rules_tables(data, place)
    file = checked(EncounterFile, data, place)
    ruleset, switches = read_rules(file.rules or catalog.DEFAULT, place.at("rules"), folder)
    printed = ruleset
    if rules is not None:
        ruleset, switches = read_rules(rules, Place("rules"), Path())
        printed = printed if file.rules else ruleset
    entries = [
        (side, entry, place.at(key, at)) for side, key in SIDES.items() for at, entry in enumerate(getattr(file, key))
    ]
    members = _members(entries, printed, folder)
    return _checked(
        Encounter(
            place,
            file,
            members,
            printed,
            ruleset,
            (*switches, *switches_in(file, place, library_in(switches))),
            loaded(),
        )
    )


def quick_encounter(
    *,
    foes: str | None,
    party: str = READY_MADE_PARTY,
    rules: str | None = None,
    on: Iterable[str] = (),
    off: Iterable[str] = (),
    plugins: Paths | None = None,
) -> Encounter:
    """An encounter from names in the bestiary, such as `party="4 veterans", foes="6 ogres"`. With no foes, a camp."""
    ruleset, switches = read_rules(rules or catalog.DEFAULT, Place("rules"), Path())
    sides = [(side, text, Place(SIDES[side])) for side, text in ((PARTY, party), (FOES, foes)) if text is not None]
    members = _members(
        ((side, entry, place) for side, text, place in sides for entry in read_side(text, place)), ruleset, Path()
    )
    encounter = _checked(
        Encounter(Place("the encounter"), EncounterFile(), members, ruleset, ruleset, (*switches,), loaded())
    )
    return _with_plugins(encounter, plugins).switch(on, off)
