"""Sums that a GM asks for."""

from __future__ import annotations

import math
import random
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Literal

from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, Calculator, within
from rulewright.rulesets.shadowdark.characters import stat_line
from rulewright.rulesets.shadowdark.characters.levels import TOP_LEVEL, TREASURE_XP, hit_points_from, xp_to_advance
from rulewright.rulesets.shadowdark.characters.tables import ClassTable, TablesFile
from rulewright.rulesets.shadowdark.characters.weapons import SHIELD_BONUS, armor_named
from rulewright.rulesets.shadowdark.rules.checks import stat_modifier
from rulewright.rulesets.shadowdark.rules.falling import Fall
from rulewright.rulesets.shadowdark.rules.lost_spells import LEARNING_DC

ReadTable = Callable[[str, type[Any]], Any]


def modifier(stat: int) -> Answer:
    """The modifier for a stat."""
    return {"modifier": stat_modifier(within("stat", stat, 1, 30))}


def stats(rng: random.Random) -> Answer:
    """3d6 for each of the six stats, in order, with its modifier."""
    dice = {stat: [rng.randint(1, 6) for _ in range(3)] for stat in ABILITIES}
    return {
        "stats": {stat: sum(faces) for stat, faces in dice.items()},
        "modifiers": {stat: stat_modifier(sum(faces)) for stat, faces in dice.items()},
        "working": [f"{stat.upper()} {' + '.join(map(str, faces))}" for stat, faces in dice.items()],
    }


def falling(feet: int) -> Answer:
    """The damage of a fall."""
    count = Fall().dice(within("feet", feet, 0, 9999))
    return {"damage": f"{count}d6" if count else "none", "mean": Fraction(7 * count, 2)}


def decider(rng: random.Random) -> Answer:
    """Pure chance, on a d6: 1 to 3 goes against the players, and 4 to 6 for them."""
    face = rng.randint(1, 6)
    return {"roll": face, "for_the_players": face >= 4, "working": [f"d6 {face}, needing 4"]}


def armor_class(dex: int = 10, armor: str = "none", shield: bool = False) -> Answer:
    """AC from the DEX stat, armour and a shield."""
    worn, bonus = armor_named(armor), stat_modifier(within("dex", dex, 1, 30))
    terms = [f"{worn.base} base", *[f"{bonus:+} DEX"] * worn.adds_dex, *[f"{SHIELD_BONUS:+} shield"] * shield]
    penalties = {"chainmail": "disadvantage on stealth and swimming", "plate": "disadvantage on stealth; cannot swim"}
    return {
        "ac": worn.ac(bonus) + SHIELD_BONUS * shield,
        "gear_slots": worn.slots + shield,
        "penalty": penalties.get(worn.trait, "none"),
        "working": terms,
    }


def gear_slots(str_: int, items: int = 0, coins: int = 0, armor: str = "none", fighter_con: int = 10) -> Answer:
    """Gear slots held and used. Count a two-slot weapon as two items."""
    held, hauled = max(10, within("str", str_, 1, 30)), max(0, stat_modifier(within("fighter-con", fighter_con, 1, 30)))
    purse = math.ceil(max(0, within("coins", coins, 0, 10**9) - 100) / 100)
    worn = armor_named(armor).slots
    used = within("items", items, 0, 1000) + purse + worn
    return {
        "slots": held + hauled,
        "used": used,
        "free": held + hauled - used,
        "working": [
            f"{held} by STR",
            f"{hauled} by a fighter's CON",
            f"{items} items",
            f"{purse} coins",
            f"{worn} armour",
        ],
    }


def _class(read_table: ReadTable, tables: str, name: str) -> ClassTable:
    if not (tables and name):
        raise InputError("the class tables are your own. Name them with --tables FILE --class NAME.")
    file: TablesFile = read_table(tables, TablesFile)
    return file.class_named(name)


def hit_points(
    rng: random.Random,
    read_table: ReadTable,
    die: int = 0,
    tables: str = "",
    class_: str = "",
    level: int = 1,
    con: int = 10,
    dwarf: bool = False,
    rolls: list[int] | None = None,
) -> Answer:
    """Hit points from a class's die, which is given or read from your tables. --rolls takes real dice, one a level."""
    if not (die or tables or rolls):
        raise InputError("the hit die is missing. Give --die 8, or --tables FILE --class NAME.")
    sides = _class(read_table, tables, class_).hit_die if tables else within("die", die or 20, 2, 20)
    bonus = stat_modifier(within("con", con, 1, 30))
    throws = [[within("rolls", face, 1, sides)] for face in rolls or []] or [
        [rng.randint(1, sides) for _ in range(1 + dwarf)] for _ in range(within("level", level, 1, TOP_LEVEL))
    ]
    working = [f"level {at}: {' or '.join(map(str, faces))}" for at, faces in enumerate(throws, 1)]
    working += [f"{bonus:+} CON at level 1", *["+2 dwarf"] * dwarf]
    return {"hp": hit_points_from([max(faces) for faces in throws], bonus, dwarf), "working": working}


def xp(treasures: list[Literal["poor", "normal", "fabulous", "legendary"]], level: int = 1, have: int = 0) -> Answer:
    """What treasures give each character, and whether that is a new level. Kills give nothing."""
    gained = sum(TREASURE_XP[treasure] for treasure in treasures)
    total, needed = within("have", have, 0, 10**6) + gained, xp_to_advance(within("level", level, 1, TOP_LEVEL))
    rises = total >= needed and level < TOP_LEVEL
    return {
        "gained": gained,
        "level": level + rises,
        "xp": 0 if rises else total,
        "talent_roll": "2d6" if rises and level % 2 == 0 else "none",
        "working": [f"{have} + {gained} = {total}", f"{needed} to leave level {level}"],
    }


def talent(
    rng: random.Random, read_table: ReadTable, tables: str, class_: str, level: int, human: bool = False
) -> Answer:
    """The talents that a level brings, rolled on your own table: one at odd levels, and one more for a new human."""
    table = _class(read_table, tables, class_).talent
    if table is None:
        raise InputError(f"{tables}: {class_} has no talents. Add a [class.{class_}.talent] table.")
    count, sides = table.count_and_sides()
    rolls = within("level", level, 1, TOP_LEVEL) % 2 + (human and level == 1)
    totals = [sum(rng.randint(1, sides) for _ in range(count)) for _ in range(rolls)]
    return {
        "talents": [row.text for total in totals for row in table.rows if row.roll[0] <= total <= row.roll[1]],
        "working": [f"{count}d{sides} {total}" for total in totals],
    }


def spells_known(read_table: ReadTable, tables: str, class_: str, level: int, int_: int = 10) -> Answer:
    """Spells known of each tier, from your own tables, and a wizard's chance to learn one more from a scroll."""
    by_level = _class(read_table, tables, class_).spells_known
    if within("level", level, 1, TOP_LEVEL) > len(by_level) > 0:
        raise InputError(
            f"{tables}: spells_known for {class_} stops at level {len(by_level)}. Add a list for each level."
        )
    bonus = stat_modifier(within("int", int_, 1, 30))
    return {
        "by_tier": by_level[level - 1] if by_level else [],
        "learns_a_scroll": Fraction(21 + bonus - LEARNING_DC, 20),
        "working": [f"learning takes a day and d20 {bonus:+} against DC {LEARNING_DC}; the scroll is spent either way"],
    }


def read_stat_line(text: str) -> Answer:
    """Reads a monster's stat line, and writes it out again tidily and as the keys of a file."""
    line = stat_line.read(text)
    return {
        "line": str(line),
        "branches": [[blow.name for blow in branch for _ in range(blow.count or 1)] for branch in line.branches],
        "rolled_hp": line.rolled_hp,
        "keys": line.keys(),
        "reminders": [*([line.before] if line.before else []), *line.reminders()],
    }


def balance(party: int, monsters: int) -> str:
    return (
        f"Monsters' levels total {monsters}, against the party's {party}; about equal is an even fight (unconfirmed)."
    )


def encounter_balance(party: list[int], monsters: list[int]) -> Answer:
    """The monsters' total level against the party's. About 1 to 1 is said to be even, which is unconfirmed."""
    ours = sum(within("party", level, 0, TOP_LEVEL) for level in party)
    theirs = sum(within("monsters", level, 0, 100) for level in monsters)
    ratio = Fraction(theirs, ours) if ours else None
    return {"party": ours, "monsters": theirs, "ratio": ratio, "working": [balance(ours, theirs)]}


CALCULATORS = (
    Calculator("shadowdark.base.stats", "stats", stats),
    Calculator("shadowdark.base.modifier", "modifier", modifier),
    Calculator("shadowdark.base.falling", "falling", falling),
    Calculator("shadowdark.base.d6-decider", "decider", decider),
    Calculator("shadowdark.base.armor-class", "armor-class", armor_class),
    Calculator("shadowdark.base.gear-slots", "gear-slots", gear_slots),
    Calculator("shadowdark.base.hit-points", "hit-points", hit_points),
    Calculator("shadowdark.base.xp", "xp", xp),
    Calculator("shadowdark.base.talent-roll", "talent", talent),
    Calculator("shadowdark.base.class.spells-known", "spells-known", spells_known),
    Calculator("shadowdark.base.monster.stat-line", "stat-line", read_stat_line),
    Calculator("shadowdark.base.encounter-balance", "balance", encounter_balance),
)
