"""Enemies at half strength."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.creature import FOES, Creature
from rulewright.engine.fight import Fight
from rulewright.engine.slots import Morale
from rulewright.rulesets.common.rules.morale import CHECKED, arrived, can_break, flee

LARGE_GROUP: Final = "shadowdark.morale.large-size"
_USUAL_LARGE_GROUP: Final = 8


def _leader(fight: Fight, group: list[Creature]) -> Creature:
    """The one marked as leader or, failing that, the wisest."""
    wisest = group[0]
    for creature in group:
        if "leader" in creature.sheet.traits:
            return creature
        if fight.rules.checks.modifier(creature, "wis") > fight.rules.checks.modifier(wisest, "wis"):
            wisest = creature
    return wisest


def _holds(fight: Fight, creature: Creature) -> bool:
    return rolls.check(fight, creature, "wis", 15, "morale").success


class HalfStrength(Morale):
    id: ClassVar[str] = "shadowdark.morale"
    summary: ClassVar[str] = (
        "Enemies at half their number, or a lone one at half hit points, flee on a failed DC 15 WIS."
    )

    def __init__(self) -> None:
        self.large = 0

    def bind(self, switches: dict[str, str]) -> None:
        self.large = int(switches.get(LARGE_GROUP, _USUAL_LARGE_GROUP))

    def review(self, fight: Fight) -> None:
        if fight.get(CHECKED):
            return
        enemies = arrived(fight, FOES)
        standing = [creature for creature in enemies if creature.standing]
        if not standing:
            return
        solo = len(enemies) == 1
        if 2 * standing[0].hp > standing[0].max_hp if solo else 2 * len(standing) > len(enemies):
            return
        wavering = [creature for creature in standing if can_break(creature)]
        if not wavering:
            return
        fight.set(CHECKED, 1)
        together = len(enemies) >= self.large
        if together and _holds(fight, _leader(fight, standing)):
            return
        for creature in wavering:
            if together or not _holds(fight, creature):
                flee(fight, creature)
