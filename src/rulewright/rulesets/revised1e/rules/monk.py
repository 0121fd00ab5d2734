"""A monk's open hand."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import bring_to
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import MEDIUM, Ends, Save
from rulewright.rulesets.adnd.rules.tables import wisdom_save
from rulewright.rulesets.common.rules.advice import first_legal
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.contests import keeps_own_ac
from rulewright.rulesets.revised1e.rules.energy_drain import CHALLENGE_WAIT
from rulewright.rulesets.revised1e.rules.paladin import refill_weekly
from rulewright.rulesets.revised1e.rules.speeds import OPEN_HAND
from rulewright.rulesets.revised1e.rules.tables import GRAPPLE_AC, LEVELS_LOST, class_level, level_of

QUIVERING_PALM: Final = declare("quivering palm", Reset.BY_SHEET, Audience.PLAYERS)
STUNS_UP_TO: Final = "stuns up to"
"""A fact: a size."""
CHALLENGE_XP: Final = 100_000
_LARGE_FROM: Final = 5
_HILL_GIANT_FROM: Final = 13
_STUNNED: Final = "stunned"
_PALM: Final = Topic("quivering-palm", "Set the quivering palm in the foe?")
TOPICS: Final[tuple[Topic, ...]] = (_PALM,)
_STUN: Final = Purpose("rounds stunned")
_KILL: Final = Purpose("open-hand kill")


class RetryDelay(Rule):
    id: ClassVar[str] = "revised1e.monk.retry-delay"
    summary: ClassVar[str] = "The days that a monk who loses the combat for a level has to wait to try again."
    settings: ClassVar[tuple[str, ...]] = ("365",)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        creature.set(CHALLENGE_WAIT, max(0, creature.get(CHALLENGE_WAIT) - minutes))


class CommandQuiveringPalm(Command):
    """A word from the monk, which takes no action."""

    def __init__(self, actor: int, victim: int) -> None:
        self.actor = actor
        self.victim = victim

    def run(self, fight: Fight) -> None:
        victim = fight.creatures[self.victim]
        fight.remove_effect(victim, QUIVERING_PALM.name)
        fight.emit(events.COMMANDS_PALM, fight.creatures[self.actor], victim)
        roll = fight.rules.checks.save(victim, Save("death", 0))
        roll.add(max(0, wisdom_save(victim.score("wis"))), "WIS")
        if not rolls.make(fight, roll).success:
            fight.rules.dying.kill(fight, victim)

    def words(self, fight: Fight) -> str:
        return f"palm {fight.creatures[self.victim].name}"


def _shrugs_off_blows(creature: Creature) -> bool:
    sheet = creature.sheet
    natural = sheet.ac if keeps_own_ac(creature) else sheet.facts.get(GRAPPLE_AC, 10)
    return sheet.size > MEDIUM + 1 or "very large" in sheet.traits or natural >= 20


def _can_be_stunned(monk: Creature, foe: Creature) -> bool:
    name = foe.sheet.name.lower()
    if "golem" in name or "doppelganger" in name or _STUNNED in foe.sheet.unaffected:
        return False
    if STUNS_UP_TO in monk.sheet.facts:
        return foe.sheet.size <= monk.sheet.facts[STUNS_UP_TO]
    level = class_level(monk.sheet, "monk", monk.get(LEVELS_LOST))
    if "hill giant" in name:
        return level >= _HILL_GIANT_FROM
    if name.endswith(" giant") or "very large" in foe.sheet.traits:
        return False
    return foe.sheet.size <= MEDIUM + int(level >= _LARGE_FROM)


class OpenHand(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        if OPEN_HAND in harm.tags and _shrugs_off_blows(harm.target):
            harm.portions[0].amount = (harm.portions[0].amount + 1) // 2
            fight.emit(events.BLOW_HALVED)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        monk, foe = strike.roller, strike.target
        if not strike.success or OPEN_HAND not in strike.attack.tags or foe.status is not Status.UP:
            return
        if strike.margin >= 5 and _can_be_stunned(monk, foe):
            self._stun(fight, monk, foe)
        if foe.standing and monk.get(QUIVERING_PALM) and fight.offer(monk, _PALM, foe.hp > 30):
            monk.add(QUIVERING_PALM, -1)
            fight.add_effect(foe, Effect(QUIVERING_PALM.name, monk.index))
            fight.emit(events.SETS_PALM, monk, foe)

    def _stun(self, fight: Fight, monk: Creature, foe: Creature) -> None:
        if not foe.has(_STUNNED):
            rounds = fight.chance.die(monk.index, _STUN, 6)
            fight.add_effect(foe, Effect(_STUNNED, monk.index, ends=Ends.TURN_START, clock=monk.index, left=rounds))
            fight.emit(events.STUNNED, foe, rounds)
        chance = 20 - foe.sheet.ac + max(0, level_of(monk) - 7)
        if chance > 0:
            face = fight.chance.banded(monk.index, _KILL, 100, (chance + 1,))
            fight.emit(events.KILL_ROLLED, face, chance)
            if face <= chance:
                bring_to(fight, foe, 0)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        commands: list[Command] = []
        for other in fight.creatures:
            palm = other.effect(QUIVERING_PALM.name)
            if palm is not None and palm.source == creature.index and other.status is not Status.DEAD:
                commands.append(CommandQuiveringPalm(creature.index, other.index))
        return commands

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return first_legal(fight, creature, self.commands(fight, creature))

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        refill_weekly(fight, creature, QUIVERING_PALM, minutes)
