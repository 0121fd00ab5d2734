"""Fear, and what position and circumstance do to an attack."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Ends
from rulewright.rulesets.adnd.rules.spells import spell_conditions
from rulewright.rulesets.common.rules.morale import flee
from rulewright.rulesets.heroic2e.rules import encumbrance, events, mounts, sight
from rulewright.rulesets.heroic2e.rules.warriors import DISEASED, Disease

FRIGHTENED: Final = "frightened"
PANICKED: Final = "panicked"
_SHOCKED: Final = "shocked"


class Frightened(Rule):
    """What the frightened do is the GM's to say."""

    def imposed(self, fight: Fight, creature: Creature) -> None:
        fear = creature.effect(FRIGHTENED)
        if fear is not None and not fear.magical and "steely nerve" in creature.sheet.traits:
            fight.remove_effect(creature, FRIGHTENED)
            fight.emit(events.NOT_AFRAID, creature)


class Panicked(Rule):
    def imposed(self, fight: Fight, creature: Creature) -> None:
        if "steely nerve" in creature.sheet.traits:
            fight.remove_effect(creature, PANICKED)
            fight.add_effect(creature, Effect(_SHOCKED, ends=Ends.TURN_END, clock=creature.index))
            fight.emit(events.ONLY_SHOCKED, creature)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature.able and creature.hooks.slowness:
            fight.remove_effect(creature, PANICKED)
            flee(fight, creature)


class Situation(Rule):
    id: ClassVar[str] = "heroic2e.conditions"
    summary: ClassVar[str] = "What range, height, and being prone, held, hidden and the like do."

    def conditions(self) -> dict[str, Rule]:
        conditions = spell_conditions()
        conditions.update(mounts.conditions())
        conditions[sight.INVISIBLE] = sight.Invisible()
        conditions[sight.HIDDEN] = sight.Hidden()
        conditions[sight.BEHIND] = sight.Behind()
        conditions[FRIGHTENED] = Frightened()
        conditions[PANICKED] = Panicked()
        conditions[DISEASED] = Disease()
        conditions[encumbrance.ENCUMBERED] = encumbrance.Encumbered([])
        conditions[encumbrance.HEAVILY_ENCUMBERED] = encumbrance.HeavilyEncumbered([])
        conditions[encumbrance.OVERLOADED] = encumbrance.Overloaded([])
        return conditions

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        attack = strike.attack
        if not attack.normal_range:
            if strike.roller.height > strike.target.height:
                strike.add(1, "higher ground")
            return
        feet = fight.space.distance(strike.roller, strike.target)
        if feet > attack.normal_range:
            # Medium range ends half way from short to long.
            medium = 2 * feet <= attack.normal_range + attack.reach
            strike.add(-2 if medium else -5, "medium range" if medium else "long range")
