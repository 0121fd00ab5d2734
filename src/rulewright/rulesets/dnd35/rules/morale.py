"""Morale."""

from __future__ import annotations

from typing import ClassVar

from rulewright.rulesets.common.rules.morale import NoMorale


class Steadfast(NoMorale):
    id: ClassVar[str] = "dnd35.morale"
