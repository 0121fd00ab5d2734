"""Fighting with the weapons of the table: guard, mishaps, rate of fire and paired daggers."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import END_TURN, MakeAttack, Move, UsePower, unaffordable
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import NOBODY, PRONE, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_TARGET
from rulewright.engine.movement import feet_left, speed_of
from rulewright.engine.sheet import Attack, Cost, Ends, Power, Routine
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.common.rules.traits import Label
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.hands import (
    DROPPED,
    IN_HAND,
    PickUp,
    break_check,
    in_hand,
    lost,
    magic_plus,
    shield_bonus,
    weapon_guard,
)
from rulewright.rulesets.heroic2e.rules.stats import BULK, LIGHT_ARMOR, fact, mark, marked, nearest_foe

MISHAPS: Final = "heroic2e.combat.mishap"
# Keys of `Sheet.facts`.
GUARD: Final = "guard in its AC"
"""What the first weapon and the shield have added to the sheet's AC."""
WEAPON_GUARDS: Final = "weapon guards"
"""Its AC was worked out, so a weapon adds to it. A printed AC is final."""

_UNSHIELDED: Final = "past the shield"
_RELOAD: Final = declare("rounds to reload", Reset.FIGHT, Audience.PLAYERS)
_ONE_THROW: Final = "_threw one spear"
_TWO_THROWS: Final = "_may throw two spears"


def ignore_shield(strike: Strike, why: str) -> None:
    if not marked(strike, _UNSHIELDED):
        mark(strike, _UNSHIELDED)
        strike.add(-shield_bonus(strike.target), f"shield, ignored by {why}", to=TO_TARGET)


def _pickups(creature: Creature) -> list[Command]:
    return [PickUp(creature.index, e.name[len(DROPPED) :]) for e in creature.effects if e.name.startswith(DROPPED)]


class Armed(Label):
    order: ClassVar[int] = -8

    def __init__(self, words: list[str]) -> None:
        self.mishaps = True

    def bind(self, switches: dict[str, str]) -> None:
        self.mishaps = MISHAPS in switches

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        gone = "" if attack is None else lost(creature, attack.name)
        return f"{creature.name} has a {gone}" if gone else ""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        attacker, weapon = strike.roller, strike.attack
        if "extra" in weapon.tags:
            strike.disadvantage("extra attack")
        if "no shield" in weapon.tags:
            ignore_shield(strike, f"the {weapon.name}")
        for number, routine in enumerate(attacker.sheet.routines):
            if routine.attacks[0] is weapon and attacker.get(IN_HAND) != number:
                attacker.set(IN_HAND, number)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        weapon = in_hand(target)
        guard = shield_bonus(target)
        if weapon is not None and fact(target, WEAPON_GUARDS):
            guard += weapon_guard(weapon)
        if not strike.attack.touch:
            strike.add(guard - fact(target, GUARD), "what is in hand", to=TO_TARGET)
        if weapon is not None and "brawling" in weapon.tags and strike.melee and fact(target, BULK) == LIGHT_ARMOR:
            strike.add(2, "brawling", to=TO_TARGET)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker, weapon = strike.roller, strike.attack
        if strike.natural != 1 or strike.success or not self.mishaps or "weapon" not in weapon.tags:
            return
        if "unarmed" in weapon.tags:
            fight.add_effect(attacker, Effect(PRONE))
            fight.emit(events.MISHAP_FALLS, attacker)
        elif not strike.melee:
            fight.emit(events.MISHAP_DROPS_MISSILE)
        elif not lost(attacker, weapon.name):
            break_check(fight, attacker, weapon.name, weapon.tags, magic_plus(weapon))

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return _pickups(creature)

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if fight.outcome is not Outcome.UNDECIDED:
            return None
        if planned is END_TURN or isinstance(planned, (MakeAttack, Move)):
            for command in _pickups(creature):
                if not command.obstacle(fight, creature):
                    return command
        if planned is END_TURN and creature.routine != NOBODY and not fight.space.engaged:
            return _follow_up(fight, creature)
        return None

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        for effect in creature.effects:
            if effect.name.startswith(DROPPED):
                fight.remove_effect(creature, effect.name)


def _follow_up(fight: Fight, creature: Creature) -> Command | None:
    """With attacks left and nobody in reach, it steps up to the next foe."""
    foe = nearest_foe(fight, creature)
    if foe is None or creature.sheet.routines[creature.routine].attacks[0].normal_range:
        return None
    place = fight.space.toward(fight, creature, foe, 5, feet_left(fight, creature))
    if place == creature.place or fight.space.distance_at(creature, place, foe) > 5:
        return None
    return if_legal(fight, creature, Move(creature.index, place))


class Reload(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        creature.set(_RELOAD, max(0, creature.get(_RELOAD) - 1))
        fight.emit(events.RELOADS, creature, bool(creature.get(_RELOAD)))

    def words(self, fight: Fight) -> str:
        return "reload"


def _winding(weapon: Attack) -> int:
    return 1 if "reload 1" in weapon.tags else 2 if "reload 2" in weapon.tags else 0


def _shoots_on_the_run(creature: Creature, weapon: Attack) -> bool:
    return "bow" in weapon.tags and "archery" in creature.sheet.traits


class RateOfFire(Label):
    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if attack is None or not attack.normal_range or not isinstance(action, Routine):
            return ""
        if creature.get(_RELOAD) and _winding(attack):
            return f"the {attack.name} is not loaded: 'reload' takes an action"
        if "alternate" in attack.tags and not creature.has(_TWO_THROWS):
            return "a second spear can be thrown only every other round"
        if creature.moved and creature.routine != NOBODY and 2 * creature.moved > speed_of(creature):
            if "weapon" in attack.tags and not _shoots_on_the_run(creature, attack):
                return f"{creature.name} has moved more than half its rate, which leaves time for one shot"
        return ""

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker, weapon = strike.roller, strike.attack
        if strike.melee or strike.occasion or "weapon" not in weapon.tags:
            return
        if _winding(weapon):
            attacker.set(_RELOAD, _winding(weapon))
        if "later shot" in weapon.tags:
            if not _shoots_on_the_run(attacker, weapon):
                attacker.movement = max(0, min(attacker.movement, speed_of(attacker) // 10 * 5 - attacker.moved))
        elif "three in two" in weapon.tags and attacker.has(_ONE_THROW):
            fight.remove_effect(attacker, _ONE_THROW)
            fight.add_effect(attacker, Effect(_TWO_THROWS, ends=Ends.ROUND_END))
        elif "three in two" in weapon.tags:
            fight.add_effect(attacker, Effect(_ONE_THROW, ends=Ends.ROUND_END, left=2))

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Reload(creature.index)] if creature.get(_RELOAD) else []

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if not creature.get(_RELOAD) or isinstance(planned, UsePower) or fight.outcome is not Outcome.UNDECIDED:
            return None
        if isinstance(planned, MakeAttack):
            if "unarmed" not in creature.sheet.routines[planned.routine].attacks[0].tags:
                return None
        return if_legal(fight, creature, Reload(creature.index))


class DaggerFighting(Label):
    """The dagger's attack is in the routine already. This keeps it on the same foe."""

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if not isinstance(command, MakeAttack):
            return ""
        if "off-hand" not in creature.sheet.routines[command.routine].attacks[command.attack].tags:
            return ""
        if creature.routine != command.routine or creature.target != command.target:
            return "the dagger follows the other weapon, at the same foe"
        return ""
