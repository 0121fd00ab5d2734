"""Traits that any edition's creatures may have."""

from __future__ import annotations

import re
from typing import Final, TypeVar

from rulewright.dice.sums import DICE, read_die
from rulewright.engine.chance import HEALING
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Status
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import heal
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import TraitMaker
from rulewright.engine.sheet import Damage
from rulewright.errors import InputError
from rulewright.rulesets.common.rules.events import BOTH_ATTACKS_HIT, DOES_NOT_REGENERATE
from rulewright.tactics.regenerators import TORCHES, has_torches

SCORCHED: Final = "scorched"
_PAWED: Final = declare("pawed", Reset.FIGHT, Audience.NOBODY)
_R = TypeVar("_R", bound=Rule)


def trait_of(creature: Creature, kind: type[_R]) -> _R | None:
    for rule in creature.hooks.rules:
        if isinstance(rule, kind):
            return rule
    return None


def number_after(words: list[str], example: str, default: int = 0) -> int:
    """The whole number that follows a trait's name."""
    if words and words[0].isdecimal() and len(words[0]) < 5:
        return int(words[0])
    if words or not default:
        raise InputError(f"it needs a whole number, as in '{example}'.")
    return default


def dice_after(words: list[str], example: str) -> tuple[int, int]:
    """The count and sides that follow a trait's name; a flat number is that many dice of one side."""
    if not (words and re.fullmatch(DICE, words[0], re.A)):
        return number_after(words, example), 1
    count, sides = read_die(words[0])
    return number_after([str(count)], example), number_after([str(sides or 1)], example)


class Label(Rule):
    """A trait that does nothing of itself: other rules look for it."""

    def __init__(self, words: list[str]) -> None:
        pass


class Rating(Rule):
    """A trait that is only a number, which other rules look up."""

    def __init__(self, name: str, example: int, words: list[str], default: int = 0) -> None:
        self.name = name
        self.number = number_after(words, f"{name} {example}", default)


def rating_of(creature: Creature, name: str, default: int = 0) -> int:
    found = 0
    for rule in creature.hooks.rules:
        if isinstance(rule, Rating) and rule.name == name:
            found = max(found, rule.number)
    return found or default


class Regeneration(Rule):
    """`regeneration 10 acid fire`: damage of a listed type stops it for a turn."""

    def __init__(self, words: list[str]) -> None:
        self.count, self.sides = dice_after(words, "regeneration 10 acid fire")
        self.stopped_by = frozenset(words[1:])

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        if harm.includes(self.stopped_by):
            fight.add_effect(harm.target, Effect(SCORCHED))

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.has(SCORCHED):
            fight.remove_effect(creature, SCORCHED)
            fight.emit(DOES_NOT_REGENERATE, creature)
        elif creature.status is Status.UP:
            self.regenerate(fight, creature)

    def regenerate(self, fight: Fight, creature: Creature) -> None:
        if creature.hp < creature.max_hp:
            rolled = self.sides > 1
            amount = fight.chance.total(creature.index, HEALING, self.count, self.sides) if rolled else self.count
            heal(fight, creature, amount)


class Tenacious(Regeneration):
    """A troll's: at 0 it is only down, and dies if it then starts a turn unable to regenerate."""

    def returns_unless(self, fight: Fight, creature: Creature) -> frozenset[str] | None:
        for foe in fight.opposing(creature):
            if foe.standing and has_torches(foe, self.stopped_by):
                return None
        return None if creature.has(SCORCHED) else self.stopped_by

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        super().after_damage(fight, harm)
        fight.shifted = True

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        if not harm.target.sheet.character:
            fight.rules.dying.knock_out(fight, harm.target)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.status is Status.UP:
            super().start_of_turn(fight, creature)
        elif creature.has(SCORCHED):
            fight.rules.dying.kill(fight, creature)
        else:
            self.regenerate(fight, creature)


class BearHug(Rule):
    """`bear hug 2d6 paw`: more damage when two such blows hit one foe in a turn. With no name, they are claws."""

    def __init__(self, words: list[str]) -> None:
        dice, _, plus = words[0].partition("+") if words else ("", "", "")
        count, sides = dice_after([dice], "bear hug 2d6")
        self.damage = Damage(count, sides, number_after([plus or "0"], "bear hug 2d6"), "bludgeoning", True)
        self.attack = " ".join(words[1:]) or "claw"

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        creature, mark = strike.roller, strike.target.index + 1
        if fight.active == creature.index and self.attack in strike.attack.name.lower():
            both = creature.get(_PAWED) == mark
            creature.set(_PAWED, 0 if both else mark)
            if both:
                fight.emit(BOTH_ATTACKS_HIT, self.attack)
                strike.add_damage(self.damage)

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        creature.set(_PAWED, 0)


SHARED_TRAITS: Final[dict[str, TraitMaker]] = {
    "note": Label,
    "bear hug": BearHug,
    "fearless": Label,
    "helmet": Label,
    "leader": Label,
    "mindless": Label,
    "no helmet": Label,
    "regeneration": Regeneration,
    TORCHES: Label,
    "troll regeneration": Tenacious,
}
