"""Charm and fear: conditions that bind a creature to their source."""

from __future__ import annotations

from typing import Final

from rulewright.engine.basic_commands import Dash, EndTurn, MakeAttack, Move, UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.ground import TOTAL_COVER
from rulewright.engine.sheet import Cost
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.common.rules.conditions import Condition
from rulewright.rulesets.dnd5e.rules.combat_actions import Dodge
from rulewright.rulesets.dnd5e.rules.grappling import Maneuver
from rulewright.rulesets.dnd5e.rules.sight import sees

CHARMED: Final = "charmed"
FRIGHTENED: Final = "frightened"


def _sources(fight: Fight, creature: Creature, name: str) -> list[Creature]:
    """The GM's `effect` comes from whoever's turn it is, so a source on the bearer's own side is none."""
    sources = [fight.creatures[effect.source] for effect in creature.effects_named(name) if effect.source != NOBODY]
    return [source for source in sources if source.side != creature.side]


def may_harm(fight: Fight, creature: Creature, target: Creature) -> bool:
    return not creature.effects or target not in _sources(fight, creature, CHARMED)


def _fallback_action(fight: Fight, creature: Creature, planned: Command) -> Command | None:
    """For one whose plan has come to nothing: any attack that it can make from where it stands, or else Dodge."""
    if not isinstance(planned, EndTurn | Dash) or fight.outcome is not Outcome.UNDECIDED:
        return None
    if not fight.rules.actions.allows(creature, Cost.ACTION):
        return None
    for number in range(len(creature.sheet.routines)):
        for foe in fight.creatures:
            if foe.side != creature.side and foe.standing:
                attack = MakeAttack(creature.index, number, 0, foe.index)
                if not attack.obstacle(fight, creature):
                    return attack
    return if_legal(fight, creature, Dodge(creature.index))


class Charmed(Condition):
    binds_to_source = True
    as_bystander: tuple[str, ...] = ("before_check",)

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        for charmer in _sources(fight, creature, CHARMED):
            if charmer.index in _victims(fight, command):
                return f"{creature.name} is charmed by {charmer.name}"
        return ""

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return _fallback_action(fight, creature, planned) if isinstance(planned, EndTurn) else None

    def before_check(self, fight: Fight, roll: Roll) -> None:
        bystander = fight.bystander
        # A check that is against nobody in particular is taken to be aimed at the charmed.
        if roll.kind == "check" and roll.ability == "cha" and (roll.source is None or roll.source is bystander):
            if bystander.standing and roll.roller in _sources(fight, bystander, CHARMED):
                roll.advantage(f"{bystander.name} charmed")


def _victims(fight: Fight, command: Command) -> list[int]:
    if isinstance(command, MakeAttack):
        return [command.target]
    if isinstance(command, Maneuver):
        return [command.target]
    return command.targets if isinstance(command, UsePower) and not command.chosen(fight).helpful else []


def _is_in_sight(fight: Fight, creature: Creature, source: Creature) -> bool:
    if not source.standing or source.has(TOTAL_COVER) or not sees(fight, creature, source):
        return False
    return fight.space.cover(fight, creature, source, False) != TOTAL_COVER


def _faces_its_fear(fight: Fight, creature: Creature) -> bool:
    sources = _sources(fight, creature, FRIGHTENED)
    return not sources or any([_is_in_sight(fight, creature, source) for source in sources])


def fear_allows_move(fight: Fight, creature: Creature, place: int) -> bool:
    """Whether the way there never brings it nearer to what it fears."""
    space = fight.space
    for source in _sources(fight, creature, FRIGHTENED):
        feet = space.distance(creature, source)
        for step in space.path(fight, creature, place):
            if source.standing and space.distance_at(creature, step, source) < feet:
                return False
    return True


class Frightened(Condition):
    binds_to_source = True

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if _faces_its_fear(fight, strike.roller):
            strike.disadvantage(self.name)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.kind == "check" and _faces_its_fear(fight, roll.roller):
            roll.disadvantage(self.name)

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, Move) and not fear_allows_move(fight, creature, command.place):
            return f"{creature.name} is frightened, and will go no nearer to what it fears"
        return ""

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return _fallback_action(fight, creature, planned) if _sources(fight, creature, FRIGHTENED) else None
