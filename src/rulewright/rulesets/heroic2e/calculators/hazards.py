"""Falls."""

from __future__ import annotations

import random

from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.heroic2e.calculators.rolling import Roller, check_bonus


def fall(rng: random.Random, feet: int, dex: int = 10, acrobat: bool = False, rolls: list[int] | None = None) -> Answer:
    """A fall: a DEX check against half the height, for damage or a serious injury."""
    if within("feet", feet, 0, 1000) <= 5:
        return {"result": "unhurt", "damage": 0, "working": ["5 ft or less does no harm"]}
    dice, dc = Roller(rng, rolls), (feet + 1) // 2
    if not dice.check("landing", check_bonus("dex", dex, acrobat), dc):
        return {"result": "0 hp and seriously injured", "dc": dc, "working": dice.breakdown}
    return {
        "result": "hurt",
        "dc": dc,
        "damage": dice.roll(4, feet // 5),
        "working": [*dice.breakdown, f"{feet // 5}d4"],
    }
