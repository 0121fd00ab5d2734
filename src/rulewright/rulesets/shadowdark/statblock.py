"""A creature's own keys, and what is worked out from its stats."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rulewright.engine.counters import Reset
from rulewright.engine.creature import FOES, PARTY, Status
from rulewright.engine.fight import Fight
from rulewright.engine.ground import DARKNESS
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Attack, Routine, Sheet, Tally
from rulewright.engine.use import Special
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.common.characters.weapons import ability_for, look_up
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.shadowdark.calculators.monsters import balance
from rulewright.rulesets.shadowdark.characters import finishing, stat_line
from rulewright.rulesets.shadowdark.characters.levels import TOP_LEVEL, hit_points_from, xp_to_advance
from rulewright.rulesets.shadowdark.characters.tables import load_rules
from rulewright.rulesets.shadowdark.characters.talents import read_talents
from rulewright.rulesets.shadowdark.characters.weapons import SHIELD_BONUS, WEAPONS, armor_named
from rulewright.rulesets.shadowdark.rules import gear, light, spells
from rulewright.rulesets.shadowdark.rules.casting import SpellcastingCheck
from rulewright.rulesets.shadowdark.rules.checks import PRINTED_MODIFIERS, stat_modifier
from rulewright.rulesets.shadowdark.rules.crawling import DANGER, DANGERS
from rulewright.rulesets.shadowdark.rules.features import BACKSTAB_DICE
from rulewright.rulesets.shadowdark.rules.mishaps import MishapTables
from rulewright.rulesets.shadowdark.rules.modes import Hunter, hunters_xp
from rulewright.rulesets.shadowdark.rules.monsters import STAT_DAMAGE
from rulewright.rulesets.statblock import BaseStats, Caster, Conventions, OwnKeys, Reader, Scene, Wielding

_SUPPLIES = ("rations", "torches", "oil")
_TURN_UNDEAD = "turn undead"
_VANISH = {"name": "vanish", "condition": "invisible", "rounds": 3, "uses": 1, "range": 0, "helpful": True}
_Count = Annotated[int, Field(ge=0, le=1000)]
_Names = Annotated[list[str], Field(max_length=50), BeforeValidator(lambda v: [v] if isinstance(v, str) else v)]


class CreatureKeys(OwnKeys):
    stat_line: str = ""
    roll_hp: bool = False
    hp_rolls: Annotated[list[Annotated[int, Field(ge=1, le=20)]], Field(max_length=10)] = Field(default=[])
    armor: str = ""
    shield: bool = False
    talents: _Names = Field(default=[])
    scrolls: _Names = Field(default=[])
    wands: _Names = Field(default=[])
    rations: _Count | None = None
    torches: _Count | None = None
    oil: _Count | None = None


class EncounterKeys(OwnKeys):
    tables: str = ""
    dark: bool = False
    danger: Literal["safe", "unsafe", "risky", "deadly"] = "safe"


def _with_talents(base_stats: BaseStats) -> BaseStats:
    raised = read_talents(base_stats.own.talents).stats
    stats = {stat: base_stats.abilities.get(stat, 10) + points for stat, points in raised.items()}
    return replace(base_stats, abilities={**base_stats.abilities, **stats})


def _modifier(base_stats: BaseStats, stat: str) -> int:
    return stat_modifier(_with_talents(base_stats).abilities.get(stat, 10))


def _worn(base_stats: BaseStats) -> dict[str, Any]:
    own: CreatureKeys = base_stats.own
    armor = armor_named(own.armor)
    keys: dict[str, Any] = {"traits": [*([armor.trait] if armor.trait else []), *[gear.SHIELD] * own.shield]}
    if own.armor or own.shield:
        keys["ac"] = armor.ac(_modifier(base_stats, "dex")) + SHIELD_BONUS * own.shield
    return keys


def _hit_points(base_stats: BaseStats) -> dict[str, Any]:
    own: CreatureKeys = base_stats.own
    con = stat_modifier(base_stats.abilities.get("con", 10))
    if own.hp_rolls:
        return {"hp": hit_points_from(own.hp_rolls, con, "dwarf" in base_stats.keys.get("traits", []))}
    return (
        {"hp": str(stat_line.rolled_hp(base_stats.level, con))}
        if "level" in base_stats.keys and not base_stats.role
        else {}
    )


def _facts(base_stats: BaseStats) -> dict[str, int]:
    own: CreatureKeys = base_stats.own
    facts = {
        BACKSTAB_DICE: read_talents(own.talents).backstab_dice,
        gear.IGNORES_DEX: int(not armor_named(own.armor).adds_dex),
    }
    if own.stat_line:
        facts[PRINTED_MODIFIERS] = 1
        facts[stat_line.ALIGNMENT] = stat_line.ALIGNMENTS[stat_line.read(own.stat_line).alignment]
    return {name: value for name, value in facts.items() if value}


class Shadowdark(Conventions):
    spell_slots = False
    xp_restarts = True
    timer = light.LIGHT_LEFT
    casting_abilities: Mapping[str, str] = {"wizard": "int", "priest": "wis"}
    power_tags = (
        *("wizard", "priest", "int", "wis", "cha", "advantage", "opposed"),
        *("scroll", "wand", "off the list", "to learn"),
    )
    attack_tags = (gear.TWO_HANDED, gear.LOADING, *STAT_DAMAGE)
    specials: Mapping[str, Special] = {
        "light": spells.LightSpell(),
        "mage armor": spells.MageArmor(),
        "sleep": spells.Sleep(),
        _TURN_UNDEAD: spells.TurnUndead(),
    }
    creature_keys = CreatureKeys
    encounter_keys = EncounterKeys

    def derive(self, base_stats: BaseStats) -> Keys:
        own: CreatureKeys = base_stats.own
        given, talents = base_stats.keys.get("traits", []), read_talents(own.talents)
        keys = _worn(base_stats) | _hit_points(base_stats) | {"modifiers": talents.modifiers}
        traits = [*keys["traits"], *talents.traits, *(["backstab", "thievery"] if base_stats.role == "thief" else [])]
        if own.stat_line:
            keys |= stat_line.read(own.stat_line).keys()
            traits += keys["traits"]
        if "halfling" in given:
            keys["powers"] = [*keys.get("powers", []), _VANISH]
        return keys | {"traits": [trait for trait in dict.fromkeys(traits) if trait not in given]}

    def finish(self, sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
        own: CreatureKeys = base_stats.own
        routines = [Routine(tuple(map(finishing.with_stat_damage, routine.attacks))) for routine in sheet.routines]
        tags = {tag for routine in routines for attack in routine.attacks for tag in attack.tags}
        traits = [f"{tag} weapon" for tag in (gear.TWO_HANDED, gear.LOADING) if tag in tags]
        traits += ["torchbearer"] * bool(own.torches)
        supplies = [Tally(name, count, Reset.NEVER) for name in _SUPPLIES if (count := getattr(own, name)) is not None]
        sheet = replace(
            sheet,
            abilities=dict(_with_talents(base_stats).abilities),
            routines=tuple(routines),
            traits=tuple(dict.fromkeys([*sheet.traits, *traits])),
            tallies=(*sheet.tallies, *supplies),
            facts=sheet.facts | _facts(base_stats),
        )
        powers = [finishing.monster_spell(power, sheet) for power in sheet.powers]
        if sheet.role == "priest" and all(power.name != _TURN_UNDEAD for power in powers):
            powers.append(finishing.spell_for(sheet, _TURN_UNDEAD, "wis", reader))
        rolled = stat_line.rolled_hp(sheet.level, ability_modifier(sheet.abilities.get("con", 10)))
        sheet = replace(sheet, powers=tuple(powers), hp=rolled if own.roll_hp else sheet.hp)
        stat = base_stats.keys.get("casting", "")[:3] or self.casting_abilities.get(sheet.role, "")
        studies = stat == "int" and SpellcastingCheck.id in base_stats.switches
        return finishing.with_items(sheet, own.scrolls, own.wands, stat, studies, reader)

    def dex_ac(self, base_stats: BaseStats) -> int:
        return max(0, _modifier(base_stats, "dex")) * armor_named(base_stats.own.armor).adds_dex

    def arm(self, wielding: Wielding, base_stats: BaseStats) -> list[Attack]:
        weapon = look_up(WEAPONS, wielding.name)
        attacks = []
        for ranged in weapon.uses:
            either = weapon.has("finesse") or (ranged and weapon.has("thrown"))
            stat = ability_for(wielding, _with_talents(base_stats), "dex" if ranged else "str", either)
            attack = weapon.attack(wielding, ranged, stat, {stat.upper(): _modifier(base_stats, stat)}, 0)
            both_hands = wielding.two_handed and not ranged
            attacks.append(replace(attack, tags=attack.tags | {gear.TWO_HANDED}) if both_hands else attack)
        return attacks

    def caster(self, ability: str, base_stats: BaseStats) -> Caster:
        modifier = _modifier(base_stats, ability)
        return Caster(ability, modifier, modifier, 10, dc_per_level=1)

    def scene(self, own: Any, reader: Reader) -> Scene:
        tallies = {DARKNESS: int(own.dark), DANGER: DANGERS[own.danger]}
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
        if Hunter.id not in fight.rules.switches:
            return {}
        points = sum(hunters_xp(foe.sheet.level) for foe in fight.side(FOES) if not foe.standing)
        return {each.index: points for each in fight.side(PARTY) if points and each.status is not Status.DEAD}
