"""Sums that a GM asks for, and judgements that are the GM's."""

from __future__ import annotations

import math
from fractions import Fraction

from rulewright.dice.odds import odds
from rulewright.rulesets.calculators import Answer, Calculator, within
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.dnd5e.calculators import characters, experience
from rulewright.rulesets.dnd5e.rules.checks import passive_score, proficiency_bonus
from rulewright.rulesets.dnd5e.rules.falling import Fall


def modifier(score: int) -> Answer:
    """The modifier for an ability score."""
    return {"modifier": ability_modifier(within("score", score, 1, 30))}


def proficiency(level: Fraction) -> Answer:
    """The proficiency bonus at a level or challenge rating."""
    return {"bonus": proficiency_bonus(within("level", math.floor(level), 0, 30))}


def distribution(dice: str, against: str = "") -> Answer:
    """The chance of each total of some dice, and of their beating other dice."""
    first = odds(dice)
    answer: dict[str, object] = {"mean": first.mean, "outcomes": first.outcomes}
    if against:
        second = odds(against)
        answer["against"] = {"mean": second.mean, "outcomes": second.outcomes}
        answer["higher"] = sum(chance * first.at_least(total + 1) for total, chance in second.outcomes.items())
    return answer


def falling(feet: int) -> Answer:
    """The damage of a fall. One that is hurt lands prone."""
    count = Fall().dice(within("feet", feet, 0, 9999))
    return {"damage": f"{count}d6 bludgeoning" if count else "none", "mean": Fraction(7 * count, 2)}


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


CALCULATORS = (
    *characters.CALCULATORS,
    Calculator("dnd5e.ability.modifier", "modifier", modifier),
    Calculator("dnd5e.proficiency.bonus", "proficiency", proficiency),
    Calculator("dnd5e.damage.distribution", "distribution", distribution),
    Calculator("dnd5e.base.falling", "falling", falling),
    Calculator("dnd5e.base.passive", "passive", passive),
    Calculator("dnd5e.base.xp", "xp", experience.award),
    Calculator("dnd5e.base.encounter-budget", "budget", experience.budget),
    Calculator("dnd5e.base.encounter-thresholds", "thresholds", experience.thresholds),
)
