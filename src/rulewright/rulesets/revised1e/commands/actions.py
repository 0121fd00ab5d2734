"""What a creature can be told to do: its declared maneuver, overcasting and turning undead."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated

from rulewright.engine.basic_commands import UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.errors import InputError
from rulewright.rulesets.adnd.rules.mounts import Mount
from rulewright.rulesets.commands import (
    After,
    Spelled,
    Subcommand,
    Suggest,
    action,
    power_names,
)
from rulewright.rulesets.names import creature_names, creatures_named
from rulewright.rulesets.revised1e.commands.limits import bounded
from rulewright.rulesets.revised1e.rules import casting, turning
from rulewright.rulesets.revised1e.rules.charging import Charge, Charging
from rulewright.rulesets.revised1e.rules.conditions import Maneuvers
from rulewright.rulesets.revised1e.rules.contests import Overrun, Overrunning, Rush, Rushing
from rulewright.rulesets.revised1e.rules.declaring import GRAPPLING
from rulewright.rulesets.revised1e.rules.grappling import Grab, Grabbing
from rulewright.rulesets.revised1e.rules.movement import Flee
from rulewright.rulesets.targets import default_target


def _foe(fight: Fight, creature: Creature, declared: str = "") -> Creature:
    """For when none is named: the one that the maneuver was declared against, or else the one it grapples with."""
    for name in (declared, GRAPPLING):
        effect = creature.effect(name)
        if effect and effect.source >= 0 and (name == declared or fight.creatures[effect.source].standing):
            return fight.creatures[effect.source]
    return default_target(fight, creature)


@action("charge", needs=Maneuvers.id)
def charge(fight: Fight, creature: Creature, target: Creature | None = None) -> Command:
    """Make the charge that was declared."""
    return Charge(creature.index, (target or _foe(fight, creature, Charging.name)).index)


@action("flee", needs=Maneuvers.id)
def flee(fight: Fight, creature: Creature) -> Command:
    """Run from the fight. Each foe in reach has a free attack."""
    return Flee(creature.index)


@action("grapple", needs=Maneuvers.id)
def grapple(fight: Fight, creature: Creature, target: Creature | None = None) -> Command:
    """Take hold of a foe. Then: pummel, overbear, pin or escape."""
    return Grab(creature.index, (target or _foe(fight, creature, Grabbing.name)).index)


@action("rush", needs=Maneuvers.id)
def rush(
    fight: Fight, creature: Creature, target: Creature | None = None, lines: Annotated[int, After("lines")] = 1
) -> Command:
    """Drive a foe back with an opposed check."""
    target = target or _foe(fight, creature, Rushing.name)
    return Rush(creature.index, target.index, bounded(lines, 1, 100, "the lines"))


@action("overrun", needs=Maneuvers.id)
def overrun(
    fight: Fight,
    creature: Creature,
    targets: Sequence[Creature] = (),
    next_line: Annotated[str, After("then"), Suggest(creature_names)] = "",
) -> Command:
    """Break through lines of foes: overrun orc1 orc2 then orc3 then ogre."""
    lines = [targets or [_foe(fight, creature, Overrunning.name)]]
    lines += [creatures_named(fight, names.split()) for names in next_line.split(" then ") if names]
    return Overrun(creature.index, [[foe.index for foe in line] for line in lines])


@action("overcast")
def overcast(
    fight: Fight,
    creature: Creature,
    spell: Annotated[Subcommand, Suggest(power_names)],
    from_book: Annotated[bool, Spelled("from book", "from the book")] = False,
) -> Command:
    """Cast with no slot, and pay in hit points: overcast sleep on orcs."""
    command = spell.read(creature, "cast")
    if not isinstance(command, UsePower):
        raise InputError(f"that spell is not on {creature.name}'s sheet. Cast it with 'cast', and use 'damage'.")
    return casting.Overcast(command, from_book)


@action("turn", "turn undead")
def turn(fight: Fight, creature: Creature, target: Creature | None = None) -> Command:
    """Turn the undead within 60 ft."""
    for at, power in enumerate(creature.sheet.powers):
        if power.name == turning.TURN_UNDEAD:
            return UsePower(creature.index, at, [(target or _foe(fight, creature)).index])
    raise InputError(f"{creature.name} cannot turn undead. A cleric can, or one with the trait 'turn undead'.")


@action("mount")
def mount(fight: Fight, creature: Creature, steed: Creature) -> Command:
    """Climb onto a larger ally, in place of the round's move."""
    return Mount(creature.index, steed.index)
