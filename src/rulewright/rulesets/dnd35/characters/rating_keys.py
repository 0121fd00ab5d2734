"""The keys of a creature that its XP depends on."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Annotated

from pydantic import BeforeValidator, Field

from rulewright.rulesets.dnd35.calculators.numbers import RATING_PARTS, TOP_RATING, is_rating
from rulewright.rulesets.statblock import OwnKeys

CR = "cr"
"""A fact, in `RATING_PARTS`."""
LEVEL_ADJUSTMENT = "level adjustment"


def rating_parts(value: object) -> int:
    text = str(value).strip()
    if not re.fullmatch(r"\d{1,3}(\.\d{1,3}|/[1-9]\d{0,2})?", text, re.A) or not is_rating(Fraction(text)):
        raise ValueError(f'it must be a whole number from 1 to {TOP_RATING}, or a fraction such as "1/2"')
    return int(Fraction(text) * RATING_PARTS)


class RatingKeys(OwnKeys):
    cr: Annotated[int, BeforeValidator(rating_parts)] = 0
    level_adjustment: Annotated[int, Field(ge=0, le=20, strict=True)] = 0

    def ratings(self) -> dict[str, int]:
        """For the sheet's facts."""
        return {CR: self.cr, LEVEL_ADJUSTMENT: self.level_adjustment}
