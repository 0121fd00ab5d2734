"""The weapon table, and what abilities, fighting styles and martial arts make of it."""

from __future__ import annotations

from dataclasses import replace

from rulewright.engine.sheet import Attack, Damage
from rulewright.rulesets.common.characters.weapons import Weapon, ability_for, look_up
from rulewright.rulesets.dnd5e.rules.checks import proficiency_bonus
from rulewright.rulesets.dnd5e.rules.features_monk import UNARMED
from rulewright.rulesets.dnd5e.rules.features_weapons import TWO_HANDED, BetterThrow
from rulewright.rulesets.statblock import Figures, Wielding

_B, _P, _S = "bludgeoning", "piercing", "slashing"
WEAPONS = {
    UNARMED: Weapon(1, _B),
    "club": Weapon(4, _B, "light"),
    "dagger": Weapon(4, _P, "finesse light thrown", 20, 60),
    "greatclub": Weapon(8, _B, "two-handed"),
    "handaxe": Weapon(6, _S, "light thrown", 20, 60),
    "javelin": Weapon(6, _P, "thrown", 30, 120),
    "light hammer": Weapon(4, _B, "light thrown", 20, 60),
    "mace": Weapon(6, _B),
    "quarterstaff": Weapon(6, _B, two_handed_sides=8),
    "sickle": Weapon(4, _S, "light"),
    "spear": Weapon(6, _P, "thrown", 20, 60, two_handed_sides=8),
    "light crossbow": Weapon(8, _P, "ammunition loading two-handed", 80, 320),
    "dart": Weapon(4, _P, "finesse", 20, 60),
    "shortbow": Weapon(6, _P, "ammunition two-handed", 80, 320),
    "sling": Weapon(4, _B, "ammunition", 30, 120),
    "battleaxe": Weapon(8, _S, two_handed_sides=10),
    "longsword": Weapon(8, _S, two_handed_sides=10),
    "warhammer": Weapon(8, _B, two_handed_sides=10),
    "flail": Weapon(8, _B),
    "morningstar": Weapon(8, _P),
    "war pick": Weapon(8, _P),
    "glaive": Weapon(10, _S, "heavy reach two-handed"),
    "halberd": Weapon(10, _S, "heavy reach two-handed"),
    "pike": Weapon(10, _P, "heavy reach two-handed"),
    "greataxe": Weapon(12, _S, "heavy two-handed"),
    "greatsword": Weapon(6, _S, "heavy two-handed", count=2),
    "maul": Weapon(6, _B, "heavy two-handed", count=2),
    "lance": Weapon(12, _P, "reach"),
    "rapier": Weapon(8, _P, "finesse"),
    "scimitar": Weapon(6, _S, "finesse light"),
    "shortsword": Weapon(6, _P, "finesse light"),
    "trident": Weapon(6, _P, "thrown", 20, 60, two_handed_sides=8),
    "whip": Weapon(4, _S, "finesse reach"),
    "blowgun": Weapon(1, _P, "ammunition loading", 25, 100),
    "hand crossbow": Weapon(6, _P, "ammunition light loading", 30, 120),
    "heavy crossbow": Weapon(10, _P, "ammunition heavy loading two-handed", 100, 400),
    "longbow": Weapon(8, _P, "ammunition heavy two-handed", 150, 600),
}
_MONK_WEAPONS = (
    *(UNARMED, "club", "dagger", "handaxe", "javelin", "light hammer", "mace"),
    *("quarterstaff", "shortsword", "sickle", "spear"),
)


def _monk_die(level: int) -> int:
    return 4 + 2 * sum(level >= step for step in (5, 11, 17))


def arm(wielding: Wielding, figures: Figures) -> list[Attack]:
    weapon, traits = look_up(WEAPONS, wielding.name), figures.keys.get("traits", ())
    monk_weapon = "martial arts" in traits and any(weapon is WEAPONS[name] for name in _MONK_WEAPONS)
    if monk_weapon:
        die = _monk_die(figures.level)
        larger = weapon.two_handed_sides and max(weapon.two_handed_sides, die)
        weapon = replace(weapon, sides=max(weapon.sides, die), two_handed_sides=larger)
    attacks = []
    for ranged in weapon.uses:
        thrown = ranged and weapon.has("thrown")
        either = monk_weapon or weapon.has("finesse") or (thrown and BetterThrow.id in figures.switches)
        ability = ability_for(wielding, figures, "dex" if ranged and not thrown else "str", either)
        parts = {ability.upper(): figures.modifier(ability)}
        if not wielding.untrained:
            parts["proficiency"] = proficiency_bonus(figures.level)
        if ranged and not thrown and "archery" in traits:
            parts["archery"] = 2
        attack = weapon.attack(wielding, ranged, ability, parts, figures.modifier(ability))
        if weapon.sides == 1:
            # A flat 1, which a critical hit does not double.
            attack = replace(attack, damage=(Damage(0, 0, attack.damage[0].plus + 1, weapon.kind),))
        if wielding.two_handed and weapon.two_handed_sides and not ranged:
            attack = replace(attack, tags=attack.tags | {TWO_HANDED})
        if attack.name == UNARMED and "ki-empowered strikes" in traits:
            attack = replace(attack, tags=attack.tags | {"magic"})
        attacks.append(attack)
    return attacks


def duelling(attack: Attack) -> Attack:
    """+2 damage, if it is made with a melee weapon in one hand."""
    if not attack.ability or attack.name == UNARMED or TWO_HANDED in attack.tags:
        return attack
    if attack.normal_range and "thrown" not in attack.tags:
        return attack
    return replace(attack, damage=(attack.damage[0].raised(2), *attack.damage[1:]))
