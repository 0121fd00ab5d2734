"""Dropping to 0 hit points."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Counter, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.d20 import new_roll
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.rulesets.common.rules.dying import Knockout, Mortal
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.dnd5e.rules import events

SUCCESSES: Final = declare("death saves made", Reset.NEVER, Audience.PLAYERS)
FAILURES: Final = declare("death saves failed", Reset.NEVER, Audience.PLAYERS)
STABLE_FOR: Final = declare("minutes stable", Reset.NEVER, Audience.PLAYERS)
WAKES_AFTER: Final = declare("hours to wake", Reset.NEVER, Audience.GM)
_WAKING: Final = Purpose("hours until waking")


class DeathSaves(Mortal):
    id: ClassVar[str] = "dnd5e.dying"
    summary: ClassVar[str] = "Death saves: three successes stabilize, three failures kill, and a natural 20 wakes."
    clocks: ClassVar[tuple[Counter, ...]] = (SUCCESSES, FAILURES, STABLE_FOR, WAKES_AFTER)

    def collapse(self, fight: Fight, harm: Harm) -> None:
        if not self._killed_outright(fight, harm.target):
            self.lay_low(fight, harm.target, Status.DYING)

    def hurt_while_down(self, fight: Fight, harm: Harm) -> None:
        creature = harm.target
        if not self._killed_outright(fight, creature):
            if creature.status is Status.STABLE:
                self.lay_low(fight, creature, Status.DYING)
            self._fail(fight, creature, 2 if harm.critical else 1)

    def _killed_outright(self, fight: Fight, creature: Creature) -> bool:
        massive = -fight.rules.wounds.vitality(creature) >= creature.max_hp
        self.stop_at_zero(fight, creature)
        if massive:
            fight.emit(APPLIES, "massive damage")
            self.kill(fight, creature)
        return massive

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.status is not Status.DYING:
            return
        roll = rolls.make(fight, new_roll(creature, "save", "", 10, "death"))
        if roll.natural == 20:
            self.rise(fight, creature)
        elif roll.natural == 1 or not roll.success:
            self._fail(fight, creature, 2 if roll.natural == 1 else 1)
        elif creature.get(SUCCESSES) == 2:
            self.lay_low(fight, creature, Status.STABLE)
        else:
            creature.add(SUCCESSES, 1)

    def _fail(self, fight: Fight, creature: Creature, failures: int) -> None:
        creature.add(FAILURES, failures)
        fight.emit(events.DEATH_SAVE_FAILED, creature, min(3, creature.get(FAILURES)))
        if creature.get(FAILURES) >= 3:
            self.kill(fight, creature)

    def aid(self, fight: Fight, helper: Creature, patient: Creature) -> None:
        if rolls.check(fight, helper, "wis", 10, "medicine").success:
            self.lay_low(fight, patient, Status.STABLE)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        if creature.status is not Status.STABLE or fight.rules.wounds.vitality(creature) > 0:
            return
        creature.add(STABLE_FOR, minutes)
        hours = creature.get(STABLE_FOR) // 60
        # The d4 is rolled only once its result matters.
        if 0 < hours < 4 and not creature.get(WAKES_AFTER):
            creature.set(WAKES_AFTER, fight.chance.die(creature.index, _WAKING, 4))
            fight.emit(events.WAKING_ROLLED, creature, creature.get(WAKES_AFTER))
        if hours >= (creature.get(WAKES_AFTER) or 4):
            self.rise(fight, creature)

    def wants_aid(self, fight: Fight, creature: Creature, urgently: bool) -> bool:
        # From one failure on, the next roll can kill.
        return creature.status is Status.DYING and (not urgently or creature.get(FAILURES) > 0)


class MeleeKnockout(Knockout):
    id: ClassVar[str] = "dnd5e.base.knockout"
    summary: ClassVar[str] = "A melee attack that drops a creature may leave it unconscious and stable."

    def allows(self, harm: Harm) -> bool:
        return harm.strike is not None and harm.strike.melee
