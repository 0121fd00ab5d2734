"""A creature's keys that only this ruleset has."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from rulewright.rulesets.statblock import OwnKeys
from rulewright.text import words


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else value


_Word = Annotated[str, Field(max_length=200), AfterValidator(words), BeforeValidator(_as_text)]
_Words = Annotated[list[_Word], Field(max_length=200), BeforeValidator(_listed)]
_Count = Annotated[int, Field(ge=0, le=1_000_000)]


class HeroKeys(OwnKeys):
    race: _Word = "human"
    levels: Annotated[list[Annotated[int, Field(ge=1, le=20)]], Field(max_length=2)] = Field(default=[])
    armour: _Word = ""
    shield: _Word = "none"
    proficiencies: _Words | None = None
    degrees: dict[_Word, Annotated[int, Field(ge=1, le=50)]] = Field(default={})
    features: _Words = Field(default=[])
    species_enemy: _Word = ""
    memorised: _Words | None = None
    tactic: Literal["", "cautious", "aggressive", "defensive", "falling back", "sweep"] = ""
    hero_die: Literal[0, 1, 3, 4, 6, 8, 10, 12] | None = None
    items: _Count = 0
    coins: _Count = 0
    hd: _Word = ""
