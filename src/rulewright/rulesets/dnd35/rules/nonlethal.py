"""Nonlethal damage, and the creatures that heal as they fight."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.damage import heal
from rulewright.engine.downtime import MINUTES
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.rulesets.common.rules import traits
from rulewright.rulesets.common.rules.wounds import absorb
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.stats import UNLIVING
from rulewright.tactics.regenerators import can_deal

NONLETHAL: Final = "nonlethal"
NONLETHAL_DAMAGE: Final = declare("nonlethal damage", Reset.NEVER, Audience.PLAYERS)
_OTHER_NAMES: Final = {"electricity": "lightning", "sonic": "thunder", "iron": "cold iron"}


def is_knocked_out(creature: Creature) -> bool:
    return creature.get(NONLETHAL_DAMAGE) > max(0, creature.hp)


def periods_passed(fight: Fight, minutes: int, period: int) -> int:
    """How often the clock has struck that period in the last minutes, so that short waits add up."""
    now = fight.get(MINUTES)
    return now // period - (now - minutes) // period


def check_nonlethal(fight: Fight, creature: Creature) -> None:
    if creature.status is not Status.UP:
        return
    if is_knocked_out(creature):
        fight.rules.dying.knock_out(fight, creature)
    elif creature.get(NONLETHAL_DAMAGE) == creature.hp > 0:
        creature.limited = creature.ready
        fight.emit(events.STAGGERED, creature)


def deal_nonlethal(fight: Fight, creature: Creature, amount: int) -> None:
    if creature.sheet.kind in UNLIVING:
        fight.emit(events.NO_NONLETHAL_DAMAGE, creature)
        return
    creature.add(NONLETHAL_DAMAGE, absorb(creature, amount))
    total = creature.get(NONLETHAL_DAMAGE)
    fight.emit(events.NONLETHAL_DAMAGE, creature, amount, total, creature.hp)


def _heal_nonlethal(fight: Fight, creature: Creature, points: int) -> int:
    """Returns how much of it was used."""
    points = min(points, creature.get(NONLETHAL_DAMAGE))
    if points:
        creature.add(NONLETHAL_DAMAGE, -points)
        fight.emit(events.NONLETHAL_HEALED, creature, points, creature.get(NONLETHAL_DAMAGE))
    return points


def recover(fight: Fight, creature: Creature, points: int) -> int:
    used = _heal_nonlethal(fight, creature, points)
    if used and creature.status is Status.STABLE and creature.hp >= 0 and not is_knocked_out(creature):
        fight.rules.dying.healed(fight, creature)
    return used


class Nonlethal(Rule):
    id: ClassVar[str] = "dnd35.base.nonlethal"
    summary: ClassVar[str] = "Nonlethal damage is a total of its own: at the hit points left, staggered; above, out."
    # After regeneration has healed, and has had its share of a blow.
    order: ClassVar[int] = 1

    def before_wounds(self, fight: Fight, harm: Harm) -> None:
        if NONLETHAL in harm.tags and harm.amount:
            deal_nonlethal(fight, harm.target, harm.amount)
            harm.amount = 0
            check_nonlethal(fight, harm.target)

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        if harm.target.tallies and harm.target.get(NONLETHAL_DAMAGE):
            check_nonlethal(fight, harm.target)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.tallies and creature.get(NONLETHAL_DAMAGE):
            check_nonlethal(fight, creature)

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        if not temporary:
            _heal_nonlethal(fight, creature, amount)
        return amount

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        recover(fight, creature, periods_passed(fight, minutes, 60) * max(1, creature.sheet.level))


class FastHealing(Rule):
    order: ClassVar[int] = -1

    def __init__(self, words: list[str]) -> None:
        self.points = traits.number_after(words, "fast healing 5")

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        self._mend(fight, creature, self.points)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        self._mend(fight, creature, self.points * 10 * minutes)

    def _mend(self, fight: Fight, creature: Creature, points: int) -> None:
        left = min(points - recover(fight, creature, points), creature.max_hp - creature.hp)
        if left > 0:
            heal(fight, creature, left)


class Regeneration(traits.Regeneration):
    """Under rules that have no nonlethal damage, it is theirs."""

    def __init__(self, words: list[str]) -> None:
        super().__init__(words)
        kinds = " ".join(words[1:]).replace(",", " ").replace("cold iron", "iron").split()
        self.stopped_by = frozenset([_OTHER_NAMES.get(kind, kind) for kind in kinds])
        self.at_home = False

    def bind(self, switches: dict[str, str]) -> None:
        self.at_home = Nonlethal.id in switches

    def returns_unless(self, fight: Fight, creature: Creature) -> frozenset[str] | None:
        if not self.at_home:
            return None
        # It can be kept senseless for as long as it takes, so one way to wound it is enough.
        armed = [foe for foe in fight.opposing(creature) if foe.standing and can_deal(fight, foe, self.stopped_by)]
        return None if armed else self.stopped_by

    def before_wounds(self, fight: Fight, harm: Harm) -> None:
        if not self.at_home or not self.stopped_by.isdisjoint(harm.tags):
            return
        lethal = min(harm.amount, sum([part.amount for part in harm.portions if part.kind in self.stopped_by]))
        if lethal < harm.amount:
            deal_nonlethal(fight, harm.target, harm.amount - lethal)
            harm.amount = lethal
            if not lethal:
                check_nonlethal(fight, harm.target)

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        if not self.at_home:
            super().after_damage(fight, harm)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if self.at_home:
            recover(fight, creature, self.count)
        else:
            super().start_of_turn(fight, creature)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        recover(fight, creature, self.count * 10 * minutes)
