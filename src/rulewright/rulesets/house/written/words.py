"""The phrases that a rule is written in, and the moment at which they are tested or carried out."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.use import Use


class Has(Enum):
    """What a moment offers, and so which phrases make sense in it. Each value is for an error."""

    SHEET = "a creature"
    STATS = "a change of stats"
    FIGHT = "a fight under way"
    PAIR = "an attacker and a target"
    STRIKE = "an attack"
    TEST = "a save or a check"
    RESULT = "a d20 that has been rolled"
    VERDICT = "an attack that has hit or missed"
    DEALING = "damage that is about to be rolled"
    HARM = "damage that has been rolled"
    INCOMING = "damage that has yet to land"
    FALLING = "a creature that is dropping"


class Moment:
    """`me` is the creature that the rule is called for. Only the fields that its `Has` promise are set."""

    __slots__ = ("attacker", "fight", "harm", "me", "roll", "rounds", "strike", "target", "use")
    attacker: Creature | None
    target: Creature | None
    roll: Roll
    strike: Strike
    harm: Harm
    use: Use
    rounds: int
    """How long what it imposes lasts."""

    def __init__(self, fight: Fight, me: Creature) -> None:
        self.fight = fight
        self.me = me

    def creature(self, who: str) -> Creature | None:
        return self.me if not who else self.target if who == "target" else self.attacker


def of_strike(fight: Fight, me: Creature, strike: Strike) -> Moment:
    moment = Moment(fight, me)
    moment.roll = moment.strike = strike
    moment.attacker, moment.target = strike.roller, strike.target
    return moment


def of_roll(fight: Fight, roll: Roll) -> Moment:
    moment = Moment(fight, roll.roller)
    moment.roll = roll
    moment.attacker, moment.target = roll.source, roll.roller
    return moment


def of_harm(fight: Fight, me: Creature, harm: Harm) -> Moment:
    moment = Moment(fight, me)
    moment.harm = harm
    moment.attacker, moment.target = harm.source, harm.target
    return moment


DICE = r"(?:\d*d\d+(?: ?[+-] ?\d+)?|\d+)"
_PATTERNS = {"number": r"\d+", "dice": DICE, "damage": rf"{DICE}(?: [a-z]+?)??", "count": r"\d+ .+"}
_FILLERS = ("is", "are", "a", "an", "the", "it", "its", "has")
_GAP = rf"(?:(?:{'|'.join(_FILLERS)}) )*"
EXAMPLES = {
    **{"number": "5", "dice": "1d6", "damage": "1d6 fire", "count": "1 luck", "condition": "prone"},
    **{"trait": "leader", "creature type": "undead", "class": "fighter", "size": "large", "ability": "con"},
    **{"skill": "perception", "damage type": "fire", "weapon": "axe"},
}
"""Each sort of value that a phrase may take."""


@dataclass(frozen=True)
class Word:
    """`phrase` has `{}` where a value of the sort `takes` goes. Small words such as 'is' may be left out of it."""

    phrase: str
    needs: Has
    run: Callable[..., Any]
    takes: str = ""
    says: str = ""
    """How a sentence puts it. Without this the phrase is about a creature, and follows its name."""

    @cached_property
    def stem(self) -> list[str]:
        return [word for word in self.phrase.split() if word not in _FILLERS]

    def match(self, text: str) -> re.Match[str] | None:
        value = f"({_PATTERNS.get(self.takes, '.+')})"
        pattern = " ".join(_GAP + (value if word == "{}" else re.escape(word)) for word in self.stem)
        return re.fullmatch(pattern, text, re.ASCII)

    @property
    def example(self) -> str:
        return self.phrase.format(EXAMPLES.get(self.takes))


def by_phrase(*words: Word) -> dict[str, Word]:
    return {word.phrase: word for word in words}


@dataclass(frozen=True)
class Value:
    """What stood for `{}`: dice, a number, a word, or several of those."""

    text: str = ""
    number: int = 0
    """With dice, what is added to them."""
    count: int = 0
    sides: int = 0
    word: str = ""


@dataclass(frozen=True)
class Clause:
    """One phrase as a rule has it. `who` is `target`, `attacker`, or empty for the creature itself."""

    phrase: str
    value: Value
    who: str = ""
    negated: bool = False
