"""Traps: noticing one, disarming it and saving against it are three separate tests."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import unaffordable
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.fight import Fight
from rulewright.engine.powers import resolve
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Power
from rulewright.engine.use import Use
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.checks import passive

SLEIGHT_OF_HAND_DISARMS: Final = "dnd5e.bg3.disarm"
ROLLED_PERCEPTION: Final = "dnd5e.bg3.auto-perception"
_HIDDEN: Final = 0
_NOTICED: Final = 1
_SPENT: Final = 2
_NEAR: Final = 10
_STATE: Final = declare("trap: {}", Reset.FIGHT, Audience.GM)
_LOOKED_FOR: Final = declare("looked for {}", Reset.FIGHT, Audience.GM)


class Trap(Rule):
    """Lies in wait for the party. Once noticed it can be stepped round."""

    for_one_fight: ClassVar[bool] = True

    def __init__(self, power: Power, place: int, notice_dc: int, disarm_dc: int) -> None:
        self.power = power
        self.place = place
        self.notice_dc = notice_dc
        self.disarm_dc = disarm_dc
        self.state = _STATE.of(power.name)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        if creature.side != PARTY or fight.get(self.state) != _HIDDEN:
            return
        low, high = min(origin, creature.place), max(origin, creature.place)
        if low - _NEAR <= self.place <= high + _NEAR and self._glimpses(fight, creature):
            self.reveal(fight, creature)
        elif low <= self.place <= high:
            fight.set(self.state, _SPENT)
            fight.emit(events.SETS_OFF_TRAP, creature, self.power.name)
            resolve(fight, Use(None, self.power, [creature]))

    def _glimpses(self, fight: Fight, creature: Creature) -> bool:
        if ROLLED_PERCEPTION not in fight.rules.switches:
            return passive(fight, creature, "perception") >= self.notice_dc
        looked = _LOOKED_FOR.of(self.power.name)
        if creature.get(looked):
            return False
        creature.set(looked, 1)
        return rolls.check(fight, creature, "wis", self.notice_dc, "perception").success

    def searched(self, fight: Fight, creature: Creature, total: int) -> None:
        if creature.side == PARTY and fight.get(self.state) == _HIDDEN and total >= self.notice_dc:
            self.reveal(fight, creature)

    def reveal(self, fight: Fight, creature: Creature) -> None:
        fight.set(self.state, _NOTICED)
        fight.emit(events.NOTICES_TRAP, creature, self.power.name)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Disarm(creature.index, self)] if creature.side == PARTY else []


class Disarm(Command):
    def __init__(self, actor: int, trap: Trap) -> None:
        self.actor = actor
        self.trap = trap

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        state, name = fight.get(self.trap.state), self.trap.power.name
        if state != _NOTICED:
            return f"nobody has noticed {name}" if state == _HIDDEN else f"{name} is harmless now"
        feet = fight.space.feet_to(fight, creature, self.trap.place)
        return f"{name} is {feet} ft away" if feet > 5 else unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        skill = "sleight of hand" if SLEIGHT_OF_HAND_DISARMS in fight.rules.switches else "thieves' tools"
        if rolls.check(fight, creature, "dex", self.trap.disarm_dc, skill).success:
            fight.set(self.trap.state, _SPENT)
            fight.emit(events.DISARMS_TRAP, creature, self.trap.power.name)

    def words(self, fight: Fight) -> str:
        return f"disarm {self.trap.power.name}"
