"""Attacks by the hidden, the invisible, and from behind."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.use import Use
from rulewright.rulesets.heroic2e.rules.stats import is_person, make_critical, mark, marked

HIDDEN: Final = "hidden"
INVISIBLE: Final = "invisible"
BEHIND: Final = "behind"
FROM_BEHIND: Final = "from behind"
BACKSTAB: Final = "backstab"
_SNEAK: Final = "sneak attack"


def senses(fight: Fight, watcher: Creature, other: Creature) -> bool:
    return "sense unseen" in watcher.sheet.traits and watcher.able and fight.space.distance(watcher, other) <= 20


def is_undetected(fight: Fight, strike: Strike) -> bool:
    attacker = strike.roller
    return (attacker.has(HIDDEN) or attacker.has(INVISIBLE)) and not senses(fight, strike.target, attacker)


class Invisible(Rule):
    # A critical is settled before any choice on the hit.
    order: ClassVar[int] = -3

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if is_undetected(fight, strike) and not marked(strike, _SNEAK):
            strike.advantage(_SNEAK)
            mark(strike, _SNEAK)

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if marked(strike, _SNEAK) and "short" in strike.attack.tags and is_person(strike.target):
            make_critical(strike)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        if not senses(fight, strike.roller, strike.target):
            strike.add(-4, "unseen target")


class Hidden(Invisible):
    """As good as invisible, until it gives itself away."""

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        fight.remove_effect(strike.roller, HIDDEN)

    def before_power(self, fight: Fight, use: Use) -> None:
        if use.user is not None and use.power.attack is None:
            fight.remove_effect(use.user, HIDDEN)


class Behind(Rule):
    """Nobody has a facing, so the GM says who is behind a foe. It lasts the turn."""

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if not marked(strike, BACKSTAB):
            strike.add(2, FROM_BEHIND)
        strike.lose_dexterity(FROM_BEHIND)
        mark(strike, FROM_BEHIND)

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, BEHIND)
