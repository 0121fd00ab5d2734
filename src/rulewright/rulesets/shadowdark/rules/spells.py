"""The spells that data alone cannot tell."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine import rolls
from rulewright.engine.attacks import impose
from rulewright.engine.creature import Creature
from rulewright.engine.events import UNAFFECTED
from rulewright.engine.fight import Fight
from rulewright.engine.powers import can_affect
from rulewright.engine.sheet import Power
from rulewright.engine.use import Special, Use
from rulewright.rulesets.common.rules.events import DESTROYED
from rulewright.rulesets.shadowdark.rules.conditions import TURNED
from rulewright.rulesets.shadowdark.rules.events import HAS_STRONGER
from rulewright.rulesets.shadowdark.rules.light import SPELL, is_benighted, light_up
from rulewright.tactics.estimates import of_harmful, threat

_STONESKIN: Final = "stoneskin"
_LIFELESS: Final = ("undead", "construct")


class Sleep(Special):
    def resolve(self, fight: Fight, use: Use) -> None:
        for target in use.targets:
            if target.sheet.kind in _LIFELESS:
                fight.emit(UNAFFECTED, target, use.power.name)
        use.targets = [target for target in use.targets if target.sheet.kind not in _LIFELESS]
        fight.rules.short_forms.resolve(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        return plain - of_harmful(
            fight, power, [t for t in targets if t.sheet.kind in _LIFELESS and t.side != user.side]
        )


class MageArmor(Special):
    """Its bonus is counted from AC 10, and stands in place of the bearer's own."""

    def resolve(self, fight: Fight, use: Use) -> None:
        imposed = use.imposed
        if use.targets[0].has(_STONESKIN):
            fight.emit(HAS_STRONGER, use.targets[0], "armor")
            return
        if imposed is not None:
            own = use.targets[0].sheet.ac - 10
            use.imposed = replace(
                imposed, bonuses=tuple([replace(b, value=max(0, b.value - own)) for b in imposed.bonuses])
            )
        fight.rules.short_forms.resolve(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        return plain if user.sheet.ac < 14 and not user.has(_STONESKIN) else 0.0


class LightSpell(Special):
    def resolve(self, fight: Fight, use: Use) -> None:
        light_up(fight, use.user or use.targets[0], use.targets[0], SPELL)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        if not targets or targets[0] is not user or user.has(SPELL):
            return 0.0
        return sum([threat(ally) for ally in fight.side(user.side) if ally.able and is_benighted(fight, ally)], 0.0)


def _undead_near(fight: Fight, priest: Creature, power: Power) -> list[Creature]:
    return [
        other
        for other in fight.creatures
        if other is not priest
        and other.standing
        and can_affect(power, other)
        and fight.space.in_range(priest, priest.place, other, power.reach)
    ]


class TurnUndead(Special):
    def resolve(self, fight: Fight, use: Use) -> None:
        priest, save, imposed = use.user, use.save, use.imposed
        if priest is None or save is None or imposed is None:
            return
        for undead in _undead_near(fight, priest, use.power):
            roll = rolls.make(fight, rolls.saving(fight, undead, save, priest, imposed.name))
            if roll.success:
                continue
            if roll.margin <= -10 and undead.sheet.level <= use.power.caster_level:
                fight.emit(DESTROYED, undead)
                fight.rules.dying.kill(fight, undead)
            else:
                impose(fight, priest, undead, imposed, None, use.power)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        if not targets or not can_affect(power, targets[0]) or targets[0].has(TURNED):
            return 0.0
        # Turning one foe only puts the fight off, so it takes a crowd to beat a blow.
        near = [t for t in _undead_near(fight, user, power) if t.side != user.side and not t.has(TURNED)]
        return sum([threat(undead) for undead in near], 0.0) * (0.8 if len(near) > 1 else 0.3)
