"""Healing from a pool: the paladin's hands, and the cleric's preserve life."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine.basic_commands import UsePower
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.damage import heal
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Damage, Power
from rulewright.engine.use import Use
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.casting import Spell

LAY_ON_HANDS: Final = declare("lay on hands", Reset.BY_SHEET, Audience.PLAYERS)
_LIFELESS: Final = ("undead", "construct")


def _wounds(target: Creature) -> int:
    return 0 if is_dead(target) or target.sheet.kind in _LIFELESS else target.max_hp - max(0, target.hp)


class HealingTouch(Spell):
    """Draws on the pool for as much as the wounds need, up to the power's `heal`."""

    def resolve(self, fight: Fight, use: Use) -> None:
        paladin, power = use.user, use.power
        if paladin is None or power.heal is None:
            return
        pool = paladin.count(power.spends) + power.points
        amount = min(pool, power.heal.plus, _wounds(use.targets[0]))
        paladin.set_count(power.spends, pool - amount)
        heal(fight, use.targets[0], amount)
        fight.emit(events.POOL_LEFT, pool - amount)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        if not _wounds(targets[0]):
            return 0.0
        # Half, so that it keeps on fighting unless the need is great.
        return min(plain, user.count(power.spends)) / 2 if targets[0].standing else plain


class LayHands(UsePower):
    """Lay on hands, for a stated number of points."""

    def __init__(self, actor: int, power: int, target: int, points: int) -> None:
        super().__init__(actor, power, [target])
        self.points = points

    def chosen(self, fight: Fight) -> Power:
        return replace(super().chosen(fight), heal=Damage(0, 0, self.points))

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        pool = creature.get(LAY_ON_HANDS)
        return (
            f"{creature.name} has {pool} left in the pool" if pool < self.points else super().hindrance(fight, creature)
        )


class PreserveLife(Spell):
    """Shares out the power's `heal`, the worst hurt first, and lifts nobody above half."""

    def resolve(self, fight: Fight, use: Use) -> None:
        targets = [target for target in use.targets if _wounds(target)]
        levels = [max(0, target.hp) for target in targets]
        for _ in range(0 if use.power.heal is None else use.power.heal.plus):
            low = [(levels[at], at) for at, target in enumerate(targets) if levels[at] < target.max_hp // 2]
            if low:
                levels[min(low)[1]] += 1
        for at, target in enumerate(targets):
            heal(fight, target, levels[at] - max(0, target.hp))

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        room = sum([max(0, target.max_hp // 2 - target.hp) for target in targets if _wounds(target)])
        return min(plain, room) if targets[0].standing or not room else plain
