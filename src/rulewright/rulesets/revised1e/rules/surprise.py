"""The roll for surprise."""

from __future__ import annotations

from typing import Final

from rulewright.engine.chance import Purpose
from rulewright.engine.creature import FOES, PARTY, Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.rulesets.common.rules.conditions import lose_first_round
from rulewright.rulesets.common.rules.traits import number_after
from rulewright.rulesets.revised1e.rules import events

_SURPRISE: Final = Purpose("surprise")


class Stealth(Rule):
    """`surprises 4`: its foes are surprised on 1 to 4, when all its side have that."""

    def __init__(self, words: list[str]) -> None:
        self.most = number_after(words, "surprises 4")


def _surprises_on(creature: Creature) -> int:
    return max([rule.most for rule in creature.hooks.rules if isinstance(rule, Stealth)] or [2])


def roll_surprise(fight: Fight, side: int) -> None:
    most = min([_surprises_on(foe) for foe in fight.side(PARTY + FOES - side)] or [2])
    face = fight.chance.banded(NOBODY, _SURPRISE, 6, (most + 1,))
    name = "The party" if side == PARTY else "The foes"
    fight.emit(events.SURPRISE_ROLLED, name, face, face <= most)
    if face <= most:
        for creature in fight.side(side):
            lose_first_round(fight, creature)
