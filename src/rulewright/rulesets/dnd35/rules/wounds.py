"""Injury: hit points, massive damage and being clobbered."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import MEDIUM, Save
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.common.rules.wounds import HitPoints
from rulewright.rulesets.dnd35.rules.stats import UNLIVING

MASSIVE_BY_SIZE: Final = "dnd35.variant.massive-damage-size"


class MassiveDamage(HitPoints):
    id: ClassVar[str] = "dnd35.wounds"
    summary: ClassVar[str] = "One pool of hit points. 50 damage in one blow calls for a DC 15 Fortitude save, or death."

    def __init__(self) -> None:
        self.per_size = 0

    def bind(self, switches: dict[str, str]) -> None:
        self.per_size = 10 if MASSIVE_BY_SIZE in switches else 0

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        sheet = harm.target.sheet
        if harm.amount >= 50 + self.per_size * (sheet.size - MEDIUM) and sheet.kind not in UNLIVING:
            fight.emit(APPLIES, "massive damage")
            if not rolls.save(fight, harm.target, Save("fortitude", 15)).success:
                fight.rules.dying.kill(fight, harm.target)
