"""Short and long rests."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import HEALING
from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.damage import heal
from rulewright.engine.downtime import refresh
from rulewright.engine.fight import Fight
from rulewright.engine.slots import Rest
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.exhaustion import exhaust
from rulewright.rulesets.dnd5e.rules.revision import ALL_HIT_DICE

HIT_DIE: Final = Topic("hit-die", "Spend a Hit Die?")
SPENT: Final = declare("hit dice spent", Reset.NEVER, Audience.PLAYERS)
_TOO_SOON: Final = declare("minutes until another long rest", Reset.NEVER, Audience.PLAYERS)
_BEGAN_DOWN: Final = declare("began down", Reset.FIGHT, Audience.NOBODY)
RESTLESS: Final = "restless"
_DAY: Final = 24 * 60
_NIGHT: Final = 8 * 60


def _hit_dice(creature: Creature) -> tuple[int, int]:
    """How many it has when rested, and their sides."""
    sheet = creature.own_sheet
    sides = sheet.facts.get("hit die", 0)
    if not sides and sheet.hp.count:
        return sheet.hp.count, sheet.hp.sides
    return max(1, sheet.level), sides or 8


class Resting(Rest):
    id: ClassVar[str] = "dnd5e.rest"
    summary: ClassVar[str] = "A short rest heals by Hit Dice. A long rest, once a day, restores hit points and uses."
    asks: ClassVar[tuple[Topic, ...]] = (HIT_DIE,)
    manners: ClassVar[tuple[str, ...]] = ("hungry", "interrupted")
    # It has to see who is down before the hours that pass wake them.
    order: ClassVar[int] = -1

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        creature.set(_BEGAN_DOWN, int(minutes >= _NIGHT and creature.status is not Status.UP))
        creature.set(_TOO_SOON, max(0, creature.get(_TOO_SOON) - minutes))

    def short(self, fight: Fight, creature: Creature) -> None:
        if creature.has(RESTLESS):
            return
        count, sides = _hit_dice(creature)
        constitution = fight.rules.checks.modifier(creature, "con")
        while creature.get(SPENT) < count and creature.hp < creature.max_hp:
            missing = creature.max_hp - creature.hp
            if not fight.offer(creature, HIT_DIE, missing >= sides // 2 + constitution or missing >= creature.hp):
                return
            creature.add(SPENT, 1)
            face = fight.chance.die(creature.index, HEALING, sides)
            left = count - creature.get(SPENT)
            fight.emit(events.SPENDS_HIT_DIE, creature, left, sides, face, constitution)
            heal(fight, creature, face + constitution)

    def night(self, fight: Fight, creature: Creature, manner: str) -> None:
        spoiler = self._spoiler(creature, manner)
        if spoiler:
            fight.emit(events.REST_SPOILED, creature, spoiler)
            return
        creature.set(_TOO_SOON, _DAY)
        regained = _hit_dice(creature)[0] // (1 if ALL_HIT_DICE in fight.rules.switches else 2)
        creature.set(SPENT, max(0, creature.get(SPENT) - max(1, regained)))
        if manner != "hungry":
            exhaust(fight, creature, -1)
        refresh(fight, creature)
        heal(fight, creature, creature.max_hp - creature.hp)

    def _spoiler(self, creature: Creature, manner: str) -> str:
        if manner == "interrupted":
            return "an hour of exertion spoils a long rest"
        if creature.has(RESTLESS):
            return "a curse keeps it restless"
        if creature.get(_BEGAN_DOWN):
            return "a long rest has to begin with at least 1 hit point"
        minutes = creature.get(_TOO_SOON)
        if not minutes:
            return ""
        hours = -((_NIGHT - minutes) // 60)
        fix = f"'wait {hours} hours', and then 'rest'" if hours > 0 else "'rest' once more"
        return f"only one long rest counts in 24 hours. Type {fix}"
