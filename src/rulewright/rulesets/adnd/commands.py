"""What both AD&D systems' commands read alike: lists of spells, and a target that is left out."""

from __future__ import annotations

from collections.abc import Collection

from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.fight import Fight
from rulewright.errors import InputError, suggest


def take_phrase(tokens: list[str], phrases: Collection[str]) -> str:
    """Removes whichever comes first in the tokens, and returns it; empty if none is there."""
    for at in range(len(tokens)):
        for phrase in sorted(phrases, key=len, reverse=True):
            parts = phrase.lower().split()
            if tokens[at : at + len(parts)] == parts:
                del tokens[at : at + len(parts)]
                return phrase
    return ""


def spells_named(text: str, caster: Creature, known: Collection[str]) -> list[str]:
    """Each as often as it is named."""
    tokens = text.split()
    names = list(iter(lambda: take_phrase(tokens, known), ""))
    left = " ".join(token for token in tokens if token != "and")
    if left or not names:
        raise InputError(f"{caster.name} knows no spell '{left}'. {suggest(left, known)}")
    return names


def party_spells(fight: Fight, actor: Creature | None) -> list[str]:
    return [power.name for creature in fight.side(PARTY) for power in creature.sheet.powers if power.level > 0]
