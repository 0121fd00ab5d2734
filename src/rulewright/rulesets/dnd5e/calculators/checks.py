"""Modifiers, proficiency and passive scores."""

from __future__ import annotations

import math
from fractions import Fraction

from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.dnd5e.rules.checks import passive_score, proficiency_bonus


def modifier(score: int) -> Answer:
    """The modifier for an ability score."""
    return {"modifier": ability_modifier(within("score", score, 1, 30))}


def proficiency(level: Fraction) -> Answer:
    """The proficiency bonus at a level or challenge rating."""
    return {"bonus": proficiency_bonus(within("level", math.floor(level), 0, 30))}


def passive(
    modifier: int,
    level: int = 1,
    proficient: bool = False,
    expertise: bool = False,
    advantage: bool = False,
    disadvantage: bool = False,
) -> Answer:
    """A passive score, such as passive Perception."""
    training = proficiency_bonus(within("level", level, 0, 30)) * (2 if expertise else int(proficient))
    edge = advantage - disadvantage
    score = passive_score(modifier + training, edge)
    terms = {"modifier": modifier, "proficiency": training, "advantage" if edge > 0 else "disadvantage": 5 * edge}
    sums = "".join(f" {value:+} {name}" for name, value in terms.items() if value)
    return {"score": score, "working": [f"10{sums} = {score}"]}
