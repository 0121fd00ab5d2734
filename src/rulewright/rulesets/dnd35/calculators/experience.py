"""What a challenge is worth, and what a level takes."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Literal, NamedTuple

from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.dnd35.calculators.numbers import (
    TOP_LEVEL,
    amount_of,
    factor_of,
    level_of,
    nearest,
    points,
    rating_of,
    tidy,
)

Difficulty = Literal["half", "easier", "normal", "harder", "twice"]
XP_FACTORS = {
    "half": Fraction(1, 2),
    "easier": Fraction(2, 3),
    "normal": Fraction(1),
    "harder": Fraction(3, 2),
    "twice": Fraction(2),
}
FREE_FORM = {"half": 25, "easier": 50, "normal": 75, "harder": 100, "twice": 150}
"""XP for each level of the party's average."""
FREE_FORM_NIGHT = 300
COMPONENT_PRICES = (10, 20)
"""The least and the most gp that a power component costs for each XP."""
_MAX_GAP = 7
_LOWEST_ROW = 3
_IRREGULAR = {(4, 5): 1600, (4, 7): 3200, (4, 9): 6400, (4, 11): 12800}
_TWENTY_FOURTHS = (2, 3, 4, 6, 8, 12, 16, 24, 36, 48, 72, 96, 144, 192, 288)
"""Of the award for a monster of the character's own level, from 7 CRs below it to 7 above."""


def least_xp(level: int) -> int:
    return 500 * level * (level - 1)


def level_at(xp: int) -> int:
    return (1 + math.isqrt(1 + xp // 125)) // 2


def table_award(level: int, cr: Fraction) -> Fraction | None:
    """For one monster, before it is shared. None if it is off the table."""
    if cr < 1:
        whole = table_award(level, Fraction(1))
        return None if whole is None else whole * cr
    row, rating = max(level, _LOWEST_ROW), int(cr)
    if level > TOP_LEVEL or abs(rating - row) > _MAX_GAP:
        return None
    if rating > TOP_LEVEL:
        return 2 * (table_award(level, cr - 2) or Fraction(0))
    part = Fraction(_TWENTY_FOURTHS[rating - row + _MAX_GAP], 24)
    award = _IRREGULAR.get((row, rating)) or nearest(300 * row * part)
    return Fraction(min(award, 300) if rating == 1 else award)


def caution(level: int, cr: Fraction) -> str:
    """What the GM should know of that award, or nothing."""
    if level > TOP_LEVEL:
        return f"The table stops at level {TOP_LEVEL}: past it a monster adds 0 until the GM sets its worth"
    if table_award(level, cr) is None:
        row = [award for rating in range(1, TOP_LEVEL + 1) if (award := table_award(level, Fraction(rating)))]
        return (
            f"CR {cr} is off the table at level {level}, and adds 0 until the GM sets its worth."
            f" That row runs from {points(min(row))} to {points(max(row))}"
        )
    return f"CR {cr} is 8 or more above level {level}: the full award may be too much" if cr - level > _MAX_GAP else ""


def gap_notes(levels: list[int]) -> list[str]:
    gap = max(levels) - min(levels)
    if gap < 3:
        return []
    advice = "larger awards may never close that" if gap == 3 else "act on it, as 'call xp.level-gap' suggests"
    return [f"Level {min(levels)} is {gap} behind level {max(levels)}: {advice}"]


def share(level: int, awards: list[Fraction], sharers: int, factor: Fraction) -> tuple[int, str]:
    """One character's XP and its breakdown. It is rounded once, at the end."""
    total = math.floor(sum(awards) * factor / sharers)
    scaled = "" if factor == 1 else f" x {factor}"
    return total, f"level {level}: ({' + '.join(map(points, awards)) or 0}){scaled} / {sharers} = {total:,}"


class Earnings(NamedTuple):
    awards: list[int]
    warnings: list[str]
    breakdown: list[str]


def earnings(
    levels: list[int], crs: list[Fraction], factor: Fraction = Fraction(1), ruled: int | None = None
) -> Earnings:
    """`ruled` is what the GM makes a monster worth that is off the table."""
    shares, warnings, breakdown = {}, [], []
    for level in dict.fromkeys(levels):
        awards = [table_award(level_of("levels", level), cr) or Fraction(ruled or 0) for cr in crs]
        shares[level], line = share(level, awards, len(levels), factor)
        breakdown.append(line)
        warnings += [caution(level, cr) for cr in dict.fromkeys(crs) if ruled is None or table_award(level, cr)]
    return Earnings([shares[level] for level in levels], [warning for warning in warnings if warning], breakdown)


def xp(
    levels: list[int],
    crs: list[Fraction],
    absent: list[int] | None = None,
    summoned: list[Fraction] | None = None,
    off_table: int | None = None,
    difficulty: Difficulty = "normal",
    rate: Fraction = Fraction(1),
) -> Answer:
    """Each character's XP for the monsters overcome. --absent takes places in --levels; --summoned, some of --crs."""
    beaten = [rating_of("crs", cr) for cr in crs]
    away = {within("absent", place, 1, len(levels)) - 1 for place in absent or []}
    present = [at for at in range(len(levels)) if at not in away]
    if not present:
        raise InputError("absent: that leaves nobody in the encounter. Name fewer.")
    for cr in summoned or []:
        if cr not in beaten:
            raise InputError(f"summoned: no CR {cr} is left in 'crs'. List every monster there, the summoned too.")
        beaten.remove(cr)
    factor = XP_FACTORS[difficulty] * factor_of("rate", rate)
    ruled = None if off_table is None else amount_of("off-table", off_table)
    earned = earnings([levels[at] for at in present], beaten, factor, ruled)
    awards = dict(zip(present, earned.awards, strict=True))
    return {
        "awards": [awards.get(at, 0) for at in range(len(levels))],
        "warnings": earned.warnings + gap_notes([level_of("levels", level) for level in levels]),
        "working": [f"CR {cr} was summoned, and gives nothing" for cr in summoned or []] + earned.breakdown,
    }


def difficulty(el: Fraction, xp: int = 0, difficulty: Difficulty = "normal", percent: int = 0) -> Answer:
    """The XP and EL of an encounter that circumstances, and not luck, blunders or weariness, made easier or harder."""
    if not 0 < el <= 100:
        raise InputError(f"el: {el} is out of range. Give a number above 0 and up to 100.")
    factor = XP_FACTORS[difficulty] * Fraction(100 + within("percent", percent, -90, 200), 100)
    award = math.floor(amount_of("xp", xp) * factor)
    if el <= 2:
        adjusted, line = el * factor, f"EL {el} is 2 or less, so it scales too: x {factor}"
    else:
        # Twice as hard is +2.
        shift = max(nearest(2 * math.log2(factor)), 1 - math.floor(el))
        adjusted, line = el + shift, f"EL {el} {shift:+}"
    return {"xp": award, "el": tidy(adjusted), "working": [f"{xp:,} XP x {factor} = {award:,}", f"{line} = {adjusted}"]}


def spendable(xp: int, level: int) -> int:
    """No cost may take a character below the least XP of its level."""
    return max(0, xp - least_xp(level))


def spend(xp: int, cost: int = 0, item_price: int = 0, level: int = 0) -> Answer:
    """The XP left after a spell's cost, or after making an item of that base price."""
    if not cost and not item_price:
        raise InputError("nothing is spent. Give a spell's 'cost' in XP, or an 'item price' in gp.")
    earned = level_at(amount_of("xp", xp))
    level = within("level", level, 1, earned) if level else earned
    making = amount_of("item-price", item_price) // 25
    total, spare = amount_of("cost", cost) + making, spendable(xp, level)
    breakdown = [f"making the item: {item_price:,} / 25 = {making:,} XP"] if item_price else []
    breakdown.append(f"level {level} needs {least_xp(level):,} XP, which leaves {spare:,} to spend")
    breakdown.append(f"{xp:,} - {total:,} = {xp - total:,}" if total <= spare else f"{total:,} XP is too much")
    return {"cost": total, "allowed": total <= spare, "xp": xp - total if total <= spare else xp, "working": breakdown}


def pace(level: int, xp: int | None = None, party: int = 4, rate: Fraction = Fraction(1)) -> Answer:
    """The XP of a level, and how many encounters of that EL it takes to gain the next."""
    start, goal = least_xp(level_of("level", level)), least_xp(level + 1)
    now = start if xp is None else within("xp", xp, start, goal - 1)
    each = Fraction(300 * level, within("party", party, 1, 100)) * factor_of("rate", rate)
    encounters = (goal - now) / each
    return {
        "level_xp": start,
        "next_level_xp": goal,
        "xp_an_encounter": math.floor(each),
        "encounters": tidy(encounters),
        "working": [f"({goal:,} - {now:,}) / {points(each)} = {points(encounters)} encounters"],
    }


def free_form_share(levels: list[int], per_level: int, factor: Fraction) -> tuple[int, str]:
    average = Fraction(sum(levels), len(levels))
    total = math.floor(average * per_level * factor)
    scaled = "" if factor == 1 else f" x {factor}"
    return total, f"average level {points(average)} x {per_level}{scaled} = {total:,}"


def free_form(
    levels: list[int], difficulty: Difficulty = "normal", night: bool = False, rate: Fraction = Fraction(1)
) -> Answer:
    """Each character's XP with no table: for one encounter, or with --night for a whole game night."""
    per_level = FREE_FORM_NIGHT if night else FREE_FORM[difficulty]
    if night and difficulty != "normal":
        raise InputError("'difficulty' is for one encounter. For a hard or an easy night, give a 'rate' such as 1.1.")
    each, line = free_form_share([level_of("levels", level) for level in levels], per_level, factor_of("rate", rate))
    return {"each": each, "working": [line]}


def story(level: int, encounters: list[int] | None = None) -> Answer:
    """The bounds of story awards. --encounters are one character's awards on the way to a mission's goal."""
    answer: dict[str, object] = {"most_cr": level_of("level", level), "most_for_roleplaying": 50 * level}
    breakdown = [f"a puzzle or a parley: at most CR {level}", f"roleplaying, an adventure: 50 x {level} = {50 * level}"]
    if encounters:
        largest, total = max(amount_of("encounters", award) for award in encounters), sum(encounters)
        answer |= {"mission_above": largest, "mission_up_to": total}
        breakdown.append(f"the mission: above its largest award, {largest:,}, and up to their sum, {total:,}")
    return {**answer, "working": breakdown}


def power_component(xp: int) -> Answer:
    """The price of a rare ingredient that stands in for an XP cost."""
    least, most = (amount_of("xp", xp) * price for price in COMPONENT_PRICES)
    return {"least_gp": least, "most_gp": most, "working": [f"{xp:,} XP x 10 to 20 gp = {least:,} to {most:,} gp"]}
