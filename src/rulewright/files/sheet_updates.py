"""How a stored sheet differs from what today's tables make of its keys."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import Damage, Sheet
from rulewright.files.sheet_changes import read_sheet, stats_of
from rulewright.files.sheets import keys_of

_LABELS = {
    "routines": "attacks",
    "tallies": "uses",
    "start": "number",
    "unaffected": "immunities",
    "bonuses": "modifiers",
}
_DICE = ("hp", "heal")


def _text(name: str, value: Any) -> str:
    if value is None:
        return "none"
    if name in _DICE or name == "damage":
        parts = [Damage(*dice) for dice in ([value] if name in _DICE else value)]
        return " plus ".join(f"{part} {part.kind}".strip() for part in parts) or "none"
    if isinstance(value, dict):
        return " ".join(_text(key, each) for key, each in value.items())
    return ", ".join(_text("", each) for each in value) if isinstance(value, list) else str(value)


def _by_name(name: str, items: list[Any]) -> dict[str, Any]:
    if name == "routines":
        items = [attack for routine in items for attack in routine["attacks"]]
    named: dict[str, Any] = {}
    for item in items:
        label = (item.get("label") or item.get("name") if isinstance(item, dict) else None) or _text("", item)
        named[f"another {label}" if label in named else label] = item
    return named


def _changes(path: str, name: str, old: Any, new: Any) -> Iterator[str]:
    sample = new if old is None else old
    if old == new:
        return
    if isinstance(sample, list) and name not in (*_DICE, "damage"):
        before, after = _by_name(name, old or []), _by_name(name, new or [])
        yield from (f"{path}: loses {label}" for label in before if label not in after)
        yield from (f"{path}: gains {label}" for label in after if label not in before)
        for label in (label for label in before if label in after):
            yield from _changes(
                label if name in ("routines", "powers") else f"{path}, {label}", "", before[label], after[label]
            )
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in (key for key in {**old, **new} if key not in ("forms", "parts", "facts", "printed")):
            label = _LABELS.get(key, key.replace("_", " "))
            yield from _changes(f"{path}, {label}" if path else label, key, old.get(key), new.get(key))
    else:
        yield f"{path}: {_text(name, old)} becomes {_text(name, new)}"


def differences(sheet: Sheet, rules: Rulebook) -> list[str]:
    """What bringing it up to date would change. An error says why its keys can no longer be read."""
    old, new = stats_of(sheet), stats_of(read_sheet(keys_of(sheet), rules))
    found = list(_changes("", "", old, new))
    return found or ["details of how its numbers are worked out"] * (old != new)
