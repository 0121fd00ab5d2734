"""Sums that a GM asks for."""

from __future__ import annotations

import random
from fractions import Fraction
from typing import Literal

from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, Calculator, within
from rulewright.rulesets.revised1e.characters import magic
from rulewright.rulesets.revised1e.rules import tables
from rulewright.rulesets.revised1e.rules.checks import UNTRAINED_BRIBE
from rulewright.rulesets.revised1e.rules.monk import CHALLENGE_XP, RetryDelay
from rulewright.rulesets.revised1e.rules.movement import FREE_SPRINT, quickened
from rulewright.rulesets.revised1e.rules.wounds import MOST_FALLING_DICE, falling_dice

_School = Literal["none", "own", "other"]


def _under(number: int) -> Fraction:
    """The chance of a check, on which a 20 fails."""
    return Fraction(max(0, min(19, number)), 20)


def movement(move: int) -> Answer:
    """The feet a round at each pace, for a movement rate in inches."""
    feet = 10 * within("move", move, 0, 1000)
    return {
        "full": feet,
        "with_an_attack": feet // 2,
        "withdrawing": feet // 3,
        "silent": feet // 3,
        "climbing": feet // 10,
        "charging": quickened(feet, 3),
        "sprinting": quickened(feet, 4),
        "sprinting_out_of_combat": quickened(feet, 3),
        "working": [f"a sprint lasts {FREE_SPRINT} rounds in combat, or 10 turns out of it, before any check"],
    }


def pursuit(
    fugitive: list[int], pursuer: list[int], fugitive_move: int = 12, pursuer_move: int = 12, gap: int = 0
) -> Answer:
    """The gap in feet after each round of a chase, from the two sides' initiatives, round by round."""
    if len(pursuer) != len(fugitive):
        raise InputError("--pursuer: give as many initiatives as --fugitive has, one for each round.")
    pace = 10 * (within("fugitive-move", fugitive_move, 0, 1000) - within("pursuer-move", pursuer_move, 0, 1000))
    gaps, working = [], []
    for number, (ahead, behind) in enumerate(zip(fugitive, pursuer, strict=True), 1):
        lead = 10 * max(0, behind - ahead)
        gap = max(0, gap + pace + lead)
        gaps.append(gap)
        working.append(f"round {number}: {lead:+} ft for initiative, {pace:+} ft for speed: {gap} ft")
        if not gap:
            break
    return {"gaps": gaps, "caught": not gap, "working": working}


def recovery(levels: list[int]) -> Answer:
    """How long it takes to prepare spells again, after at least 4 hours' rest, from the level of each."""
    total = sum(within("levels", level, 1, 9) for level in levels)
    return {"minutes": 15 * total, "working": [f"{total} spell levels x 15 minutes"]}


def learn(intelligence: int, spell_level: int, rng: random.Random, school: _School = "none") -> Answer:
    """A mage's try at learning a spell. For a specialist, say whether it is of the own school or another."""
    chance = magic.chance_to_learn(within("intelligence", intelligence, 3, 25), school != "none", school == "own")
    face = rng.randint(1, 100)
    return {
        "chance": Fraction(min(100, chance), 100),
        "learned": face <= chance,
        "days": within("spell-level", spell_level, 1, 9),
        "working": [f"d100 {face}, needing {chance} or less"],
    }


def book(spell_level: int, level: int, rng: random.Random) -> Answer:
    """The time, cost and risk of copying a spell into a book, and the time to make a blank one."""
    percent = max(0, 20 + within("spell-level", spell_level, 1, 9) - within("level", level, 1, 100))
    face, weeks = rng.randint(1, 100), rng.randint(1, 4) + 3
    return {
        "days": 1 + spell_level,
        "gp": 100 * spell_level,
        "failure": Fraction(percent, 100),
        "copied": face > percent,
        "weeks_for_a_blank_book": weeks,
        "working": [
            f"it fails on 20 + {spell_level} - {level} = {percent} or less: d100 {face}",
            "a blank book takes d4 + 3 weeks, and how much it holds is the GM's to say",
        ],
    }


def research(
    spell_level: int,
    level: int,
    score: int,
    rng: random.Random,
    class_: Literal["mage", "cleric", "druid"] = "mage",
    multi_classed: bool = False,
    school: _School = "none",
    dmg_chance: int | None = None,
) -> Answer:
    """Creating a spell. The score is a mage's INT or a priest's WIS; a DMG chance replaces the roll to learn."""
    level, score = within("level", level, 1, 100), within("score", score, 3, 25)
    terms = magic.research(class_, level, score, within("spell-level", spell_level, 1, 9), multi_classed, school)
    chance = min(100, terms.chance) if dmg_chance is None else within("dmg-chance", dmg_chance, 0, 100)
    face = rng.randint(1, 100)
    return {
        "possible": terms.possible,
        "spells_so_far": int(level * terms.spells_a_level),
        "chance": Fraction(chance, 100) * terms.possible,
        "created": terms.possible and face <= chance,
        "working": terms.working + [f"d100 {face}, needing {chance} or less"] * terms.possible,
    }


def bribery(charisma: int, rng: random.Random, slots: int = 0) -> Answer:
    """An offer of a bribe, by one with so many slots in the proficiency."""
    modifier = 2 * (slots - 1) if within("slots", slots, 0, 10) else UNTRAINED_BRIBE
    number, face = within("charisma", charisma, 3, 25) + modifier, rng.randint(1, 20)
    passed = face <= min(19, number)
    results = (
        ("it is refused, and the Watch may be called", "it is taken"),
        ("the price is misjudged, or a double-cross goes unseen", "a fair price is paid, with no double-cross"),
    )
    working = [f"d20 {face}, needing CHA {charisma} {modifier:+} = {number} or less"]
    return {"chance": _under(number), "passed": passed, "result": results[slots > 0][passed], "working": working}


def spellcraft(
    intelligence: int, rng: random.Random, slots: int = 1, school: Literal["none", "own", "opposed"] = "none"
) -> Answer:
    """Telling the general effect of a spell. For a specialist, say whether its school is the own or an opposed one."""
    modifier = 2 * (within("slots", slots, 1, 10) - 1) + {"none": 0, "own": 3, "opposed": -3}[school]
    number, face = within("intelligence", intelligence, 3, 25) + modifier, rng.randint(1, 20)
    working = [f"d20 {face}, needing INT {intelligence} {modifier:+} = {number} or less"]
    return {"chance": _under(number), "recognized": face <= min(19, number), "working": working}


def advancement(xp: int, days: int = int(RetryDelay.settings[0])) -> Answer:
    """What losing the combat for a level costs a monk."""
    left = max(0, within("xp", xp, 0, 100_000_000) - CHALLENGE_XP)
    level = max(each for each in range(1, 18) if tables.xp_for("monk", each) <= left)
    working = [f"{xp:,} - {CHALLENGE_XP:,} XP"]
    return {"xp": left, "level": level, "days_to_wait": within("days", days, 0, 10_000), "working": working}


def falling(feet: int) -> Answer:
    """The damage of a fall, and how much of it goes straight to the body."""
    tens, count = within("feet", feet, 0, 9999) // 10, falling_dice(feet)
    dice, body_first = min(count, MOST_FALLING_DICE), count > MOST_FALLING_DICE
    return {
        "damage": f"{dice}d6" if dice else "none",
        "mean": Fraction(7 * dice, 2),
        "to_the_body": "all, until it is at 0" if body_first else f"{tens}d6" if tens else "none",
        "working": [f"{tens} x {tens + 1} / 2 = {count} dice" + f", cut to {dice}" * body_first],
    }


CALCULATORS = (
    Calculator("revised1e.move.rate", "movement", movement),
    Calculator("revised1e.move.pursuit", "pursuit", pursuit),
    Calculator("revised1e.spell.recovery", "recovery", recovery),
    Calculator("revised1e.spell.learn", "learn", learn),
    Calculator("revised1e.spell.book", "book", book),
    Calculator("revised1e.spell.research", "research", research),
    Calculator("revised1e.prof.bribery", "bribery", bribery),
    Calculator("revised1e.prof.spellcraft", "spellcraft", spellcraft),
    Calculator("revised1e.monk.advancement", "advancement", advancement),
    Calculator("revised1e.misc.falling", "falling", falling),
)
