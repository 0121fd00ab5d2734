"""Damage and healing."""

from __future__ import annotations

from typing import ClassVar

from rulewright.rulesets.common.rules.wounds import HitPoints


class Wounds(HitPoints):
    id: ClassVar[str] = "dnd5e.wounds"
