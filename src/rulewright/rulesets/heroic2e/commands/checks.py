"""Commands for skills: checks with help and recovery, contests, speeches and tending."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from rulewright.engine import rolls
from rulewright.engine.chance import HEALING, Purpose
from rulewright.engine.creature import Creature, Status
from rulewright.engine.d20 import Roll, new_roll
from rulewright.engine.damage import heal, inflict
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.sheet import ABILITIES, Ends
from rulewright.errors import InputError
from rulewright.rulesets.circumstances import Circumstances
from rulewright.rulesets.commands import After, OneOf, gm_command
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.falling import impact
from rulewright.rulesets.common.rules.morale import can_break
from rulewright.rulesets.heroic2e.characters.stats import SAME_AS
from rulewright.rulesets.heroic2e.commands.exploring import counts_toward_challenge, tally_challenge
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.ability_scores import strength, wins_contest
from rulewright.rulesets.heroic2e.rules.checks import INSPIRED, SKILLS, USUAL_DC, check_of, degrees
from rulewright.rulesets.heroic2e.rules.hiding import RANGERS_CHANCES, lacks_rangers_stealth, passes_unseen, sneaks
from rulewright.rulesets.heroic2e.rules.luck import roll_hero_die, second_try
from rulewright.rulesets.heroic2e.rules.morale import check_morale
from rulewright.rulesets.heroic2e.rules.stats import ROUNDS_A_MINUTE

_DIFFICULTY = Purpose("difficulty")
_SPEECHES = "speeches made"
_PATIENTS = "patients tended"
_TENDED = "tended today"
_MAX_PATIENTS = 6
_SUBJECTS = (*ABILITIES, *SKILLS)
_STATED_DC = {"climbing": 10, "contacts": 9, "forgery": 10, "gambling": 15, "perception": 10, "stealth": 8}
_HELPED_BY = After("helped by", "helped")


def _check_helper(helper: Creature, creature: Creature, skill: str) -> None:
    if helper is creature or not helper.able:
        raise InputError(f"{helper.name} cannot help. Name another who is able to.")
    if not (degrees(helper, skill) or skill in helper.sheet.skills):
        raise InputError(f"{helper.name} has no degree in {skill}. If another skill bears on it, add 'with' and that.")


@gm_command("try")
def try_(
    fight: Fight,
    name: Creature,
    skill: Annotated[str, OneOf([*_SUBJECTS, "parkour", "juggling", *RANGERS_CHANCES])],
    ability: Annotated[str, OneOf(ABILITIES)] = "",
    dc: int = 0,
    random: bool = False,
    called: Circumstances = Circumstances(),
    level: bool = False,
    hero_die: bool = False,
    wilderness: bool = False,
    magic: bool = False,
    recovery: bool = False,
    target: Annotated[Creature | None, After("on")] = None,
    helper: Annotated[Creature | None, _HELPED_BY] = None,
    helper_skill: Annotated[str, _HELPED_BY, OneOf(_SUBJECTS)] = "",
) -> None:
    """Call for a check with any ability, help, the hero die or a recovery roll."""
    if skill in RANGERS_CHANCES:
        if reason := lacks_rangers_stealth(name):
            raise InputError(f"{reason}. Try stealth.")
        if any((ability, dc, random, called.edges, level, hero_die, magic, recovery, helper)):
            raise InputError(f"{skill} is a chance in 100. Add only 'wilderness', or a modifier such as +10.")
        sneaks(fight, name, skill, wilderness, called.applied_to(new_roll(name, "check", "", 0, skill)).sum_of(TO_ROLL))
        return
    parkour = skill == "parkour"
    if parkour and "uncanny agility" not in name.sheet.traits:
        raise InputError(f"parkour needs uncanny agility, which {name.name} lacks. Try climbing.")
    if ability and skill in ABILITIES:
        raise InputError("a check is of one ability. Give a skill before the second, or leave that out.")
    skill = SAME_AS.get(skill, skill)
    if helper is not None:
        _check_helper(helper, name, helper_skill or skill)
    counts = counts_toward_challenge(fight, name, skill)
    if random:
        dc = fight.chance.total(NOBODY, _DIFFICULTY, 2, 8) + 5
    dc = dc or (10 + target.sheet.level if target and skill == "monster lore" else _STATED_DC.get(skill, USUAL_DC))

    def attempt() -> Roll:
        plain = fight.rules.checks.check(name, ability, dc, skill) if ability else check_of(fight, name, skill, dc)
        roll = called.applied_to(plain)
        roll.source, roll.magical = target, magic
        roll.add(name.sheet.level if level else 0, "level")
        roll.add(roll_hero_die(fight, name) if hero_die else 0, "hero die")
        roll.add(3 if wilderness and skill == "stealth" and passes_unseen(name) else 0, "pass unseen")
        if helper is not None:
            roll.advantage(f"{helper.name}'s help")
        return rolls.make(fight, roll)

    roll = attempt()
    if counts:
        tally_challenge(fight, skill, roll.success)
    if roll.success or roll.doomed:
        return
    if parkour:
        fight.emit(events.HAS_TO_GET_DOWN, name)
        if roll.natural == 1:
            inflict(fight, impact(fight, name, 1, 6))
    elif recovery and roll.natural == 1:
        fight.emit(events.NO_RECOVERY)
    elif recovery:
        fight.emit(events.RECOVERY, attempt().success)


def _contest_bonus(fight: Fight, creature: Creature, what: str) -> int:
    if what in SKILLS:
        return check_of(fight, creature, what, 0).sum_of(TO_ROLL)
    return strength(creature) if what == "str" else creature.score(what)


@gm_command("contest")
def contest(
    fight: Fight,
    name: Creature,
    skill: Annotated[str, OneOf(_SUBJECTS)] = "",
    *,
    rival: Annotated[Creature, After("against")],
    rival_skill: Annotated[str, After("against"), OneOf(_SUBJECTS)] = "",
) -> None:
    """An opposed check of a skill or an ability score: the first to three wins."""
    if not (skill or rival_skill):
        raise InputError("an ability or a skill is missing. Give one, such as dex or climbing.")
    skill, rival_skill = skill or rival_skill, rival_skill or skill
    if (skill in SKILLS) != (rival_skill in SKILLS):
        raise InputError("a skill's bonus is no match for a whole score. Give two skills, or two abilities.")
    wins_contest(fight, name, _contest_bonus(fight, name, skill), rival, _contest_bonus(fight, rival, rival_skill))


def count_today(fight: Fight, creature: Creature, name: str) -> int:
    """Adds one, and returns how many there were before it."""
    earlier = creature.effect(name)
    count = earlier.value if earlier else 0
    fight.add_effect(creature, Effect(name, value=count + 1, ends=Ends.REST))
    return count


@gm_command("orate")
def orate(fight: Fight, speaker: Creature, dc: int = USUAL_DC, against_foes: bool = False) -> None:
    """Make a speech that inspires allies, or makes foes check morale."""
    roll = check_of(fight, speaker, "oration", dc)
    roll.add(-3 * count_today(fight, speaker, _SPEECHES), "earlier speeches")
    if not rolls.make(fight, roll).success:
        return
    for other in foes_of(fight, speaker) if against_foes else fight.side(speaker.side):
        if against_foes and can_break(other):
            check_morale(fight, other)
        elif not against_foes and other is not speaker and other.standing:
            fight.add_effect(other, Effect(INSPIRED, speaker.index, ends=Ends.ROUND_END, left=60 * ROUNDS_A_MINUTE))
            fight.emit(events.INSPIRED, other)


@gm_command("tend")
def tend(fight: Fight, healer: Creature, patients: Sequence[Creature]) -> None:
    """Heal 1d3+1 by natural healing, once a day for each of up to six patients."""
    if not degrees(healer, "natural healing"):
        raise InputError(f"{healer.name} has no degree in natural healing. Name one who has.")
    if fight.outcome is Outcome.UNDECIDED:
        raise InputError("natural healing has to wait for the end of the fight. For the dying, use 'aid'.")
    for patient in patients:
        if patient.status is Status.DYING:
            raise InputError(f"{patient.name} is dying, and has a check to make first. Use 'aid'.")
        if patient.has(_TENDED):
            raise InputError(f"{patient.name} has been tended today. Wait for a night's rest.")
        if count_today(fight, healer, _PATIENTS) >= _MAX_PATIENTS:
            raise InputError(f"{healer.name} can tend only {_MAX_PATIENTS} in a day. Wait for a night's rest.")
        fight.add_effect(patient, Effect(_TENDED, ends=Ends.REST))
        face = fight.chance.die(healer.index, HEALING, 3)
        heal(fight, patient, second_try(fight, healer, HEALING, 3, face) + 1)
