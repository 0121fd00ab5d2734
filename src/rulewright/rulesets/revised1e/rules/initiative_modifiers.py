"""What is added to the d10 of initiative."""

from __future__ import annotations

from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.movement import speed_of
from rulewright.rulesets.revised1e.rules import declaring, speeds
from rulewright.rulesets.revised1e.rules.actions import HalfMoveAndAttack
from rulewright.rulesets.revised1e.rules.declaring import Costs, Maneuver
from rulewright.rulesets.revised1e.rules.weapons import change_hands

CHARGED: Final = "_charged"
SOONER_IF_CHARGED: Final = 2
_SITUATIONS: Final = {
    "hasted": -2,
    "slowed": 2,
    "higher ground": -1,
    "wading": 2,
    "slippery ground": 2,
    "deep water": 4,
    "hindered": 3,
    "foreign environment": 6,
    CHARGED: -SOONER_IF_CHARGED,
}


def costs_of(fight: Fight, creature: Creature, maneuver: Maneuver | None) -> Costs:
    action = declaring.declared_action(creature)
    feet = declaring.feet_to_cover(fight, creature, action)
    costs = declaring.move_cost(fight, feet, speed_of(creature)) if feet > 0 else []
    only_moves = feet > 0 and 2 * feet > speed_of(creature) and HalfMoveAndAttack.id in fight.rules.switches
    if action is not None and (not only_moves or maneuver is not None):
        costs += change_hands(fight, creature, action)
        costs.append((declaring.name_of(action), speeds.segments_for(fight, creature, action)))
    if maneuver is not None:
        costs = maneuver.costs(fight, creature, costs)
    for effect in creature.effects:
        if effect.name in _SITUATIONS:
            costs.append((effect.name.lstrip("_"), _SITUATIONS[effect.name]))
    for bonus in creature.sheet.bonuses:
        if bonus.only == "initiative" and not bonus.sides and bonus.value:
            costs.append((bonus.source, -bonus.value))
    return costs
