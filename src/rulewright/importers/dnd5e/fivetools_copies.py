"""5etools' `_copy` and `_versions`: a creature that is written as changes to another."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from rulewright.importers.loose import Fields, as_text, field_key
from rulewright.importers.records import Record

MAX_CHANGES = 100
MAX_TEXT = 20_000
_SECTIONS = ("trait", "action", "bonus", "reaction", "legendary", "mythic", "spellcasting")
_TAGS = {"scalaraddhit": "hit", "scalaradddc": "dc"}


def _each_text(value: Any, change: Callable[[str], str], names: bool = True) -> Any:
    if isinstance(value, list):
        return [_each_text(item, change, names) for item in value]
    if isinstance(value, dict):
        return {k: _each_text(item, change, names) if names or k != "name" else item for k, item in value.items()}
    return change(value)[:MAX_TEXT] if isinstance(value, str) else value


def _name(item: Any) -> str:
    return (Fields(item).text("name") or as_text(item)).lower()


def _changed_list(items: list[Any], mode: str, change: Fields) -> list[Any] | None:
    new, target = change.items("items")[:MAX_CHANGES], change.value("replace")
    at = Fields(target).number("index")
    at = next((at for at, item in enumerate(items) if _name(item) == _name(target)), at)
    match mode:
        case "replacearr" | "replaceorappendarr" if at is not None:
            return [*items[:at], *new, *items[at + 1 :]]
        case "appendarr" | "replaceorappendarr":
            return items + new
        case "appendifnotexistsarr":
            return items + [item for item in new if item not in items]
        case "prependarr" | "insertarr":
            at = change.number("index") or 0
            return items + new if at < 0 else [*items[:at], *new, *items[at:]]
        case "removearr":
            gone = set(map(_name, change.items("names", "items")))
            return [item for item in items if _name(item) not in gone]
        case "renamearr":
            names = {each.text("rename").lower(): each.text("with") for each in map(Fields, change.items("renames"))}
            return [
                Fields(each).values | {"name": names[_name(each)]} if _name(each) in names else each for each in items
            ]
    return None


def _changed_texts(value: Any, mode: str, change: Fields) -> Any:
    if tag := _TAGS.get(mode):
        plus, tagged = change.number("scalar") or 0, re.compile(rf"(?<=\{{@{tag} )[+-]?[0-9]{{1,3}}")
        return _each_text(value, lambda text: tagged.sub(lambda found: str(int(found[0]) + plus), text))
    # Only plain words are looked for, as a file's own regular expression could run for ever.
    if mode != "replacetxt" or not re.fullmatch(r"(?:[\w ,'-]|\\\W|\\b)+", change.text("replace")):
        return None
    flags = re.I if "i" in change.text("flags") else re.NOFLAG
    tags = "(?!)" if change.value("taginsensitive") else r"\{@[^{}]*\}"
    old, new = re.compile(f"({tags})|{change.value('replace')}", flags), str(change.value("with") or "")[:1000]
    return _each_text(value, lambda text: old.sub(lambda found: found[1] or new, text), "name" in change.items("props"))


def _with(table: Any, path: list[str], value: Any) -> Any:
    if not path:
        return value
    values = Fields(table).values
    return values | {path[0]: _with(values.get(path[0]), path[1:], value)}


def _apply(record: Record, key: str, change: Fields) -> bool:
    """Whether it could be applied."""
    mode = change.text("mode").lower()
    if mode == "setprop":
        path = list(filter(None, map(field_key, [key, *change.text("prop").split(".")[:5]])))
        record |= _with(record, path, change.value("value")) if path else {}
        return bool(path)
    if mode == "addsenses":
        senses = [f"{each.text('type')} {each.text('range')} ft." for each in map(Fields, change.items("senses"))]
        record["senses"] = Fields(record).items("senses") + senses
        return True
    for section in _SECTIONS if key == "*" else [field_key(key)]:
        items = Fields(record).items(section)
        changed = _changed_list(items, mode, change) if mode.endswith("arr") else _changed_texts(items, mode, change)
        if changed is None:
            return False
        record[section] = changed
    return True


def changed(original: Record, own: Fields, changes: Fields) -> Record:
    """The original, with its `own` fields and then its `changes`. `unapplied` lists those that were not understood."""
    record = {key: value for key, value in original.items() if key != "versions"} | own.values
    unapplied = [f"the template {_name(each)}" for each in changes.items("templates", "trait")]
    table = changes.value("mod")
    steps = [
        (key, step)
        for key, steps in (table.items() if isinstance(table, dict) else ())
        for step in (steps if isinstance(steps, list) else [steps])
    ]
    for at, (key, step) in enumerate(steps):
        if step == "remove":
            record.pop(field_key(key), None)
        elif at >= MAX_CHANGES or not _apply(record, key, Fields(step)):
            unapplied.append(f"the change {Fields(step).text('mode')} {key.strip('_*')}".strip())
    return record | {"unapplied": Fields(record).items("unapplied") + unapplied}


def _filled(template: Any, variables: Fields) -> Any:
    def fill(text: str) -> str:
        return re.sub(r"\{\{(\w+)\}\}", lambda found: variables.text(field_key(found[1]))[:1000], text)

    return _each_text(template, fill)


def versions(record: Record) -> Iterator[Record]:
    for version in map(Fields, Fields(record).items("versions")):
        for each in map(Fields, version.items("implementations") or [version.values]):
            template = _filled(version.value("abstract"), Fields(each.value("variables")))
            own = Fields(Fields(template).values | each.values)
            yield changed(record, own, own)
