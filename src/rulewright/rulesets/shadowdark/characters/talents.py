"""Talents, as the entries of a character's sheet. Each stacks with the rest."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.text import words

_ROLLS = {
    **{roll: roll for roll in ("attack", "melee attack", "ranged attack", "damage", "melee damage", "ranged damage")},
    **{"to hit": "attack", "ac": "ac", "casting": "spellcasting check", "to cast": "spellcasting check"},
}
_EXAMPLES = (
    "'+1 attack', '+1 melee attack', '+1 casting', '+2 str', '+1 ac', '+1 backstab die', 'mastery longsword',"
    " 'advantage on initiative' or 'advantage on sleep'"
)


@dataclass
class Talents:
    stats: Counter[str] = field(default_factory=Counter)
    backstab_dice: int = 0
    modifiers: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)


def read_talents(entries: Sequence[str]) -> Talents:
    talents = Talents()
    for number, text in enumerate(map(words, entries), 1):
        bonus = re.fullmatch(r"\+(\d) (.+)", text, re.A)
        amount, to = (int(bonus[1]), bonus[2]) if bonus else (0, "")
        # Each has a source of its own, as bonuses from one source do not add.
        source = f"(talent {number})"
        if to in ABILITIES:
            talents.stats[to] += amount
        elif to in ("backstab die", "backstab dice"):
            talents.backstab_dice += amount
        elif to in _ROLLS:
            talents.modifiers.append(f"+{amount} to {_ROLLS[to]} {source}")
        elif text == "advantage on initiative":
            talents.modifiers.append(f"{text} {source}")
        elif text.startswith("advantage on "):
            talents.traits.append(text.replace("advantage on", "advantage casting", 1))
        elif mastery := re.fullmatch(r"(?:weapon )?(mastery .+)", text):
            talents.traits.append(f"weapon {mastery[1]}")
        else:
            raise InputError(f"'{text}' under talents is not understood. Write each as in {_EXAMPLES}.")
    return talents
