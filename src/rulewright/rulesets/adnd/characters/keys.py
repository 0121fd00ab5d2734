"""The types of a creature's keys that hold names."""

from __future__ import annotations

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from rulewright.text import words


def _listed(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int) and not isinstance(value, bool) else value


Word = Annotated[str, Field(max_length=200), AfterValidator(words), BeforeValidator(_as_text)]
Words = Annotated[list[Word], Field(max_length=300), BeforeValidator(_listed)]
