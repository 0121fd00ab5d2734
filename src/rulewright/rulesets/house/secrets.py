"""Rolls that the players are not to see."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from rulewright.engine.counters import Audience
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.slots import Dying
from rulewright.rulesets.common.rules.dying import Mortal

_ROLLS_IN = ("start_of_turn", "end_of_round", "time_passes", "drop", "hurt", "aid")


def _hide(fight: Fight, start: int) -> None:
    """Makes secret those events from `start` on that nobody could tell by looking."""
    for event in (fight.log or [])[start:]:
        event.secret = event.secret or event.type.seen_by is not Audience.PLAYERS


def secret_tallies(rules: Rulebook) -> frozenset[str]:
    """The tallies that the players are not to see. A rule names its own in an attribute `secret_tallies`."""
    return frozenset(name for rule in rules.rules for name in getattr(rule, "secret_tallies", ()))


class SecretDeathSaves(Rule):
    id: ClassVar[str] = "house.secret-death-saves"
    summary: ClassVar[str] = "The rolls and counts of the dying are kept from the players, who see only how it ends."


def _discreetly(method: Callable[..., None]) -> Callable[..., None]:
    def call(fight: Fight, *rest: Any) -> None:
        start = len(fight.log or ())
        try:
            method(fight, *rest)
        finally:
            # Also when the table stops for a question, and shows the log so far.
            _hide(fight, start)

    return call


def in_secret(dying: Dying) -> Rule:
    """Stands in for any dying rule, and passes every call on to it."""
    base = Mortal if isinstance(dying, Mortal) else Dying
    members: dict[str, object] = {"secret_tallies": tuple(clock.key for clock in getattr(dying, "clocks", ()))}
    for name in dir(base):
        if name.startswith("_") or getattr(type(dying), name) is getattr(Rule, name, None):
            continue
        own = getattr(dying, name)
        members[name] = staticmethod(_discreetly(own) if name in _ROLLS_IN else own) if callable(own) else own
    stand_in: Rule = type("InSecret", (base,), members)()
    return stand_in
