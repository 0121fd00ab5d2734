"""Traits that look at who stands near, and those against spells and death."""

from __future__ import annotations

from typing import Final

from rulewright.engine import rolls
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import SURPRISED, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import ABILITIES, Damage, Ends, Save
from rulewright.rulesets.common.rules.events import APPLIES, STAYS_UP
from rulewright.rulesets.common.rules.traits import dice_after

_RADIANT: Final = frozenset(("radiant",))


def _active(fight: Fight, creature: Creature) -> bool:
    """Not incapacitated. Surprise costs a creature its turn, but does not incapacitate it."""
    if creature.able or not creature.standing:
        return creature.able
    for effect in creature.effects:
        condition = fight.rules.conditions.get(effect.name)
        if effect.name != SURPRISED and condition is not None and condition.incapacitates:
            return False
    return True


def ally_beside(fight: Fight, strike: Strike) -> bool:
    attacker = strike.roller
    for ally in fight.creatures:
        if ally.side == attacker.side and ally is not attacker and _active(fight, ally):
            if fight.space.distance(ally, strike.target) <= 5:
                return True
    return False


def _add_once_a_turn(fight: Fight, strike: Strike, name: str, count: int, sides: int) -> None:
    attacker, used = strike.roller, f"_{name} used"
    if strike.attack.damage and not attacker.has(used):
        fight.add_effect(attacker, Effect(used, ends=Ends.TURN_END, clock=max(fight.active, 0)))
        strike.add_damage(Damage(count, sides, 0, strike.attack.damage[0].kind, True))
        fight.emit(APPLIES, name)


class PackTactics(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if ally_beside(fight, strike):
            strike.advantage("pack tactics")


class MartialAdvantage(Rule):
    def __init__(self, words: list[str]) -> None:
        self.count, self.sides = dice_after(words or ["2d6"], "martial advantage 2d6")

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        if "spell" not in strike.attack.tags and ally_beside(fight, strike):
            _add_once_a_turn(fight, strike, "martial advantage", self.count, self.sides)


class MagicResistance(Rule):
    """Abilities after its name limit it to their saves."""

    def __init__(self, words: list[str]) -> None:
        self.abilities = [word for word in words if word in ABILITIES]

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.magical and (not self.abilities or roll.ability in self.abilities):
            roll.advantage("magic resistance")


class BloodFrenzy(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.melee and strike.target.hp < strike.target.max_hp:
            strike.advantage("blood frenzy")


class UndeadFortitude(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def when_felled(self, fight: Fight, harm: Harm) -> None:
        creature = harm.target
        if harm.critical or harm.includes(_RADIANT):
            return
        if rolls.save(fight, creature, Save("con", 5 + harm.amount)).success:
            fight.rules.wounds.set_vitality(creature, 1)
            fight.emit(STAYS_UP, creature, "undead fortitude")
