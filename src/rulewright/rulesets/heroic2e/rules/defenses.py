"""Features that answer a hit: the two evasions, and the shield bearer's block."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.movement import shift
from rulewright.rulesets.common.rules.traits import Label
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.fighting_tactics import softened
from rulewright.rulesets.heroic2e.rules.hands import SHIELD, SHIELD_PLUS, bears_shield, break_check
from rulewright.rulesets.heroic2e.rules.luck import luck_of, spend_luck
from rulewright.rulesets.heroic2e.rules.stats import fact, half, part, turn_aside

DODGE: Final = Topic("dodge", "Make a DC 12 DEX check to evade the blow?")
EVADE: Final = Topic("evade", "Spend 1 luck to evade the blow?")
LANDING: Final = Topic("landing", "Where does the one who evaded end up?")
BLOCK: Final = Topic("block", "Spend 1 luck to block the blow with the shield?")
SACRIFICE: Final = Topic("sacrifice-shield", "Give up the shield to block the blow?")
_DIRECTION: Final = Purpose("direction")


def _ways_out(fight: Fight, strike: Strike, center: Creature) -> list[int]:
    target = strike.target
    if not (strike.melee and target.able and target.hooks.slowness):
        return []
    places = fight.space.beside(fight, target, center)
    return places if fight.space.engaged or any([place != target.place for place in places]) else []


def _pays(fight: Fight, creature: Creature) -> bool:
    if not luck_of(fight, creature) or not fight.offer(creature, EVADE, True):
        return False
    spend_luck(fight, creature)
    return True


def _evade(fight: Fight, strike: Strike) -> None:
    turn_aside(strike)
    part(strike.roller, strike.target)
    fight.emit(events.EVADES, strike.target)


class Evasion(Label):
    """A warrior's."""

    # The check is free, so it comes before a parry.
    order: ClassVar[int] = -1

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        places = _ways_out(fight, strike, strike.roller)
        if not places:
            return
        dodged = fight.offer(target, DODGE, True) and rolls.check(fight, target, "dex", 12).success
        if not (dodged or _pays(fight, target)):
            return
        _evade(fight, strike)
        at = 0
        if len(places) > 1:
            face = fight.chance.die(target.index, _DIRECTION, 12)
            fight.emit(events.DIRECTION_ROLLED, face)
            at = (face * len(places) + 6) // 12 % len(places)
            if face == 1 or face > 10:
                names = tuple([fight.space.name(place) for place in places])
                at = fight.choose(strike.roller if face == 1 else target, LANDING, names, 0)
        if not fight.space.engaged:
            shift(fight, target, places[at])


class RogueEvasion(Label):
    order: ClassVar[int] = -1

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        places = _ways_out(fight, strike, target) if luck_of(fight, target) else []
        if places and _pays(fight, target):
            _evade(fight, strike)
            if not fight.space.engaged:
                face = fight.chance.die(target.index, _DIRECTION, len(places)) if len(places) > 1 else 1
                shift(fight, target, places[face - 1])


class ShieldBearer(Label):
    as_bystander: tuple[str, ...] = ("before_damage",)

    def before_damage(self, fight: Fight, harm: Harm) -> None:
        bystander = fight.bystander
        strike, target = harm.strike, harm.target
        if strike is None or target.side != bystander.side or not (strike.melee and strike.success):
            return
        if not (bystander.able and bears_shield(bystander)) or fight.space.distance(bystander, target) > 5:
            return
        amount = half(harm.total()) if softened(harm) else harm.total()
        fells = amount >= target.hp
        if fells or luck_of(fight, bystander):
            fight.emit(events.WITHIN_REACH_OF_SHIELD, target, amount, bystander)
        if luck_of(fight, bystander) and fight.offer(bystander, BLOCK, fells or 5 * amount >= target.hp):
            spend_luck(fight, bystander)
        elif fight.offer(bystander, SACRIFICE, fells, fells):
            break_check(fight, bystander, SHIELD, frozenset(), fact(bystander, SHIELD_PLUS))
        else:
            return
        fight.emit(events.BLOCKS, bystander)
        harm.negate()
        turn_aside(strike)
        strike.slays = False
        if strike.attack.riders:
            strike.attack = replace(strike.attack, riders=())
