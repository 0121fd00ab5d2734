"""Lost levels, and coming back from the dead."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import SCORE_CHANGES, Creature, Presence, Status
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import bring_to
from rulewright.engine.downtime import XP
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import LEVELS, Rule
from rulewright.errors import InputError
from rulewright.rulesets.adnd.rules.checks import CATEGORIES, save_numbers
from rulewright.rulesets.common.rules.dying import Mortal
from rulewright.rulesets.common.rules.traits import number_after
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.tables import LEVELS_LOST, SAVE_TABLE, level_of, thac0, xp_for
from rulewright.rulesets.revised1e.rules.wounds import resize

DEATHS: Final = declare("deaths", Reset.NEVER, Audience.PLAYERS)
XP_AT: Final = "xp needed for level "
SLOTS_AT: Final = " at level "
"""Facts of a worked-out character: the XP that a level takes, and the slots of each tally there."""
_LEVEL_DRAINED: Final = "lower level"
_DRAINED: Final = declare("levels drained", Reset.NEVER, Audience.PLAYERS)
_WAIT: Final = declare("minutes until the levels return", Reset.NEVER, Audience.PLAYERS)
_OLD_XP: Final = declare("xp before the drain", Reset.NEVER, Audience.PLAYERS)
_HP_DRAINED: Final = declare("hp drained", Reset.NEVER, Audience.PLAYERS)
_WEEK: Final = 7 * 24 * 60
_SURVIVAL: Final = (30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 92, 94, 96, 98, 100)
"""The chance in 100 to be raised, by Constitution from 1."""
_RAISING: Final = Purpose("resurrection survival")


class RaiseLevelLoss(Rule):
    id: ClassVar[str] = "revised1e.death.raise-level-loss"
    summary: ClassVar[str] = "One who is raised comes back a level lower, halfway through that level's XP."


class RaiseConLoss(Rule):
    id: ClassVar[str] = "revised1e.death.raise-con-loss"
    summary: ClassVar[str] = "Each return from the dead costs a point of Constitution for good."


def _midpoint(creature: Creature) -> int:
    level, sheet = level_of(creature), creature.own_sheet
    return sum([sheet.facts.get(f"{XP_AT}{each}", xp_for(sheet.role, each)) for each in (level, level + 1)]) // 2


def _cap_slots(creature: Creature) -> None:
    facts = creature.own_sheet.facts
    for tally in creature.own_sheet.tallies:
        most = facts.get(f"{tally.name}{SLOTS_AT}{level_of(creature)}")
        if most is not None and creature.count(tally.name) > most:
            creature.set_count(tally.name, most)


def lose_levels(fight: Fight, creature: Creature, levels: int) -> int:
    """Returns the hit points that go with them: each level's share."""
    points = min(creature.max_hp - 1, creature.max_hp * levels // max(1, level_of(creature)))
    creature.add(LEVELS_LOST, levels)
    fight.add_effect(creature, Effect(_LEVEL_DRAINED))
    resize(fight, creature, -points, -levels)
    _cap_slots(creature)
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


class LevelDrained(Rule):
    """Attacks, saves and slots are those of the level that it has now."""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        sheet = strike.roller.own_sheet
        role = sheet.role.partition("/")[0]
        strike.add(thac0(role, sheet.level) - thac0(role, level_of(strike.roller)), _LEVEL_DRAINED)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "save" and roll.skill in CATEGORIES:
            sheet, at = roll.roller.own_sheet, CATEGORIES.index(roll.skill)
            role = sheet.role.partition("/")[0]
            before = save_numbers(SAVE_TABLE, role, sheet.level)[at]
            roll.add(before - save_numbers(SAVE_TABLE, role, level_of(roll.roller))[at], _LEVEL_DRAINED)

    def after_rest(self, fight: Fight, creature: Creature, rest: Reset) -> None:
        _cap_slots(creature)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        levels = creature.get(_DRAINED)
        if creature.get(_WAIT) > minutes:
            creature.add(_WAIT, -minutes)
        elif levels:
            creature.add(LEVELS_LOST, -levels)
            resize(fight, creature, creature.get(_HP_DRAINED), levels)
            creature.set(XP, creature.get(_OLD_XP))
            for tally in (_DRAINED, _WAIT, _OLD_XP, _HP_DRAINED):
                creature.set(tally, 0)
            if not creature.get(LEVELS_LOST):
                fight.remove_effect(creature, _LEVEL_DRAINED)
            fight.emit(events.LEVELS_RETURN, creature, level_of(creature))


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


class LevelDrain(Rule):
    """`level drain`, or `level drain 2`: each of its melee hits takes that many."""

    def __init__(self, words: list[str]) -> None:
        self.levels = number_after(words, "level drain 2", 1)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if strike.success and strike.melee and target.status is not Status.DEAD and target.sheet.kind != "undead":
            if LostLevels.id in fight.rules.switches:
                drain(fight, target, self.levels)


def raise_dead(fight: Fight, creature: Creature) -> None:
    dying, switches = fight.rules.dying, fight.rules.switches
    deaths, born_with = creature.get(DEATHS), creature.own_sheet.abilities.get("con", 10)
    if deaths >= born_with or not isinstance(dying, Mortal):
        raise InputError(f"{creature.name} is past raising. To overrule that, use 'knockout'.")
    constitution = creature.score("con") - (0 if RaiseConLoss.id in switches else deaths)
    chance = _SURVIVAL[max(1, min(len(_SURVIVAL), constitution)) - 1]
    face = fight.chance.banded(creature.index, _RAISING, 100, (chance + 1,))
    fight.emit(events.SURVIVAL_ROLLED, creature, constitution, face, chance)
    if face > chance:
        creature.set(DEATHS, born_with)
        fight.emit(events.DEAD_FOR_GOOD, creature)
        return
    creature.set(DEATHS, deaths + 1)
    creature.presence = Presence.HERE
    if RaiseConLoss.id in switches:
        creature.add(SCORE_CHANGES["con"], -1)
        resize(fight, creature, 0, -1)
    if RaiseLevelLoss.id in switches and level_of(creature) > 1:
        lose_levels(fight, creature, 1)
        creature.set(XP, _midpoint(creature))
        fight.emit(events.LEVEL_LOWERED, creature, level_of(creature))
    dying.rise(fight, creature)
