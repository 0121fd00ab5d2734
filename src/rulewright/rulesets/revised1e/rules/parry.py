"""Parrying in place of attacking."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Attack, Power, Routine
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.declaring import Costs, Maneuver, ask_share, declared_action, melee_routine
from rulewright.rulesets.revised1e.rules.speeds import OFF_HAND, is_weapon
from rulewright.rulesets.revised1e.rules.tables import PURE_FIGHTER, is_trained, level_of, strength_of
from rulewright.rulesets.revised1e.rules.weapons import REAR, attacks_this_round, forgo

PARRY: Final = "parry"
_PARRY: Final = Topic("parry", "Parry this round, instead of attacking?")
_TRADE: Final = Topic("parries", "How many attacks become parries?")
_SPLIT: Final = Topic("split-parry", "Divide the parry among several attackers?")
_SHARE: Final = "parry-share"
TOPICS: Final[tuple[Topic, ...]] = (
    _PARRY,
    _TRADE,
    _SPLIT,
    Topic(_SHARE, "How much of the parry goes against this attacker?"),
)

_VALUE: Final = declare("parry against {}", Reset.FIGHT, Audience.NOBODY)
_LEFT: Final = declare("parries left against {}", Reset.FIGHT, Audience.NOBODY)
_KEPT: Final = declare("attacks kept", Reset.FIGHT, Audience.NOBODY)


def parry_value(creature: Creature) -> int:
    return max(0, level_of(creature) // 2 + strength_of(creature)[0] + creature.sheet.facts.get(PURE_FIGHTER, 0))


class Parrying(Maneuver):
    verb: ClassVar[str] = "parry"
    name: ClassVar[str] = "parrying"
    topic: ClassVar[Topic | None] = _PARRY
    aimed: ClassVar[bool] = True
    takes: ClassVar[str] = "melee"
    order: ClassVar[int] = -1

    def costs(self, fight: Fight, creature: Creature, usual: Costs) -> Costs:
        return []

    def begin(self, fight: Fight, creature: Creature) -> None:
        foe, routine = self.aim(fight, creature), declared_action(creature)
        if foe is None or not isinstance(routine, Routine):
            return
        attacks = attacks_this_round(creature, routine)
        most = attacks - (OFF_HAND in routine.attacks[-1].tags)
        parries = fight.choose(creature, _TRADE, tuple([str(n + 1) for n in range(most)]), 0) + 1
        creature.set(_KEPT, attacks - parries)
        value = parry_value(creature)
        near = [each for each in foes_of(fight, creature) if fight.space.distance(creature, each) <= 10]
        others = [each for each in near if each is not foe and melee_routine(each) >= 0]
        if creature.sheet.facts.get(PURE_FIGHTER) and others and value > 1 and fight.offer(creature, _SPLIT, False):
            for other in others:
                topic = Topic(_SHARE, f"How much of the parry goes against {other.name}?")
                share = ask_share(fight, creature, topic, value, value // 2)
                value -= share
                self._guard(fight, creature, other, share, 1)
        self._guard(fight, creature, foe, value + is_trained(creature, PARRY), parries)

    def _guard(self, fight: Fight, creature: Creature, foe: Creature, value: int, parries: int) -> None:
        if value:
            creature.set(_VALUE.of(foe.id), value)
            creature.set(_LEFT.of(foe.id), parries)
            fight.emit(events.READY_TO_PARRY, creature, foe, value)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        defender, left = strike.target, _LEFT.of(strike.roller.id)
        if strike.melee and strike.occasion != REAR and defender.able and defender.get(left):
            strike.add(-defender.get(_VALUE.of(strike.roller.id)), PARRY)
            # Claws and bite come all at once, so one parry meets them all.
            if is_weapon(strike.attack):
                defender.add(left, -1)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if not creature.get(_KEPT):
            creature.ready = False

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return "" if creature.get(_KEPT) else f"{creature.name} is parrying, and kept no attack"

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        if fight.active == attacker.index and attacker.get(_KEPT):
            attacker.add(_KEPT, -1)
            forgo(attacker, attacker.get(_KEPT))

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.set(_KEPT, 0)
        for foe in _VALUE.members_in(creature.tallies):
            creature.set(_VALUE.of(foe), 0)
            creature.set(_LEFT.of(foe), 0)
