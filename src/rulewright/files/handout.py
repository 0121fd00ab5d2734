"""A table's rules, as a player would want to read them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rulewright.abilities.reading.library import Library
from rulewright.engine.rule import Rule
from rulewright.engine.slots import Slot
from rulewright.rulesets import catalog
from rulewright.rulesets.assembly import Switch, assemble, library_in
from rulewright.rulesets.house.written import abilities_in
from rulewright.rulesets.plugins import loaded


@dataclass(frozen=True)
class Entry:
    id: str
    name: str
    text: str


@dataclass(frozen=True)
class Section:
    title: str
    entries: list[Entry]


def _entry(rule: Rule, value: str = "") -> Entry:
    written = next(iter(abilities_in([rule])), None)
    prefix, _, rest = rule.id.partition(".")
    if written is not None:
        name = written.origin.name
    elif isinstance(rule, Slot):
        name = rule.slot + (f", as in {catalog.ruleset(prefix).title}" if prefix in catalog.EDITIONS else "")
    else:
        steps = [step for step in (rest or prefix).split(".") if step not in ("base", "variant")]
        name = ": ".join(steps).replace("-", " ")
    text = rule.summary + (f" At this table: {value}." if value else "")
    return Entry(rule.id, name[:1].upper() + name[1:], text)


def _written(library: Library, kind: str) -> list[Entry]:
    found = [(key, library.read(kind, key)) for key in library.entries(kind)]
    return [
        Entry(key, each.origin.name.capitalize(), each.own_summary or each.describe())
        for key, each in found
        if not each.origin.secret
    ]


def handout(ruleset: str, switches: Sequence[Switch]) -> list[Section]:
    """How the table's game differs from its ruleset, and then what stays. A secret rule is left out."""
    host = catalog.ruleset(ruleset)
    book, usual = assemble(host, switches, loaded=loaded()), assemble(host)
    slots = [rule for rule in book.rules if isinstance(rule, Slot) and rule.slot in catalog.BORROWABLE]
    own: list[Entry] = []
    borrowed: list[Entry] = []
    options: list[Entry] = []
    for rule in book.rules:
        value, prefix = book.switches[rule.id], rule.id.partition(".")[0]
        if usual.switches.get(rule.id) == value or any(each.origin.secret for each in abilities_in([rule])):
            continue
        listed = options if prefix in (ruleset, "common") else borrowed if prefix in catalog.EDITIONS else own
        listed.append(_entry(rule, value))
    dropped = [_entry(rule) for rule in usual.rules if rule.id not in book.switches and not isinstance(rule, Slot)]
    kept = [Entry(rule.id, rule.slot.capitalize(), rule.summary) for rule in slots if rule.id in usual.switches]
    library = library_in(switches)
    sections = [
        Section("House rules", own),
        Section("Abilities and spells of our own", _written(library, "ability")),
        Section("Conditions of our own", _written(library, "effect")),
        Section("From other games", borrowed),
        Section(f"Options of {host.title}", options),
        Section("Not in use", dropped),
        Section(f"As usual in {host.title}", kept),
    ]
    return [section for section in sections if section.entries]
