"""What an attack is called in a command."""

from __future__ import annotations

from collections import Counter
from typing import Final

from rulewright.engine.sheet import Attack, Sheet

_MAKES: Final = ("masterwork", "fine", "poor", "silver", "silvered", "adamantine", "cold iron", "two-handed")
_PLUSES: Final = ("magic", "enhancement")


def full_name(attack: Attack) -> str:
    """`+1 silver long sword`."""
    plus = sum([value for source, value in attack.parts if source in _PLUSES]) if "magic" in attack.tags else 0
    makes = [tag for tag in _MAKES if tag in attack.tags and tag not in attack.name]
    return " ".join([f"{plus:+}"] * bool(plus) + makes + [attack.name])


def names_of_attacks(sheet: Sheet) -> list[list[str]]:
    """By routine. Unlike weapons of one name go by their full names."""
    unlike = {(attack.name, full_name(attack)) for routine in sheet.routines for attack in routine.attacks}
    sharing = Counter([name for name, _ in unlike])
    return [
        [full_name(attack) if sharing[attack.name] > 1 else attack.name for attack in routine.attacks]
        for routine in sheet.routines
    ]
