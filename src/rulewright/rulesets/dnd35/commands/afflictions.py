"""The harms that the GM deals out by name."""

from __future__ import annotations

from rulewright.engine import rolls
from rulewright.engine.creature import is_dead
from rulewright.engine.damage import roll_damage
from rulewright.engine.events import EFFECT_ENDS
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.sheet import ABILITIES, Save
from rulewright.errors import InputError
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.ability_scores import damage_ability
from rulewright.rulesets.dnd35.rules.afflictions import drain_energy
from rulewright.rulesets.dnd35.rules.body_parts import HINDERS, SpecificAreas, hurt, wound
from rulewright.rulesets.dnd35.rules.falling import Fall, hit_the_ground
from rulewright.rulesets.old_commands import Ruling, Words


def _drain(fight: Fight, words: Words) -> None:
    what = words.one_of((*ABILITIES, "levels", "level"))
    dice = words.dice()
    for creature in words.creatures():
        points = max(0, sum(roll_damage(fight, None, part) if part.count else part.plus for part in dice))
        if is_dead(creature) or not points:
            continue
        if what in ABILITIES:
            damage_ability(fight, creature, what, points)
        else:
            drain_energy(fight, creature, points)


def _jump(fight: Fight, words: Words) -> None:
    words.flag("down")
    feet = words.number()
    if feet < 0:
        raise InputError(f"a jump cannot be {feet} ft down. Give 0 or more.")
    for creature in words.creatures():
        fight.emit(events.JUMPS_DOWN, creature, feet)
        tries = [fight.rules.checks.check(creature, ability, 15, skill) for ability, skill in _LANDINGS]
        landed = rolls.make(fight, max(tries, key=lambda roll: roll.sum_of(TO_ROLL))).success
        hit_the_ground(fight, creature, Fall().dice(max(0, feet - 10 * landed)), True)


def _wound(fight: Fight, words: Words) -> None:
    part, damage = words.one_of((*HINDERS, "foot")).replace("foot", "leg"), words.number(0)
    for creature in words.creatures():
        if damage > 0 and rolls.save(fight, creature, Save("fortitude", 10 + damage)).success:
            fight.emit(events.SHRUGS_IT_OFF, creature)
        else:
            wound(fight, creature, part)


def _treat(fight: Fight, words: Words) -> None:
    healer = words.after("by").creature()
    patient = words.creature()
    parts = [hurt(part) for part in HINDERS if patient.has(hurt(part))]
    if not parts:
        raise InputError(f"{patient.name} has no hurt part. Name someone who has.")
    if rolls.check(fight, healer, "wis", 15, "heal").success:
        fight.remove_effect(patient, parts[0])
        fight.emit(EFFECT_ENDS, patient, parts[0])


_LANDINGS = (("str", "jump"), ("dex", "tumble"))
RULINGS = (
    Ruling("drain 1d6 ABILITY|levels NAMES", _drain),
    Ruling("jump down FEET NAMES", _jump, Fall.id),
    Ruling(f"wound NAMES {'|'.join(HINDERS)} [DAMAGE, for a save]", _wound, SpecificAreas.id),
    Ruling("treat NAME by NAME", _treat, SpecificAreas.id),
)
