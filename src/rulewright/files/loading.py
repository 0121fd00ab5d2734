"""Reads an encounter, with the house rules that it names."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Any

from rulewright.engine.creature import FOES, PARTY
from rulewright.errors import InputError, TooLargeError
from rulewright.files.bestiary import READY_MADE_PARTY
from rulewright.files.encounter import Encounter
from rulewright.files.house_rules import read_rules, refuse_rules_tables, switches_in
from rulewright.files.roster import Member, read_side, resolve
from rulewright.files.schema import MOST_CREATURES, EncounterFile, checked
from rulewright.files.tags import refuse_slip
from rulewright.files.toml import Place, load_toml
from rulewright.rulesets import catalog
from rulewright.rulesets.assembly import Switch

__all__ = ["encounter_from", "load_encounter", "quick_encounter", "read_rules"]


def _assembled(
    place: Place, file: EncounterFile, members: list[tuple[int, Member]], printed: str, ruleset: str, on: list[Switch]
) -> Encounter:
    count = sum(member.entry.count for _, member in members)
    if count > MOST_CREATURES:
        raise place.error(TooLargeError(f"that is {count:,} creatures. A fight holds at most {MOST_CREATURES:,}."))
    own_words = [word for switch in on if switch.defines is not None for word in switch.defines.words]
    for _, member in members:
        for at, power in enumerate(member.entry.powers):
            for tag in power.tags:
                try:
                    refuse_slip(tag, own_words)
                except InputError as error:
                    raise member.place.at("powers", at, "tags").error(error) from None
    notes = [f"{m.entry.name} has the figures of {m.printed}." for _, m in members if m.printed != printed]
    return Encounter(place, file, tuple(members), printed, ruleset, tuple(on), tuple(dict.fromkeys(notes)))


def load_encounter(
    path: str | PathLike[str], *, rules: str | None = None, on: Iterable[str] = (), off: Iterable[str] = ()
) -> Encounter:
    """Reads an encounter file. `rules` replaces its ruleset; `on` and `off` add to its switches."""
    data, place = load_toml(Path(path))
    return encounter_from(data, place, Path(path).parent, rules).switch(on, off)


def encounter_from(data: dict[str, Any], place: Place, folder: Path, rules: str | None = None) -> Encounter:
    """From the keys of an encounter file. The files that it names are looked for in `folder`."""
    if "extends" in data:
        raise place.error("this is a house-rules file. Name an encounter, and give this with --rules.")
    refuse_rules_tables(data, place)
    file = checked(EncounterFile, data, place)
    ruleset, switches = read_rules(file.rules or catalog.DEFAULT, place.at("rules"), folder)
    printed = ruleset
    if rules is not None:
        ruleset, switches = read_rules(rules, Place("--rules"), Path())
        printed = printed if file.rules else ruleset
    members = [
        (side, member)
        for side, key in ((PARTY, "party"), (FOES, "foes"))
        for at, entry in enumerate(getattr(file, key))
        for member in resolve(entry, place.at(key, at), printed, folder)
    ]
    return _assembled(place, file, members, printed, ruleset, switches + switches_in(file, place))


def quick_encounter(
    *,
    foes: str | None,
    party: str = READY_MADE_PARTY,
    rules: str | None = None,
    on: Iterable[str] = (),
    off: Iterable[str] = (),
) -> Encounter:
    """An encounter from names in the bestiary, such as `party="4 veterans", foes="6 ogres"`. With no foes, a camp."""
    ruleset, switches = read_rules(rules or catalog.DEFAULT, Place("--rules"), Path())
    members = [
        (side, member)
        for side, text, place in ((PARTY, party, Place("--party")), (FOES, foes, Place("--foes")))
        for entry in ([] if text is None else read_side(text, place))
        for member in resolve(entry, place, ruleset, Path())
    ]
    return _assembled(Place("--party and --foes"), EncounterFile(), members, ruleset, ruleset, switches).switch(on, off)
