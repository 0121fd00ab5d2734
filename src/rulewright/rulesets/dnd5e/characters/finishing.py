"""What features, weapons and spells add to a sheet that ordinary keys cannot say."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from rulewright.engine.counters import Reset
from rulewright.engine.powers import slot_of
from rulewright.engine.sheet import MEDIUM, Power, Routine, Sheet, Tally
from rulewright.rulesets.common.rules.traits import number_after
from rulewright.rulesets.dnd5e.characters.classes import CLASSES, steps
from rulewright.rulesets.dnd5e.characters.ready_made import worn
from rulewright.rulesets.dnd5e.characters.weapons import arm, dueling
from rulewright.rulesets.dnd5e.rules.casting import Spell
from rulewright.rulesets.dnd5e.rules.features_magic import WILD_SHAPE
from rulewright.rulesets.dnd5e.rules.features_monk import KI, UNARMED, unarmed_routine
from rulewright.rulesets.dnd5e.rules.features_warriors import HEAVY_ARMOR
from rulewright.rulesets.dnd5e.rules.features_weapons import AMMUNITION, light_weapons
from rulewright.rulesets.dnd5e.rules.spells_lasting import AGAIN, Sustained
from rulewright.rulesets.statblock import BaseStats, Reader, Wielding

_QUIVER = 20
_SHAPES = ("wolf", "dire wolf")
"""A druid's usual shape, and that from level 8."""


def extra_attacks(words: list[str]) -> int:
    return min(10, number_after(words, "extra attack 2", 1))


def attacks_a_turn(base_stats: BaseStats) -> int:
    traits = [trait.split() for trait in base_stats.keys.get("traits", ())]
    return 1 + max((extra_attacks(words[2:]) for words in traits if words[:2] == ["extra", "attack"]), default=0)


def _routines(sheet: Sheet, base_stats: BaseStats) -> tuple[Routine, ...]:
    routines = sheet.routines
    if (KI.name in sheet.traits or "martial arts" in sheet.traits) and unarmed_routine(sheet) < 0:
        routines += (Routine(tuple(arm(Wielding(UNARMED), base_stats)) * attacks_a_turn(base_stats)),)
    if "dueling" in sheet.traits and len(light_weapons(sheet)) < 2:
        routines = tuple(Routine(tuple(map(dueling, routine.attacks))) for routine in routines)
    return routines


def _in_every_form(spell: Power, change: Callable[[Power], Power]) -> Power:
    return replace(change(spell), forms=tuple(map(change, spell.forms)))


def _again(spell: Power) -> Power:
    tags = spell.tags | {AGAIN}
    return replace(spell, name=f"{spell.name} {AGAIN}", level=-1, spends="", concentration=False, tags=tags)


def _powers(sheet: Sheet, base_stats: BaseStats) -> Iterator[Power]:
    def improved(spell: Power) -> Power:
        attack = spell.attack
        if attack is not None and "melee" in spell.tags:
            return replace(spell, attack=replace(attack, normal_range=0))
        if attack is not None and spell.name == "eldritch blast" and "agonizing blast" in sheet.traits:
            damage = (attack.damage[0].raised(base_stats.modifier("cha")), *attack.damage[1:])
            return replace(spell, attack=replace(attack, damage=damage))
        if spell.heal is not None and spell.level > 0 and not spell.temporary and "disciple of life" in sheet.traits:
            return replace(spell, heal=spell.heal.raised(2 + slot_of(spell)))
        return spell

    for power in sheet.powers:
        power = _in_every_form(power, improved)
        yield power
        if isinstance(power.special, Sustained) and power.special.repeats and power.imposed is not None:
            yield _in_every_form(power, _again)


def _ammunition(sheet: Sheet, base_stats: BaseStats) -> int | None:
    """Nobody counts a hand-written creature's, unless it is given."""
    if base_stats.own.ammunition is not None or not base_stats.own.features:
        return None if base_stats.own.ammunition is None else int(base_stats.own.ammunition)
    return _QUIVER if any(AMMUNITION.name in routine.attacks[0].tags for routine in sheet.routines) else None


def _implied_traits(sheet: Sheet) -> Iterator[str]:
    """The rules that its weapons and spells need. They are traits, so that they cost others nothing."""
    if len(light_weapons(sheet)) > 1:
        yield "two weapons"
    if sheet.size < MEDIUM and any("heavy" in routine.attacks[0].tags for routine in sheet.routines):
        yield "small for its weapon"
    for power in sheet.powers:
        if isinstance(power.special, Spell) and (trait := power.special.trait(power)):
            yield trait


def _shape(druid: Sheet, beast: Sheet) -> Sheet:
    """The beast's body, with the druid's mind and resources."""
    mind = {name: score for name, score in druid.abilities.items() if name in ("int", "wis", "cha")}
    return replace(
        beast,
        level=druid.level,
        role=druid.role,
        character=druid.character,
        abilities={**beast.abilities, **mind},
        proficient=beast.proficient | druid.proficient,
        tallies=druid.tallies,
        targeting=druid.targeting,
        spending=druid.spending,
        policies=druid.policies,
        facts=druid.facts,
    )


def finish(sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
    facts = dict(sheet.facts)
    if sheet.role in CLASSES:
        facts["hit die"] = CLASSES[sheet.role].hit_die
    if worn(base_stats).weight == "heavy":
        facts[HEAVY_ARMOR] = 1
    sheet = replace(sheet, facts=facts, routines=_routines(sheet, base_stats), powers=tuple(_powers(sheet, base_stats)))
    traits, tallies = [*sheet.traits, *_implied_traits(sheet)], sheet.tallies
    if (shots := _ammunition(sheet, base_stats)) is not None:
        traits.append("counts ammunition")
        tallies += (Tally(AMMUNITION.name, shots, Reset.NEVER),)
    sheet = replace(sheet, traits=tuple(dict.fromkeys(traits)), tallies=tallies)
    if WILD_SHAPE.name not in sheet.traits:
        return sheet
    beasts = [_SHAPES[steps(sheet.level, 8)]] if base_stats.own.shapes is None else base_stats.own.shapes
    return replace(sheet, forms=tuple(_shape(sheet, reader.sheet({"creature": beast})) for beast in beasts))
