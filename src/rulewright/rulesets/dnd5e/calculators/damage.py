"""The odds of damage dice, and falls."""

from __future__ import annotations

from fractions import Fraction

from rulewright.dice.odds import odds
from rulewright.rulesets.calculators import Answer, within
from rulewright.rulesets.dnd5e.rules.falling import Fall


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
