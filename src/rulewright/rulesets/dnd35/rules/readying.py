"""Delaying a turn, and readying an action."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls, turns
from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import Dash, MakeAttack, Move, UsePower, unaffordable
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import speed_of
from rulewright.engine.powers import is_spell_like
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends, Power
from rulewright.engine.steps import Step, StepKind
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.advice import foes_of, if_legal
from rulewright.rulesets.common.rules.events import TAKES_READIED_ACTION
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.actions import CombatAction, TargetedAction, until_next_turn, value_of
from rulewright.rulesets.dnd35.rules.casting import concentrate
from rulewright.rulesets.dnd35.rules.counterspells import Counterspell, counter_to
from rulewright.rulesets.dnd35.rules.initiative import (
    AHEAD_OF,
    HELD_BACK,
    InitiativeCount,
    InitiativeEachRound,
    turn_of,
)
from rulewright.rulesets.dnd35.rules.movement import CHARGING, Charge, Run, Withdraw
from rulewright.rulesets.dnd35.rules.nonlethal import NONLETHAL_DAMAGE
from rulewright.rulesets.dnd35.rules.opportunity import FiveFootStep, provoke
from rulewright.rulesets.dnd35.rules.stats import MENACE

DECLINING: Final = "dnd35.ready.decline"
ACT_NOW: Final = Topic("delayed turn", "Take the delayed turn now?")
SPRING: Final = Topic("readied action", "Take the readied action now?")
TRIGGERS: Final = ("acts", "attacks", "casts", "moves", "approaches", "charges")
ANY_FOE: Final = NOBODY
ANYONE: Final = -2
_DELAYING: Final = "delaying"
_READIED: Final = "readied"
_SLIPPED_AWAY: Final = "_slipped away"
_ATTACK: Final = 1
_POWER: Final = 2
_MOVE: Final = 3
_COUNTER: Final = 4


def _hold_back(fight: Fight, creature: Creature) -> None:
    if InitiativeEachRound.id in fight.rules.switches:
        creature.add(HELD_BACK, 1)


class Delay(CombatAction):
    """Until after that creature's turn or, with none named, until it says so."""

    def __init__(self, actor: int, after: int = NOBODY) -> None:
        super().__init__(actor)
        self.after = after

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not isinstance(fight.rules.initiative, InitiativeCount):
            return f"{fight.rules.initiative.id} has no count to delay on"
        if fight.active != self.actor or fight.out_of_turn or creature.moved or not creature.actions:
            return "a turn is delayed at its start, before anything is done"
        return f"{creature.name} cannot wait for itself" if self.after == self.actor else ""

    def perform(self, fight: Fight) -> None:
        self.run(fight)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        until_next_turn(fight, creature, _DELAYING, int(creature.limited), self.after)
        fight.emit(events.DELAYS, creature)
        if fight.active == self.actor:
            turns.end_turn(fight)

    def words(self, fight: Fight) -> str:
        return "delay" if self.after == NOBODY else f"delay after {fight.creatures[self.after].name}"


class Delaying(Rule):
    as_bystander: tuple[str, ...] = ("end_of_turn",)

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        bystander = fight.bystander
        effect, own = bystander.effect(_DELAYING), turn_of(fight, bystander.index)
        if effect is None or creature is bystander or not bystander.able or own < 0:
            return
        if effect.source == NOBODY or not fight.creatures[effect.source].standing:
            if not fight.offer(bystander, ACT_NOW, True):
                return
        elif effect.source != creature.index:
            return
        fight.remove_effect(bystander, _DELAYING)
        steps = fight.steps
        moved = Step(steps[own].kind, bystander.index, steps[fight.cursor - 1].moment)
        del steps[own]
        if own >= fight.cursor:
            # A new round has begun, so this is its turn in that one.
            steps.insert(fight.cursor, moved)
            return
        steps.insert(fight.cursor - 1, moved)
        steps.insert(fight.cursor, Step(StepKind.LATE, bystander.index))
        bystander.limited = bool(effect.value)
        _hold_back(fight, bystander)


def _as_numbers(command: Command) -> tuple[int, int, int, int]:
    if isinstance(command, MakeAttack):
        return _ATTACK, command.routine, command.attack, command.target
    if isinstance(command, UsePower):
        return _POWER, command.power, command.form, command.targets[0]
    if isinstance(command, Move):
        return _MOVE, command.place, 0, 0
    if isinstance(command, FiveFootStep):
        return _MOVE, command.place, 0, 0
    return _COUNTER if isinstance(command, Counterspell) else 0, 0, 0, 0


class Ready(CombatAction):
    """`whom` is a creature's index, ANY_FOE or ANYONE; for those two the action is aimed at whoever sets it off."""

    def __init__(self, actor: int, command: Command, whom: int, trigger: str) -> None:
        super().__init__(actor)
        self.command = command
        self.whom = whom
        self.trigger = trigger

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        readied = Effect(_READIED, value=TRIGGERS.index(self.trigger), ends=Ends.TURN_START, clock=self.actor)
        readied.numbers = (self.whom, *_as_numbers(self.command))
        fight.add_effect(creature, readied)
        fight.emit(events.READIES, creature, self.words(fight).removeprefix("ready "))

    def words(self, fight: Fight) -> str:
        whom = "a foe" if self.whom == ANY_FOE else "anyone" if self.whom == ANYONE else fight.creatures[self.whom].name
        return f"ready {self.command.words(fight)} when {whom} {self.trigger}"


def can_be_readied(command: Command) -> bool:
    return _as_numbers(command)[0] > 0


def _readied_command(fight: Fight, creature: Creature, readied: Effect, cause: Creature, use: Use | None) -> Command:
    whom, sort, first, second, target = readied.numbers
    if sort == _COUNTER:
        return Counterspell(creature.index, use)
    aim = cause if whom < 0 else fight.creatures[target]
    if sort == _ATTACK:
        return MakeAttack(creature.index, first, second, aim.index)
    if sort == _MOVE:
        return Move(creature.index, first)
    power = creature.sheet.powers[first].form(second)
    caught = fight.space.caught(fight, creature, power, fight.creatures[target] if power.helpful else aim)
    return UsePower(creature.index, first, [each.index for each in caught], second)


def _wounds(creature: Creature) -> int:
    return creature.get(NONLETHAL_DAMAGE) - creature.hp - creature.temp_hp


class Readied(Rule):
    as_bystander: tuple[str, ...] = ("before_command", "before_power", "after_move")

    def __init__(self, declining: str) -> None:
        self.declining = declining

    def before_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        moves = isinstance(command, (Move, FiveFootStep, Charge, Run, Withdraw))
        attacks = isinstance(command, (MakeAttack, TargetedAction))
        # A charge is met where it ends, and a spell as it is cast.
        if not isinstance(command, (Charge, UsePower, Dash)):
            self._notice(fight, fight.bystander, creature, "moves" if moves else "attacks" if attacks else "acts")

    def before_power(self, fight: Fight, use: Use) -> None:
        caster = use.user
        if caster is not None:
            before = _wounds(caster)
            self._notice(fight, fight.bystander, caster, "casts", use)
            use.foiled = use.foiled or not caster.able
            if _wounds(caster) > before and is_spell_like(use.power):
                concentrate(fight, use, caster, 10 + _wounds(caster) - before, "hurt while casting")

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        bystander = fight.bystander
        if creature.has(CHARGING) and creature.index == fight.active:
            self._notice(
                fight, bystander, creature, TRIGGERS[value_of(bystander, _READIED)].replace("casts", "charges")
            )
        elif fight.space.distance(creature, bystander) < fight.space.distance_at(creature, origin, bystander):
            self._notice(fight, bystander, creature, "approaches")

    def _notice(self, fight: Fight, creature: Creature, cause: Creature, what: str, use: Use | None = None) -> None:
        readied = creature.effect(_READIED)
        if readied is None or not (creature.able and cause.standing) or creature.index == fight.active:
            return
        whom = readied.numbers[0]
        if cause is creature or TRIGGERS[readied.value] not in (what, "acts"):
            return
        if whom != cause.index and whom != ANYONE and not (whom == ANY_FOE and cause.side != creature.side):
            return
        command = _readied_command(fight, creature, readied, cause, use)
        creature.actions, creature.bonus_actions, creature.movement = 1, 1, speed_of(creature)
        if not command.obstacle(fight, creature) and self._goes_ahead(
            fight, creature, whom != ANYONE or cause.side != creature.side
        ):
            fight.remove_effect(creature, _READIED)
            fight.emit(TAKES_READIED_ACTION, creature)
            _take_readied_action(fight, creature, command)
            _reset_initiative(fight, creature)
        creature.actions = creature.bonus_actions = creature.movement = creature.moved = creature.diagonals = 0

    def _goes_ahead(self, fight: Fight, creature: Creature, advice: bool) -> bool:
        if fight.offer(creature, SPRING, advice):
            return True
        if self.declining == "lose":
            fight.remove_effect(creature, _READIED)
            fight.emit(events.LOSES_READIED_ACTION, creature)
        return self.declining == "check" and not rolls.check(fight, creature, "wis", 15).success


def _take_readied_action(fight: Fight, creature: Creature, command: Command) -> None:
    if not isinstance(command, MakeAttack):
        command.perform(fight)
        if isinstance(command, Move):
            fight.add_effect(creature, Effect(_SLIPPED_AWAY))
        return
    attack = creature.sheet.routines[command.routine].attacks[command.attack]
    if attack.normal_range:
        provoke(fight, creature, "a ranged attack")
    if creature.able:
        strike_at(fight, creature, fight.creatures[command.target], attack, "readied")


def _reset_initiative(fight: Fight, creature: Creature) -> None:
    own = turn_of(fight, creature.index)
    if not isinstance(fight.rules.initiative, InitiativeCount) or own < 0 or fight.active == NOBODY:
        return
    fight.add_effect(creature, Effect(AHEAD_OF, fight.active))
    if own < fight.cursor:
        _hold_back(fight, creature)
    else:
        # That was its action for this round.
        fight.steps[own] = Step(StepKind.IDLE, creature.index, fight.steps[own].moment)


class MovedBeforeAttack(Rule):
    """The attack that set off a readied move is still made, at the place where its target was."""

    as_bystander: tuple[str, ...] = ("end_of_turn",)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not fight.space.reaches(strike.roller, strike.roller.place, strike.target, strike.attack):
            strike.doomed = "it has moved out of reach"

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(fight.bystander, _SLIPPED_AWAY)


class ImprovedCounterspell(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        """Against a caster that can do more harm than it can, if it can counter the spell that that one has in mind."""
        if not creature.actions or not isinstance(planned, (MakeAttack, UsePower)):
            return None
        for foe in foes_of(fight, creature):
            if foe.able and foe.sheet.facts.get(MENACE, 0) > creature.sheet.facts.get(MENACE, 0):
                spell = fight.chooser.intent(fight, foe)
                if isinstance(spell, Power) and counter_to(fight, creature, foe, spell) is not None:
                    ready = Ready(creature.index, Counterspell(creature.index), foe.index, "casts")
                    return if_legal(fight, creature, ready)
        return None


class DelayAndReady(Rule):
    id: ClassVar[str] = "dnd35.base.delay-ready"
    summary: ClassVar[str] = "A turn may be put off, or an action held for a trigger; either changes the count."
    asks: ClassVar[tuple[Topic, ...]] = (ACT_NOW, SPRING)

    def __init__(self) -> None:
        self.declining = ""

    def bind(self, switches: dict[str, str]) -> None:
        self.declining = switches.get(DECLINING, "")

    def conditions(self) -> dict[str, Rule]:
        return {_DELAYING: Delaying(), _READIED: Readied(self.declining), _SLIPPED_AWAY: MovedBeforeAttack()}

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Delay(creature.index)]
