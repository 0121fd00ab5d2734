"""The edition's conventions, with what belongs to monsters and to a whole encounter."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, Literal

from rulewright.engine.creature import FOES, PARTY, Status
from rulewright.engine.downtime import XP
from rulewright.engine.fight import Fight
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Cost, Sheet
from rulewright.errors import InputError, suggest
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.dnd5e.calculators.experience import XP_BY_CR, XP_FOR_LEVEL, budget, thresholds
from rulewright.rulesets.dnd5e.characters.stats import FifthEdition
from rulewright.rulesets.dnd5e.rules import multiattack
from rulewright.rulesets.dnd5e.rules.breaths import is_second_breath
from rulewright.rulesets.dnd5e.rules.legendary import AWAY_FROM_LAIR, LegendaryAttack
from rulewright.rulesets.dnd5e.rules.sight import LIGHTS, SIGHT
from rulewright.rulesets.dnd5e.rules.spells_lasting import HOVERS
from rulewright.rulesets.statblock import BaseStats, OwnKeys, Reader, Scene

_LEGENDARY_ATTACK = "legendary attack "


class EncounterKeys(OwnKeys):
    light: Literal["bright", "dim", "dark", "sunlight"] = "bright"
    sunlight: bool = False
    lair: bool = True


def worth(sheet: Sheet) -> int:
    return sheet.facts.get(XP.name) or XP_BY_CR[Fraction(min(sheet.level, 30))]


def _implied_traits(sheet: Sheet) -> Iterator[str]:
    """Those without which some power or speed of the sheet would never be used."""
    if any(trait.startswith((_LEGENDARY_ATTACK, "legendary power ")) for trait in sheet.traits):
        yield "legendary actions"
    yield from ["flight"] * (sheet.fly > sheet.speed)
    for power in sheet.powers:
        yield from ["legendary actions"] * (power.cost is Cost.LEGENDARY)
        yield from ["two breaths"] * is_second_breath(power)
        yield from ["aims by sight"] * (SIGHT in power.tags)
        yield from ["lair actions"] * (power.cost is Cost.LAIR)
        yield from ["powers in multiattack"] * (not power.tags.isdisjoint((*multiattack.TAGS, multiattack.TWICE)))


def _check_legendary_attacks(sheet: Sheet) -> None:
    names = [attack.name.lower() for routine in sheet.routines for attack in routine.attacks]
    for trait in sheet.traits:
        if trait.startswith(_LEGENDARY_ATTACK) and (name := LegendaryAttack(trait.split()[2:]).name) not in names:
            raise InputError(f"'{trait}' names no attack of {sheet.name}. {suggest(name, names, 'Give it one.')}")


class WithMonsters(FifthEdition):
    rating = "challenge rating"
    encounter_keys: type[OwnKeys] = EncounterKeys
    attack_tags = ("heavy", "light", "thrown", "two-handed")
    power_tags = (
        *multiattack.TAGS,
        multiattack.TWICE,
        "once a round",
        "any attack",
        "melee",
        HOVERS,
        "ignores cover",
        SIGHT,
    )

    def finish(self, sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
        sheet = super().finish(sheet, base_stats, reader)
        _check_legendary_attacks(sheet)
        if not sheet.facts.get(XP.name) and isinstance(rating := base_stats.keys.get("level"), Fraction):
            sheet = replace(sheet, facts={**sheet.facts, XP.name: XP_BY_CR.get(rating, 0)})
        implied = dict.fromkeys(_implied_traits(sheet))
        missing = [name for name in implied if not any(trait.startswith(name) for trait in sheet.traits)]
        return replace(sheet, traits=(*sheet.traits, *missing)) if missing else sheet

    def scene(self, own: Any, reader: Reader) -> Scene:
        light = LIGHTS["sunlight" if own.sunlight else own.light]
        return Scene(counters={AWAY_FROM_LAIR: int(not own.lair), **({light: 1} if light else {})})

    def appraise(self, entrants: Sequence[Entrant]) -> list[str]:
        levels = [min(max(each.sheet.level, 1), 20) for each in entrants if each.side == PARTY]
        foes = [each.sheet for each in entrants if each.side == FOES]
        if not levels or not foes:
            return []
        points = [worth(sheet) for sheet in foes]
        new, old = budget(levels, points), thresholds(levels, points)
        lines = [
            f"SRD 5.2 budget: {new['grade']} ({new['xp']:,} XP against {_listed(new['budgets'])}).",
            f"2014 thresholds: {old['grade']} ({old['adjusted']:,} adjusted XP against {_listed(old['thresholds'])}).",
        ]
        unpriced = dict.fromkeys(f"{sheet.name} as CR {sheet.level}" for sheet in foes if not sheet.facts.get(XP.name))
        return lines + [f"With no xp given, these count by their level: {', '.join(unpriced)}."] * bool(unpriced)

    def xp_to_leave(self, level: int, keys: Keys) -> int | None:
        return XP_FOR_LEVEL[level] if level < len(XP_FOR_LEVEL) else None

    def award(self, fight: Fight) -> Mapping[int, int]:
        total = sum(worth(foe.own_sheet) for foe in fight.side(FOES) if not foe.standing)
        heirs = [each for each in fight.side(PARTY) if each.sheet.character and each.status is not Status.DEAD]
        return {heir.index: total // len(heirs) for heir in heirs if total >= len(heirs)}


def _listed(limits: Any) -> str:
    return ", ".join(f"{grade} {limit:,}" for grade, limit in limits.items())
