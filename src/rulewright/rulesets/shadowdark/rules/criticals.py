"""Critical hits."""

from __future__ import annotations

from typing import ClassVar

from rulewright.rulesets.common.rules.criticals import DoubleDice


class CriticalHits(DoubleDice):
    id: ClassVar[str] = "shadowdark.criticals"
