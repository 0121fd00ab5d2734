"""What the special attacks share: taking the place of an attack, the touch, and the opposed roll."""

from __future__ import annotations

from typing import Final

from rulewright.engine import rolls
from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import MakeAttack, forbidden, next_attack, out_of_reach, unaffordable
from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.sheet import Attack, Cost, Damage, Routine
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.ability_scores import printed_modifier
from rulewright.rulesets.dnd35.rules.actions import TargetedAction
from rulewright.rulesets.dnd35.rules.stats import NATURAL_REACH, SIZE_MODIFIERS, base_attack

_TIE: Final = Purpose("tie-break")


def bare_handed(creature: Creature, name: str, penalty: int = 0, touch: bool = False) -> Attack:
    """An attack with no weapon and no damage."""
    strength, size = printed_modifier(creature, "str"), SIZE_MODIFIERS[creature.sheet.size]
    parts = [("BAB", base_attack(creature) + penalty), ("STR", strength), ("size", size)]
    bonus = base_attack(creature) + penalty + strength + size
    reach = max(5, creature.sheet.facts.get(NATURAL_REACH, 5))
    return Attack(name, bonus, (), 21, reach=reach, touch=touch, parts=tuple([part for part in parts if part[1]]))


def touches(fight: Fight, creature: Creature, target: Creature, name: str, penalty: int) -> bool:
    return strike_at(fight, creature, target, bare_handed(creature, name, penalty, True), "touch").success


def attack_roll(fight: Fight, creature: Creature, target: Creature, attack: Attack) -> Strike:
    """Set up with the attacker's modifiers, for a roll that is not against the target's AC."""
    strike = Strike(creature, target, attack)
    for rule in creature.hooks.before_attack:
        rule.before_attack(fight, strike)
    return strike


def wins(fight: Fight, one: Roll, other: Roll) -> bool:
    """Of two rolls that have been made. A tie goes to the higher modifier, and then is an even chance."""
    if one.total != other.total:
        return one.total > other.total
    if one.bonus != other.bonus:
        return one.bonus > other.bonus
    face = fight.chance.die(one.roller.index, _TIE, 2)
    fight.emit(events.DEAD_HEAT, face, one.roller)
    return face == 2


def opposed(fight: Fight, one: Roll, other: Roll) -> bool:
    """Makes both checks, and says whether the first wins. By how much is not to be read off them."""
    rolls.oppose(fight, one, other)
    return wins(fight, one, other)


def deal(fight: Fight, source: Creature, target: Creature, damage: Damage, tags: frozenset[str]) -> None:
    """Damage from a body or a weapon, with no attack roll of its own."""
    harm = Harm(target, source)
    harm.tags = tags | {damage.kind}
    harm.add(max(1, roll_damage(fight, source, damage)), damage.kind)
    inflict(fight, harm)


class InPlaceOfAttack(TargetedAction):
    """Takes the next melee attack of the turn, at that attack's penalty."""

    def swing(self, fight: Fight, creature: Creature) -> MakeAttack | None:
        swing = next_attack(creature, fight.creatures[self.target])
        return None if swing is None or creature.sheet.routines[swing.routine].attacks[0].normal_range else swing

    def weapon(self, fight: Fight, creature: Creature) -> Attack:
        swing = self.swing(fight, creature)
        if swing is None:
            return bare_handed(creature, "bare hands")
        return creature.sheet.routines[swing.routine].attacks[swing.attack]

    def unpaid(self, fight: Fight, creature: Creature) -> str:
        swing = self.swing(fight, creature)
        return unaffordable(fight, creature, Cost.ACTION if swing is None else swing.cost(creature))

    def unready(self, fight: Fight, creature: Creature, attack: Attack) -> str:
        target = fight.creatures[self.target]
        return (
            ("that needs another creature" if target is creature else "")
            or self.unpaid(fight, creature)
            or forbidden(fight, creature, Routine((attack,)), attack)
            or out_of_reach(fight, creature, target, attack.reach, attack)
        )

    def pay(self, fight: Fight, creature: Creature) -> int:
        """Returns the penalty."""
        swing = self.swing(fight, creature)
        if swing is None:
            fight.rules.actions.spend(creature, Cost.ACTION)
            return 0
        attack = swing.pay(fight, creature)
        if "natural" in attack.tags:
            # Claws and teeth give no further attacks to trade.
            creature.routine, creature.swung = NOBODY, 0
            return 0
        return min(0, attack.bonus - creature.sheet.routines[swing.routine].attacks[0].bonus)
