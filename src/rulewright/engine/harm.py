"""One blow's damage, on its way to a creature."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine.creature import Creature

if TYPE_CHECKING:
    from rulewright.engine.d20 import Roll, Strike
    from rulewright.engine.sheet import Power, Save

_NO_TAGS: Final[frozenset[str]] = frozenset()


@mypyc_attr(acyclic=True, free_list_len=1)
class Portion:
    def __init__(self, amount: int, kind: str) -> None:
        self.amount = amount
        self.kind = kind


@mypyc_attr(acyclic=True, free_list_len=1)
class Harm:
    """One blow's damage, a portion for each type."""

    def __init__(self, target: Creature, source: Creature | None) -> None:
        self.target = target
        self.source = source
        # Most harm is of one type, and is never asked for its portions, so that needs no list.
        self._portions: list[Portion] | None = None
        self._sole = 0
        self._kind: str | None = None
        self.strike: Strike | None = None
        self.power: Power | None = None
        self.save: Roll | None = None
        """The save against it, if that could halve it."""
        self.defenses = target.sheet.defenses
        self.tags = _NO_TAGS
        self.margin: i64 = 0
        """By how much the attack hit, or the save failed."""
        self.to_body: i64 = 0
        """How much of it passes by any hit points that are only luck and skill."""
        self.amount = 0
        """The total after resistances; set as it lands."""
        self.hp_before = target.hp

    @property
    def portions(self) -> list[Portion]:
        if self._portions is None:
            self._portions = [] if self._kind is None else [Portion(self._sole, self._kind)]
        return self._portions

    @portions.setter
    def portions(self, portions: list[Portion]) -> None:
        self._portions = portions

    def add(self, amount: int, kind: str) -> None:
        if self._portions is None and (self._kind is None or self._kind == kind):
            self._kind = kind
            self._sole += amount
            return
        for portion in self.portions:
            if portion.kind == kind:
                portion.amount += amount
                return
        self.portions.append(Portion(amount, kind))

    def raise_to(self, least: int) -> None:
        """The first portion, which is the weapon's."""
        if self._portions is None:
            self._sole = max(self._sole, least)
        else:
            self._portions[0].amount = max(self._portions[0].amount, least)

    def total(self) -> int:
        """A portion that rolled below 0 deals nothing, and never heals."""
        if self._portions is None:
            self._sole = max(self._sole, 0)
            return self._sole
        total = 0
        for portion in self._portions:
            portion.amount = max(portion.amount, 0)
            total += portion.amount
        return total

    def halve(self) -> None:
        for portion in self.portions:
            portion.amount //= 2

    def negate(self) -> None:
        for portion in self.portions:
            portion.amount = 0

    def follow(self, roll: Roll | None, save: Save | None) -> None:
        """Takes in the save that was made against it, if any."""
        if roll is None or save is None:
            return
        self.save = roll if save.half else None
        if roll.success:
            self.halve()
        else:
            self.margin = -roll.margin

    def includes(self, kinds: frozenset[str]) -> bool:
        return any(portion.amount > 0 and portion.kind in kinds for portion in self.portions)

    @property
    def critical(self) -> bool:
        return self.strike is not None and self.strike.critical > 0
