"""How this edition prints a creature, and works out a character."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rulewright.engine.counters import Reset
from rulewright.engine.creature import PARTY, Creature, Presence, Status
from rulewright.engine.downtime import XP
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import SIZES, Attack, Power, Sheet, Tally
from rulewright.engine.use import Special
from rulewright.rulesets.adnd.characters.magic_items import check_limits
from rulewright.rulesets.adnd.rules.checks import CATEGORIES, save_numbers
from rulewright.rulesets.adnd.statblock import RACES_THAT_MATTER, AdndConventions, read_hit_dice, with_torches
from rulewright.rulesets.builder import Keys
from rulewright.rulesets.revised1e.characters import drained, finishing, magic, proficiencies, weapons
from rulewright.rulesets.revised1e.characters.builder import RevisedBuilder, ready_made
from rulewright.rulesets.revised1e.characters.classes import ARMOR, CLASSES, RACES, SHIELDS
from rulewright.rulesets.revised1e.characters.keys import RevisedKeys
from rulewright.rulesets.revised1e.characters.stats import Character, known, total
from rulewright.rulesets.revised1e.characters.weapons import WEAPONS
from rulewright.rulesets.revised1e.rules import energy_drain, tables, turning
from rulewright.rulesets.revised1e.rules.casting import MEMORIZED, STUDY_MINUTES, SURVIVAL, Heal, allotment, takes_slots
from rulewright.rulesets.revised1e.rules.druid import ChangeShape
from rulewright.rulesets.revised1e.rules.monk import STUNS_UP_TO
from rulewright.rulesets.revised1e.rules.paladin import CureDisease, LayOnHands
from rulewright.rulesets.revised1e.rules.speeds import OPEN_HAND
from rulewright.rulesets.revised1e.rules.subdual import ILLUSORY
from rulewright.rulesets.revised1e.rules.turning import Turning
from rulewright.rulesets.revised1e.rules.weapons import ARCANE, ARMED, SHEATHED
from rulewright.rulesets.statblock import BaseStats, Caster, Reader, SpellForm, Wielding

_OF_CLASSES: dict[str, type[Special]] = {"turning": Turning, "lay on hands": LayOnHands, "cure disease": CureDisease}


def _who(base_stats: BaseStats) -> Character:
    return Character(base_stats.keys, base_stats.own)


def _from_hit_dice(text: str, traits: Sequence[str]) -> Keys:
    dice, plus, hp = read_hit_dice(text, "hit_dice")
    if dice == 0 or (dice == 1 and plus < 0):
        return {"level": 0, "hp": hp, "thac0": 20 if plus == -1 else 21}
    saves_as = dice + (plus > 0)
    rows = [
        save_numbers(tables.SAVE_TABLE, "", level)
        for level in (saves_as, (saves_as + 1) // 2 if "mindless" in traits else saves_as)
    ]
    return {
        "level": dice,
        "hp": hp,
        "thac0": 18 if dice == 1 and plus else tables.thac0("", dice),
        "saves": {name: rows[at > 0][at] for at, name in enumerate(CATEGORIES)},
    }


def _worked_out(who: Character) -> Keys:
    who.check()
    keys = {
        **finishing.class_keys(who),
        "level": who.level,
        "xp": who.xp_for(who.level),
        "type": "humanoid",
        "size": "small" if who.race.small else "medium",
        "ac": total(who.armor_class()),
        "hp": total(who.hit_points()),
        "thac0": who.thac0,
        "saves": who.saves,
        "move": int(who.move.value),
        # Body points need a score.
        "abilities": {"con": who.score("con")},
    }
    if "monk" in who.classes:
        keys["weapons"] = [OPEN_HAND]
    for first in magic.spellcasting(who)[:1]:
        keys |= {"slots": first.slots, "casting": "int" if first.kind == "mage" else "wis"}
    if "spells" not in who.keys and (granted := magic.usual_prayers(who)):
        keys["spells"] = granted
    return keys


def _facts(who: Character, sheet: Sheet) -> dict[str, int]:
    own = who.own
    on_all_fours = sheet.kind == "dragon" or (sheet.kind == "animal" and not sheet.fly)
    facts = {
        tables.EXCEPTIONAL: own.exceptional_strength,
        tables.PURE_FIGHTER: int(who.pure_fighter),
        tables.LEGS: (4 if on_all_fours else 2) if own.legs is None else own.legs,
    }
    if "thac0" in who.keys or not who.keys.get("attacks"):
        facts[tables.BASE_ATTACK] = 20 - who.keys.get("thac0", who.thac0)
    if own.race or own.natural_ac is not None:
        facts[tables.GRAPPLE_AC] = 20 - who.grapple_ac
    if own.turns_as:
        facts[turning.TURNS_AS] = turning.KINDS.index(known(own.turns_as, turning.KINDS, "turns_as")) + 1
    if own.stuns_up_to:
        facts[STUNS_UP_TO] = SIZES.index(known(own.stuns_up_to, ("medium", "large", "huge"), "stuns_up_to"))
    facts |= {tables.SHIELD: who.shield_points, tables.BULKY: int(ARMOR[who.armor[0]].bulk > 1)}
    if own.race:
        facts[SHEATHED] = int(who.classes == ["mage"])
        facts |= {f"{energy_drain.XP_AT}{level}": who.xp_for(level) for level in range(1, who.level + 1)}
        facts |= {f"{name} level": level for name, level in who.levels.items()}
    return {**sheet.facts, **facts}


class Revised(AdndConventions):
    descending = True
    speed = 120
    feet_per_inch = 10
    weapon_ways = ("two-handed", "untrained", *weapons.BUILT_FOR)
    power_tags = (
        *AdndConventions.power_tags,
        ILLUSORY,
        SURVIVAL,
        "mage spell",
        "holy power",
        "memorized",
        "own school",
        "weekly",
    )
    attack_tags = (ILLUSORY, "pole arm")
    specials = {"heal": Heal()}  # noqa: RUF012 (the base class declares it)
    spell_keys = ("book",)
    creature_keys = RevisedKeys
    builder = RevisedBuilder()
    worked_out: Mapping[str, Any] = {"race": "human"}

    def choices(self, key: str) -> Sequence[str]:
        known: dict[str, Iterable[str]] = {
            "class": RevisedBuilder.classes,
            "race": RACES,
            "weapons": WEAPONS,
            "armour": ARMOR,
            "shield": SHIELDS,
        }
        return list(known.get("armour" if key == "armor" else key, ()))

    def ready_made(self, name: str, level: int) -> Keys | None:
        return with_torches(ready_made(name, level))

    def at_level(self, sheet: Sheet, keys: Keys, level: int, read: Callable[[Keys], Sheet]) -> Sheet:
        return drained.at_level(sheet, keys, level, read)

    def as_it_stands(self, fight: Fight, creature: Creature) -> Sheet:
        return drained.as_it_stands(fight, creature) if creature.get(tables.LEVELS_LOST) else creature.sheet

    def study_time(self, creature: Creature) -> int:
        levels = {power.spends: power.level for power in creature.sheet.powers if takes_slots(power)}
        spent = sum(
            level * max(0, allotment(creature, slots) - creature.count(slots)) for slots, level in levels.items()
        )
        return STUDY_MINUTES * spent

    def spell_tags(self, sheet: Sheet) -> Collection[str]:
        """A mage pays for it as for any spell of the book."""
        tags = [power.tags for power in sheet.powers if takes_slots(power)]
        return {ARCANE, MEMORIZED} & tags[0] if tags and all(ARCANE in each for each in tags) else ()

    def xp_to_leave(self, level: int, keys: Keys) -> int | None:
        who = Character(keys)
        if not (who.classes and all(name in CLASSES for name in who.classes)):
            return None
        if who.own.race and len(who.classes) > 1 and level == who.level and who.xp_to_gain() < who.xp_for(level + 1):
            return who.xp_to_gain()
        return who.xp_for(level + 1) if level < max(CLASSES[name].highest for name in who.classes) else None

    def derive(self, base_stats: BaseStats) -> Keys:
        who = _who(base_stats)
        keys = _from_hit_dice(who.own.hit_dice, base_stats.keys.get("traits", [])) if who.own.hit_dice else {}
        if who.own.race:
            keys = _worked_out(who)
        proficiencies.check(who)
        traits = [ARMED] * bool(who.own.race or base_stats.keys.get("weapons"))
        traits += [who.own.race] * (who.own.race in RACES_THAT_MATTER)
        if who.own.school:
            traits.append(f"specialist {known(who.own.school, tables.OPPOSED_SCHOOLS, 'school')}")
        if traits or who.own.proficiencies:
            keys |= {"traits": [*traits, *keys.get("traits", [])], "skills": proficiencies.skills(who)}
        return keys

    def finish(self, sheet: Sheet, base_stats: BaseStats, reader: Reader) -> Sheet:
        who = _who(base_stats)
        check_limits(base_stats, who.classes, "revised1e")
        trained = {*(who.own.proficiencies or []), *proficiencies.skills(who)}
        trained |= {"iajitsu shield"} if f"iajitsu {who.shield[0]} shield" in trained else set()
        sheet = replace(sheet, facts=_facts(who, sheet), proficient=sheet.proficient | trained)
        if who.own.off_hand:
            sheet = replace(sheet, routines=(*sheet.routines, weapons.two_weapons(who, sheet.routines)))
        if who.own.deaths:
            sheet = replace(
                sheet, tallies=(*sheet.tallies, Tally(energy_drain.DEATHS.name, who.own.deaths, Reset.NEVER))
            )
        sheet = finishing.with_class_powers(finishing.with_spells(sheet, who, base_stats, reader), who)
        return finishing.with_forms(sheet, who, reader)

    def base_attack(self, base_stats: BaseStats) -> int:
        return 20 - _who(base_stats).thac0

    def dex_ac(self, base_stats: BaseStats) -> int:
        return max(0, _who(base_stats).dexterity_ac)

    def arm(self, wielding: Wielding, base_stats: BaseStats) -> list[Attack]:
        return weapons.arm(_who(base_stats), wielding)

    def routine(self, attack: Attack, count: int | None, base_stats: BaseStats) -> list[Attack]:
        return weapons.routine(_who(base_stats), attack, count)

    def caster(self, ability: str, base_stats: BaseStats) -> Caster:
        who = _who(base_stats)
        level = who.own.caster_level or next((each.level for each in magic.spellcasting(who)), None)
        return Caster(
            ability, base_stats.modifier(ability), 20 - base_stats.keys.get("thac0", who.thac0), 0, level=level
        )

    def spell_lists(self, base_stats: BaseStats) -> Sequence[str]:
        return finishing.spell_lists(_who(base_stats), base_stats)

    def spell_forms(self, spell_level: int, slots: Sequence[int], base_stats: BaseStats) -> list[SpellForm]:
        """Casting down: two caster levels for each spell level that the mage has above this one."""
        if not finishing.casts_as_mage(_who(base_stats), base_stats):
            return []
        level = self.caster("int", base_stats).level or base_stats.level
        lowest = max(1, level - 2 * (len(slots) - spell_level))
        return [SpellForm(f"level {each}", spell_level, each) for each in range(level - 1, lowest - 1, -1)]

    def name_of_special(self, power: Power) -> str:
        if isinstance(power.special, ChangeShape):
            return f"form {power.special.form}"
        found = (name for name, special in _OF_CLASSES.items() if isinstance(power.special, special))
        return next(found, "") or super().name_of_special(power)

    def special_named(self, name: str, power: Power) -> Special | None:
        if name.startswith("form "):
            return ChangeShape(int(name.removeprefix("form ")))
        return _OF_CLASSES[name]() if name in _OF_CLASSES else super().special_named(name, power)

    def award(self, fight: Fight) -> Mapping[int, int]:
        """The worth of the foes that fell or yielded, shared by the party's living characters."""
        beaten = [c for c in fight.creatures if c.own_side != PARTY and c.presence is not Presence.REMOVED]
        worth = sum(
            c.sheet.facts.get(XP.name, 0) for c in beaten if c.status is not Status.UP or c.presence is Presence.YIELDED
        )
        living = [c for c in fight.side(PARTY) if c.status is not Status.DEAD and c.sheet.character]
        return {creature.index: worth // len(living) for creature in living if worth}
