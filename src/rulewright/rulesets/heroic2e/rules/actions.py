"""What a turn holds."""

from __future__ import annotations

from typing import ClassVar

from rulewright.rulesets.common.rules.actions import ActionAndMove
from rulewright.rulesets.heroic2e.rules.stats import ROUNDS_A_MINUTE


class Round(ActionAndMove):
    id: ClassVar[str] = "heroic2e.actions"
    rounds_a_minute: ClassVar[int] = ROUNDS_A_MINUTE
