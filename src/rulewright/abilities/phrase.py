"""What every word of the language has: its spelling, and what was written in its gaps."""

from __future__ import annotations

from typing import ClassVar

from mypy_extensions import i64

from rulewright.abilities.durations import FOR_GOOD, Duration
from rulewright.abilities.formulas import NO_AMOUNT, NO_DICE, ZERO, Amount, Dice, Formula
from rulewright.abilities.moment import IT, ROLES, Has
from rulewright.engine.rule import Rule


class Given:
    """What stood in a phrase's gaps. Those that it lacks keep their defaults."""

    def __init__(self) -> None:
        self.text = ""
        """The phrase in its usual spelling."""
        self.says = ""
        self.role: i64 = IT
        """Whom it is about."""
        self.who = IT
        self.number: Formula = ZERO
        self.second: Formula = ZERO
        self.dice: Dice = NO_DICE
        self.amount: Amount = NO_AMOUNT
        self.word = ""
        self.words: list[str] = []
        """For a gap that takes several, with `or` between."""
        self.name = ""
        self.duration: Duration = FOR_GOOD


class Needs:
    """What the phrases of one ability read, and what has to come with them."""

    def __init__(self) -> None:
        self.margin = False
        self.figures = False
        self.slot = False
        self.dealt = False
        self.last_round = 0
        self.types = False
        self.flanking = False
        self.immunity = False
        self.halves_damage = False
        self.damage_since: list[frozenset[str]] = []
        self.creatures: list[str] = []
        self.conditions: dict[str, Rule] = {}
        self.imposes: list[str] = []
        self.traits: list[str] = []
        self.words: list[str] = []
        self.powers: list[str] = []
        self.weapons: list[str] = []


class Phrase:
    """`phrase` has `<sort>` for a gap, `[...]` around what may be left out, and `a|b` for either word.

    `says` is how a sentence puts it, with `{sort}` for a gap and `{it}` for whom it is about. Without one, the phrase
    itself follows that creature's name.
    """

    phrase: ClassVar[str] = ""
    needs: ClassVar[Has] = Has.FIGHT
    says: ClassVar[str] = ""

    def __init__(self, given: Given) -> None:
        self.given = given

    def declare(self, needs: Needs) -> None:
        """Says what it reads, so that exact odds keep that."""


def name_of(role: int, itself: str) -> str:
    return itself if role == IT else f"the {ROLES[role]}"
