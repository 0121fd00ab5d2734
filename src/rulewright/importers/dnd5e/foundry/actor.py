"""The stats that Foundry works out, and so does not store."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rulewright.engine.sheet import ABILITIES
from rulewright.importers import records
from rulewright.importers.loose import Fields, as_text, whole_number
from rulewright.importers.prose.meters import in_feet

_DEX_CAPS = {"light": 99, "medium": 2, "heavy": 0}
_UNARMORED = {"mage": (13, ""), "draconic": (13, ""), "unarmoredMonk": (10, "wis"), "unarmoredBarb": (10, "con")}


def at(value: Any, *paths: str) -> Any:
    """What stands at the first of the dotted paths that leads anywhere."""
    return next((found for path in paths if (found := records.at(value, path)) not in (None, "", [], {})), None)


def text_at(value: Any, *paths: str) -> str:
    return next(
        (text for path in paths if not isinstance(found := at(value, path), dict) and (text := as_text(found))), ""
    )


def number_at(value: Any, *paths: str) -> int:
    return whole_number(text_at(value, *paths)) or 0


def feet_at(value: Any, table: str, *keys: str) -> int:
    """A distance in a table such as `range`, which has its own `units`."""
    text = text_at(value, *(f"{table}.{key}" for key in keys))
    metric = text_at(value, f"{table}.units") == "m"
    return whole_number(in_feet(f"{text} m") if metric else text) or 0


def listed(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def kind_of(item: Any) -> str:
    return text_at(item, "type").lower()


def system(record: Any) -> Any:
    return at(record, "system", "data")


@dataclass
class Actor:
    record: Fields

    @cached_property
    def data(self) -> Any:
        return system(self.record.values)

    @cached_property
    def items(self) -> list[Any]:
        return [item for item in self.record.items("items") if isinstance(item, dict)][:500]

    @cached_property
    def scores(self) -> dict[str, int]:
        return {name: score for name in ABILITIES if (score := number_at(self.data, f"abilities.{name}.value"))}

    @cached_property
    def level(self) -> int:
        classes = sum(number_at(system(item), "levels") for item in self.items if kind_of(item) == "class")
        return classes or number_at(self.data, "details.cr", "details.cr.value", "details.level", "details.level.value")

    @property
    def proficiency(self) -> int:
        return 2 + max(0, self.level - 1) // 4

    @property
    def casting(self) -> str:
        return text_at(self.data, "attributes.spellcasting", "attributes.spellcasting.value")

    def modifier(self, ability: str) -> int:
        return (self.scores.get(self.casting if ability == "spellcasting" else ability, 10) - 10) // 2

    def dc(self, ability: str) -> int:
        return 8 + self.proficiency + self.modifier(ability)

    def formula(self, text: str, modifier: int = 0) -> str:
        """With its references filled in and its numbers added up. Nothing, if it has more than dice and numbers."""
        text = re.sub(r"@abilities\.(\w+)\.mod", lambda found: str(self.modifier(found[1])), text[:200])
        text = re.sub(r"@(?:attributes\.)?prof\b", str(self.proficiency), text.replace("@mod", str(modifier)))
        text = re.sub(r"\[[^\[\]]*\]|\s", "", text).replace("+-", "-").replace("++", "+")
        if not re.fullmatch(r"[+-]?\d{0,4}d?\d{1,4}(?:[+-]\d{0,4}d?\d{1,4}){0,9}", text, re.A):
            return ""
        terms = re.findall(r"[+-]?[\dd]+", text)
        flat, dice = sum(int(term) for term in terms if "d" not in term), "".join(term for term in terms if "d" in term)
        return dice.lstrip("+") + (f"{flat:+}" if flat else "") if dice else str(flat)

    def total(self, text: str) -> int:
        return whole_number(self.formula(text)) or 0

    def armor_class(self) -> str:
        stored = at(self.data, "attributes.ac")
        way = text_at(stored, "calc")
        worn = [system(item) for item in self.items if kind_of(item) == "equipment" and at(system(item), "equipped")]
        kinds = {text_at(each, "type.value", "armor.type"): each for each in worn}
        values = {
            kind: number_at(each, "armor.value") + number_at(each, "armor.magicalBonus") for kind, each in kinds.items()
        }
        armor, dex = next((kind for kind in _DEX_CAPS if kind in kinds), ""), self.modifier("dex")
        if way in ("", "flat"):
            return text_at(stored, "flat", "value")
        if way == "natural":
            base = number_at(stored, "flat")
        elif way == "custom":
            armored = str(values.get(armor, 10))
            base = self.total(
                text_at(stored, "formula")
                .replace("@attributes.ac.armor", armored)
                .replace("@attributes.ac.dex", str(dex))
            )
        elif way in _UNARMORED:
            base = _UNARMORED[way][0] + dex + self.modifier(_UNARMORED[way][1])
        elif armor:
            cap = whole_number(at(kinds[armor], "armor.dex"))
            base = values[armor] + (0 if armor == "heavy" else min(dex, _DEX_CAPS[armor] if cap is None else cap))
        else:
            base = 10 + dex if "dex" in self.scores else 0
        return f"{base + values.get('shield', 0)}{' (shield)' * ('shield' in values)}" if base else ""
