"""The short forms, written out in the ability language: a power's keys, and what rides on an attack."""

from __future__ import annotations

import re
from typing import Any

from rulewright.abilities.moment import SHORT_FORM
from rulewright.abilities.reading.library import Library
from rulewright.abilities.reading.phrases import usual
from rulewright.abilities.reading.scope import spaced
from rulewright.engine.effects import PRONE
from rulewright.engine.sheet import SIZES, Attack, Damage, Imposed, Save, Sheet
from rulewright.errors import InputError
from rulewright.files.schema import PowerEntry
from rulewright.files.tags import stands_for_steps
from rulewright.rulesets.spellbook import CASTS

Data = dict[str, Any]
_KEPT: tuple[str, ...] = (
    "cost",
    "level",
    "uses",
    "recharge",
    "spends",
    "points",
    "concentration",
    "range",
    "area",
    "targets",
)
_KEPT += ("volleys", "helpful", "speed", "spares", "cure")
_USERS = "user's"
_STATES = {"held": "target is held by user", "incapacitated": "not target can act"}


def key_for(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def _one_or_all(steps: list[Any]) -> Any:
    return steps[0] if len(steps) == 1 else steps


def _lasting(rounds: str, save_ends: bool, whose: str = "", through_turn: bool = False) -> str:
    """A power's rounds count its user's turns, as `for` does."""
    counted = f"for {rounds} round{'s' * (rounds != '1')}"
    if whose or through_turn:
        counted = f"until {rounds} of {whose or _USERS} turns {'end' if through_turn else 'start'}"
    return f" {', '.join([counted] * (rounds != '0') + ['save ends'] * save_ends)}".rstrip()


def _after(entry: PowerEntry, start: str) -> list[str]:
    """The further words of each tag that begins so."""
    return [tag.removeprefix(f"{start} ") for tag in entry.tags if tag.startswith(f"{start} ")]


def has_steps_in_tags(entry: PowerEntry) -> bool:
    return any(map(stands_for_steps, entry.tags))


def _besides_damage(entry: PowerEntry) -> list[Any]:
    lasts = _lasting(entry.rounds, entry.save_ends, "its" * ("its turn" in entry.tags), entry.through_turn)
    main, value = usual(entry.condition), f" with value {entry.value}" * (entry.value != "0")
    steps: list[Any] = [f"become {main}{value}{lasts}"] * bool(main)
    lasts = f" while {main}" if main else lasts or " until a long rest"
    steps += [f"gain {re.sub(r' [(].*', '', each)}{lasts}" for each in entry.modifiers]
    steps += [f"become {name}{lasts * (name != PRONE)}" for name in _after(entry, "also")]
    if _after(entry, "ongoing") and not (main or entry.modifiers):
        raise InputError(f"the ongoing damage of {entry.name} needs a condition to last as long as. Give it one.")
    whose = " of user" * ("user's turn" in entry.tags)
    steps += [f"take {dice} damage each turn{whose}{lasts}" for dice in _after(entry, "ongoing")]
    steps += [f"be {way}ed {feet} ft" for way in ("push", "pull") for feet in _after(entry, way)]
    largest = [f"is {size} or smaller" for size in _after(entry, "up to")]
    return [{"when": _one_or_all(largest), "do": _one_or_all(steps)}] if largest and steps else steps


def _gate(entry: PowerEntry) -> Data | None:
    hurts = [f"take {part.removesuffix(' damage')} damage" for part in entry.damage.split(" plus ") if part]
    healing = f"gain {entry.heal} temporary hit points" if entry.temporary else f"regain {entry.heal} hit points"
    rest = [healing] * bool(entry.heal) + _besides_damage(entry)
    saved = {"success": "be immune from now on"} if "once" in entry.tags else {}
    gate: Data
    if entry.attack is not False:
        after = [{"save": entry.save, "failure": _one_or_all(rest), **saved}] if entry.save and rest else rest
        gate = {"attack": entry.attack, "hit": _one_or_all([*hurts, *after])}
    elif not (hurts or rest):
        return None
    else:
        steps = _one_or_all([*hurts, *rest])
        gate = {"save": entry.save, "failure": steps, **saved} if entry.save else {"do": steps}
    return {"do": [gate, "lose {dealt} maximum hit points until a long rest"]} if "drains" in entry.tags else gate


def _victims(entry: PowerEntry) -> list[str]:
    """The conditions that a target has to meet."""
    only = [word for each in _after(entry, "only") for word in each.split() if word != "or"]
    states = [_STATES.get(word, f"target is {word}") for word in only if word not in SIZES]
    when = [f"target is {size} or smaller" for size in only if size in SIZES] + [" or ".join(states)] * bool(states)
    when += [f"target is not of type {' or '.join(types.split())}" for types in _after(entry, "spares")]
    when += [f"target is of type {' or '.join(entry.affects)}"] * bool(entry.affects)
    return when + [f"target is level {entry.up_to_level} or lower"] * bool(entry.up_to_level)


def _triggers(entry: PowerEntry) -> list[Data]:
    foes = f"foes within {entry.range or re.sub(r'[^0-9]', '', entry.area) or 5} ft"
    gaze = {"of": f"{foes} that see user", "when": ["user can act", "user sees"]} if "gaze" in entry.tags else {}
    known: dict[str, Data] = {
        "aura": {"trigger": "start of turn", "of": foes, "unless": "is down", **gaze},
        "on death": {"trigger": "dying", "affects": foes},
        "as its turn starts": {"trigger": "start of turn", "affects": foes, "unless": "is down"},
        "as its turn ends": {"trigger": "end of turn", "affects": foes, "unless": "is down"},
    }
    hits = [{"trigger": f"hitting with {name}", "affects": "target"} for name in _after(entry, "after")]
    return [*(known[tag] for tag in entry.tags if tag in known), *hits]


def expanded_power(entry: PowerEntry) -> Data | None:
    """None for one that Python plays, or that does nothing."""
    gate, when = None if entry.special or entry.spell else _gate(entry), _victims(entry)
    if gate is None:
        return None
    labels = [tag for tag in entry.tags if not stands_for_steps(tag)]
    used = {"cost": "action", "range": 5, **entry.model_dump(include=set(_KEPT), exclude_unset=True)}
    used |= {"when": _one_or_all(when)} if when else {}
    used |= {"tags": tags} if (tags := [*labels, *["touch"] * entry.touch]) else {}
    # Among steps, a condition is about the one that receives them.
    own = [each.replace("target ", "") for each in when]
    guarded = {"do": {"when": _one_or_all(own), **gate}} if own else gate
    parts = [used | gate] * (entry.cost != "reaction") + [trigger | guarded for trigger in _triggers(entry)]
    return parts[0] | ({"also": parts[1:]} if parts[1:] else {}) if parts else None


def _save(save: Save) -> str:
    return f"{f'DC {save.dc} ' * bool(save.dc)}{save.against}{' half' * save.half}"


def _rider(damage: tuple[Damage, ...], imposed: Imposed | None) -> Any:
    steps = [" ".join(f"take {part} {part.kind} damage".split()) for part in damage]
    steps += (
        [f"become {imposed.name}{_lasting(str(imposed.rolled or imposed.rounds), imposed.repeat_save)}"]
        if imposed
        else []
    )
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


def own_traits(sheet: Sheet) -> list[str]:
    """Without those that only hold the steps of its spells and powers."""
    return [trait for trait in sheet.traits if not trait.startswith((CASTS, spaced(SHORT_FORM) + " "))]


def expanded(sheet: Sheet, powers: list[PowerEntry], library: Library) -> Data:
    """All of a creature's abilities that can be written out, by key. A trait keeps its figures in braces."""
    attacks = {attack.name: attack for routine in sheet.routines for attack in routine.attacks}
    found = {key_for(f"{name} rider"): expanded_riders(attack) for name, attack in attacks.items()}
    found |= {key_for(power.name): expanded_power(power) for power in powers}
    for words in (trait.split() for trait in own_traits(sheet)):
        keys = (library.key_of(" ".join(words[:length])) for length in range(len(words), 0, -1))
        if key := next(filter(None, keys), None):
            found[key] = dict(library.entries("ability")[key])
    return {key: table for key, table in found.items() if table}
