"""One pool of hit points."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.slots import Wounds


def absorb(creature: Creature, amount: int) -> int:
    """Temporary hit points go first. Returns what gets past them."""
    absorbed = min(creature.temp_hp, amount)
    creature.temp_hp -= absorbed
    return amount - absorbed


def is_bloodied(creature: Creature) -> bool:
    return 2 * creature.hp <= creature.max_hp


def with_temporary(creature: Creature, text: str) -> str:
    return f"{text} and {creature.temp_hp} temporary" if creature.temp_hp else text


class HitPoints(Wounds):
    summary: ClassVar[str] = "One pool of hit points, with temporary ones lost first."

    def vitality(self, creature: Creature) -> int:
        return creature.hp

    def set_vitality(self, creature: Creature, points: int) -> None:
        creature.hp = points

    def drain_reserve(self, creature: Creature, amount: int) -> None:
        """There is none."""

    def lose(self, creature: Creature, amount: int) -> None:
        creature.hp -= amount

    def take(self, fight: Fight, harm: Harm) -> None:
        target = harm.target
        target.hp -= absorb(target, harm.amount) if target.temp_hp else harm.amount

    def restore(self, creature: Creature, amount: int, cure: str) -> None:
        creature.hp = min(creature.max_hp, creature.hp + amount)

    def describe(self, creature: Creature) -> str:
        return with_temporary(creature, f"{creature.hp}/{creature.max_hp} hp")
