"""The shapes that a labeled value comes in, whatever the game."""

from __future__ import annotations

import re
from dataclasses import replace

from rulewright.engine.sheet import ABILITIES
from rulewright.importers import dnd5e
from rulewright.importers.dnd5e.entries import read_entries
from rulewright.importers.labeled.labels import Labeled
from rulewright.importers.labeled.strikes import Strike, read_strikes
from rulewright.importers.loose import Fields, as_text, whole_number
from rulewright.importers.prose.layout import listed
from rulewright.importers.prose.wording import unmarked

IN_PROSE = re.compile(r"\battack(?: roll)?:|\bhit:|saving throw|multiattack", re.I)
SECTIONS = ("traits", "actions", "bonus_actions", "reactions", "legendary", "lair")
_MAX_LENGTH = 20_000
Routines = list[list[Strike]]
Left = dict[str, str]
"""What is to be kept as reminders: each one's name, and the source's words."""


def entries_in(value: object) -> list[dnd5e.Entry]:
    """From a list or table of named texts, or from a cell's prose or list of names."""
    if isinstance(value, dict) and not Fields(value).has("name"):
        return [(str(name), as_text(text)) for name, text in value.items()]
    if isinstance(value, dict):
        return [(Fields(value).text("name"), Fields(value).text("desc", "description", "text"))]
    if isinstance(value, list):
        if len(value) == 2 and all(isinstance(each, str) for each in value) and "." in value[1] and "." not in value[0]:
            return [(value[0], value[1])]
        return [entry for item in value[:100] for entry in entries_in(item)]
    text = re.sub(r"(?i)</p>|<br ?/?>", "\n", as_text(value)[:_MAX_LENGTH])
    if not re.search(r"[.:]\s", re.sub(r"<[^<>]*>|\*", "", text)):
        return [(name, "") for name in listed(text.replace("\n", ","))]
    block = dnd5e.Block("")
    text = re.sub(r"(?<=[.)]) (?=(?:[A-Z][\w'-]+ ){0,2}[A-Z][\w'-]+(?: \([^()]{1,50}\))?\. )", "\n", unmarked(text))
    read_entries(block, [line.strip() for line in text.split("\n") if line.strip()])
    return [entry for section in SECTIONS for entry in getattr(block, section)]


def printed_scores(record: Labeled) -> dict[str, str]:
    stats = record.values.get("stats")
    if isinstance(stats, list) and len(stats) == len(ABILITIES) and not any(isinstance(each, dict) for each in stats):
        given = dict(zip(ABILITIES, map(as_text, stats), strict=True))
    else:
        given = dict(re.findall(rf"\b({'|'.join(ABILITIES)})[a-z]*:? ?([+-]?\d+)", as_text(stats).lower()))
    return {name: text for name in ABILITIES if (text := record.text(name) or given.get(name, ""))}


def ability_scores(record: Labeled) -> dict[str, int]:
    """A modifier alone stands for the even score that gives it."""
    scores, found = printed_scores(record), {}
    are_modifiers = any(text[0] in "+-" for text in scores.values())
    for name in ABILITIES:
        score, modifier = whole_number(scores.get(name)), whole_number(record.text(f"{name}_mod"))
        if score is not None and not are_modifiers:
            found[name] = score
        elif (modifier := modifier if score is None else score) is not None:
            found[name] = max(1, 10 + 2 * modifier)
    return found


def hit_points(record: Labeled) -> str:
    """Of `12/20`, the second. Hit dice stand in only where they name their die."""
    hp = re.sub(r"^\d+ ?/ ?(?=\d)|(?<=\d)[,. '](?=\d{3}\b)", "", record.text("hp"))
    return hp or record.text("hit_dice") * bool(re.search(r"\dd\d", record.text("hit_dice").lower()))


def totals(value: object) -> str:
    """`Dex +5, Wis +3`, from that or from a list or table of them."""
    if isinstance(value, list):
        return ", ".join(map(totals, value))
    fields = Fields(value)
    return f"{fields.text('name')} {fields.text('desc')}" if fields.has("name") else as_text(value)


def all_in_one(columns: list[dict[str, str]]) -> Routines:
    """The first routine of each attack's columns as one, and then the rest."""
    lots = [read_strikes(parts) for parts in columns]
    return [[strike for lot in lots for strike in lot[0]], *(routine for lot in lots for routine in lot[1:])]


def no_bonus(name: str) -> str:
    return f"the bonus of its {name}, taken as +0"


def routines_of(record: Labeled, left: Left) -> Routines:
    """All in one turn, unless an `or` parts them. A missile is not loosed in the same turn as a blow."""
    columns = [parts for parts in record.attacks if parts.keys() & {"attack", "damage"}]
    actions = record.values.get("actions")
    columns += [{"attack": actions}] if isinstance(actions, str) and not IN_PROSE.search(actions) else []
    columns = [parts for parts in columns if not IN_PROSE.search(parts.get("attack", ""))]
    routines = all_in_one(columns)
    for strike in (strike for routine in routines for strike in routine if not (strike.dice and strike.bonus)):
        left[no_bonus(strike.name) if strike.dice else f"its {strike.name}, which has no damage"] = ""
    whole = [[replace(each, bonus=each.bonus or "+0") for each in routine if each.dice] for routine in routines]
    melee = [[strike for strike in routine if not strike.ranged] for routine in whole]
    if len(columns) > 1 and len(melee[0]) > 1 and not record.text("multiattack"):
        left["which attacks it makes in a turn, taken as all"] = ""
    return list(filter(None, [*melee, *([strike] for routine in whole for strike in routine if strike.ranged)]))
