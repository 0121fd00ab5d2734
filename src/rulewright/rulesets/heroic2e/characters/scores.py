"""Rolling and arranging ability scores."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations

from rulewright.engine.sheet import ABILITIES
from rulewright.rulesets.builder import Interview
from rulewright.rulesets.heroic2e.characters.classes import CLASSES, RACES

Plan = tuple[str, ...]
"""The answers that arrange a set of rolls: five scores, the one raised to 15, the +1, and the swap with CHA."""
_FREE = ABILITIES[:5]
_KEEP = "keep it"
_PROMPTS = (
    *(f"Which roll is {ability.upper()}?" for ability in _FREE),
    "No score is 15 or more. Which of the lowest becomes 15?",
    "Which score under 17 gains 1?",
    "Swap CHA for a higher score?",
)


def roll_scores(ask: Interview) -> list[int]:
    rolls = [sum(sorted(ask.roll(f"score {number}", 4, 6))[1:]) for number in range(1, 7)]
    ask.tell(f"CHA is {rolls[0]}. The other rolls are {', '.join(map(str, rolls[1:]))}.")
    return rolls


def arrangements(rolls: Sequence[int]) -> Iterator[tuple[Plan, list[int]]]:
    """Every way that the rules allow, with the scores that it ends in."""
    for order in dict.fromkeys(permutations(rolls[1:])):
        placed = [*order, rolls[0]]
        lowest = [at for at in range(6) if placed[at] == min(placed)] if max(placed) < 15 else [-1]
        for low in lowest:
            raised = [15 if at == low else score for at, score in enumerate(placed)]
            for plus in [at for at in range(6) if raised[at] < 17] or [-1]:
                scores = [score + (at == plus) for at, score in enumerate(raised)]
                steps = (*map(str, order), *(ABILITIES[at].upper() if at >= 0 else "" for at in (low, plus)))
                yield (*steps, _KEEP), scores
                for at in range(5):
                    if scores[at] > scores[5]:
                        swapped = scores.copy()
                        swapped[at], swapped[5] = scores[5], scores[at]
                        yield (*steps, ABILITIES[at].upper()), swapped


def needs(roles: Sequence[str], race: str) -> list[int]:
    """The least scores, before the race adjusts them."""
    return [max(CLASSES[role].least.get(name, 0) for role in roles) - RACES[race].get(name, 0) for name in ABILITIES]


def qualifies(scores: Sequence[int], least: Sequence[int]) -> bool:
    return all(score >= need for score, need in zip(scores, least, strict=True))


def arrange(
    ask: Interview, ways: Sequence[tuple[Plan, list[int]]], least: Sequence[int], wants: Sequence[str], why: str
) -> dict[str, int]:
    """An answer after which the class could no longer be reached is barred."""
    weights = [2 ** (6 - wants.index(name)) for name in ABILITIES]
    legal = [way for way in ways if qualifies(way[1], least)]
    legal.sort(key=lambda way: -sum(score * weight for score, weight in zip(way[1], weights, strict=True)))
    for step, prompt in enumerate(_PROMPTS):
        options = sorted({plan[step] for plan, _ in legal}, key=lambda answer: (-len(answer), answer))
        barred = {plan[step]: why for plan, _ in ways if plan[step] not in options}
        if step >= len(_FREE):
            barred = {**_always_barred(step), **barred}
        barred = {answer: reason for answer, reason in barred.items() if answer not in options}
        answer = options[0] and ask.choose(prompt, options, options.index(legal[0][0][step]), barred)
        ways, legal = ([way for way in each if way[0][step] == answer] for each in (ways, legal))
    return dict(zip(ABILITIES, legal[0][1], strict=True))


def _always_barred(step: int) -> Mapping[str, str]:
    reasons = ("it is not the lowest", "it is 17 or more already", "CHA can only be made higher")
    return {name.upper(): reasons[step - len(_FREE)] for name in ABILITIES}
