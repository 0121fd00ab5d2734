"""Challenge ratings and encounter levels."""

from __future__ import annotations

import math
from fractions import Fraction
from typing import Literal

from rulewright.dice.odds import odds
from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.dnd35.calculators import experience
from rulewright.rulesets.dnd35.calculators.numbers import TOP_RATING, nearest, points, rating_of, tidy

NPC_CLASSES = ("adept", "aristocrat", "commoner", "expert", "warrior")
_MAX_USUAL_TRAP = 10
_MEAN_OF_2D6 = 7


def rating_with_levels(levels: int, npc_class: bool, base: Fraction | None = None, race: int = 0) -> Fraction:
    if base is not None:
        return Fraction(math.floor(base) + race + (max(1, levels - 1) if npc_class else levels))
    return Fraction(levels - npc_class + race) or Fraction(1, 2)


def npc(levels: int, npc_class: bool = False, base: Fraction | None = None, race: int = 0) -> Answer:
    """The CR of a character with class levels. --base is a monster's own CR; --race is +1 for a drow."""
    within("levels", levels, 1, 40)
    base = None if base is None else rating_of("base", base)
    cr = rating_with_levels(levels, npc_class, base, within("race", race, 0, 10))
    terms = [f"CR {base} of its own"] if base else []
    terms.append(f"{levels} level{'s' * (levels > 1)}" + (" of an NPC class, less 1" if npc_class else ""))
    if npc_class and base and levels == 1:
        terms[-1] += " but at least 1"
    terms += [f"{race} for its race"] if race else []
    return {"cr": tidy(cr), "working": [f"{' + '.join(terms)} = CR {cr}"]}


def level_of_encounter(crs: list[Fraction]) -> tuple[Fraction, float]:
    """The EL, and the weight that it comes from: the number of CR 1 creatures that would be as hard."""
    if sum(crs) < 1:
        return Fraction(sum(crs)), float(sum(crs))
    weight = sum(float(cr) if cr < 1 else 2 ** (float(cr - 1) / 2) for cr in crs)
    return Fraction(nearest(1 + 2 * math.log2(weight))), weight


def encounter_level(crs: list[Fraction], counts: list[int] | None = None) -> Answer:
    """The EL of some creatures. --counts says how many there are of each CR."""
    counts = counts or [1] * len(crs)
    if len(counts) != len(crs):
        raise InputError(f"'counts' has {len(counts)} numbers and 'crs' has {len(crs)}. Give one count for each CR.")
    groups = [(rating_of("crs", cr), within("counts", count, 1, 1000)) for cr, count in zip(crs, counts, strict=True)]
    level, weight = level_of_encounter([cr for cr, count in groups for _ in range(count)])
    breakdown = [f"{' + '.join(f'{count} of CR {cr}' for cr, count in groups)} weigh as {weight:,.2f} of CR 1"]
    breakdown.append(
        f"each doubling adds 2 to EL 1: EL {level}" if level >= 1 else f"less than one of CR 1: EL {level}"
    )
    return {"el": tidy(level), "working": breakdown}


def trap(
    damage: str = "",
    magic: bool = False,
    spell_level: int | None = None,
    levels: list[int] | None = None,
    outcome: Literal["disarmed", "avoided", "survived", "unmet"] = "survived",
) -> Answer:
    """A trap's CR from its damage or its spell and, with --levels, each character's XP for it."""
    if not damage and spell_level is None:
        raise InputError("the trap does nothing. Give its 'damage', as in 4d6, or its 'spell level'.")
    mean = odds(damage).mean if damage else Fraction(0)
    steps = nearest(mean / _MEAN_OF_2D6)
    if not 0 <= steps < TOP_RATING:
        raise InputError(f"damage: {damage} averages {points(mean)}. Give dice that average from 0 to 400.")
    breakdown = [f"{damage} averages {points(mean)}, and each 7 adds 1: {steps}"] if damage else []
    if magic or spell_level is not None:
        spell = within("spell-level", spell_level or 0, 0, 9)
        cr = 1 + max(steps, spell)
        breakdown.append(f"magic: 1 + the greater of {steps} for damage and {spell} for the spell = CR {cr}")
    else:
        cr = max(1, steps)
        breakdown.append(f"mechanical, and at least 1: CR {cr}")
    warnings = [f"A trap should seldom be above CR {_MAX_USUAL_TRAP}"] if cr > _MAX_USUAL_TRAP else []
    answer: dict[str, object] = {"cr": cr}
    if levels:
        earned = experience.earnings(levels, [Fraction(cr)] if outcome != "unmet" else [])
        answer["awards"] = earned.awards
        warnings += earned.warnings
        breakdown += earned.breakdown if outcome != "unmet" else ["a trap that was never met gives no XP"]
    return {**answer, "warnings": warnings, "working": breakdown}
