"""Withdrawing, fleeing, sprinting and the slower paces."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import END_TURN, Dash, Move, unaffordable
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left, speed_of
from rulewright.engine.sheet import Cost, Ends
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.declaring import (
    DECLARED,
    Costs,
    Maneuver,
    melee_routine,
    move_cost,
    nearest_foe,
)
from rulewright.rulesets.revised1e.rules.tables import BULKY, is_trained

FASTEST: Final = 240
"""In feet a round: neither a charge nor a sprint takes a creature past it."""
FREE_SPRINT: Final = 5
BLOCKED: Final = "blocked"
_SPRINTED: Final = "_rounds sprinted"

_WITHDRAW: Final = Topic("withdraw", "Withdraw this round?")
_BLOCK: Final = Topic("block", "Block the foe from following?")
_SPRINT: Final = Topic("sprint", "Sprint this round?")
TOPICS: Final[tuple[Topic, ...]] = (_WITHDRAW, _BLOCK, _SPRINT)


def quickened(feet: int, halves: int) -> int:
    return max(feet, min(FASTEST, feet * halves // 2))


def gain_in_pursuit(fugitive: int, pursuer: int) -> int:
    """In feet, from their initiatives."""
    return 10 * max(0, pursuer - fugitive)


def undeclared(creature: Creature, condition: str, verb: str) -> str:
    if creature.has(condition):
        return ""
    return f"that has to be declared first, with 'declare {creature.name.lower()} {verb}'"


def is_engaged(fight: Fight, creature: Creature) -> bool:
    return fight.space.engaged or fight.space.hemmed_in(fight, creature)


def without_moving(costs: Costs) -> Costs:
    return [cost for cost in costs if not cost[0].startswith("moving")]


class Withdrawing(Maneuver):
    verb: ClassVar[str] = "withdraw"
    name: ClassVar[str] = "withdrawing"
    topic: ClassVar[Topic | None] = _WITHDRAW
    aimed: ClassVar[bool] = True

    def refuses(self, fight: Fight, creature: Creature, foe: Creature | None) -> str:
        if not creature.hooks.slowness:
            return f"{creature.name} cannot move"
        return "" if foe is not None and fight.space.distance(creature, foe) <= 10 else "no foe is that near"

    def costs(self, fight: Fight, creature: Creature, usual: Costs) -> Costs:
        return move_cost(fight, speed_of(creature) // 3, speed_of(creature)) + without_moving(usual)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.movement = speed_of(creature) // 3

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        too_far = isinstance(command, Move) and (
            creature.moved + fight.space.feet_to(fight, creature, command.place) > speed_of(creature) // 3
        )
        return "a withdrawal is a third of a move at most" if too_far or isinstance(command, Dash) else ""

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        foe = self.aim(fight, creature)
        if foe is None or not foe.standing or foe.has(BLOCKED):
            return
        for ally in fight.side(creature.side):
            if ally is not creature and ally.able and fight.space.distance(ally, foe) <= 5:
                if fight.offer(ally, _BLOCK, True):
                    fight.add_effect(foe, Effect(BLOCKED, ally.index, ends=Ends.TURN_END, clock=foe.index))
                    fight.emit(events.BLOCKS, ally, foe)
                    return

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        foe = self.aim(fight, creature)
        if planned is not END_TURN or creature.moved or foe is None:
            return None
        move = Move(creature.index, fight.space.away(fight, creature, foe, feet_left(fight, creature)))
        return None if move.place == creature.place or move.obstacle(fight, creature) else move


class Flee(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.hooks.slowness:
            return f"{creature.name} cannot move"
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        for foe in self._opponents(fight, creature):
            routine = melee_routine(foe, foe.get(DECLARED) - 1)
            if foe.able and routine >= 0 and creature.standing:
                attack = foe.sheet.routines[routine].attacks[0]
                if fight.space.reaches(foe, foe.place, creature, attack):
                    fight.emit(events.FREE_ATTACK, foe)
                    strike_at(fight, foe, creature, attack, "opportunity")
        if creature.able:
            fight.leave(creature, Presence.FLED)
            fight.emit(events.RUNS_AWAY, creature, speed_of(creature))

    def _opponents(self, fight: Fight, creature: Creature) -> list[Creature]:
        """Where it is not known who is beside whom, only the one that it is paired with."""
        if not fight.space.engaged:
            return foes_of(fight, creature)
        effect = creature.effect(Fleeing.name)
        foe = nearest_foe(fight, creature) if effect is None or effect.source < 0 else fight.creatures[effect.source]
        return [] if foe is None else [foe]

    def words(self, fight: Fight) -> str:
        return "flee"


class Fleeing(Maneuver):
    verb: ClassVar[str] = "flee"
    name: ClassVar[str] = "fleeing the fight"
    aimed: ClassVar[bool] = True
    takes: ClassVar[str] = "none"
    segment: ClassVar[int] = 1

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Flee(creature.index)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        command = Flee(creature.index)
        return END_TURN if command.obstacle(fight, creature) else command


def keeps_sprinting(fight: Fight, creature: Creature, rounds: int, free: int) -> bool:
    """Each round beyond the free ones takes a check."""
    beyond = rounds - free * (1 + is_trained(creature, "endurance"))
    if beyond <= 0:
        return True
    roll = fight.rules.checks.check(creature, "con", 0, "sprinting")
    roll.add(-(3 * beyond // (1 + is_trained(creature, "distance running"))), f"round {rounds}")
    if not rolls.make(fight, roll).success:
        state = "exhausted" if creature.has("fatigued") else "fatigued"
        fight.add_effect(creature, Effect(state, ends=Ends.REST))
        fight.emit(events.BECOMES, creature, state)
    return not creature.has("exhausted")


class Sprinting(Maneuver):
    verb: ClassVar[str] = "sprint"
    name: ClassVar[str] = "sprinting"
    topic: ClassVar[Topic | None] = _SPRINT

    def refuses(self, fight: Fight, creature: Creature, foe: Creature | None) -> str:
        if not is_trained(creature, "sprinting"):
            return "that takes the sprinting proficiency"
        if creature.sheet.facts.get(BULKY):
            return "nobody can sprint in bulky armor"
        return f"{creature.name} is exhausted" if creature.has("exhausted") else ""

    def advised(self, fight: Fight, creature: Creature, foe: Creature) -> bool:
        return not creature.has("fatigued") and fight.space.distance(creature, foe) > 2 * speed_of(creature)

    def speed(self, creature: Creature, feet: int) -> int:
        return quickened(feet, 4)

    def declared(self, fight: Fight, creature: Creature, foe: Creature | None) -> None:
        so_far = creature.effect(_SPRINTED)
        rounds = 1 if so_far is None else so_far.value + (so_far.left < 2)
        fight.add_effect(creature, Effect(_SPRINTED, value=rounds, ends=Ends.ROUND_END, left=2))
        if not keeps_sprinting(fight, creature, rounds, FREE_SPRINT):
            fight.remove_effect(creature, self.name)


class Sneaking(Maneuver):
    verb: ClassVar[str] = "sneak"
    name: ClassVar[str] = "moving silently"

    def refuses(self, fight: Fight, creature: Creature, foe: Creature | None) -> str:
        role = creature.sheet.role
        return "" if "thief" in role or "monk" in role else "only a thief or a monk can move silently"

    def speed(self, creature: Creature, feet: int) -> int:
        return feet // 3


class Climbing(Maneuver):
    verb: ClassVar[str] = "climb"
    name: ClassVar[str] = "climbing"

    def speed(self, creature: Creature, feet: int) -> int:
        return feet // 10
