"""Who `of` and `affects` mean."""

from __future__ import annotations

from abc import abstractmethod
from typing import Final

from rulewright.abilities.conditions import Condition
from rulewright.abilities.formulas import Formula
from rulewright.abilities.moment import IT, Moment
from rulewright.abilities.phrase import name_of
from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature

AT_RANDOM: Final = Purpose("random target")
FOES: Final = "foes"
ALLIES: Final = "allies"
ANYONE: Final = "anyone"


class Selector:
    @abstractmethod
    def matches(self, now: Moment, creature: Creature) -> bool:
        raise NotImplementedError

    @abstractmethod
    def pick(self, now: Moment, roll_dice: bool) -> list[Creature]:
        """Without `roll_dice`, for tactics: the first stand for those picked at random."""
        raise NotImplementedError

    @abstractmethod
    def describe(self, itself: str) -> str:
        raise NotImplementedError


class Role(Selector):
    def __init__(self, role: int) -> None:
        self.role = role

    def matches(self, now: Moment, creature: Creature) -> bool:
        return now.creature(self.role) is creature

    def pick(self, now: Moment, roll_dice: bool) -> list[Creature]:
        creature = now.creature(self.role)
        return [] if creature is None else [creature]

    def describe(self, itself: str) -> str:
        return name_of(self.role, itself)


ITSELF: Final = Role(IT)


class Group(Selector):
    """Sides and distances are the user's. Allies include the user; `anyone` within a distance is anyone else."""

    def __init__(self, text: str, side: str) -> None:
        self.text = text
        self.side = side
        self.count: Formula | None = None
        self.at_random = False
        self.feet: Formula | None = None
        self.inside = False
        self.that: Condition | None = None
        self.takes_allies, self.takes_foes = side != FOES, side != ALLIES

    def is_on_its_side(self, user: Creature, creature: Creature) -> bool:
        return self.takes_allies if creature.side == user.side else self.takes_foes

    def matches(self, now: Moment, creature: Creature) -> bool:
        user = now.user
        if not self.is_on_its_side(user, creature):
            return False
        if self.feet is not None and creature is user:
            return self.side == ALLIES and self.suits(now, creature)
        if self.feet is not None and not now.fight.space.in_range(user, user.place, creature, self.feet.value(now)):
            return False
        return self.suits(now, creature)

    def suits(self, now: Moment, creature: Creature) -> bool:
        if self.that is None:
            return True
        about = now.twin()
        about.it, about.run = creature, now.run
        return self.that.holds(about)

    def pick(self, now: Moment, roll_dice: bool) -> list[Creature]:
        fight, user = now.fight, now.user
        # Foes leave the fallen alone, but friends may help them.
        there = [each for each in fight.creatures if each.standing or (each.in_play and self.side == ALLIES)]
        found = [each for each in there if self.matches(now, each)]
        count = len(found)
        if self.count is not None:
            count = max(0, self.count.value(now))
        elif self.feet is not None and fight.space.engaged and self.side != ALLIES:
            # Nobody knows who is beside whom, so it reaches as many as an area of that size would.
            count = max(1, self.feet.value(now) // 5)
        if count >= len(found):
            return found
        if self.at_random and roll_dice:
            return [found.pop(fight.chance.die(user.index, AT_RANDOM, len(found)) - 1) for _ in range(count)]
        nearest = sorted([(each.side == user.side, fight.space.distance(user, each), each.index) for each in found])
        return [fight.creatures[index] for _, _, index in nearest[:count]]

    def describe(self, itself: str) -> str:
        return self.text
