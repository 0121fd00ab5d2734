"""What a form needs to build a `[[rule]]` table, knowing none of its words."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from rulewright.files.house_rules import written_rule
from rulewright.files.lexicon import GameWords
from rulewright.files.toml import Place
from rulewright.rulesets.house.written.clauses import OPEN_SORTS
from rulewright.rulesets.house.written.conditions import CONDITIONS
from rulewright.rulesets.house.written.effects import CHANGES, EFFECTS
from rulewright.rulesets.house.written.fields import KINDS, LABELS, WHOLE_RULE
from rulewright.rulesets.house.written.modifiers import TARGETS
from rulewright.rulesets.house.written.reading import JUDGING, STATS
from rulewright.rulesets.house.written.sentences import in_words
from rulewright.rulesets.house.written.triggers import TRIGGERS
from rulewright.rulesets.house.written.words import EXAMPLES, Has, Word

_FREE_TEXT = ("number", "dice", "damage", "count")


def _names(has: Iterable[Has]) -> list[str]:
    return sorted(each.name.lower() for each in has)


def _entry(word: Word, who: str = "") -> dict[str, Any]:
    phrase = f"{who} {word.phrase}".strip()
    needs = [word.needs, *([Has.PAIR] if who else [])]
    return {"phrase": phrase, "label": phrase.replace("{}", "\u2026"), "takes": word.takes, "needs": _names(needs)}


def vocabulary() -> dict[str, Any]:
    """Plain data, which JSON can hold.

    - `fields`: the keys that every rule has. `kinds`: each `kind` with its `label` and its own `fields`.
    - A field has `key`, `label`, `required`, `example`, and `takes`: text, texts, number (`least` to `most`), flag or
      choice (`choices`, value to label, which for text are only suggestions); or else the name of a list of phrases.
    - `conditions`, `effects`, `changes`: those lists. The field holds `phrase.format(value)` for each one picked.
      `takes` is empty or names one of `values`, which has an `example`, `choices`, and `open` if other text will do.
    - A phrase suits a rule if all that it `needs` is in the kind's `offers`, under the value of the kind's first field.
    """
    offers = {
        "modifier": {name: _names(target.has) for name, target in TARGETS.items()},
        "critical": {name: _names(JUDGING) for name in KINDS["critical"][0].choices},
        "trigger": {name: _names(trigger.has) for name, trigger in TRIGGERS.items()},
        "stats": {"": _names(STATS)},
    }
    about_someone = [word for word in CONDITIONS.values() if not word.says]
    return {
        "fields": [asdict(field) for field in WHOLE_RULE],
        "kinds": [
            {"kind": kind, "label": LABELS[kind], "fields": [asdict(each) for each in fields], "offers": offers[kind]}
            for kind, fields in KINDS.items()
        ],
        "conditions": [
            *(_entry(word) for word in CONDITIONS.values()),
            *(_entry(word, who) for who in ("target", "attacker") for word in about_someone),
        ],
        "effects": [_entry(word) for word in EFFECTS.values()],
        "changes": [_entry(word) for word in CHANGES.values()],
        "values": {
            sort: {
                "example": example,
                "choices": [] if sort in _FREE_TEXT else list(GameWords().known(sort)),
                "open": sort in (*_FREE_TEXT, *OPEN_SORTS),
            }
            for sort, example in EXAMPLES.items()
        },
    }


def phrases_for(table: dict[str, Any], takes: str) -> list[dict[str, Any]]:
    """The `conditions`, `effects` or `changes` that suit a rule as far as it is filled in."""
    words = vocabulary()
    for kind in words["kinds"]:
        key = kind["fields"][0]["key"]
        if key in table:
            offered = kind["offers"].get(str(table[key]), kind["offers"].get("", []))
            return [entry for entry in words[takes] if set(entry["needs"]) <= set(offered)]
    return []


def describe(table: dict[str, Any], source: str = "the rule") -> str:
    """What a `[[rule]]` does, in a sentence for each part. A rule with a mistake raises `InputError`."""
    return in_words(written_rule(table, Place(source)))
