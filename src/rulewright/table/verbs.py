"""Which of the rulesets' own verbs a fight has."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from rulewright.engine.fight import Fight
from rulewright.rulesets import catalog
from rulewright.rulesets.commands import Order, Ruling
from rulewright.rulesets.ruleset import Ruleset

_V = TypeVar("_V", Order, Ruling)


def _offered(fight: Fight, of: Callable[[Ruleset], Sequence[_V]]) -> dict[str, _V]:
    """The host's come last, so they win a shared verb."""
    rules = fight.rules
    rulesets = sorted(catalog.everything(), key=lambda ruleset: ruleset.name == rules.name)
    return {
        verb.usage.split()[0]: verb
        for ruleset in rulesets
        for verb in of(ruleset)
        if (verb.needs in rules.switches if verb.needs else ruleset.name == rules.name)
    }


def own_orders(fight: Fight) -> dict[str, Order]:
    return _offered(fight, lambda ruleset: ruleset.orders)


def own_rulings(fight: Fight) -> dict[str, Ruling]:
    return _offered(fight, lambda ruleset: ruleset.rulings)
