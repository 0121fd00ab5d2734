"""How 3.5 prints a creature, and finishes its attacks, spells and facts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rulewright.abilities.defenses import PENETRATION
from rulewright.engine.counters import Reset
from rulewright.engine.creature import FOES, PARTY
from rulewright.engine.fight import Fight
from rulewright.engine.ground import SUNLIGHT
from rulewright.engine.modifiers import BONUS_TYPES
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Attack, Damage, Power, Routine, Sheet, Tally
from rulewright.errors import InputError, suggest
from rulewright.rulesets import catalog
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.commands import Sheets
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.dnd35.calculators.distances import reduced_speed
from rulewright.rulesets.dnd35.calculators.experience import least_xp
from rulewright.rulesets.dnd35.calculators.numbers import RATING_PARTS
from rulewright.rulesets.dnd35.calculators.ratings import level_of_encounter
from rulewright.rulesets.dnd35.characters import (
    casting,
    deriving,
    individuals,
    raising,
    ready_made,
    spell_costs,
    tables,
    weapons,
)
from rulewright.rulesets.dnd35.characters.armor import ARMOR, Gear
from rulewright.rulesets.dnd35.characters.awards import award
from rulewright.rulesets.dnd35.characters.builder import ThirdEditionBuilder
from rulewright.rulesets.dnd35.characters.character import Character, base_attack, levels_of
from rulewright.rulesets.dnd35.characters.keys import CreatureKeys, EncounterKeys
from rulewright.rulesets.dnd35.characters.rating_keys import CR, LEVEL_ADJUSTMENT
from rulewright.rulesets.dnd35.characters.tables import CLASSES, UNKNOWN_CLASS
from rulewright.rulesets.dnd35.rules import stats
from rulewright.rulesets.dnd35.rules.ability_scores import ENHANCED, FROM_CON, stacked
from rulewright.rulesets.dnd35.rules.attacks import EQUIVALENCIES
from rulewright.rulesets.dnd35.rules.feats import RAGE, SMITE
from rulewright.rulesets.dnd35.rules.sight import UNTIL_IT_ATTACKS
from rulewright.rulesets.dnd35.rules.stacking import WORN
from rulewright.rulesets.dnd35.rules.stances import TUMBLE_RANKS
from rulewright.rulesets.dnd35.rules.summoning import IndividualSummons
from rulewright.rulesets.dnd35.rules.turning import GREATER_TURNING, TURNINGS
from rulewright.rulesets.legality import object_to
from rulewright.rulesets.statblock import (
    BaseStats,
    Caster,
    Conventions,
    PowerOutcome,
    Reader,
    Scene,
    SpellForm,
    Wielding,
)
from rulewright.space.sizes import natural_reach

_BEASTS = ("animal", "dragon", "elemental", "magical beast", "ooze", "plant", "vermin")
_CLEVER_INTELLIGENCE = 7
_SPARED = {"mind": stats.MINDLESS, "mind-affecting": stats.MINDLESS, "death": stats.UNLIVING}
"""The types of creature that a power with such a tag passes by."""


def _size(base_stats: BaseStats) -> int:
    return deriving.size_of(base_stats.keys.get("size", "medium"))


def _wielder(base_stats: BaseStats) -> weapons.Wielder:
    size, keys = _size(base_stats), base_stats.keys
    by_size = natural_reach(size, keys.get("long", False)) if "dnd35.size.reach" in base_stats.switches else 5
    return weapons.Wielder(
        base_attack(base_stats),
        base_stats.modifier("str"),
        base_stats.modifier("dex"),
        size,
        by_size if keys.get("reach") is None else keys["reach"],
        keys.get("traits", ()),
        EQUIVALENCIES in base_stats.switches,
        levels_of(base_stats).get("monk", 0) * base_stats.own.features,
    )


def _routines(sheet: Sheet, who: Character) -> tuple[Routine, ...]:
    base_stats = who.base_stats
    routines = [
        Routine(tuple(weapons.recognized(attack, routine, sheet.kind in _BEASTS) for attack in routine.attacks))
        for routine in sheet.routines
    ]
    if base_stats.own.natural_attacks:
        lines = [" ".join(line.lower().split()) for line in base_stats.own.natural_attacks]
        routines.append(weapons.natural_routine(lines, _wielder(base_stats)))
    if who.unarmored_monk and "attacks" not in who.keys and "unarmed strike" not in who.weapon_names:
        [fist] = weapons.arm(Wielding("unarmed strike"), _wielder(base_stats))
        routines.append(Routine(tuple(weapons.iteratives(fist, base_attack(base_stats)))))
    routines = weapons.with_two_weapons(routines, sheet.traits)
    routines = weapons.with_rapid_shot(routines) if "rapid shot" in sheet.traits else routines
    routines = weapons.with_manyshot(routines, base_attack(base_stats)) if "manyshot" in sheet.traits else routines
    return tuple(weapons.with_flurry(routines, who.unarmored_monk) if who.unarmored_monk else routines)


def _uses(sheet: Sheet, who: Character) -> list[Tally]:
    """Of the traits that run out and give no number, unless `tallies` does."""
    attempts = max(0, 3 + who.base_stats.modifier("cha")) + 4 * who.times("extra turning")
    usual = dict.fromkeys((RAGE.name, SMITE.name, GREATER_TURNING.name), 1) | dict.fromkeys(TURNINGS, attempts)
    counts = {name: n for name, n in usual.items() if any(f"{each} ".startswith(f"{name} ") for each in sheet.traits)}
    return [Tally(name, count) for name, count in counts.items() if all(name != each.name for each in sheet.tallies)]


def _power(power: Power, base_stats: BaseStats) -> Power:
    if power.imposed is not None and "ends on attack" in power.tags:
        power = replace(power, imposed=replace(power.imposed, value=UNTIL_IT_ATTACKS))
    if "spell" in power.tags and power.reach <= 5:
        # A touch is made with Strength, where a ray is aimed with Dexterity.
        ray = _ray_bonus(base_stats)
        touch = ray + base_stats.modifier("str") - base_stats.modifier("dex")
        power = replace(power, attack_bonus=touch)
        if power.attack is not None and power.attack.bonus == ray:
            power = replace(power, attack=replace(power.attack, bonus=touch))
    for tag in power.tags & _SPARED.keys():
        power = replace(power, spares=power.spares | _SPARED[tag])
    return replace(power, forms=tuple(_power(form, base_stats) for form in power.forms))


def _ray_bonus(base_stats: BaseStats) -> int:
    return base_attack(base_stats) + base_stats.modifier("dex") + stats.SIZE_MODIFIERS[_size(base_stats)]


def _casting_class(base_stats: BaseStats) -> str:
    """The one whose slots are the sheet's own."""
    return next(iter(Character(base_stats).casters() if base_stats.own.classes else ()), base_stats.role)


def _caster_level(base_stats: BaseStats) -> int:
    own: CreatureKeys = base_stats.own
    role = _casting_class(base_stats)
    if own.caster_level is not None:
        return own.caster_level
    each = CLASSES.get(role, UNKNOWN_CLASS) if own.features else UNKNOWN_CLASS
    return max(1, each.caster_level(levels_of(base_stats)[role])) if each.slots else base_stats.level


def _spell_named(name: str, sheet: Sheet) -> str:
    if any(power.name.lower() == name.lower() for power in sheet.powers):
        return name.lower()
    spell = catalog.ruleset("dnd35").spellbook.find(name)
    return name.lower() if spell is None else spell.name


def _prepared(sheet: Sheet, base_stats: BaseStats) -> Sheet:
    """Each prepared spell has uses of its own, in place of its level's slots."""
    own: CreatureKeys = base_stats.own
    counts = {_spell_named(name, sheet): count for name, count in own.prepared.items()}
    spells = {
        power.name.lower(): power
        for power in sheet.powers
        if power.spends.endswith("slots") or (power.level == 0 and not power.spends and power.name.lower() in counts)
    }
    # One that is not known has had its warning under `spells`.
    listed = {name.lower() for name in base_stats.keys.get("spells", ())}
    for name in counts.keys() - spells.keys() - listed:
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


def _facts(sheet: Sheet, who: Character) -> dict[str, Any]:
    base_stats, own, gear = who.base_stats, who.own, who.gear
    penetration = 2 * sum(f"{each}spell penetration" in sheet.traits for each in ("", "greater "))
    melee = [attack.reach for routine in sheet.routines for attack in routine.attacks if not attack.normal_range]
    return {
        **sheet.facts,
        **own.ratings(levels_of(base_stats)),
        **{ENHANCED + name: n for name, n in sorted(pair for item in who.worn for pair in item.raises.items())},
        **gear.bonuses,
        **casting.facts_of_feats(sheet.traits),
        **({} if own.grapple is None else {stats.GRAPPLE: own.grapple}),
        TUMBLE_RANKS: {name.lower(): count for name, count in own.ranks.items()}.get("tumble", 0),
        **({PENETRATION: penetration} if penetration else {}),
        stats.BASE_ATTACK: base_attack(base_stats),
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
    casting_abilities: Mapping[str, str] = {name: each.casts_with for name, each in CLASSES.items() if each.casts_with}
    builder = ThirdEditionBuilder()
    rating = "challenge rating"
    rating_keys = ("cr",)
    creature_keys = CreatureKeys
    encounter_keys = EncounterKeys
    weapon_ways = weapons.WAYS
    power_tags = ("ends on attack", "no sr", "nonlethal", "silent", "spell-like", "teleportation", "wand")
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

    def ready_made(self, name: str, level: int) -> Keys | None:
        return ready_made.named(name, level)

    def choices(self, key: str) -> Sequence[str]:
        return {
            "class": [*tables.PLAYER_CLASSES],
            "subclass": [name for names in tables.SUBCLASSES.values() for name in names],
            "ancestry": [*tables.ANCESTRIES],
            "feats": sorted(tables.feats()),
            "weapons": [*weapons.WEAPONS],
            "armor": [*ARMOR],
        }.get(key, ())

    def without_qualities(self, name: str) -> str:
        return weapons.kind_of(name).removeprefix("mithral ")

    def derive(self, base_stats: BaseStats) -> Keys:
        return deriving.derive(Character(base_stats))

    def finish(self, sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
        for bonus in sheet.bonuses:
            if bonus.kind and bonus.kind not in (*BONUS_TYPES, *WORN):
                raise InputError(f"modifiers: '{bonus.kind}' is not a bonus type. {suggest(bonus.kind, BONUS_TYPES)}")
        who = Character(base_stats)
        gear, routines = who.gear, _routines(sheet, who)
        implied = [trait for routine in routines for attack in routine.attacks for trait in weapons.traits_for(attack)]
        slowed = gear.weight and "unhindered" not in sheet.traits
        sheet = replace(
            sheet,
            speed=int(str(reduced_speed(sheet.speed)["feet"])) if slowed else sheet.speed,
            routines=routines,
            powers=tuple(_power(power, base_stats) for power in sheet.powers),
            traits=(*sheet.traits, *dict.fromkeys(implied)),
            tallies=(*sheet.tallies, *_uses(sheet, who)),
        )
        if who.own.features and who.casters():
            sheet = casting.with_other_classes(casting.with_domains(sheet, who, reader), who, reader)
        sheet = casting.with_feats(sheet, who)
        sheet = _prepared(sheet, base_stats) if base_stats.own.prepared else sheet
        return replace(_with_constitution(sheet), facts=_facts(sheet, who))

    def dex_ac(self, base_stats: BaseStats) -> int:
        return max(0, min(Gear(base_stats.own).max_dex, base_stats.modifier("dex")))

    def arm(self, wielding: Wielding, base_stats: BaseStats) -> list[Attack]:
        return weapons.arm(wielding, _wielder(base_stats))

    def routine(self, attack: Attack, count: int | None, base_stats: BaseStats) -> list[Attack]:
        return [attack] * count if count else weapons.iteratives(attack, base_attack(base_stats))

    def caster(self, ability: str, base_stats: BaseStats) -> Caster:
        modifier = base_stats.modifier(ability)
        own_power = modifier if base_stats.keys.get("casting") else base_stats.modifier("con")
        level, power_dc = _caster_level(base_stats), 10 + base_stats.level // 2 + own_power
        return Caster(ability, modifier, _ray_bonus(base_stats), 10 + modifier, 1, level, power_dc)

    def spell_lists(self, base_stats: BaseStats) -> Sequence[str]:
        return _casting_class(base_stats).split("/")

    def spell_forms(self, spell_level: int, slots: Sequence[int], base_stats: BaseStats) -> list[SpellForm]:
        own: CreatureKeys = base_stats.own
        known = CLASSES.get(_casting_class(base_stats), UNKNOWN_CLASS).known
        if not (known if own.spontaneous is None else own.spontaneous):
            return []
        level = _caster_level(base_stats)
        return [SpellForm(f"level {slot} slot", slot, level) for slot in range(spell_level + 1, len(slots) + 1)]

    def scene(self, own: Any, reader: Reader) -> Scene:
        return Scene(counters={SUNLIGHT: 1} if own.sunlight else {})

    def award(self, fight: Fight) -> Mapping[int, int]:
        return award(fight)

    def after_power(self, fight: Fight, sheets: Sheets, outcome: PowerOutcome) -> None:
        spell_costs.pay_for(fight, outcome.user, outcome.power)
        for creature in outcome.raised:
            raising.after_casting(fight, sheets, outcome.power, creature)
        if IndividualSummons.id in fight.rules.switches and outcome.power.name.startswith("summon "):
            individuals.recognize(fight, sheets, outcome.user, outcome.summoned)

    def appraise(self, entrants: Sequence[Entrant]) -> list[str]:
        party, foes = ([each.sheet for each in entrants if each.side == side] for side in (PARTY, FOES))
        if not (party and foes):
            return []
        level = sum(max(1, sheet.level + sheet.facts.get(LEVEL_ADJUSTMENT, 0)) for sheet in party) / len(party)
        ratings = [Fraction(sheet.facts[CR], RATING_PARTS) for sheet in foes if sheet.facts.get(CR)]
        against = f"a party of {len(party)} at level {round(level, 1):g}"
        line = f"Encounter level {level_of_encounter(ratings)[0]}, against {against}."
        unrated = ", ".join(dict.fromkeys(sheet.name for sheet in foes if not sheet.facts.get(CR)))
        return [line] * bool(ratings) + [f"With no CR given, these add no encounter level: {unrated}."] * bool(unrated)

    def xp_to_leave(self, level: int, keys: Keys) -> int | None:
        return least_xp(level + 1)
