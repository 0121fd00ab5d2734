"""Weapons of unequal length, and holding a foe off with a long one."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Attack, Ends, Power, Routine
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.traits import Label
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.hands import IN_HAND, holds, in_hand, lost
from rulewright.rulesets.heroic2e.rules.stats import (
    INSIDE,
    drive_back,
    has_bit,
    has_room,
    part,
    pick,
    set_bit,
    turn_aside,
)

GIVE_GROUND: Final = Topic("give-ground", "The foe is inside your reach. Fall back 5 ft, or attack at disadvantage?")
HOLD_OFF: Final = Topic("hold-off", "Which foe does the long weapon hold off this round?")
AFTER_MISS: Final = Topic("choke-up", "The foe is past the point. What now?")
_HOLDING_OFF: Final = "_holding off"
_THRUST: Final = "_attacked the one held off"
_LAST_ASSAILANT: Final = declare("last assailant", Reset.FIGHT, Audience.NOBODY)
_CHOKED_UP: Final = "choked up"
_PUT_ASIDE: Final = "long weapon put aside"


def _length(weapon: Attack | None) -> int:
    """0 for natural weapons and missiles, to which the rule does not apply."""
    if weapon is None:
        return 0
    return 2 if "medium" in weapon.tags else 1 if "short" in weapon.tags else 3 if "long" in weapon.tags else 0


class WeaponLength(Label):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        attacker, target = strike.roller, strike.target
        theirs = _length(in_hand(target))
        mine = _length(strike.attack) if theirs and target.able else 0
        if not mine:
            return
        if mine < theirs and "paired daggers" not in strike.attack.tags and not has_bit(attacker, INSIDE, target):
            strike.disadvantage("shorter weapon")
        elif mine > theirs and has_bit(target, INSIDE, attacker):
            if (
                has_room(fight, attacker, target)
                and fight.choose(attacker, GIVE_GROUND, ("fall back", "stand"), 0) == 0
            ):
                fight.emit(events.BRINGS_TO_BEAR, attacker, strike.attack.name)
                drive_back(fight, target, attacker)
            else:
                strike.disadvantage("foe inside its reach")

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker, target = strike.roller, strike.target
        if strike.success and 0 < _length(strike.attack) < _length(in_hand(target)) and target.standing:
            if not has_bit(attacker, INSIDE, target) and fight.space.distance(attacker, target) <= 5:
                set_bit(attacker, INSIDE, target)
                fight.emit(events.INSIDE_REACH, attacker, target)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        for other in fight.creatures:
            if other.tallies or creature.tallies:
                if fight.space.distance(creature, other) > 5:
                    part(creature, other)


def _likeliest(fight: Fight, creature: Creature, foes: list[Creature]) -> int:
    """The one that last came at it, or else the nearest."""
    best = 0
    for at, foe in enumerate(foes):
        if foe.index + 1 == creature.get(_LAST_ASSAILANT):
            return at
        if fight.space.distance(creature, foe) < fight.space.distance(creature, foes[best]):
            best = at
    return best


def _other_weapon(creature: Creature) -> int:
    for number, routine in enumerate(creature.sheet.routines):
        weapon = routine.attacks[0]
        if not weapon.normal_range and weapon.tags.isdisjoint(("reach", "unarmed")) and not lost(creature, weapon.name):
            return number
    return -1


def _has_reach(creature: Creature) -> bool:
    return holds(creature, "reach") and not creature.has(_CHOKED_UP)


class Reach(Label):
    # Before any parry or evasion is paid for.
    order: ClassVar[int] = -2

    def start_of_round(self, fight: Fight, creature: Creature) -> None:
        for name in (_CHOKED_UP, _PUT_ASIDE):
            effect = creature.effect(name)
            foe = creature if effect is None else fight.creatures[effect.source]
            if effect is not None and (not foe.standing or fight.space.distance(creature, foe) > 10):
                fight.remove_effect(creature, name)
        if not (creature.able and _has_reach(creature)):
            return
        foes = [foe for foe in foes_of(fight, creature) if not _has_reach(foe) and not has_bit(foe, INSIDE, creature)]
        if foes:
            names = tuple([foe.name for foe in foes])
            foe = foes[pick(fight, creature, HOLD_OFF, names, _likeliest(fight, creature, foes), False)]
            fight.add_effect(creature, Effect(_HOLDING_OFF, foe.index, ends=Ends.ROUND_END))
            if fight.log is not None and fight.space.distance(creature, foe) <= foe.sheet.speed + 5:
                fight.emit(events.HOLDS_OFF, creature, foe)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        held = creature.effect(_HOLDING_OFF)
        if held is not None and fight.space.distance(creature, fight.creatures[held.source]) <= 5:
            # Tactics keep to this foe, or the guard would lapse.
            creature.target = held.source

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        wielder = strike.target
        if not strike.melee:
            return
        wielder.set(_LAST_ASSAILANT, strike.roller.index + 1)
        held = wielder.effect(_HOLDING_OFF)
        if held is not None and held.source == strike.roller.index and wielder.able and _has_reach(wielder):
            turn_aside(strike)
            fight.emit(events.HELD_OFF, strike.roller)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        wielder, foe = strike.roller, strike.target
        held = wielder.effect(_HOLDING_OFF)
        if held is None or held.source != foe.index or "reach" not in strike.attack.tags:
            return
        if strike.success:
            fight.add_effect(wielder, Effect(_THRUST, ends=Ends.ROUND_END))
            return
        fight.remove_effect(wielder, _HOLDING_OFF)
        if has_room(fight, wielder, foe):
            fight.emit(events.FALLS_BACK, wielder)
            drive_back(fight, foe, wielder)
        other = _other_weapon(wielder)
        if other >= 0 and fight.choose(wielder, AFTER_MISS, ("choke up", "change weapon"), 0) == 1:
            wielder.set(IN_HAND, other)
            fight.add_effect(wielder, Effect(_PUT_ASIDE, foe.index))
            fight.emit(events.CHANGES_WEAPON, wielder, wielder.sheet.routines[other].attacks[0].name)
        else:
            fight.add_effect(wielder, Effect(_CHOKED_UP, foe.index))
            fight.emit(events.CHOKES_UP, wielder)

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if attack is not None and "reach" in attack.tags and creature.has(_PUT_ASIDE):
            return f"the {attack.name} is put aside while that foe is so near"
        return ""

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        if not creature.has(_THRUST):
            fight.remove_effect(creature, _HOLDING_OFF)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, _CHOKED_UP)
        fight.remove_effect(creature, _PUT_ASIDE)
