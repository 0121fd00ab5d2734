"""One form for a character's paper sheet or a monster, made from the schema of a creature's keys."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable
from typing import Any

import tomlkit
from nicegui import ui
from pydantic import BaseModel

from rulewright.campaign import party
from rulewright.engine.creature import Creature
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import ABILITIES
from rulewright.errors import InputError
from rulewright.files.schema import CreatureEntry
from rulewright.files.sheet_changes import present_keys, read_sheet
from rulewright.rulesets import catalog
from rulewright.rulesets.builder import Keys
from rulewright.web.parts.creatures import stat_block
from rulewright.web.parts.markup import Pane, h
from rulewright.web.parts.window import Window, action, dialog, div, sentence

_MAIN = ("name", "class", "level", "ac", "thac0", "hp", "speed", "initiative", "xp", "gold", "luck")
_LISTS = ("weapons", "spells", "slots", "saves", "skills", "traits")
_MORE = (
    *("type", "size", "fly", "swim", "climb", "reach", "morale", "touch_ac", "flat_footed_ac", "casting", "target"),
    *("proficient", "modifiers", "immune", "resist", "vulnerable", "tallies", "short_rest"),
)
_HINTS = {
    "weapons": "+1 longsword\nshortbow",
    "spells": "magic missile",
    "slots": "4, 3, 2",
    "saves": "dex 5, con 3",
    "skills": "stealth 6",
    "traits": "regeneration 10 acid fire",
    "modifiers": "+2 morale to attack",
    "resist": "fire",
    "tallies": "ki 5",
    "hp": "24, or 3d8+6",
}
_ATTACKS_HINT = "It picks one line a turn. For a multiattack, write 2 x claw, or join attacks on one line with 'and'."
_ATTACKS_EXAMPLE = "longsword +5 1d8+3 slashing\n2 x claw +6 1d8+4 and bite +1 2d6+2"
# Only before another attack's name and stats, as 'and prone' and 'and 1d6 fire' belong to the attack before.
_AND = re.compile(
    r"(?:,? and|;| &) (?=(?:\d+ ?x? )?(?:\+\d )?(?!dc |save |plus |crit)[^\W\d][^,;\d]*? \(?(?:[+-]\d|\d*d\d))", re.I
)
_ADVICE = "Copy the stats from the sheet. One left empty is worked out from the class, where the rules can."
_LABELS = {
    "ac": "AC",
    "thac0": "THAC0",
    "hp": "Hit points",
    "xp": "XP",
    "level": "Level or HD",
    "features": "Class features",
}


def _schema(model: type[BaseModel]) -> dict[str, dict[str, Any]]:
    """Each key's type, without the null of one that may be left out."""
    found: dict[str, dict[str, Any]] = model.model_json_schema(mode="serialization")["properties"]
    return {
        key: next((each for each in own.get("anyOf", ()) if each.get("type") != "null"), own)
        for key, own in found.items()
    }


def _scalar(text: str) -> int | str:
    digits = text.strip().replace("\u2212", "-").replace(",", "")
    return (
        int(digits)
        if digits.lstrip("+-").isdecimal() and len(digits) < 12 and digits[1:2] not in ("+", "-")
        else text.strip()
    )


def _pairs(text: str) -> dict[str, int | str]:
    pairs = (
        item.replace(":", " ").replace("=", " ").strip().rpartition(" ") for item in text.replace("\n", ",").split(",")
    )
    return {name.strip() or value: _scalar(value) if name else "" for name, _, value in pairs if value}


class _Field:
    """It gives None when it is empty, so that the number is left to be worked out."""

    def __init__(self, key: str, schema: dict[str, Any], value: Any) -> None:
        label, kind = _LABELS.get(key) or key.replace("_", " ").capitalize(), schema.get("type")
        self.read: Callable[[Any], Any] = _scalar if kind in ("integer", None) else str.strip
        self.element: Any
        if kind == "boolean" or "enum" in schema:
            choices = {True: "yes", False: "no"} if kind == "boolean" else {each: str(each) for each in schema["enum"]}
            self.element = ui.select(choices, label=label, value=value if value in choices else None, clearable=True)
            self.read = lambda chosen: chosen
        elif kind == "array" and schema.get("items", {}).get("type") != "integer":
            lines = [value] if isinstance(value, str) else value or ()
            self.element = (
                ui.textarea(f"{label}, one a line", value="\n".join(map(str, lines))).props("autogrow").classes("broad")
            )
            self.read = lambda text: [line.strip() for line in text.splitlines() if line.strip()]
        elif kind == "array":
            self.element = ui.input(label, value=", ".join(map(str, value or ())))
            self.read = lambda text: [_scalar(each) for each in text.replace(",", " ").replace("/", " ").split()]
        elif kind == "object":
            self.element = ui.input(
                label, value=", ".join(f"{name} {each}" for name, each in (value or {}).items())
            ).classes("broad")
            self.read = _pairs
        else:
            self.element = ui.input(label, value="" if value is None else str(value))
        self.element.props("outlined dense debounce=300").props["placeholder"] = _HINTS.get(key, "")
        self._first, self._given = self.element.value, value

    @property
    def value(self) -> Any:
        typed = self.element.value
        if typed == self._first:
            return self._given
        return None if typed is None or str(typed).strip() == "" else self.read(typed)


def read_attack_line(line: str) -> list[str]:
    """The attacks of one turn."""
    parts, start = [], 0
    for joint in _AND.finditer(line):
        # With no stats yet, it is within a name, as in 'ball and chain'.
        if re.search(r"\S \(?[+-]?d?\d", line[start : joint.start()]):
            parts.append(line[start : joint.start()].strip())
            start = joint.end()
    return [*parts, line[start:].strip()]


class _Attacks:
    """The keys `attacks` and `other_attacks`, as one field."""

    def __init__(self, keys: Keys) -> None:
        self._given: Keys = {key: keys[key] for key in ("attacks", "other_attacks") if key in keys}
        entry = CreatureEntry.model_validate(self._given)
        self._lines = {" and ".join(parts): parts for parts in (entry.attacks, *entry.other_attacks) if parts}
        self._first = "\n".join(self._lines)
        self.element = ui.textarea("Attacks, one a line", value=self._first, placeholder=_ATTACKS_EXAMPLE)
        self.element.props("autogrow outlined dense debounce=300").classes("full").props["hint"] = _ATTACKS_HINT

    @property
    def keys(self) -> Keys:
        if self.element.value == self._first:
            return self._given
        # A line that was not touched keeps its parts, however they are worded.
        lines = [line for line in self.element.value.splitlines() if line.strip()]
        routines = [self._lines.get(line) or read_attack_line(line) for line in lines]
        keys = {"attacks": routines[0] if routines else [], "other_attacks": routines[1:]}
        return {key: value for key, value in keys.items() if value}


def _is_simple(schema: dict[str, Any]) -> bool:
    inner = schema.get("additionalProperties") or schema.get("items") or {}
    return not isinstance(inner, dict) or inner.get("type") not in ("array", "object")


class SheetForm:
    """`keep` is given the keys. It may raise `InputError`, and then the form stays open."""

    def __init__(self, window: Window, title: str, keys: Keys, rules: Rulebook, keep: Callable[[Keys], object]) -> None:
        self._rules, self._keep = rules, keep
        self._fixed: Keys = {key: keys[key] for key in ("rules", "character") if key in keys}
        conventions = catalog.ruleset(keys["rules"]).conventions
        own = {key: schema for key, schema in _schema(conventions.creature_keys).items() if _is_simple(schema)}
        schemas = {**_schema(CreatureEntry), **own}
        self._fields: dict[str, _Field] = {}
        self._scores: dict[str, _Field] = {}

        def fields(names: Any) -> None:
            with div("fields"):
                for name in names:
                    self._fields[name] = _Field(name, schemas[name], keys.get(name))

        with dialog(title, wide=True) as self._box, div("sheet"):
            with div("stack"):
                fields(name for name in _MAIN if name != "thac0" or conventions.takes_thac0)
                with div("fields scores"):
                    for name in ABILITIES:
                        self._scores[name] = _Field(name.upper(), {}, keys.get("abilities", {}).get(name))
                        self._scores[name].element.label = name.upper()
                self._attacks = _Attacks(keys)
                fields(_LISTS)
                with ui.expansion(
                    f"For {catalog.ruleset(keys['rules']).title}", value=not own.keys().isdisjoint(keys)
                ).props("dense"):
                    fields(own)
                with ui.expansion("Movement, defenses and the rest").props("dense"):
                    fields(_MORE)
                    shown = {*self._fields, *self._fixed, "abilities", "allowed", "attacks", "other_attacks"}
                    rest = tomlkit.dumps({key: value for key, value in keys.items() if key not in shown})
                    self._rest = ui.textarea("Powers and any other keys, as in a file", value=rest)
                    self._rest.props("outlined dense autogrow debounce=300").classes("code full")
            with div("stack preview"):
                self._preview = Pane("stack")
                action("Save", window.safely(self._save), primary=True)
        inputs = [field.element for field in (*self._fields.values(), *self._scores.values())]
        for element in (*inputs, self._attacks.element, self._rest):
            element.on_value_change(self._look)
        if "name" not in keys:
            self._fields["name"].element.props("autofocus")
        self._look()

    def _keys(self) -> Keys:
        try:
            keys = tomllib.loads(self._rest.value)
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"the other keys: {error}. Check the quotes and brackets there.") from None
        keys |= {key: field.value for key, field in self._fields.items() if field.value is not None}
        if scores := {name: field.value for name, field in self._scores.items() if field.value is not None}:
            keys["abilities"] = scores
        return {**keys, **self._attacks.keys, **self._fixed}

    def _look(self) -> None:
        try:
            keys, warnings = party.with_warnings({"name": "Unnamed", **self._keys()}, self._rules)
            block = stat_block(read_sheet(keys, self._rules), self._rules.descending)
        except InputError as error:
            begun = self._attacks.keys or any(field.value is not None for field in self._fields.values())
            self._preview.show(h("p.notice.bad", sentence(error)) if begun else h("p.dim", _ADVICE))
            return
        allowed = warnings and h(
            "div.notice.warning", h("div", [h("p", each) for each in warnings], h("b", "You can save it all the same."))
        )
        self._preview.show(allowed, h("p.heading", keys["name"]), block)

    def _save(self) -> None:
        if "name" not in self._keys():
            raise InputError("it needs a name. Give one.")
        self._keep(party.with_warnings(self._keys(), self._rules)[0])
        self._box.close()


def edit_creature(window: Window, creature: Creature, keys: Keys | None = None, title: str = "") -> None:
    """`keys` are to begin from, if not its own."""
    keys, title = keys or present_keys(creature), title or f"Edit {creature.name}"
    SheetForm(window, title, keys, window.campaign.fight.rules, lambda own: party.edit(window.campaign, creature, own))
