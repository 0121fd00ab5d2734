"""Records whose fields are named and typed loosely, as in spreadsheets, notes and other programs' exports."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any


@lru_cache(maxsize=4096)
def field_key(name: object) -> str:
    """`Armor_Class (AC)` as `armorclass`."""
    text = str(name).lower().replace("armour", "armor").replace("#", "no")
    return re.sub(r"[\W_]+", "", re.sub(r"(?<=\S) *[(\[][^()\[\]]*[)\]]", "", text))


def as_text(value: object) -> str:
    """A list's items are joined with commas, and a table's are `key value`."""
    if isinstance(value, dict):
        return ", ".join(f"{key} {as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_text, value)))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or isinstance(value, bool) else str(value).strip()


def whole_number(value: object) -> int | None:
    """The one that the text begins with."""
    found = re.match(r"([+-]?) ?([0-9]{1,7})(?![0-9]|[dD][0-9])", as_text(value))
    return int(found[1] + found[2]) if found else None


def signed(value: object) -> str:
    number = whole_number(value)
    return "" if number is None else f"{number:+}"


class Fields:
    """Each getter takes several names, and gives the first that is filled in."""

    def __init__(self, record: object) -> None:
        items = record.items() if isinstance(record, Mapping) else ()
        self.values: dict[str, Any] = {field_key(name): value for name, value in items}

    def has(self, *names: str) -> bool:
        return any(name in self.values for name in names)

    def value(self, *names: str) -> Any:
        return next((self.values[name] for name in names if self.values.get(name) not in (None, "", [], {})), None)

    def text(self, *names: str) -> str:
        return as_text(self.value(*names))

    def number(self, *names: str) -> int | None:
        return whole_number(self.value(*names))

    def items(self, *names: str) -> list[Any]:
        value = self.value(*names)
        return value if isinstance(value, list) else [] if value is None else [value]
