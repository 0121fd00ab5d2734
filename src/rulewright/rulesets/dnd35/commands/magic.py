"""Summoning named individuals, and keeping their roster."""

from __future__ import annotations

from typing import Annotated, Literal

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import SCORE_CHANGES, Creature, Presence
from rulewright.engine.downtime import MINUTES, XP
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import ABILITIES, Damage, Ends
from rulewright.errors import InputError, suggest
from rulewright.rulesets.commands import (
    After,
    Bestiary,
    Suggest,
    gm_command,
)
from rulewright.rulesets.dnd35.calculators.experience import level_at
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.ability_scores import FROM_CON
from rulewright.rulesets.dnd35.rules.summoning import (
    BACK_AT,
    HP,
    LOST,
    SUMMONED,
    Individual,
    IndividualSummons,
    from_constitution,
    roster_of,
)

_MAX_SLOTS = 20
_LAST_CHANGE = declare("roster changed by {}", Reset.NEVER, Audience.NOBODY)
"""The level at which the caster with that id last made or changed its roster."""


def _level(caster: Creature) -> int:
    return max(caster.own_sheet.level, level_at(caster.get(XP)))


def _describe(fight: Fight, individual: Individual) -> None:
    changes = [f"{ability.upper()} {individual.get(ability):+}" for ability in ABILITIES if individual.get(ability)]
    terms = [f"{individual.get(HP)} hp", *changes, *(f"has {gift}" for gift in individual.gifts), _absence(individual)]
    fight.emit(events.ROSTER_ENTRY, individual.kind, individual.slot, individual.name, ", ".join(filter(None, terms)))


def _absence(individual: Individual) -> str:
    fight = individual.fight
    wait = individual.get(BACK_AT) - fight.get(MINUTES)
    if individual.get(LOST):
        return "dead for good"
    if wait > 0:
        return f"away for {wait // 60} h {wait % 60:02} min more"
    here = [each.name for each in fight.creatures if each.presence is not Presence.REMOVED]
    return "here already" if individual.name in here else ""


def _fill(fight: Fight, caster: Creature, individual: Individual, name: str, kind: Entrant, average: bool) -> None:
    taken = [each.name for each in roster_of(fight, caster) if each != individual]
    taken += [each.name for each in fight.creatures if each.presence is not Presence.REMOVED]
    if name.lower() in map(str.lower, taken):
        raise InputError(f"the name {name} is taken. Give another.")
    if name.isdecimal():
        raise InputError(f"{name} would be taken for a number. Give a name with letters in it.")
    if individual.slot > _MAX_SLOTS:
        raise InputError(f"a roster holds {_MAX_SLOTS} of one kind. Give fewer.")
    individual.fill(name, kind.sheet, average)
    fight.set(_LAST_CHANGE.of(caster.id), fight.get(_LAST_CHANGE.of(caster.id)) or _level(caster))
    _describe(fight, individual)


def _find(fight: Fight, caster: Creature, text: str) -> tuple[Individual, str]:
    """The one whose name the text begins with, and the rest of the text."""
    known = {each.name.lower(): each for each in roster_of(fight, caster)}
    name = max((name for name in known if f"{text} ".startswith(f"{name} ")), key=len, default="")
    if not name:
        hint = suggest(text, known, f"'roster {caster.name}' lists them.")
        raise InputError(f"{caster.name} summons nobody of that name. {hint}")
    return known[name], text.removeprefix(name).strip()


def _use_replacement(fight: Fight, caster: Creature) -> None:
    if fight.get(_LAST_CHANGE.of(caster.id)) >= _level(caster):
        raise InputError(f"{caster.name} may replace one creature for each new level. Wait for the next.")
    fight.set(_LAST_CHANGE.of(caster.id), fight.get(_LAST_CHANGE.of(caster.id)) + 1)


def _give(caster: Creature, individual: Individual, gift: str) -> None:
    if not gift:
        raise InputError(f"the gift is missing. Write it as in 'roster {caster.name} gift {individual.name} a cloak'.")
    if _absence(individual) == "here already":
        raise InputError(f"{individual.name} is only summoned, and can take nothing home. Call it, or go to its plane.")
    individual.give(gift)


def _individuals(fight: Fight, actor: Creature | None) -> list[str]:
    return [each.name.lower() for caster in fight.creatures for each in roster_of(fight, caster)]


@gm_command("roster", needs=IndividualSummons.id)
def roster(
    fight: Fight,
    bestiary: Bestiary,
    caster: Creature,
    change: Literal["replace", "lost", "gift"] | None = None,
    creature: Annotated[str, Suggest(_individuals)] = "",
    names: Annotated[str, After("named")] = "",
    average: bool = False,
) -> None:
    """List, add to or change those that a caster summons: roster mage wolf named Ash."""
    if change:
        individual, gift = _find(fight, caster, creature)
        if change == "replace":
            _use_replacement(fight, caster)
            kind = bestiary.entrants(individual.kind.lower(), caster.side)[0]
            _fill(fight, caster, individual, names.title() or individual.name, kind, average)
            return
        if change == "lost":
            individual.set(LOST, 1)
        else:
            _give(caster, individual, f"{gift} named {names}" if names else gift)
        _describe(fight, individual)
    elif creature or names:
        new = [name.title() for name in names.split() if name != "and"]
        if not (new and creature):
            raise InputError(f"give a kind of creature and names, as in 'roster {caster.name} wolf named Fang Ash'.")
        kind = bestiary.entrants(creature, caster.side)[0]
        filled = sum(each.kind == kind.sheet.name for each in roster_of(fight, caster))
        for slot, name in enumerate(new, filled + 1):
            _fill(fight, caster, Individual(fight, caster, kind.sheet.name, slot), name, kind, average)
    else:
        fight.emit(events.ROSTER_SIZE, caster, len(roster_of(fight, caster)))
        for individual in roster_of(fight, caster):
            _describe(fight, individual)


@gm_command("summon", needs=IndividualSummons.id)
def summon(
    fight: Fight, bestiary: Bestiary, creatures: str, caster: Annotated[Creature, After("by")], average: bool = False
) -> None:
    """Bring creatures from a caster's roster: summon 2 eagles by mialee."""
    # A slot that is empty is filled now. One whose creature cannot come brings nobody.
    counts: dict[str, int] = {}
    for entrant in bestiary.entrants(creatures, caster.side):
        kind = entrant.sheet.name
        counts[kind] = counts.get(kind, 0) + 1
        individual = Individual(fight, caster, kind, counts[kind])
        if not individual.name:
            _fill(fight, caster, individual, f"{caster.name}'s {kind} {individual.slot}", entrant, average)
        if absence := _absence(individual):
            fight.emit(events.DOES_NOT_COME, individual.name, absence)
            continue
        entrant.name, entrant.hp = individual.name, Damage(0, 0, individual.get(HP))
        changes = {SCORE_CHANGES[ability]: individual.get(ability) for ability in ABILITIES if individual.get(ability)}
        # Its rolled hit points have its own Constitution in them already.
        if points := from_constitution(entrant.sheet, individual.get("con")):
            changes[FROM_CON] = entrant.tallies.get(FROM_CON.key, 0) + points
        entrant.tallies = {**entrant.tallies, **{counter.key: change for counter, change in changes.items()}}
        creature = bestiary.admit(entrant)
        rounds = max(1, caster.own_sheet.level)
        fight.add_effect(
            creature, Effect(SUMMONED, caster.index, 0, Ends.TURN_START, caster.index, rounds, magical=True)
        )
        for gift in individual.gifts:
            fight.emit(events.HAS_GIFT, creature, gift)
