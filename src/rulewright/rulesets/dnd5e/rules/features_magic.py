"""The bard's inspiration and the druid's wild shape."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import END_TURN, MakeAttack, UsePower, unaffordable
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.damage import grant_temporary
from rulewright.engine.effects import UNCONSCIOUS, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.features import Feature, class_level
from rulewright.rulesets.dnd5e.rules.revision import is_revised
from rulewright.tactics.options import worth_spending

INSPIRED: Final = "inspired"
WILD_SHAPE: Final = declare("wild shape", Reset.BY_SHEET, Audience.PLAYERS)
COMBAT_WILD_SHAPE: Final = "combat wild shape"
_OWN_HP: Final = declare("own hp", Reset.NEVER, Audience.PLAYERS)
_OWN_MAX_HP: Final = declare("own max hp", Reset.NEVER, Audience.PLAYERS)
_ROUNDS_AN_HOUR: Final = 600


class BardicInspiration(Feature):
    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if isinstance(command, UsePower) and creature.index in command.targets:
            imposed = command.chosen(fight).imposed
            if imposed is not None and imposed.name == INSPIRED:
                return "a bard inspires only others. Name an ally"
        return ""


def _set_hit_points(fight: Fight, creature: Creature, hp: int, most: int) -> None:
    creature.max_hp = most
    if hp < creature.hp:
        fight.rules.wounds.lose(creature, creature.hp - hp)
    else:
        fight.rules.wounds.restore(creature, hp - creature.hp, "")


def _cost_of_a_shape(druid: Creature) -> Cost:
    return Cost.BONUS if COMBAT_WILD_SHAPE in druid.sheet.traits or is_revised(druid.sheet) else Cost.ACTION


class TakeShape(Command):
    def __init__(self, actor: int, form: int) -> None:
        self.actor = actor
        self.form = form

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if creature.get(WILD_SHAPE) < self._uses(creature):
            return f"{creature.name} has no wild shape left before a rest"
        return unaffordable(fight, creature, _cost_of_a_shape(creature))

    def _uses(self, druid: Creature) -> int:
        sheet = druid.own_sheet
        return 0 if "archdruid" in sheet.traits else 1 + (sheet.forms[self.form - 1].kind == "elemental")

    def run(self, fight: Fight) -> None:
        druid = fight.creatures[self.actor]
        fight.rules.actions.spend(druid, _cost_of_a_shape(druid))
        druid.set(WILD_SHAPE, max(0, druid.get(WILD_SHAPE) - self._uses(druid)))
        rounds = max(1, class_level(druid.sheet, "druid") // 2) * _ROUNDS_AN_HOUR
        fight.transform(druid, self.form)
        if is_revised(druid.own_sheet):
            hardy = COMBAT_WILD_SHAPE in druid.own_sheet.traits
            grant_temporary(fight, druid, class_level(druid.sheet, "druid") * (3 if hardy else 1))
        else:
            druid.set(_OWN_HP, druid.hp)
            druid.set(_OWN_MAX_HP, druid.max_hp)
            _set_hit_points(fight, druid, int(druid.sheet.hp.mean()), int(druid.sheet.hp.mean()))
        fight.add_effect(druid, Effect(WILD_SHAPE.name, ends=Ends.TURN_START, clock=druid.index, left=rounds))
        fight.emit(events.TAKES_WILD_SHAPE, druid, druid.sheet.name, druid.hp)

    def words(self, fight: Fight) -> str:
        return f"shape {fight.creatures[self.actor].own_sheet.forms[self.form - 1].name}"


class Revert(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.BONUS)

    def run(self, fight: Fight) -> None:
        druid = fight.creatures[self.actor]
        fight.rules.actions.spend(druid, Cost.BONUS)
        fight.remove_effect(druid, WILD_SHAPE.name)

    def words(self, fight: Fight) -> str:
        return "revert"


class InWildShape(Rule):
    # Before anything of the beast's that would keep it up or lay it low.
    order: ClassVar[int] = -1

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Revert(creature.index)]

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if not creature.form:
            return
        fight.transform(creature, 0)
        if creature.get(_OWN_MAX_HP):
            hp = creature.get(_OWN_HP) if creature.status is Status.UP else creature.hp
            _set_hit_points(fight, creature, hp, creature.get(_OWN_MAX_HP))
        creature.set(_OWN_HP, 0)
        creature.set(_OWN_MAX_HP, 0)
        fight.emit(events.REVERTS, creature, fight.rules.wounds.describe(creature))

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        druid, wounds = harm.target, fight.rules.wounds
        excess = -wounds.vitality(druid) if druid.get(_OWN_MAX_HP) else 0
        fight.remove_effect(druid, WILD_SHAPE.name)
        if excess:
            wounds.lose(druid, excess)
            fight.emit(events.DAMAGE_CARRIES_OVER, excess, wounds.describe(druid))

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if creature.status is not Status.UP or creature.has(UNCONSCIOUS):
            fight.remove_effect(creature, WILD_SHAPE.name)


class WildShape(Feature):
    def conditions(self) -> dict[str, Rule]:
        return {WILD_SHAPE.name: InWildShape()}

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [TakeShape(creature.index, form + 1) for form in range(len(creature.sheet.forms))]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        """A hurt druid with nothing better than a cantrip to do takes the beast's hit points.

        One that shapes as a bonus action does not wait to be hurt, and shapes as soon as its spell is cast.
        """
        quick = COMBAT_WILD_SHAPE in creature.sheet.traits
        sheltered = 2 * creature.hp <= creature.max_hp and not is_revised(creature.sheet)
        if not (quick or sheltered) or fight.outcome is not Outcome.UNDECIDED:
            return None
        idle = isinstance(planned, MakeAttack) or (isinstance(planned, UsePower) and planned.chosen(fight).level == 0)
        if (idle or (quick and planned is END_TURN)) and worth_spending(fight, creature):
            for form in range(len(creature.sheet.forms)):
                command = if_legal(fight, creature, TakeShape(creature.index, form + 1))
                if command is not None:
                    return command
        return None
