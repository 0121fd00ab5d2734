"""What position and circumstance do to an attack, and the list of maneuvers."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.basic_commands import MakeAttack
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import inflict
from rulewright.engine.effects import NOBODY, PRONE, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import MOUNTED
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Ends, Routine
from rulewright.rulesets.adnd.rules.mounts import Ridden, Rider
from rulewright.rulesets.adnd.rules.spells import spell_conditions
from rulewright.rulesets.common.rules.conditions import Condition, by_name
from rulewright.rulesets.common.rules.falling import impact
from rulewright.rulesets.common.rules.saddle import RIDDEN
from rulewright.rulesets.revised1e.rules import charging, contests, events, grappling, movement, parry, subdual
from rulewright.rulesets.revised1e.rules.declaring import BRACED, Costs, Maneuver, declared_action
from rulewright.rulesets.revised1e.rules.speeds import length_of
from rulewright.rulesets.revised1e.rules.tables import is_trained
from rulewright.rulesets.revised1e.rules.weapons import BEHIND, from_behind

_HIGHER: Final = "higher ground"
_SLOW_GOING: Final = ("wading", "slippery ground", "deep water", "hindered", "foreign environment")
_FIRST_TARGET: Final = "_first target"
_SPREAD: Final = Topic("spread", "Spread this round's attacks over several foes?")


class Behind(Rule):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        from_behind(strike, 2)


class Mounted(Rider):
    def after_attacked(self, fight: Fight, strike: Strike) -> None:
        rider = strike.target
        if strike.natural != 20 or not strike.success or not strike.melee or not rider.standing:
            return
        if length_of(strike.attack) < (3 if strike.roller.has(MOUNTED) else 10):
            return
        if is_trained(rider, "riding") and rolls.check(fight, rider, "wis", 0, "riding").success:
            fight.emit(events.KEEPS_SADDLE, rider)
            return
        fight.remove_effect(rider, MOUNTED)
        fight.add_effect(rider, Effect(PRONE))
        fight.emit(events.UNHORSED, rider)
        inflict(fight, impact(fight, rider, 1, 3))


class Situation(Rule):
    id: ClassVar[str] = "revised1e.conditions"
    summary: ClassVar[str] = "What range, height, the saddle, and being prone, stunned or held do to an attack."

    def conditions(self) -> dict[str, Rule]:
        named = by_name(*[Condition(name) for name in (*_SLOW_GOING, "hidden", "fatigued", "exhausted", "diseased")])
        return {**named, **spell_conditions(), BEHIND: Behind(), MOUNTED: Mounted(), RIDDEN: Ridden()}

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        attacker, short = strike.roller, strike.attack.normal_range
        if short:
            distance = fight.space.distance(attacker, strike.target)
            if distance > 2 * short:
                strike.add(-5, "long range")
            elif distance > short:
                strike.add(-2, "medium range")
        elif attacker.height > strike.target.height:
            strike.add(1, _HIGHER)


class Spreading(Maneuver):
    verb: ClassVar[str] = "spread"
    name: ClassVar[str] = "spreading attacks"
    topic: ClassVar[Topic | None] = _SPREAD

    def refuses(self, fight: Fight, creature: Creature, foe: Creature | None) -> str:
        for routine in creature.sheet.routines:
            if len(routine.attacks) > 1:
                return ""
        return "it has only one attack"

    def costs(self, fight: Fight, creature: Creature, usual: Costs) -> Costs:
        action = declared_action(creature)
        melee = isinstance(action, Routine) and not action.attacks[0].normal_range
        return [*usual, ("several targets", 1)] if melee else usual


class FirstTarget(Rule):
    """Further attacks keep to the first one's target while it stands, unless they were declared as spread."""

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        effect = creature.effect(_FIRST_TARGET)
        if effect is None or not isinstance(command, MakeAttack) or command.routine != creature.routine:
            return ""
        first, target = fight.creatures[effect.source], fight.creatures[command.target]
        if target is first or not first.standing:
            return ""
        if not creature.has(Spreading.name):
            return f"{creature.name} did not declare 'spread', so its attacks keep to {first.name}"
        # Two targets 45 degrees apart are about three quarters as far from each other as from the attacker.
        space = fight.space
        further = max(space.distance(creature, first), space.distance(creature, target))
        if 4 * space.distance(first, target) > max(20, 3 * further):
            return f"{target.name} is outside the field of fire that takes in {first.name}"
        return ""


class Maneuvers(Rule):
    id: ClassVar[str] = "revised1e.manoeuvres"
    summary: ClassVar[str] = "Parry, charge, withdraw, flee, sprint, subdue, grapple, rush, overrun and spread attacks."
    asks: ClassVar[tuple[Topic, ...]] = (
        parry.TOPICS
        + charging.TOPICS
        + movement.TOPICS
        + contests.TOPICS
        + grappling.TOPICS
        + subdual.TOPICS
        + (_SPREAD,)
    )

    def conditions(self) -> dict[str, Rule]:
        maneuvers: list[Maneuver] = [
            *(parry.Parrying(), charging.Charging(), movement.Withdrawing(), movement.Fleeing(), subdual.Subduing()),
            *(Spreading(), contests.Rushing(), contests.Overrunning(), movement.Sprinting(), movement.Sneaking()),
            movement.Climbing(),
        ]
        conditions = grappling.conditions()
        for maneuver in maneuvers:
            conditions[maneuver.name] = maneuver
        return {
            **conditions,
            BRACED: charging.Braced(),
            subdual.BATTERED: subdual.HasSubdualDamage(),
            _FIRST_TARGET: FirstTarget(),
        }

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        if attacker.routine != NOBODY and len(fight.creatures) > 2 and fight.active == attacker.index:
            first = attacker.effect(_FIRST_TARGET)
            if first is None or not fight.creatures[first.source].standing:
                fight.add_effect(attacker, Effect(_FIRST_TARGET, strike.target.index, ends=Ends.ROUND_END))
