"""Weighs what a creature could do with its action."""

from __future__ import annotations

from typing import Final

from rulewright.engine.basic_commands import TENDED, GiveAid, MakeAttack, UsePower, can_give_aid, forbidden, usable_form
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.movement import feet_left
from rulewright.engine.sheet import Attack, Cost, Power, Routine
from rulewright.engine.use import special_of
from rulewright.tactics import estimates
from rulewright.tactics.targets import is_fair_game, is_lulled

_SHOOTING_IN_MELEE: Final = 0.6
_LONG_RANGE: Final = 0.6
_INTO_DANGER: Final = 0.3
"""For one that fights best from afar, and would have to go near."""
_THRIFT: Final = {"save": 0.35, "normal": 0.85, "all": 1.2}
_MAX_AIMS: Final = 4
OPENER: Final = "opener"
"""The tag of a bonus power that improves the turn's action, and so goes before it."""


def thrift(creature: Creature) -> float:
    """What the worth of something that can run out is multiplied by."""
    return _THRIFT[creature.sheet.spending]


def worth_spending(fight: Fight, creature: Creature) -> bool:
    """Whether enough of the fight is left for what can run out. Only characters think of the next one."""
    if creature.sheet.spending == "all" or not creature.sheet.character:
        return True
    work, pace = 0, 0.0
    for other in fight.creatures:
        if other.side != creature.side:
            work += other.hp if other.standing else 0
        elif other.able:
            pace += estimates.threat(other)
    return 3 * creature.hp <= creature.max_hp or work * thrift(creature) > pace


class Option:
    """A command that can be given once the creature is within `reach` of `aim`."""

    def __init__(self, worth: float, command: Command, aim: Creature, reach: int, uses: Routine | Power | None) -> None:
        self.worth = worth
        self.command = command
        self.aim = aim
        self.reach = reach
        self.uses = uses

    def is_at_hand(self, fight: Fight, creature: Creature) -> bool:
        uses = self.uses
        if isinstance(uses, Routine):
            return fight.space.reaches(creature, creature.place, self.aim, uses.attacks[0])
        return self.aim is creature or fight.space.in_range(creature, creature.place, self.aim, self.reach)


def better(one: Option | None, other: Option | None) -> Option | None:
    return other if one is None or (other is not None and other.worth > one.worth) else one


def _can_reach(fight: Fight, creature: Creature, aim: Creature, reach: int, feet: int) -> bool:
    if aim is creature:
        return True
    space = fight.space
    if reach <= 0 or space.distance(creature, aim) > reach + feet:
        return False
    if not space.is_map or space.in_range(creature, creature.place, aim, reach):
        return True
    return feet > 0 and space.in_range(creature, space.toward(fight, creature, aim, reach, feet), aim, reach)


def _can_strike(fight: Fight, creature: Creature, aim: Creature, attack: Attack, feet: int) -> bool:
    space = fight.space
    if space.reaches(creature, creature.place, aim, attack):
        return True
    if feet <= 0 or space.distance(creature, aim) > max(5, attack.reach) + feet:
        return False
    return space.reaches(creature, space.toward(fight, creature, aim, attack.reach, feet), aim, attack)


def best_routine(fight: Fight, creature: Creature, target: Creature, feet: int) -> Option | None:
    """`feet` is how far the creature may move first."""
    best: Option | None = None
    for number, routine in enumerate(creature.sheet.routines):
        first = routine.attacks[0]
        if forbidden(fight, creature, routine, first) or not _can_strike(fight, creature, target, first, feet):
            continue
        worth = estimates.of_routine(fight, routine, target)
        distance = fight.space.distance(creature, target)
        if first.normal_range and distance <= 5:
            worth *= _SHOOTING_IN_MELEE
        elif first.normal_range and distance > first.normal_range:
            worth *= _LONG_RANGE
        elif not first.normal_range and distance > max(5, first.reach) and estimates.keeps_away(creature):
            worth *= _INTO_DANGER
        if best is None or worth > best.worth:
            command = MakeAttack(creature.index, number, 0, target.index)
            if not command.objection(fight, creature):
                best = Option(worth, command, target, first.reach, routine)
    return best


def _sustains(fight: Fight, caster: Creature) -> bool:
    for bearer in fight.creatures:
        for effect in bearer.effects:
            if effect.parent and effect.source == caster.index and bearer.standing:
                if effect.parent == fight.rules.casting.concentration:
                    return True
    return False


def _allies_to_help(fight: Fight, creature: Creature, power: Power) -> list[Creature]:
    if not power.reach:
        return [creature]
    heals, imposed = power.heal is not None and not power.temporary, power.imposed
    allies: list[Creature] = []
    for ally in fight.creatures:
        if ally.side != creature.side or ally.presence is not Presence.HERE:
            continue
        if (3 * ally.hp <= ally.max_hp or ally.status is not Status.UP) if heals else ally.standing:
            if heals or imposed is None or not ally.has(imposed.name):
                allies.append(ally)
                if not heals and power.targets > 3 and fight.space.engaged:
                    # It takes them all, whichever it is aimed at.
                    break
    return allies


def _distinct_foes(fight: Fight, creature: Creature, target: Creature) -> list[Creature]:
    """Like creatures in one place are as good an aim as each other."""
    aims = [target]
    for other in fight.creatures:
        if len(aims) < _MAX_AIMS and other.side != creature.side and other.able:
            like = False
            for aim in aims:
                like = like or (aim.sheet is other.sheet and aim.place == other.place and aim.able)
            if not like and is_fair_game(creature, other):
                aims.append(other)
    return aims


def _waking(fight: Fight, power: Power, caught: list[Creature]) -> float:
    """What it costs to bring lulled foes, other than the one aimed at, back into the fight."""
    cost = 0.0
    for other in caught[1:]:
        if other.effects and is_lulled(fight, other):
            damage = estimates.of_harmful(fight, power, [other])
            cost += damage + 2 * estimates.threat(other) if damage < other.hp else 0.0
    return cost


def _weigh(fight: Fight, creature: Creature, power: Power, aim: Creature, caught: list[Creature]) -> float:
    # With no map, a power takes only the side that it is aimed at.
    mixed = fight.space.is_map and len(caught) > 1
    if power.helpful:
        worth = estimates.of_helpful(fight, power, [c for c in caught if c.side == creature.side] if mixed else caught)
    else:
        worth = estimates.of_harmful(fight, power, [c for c in caught if c.side != creature.side] if mixed else caught)
        if mixed:
            worth -= 2 * estimates.of_harmful(fight, power, [c for c in caught if c.side == creature.side])
        if power.damage and len(caught) > 1:
            worth -= _waking(fight, power, caught)
        if power.reach < 30 and fight.space.distance(creature, aim) > power.reach and estimates.keeps_away(creature):
            worth *= _INTO_DANGER
    special = special_of(power)
    if special is not None:
        worth = special.worth(fight, creature, power, caught, worth)
    return worth * thrift(creature) if power.spends and not power.recharge else worth


def _picks_targets(power: Power) -> bool:
    if power.shape or power.affects or (power.imposed is not None and not power.damage):
        return True
    special = special_of(power)
    return special is not None and special.picks_targets


def _ally_is_down(fight: Fight, creature: Creature) -> bool:
    for ally in fight.creatures:
        if ally.side == creature.side and (ally.status is Status.DYING or ally.status is Status.STABLE):
            return True
    return False


def best_power(
    fight: Fight, creature: Creature, target: Creature | None, cost: Cost, feet: int, opening: bool = False
) -> Option | None:
    """With `opening`, only what should come before the action: an opener, or healing while an ally is down."""
    best: Option | None = None
    foes: list[Creature] = []
    spending: bool | None = None
    for number, known in enumerate(creature.sheet.powers):
        if known.cost is not cost or (
            fight.outcome is not Outcome.UNDECIDED and (known.heal is None or known.temporary)
        ):
            continue
        heals = known.heal is not None and not known.temporary
        if opening and OPENER not in known.tags and not (heals and _ally_is_down(fight, creature)):
            continue
        if known.spends and not (heals or known.recharge):
            if spending is None:
                spending = worth_spending(fight, creature)
            if not spending:
                continue
        form = usable_form(fight, creature, known)
        if form < 0 or (known.concentration and _sustains(fight, creature)):
            continue
        if known.helpful:
            aims = _allies_to_help(fight, creature, known)
        elif target is None:
            continue
        elif _picks_targets(known):
            aims = foes = foes or _distinct_foes(fight, creature, target)
        else:
            aims = [target]
        power = known.form(form)
        for aim in aims:
            if aim.status is Status.DEAD or not _can_reach(fight, creature, aim, power.reach, feet):
                continue
            caught = [aim]
            if power.shape or power.targets > 1:
                caught = fight.space.caught(fight, creature, power, aim)
                if not power.shape:
                    caught = [c for c in caught if c is aim or _can_reach(fight, creature, c, power.reach, 0)]
            worth = _weigh(fight, creature, power, aim, caught)
            if worth > 0 and (best is None or worth > best.worth):
                command = UsePower(creature.index, number, [each.index for each in caught], form)
                if not command.objection(fight, creature):
                    best = Option(worth, command, aim, power.reach, known)
    return best


def _will_be_healed(fight: Fight, helper: Creature, patient: Creature) -> bool:
    """Whether an ally that can heal it acts between now and its turn."""
    steps = fight.steps
    for step in steps[fight.cursor :] + steps[: fight.cursor]:
        if step.who == patient.index:
            break
        healer = fight.creatures[step.who] if step.starts_turn and step.who >= 0 else helper
        if healer is not helper and healer.side == patient.side and healer.able:
            for power in healer.sheet.powers:
                if power.heal is not None and not power.temporary and usable_form(fight, healer, power) >= 0:
                    if power.reach and fight.space.in_range(healer, healer.place, patient, power.reach):
                        return True
    return False


def first_aid(fight: Fight, creature: Creature) -> Option | None:
    """In a fight, only for an ally that is near death, can be reached this turn, and has had none this round."""
    for ally in fight.creatures:
        if ally.status is not Status.DYING or ally.side != creature.side or ally.presence is not Presence.HERE:
            continue
        fighting = fight.outcome is Outcome.UNDECIDED
        if can_give_aid(creature) and fight.rules.dying.wants_aid(fight, ally, fighting):
            if fighting and _will_be_healed(fight, creature, ally):
                continue
            if not fighting or (
                not ally.has(TENDED) and _can_reach(fight, creature, ally, 5, feet_left(fight, creature))
            ):
                return Option(estimates.of_first_aid(), GiveAid(creature.index, ally.index), ally, 5, None)
    return None
