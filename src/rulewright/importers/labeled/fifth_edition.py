"""Labeled fields as a 5e stat block."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rulewright.abilities.reading.phrases import usual
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.files.attack_lines import read_attacks
from rulewright.importers import dnd5e
from rulewright.importers.dnd5e.layout import blocks
from rulewright.importers.dnd5e.records import joined
from rulewright.importers.draft import Draft
from rulewright.importers.labeled.labels import Labeled
from rulewright.importers.labeled.strikes import Strike
from rulewright.importers.labeled.values import (
    IN_PROSE,
    SECTIONS,
    Left,
    Routines,
    ability_scores,
    entries_in,
    hit_points,
    routines_of,
    totals,
)
from rulewright.importers.loose import as_text
from rulewright.importers.prose import damage, weapons
from rulewright.importers.prose.layout import listed
from rulewright.importers.prose.wording import attack_name
from rulewright.rulesets.dnd5e.characters.weapons import WEAPONS

_WAY_LAST = re.compile(r"(\d{1,4})(?: ?ft\.?)? \(?(fly|swim|climb|burrow)\)?(?= ?[,;]|$)", re.I)
_LINE = re.compile(r"(?:\d+ x )?(.*?)(?: [+-]\d|$)")


def _names(routines: Routines) -> dict[Strike, str]:
    """One of its own for each sort of attack."""
    names: dict[Strike, str] = {}
    for strike in (replace(strike, count=1) for routine in routines for strike in routine):
        taken = sum(each.name == strike.name for each in names)
        names.setdefault(strike, attack_name("other " * taken + strike.name))
    return names


def _rest(strike: Strike) -> tuple[str, str, str]:
    """What follows its dice: their type, prose, and clauses that are written as in our own files."""
    typed = re.match(rf"({damage.KIND})\b", strike.rest)
    kind, rest = (typed[1], strike.rest[typed.end() :]) if typed else (weapons.damage_kind(strike.name), strike.rest)
    rest = rest.strip().removeprefix("damage")
    try:
        if own := re.search(r"\b(?:dc \d|reach|magic|silver|1\d-20)", rest):
            read_attacks(f"blow +0 1, {rest[own.start() :]}")
            return kind, rest[: own.start()].strip(" ,"), rest[own.start() :].replace("dc ", "DC ")
    except InputError:
        pass
    return kind, rest, ""


def _in_prose(strike: Strike) -> str:
    kind, rest, _ = _rest(strike)
    rest = re.sub(rf"(?:\+|\bplus|\band) ?({damage.DICE} (?:{damage.KIND}))(?: damage)?", r"plus \1 damage", rest)
    weapon = WEAPONS.get(attack_name(strike.name))
    usual_range = f"{weapon.normal_range}/{weapon.long_range}" if weapon and weapon.normal_range else ""
    feet = re.search(r"\d+(?:/\d+)?", f"{strike.range} {usual_range}")
    how, far = ("Ranged", f", range {feet[0]} ft." if feet else "") if strike.ranged else ("Melee", "")
    hurt = " ".join(f"{strike.dice} {kind} damage {rest}".split())
    return f"{how} Weapon Attack: {strike.bonus.partition('/')[0]} to hit{far} Hit: {hurt}."


def _actions(record: Labeled, names: dict[Strike, str]) -> Iterator[dnd5e.Entry]:
    said = record.text("multiattack")
    if said.lower() not in ("", "no", "false", "0", "1"):
        yield "Multiattack", f"It makes {said} attacks." if said.isdecimal() else said
    yield from ((name, _in_prose(strike)) for strike, name in names.items())
    for cell in (*(parts.get("attack", "") for parts in record.attacks), record.values.get("actions")):
        if not isinstance(cell, str) or IN_PROSE.search(cell):
            yield from entries_in(cell)


def _name_in(line: str) -> str:
    return found[1] if (found := _LINE.match(line)) else line


def _regroup(draft: Draft, routines: Routines, names: dict[Strike, str]) -> None:
    """Gives the lines their own clauses, and puts them in these routines."""
    if not names:
        return
    clauses = {name: _rest(strike)[2] for strike, name in names.items()}
    read = [
        [
            ", ".join(filter(None, (line, clauses.get(_name_in(line)))))
            for line in ([each] if type(each) is str else each)
        ]
        for each in (draft.keys.get("attacks", []), *draft.keys.get("other_attacks", []))
    ]
    lines = {_name_in(line): line for routine in read for line in routine}
    counted = [[(names[replace(strike, count=1)], strike.count) for strike in routine] for routine in routines]
    grouped = [[f"{count} x " * (count > 1) + lines[name] for name, count in each if name in lines] for each in counted]
    grouped += [routine for routine in read if not (routines and all(_name_in(line) in clauses for line in routine))]
    first, *others = list(filter(None, grouped)) or [[]]
    draft.keys |= {"attacks": first, "other_attacks": [each[0] if len(each) == 1 else each for each in others]}


def _spell_lists(value: object) -> list[dnd5e.Entry]:
    """Each list begins with the sentence that gives its DC."""
    lists: list[list[str]] = [[]]
    for item in value[:100] if isinstance(value, list) else [value] * (value is not None):
        lines = [f"{key}: {as_text(text)}" for key, text in item.items()] if isinstance(item, dict) else [as_text(item)]
        if lists[-1] and re.search(r"(?i)spellcast\w+ ability", "".join(lines)):
            lists.append([])
        lists[-1] += lines
    texts = ["\n".join(lines) for lines in lists if lines]
    return [("Innate " * ("innate" in text.lower()) + "Spellcasting", text) for text in texts]


def drafts(record: Labeled, ruleset: str, left: Left) -> Iterator[Draft]:
    rating, xp = re.sub(r"^0,", "0.", record.text("cr", "level")), record.text("xp")
    saves = {name: record.text(f"{name}_save") for name in ABILITIES}
    block = dnd5e.Block(
        name=record.text("name"),
        kind=f"{record.text('size')} {record.text('type')}",
        ac=record.text("ac") and f"{record.text('ac')} ({record.text('armour')})",
        hp=hit_points(record),
        speed=_WAY_LAST.sub(r"\2 \1", record.text("speed")),
        initiative=record.text("initiative"),
        initiative_roll="",
        abilities=ability_scores(record),
        saves=joined(
            totals(record.values.get("saves")), *(f"{name} {total}" for name, total in saves.items() if total)
        ),
        skills=totals(record.values.get("skills")),
        vulnerabilities=record.text("vulnerabilities"),
        resistances=record.text("resistances"),
        immunities=joined(record.text("immunities"), record.text("condition_immunities")),
        senses=record.text("senses"),
        challenge=rating + f" (XP {xp})" * bool(xp and record.text("cr")),
        **{section: entries_in(record.values.get(section)) for section in SECTIONS if section != "actions"},
    )
    routines = routines_of(record, left)
    names = _names(routines)
    block.actions = list(_actions(record, names))
    block.traits += _spell_lists(record.values.get("spells"))
    block.traits += [
        (name, "") for name in listed(joined(record.text("special_attacks"), record.text("special_defenses")))
    ]
    block.legendary[:0] = [("", record.text("legendary_opening"))] * bool(record.text("legendary_opening"))
    for _, whole in islice(blocks(record.text("text")), 1):
        block = replace(whole, **{part: value for part, value in vars(block).items() if value and str(value).strip()})
    draft = dnd5e.draft(block)
    # Some tables name the saves and skills that it has, and leave the totals to be worked out.
    trained = ", ".join(text for text in (record.text("saves"), record.text("skills")) if not re.search(r"\d", text))
    draft.keys["proficient"] = [usual(name) for name in listed(trained.lower())]
    _regroup(draft, [] if any(name == "Multiattack" for name, _ in block.actions) else routines, names)
    yield draft
