"""The checks and saves that the GM calls for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from rulewright.engine import rolls
from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.d20 import Roll
from rulewright.engine.downtime import pass_time
from rulewright.engine.events import DEGREE, FALLS
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_ROLL, TO_TARGET
from rulewright.engine.movement import speed_of
from rulewright.engine.sheet import ABILITIES, SAVE_ABILITY, Save
from rulewright.errors import InputError
from rulewright.rulesets.circumstances import Circumstances
from rulewright.rulesets.commands import (
    NO_DC,
    After,
    OneOf,
    gm_command,
)
from rulewright.rulesets.common.rules.events import TIE_ROLLED_AGAIN
from rulewright.rulesets.common.rules.initiative import initiative_check
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.checks import (
    MISHAPS,
    SKILL_ABILITIES,
    SKILLS,
    SaveAbilities,
    critical_check,
    critical_contest,
    skill_of,
    swap_ability,
)

_FIELDS = (
    *("arcana", "architecture and engineering", "dungeoneering", "geography", "history", "local", "nature"),
    *("nobility and royalty", "religion", "the planes"),
)
_MAX_WAY = 5000
_MAX_ROUNDS = 1000


@dataclass
class Task:
    creatures: Sequence[Creature]
    what: str
    dc: int
    using: str
    circumstances: Circumstances


def _skills(fight: Fight, actor: Creature | None) -> list[str]:
    own = (name for each in fight.creatures for name in each.sheet.skills if skill_of(name) in SKILLS)
    return [*dict.fromkeys((*ABILITIES, *SKILLS, "initiative", *(f"knowledge ({field})" for field in _FIELDS), *own))]


def _other_abilities(fight: Fight, actor: Creature | None) -> list[str]:
    return [f"using {ability}" for ability in ABILITIES]


def _ability(fight: Fight, using: str, variant: str) -> str:
    if using and variant not in fight.rules.switches:
        raise InputError(f"another ability is a variant. Switch on {variant}.")
    return using.removeprefix("using ")


def _check_task(
    fight: Fight, names: Sequence[Creature], skill: str, dc: int, using: str, called: Circumstances
) -> Task:
    ability = _ability(fight, using, SKILL_ABILITIES)
    if refusal := fight.rules.checks.refuses(ability or SKILLS.get(skill_of(skill), skill)):
        raise InputError(f"{refusal}. Call for a save instead.")
    return Task(names, skill, dc, ability, called)


def _adjusted(roll: Roll, task: Task) -> Roll:
    if task.using:
        swap_ability(roll, task.using)
    return task.circumstances.applied_to(roll)


def _set_up(fight: Fight, creature: Creature, task: Task) -> Roll:
    if task.what == "initiative":
        return _adjusted(initiative_check(fight, creature), task)
    skill = task.what if skill_of(task.what) in SKILLS else ""
    roll = fight.rules.checks.check(creature, SKILLS.get(skill_of(task.what), task.what), task.dc, skill)
    roll.ranked = not task.dc
    return _adjusted(roll, task)


def _is_threatened(fight: Fight, creature: Creature) -> bool:
    return any(other.side != creature.side and other.able for other in fight.creatures)


def _make(fight: Fight, creature: Creature, task: Task, taking: int = 0) -> Roll:
    roll = _set_up(fight, creature, task)
    if not taking:
        return rolls.make(fight, roll)
    if _is_threatened(fight, creature):
        raise InputError(f"{creature.name} cannot take {taking} with a foe about. Leave that out, and roll.")
    if taking == 20 and task.what in MISHAPS and task.what != "spot":
        raise InputError(f"a failed {task.what} check has its price, so nobody can take 20. Take 10, or roll.")
    roll.passive = True
    for rule in creature.hooks.before_check:
        rule.before_check(fight, roll)
    fight.rules.stacking.stack(roll, roll.modifiers or [])
    roll.bonus += roll.sum_of(TO_ROLL)
    roll.dc += roll.sum_of(TO_TARGET)
    roll.show(taking)
    fight.emit(events.TAKES_10_OR_20, roll)
    return roll


def _judge(fight: Fight, roll: Roll, height: int) -> int:
    """Tells how it went, lets a climber fall from that height, and returns the critical."""
    if degree := fight.rules.checks.degree(roll):
        fight.emit(DEGREE, degree)
    falls = roll.margin <= -5 and roll.skill in ("climb", "balance") and height > 0
    critical = critical_check(fight, roll, falls)
    if falls:
        fight.emit(FALLS, roll.roller, height)
        fight.rules.falling.fall(fight, roll.roller, height + 10 * (critical < 0 and roll.skill == "climb"))
    return critical


def _spend_rounds(fight: Fight, rounds: int) -> None:
    if fight.outcome is Outcome.CAMP:
        pass_time(fight, -(-rounds // fight.rules.actions.rounds_a_minute))


def _travel(fight: Fight, creature: Creature, task: Task, feet: int) -> int:
    """A long climb or swim, at half speed. Returns the rounds that it took."""
    pace = max(5, speed_of(creature) // 2)
    if not _is_threatened(fight, creature) and _make(fight, creature, task, 10).success:
        fight.emit(events.COVERS_DISTANCE, creature, feet, -(-feet // pace))
        return -(-feet // pace)
    gone = rounds = 0
    while gone < feet and rounds < _MAX_ROUNDS:
        rounds += 1
        roll = _make(fight, creature, task)
        gone += pace * roll.success * (2 if _judge(fight, roll, gone) > 0 else 1)
        if roll.margin <= -5:
            return rounds
    fight.emit(events.COVERS_DISTANCE, creature, min(gone, feet), rounds)
    return rounds


def _contest(fight: Fight, one: Task, other: Task, taking: int) -> list[Creature]:
    """Each of the first side against the best of the second. Returns those of the first that win."""

    def rank(roll: Roll) -> tuple[int, int]:
        return roll.total, roll.bonus

    made = [_make(fight, creature, one, taking) for creature in one.creatures]
    best = max((_make(fight, creature, other) for creature in other.creatures), key=rank)
    judged: list[Roll] = []
    winners: list[Creature] = []
    for own in made:
        mine, theirs = own, best
        while rank(mine) == rank(theirs):
            fight.emit(TIE_ROLLED_AGAIN)
            mine, theirs = _make(fight, own.roller, one), _make(fight, best.roller, other)
        winner, loser = (mine, theirs) if rank(mine) > rank(theirs) else (theirs, mine)
        margin = winner.total - loser.total
        degree = ", a perfect success" if margin >= 20 else ", a greater success" if margin >= 10 else ""
        fight.emit(events.WINS_OPPOSED_CHECK, winner.roller, loser.roller, margin, degree)
        for roll, rival in ((mine, theirs), (theirs, mine)):
            if roll not in judged:
                judged.append(roll)
                critical_contest(fight, roll, rival, roll is winner)
        winners += [own.roller] * (winner is mine)
    return winners


@gm_command("check")
def check(
    fight: Fight,
    names: Sequence[Creature],
    skill: Annotated[str, OneOf(_skills)],
    dc: int = 0,
    take_10: bool = False,
    take_20: bool = False,
    using_ability: Annotated[str, OneOf(_other_abilities)] = "",
    called: Circumstances = Circumstances(),
    distance: Annotated[int, After("for")] = 0,
    height: Annotated[int, After("at")] = 0,
    rivals: Annotated[Sequence[Creature], After("against")] = (),
    rival_skill: Annotated[str, After("against"), OneOf(_skills)] = "",
    rival_using: Annotated[str, After("against"), OneOf(_other_abilities)] = "",
    rival_called: Annotated[Circumstances, After("against")] = Circumstances(),
) -> None:
    """Call for a check: against a DC, opposed, or for a long climb or swim."""
    for feet in (distance, height):
        if not 0 <= feet <= _MAX_WAY:
            raise InputError(f"{feet} ft is out of range for one task. Give from 0 to {_MAX_WAY:,}.")
    if rival_skill and not rivals:
        raise InputError("a rival is missing. Write it as in 'check vet1 spot against ogre1 hide'.")
    taking = 20 if take_20 else 10 if take_10 else 0
    task = _check_task(fight, names, skill, 0 if rivals else dc, using_ability, called)
    if rivals:
        _contest(fight, task, _check_task(fight, rivals, rival_skill or skill, 0, rival_using, rival_called), taking)
    elif distance:
        if task.what not in ("climb", "swim") or not task.dc:
            raise InputError("a distance is for a climb or a swim, as in 'check vet1 climb 15 for 120 ft'.")
        _spend_rounds(fight, max([0, *(_travel(fight, creature, task, distance) for creature in task.creatures)]))
    else:
        for creature in task.creatures:
            roll = _make(fight, creature, task, taking)
            if task.dc:
                _judge(fight, roll, height)
    if taking == 20:
        fight.emit(events.TAKES_20_TIMES_AS_LONG)
        _spend_rounds(fight, 20)


@gm_command("save")
def save(
    fight: Fight,
    names: Sequence[Creature],
    saving_throw: Annotated[str, OneOf([*SAVE_ABILITY, "poison"])],
    dc: int = 0,
    using_ability: Annotated[str, OneOf(_other_abilities)] = "",
    called: Circumstances = Circumstances(),
) -> None:
    """Call for a saving throw, by any edition's name for it."""
    what = "fortitude" if saving_throw == "poison" else saving_throw
    task = Task(names, what, dc, _ability(fight, using_ability, SaveAbilities.id), called)
    for creature in names:
        roll = rolls.saving(fight, creature, Save(what, dc or NO_DC), None, saving_throw)
        roll.ranked = not dc
        rolls.make(fight, _adjusted(roll, task))


@gm_command("chase")
def chase(
    fight: Fight,
    quarry: Sequence[Creature],
    pursuers: Annotated[Sequence[Creature], After("by")],
    all_day: bool = False,
) -> None:
    """Settle a pursuit: by speed and then Dexterity, or over a day by Constitution."""
    if any(each in pursuers for each in quarry):
        raise InputError("nobody chases itself. Write it as in 'chase goblin by party'.")
    if unable := [each.name for each in (*quarry, *pursuers) if each.status is not Status.UP]:
        raise InputError(f"{unable[0]} cannot run. Name only those who can.")
    fastest = max(map(speed_of, pursuers))
    matched = [each for each in quarry if all_day or speed_of(each) == fastest]
    rivals = [each for each in pursuers if all_day or speed_of(each) == fastest]
    one, other = (Task(side, "con" if all_day else "dex", 0, "", Circumstances()) for side in (matched, rivals))
    winners = _contest(fight, one, other, 0) if matched else []
    for creature in quarry:
        escapes = creature in winners if creature in matched else speed_of(creature) > fastest
        why = "" if creature in matched else f"{speed_of(creature)} ft against {fastest} ft"
        fight.emit(events.CHASE_ENDS, creature, escapes, why)
        if fight.outcome is Outcome.CAMP:
            continue
        if escapes:
            fight.leave(creature, Presence.FLED)
        elif creature.presence is Presence.FLED:
            creature.presence, fight.outcome, fight.shifted = Presence.HERE, Outcome.UNDECIDED, True
