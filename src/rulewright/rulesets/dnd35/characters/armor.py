"""Armour, shields and loads."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulewright.errors import InputError, suggest
from rulewright.rulesets.dnd35.characters.keys import CreatureKeys
from rulewright.rulesets.dnd35.rules.stacking import WORN


@dataclass(frozen=True)
class Armour:
    """`weight` is 0 for light, 1 for medium and 2 for heavy."""

    bonus: int = 0
    most_dex: int = 100
    penalty: int = 0
    weight: int = 0
    plus: int = 0


_ARMOUR = {
    "padded": Armour(1, 8),
    "leather": Armour(2, 6),
    "studded leather": Armour(3, 5, 1),
    "chain shirt": Armour(4, 4, 2),
    "hide": Armour(3, 4, 3, 1),
    "scale mail": Armour(4, 3, 4, 1),
    "chainmail": Armour(5, 2, 5, 1),
    "breastplate": Armour(5, 3, 4, 1),
    "splint mail": Armour(6, 0, 7, 2),
    "banded mail": Armour(6, 1, 6, 2),
    "half-plate": Armour(7, 0, 7, 2),
    "full plate": Armour(8, 1, 6, 2),
}
_SHIELDS = {
    "buckler": Armour(1, 100, 1),
    "light": Armour(1, 100, 1),
    "heavy": Armour(2, 100, 2),
    "tower": Armour(4, 2, 10),
}
_LOADS = {"light": Armour(), "medium": Armour(0, 3, 3, 1), "heavy": Armour(0, 1, 6, 2)}


def _piece(key: str, text: str, table: Mapping[str, Armour]) -> Armour:
    if not text.strip():
        return Armour()
    words = " ".join(text.lower().split())
    magic = re.match(r"\+([1-9]) ", words)
    name = words[3 if magic else 0 :].removesuffix(" shield").removesuffix(" armor").removesuffix(" armour")
    piece = table.get(name.replace("chain mail", "chainmail"))
    if piece is None:
        raise InputError(f"{key}: there is no '{name}'. {suggest(name, table)}")
    # Magic armour is masterwork too.
    return replace(piece, plus=int(magic[1]), penalty=max(0, piece.penalty - 1)) if magic else piece


class Gear:
    def __init__(self, own: CreatureKeys) -> None:
        armour, shield, load = (
            _piece("armor", own.armor, _ARMOUR),
            _piece("shield", own.shield, _SHIELDS),
            _LOADS[own.load],
        )
        self.bonuses = dict(
            zip(WORN, (armour.bonus, shield.bonus, own.natural_armor, armour.plus, shield.plus, 0), strict=True)
        )
        self.most_dex = min(armour.most_dex, shield.most_dex, load.most_dex)
        self.penalty = max(armour.penalty + shield.penalty, load.penalty)
        self.weight = max(armour.weight, load.weight)
