"""Lost levels, and coming back from the dead."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import SCORE_CHANGES, Creature, Presence
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import bring_to
from rulewright.engine.downtime import XP
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import LEVELS, Rule
from rulewright.engine.sheet import Power, Sheet
from rulewright.errors import InputError
from rulewright.rulesets.adnd.rules.checks import CATEGORIES, best_saves
from rulewright.rulesets.common.rules.dying import Mortal
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.declaring import DECLARED, NO_ACTION, declared_action, place_of
from rulewright.rulesets.revised1e.rules.tables import LEVELS_LOST, SAVE_TABLE, class_level, level_of, thac0, xp_for
from rulewright.rulesets.revised1e.rules.wounds import resize

RAISE_CON_LOSS: Final = "revised1e.death.raise-con-loss"
RAISE_LEVEL_LOSS: Final = "revised1e.death.raise-level-loss"
DEATHS: Final = declare("deaths", Reset.NEVER, Audience.PLAYERS)
XP_AT: Final = "xp needed for level "
"""A fact of a worked-out character."""
_LEVEL_DRAINED: Final = "lower level"
_DRAINED: Final = declare("levels drained", Reset.NEVER, Audience.PLAYERS)
_WAIT: Final = declare("minutes until the levels return", Reset.NEVER, Audience.PLAYERS)
_OLD_XP: Final = declare("xp before the drain", Reset.NEVER, Audience.PLAYERS)
_HP_DRAINED: Final = declare("hp drained", Reset.NEVER, Audience.PLAYERS)
CHALLENGE_WAIT: Final = declare("minutes until the next challenge", Reset.NEVER, Audience.PLAYERS)
_WEEK: Final = 7 * 24 * 60
_SURVIVAL: Final = (30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 92, 94, 96, 98, 100)
"""The chance in 100 to be raised, by Constitution from 1."""
_RAISING: Final = Purpose("resurrection survival")


def _xp_at(creature: Creature, level: int) -> int:
    return creature.own_sheet.facts.get(f"{XP_AT}{level}", xp_for(creature.own_sheet.role, level))


def _midpoint(creature: Creature) -> int:
    return (_xp_at(creature, level_of(creature)) + _xp_at(creature, level_of(creature) + 1)) // 2


def _change_sheet(fight: Fight, creature: Creature) -> None:
    """To that of the level that it has now. It keeps no more uses than that level gives, and what it declared."""
    before, declared = creature.sheet, declared_action(creature)
    forms = fight.rules.at_level(creature.own_sheet, level_of(creature)).forms
    fight.transform(creature, creature.form if creature.form <= len(forms) else 0)
    if creature.sheet is before:
        return
    starts = {tally.name: tally.start for tally in creature.sheet.tallies}
    for tally in before.tallies:
        most = starts.get(tally.name, 0)
        if most < tally.start and most < creature.count(tally.name) and tally.name != XP.key:
            creature.set_count(tally.name, most)
    if isinstance(declared, Power) and creature.get(DECLARED):
        at = place_of(creature, declared)
        creature.set(DECLARED, (NO_ACTION if at < 0 else at) + 1)


def _thac0(sheet: Sheet, lost: int) -> int:
    return min([thac0(role, class_level(sheet, role, lost)) for role in sheet.role.split("/")])


def _save(sheet: Sheet, lost: int, category: str) -> int:
    return best_saves(SAVE_TABLE, {role: class_level(sheet, role, lost) for role in sheet.role.split("/")})[category]


def lose_levels(fight: Fight, creature: Creature, levels: int) -> int:
    """Returns the hit points that go with them: each level's share."""
    points = min(creature.max_hp - 1, creature.max_hp * levels // max(1, level_of(creature)))
    creature.add(LEVELS_LOST, levels)
    fight.add_effect(creature, Effect(_LEVEL_DRAINED))
    resize(fight, creature, -points, -levels)
    _change_sheet(fight, creature)
    return points


def drain(fight: Fight, creature: Creature, levels: int) -> None:
    if levels >= level_of(creature):
        fight.emit(events.DRAINED_TO_DEATH, creature)
        fight.rules.dying.kill(fight, creature)
        return
    if not creature.get(_DRAINED):
        creature.set(_OLD_XP, creature.get(XP))
    creature.add(_DRAINED, levels)
    creature.add(_WAIT, levels * _WEEK)
    creature.add(_HP_DRAINED, lose_levels(fight, creature, levels))
    creature.set(XP, _midpoint(creature))
    fight.emit(events.DRAINED, creature, level_of(creature), creature.get(_WAIT) // 1440)
    bring_to(fight, creature, fight.rules.wounds.vitality(creature))


def worse_to_hit(fight: Fight, creature: Creature) -> int:
    own, lost = creature.own_sheet, creature.get(LEVELS_LOST)
    return _thac0(fight.rules.at_level(own, own.level - lost), lost) - _thac0(own, 0)


def worse_to_save(fight: Fight, creature: Creature, category: str) -> int:
    own, lost = creature.own_sheet, creature.get(LEVELS_LOST)
    return _save(fight.rules.at_level(own, own.level - lost), lost, category) - _save(own, 0, category)


def _regain(fight: Fight, creature: Creature, levels: int, points: int) -> None:
    creature.add(LEVELS_LOST, -levels)
    resize(fight, creature, points, levels)
    if not creature.get(LEVELS_LOST):
        fight.remove_effect(creature, _LEVEL_DRAINED)
    _change_sheet(fight, creature)


def _earn_back(fight: Fight, creature: Creature) -> None:
    """Levels that a raising or a monk's defeat has cost."""
    while creature.get(LEVELS_LOST) and creature.get(XP) >= _xp_at(creature, level_of(creature) + 1):
        points = max(0, int(creature.own_sheet.hp.mean()) - creature.max_hp) // creature.get(LEVELS_LOST)
        _regain(fight, creature, 1, points)
        fight.emit(events.LEVEL_LOWERED, creature, level_of(creature))


class LevelDrained(Rule):
    """Its bearer's sheet has the features of the lower level, but the old THAC0 and saves, as those may be typed."""

    def __init__(self) -> None:
        self.levels_lost = LEVELS_LOST.key

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        strike.add(-worse_to_hit(fight, strike.roller), _LEVEL_DRAINED)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "save" and roll.skill in CATEGORIES:
            roll.add(-worse_to_save(fight, roll.roller, roll.skill), _LEVEL_DRAINED)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        levels = creature.get(_DRAINED)
        if creature.get(_WAIT) > minutes:
            creature.add(_WAIT, -minutes)
        elif levels:
            _regain(fight, creature, levels, creature.get(_HP_DRAINED))
            creature.set(XP, creature.get(_OLD_XP))
            for tally in (_DRAINED, _WAIT, _OLD_XP, _HP_DRAINED):
                creature.set(tally, 0)
            fight.emit(events.LEVELS_RETURN, creature, level_of(creature))
        elif not creature.get(CHALLENGE_WAIT):
            _earn_back(fight, creature)


class LostLevels(Rule):
    id: ClassVar[str] = "revised1e.drain.temporary"
    summary: ClassVar[str] = "Drained levels come back after a week each. XP earned until then is lost."

    def conditions(self) -> dict[str, Rule]:
        return {_LEVEL_DRAINED: LevelDrained()}

    def before_loss(self, fight: Fight, creature: Creature, what: str, points: int) -> int:
        if what != LEVELS:
            return points
        drain(fight, creature, points)
        return 0


def _lives(creature: Creature) -> int:
    return creature.own_sheet.abilities.get("con", 10)


def raise_dead(fight: Fight, creature: Creature) -> None:
    if creature.get(DEATHS) >= _lives(creature) or not isinstance(fight.rules.dying, Mortal):
        raise InputError(f"{creature.name} is past raising. To overrule that, use 'knockout'.")
    if survives_raising(fight, creature):
        fight.rules.dying.rise(fight, creature)


def survives_raising(fight: Fight, creature: Creature) -> bool:
    """Rolls for it, and takes what it costs."""
    switches, deaths = fight.rules.switches, creature.get(DEATHS)
    if deaths >= _lives(creature):
        fight.emit(events.DEAD_FOR_GOOD, creature)
        return False
    constitution = creature.score("con") - (0 if RAISE_CON_LOSS in switches else deaths)
    chance = _SURVIVAL[max(1, min(len(_SURVIVAL), constitution)) - 1]
    face = fight.chance.banded(creature.index, _RAISING, 100, (chance + 1,))
    fight.emit(events.SURVIVAL_ROLLED, creature, constitution, face, chance)
    if face > chance:
        creature.set(DEATHS, _lives(creature))
        fight.emit(events.DEAD_FOR_GOOD, creature)
        return False
    creature.set(DEATHS, deaths + 1)
    creature.presence = Presence.HERE
    if RAISE_CON_LOSS in switches:
        creature.add(SCORE_CHANGES["con"], -1)
        resize(fight, creature, 0, -1)
    if RAISE_LEVEL_LOSS in switches and level_of(creature) > 1:
        lose_levels(fight, creature, 1)
        creature.set(XP, _midpoint(creature))
        fight.emit(events.LEVEL_LOWERED, creature, level_of(creature))
    return True
