"""Weapons and armor as a file names them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from rulewright.errors import InputError, suggest
from rulewright.rulesets.statblock import Wielding
from rulewright.text import words


def squashed(name: str) -> str:
    return name.replace(" ", "").replace("-", "")


def named(text: str, table: Mapping[str, object], what: str) -> str:
    for name in table:
        if squashed(name) == squashed(text):
            return name
    raise InputError(f"there is no {what} '{text}'. {suggest(text, table)}")


def enchanted(text: str) -> tuple[str, int]:
    """`+1 chain` or `chain +1`, as `chain` and 1."""
    magic = re.search(r"^\+(\d) | \+(\d)$", text, re.A)
    return (text.replace(magic[0], ""), int(magic[1] or magic[2])) if magic else (text, 0)


def wieldings(given: str | Sequence[str]) -> list[Wielding]:
    """From a `weapons` key, without the count in `2 x +1 long sword, two-handed`."""
    found = []
    for text in [given] if isinstance(given, str) else given:
        name, *ways = (part.strip() for part in re.sub(r"^\d+ ?x? ", "", words(text)).split(","))
        found.append(Wielding(*enchanted(name), frozenset(ways)))
    return found
