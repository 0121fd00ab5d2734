"""Injury: hit points, massive damage and being clobbered."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import MEDIUM, Save
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.common.rules.wounds import HitPoints
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.stats import UNLIVING

CLOBBERED: Final = "clobbered"


class MassiveDamage(HitPoints):
    id: ClassVar[str] = "dnd35.wounds"
    summary: ClassVar[str] = "One pool of hit points. 50 damage in one blow calls for a DC 15 Fortitude save, or death."

    def __init__(self) -> None:
        self.per_size = 0

    def bind(self, switches: dict[str, str]) -> None:
        self.per_size = 10 if MassiveBySize.id in switches else 0

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        sheet = harm.target.sheet
        if harm.amount >= 50 + self.per_size * (sheet.size - MEDIUM) and sheet.kind not in UNLIVING:
            fight.emit(APPLIES, "massive damage")
            if not rolls.save(fight, harm.target, Save("fortitude", 15)).success:
                fight.rules.dying.kill(fight, harm.target)


class MassiveBySize(Rule):
    id: ClassVar[str] = "dnd35.variant.massive-damage-size"
    summary: ClassVar[str] = "Massive damage takes 10 more for each size above Medium, and 10 less for each below."
    needs: ClassVar[tuple[str, ...]] = ("dnd35.wounds",)


class IsClobbered(Rule):
    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.limited = True
        fight.remove_effect(creature, CLOBBERED)


class Clobbered(Rule):
    id: ClassVar[str] = "dnd35.variant.clobbered"
    summary: ClassVar[str] = "A blow of half its current hit points leaves a creature one standard action next turn."

    def conditions(self) -> dict[str, Rule]:
        return {CLOBBERED: IsClobbered()}

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        if harm.target.standing and 2 * harm.amount >= harm.hp_before:
            fight.add_effect(harm.target, Effect(CLOBBERED))
            fight.emit(events.CLOBBERED, harm.target)
