"""Falls."""

from __future__ import annotations

from typing import ClassVar

from rulewright.rulesets.common.rules.falling import DiePerTenFeet


class Fall(DiePerTenFeet):
    id: ClassVar[str] = "shadowdark.falling"
    summary: ClassVar[str] = "1d6 for each 10 ft, with no limit."

    def dice(self, feet: int) -> int:
        return feet // 10
