"""Rules that are data, as a `Rule` that can be switched: those in the ability language, and plain switches."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rulewright.abilities.criticals import WrittenCriticals
from rulewright.abilities.reading.library import Library, Written
from rulewright.abilities.reading.reader import rule_head
from rulewright.engine.ground import FLANKED, FLANKING
from rulewright.engine.rule import Rule
from rulewright.engine.slots import Criticals
from rulewright.rulesets.data import data_of

_AFTER_THE_BOOKS_RULES = 50


def written(table: Mapping[str, Any], library: Library) -> Written:
    return Written(rule_head(table, ()).get("id"), json.dumps(table, default=str), library)


@lru_cache(maxsize=256)
def rule_for(rule: Written) -> type[Rule]:
    """The class only holds the rule's name. Its parts, which act, are compiled."""
    ability, head = rule.ability, rule_head(rule.table, ())
    conditions = ability.conditions() | ({FLANKED: Rule()} if ability.wants.flanking else {})
    members: dict[str, object] = {
        "__init__": lambda self: setattr(self, "parts", (ability,)),
        "conditions": staticmethod(lambda: conditions),
        "id": rule.id,
        "summary": ability.own_summary or ability.describe(),
        "order": _AFTER_THE_BOOKS_RULES,
        "asks": tuple(ability.topics),
        "conflicts": tuple(head.get("conflicts", ())),
        "replaces": tuple(head.get("replaces", ())),
        "secret_tallies": ability.own_words if ability.origin.secret else (),
    }
    if ability.wants.flanking:
        members |= {"needs_map": True, "on_map": FLANKING}
    recipe = next((part for part in ability.parts if isinstance(part, WrittenCriticals)), None)
    if recipe is not None:
        members |= {"judge": staticmethod(recipe.judge), "damage": staticmethod(recipe.damage)}
    return type("WrittenRule", (Rule if recipe is None else Criticals,), members)


def rules_of(package: str, on: bool = False) -> tuple[type[Rule], ...]:
    """Those of its `data/rules.toml` that are on by default, or else its options."""
    file = data_of(package, "rules")
    library = Library.of(file)
    switches = [_switch(name, table) for name, table in file.get("switch", {}).items() if table.get("on", False) == on]
    return (*(rule_for(written(table, library)) for table in file.get("rule", ()) if not on), *switches)


def _switch(name: str, table: Mapping[str, Any]) -> type[Rule]:
    members = {key: tuple(each) if isinstance(each, list) else each for key, each in table.items() if key != "on"}
    return type("Switch", (Rule,), {"id": name, **members})
