"""System shock and bleeding."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Counter, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import Ends
from rulewright.rulesets.common.rules.dying import JUST_FALLEN, Mortal
from rulewright.rulesets.revised1e.rules import events

SYSTEM_SHOCK: Final = (25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 88, 91, 95, 97, 99)
"""The chance in 100 to pass, by Constitution from 1."""
BRINK: Final = -10
_BLED: Final = declare("rounds of bleeding", Reset.NEVER, Audience.PLAYERS)
_SHOCKS: Final = declare("shock rolls", Reset.NEVER, Audience.PLAYERS)
_BANDAGED: Final = declare("bandaged", Reset.NEVER, Audience.PLAYERS)
_HEALED: Final = declare("healed above 0", Reset.NEVER, Audience.PLAYERS)
_COMING_ROUND: Final = "coming round"
ROUNDS_A_TURN: Final = 10
_SHOCK: Final = Purpose("system shock")
_WAKING: Final = Purpose("turns to wake")


def survives_shock(fight: Fight, creature: Creature, penalty: int) -> bool:
    constitution = max(1, min(len(SYSTEM_SHOCK), creature.score("con")))
    chance = max(0, SYSTEM_SHOCK[constitution - 1] - penalty)
    face = fight.chance.banded(creature.index, _SHOCK, 100, (chance + 1,))
    fight.emit(events.SYSTEM_SHOCK_ROLLED, creature, face, chance)
    if face > chance:
        fight.rules.dying.kill(fight, creature)
    return face <= chance


class ShockAndBleeding(Mortal):
    id: ClassVar[str] = "revised1e.dying"
    summary: ClassVar[str] = "At 0, system shock or die; then bleeding, and from -10 a harder shock roll each round."
    counts_below_zero: ClassVar[bool] = True
    clocks: ClassVar[tuple[Counter, ...]] = (_BLED, _SHOCKS, _BANDAGED, _HEALED)

    def _count_down(self, fight: Fight, creature: Creature) -> None:
        if fight.rules.wounds.vitality(creature) <= BRINK:
            made = creature.get(_SHOCKS)
            creature.set(_SHOCKS, made + 1)
            survives_shock(fight, creature, 20 * made)

    def collapse(self, fight: Fight, harm: Harm) -> None:
        if survives_shock(fight, harm.target, 0):
            self._bleed_anew(fight, harm.target)

    def _bleed_anew(self, fight: Fight, creature: Creature) -> None:
        self.lay_low(fight, creature, Status.DYING)
        fight.add_effect(creature, Effect(JUST_FALLEN, ends=Ends.ROUND_END))
        self._count_down(fight, creature)

    def hurt_while_down(self, fight: Fight, harm: Harm) -> None:
        creature = harm.target
        if creature.get(_HEALED):
            fight.remove_effect(creature, _COMING_ROUND)
            self.collapse(fight, harm)
        elif creature.status is Status.STABLE:
            self._bleed_anew(fight, creature)
        else:
            creature.set(_BANDAGED, 0)
            if not creature.get(_SHOCKS) and fight.rules.wounds.vitality(creature) <= BRINK:
                fight.add_effect(creature, Effect(JUST_FALLEN, ends=Ends.ROUND_END))
                self._count_down(fight, creature)

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        if creature.status is Status.STABLE and creature.get(_HEALED):
            wait = creature.effect(_COMING_ROUND)
            if wait is None or wait.left <= 1:
                self.wake(fight, creature)
        if creature.status is not Status.DYING or creature.has(JUST_FALLEN):
            return
        wounds = fight.rules.wounds
        if not creature.get(_BANDAGED):
            if wounds.reserve(creature):
                wounds.drain_reserve(creature, 1 << creature.get(_BLED))
                creature.add(_BLED, 1)
            else:
                wounds.lose(creature, 1)
            if fight.log is not None:
                fight.emit(events.BLEEDS, creature, wounds.describe(creature))
        self._count_down(fight, creature)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        if creature.status is Status.STABLE and creature.get(_HEALED) and not creature.has(_COMING_ROUND):
            self.wake(fight, creature)

    def healed(self, fight: Fight, creature: Creature) -> None:
        if not creature.sheet.character:
            super().healed(fight, creature)
        elif creature.status is Status.DYING:
            self._stop_bleeding(fight, creature)
        if creature.status is Status.STABLE and fight.rules.wounds.vitality(creature) > 0:
            self._come_round(fight, creature)

    def _come_round(self, fight: Fight, creature: Creature) -> None:
        """The wait is an effect, so that a night's rest or the GM can end it."""
        if not creature.get(_HEALED):
            turns = fight.chance.die(creature.index, _WAKING, 6)
            creature.set(_HEALED, 1)
            fight.add_effect(creature, Effect(_COMING_ROUND, ends=Ends.ROUND_END, left=turns * ROUNDS_A_TURN))
            fight.emit(events.WILL_WAKE, creature, turns)
        elif not creature.has(_COMING_ROUND):
            self.wake(fight, creature)

    def _stop_bleeding(self, fight: Fight, creature: Creature) -> None:
        if fight.rules.wounds.vitality(creature) > BRINK:
            self.lay_low(fight, creature, Status.STABLE)
        else:
            creature.set(_BANDAGED, 1)
            fight.emit(events.STOPS_BLEEDING, creature)

    def aid(self, fight: Fight, helper: Creature, patient: Creature) -> None:
        self._stop_bleeding(fight, patient)

    def wants_aid(self, fight: Fight, creature: Creature, urgently: bool) -> bool:
        if creature.status is not Status.DYING or creature.get(_BANDAGED):
            return False
        return not urgently or BRINK < fight.rules.wounds.vitality(creature) <= BRINK + 4
