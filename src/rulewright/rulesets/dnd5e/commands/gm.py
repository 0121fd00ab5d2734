"""The GM's changes to the scene."""

from __future__ import annotations

from typing import Annotated, Literal

from rulewright.engine.fight import Fight
from rulewright.rulesets.commands import (
    OneOf,
    gm_command,
)
from rulewright.rulesets.dnd5e.rules import events, sight
from rulewright.rulesets.dnd5e.rules.legendary import AWAY_FROM_LAIR


@gm_command("light")
def light(fight: Fight, level: Annotated[str, OneOf(tuple(sight.LIGHTS))]) -> None:
    """Change the light on the whole scene."""
    sight.set_light(fight, sight.LIGHTS[level])
    fight.emit(events.LIGHT_SET, level)


@gm_command("lair")
def lair(fight: Fight, state: Literal["on", "off"]) -> None:
    """Switch lair actions on or off."""
    fight.set(AWAY_FROM_LAIR, int(state == "off"))
    fight.emit(events.LAIR_SET, state)
