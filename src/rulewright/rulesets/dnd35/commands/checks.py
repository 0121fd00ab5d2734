"""The checks and saves that the GM calls for."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rulewright.engine import rolls
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.downtime import pass_time
from rulewright.engine.events import DEGREE, FALLS
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_ROLL, TO_TARGET
from rulewright.engine.movement import speed_of
from rulewright.engine.sheet import ABILITIES, Save
from rulewright.errors import InputError, suggest
from rulewright.rulesets.circumstances import Circumstances, take_circumstances
from rulewright.rulesets.common.rules.checks import SAVE_ABILITY
from rulewright.rulesets.common.rules.events import TIE_ROLLED_AGAIN
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.checks import (
    MISHAPS,
    SKILLS,
    SaveAbilities,
    SkillAbilities,
    critical_check,
    swap_ability,
)
from rulewright.rulesets.old_commands import Ruling, Words

_SPELLED = dict(
    zip(("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), ABILITIES, strict=True)
)
_SPELLED |= {"fort": "fortitude", "ref": "reflex", "poison": "fortitude"}
_LONGEST_WAY = 5000
_MOST_ROUNDS = 1000


@dataclass
class Task:
    creatures: list[Creature]
    what: str
    dc: int
    using: str
    circumstances: Circumstances


def _task(fight: Fight, words: Words, known: list[str], variant: str, example: str) -> Task:
    words.tokens, circumstances = take_circumstances(words.tokens)
    tokens, dc, using = [_SPELLED.get(token, token) for token in words.tokens if token != "dc"], 0, ""
    if "using" in tokens:
        at = tokens.index("using")
        using, tokens = "".join(tokens[at + 1 : at + 2]), tokens[:at] + tokens[at + 2 :]
        if using not in ABILITIES:
            raise InputError(f"'{using}' is not an ability. {suggest(using, ABILITIES)}")
        if variant not in fight.rules.switches:
            raise InputError(f"another ability is a variant. Switch it on with --with {variant}.")
    if len(tokens) > 2 and re.fullmatch(r"\d{1,3}", tokens[-1], re.A):
        dc = int(tokens.pop())
    if len(tokens) < 2:
        raise InputError(f"say who rolls what, as in '{example}'.")
    at = next((at for at in range(1, len(tokens)) if " ".join(tokens[at:]) in known), len(tokens) - 1)
    what, words.tokens = " ".join(tokens[at:]), tokens[:at]
    if what not in known:
        raise InputError(f"'{what}' is not something to roll here. {suggest(what, known)}")
    return Task(words.creatures(), what, dc, using, circumstances)


def _check_task(fight: Fight, words: Words) -> Task:
    return _task(fight, words, [*ABILITIES, *SKILLS], SkillAbilities.id, "check vet1 climb 15")


def _adjusted(roll: Roll, task: Task) -> Roll:
    if task.using:
        swap_ability(roll, task.using)
    return task.circumstances.applied_to(roll)


def _set_up(fight: Fight, creature: Creature, task: Task) -> Roll:
    skill = task.what if task.what in SKILLS else ""
    roll = fight.rules.checks.check(creature, SKILLS.get(task.what, task.what), task.dc, skill)
    roll.ranked = not task.dc
    return _adjusted(roll, task)


def _is_pressed(fight: Fight, creature: Creature) -> bool:
    return any(other.side != creature.side and other.able for other in fight.creatures)


def _make(fight: Fight, creature: Creature, task: Task, taking: int = 0) -> Roll:
    roll = _set_up(fight, creature, task)
    if not taking:
        return rolls.make(fight, roll)
    if _is_pressed(fight, creature):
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
    if not _is_pressed(fight, creature) and _make(fight, creature, task, 10).success:
        fight.emit(events.COVERS_DISTANCE, creature, feet, -(-feet // pace))
        return -(-feet // pace)
    gone = rounds = 0
    while gone < feet and rounds < _MOST_ROUNDS:
        rounds += 1
        roll = _make(fight, creature, task)
        gone += pace * roll.success * (2 if _judge(fight, roll, gone) > 0 else 1)
        if roll.margin <= -5:
            return rounds
    fight.emit(events.COVERS_DISTANCE, creature, min(gone, feet), rounds)
    return rounds


def _contest(fight: Fight, one: Task, other: Task, taking: int) -> None:
    """Each of the first side against the best of the second."""

    def rank(roll: Roll) -> tuple[int, int]:
        return roll.total, roll.bonus

    made = [_make(fight, creature, one, taking) for creature in one.creatures]
    best = max((_make(fight, creature, other) for creature in other.creatures), key=rank)
    for own in made:
        mine, theirs = own, best
        while rank(mine) == rank(theirs):
            fight.emit(TIE_ROLLED_AGAIN)
            mine, theirs = _make(fight, own.roller, one), _make(fight, best.roller, other)
        winner, loser = (mine, theirs) if rank(mine) > rank(theirs) else (theirs, mine)
        margin = winner.total - loser.total
        degree = ", a perfect success" if margin >= 20 else ", a greater success" if margin >= 10 else ""
        fight.emit(events.WINS_OPPOSED_CHECK, winner.roller, loser.roller, margin, degree)


def _feet(words: Words, word: str) -> int:
    """`for 120 ft` or `at 30 ft`, wherever it stands."""
    found = re.search(rf" {word} (\d{{1,9}})(?: ft| feet)\b", " ".join(words.tokens), re.A)
    if found is None:
        return 0
    if int(found[1]) > _LONGEST_WAY:
        raise InputError(f"{found[1]} ft is too far for one task. Give at most {_LONGEST_WAY:,}.")
    words.tokens = " ".join(words.tokens).replace(found[0], "").split()
    return int(found[1])


def _check(fight: Fight, words: Words) -> None:
    taking = int(words.one_of(("take 10", "take 20"), "take 0").split()[1])
    way, height = _feet(words, "for"), _feet(words, "at")
    rivals = words.after("against")
    task = _check_task(fight, words)
    if rivals.tokens:
        task.dc = 0
        _contest(fight, task, _check_task(fight, rivals), taking)
    elif way:
        if task.what not in ("climb", "swim") or not task.dc:
            raise InputError("a distance is for a climb or a swim, as in 'check vet1 climb 15 for 120 ft'.")
        _spend_rounds(fight, max([0, *(_travel(fight, creature, task, way) for creature in task.creatures)]))
    else:
        for creature in task.creatures:
            roll = _make(fight, creature, task, taking)
            if task.dc:
                _judge(fight, roll, height)
    if taking == 20:
        fight.emit(events.TAKES_20_TIMES_AS_LONG)
        _spend_rounds(fight, 20)


def _save(fight: Fight, words: Words) -> None:
    task = _task(fight, words, list(SAVE_ABILITY), SaveAbilities.id, "save vet1 reflex 15")
    for creature in task.creatures:
        rolls.make(fight, _adjusted(fight.rules.checks.save(creature, Save(task.what, task.dc)), task))


RULINGS = (
    Ruling(
        "check NAMES SKILL [DC] [take 10|20] [using ABILITY] [for|at N ft] [[dc]+2 CAUSE] [against NAMES SKILL]",
        _check,
    ),
    Ruling("save NAMES SAVE [DC] [using ABILITY] [[dc]+2 CAUSE]", _save),
)
