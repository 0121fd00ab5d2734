"""Weighs what a creature could do with its action."""

from __future__ import annotations

from typing import Final

from rulewright.engine.basic_commands import (
    TENDED,
    GiveAid,
    MakeAttack,
    UsePower,
    can_be_targeted,
    can_give_aid,
    forbidden,
    unusable,
    usable_form,
)
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.effects import is_bookkeeping
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.movement import feet_left
from rulewright.engine.powers import FOR_THE_DEAD, NOT_IN_A_FIGHT, SPARES_ALLIES, UNAIMED, can_affect
from rulewright.engine.sheet import Attack, Cost, Power, Routine, mean_of
from rulewright.engine.use import special_of
from rulewright.tactics import estimates
from rulewright.tactics.areas import ways_to_lay
from rulewright.tactics.levels import EXPERT, level_of
from rulewright.tactics.targets import is_fair_game, is_lulled, passes_over
from rulewright.tactics.teamwork import able

_SHOOTING_IN_MELEE: Final = 0.6
_INTO_DANGER: Final = 0.3
"""For one that fights best from afar, and would have to go near."""
_AFTER_A_WALK: Final = 0.75
"""So that nobody drops a bow, and takes blows, for a blade that is little better."""
_BEFORE_FOLLOWING_UP: Final = 0.01
_THRIFT: Final = {"save": 0.35, "normal": 0.85, "all": 1.2}
_NEXT_TO_NOTHING: Final = 0.1
_ONLY_WAY: Final = 4.0
"""For harm to a foe that weapons do next to nothing to. Against mere resistance, a haste still does as well."""
_MAX_RESPITE: Final = 10
_MAX_AIMS: Final = 4
EITHER_SIDE: Final = "either side"
"""The tag of a power that may be worth aiming at a friend or at a foe."""
OPENER: Final = "opener"
"""The tag of a bonus power that improves the turn's action, and so goes before it."""


def thrift(creature: Creature) -> float:
    """What the worth of something that can run out is multiplied by."""
    return _THRIFT[creature.sheet.spending]


def _rounds_helpless(fight: Fight, creature: Creature) -> int:
    """The rounds that can be counted on, which are none if it may yet save."""
    rounds = 0
    for effect in creature.effects:
        condition = fight.rules.conditions.get(effect.name)
        if condition is not None and condition.incapacitates and effect.save is None:
            rounds = max(rounds, effect.left - 1)
    return rounds


def worth_spending(fight: Fight, creature: Creature) -> bool:
    """Whether enough of the fight is left for what can run out. Only characters think of the next one."""
    if creature.sheet.spending == "all" or not creature.sheet.character:
        return True
    work, pace, respite = 0, 0.0, _MAX_RESPITE
    for other in fight.creatures:
        if other.side == creature.side:
            pace += estimates.threat(other) if other.able else 0.0
        elif other.standing:
            work += other.hp
            respite = 0 if other.able else min(respite, _rounds_helpless(fight, other))
    # The blows that are struck before any foe can answer cost nothing.
    pace *= 1 + respite
    if 3 * creature.hp <= creature.max_hp or work * thrift(creature) > pace:
        return True
    # A swarm or a wraith with few hit points is far from beaten by those whose weapons it shrugs off.
    longer = [foe.hp / estimates.gets_through(fight, foe) for foe in fight.opposing(creature) if foe.standing]
    return sum(longer, 0.0) * thrift(creature) > pace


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
    if reach <= 0 or space.distance(creature, aim) > reach + feet or not can_be_targeted(aim):
        return False
    if not space.is_map or space.in_range(creature, creature.place, aim, reach):
        return True
    return feet > 0 and space.gets_within(fight, creature, aim, reach, feet)


def _can_strike(fight: Fight, creature: Creature, aim: Creature, attack: Attack, feet: int) -> bool:
    space = fight.space
    if space.reaches(creature, creature.place, aim, attack):
        return True
    if feet <= 0 or space.distance(creature, aim) > max(5, attack.reach) + feet:
        return False
    if space.is_map:
        return space.gets_within(fight, creature, aim, attack.reach, feet)
    return space.reaches(creature, space.toward(fight, creature, aim, attack.reach, feet), aim, attack)


def best_routine(fight: Fight, creature: Creature, target: Creature, feet: int, aloft: bool = False) -> Option | None:
    """`feet` is how far the creature may move first. One that stays `aloft` only shoots."""
    best: Option | None = None
    for number, routine in enumerate(creature.sheet.routines):
        first = routine.attacks[0]
        if aloft and not first.normal_range:
            continue
        if forbidden(fight, creature, routine, first) or not _can_strike(fight, creature, target, first, feet):
            continue
        worth = estimates.of_routine(fight, creature, routine, target) * estimates.lasting(first)
        distance = fight.space.distance(creature, target)
        if first.normal_range and distance <= 5:
            worth *= _SHOOTING_IN_MELEE
        elif first.normal_range and distance > first.normal_range:
            worth *= estimates.LONG_RANGE
        elif not first.normal_range and distance > max(5, first.reach):
            worth *= _INTO_DANGER if estimates.keeps_away(creature) else _AFTER_A_WALK
        if best is None or worth > best.worth:
            command = MakeAttack(creature.index, number, 0, target.index)
            if not command.objection(fight, creature):
                best = Option(worth, command, target, first.reach, routine)
    return best


def maneuvers(fight: Fight, creature: Creature, blows: Option) -> Option | None:
    """The best that its edition offers in place of those melee blows."""
    best: Option | None = None
    uses = blows.uses
    if isinstance(uses, Routine) and not uses.attacks[0].normal_range and blows.aim.able:
        for rule in creature.hooks.alternatives:
            for worth, command in rule.alternatives(fight, creature, blows.aim, blows.worth, len(uses.attacks)):
                if (best is None or worth > best.worth) and not command.obstacle(fight, creature):
                    best = Option(worth, command, blows.aim, 5, None)
    return best


def _sustains(fight: Fight, caster: Creature) -> bool:
    for bearer in fight.creatures:
        for effect in bearer.effects:
            if effect.parent and effect.source == caster.index and bearer.standing:
                if effect.parent == fight.rules.casting.concentration:
                    return True
    return False


def _allies_to_help(fight: Fight, creature: Creature, power: Power) -> list[Creature]:
    if not power.reach or UNAIMED in power.tags:
        return [creature]
    if FOR_THE_DEAD in power.tags:
        return [each for each in fight.creatures if each.status is Status.DEAD and each.presence is Presence.HERE]
    heals, imposed = power.heal is not None and not power.temporary, power.imposed
    share = 2 if heals and level_of(fight, creature) == EXPERT else 3
    allies: list[Creature] = []
    for ally in fight.creatures:
        if ally.side != creature.side or not ally.in_play:
            continue
        if (share * ally.hp <= ally.max_hp or ally.status is not Status.UP) if heals else ally.standing:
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
            if not like and is_fair_game(creature, other) and not passes_over(fight, creature, other):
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


def _would_fell_a_friend(user: Creature, power: Power, caught: list[Creature]) -> bool:
    for each in caught:
        if each.side == user.side and each.sheet.character and each.in_play and can_affect(power, each):
            if estimates.of_damage(power.damage, power.tags, each) >= max(1, each.hp + each.temp_hp):
                return True
    return False


def weigh(fight: Fight, creature: Creature, power: Power, aim: Creature, caught: list[Creature]) -> float:
    if not (power.helpful or power.damage or power.attack) and any([each.effects for each in caught]):
        # There is nothing to gain by holding those who are out of the fight already.
        caught = [each for each in caught if each.side == creature.side or not is_lulled(fight, each)]
        if not caught:
            return 0.0
    mixed = len(caught) > 1 and (fight.space.is_map or caught[-1].side != aim.side)
    special = special_of(power)
    if mixed and SPARES_ALLIES in power.tags:
        caught = [each for each in caught if each.side != creature.side or each is creature]
    if mixed and power.damage and _would_fell_a_friend(creature, power, caught):
        return 0.0
    if special is not None and special.weighs_itself:
        worth = special.worth(fight, creature, power, caught, 0.0)
    elif power.helpful:
        worth = estimates.of_helpful(fight, power, [c for c in caught if c.side == creature.side] if mixed else caught)
    else:
        worth = estimates.of_harmful(fight, power, [c for c in caught if c.side != creature.side] if mixed else caught)
        if mixed:
            worth -= 2 * estimates.of_harmful(fight, power, [c for c in caught if c.side == creature.side])
    if not power.helpful:
        if power.damage and len(caught) > 1:
            worth -= _waking(fight, power, caught)
        if power.attack is not None and power.attack.normal_range and fight.space.hemmed_in(fight, creature):
            worth *= _SHOOTING_IN_MELEE
        if power.reach < 30 and fight.space.distance(creature, aim) > power.reach and estimates.keeps_away(creature):
            worth *= _INTO_DANGER
    if special is not None and not special.weighs_itself:
        worth = special.worth(fight, creature, power, caught, worth)
    if power.level >= 0 and not (power.spends or power.helpful) and _should_follow_up(fight, creature, power):
        worth *= _BEFORE_FOLLOWING_UP
    return worth * thrift(creature) if power.spends and not power.recharge else worth


def _should_follow_up(fight: Fight, caster: Creature, power: Power) -> bool:
    """Holds and fears win no fight alone, and one that never runs out of them would cast nothing else."""
    if power.damage or power.attack is not None:
        return False
    for foe in fight.opposing(caster):
        for effect in foe.effects:
            if effect.source == caster.index and foe.standing and not is_bookkeeping(effect.name):
                special = special_of(power)
                return special is None or not special.deals_damage(caster, power)
    return False


def _ways_to_aim(fight: Fight, creature: Creature, power: Power, aim: Creature) -> list[list[Creature]]:
    if power.shape:
        return ways_to_lay(fight, creature, power, aim)
    if power.targets == 1:
        return [[aim]]
    caught = fight.space.caught(fight, creature, power, aim)
    return [[each for each in caught if each is aim or _can_reach(fight, creature, each, power.reach, 0)]]


def _picks_targets(power: Power) -> bool:
    if power.shape or power.affects or (power.imposed is not None and not power.damage):
        return True
    special = special_of(power)
    return special is not None and special.picks_targets


def _highest_form(fight: Fight, creature: Creature, power: Power, lowest: int) -> int:
    """An expert puts its best slot into a spell that deals more for it."""
    least = mean_of(power.damage) * power.volleys
    for number in range(len(power.forms), lowest, -1):
        form = power.form(number)
        if mean_of(form.damage) * form.volleys > least and not unusable(fight, creature, form):
            return number
    return lowest


def _ally_is_down(fight: Fight, creature: Creature) -> bool:
    for ally in fight.creatures:
        if ally.side == creature.side and (ally.status is Status.DYING or ally.status is Status.STABLE):
            return True
    return False


def best_power(
    fight: Fight,
    creature: Creature,
    target: Creature | None,
    cost: Cost,
    feet: int,
    opening: bool = False,
    only: int = -1,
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
        if NOT_IN_A_FIGHT in known.tags or (only >= 0 and number != only):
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
        if EITHER_SIDE in known.tags and target is not None:
            foes = foes or _distinct_foes(fight, creature, target)
            aims = [*foes, *_allies_to_help(fight, creature, known)]
        elif known.helpful:
            aims = _allies_to_help(fight, creature, known)
        elif target is None:
            continue
        elif _picks_targets(known):
            aims = foes = foes or _distinct_foes(fight, creature, target)
        else:
            aims = [target]
        if known.forms and cost is Cost.ACTION and not known.helpful and level_of(fight, creature) == EXPERT:
            form = _highest_form(fight, creature, known, form)
        power = known.form(form)
        covered: list[Creature] = []
        for aim in aims:
            # With no map, an aim that the last one caught too would catch much the same.
            if (aim in covered and not fight.space.is_map) or not _can_reach(fight, creature, aim, power.reach, feet):
                continue
            for caught in _ways_to_aim(fight, creature, power, aim):
                if creature.hooks.objects and not power.shape and len(caught) > 1:
                    each_alone = [UsePower(creature.index, number, [each.index], form) for each in caught]
                    caught = [
                        c for at, c in enumerate(caught) if c is aim or not each_alone[at].objection(fight, creature)
                    ]
                worth = weigh(fight, creature, power, aim, caught)
                if worth > 0 and aim.side != creature.side and (power.damage or power.attack is not None):
                    worth *= _ONLY_WAY if estimates.gets_through(fight, aim) < _NEXT_TO_NOTHING else 1.0
                covered = caught if worth > 0 and (power.helpful or power.shape) else covered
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


def _would_fall_too(fight: Fight, helper: Creature, patient: Creature) -> bool:
    """Whether the foes that stand over the patient would fell it in a round, or in two if it is the last."""
    near = [foe for foe in able(fight.opposing(helper)) if fight.space.distance(foe, patient) <= 10]
    friends = max(1, len(able(fight.side(helper.side))))
    danger = sum([estimates.threat(foe) for foe in near], 0.0) / (friends if fight.space.engaged else 1)
    return len(near) > 0 and danger * (2 if friends == 1 else 1) >= helper.hp


def first_aid(fight: Fight, creature: Creature) -> Option | None:
    """In a fight, only for an ally that is near death, can be reached this turn, and has had none this round."""
    for ally in fight.creatures:
        if ally.status is not Status.DYING or ally.side != creature.side or ally.presence is not Presence.HERE:
            continue
        fighting = fight.outcome is Outcome.UNDECIDED
        if can_give_aid(creature) and can_be_targeted(ally) and fight.rules.dying.wants_aid(fight, ally, fighting):
            if fighting and (_will_be_healed(fight, creature, ally) or _would_fall_too(fight, creature, ally)):
                continue
            if not fighting or (
                not ally.has(TENDED) and _can_reach(fight, creature, ally, 5, feet_left(fight, creature))
            ):
                return Option(estimates.of_first_aid(), GiveAid(creature.index, ally.index), ally, 5, None)
    return None
