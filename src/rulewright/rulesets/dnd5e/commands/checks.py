"""The checks that the GM calls for, besides `check` and `save`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from rulewright.engine import rolls
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.rulesets.circumstances import Circumstances
from rulewright.rulesets.commands import (
    After,
    OneOf,
    gm_command,
)
from rulewright.rulesets.dnd5e.rules import events, sight
from rulewright.rulesets.dnd5e.rules.checks import SKILLS, contest

_TESTS = (*SKILLS, *ABILITIES)
_Skill = Annotated[str, OneOf(tuple(SKILLS))]


@gm_command("contest")
def call_contest(
    fight: Fight,
    name: Creature,
    skill: Annotated[str, OneOf(_TESTS)],
    rival: Annotated[Creature, After("against")],
    rival_skill: Annotated[str, After("against"), OneOf(_TESTS)] = "",
) -> None:
    """Call for opposed checks. The higher total wins, and a tie changes nothing."""
    rival_skill = rival_skill or skill
    for what in (skill, rival_skill):
        if refusal := fight.rules.checks.refuses(what):
            raise InputError(f"{refusal}. Call for saves instead.")
    lead = contest(fight, name, skill, rival, rival_skill)
    fight.emit(events.CONTEST_DECIDED, [name if lead > 0 else rival] if lead else [])


def _by_sense(fight: Fight, sense: str, names: Sequence[Creature], skill: str, dc: int, called: Circumstances) -> None:
    for creature in names:
        roll = fight.rules.checks.check(creature, SKILLS[skill], dc, skill)
        roll.at_stake = sense
        roll.ranked = not dc
        rolls.make(fight, called.applied_to(roll))


@gm_command("spot")
def spot(
    fight: Fight,
    names: Sequence[Creature],
    skill: _Skill = "perception",
    dc: int = 0,
    called: Circumstances = Circumstances(),
) -> None:
    """Call for a check that depends on sight."""
    _by_sense(fight, sight.SIGHT, names, skill, dc, called)


@gm_command("listen")
def listen(
    fight: Fight,
    names: Sequence[Creature],
    skill: _Skill = "perception",
    dc: int = 0,
    called: Circumstances = Circumstances(),
) -> None:
    """Call for a check that depends on hearing."""
    _by_sense(fight, sight.HEARING, names, skill, dc, called)
