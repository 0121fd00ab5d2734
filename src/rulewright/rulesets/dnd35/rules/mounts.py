"""Fighting from the saddle. The mount moves on a turn of its own, just before its rider's.

The source of a rider's effect is its mount, and that of a mount's its rider.
"""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import MakeAttack, out_of_reach
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import MOUNTED
from rulewright.engine.movement import shift, speed_of
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends
from rulewright.errors import InputError
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.actions import lacks_move_action, spend_move_action, value_of
from rulewright.rulesets.dnd35.rules.initiative import RIDDEN
from rulewright.rulesets.dnd35.rules.movement import CHARGING, RUNNING, double_damage
from rulewright.space.grid import Grid

_CARRIED: Final = "_carried"
"""Its value is how far the mount has moved since its rider last acted."""
_CARRIED_INTO_CHARGE: Final = "_carried into a charge"


def _partner(fight: Fight, creature: Creature, name: str) -> Creature | None:
    effect = creature.effect(name)
    return None if effect is None or effect.source < 0 else fight.creatures[effect.source]


def _seat(fight: Fight, rider: Creature, mount: Creature) -> None:
    """It may act from any square of its mount's, so it is kept in the one nearest to a foe."""
    space, best, least = fight.space, mount.place, 10_000
    for square in space.squares_of(mount, mount.place) if isinstance(space, Grid) else []:
        for foe in fight.creatures:
            if foe.side != rider.side and foe.standing and space.distance_at(rider, square, foe) < least:
                best, least = square, space.distance_at(rider, square, foe)
    space.put(fight, rider, best)
    rider.height = mount.height


def put_in_saddle(fight: Fight, rider: Creature, mount: Creature) -> None:
    fight.add_effect(rider, Effect(MOUNTED, mount.index))
    fight.add_effect(mount, Effect(RIDDEN, rider.index))
    _seat(fight, rider, mount)
    fight.emit(events.MOUNTS, rider, mount)


class Mount(Command):
    def __init__(self, actor: int, mount: int) -> None:
        super().__init__(actor)
        self.mount = mount

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        mount = fight.creatures[self.mount]
        if creature.has(MOUNTED) or creature.has(RIDDEN) or mount.has(RIDDEN) or mount.has(MOUNTED):
            return "one of them is part of a mounted pair already"
        if mount.side != creature.side or not mount.able or mount.sheet.size <= creature.sheet.size:
            return "a mount has to be a willing creature that is larger than its rider"
        return lacks_move_action(fight, creature) or out_of_reach(fight, creature, mount, 5)

    def run(self, fight: Fight) -> None:
        spend_move_action(fight, fight.creatures[self.actor])
        put_in_saddle(fight, fight.creatures[self.actor], fight.creatures[self.mount])

    def words(self, fight: Fight) -> str:
        return f"mount {fight.creatures[self.mount].name}"


class Dismount(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return lacks_move_action(fight, creature)

    def run(self, fight: Fight) -> None:
        spend_move_action(fight, fight.creatures[self.actor])
        fight.remove_effect(fight.creatures[self.actor], MOUNTED)

    def words(self, fight: Fight) -> str:
        return "dismount"


class Mounted(Rule):
    order: ClassVar[int] = -1

    slows = 0

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        mount = _partner(fight, creature, MOUNTED)
        if mount is not None:
            _seat(fight, creature, mount)
        if creature.has(_CARRIED_INTO_CHARGE):
            fight.add_effect(creature, Effect(CHARGING, ends=Ends.TURN_START, clock=creature.index))

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, MakeAttack) and value_of(creature, _CARRIED) > 5:
            melee = not creature.sheet.routines[command.routine].attacks[command.attack].normal_range
            if melee and command.cost(creature) is Cost.FURTHER_ATTACK:
                return "a rider whose mount has moved more than 5 ft makes one melee attack"
        return ""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        rider, mount = strike.roller, _partner(fight, strike.roller, MOUNTED)
        if mount is None:
            return
        if not strike.melee:
            if mount.has(RUNNING):
                strike.add(-8, "mount running")
            elif value_of(rider, _CARRIED) > speed_of(mount):
                strike.add(-4, "mount's double move")
            return
        if strike.target.sheet.size < mount.sheet.size and not strike.target.has(MOUNTED):
            strike.add(1, MOUNTED)
        if rider.has(_CARRIED_INTO_CHARGE) and not strike.occasion:
            strike.occasion = "charge"

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if strike.occasion == "charge" and "lance" in strike.attack.tags:
            double_damage(fight, strike, "a lance at the charge")

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Dismount(creature.index)]

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if not creature.standing:
            fight.remove_effect(creature, MOUNTED)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, MOUNTED)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if effect.source >= 0:
            mount = fight.creatures[effect.source]
            fight.remove_effect(mount, RIDDEN)
            fight.emit(events.DISMOUNTS, creature)
            for place in fight.space.beside(fight, creature, mount)[:1] if fight.space.is_map else []:
                shift(fight, creature, place)


class Ridden(Rule):
    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        rider = _partner(fight, creature, RIDDEN)
        if rider is None:
            return
        _seat(fight, rider, creature)
        fight.add_effect(rider, Effect(_CARRIED, value=creature.moved, ends=Ends.TURN_END, clock=rider.index))
        if creature.has(CHARGING):
            fight.add_effect(rider, Effect(_CARRIED_INTO_CHARGE, ends=Ends.TURN_END, clock=rider.index))

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if not creature.standing:
            fight.remove_effect(creature, RIDDEN)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if effect.source >= 0:
            fight.remove_effect(fight.creatures[effect.source], MOUNTED)


def _conditions() -> dict[str, Rule]:
    return {MOUNTED: Mounted(), RIDDEN: Ridden()}


class Rides(Rule):
    """`rides horse`: it begins each fight on the first ally of that name that is free."""

    def __init__(self, words: list[str]) -> None:
        if not words:
            raise InputError("it needs the name of an ally, as in 'rides warhorse'.")
        self.mount = " ".join(words)

    def conditions(self) -> dict[str, Rule]:
        return _conditions()

    def start_of_fight(self, fight: Fight, creature: Creature) -> None:
        for ally in fight.creatures:
            if ally.side == creature.side and ally is not creature and self.mount in ally.name.lower():
                if ally.standing and creature.standing and not (ally.has(RIDDEN) or creature.has(MOUNTED)):
                    put_in_saddle(fight, creature, ally)


class Mounts(Rule):
    id: ClassVar[str] = "dnd35.base.mounted"
    summary: ClassVar[str] = "A mount acts on its rider's count, and carries it."

    def conditions(self) -> dict[str, Rule]:
        return _conditions()
