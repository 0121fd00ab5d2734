"""What a creature may be told to do."""

from __future__ import annotations

from typing import Annotated, Literal

from rulewright.engine.basic_commands import MakeAttack, Move, UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.movement import speed_of
from rulewright.errors import InputError
from rulewright.rulesets.commands import (
    After,
    Square,
    Subcommand,
    Suggest,
    action,
)
from rulewright.rulesets.dnd5e.rules import combat_actions
from rulewright.rulesets.dnd5e.rules.grappling import Drag, Grapple, Shove
from rulewright.rulesets.dnd5e.rules.readying import TRIGGERS, Ready, Release
from rulewright.rulesets.names import creature_names, take_creature
from rulewright.rulesets.targets import default_target


@action("disengage")
def disengage(fight: Fight, creature: Creature) -> Command:
    """Provoke no opportunity attacks for the rest of the turn."""
    return combat_actions.Disengage(creature.index)


@action("dodge")
def dodge(fight: Fight, creature: Creature) -> Command:
    """Give attackers disadvantage, and gain advantage on Dexterity saves."""
    return combat_actions.Dodge(creature.index)


@action("hide")
def hide(fight: Fight, creature: Creature) -> Command:
    """Roll Stealth against the foes' passive Perception."""
    return combat_actions.Hide(creature.index)


@action("search")
def search(fight: Fight, creature: Creature) -> Command:
    """Roll Perception against every hidden foe and trap."""
    return combat_actions.Search(creature.index)


@action("assist")
def assist(
    fight: Fight, creature: Creature, ally: Creature, foe: Annotated[Creature | None, After("against")] = None
) -> Command:
    """Help: advantage on the ally's next check, or its next attack on that foe."""
    return combat_actions.Help(creature.index, ally.index, foe.index if foe else NOBODY)


@action("grapple")
def grapple(fight: Fight, creature: Creature, target: Creature | None = None) -> Command:
    """Try to grab a foe, in place of one attack."""
    return Grapple(creature.index, default_target(fight, creature, target).index)


@action("drag")
def drag(fight: Fight, creature: Creature, place: Annotated[Square, After("to")]) -> Command:
    """Move, and bring the grappled along."""
    return Drag(creature.index, place)


@action("shove")
def shove(
    fight: Fight, creature: Creature, target: Creature | None = None, how: Literal["prone", "away"] = "prone"
) -> Command:
    """Try to knock a foe prone or push it 5 ft, in place of one attack."""
    return Shove(creature.index, default_target(fight, creature, target).index, how == "away")


@action("interact", "interact with")
def interact(fight: Fight, creature: Creature, object_: str = "an object", as_action: bool = False) -> Command:
    """Handle an object. The first in a turn is free, and a second takes the action."""
    return combat_actions.UseObject(creature.index, object_, as_action)


def _trigger(fight: Fight, words: list[str]) -> tuple[str, int]:
    """What is waited for, and of whom. Any other words leave the moment to the GM."""
    *who, trigger = words or ["moves"]
    if trigger not in TRIGGERS:
        return "told", NOBODY
    if " ".join(who) in ("", "a foe", "any foe", "foe", "anyone"):
        return trigger, NOBODY
    try:
        return trigger, take_creature(fight, who[who[0] == "the" :])[0].index
    except InputError:
        return "told", NOBODY


def _triggers(fight: Fight, actor: Creature | None) -> list[str]:
    return [f"{who} {what}" for who in ("foe", *creature_names(fight)) for what in TRIGGERS if what != "told"]


@action("ready")
def ready(
    fight: Fight,
    creature: Creature,
    command: Subcommand,
    trigger: Annotated[str, After("when"), Suggest(_triggers)] = "",
) -> Command:
    """Hold an attack, a power or a move until someone moves, attacks or casts."""
    typed = command.tokens
    # A readied move has the creature's whole speed, whatever is left of this turn's.
    movement, creature.movement = creature.movement, speed_of(creature)
    try:
        held = command.read(creature)
    finally:
        creature.movement = movement
    if isinstance(held, UsePower):
        aimed = "on" in typed or "at" in typed or held.chosen(fight).helpful
    elif isinstance(held, MakeAttack | Move) and not isinstance(held, Drag):
        aimed = typed[1:2] not in ([], ["with"])
    else:
        raise InputError("only an attack, a power or a move can be readied. Write it as in 'ready attack'.")
    event, subject = _trigger(fight, trigger.split())
    return Ready(creature.index, held, aimed, event, subject)


@action("release")
def release(fight: Fight, creature: Creature, target: Creature | None = None) -> Command:
    """Take a readied action now."""
    return Release(creature.index, target.index if target else NOBODY)
