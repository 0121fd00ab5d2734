"""A thief's skills, and the pursuit of one who has fled."""

from __future__ import annotations

from typing import Annotated

from rulewright.engine.chance import CHECK, INITIATIVE
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.downtime import pass_time
from rulewright.engine.effects import Effect
from rulewright.engine.events import FALLS
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.movement import speed_of
from rulewright.errors import InputError
from rulewright.rulesets import camp
from rulewright.rulesets.circumstances import Circumstances
from rulewright.rulesets.commands import After, OneOf, Sheets, gm_command
from rulewright.rulesets.revised1e.characters import thieving
from rulewright.rulesets.revised1e.characters.stats import total, written
from rulewright.rulesets.revised1e.commands.limits import bounded
from rulewright.rulesets.revised1e.rules import events, tables
from rulewright.rulesets.revised1e.rules.conditions import Maneuvers
from rulewright.rulesets.revised1e.rules.movement import Sprinting, gain_in_pursuit, keeps_sprinting, quickened

_LEAD = declare("feet ahead", Reset.FIGHT, Audience.PLAYERS)
_FREE_RUN = 100
"""The minutes that a sprint outside a fight lasts with no check."""
_STEALTH = ("move silently", "hide in shadows")


@gm_command("try")
def try_skill(
    fight: Fight,
    sheets: Sheets,
    name: Creature,
    skill: Annotated[str, OneOf(thieving.SKILLS)],
    height: Annotated[int, After("at")] = 0,
    called: Circumstances = Circumstances(),
) -> None:
    """Roll a thief's or a monk's skill: try tia climb walls at 20 -10 wet."""
    role = "thief" if "thief" in name.sheet.role else "monk" if "monk" in name.sheet.role else ""
    level = tables.class_level(name.sheet, role, name.get(tables.LEVELS_LOST))
    terms = thieving.chance(skill, role, level, name.score("dex"), str(sheets.keys(name).get("race", "")).lower())
    if not terms:
        raise InputError(f"{name.name} cannot {skill} as a thief does. Call for an ability check with 'check'.")
    if called.edges or (bounded(height, 0, 9999, "the height") and skill != "climb walls"):
        raise InputError(
            "only modifiers count here, as in '-10 wet', and a height for climb walls. Leave the rest out."
        )
    terms += [(cause, value if to == TO_ROLL else -value) for to, value, cause in called.modifiers]
    face = fight.chance.die(name.index, CHECK, 100)
    success = face <= total(terms)
    fight.emit(events.SKILL_ROLLED, name, skill, face, total(terms), written(terms), success)
    if skill in _STEALTH:
        fight.remove_effect(name, "hidden")
        if success:
            fight.add_effect(name, Effect("hidden"))
            fight.emit(events.BECOMES, name, "hidden")
    elif height and not success:
        fight.emit(FALLS, name, height)
        fight.rules.falling.fall(fight, name, height)


@gm_command("pursue", needs=Maneuvers.id)
def pursue(fight: Fight, fugitive: Creature, pursuer: Annotated[Creature, After("with", "by")]) -> None:
    """Play one round of a chase. One that is caught is back in the fight."""
    if fugitive.presence is not Presence.FLED:
        raise InputError(f"{fugitive.name} has not fled. Name one that has.")
    if not pursuer.able or pursuer.side == fugitive.side:
        raise InputError(f"{pursuer.name} cannot give chase. Name a foe of {fugitive.name}'s that can act.")
    ahead, behind = (fight.chance.die(each.index, INITIATIVE, 10) for each in (fugitive, pursuer))
    lead = max(0, fugitive.get(_LEAD) + gain_in_pursuit(ahead, behind) + speed_of(fugitive) - speed_of(pursuer))
    fugitive.set(_LEAD, lead)
    fight.emit(events.PURSUED, fugitive, ahead, pursuer, behind, lead)
    if fight.outcome is not Outcome.UNDECIDED:
        pass_time(fight, 1)
    if not lead:
        fugitive.presence = Presence.HERE
        beside = fight.space.beside(fight, fugitive, pursuer) if fight.space.is_map else []
        fight.space.put(fight, fugitive, next(iter(beside), pursuer.place))
        fight.emit(events.BECOMES, fugitive, "caught")
        fight.judge()


@gm_command("run", needs=Maneuvers.id)
def run(fight: Fight, runner: Creature, minutes: int) -> None:
    """Sprint outside a fight. After 100 minutes, each takes a check."""
    if fight.outcome is not Outcome.CAMP:
        raise InputError(f"a fight is on. Use 'declare {runner.name.lower()} sprint'.")
    if reason := Sprinting().refuses(fight, runner, None):
        raise InputError(f"{runner.name} cannot sprint: {reason}. Use 'wait' for the time that it walks.")
    done = 0
    while done < bounded(minutes, 1, 1000, "the minutes") and keeps_sprinting(fight, runner, done + 1, _FREE_RUN):
        done += 1
    fight.emit(events.SPRINTS, runner, done * quickened(speed_of(runner), 3), done)
    camp.wait(fight, done)
