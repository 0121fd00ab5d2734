"""What rules of several editions ask before they advise."""

from __future__ import annotations

from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight


def foes_of(fight: Fight, creature: Creature) -> list[Creature]:
    return [other for other in fight.opposing(creature) if other.standing]


def if_legal(fight: Fight, creature: Creature, command: Command) -> Command | None:
    return None if command.obstacle(fight, creature) else command


def first_legal(fight: Fight, creature: Creature, commands: list[Command]) -> Command | None:
    for command in commands:
        if not command.obstacle(fight, creature):
            return command
    return None
