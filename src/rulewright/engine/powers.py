"""Using a spell, a breath weapon or the like: paying for it, and who resists. Its steps are in `abilities`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulewright.engine.chance import HEALING, Purpose
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.effects import NOBODY, Figure
from rulewright.engine.events import (
    HEALING_CALLED,
    HEALING_ROLLED,
    RECHARGE_ROLLED,
    RECHARGES,
    UNAFFECTED,
    USES_POWER,
)
from rulewright.engine.log import Throw
from rulewright.engine.rule import Rule
from rulewright.engine.use import Use, special_of

if TYPE_CHECKING:
    from rulewright.engine.creature import Creature
    from rulewright.engine.fight import Fight
    from rulewright.engine.sheet import Damage, Power

SLOTS: Final = declare("level {} slots", Reset.BY_SHEET, Audience.PLAYERS)
UNAIMED: Final = "unaimed"
"""The tag of a power that finds its own targets."""
SPARES_ALLIES: Final = "spares allies"
"""The tag of an area from which some rule of its user's takes its friends out."""
FOR_THE_DEAD: Final = "for the dead"
NOT_IN_A_FIGHT: Final = "not in a fight"
"""The tag of a spell that tactics pass over."""
SLOT_FIGURE: Final = "slot"
LEVEL_FIGURE: Final = "level"
RECHARGE_ROUNDS: Final = "rounds to recharge"
"""A fact of a sheet whose powers recharge on a count, and not on a die."""
_WAITED: Final = declare("rounds that {} has recharged", Reset.FIGHT, Audience.NOBODY)
_RECHARGE: Final = Purpose("recharge")
_SLOT_LEVELS: Final = {SLOTS.of(level).key: level for level in range(1, 10)}


def slot_of(power: Power) -> int:
    """The level that a spell is cast at."""
    return _SLOT_LEVELS.get(power.spends, power.level)


def is_spell_like(power: Power) -> bool:
    return power.level >= 0 or "spell-like" in power.tags


def figures_of_spell(power: Power) -> tuple[Figure, ...]:
    """What dispelling asks of its effects."""
    return ((SLOT_FIGURE, 0, 0, slot_of(power)), (LEVEL_FIGURE, 0, 0, power.caster_level)) if power.level >= 0 else ()


def use_power(
    fight: Fight,
    user: Creature,
    power: Power,
    targets: list[Creature],
    occasion: object = None,
    places: list[int] | None = None,
) -> None:
    if fight.log is not None:
        on_itself = UNAIMED in power.tags or (not power.reach and len(targets) == 1 and targets[0] is user)
        fight.emit(USES_POWER, user, power.level >= 0, power.name, power.label, [] if on_itself else targets)
    use = Use(user, power, targets)
    use.occasion = occasion
    if places:
        use.places = places
    fight.rules.casting.pay(fight, user, power)
    for rule in user.hooks.before_power:
        rule.before_power(fight, use)
    if fight.watched:
        for bystander in fight.creatures:
            for rule in bystander.hooks.as_bystander.before_power:
                if not use.foiled:
                    fight.watcher = bystander.index
                    rule.before_power(fight, use)
    if not use.foiled and (power.level < 0 or fight.rules.casting.cast(fight, use)):
        resolve(fight, use)
        for rule in user.hooks.after_power:
            rule.after_power(fight, user, power)


def can_affect(power: Power, target: Creature) -> bool:
    """A creature of no stated type is taken to be humanoid."""
    if power.affects and (target.sheet.kind or "humanoid") not in power.affects:
        return False
    if power.spares and (target.sheet.kind or "humanoid") in power.spares:
        return False
    return power.up_to_level < 0 or target.sheet.level <= power.up_to_level


def takes_hold(fight: Fight, use: Use, target: Creature) -> bool:
    if not can_affect(use.power, target):
        fight.emit(UNAFFECTED, target, use.power.name)
        return False
    for rule in target.hooks.resists_power:
        if rule.resists_power(fight, use, target):
            return False
    return True


def resolve(fight: Fight, use: Use) -> None:
    (special_of(use.power) or fight.rules.short_forms).resolve(fight, use)


def roll_healing(fight: Fight, who: int, count: int, dice: Damage) -> int:
    amount = dice.plus
    if fight.log is not None and count:
        called = fight.chooser.call_amount(who, HEALING.label, count, dice.sides, amount)
        if called is not None:
            fight.emit(HEALING_CALLED, called)
            return called
    if count:
        amount += fight.chance.total(who, HEALING, count, dice.sides)
    if fight.log is not None:
        fight.emit(HEALING_ROLLED, Throw(count, dice.sides, dice.plus, fight.chance.faces(), amount))
    if count and who != NOBODY:
        for rule in fight.creatures[who].hooks.on_healing_dice:
            amount = dice.plus + rule.on_healing_dice(
                fight, fight.creatures[who], count, dice.sides, amount - dice.plus
            )
    return amount


class Recharge(Rule):
    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        rounds = creature.sheet.facts.get(RECHARGE_ROUNDS, 0)
        for power in creature.sheet.powers:
            if not power.recharge or creature.count(power.spends):
                continue
            if rounds:
                waited = creature.get(_WAITED.of(power.name)) + 1
                creature.set(_WAITED.of(power.name), waited % rounds)
                creature.set_count(power.spends, int(waited >= rounds))
                fight.emit(RECHARGES, creature, power.name, max(0, rounds - waited))
            else:
                face = fight.chance.banded(creature.index, _RECHARGE, 6, (power.recharge,))
                ready = face >= power.recharge
                creature.set_count(power.spends, int(ready))
                fight.emit(RECHARGE_ROLLED, creature, power.name, face, ready)
