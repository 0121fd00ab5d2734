"""Seeing and being seen."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import UsePower
from rulewright.engine.command import Command
from rulewright.engine.counters import Counter
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import UNCONSCIOUS, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import (
    DARKNESS,
    DIM_LIGHT,
    HALF_COVER,
    IN_DARKNESS,
    SUNLIGHT,
    THREE_QUARTERS_COVER,
    TOTAL_COVER,
)
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Power
from rulewright.rulesets.common.rules.conditions import Condition
from rulewright.rulesets.common.rules.events import NO_LONGER_HIDDEN
from rulewright.rulesets.common.rules.traits import rating_of
from rulewright.rulesets.dnd5e.rules.veils import HEAVILY_OBSCURED, MAGICAL_DARKNESS, end_darkness_on, is_veiled

DARKNESS_ONLY_HINDERS: Final = "dnd5e.bg3.darkness"
BLINDED: Final = "blinded"
DEAFENED: Final = "deafened"
HIDDEN: Final = "hidden"
INVISIBLE: Final = "invisible"
PETRIFIED: Final = "petrified"
IN_DIM_LIGHT: Final = "in dim light"
DIMLY_LIT: Final = "dimly lit"
ECHOLOCATION: Final = "echolocation"
TORCH: Final = "torch"
DAYLIGHT: Final = "shedding daylight"
OUTLINED: Final = "outlined"
"""It gains nothing by being invisible."""

LIGHTS: Final = {"bright": None, "dim": DIM_LIGHT, "dark": DARKNESS, "sunlight": SUNLIGHT}

# A check that depends on one sense names it as what is at stake, and a spell that needs it has it as a tag.
SIGHT: Final = "sight"
HEARING: Final = "hearing"

_DARKVISION: Final = "darkvision"
_BLINDSIGHT: Final = "blindsight"
"""Within its range neither darkness, fog, blindness nor invisibility hides anything."""
_TRUESIGHT: Final = "truesight"
"""As blindsight, but fog stops it."""
_DEVILS_SIGHT: Final = "devil's sight"
_SEES_INVISIBLE: Final = "sees the invisible"
_TREMORSENSE: Final = "tremorsense"
_SHEDS_LIGHT: Final = "light radius"
"""Bright for so many feet, and dim for as many more."""
USUAL_FEET: Final = {
    **dict.fromkeys((_DARKVISION, _BLINDSIGHT, _TRUESIGHT, _TREMORSENSE), 60),
    **{_DEVILS_SIGHT: 120, _SEES_INVISIBLE: 9999, _SHEDS_LIGHT: 10},
}
"""The traits that are a range, each with the one that it has if none is written."""

_DARK: Final = 0
_DIM: Final = 1
_BRIGHT: Final = 2
_TORCH_FEET: Final = 20
_DAYLIGHT_FEET: Final = 60
_UNLIT: Final = "_unlit"


def _reaches(fight: Fight, looker: Creature, sense: str, seen: Creature) -> bool:
    if sense == _BLINDSIGHT and looker.has(DEAFENED) and ECHOLOCATION in looker.sheet.traits:
        return False
    feet = rating_of(looker, sense)
    return feet > 0 and fight.space.distance(looker, seen) <= feet


def _senses(fight: Fight, looker: Creature, seen: Creature) -> bool:
    return _reaches(fight, looker, _BLINDSIGHT, seen) or _reaches(fight, looker, _TRUESIGHT, seen)


def _light_on(fight: Fight, creature: Creature) -> int:
    if creature.has(IN_DARKNESS) or fight.get(DARKNESS):
        light = _DIM if creature.has(DIMLY_LIT) else _DARK
    elif creature.has(IN_DIM_LIGHT) or fight.get(DIM_LIGHT):
        light = _DIM
    else:
        return _BRIGHT
    for bearer in fight.creatures:
        bright = _DAYLIGHT_FEET if bearer.has(DAYLIGHT) else _TORCH_FEET if bearer.has(TORCH) else 0
        bright = max(bright, rating_of(bearer, _SHEDS_LIGHT) if bearer.standing else 0)
        if bright:
            feet = fight.space.distance(bearer, creature)
            light = max(light, _BRIGHT if feet <= bright else _DIM if feet <= 2 * bright else _DARK)
    return light


def _light_for(fight: Fight, looker: Creature, seen: Creature) -> int:
    light = _light_on(fight, seen)
    if light == _BRIGHT or _senses(fight, looker, seen):
        return _BRIGHT
    if light == _DARK and _reaches(fight, looker, _DEVILS_SIGHT, seen):
        return _BRIGHT
    return light + int(_reaches(fight, looker, _DARKVISION, seen))


def _is_hidden_by_a_veil(fight: Fight, looker: Creature, seen: Creature) -> bool:
    if is_veiled(fight, HEAVILY_OBSCURED, looker, seen):
        return not _reaches(fight, looker, _BLINDSIGHT, seen)
    if is_veiled(fight, MAGICAL_DARKNESS, looker, seen):
        return not (_senses(fight, looker, seen) or _reaches(fight, looker, _DEVILS_SIGHT, seen))
    return False


def _is_invisible_to(fight: Fight, looker: Creature, seen: Creature) -> bool:
    if not seen.has(INVISIBLE) or seen.has(OUTLINED):
        return False
    return not (_senses(fight, looker, seen) or _reaches(fight, looker, _SEES_INVISIBLE, seen))


def _can_see(fight: Fight, looker: Creature, seen: Creature) -> bool:
    if looker.has(UNCONSCIOUS) or looker.has(PETRIFIED):
        return False
    if _is_hidden_by_a_veil(fight, looker, seen) or _is_invisible_to(fight, looker, seen):
        return False
    if looker.has(BLINDED):
        return _senses(fight, looker, seen)
    return _light_for(fight, looker, seen) > _DARK


def sees(fight: Fight, looker: Creature, seen: Creature) -> bool:
    return not seen.has(HIDDEN) and _can_see(fight, looker, seen)


def watcher_of(fight: Fight, creature: Creature) -> Creature | None:
    """A foe with so clear a view of the creature that it cannot hide."""
    covered = len(creature.effects) > 0 and (
        creature.has(HALF_COVER) or creature.has(THREE_QUARTERS_COVER) or creature.has(TOTAL_COVER)
    )
    for foe in fight.opposing(creature):
        if foe.able and not covered and _can_see(fight, foe, creature):
            if fight.space.cover(fight, foe, creature, False) not in (THREE_QUARTERS_COVER, TOTAL_COVER):
                return foe
        if foe.able and not creature.height and _reaches(fight, foe, _TREMORSENSE, creature):
            return foe
    return None


def is_by_sight(roll: Roll) -> bool:
    """Perception that names no sense is taken to be mostly by sight."""
    return roll.kind == "check" and (roll.at_stake == SIGHT or (roll.skill == "perception" and not roll.at_stake))


def _blind(roll: Roll, why: str) -> None:
    if not is_by_sight(roll) or rating_of(roll.roller, _BLINDSIGHT) or rating_of(roll.roller, _TRUESIGHT):
        return
    if roll.at_stake == SIGHT or roll.roller.has(DEAFENED):
        roll.doomed = why
    else:
        roll.disadvantage(why)


class Blinded(Condition):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if not _senses(fight, strike.roller, strike.target):
            strike.disadvantage(self.name)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not _senses(fight, strike.target, strike.roller):
            strike.advantage(self.name)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        _blind(roll, self.name)


class Deafened(Condition):
    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "check" and roll.at_stake == HEARING:
            roll.doomed = self.name


class Invisible(Condition):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if _is_invisible_to(fight, strike.target, strike.roller):
            strike.advantage(self.name)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if _is_invisible_to(fight, strike.roller, strike.target):
            strike.disadvantage(self.name)


def attack_through_veils(fight: Fight, strike: Strike, why: str) -> None:
    if _is_hidden_by_a_veil(fight, strike.roller, strike.target):
        strike.disadvantage(why)
    if _is_hidden_by_a_veil(fight, strike.target, strike.roller):
        strike.advantage(why)


def is_in_a_veil(creature: Creature) -> bool:
    return creature.has(HEAVILY_OBSCURED) or creature.has(MAGICAL_DARKNESS)


class Veiled(Condition):
    """It neither sees out nor is seen."""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        attack_through_veils(fight, strike, self.name)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not is_in_a_veil(strike.roller):
            attack_through_veils(fight, strike, self.name)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if _is_hidden_by_a_veil(fight, roll.roller, roll.source or roll.roller):
            _blind(roll, self.name)


class Daylight(Rule):
    def imposed(self, fight: Fight, creature: Creature) -> None:
        for other in fight.creatures:
            if fight.space.distance(creature, other) <= _DAYLIGHT_FEET:
                end_darkness_on(fight, other)


class AimsBySight(Rule):
    """The trait of one that has a power with the tag `sight`. Nobody hides from a friend."""

    def __init__(self, words: list[str]) -> None:
        pass

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, UsePower) and SIGHT in command.chosen(fight).tags:
            for index in command.targets:
                target = fight.creatures[index]
                hides = target.side != creature.side and target.has(HIDDEN)
                if target is not creature and (hides or not _can_see(fight, creature, target)):
                    return f"{creature.name} cannot see {target.name}, and {command.chosen(fight).name} needs that"
        return ""


class Darkness(Condition):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if DARKNESS_ONLY_HINDERS not in fight.rules.switches:
            if _light_for(fight, strike.target, strike.roller) == _DARK:
                strike.advantage("unseen in darkness")

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if _light_for(fight, strike.roller, strike.target) == _DARK:
            strike.disadvantage("target in darkness")


class Light(Rule):
    """A dark field acts through a condition on everyone, so that attacks in the light pay nothing for it."""

    id: ClassVar[str] = "dnd5e.base.light"
    summary: ClassVar[str] = "Dim light hinders Perception and darkness blinds. Darkvision sees one step better."

    def conditions(self) -> dict[str, Rule]:
        marks = {name: Rule() for name in (IN_DIM_LIGHT, DIMLY_LIT, TORCH)}
        return {_UNLIT: Darkness(_UNLIT), DAYLIGHT: Daylight(), **marks}

    def sees(self, fight: Fight, looker: Creature, seen: Creature) -> bool | None:
        return sees(fight, looker, seen)

    def start_of_fight(self, fight: Fight, creature: Creature) -> None:
        if fight.tallies and fight.get(DARKNESS):
            fight.add_effect(creature, Effect(_UNLIT))

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if (fight.tallies or roll.roller.effects) and is_by_sight(roll):
            light = _light_for(fight, roll.roller, roll.source or roll.roller)
            if light == _DARK:
                _blind(roll, DARKNESS.name)
            elif light == _DIM:
                roll.disadvantage(DIM_LIGHT.name)


def set_light(fight: Fight, light: Counter | None) -> None:
    """With none of the three, it is ordinary bright light."""
    for each in (DARKNESS, DIM_LIGHT, SUNLIGHT):
        fight.set(each, int(each is light))
    for creature in fight.creatures:
        fight.remove_effect(creature, _UNLIT)
        if light is DARKNESS:
            fight.add_effect(creature, Effect(_UNLIT))


def reveal(fight: Fight, creature: Creature) -> None:
    if creature.has(HIDDEN):
        fight.remove_effect(creature, HIDDEN)
        fight.emit(NO_LONGER_HIDDEN, creature)


class Hidden(Condition):
    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        watcher = watcher_of(fight, creature)
        if watcher is not None and not creature.height and _reaches(fight, watcher, _TREMORSENSE, creature):
            reveal(fight, creature)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        reveal(fight, strike.roller)

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        if not power.helpful:
            reveal(fight, creature)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        if watcher_of(fight, creature) is not None:
            reveal(fight, creature)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, HIDDEN)
