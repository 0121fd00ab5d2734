"""Two weapons, ammunition, great weapons and second blows."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import END_TURN, unaffordable
from rulewright.engine.chance import DAMAGE
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight
from rulewright.engine.log import Throw
from rulewright.engine.modifiers import TO_DAMAGE
from rulewright.engine.sheet import Attack, Cost, Power, Routine, Sheet
from rulewright.rulesets.common.rules.advice import foes_of, if_legal
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.features import (
    ExtraAttack,
    Feature,
    is_melee_weapon,
    is_weapon,
    mark_for_the_turn,
    next_target,
)
from rulewright.rulesets.dnd5e.rules.revision import is_revised
from rulewright.tactics.targets import is_lulled

BETTER_THROW: Final = "dnd5e.bg3.thrown"
AMMUNITION: Final = declare("ammunition", Reset.BY_SHEET, Audience.PLAYERS)
TWO_HANDED: Final = "two-handed"
GREAT_WEAPON_STYLE: Final = "great weapon fighting"
TWO_WEAPON_STYLE: Final = "two-weapon fighting"
DUAL_WIELDER: Final = "dual wielder"
NICK: Final = "nick mastery"
_NICKED: Final = "_nicked"
_MAIN_HAND: Final = "_main hand"
_BROKE_HORDE: Final = "_horde breaker used"
_SAVAGED: Final = "_savage attacker used"
_SAVAGE_BLOW: Final = declare("savage hit", Reset.FIGHT, Audience.NOBODY)
_SHOTS: Final = declare("shots loosed", Reset.FIGHT, Audience.NOBODY)
_GREAT_BLOW: Final = declare("great weapon hit", Reset.FIGHT, Audience.NOBODY)


def light_weapons(sheet: Sheet) -> list[int]:
    """The routines that are made with a light weapon in melee or, by a dual wielder, with any in one hand."""
    firsts = [routine.attacks[0] for routine in sheet.routines]
    melee = [(number, attack) for number, attack in enumerate(firsts) if not attack.normal_range]
    if DUAL_WIELDER in sheet.traits:
        return [number for number, attack in melee if attack.ability and TWO_HANDED not in attack.tags]
    return [number for number, attack in melee if "light" in attack.tags]


class OffHand(ExtraAttack):
    verb: ClassVar[str] = "offhand"

    def bar(self, fight: Fight, creature: Creature) -> str:
        main = creature.effect(_MAIN_HAND)
        if main is None or main.value == self.routine:
            return f"{creature.name} must first attack with another light weapon"
        if creature.has(_NICKED):
            return f"{creature.name} has made the light weapon's extra attack already"
        return "" if self._nicks(creature) else unaffordable(fight, creature, Cost.BONUS)

    def _nicks(self, creature: Creature) -> bool:
        """Either of the two weapons may have the property."""
        main, routines = creature.effect(_MAIN_HAND), creature.sheet.routines
        return main is not None and any([NICK in routines[at].attacks[0].tags for at in (main.value, self.routine)])

    def prepare(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        if self._nicks(attacker):
            mark_for_the_turn(fight, attacker, _NICKED)
        else:
            fight.rules.actions.spend(attacker, Cost.BONUS)
        if TWO_WEAPON_STYLE not in attacker.sheet.traits:
            strike.add(-max(0, fight.rules.checks.modifier(attacker, strike.attack.ability)), "off hand", to=TO_DAMAGE)


class TwoWeapons(Feature):
    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        if fight.active == attacker.index and not strike.occasion and not attacker.has(_MAIN_HAND):
            for number in light_weapons(attacker.sheet):
                if attacker.sheet.routines[number].attacks[0] is strike.attack:
                    mark_for_the_turn(fight, attacker, _MAIN_HAND, number)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        weapons = light_weapons(creature.sheet)
        return [OffHand(creature.index, each, 0, foe.index) for foe in foes_of(fight, creature) for each in weapons]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        target = next_target(fight, creature, 5) if planned is END_TURN and creature.has(_MAIN_HAND) else None
        if target is not None:
            for number in light_weapons(creature.sheet):
                command = if_legal(fight, creature, OffHand(creature.index, number, 0, target.index))
                if command is not None:
                    return command
        return None


class CountsAmmunition(Feature):
    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if attack is not None and AMMUNITION.name in attack.tags and not creature.get(AMMUNITION):
            return f"{creature.name} has no ammunition left"
        return ""

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        shooter = strike.roller
        if AMMUNITION.name in strike.attack.tags and shooter.get(AMMUNITION):
            shooter.add(AMMUNITION, -1)
            shooter.add(_SHOTS, 1)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        found = creature.get(_SHOTS) // 2
        if found:
            creature.add(AMMUNITION, found)
            fight.emit(events.RECOVERS_AMMUNITION, creature, found)


class GreatWeaponFighting(Feature):
    """As few dice as may be are asked for singly, or exact odds would have too many branches."""

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        """A printed attack is taken on trust."""
        attack = strike.attack
        if is_melee_weapon(attack) and (TWO_HANDED in attack.tags or not attack.ability):
            strike.roller.set(_GREAT_BLOW, attack.damage[0].sides)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        strike.roller.set(_GREAT_BLOW, 0)

    def wants_damage_dice(self, fight: Fight, roller: Creature) -> bool:
        return roller.get(_GREAT_BLOW) > 0

    def on_damage_dice(self, fight: Fight, roller: Creature, sides: int, faces: list[int], extra: bool) -> None:
        if extra or roller.get(_GREAT_BLOW) != sides:
            return
        low = [face for face in faces if face <= 2]
        if low and is_revised(roller.sheet):
            fight.emit(APPLIES, "great weapon fighting, each 1 and 2 is a 3")
            for at in range(len(faces)):
                faces[at] = max(3, faces[at])
        elif low:
            for face in low:
                faces.remove(face)
            faces.append(fight.chance.total(roller.index, DAMAGE, len(low), sides))
            if fight.log is not None:
                anew = Throw(len(low), sides, 0, fight.chance.faces(), faces[-1])
                fight.emit(events.GREAT_WEAPON_REROLL, anew)


class SavageAttacker(Feature):
    """On the turn's first hit in melee or, under the 2024 rules, with any weapon."""

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        suits = is_weapon(strike.attack) and (strike.melee or is_revised(attacker.sheet))
        if suits and strike.attack.damage[0].count and not attacker.has(_SAVAGED):
            mark_for_the_turn(fight, attacker, _SAVAGED)
            attacker.set(_SAVAGE_BLOW, 1)

    def wants_damage_dice(self, fight: Fight, roller: Creature) -> bool:
        return roller.get(_SAVAGE_BLOW) > 0

    def on_damage_dice(self, fight: Fight, roller: Creature, sides: int, faces: list[int], extra: bool) -> None:
        if extra or not roller.get(_SAVAGE_BLOW):
            return
        roller.set(_SAVAGE_BLOW, 0)
        again = fight.chance.total(roller.index, DAMAGE, len(faces), sides)
        if fight.log is not None:
            fight.emit(events.SAVAGE_REROLL, Throw(len(faces), sides, 0, fight.chance.faces(), again))
        if again > sum(faces):
            # As evenly as may be, for great weapon fighting to look at.
            for at in range(len(faces)):
                faces[at] = (again + at) // len(faces)


class HordeBreaker(Feature):
    def after_attack(self, fight: Fight, strike: Strike) -> None:
        ranger, attack = strike.roller, strike.attack
        if fight.active != ranger.index or ranger.has(_BROKE_HORDE) or not is_weapon(attack) or not ranger.able:
            return
        for foe in foes_of(fight, ranger):
            if foe is not strike.target and fight.space.distance(foe, strike.target) <= 5:
                if fight.space.reaches(ranger, ranger.place, foe, attack) and not is_lulled(fight, foe):
                    mark_for_the_turn(fight, ranger, _BROKE_HORDE)
                    fight.emit(APPLIES, "horde breaker")
                    strike_at(fight, ranger, foe, attack, "free")
                    return
