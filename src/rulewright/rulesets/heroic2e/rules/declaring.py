"""Choices made before an attack roll. A player may declare one ahead, and otherwise it is asked about."""

from __future__ import annotations

from typing import Final

from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Ends
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.luck import luck_of

_DECLARED: Final = "_declared "
_ANY: Final = "_has declared"


class Declare(Command):
    """The luck is paid when the attack is made."""

    def __init__(self, actor: int, name: str, cost: int) -> None:
        self.actor = actor
        self.name = name
        self.cost = cost

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        luck = luck_of(fight, creature)
        return f"that takes {self.cost} luck, and {creature.name} has {luck}" if luck < self.cost else ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.add_effect(creature, Effect(_ANY, ends=Ends.ROUND_END))
        fight.add_effect(creature, Effect(_DECLARED + self.name, ends=Ends.ROUND_END))
        fight.emit(events.DECLARES, creature, self.name)

    def words(self, fight: Fight) -> str:
        return f"declare {self.name}"


def declared(fight: Fight, creature: Creature, name: str) -> bool:
    """Uses the declaration up."""
    if not (creature.has(_ANY) and creature.has(_DECLARED + name)):
        return False
    fight.remove_effect(creature, _DECLARED + name)
    return True


def wanted(fight: Fight, creature: Creature, name: str, topic: Topic, advice: bool) -> bool:
    """The table stops for it only when the advice is to do it."""
    return declared(fight, creature, name) or fight.offer(creature, topic, advice, advice)
