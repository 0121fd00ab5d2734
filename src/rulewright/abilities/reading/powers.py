"""The keys of the power that a used ability puts on a sheet."""

from __future__ import annotations

import re
from typing import Any

from rulewright.abilities.costs import Price
from rulewright.abilities.gates import AttackRoll, Trial
from rulewright.abilities.harm_steps import Take
from rulewright.abilities.healing_steps import Regain, Revive, Stabilize
from rulewright.abilities.moment import IT, TARGET
from rulewright.abilities.reading.formulas import NUMBER
from rulewright.abilities.reading.keys import Table
from rulewright.abilities.selectors import ALLIES, Group, Role
from rulewright.abilities.used import Used
from rulewright.abilities.zone_steps import MakeZone
from rulewright.engine.powers import FOR_THE_DEAD, UNAIMED
from rulewright.engine.sheet import SAVE_ABILITY

RANGES = {"self": 0, "touch": 5, "close": 5, "near": 30, "far": 300}
_AS_THEY_ARE = (
    *("cost", "uses", "recharge", "level", "concentration", "spends", "points"),
    *("tags", "area", "targets", "volleys", "speed", "spares", "cure"),
)


def power_keys(table: Table, price: Price) -> dict[str, Any]:
    return {"name": price.power, **{name: table.get(name) for name in _AS_THEY_ARE if name in table}}


def aim_keys(table: Table, action: Used) -> dict[str, Any]:
    affects, leaves = action.affects, action.steps.leaves()
    reach = table.one("range", lambda text: str(RANGES.get(text, text.removesuffix(" ft"))))
    if reach and not re.fullmatch(NUMBER, reach, re.ASCII):
        raise table.mistake(f"it cannot be '{reach}'. Give feet, or one of {', '.join(RANGES)}.", "range")
    keys: dict[str, Any] = {}
    tags = [*table.get("tags", ()), *[FOR_THE_DEAD] * any(isinstance(step, Revive) for step in leaves)]
    gated = any(
        isinstance(step, AttackRoll) or (isinstance(step, Trial) and step.is_save) for step in action.steps.steps
    )
    helpful = all(step.helps for step in leaves) and not gated
    if isinstance(affects, Group):
        written = re.match(rf"(?:({NUMBER}) )?.*?(?:within ({NUMBER}) f.*)?$", table.get("affects").lower())
        count, feet = written.groups() if written else ("", "")
        reach, helpful = feet or reach or str(RANGES["far"]), affects.side == ALLIES
        if count and not affects.at_random:
            keys["targets"] = count
        else:
            tags.append(UNAIMED)
    elif isinstance(affects, Role) and affects.role != TARGET:
        reach, helpful, action.affects = "0", True, None
    elif reach in (None, "0") and not (gated or affects or "area" in table or "targets" in table):
        reach, helpful = "0", True
    else:
        area = f"each creature in a {table.get('area')}" if "area" in table else "the target"
        many = f"{table.get('targets')} targets" if "targets" in table and "area" not in table else area
        action.aimed_at = many + (f" within {reach} ft" if reach not in (None, "0") and "self" not in tags else "")
    helpful = table.get("helpful", helpful and not (reach != "0" and any(isinstance(s, MakeZone) for s in leaves)))
    # Tactics look among the wounded and the fallen for a power that heals. Its number is added to what the steps heal.
    heals = helpful and FOR_THE_DEAD not in tags and any(type(step) in (Regain, Stabilize) for step in leaves)
    keys |= {"heal": "0"} if heals else {}
    return {**keys, "tags": tags, "helpful": helpful, **({} if reach is None else {"range": reach})}


def _is_plain(text: str) -> bool:
    """Whether its formulas can be worked out from a sheet alone."""
    return not any(
        re.search("[a-z]", re.sub("level|mod|tier|slot|min|max", "", each)) for each in re.findall("{.*?}", text)
    )


def summary_keys(table: Table, action: Used) -> dict[str, Any]:
    """Its first roll and the damage that follows. Those steps then take their numbers from the power."""
    # A part that follows up a spell has the numbers of the casting.
    is_own = "while" not in table
    steps, keys = action.steps.steps, dict[str, Any]()
    gate = next((step for step in steps if isinstance(step, AttackRoll | Trial)), None)
    if isinstance(gate, AttackRoll) and gate.bonus is None:
        keys = {"attack": True, "touch": "touch" in table.get("tags", ())}
    elif isinstance(gate, Trial) and gate.is_save and gate.test.role == IT and gate.test.against in SAVE_ABILITY:
        dc = f"DC {gate.test.dc_text} " if gate.test.dc_text.isdecimal() else ""
        keys = {"save": f"{dc}{gate.test.against}{' half' * gate.test.half}"} if dc or gate.test.dc is None else {}
        gate.test.is_the_powers = bool(keys) and is_own
    hurts = [step for step in (*steps, *(gate.branches()[0].steps if gate else ())) if isinstance(step, Take)]
    damage = " plus ".join(f"{each.given.dice.text} {each.given.word}".strip() for each in hurts)
    if not damage or not _is_plain(damage) or "d{" in damage:
        return keys
    for place, step in enumerate(hurts if is_own else ()):
        step.place = place
    return keys | {"damage": damage}
