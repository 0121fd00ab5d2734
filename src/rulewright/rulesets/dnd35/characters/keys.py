"""The keys that a creature has only in this ruleset."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from rulewright.rulesets.dnd35.characters.rating_keys import RatingKeys

_Whole = Annotated[int, Field(ge=-100, le=200, strict=True)]
_Count = Annotated[int, Field(ge=0, le=100, strict=True)]


class CreatureKeys(RatingKeys):
    bab: _Count | None = None
    grapple: _Whole | None = None
    caster_level: _Count | None = None
    spontaneous: bool | None = None
    prepared: dict[str, _Count] = Field(default={})
    armor: str = ""
    shield: str = ""
    natural_armor: _Count = 0
    load: Literal["light", "medium", "heavy"] = "light"
    natural_attacks: list[str] = Field(default=[], max_length=10)
    base_saves: dict[Literal["fortitude", "reflex", "will"], _Count] = Field(default={})
    ranks: dict[str, _Count] = Field(default={})
