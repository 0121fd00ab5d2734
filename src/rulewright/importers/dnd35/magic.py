"""Spell-like abilities and spell lists. Each spell that the ruleset has becomes a power at its printed DC."""

from __future__ import annotations

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from rulewright.importers.prose.layout import cut, masked, unbracketed
from rulewright.importers.sketch import Sketch, known_spells
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.dnd35.statblock import ThirdEdition

_GROUP = re.compile(
    r"(?:\b(?P<will>at will|constant|always active)|\b(?P<uses>\d\d?) ?/ ?(?:day|week|month|year)(?: each)?"
    r"|(?<![\w/+-])(?P<level>\d)(?:st|nd|rd|th)?(?: level)?(?P<slots> ?\(\0*\))?) ?[-:]++ ?(?!level)"
)
_END = r"\.(?: |$)|caster level"


def _groups(text: str) -> Iterator[tuple[re.Match[str], list[str]]]:
    heads = list(_GROUP.finditer(masked(text)))
    for head, end in zip(heads, [*(each.start() for each in heads[1:]), len(text)], strict=False):
        yield head, cut("".join(cut(text[head.end() : end], _END)[:1]), r"[,;]")


def _with_dc(power: dict[str, Any], entry: str, usual: int) -> dict[str, Any]:
    printed = re.search(r"\bdc (\d\d?)", entry)
    return power | {"save": f"DC {printed[1] if printed else usual} {power['save']}"} if "save" in power else power


def read_magic(title: str, text: str, sketch: Sketch) -> bool:
    """Whether there was a list. `title` is its heading, as in `sorcerer spells known`."""
    known, keys, unknown = known_spells("dnd35"), sketch.keys, []
    groups = list(_groups(text))
    casting = next((a for role, a in ThirdEdition.casting_abilities.items() if role in f"{title} {text[:150]}"), "cha")
    if level := re.search(r"\b(?:caster level|cl) (\d\d?)|as an? (\d\d?)\w\w-level", text):
        keys["caster_level"] = max(int(level[1] or level[2]), keys.get("caster_level", 0))
    if not groups:
        return False
    base = re.search(r"save dc (\d\d) ?\+ ?spell level", text)
    daily = re.search(r"\((\d\d?(?:/\d\d?(?:\+\d)?)+)", text)
    slots = {at: int(each.split("+")[0]) for at, each in enumerate(daily[1].split("/"))} if daily else {}
    for head, entries in groups:
        if head["slots"] and (count := re.search(r"(\d\d?) ?/ ?day", text[slice(*head.span("slots"))])):
            slots[int(head["level"])] = int(count[1])
        for entry in entries:
            name = unbracketed(entry).strip(" *.").removeprefix("and ")
            # A domain spell is marked with a raised D.
            spell = known.get(name) or known.get(name.removesuffix("d").strip(" *"))
            if spell is None:
                unknown.append(name)
            elif head["level"] is None:
                dc = 10 + spell.get("level", 0) + ability_modifier(keys.get("abilities", {}).get("cha", 10))
                power = {key: value for key, value in _with_dc(spell, entry, dc).items() if key != "level"}
                power["tags"] = [*power.get("tags", []), "magic", "spell-like"]
                sketch.add_power(power | ({"uses": int(head["uses"])} if head["uses"] else {}))
            else:
                keys["casting"], tier = casting, int(head["level"])
                least = int(base[1]) if base else 10 + ability_modifier(keys.get("abilities", {}).get(casting, 10))
                power = _with_dc(spell, entry, least + tier) | {"level": tier}
                copies = re.search(r"\((\d)[,;)]", entry)
                if "known" in title and slots.get(tier):
                    keys["slots"] = [slots.get(at, 0) for at in range(1, min(9, max(slots)) + 1)]
                    keys["spontaneous"] = True
                else:
                    power["uses"] = int(copies[1]) if copies else 1
                sketch.add_power(power)
    # A long list takes several reminders, as each has a limit.
    for names in wrap(", ".join(each.replace(" ", "_") for each in dict.fromkeys(filter(None, unknown))), 130):
        sketch.skip(
            f"{'spells' if groups[0][0]['level'] else 'spell-like'}: {names.replace('_', ' ').strip(',')}", text
        )
    return True
