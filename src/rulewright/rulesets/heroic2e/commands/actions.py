"""What a creature can be told to do: declare a feat, ready, hide, mount, or fight hand to hand."""

from __future__ import annotations

from typing import Annotated

from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.errors import InputError, suggest
from rulewright.rulesets.commands import (
    Spelled,
    Suggest,
    Verb,
    action,
)
from rulewright.rulesets.heroic2e.rules.declaring import Declare
from rulewright.rulesets.heroic2e.rules.hiding import Hide
from rulewright.rulesets.heroic2e.rules.initiative import AlternatingSides, Ready
from rulewright.rulesets.heroic2e.rules.maneuvers import HandToHand, Maneuver
from rulewright.rulesets.heroic2e.rules.mounts import MountIfWilling
from rulewright.rulesets.targets import default_target


def _declarable(fight: Fight, creature: Creature | None) -> dict[str, Declare]:
    offered = [each for rule in creature.hooks.commands for each in rule.commands(fight, creature)] if creature else []
    return {command.name: command for command in offered if isinstance(command, Declare)}


@action("declare")
def declare(fight: Fight, creature: Creature, feat: Annotated[str, Suggest(_declarable)]) -> Command:
    """Declare a daring feat, an epic feat, aim or a volley for the next attack."""
    known = _declarable(fight, creature)
    for name, command in known.items():
        if name.startswith(feat):
            return command
    fix = suggest(feat, known) if known else "It has no feats or features to declare."
    raise InputError(f"{creature.name} cannot declare '{feat}'. {fix}")


@action("ready", needs=AlternatingSides.id)
def ready(fight: Fight, creature: Creature) -> Command:
    """Give up this turn for one that comes first next round."""
    return Ready(creature.index)


@action("hide")
def hide(
    fight: Fight,
    creature: Creature,
    dc: int = 0,
    in_woods: Annotated[bool, Spelled("in woods", "in the woods", "woods")] = False,
) -> Command:
    """Hide with a Stealth check. The DC is 8 with no foe within 75 ft."""
    return Hide(creature.index, dc, in_woods)


@action("mount")
def mount(fight: Fight, creature: Creature, steed: Creature) -> Command:
    """Get into the saddle, in place of the turn's move."""
    return MountIfWilling(creature.index, steed.index)


def _maneuver(name: str, summary: str) -> Verb:
    def command(fight: Fight, creature: Creature, target: Creature | None = None) -> Command:
        return Maneuver(creature.index, name, (target or default_target(fight, creature)).index)

    command.__doc__ = f"{summary}, in place of one attack."
    return action(name, needs=HandToHand.id)(command)


tackle = _maneuver("tackle", "Dive at a foe to bring it down")
plow = _maneuver("plow", "Drive a foe back 5 ft, and follow")
grapple = _maneuver("grapple", "Take hold of a foe")
shove = _maneuver("shove", "Push a foe back")
knockdown = _maneuver("knockdown", "Knock a foe down")
throw = _maneuver("throw", "Throw a foe, as a wrestler")
