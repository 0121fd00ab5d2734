"""Declaring what a creature will do this round."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight, Outcome
from rulewright.errors import InputError, suggest
from rulewright.rulesets.adnd.commands import take_phrase
from rulewright.rulesets.commands import After, Suggest, gm_command
from rulewright.rulesets.names import take_creature
from rulewright.rulesets.revised1e.commands.limits import bounded
from rulewright.rulesets.revised1e.rules import declaring
from rulewright.rulesets.revised1e.rules.conditions import Maneuvers
from rulewright.rulesets.revised1e.rules.initiative import Segments
from rulewright.rulesets.revised1e.rules.parry import Parrying


def _action_names(creature: Creature) -> list[str]:
    return [declaring.name_of(declaring.action_at(creature, at)) for at in range(declaring.action_count(creature))]


def _plans(fight: Fight, actor: Creature | None) -> list[str]:
    actions = [name for creature in fight.creatures for name in _action_names(creature)]
    return [*(each.verb for each in declaring.maneuvers_in(fight)), *actions]


def _read_plan(fight: Fight, creature: Creature, plan: str, moves: bool) -> declaring.Declaration:
    """Its own actions are read first, as `hold person` is no `hold`."""
    tokens, names = plan.split(), _action_names(creature)
    chosen = take_phrase(tokens, names)
    maneuvers = {each.verb: each for each in declaring.maneuvers_in(fight)}
    maneuver = maneuvers.get(take_phrase(tokens, maneuvers))
    tokens = [token for token in tokens if token not in ("with", "and", "at", "on", "from", "to", "the")]
    foe = declaring.nearest_foe(fight, creature)
    if tokens and maneuver is not None and maneuver.aimed:
        foe, tokens = take_creature(fight, tokens)
    if tokens or not (chosen or maneuver or moves):
        typed = " ".join(tokens)
        raise InputError(f"{creature.name} cannot declare '{typed}'. {suggest(typed, [*names, *maneuvers])}")
    if foe is not None and foe.side == creature.side:
        raise InputError(f"{foe.name} is no foe of {creature.name}'s. Name another.")
    if maneuver is not None and (reason := declaring.refusal(fight, creature, maneuver, foe)):
        raise InputError(f"{creature.name} cannot {maneuver.verb}: {reason}. Declare something else.")
    return declaring.Declaration(names.index(chosen) if chosen else 0, maneuver, foe)


@gm_command("declare", needs=Segments.id)
def declare(
    fight: Fight,
    name: Creature,
    plan: Annotated[str, Suggest(_plans)] = "",
    feet: Annotated[int | None, After("move")] = None,
) -> None:
    """Declare an action, a maneuver and its target: declare ann spear charge orc."""
    if fight.outcome is Outcome.CAMP or not name.standing:
        raise InputError(f"{name.name} is in no fight, so there is nothing to declare.")
    declaration, rule = _read_plan(fight, name, plan, feet is not None), fight.rules.initiative
    declaration.feet = 0 if feet is None else bounded(feet, 1, 10_000, "a move")
    if isinstance(rule, Segments):
        rule.declare(fight, name, declaration)
        return
    declaring.withdraw_declaration(fight, name)
    declaring.record(fight, name, declaration)
    if isinstance(declaration.maneuver, Parrying):
        declaration.maneuver.begin(fight, name)


# The maneuvers can be borrowed without the segments, and are still declared.
declare_maneuver = replace(declare, needs=Maneuvers.id)
