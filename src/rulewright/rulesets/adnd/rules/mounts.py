"""Riding. A mount moves on its own turn, and carries its rider."""

from __future__ import annotations

from rulewright.engine.basic_commands import out_of_reach
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.ground import MOUNTED
from rulewright.rulesets.common.rules.saddle import (
    RIDDEN,
    InSaddle,
    UnderSaddle,
    cannot_ride,
    partner,
    put_in_saddle,
    seat,
)


class Mount(Command):
    def __init__(self, actor: int, mount: int) -> None:
        self.actor = actor
        self.mount = mount

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        mount = fight.creatures[self.mount]
        has_moved = "getting on or off takes a turn's move" if creature.moved else ""
        return cannot_ride(creature, mount) or has_moved or out_of_reach(fight, creature, mount, 5)

    def run(self, fight: Fight) -> None:
        fight.creatures[self.actor].movement = 0
        put_in_saddle(fight, fight.creatures[self.actor], fight.creatures[self.mount])

    def words(self, fight: Fight) -> str:
        return f"mount {fight.creatures[self.mount].name}"


class Dismount(Command):
    def run(self, fight: Fight) -> None:
        fight.creatures[self.actor].movement = 0
        fight.remove_effect(fight.creatures[self.actor], MOUNTED)

    def words(self, fight: Fight) -> str:
        return "dismount"


class Rider(InSaddle):
    """With no source, the mount is a large one that is not in the fight."""

    def speed(self, creature: Creature, feet: int) -> int:
        saddle = creature.effect(MOUNTED)
        return 0 if saddle is not None and saddle.source >= 0 else feet

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        self.after_move(fight, creature, creature.place)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        mount = partner(fight, creature, MOUNTED)
        if mount is not None:
            seat(fight, creature, mount)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Dismount(creature.index)]


class Ridden(UnderSaddle):
    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        rider = partner(fight, creature, RIDDEN)
        if rider is not None:
            seat(fight, rider, creature)
