"""Damage and knockouts."""

from __future__ import annotations

from typing import ClassVar

from rulewright.rulesets.common.rules.dying import Knockout
from rulewright.rulesets.common.rules.wounds import HitPoints


class Wounds(HitPoints):
    id: ClassVar[str] = "shadowdark.wounds"


class AnyKnockout(Knockout):
    id: ClassVar[str] = "shadowdark.damage.knockout"
    summary: ClassVar[str] = "Whoever drops a creature to 0 hit points may leave it unconscious."
