"""What abilities, fighting styles and martial arts make of a weapon."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from rulewright.engine.sheet import Attack, Damage
from rulewright.rulesets.common.characters.weapons import Weapon, ability_for, look_up
from rulewright.rulesets.data import data_of
from rulewright.rulesets.dnd5e.characters.classes import RULES_OF_2024
from rulewright.rulesets.dnd5e.rules.checks import proficiency_bonus
from rulewright.rulesets.dnd5e.rules.features_monk import UNARMED
from rulewright.rulesets.dnd5e.rules.features_weapons import BETTER_THROW, TWO_HANDED
from rulewright.rulesets.statblock import BaseStats, Wielding

_DATA = data_of("dnd5e", "weapons")
WEAPONS = {name: Weapon(**row) for name, row in _DATA["weapons"].items()}
_MONK_WEAPONS = _DATA["monk"]
_CHANGES = data_of("dnd5e", "2024-weapons")
_REVISED_WEAPONS = WEAPONS | {name: Weapon(**row) for name, row in _CHANGES["weapons"].items()}


def weapons_under(switches: Collection[str]) -> dict[str, Weapon]:
    return _REVISED_WEAPONS if RULES_OF_2024 in switches else WEAPONS


def _monk_die(level: int) -> int:
    return 4 + 2 * sum(level >= step for step in (5, 11, 17))


def arm(wielding: Wielding, base_stats: BaseStats) -> list[Attack]:
    revised = RULES_OF_2024 in base_stats.switches
    weapon, traits = look_up(weapons_under(base_stats.switches), wielding.name), base_stats.keys.get("traits", ())
    for_monks = [*_MONK_WEAPONS, *_CHANGES["monk"] * revised]
    monk_weapon = "martial arts" in traits and any(weapon is WEAPONS[name] for name in for_monks)
    if monk_weapon:
        die = _monk_die(base_stats.own.classes.get("monk", base_stats.level)) + 2 * revised
        larger = weapon.two_handed_sides and max(weapon.two_handed_sides, die)
        weapon = replace(weapon, sides=max(weapon.sides, die), two_handed_sides=larger)
    attacks = []
    for ranged in weapon.uses:
        thrown = ranged and weapon.has("thrown")
        either = monk_weapon or weapon.has("finesse") or (thrown and BETTER_THROW in base_stats.switches)
        ability = ability_for(wielding, base_stats, "dex" if ranged and not thrown else "str", either)
        if "hex warrior" in traits and not (weapon.has(TWO_HANDED) or wielding.ability or wielding.name == UNARMED):
            ability = max((ability, "cha"), key=base_stats.modifier)
        parts = {ability.upper(): base_stats.modifier(ability)}
        if not wielding.untrained:
            parts["proficiency"] = proficiency_bonus(base_stats.level)
        if ranged and not thrown and "archery" in traits:
            parts["archery"] = 2
        attack = weapon.attack(wielding, ranged, ability, parts, base_stats.modifier(ability))
        if weapon.sides == 1:
            # A flat 1, which a critical hit does not double.
            attack = replace(attack, damage=(Damage(0, 0, attack.damage[0].plus + 1, weapon.kind),))
        if wielding.two_handed and weapon.two_handed_sides and not ranged:
            attack = replace(attack, tags=attack.tags | {TWO_HANDED})
        if attack.name == UNARMED and "ki-empowered strikes" in traits:
            attack = replace(attack, tags=attack.tags | {"magic"})
        if "crossbow" in attack.name and "crossbow expert" in traits:
            attack = replace(attack, tags=attack.tags - {"loading"})
        attacks.append(attack)
    return attacks


def dueling(attack: Attack) -> Attack:
    """+2 damage, if it is made with a melee weapon in one hand."""
    if not attack.ability or attack.name == UNARMED or TWO_HANDED in attack.tags:
        return attack
    if attack.normal_range and "thrown" not in attack.tags:
        return attack
    return replace(attack, damage=(attack.damage[0].raised(2), *attack.damage[1:]))


def butt_end(polearm: Attack) -> Attack:
    damage = Damage(1, 4, polearm.damage[0].plus, "bludgeoning")
    return replace(polearm, name=f"{polearm.name} butt", damage=(damage, *polearm.damage[1:]))
