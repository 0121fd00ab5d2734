"""Evasion and pursuit."""

from __future__ import annotations

import random

from rulewright.errors import InputError
from rulewright.rulesets.calculators import Answer, within


def _contest(
    ability: str, quarry: list[int], pursuers: list[int], rolls: list[int] | None, rng: random.Random
) -> Answer:
    """Each quarry is set against the best pursuer. A tie goes to the higher modifier, and then to a new roll."""
    modifiers = [within("quarry", each, -10, 50) for each in quarry]
    modifiers += [within("pursuers", each, -10, 50) for each in pursuers]
    if rolls is not None and len(rolls) != len(modifiers):
        raise InputError(f"rolls: give {len(modifiers)} faces of a d20, the quarry's first and then the pursuers'.")
    faces = [within("rolls", face, 1, 20) for face in rolls or [rng.randint(1, 20) for _ in modifiers]]
    names = [f"quarry {at + 1}" for at in range(len(quarry))] + [f"pursuer {at + 1}" for at in range(len(pursuers))]
    results = [(face + modifier, modifier) for face, modifier in zip(faces, modifiers, strict=True)]
    breakdown = [
        f"{name}, {ability} check: d20 {face} {modifier:+} = {total}"
        for name, face, (total, modifier) in zip(names, faces, results, strict=True)
    ]
    best = max(results[len(quarry) :])
    outcomes = []
    for name, result in zip(names, results[: len(quarry)], strict=False):
        escapes = result > best
        if result == best:
            own, other = rng.sample(range(1, 21), 2)
            escapes = own > other
            breakdown.append(f"{name} ties with the best pursuer, and they roll again: {own} against {other}")
        outcomes.append("escapes" if escapes else "caught")
    return {"outcomes": outcomes, "working": breakdown}


def short_chase(
    rng: random.Random,
    quarry_speed: int = 30,
    pursuer_speed: int = 30,
    quarry: list[int] | None = None,
    pursuers: list[int] | None = None,
    rolls: list[int] | None = None,
) -> Answer:
    """A chase of a few rounds. --quarry and --pursuers are DEX modifiers, which count only at equal speeds."""
    lead = within("quarry-speed", quarry_speed, 0, 10_000) - within("pursuer-speed", pursuer_speed, 0, 10_000)
    if not lead:
        return _contest("DEX", quarry or [0], pursuers or [0], rolls, rng)
    return {
        "outcomes": ["escapes" if lead > 0 else "caught"] * len(quarry or [0]),
        "working": [f"{quarry_speed} ft against {pursuer_speed} ft: the faster side wins"],
    }


def long_chase(rng: random.Random, quarry: list[int], pursuers: list[int], rolls: list[int] | None = None) -> Answer:
    """A chase of a whole day. --quarry and --pursuers are CON modifiers."""
    return _contest("CON", quarry, pursuers, rolls, rng)
