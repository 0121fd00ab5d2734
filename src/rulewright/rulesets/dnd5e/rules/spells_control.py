"""Spells that hold or lull."""

from __future__ import annotations

from typing import Final

from rulewright.engine.attacks import impose
from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY, UNCONSCIOUS, Effect
from rulewright.engine.events import UNAFFECTED
from rulewright.engine.fight import Fight
from rulewright.engine.log import Throw
from rulewright.engine.powers import can_affect
from rulewright.engine.sheet import Power
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.casting import Spell
from rulewright.rulesets.dnd5e.rules.charm_and_fear import CHARMED
from rulewright.rulesets.dnd5e.rules.spells_conditions import ASLEEP, ENSNARED, RESTRAINED
from rulewright.tactics.estimates import threat

_SLEEP: Final = Purpose("sleep")


class Control(Spell):
    """With the tag `charm`, it passes by those that cannot be charmed."""

    def works_on(self, power: Power, target: Creature) -> bool:
        return can_affect(power, target) and not ("charm" in power.tags and target.is_immune(CHARMED))

    def sift(self, fight: Fight, use: Use) -> None:
        for target in use.targets:
            if not self.works_on(use.power, target):
                fight.emit(UNAFFECTED, target, use.power.name)
        use.targets = [target for target in use.targets if self.works_on(use.power, target)]

    def resolve(self, fight: Fight, use: Use) -> None:
        self.sift(fight, use)
        fight.rules.short_forms.resolve(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        """It lasts, and so is worth more against a foe that will last too."""
        pace = sum([threat(ally) for ally in fight.side(user.side) if ally.able or ally is user], 0.0)
        held = [each for each in targets if self.works_on(power, each)]
        lasting = sum([min(1.0, each.hp * len(targets) / (2 * pace)) for each in held], 0.0)
        # Holding the last foe in a trance, or away, only puts off the end.
        rule = None if power.imposed is None else fight.rules.conditions.get(power.imposed.name)
        if rule is not None and rule.ends_when_hurt and len(foes_of(fight, user)) < 2:
            return 0.0
        return 2 * plain * lasting / len(targets)


def _hit_points(creature: Creature) -> int:
    return creature.hp


class Sleep(Control):
    """The condition's `value` is the number of d8s."""

    def works_on(self, power: Power, target: Creature) -> bool:
        sleepless = target.sheet.kind == "undead" or target.is_immune(ASLEEP) or target.is_immune(CHARMED)
        return not sleepless and can_affect(power, target)

    def sleepers(self, power: Power, targets: list[Creature], points: int) -> list[Creature]:
        found: list[Creature] = []
        for target in sorted(targets, key=_hit_points):
            if target.standing and not target.has(UNCONSCIOUS) and self.works_on(power, target) and target.hp <= points:
                points -= target.hp
                found.append(target)
        return found

    def resolve(self, fight: Fight, use: Use) -> None:
        imposed = use.imposed
        if imposed is None:
            return
        self.sift(fight, use)
        points = fight.chance.total(NOBODY if use.user is None else use.user.index, _SLEEP, imposed.value, 8)
        if fight.log is not None:
            fight.emit(events.SLEEP_POINTS_ROLLED, Throw(imposed.value, 8, 0, fight.chance.faces(), points))
        for target in self.sleepers(use.power, use.targets, points):
            impose(fight, use.user, target, imposed, None, use.power)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        """One asleep is as good as felled."""
        sleepers = self.sleepers(power, targets, 0 if power.imposed is None else 4 * power.imposed.value)
        return 0.9 * sum([each.hp * (-2 if each.side == user.side else 1) for each in sleepers])


class Snare(Control):
    """Those that it restrains may break free."""

    def resolve(self, fight: Fight, use: Use) -> None:
        super().resolve(fight, use)
        for target in use.targets:
            held = target.effect(RESTRAINED)
            if held is not None and held.magical and use.save is not None:
                snare = Effect(ENSNARED, held.source, use.save.dc, held.ends, held.clock, held.left)
                snare.parent = held.parent
                fight.add_effect(target, snare)
