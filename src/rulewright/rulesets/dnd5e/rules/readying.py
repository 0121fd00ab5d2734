"""The Ready action: an attack, a power or a move, held until its trigger."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import MakeAttack, Move, UsePower, out_of_reach, unaffordable, unusable
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, can_react, spend_reaction
from rulewright.engine.effects import CONCENTRATING, NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left, speed_of, walk
from rulewright.engine.powers import use_power
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends
from rulewright.rulesets.common.rules.events import TAKES_READIED_ACTION
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.casting import stop_concentrating

READIED: Final = "readied"
WATCHED: Final = "_watched"
RELEASE: Final = Topic("ready", "The trigger has come. Take the readied action?")
TRIGGERS: Final = ("told", "moves", "attacks", "casts")
"""The first waits for the GM's word."""

_ATTACK: Final = 1
_POWER: Final = 2
_MOVE: Final = 3


class Held:
    """What is readied, from its effect's numbers."""

    def __init__(self, creature: Creature) -> None:
        effect = creature.effect(READIED)
        numbers = (0, 0, 0, NOBODY, 0, NOBODY) if effect is None else effect.numbers
        self.sort, self.number, self.part, self.aim, self.trigger, self.subject = numbers


class Ready(Command):
    """With no `subject` any foe sets it off. What is not `aimed` goes for the one that does."""

    def __init__(self, actor: int, held: Command, aimed: bool, trigger: str, subject: int) -> None:
        self.actor = actor
        self.held = held
        self.aimed = aimed
        self.trigger = trigger
        self.subject = subject

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        held = self.held
        if isinstance(held, UsePower):
            power = held.chosen(fight)
            reason = unusable(fight, creature, power) if power.cost is Cost.ACTION else "it does not take one action"
            if reason:
                return f"{creature.name} cannot ready {power.name}: {reason}"
        return unaffordable(fight, creature, Cost.ACTION) or held.objection(fight, creature)

    def run(self, fight: Fight) -> None:
        creature, held = fight.creatures[self.actor], self.held
        fight.rules.actions.spend(creature, Cost.ACTION)
        fight.remove_effect(creature, READIED)
        fight.emit(events.READIES, creature)
        effect = Effect(READIED, self.actor, ends=Ends.TURN_START, clock=self.actor)
        if isinstance(held, MakeAttack):
            effect.numbers = self._numbers(_ATTACK, held.routine, held.attack, held.target)
        elif isinstance(held, Move):
            effect.numbers = self._numbers(_MOVE, held.place, 0, NOBODY)
        elif isinstance(held, UsePower):
            effect.numbers = self._numbers(_POWER, held.power, held.form, held.targets[0])
            power = held.chosen(fight)
            if power.level >= 0:
                fight.rules.casting.pay(fight, creature, power)
                stop_concentrating(fight, creature)
                fight.add_effect(creature, Effect(CONCENTRATING, self.actor))
                effect.parent = CONCENTRATING
        fight.add_effect(creature, effect)
        for other in fight.creatures:
            if _awaits(creature, other):
                fight.add_effect(other, Effect(WATCHED))

    def _numbers(self, sort: int, number: int, part: int, aim: int) -> tuple[int, ...]:
        return (sort, number, part, aim if self.aimed else NOBODY, TRIGGERS.index(self.trigger), self.subject)

    def words(self, fight: Fight) -> str:
        return f"ready {self.held.words(fight)}"


def _awaits(creature: Creature, other: Creature) -> bool:
    held = Held(creature)
    if not held.trigger:
        return False
    return other.side != creature.side if held.subject == NOBODY else other.index == held.subject


class Release(Command):
    def __init__(self, actor: int, target: int = NOBODY) -> None:
        self.actor = actor
        self.target = target

    def _aim(self, fight: Fight, creature: Creature) -> Creature | None:
        index = Held(creature).aim if self.target == NOBODY else self.target
        return None if index == NOBODY else fight.creatures[index]

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.has(READIED):
            return f"{creature.name} has readied nothing"
        if not can_react(creature):
            return f"{creature.name} has no reaction left"
        held = Held(creature)
        sort, number, part = held.sort, held.number, held.part
        if sort == _MOVE:
            return "" if creature.hooks.slowness else f"{creature.name} cannot move"
        aim = self._aim(fight, creature)
        if aim is None:
            return f"{creature.name} needs a target: name one after 'release'"
        if sort == _POWER:
            return out_of_reach(fight, creature, aim, creature.sheet.powers[number].form(part).reach)
        attack = creature.sheet.routines[number].attacks[part]
        return out_of_reach(fight, creature, aim, attack.reach, attack)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        held = Held(creature)
        sort, number, part = held.sort, held.number, held.part
        aim = self._aim(fight, creature)
        spend_reaction(creature)
        fight.emit(TAKES_READIED_ACTION, creature)
        fight.remove_effect(creature, READIED)
        if sort == _MOVE:
            _move(fight, creature, number)
        elif sort == _ATTACK and aim is not None:
            strike_at(fight, creature, aim, creature.sheet.routines[number].attacks[part], "readied")
        elif sort == _POWER and aim is not None:
            power = creature.sheet.powers[number].form(part)
            targets = fight.space.caught(fight, creature, power, aim)
            use_power(fight, creature, replace(power, spends="") if power.level >= 0 else power, targets)

    def words(self, fight: Fight) -> str:
        return "release"


def _move(fight: Fight, creature: Creature, place: int) -> None:
    """As much of the way as its speed allows."""
    movement, moved = creature.movement, creature.moved
    creature.movement = speed_of(creature)
    path = fight.space.path(fight, creature, place)
    while path and not 0 <= fight.space.feet_to(fight, creature, path[-1]) <= feet_left(fight, creature):
        path.pop()
    walk(fight, creature, path)
    creature.movement, creature.moved = movement, moved


class Readied(Rule):
    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if effect.parent:
            stop_concentrating(fight, creature)
        if not any([other.has(READIED) for other in fight.creatures]):
            for other in fight.creatures:
                fight.remove_effect(other, WATCHED)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, READIED)


def _trigger_of(fight: Fight, command: Command) -> str:
    if isinstance(command, UsePower):
        return "casts" if command.chosen(fight).level >= 0 else "attacks"
    return "attacks" if isinstance(command, MakeAttack) else ""


class Watched(Rule):
    """On those whose actions may set off a readied action."""

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        _set_off(fight, creature, "moves")

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        _set_off(fight, creature, _trigger_of(fight, command))


def _set_off(fight: Fight, doer: Creature, trigger: str) -> None:
    for waiter in fight.creatures:
        if _awaits(waiter, doer) and TRIGGERS[Held(waiter).trigger] == trigger:
            release = Release(waiter.index, doer.index if Held(waiter).aim == NOBODY else NOBODY)
            if not release.hindrance(fight, waiter) and fight.offer(waiter, RELEASE, True):
                release.run(fight)
