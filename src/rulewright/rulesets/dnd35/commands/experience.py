"""The XP that a fight gives when the party makes camp, and the GM's verbs that bear on it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import FOES, PARTY, Creature, Status
from rulewright.engine.downtime import XP
from rulewright.engine.fight import Fight, Outcome
from rulewright.errors import InputError
from rulewright.rulesets.dnd35.calculators import experience
from rulewright.rulesets.dnd35.calculators.numbers import RATING_PARTS
from rulewright.rulesets.dnd35.calculators.ratings import NPC_CLASSES, rating_with_levels
from rulewright.rulesets.dnd35.characters.rating_keys import CR, LEVEL_ADJUSTMENT, rating_parts
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.experience import FreeForm, Rate, StoryMode
from rulewright.rulesets.old_commands import Ruling, Words

SUMMONED = "summoned"
COMBAT_XP = declare("combat xp", Reset.NEVER, Audience.PLAYERS)
"""What fights would have given, where only stories give XP. Treasure is measured against it."""
_RATING = declare("challenge rating", Reset.FIGHT, Audience.NOBODY)
_WORTH = declare("worth", Reset.FIGHT, Audience.NOBODY)
"""One more than the GM's figure, since a tally of 0 is none."""
_OVERCOME = declare("overcome", Reset.FIGHT, Audience.NOBODY)
_ABSENT = declare("absent", Reset.FIGHT, Audience.NOBODY)
_DIFFICULTY = declare("difficulty", Reset.FIGHT, Audience.NOBODY)
_GRADES = ("normal", "half", "easier", "harder", "twice")


def _effective_level(creature: Creature) -> int:
    sheet = creature.own_sheet
    return max(1, sheet.level + sheet.facts.get(LEVEL_ADJUSTMENT, 0))


def _rating(foe: Creature) -> Fraction | None:
    sheet = foe.own_sheet
    if parts := foe.get(_RATING) or sheet.facts.get(CR, 0):
        return Fraction(parts, RATING_PARTS)
    return rating_with_levels(max(1, sheet.level), sheet.role in NPC_CLASSES) if sheet.role else None


def _worth(foe: Creature, level: int) -> tuple[Fraction, str]:
    """Before it is shared, with what the GM should know of it."""
    sheet = foe.own_sheet
    if foe.get(_WORTH):
        return Fraction(foe.get(_WORTH) - 1), ""
    if sheet.facts.get(XP.name) and not sheet.role and not foe.get(_RATING):
        return Fraction(sheet.facts[XP.name]), ""
    cr = _rating(foe)
    if cr is None:
        return Fraction(0), f"{sheet.name} has no CR, and adds 0. Give it one with cr in its file, or with 'challenge'"
    return experience.table_award(level, cr) or Fraction(0), experience.caution(level, cr)


def _characters(fight: Fight) -> list[Creature]:
    return [each for each in fight.side(PARTY) if each.own_sheet.character and not each.has(SUMMONED)]


def _rate(fight: Fight) -> Fraction:
    return Fraction(int(fight.rules.switches.get(Rate.id, 100)), 100)


def _by_the_table(fight: Fight, party: list[Creature], foes: list[Creature], factor: Fraction) -> dict[int, int]:
    shares: dict[int, int] = {}
    cautions: list[str] = []
    for level in sorted({_effective_level(each) for each in party}):
        worths = [_worth(foe, level) for foe in foes]
        shares[level], working = experience.share(level, [worth for worth, _ in worths], len(party), factor)
        fight.emit(events.XP_RATE, working)
        cautions += [caution for _, caution in worths if caution]
    for caution in dict.fromkeys(cautions):
        fight.emit(events.XP_NOTE, caution)
    return {each.index: shares[_effective_level(each)] for each in party}


def award(fight: Fight) -> Mapping[int, int]:
    switches = fight.rules.switches
    party = [each for each in _characters(fight) if not each.get(_ABSENT)]
    foes = [foe for foe in fight.side(FOES) if (foe.get(_OVERCOME) or not foe.standing) and not foe.has(SUMMONED)]
    if not party or not foes or switches.get(FreeForm.id) == "night":
        return {}
    levels = [_effective_level(each) for each in party]
    grade = _GRADES[fight.get(_DIFFICULTY)]
    factor = _rate(fight) / (2 if switches.get(StoryMode.id) == "half" else 1)
    if FreeForm.id in switches:
        each, working = experience.free_form_share(levels, experience.FREE_FORM[grade], factor)
        fight.emit(events.XP_BREAKDOWN, working)
        shares = {character.index: each for character in party}
    else:
        shares = _by_the_table(fight, party, foes, factor * experience.XP_FACTORS[grade])
    if Rate.id in switches:
        fight.emit(events.TREASURE_RATE, switches[Rate.id])
    for note in experience.gap_notes(levels):
        fight.emit(events.XP_NOTE, note)
    if switches.get(StoryMode.id) == "only":
        for character in party:
            character.add(COMBAT_XP, shares[character.index])
        fight.emit(events.COMBAT_XP_COUNTED)
        return {}
    for character in party:
        _herald(fight, character, shares[character.index])
    return {index: points for index, points in shares.items() if points}


def _herald(fight: Fight, character: Creature, points: int) -> None:
    if character.status is Status.DEAD and points:
        fight.emit(events.XP_IF_RAISED, character, points)
        return
    before, after = (experience.level_at(character.get(XP) + more) for more in (0, points))
    if after > max(before, _effective_level(character)):
        fight.emit(events.WILL_LEVEL, character, after)


def _grant(fight: Fight, characters: list[Creature], points: int) -> None:
    for character in _only_of(PARTY, characters):
        _herald(fight, character, points)
        character.add(XP, points)
        fight.emit(events.GAINS_XP, character, points)


def _in_a_fight(fight: Fight) -> None:
    if fight.outcome is Outcome.CAMP:
        raise InputError("this bears on the XP of a fight, and none is on. Say it before 'camp', or use 'xp'.")


def _named(fight: Fight, words: Words, side: int) -> list[Creature]:
    _in_a_fight(fight)
    return _only_of(side, words.creatures() if words.tokens or side == PARTY else fight.side(side))


def _only_of(side: int, creatures: list[Creature]) -> list[Creature]:
    for creature in creatures:
        if creature.side != side:
            raise InputError(f"{creature.name} is on the other side. Name {'foes' if side else 'characters'}.")
    return creatures


def _points(words: Words) -> int:
    points = words.number()
    if points < 0:
        raise InputError("XP cannot be below 0 here. Give 0 or more.")
    return points


def _challenge(fight: Fight, words: Words) -> None:
    text = words.tokens.pop(0) if words.tokens else ""
    try:
        parts = rating_parts(text)
    except ValueError as error:
        raise InputError(f"'{text}' is no CR: {error}. Write it as in 'challenge 4 ogre'.") from None
    for foe in _named(fight, words, FOES):
        foe.set(_RATING, parts)
        foe.set(_WORTH, 0)
        fight.emit(events.RATED, foe, Fraction(parts, RATING_PARTS))


def _set_worth(fight: Fight, words: Words) -> None:
    points = _points(words)
    for foe in _named(fight, words, FOES):
        foe.set(_WORTH, points + 1)
        fight.emit(events.WORTH_XP, foe, points)


def _overcome(fight: Fight, words: Words) -> None:
    for foe in _named(fight, words, FOES):
        foe.set(_OVERCOME, 1)
        fight.emit(events.OVERCOME, foe)


def _absent(fight: Fight, words: Words) -> None:
    for character in _named(fight, words, PARTY):
        character.set(_ABSENT, 1)
        fight.emit(events.ABSENT, character)


def _difficulty(fight: Fight, words: Words) -> None:
    _in_a_fight(fight)
    grade = words.one_of(_GRADES)
    fight.set(_DIFFICULTY, _GRADES.index(grade))
    fight.emit(events.DIFFICULTY_SET, grade)


def _story(fight: Fight, words: Words) -> None:
    points = math.floor(_points(words) * _rate(fight))
    _grant(fight, words.creatures() if words.tokens else _characters(fight), points)
    if StoryMode.id not in fight.rules.switches:
        fight.emit(events.STORY_AWARD_HINT, StoryMode.id)


def _game_night(fight: Fight, words: Words) -> None:
    if fight.rules.switches[FreeForm.id] != "night":
        raise InputError(f"each fight gives its own XP. To give it by the night, use {FreeForm.id}=night.")
    factor = _rate(fight) * Fraction(words.number(100), 100)
    party = words.creatures() if words.tokens else _characters(fight)
    if not party or factor <= 0:
        raise InputError("that gives nobody anything. Name some characters, and a percentage above 0.")
    levels = [_effective_level(each) for each in party]
    points, working = experience.free_form_share(levels, experience.FREE_FORM_NIGHT, factor)
    fight.emit(events.XP_BREAKDOWN, working)
    _grant(fight, party, points)


RULINGS = (
    Ruling("challenge CR [NAMES]", _challenge),
    Ruling("worth XP [NAMES]", _set_worth),
    Ruling("overcome [NAMES]", _overcome),
    Ruling("absent NAMES", _absent),
    Ruling("difficulty half|easier|normal|harder|twice", _difficulty),
    Ruling("story XP [NAMES]", _story, award="A story goal"),
    Ruling("game-night [PERCENT] [NAMES]", _game_night, FreeForm.id, "The night's play"),
)
