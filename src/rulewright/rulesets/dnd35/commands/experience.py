"""The GM's commands that give, change and spend XP."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

from rulewright.engine.creature import FOES, PARTY, Creature, is_dead
from rulewright.engine.downtime import ABSENT, GOLD, XP
from rulewright.engine.fight import Fight, Outcome
from rulewright.errors import InputError
from rulewright.rulesets.commands import (
    After,
    OneOf,
    Suggest,
    gm_command,
)
from rulewright.rulesets.dnd35.calculators import experience
from rulewright.rulesets.dnd35.calculators.experience import COMPONENT_PRICES
from rulewright.rulesets.dnd35.calculators.numbers import RATING_PARTS, TOP_RATING, is_rating
from rulewright.rulesets.dnd35.characters.awards import (
    DIFFICULTY,
    GRADES,
    OVERCOME,
    PERCENT,
    RATING,
    WORTH,
    announce_level,
    award_for,
    characters_of,
    effective_level,
    xp_rate,
)
from rulewright.rulesets.dnd35.characters.rating_keys import rating_parts
from rulewright.rulesets.dnd35.characters.spell_costs import COMPONENTS, spend_xp
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.experience import FREE_FORM_XP, POWER_COMPONENTS, STORY_MODE

_FRACTIONS = (Fraction(1, parts) for parts in range(10, 1, -1))
_RATINGS = [*map(str, filter(is_rating, _FRACTIONS)), *map(str, range(1, TOP_RATING + 1)), "0.125", "0.25", "0.5"]


def _grant(fight: Fight, characters: Sequence[Creature], points: int) -> None:
    for character in _only_of(PARTY, characters):
        announce_level(fight, character, points)
        character.add(XP, points)
        fight.emit(events.GAINS_XP, character, points)


def _in_a_fight(fight: Fight) -> None:
    if fight.outcome is Outcome.CAMP:
        raise InputError("this bears on the XP of a fight, and none is on. Say it before 'camp', or use 'xp'.")


def _named(fight: Fight, names: Sequence[Creature], side: int) -> Sequence[Creature]:
    _in_a_fight(fight)
    return _only_of(side, names or fight.side(side))


def _only_of(side: int, creatures: Sequence[Creature]) -> Sequence[Creature]:
    for creature in creatures:
        if creature.side != side:
            raise InputError(f"{creature.name} is on the other side. Name {'foes' if side else 'characters'}.")
    return creatures


def _points(points: int) -> int:
    if points < 0:
        raise InputError("XP cannot be below 0 here. Give 0 or more.")
    return points


@gm_command("challenge")
def challenge(fight: Fight, challenge_rating: Annotated[str, OneOf(_RATINGS)], names: Sequence[Creature] = ()) -> None:
    """Change the challenge rating of some foes, or of all."""
    parts = rating_parts(challenge_rating)
    for foe in _named(fight, names, FOES):
        foe.set(RATING, parts)
        foe.set(WORTH, 0)
        fight.emit(events.RATED, foe, Fraction(parts, RATING_PARTS))


@gm_command("worth")
def worth(fight: Fight, xp: int, names: Sequence[Creature] = ()) -> None:
    """Set the XP that each foe is worth, before it is shared."""
    points = _points(xp)
    for foe in _named(fight, names, FOES):
        foe.set(WORTH, points + 1)
        fight.emit(events.WORTH_XP, foe, points)


@gm_command("overcome")
def overcome(fight: Fight, names: Sequence[Creature] = ()) -> None:
    """Give XP for foes that still stand, such as those sneaked past."""
    for foe in _named(fight, names, FOES):
        foe.set(OVERCOME, 1)
        fight.emit(events.OVERCOME, foe)


@gm_command("absent")
def absent(fight: Fight, names: Sequence[Creature]) -> None:
    """Leave characters out of this fight's XP."""
    for character in _named(fight, names, PARTY):
        character.set(ABSENT, 1)
        fight.emit(events.ABSENT, character)


@gm_command("difficulty")
def difficulty(fight: Fight, grade: Annotated[str, Suggest(GRADES)]) -> None:
    """Scale this fight's XP for its circumstances: by a grade, or as in +10%."""
    _in_a_fight(fight)
    found = re.fullmatch(r"([+-]?)(\d{1,3}) ?%", grade)
    percent = int(found[1] + found[2]) + 100 * bool(found[1]) if found else 100
    if percent <= 0 or not (found or grade in GRADES):
        raise InputError(f"'{grade}' is no grade. Give {', '.join(GRADES)}, or a percentage such as +10% or 80%.")
    fight.set(DIFFICULTY, 0 if found else GRADES.index(grade))
    fight.set(PERCENT, percent)
    fight.emit(events.DIFFICULTY_SET, grade)


@gm_command("story", award="A story goal")
def story(fight: Fight, xp: int, names: Sequence[Creature] = ()) -> None:
    """Give each character a story award."""
    points = math.floor(_points(xp) * xp_rate(fight))
    _grant(fight, names or characters_of(fight), points)
    if STORY_MODE not in fight.rules.switches:
        fight.emit(events.STORY_AWARD_HINT, STORY_MODE)


@gm_command("award", award="A trap or a puzzle, by its CR")
def award_rating(
    fight: Fight, challenge_rating: Annotated[str, OneOf(_RATINGS)], names: Sequence[Creature] = ()
) -> None:
    """Share out the XP of a trap, a puzzle or a parley of that challenge rating."""
    party = list(names) or [each for each in characters_of(fight) if not each.get(ABSENT) and not is_dead(each)]
    cr = Fraction(rating_parts(challenge_rating), RATING_PARTS)
    for character, points in zip(party, award_for(fight, party, cr), strict=True):
        _grant(fight, [character], points)


@gm_command("game-night", needs=FREE_FORM_XP, award="The night's play")
def game_night(fight: Fight, percent: int = 100, names: Sequence[Creature] = ()) -> None:
    """Give the free-form XP for a whole night's play."""
    if fight.rules.switches[FREE_FORM_XP] != "night":
        raise InputError(f"each fight gives its own XP. To give it by the night, use {FREE_FORM_XP}=night.")
    factor = xp_rate(fight) * Fraction(percent, 100)
    party = names or characters_of(fight)
    if not party or factor <= 0:
        raise InputError("that gives nobody anything. Name some characters, and a percentage above 0.")
    levels = [effective_level(each) for each in party]
    points, breakdown = experience.free_form_share(levels, experience.FREE_FORM_NIGHT, factor)
    fight.emit(events.XP_BREAKDOWN, breakdown)
    _grant(fight, party, points)


def _check_cost(xp: int) -> None:
    if xp < 1:
        raise InputError(f"{xp} XP is no cost. Give 1 or more.")


@gm_command("expend")
def expend(fight: Fight, xp: int, caster: Creature, own: bool = False) -> None:
    """Pay the XP cost of a spell or an item. 'own' keeps a power component back."""
    _check_cost(xp)
    spend_xp(fight, caster, xp, own)


@gm_command("component", needs=POWER_COMPONENTS)
def component(fight: Fight, xp: int, owner: Creature, price: Annotated[int, After("for")] = 0) -> None:
    """Give a power component, which stands in for that much XP."""
    _check_cost(xp)
    if not 0 <= price <= owner.get(GOLD):
        raise InputError(f"{owner.name} has {owner.get(GOLD):,} gold. Give a price from 0 to that.")
    owner.add(GOLD, -price)
    owner.add(COMPONENTS.of(xp), 1)
    least, most = (xp * each for each in COMPONENT_PRICES)
    fight.emit(events.GAINS_COMPONENT, owner, xp, least, most)
    if price:
        fight.emit(events.PAYS_GOLD, owner, price, owner.get(GOLD))
