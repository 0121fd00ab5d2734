"""Sums for the GM. Those that roll take `--rolls`, the faces of real dice in order, and roll any that are left."""

from __future__ import annotations

import random
import re
from bisect import bisect_right
from fractions import Fraction
from typing import Literal

from rulewright.errors import InputError, suggest
from rulewright.rulesets.calculators import Answer, Calculator, within
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.heroic2e.characters.classes import CLASSES, HIGHEST_LEVEL
from rulewright.rulesets.heroic2e.characters.stats import levels_at, milestone_xp, roles_in
from rulewright.rulesets.heroic2e.characters.weapons import SOUND_IN_SILVER, weapon_named
from rulewright.rulesets.heroic2e.rules import casting
from rulewright.rulesets.heroic2e.rules.ability_scores import BOUTS_TO_WIN, HIGHEST_SCORE
from rulewright.rulesets.heroic2e.rules.checks import skill_bonus

_DEADLIFT = {3: 10, 4: 25, 6: 55, 8: 90, 10: 115, 12: 140, 14: 170, 16: 195, 17: 220, 18: 305, 19: 480, 20: 700}
_DEADLIFT |= {21: 810, 22: 970, 23: 1130, 24: 1440, 25: 1750}
_HIDE = (20, 25, 31, 37, 43, 49, 56, 63, 70, 77, 85, 93, 99)
_MOVE_SILENTLY = (27, 33, 40, 47, 55, 62, 70, 78, 86, 94, 99, 99, 99)
_CLIMBING_DC = {"tree": 0, "rough": 10, "sheer": 18}
_CATCHING_DC = 16


class _Dice:
    def __init__(self, rng: random.Random, given: list[int] | None) -> None:
        self._rng = rng
        self._given = list(given or [])
        self.working: list[str] = []

    def roll(self, sides: int, count: int = 1) -> int:
        return sum(
            within("rolls", self._given.pop(0), 1, sides) if self._given else self._rng.randint(1, sides)
            for _ in range(count)
        )

    def check(self, what: str, bonus: int, dc: int) -> bool:
        face = self.roll(20)
        passed = face + bonus >= dc
        self.working.append(f"{what}: d20 {face} {bonus:+} against DC {dc}: {'success' if passed else 'failure'}")
        return passed


def _bonus(name: str, score: int, degrees: int) -> int:
    return ability_modifier(within(name, score, 1, HIGHEST_SCORE)) + skill_bonus(within("degrees", degrees, 0, 50))


def experience(class_: str, xp: int, milestones: Fraction = Fraction(0), spent: int = 0) -> Answer:
    """XP and level after milestones, whole or in part, and gold spent."""
    roles = roles_in(class_.lower())
    if not roles:
        raise InputError(f"--class: there is no class '{class_}'. {suggest(class_, CLASSES)}")
    within("xp", xp, 0, 100_000_000)
    if not 0 <= milestones <= HIGHEST_LEVEL:
        raise InputError(f"--milestones: {milestones} is out of range. Give a number from 0 to {HIGHEST_LEVEL}.")
    working = []
    while milestones:
        share = min(Fraction(1), milestones)
        award = milestone_xp(roles, xp, share)
        working.append(f"{share} x 96% of the gap to the next level: {award}")
        xp, milestones = xp + award, milestones - share
    xp += within("spent", spent, 0, 100_000_000)
    return {"xp": xp, "levels": levels_at(roles, xp), "working": working + [f"gold spent: {spent}"] * bool(spent)}


def deadlift(scores: list[int], pounds: int = 0) -> Answer:
    """What these STR scores can lift together. There is no roll."""
    steps = list(_DEADLIFT)
    lifts = [_DEADLIFT[steps[bisect_right(steps, within("scores", score, 3, HIGHEST_SCORE)) - 1]] for score in scores]
    working = [f"STR {score}: {lift} lb" for score, lift in zip(scores, lifts, strict=True)]
    return {"deadlift": sum(lifts), "enough": sum(lifts) >= pounds, "working": working}


def challenge(rng: random.Random, needed: int, tries: list[str], rolls: list[int] | None = None) -> Answer:
    """A skill challenge. Each try is SKILL:DEGREES:MODIFIER:DC, as in nature-lore:1:+2:11."""
    within("needed", needed, 3, 5)
    dice = _Dice(rng, rolls)
    succeeded: list[str] = []
    failures = 0
    for text in tries:
        found = re.fullmatch(r"([a-z-]+):(\d{1,2}):([+-]?\d{1,2}):(\d{1,2})", text.lower(), re.A)
        if not found:
            raise InputError(f"--tries: '{text}' is not understood. Write it as in climbing:1:+2:11.")
        skill, degrees = found[1], int(found[2])
        if len(succeeded) == needed or failures == 3:
            break
        if not degrees or skill in succeeded:
            dice.working.append(f"{skill}: not allowed, as it {'has succeeded already' if degrees else 'is untrained'}")
        elif dice.check(skill, skill_bonus(degrees) + int(found[3]), int(found[4])):
            succeeded.append(skill)
        else:
            failures += 1
    result = "won" if len(succeeded) == needed else "lost" if failures == 3 else "open"
    return {"result": result, "successes": len(succeeded), "failures": failures, "working": dice.working}


def opposed(rng: random.Random, first: int, second: int, rolls: list[int] | None = None) -> Answer:
    """A contest to three wins. Give each one's score, or skill bonus plus modifier."""
    dice, wins = _Dice(rng, rolls), [0, 0]
    while max(wins) < BOUTS_TO_WIN:
        totals = dice.roll(6) + first, dice.roll(6) + second
        if totals[0] != totals[1]:
            wins[totals[1] > totals[0]] += 1
        dice.working.append(f"{totals[0]} against {totals[1]}: {wins[0]} to {wins[1]}")
    return {"winner": "first" if wins[0] > wins[1] else "second", "wins": wins, "working": dice.working}


def climb(
    rng: random.Random,
    feet: int,
    surface: Literal["tree", "rough", "sheer"] = "rough",
    dex: int = 10,
    degrees: int = 0,
    rolls: list[int] | None = None,
) -> Answer:
    """A climb, with a check for each 10 ft, until the top, a slip or a fall."""
    dice, bonus, height = _Dice(rng, rolls), _bonus("dex", dex, degrees), 0
    while height < within("feet", feet, 1, 1000):
        if surface != "tree" and not dice.check(f"from {height} ft", bonus, _CLIMBING_DC[surface]):
            if dice.check("to catch a hold", bonus, _CATCHING_DC):
                return {"result": "slips", "height": max(0, height - 5), "fall": 0, "working": dice.working}
            return {"result": "falls", "height": 0, "fall": height, "working": dice.working}
        height += 10
    return {"result": "arrives", "height": feet, "fall": 0, "working": dice.working}


def lore(
    rng: random.Random,
    task: Literal["monster", "nature", "local", "named-spot", "concealed-door", "secret-door", "track"],
    int_: int = 10,
    degrees: int = 0,
    level: int = 1,
    miles: int = 1,
    dc: int = 11,
    rolls: list[int] | None = None,
) -> Answer:
    """Recalling, searching or tracking. --level is the monster's, and --miles and --dc are for a trail."""
    dice, bonus = _Dice(rng, rolls), _bonus("int", int_, degrees)
    if task in ("local", "named-spot"):
        return {"result": "success", "working": ["no roll is needed"]}
    if task == "track":
        followed = 0
        while followed < within("miles", miles, 1, 100) and dice.check(f"mile {followed + 1}", bonus, dc):
            followed += 1
        return {"result": "success" if followed == miles else "failure", "miles": followed, "working": dice.working}
    dc = {"monster": 10 + within("level", level, 0, 100), "nature": 11, "concealed-door": 5, "secret-door": 12}[task]
    result = "success" if dice.check(task, bonus, dc) else "failure"
    if task.endswith("door"):
        return {"result": result, "dc": dc, "minutes": 15, "working": dice.working}
    if result == "failure" and dice.check("recovery", bonus, dc):
        result = "knows who to ask"
    return {"result": result, "dc": dc, "working": dice.working}


def natural_healing(rng: random.Random, patients: int = 1, rolls: list[int] | None = None) -> Answer:
    """Hit points for up to six patients, each once a day and never in a fight."""
    dice = _Dice(rng, rolls)
    return {"healed": [dice.roll(3) + 1 for _ in range(within("patients", patients, 1, 6))], "working": ["1d3+1 each"]}


def weapon_price(weapon: str, price: int, make: Literal["standard", "fine", "silver"] = "standard") -> Answer:
    """The price and quality of a fine or a silver weapon, from the usual price."""
    name = "bow" if weapon.lower().removesuffix("s") in ("arrow", "bolt") else weapon_named(weapon.lower())
    times = {"standard": 1, "fine": 3, "silver": 10}[make]
    in_silver = "standard" if any(word in name for word in SOUND_IN_SILVER) else "poor"
    cost = within("price", price, 0, 1_000_000) * times
    return {"price": cost, "quality": in_silver if make == "silver" else make, "working": [f"{price} x {times}"]}


def fall(rng: random.Random, feet: int, dex: int = 10, acrobat: bool = False, rolls: list[int] | None = None) -> Answer:
    """A fall: a DEX check against half the height, for damage or a serious injury."""
    if within("feet", feet, 0, 1000) <= 5:
        return {"result": "unhurt", "damage": 0, "working": ["5 ft or less does no harm"]}
    dice, dc = _Dice(rng, rolls), (feet + 1) // 2
    if not dice.check("landing", _bonus("dex", dex, acrobat), dc):
        return {"result": "0 hp and seriously injured", "dc": dc, "working": dice.working}
    return {"result": "hurt", "dc": dc, "damage": dice.roll(4, feet // 5), "working": [*dice.working, f"{feet // 5}d4"]}


def potion(rng: random.Random, second: bool = False, old: bool = False, rolls: list[int] | None = None) -> Answer:
    """Whether a found potion works. --second: another is still at work. --old: it is from an earlier adventure."""
    if old:
        return {"works": False, "wild_magic": False, "working": ["potions spoil between adventures"]}
    face = _Dice(rng, rolls).roll(20)
    works = face == 1 or face >= 8
    return {"works": works, "wild_magic": face == 1 or (works and second), "working": [f"d20 {face}"]}


def item_value(xp: int = 0, plus: int = 0, has: int = 0) -> Answer:
    """A magic item's worth from its XP value, and the cost of raising a weapon from --has to --plus."""
    worth = 5 * within("xp", xp, 0, 1_000_000)
    steps = within("plus", plus or has, within("has", has, 0, 3), 3) - has
    working = [f"5 x {xp} gp: forgo that much treasure to find one next adventure", f"{steps} x 1000 gp"]
    return {"worth": worth, "copy_effect": -(-worth // 2), "enchanting": 1000 * steps, "working": working}


def turn_undead(rng: random.Random, level: int, undead: str, rolls: list[int] | None = None) -> Answer:
    """A cleric's one try in a fight. --undead is a kind, or Hit Dice."""
    name = undead.lower()
    if name not in casting.UNDEAD and not re.fullmatch(r"\d{1,3}", name, re.A):
        raise InputError(f"--undead: it cannot be '{undead}'. {suggest(name, casting.UNDEAD, 'Give its Hit Dice.')}")
    rank = casting.UNDEAD.index(name) if name in casting.UNDEAD else casting.rank_by_hit_dice(int(name))
    dice, need = _Dice(rng, rolls), casting.turning_number(within("level", level, 1, HIGHEST_LEVEL), rank)
    needs = need if casting.TURNED < need < casting.BEYOND else None
    if need == casting.BEYOND or (needs and not dice.check("turning", 0, needs)):
        return {"needs": needs, "result": "no effect", "affected": 0, "working": dice.working}
    more = need == casting.DESTROYED_AND_MORE
    count = dice.roll(6, 2) + (dice.roll(4, 2) if more else 0)
    working = [*dice.working, f"{'2d6 + 2d4' if more else '2d6'} creatures"]
    return {"needs": needs, "result": "destroyed" if need < 0 else "turned", "affected": count, "working": working}


def ranger_stealth(
    rng: random.Random,
    level: int,
    dex: int = 13,
    indoors: bool = False,
    armour: int = 10,
    rolls: list[int] | None = None,
) -> Answer:
    """A ranger's chances to hide and to move silently, with a d100 for each. --armour is its AC."""
    at = min(within("level", level, 3, HIGHEST_LEVEL), 15) - 3
    if armour > 10:
        raise InputError("--armour: a ranger's stealth needs studded leather or lighter. Give 10 or less.")
    bonus = 5 * min(3, max(0, within("dex", dex, 1, HIGHEST_SCORE) - 16))
    hide, move = (min(99, table[at] + bonus) // (2 if indoors else 1) for table in (_HIDE, _MOVE_SILENTLY))
    dice = _Dice(rng, rolls)
    first, second = dice.roll(100), dice.roll(100)
    working = [f"DEX {bonus:+}%" + ", halved away from nature" * indoors, f"d100 {first} and {second}"]
    return {"hide": hide, "move_silently": move, "hidden": first <= hide, "silent": second <= move, "working": working}


def _new_strength(old: str) -> int:
    found = re.fullmatch(r"(\d{1,2})(?:/(\d\d))?", old, re.A)
    if not found or (found[2] and found[1] != "18"):
        raise InputError(f"--strength: it cannot be '{old}'. Write it as in 17 or 18/76.")
    score = within("strength", int(found[1]), 1, HIGHEST_SCORE)
    return 19 if found[2] and (found[2] == "00" or int(found[2]) > 75) else 20 if score == 19 else score


def convert(ac: int = 10, thac0: int = 20, plus: int = 0, move: int = 12, strength: str = "10") -> Answer:
    """Second-edition figures in these rules. --plus is magic armour's, if the old AC leaves it out."""
    return {
        "ac": 17 - ac + plus,
        "attack": 20 - thac0,
        "feet": within("move", move, 0, 1000) // 2 * 5,
        "strength": _new_strength(strength),
        "working": [f"AC 17 - {ac} + {plus}", f"attack 20 - {thac0}", f"move {move} x 2.5 ft, in whole squares"],
    }


CALCULATORS = (
    Calculator("heroic2e.advance.xp", "xp", experience),
    Calculator("heroic2e.check.strength", "deadlift", deadlift),
    Calculator("heroic2e.check.challenge", "challenge", challenge),
    Calculator("heroic2e.check.opposed", "opposed", opposed),
    Calculator("heroic2e.skill.climbing", "climb", climb),
    Calculator("heroic2e.skill.lore", "lore", lore),
    Calculator("heroic2e.skill.natural-healing", "natural-healing", natural_healing),
    Calculator("heroic2e.weapon.quality", "weapon-price", weapon_price),
    Calculator("heroic2e.hazard.falling", "fall", fall),
    Calculator("heroic2e.magic.potions", "potion", potion),
    Calculator("heroic2e.magic.item-value", "item-value", item_value),
    Calculator("heroic2e.base.turn-undead", "turn-undead", turn_undead),
    Calculator("heroic2e.base.ranger-stealth", "ranger-stealth", ranger_stealth),
    Calculator("heroic2e.base.convert", "convert", convert),
)
