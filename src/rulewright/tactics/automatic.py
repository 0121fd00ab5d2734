"""Runs a creature's turn, one command at a time."""

from __future__ import annotations

from mypy_extensions import i64

from rulewright.engine.basic_commands import END_TURN, Dash, Flee, MakeAttack, Move, StandUp, forbidden
from rulewright.engine.chooser import Chooser, Question
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY, PRONE
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.ground import NOWHERE
from rulewright.engine.movement import feet_left, speed_of
from rulewright.engine.sheet import Attack, Cost, Power, Routine
from rulewright.tactics.estimates import cannot_hurt, closes, has_bonus_power, keeps_away, longest_reach, threat
from rulewright.tactics.flying import OUT_OF_REACH, circle, stays_aloft, take_off
from rulewright.tactics.levels import CARELESS, level_of
from rulewright.tactics.options import Option, best_power, best_routine, better, first_aid, maneuvers
from rulewright.tactics.position import (
    can_get_at,
    feet_behind_the_front,
    keep_distance,
    lets_them_come,
    parting_blows,
    screen,
    stand_guard,
    take_cover,
)
from rulewright.tactics.regenerators import keep_down
from rulewright.tactics.retreat import is_beaten, is_picked_off, retreat
from rulewright.tactics.targets import ANY_DISTANCE, is_fair_game, is_lulled, passes_over, pick_among, pick_target


class Tactics(Chooser):
    """Takes the advice on every question, unless the creature's sheet has a policy for it."""

    def choose(self, fight: Fight, question: Question) -> int:
        policies = question.who.sheet.policies
        return question.answer_under(policies.get(question.topic.key, "")) if policies else question.advice

    def intent(self, fight: Fight, creature: Creature) -> Routine | Power | None:
        feet = speed_of(creature) // 2
        target = _target(fight, creature, longest_reach(creature) + feet)
        option = keep_down(fight, creature, target is None) if fight.anyone_fell else None
        option = option or _best_action(fight, creature, target, feet)
        return None if option is None else option.uses

    def propose(self, fight: Fight, creature: Creature) -> Command:
        if not creature.ready:
            return END_TURN
        command = plan(fight, creature)
        for rule in creature.hooks.advise:
            advice = rule.advise(fight, creature, command)
            if advice is not None:
                return advice
        return command


def plan(fight: Fight, creature: Creature) -> Command:
    command: Command | None = None
    if creature.routine != NOBODY:
        command = _next_attack(fight, creature)
        if command is None and fight.rules.actions.moves_between_attacks and not fight.space.engaged:
            command = _follow_through(fight, creature)
    if command is None and creature.effects and creature.has(PRONE):
        command = _legal(fight, creature, StandUp(creature.index))
    placed = not fight.space.engaged and fight.outcome is Outcome.UNDECIDED
    if command is None and placed and creature.routine == NOBODY:
        if is_beaten(fight, creature) and level_of(fight, creature) != CARELESS:
            command = retreat(fight, creature)
        elif is_picked_off(fight, creature):
            command = Flee(creature.index)
    if command is None and fight.rules.actions.allows(creature, Cost.ACTION):
        command = _opening(fight, creature) if creature.sheet.powers else None
        if command is None:
            command = _action(fight, creature)
    if command is None and creature.sheet.powers and creature.bonus_actions > 0 and has_bonus_power(creature):
        option = best_power(fight, creature, _target(fight, creature, ANY_DISTANCE), Cost.BONUS, 0)
        command = None if option is None else option.command
    if command is None and creature.dashed:
        command = _close_in(fight, creature)
    if command is None and placed:
        command = _last_steps(fight, creature)
    if command is None and placed and creature.actions > 0:
        command = stand_guard(fight, creature)
    return END_TURN if command is None else command


def _last_steps(fight: Fight, creature: Creature) -> Command | None:
    if creature.sheet.fly and stays_aloft(fight, creature):
        return take_off(fight, creature)
    return keep_distance(fight, creature) or take_cover(fight, creature)


def _opening(fight: Fight, creature: Creature) -> Command | None:
    if creature.bonus_actions <= 0 or not has_bonus_power(creature):
        return None
    target = _target(fight, creature, ANY_DISTANCE)
    option = best_power(fight, creature, target, Cost.BONUS, 0, True)
    if option is None:
        return None
    if isinstance(option.uses, Power) and option.uses.level > 0 and option.uses.heal is not None:
        # One spell may rule out another in the same turn.
        action = _best_action(fight, creature, target, feet_left(fight, creature))
        if action is not None and action.worth > option.worth + threat(creature):
            return None
    return option.command


def _legal(fight: Fight, creature: Creature, command: Command) -> Command | None:
    return None if command.obstacle(fight, creature) else command


def _leaves_for_last(fight: Fight, creature: Creature, foe: Creature) -> bool:
    return passes_over(fight, creature, foe) or cannot_hurt(fight, creature, foe)


def _target(fight: Fight, creature: Creature, within: int) -> Creature | None:
    """It keeps to one foe through a turn."""
    if fight.outcome is not Outcome.UNDECIDED:
        return None
    if creature.target != NOBODY:
        kept = fight.creatures[creature.target]
        if is_fair_game(creature, kept) and fight.space.distance(creature, kept) <= within:
            return kept
    target = pick_target(fight, creature, within)
    if target is None or not _leaves_for_last(fight, creature, target):
        return target
    foes = [each for each in fight.opposing(creature) if is_fair_game(creature, each)]
    others = [each for each in foes if not _leaves_for_last(fight, creature, each)]
    near = [each for each in others if fight.space.distance(creature, each) <= within]
    if near:
        return pick_among(fight, creature, near)
    # It does not wake one more, unless the blow should finish that.
    waits = target.hp > threat(creature) and any([each.able and can_get_at(fight, creature, each) for each in others])
    return None if waits else target


def _strike(
    fight: Fight, creature: Creature, routine: int, number: int, attack: Attack, target: Creature
) -> Command | None:
    """That attack on the target or, if something is in the way, on another foe."""
    if fight.space.reaches(creature, creature.place, target, attack):
        command = MakeAttack(creature.index, routine, number, target.index)
        if not creature.hooks.objects or not command.objection(fight, creature):
            return command
    for other in fight.creatures:
        if is_fair_game(creature, other) and fight.space.reaches(creature, creature.place, other, attack):
            command = MakeAttack(creature.index, routine, number, other.index)
            if not command.objection(fight, creature) and not (other.effects and is_lulled(fight, other)):
                return command
    return None


def _next_attack(fight: Fight, creature: Creature) -> Command | None:
    if not fight.rules.actions.allows(creature, Cost.FURTHER_ATTACK):
        return None
    routine = creature.sheet.routines[creature.routine]
    for number in range(i64(len(routine.attacks))):
        if creature.swung >> number & 1 != 0:
            continue
        attack = routine.attacks[number]
        if creature.hooks.forbids and forbidden(fight, creature, routine, attack):
            continue
        target = _target(fight, creature, max(5, attack.reach))
        command = None if target is None else _strike(fight, creature, creature.routine, number, attack, target)
        if command is not None:
            return command
    return None


def _follow_through(fight: Fight, creature: Creature) -> Command | None:
    """A move that brings a foe within reach of a melee attack still to be made."""
    for number, attack in enumerate(creature.sheet.routines[creature.routine].attacks):
        if not creature.swung >> number & 1 and not attack.normal_range:
            target = _target(fight, creature, max(5, attack.reach) + feet_left(fight, creature))
            if target is not None:
                return approach(fight, creature, target, attack.reach)
    return None


def _best_action(fight: Fight, creature: Creature, target: Creature | None, feet: int) -> Option | None:
    option = None if target is None else best_routine(fight, creature, target, feet)
    if creature.sheet.powers:
        option = better(option, best_power(fight, creature, target, Cost.ACTION, feet))
    return option


def _action(fight: Fight, creature: Creature) -> Command | None:
    # A limited turn holds a move or an action, so the action must be one that needs no move.
    feet = 0 if creature.limited else feet_left(fight, creature)
    target = _target(fight, creature, longest_reach(creature) + feet)
    if target is not None and feet and fight.space.distance(creature, target) > 10:
        feet = min(feet, feet_behind_the_front(fight, creature, target))
    if target is not None and fight.space.is_map and fight.space.hemmed_in(fight, creature):
        # It does not walk away from one foe to get at another.
        target = _target(fight, creature, 5) or target
    option: Option | None = None
    if fight.anyone_fell:
        option = first_aid(fight, creature) or keep_down(fight, creature, target is None)
    sheet = creature.sheet
    if option is None and sheet.fly and stays_aloft(fight, creature):
        return _from_aloft(fight, creature, feet)
    if option is None and target is not None and len(sheet.routines) == 1 and not sheet.powers:
        # With one thing to do there is nothing to weigh.
        routine = sheet.routines[0]
        first = routine.attacks[0]
        plain = fight.space.engaged or not creature.hooks.alternatives
        at_hand = plain and fight.space.reaches(creature, creature.place, target, first)
        if at_hand and not forbidden(fight, creature, routine, first):
            return _flank(fight, creature, target, first) or _strike(fight, creature, 0, 0, first, target)
    option = better(option, _best_action(fight, creature, target, feet))
    if option is None:
        return _close_in(fight, creature)
    if fight.watched and not option.is_at_hand(fight, creature) and _is_risky(fight, creature, option):
        option = _best_action(fight, creature, target, 0) or option
    if not option.is_at_hand(fight, creature) and fight.space.hemmed_in(fight, creature):
        here = _best_action(fight, creature, _target(fight, creature, 5), 0)
        if here is not None and here.worth + parting_blows(fight, creature) > option.worth:
            option = here
    if not option.is_at_hand(fight, creature):
        move = approach(fight, creature, option.aim, option.reach)
        option = None if move is not None else _best_action(fight, creature, target, 0)
        if option is None:
            return move
    uses = option.uses
    if feet and isinstance(uses, Routine) and uses.attacks[0].normal_range:
        return _footwork(fight, creature, option.aim, feet) or option.command
    if isinstance(uses, Routine) and creature.hooks.alternatives and not fight.space.engaged:
        other = None if level_of(fight, creature) == CARELESS else maneuvers(fight, creature, option)
        if other is not None and other.worth > option.worth:
            return other.command
    if isinstance(uses, Routine):
        return _flank(fight, creature, option.aim, uses.attacks[0]) or option.command
    return option.command


def _from_aloft(fight: Fight, creature: Creature, feet: int) -> Command | None:
    """It shoots or breathes, and otherwise keeps near enough to."""
    target = _target(fight, creature, ANY_DISTANCE)
    if target is None:
        return None
    option = best_power(fight, creature, target, Cost.ACTION, feet)
    option = better(
        option if option is not None and option.reach >= OUT_OF_REACH else None,
        best_routine(fight, creature, target, feet, True),
    )
    if option is None:
        return circle(fight, creature, target)
    at_hand = option.is_at_hand(fight, creature)
    return option.command if at_hand else approach(fight, creature, option.aim, option.reach)


def _is_risky(fight: Fight, creature: Creature, option: Option) -> bool:
    """Whether the way to it leads through a zone that would do harm."""
    space = fight.space
    for bystander in fight.creatures:
        for rule in bystander.hooks.as_bystander.endangers:
            place = space.toward(fight, creature, option.aim, option.reach, feet_left(fight, creature))
            fight.watcher = bystander.index
            if rule.endangers(fight, creature, space.path(fight, creature, place)):
                return True
    return False


def _flank(fight: Fight, creature: Creature, target: Creature, attack: Attack) -> Command | None:
    if not fight.space.is_map or creature.moved or creature.limited or attack.normal_range:
        return None
    place = fight.space.flanking_step(fight, creature, target, attack)
    return None if place == NOWHERE else _legal(fight, creature, Move(creature.index, place))


def _footwork(fight: Fight, creature: Creature, aim: Creature, feet: int) -> Command | None:
    """Before a shot, one that is better in melee closes. One that is not steps back, on a map, from a foe beside it."""
    space = fight.space
    if not keeps_away(creature):
        far = closes(creature) and space.distance(creature, aim) > 5 + feet
        return _advance(fight, creature, aim) if far else None
    if space.is_map and not creature.moved and space.hemmed_in(fight, creature):
        place = space.away(fight, creature, pick_target(fight, creature, 5) or aim, 5)
        if place != creature.place and fight.rules.actions.steps_safely(fight, creature, place):
            return _legal(fight, creature, Move(creature.index, place))
    return None


def _close_in(fight: Fight, creature: Creature) -> Command | None:
    """For one with no foe in reach: it moves, and then gives up its action to move further."""
    target = _target(fight, creature, ANY_DISTANCE) if longest_reach(creature) else None
    if target is None or fight.space.in_range(creature, creature.place, target, 5):
        return None
    if not can_get_at(fight, creature, target) and (creature.moved or fight.space.is_map):
        return None
    if lets_them_come(fight, creature, target) or feet_behind_the_front(fight, creature, target) < speed_of(creature):
        return _advance(fight, creature, target)
    command = approach(fight, creature, target, 5)
    spent = creature.moved > 0 or feet_left(fight, creature) < 20
    if command is None and spent and not creature.dashed and creature.hooks.slowness and speed_of(creature):
        return _legal(fight, creature, Dash(creature.index))
    return command


def _advance(fight: Fight, creature: Creature, foe: Creature) -> Command | None:
    """Toward a foe that it cannot reach this turn, in step with its friends."""
    if lets_them_come(fight, creature, foe):
        return screen(fight, creature, foe)
    return approach(fight, creature, foe, 5, feet_behind_the_front(fight, creature, foe))


def approach(fight: Fight, creature: Creature, aim: Creature, reach: int, most: int = ANY_DISTANCE) -> Command | None:
    place = fight.space.toward(fight, creature, aim, reach, min(most, feet_left(fight, creature)))
    if place == creature.place:
        return None
    move = Move(creature.index, place)
    return None if move.objection(fight, creature) else move
