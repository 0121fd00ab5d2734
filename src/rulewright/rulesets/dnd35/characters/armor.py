"""Armor, shields and loads."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from rulewright.errors import InputError, suggest
from rulewright.rulesets.data import data_of
from rulewright.rulesets.dnd35.characters.keys import CreatureKeys
from rulewright.rulesets.dnd35.rules.stacking import WORN


@dataclass(frozen=True)
class Armor:
    """`weight` is 0 for light, 1 for medium and 2 for heavy."""

    bonus: int = 0
    max_dex: int = 100
    penalty: int = 0
    weight: int = 0
    plus: int = 0


def _table(name: str) -> dict[str, Armor]:
    return {piece: Armor(**row) for piece, row in data_of("dnd35", "armor")[name].items()}


_ARMOR, _SHIELDS, _LOADS = map(_table, ("armor", "shields", "loads"))


def _piece(key: str, text: str, table: Mapping[str, Armor]) -> Armor:
    if not text.strip():
        return Armor()
    words = " ".join(text.lower().split())
    magic = re.match(r"\+([1-9]) ", words)
    name = words[3 if magic else 0 :].removesuffix(" shield").removesuffix(" armor").removesuffix(" armor")
    piece = table.get(name.replace("chain mail", "chainmail"))
    if piece is None:
        raise InputError(f"{key}: there is no '{name}'. {suggest(name, table)}")
    # Magic armor is masterwork too.
    return replace(piece, plus=int(magic[1]), penalty=max(0, piece.penalty - 1)) if magic else piece


class Gear:
    def __init__(self, own: CreatureKeys) -> None:
        armor, shield, load = (
            _piece("armor", own.armor, _ARMOR),
            _piece("shield", own.shield, _SHIELDS),
            _LOADS[own.load],
        )
        self.bonuses = dict(
            zip(WORN, (armor.bonus, shield.bonus, own.natural_armor, armor.plus, shield.plus, 0), strict=True)
        )
        self.max_dex = min(armor.max_dex, shield.max_dex, load.max_dex)
        self.penalty = max(armor.penalty + shield.penalty, load.penalty)
        self.weight = max(armor.weight, load.weight)
