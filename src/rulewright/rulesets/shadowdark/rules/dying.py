"""The death timer."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Counter, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.rulesets.common.rules.dying import Mortal
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.checks import FIRST_AID, stat_modifier
from rulewright.rulesets.shadowdark.rules.luck import ON_DICE, ON_FAILURE, spends_luck
from rulewright.rulesets.shadowdark.rules.monsters import NEAR_DEATH

FATALITY: Final = "shadowdark.base.mode.fatality"
DEADLY: Final = "shadowdark.base.mode.deadly"
LAST_ROLL: Final = "shadowdark.death.last-roll"
TIMER: Final = declare("death timer", Reset.NEVER, Audience.PLAYERS)
_TIMER_ROLL: Final = Purpose(TIMER.name)
_RISE: Final = Purpose("roll to rise")


class DeathTimer(Mortal):
    id: ClassVar[str] = "shadowdark.dying"
    summary: ClassVar[str] = "Death comes in 1d4 + CON rounds, unless a natural 20 or DC 15 first aid comes first."
    brings: ClassVar[tuple[str, ...]] = (LAST_ROLL,)
    clocks: ClassVar[tuple[Counter, ...]] = (TIMER,)

    def __init__(self) -> None:
        self.last_roll = True
        self.deadly = False
        self.fatal = False

    def bind(self, switches: dict[str, str]) -> None:
        self.last_roll = LAST_ROLL in switches
        self.deadly = DEADLY in switches
        self.fatal = FATALITY in switches

    def collapse(self, fight: Fight, harm: Harm) -> None:
        self.stop_at_zero(fight, harm.target)
        if self.fatal:
            self.kill(fight, harm.target)
        else:
            self.lay_low(fight, harm.target, Status.DYING)

    def hurt_while_down(self, fight: Fight, harm: Harm) -> None:
        if harm.target.status is Status.STABLE:
            self.collapse(fight, harm)
        else:
            self.stop_at_zero(fight, harm.target)
            fight.emit(events.HURT_WHILE_DYING)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.status is not Status.DYING:
            return
        left = creature.get(TIMER)
        if not left:
            self._start_timer(fight, creature)
        elif (left > 1 or self.last_roll) and self._rises(fight, creature):
            self.rise(fight, creature)
        elif left == 1:
            self.kill(fight, creature)
        else:
            creature.set(TIMER, left - 1)

    def _start_timer(self, fight: Fight, creature: Creature) -> None:
        rounds = 1
        if not (self.deadly or creature.has(NEAR_DEATH)):
            modifier = stat_modifier(creature.score("con"))
            face = self._timer_die(fight, creature, modifier)
            if face < 4 and spends_luck(fight, creature, ON_DICE, pressing=True):
                face = self._timer_die(fight, creature, modifier)
            rounds = max(1, face + modifier)
        creature.set(TIMER, rounds)
        fight.emit(events.WILL_DIE, creature, rounds)

    def _timer_die(self, fight: Fight, creature: Creature, modifier: int) -> int:
        face = fight.chance.die(creature.index, _TIMER_ROLL, 4)
        fight.emit(events.DEATH_TIMER_ROLLED, creature, face, modifier)
        return face

    def _rises(self, fight: Fight, creature: Creature) -> bool:
        if self._rolls_20(fight, creature):
            return True
        return spends_luck(fight, creature, ON_FAILURE, pressing=True) and self._rolls_20(fight, creature)

    def _rolls_20(self, fight: Fight, creature: Creature) -> bool:
        face = fight.chance.banded(creature.index, _RISE, 20, (20,))
        fight.emit(events.RISE_ROLLED, creature, face)
        return face == 20

    def aid(self, fight: Fight, helper: Creature, patient: Creature) -> None:
        if rolls.check(fight, helper, "int", 18 if self.deadly else 15, FIRST_AID).success:
            self.lay_low(fight, patient, Status.STABLE)

    def wants_aid(self, fight: Fight, creature: Creature, urgently: bool) -> bool:
        return creature.status is Status.DYING and (not urgently or 0 < creature.get(TIMER) <= 2)
