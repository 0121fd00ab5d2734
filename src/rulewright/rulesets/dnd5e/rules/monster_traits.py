"""Monster traits that change a roll, a blow or a wound."""

from __future__ import annotations

from dataclasses import replace

from rulewright.engine import rolls
from rulewright.engine.attacks import impose
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import UNCONSCIOUS
from rulewright.engine.fight import Fight
from rulewright.engine.ground import SUNLIGHT
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Damage, Imposed, Save
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.wounds import is_bloodied
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.sight import HEARING, SIGHT, is_by_sight


class SunlightSensitivity(Rule):
    """With `checks` or `saves` after its name, it hinders all of those too."""

    def __init__(self, words: list[str]) -> None:
        self.rolls = [word.removesuffix("s") for word in words]

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if fight.get(SUNLIGHT):
            strike.disadvantage(SUNLIGHT.name)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if fight.get(SUNLIGHT) and (roll.kind in self.rolls or (roll.skill == "perception" and is_by_sight(roll))):
            roll.disadvantage(SUNLIGHT.name)


def _has_other_dice(swarm: Creature) -> bool:
    return any([trait.startswith("damage becomes ") for trait in swarm.sheet.traits])


class Swarm(Rule):
    """Its lower damage is half the dice, unless `damage becomes` says otherwise."""

    def __init__(self, words: list[str]) -> None:
        pass

    def before_healing(self, fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        fight.emit(events.SWARM_GAINS_NOTHING, creature)
        return 0

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        damage = strike.attack.damage
        if damage and is_bloodied(strike.roller) and not _has_other_dice(strike.roller):
            first = damage[0]
            thinned = Damage((first.count + 1) // 2, first.sides, first.plus, first.kind)
            strike.attack = replace(strike.attack, damage=(thinned, *damage[1:]))


class KeenSenses(Rule):
    """`keen hearing and smell`."""

    def __init__(self, words: list[str]) -> None:
        self.senses = frozenset(words)

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.skill == "perception" and (roll.at_stake not in (SIGHT, HEARING) or roll.at_stake in self.senses):
            roll.advantage("keen senses")


class AnimatedByMagic(Rule):
    """Dispel magic may stop it for a minute."""

    def __init__(self, words: list[str]) -> None:
        pass

    def resists_power(self, fight: Fight, use: Use, target: Creature) -> bool:
        if use.power.name == "dispel magic":
            if not rolls.make(
                fight, rolls.saving(fight, target, Save("con", use.power.dc), use.user, UNCONSCIOUS)
            ).success:
                impose(fight, use.user, target, Imposed(UNCONSCIOUS, 10))
        return False
