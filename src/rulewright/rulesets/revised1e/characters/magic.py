"""Spell slots, and the sums of study."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest

from rulewright.rulesets.adnd.characters.spells import USUAL, class_list, own_name
from rulewright.rulesets.adnd.rules.tables import MAGE_SLOTS, slots_at, with_bonus_slots
from rulewright.rulesets.revised1e.characters.classes import learn_chance
from rulewright.rulesets.revised1e.characters.stats import Character
from rulewright.rulesets.revised1e.rules.tables import OPPOSED_SCHOOLS

SLOTS = {
    "mage": MAGE_SLOTS,
    "cleric": "1 2 21 32 331 332 3321 3332 44321 44332 544321 655322 666422 666532 777542 7776531 8886531 8887641"
    " 9997642 9998752",
    "druid": "2 21 321 422 432 4321 4431 4432 54321 54332 553321 5544321 6555432 6666543",
    "paladin": "1 2 21 22 221 321 3211 3311 3321 3331 3332 3333",
    "ranger": "1 1 2 2 21 21 22 22 221 222",
    "ranger's mage": "1 1 2 2 21 21 22 22 22",
}
_FIRST_CASTS_AT = {"paladin": 9, "ranger": 8, "ranger's mage": 9}
_SCHOOL_BONUS = 15
EDITION = "revised1e"


@dataclass(frozen=True)
class Spellcasting:
    """The magic of one sort that a character has: `mage`, `cleric` or `druid`."""

    kind: str
    level: int
    slots: list[int]
    tally: str = "slots"

    def tally_for(self, spell_level: int) -> str:
        return f"level {spell_level} {self.tally}"


def _level_and_slots(who: Character, table: str, ability: str) -> tuple[int, list[int]]:
    """A class that comes to spells late counts its caster level from then, and has no bonus slots."""
    level = who.level_in(table.partition("'")[0]) - _FIRST_CASTS_AT.get(table, 1) + 1
    slots = slots_at(SLOTS[table], level)
    return level, slots if table in _FIRST_CASTS_AT else with_bonus_slots(slots, who.score(ability))


def _pooled(who: Character, kind: str, tables: tuple[str, ...], ability: str) -> Spellcasting | None:
    found = [each for each in (_level_and_slots(who, table, ability) for table in tables) if each[1]]
    slots = [sum(counts) for counts in zip_longest(*(each[1] for each in found), fillvalue=0)]
    return Spellcasting(kind, max(each[0] for each in found), slots) if found else None


def priestly(who: Character) -> Spellcasting | None:
    kind = "cleric" if "cleric" in who.classes or ("paladin" in who.classes and "druid" not in who.classes) else "druid"
    return _pooled(who, kind, ("cleric", "druid", "paladin", "ranger"), "wis")


def arcane(who: Character) -> Spellcasting | None:
    found = _pooled(who, "mage", ("mage", "ranger's mage"), "int")
    return Spellcasting("mage", found.level, found.slots, "mage slots") if found and priestly(who) else found


def spellcasting(who: Character) -> list[Spellcasting]:
    return [each for each in (priestly(who), arcane(who)) if each is not None]


def priests_spells(who: Character) -> list[str]:
    """A priest may pray for any spell of its list that it has a slot for."""
    magic = priestly(who)
    if magic is None:
        return []
    return [name for name, level in class_list(EDITION, magic.kind).items() if level <= len(magic.slots)]


def usual_prayers(who: Character) -> list[str]:
    """For a priest whose sheet lists no spells: the usual ones, and those that it has prepared."""
    wanted = {*USUAL["cleric"], *USUAL["druid"], *(own_name(EDITION, name) for name in who.own.prepared or ())}
    return [name for name in priests_spells(who) if name in wanted]


def prepares_double(who: Character, single_only: bool) -> bool:
    return "cleric" in who.classes and not (single_only and len(who.classes) > 1)


def is_opposed(school: str, spell_school: str, spell_level: int) -> bool:
    """Of divination, only the greater sort, from level 5, is ever lost."""
    return spell_school in OPPOSED_SCHOOLS.get(school, ()) and not (spell_school == "divination" and spell_level < 5)


def chance_to_learn(score: int, specialist: bool, in_school: bool) -> int:
    return max(0, learn_chance(score) + (0 if not specialist else _SCHOOL_BONUS if in_school else -_SCHOOL_BONUS))


def chance_to_spoil(spell_level: int, level: int) -> int:
    """In 100, for copying a spell into a book."""
    return max(0, 20 + spell_level - level)


@dataclass(frozen=True)
class Research:
    possible: bool
    spells_a_level: Fraction
    chance: int
    breakdown: list[str]


def research(role: str, level: int, score: int, spell_level: int, multi: bool, school: str) -> Research:
    """`school` is `own` or `other` for a specialist."""
    level += {"own": 1, "other": -1}.get(school, 0)
    slots = with_bonus_slots(slots_at(SLOTS[role], level), score)
    has, needed = slots[spell_level] if spell_level < len(slots) else 0, 2 if multi else 1
    rate = Fraction(1, (1 if role == "mage" else 2) * (2 if multi else 1))
    chance = chance_to_learn(score + (school == "own"), school in ("own", "other"), school == "own")
    breakdown = [
        f"as a {role} of level {level} it has {has} slots of level {spell_level + 1}, and needs {needed}",
        f"while adventuring it can research {rate} for each of its levels",
    ]
    return Research(has >= needed, rate, chance, breakdown)
