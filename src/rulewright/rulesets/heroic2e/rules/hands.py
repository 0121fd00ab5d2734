"""What a creature holds: the weapon that it last attacked with, and a shield if that leaves a hand free."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import MakeAttack, next_attack, unaffordable
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike, new_roll
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Cost
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.luck import luck_of, spend_luck
from rulewright.rulesets.heroic2e.rules.stats import fact, turn_aside

# Keys of `Sheet.facts`.
SHIELD: Final = "shield"
SHIELD_AC: Final = "shield's AC"
SHIELD_PLUS: Final = "shield's magic"
ARMED: Final = "armed"
"""Its weapons are the table's, and its last routine is its bare hands."""

IN_HAND: Final = declare("routine in hand", Reset.FIGHT, Audience.NOBODY)
DROPPED: Final = "dropped "
BROKEN: Final = "broken "
PARRY: Final = Topic("parry", "Spend 1 luck to parry the hit?")
_BREAK_DC: Final = 6


def lost(creature: Creature, item: str) -> str:
    """The effect that says that the item is dropped or broken, or nothing."""
    for effect in creature.effects:
        name = effect.name
        if name.endswith(item) and (name == DROPPED + item or name == BROKEN + item):
            return name
    return ""


def in_hand(creature: Creature) -> Attack | None:
    """None for one with printed attacks only."""
    if not fact(creature, ARMED):
        return None
    routines = creature.sheet.routines
    weapon = routines[creature.get(IN_HAND)].attacks[0]
    return routines[-1].attacks[0] if lost(creature, weapon.name) else weapon


def holds(creature: Creature, tag: str) -> bool:
    weapon = in_hand(creature)
    return weapon is not None and tag in weapon.tags


def bears_shield(creature: Creature) -> bool:
    return fact(creature, SHIELD) > 0 and not lost(creature, SHIELD) and not holds(creature, "two-handed")


def shield_bonus(creature: Creature) -> int:
    return fact(creature, SHIELD_AC) if bears_shield(creature) else 0


def weapon_guard(weapon: Attack) -> int:
    return 1 if "guard 1" in weapon.tags else 2 if "guard 2" in weapon.tags else 0


def magic_plus(weapon: Attack) -> int:
    return sum([value for source, value in weapon.parts if source == "magic"])


def break_check(fight: Fight, creature: Creature, item: str, tags: frozenset[str], plus: int) -> None:
    """No state of its owner's bears on it, so the roll meets only luck."""
    roll = new_roll(creature, "check", "", _BREAK_DC, f"{item} break")
    if "poor" in tags and not plus:
        roll.disadvantage("poor quality")
    if "fine" in tags or plus:
        roll.advantage("magic" if plus else "fine quality")
    roll.add(plus, "magic")
    rolls.throw(fight, roll)
    fight.add_effect(creature, Effect((DROPPED if roll.success else BROKEN) + item))
    fight.emit(events.LOSES_ITEM, creature, roll.success, item)
    if plus and not roll.success:
        fight.emit(events.WILD_MAGIC)


class InPlaceOfAttack(Command):
    """Takes one attack of a routine, and leaves the rest."""

    def replaced(self, creature: Creature) -> MakeAttack | None:
        return next_attack(creature, creature)

    def lacks_time(self, fight: Fight, creature: Creature) -> str:
        attack = self.replaced(creature)
        return unaffordable(fight, creature, Cost.ACTION if attack is None else attack.cost(creature))

    def pay(self, fight: Fight, creature: Creature) -> None:
        attack, target = self.replaced(creature), creature.target
        if attack is None:
            fight.rules.actions.spend(creature, Cost.ACTION)
        else:
            attack.pay(fight, creature)
            creature.target = target


class PickUp(InPlaceOfAttack):
    def __init__(self, actor: int, item: str) -> None:
        self.actor = actor
        self.item = item

    def replaced(self, creature: Creature) -> MakeAttack | None:
        for number, routine in enumerate(creature.sheet.routines):
            if creature.routine == NOBODY and routine.attacks[0].name == self.item:
                return MakeAttack(self.actor, number, 0, self.actor)
        return next_attack(creature, creature)

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return self.lacks_time(fight, creature)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        self.pay(fight, creature)
        fight.remove_effect(creature, DROPPED + self.item)
        fight.emit(events.PICKS_UP, creature, self.item)

    def words(self, fight: Fight) -> str:
        return f"pick up {self.item}"


def _can_parry(creature: Creature) -> bool:
    weapon = in_hand(creature)
    if weapon is not None:
        return "parry" in weapon.tags
    return any(["parry" in attack.tags for routine in creature.sheet.routines for attack in routine.attacks])


class Parry(Rule):
    id: ClassVar[str] = "heroic2e.trait.parry"
    summary: ClassVar[str] = "With a parrying weapon, 1 luck turns aside a melee hit that is not a natural 19 or 20."
    asks: ClassVar[tuple[Topic, ...]] = (PARRY,)
    reads_margin: bool = True

    def when_hit(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if not (luck_of(fight, target) and strike.melee and strike.natural < 19 and target.able and _can_parry(target)):
            return
        if fight.offer(target, PARRY, True):
            spend_luck(fight, target)
            turn_aside(strike)
            fight.emit(events.PARRIES, target)
