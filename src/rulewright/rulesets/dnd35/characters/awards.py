"""The XP that a fight gives when the party makes camp."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import FOES, PARTY, Creature, Presence, Status
from rulewright.engine.downtime import ABSENT, XP
from rulewright.engine.fight import Fight
from rulewright.rulesets.dnd35.calculators import experience
from rulewright.rulesets.dnd35.calculators.numbers import RATING_PARTS
from rulewright.rulesets.dnd35.characters.rating_keys import CR, LEVEL_ADJUSTMENT
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.experience import FREE_FORM_XP, RATE, STORY_MODE
from rulewright.rulesets.dnd35.rules.summoning import SUMMONED

COMBAT_XP = declare("combat xp", Reset.NEVER, Audience.PLAYERS)
"""What fights would have given, where only stories give XP. Treasure is measured against it."""
XP_SINCE_DEATH = declare("xp since death", Reset.NEVER, Audience.NOBODY)
"""What the loss of a level does not take from one that is raised."""
RATING = declare("challenge rating", Reset.FIGHT, Audience.NOBODY)
WORTH = declare("worth", Reset.FIGHT, Audience.NOBODY)
"""One more than the GM's number, since a tally of 0 is none."""
OVERCOME = declare("overcome", Reset.FIGHT, Audience.NOBODY)
DIFFICULTY = declare("difficulty", Reset.FIGHT, Audience.NOBODY)
PERCENT = declare("percent of the usual XP", Reset.FIGHT, Audience.NOBODY)
GRADES = ("normal", "half", "easier", "harder", "twice")


def effective_level(creature: Creature) -> int:
    sheet = creature.own_sheet
    return max(1, sheet.level + sheet.facts.get(LEVEL_ADJUSTMENT, 0))


def _rating(foe: Creature) -> Fraction | None:
    sheet = foe.own_sheet
    parts = foe.get(RATING) or sheet.facts.get(CR, 0)
    return Fraction(parts, RATING_PARTS) or None


def _worth(foe: Creature, level: int) -> tuple[Fraction, str]:
    """Before it is shared, with what the GM should know of it."""
    sheet = foe.own_sheet
    if foe.get(WORTH):
        return Fraction(foe.get(WORTH) - 1), ""
    if sheet.facts.get(XP.name) and not sheet.role and not foe.get(RATING):
        return Fraction(sheet.facts[XP.name]), ""
    cr = _rating(foe)
    if cr is None:
        return Fraction(0), f"{sheet.name} has no CR, and adds 0. Give it one with cr in its file, or with 'challenge'"
    return experience.table_award(level, cr) or Fraction(0), experience.caution(level, cr)


def characters_of(fight: Fight) -> list[Creature]:
    return [each for each in fight.side(PARTY) if each.own_sheet.character and not each.has(SUMMONED)]


def xp_rate(fight: Fight) -> Fraction:
    return Fraction(int(fight.rules.switches.get(RATE, 100)), 100)


def _by_the_table(fight: Fight, party: list[Creature], foes: list[Creature], factor: Fraction) -> dict[int, int]:
    shares: dict[int, int] = {}
    cautions: list[str] = []
    for level in sorted({effective_level(each) for each in party}):
        worths = [_worth(foe, level) for foe in foes]
        shares[level], breakdown = experience.share(level, [worth for worth, _ in worths], len(party), factor)
        fight.emit(events.XP_RATE, breakdown)
        cautions += [caution for _, caution in worths if caution]
    for caution in dict.fromkeys(cautions):
        fight.emit(events.XP_NOTE, caution)
    return {each.index: shares[effective_level(each)] for each in party}


def award_for(fight: Fight, party: list[Creature], cr: Fraction) -> list[int]:
    """Each one's share of a challenge that is no creature."""
    shares: dict[int, int] = {}
    for level in sorted({effective_level(each) for each in party}):
        worth = experience.table_award(level, cr) or Fraction(0)
        shares[level], breakdown = experience.share(level, [worth], len(party), xp_rate(fight))
        fight.emit(events.XP_RATE, breakdown)
        if caution := experience.caution(level, cr):
            fight.emit(events.XP_NOTE, caution)
    return [shares[effective_level(each)] for each in party]


def award(fight: Fight) -> Mapping[int, int]:
    switches = fight.rules.switches
    party = [each for each in characters_of(fight) if not each.get(ABSENT) and each.presence is not Presence.COMING]
    foes = [foe for foe in fight.side(FOES) if (foe.get(OVERCOME) or not foe.standing) and not foe.has(SUMMONED)]
    if not party or not foes or switches.get(FREE_FORM_XP) == "night":
        return {}
    levels = [effective_level(each) for each in party]
    grade = GRADES[fight.get(DIFFICULTY)]
    factor = xp_rate(fight) / (2 if switches.get(STORY_MODE) == "half" else 1)
    factor *= Fraction(fight.get(PERCENT) or 100, 100)
    if FREE_FORM_XP in switches:
        each, breakdown = experience.free_form_share(levels, experience.FREE_FORM[grade], factor)
        fight.emit(events.XP_BREAKDOWN, breakdown)
        shares = {character.index: each for character in party}
    else:
        shares = _by_the_table(fight, party, foes, factor * experience.XP_FACTORS[grade])
    if RATE in switches:
        fight.emit(events.TREASURE_RATE, switches[RATE])
    for note in experience.gap_notes(levels):
        fight.emit(events.XP_NOTE, note)
    if switches.get(STORY_MODE) == "only":
        for character in party:
            character.add(COMBAT_XP, shares[character.index])
        fight.emit(events.COMBAT_XP_COUNTED)
        return {}
    for character in party:
        announce_level(fight, character, shares[character.index])
    return {index: points for index, points in shares.items() if points}


def announce_level(fight: Fight, character: Creature, points: int) -> None:
    if character.status is Status.DEAD and points:
        character.add(XP_SINCE_DEATH, points)
        fight.emit(events.XP_IF_RAISED, character, points)
        return
    before, after = (experience.level_at(character.get(XP) + more) for more in (0, points))
    if after > max(before, effective_level(character)):
        fight.emit(events.WILL_LEVEL, character, after)
