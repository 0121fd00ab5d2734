"""The Ready action: an attack, a power or a move, held until its trigger."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine.attacks import strike_at
from rulewright.engine.chooser import Topic
from rulewright.engine.commands import Command, MakeAttack, Move, UsePower, out_of_reach, unaffordable, unusable
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left, speed_of, walk
from rulewright.engine.powers import use_power
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends
from rulewright.rulesets.dnd5e.rules.actions import can_react, spend_reaction
from rulewright.rulesets.dnd5e.rules.casting import CONCENTRATING, stop_concentrating

READIED: Final = "readied"
WATCHED: Final = "_watched"
RELEASE: Final = Topic("ready", "The trigger has come. Take the readied action?")
TRIGGERS: Final = ("told", "moves", "attacks", "casts")
"""The first waits for the GM's word."""

_ATTACK: Final = 1
_POWER: Final = 2
_MOVE: Final = 3
# What is held is kept in tallies, with 1 added to a creature's index.
_SORT: Final = "_readied sort"
_NUMBER: Final = "_readied number"
_PART: Final = "_readied part"
_AIM: Final = "_readied aim"
_TRIGGER: Final = "_readied trigger"
_SUBJECT: Final = "_readied subject"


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
        fight.tell("{} readies an action", creature.name)
        effect = Effect(READIED, self.actor, ends=Ends.TURN_START, clock=self.actor)
        if isinstance(held, MakeAttack):
            self._note(creature, _ATTACK, held.routine, held.attack, held.target)
        elif isinstance(held, Move):
            self._note(creature, _MOVE, held.place, 0, NOBODY)
        elif isinstance(held, UsePower):
            self._note(creature, _POWER, held.power, held.form, held.targets[0])
            power = held.chosen(fight)
            if power.level >= 0:
                fight.rules.casting.pay(fight, creature, power)
                stop_concentrating(fight, creature)
                fight.add_effect(creature, Effect(CONCENTRATING, self.actor))
                effect.sustained = True
        fight.add_effect(creature, effect)
        for other in fight.creatures:
            if _awaits(creature, other):
                fight.add_effect(other, Effect(WATCHED))

    def _note(self, creature: Creature, sort: int, number: int, part: int, aim: int) -> None:
        creature.set_count(_SORT, sort)
        creature.set_count(_NUMBER, number)
        creature.set_count(_PART, part)
        creature.set_count(_AIM, aim + 1 if self.aimed else 0)
        creature.set_count(_TRIGGER, TRIGGERS.index(self.trigger))
        creature.set_count(_SUBJECT, self.subject + 1)

    def words(self, fight: Fight) -> str:
        return f"ready {self.held.words(fight)}"


def _awaits(creature: Creature, other: Creature) -> bool:
    if not creature.count(_TRIGGER):
        return False
    subject = creature.count(_SUBJECT)
    return other.index == subject - 1 if subject else other.side != creature.side


class Release(Command):
    def __init__(self, actor: int, target: int = NOBODY) -> None:
        self.actor = actor
        self.target = target

    def _aim(self, fight: Fight, creature: Creature) -> Creature | None:
        index = creature.count(_AIM) - 1 if self.target == NOBODY else self.target
        return None if index == NOBODY else fight.creatures[index]

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.has(READIED):
            return f"{creature.name} has readied nothing"
        if not can_react(creature):
            return f"{creature.name} has no reaction left"
        sort, number, part = creature.count(_SORT), creature.count(_NUMBER), creature.count(_PART)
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
        sort, number, part = creature.count(_SORT), creature.count(_NUMBER), creature.count(_PART)
        aim = self._aim(fight, creature)
        spend_reaction(creature)
        fight.tell("{} takes its readied action", creature.name)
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
        for tally in (_SORT, _NUMBER, _PART, _AIM, _TRIGGER, _SUBJECT):
            creature.set_count(tally, 0)
        if effect.sustained:
            stop_concentrating(fight, creature)
        if not any([other.has(READIED) for other in fight.creatures]):
            for other in fight.creatures:
                fight.remove_effect(other, WATCHED)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, READIED)


def _deed(fight: Fight, command: Command) -> str:
    if isinstance(command, UsePower):
        return "casts" if command.chosen(fight).level >= 0 else "attacks"
    return "attacks" if isinstance(command, MakeAttack) else ""


class Watched(Rule):
    """On those whose deeds may set off a readied action."""

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        _set_off(fight, creature, "moves")

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        _set_off(fight, creature, _deed(fight, command))


def _set_off(fight: Fight, doer: Creature, deed: str) -> None:
    for waiter in fight.creatures:
        if _awaits(waiter, doer) and TRIGGERS[waiter.count(_TRIGGER)] == deed:
            release = Release(waiter.index, NOBODY if waiter.count(_AIM) else doer.index)
            if not release.hindrance(fight, waiter) and fight.offer(waiter, RELEASE, True):
                release.run(fight)
