"""A row of a weapon table, and the attacks that it gives."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from rulewright.engine.sheet import Attack, Damage
from rulewright.errors import InputError, suggest
from rulewright.rulesets.statblock import BaseStats, Wielding


@dataclass(frozen=True)
class Weapon:
    """One with a range that is not `thrown` is for shooting only."""

    sides: int
    kind: str = ""
    properties: str = ""
    normal_range: int = 0
    long_range: int = 0
    two_handed_sides: int = 0
    count: int = 1

    def has(self, word: str) -> bool:
        return word in self.properties.split()

    @property
    def uses(self) -> tuple[bool, ...]:
        """For each way to use it, whether that is at range."""
        return (False, True) if self.has("thrown") else (self.normal_range > 0,)

    def attack(self, wielding: Wielding, ranged: bool, ability: str, parts: Mapping[str, int], plus: int) -> Attack:
        """`parts` make up the attack bonus and `plus` goes on the damage, both before any magic."""
        sides = self.two_handed_sides if wielding.two_handed and self.two_handed_sides and not ranged else self.sides
        terms = {**parts, **({"magic": wielding.plus} if wielding.plus else {})}
        return Attack(
            name=f"thrown {wielding.name}" if ranged and self.has("thrown") else wielding.name,
            bonus=sum(terms.values()),
            damage=(Damage(self.count, sides, plus + wielding.plus, self.kind),),
            reach=(self.long_range or self.normal_range) if ranged else 10 if self.has("reach") else 5,
            normal_range=self.normal_range if ranged else 0,
            tags=frozenset(self.properties.split() + ["magic"] * (wielding.plus > 0)),
            ability=ability,
            parts=tuple(terms.items()),
        )


def look_up(table: Mapping[str, Weapon], name: str) -> Weapon:
    for known, weapon in table.items():
        if known.replace(" ", "") == name.replace(" ", ""):
            return weapon
    raise InputError(f"there is no weapon '{name}'. {suggest(name, table)}")


def ability_for(wielding: Wielding, base_stats: BaseStats, usual: str, either: bool) -> str:
    """Where STR or DEX may serve, the better does, unless the sheet pins one."""
    if not either:
        if wielding.ability not in ("", usual):
            raise InputError(f"{wielding.name} is used with {usual.upper()}. Leave out '{wielding.ability}'.")
        return usual
    return wielding.ability or max(("str", "dex"), key=base_stats.modifier)
