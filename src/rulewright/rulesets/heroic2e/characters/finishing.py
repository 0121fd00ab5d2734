"""A creature's routines as a whole: the dagger in its other hand, its fists, and what they all weigh."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rulewright.engine.sheet import Routine
from rulewright.rulesets.heroic2e.characters import weapons
from rulewright.rulesets.heroic2e.characters.classes import WARRIOR
from rulewright.rulesets.heroic2e.characters.keys import HeroKeys
from rulewright.rulesets.heroic2e.characters.stats import Adventurer, read_degrees, worn_armor
from rulewright.rulesets.heroic2e.characters.weapons import WEAPONS, Wielder
from rulewright.rulesets.heroic2e.rules.hands import magic_plus
from rulewright.rulesets.heroic2e.rules.stats import LIGHT_ARMOR
from rulewright.rulesets.statblock import BaseStats, Wielding


def wielder(base_stats: BaseStats, hero: Adventurer | None, base: int) -> Wielder:
    own = base_stats.own
    return Wielder(
        base=base,
        strength=base_stats.abilities.get("str", 10),
        dexterity=base_stats.abilities.get("dex", 10),
        traits=base_stats.keys.get("traits", []),
        skills=frozenset([*read_degrees(own), *base_stats.keys.get("proficient", [])]),
        proficiencies=None if own.proficiencies is None else [weapons.weapon_named(text) for text in own.proficiencies],
        unskilled=hero.unskilled if hero else WARRIOR.unskilled,
        light=worn_armor(own).bulk == LIGHT_ARMOR,
    )


def completed(routines: Sequence[Routine], wielder: Wielder, own: HeroKeys, built: bool) -> tuple[Routine, ...]:
    firsts = [routine.attacks[0] for routine in routines]
    if not (built or "brawling" in wielder.skills or any("weapon" in attack.tags for attack in firsts)):
        return tuple(routines)
    dagger = next((attack for attack in firsts if weapons.is_knife(attack)), None)
    result = []
    for routine, first in zip(routines, firsts, strict=True):
        one_handed = "weapon" in first.tags and not first.normal_range and "two-handed" not in first.tags
        if dagger and one_handed and "dagger fighting" in wielder.traits and worn_armor(own).shield == "none":
            routine = Routine(tuple(weapons.with_dagger(routine.attacks, dagger)))
        result.append(routine)
    return (*result, Routine(tuple(weapons.attack_routine(weapons.bare_hands(wielder), wielder))))


def bulk(routines: Sequence[Routine]) -> int:
    names = {routine.attacks[0].name for routine in routines if "weapon" in routine.attacks[0].tags}
    return sum(WEAPONS[name].bulk for name in names if name in WEAPONS)


def rearmed(routine: Routine, wielder: Wielder) -> Routine:
    """The same attacks in other hands. Printed ones are final."""
    attacks = []
    for attack in routine.attacks:
        fresh = attack
        if weapons.UNARMED in attack.tags:
            fresh = weapons.bare_hands(wielder)
        elif "weapon" in attack.tags:
            name = attack.name.removeprefix("thrown ").removeprefix("off-hand ")
            wielding = Wielding(name, magic_plus(attack), attack.tags.intersection(weapons.WAYS))
            fresh = weapons.attacks_with(wielding, wielder)[-1 if attack.normal_range else 0]
        attacks.append(replace(fresh, name=attack.name, tags=attack.tags))
    return Routine(tuple(attacks))
