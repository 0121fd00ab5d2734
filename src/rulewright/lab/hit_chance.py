"""The exact chance that one command hits, from a fight as it stands."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction

from rulewright.engine.chance import Chance, Purpose
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.lab.drivers.branching import Branching
from rulewright.tactics.automatic import Tactics

_MAX_RUNS = 1000
"""Someone is waiting for it."""


class _Landed(Exception):  # noqa: N818 (it is no error)
    pass


class _UntilItLands(Chance):
    """What is rolled after the hit cannot change its chance, so it is not branched on."""

    def __init__(self, attacker: Creature, dice: Branching) -> None:
        self._attacker = attacker
        self._dice = dice

    def _unless_landed(self) -> Branching:
        if self._attacker.hits:
            raise _Landed
        return self._dice

    def die(self, who: int, purpose: Purpose, sides: int) -> int:
        return self._unless_landed().die(who, purpose, sides)

    def total(self, who: int, purpose: Purpose, count: int, sides: int) -> int:
        return self._unless_landed().total(who, purpose, count, sides)

    def banded(self, who: int, purpose: Purpose, sides: int, cuts: tuple[int, ...]) -> int:
        return self._unless_landed().banded(who, purpose, sides, cuts)

    def pair(self, who: int, purpose: Purpose, higher: bool) -> tuple[int, int]:
        return self._unless_landed().pair(who, purpose, higher)


def chance_to_hit(fight: Fight, command: Command) -> Fraction | None:
    """Rerolls and parries take their advice. None if there are too many ways for it to go."""
    dice, tactics, chance = Branching(), Tactics(), Fraction()
    while dice.runs < _MAX_RUNS:
        twin = fight.copy()
        attacker = twin.creatures[command.actor]
        attacker.hits = 0
        twin.chance, twin.chooser = _UntilItLands(attacker, dice), tactics
        with suppress(_Landed):
            command.perform(twin)
        chance += Fraction(dice.ways * bool(attacker.hits), dice.out_of)
        if not dice.advance():
            return chance
    return None
