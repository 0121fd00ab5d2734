"""Parrying in place of attacking."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rolls import Strike
from rulewright.engine.sheet import Attack, Power, Routine
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.revised1e.rules.declaring import Costs, Manoeuvre, ask_share, declared_action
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

_VALUE: Final = "_parry against "
_LEFT: Final = "_parries left against "
_KEPT: Final = "_attacks kept"


def parry_value(creature: Creature) -> int:
    return max(0, level_of(creature) // 2 + strength_of(creature)[0] + creature.sheet.facts.get(PURE_FIGHTER, 0))


class Parrying(Manoeuvre):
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
        creature.set_count(_KEPT, attacks - parries)
        value = parry_value(creature)
        others = [
            each for each in foes_of(fight, creature) if each is not foe and fight.space.distance(creature, each) <= 10
        ]
        if creature.sheet.facts.get(PURE_FIGHTER) and others and value > 1 and fight.offer(creature, _SPLIT, False):
            for other in others:
                topic = Topic(_SHARE, f"How much of the parry goes against {other.name}?")
                share = ask_share(fight, creature, topic, value, value // 2)
                value -= share
                self._guard(fight, creature, other, share, 1)
        self._guard(fight, creature, foe, value + is_trained(creature, PARRY), parries)

    def _guard(self, fight: Fight, creature: Creature, foe: Creature, value: int, parries: int) -> None:
        if value:
            creature.set_count(f"{_VALUE}{foe.index}", value)
            creature.set_count(f"{_LEFT}{foe.index}", parries)
            fight.tell("{} is ready to parry {}, at -{}", creature.name, foe.name, value)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        defender, left = strike.target, f"{_LEFT}{strike.roller.index}"
        if strike.melee and strike.occasion != REAR and defender.able and defender.count(left):
            strike.add(-defender.count(f"{_VALUE}{strike.roller.index}"), PARRY)
            # Claws and bite come all at once, so one parry meets them all.
            if is_weapon(strike.attack):
                defender.add_count(left, -1)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if not creature.count(_KEPT):
            creature.ready = False

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return "" if creature.count(_KEPT) else f"{creature.name} is parrying, and kept no attack"

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        if fight.active == attacker.index and attacker.count(_KEPT):
            attacker.add_count(_KEPT, -1)
            forgo(attacker, attacker.count(_KEPT))

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        for tally in list(creature.tallies):
            if tally.startswith((_VALUE, _LEFT, _KEPT)):
                creature.set_count(tally, 0)
