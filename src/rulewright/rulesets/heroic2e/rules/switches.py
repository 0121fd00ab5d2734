"""Rules that are only switched on or off. Traits do their work, so that plain creatures pay nothing."""

from __future__ import annotations

from typing import Final

WEAPON_LENGTH: Final = "heroic2e.combat.weapon-length"
WEAPON_EFFECTS: Final = "heroic2e.effect.choose"
DARING_FEATS: Final = "heroic2e.daring.declare"
TACTICS: Final = "heroic2e.tactics"
