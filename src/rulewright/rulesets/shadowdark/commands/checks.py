"""Contests, and any die with advantage or disadvantage."""

from __future__ import annotations

import re
from typing import Annotated

from rulewright.engine import rolls
from rulewright.engine.chance import CHECK
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.rulesets.commands import After, Dice, OneOf, Suggest, gm_command
from rulewright.rulesets.names import creature_names, creatures_named
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.checks import CONTEST, TASKS, roll_die

_STATS = {**{stat: stat for stat in ABILITIES}, **TASKS}


def _rivals(fight: Fight, text: str, usual: str) -> dict[Creature, str]:
    """A stat goes for the names after it or, if the text ends with one, for those before it."""
    parts = re.split(rf"\b({'|'.join(_STATS)})\b", re.sub(r"\b(against|and|vs)\b", "", text))
    groups, stats = [part.split() for part in parts[::2]], parts[1::2]
    stats = [usual, *stats] if groups[-1] else stats
    return {
        each: stat
        for names, stat in zip(groups, stats, strict=False)
        if names
        for each in creatures_named(fight, names)
    }


@gm_command("contest")
def contest(
    fight: Fight,
    name: Creature,
    stat: Annotated[str, OneOf(_STATS)],
    rivals: Annotated[str, After("against", "vs"), Suggest(creature_names)],
) -> None:
    """The highest check wins. Rivals may use another stat: against ogre dex."""
    left = {name: stat} | _rivals(fight, rivals, stat)
    if len(left) < 2:
        raise InputError("a contest needs two names or more, as in 'contest ann str against ogre dex'.")
    while len(left) > 1:
        totals = {}
        for creature, used in left.items():
            roll = fight.rules.checks.check(creature, _STATS[used], 0, used if used in TASKS else CONTEST)
            roll.ranked = True
            totals[creature] = rolls.make(fight, roll).total
        left = {creature: used for creature, used in left.items() if totals[creature] == max(totals.values())}
        fight.emit(events.CONTEST_DECIDED, [] if len(left) > 1 else list(left))


@gm_command("throw")
def throw(fight: Fight, dice: Dice, advantage: bool = False, disadvantage: bool = False) -> None:
    """Roll any dice, with advantage or disadvantage on each."""
    thrown, *more = dice
    if more or not 0 < thrown.count <= 100:
        raise InputError("give up to 100 dice of one sort, as in 'throw d6 advantage'.")
    faces = [roll_die(fight, NOBODY, CHECK, thrown.sides, advantage - disadvantage) for _ in range(thrown.count)]
    fight.emit(events.DICE_ROLLED, thrown, sum(faces) + thrown.plus)
