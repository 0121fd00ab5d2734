"""The reaction, and the actions that are neither attacks nor spells."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import out_of_reach, unaffordable
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import speed_of
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends
from rulewright.rulesets.common.rules.events import HIDES
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.checks import passive, rival_check, total_of
from rulewright.rulesets.dnd5e.rules.sight import HIDDEN, reveal, sees, watcher_of
from rulewright.rulesets.dnd5e.rules.traps import Trap

DISENGAGED: Final = "disengaged"
DODGING: Final = "dodging"
HELPED: Final = "helped"
EMPTY_HANDED: Final = "_empty handed"
_INTERACTED: Final = "_interacted"


class Action(Command):
    """A command that takes the action or, by some feature, the bonus action."""

    verb: ClassVar[str] = ""

    def __init__(self, actor: int, cost: Cost = Cost.ACTION) -> None:
        self.actor = actor
        self.cost = cost

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, self.cost)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, self.cost)
        self.take(fight, creature)

    def take(self, fight: Fight, creature: Creature) -> None:
        raise NotImplementedError

    def words(self, fight: Fight) -> str:
        return f"bonus {self.verb}" if self.cost is Cost.BONUS else self.verb

    def announce(self, fight: Fight, creature: Creature, what: str) -> None:
        fight.emit(events.TAKES_ACTION, creature, what, self.cost is Cost.BONUS)


class Dash(Action):
    verb: ClassVar[str] = "dash"

    def take(self, fight: Fight, creature: Creature) -> None:
        creature.movement += fight.rules.actions.dash(creature)
        creature.dashed = True
        self.announce(fight, creature, "dashes")


class Disengage(Action):
    verb: ClassVar[str] = "disengage"

    def take(self, fight: Fight, creature: Creature) -> None:
        fight.add_effect(creature, Effect(DISENGAGED, ends=Ends.TURN_END, clock=creature.index))
        self.announce(fight, creature, "disengages")


class Dodge(Action):
    verb: ClassVar[str] = "dodge"

    def take(self, fight: Fight, creature: Creature) -> None:
        fight.add_effect(creature, Effect(DODGING, ends=Ends.TURN_START, clock=creature.index))
        self.announce(fight, creature, "dodges")


def _is_nimble(creature: Creature) -> bool:
    return creature.able and creature.hooks.slowness > 0 and speed_of(creature) > 0


class Dodging(Rule):
    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if _is_nimble(strike.target) and sees(fight, strike.target, strike.roller):
            strike.disadvantage("target dodging")

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "save" and roll.ability == "dex" and _is_nimble(roll.roller):
            roll.advantage(DODGING)

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, DODGING)


class Hide(Action):
    """It hides from all its foes or from none. The effect keeps the Stealth total, for those that search."""

    verb: ClassVar[str] = "hide"

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if creature.has(HIDDEN):
            return f"{creature.name} is hidden already"
        watcher = watcher_of(fight, creature)
        if watcher is not None:
            return f"{watcher.name} has a clear view of {creature.name}, who needs cover or darkness to hide"
        return unaffordable(fight, creature, self.cost)

    def take(self, fight: Fight, creature: Creature) -> None:
        self.announce(fight, creature, "tries to hide")
        keenest = 0
        for foe in fight.creatures:
            if foe.side != creature.side and foe.able:
                keenest = max(keenest, passive(fight, foe, "perception", creature))
        roll = rolls.check(fight, creature, "dex", keenest, "stealth")
        if roll.success:
            fight.add_effect(creature, Effect(HIDDEN, value=roll.total))
            fight.emit(HIDES, creature)


class Search(Action):
    """One Perception check, against every hidden foe and trap."""

    verb: ClassVar[str] = "search"

    def take(self, fight: Fight, creature: Creature) -> None:
        self.announce(fight, creature, "searches")
        total = total_of(fight, rival_check(fight, creature, "perception", None))
        for foe in fight.creatures:
            hiding = foe.effect(HIDDEN)
            if hiding is not None and foe.side != creature.side:
                if total > (hiding.value or passive(fight, foe, "stealth")):
                    reveal(fight, foe)
        for rule in fight.rules.rules:
            if isinstance(rule, Trap):
                rule.searched(fight, creature, total)


class Help(Command):
    """With no foe named, the help is for the ally's next check."""

    def __init__(self, actor: int, ally: int, foe: int = NOBODY) -> None:
        self.actor = actor
        self.ally = ally
        self.foe = foe

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if self.ally == self.actor:
            return f"{creature.name} can only help another"
        reason = "" if self.foe == NOBODY else out_of_reach(fight, creature, fight.creatures[self.foe], 5)
        return reason or unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature, ally = fight.creatures[self.actor], fight.creatures[self.ally]
        fight.rules.actions.spend(creature, Cost.ACTION)
        fight.add_effect(ally, Effect(HELPED, self.actor, self.foe + 1, Ends.TURN_START, self.actor))
        fight.emit(events.HELPS, creature, ally, self._against(fight))

    def _against(self, fight: Fight) -> str:
        return "" if self.foe == NOBODY else f" against {fight.creatures[self.foe].name}"

    def words(self, fight: Fight) -> str:
        return f"assist {fight.creatures[self.ally].name}{self._against(fight)}"


class Helped(Rule):
    """The effect's value is 0 for a check, or one more than the foe's index."""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        self._use(fight, strike, strike.target.index + 1)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "check" and not roll.passive:
            self._use(fight, roll, 0)

    def _use(self, fight: Fight, roll: Roll, value: int) -> None:
        effect = roll.roller.effect(HELPED)
        if effect is not None and effect.value == value:
            roll.advantage(HELPED)
            fight.remove_effect(roll.roller, HELPED)


def _interact_freely(fight: Fight, creature: Creature) -> None:
    fight.add_effect(creature, Effect(_INTERACTED, ends=Ends.TURN_END, clock=creature.index))


class UseObject(Command):
    """The first of a turn is free, unless the object is one that takes an action."""

    def __init__(self, actor: int, thing: str, takes_action: bool = False) -> None:
        self.actor = actor
        self.thing = thing
        self.takes_action = takes_action

    def _is_free(self, creature: Creature) -> bool:
        return not (self.takes_action or creature.has(_INTERACTED) or creature.has(EMPTY_HANDED))

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return "" if self._is_free(creature) else unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        free = self._is_free(creature)
        if free:
            _interact_freely(fight, creature)
        else:
            fight.rules.actions.spend(creature, Cost.ACTION)
        fight.emit(events.HANDLES_OBJECT, creature, self.thing, free)

    def words(self, fight: Fight) -> str:
        return f"interact with {self.thing}"


class EmptyHanded(Rule):
    """One that has been unconscious spends its free interaction on what it dropped."""

    def before_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        if fight.active == creature.index:
            fight.remove_effect(creature, EMPTY_HANDED)
            _interact_freely(fight, creature)
            fight.emit(events.PICKS_UP, creature)
