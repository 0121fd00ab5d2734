"""The conditions that spells leave, and the ways out of them."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import END_TURN, Dash, out_of_reach, unaffordable
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Cost, Power, Routine
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.common.rules.conditions import Condition, by_name
from rulewright.rulesets.dnd5e.rules import events, spells_haste

ASLEEP: Final = "asleep"
ENTRANCED: Final = "entranced"
ENSNARED: Final = "_ensnared"
RESTRAINED: Final = "restrained"


class BreakFree(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.ACTION) if creature.has(RESTRAINED) else f"{creature.name} is free"

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        snare = creature.effect(ENSNARED)
        if snare is not None and rolls.check(fight, creature, "str", snare.value).success:
            fight.lift(creature, snare)
            fight.lift(creature, Effect(RESTRAINED, snare.source))
            fight.emit(events.BREAKS_FREE, creature)

    def words(self, fight: Fight) -> str:
        return "break free"


class Ensnared(Rule):
    """The effect's value is the DC."""

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [BreakFree(creature.index)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        idle = planned is END_TURN or isinstance(planned, Dash)
        return if_legal(fight, creature, BreakFree(creature.index)) if idle else None


class Wake(Command):
    def __init__(self, actor: int, sleeper: int) -> None:
        self.actor = actor
        self.sleeper = sleeper

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        sleeper = fight.creatures[self.sleeper]
        if not sleeper.has(ASLEEP) and not sleeper.has(ENTRANCED):
            return f"{sleeper.name} is neither asleep nor entranced"
        return unaffordable(fight, creature, Cost.ACTION) or out_of_reach(fight, creature, sleeper, 5)

    def run(self, fight: Fight) -> None:
        creature, sleeper = fight.creatures[self.actor], fight.creatures[self.sleeper]
        fight.rules.actions.spend(creature, Cost.ACTION)
        fight.emit(events.SHAKES_AWAKE, creature, sleeper)
        fight.remove_effect(sleeper, ASLEEP)
        fight.remove_effect(sleeper, ENTRANCED)

    def words(self, fight: Fight) -> str:
        return f"wake {fight.creatures[self.sleeper].name}"


class Aloft(Condition):
    """Held in the air, as many feet up as the effect's value. With no map it only cannot reach anyone."""

    def imposed(self, fight: Fight, creature: Creature) -> None:
        effect = creature.effect(self.name)
        if effect is not None and fight.space.is_map:
            creature.height += effect.value

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if fight.space.is_map:
            creature.height = max(0, creature.height - effect.value)

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        stranded = attack is not None and not attack.normal_range and not fight.space.is_map
        return f"{creature.name} is aloft, and can reach nobody" if stranded else ""


class SpellConditions(Rule):
    id: ClassVar[str] = "dnd5e.spells"
    summary: ClassVar[str] = "What the conditions that spells leave do: asleep, hasted, slowed and the like."

    def conditions(self) -> dict[str, Rule]:
        conditions = by_name(
            Aloft("aloft", slowness=0),
        )
        conditions[ENSNARED] = Ensnared()
        conditions[spells_haste.HASTED] = spells_haste.Hasted()
        return conditions
