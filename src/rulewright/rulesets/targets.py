"""What a command is aimed at, and with, where the GM has not said."""

from __future__ import annotations

from rulewright.engine.attack_names import full_name
from rulewright.engine.basic_commands import MakeAttack
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Cost
from rulewright.errors import InputError, suggest
from rulewright.rulesets.commands import attack_names
from rulewright.rulesets.names import matching
from rulewright.tactics.targets import ANY_DISTANCE, pick_target


def default_target(fight: Fight, creature: Creature, named: Creature | None = None) -> Creature:
    """The one that tactics would pick, among those beside it if there are any."""
    target = named or pick_target(fight, creature, 5) or pick_target(fight, creature, ANY_DISTANCE)
    if target is None:
        raise InputError(f"{creature.name} has no foe left. Name a target.")
    return target


def attack_on(fight: Fight, creature: Creature, target: Creature | None, typed: str) -> MakeAttack:
    foe, names = default_target(fight, creature, target), attack_names(fight, creature)
    every = [
        MakeAttack(creature.index, number, at, foe.index)
        for number, routine in enumerate(creature.sheet.routines)
        for at in range(len(routine.attacks))
    ]
    if not every:
        raise InputError(f"{creature.name} has no attacks. Deal its damage with 'damage'.")
    full = [full_name(attack) for routine in creature.sheet.routines for attack in routine.attacks]
    named = [every[at] for at in matching(typed, names) or matching(typed, full)] if typed else every
    if not named:
        raise InputError(f"{creature.name} has no attack '{typed}'. {suggest(typed, names)}")
    # Whatever is legal comes first, and of that the routine under way.
    return min(named, key=lambda c: (bool(c.obstacle(fight, creature)), c.cost(creature) is not Cost.FURTHER_ATTACK))
