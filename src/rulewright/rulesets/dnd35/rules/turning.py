"""Turning undead."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import END_TURN, GiveAid, UsePower, can_be_targeted, unaffordable
from rulewright.engine.chance import Purpose
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.d20 import new_roll
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Cost, Ends, Power, Routine
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.common.rules.events import DESTROYED
from rulewright.rulesets.common.rules.traits import number_after, rating_of
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.ability_scores import modifier
from rulewright.rulesets.dnd35.rules.actions import CombatAction
from rulewright.rulesets.dnd35.rules.conditions import run_from

TURN_UNDEAD: Final = declare("turn undead", Reset.BY_SHEET, Audience.PLAYERS)
_TURNED: Final = "turned"
_TURNING_DAMAGE: Final = Purpose("turning damage")
_RANGE: Final = 60
_ROUNDS: Final = 10


def _hit_dice(undead: Creature) -> int:
    return max(1, undead.sheet.level) + rating_of(undead, "turn resistance")


def _in_sight(fight: Fight, cleric: Creature) -> list[Creature]:
    """The undead that are still to be turned, nearest first."""
    found = [
        (fight.space.distance(cleric, foe), foe.index)
        for foe in fight.creatures
        if foe.side != cleric.side and foe.standing and foe.sheet.kind == "undead" and not foe.has(_TURNED)
        if can_be_targeted(foe) and fight.space.in_range(cleric, cleric.place, foe, _RANGE)
    ]
    return [fight.creatures[index] for _, index in sorted(found)]


class Turn(CombatAction):
    def __init__(self, actor: int, level: int) -> None:
        super().__init__(actor)
        self.level = level

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.get(TURN_UNDEAD):
            return f"{creature.name} can turn undead no more today"
        if not _in_sight(fight, creature):
            return f"there are no undead to turn within {_RANGE} ft"
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        cleric = fight.creatures[self.actor]
        fight.rules.actions.spend(cleric, Cost.ACTION)
        cleric.set(TURN_UNDEAD, max(0, cleric.get(TURN_UNDEAD) - 1))
        roll = new_roll(cleric, "check", "cha", 0, "turning")
        roll.ranked = True
        roll.add(modifier(cleric, "cha"), "CHA")
        most = self.level + max(-4, min(4, (rolls.make(fight, roll).total - 10) // 3))
        undead = [each for each in _in_sight(fight, cleric) if _hit_dice(each) <= most]
        if not undead:
            fight.emit(events.TURNS_NONE, most)
            return
        left = fight.chance.total(cleric.index, _TURNING_DAMAGE, 2, 6) + self.level + modifier(cleric, "cha")
        fight.emit(events.TURNING_STRENGTH, most, left)
        for each in undead:
            if _hit_dice(each) <= left:
                left -= _hit_dice(each)
                self._turn(fight, each)

    def _turn(self, fight: Fight, undead: Creature) -> None:
        if 2 * _hit_dice(undead) <= self.level:
            fight.emit(DESTROYED, undead)
            fight.rules.dying.kill(fight, undead)
        else:
            fight.add_effect(undead, Effect(_TURNED, self.actor, 0, Ends.TURN_START, self.actor, _ROUNDS))
            fight.emit(events.TURNED, undead, _ROUNDS)

    def words(self, fight: Fight) -> str:
        return TURN_UNDEAD.name


class Turned(Rule):
    order: ClassVar[int] = -3

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        return f"{creature.name} is turned, and can only flee or cower"

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return run_from(fight, creature, _TURNED) or END_TURN

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        effect = creature.effect(_TURNED)
        if effect is not None and effect.source != NOBODY and creature.standing and creature.moved:
            if fight.space.engaged or fight.space.distance(creature, fight.creatures[effect.source]) > _RANGE:
                fight.leave(creature, Presence.FLED)
                fight.emit(events.HAS_FLED, creature)


class TurnUndead(Rule):
    order: ClassVar[int] = -1

    def __init__(self, words: list[str]) -> None:
        self.level = number_after(words, "turn undead 3") if words else 0

    def conditions(self) -> dict[str, Rule]:
        return {_TURNED: Turned()}

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Turn(creature.index, self.level or creature.sheet.level)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if not creature.actions or isinstance(planned, GiveAid):
            return None
        if isinstance(planned, UsePower) and planned.chosen(fight).heal is not None:
            return None
        level = self.level or creature.sheet.level
        if not any([_hit_dice(each) <= level + 1 for each in _in_sight(fight, creature)]):
            return None
        return if_legal(fight, creature, Turn(creature.index, level))
