"""What a creature can be told to do in every edition."""

from __future__ import annotations

from typing import Annotated

from rulewright.abilities.reading.phrases import number, one_of
from rulewright.engine.basic_commands import Dash, Flee, GiveAid, Move, StandUp, UsePower, usable_form
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.ground import NOWHERE
from rulewright.engine.movement import feet_left
from rulewright.engine.powers import FOR_THE_DEAD
from rulewright.engine.sheet import Power
from rulewright.errors import InputError, suggest
from rulewright.rulesets.commands import (
    After,
    Suggest,
    action,
    attack_names,
    power_names,
)
from rulewright.rulesets.names import creature_names, creatures_named, handle, matching, take_creature
from rulewright.rulesets.targets import attack_on, default_target
from rulewright.space.aiming import caught_at
from rulewright.space.flight import LEGS, Fly
from rulewright.space.grid import Grid
from rulewright.table.commands.improvised import EXAMPLE, cast_by_name
from rulewright.table.parser import FILLERS
from rulewright.table.powers import beneficiaries, fallen_friends, power_named, takes_a_square, teleports
from rulewright.tactics.areas import ways_to_lay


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
    """Use a power or spell, on creatures or at a square. 'on only' catches no more."""
    powers, typed, aims = creature.sheet.powers, power.split(), targets.split()
    if not level and (labels := {form.label for each in powers for form in each.forms}.intersection(typed)):
        level = min(labels)
        typed.remove(level)
    index = power_named(fight, creature, typed)
    if level and index is None:
        return cast_by_name(fight, creature, [*typed, "level", *level.split(), *["on"] * bool(aims), *aims])
    # With no `on`, the name may be followed by its targets.
    while index is None and not targets and len(typed) > 1:
        aims.insert(0, typed.pop())
        index = power_named(fight, creature, typed)
    if index is None:
        fix = suggest(power, power_names(fight, creature), f"Give its stats: {EXAMPLE}")
        raise InputError(f"{creature.name} has no power '{power}'. {fix}")
    form = _form(powers[index], level.split()[0]) if level else max(0, usable_form(fight, creature, powers[index]))
    chosen, places = powers[index].form(form), _squares(fight, aims)
    if not places:
        return UsePower(creature.index, index, _targets(fight, creature, chosen, aims), form)
    return UsePower(creature.index, index, _targets_at(fight, creature, chosen, places[0]), form, places)


def _squares(fight: Fight, aims: list[str]) -> list[int]:
    """One, or a wall's two ends. A creature's name comes before a square's."""
    names = [word for word in aims if word not in ("to", "and")]
    taken = {name.lower().replace(" ", "") for name in creature_names(fight, None)}
    places = [fight.space.find(word) for word in names if word not in taken] if fight.space.is_map else []
    return places if 0 < len(places) == len(names) <= 2 and NOWHERE not in places else []


def _targets_at(fight: Fight, creature: Creature, power: Power, place: int) -> list[int]:
    if not takes_a_square(creature, power):
        raise InputError(f"{power.name} is aimed at creatures, and not at a square. Name them.")
    if teleports(creature, power):
        return [creature.index]
    if power.shape and isinstance(fight.space, Grid):
        return [each.index for each in caught_at(fight.space, fight, creature, power, place)]
    return []


def _targets(fight: Fight, creature: Creature, power: Power, aims: list[str]) -> list[int]:
    if aims == ["nobody"] and power.shape:
        return []
    if FOR_THE_DEAD in power.tags and (dead := fallen_friends(fight, creature)):
        named = matching(" ".join(aims), [each.name for each in dead]) if aims else [0]
        named = [at for at, each in enumerate(dead) if [handle(each)] == aims] or named
        if len(named) == 1:
            return [dead[named[0]].index]
    only = aims[:1] == ["only"]
    aims = aims[only:]
    if aims:
        targets = creatures_named(fight, aims)
    else:
        targets = beneficiaries(fight, creature, power) if power.helpful else [default_target(fight, creature)]
    if (power.shape and fight.space.is_map and len(targets) == 1 and not only) or not (aims or power.helpful):
        targets = ways_to_lay(fight, creature, power, targets[0])[0]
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
