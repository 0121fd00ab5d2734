"""The variant in which a caster always summons the same individuals."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import SCORE_CHANGES, Creature, Presence, Status
from rulewright.engine.downtime import MINUTES, XP
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.rule import Rule
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import ABILITIES, Damage, Ends
from rulewright.errors import InputError, suggest
from rulewright.rulesets.dnd35.calculators.experience import level_at
from rulewright.rulesets.dnd35.characters.summoned import BACK_AT, HP, LOST, Individual, from_constitution, roster_of
from rulewright.rulesets.dnd35.commands.experience import SUMMONED
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.ability_scores import FROM_CON
from rulewright.rulesets.old_commands import Ruling, Words

_DAY = 24 * 60
_MOST_SLOTS = 20
_LAST_CHANGE = declare("roster changed by {}", Reset.NEVER, Audience.NOBODY)
"""The level at which the caster with that id last made or changed its roster."""


def _send_home(fight: Fight, creature: Creature, effect: Effect | None, for_a_day: bool) -> None:
    if effect is None or effect.source == NOBODY or creature.presence is Presence.REMOVED:
        return
    fight.leave(creature, Presence.REMOVED)
    fight.emit(events.GOES_HOME, creature, for_a_day)
    for individual in roster_of(fight, fight.creatures[effect.source]):
        if for_a_day and individual.name == creature.name:
            individual.set(BACK_AT, fight.get(MINUTES) + _DAY)


class Summoned(Rule):
    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if creature.status is not Status.UP:
            _send_home(
                fight, creature, creature.effect(SUMMONED), for_a_day=creature.hp <= 0 or creature.status is Status.DEAD
            )

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        # Ended in a fight with rounds still to run, it was dispelled.
        _send_home(fight, creature, effect, for_a_day=effect.left > 1 and fight.outcome is not Outcome.CAMP)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        _send_home(fight, creature, creature.effect(SUMMONED), for_a_day=False)


class IndividualSummons(Rule):
    id: ClassVar[str] = "dnd35.variant.individual-summons"
    summary: ClassVar[str] = (
        "A caster summons the same named creatures each time, and one that is slain stays away a day."
    )

    def conditions(self) -> dict[str, Rule]:
        return {SUMMONED: Summoned()}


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
    if individual.slot > _MOST_SLOTS:
        raise InputError(f"a roster holds {_MOST_SLOTS} of one kind. Give fewer.")
    individual.fill(name, kind.sheet, average)
    fight.set(_LAST_CHANGE.of(caster.id), fight.get(_LAST_CHANGE.of(caster.id)) or _level(caster))
    _describe(fight, individual)


def _find(fight: Fight, caster: Creature, words: Words) -> Individual:
    known = {each.name.lower(): each for each in roster_of(fight, caster)}
    name = words.one_of(list(known), "")
    if not name:
        mend = suggest(" ".join(words.tokens), known, f"'roster {caster.name}' lists them.")
        raise InputError(f"{caster.name} summons nobody of that name. {mend}")
    return known[name]


def _replace(fight: Fight, caster: Creature, words: Words, average: bool) -> None:
    name = words.after("named").text().title()
    individual = _find(fight, caster, words)
    if fight.get(_LAST_CHANGE.of(caster.id)) >= _level(caster):
        raise InputError(f"{caster.name} may replace one creature for each new level. Wait for the next.")
    fight.set(_LAST_CHANGE.of(caster.id), fight.get(_LAST_CHANGE.of(caster.id)) + 1)
    words.tokens[:] = individual.kind.lower().split()
    kind = words.newcomers(caster.side)[0]
    _fill(fight, caster, individual, name or individual.name, kind, average)


def _roster(fight: Fight, words: Words) -> None:
    caster, average = words.creature(), words.flag("average")
    verb = words.one_of(["replace", "lost", "gift"], "")
    if verb == "replace":
        _replace(fight, caster, words, average)
    elif verb:
        individual = _find(fight, caster, words)
        if verb == "lost":
            individual.set(LOST, 1)
        elif not words.tokens:
            raise InputError(
                f"the gift is missing. Write it as in 'roster {caster.name} gift {individual.name} a cloak'."
            )
        elif _absence(individual) == "here already":
            raise InputError(
                f"{individual.name} is only summoned, and can take nothing home. Call it, or go to its plane."
            )
        else:
            individual.give(words.text())
        _describe(fight, individual)
    elif words.tokens:
        names = [name.title() for name in words.after("named").tokens if name != "and"]
        if not names:
            raise InputError(f"the names are missing. Write it as in 'roster {caster.name} wolf named Fang Ash'.")
        kind = words.newcomers(caster.side)[0]
        filled = sum(each.kind == kind.sheet.name for each in roster_of(fight, caster))
        for slot, name in enumerate(names, filled + 1):
            _fill(fight, caster, Individual(fight, caster, kind.sheet.name, slot), name, kind, average)
    else:
        fight.emit(events.ROSTER_SIZE, caster, len(roster_of(fight, caster)))
        for individual in roster_of(fight, caster):
            _describe(fight, individual)


def _summon(fight: Fight, words: Words) -> None:
    """`summon 2 eagles by mialee`. A slot that is empty is filled now; one whose creature cannot come stays empty."""
    average = words.flag("average")
    if "by" not in words.tokens:
        raise InputError("the caster is missing. Write it as in 'summon 2 eagles by mialee'.")
    caster = words.after("by").creature()
    counts: dict[str, int] = {}
    for entrant in words.newcomers(caster.side):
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
        creature = words.admit(entrant)
        rounds = max(1, caster.own_sheet.level)
        fight.add_effect(
            creature, Effect(SUMMONED, caster.index, 0, Ends.TURN_START, caster.index, rounds, magical=True)
        )
        for gift in individual.gifts:
            fight.emit(events.HAS_GIFT, creature, gift)


RULINGS = (
    Ruling("summon N CREATURE by CASTER [average]", _summon, IndividualSummons.id),
    Ruling(
        "roster CASTER [CREATURE named NAMES | replace NAME [named NAME] | lost NAME | gift NAME THING] [average]",
        _roster,
        IndividualSummons.id,
    ),
)
