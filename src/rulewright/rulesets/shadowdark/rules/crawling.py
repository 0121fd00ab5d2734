"""Time as it burns light and brings wandering monsters."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Final

from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import PARTY, Creature, Status
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.light import burn, burn_a_round, in_the_dark

CRAWLING: Final = "shadowdark.base.random-encounter"
DANGERS = {"safe": 0, "unsafe": 3, "risky": 2, "deadly": 1}
"""The crawling rounds, or hours, from one check to the next."""
DANGER = declare("rounds or hours to an encounter check", Reset.NEVER, Audience.GM)
MET = declare("encounters as the clock last ran", Reset.FIGHT, Audience.NOBODY)
STRESSFUL = declare("those that were stressful", Reset.FIGHT, Audience.NOBODY)
_SINCE_CHECK = declare("rounds or hours since an encounter check", Reset.NEVER, Audience.GM)
_FIGHT_ENDING = declare("a fight is ending", Reset.NEVER, Audience.NOBODY)
_MAX_HOURS_CHECKED = 24
_CHECK = Purpose("random encounter")


@dataclass(frozen=True)
class RollTable:
    """Each row is the highest total that gives it, and its text. A total past the last row takes that row."""

    name: str
    count: int
    sides: int
    rows: Sequence[tuple[int, str]]

    def roll(self, fight: Fight, modifier: int = 0) -> None:
        total = fight.chance.total(NOBODY, Purpose(self.name), self.count, self.sides)
        text = next((text for top, text in self.rows if total + modifier <= top), self.rows[-1][1])
        plus = f" {modifier:+} CHA" if modifier else ""
        fight.emit(events.TABLE_ROLLED, self.name, self.count, self.sides, total, plus, text)


class EncounterTables(Rule):
    """The user's own: what is met, how far off, and in what temper."""

    def __init__(self, tables: Sequence[RollTable]) -> None:
        self.tables = tables


def living_party(fight: Fight) -> list[Creature]:
    return [creature for creature in fight.side(PARTY) if creature.status is not Status.DEAD]


def _interval(fight: Fight) -> int:
    party = living_party(fight)
    if not party:
        return 0
    return DANGERS["deadly"] if all(in_the_dark(fight, creature) for creature in party) else fight.get(DANGER)


def _meets_something(fight: Fight, when: str, up_to: int) -> bool:
    face = fight.chance.die(NOBODY, _CHECK, 6)
    fight.emit(events.ENCOUNTER_ROLLED, when, face, face <= up_to)
    if face > up_to:
        return False
    charm = max(fight.rules.checks.modifier(creature, "cha") for creature in living_party(fight))
    tables = [table for rule in fight.rules.rules if isinstance(rule, EncounterTables) for table in rule.tables]
    for table in tables:
        table.roll(fight, charm if table.name == "reaction" else 0)
    if not tables:
        fight.emit(events.NO_ENCOUNTER_TABLE)
    return True


def _goes_by(fight: Fight, when: str) -> bool:
    """One crawling round, or one hour: whether it brings an encounter."""
    interval = _interval(fight) if CRAWLING in fight.rules.switches else 0
    if not interval:
        return False
    since = fight.get(_SINCE_CHECK) + 1
    fight.set(_SINCE_CHECK, since if since < interval else 0)
    return since >= interval and _meets_something(fight, when, 1)


def crawl(fight: Fight, rounds: int) -> None:
    """An encounter cuts it short."""
    for number in range(1, rounds + 1):
        burn_a_round(fight)
        if _goes_by(fight, f"Crawling round {number}"):
            return
    fight.emit(events.CRAWLS, rounds, rounds > 1)


class Clock(Rule):
    id: ClassVar[str] = "shadowdark.clock"
    summary: ClassVar[str] = "Time that is skipped comes off the lights."
    needs: ClassVar[tuple[str, ...]] = ("shadowdark.checks",)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.set(_FIGHT_ENDING, 1)

    def clock_runs(self, fight: Fight, minutes: int) -> None:
        if fight.get(_FIGHT_ENDING):
            # These are the fight's own minutes, and its rounds have burnt their light.
            fight.set(_FIGHT_ENDING, 0)
            return
        hours = min(minutes // 60, _MAX_HOURS_CHECKED)
        met = 0
        for hour in range(1, hours + 1):
            # The light that burns through an hour counts for it.
            burn(fight, 59)
            met += _goes_by(fight, f"Hour {hour}")
            burn(fight, 1)
        burn(fight, minutes - 60 * hours)
        if CRAWLING in fight.rules.switches and _interval(fight):
            if not hours:
                met += _meets_something(fight, f"{minutes} minutes", 3)
            elif minutes // 60 > hours:
                fight.emit(events.ONLY_SOME_HOURS_CHECKED, hours)
        fight.set(MET, met)
        fight.set(STRESSFUL, 0)
