"""Rough worth of an attack or a power, in hit points. These only rank choices: no reported number comes from them."""

from __future__ import annotations

from typing import Final

from rulewright.engine.creature import Creature, Status
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.powers import can_affect
from rulewright.engine.sheet import Attack, Damage, Imposed, Power, Routine, Save, Sheet, mean_of

USUAL_HIT: Final = 0.6
# How much of a creature's turn an effect is reckoned to take away, or to add.
DISABLING: Final = 1.5
HINDERING: Final = 0.4
HELPING: Final = 0.35
_LIFE_SAVED: Final = 1000.0
_MAX_SAVES_KEPT: Final = 32


class Estimates:
    """How a sheet likes to fight."""

    def __init__(self, sheet: Sheet) -> None:
        near, afar = _usual_damage(sheet, False), _usual_damage(sheet, True)
        self.threat = max(1.0, max(near, afar))
        self.keeps_away = afar > near
        self.closes = near > 1.1 * afar
        reaches = [max(5, routine.attacks[0].reach) for routine in sheet.routines]
        self.fails: list[tuple[Save, float]] = []
        """Its chance to fail each save that it has been weighed against, when nothing is on it."""
        self.reach = max([0, *reaches, *[power.reach for power in sheet.powers if not power.helpful]])


def _bounded(faces: int) -> float:
    return max(1, min(19, faces)) / 20


def hit_chance(attack: Attack, target: Creature) -> float:
    return _bounded(21 + attack.bonus - (target.sheet.touch_ac if attack.touch else target.sheet.ac))


def fail_chance(fight: Fight, target: Creature, save: Save) -> float:
    known = None if target.effects or target.tallies else _estimates(target).fails
    if known is not None:
        for other, chance in known:
            if other is save:
                return chance
    roll = fight.rules.checks.save(target, save)
    chance = _bounded(roll.dc - roll.sum_of(TO_ROLL) - 1)
    if known is not None and len(known) < _MAX_SAVES_KEPT:
        known.append((save, chance))
    return chance


def of_damage(parts: tuple[Damage, ...], tags: frozenset[str], target: Creature) -> float:
    total = 0.0
    for part in parts:
        amount = max(part.mean(), 0.1)
        for defense in target.sheet.defenses:
            if not defense.meets(part.kind, tags):
                continue
            if defense.how == "resist":
                amount = max(amount / 10, amount - defense.amount) if defense.amount else amount / 2
            else:
                amount = 0.0 if defense.how == "immune" else amount * 2
        total += amount
    return total


def _usual_damage(sheet: Sheet, afar: bool) -> float:
    best = 0.0
    for routine in sheet.routines:
        if (routine.attacks[0].normal_range > 0) == afar:
            best = max(best, sum([part.mean() for attack in routine.attacks for part in attack.damage], 0.0))
    for power in sheet.powers:
        if (power.reach >= 30) == afar and not power.helpful:
            parts = power.damage if power.attack is None else power.attack.damage
            # What can run out is not there every turn.
            best = max(best, mean_of(parts) * power.volleys * (0.5 if power.spends else 1))
    return best * USUAL_HIT


def _estimates(creature: Creature) -> Estimates:
    hooks = creature.hooks.without_conditions()
    known = hooks.estimates
    if not isinstance(known, Estimates):
        known = hooks.estimates = Estimates(creature.sheet)
    return known


def threat(creature: Creature) -> float:
    """What it deals in a turn to a usual target."""
    return _estimates(creature).threat


def keeps_away(creature: Creature) -> bool:
    """Whether it does more from afar than hand to hand."""
    return _estimates(creature).keeps_away


def longest_reach(creature: Creature) -> int:
    return _estimates(creature).reach


def closes(creature: Creature) -> bool:
    """Whether it does enough more hand to hand to be worth the walk."""
    return _estimates(creature).closes


def of_effect(fight: Fight, imposed: Imposed | None, target: Creature) -> float:
    if imposed is None or target.has(imposed.name) or target.is_immune(imposed.name) or not target.able:
        return 0.0
    rule = fight.rules.conditions.get(imposed.name)
    if rule is None and not imposed.bonuses:
        return 0.0
    return threat(target) * (DISABLING if rule is not None and rule.incapacitates else HINDERING)


def _unless_saved(fight: Fight, target: Creature, save: Save | None, damage: float, effect: float) -> float:
    if save is None:
        return damage + effect
    fails = fail_chance(fight, target, save)
    return (damage + effect) * fails + (damage / 2 * (1 - fails) if save.half else 0.0)


def of_attack(fight: Fight, attack: Attack, target: Creature) -> float:
    worth = of_damage(attack.damage, attack.tags, target)
    for rider in attack.riders:
        damage = of_damage(rider.damage, attack.tags, target)
        worth += _unless_saved(fight, target, rider.save, damage, of_effect(fight, rider.imposed, target))
    return worth * hit_chance(attack, target)


def of_routine(fight: Fight, routine: Routine, target: Creature) -> float:
    return sum([of_attack(fight, attack, target) for attack in routine.attacks], 0.0)


def _alike(one: Creature, other: Creature) -> bool:
    return (
        one.sheet is other.sheet
        and one.hp == other.hp
        and one.status is other.status
        and not (one.effects or other.effects)
    )


def of_harmful(fight: Fight, power: Power, targets: list[Creature]) -> float:
    worth = each = 0.0
    last: Creature | None = None
    for target in targets:
        if not can_affect(power, target):
            continue
        if last is not None and _alike(last, target):
            worth += each
            continue
        last = target
        effect = of_effect(fight, power.imposed, target)
        before = worth
        if power.attack is not None:
            beams = max(1.0, power.volleys / len(targets))
            hits = hit_chance(power.attack, target)
            damage = of_attack(fight, power.attack, target) * beams
            worth += (min(damage, max(target.hp, 1) * hits) if power.spends else damage) + effect * hits * beams
        else:
            damage = of_damage(power.damage, power.tags, target) * power.volleys
            # Damage past what fells a creature is wasted.
            worth += min(_unless_saved(fight, target, power.save, damage, effect), max(target.hp, 1) + effect)
        for rule in target.hooks.resists_power:
            worth = before + (worth - before) * (1 - rule.chance_to_resist(power))
        each = worth - before
    return worth


def of_helpful(fight: Fight, power: Power, targets: list[Creature]) -> float:
    worth = 0.0
    for target in targets:
        if power.heal is not None:
            worth += of_healing(fight, power.heal.mean(), target, power.temporary)
        imposed = power.imposed
        if imposed is not None and target.able and not target.has(imposed.name):
            worth += threat(target) * HELPING
    return worth


def of_healing(fight: Fight, amount: float, target: Creature, temporary: bool) -> float:
    if temporary:
        return amount / 2 if target.able and not target.temp_hp else 0.0
    if target.status is not Status.UP:
        if fight.rules.wounds.vitality(target) > 0:
            return 0.0
        return _LIFE_SAVED + amount if target.status is Status.DYING else amount + threat(target)
    return min(amount, target.max_hp - target.hp) if 3 * target.hp <= target.max_hp else 0.0


def of_first_aid() -> float:
    """More than any blow, and less than healing the same ally."""
    return _LIFE_SAVED / 2
