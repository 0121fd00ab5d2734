"""Opportunity attacks."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.attacks import strike_at
from rulewright.engine.basic_commands import can_be_targeted, forbidden
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature, can_react, spend_reaction
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, mean_of
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.charm_and_fear import may_harm
from rulewright.rulesets.dnd5e.rules.combat_actions import DISENGAGED, EMPTY_HANDED
from rulewright.rulesets.dnd5e.rules.grappling import is_dragging
from rulewright.rulesets.dnd5e.rules.sight import sees

OPPORTUNITY: Final = Topic("opportunity", "A foe is leaving reach. Make an opportunity attack?")
AGILE: Final = "agile"
FLYBY: Final = "flyby"


def _best_blow(fight: Fight, foe: Creature, mover: Creature) -> Attack | None:
    best: Attack | None = None
    most = -1.0
    for routine in foe.sheet.routines:
        for attack in routine.attacks:
            if attack.normal_range or not fight.space.reaches(foe, foe.place, mover, attack):
                continue
            damage = mean_of(attack.damage)
            if damage > most and not forbidden(fight, foe, routine, attack):
                best, most = attack, damage
    return best


def _can_punish(fight: Fight, foe: Creature, mover: Creature, origin: int, place: int) -> bool:
    if foe.side == mover.side or not can_react(foe):
        return False
    if fight.space.threat(foe, mover, origin) is None or fight.space.threat(foe, mover, place) is not None:
        return False
    if is_dragging(fight, mover, foe):
        return False
    return sees(fight, foe, mover) and may_harm(fight, foe, mover) and not foe.has(EMPTY_HANDED)


def _is_safe(fight: Fight, mover: Creature) -> bool:
    if fight.space.engaged or fight.outcome is not Outcome.UNDECIDED:
        return True
    traits = mover.sheet.traits
    return mover.has(DISENGAGED) or FLYBY in traits or AGILE in traits or not can_be_targeted(mover)


def provokes(fight: Fight, mover: Creature, place: int) -> bool:
    """Whether the way there would draw an opportunity attack."""
    if _is_safe(fight, mover) or OpportunityAttacks.id not in fight.rules.switches:
        return False
    origin = mover.place
    for step in fight.space.path(fight, mover, place):
        for foe in fight.creatures:
            if _can_punish(fight, foe, mover, origin, step):
                return True
        origin = step
    return False


class OpportunityAttacks(Rule):
    id: ClassVar[str] = "dnd5e.base.opportunity-attack"
    summary: ClassVar[str] = "A foe that walks out of reach may be struck once, for a reaction."
    asks: ClassVar[tuple[Topic, ...]] = (OPPORTUNITY,)

    def before_move(self, fight: Fight, mover: Creature, place: int) -> None:
        if _is_safe(fight, mover):
            return
        for foe in fight.creatures:
            if mover.standing and _can_punish(fight, foe, mover, mover.place, place):
                attack = _best_blow(fight, foe, mover)
                if attack is not None and fight.offer(foe, OPPORTUNITY, True):
                    spend_reaction(foe)
                    fight.emit(events.OPPORTUNITY_ATTACK, mover, foe)
                    strike_at(fight, foe, mover, attack, "opportunity")
