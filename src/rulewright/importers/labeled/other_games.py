"""Labeled fields as a stat block of 3.5, Shadowdark or AD&D."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from rulewright.importers import dnd5e
from rulewright.importers.adnd import block as adnd
from rulewright.importers.dnd5e.records import joined
from rulewright.importers.dnd35 import block as dnd35
from rulewright.importers.draft import Draft
from rulewright.importers.labeled.labels import Labeled
from rulewright.importers.labeled.strikes import Strike
from rulewright.importers.labeled.values import (
    SECTIONS,
    Left,
    Routines,
    ability_scores,
    all_in_one,
    entries_in,
    hit_points,
    printed_scores,
    routines_of,
    totals,
)
from rulewright.importers.loose import as_text, signed, whole_number
from rulewright.importers.shadowdark import monster as shadowdark
from rulewright.importers.shadowdark.text import abilities
from rulewright.rulesets.common.rules.checks import ability_modifier


def _either(routines: Routines, write: Callable[[Strike], str]) -> str:
    return " or ".join(" and ".join(map(write, routine)) for routine in routines)


def _defenses(record: Labeled) -> Iterator[str]:
    for part, head in (("immunities", "immunity"), ("resistances", "resistance"), ("vulnerabilities", "vulnerability")):
        if record.text(part):
            yield f"{head} to {record.text(part)}"


def _described(record: Labeled) -> list[dnd5e.Entry]:
    """Traits and actions, for the games that do not set them apart. Those that only repeat an attack are dropped."""
    entries = [entry for part in SECTIONS if part != "actions" for entry in entries_in(record.values.get(part))]
    attacks = " ".join(parts.get("attack", "") for parts in record.attacks).lower()
    actions = record.values.get("actions")
    return entries + [
        each for each in entries_in(actions) if isinstance(actions, list) and each[0].lower() not in attacks
    ]


def third_edition(record: Labeled, ruleset: str, left: Left) -> Iterator[Draft]:
    def write(strike: Strike) -> str:
        rest = re.sub(r"^((?:[a-z]+ )?)[/,]? ?(1\d-20(?:/x\d)?|x\d)", r"\1/\2", strike.rest).replace(" /", "/")
        way = "ranged" if strike.ranged else "melee"
        return f"{strike.count} {strike.name} {strike.bonus} {way} ({strike.dice}{' ' * rest[:1].isalpha()}{rest})"

    cells = [parts.get("attack", "") for parts in record.attacks]
    printed = all(re.search(r"\d (?:melee|ranged)", cell.lower()) for cell in cells) and cells
    entries = _described(record)
    same = ("name", "hit_dice", "speed", "bab", "grapple", "space", "special_attacks", "feats", "cr", "alignment")
    parts = {part: record.text(part) for part in same} | {
        "type": f"{record.text('size')} {record.text('type')}",
        "hp": hit_points(record) if record.text("hp") else "",
        "hit_dice": record.text("hit_dice", "level"),
        "initiative": record.text("initiative"),
        "ac": f"{record.text('ac')}, touch {record.text('touch')}, flat-footed {record.text('flat_footed')}",
        "full_attack": " or ".join(cells) if printed else _either(routines_of(record, left), write),
        "special_qualities": joined(
            record.text("special_defenses"), record.text("senses"), *_defenses(record), *(each for each, _ in entries)
        ),
        "saves": joined(
            totals(record.values.get("saves")), *(f"{each} {record.text(each)}" for each in ("fort", "ref", "will"))
        ),
        "abilities": as_text(ability_scores(record)),
        "skills": totals(record.values.get("skills")),
    }
    left |= {"its spells": record.text("spells")} if record.text("spells") else {}
    yield dnd35.draft(parts, [entry for entry in entries if entry[1]])


def of_shadowdark(record: Labeled, ruleset: str, left: Left) -> Iterator[Draft]:
    def write(strike: Strike) -> str:
        band = strike.range if re.match("close|near|far", strike.range) else "far" * strike.ranged
        return f"{strike.count} {strike.name} {f'({band}) ' * bool(band)}{strike.bonus} ({strike.dice} {strike.rest})"

    cells = [parts.get("attack", "") for parts in record.attacks]
    printed = all(re.match(r"\d.*[+-]\d+ ?\(", cell) for cell in cells) and cells
    scores = printed_scores(record)
    # A monster's stats are modifiers, and a character's are scores.
    if not all(-6 < (whole_number(text) or 0) < 7 for text in scores.values()) or not scores:
        scores = {name: signed(ability_modifier(score)) for name, score in ability_scores(record).items()}
    parts = {part: record.text(part) for part in ("name", "ac", "hp", "alignment")} | scores
    parts |= {"move": record.text("speed"), "level": record.text("level", "hit_dice")}
    parts["attacks"] = " or ".join(cells) if printed else _either(routines_of(record, left), write)
    traits = record.values.get("traits")
    entries = abilities(traits) if isinstance(traits, str) and ". " in traits else _described(record)
    left |= dict.fromkeys(_defenses(record), "") | (
        {"its spells": record.text("spells")} if record.text("spells") else {}
    )
    yield from shadowdark.drafts(parts, entries)


def old_school(record: Labeled, ruleset: str, left: Left) -> Iterator[Draft]:
    first, *others = record.attacks or [{}]
    parts = {"attacks": first.get("attack") or first.get("count", ""), "damage": first.get("damage", "")}
    parts["bonus"] = first.get("bonus") or record.text("bab")
    if others or first.keys() >= {"attack", "count"} or re.search(r"[a-z] [+-]\d+ \(?\d*d\d", parts["attacks"].lower()):
        routines = all_in_one(record.attacks)
        attacks = _either(routines, lambda strike: f"{strike.count} {strike.name} ({strike.dice} {strike.rest})")
        parts = {"attacks": attacks, "bonus": routines[0][0].bonus or parts["bonus"]}
    same = ("name", "ac", "hit_dice", "level", "hp", "thac0", "morale", "saves", "size", "alignment", "xp", "spells")
    parts |= {part: record.text(part) for part in (*same, "special_attacks", "magic_resistance")}
    if five := re.fullmatch(r"(\d\d?)" + r"[ ,/]+(\d\d?)" * 4, parts["saves"]):
        parts["saves"] = "D{} W{} P{} B{} S{}".format(*five.groups())
    entries = _described(record)
    parts |= {
        "move": record.text("speed"),
        "special_defenses": joined(record.text("special_defenses"), *_defenses(record)),
        "special": joined(*(name for name, text in entries if not text)),
        "description": "\n".join(f"{name.title()}: {text}" for name, text in entries if text),
    }
    by_the_round = bool(re.search(r"bfrpg|basic fantasy", record.text("rules").lower()))
    for sketch in adnd.drafts(parts, ruleset, by_the_round):
        sketch.keys["abilities"] = ability_scores(record)
        yield sketch
