"""Damage reduction and resistance to energy."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar

from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import PHYSICAL, Rider
from rulewright.engine.slots import Resistance
from rulewright.rulesets.common.rules.resistance import best_defense, change, resist


def _needs_a_wound(rider: Rider) -> bool:
    if rider.imposed is not None and rider.imposed.name in ("stunned", "poisoned"):
        return True
    return any([part.kind == "poison" for part in rider.damage])


class DamageReduction(Resistance):
    id: ClassVar[str] = "dnd35.resistance"
    summary: ClassVar[str] = (
        "Vulnerability adds half, and then resistance subtracts. A hit deals at least 1 before that."
    )

    def least(self) -> int:
        return 1

    def reduce(self, fight: Fight, harm: Harm) -> None:
        strike = harm.strike
        # Damage reduction stops weapons, not spells or falls. Damage with no attack roll names its type as a tag.
        by_weapon = "spell" not in harm.tags and (strike is not None or not PHYSICAL.isdisjoint(harm.tags))
        for portion in harm.portions:
            if best_defense(harm, portion, "vulnerable") is not None:
                change(fight, harm, portion, portion.amount * 3 // 2, "vulnerable")
            if by_weapon or portion.kind not in PHYSICAL:
                resist(fight, harm, portion)
        if strike is not None and strike.attack.riders and not harm.portions[0].amount:
            riders = tuple([rider for rider in strike.attack.riders if not _needs_a_wound(rider)])
            strike.attack = replace(strike.attack, riders=riders)
