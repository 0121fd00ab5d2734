"""Dice for a calculator: first the faces of real dice that were given, in order, and then rolled ones."""

from __future__ import annotations

import random

from rulewright.rulesets.calculators import within
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.heroic2e.rules.ability_scores import MAX_SCORE
from rulewright.rulesets.heroic2e.rules.checks import skill_bonus


class Roller:
    def __init__(self, rng: random.Random, given: list[int] | None) -> None:
        self._rng = rng
        self._given = list(given or [])
        self.breakdown: list[str] = []

    def roll(self, sides: int, count: int = 1) -> int:
        return sum(
            within("rolls", self._given.pop(0), 1, sides) if self._given else self._rng.randint(1, sides)
            for _ in range(count)
        )

    def check(self, what: str, bonus: int, dc: int) -> bool:
        face = self.roll(20)
        passed = face + bonus >= dc
        self.breakdown.append(f"{what}: d20 {face} {bonus:+} against DC {dc}: {'success' if passed else 'failure'}")
        return passed


def check_bonus(name: str, score: int, degrees: int) -> int:
    return ability_modifier(within(name, score, 1, MAX_SCORE)) + skill_bonus(within("degrees", degrees, 0, 50))
