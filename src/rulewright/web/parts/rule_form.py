"""A form that builds a house rule from the listed triggers, conditions and effects. It knows none of them itself."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import tomlkit
from nicegui import ui

from rulewright.errors import InputError
from rulewright.files.rule_form import describe, phrases_for, vocabulary
from rulewright.files.saved_fight import Data
from rulewright.web.parts.markup import Pane, button, h, icon
from rulewright.web.parts.window import Window, action, dialog, div, sentence

_PHRASES = ("conditions", "effects", "changes")
_MAIN_KEYS = 2


class RuleForm:
    def __init__(self, window: Window, rule: Data, keep: Callable[[Data], None]) -> None:
        self._window, self._keep, self._words = window, keep, vocabulary()
        self._rule = dict(rule)
        self._kinds = {each["kind"]: each for each in self._words["kinds"]}
        first = next((name for name, each in self._kinds.items() if each["fields"][0]["key"] in rule), "modifier")
        self._shown = first
        self._drafts: dict[str, Data] = {}
        with dialog("Write a rule", wide=True) as self._box, div("sheet"):
            with div("stack"):
                with div("line"):
                    for field in reversed(self._words["fields"][:_MAIN_KEYS]):
                        self._field(field)
                self._kind = ui.select(
                    {name: each["label"] for name, each in self._kinds.items()}, label="What kind", value=first
                )
                self._kind.props("outlined dense").on_value_change(self._change_kind)
                self._fields = div("stack")
                with ui.expansion("More").props("dense"), div("stack"):
                    for field in self._words["fields"][_MAIN_KEYS:]:
                        self._field(field)
            with div("stack preview"):
                self._preview = Pane("stack")
                action("Adopt it in the campaign", window.safely(self._adopt), primary=True)
        self._show_fields()

    def _own_fields(self) -> list[Data]:
        return list(self._kinds[self._kind.value]["fields"])

    def _change_kind(self) -> None:
        """What was filled in for a kind is there again when that kind is picked again."""
        common = {field["key"] for field in self._words["fields"]}
        self._drafts[self._shown] = {key: value for key, value in self._rule.items() if key not in common}
        self._shown = self._kind.value
        self._rule = {key: value for key, value in self._rule.items() if key in common}
        self._rule |= self._drafts.get(self._shown, {})
        self._show_fields()

    def _show_fields(self) -> None:
        first, *rest = self._own_fields()
        self._fields.clear()
        with self._fields:
            self._field(first)
            for field in rest if first["key"] in self._rule else ():
                self._field(field)
        self._look()

    def _set(self, key: str, value: Any) -> None:
        known = key in self._rule
        self._rule = {
            name: each for name, each in {**self._rule, key: value}.items() if each not in (None, "", [], False)
        }
        # Which conditions and effects suit a rule depends on its first field.
        first = self._own_fields()[0]
        self._show_fields() if key == first["key"] and (first["takes"] == "choice" or not known) else self._look()

    def _field(self, field: Data) -> None:
        key, label, takes = field["key"], field["label"], field["takes"]
        value = self._rule.get(key)
        if takes in _PHRASES:
            self._phrases(field)
            return
        if takes == "flag":
            ui.checkbox(label, value=bool(value), on_change=lambda event: self._set(key, event.value)).props("dense")
            return
        element: Any
        if takes == "choice":
            choices = {**({value: value} if value else {}), **field["choices"]}
            element = ui.select(choices, label=label, value=value, clearable=not field["required"]).props(
                "options-dense"
            )
        elif takes == "number":
            element = ui.number(label, value=value, min=field["least"], max=field["most"], precision=0)
        else:
            text = ", ".join(value) if isinstance(value, list) else str(value or "")
            element = ui.input(label, value=text, placeholder=field["example"]).props("debounce=300")
            element.props["hint"] = ", ".join(list(field["choices"])[:8]) or None
        read: dict[str, Callable[[Any], Any]] = {
            "number": int,
            "texts": lambda text: [each.strip() for each in text.split(",") if each.strip()],
        }
        element.props("outlined dense").classes("grow")
        element.on_value_change(lambda event: self._set(key, event.value and read.get(takes, str)(event.value)))

    def _phrases(self, field: Data) -> None:
        key, first = field["key"], self._own_fields()[0]["key"]
        offered = phrases_for({first: self._rule.get(first, "")}, field["takes"])

        def held() -> list[str]:
            value = self._rule.get(key, [])
            return [value] if isinstance(value, str) else list(value)

        def change(phrases: list[str]) -> None:
            chips.show(
                [button([each, icon("close")], "drop", at, style="chip.effect") for at, each in enumerate(phrases)]
            )
            if phrases != held():
                self._set(key, phrases)

        def picked() -> None:
            if picker.value is None:
                return
            entry = offered[picker.value]
            if entry["takes"]:
                self._ask_value(entry, lambda phrase: change([*held(), phrase]))
            else:
                change([*held(), entry["phrase"]])
            picker.value = None

        picker = ui.select(
            {at: each["label"] for at, each in enumerate(offered)}, label=field["label"], with_input=True
        )
        picker.props("outlined dense options-dense").on_value_change(picked)
        chips = Pane("line", self._window.handler({"drop": lambda at: change(held()[:at] + held()[at + 1 :])}))
        change(held())

    def _ask_value(self, entry: Data, add: Callable[[str], None]) -> None:
        values = self._words["values"][entry["takes"]]

        def done() -> None:
            box.close()
            add(entry["phrase"].format(given.value or values["example"]))

        with dialog(entry["label"]) as box:
            given: Any
            if values["choices"]:
                given = ui.select(
                    values["choices"],
                    value=values["choices"][0],
                    with_input=True,
                    new_value_mode="add" if values["open"] else None,
                )
            else:
                given = ui.input(value=values["example"]).on("keydown.enter", done)
            given.props('outlined dense autofocus aria-label="Value"')
            action("Add", done, primary=True)

    def _whole(self) -> Data:
        """With no id, one is made of its name."""
        for at, field in enumerate(self._own_fields()):
            if (field.get("required") or not at) and field["key"] not in self._rule:
                raise InputError(f"Fill in '{field['label']}', and the rule will show here in words.")
        made = "-".join(re.findall(r"[a-z\d]+", self._rule.get("name", "").lower()))
        return {"id": made, **self._rule} if made else self._rule

    def _look(self) -> None:
        try:
            rule = self._whole()
            self._preview.show(h("p.verdict", describe(rule)), h("pre", tomlkit.dumps({"rule": [rule]})))
        except InputError as error:
            self._preview.show(h("p.notice", sentence(str(error).partition(": ")[2] or error)))

    def _adopt(self) -> None:
        describe(rule := self._whole())
        self._keep(rule)
        self._box.close()
