"""The stats that a 3.5 sheet may leave to be worked out: AC, saves, skills, speed and save DCs."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulewright.engine.counters import Reset
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import BONUS_TYPES
from rulewright.engine.sheet import MEDIUM, SAVE_ABILITY, SIZES, Attack, Damage, Power, Routine, Sheet, Tally
from rulewright.engine.use import Special
from rulewright.errors import InputError, suggest
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.common.rules.spells import Dispel, Haste, Sleep
from rulewright.rulesets.data import data_of
from rulewright.rulesets.dnd35.calculators.distances import reduced_speed
from rulewright.rulesets.dnd35.calculators.experience import least_xp
from rulewright.rulesets.dnd35.characters import weapons
from rulewright.rulesets.dnd35.characters.armor import Gear
from rulewright.rulesets.dnd35.characters.awards import award
from rulewright.rulesets.dnd35.characters.keys import CreatureKeys
from rulewright.rulesets.dnd35.rules import stats
from rulewright.rulesets.dnd35.rules.ability_scores import FROM_CON, stacked
from rulewright.rulesets.dnd35.rules.attacks import Equivalencies
from rulewright.rulesets.dnd35.rules.checks import SKILLS
from rulewright.rulesets.dnd35.rules.feats import RAGE, SMITE
from rulewright.rulesets.dnd35.rules.sight import UNTIL_IT_ATTACKS
from rulewright.rulesets.dnd35.rules.stacking import WORN
from rulewright.rulesets.dnd35.rules.stances import TUMBLE_RANKS
from rulewright.rulesets.dnd35.rules.turning import TURN_UNDEAD
from rulewright.rulesets.legality import object_to
from rulewright.rulesets.statblock import BaseStats, Caster, Conventions, Reader, SpellForm, Wielding
from rulewright.space.sizes import natural_reach

_ARMOR_PENALTY_SKILLS = (
    "balance",
    "climb",
    "escape artist",
    "hide",
    "jump",
    "move silently",
    "sleight of hand",
    "tumble",
)
_CLASSES = data_of("dnd35", "classes")
_BEASTS = ("animal", "dragon", "elemental", "magical beast", "ooze", "plant", "vermin")
_CLEVER_INTELLIGENCE = 7


def _size(base_stats: BaseStats) -> int:
    word = base_stats.keys.get("size", "medium")
    return next((at for at, size in enumerate(SIZES) if word == size or (word == size[0] and at > 1)), MEDIUM)


def _base_attack(base_stats: BaseStats) -> int:
    own: CreatureKeys = base_stats.own
    rate = _CLASSES.get(base_stats.role or base_stats.keys.get("type", ""), {}).get("attack", 3)
    return base_stats.level * rate // 4 if own.bab is None else own.bab


def _wielder(base_stats: BaseStats) -> weapons.Wielder:
    size, keys = _size(base_stats), base_stats.keys
    by_size = natural_reach(size, keys.get("long", False)) if "dnd35.size.reach" in base_stats.switches else 5
    return weapons.Wielder(
        _base_attack(base_stats),
        base_stats.modifier("str"),
        base_stats.modifier("dex"),
        size,
        by_size if keys.get("reach") is None else keys["reach"],
        keys.get("traits", ()),
        Equivalencies.id in base_stats.switches,
    )


def _saves(base_stats: BaseStats) -> dict[str, int]:
    bases: dict[str, int] = {}
    good, level = _CLASSES.get(base_stats.role, {}).get("good_saves"), base_stats.level
    if good is not None:
        bases = {save: 2 + level // 2 if save in good else level // 3 for save in ("fortitude", "reflex", "will")}
    bases |= base_stats.own.base_saves
    return {save: base + base_stats.modifier(SAVE_ABILITY[save]) for save, base in bases.items()}


def _skills(base_stats: BaseStats, penalty: int) -> dict[str, int]:
    ranks = {name.lower(): count for name, count in base_stats.own.ranks.items()}
    for name in ranks.keys() - SKILLS.keys():
        raise InputError(f"ranks: '{name}' is not a skill. {suggest(name, SKILLS)}")
    penalties = {**dict.fromkeys(_ARMOR_PENALTY_SKILLS, penalty), "swim": 2 * penalty} if penalty else {}
    return {
        name: ranks.get(name, 0) + base_stats.modifier(SKILLS[name]) - penalties.get(name, 0)
        for name in ranks | penalties
    }


def _routines(sheet: Sheet, base_stats: BaseStats) -> tuple[Routine, ...]:
    routines = [
        Routine(tuple(weapons.recognized(attack, routine, sheet.kind in _BEASTS) for attack in routine.attacks))
        for routine in sheet.routines
    ]
    if base_stats.own.natural_attacks:
        lines = [" ".join(line.lower().split()) for line in base_stats.own.natural_attacks]
        routines.append(weapons.natural_routine(lines, _wielder(base_stats)))
    routines = weapons.with_two_weapons(routines, "two-weapon fighting" in sheet.traits)
    return tuple(weapons.with_rapid_shot(routines) if "rapid shot" in sheet.traits else routines)


def _uses(sheet: Sheet, base_stats: BaseStats) -> list[Tally]:
    """Of the traits that run out, unless `tallies` gives them."""
    counts: dict[str, int] = {}
    for trait in sheet.traits:
        if found := re.fullmatch(rf"({RAGE}|{SMITE})(?: (\d{{1,3}}).*)?", trait, re.A):
            counts[found[1]] = int(found[2] or 1)
        elif trait.startswith(TURN_UNDEAD.name):
            counts[TURN_UNDEAD.name] = max(0, 3 + base_stats.modifier("cha"))
    return [Tally(name, count) for name, count in counts.items() if all(name != each.name for each in sheet.tallies)]


def _power(power: Power, base_stats: BaseStats) -> Power:
    if power.imposed is not None and "ends on attack" in power.tags:
        power = replace(power, imposed=replace(power.imposed, value=UNTIL_IT_ATTACKS))
    if power.attack is not None:
        # A touch is made with Strength, where a ray is aimed with Dexterity.
        touch = power.level >= 0 and not power.attack.normal_range and power.attack.bonus == _ray_bonus(base_stats)
        bonus = power.attack.bonus + (base_stats.modifier("str") - base_stats.modifier("dex")) * touch
        power = replace(power, attack=replace(power.attack, bonus=bonus))
    return replace(power, forms=tuple(_power(form, base_stats) for form in power.forms))


def _ray_bonus(base_stats: BaseStats) -> int:
    return _base_attack(base_stats) + base_stats.modifier("dex") + stats.SIZE_MODIFIERS[_size(base_stats)]


def _prepared(sheet: Sheet, own: CreatureKeys) -> Sheet:
    """Each prepared spell has uses of its own, in place of its level's slots."""
    counts = {name.lower(): count for name, count in own.prepared.items()}
    spells = {power.name.lower(): power for power in sheet.powers if power.level > 0 and power.spends.endswith("slots")}
    for name in counts.keys() - spells.keys():
        raise InputError(f"prepared: '{name}' is not among its spells. {suggest(name, spells, 'Add it to spells.')}")
    pools = {spell.spends for spell in spells.values()}
    for slots in sheet.tallies:
        used = sum(counts.get(name, 0) for name, spell in spells.items() if spell.spends == slots.name)
        if used > slots.start:
            object_to(f"prepared: that is {used} spells for its {slots.start} {slots.name}. Prepare fewer.")
    return replace(
        sheet,
        powers=tuple(replace(p, spends=p.name, forms=()) if p.name.lower() in spells else p for p in sheet.powers),
        tallies=(
            *(tally for tally in sheet.tallies if tally.name not in pools),
            *(Tally(spell.name, counts.get(name, 0)) for name, spell in spells.items()),
        ),
    )


def _with_constitution(sheet: Sheet) -> Sheet:
    """A bonus that it always has gives its hit points from the start."""
    usual = sheet.abilities.get("con", 10)
    raised = usual + stacked([bonus for bonus in sheet.bonuses if bonus.to == "con"])
    points = max(1, sheet.level) * (ability_modifier(raised) - ability_modifier(usual))
    if points <= 0 or sheet.kind in stats.UNLIVING:
        return sheet
    return replace(
        sheet, hp=sheet.hp.raised(points), tallies=(*sheet.tallies, Tally(FROM_CON.name, points, Reset.NEVER))
    )


def _damage_per_turn(sheet: Sheet) -> int:
    """Roughly, the most damage that it deals in a turn."""

    def mean(parts: Sequence[Damage]) -> float:
        return sum(part.mean() for part in parts)

    blows = [sum(mean(attack.damage) for attack in routine.attacks) for routine in sheet.routines]
    spells = [mean(p.attack.damage if p.attack else p.damage) * p.volleys * min(3, p.targets) for p in sheet.powers]
    return int(max([0, *blows, *spells]))


def _facts(sheet: Sheet, base_stats: BaseStats, gear: Gear) -> dict[str, Any]:
    own: CreatureKeys = base_stats.own
    melee = [attack.reach for routine in sheet.routines for attack in routine.attacks if not attack.normal_range]
    return {
        **sheet.facts,
        **own.ratings(),
        **gear.bonuses,
        **({} if own.grapple is None else {stats.GRAPPLE: own.grapple}),
        TUMBLE_RANKS: {name.lower(): count for name, count in own.ranks.items()}.get("tumble", 0),
        stats.BASE_ATTACK: _base_attack(base_stats),
        stats.MAX_DEX: gear.max_dex,
        stats.HEAVILY_LADEN: int(gear.weight == 2),
        stats.MAX_REACH: max([0, *melee]),
        stats.NATURAL_REACH: _wielder(base_stats).reach,
        stats.MENACE: _damage_per_turn(sheet),
        stats.DISCERNING: int(
            sheet.abilities.get("int", 0) >= _CLEVER_INTELLIGENCE and "target" not in base_stats.keys
        ),
    }


class ThirdEdition(Conventions):
    casting_abilities: Mapping[str, str] = {
        "wizard": "int",
        **dict.fromkeys(("adept", "cleric", "druid", "paladin", "ranger"), "wis"),
        **dict.fromkeys(("bard", "sorcerer"), "cha"),
    }
    specials: Mapping[str, Special] = {"sleep": Sleep(4, 1), "dispel": Dispel(most_levels=10), "haste": Haste()}
    creature_keys = CreatureKeys
    weapon_ways = weapons.WAYS
    power_tags = ("ends on attack", "no sr", "nonlethal", "silent", "spell-like")
    attack_tags = (
        "nonlethal",
        "natural",
        "unarmed",
        "light",
        "two-handed",
        "thrown",
        "splash",
        "trip",
        "brace",
        "lance",
    )

    def derive(self, base_stats: BaseStats) -> Keys:
        gear, keys = Gear(base_stats.own), base_stats.keys
        derived: Keys = {"saves": _saves(base_stats), "skills": _skills(base_stats, gear.penalty)}
        touch = 10 + min(gear.max_dex, base_stats.modifier("dex")) + stats.SIZE_MODIFIERS[_size(base_stats)]
        if keys.get("ac") is not None:
            return {**derived, "touch_ac": min(touch, keys["ac"])}
        if base_stats.own.model_fields_set & {"armor", "shield", "natural_armor"}:
            return {**derived, "touch_ac": touch, "ac": touch + sum(gear.bonuses.values())}
        return derived

    def finish(self, sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
        for bonus in sheet.bonuses:
            if bonus.kind and bonus.kind not in (*BONUS_TYPES, *WORN):
                raise InputError(f"modifiers: '{bonus.kind}' is not a bonus type. {suggest(bonus.kind, BONUS_TYPES)}")
        gear, routines = Gear(base_stats.own), _routines(sheet, base_stats)
        splashes = any("splash" in attack.tags for routine in routines for attack in routine.attacks)
        slowed = gear.weight and "unhindered" not in sheet.traits
        sheet = replace(
            sheet,
            speed=int(str(reduced_speed(sheet.speed)["feet"])) if slowed else sheet.speed,
            routines=routines,
            powers=tuple(_power(power, base_stats) for power in sheet.powers),
            traits=(*sheet.traits, *["splash weapons"] * splashes),
            tallies=(*sheet.tallies, *_uses(sheet, base_stats)),
        )
        sheet = _prepared(sheet, base_stats.own) if base_stats.own.prepared else sheet
        return replace(_with_constitution(sheet), facts=_facts(sheet, base_stats, gear))

    def dex_ac(self, base_stats: BaseStats) -> int:
        return max(0, min(Gear(base_stats.own).max_dex, base_stats.modifier("dex")))

    def arm(self, wielding: Wielding, base_stats: BaseStats) -> list[Attack]:
        return weapons.arm(wielding, _wielder(base_stats))

    def routine(self, attack: Attack, count: int | None, base_stats: BaseStats) -> list[Attack]:
        return [attack] * count if count else weapons.iteratives(attack, _base_attack(base_stats))

    def caster(self, ability: str, base_stats: BaseStats) -> Caster:
        modifier = base_stats.modifier(ability)
        own_power = modifier if base_stats.keys.get("casting") else base_stats.modifier("con")
        level, power_dc = base_stats.own.caster_level, 10 + base_stats.level // 2 + own_power
        return Caster(ability, modifier, _ray_bonus(base_stats), 10 + modifier, 1, level, power_dc)

    def spell_forms(self, spell_level: int, slots: Sequence[int], base_stats: BaseStats) -> list[SpellForm]:
        own: CreatureKeys = base_stats.own
        if not (base_stats.role in ("bard", "sorcerer") if own.spontaneous is None else own.spontaneous):
            return []
        level = base_stats.level if own.caster_level is None else own.caster_level
        return [SpellForm(f"level {slot} slot", slot, level) for slot in range(spell_level + 1, len(slots) + 1)]

    def award(self, fight: Fight) -> Mapping[int, int]:
        return award(fight)

    def xp_to_leave(self, level: int, keys: Keys) -> int | None:
        return least_xp(level + 1)
