"""A creature's stat block, for the command line, the prompt and the app alike."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import ABILITIES, SIZES, Sheet
from rulewright.files.sheets import keys_of
from rulewright.importers.checking import build, rules_for
from rulewright.importers.draft import Draft
from rulewright.rulesets import catalog
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.table.commands.edits import NO_HIT_POINTS
from rulewright.table.sheet_words import capital, defense_words
from rulewright.table.stat_items import Item, Items
from rulewright.table.trait_lines import edition_words
from rulewright.text import listed


@dataclass(frozen=True)
class StatBlock:
    kind: str
    """Its size and type, and its challenge rating, Hit Dice or level."""
    vitals: list[tuple[str, str]]
    scores: dict[str, str]
    details: list[tuple[str, str]]
    sections: dict[str, list[Item]]

    def lines(self) -> list[str]:
        vitals = [f"{label} {text}" if text else f"no {label}" for label, text in self.vitals]
        lines = [self.kind, ", ".join(vitals), ", ".join(f"{name} {text}" for name, text in self.scores.items())]
        lines += [f"{label}: {text}" for label, text in self.details]
        for title, items in self.sections.items():
            lines += [title, *(f"  {item}" for item in items)]
        return [line for line in lines if line]


def _kind(sheet: Sheet, keys: dict[str, Any], alignment: str) -> str:
    size = SIZES[sheet.size] * bool("size" in keys or sheet.kind)
    parts = [f"{size} {keys.get('ancestry') or keys.get('race') or sheet.kind}".strip(), alignment]
    label, level = edition_words(keys["rules"])["level"], keys.get("hit_dice") or keys.get("hd") or keys.get("level")
    if sheet.role or (sheet.character and level is not None):
        parts.append(f"level {sheet.level} {sheet.role}".strip() if sheet.level else sheet.role)
    elif level is not None or sheet.level > 1:
        level = sheet.level if level is None else level
        parts.append(f"{label} {'under 1' if not level and label == 'Hit Dice' else level}")
    parts += [f"Challenge {keys.get('cr')}"] * ("cr" in keys)
    parts += [f"{keys.get('xp', 0):,} XP"] * bool(keys.get("xp") and not sheet.character)
    return capital(", ".join(filter(None, parts)))


def _vitals(sheet: Sheet, descending: bool, missing: Sequence[str], items: Items) -> list[tuple[str, str]]:
    ac = str(20 - sheet.ac if descending else sheet.ac)
    if not keys_of(sheet).keys().isdisjoint(("touch_ac", "flat_footed_ac")):
        ac += f" (touch {sheet.touch_ac}, flat-footed {sheet.ac - sheet.dex_ac})"
    others = {"fly": sheet.fly, "swim": sheet.swim, "climb": sheet.climb}
    speeds = [f"{sheet.speed} ft", *(f"{way} {feet} ft" for way, feet in others.items() if feet), *items.speeds]
    has_hp = "hp" not in missing and NO_HIT_POINTS not in sheet.traits
    return [("AC", ac * ("ac" not in missing)), ("hp", str(sheet.hp) * has_hp), ("speed", ", ".join(speeds))]


def _details(sheet: Sheet, rolls_over: bool, items: Items) -> Iterator[tuple[str, str]]:
    """Where saves are numbers to roll, they have no sign."""
    sign = "" if rolls_over else "+"
    yield "Initiative", "" if sheet.initiative is None else f"{sheet.initiative:+}"
    yield "Saves", ", ".join(f"{capital(name)} {total:{sign}}" for name, total in sheet.saves.items())
    yield "Skills", ", ".join(f"{capital(name)} {total:{sign}}" for name, total in sheet.skills.items())
    yield "Modifiers", "; ".join(keys_of(sheet).get("modifiers", []))
    yield "Senses", ", ".join(items.senses)
    yield "Defenses", "; ".join(defense_words(sheet.defenses))
    yield "Immune to conditions", listed(sorted(re.sub("^asleep$", "sleep", each) for each in sheet.unaffected))
    yield "Morale", str(sheet.morale or "")


def stat_block(sheet: Sheet, rules: Rulebook, missing: Sequence[str] = ()) -> StatBlock:
    """`missing` are those of `ac` and `hp` for which the sheet has only stand-ins."""
    keys, items = keys_of(sheet), Items(sheet, rules)
    is_adnd = catalog.ruleset(keys["rules"]).conventions.takes_thac0
    scores = {
        name.upper(): str(score) + f" ({ability_modifier(score):+})" * (not is_adnd)
        for name in ABILITIES
        if (score := sheet.abilities.get(name)) is not None
    }
    details = [(label, text) for label, text in _details(sheet, is_adnd, items) if text]
    vitals = _vitals(sheet, rules.descending, missing, items)
    return StatBlock(_kind(sheet, keys, items.alignment), vitals, scores, details, items.sections())


def block_in_play(fight: Fight, creature: Creature) -> StatBlock:
    sheet = catalog.ruleset(fight.rules.name).conventions.as_it_stands(fight, creature)
    # A form, such as a druid's, was read from no keys of its own.
    return stat_block(replace(sheet, origin=sheet.origin or creature.own_sheet.origin), fight.rules)


def block_of(draft: Draft) -> StatBlock:
    rules = rules_for(draft.ruleset)
    sheet, missing = build(draft.keys | {"notes": draft.notes}, draft.ruleset, rules=rules)
    return stat_block(sheet, rules, missing)
