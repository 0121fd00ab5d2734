"""Rolls that the players are not to see."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from rulewright.engine.breakdown import SECRET
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.slots import Dying
from rulewright.rulesets.common.rules.dying import Mortal

_ROLLS_IN = ("start_of_turn", "end_of_round", "time_passes", "drop", "hurt", "aid")


def hide(fight: Fight, start: int, wanted: Callable[[str], bool] = lambda line: not line.startswith(" ")) -> None:
    """Marks the lines of the log from `start` on. An indented line goes with the one above it."""
    log = fight.log or []
    for at in range(start, len(log)):
        if wanted(log[at]) and not log[at].startswith(SECRET):
            log[at] = SECRET + log[at]


def hide_roll(fight: Fight, roll: Roll) -> None:
    log, title = fight.log or [], roll.title()
    for at in reversed(range(len(log))):
        if log[at].removeprefix(SECRET).startswith(title):
            log[at] = SECRET + log[at].removeprefix(SECRET)
            return


def secret_tallies(rules: Rulebook) -> frozenset[str]:
    """The tallies that the players are not to see. A rule names its own in an attribute `secret_tallies`."""
    return frozenset(name for rule in rules.rules for name in getattr(rule, "secret_tallies", ()))


class SecretDeathSaves(Rule):
    id: ClassVar[str] = "house.secret-death-saves"
    summary: ClassVar[str] = "The rolls and counts of the dying are kept from the players, who see only how it ends."


def _discreetly(method: Callable[..., None]) -> Callable[..., None]:
    """The figures are secret. What anyone could see, that it dies or comes to, has none."""

    def call(fight: Fight, *rest: Any) -> None:
        if fight.log is None:
            method(fight, *rest)
            return
        about = [each.target if isinstance(each, Harm) else each for each in rest if isinstance(each, Harm | Creature)]
        start, name = len(fight.log), about[-1].name
        try:
            method(fight, *rest)
        finally:
            # Also when the table stops for a question, and shows the log so far.
            hide(fight, start, lambda line: line.startswith(name) and any(map(str.isdigit, line[len(name) :])))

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
