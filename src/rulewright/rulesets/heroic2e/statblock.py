"""How the edition prints a creature, and how a character's stats follow from its choices."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rulewright.engine.creature import CRITICAL_HITS, Creature
from rulewright.engine.fight import Fight
from rulewright.engine.ground import DIFFICULT_TERRAIN
from rulewright.engine.powers import NOT_IN_A_FIGHT
from rulewright.engine.sheet import Attack, Routine, Sheet, Tally
from rulewright.errors import InputError, suggest
from rulewright.rulesets.adnd.characters.equipment import named
from rulewright.rulesets.adnd.characters.magic_items import check_limits
from rulewright.rulesets.adnd.characters.spells import PRIESTS, USUAL
from rulewright.rulesets.adnd.rules.checks import class_group
from rulewright.rulesets.adnd.statblock import RACES_THAT_MATTER, AdndConventions, read_hit_dice, with_torches
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.gear import Holding
from rulewright.rulesets.heroic2e.characters import breakdown, classes, finishing, items, weapons
from rulewright.rulesets.heroic2e.characters.builder import HeroBuilder, ready_made
from rulewright.rulesets.heroic2e.characters.classes import CLASSES, RACES
from rulewright.rulesets.heroic2e.characters.keys import HeroKeys
from rulewright.rulesets.heroic2e.characters.magic import PRIESTLY, priests_spells, spell_name, spells_of
from rulewright.rulesets.heroic2e.characters.stats import (
    Adventurer,
    adventurer,
    items_carried,
    read_degrees,
    roles_in,
    spread,
    unmet,
    worn_armor,
    xp_for_levels,
    xp_to_gain,
)
from rulewright.rulesets.heroic2e.characters.tithe import UNTITHED, tithe_of
from rulewright.rulesets.heroic2e.characters.weapons import ARMORS, SHIELDS, WEAPONS
from rulewright.rulesets.heroic2e.rules import casting, checks, events, fighting_tactics, hands, hiding, stats, switches
from rulewright.rulesets.heroic2e.rules.encumbrance import burden
from rulewright.rulesets.heroic2e.rules.potions import POTION
from rulewright.rulesets.heroic2e.rules.warriors import CHARMED
from rulewright.rulesets.heroic2e.rules.weapons import GUARD, WEAPON_GUARDS
from rulewright.rulesets.legality import object_to
from rulewright.rulesets.statblock import BaseStats, Caster, Reader, Wielding
from rulewright.text import words

_WEARING = {armor: f"wearing {armor.replace('none', 'no armor')}" for armor in weapons.ARMORS}
"""The trait of one whose AC was worked out."""
_CANTRIP = {"name": "cantrip", "spell": True}


def _from_hit_dice(text: str) -> Keys:
    dice, plus, hp = read_hit_dice(text, "hd")
    return {"level": dice + (plus >= 3) - (dice == 1 and plus < 0), "hp": hp}


def _check_legal(hero: Adventurer) -> None:
    worn, known = worn_armor(hero.own), hero.own.proficiencies or []
    reason = unmet(list(hero.levels), hero.scores) or hero.bars_armor(worn.armor) or hero.bars_shield(worn.shield)
    if not reason and len(known) > hero.weapon_slots:
        reason = f"it has slots for {hero.weapon_slots} weapon proficiencies, not {len(known)}"
    if reason:
        object_to(f"{reason}. Correct that, or give ac to make a creature outside the class's limits.")


def _class_keys(hero: Adventurer, base_stats: BaseStats) -> Keys:
    given = base_stats.keys.get("traits", [])
    traits = hero.traits
    if switches.TACTICS in base_stats.switches:
        traits.append("tactics")
    if switches.DARING_FEATS in base_stats.switches and hero.level >= 4:
        cheap = "swashbuckler" in (*traits, *given) or any(each.group is classes.WARRIOR for each, _ in hero.classes)
        traits.append(f"daring feats {1 if cheap else 2}")
    # A trait that is given stands in place of the class's own.
    stems = {re.sub(r" \d+$", "", text) for text in given}
    traits = [text for text in dict.fromkeys(traits) if re.sub(r" \d+$", "", text) not in stems]
    race = named(hero.own.race, classes.RACES, "race")
    traits += [race] * (race in RACES_THAT_MATTER and race not in given)
    keys: Keys = {
        "level": hero.level,
        "hp": hero.hp,
        "type": "humanoid",
        "size": "small" if race in classes.SMALL_RACES else "medium",
        "move": 6 if race in classes.SLOW_RACES else 12,
        "saves": hero.saves,
        "slots": hero.slots,
        "luck": sum(name in (*traits, *given) for name in ("favor", "lucky")),
        "powers": [_CANTRIP] * ("cantrip" in traits),
        "traits": traits,
    }
    if "spells" not in base_stats.keys and (granted := priests_spells(hero)):
        wanted = {*USUAL["cleric"], *USUAL["druid"], *map(spell_name, hero.own.memorized or ())}
        keys["spells"] = [name for name in granted if name in wanted]
    if len(hero.levels) > 1 and hero.slots:
        keys["casting"] = next(AdndConventions.casting_abilities[role] for role in hero.levels if hero.slots_as(role))
    if "ac" not in base_stats.keys and "old_ac" not in base_stats.keys:
        _check_legal(hero)
        keys["ac"] = hero.bare_ac
        traits.append(_WEARING[worn_armor(hero.own).armor])
    return keys


def _is_built(traits: Sequence[str]) -> bool:
    return not set(_WEARING.values()).isdisjoint(traits)


def _weapon_traits(routines: Sequence[Routine], base_stats: BaseStats) -> Iterator[str]:
    firsts = [routine.attacks[0] for routine in routines if "weapon" in routine.attacks[0].tags]
    if firsts or base_stats.own.shield != "none":
        yield "armed"
    if firsts and switches.WEAPON_EFFECTS in base_stats.switches:
        yield "weapon effects"
    if firsts and switches.WEAPON_LENGTH in base_stats.switches:
        yield "weapon length"
    if any(attack.normal_range for attack in firsts):
        yield "rate of fire"
    if any("reach" in attack.tags for attack in firsts):
        yield "reach"


def _sorcery(hero: Adventurer) -> set[str]:
    """The spells that a sorcerer with a second class need not memorize."""
    others = {name for role in hero.levels if role != "sorcerer" for name in spells_of(role, hero.levels)}
    return set(spells_of("sorcerer", hero.levels)) - others if "sorcerer" in hero.levels else set()


def _memorized(sheet: Sheet, base_stats: BaseStats, hero: Adventurer | None) -> Counter[str] | None:
    """The copies of each spell that takes some. None for one that casts any spell that it knows."""
    own, slots = base_stats.own, base_stats.keys.get("slots", [])
    levels = {power.name.lower(): power.level for power in sheet.powers if power.level > 0}
    if hero is not None and "sorcerer" in hero.levels:
        for level, count in Counter(levels.values()).items():
            if count > hero.most_known and len(hero.levels) == 1:
                object_to(f"this sorcerer knows at most {hero.most_known} spells of level {level}. Drop some.")
        levels = {name: level for name, level in levels.items() if name not in _sorcery(hero)}
        if len(hero.levels) == 1 or own.memorized is None:
            return None
    if own.memorized is None:
        if not (levels and _is_built(sheet.traits)):
            return None
        idle = {power.name.lower() for power in sheet.powers if NOT_IN_A_FIGHT in power.tags}
        copies = Counter(dict.fromkeys(levels, 0))
        for at, count in enumerate(slots, 1):
            known = [name for name in levels if levels[name] == at]
            copies.update(spread([name for name in known if name not in idle] or known, count))
        return copies
    names = [name if name in levels else spell_name(name) for name in own.memorized]
    for name in names:
        if name not in levels and name not in map(words, base_stats.keys.get("spells", [])):
            raise InputError(f"'{name}' is memorized, but is not among its spells. {suggest(name, levels)}")
    names = [name for name in names if name in levels]
    for level, count in Counter(levels[name] for name in names).items():
        if level <= len(slots) and count > slots[level - 1]:
            object_to(f"{count} spells of level {level} are memorized, in {slots[level - 1]} slots. Drop some.")
    return Counter({**dict.fromkeys(levels, 0), **Counter(names)})


class Heroic(AdndConventions):
    old_ac_from = 17
    weapon_ways = weapons.WAYS
    creature_keys = HeroKeys
    builder = HeroBuilder()

    def choices(self, key: str) -> Sequence[str]:
        known: dict[str, Iterable[str]] = {
            "class": CLASSES,
            "race": RACES,
            "weapons": WEAPONS,
            "armour": ARMORS,
            "shield": SHIELDS,
        }
        return list(known.get("armour" if key == "armor" else key, ()))

    def ready_made(self, name: str, level: int) -> Keys | None:
        return with_torches(ready_made(name, level))

    def xp_to_leave(self, level: int, keys: Keys) -> int | None:
        if not roles_in(words(keys.get("class", ""))):
            return None
        levels = breakdown.read(keys)[0].levels
        return xp_for_levels(levels) if level < max(levels.values()) else xp_to_gain(levels)

    def without_qualities(self, name: str) -> str:
        return weapons.with_qualities(name)[0]

    def load_of(self, gold: float) -> int:
        return items.sacks(gold)

    def as_found(self, fight: Fight, finder: Creature, item: Holding) -> list[Holding]:
        return items.checked_for_freshness(fight, finder, item)

    def earns(self, fight: Fight, creature: Creature, copper: int) -> None:
        if copper > 0 and "paladin" in roles_in(creature.sheet.role):
            creature.add(UNTITHED, copper)
            fight.emit(events.TITHE_OWED, creature, tithe_of(creature))

    def derive(self, base_stats: BaseStats) -> Keys:
        read_degrees(base_stats.own)
        hero = adventurer(base_stats)
        if hero is not None:
            return _class_keys(hero, base_stats)
        if base_stats.role and not {"ac", "old_ac"} & set(base_stats.keys):
            raise InputError(f"heroic2e has no class '{base_stats.role}'. {suggest(base_stats.role, classes.CLASSES)}")
        if base_stats.own.features:
            raise InputError("only one of the nine classes picks features. Give a class, or list them under traits.")
        return _from_hit_dice(base_stats.own.hd) if base_stats.own.hd else {}

    def base_attack(self, base_stats: BaseStats) -> int:
        if hero := adventurer(base_stats):
            return hero.attack_bonus
        if base_stats.role:
            return classes.GROUPS[class_group(base_stats.role)].attack_bonus(base_stats.level)
        return min(15, (base_stats.level + 1) // 2 * 2 - 1) if base_stats.level else 0

    def caster(self, ability: str, base_stats: BaseStats) -> Caster:
        hero = adventurer(base_stats)
        usual = super().caster(ability, base_stats)
        level = base_stats.own.caster_level or (hero.caster_level if hero and hero.slots else usual.level)
        return replace(usual, level=level)

    def spell_lists(self, base_stats: BaseStats) -> Sequence[str]:
        priest = base_stats.keys.get("casting") == "wis" or not set(base_stats.role.split("/")).isdisjoint(PRIESTS)
        return PRIESTLY if priest else ()

    def _wielder(self, base_stats: BaseStats) -> weapons.Wielder:
        thac0 = base_stats.keys.get("thac0")
        base = self.base_attack(base_stats) if thac0 is None else 20 - thac0
        return finishing.wielder(base_stats, adventurer(base_stats), base)

    def arm(self, wielding: Wielding, base_stats: BaseStats) -> list[Attack]:
        hero, (name, qualities) = adventurer(base_stats), weapons.with_qualities(wielding.name)
        wielding = replace(wielding, name=name, ways=wielding.ways | qualities)
        if hero and _is_built(base_stats.keys["traits"]):
            if reason := hero.bars_weapon(weapons.weapon_named(wielding.name)):
                object_to(f"{reason}. Give another weapon.")
        return weapons.attacks_with(wielding, self._wielder(base_stats))

    def routine(self, attack: Attack, count: int | None, base_stats: BaseStats) -> list[Attack]:
        return weapons.attack_routine(attack, self._wielder(base_stats), count)

    def finish(self, sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
        hero, wielder = adventurer(base_stats), self._wielder(base_stats)
        check_limits(base_stats, roles_in(base_stats.role), "heroic2e")
        routines = finishing.completed(sheet.routines, wielder, base_stats.own, _is_built(sheet.traits))
        sheet = _with_spells(_equipped(sheet, routines, base_stats), base_stats, hero)
        sheet = _trained(sheet, base_stats.own, hero)
        if sheet.kind == "ooze":
            sheet = replace(sheet, unaffected=sheet.unaffected | {CRITICAL_HITS})
        if "howling fury" not in sheet.traits:
            return sheet
        stronger = replace(wielder, strength=wielder.strength + 2)
        raging = replace(
            sheet,
            abilities={**sheet.abilities, "str": stronger.strength},
            routines=tuple(finishing.rearmed(routine, stronger) for routine in sheet.routines),
            unaffected=sheet.unaffected | {CHARMED},
        )
        return replace(sheet, forms=(raging,))


def _equipped(sheet: Sheet, routines: tuple[Routine, ...], base_stats: BaseStats) -> Sheet:
    own, built = base_stats.own, _is_built(sheet.traits)
    worn = worn_armor(own)
    first = routines[0].attacks[0] if routines else None
    # A monster's printed AC counts its shield as the older rules did.
    shield_ac = worn.shield_ac if sheet.role else int(worn.shield != "none")
    guard = 0 if first and "two-handed" in first.tags else shield_ac
    guard += hands.weapon_guard(first) if first and built else 0
    facts = {
        hands.ARMED: bool(routines) and weapons.UNARMED in routines[-1].attacks[0].tags,
        hands.SHIELD: worn.shield != "none",
        hands.SHIELD_AC: shield_ac,
        hands.SHIELD_PLUS: worn.shield_plus,
        GUARD: guard,
        WEAPON_GUARDS: built,
        stats.ARMOR: weapons.ARMORS[worn.armor] if built or own.armor else 0,
        stats.BULK: worn.bulk,
    }
    # A monster's gold is its hoard.
    carried = items_carried(base_stats, finishing.bulk(routines), sheet.character or bool(sheet.role))
    load = burden(carried, sheet.abilities.get("str", 10))
    traits = [*sheet.traits, *_weapon_traits(routines, base_stats), *[load] * bool(load)]
    traits += ["potions"] * any(POTION in power.tags for power in sheet.powers)
    sure_footed = "pass unseen" in traits and worn.bulk < stats.HEAVY_ARMOR
    return replace(
        sheet,
        ac=sheet.ac + guard * built,
        routines=routines,
        traits=tuple(dict.fromkeys(traits + ["fearless"] * ("steely nerve" in traits))),
        unaffected=sheet.unaffected | ({DIFFICULT_TERRAIN} if sure_footed else set()),
        facts={**sheet.facts, **{name: int(value) for name, value in facts.items() if value}},
    )


def _with_spells(sheet: Sheet, base_stats: BaseStats, hero: Adventurer | None) -> Sheet:
    counts = _memorized(sheet, base_stats, hero)
    if counts is None:
        return sheet
    names = [power.name for power in sheet.powers if power.name.lower() in counts]
    tallies = [Tally(casting.MEMORIZED.of(name).key, counts[name.lower()]) for name in names]
    return replace(
        sheet,
        traits=(*sheet.traits, "memorizes"),
        tallies=(*sheet.tallies, *tallies),
        facts={**sheet.facts, **{tally.name: 1 for tally in tallies}},
    )


def _trained(sheet: Sheet, own: HeroKeys, hero: Adventurer | None) -> Sheet:
    degrees = read_degrees(own)
    facts = {checks.degrees_in(skill): count for skill, count in degrees.items()}
    facts[stats.HERO_DIE] = hero.hero_die if hero else own.hero_die or 0
    facts[fighting_tactics.STANDING_TACTIC.key] = fighting_tactics.TACTICS.index(own.tactic) + 1 if own.tactic else 0
    facts[fighting_tactics.HANGS_BACK] = int(
        hero is not None and all(each.group is classes.WIZARD for each, _ in hero.classes)
    )
    if hero is not None and len(hero.levels) > 1:
        facts[hiding.RANGER_LEVEL] = hero.levels.get("ranger", 0)
    if "tracking" in sheet.traits:
        level = hero.levels.get("ranger", sheet.level) if hero else sheet.level
        facts[checks.RANGERS_TRACKING] = 1 + sum(level >= at for at in classes.TRACKING_RISES_AT)
    return replace(
        sheet,
        proficient=sheet.proficient | set(degrees),
        facts={**sheet.facts, **{name: value for name, value in facts.items() if value}},
    )
