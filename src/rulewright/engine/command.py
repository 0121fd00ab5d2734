"""What every command of a creature's has: whether it is legal, and the hooks around it."""

from __future__ import annotations

from abc import abstractmethod

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight


@mypyc_attr(allow_interpreted_subclasses=True, acyclic=True)
class Command:
    """`run` trusts that the command is legal, so that the GM can force one that is not."""

    def __init__(self, actor: int) -> None:
        self.actor: i64 = actor

    @abstractmethod
    def run(self, fight: Fight) -> None:
        raise NotImplementedError

    @abstractmethod
    def words(self, fight: Fight) -> str:
        """The command as it is typed, without the actor's name."""
        raise NotImplementedError

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        """What stops the creature, given that it is its turn."""
        return ""

    def refusal(self, fight: Fight) -> str:
        """Why the command is not legal now, or nothing."""
        creature = fight.creatures[self.actor]
        if fight.active != self.actor:
            now = "nobody's" if fight.active == NOBODY else f"{fight.creatures[fight.active].name}'s"
            return f"it is {now} turn, not {creature.name}'s"
        if not creature.ready:
            return f"{creature.name} can do nothing more this turn"
        return self.obstacle(fight, creature)

    def obstacle(self, fight: Fight, creature: Creature) -> str:
        """Its own hindrance, or else some rule's objection."""
        reason = self.hindrance(fight, creature)
        return reason or self.objection(fight, creature)

    def objection(self, fight: Fight, creature: Creature) -> str:
        for rule in creature.hooks.objects:
            reason = rule.objects(fight, creature, self)
            if reason:
                return reason
        return ""

    def perform(self, fight: Fight) -> None:
        """Runs it, with the hooks that may interrupt it."""
        creature = fight.creatures[self.actor]
        if (creature.hooks.before_command or fight.watched) and self._is_interrupted(fight, creature):
            return
        self.run(fight)
        for rule in creature.hooks.after_command:
            rule.after_command(fight, creature, self)

    def _is_interrupted(self, fight: Fight, creature: Creature) -> bool:
        ready, able = creature.ready, creature.able
        for rule in creature.hooks.before_command:
            rule.before_command(fight, creature, self)
        if fight.watched:
            for bystander in fight.creatures:
                for rule in bystander.hooks.as_bystander.before_command:
                    fight.watcher = bystander.index
                    rule.before_command(fight, creature, self)
        return (ready and not creature.ready) or (able and not creature.able)
