"""The short forms, written out in the ability language: a power's keys, and what rides on an attack."""

from __future__ import annotations

import re
from typing import Any

from rulewright.abilities.reading.library import Library
from rulewright.engine.sheet import ABILITIES, Attack, Damage, Imposed, Save, Sheet
from rulewright.files.schema import PowerEntry
from rulewright.files.tags import is_label

Data = dict[str, Any]
_KEPT = ("cost", "level", "uses", "recharge", "spends", "points", "concentration", "range", "area", "targets")


def key_for(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def _one_or_all(steps: list[Any]) -> Any:
    return steps[0] if len(steps) == 1 else steps


def _lasting(rounds: str, save_ends: bool) -> str:
    """A power's rounds count its user's turns, as `for` does."""
    clauses = [f"for {rounds} round{'s' * (rounds != '1')}"] * (rounds != "0") + ["save ends"] * save_ends
    return f" {', '.join(clauses)}".rstrip()


def _tagged(tag: str, entry: PowerEntry) -> Data | None:
    """What a tag comes to: a step, a condition, a trigger, or only a label. None if it cannot be written out."""
    rest = tag.partition(" ")[2]
    foes = f"foes within {entry.range or re.sub(r'[^0-9]', '', entry.area) or 5} ft"
    known: dict[str, Data] = {
        f"push {rest}": {"step": f"be pushed {rest} ft"},
        f"pull {rest}": {"step": f"be pulled {rest} ft"},
        "also prone": {"step": "become prone"},
        "drains": {"step": "lose {dealt} maximum hit points until a long rest"},
        f"spares {rest}": {"when": f"target is not of type {' or '.join(rest.split())}"},
        f"after {rest}": {"trigger": f"hitting with {rest}", "affects": "target"},
        "aura": {"trigger": "start of turn", "of": foes},
        "on death": {"trigger": "dying", "affects": foes},
        "as its turn starts": {"trigger": "start of turn", "affects": foes},
        "as its turn ends": {"trigger": "end of turn", "affects": foes},
    }
    return known.get(tag) or ({"tag": tag} if is_label(tag) else None)


def expanded_power(entry: PowerEntry) -> Data | None:
    """None for one that Python plays, in whole or in part."""
    tagged = [_tagged(tag, entry) for tag in entry.tags]
    if entry.special or entry.cure or entry.value != "0" or entry.through_turn or None in tagged:
        return None
    if any(each.partition(" (")[0].endswith(ABILITIES) for each in entry.modifiers):
        return None
    more = {key: [each[key] for each in tagged if each and key in each] for key in ("step", "when", "tag")}
    trigger = next((each for each in tagged if each and "trigger" in each), {})
    if (entry.cost == "reaction") != bool(trigger):
        return None
    lasts = _lasting(entry.rounds, entry.save_ends)
    steps = [f"take {part.removesuffix(' damage')} damage" for part in entry.damage.split(" plus ") if part]
    steps += [
        f"gain {entry.heal} temporary hit points" if entry.temporary else f"regain {entry.heal} hit points"
    ] * bool(entry.heal)
    steps += [f"become {entry.condition}{lasts}"] * bool(entry.condition and not entry.modifiers)
    steps += [f"gain {re.sub(r' [(].*', '', each)}{lasts or ' until a long rest'}" for each in entry.modifiers]
    steps += more["step"]
    table: Data = {"cost": "action", **entry.model_dump(include={*_KEPT, "helpful", "speed"}, exclude_unset=True)}
    table = (
        trigger | {key: table[key] for key in ("uses", "recharge") if key in table} if trigger else {"range": 5} | table
    )
    when = [f"target is of type {' or '.join(entry.affects)}"] * bool(entry.affects)
    when += [f"target is level {entry.up_to_level} or lower"] * bool(entry.up_to_level)
    when += more["when"]
    table |= {"when": _one_or_all(when)} if when else {}
    table |= {"times": entry.volleys} if entry.volleys != "1" else {}
    table |= {"tags": tags} if (tags := [*more["tag"], *["touch"] * entry.touch]) else {}
    if entry.attack is not False:
        hurt, rest = (
            [each for each in steps if each.startswith("take")],
            [each for each in steps if not each.startswith("take")],
        )
        after = [{"save": entry.save, "failure": _one_or_all(rest)}] if entry.save and rest else rest
        return table | {"attack": entry.attack, "hit": _one_or_all([*hurt, *after])}
    if not steps:
        return None
    return table | ({"save": entry.save, "failure": _one_or_all(steps)} if entry.save else {"do": _one_or_all(steps)})


def _save(save: Save) -> str:
    return f"{f'DC {save.dc} ' * bool(save.dc)}{save.against}{' half' * save.half}"


def _rider(damage: tuple[Damage, ...], imposed: Imposed | None) -> Any:
    steps = [" ".join(f"take {part} {part.kind} damage".split()) for part in damage]
    steps += [f"become {imposed.name}{_lasting(str(imposed.rounds), imposed.repeat_save)}"] if imposed else []
    return _one_or_all(steps)


def expanded_riders(attack: Attack) -> Data | None:
    steps = [
        {"save": _save(each.save), "failure": _rider(each.damage, each.imposed)}
        if each.save
        else {"do": _rider(each.damage, each.imposed)}
        for each in attack.riders
    ]
    gate = steps[0] if len(steps) == 1 else {"do": steps}
    return {"trigger": f"hitting with {attack.name.lower()}", "affects": "target", **gate} if steps else None


def expanded(sheet: Sheet, powers: list[PowerEntry], library: Library) -> Data:
    """All of a creature's abilities that can be written out, by key. A trait keeps its figures in braces."""
    attacks = {attack.name: attack for routine in sheet.routines for attack in routine.attacks}
    found = {key_for(f"{name} rider"): expanded_riders(attack) for name, attack in attacks.items()}
    found |= {key_for(power.name): expanded_power(power) for power in powers}
    for words in (trait.split() for trait in sheet.traits):
        keys = (library.key_of(" ".join(words[:length])) for length in range(len(words), 0, -1))
        if key := next(filter(None, keys), None):
            found[key] = dict(library.entries("ability")[key])
    return {key: table for key, table in found.items() if table}
