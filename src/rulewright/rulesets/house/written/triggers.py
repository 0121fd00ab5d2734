"""When a written rule acts: each trigger, and the hooks through which it comes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from rulewright.engine.counters import Reset
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.use import Use
from rulewright.rulesets.house.written.words import Has, Moment, of_harm, of_roll, of_strike

IN_A_FIGHT = frozenset((Has.SHEET, Has.FIGHT))
BEFORE_ATTACK = IN_A_FIGHT | {Has.PAIR, Has.STRIKE}
AFTER_ATTACK = BEFORE_ATTACK | {Has.RESULT, Has.VERDICT}
BEFORE_TEST = IN_A_FIGHT | {Has.PAIR, Has.TEST}
HARMED = IN_A_FIGHT | {Has.PAIR, Has.HARM}

Watch = Callable[..., Moment | None]
"""Takes a hook's arguments, and gives the moment if it is the trigger's."""


@dataclass(frozen=True)
class Trigger:
    says: str
    has: frozenset[Has]
    hooks: Mapping[str, Watch]


def _attacker(hit: bool | None) -> Mapping[str, Watch]:
    def watch(fight: Fight, strike: Strike) -> Moment | None:
        return of_strike(fight, strike.roller, strike) if hit in (None, strike.success) else None

    return {"after_attack": watch}


def _defender(hit: bool) -> Mapping[str, Watch]:
    def watch(fight: Fight, strike: Strike) -> Moment | None:
        return of_strike(fight, strike.target, strike) if strike.success == hit else None

    return {"after_attacked": watch}


def _rolling(kind: str) -> Mapping[str, Watch]:
    return {"after_roll": lambda fight, roll: of_roll(fight, roll) if roll.kind == kind else None}


def _resting(length: Reset) -> Mapping[str, Watch]:
    return {"after_rest": lambda fight, creature, rest: Moment(fight, creature) if rest is length else None}


def _using(fight: Fight, use: Use) -> Moment | None:
    if use.user is None or not use.power.damage:
        return None
    moment = Moment(fight, use.user)
    moment.use = use
    return moment


def _harmed(fight: Fight, harm: Harm) -> Moment:
    return of_harm(fight, harm.target, harm)


def _drops(fight: Fight, creature: Creature) -> bool:
    """Under some dying rules a character at 0 is still on its feet."""
    return not creature.sheet.character or fight.rules.wounds.vitality(creature) <= fight.rules.dying.threshold


def _felling(fight: Fight, harm: Harm) -> Moment | None:
    source = harm.source
    if source is None or source.side == harm.target.side or not _drops(fight, harm.target):
        return None
    return of_harm(fight, source, harm)


TRIGGERS = {
    "start of fight": Trigger("At the start of a fight", IN_A_FIGHT, {"start_of_fight": Moment}),
    "start of turn": Trigger("At the start of a creature's turn", IN_A_FIGHT, {"start_of_turn": Moment}),
    "end of turn": Trigger("At the end of a creature's turn", IN_A_FIGHT, {"end_of_turn": Moment}),
    "end of round": Trigger("At the end of each round", IN_A_FIGHT, {"end_of_round": Moment}),
    "end of fight": Trigger("After a fight", IN_A_FIGHT, {"end_of_fight": Moment}),
    "attacking": Trigger("When a creature has attacked", AFTER_ATTACK, _attacker(None)),
    "hitting": Trigger("When a creature hits", AFTER_ATTACK, _attacker(True)),
    "missing": Trigger("When a creature misses", AFTER_ATTACK, _attacker(False)),
    "being hit": Trigger("When a creature is hit", AFTER_ATTACK, _defender(True)),
    "being missed": Trigger("When a creature is missed", AFTER_ATTACK, _defender(False)),
    "rolling attack damage": Trigger(
        "When a creature rolls an attack's damage",
        AFTER_ATTACK | {Has.DEALING},
        {"on_hit": lambda fight, strike: of_strike(fight, strike.roller, strike) if strike.attack.damage else None},
    ),
    "rolling power damage": Trigger(
        "When a creature rolls the damage of a spell or a power", IN_A_FIGHT | {Has.DEALING}, {"before_power": _using}
    ),
    "about to take damage": Trigger(
        "When a creature is about to take damage", HARMED | {Has.INCOMING}, {"before_damage": _harmed}
    ),
    "taking damage": Trigger("When a creature takes damage", HARMED, {"after_damage": _harmed}),
    "dropping": Trigger(
        "When damage drops a creature",
        HARMED | {Has.FALLING},
        {"when_felled": lambda fight, harm: _harmed(fight, harm) if _drops(fight, harm.target) else None},
    ),
    "dropping a foe": Trigger("When a creature drops a foe", HARMED | {Has.FALLING}, {"on_felling": _felling}),
    "making a save": Trigger("When a creature makes a save", BEFORE_TEST | {Has.RESULT}, _rolling("save")),
    "making a check": Trigger("When a creature makes a check", BEFORE_TEST | {Has.RESULT}, _rolling("check")),
    "casting a spell": Trigger(
        "When a creature has cast a spell",
        IN_A_FIGHT,
        {"after_power": lambda fight, caster, power: Moment(fight, caster) if power.level >= 0 else None},
    ),
    "short rest": Trigger("After a short rest", IN_A_FIGHT, _resting(Reset.SHORT_REST)),
    "long rest": Trigger("After a night's rest", IN_A_FIGHT, _resting(Reset.LONG_REST)),
}
