"""The wizard's channel, memorized spells and turning undead."""

from __future__ import annotations

from typing import Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import GiveAid, UsePower, unaffordable
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import new_roll
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.powers import SLOTS
from rulewright.engine.sheet import Attack, Cost, Power, Routine
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.morale import flee
from rulewright.rulesets.common.rules.traits import Label, number_after
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.stats import fact, hit_dice

TURN: Final = Topic("turn-undead", "Try to turn the undead?")
NO_CHANNEL: Final = "no channel"
RESTED: Final = "_rested"

UNDEAD: Final = (
    *("skeleton", "zombie", "ghoul", "shadow", "wight", "ghast", "wraith"),
    *("mummy", "spectre", "vampire", "ghost", "lich", "special"),
)
_RANK_BY_HIT_DICE: Final = (0, 2, 3, 3, 4, 6, 7, 8, 9, 10, 11)
_NEEDED: Final = (4, 7, 10, 13, 16, 19, 20)
TURNED: Final = 0
DESTROYED: Final = -1
DESTROYED_AND_MORE: Final = -2
BEYOND: Final = 21
MEMORIZED: Final = declare("{} memorized", Reset.BY_SHEET, Audience.PLAYERS)
_TRIED: Final = declare("has tried turning", Reset.FIGHT, Audience.NOBODY)
_HOW_MANY: Final = Purpose("undead affected")
_TURNING_RANGE: Final = 60


class Memorizing(Label):
    """A spell takes one memorized copy as well as a slot. Slots with none are free for spells not on the sheet."""

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if not isinstance(action, Power) or action.level <= 0 or creature.get(MEMORIZED.of(action.name)):
            return ""
        if fact(creature, MEMORIZED.of(action.name).key):
            return "it is not memorized"
        if action.spends != SLOTS.of(action.level).key:
            return ""
        names = {power.name for power in creature.sheet.powers if power.spends == action.spends}
        taken = sum([creature.get(MEMORIZED.of(name)) for name in names])
        return "the slots of its level hold memorized spells" if 0 < creature.count(action.spends) <= taken else ""

    def before_power(self, fight: Fight, use: Use) -> None:
        caster, tally = use.user, MEMORIZED.of(use.power.name)
        if caster is not None and use.power.level > 0:
            fight.remove_effect(caster, RESTED)
            caster.set(tally, max(0, caster.get(tally) - 1))

    def after_rest(self, fight: Fight, creature: Creature, rest: Reset) -> None:
        if rest is Reset.LONG_REST:
            fight.add_effect(creature, Effect(RESTED))


def rank_by_hit_dice(dice: int) -> int:
    return _RANK_BY_HIT_DICE[max(1, min(dice, len(_RANK_BY_HIT_DICE))) - 1]


def turning_number(level: int, rank: int) -> int:
    """The d20 needed, or one of the results that need none."""
    gap = rank - (level if level < 10 else min(12, level // 2 + 5))
    if gap < -3:
        return TURNED if gap > -6 else DESTROYED if gap > -8 else DESTROYED_AND_MORE
    return _NEEDED[gap + 3] if gap < 4 else BEYOND


def _rank(undead: Creature) -> int:
    for word in undead.sheet.name.lower().split():
        if word in UNDEAD:
            return UNDEAD.index(word)
    return rank_by_hit_dice(hit_dice(undead))


def _undead_before(fight: Fight, priest: Creature) -> list[Creature]:
    """The weakest first."""
    near = [foe for foe in foes_of(fight, priest) if foe.sheet.kind == "undead"]
    near = [foe for foe in near if fight.space.in_range(priest, priest.place, foe, _TURNING_RANGE)]
    return sorted(near, key=_rank)


class Turn(Command):
    def __init__(self, actor: int, level: int) -> None:
        self.actor = actor
        self.level = level

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if creature.get(_TRIED):
            return f"{creature.name} has had its one try at turning in this fight"
        if not _undead_before(fight, creature):
            return f"there are no undead within {_TURNING_RANGE} ft"
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        priest = fight.creatures[self.actor]
        fight.rules.actions.spend(priest, Cost.ACTION)
        priest.set(_TRIED, 1)
        undead = _undead_before(fight, priest)
        needs = [turning_number(self.level, _rank(each)) for each in undead]
        fight.emit(events.TRIES_TO_TURN, priest)
        face = 0
        rolled = [need for need in needs if TURNED < need < BEYOND]
        if rolled:
            roll = new_roll(priest, "check", "", rolled[0], "turning")
            rolls.throw(fight, roll)
            face = roll.natural
        if not needs or face < needs[0]:
            fight.emit(events.TURNING_FAILS)
            return
        count = fight.chance.total(priest.index, _HOW_MANY, 2, 6)
        more = fight.chance.total(priest.index, _HOW_MANY, 2, 4) if needs[0] == DESTROYED_AND_MORE else 0
        fight.emit(events.TURNING_AFFECTS, count + more)
        for at, each in enumerate(undead):
            if at < count + (more if needs[at] == DESTROYED_AND_MORE else 0) and face >= needs[at]:
                if needs[at] < TURNED:
                    fight.rules.dying.kill(fight, each)
                else:
                    flee(fight, each)

    def words(self, fight: Fight) -> str:
        return "turn undead"


class TurnUndead(Label):
    """`turn undead 3`: as a cleric of that level, if not of its own."""

    def __init__(self, words: list[str]) -> None:
        self.level = number_after(words, "turn undead 3") if words else 0

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Turn(creature.index, self.level or creature.sheet.level)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if not creature.actions or creature.get(_TRIED) or isinstance(planned, GiveAid):
            return None
        if isinstance(planned, UsePower) and planned.chosen(fight).heal is not None:
            return None
        undead = _undead_before(fight, creature)
        command = Turn(creature.index, self.level or creature.sheet.level)
        if not undead or command.obstacle(fight, creature):
            return None
        hopeful = turning_number(command.level, _rank(undead[0])) <= 16
        return command if fight.offer(creature, TURN, hopeful, pressing=False) else None
