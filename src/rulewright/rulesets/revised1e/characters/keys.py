"""The keys that only this ruleset's creatures have."""

from __future__ import annotations

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from rulewright.rulesets.statblock import OwnKeys
from rulewright.text import words

_Word = Annotated[str, Field(max_length=200), AfterValidator(words)]
_Words = Annotated[
    list[_Word], Field(max_length=300), BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]
_Small = Annotated[int, Field(ge=0, le=100)]


class RevisedKeys(OwnKeys):
    race: _Word = ""
    """Giving it makes a character whose figures are worked out."""
    hit_rolls: dict[_Word, Annotated[list[Annotated[int, Field(ge=1, le=10)]], Field(max_length=20)]] = Field(
        default={}
    )
    armour: _Word = ""
    shield: _Word = ""
    exceptional_strength: _Small = 0
    off_hand: _Word = ""
    proficiencies: _Words | None = None
    book: _Words = Field(default=[])
    failed_spells: _Words = Field(default=[])
    studied_at: _Small = 0
    """The Intelligence at which the book's spells were learned or failed."""
    prepared: _Words | None = None
    school: _Word = ""
    forms: dict[_Word, _Word] = Field(default={})
    potions: _Small = 0
    deaths: _Small = 0
    stuns_up_to: _Word = ""
    hit_dice: Annotated[_Word, BeforeValidator(lambda value: str(value) if isinstance(value, int) else value)] = ""
    natural_ac: Annotated[int, Field(ge=-10, le=10)] | None = None
    legs: _Small | None = None
    turns_as: _Word = ""
