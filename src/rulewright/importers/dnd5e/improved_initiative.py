"""Improved Initiative: a stat block, a list of them, an encounter, or a backup of the whole app."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError, TooLargeError
from rulewright.importers import dnd5e
from rulewright.importers.documents import MAX_DEPTH, read_json
from rulewright.importers.draft import BadRecord, Document, Draft, Format
from rulewright.importers.loose import Fields, as_text, signed
from rulewright.rulesets.common.rules.checks import ability_modifier

_SHELVES = ("improvedinitiative.", "creatures.", "persistentcharacters.", "playercharacters.")
_RATED = re.compile(r'"(?:hp|ac)\\*"\s*:\s*\{', re.I)


def _is_stat_block(fields: Fields) -> bool:
    rated = Fields(fields.value("hp")).has("value") or Fields(fields.value("ac")).has("value")
    return rated and fields.has("name", "abilities", "player", "challenge")


def _stat_blocks(value: Any, where: str, depth: int = 0) -> Iterator[dict[str, Any] | BadRecord]:
    """Wherever they are, as each version of the app has kept them under other keys, some as JSON inside a string."""
    if depth > MAX_DEPTH:
        return
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        try:
            yield from _stat_blocks(read_json(value, where), where, depth + 1)
        except TooLargeError:
            raise
        except InputError as error:
            yield BadRecord("", str(error))
    elif isinstance(value, list):
        for at, item in enumerate(value, 1):
            if depth == 0 and not next(_stat_blocks(item, "", 1), None):
                yield BadRecord(
                    Fields(item).text("name")[:80] or f"record {at}", "it has no HP or AC. Export it again."
                )
            yield from _stat_blocks(item, where or f"record {at}", depth + 1)
    elif isinstance(value, dict):
        fields = Fields(value)
        inner = Fields(fields.value("statblock"))
        if _is_stat_block(fields):
            yield fields.values
        elif _is_stat_block(inner):
            yield inner.values | {"name": inner.value("name") or fields.value("name")}
        elif not (fields.has("items") and fields.has("system", "data")):  # a Foundry actor, which is slow to search
            for key, item in value.items():
                yield from _stat_blocks(item, where or key[:80], depth + 1)


def _stat(value: object) -> str:
    fields = Fields(value)
    if not isinstance(value, dict):
        return as_text(value)
    # The app writes 0 for a box that was left empty.
    return f"{fields.number('value') or ''} {fields.text('notes') if fields.number('value') else ''}".strip()


def _bonuses(items: list[Any]) -> str:
    return ", ".join(f"{each.text('name')} {signed(each.value('modifier'))}" for each in map(Fields, items))


def _entries(items: list[Any]) -> list[dnd5e.Entry]:
    entries = []
    for item in items:
        fields = Fields(item)
        name, usage = fields.text("name"), fields.text("usage").strip("()")
        text = fields.text("content") if isinstance(item, dict) else as_text(item)
        entries.append((f"{name} ({usage})" if usage and usage.lower() not in name.lower() else name, text))
    return [entry for entry in entries if any(entry)]


def _draft(fields: Fields) -> Draft:
    scores = Fields(fields.value("abilities"))
    abilities = {name: score for name in ABILITIES if (score := scores.number(name))}
    player, extra = fields.text("player").lower() == "player", fields.number("initiativemodifier")
    block = dnd5e.Block(
        name=fields.text("name") or f"Unnamed {fields.text('type').partition(',')[0] or 'creature'}",
        kind="" if player else fields.text("type"),
        ac=_stat(fields.value("ac")),
        hp=_stat(fields.value("hp")),
        speed=fields.text("speed"),
        # The app adds this to the DEX modifier.
        initiative=signed(extra + ability_modifier(abilities.get("dex", 10))) if extra else "",
        initiative_roll=fields.text("initiativespecialroll").lower().replace("-", " ")
        or "advantage" * (fields.value("initiativeadvantage") is True),
        abilities=abilities,
        saves=_bonuses(fields.items("saves")),
        skills=_bonuses(fields.items("skills")),
        vulnerabilities=fields.text("damagevulnerabilities"),
        resistances=fields.text("damageresistances"),
        immunities="; ".join(filter(None, (fields.text("damageimmunities"), fields.text("conditionimmunities")))),
        senses=fields.text("senses"),
        challenge=fields.text("challenge"),
        traits=_entries(fields.items("traits")),
        actions=_entries(fields.items("actions")),
        bonus_actions=_entries(fields.items("bonusactions")),
        reactions=_entries(fields.items("reactions")),
        legendary=_entries(fields.items("legendaryactions")),
    )
    block.traits += [(f"{name} (mythic action)", text) for name, text in _entries(fields.items("mythicactions"))]
    draft = dnd5e.draft(block)
    if player:
        # For a character, the box for challenge holds its level.
        draft.keys = {key: value for key, value in draft.keys.items() if key != "xp"} | {"character": True}
    return draft


def _shelves(data: Any) -> list[str]:
    return [key.lower() for key in data] if isinstance(data, dict) else []


def _recognizes(document: Document) -> int:
    if any(key.startswith(_SHELVES) for key in _shelves(document.data)):
        return 95
    if document.data is None or not _RATED.search(document.text):
        return 0
    return 70 * any(isinstance(found, dict) for found in _stat_blocks(document.data, ""))


def _read(document: Document) -> Iterator[Draft | BadRecord]:
    seen = set()
    for found in _stat_blocks(document.data, ""):
        if isinstance(found, BadRecord):
            yield found
            continue
        draft = _draft(Fields(found))
        # An encounter holds a copy for each combatant.
        if repr(draft) not in seen:
            seen.add(repr(draft))
            yield draft
    if spells := sum(key.removeprefix("improvedinitiative.").startswith("spells.") for key in _shelves(document.data)):
        yield BadRecord("spells", f"{spells:,} in the backup were left out. Write those that you need in spells.toml.")


FORMAT = Format("improved-initiative", "Improved Initiative creatures, encounters and backups", _recognizes, _read)
