"""Conditions, position and cover."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.basic_commands import END_TURN, Dash, Move, StandUp
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import NOBODY, PRONE, UNCONSCIOUS, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left
from rulewright.engine.rule import LEVELS, Rule
from rulewright.engine.sheet import Attack, Bonus, Power, Routine
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.conditions import Condition, by_name, plus
from rulewright.rulesets.common.rules.spells import HASTED
from rulewright.rulesets.dnd35.rules.ability_scores import HELPLESS, modifier
from rulewright.rulesets.dnd35.rules.afflictions import DRAINED, RESISTS_HEALING, Drained, ResistsHealing, drain_energy
from rulewright.rulesets.dnd35.rules.disarm import DISARMED, Disarmed
from rulewright.rulesets.dnd35.rules.haste import Hasted
from rulewright.rulesets.dnd35.rules.nonlethal import check_nonlethal
from rulewright.rulesets.dnd35.rules.opportunity import provoke
from rulewright.rulesets.dnd35.rules.stats import treat_as_helpless


class Helpless(Condition):
    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        treat_as_helpless(strike, HELPLESS, modifier(strike.target, "dex"))


class Unconscious(Helpless):
    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        # A borrowed rule for dying wakes it with no thought of nonlethal damage.
        check_nonlethal(fight, creature)


class Prone(Condition):
    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if attack is None or not attack.normal_range or "crossbow" in attack.tags or "shuriken" in attack.name:
            return ""
        return "only a crossbow or shuriken can be used while prone"

    def before_command(self, fight: Fight, creature: Creature, command: Command) -> None:
        # With no positions, only the one that put it down is known to be beside it.
        effect = creature.effect(PRONE)
        if isinstance(command, StandUp) and fight.space.engaged and effect is not None and effect.source != NOBODY:
            if effect.value:
                provoke(fight, creature, "standing up", fight.creatures[effect.source])


def run_from(fight: Fight, creature: Creature, name: str) -> Command | None:
    """Away from whoever put that condition on it, or else from some foe. Nothing, if it is cornered."""
    effect = creature.effect(name)
    foes = foes_of(fight, creature)
    feared = [foe for foe in foes if effect is not None and foe.index == effect.source] or foes
    if not feared:
        return END_TURN
    place = fight.space.away(fight, creature, feared[0], feet_left(fight, creature))
    command = Move(creature.index, place) if place != creature.place else Dash(creature.index)
    if (place != creature.place or creature.moved) and not command.obstacle(fight, creature):
        return command
    return END_TURN if creature.moved else None


class Frightened(Condition):
    order: ClassVar[int] = -2

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return planned if isinstance(planned, StandUp) else run_from(fight, creature, self.name)


def _on_all_rolls(kind: str) -> list[Bonus]:
    return [Bonus(to, -2, kind=kind) for to in ("attack", "save", "check")]


class Conditions(Rule):
    id: ClassVar[str] = "dnd35.conditions"
    summary: ClassVar[str] = "What prone, stunned, shaken, cover and the like do."

    def conditions(self) -> dict[str, Rule]:
        dodging = [Bonus("ac", 1, kind="dodge"), Bonus("save", 1, kind="dodge", only="reflex")]
        conditions = by_name(
            Prone(PRONE, plus(-4, "attack", "melee"), plus(-4, "ac", "melee"), plus(4, "ac", "ranged"), slowness=6),
            Condition("shaken", *_on_all_rolls("fear")),
            Frightened("frightened", *_on_all_rolls("fear")),
            Helpless(HELPLESS, incapacitates=True),
            Helpless("paralyzed", incapacitates=True),
            Unconscious(UNCONSCIOUS, incapacitates=True),
            Hasted(HASTED, plus(1, "attack"), *dodging),
        )
        conditions[DISARMED] = Disarmed()
        conditions[DRAINED] = Drained()
        conditions[RESISTS_HEALING] = ResistsHealing()
        return conditions

    def before_loss(self, fight: Fight, creature: Creature, what: str, points: int) -> int:
        if what != LEVELS:
            return points
        drain_energy(fight, creature, points)
        return 0
