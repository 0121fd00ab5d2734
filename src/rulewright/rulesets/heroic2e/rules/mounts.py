"""What the saddle does to a blow, and befriended animals."""

from __future__ import annotations

from typing import Final

from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import MOUNTED
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import MEDIUM, Ends
from rulewright.rulesets.adnd.rules.mounts import Mount, Ridden, Rider
from rulewright.rulesets.common.rules.morale import flee
from rulewright.rulesets.common.rules.saddle import (
    RIDDEN,
    partner,
)
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.stats import ROUNDS_A_DAY

BEFRIENDED: Final = "befriended"
BONDING: Final = "bonding"
HAS_CHARGER: Final = "has a grand charger"
"""Its source is the charger."""
MOURNING: Final = "mourning"
_CARRIES_FROM: Final = 6


class MountIfWilling(Mount):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        mount = fight.creatures[self.mount]
        if mount.has(BONDING):
            return f"{mount.name} carries nobody until its week of bonding is over"
        friend = partner(fight, mount, BEFRIENDED)
        if friend is not None and (friend is not creature or creature.sheet.level < _CARRIES_FROM):
            return f"{mount.name} carries only its friend, and from level {_CARRIES_FROM}"
        return super().hindrance(fight, creature)


class Mounted(Rider):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        mount = partner(fight, strike.roller, MOUNTED)
        size = MEDIUM + 1 if mount is None else mount.sheet.size
        if strike.melee and strike.target.sheet.size < size and not strike.target.has(MOUNTED):
            strike.add(1, MOUNTED)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if strike.melee and not (strike.roller.has(MOUNTED) or strike.roller.has(RIDDEN)):
            strike.add(-1, "against a rider")


class Befriended(Rule):
    """It stays for a fight only under its friend."""

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.able and not creature.has(RIDDEN):
            flee(fight, creature)

    def ran_out(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        fight.emit(events.WANDERS_OFF, creature)
        fight.leave(creature, Presence.REMOVED)


class HasCharger(Rule):
    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        charger = partner(fight, creature, HAS_CHARGER)
        if charger is not None and charger.status is Status.DEAD:
            fight.remove_effect(creature, HAS_CHARGER)
            fight.add_effect(creature, Effect(MOURNING, ends=Ends.ROUND_END, left=30 * ROUNDS_A_DAY))
            fight.emit(events.MOURNS, creature)


def conditions() -> dict[str, Rule]:
    return {MOUNTED: Mounted(), RIDDEN: Ridden(), BEFRIENDED: Befriended(), HAS_CHARGER: HasCharger()}
