"""The switches that change how XP is earned and spent. The awards and the XP commands read them."""

from __future__ import annotations

from typing import Final

POWER_COMPONENTS: Final = "dnd35.variant.power-components"
RATE: Final = "dnd35.variant.xp-rate"
FREE_FORM_XP: Final = "dnd35.variant.free-form-xp"
STORY_MODE: Final = "dnd35.xp.story-mode"
