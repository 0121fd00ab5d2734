"""Makes attack rolls, saves and checks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.events import ATTACK_ROLLED, CHECK_ROLLED
from rulewright.engine.ground import HALF_COVER, THREE_QUARTERS_COVER
from rulewright.engine.modifiers import TO_ROLL, TO_TARGET, Modifier

if TYPE_CHECKING:
    from rulewright.engine.creature import Creature
    from rulewright.engine.fight import Fight
    from rulewright.engine.sheet import Save


def throw(fight: Fight, roll: Roll) -> None:
    """Stacks the modifiers and rolls the die. Any advantage and any disadvantage cancel."""
    roller = roll.roller
    if fight.watched:
        for bystander in fight.creatures:
            for rule in bystander.hooks.as_bystander.before_check:
                fight.watcher = bystander.index
                rule.before_check(fight, roll)
    if roll.modifiers is not None:
        _stack(fight, roll, roll.modifiers)
    if fight.log is None or not fight.chooser.call_roll(fight, roll):
        if roll.edge:
            _throw_two(fight, roll)
        else:
            roll.show(fight.chance.die(roller.index, roll.purpose, 20))
    if fight.log is not None:
        log_roll(fight, roll)
    for rule in roller.hooks.after_roll:
        rule.after_roll(fight, roll)
    if fight.watched:
        for bystander in fight.creatures:
            for rule in bystander.hooks.as_bystander.after_roll:
                fight.watcher = bystander.index
                rule.after_roll(fight, roll)


def log_roll(fight: Fight, roll: Roll) -> None:
    fight.emit(ATTACK_ROLLED if isinstance(roll, Strike) else CHECK_ROLLED, roll)


def _throw_two(fight: Fight, roll: Roll) -> None:
    roller, chance = roll.roller, fight.chance
    if any([rule.reads_both_dice(fight, roller) for rule in roller.hooks.after_roll]):
        first, second = chance.die(roller.index, roll.purpose, 20), chance.die(roller.index, roll.purpose, 20)
    else:
        first, second = chance.pair(roller.index, roll.purpose, (roll.edge > 0) != roll.under)
    roll.show(first, second)


def _stack(fight: Fight, roll: Roll, modifiers: list[Modifier]) -> None:
    fight.rules.stacking.stack(roll, modifiers)
    advantage = disadvantage = False
    for modifier in modifiers:
        if modifier.edge:
            advantage = advantage or modifier.edge > 0
            disadvantage = disadvantage or modifier.edge < 0
        elif modifier.counted and modifier.to == TO_ROLL:
            roll.bonus += modifier.value
        elif modifier.counted and modifier.to == TO_TARGET:
            roll.dc += modifier.value
    roll.edge = int(advantage) - int(disadvantage)


def make(fight: Fight, roll: Roll) -> Roll:
    """Rolls a check or a save that the `checks` rule has set up."""
    for rule in roll.roller.hooks.before_check:
        rule.before_check(fight, roll)
    throw(fight, roll)
    return roll


def oppose(fight: Fight, one: Roll, other: Roll) -> None:
    """Makes two checks of which it only matters whose total is higher. That has far fewer branches."""
    one.ranked = other.ranked = True
    if fight.watched or one.roller.hooks.after_roll or other.roller.hooks.after_roll:
        make(fight, one)
        make(fight, other)
        return
    for roll in (one, other):
        for rule in roll.roller.hooks.before_check:
            rule.before_check(fight, roll)
        if roll.modifiers is not None:
            _stack(fight, roll, roll.modifiers)
    chance = fight.chance
    if one.edge or other.edge:
        for roll in (one, other):
            first = chance.die(roll.roller.index, roll.purpose, 20)
            roll.show(first, chance.die(roll.roller.index, roll.purpose, 20) if roll.edge else 0)
    else:
        first, second = chance.contest(one.roller.index, other.roller.index, one.purpose, one.bonus - other.bonus)
        one.show(first)
        other.show(second)
    log_roll(fight, one)
    log_roll(fight, other)


def check(fight: Fight, creature: Creature, ability: str, dc: int, skill: str = "") -> Roll:
    return make(fight, fight.rules.checks.check(creature, ability, dc, skill))


def saving(fight: Fight, creature: Creature, against: Save, source: Creature | None, at_stake: str) -> Roll:
    """A save, set up but not yet made."""
    roll = fight.rules.checks.save(creature, against)
    roll.source = source
    roll.at_stake = at_stake
    return roll


def save(fight: Fight, creature: Creature, against: Save, magical: bool = False) -> Roll:
    roll = fight.rules.checks.save(creature, against)
    roll.magical = magical
    return make(fight, roll)


def shelter(fight: Fight, roll: Roll, cover: str) -> None:
    """Applies the cover that the ground gives, unless the GM has put some on the creature."""
    sheltered = roll.target if isinstance(roll, Strike) else roll.roller
    condition = fight.rules.conditions.get(cover)
    if condition is None or sheltered.has(HALF_COVER) or sheltered.has(THREE_QUARTERS_COVER):
        return
    for rule in (condition, *condition.parts):
        if isinstance(roll, Strike):
            rule.before_attacked(fight, roll)
        else:
            rule.before_check(fight, roll)


def shelter_from_area(fight: Fight, roll: Roll, user: Creature) -> None:
    """Only the ground gives cover from an area, and no creature does."""
    cover = fight.space.cover(fight, user, roll.roller, False)
    if cover and fight.space.screen(fight, user, roll.roller) is None:
        shelter(fight, roll, cover)
