"""A creature's own keys, and what is worked out from its stats."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from rulewright.engine.counters import Reset
from rulewright.engine.creature import FOES, PARTY, Status
from rulewright.engine.fight import Fight
from rulewright.engine.ground import DARKNESS, SUNLIGHT
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Attack, Routine, Sheet, Tally
from rulewright.engine.use import Special
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.shadowdark.calculators.monsters import balance
from rulewright.rulesets.shadowdark.characters import finishing, stat_line
from rulewright.rulesets.shadowdark.characters.builder import ShadowdarkBuilder, plain_talents, ready_made
from rulewright.rulesets.shadowdark.characters.classes import ANCESTRIES, CASTING_STATS, CLASSES, TURN_UNDEAD
from rulewright.rulesets.shadowdark.characters.keys import CreatureKeys
from rulewright.rulesets.shadowdark.characters.levels import TOP_LEVEL, xp_to_advance
from rulewright.rulesets.shadowdark.characters.stats import Character
from rulewright.rulesets.shadowdark.characters.tables import load_rules
from rulewright.rulesets.shadowdark.characters.weapons import ARMOR, WEAPONS, armor_named
from rulewright.rulesets.shadowdark.rules import gear, light, spells
from rulewright.rulesets.shadowdark.rules.casting import SpellcastingCheck
from rulewright.rulesets.shadowdark.rules.checks import PRINTED_MODIFIERS
from rulewright.rulesets.shadowdark.rules.crawling import DANGER, DANGERS
from rulewright.rulesets.shadowdark.rules.mishaps import MishapTables
from rulewright.rulesets.shadowdark.rules.modes import HUNTER, hunters_xp
from rulewright.rulesets.shadowdark.rules.monsters import CHAOTIC, STAT_DAMAGE
from rulewright.rulesets.statblock import BaseStats, Caster, Conventions, OwnKeys, Reader, Scene, Wielding

_SUPPLIES = ("rations", "torches", "oil")


class EncounterKeys(OwnKeys):
    tables: str = ""
    dark: bool = False
    sunlight: bool = False
    danger: Literal["safe", "unsafe", "risky", "deadly"] = "safe"


def _character(base_stats: BaseStats) -> Character:
    return Character({**base_stats.keys, "abilities": base_stats.abilities})


def _facts(who: Character) -> dict[str, int]:
    own = who.own
    facts = {
        "backstab dice": who.talents.backstab_dice,
        gear.IGNORES_DEX: int(not armor_named(who.armor).adds_dex),
        gear.SHIELD: who.shield_ac,
        gear.SHIELD_TALENTS: who.talents.shield_ac,
    }
    if own.stat_line:
        facts[PRINTED_MODIFIERS] = 1
        facts[stat_line.ALIGNMENT] = stat_line.ALIGNMENTS[stat_line.read(own.stat_line).alignment]
    return {name: value for name, value in facts.items() if value}


class Shadowdark(Conventions):
    spell_slots = False
    xp_restarts = True
    timer = light.LIGHT_LEFT
    casting_abilities: Mapping[str, str] = CASTING_STATS
    power_tags = (
        *("wizard", "priest", "int", "wis", "cha", "advantage", "opposed"),
        *("doubled", "penance", "perilous", "turns hostile", "scroll", "wand", "off the list", "to learn"),
    )
    spell_keys = ("scrolls", "wands")
    attack_tags = (gear.TWO_HANDED, gear.LOADING, *STAT_DAMAGE)
    specials: Mapping[str, Special] = {
        "light": spells.LightSpell(),
        "mage armor": spells.MageArmor(),
        "sleep": spells.Sleep(),
        TURN_UNDEAD: spells.TurnUndead(),
    }
    creature_keys = CreatureKeys
    encounter_keys = EncounterKeys
    builder = ShadowdarkBuilder()

    def ready_made(self, name: str, level: int) -> Keys | None:
        return ready_made(name, level)

    def choices(self, key: str) -> Sequence[str]:
        known: dict[str, Iterable[str]] = {"class": CLASSES, "ancestry": ANCESTRIES, "weapons": WEAPONS, "armor": ARMOR}
        return plain_talents() if key == "talents" else tuple(known.get(key, ()))

    def derive(self, base_stats: BaseStats) -> Keys:
        return _character(base_stats).derived()

    def finish(self, sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
        who = _character(base_stats)
        own = who.own
        routines = [Routine(tuple(map(finishing.with_stat_damage, routine.attacks))) for routine in sheet.routines]
        tags = {tag for routine in routines for attack in routine.attacks for tag in attack.tags}
        traits = [f"{tag} weapon" for tag in (gear.TWO_HANDED, gear.LOADING) if tag in tags]
        traits += ["torchbearer"] * bool(own.torches)
        facts = sheet.facts | _facts(who)
        traits += [CHAOTIC] * (facts.get(stat_line.ALIGNMENT, 0) < 0)
        supplies = [Tally(name, count, Reset.NEVER) for name in _SUPPLIES if (count := getattr(own, name)) is not None]
        sheet = replace(
            sheet,
            abilities=who.stats,
            routines=tuple(routines),
            traits=tuple(dict.fromkeys([*sheet.traits, *traits])),
            tallies=(*sheet.tallies, *supplies),
            facts=facts,
        )
        powers = [finishing.monster_spell(power, sheet) for power in sheet.powers]
        if sheet.role == "priest" and own.features is not False and all(power.name != TURN_UNDEAD for power in powers):
            powers += finishing.knowing(sheet, TURN_UNDEAD, "wis", reader).powers
        rolled = stat_line.rolled_hp(sheet.level, ability_modifier(sheet.abilities.get("con", 10)))
        sheet = replace(sheet, powers=tuple(powers), hp=rolled if own.roll_hp else sheet.hp)
        stat = base_stats.keys.get("casting", "")[:3] or self.casting_abilities.get(sheet.role, "")
        studies = stat == "int" and SpellcastingCheck.id in base_stats.switches
        return finishing.with_items(sheet, own.scrolls, own.wands, stat, studies, reader)

    def dex_ac(self, base_stats: BaseStats) -> int:
        who = _character(base_stats)
        return max(0, who.modifier("dex")) * armor_named(who.armor).adds_dex

    def arm(self, wielding: Wielding, base_stats: BaseStats) -> list[Attack]:
        return _character(base_stats).attacks_with(wielding)

    def caster(self, ability: str, base_stats: BaseStats) -> Caster:
        modifier = _character(base_stats).modifier(ability)
        return Caster(ability, modifier, modifier, 10, dc_per_level=1)

    def scene(self, own: Any, reader: Reader) -> Scene:
        tallies = {DARKNESS: int(own.dark), DANGER: DANGERS[own.danger]} | ({SUNLIGHT: 1} if own.sunlight else {})
        rules = load_rules(own.tables, reader) if own.tables else []
        return Scene(rules, tallies)

    def appraise(self, entrants: Sequence[Entrant]) -> list[str]:
        party, monsters = ([each.sheet.level for each in entrants if each.side == side] for side in (PARTY, FOES))
        if not (party and monsters):
            return []
        notes = [balance(sum(party), sum(monsters))]
        tiers = {tier for rule in entrants[0].hooks.rules if isinstance(rule, MishapTables) for tier in rule.tiers}
        cast = {max(1, p.level) for each in entrants for p in each.sheet.powers if p.level >= 0 and p.ability != "wis"}
        if cast - tiers:
            missing = ", ".join(map(str, sorted(cast - tiers)))
            notes.append(f"No mishap table is loaded for tier {missing}, so a natural 1 only loses the spell.")
        return notes

    def xp_to_leave(self, level: int, keys: Keys) -> int | None:
        return xp_to_advance(level) if 0 < level < TOP_LEVEL else None

    def award(self, fight: Fight) -> Mapping[int, int]:
        if HUNTER not in fight.rules.switches:
            return {}
        points = sum(hunters_xp(foe.sheet.level) for foe in fight.side(FOES) if not foe.standing)
        return {each.index: points for each in fight.side(PARTY) if points and each.status is not Status.DEAD}
