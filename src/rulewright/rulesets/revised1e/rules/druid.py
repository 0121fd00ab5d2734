"""A druid's animal forms."""

from __future__ import annotations

from typing import Final

from rulewright.engine.chance import HEALING
from rulewright.engine.creature import Creature
from rulewright.engine.damage import heal
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Power
from rulewright.engine.use import Special, Use
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.declaring import DECLARED, NO_ACTION

FORMS: Final = ("mammal", "bird", "reptile")
_MEAN_HEALING: Final = 0.35


class ChangeShape(Special):
    """`form` is a place among the sheet's forms, from 1; 0 is the druid's own."""

    def __init__(self, form: int) -> None:
        self.form = form

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        """Tactics change shape for the healing."""
        return (user.max_hp - user.hp) * _MEAN_HEALING if self.form and 2 * user.hp <= user.max_hp else 0.0

    def resolve(self, fight: Fight, use: Use) -> None:
        druid = use.user
        if druid is None:
            return
        fight.transform(druid, self.form)
        if druid.get(DECLARED):
            druid.set(DECLARED, NO_ACTION + 1)
        if not self.form:
            fight.emit(events.RETURNS_TO_OWN_FORM, druid)
            return
        fight.emit(events.CHANGES_SHAPE, druid, druid.sheet.name.lower())
        if druid.hp < druid.max_hp:
            tenths = fight.chance.die(druid.index, HEALING, 6)
            fight.emit(events.SHAPE_HEALS, tenths)
            heal(fight, druid, (druid.max_hp - druid.hp) * tenths // 10)
