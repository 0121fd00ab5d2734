"""Traps: noticing one, disarming it and saving against it are three separate tests."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.commands import Command, unaffordable
from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.fight import Fight
from rulewright.engine.powers import Use, resolve
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Power
from rulewright.rulesets.dnd5e.rules.checks import passive

_HIDDEN: Final = 0
_NOTICED: Final = 1
_SPENT: Final = 2
_NEAR: Final = 10


class RolledPerception(Rule):
    id: ClassVar[str] = "dnd5e.bg3.auto-perception"
    summary: ClassVar[str] = "Coming near a hidden trap gives one rolled Perception check, not a passive one."


class SleightOfHandDisarms(Rule):
    id: ClassVar[str] = "dnd5e.bg3.disarm"
    summary: ClassVar[str] = "Disarming a trap is a Sleight of Hand check, with no need of thieves' tools."


class Trap(Rule):
    """Lies in wait for the party. Once noticed it can be stepped round. Its state is one of the GM's tallies."""

    for_one_fight: ClassVar[bool] = True

    def __init__(self, power: Power, place: int, notice_dc: int, disarm_dc: int) -> None:
        self.power = power
        self.place = place
        self.notice_dc = notice_dc
        self.disarm_dc = disarm_dc
        self.state = f"trap: {power.name}"

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        if creature.side != PARTY or fight.count(self.state) != _HIDDEN:
            return
        low, high = min(origin, creature.place), max(origin, creature.place)
        if low - _NEAR <= self.place <= high + _NEAR and self._glimpses(fight, creature):
            self.reveal(fight, creature)
        elif low <= self.place <= high:
            fight.set_count(self.state, _SPENT)
            fight.tell("{} sets off {}", creature.name, self.power.name)
            resolve(fight, Use(None, self.power, [creature]))

    def _glimpses(self, fight: Fight, creature: Creature) -> bool:
        if RolledPerception.id not in fight.rules.switches:
            return passive(fight, creature, "perception") >= self.notice_dc
        looked = f"looked for {self.power.name}"
        if creature.count(looked):
            return False
        creature.set_count(looked, 1)
        return rolls.check(fight, creature, "wis", self.notice_dc, "perception").success

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.set_count(self.state, _HIDDEN)
        creature.set_count(f"looked for {self.power.name}", 0)

    def searched(self, fight: Fight, creature: Creature, total: int) -> None:
        if creature.side == PARTY and fight.count(self.state) == _HIDDEN and total >= self.notice_dc:
            self.reveal(fight, creature)

    def reveal(self, fight: Fight, creature: Creature) -> None:
        fight.set_count(self.state, _NOTICED)
        fight.tell("{} notices {}", creature.name, self.power.name)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Disarm(creature.index, self)] if creature.side == PARTY else []


class Disarm(Command):
    def __init__(self, actor: int, trap: Trap) -> None:
        self.actor = actor
        self.trap = trap

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        state, name = fight.count(self.trap.state), self.trap.power.name
        if state != _NOTICED:
            return f"nobody has noticed {name}" if state == _HIDDEN else f"{name} is harmless now"
        feet = fight.space.feet_to(fight, creature, self.trap.place)
        return f"{name} is {feet} ft away" if feet > 5 else unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        skill = "sleight of hand" if SleightOfHandDisarms.id in fight.rules.switches else "thieves' tools"
        if rolls.check(fight, creature, "dex", self.trap.disarm_dc, skill).success:
            fight.set_count(self.trap.state, _SPENT)
            fight.tell("{} disarms {}", creature.name, self.trap.power.name)

    def words(self, fight: Fight) -> str:
        return f"disarm {self.trap.power.name}"
