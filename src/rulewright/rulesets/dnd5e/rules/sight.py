"""Seeing and being seen."""

from __future__ import annotations

from typing import ClassVar, Final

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
from rulewright.rulesets.common.rules.traits import number_after, trait_of

BLINDED: Final = "blinded"
DEAFENED: Final = "deafened"
HIDDEN: Final = "hidden"
INVISIBLE: Final = "invisible"
PETRIFIED: Final = "petrified"
IN_DIM_LIGHT: Final = "in dim light"
TORCH: Final = "torch"

LIGHTS: Final = {"bright": None, "dim": DIM_LIGHT, "dark": DARKNESS, "sunlight": SUNLIGHT}

# A check that depends on one sense names it as what is at stake.
SIGHT: Final = "sight"
HEARING: Final = "hearing"

_DARK: Final = 0
_DIM: Final = 1
_BRIGHT: Final = 2
_TORCH_FEET: Final = 20
_UNLIT: Final = "_unlit"


class Darkvision(Rule):
    def __init__(self, words: list[str]) -> None:
        self.feet = number_after(words, "darkvision 60", 60)


class Blindsight(Rule):
    """Within its range neither darkness, blindness nor invisibility hides anything."""

    def __init__(self, words: list[str]) -> None:
        self.feet = number_after(words, "blindsight 60", 60)


def _senses(fight: Fight, looker: Creature, seen: Creature) -> bool:
    sense = trait_of(looker, Blindsight)
    return sense is not None and fight.space.distance(looker, seen) <= sense.feet


def _light_on(fight: Fight, creature: Creature) -> int:
    if creature.has(IN_DARKNESS) or fight.get(DARKNESS):
        light = _DARK
    elif creature.has(IN_DIM_LIGHT) or fight.get(DIM_LIGHT):
        light = _DIM
    else:
        return _BRIGHT
    for bearer in fight.creatures:
        if bearer.has(TORCH):
            feet = fight.space.distance(bearer, creature)
            light = max(light, _BRIGHT if feet <= _TORCH_FEET else _DIM if feet <= 2 * _TORCH_FEET else _DARK)
    return light


def _light_for(fight: Fight, looker: Creature, seen: Creature) -> int:
    light = _light_on(fight, seen)
    if light == _BRIGHT or _senses(fight, looker, seen):
        return _BRIGHT
    vision = trait_of(looker, Darkvision)
    return light + int(vision is not None and fight.space.distance(looker, seen) <= vision.feet)


def _can_see(fight: Fight, looker: Creature, seen: Creature) -> bool:
    if looker.has(UNCONSCIOUS) or looker.has(PETRIFIED):
        return False
    if looker.has(BLINDED) or seen.has(INVISIBLE):
        return _senses(fight, looker, seen)
    return _light_for(fight, looker, seen) > _DARK


def sees(fight: Fight, looker: Creature, seen: Creature) -> bool:
    return not seen.has(HIDDEN) and _can_see(fight, looker, seen)


def watcher_of(fight: Fight, creature: Creature) -> Creature | None:
    """A foe with so clear a view of the creature that it cannot hide."""
    if creature.effects and (
        creature.has(HALF_COVER) or creature.has(THREE_QUARTERS_COVER) or creature.has(TOTAL_COVER)
    ):
        return None
    for foe in fight.creatures:
        if foe.side != creature.side and foe.able and _can_see(fight, foe, creature):
            if fight.space.cover(fight, foe, creature, False) not in (THREE_QUARTERS_COVER, TOTAL_COVER):
                return foe
    return None


def is_by_sight(roll: Roll) -> bool:
    """Perception that names no sense is taken to be mostly by sight."""
    return roll.kind == "check" and (roll.at_stake == SIGHT or (roll.skill == "perception" and not roll.at_stake))


def _blind(roll: Roll, why: str) -> None:
    if not is_by_sight(roll) or trait_of(roll.roller, Blindsight) is not None:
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
        if not _senses(fight, strike.target, strike.roller):
            strike.advantage(self.name)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not _senses(fight, strike.roller, strike.target):
            strike.disadvantage(self.name)


class DarknessOnlyHinders(Rule):
    id: ClassVar[str] = "dnd5e.bg3.darkness"
    summary: ClassVar[str] = "Darkness hinders attacks on those in it, and gives them no advantage."
    needs: ClassVar[tuple[str, ...]] = ("dnd5e.conditions",)


class Darkness(Condition):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if DarknessOnlyHinders.id not in fight.rules.switches:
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
        return {_UNLIT: Darkness(_UNLIT), IN_DIM_LIGHT: Rule(), TORCH: Rule()}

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
