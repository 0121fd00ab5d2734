"""True dragons, from the two tables by age that the reference document gives for each color."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulewright.engine.sheet import ABILITIES
from rulewright.importers.dnd35 import block
from rulewright.importers.draft import Draft
from rulewright.importers.records import Record, list_at, text_at
from rulewright.rulesets.common.rules.checks import ability_modifier

# For each size: its name, the length of a cone (a line is twice that), the reach of its bite and of the rest, and
# the dice of its bite, claws, wings and tail.
_BY_SIZE = {
    "t": ("tiny", 15, 5, 0, "1d4 1d3"),
    "s": ("small", 20, 5, 5, "1d6 1d4"),
    "m": ("medium", 30, 5, 5, "1d8 1d6 1d4"),
    "l": ("large", 40, 10, 5, "2d6 1d8 1d6 1d8"),
    "h": ("huge", 50, 15, 10, "2d8 2d6 1d8 2d6"),
    "g": ("gargantuan", 60, 20, 15, "4d6 2d8 2d6 2d8"),
    "c": ("colossal", 70, 30, 20, "4d8 4d6 2d8 4d6"),
}
# Each with the halves of its Strength bonus that it adds.
_WEAPONS = (("bite", 2), ("2 claws", 1), ("2 wings", 1), ("tail slap", 3))
_BREATHS = {
    **{"black": "line acid", "blue": "line electricity", "green": "cone acid", "red": "cone fire"},
    **{"white": "cone cold", "brass": "line fire", "bronze": "line electricity", "copper": "line acid"},
    **{"gold": "cone fire", "silver": "cone cold"},
}
_CHROMATIC = ("black", "blue", "green", "red", "white")
_SECONDARY = -5


def _rows(table: Record) -> list[dict[str, str]]:
    """Each by the first word of its columns."""
    names = [str(name).lower().partition(" ")[0] for name in list_at(table, "columns")]
    rows = (row for row in list_at(table, "rows")[:20] if isinstance(row, list))
    return [{name: str(cell)[:300] for name, cell in zip(names, row, strict=False)} for row in rows]


def _whole(text: str) -> int | None:
    found = re.match(r"[+-]?\d{1,3}", text)
    return int(found[0]) if found else None


def _full_attack(row: dict[str, str], dice: str) -> str:
    bonus, strength = _whole(row.get("attack", "")), ability_modifier(_whole(row.get("str", "")) or 10)
    return " and ".join(
        f"{name} {bonus + _SECONDARY * (name != 'bite'):+} melee ({die}{strength * halves // 2:+})"
        for (name, halves), die in zip(_WEAPONS, dice.split(), strict=False)
        if bonus is not None
    )


def _dragon(kind: str, row: dict[str, str], gained: list[str]) -> Draft:
    color = kind.lower().partition(" ")[0]
    size, cone, bite, reach, dice = _BY_SIZE.get(row.get("size", "").lower()[:1], _BY_SIZE["m"])
    shape, _, energy = _BREATHS.get(color, "").partition(" ")
    paragraphs = []
    if shape and (breath := re.match(r"(\d+d\d+) \((\d+)\)", row.get("breath", ""))):
        area = f"{cone * (2 if shape == 'line' else 1)}-foot {shape}"
        words = f"{area}, every 1d4 rounds, {breath[1]} {energy} damage, Reflex DC {breath[2]} half"
        paragraphs.append(("breath weapon", words))
    if fear := _whole(row.get("frightful", "")):
        words = f"Those with fewer HD within {30 * len(gained)} feet: Will DC {fear} or be shaken for 4d6 rounds"
        paragraphs.append(("frightful presence", words))
    # Damage reduction replaces the last, where other abilities add up.
    listed = ", ".join(gained)
    reductions = [f"dr {each}" for each in re.findall(r"\d+/magic", listed)]
    qualities = ["darkvision", "blindsense", re.sub(r"(?i)(?:dr )?\d+/magic", "", listed), *reductions[-1:]]
    qualities += [f"sr {row['sr']}"] if _whole(row.get("sr", "")) else []
    qualities += ["spells"] * bool(_whole(row.get("caster", ""))) + ["second breath"] * (color not in _CHROMATIC)
    parts = {
        "name": f"{row.get('age', '').title()} {kind}",
        "type": f"{size} dragon ({energy if energy in ('fire', 'cold') else ''})",
        **{"hit_dice": row.get("hit", ""), "bab": row.get("base", "")},
        **{key: row.get(key, "") for key in ("ac", "speed", "initiative")},
        "abilities": ", ".join(f"{score} {row.get(score, '')}" for score in ABILITIES),
        "saves": ", ".join(f"{save} {row.get(save, '')}" for save in ("fort", "ref", "will")),
        "full_attack": _full_attack(row, dice),
        "reach": f"{reach} ft. ({bite} ft. with bite)",
        "special_attacks": "breath weapon",
        "special_qualities": ", ".join([*qualities, "its choice of feats"]),
        "alignment": "evil" * (color in _CHROMATIC),
    }
    return block.draft(parts, paragraphs)


def dragons(stats: Record, abilities: Record) -> Iterator[Draft]:
    by_age = {row.get("age", "").lower(): row for row in _rows(abilities)}
    gained: list[str] = []
    for row in _rows(stats):
        more = by_age.get(row.get("age", "").lower(), {})
        # A row with no special ability may lack that cell, so the last three are told apart by their look.
        last = ", ".join(more.pop(column, "") for column in ("special", "caster", "sr"))
        caster, resistance = re.search(r"\b\d+(?:st|nd|rd|th)\b", last), re.search(r", (\d+)[, ]*$", last)
        more |= {"caster": caster[0] if caster else "", "sr": resistance[1] if resistance else ""}
        gained.append(re.sub(r"\b\d+(?:st|nd|rd|th)\b.*|, \d+[, ]*$", "", last))
        yield _dragon(text_at(stats, "dragon")[:80], row | more, gained)
