"""What `gives` may hold that takes something from its bearer's turn or guard."""

from __future__ import annotations

from typing import ClassVar

from rulewright.abilities import events
from rulewright.abilities.gifts import Gift
from rulewright.abilities.moment import Moment, Run, of_roll
from rulewright.engine.basic_commands import END_TURN, Dash, MakeAttack, Move, UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, spend_reaction
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left
from rulewright.engine.sheet import Attack, Power, Routine
from rulewright.engine.use import Use
from rulewright.tactics.estimates import DISABLING, HINDERING, threat


class NoMovement(Gift):
    phrase: ClassVar[str] = "no movement"
    good: ClassVar[float] = -HINDERING / 2
    takes_conditions: ClassVar[bool] = False

    def settle(self) -> None:
        self.slows = 0


class DoubleCost(NoMovement):
    phrase: ClassVar[str] = "movement at double cost"
    good: ClassVar[float] = -HINDERING / 3

    def settle(self) -> None:
        self.slows = 2


class NoActions(Gift):
    phrase: ClassVar[str] = "no actions"
    good: ClassVar[float] = -DISABLING
    takes_conditions: ClassVar[bool] = False

    def settle(self) -> None:
        self.incapacitates = True


class NoTurns(Gift):
    """Unlike one with no actions, it can still react, and keeps its concentration."""

    phrase: ClassVar[str] = "no turns"
    good: ClassVar[float] = -1.0

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.ready = creature.ready and not self.applies_to(fight, creature)


class MoveOrAction(Gift):
    phrase: ClassVar[str] = "a move or an action"
    good: ClassVar[float] = -HINDERING

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.limited = creature.limited or self.applies_to(fight, creature)


class NoReactions(Gift):
    phrase: ClassVar[str] = "no reactions"
    good: ClassVar[float] = -0.1
    takes_conditions: ClassVar[bool] = False

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        spend_reaction(creature)

    def imposed(self, fight: Fight, creature: Creature) -> None:
        spend_reaction(creature)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.reactions_used = max(0, creature.reactions_used - 1)


class NoSpells(Gift):
    phrase: ClassVar[str] = "no spells"

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if not isinstance(action, Power) or action.level < 0:
            return ""
        now = Moment(fight, creature, creature)
        now.use = Use(creature, action, [])
        return (self.origin.refusal or f"it is {self.origin.name}, and can cast no spells") if self.holds(now) else ""

    def worth(self, now: Moment, run: Run) -> float:
        casts = any([power.level >= 0 for power in now.it.sheet.powers])
        return run.to(now.it, -threat(now.it)) if casts else 0.0


class NoSpokenSpells(NoSpells):
    phrase: ClassVar[str] = "no spoken spells"

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        is_silent = isinstance(action, Power) and "silent" in action.tags
        return "" if is_silent else super().forbids(fight, creature, action, attack)


class NoAttacks(Gift):
    phrase: ClassVar[str] = "no attacks"
    good: ClassVar[float] = -1.0

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if not isinstance(action, Routine):
            return ""
        if not self.holds(of_roll(fight, creature, creature, Strike(creature, creature, attack or action.attacks[0]))):
            return ""
        return self.origin.refusal or f"{creature.name} is {self.origin.name}, and cannot attack"


class NoHarmToUser(Gift):
    phrase: ClassVar[str] = "no attacks on user"
    good: ClassVar[float] = -HINDERING
    for_effects: ClassVar[bool] = True

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        aims = [command.target] if isinstance(command, MakeAttack) else []
        aims += command.targets if isinstance(command, UsePower) and not command.chosen(fight).helpful else []
        for effect in creature.effects_named(self.origin.effect):
            if effect.source in aims and self.applies_to(fight, creature):
                return f"{creature.name} is {self.origin.name}, and cannot harm {fight.creatures[effect.source].name}"
        return ""


class ActionOrBonus(Gift):
    phrase: ClassVar[str] = "an action or a bonus action"
    good: ClassVar[float] = -0.1
    takes_conditions: ClassVar[bool] = False

    def after_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        if creature.actions <= 0 or creature.bonus_actions <= 0:
            creature.actions = creature.bonus_actions = 0


class OneAttack(Gift):
    phrase: ClassVar[str] = "one attack a turn"
    good: ClassVar[float] = -HINDERING

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        barred = attack is not None and creature.routine != NOBODY and self.applies_to(fight, creature)
        return f"{creature.name} is {self.origin.name}, and makes one attack a turn" if barred else ""


class NoHealing(Gift):
    phrase: ClassVar[str] = "no healing"
    good: ClassVar[float] = -0.1

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        if temporary or not self.applies_to(fight, creature):
            return amount
        fight.emit(events.NO_HEALING, creature, self.origin.name)
        return 0


class OffGuard(Gift):
    phrase: ClassVar[str] = "no dex to ac"
    good: ClassVar[float] = -HINDERING / 2

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if self.holds(of_roll(fight, strike.target, strike.target, strike)):
            strike.lose_dexterity(self.origin.name)


class NoDefense(Gift):
    phrase: ClassVar[str] = "no defense in melee"
    good: ClassVar[float] = -HINDERING

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if strike.melee and self.holds(of_roll(fight, strike.target, strike.target, strike)):
            strike.certain = self.origin.name


class FailedSaves(Gift):
    phrase: ClassVar[str] = "no <abilities> saves"
    good: ClassVar[float] = -0.1

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability in self.given.words:
            if self.holds(of_roll(fight, roll.roller, roll.roller, roll)):
                roll.doomed = self.origin.name


class Fleeing(Gift):
    """Unlike one that is made to `flee`, it has its turns, and the GM may say where it runs."""

    phrase: ClassVar[str] = "flight from user"
    good: ClassVar[float] = -1.0
    takes_conditions: ClassVar[bool] = False
    for_effects: ClassVar[bool] = True

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return f"{creature.name} is {self.origin.name}, and can only flee"

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        effect = creature.effect(self.origin.effect)
        if effect is None or effect.source == NOBODY or fight.space.engaged:
            return END_TURN
        place = fight.space.away(fight, creature, fight.creatures[effect.source], feet_left(fight, creature))
        move, dash = Move(creature.index, place), Dash(creature.index)
        if place != creature.place and not move.obstacle(fight, creature):
            return move
        return dash if creature.moved and creature.actions > 0 and not dash.obstacle(fight, creature) else END_TURN

    def describe(self) -> str:
        return "the creature can only flee from the user"
