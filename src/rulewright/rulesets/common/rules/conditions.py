"""A condition that can be told as data."""

from __future__ import annotations

from rulewright.engine.bonuses import apply_to_attack, apply_to_check, apply_to_defense
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import SURPRISED, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Bonus, Ends


def plus(value: int, to: str, only: str = "") -> Bonus:
    return Bonus(to, value, only=only)


def advantage(to: str, only: str = "") -> Bonus:
    return Bonus(to, edge=1, only=only)


def disadvantage(to: str, only: str = "") -> Bonus:
    return Bonus(to, edge=-1, only=only)


class Condition(Rule):
    """`fails` names the abilities whose saves fail. An `exposed` creature is hit in melee without fail."""

    def __init__(
        self,
        name: str,
        *bonuses: Bonus,
        incapacitates: bool = False,
        slowness: int = 1,
        off_guard: bool = False,
        exposed: bool = False,
        fails: tuple[str, ...] = (),
    ) -> None:
        self.name = name
        self.bonuses = tuple([Bonus(b.to, b.value, b.sides, b.edge, b.kind, b.only, name) for b in bonuses])
        self.incapacitates = incapacitates
        self.slows = slowness
        self.off_guard = off_guard
        self.exposed = exposed
        self.fails = fails

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        apply_to_attack(fight, strike, self.bonuses)

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        apply_to_defense(fight, strike, self.bonuses)
        if self.off_guard:
            strike.lose_dexterity(self.name)
        if self.exposed and strike.melee:
            strike.certain = self.name

    def before_check(self, fight: Fight, roll: Roll) -> None:
        apply_to_check(fight, roll, self.bonuses)
        if roll.kind == "save" and roll.ability in self.fails:
            roll.doomed = self.name


def by_name(*conditions: Condition) -> dict[str, Rule]:
    return {condition.name: condition for condition in conditions}


def lose_first_round(fight: Fight, creature: Creature) -> None:
    fight.add_effect(creature, Effect(SURPRISED, ends=Ends.ROUND_END))


def hold_the_surprised(fight: Fight) -> None:
    """As a fight opens."""
    for creature in fight.creatures:
        if creature.has(SURPRISED):
            lose_first_round(fight, creature)
