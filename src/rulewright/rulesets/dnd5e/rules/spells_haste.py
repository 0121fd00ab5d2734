"""Haste: its extra action, and the lethargy that follows."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import END_TURN
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Ends
from rulewright.rulesets.common.rules.advice import foes_of, if_legal
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.combat_actions import Action, Dash, Disengage, Hide
from rulewright.rulesets.dnd5e.rules.features import ExtraAttack, mark_for_the_turn, next_target
from rulewright.tactics.estimates import of_attack

HASTED: Final = "hasted"
LETHARGIC: Final = "lethargic"
_HASTE_USED: Final = "_haste used"


def _haste_is_used(creature: Creature) -> str:
    return f"{creature.name} has used the action that haste gives" if creature.has(_HASTE_USED) else ""


class HasteAttack(ExtraAttack):
    verb: ClassVar[str] = "haste attack"

    def bar(self, fight: Fight, creature: Creature) -> str:
        return _haste_is_used(creature)

    def prepare(self, fight: Fight, strike: Strike) -> None:
        mark_for_the_turn(fight, strike.roller, _HASTE_USED)
        fight.emit(events.HASTE_ATTACK, strike.roller)


class HasteAction(Command):
    def __init__(self, action: Action) -> None:
        self.actor = action.actor
        self.action = action

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        # The action is asked as if there were one to pay with.
        creature.actions += 1
        reason = self.action.hindrance(fight, creature)
        creature.actions -= 1
        return _haste_is_used(creature) or reason

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        mark_for_the_turn(fight, creature, _HASTE_USED)
        self.action.take(fight, creature)

    def words(self, fight: Fight) -> str:
        return f"haste {self.action.words(fight)}"


class Hasted(Rule):
    def speed(self, creature: Creature, feet: int) -> int:
        return 2 * feet

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        actor = creature.index
        actions: list[Action] = [Dash(actor), Disengage(actor), Hide(actor)]
        commands: list[Command] = [HasteAction(action) for action in actions]
        for foe in foes_of(fight, creature):
            commands += [HasteAttack(actor, number, 0, foe.index) for number in range(len(creature.sheet.routines))]
        return commands

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if planned is not END_TURN or creature.has(_HASTE_USED):
            return None
        best: Command | None = None
        most = 0.0
        for number, routine in enumerate(creature.sheet.routines):
            attack = routine.attacks[0]
            target = next_target(fight, creature, max(5, attack.reach))
            if target is not None and of_attack(fight, attack, target) > most:
                command = if_legal(fight, creature, HasteAttack(creature.index, number, 0, target.index))
                if command is not None:
                    best, most = command, of_attack(fight, attack, target)
        return best

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if fight.outcome is Outcome.UNDECIDED and creature.standing:
            own_turn = fight.active == creature.index
            fight.add_effect(creature, Effect(LETHARGIC, ends=Ends.TURN_END, clock=creature.index, left=1 + own_turn))
            fight.emit(events.LETHARGIC, creature)
            if own_turn:
                creature.ready = False
