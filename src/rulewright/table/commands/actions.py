"""What a creature can be told to do in every edition."""

from __future__ import annotations

from typing import Annotated

from rulewright.abilities.reading.phrases import number, one_of
from rulewright.engine.basic_commands import Dash, GiveAid, Move, StandUp, UsePower, usable_form
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.events import FLEES
from rulewright.engine.fight import Fight
from rulewright.engine.ground import NOWHERE
from rulewright.engine.movement import feet_left
from rulewright.engine.sheet import Power
from rulewright.errors import InputError, suggest
from rulewright.rulesets.commands import (
    After,
    Suggest,
    action,
    attack_names,
    power_names,
)
from rulewright.rulesets.names import creature_names, creatures_named, matching, take_creature
from rulewright.rulesets.targets import attack_on, default_target
from rulewright.space.flight import LEGS, Fly
from rulewright.space.grid import Grid
from rulewright.table.commands.improvised import EXAMPLE, cast_by_name
from rulewright.table.parser import FILLERS


@action("attack", "attacks")
def attack(
    fight: Fight,
    creature: Creature,
    target: Creature | None = None,
    attack: Annotated[str, After("with"), Suggest(attack_names)] = "",
) -> Command:
    """Make one attack."""
    return attack_on(fight, creature, target, attack)


@action("use", "uses", "cast", "casts")
def use(
    fight: Fight,
    creature: Creature,
    power: Annotated[str, Suggest(power_names)],
    level: Annotated[str, After("level")] = "",
    targets: Annotated[str, After("on", "at"), Suggest(creature_names)] = "",
) -> Command:
    """Use a power, or cast a spell. An area catches no others 'on only NAMES'."""
    powers, names = creature.sheet.powers, power_names(fight, creature)
    typed, aims = power.split(), targets.split()
    if level and not matching(power, names):
        return cast_by_name(fight, creature, [*typed, "level", *level.split(), *["on"] * bool(aims), *aims])
    while not aims and len(typed) > 1 and not matching(" ".join(typed), names):
        length = next((n for n in range(len(typed) - 1, 0, -1) if matching(" ".join(typed[:n]), names)), 1)
        typed, aims = typed[:length], typed[length:]
    if not matching(" ".join(typed), names):
        fix = suggest(" ".join(typed), names, f"Give its stats: {EXAMPLE}")
        raise InputError(f"{creature.name} has no power '{' '.join(typed)}'. {fix}")
    index = matching(" ".join(typed), names)[0]
    form = _form(powers[index], level.split()[0]) if level else max(0, usable_form(fight, creature, powers[index]))
    return UsePower(creature.index, index, _targets(fight, creature, powers[index].form(form), aims), form)


def _targets(fight: Fight, creature: Creature, power: Power, aims: list[str]) -> list[int]:
    if aims == ["nobody"] and power.shape:
        return []
    only = aims[:1] == ["only"]
    aims = aims[only:]
    targets = creatures_named(fight, aims) if aims else [creature if power.helpful else default_target(fight, creature)]
    if (power.shape and fight.space.is_map and len(targets) == 1 and not only) or not (aims or power.helpful):
        targets = fight.space.caught(fight, creature, power, targets[0])
    return [target.index for target in targets]


def _form(power: Power, level: str) -> int:
    for form, each in enumerate(power.forms, 1):
        if level in each.label.split():
            return form
    if level not in (str(power.level), str(power.caster_level)):
        ways = ", ".join(each.label for each in power.forms)
        raise InputError(
            f"{power.name} cannot be cast at level {level}. Leave that out{f', or give: {ways}' if ways else ''}."
        )
    return 0


@action("move", "moves")
def move(
    fight: Fight,
    creature: Creature,
    feet: int | None = None,
    goal: Annotated[str, After("to", "toward", "towards"), Suggest(creature_names)] = "",
    away: bool = False,
) -> Command:
    """Move to a creature or a square, or away from a creature."""
    space, aim = fight.space, [token for token in goal.split() if token not in FILLERS]
    feet = feet_left(fight, creature) if feet is None else number(str(max(0, feet)), 10_000, "a move")
    if not away and len(aim) == 1 and space.find(aim[0]) != NOWHERE:
        return Move(creature.index, space.find(aim[0]))
    other = take_creature(fight, aim)[0] if aim else default_target(fight, creature)
    place = space.away(fight, creature, other, feet) if away else space.toward(fight, creature, other, 5, feet)
    if place == creature.place:
        why = (
            "has no movement left" if not feet else f"can get no {'further from' if away else 'nearer to'} {other.name}"
        )
        raise InputError(f"{creature.name} {why}. 'dash' gives more movement, and 'options' lists what it can do.")
    return Move(creature.index, place)


@action("fly")
def fly(fight: Fight, creature: Creature, legs: Annotated[str, Suggest(LEGS)] = "") -> Command:
    """Fly a course on the map: fly e 15 climb 10 ne 20."""
    grid, tokens = fight.space, [token for token in legs.split() if token not in ("ft", "feet")]
    if not isinstance(grid, Grid):
        raise InputError("flying a course needs a map. Use 'move', and 'set NAME height 20'.")
    if not tokens or len(tokens) % 2 or not all(feet.isascii() and feet.isdecimal() for feet in tokens[1::2]):
        raise InputError(f"give each leg and its feet, as in 'fly e 15 climb 10'. The legs are: {', '.join(LEGS)}.")
    course = [
        (one_of(leg, LEGS, "a leg"), number(feet, 2000, "a leg"))
        for leg, feet in zip(tokens[::2], tokens[1::2], strict=True)
    ]
    return Fly(creature.index, grid, course)


class Flee(Command):
    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.leave(creature, Presence.FLED)
        fight.emit(FLEES, creature)

    def words(self, fight: Fight) -> str:
        return "flee"


@action("dash")
def dash(fight: Fight, creature: Creature) -> Command:
    """Give up the action for more movement."""
    return Dash(creature.index)


@action("stand", "stand up")
def stand(fight: Fight, creature: Creature) -> Command:
    """Get up."""
    return StandUp(creature.index)


@action("aid")
def aid(fight: Fight, creature: Creature, patient: Creature) -> Command:
    """Give first aid to one who is dying."""
    return GiveAid(creature.index, patient.index)


@action("flee")
def flee(fight: Fight, creature: Creature) -> Command:
    """Leave the fight."""
    return Flee(creature.index)
