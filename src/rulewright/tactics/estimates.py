"""Rough worth of an attack or a power, in hit points. These only rank choices: no reported number comes from them."""

from __future__ import annotations

from typing import Final

from rulewright.engine.basic_commands import usable_form
from rulewright.engine.creature import Creature, Status
from rulewright.engine.effects import PRONE
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.powers import can_affect
from rulewright.engine.sheet import Attack, Cost, Damage, Imposed, Power, Routine, Save, Sheet, mean_of
from rulewright.tactics.levels import EXPERT, level_of
from rulewright.tactics.rehearsal import Blow, rehearsed

USUAL_HIT: Final = 0.6
LONG_RANGE: Final = 0.6
# How much of a creature's turn an effect is reckoned to take away, or to add.
DISABLING: Final = 1.5
HINDERING: Final = 0.4
_PINNING: Final = 0.8
HELPING: Final = 0.35
# For how many turns one is reckoned to last.
WHOLE_FIGHT: Final = 3.0
UNTIL_SAVED: Final = 1.5
_RAISING: Final = 3.0
"""Healing counts for more than its points, as it puts the fallen back on their feet."""
_LIFE_SAVED: Final = 1000.0
_MAX_SAVES_KEPT: Final = 32


class Estimates:
    """How a sheet likes to fight."""

    def __init__(self, sheet: Sheet) -> None:
        near, afar = _usual_damage(sheet, False), _usual_damage(sheet, True)
        self.threat = max(1.0, max(near, afar))
        self.menace = max([self.threat, *[_at_its_best(power) for power in sheet.powers]])
        self.keeps_away = afar > near
        self.closes = near > 1.3 * afar
        reaches = [max(5, routine.attacks[0].reach) for routine in sheet.routines]
        attacks = [attack for routine in sheet.routines for attack in routine.attacks]
        attacks += [power.attack for power in sheet.powers if power.attack is not None]
        parts = [part for attack in attacks for part in attack.damage]
        parts += [part for attack in attacks for rider in attack.riders for part in rider.damage]
        self.kinds = list({part.kind for part in [*parts, *[part for power in sheet.powers for part in power.damage]]})
        self.near, self.afar = near, afar
        self.has_bonus_power = any([power.cost is Cost.BONUS for power in sheet.powers])
        self.good_range = max([0, *[routine.attacks[0].normal_range for routine in sheet.routines]])
        self.blows: list[tuple[Attack, Sheet, Blow]] = []
        """Each of its attacks that has been rehearsed, with the sheet of its target."""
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


def lasting(attack: Attack) -> float:
    """What is thrown counts for less, as nobody carries many."""
    return 0.8 if 0 < attack.normal_range <= 30 else 1.0


def _usual_damage(sheet: Sheet, afar: bool) -> float:
    best = 0.0
    for routine in sheet.routines:
        if (routine.attacks[0].normal_range > 0) == afar:
            damage = sum([part.mean() for attack in routine.attacks for part in attack.damage], 0.0)
            best = max(best, damage * lasting(routine.attacks[0]))
    for power in sheet.powers:
        if (power.reach >= 30) == afar and not power.helpful:
            parts = power.damage if power.attack is None else power.attack.damage
            # What can run out is not there every turn.
            best = max(best, mean_of(parts) * power.volleys * (0.5 if power.spends else 1))
    return best * USUAL_HIT


def _at_its_best(power: Power) -> float:
    if power.heal is not None and power.reach and not power.temporary:
        return _RAISING * power.heal.mean()
    parts = power.damage if power.attack is None else power.attack.damage
    held = 0.0 if power.imposed is None or power.helpful else 4.0 + 2 * power.level
    return USUAL_HIT * (mean_of(parts) * power.volleys + held) * min(2.5, float(power.targets))


def _estimates(creature: Creature) -> Estimates:
    hooks = creature.hooks.without_conditions()
    known = hooks.estimates
    if not isinstance(known, Estimates):
        known = hooks.estimates = Estimates(creature.sheet)
    return known


def threat(creature: Creature) -> float:
    """What it deals in a turn to a usual target."""
    return _estimates(creature).threat


def menace(creature: Creature) -> float:
    """What its best turn comes to."""
    return _estimates(creature).menace


def threat_from_afar(creature: Creature) -> float:
    return _estimates(creature).afar


def threat_in_melee(creature: Creature) -> float:
    return _estimates(creature).near


def deals_no_damage(creature: Creature) -> bool:
    return not _estimates(creature).kinds


def has_bonus_power(creature: Creature) -> bool:
    return _estimates(creature).has_bonus_power


def kinds_dealt(creature: Creature) -> list[str]:
    return _estimates(creature).kinds


def keeps_away(creature: Creature) -> bool:
    """Whether it does more from afar than hand to hand."""
    return _estimates(creature).keeps_away


def longest_reach(creature: Creature) -> int:
    return _estimates(creature).reach


def good_range(creature: Creature) -> int:
    """How far it shoots or throws at no penalty; 0 if it does neither."""
    return _estimates(creature).good_range


def sturdiness(creature: Creature) -> float:
    """The damage that must be aimed at it to bring it down."""
    return max(1, creature.hp + creature.temp_hp) / max(0.2, min(0.95, (26 - creature.sheet.ac) / 20))


def closes(creature: Creature) -> bool:
    """Whether it does enough more hand to hand to be worth the walk."""
    return _estimates(creature).closes


def of_effect(fight: Fight, imposed: Imposed | None, target: Creature) -> float:
    return 0.0 if imposed is None else of_condition(fight, imposed.name, target, len(imposed.bonuses) > 0)


def of_condition(fight: Fight, name: str, target: Creature, has_bonuses: bool = False) -> float:
    """For one turn."""
    rule = fight.rules.conditions.get(name)
    if (rule is None and not has_bonuses) or target.has(name) or target.is_immune(name) or not target.able:
        return 0.0
    if rule is not None and rule.incapacitates:
        # It is also easier to hurt, unless that would bring it round.
        foes = [] if rule.ends_when_hurt else [threat(each) for each in fight.opposing(target) if each.able]
        return threat(target) * DISABLING + HINDERING * max([0.0, *foes])
    return threat(target) * (_PINNING if rule is not None and not rule.slows else HINDERING)


def life(creature: Creature) -> float:
    """What it is worth to its side that it stays in the fight."""
    return max(creature.hp, 1) + 2 * threat(creature)


def over_time(fight: Fight, name: str, target: Creature, each_turn: float, turns: float) -> float:
    """What a condition comes to, given the worth of one turn of it. The later turns may never come."""
    rule = fight.rules.conditions.get(name)
    if name == PRONE or not each_turn or rule is None:
        return each_turn if name == PRONE else each_turn * (1 + turns) / 2
    worse = fight.rules.conditions.get(rule.leads_to)
    if turns >= WHOLE_FIGHT and rule.incapacitates and not rule.ends_when_hurt:
        return max(2 * each_turn, 0.8 * life(target))
    return each_turn * (1 + turns) / 2 + (0.4 * life(target) if worse is not None and worse.incapacitates else 0.0)


def of_imposing(fight: Fight, imposed: Imposed | None, target: Creature) -> float:
    if imposed is None:
        return 0.0
    turns = min(WHOLE_FIGHT, float(imposed.rounds) or WHOLE_FIGHT)
    turns = min(turns, UNTIL_SAVED) if imposed.repeat_save else turns
    return over_time(fight, imposed.name, target, of_effect(fight, imposed, target), turns)


def _unless_saved(fight: Fight, target: Creature, save: Save | None, damage: float, effect: float) -> float:
    if save is None:
        return damage + effect
    fails = fail_chance(fight, target, save)
    return (damage + effect) * fails + (damage / 2 * (1 - fails) if save.half else 0.0)


def _of_riders(fight: Fight, attack: Attack, target: Creature) -> float:
    worth = 0.0
    for rider in attack.riders:
        damage = of_damage(rider.damage, attack.tags, target)
        worth += _unless_saved(fight, target, rider.save, damage, of_imposing(fight, rider.imposed, target))
    return worth


def of_attack(fight: Fight, attack: Attack, target: Creature) -> float:
    """By its printed numbers, for one that is on no sheet."""
    return (of_damage(attack.damage, attack.tags, target) + _of_riders(fight, attack, target)) * hit_chance(
        attack, target
    )


def _blow(fight: Fight, attacker: Creature, attack: Attack, target: Creature) -> Blow:
    known = _estimates(attacker).blows
    for other, sheet, blow in known:
        if other is attack and sheet is target.sheet:
            return blow
    blow = rehearsed(fight, attacker, attack, target)
    known.append((attack, target.sheet, blow))
    return blow


def of_routine(fight: Fight, attacker: Creature, routine: Routine, target: Creature) -> float:
    worth = 0.0
    # An expert sees that damage past what fells the target is wasted, and so takes the surer blow.
    finishing = len(attacker.sheet.routines) > 1 and level_of(fight, attacker) == EXPERT
    for attack in routine.attacks:
        blow = _blow(fight, attacker, attack, target)
        on_a_hit = (min(blow.damage, 2.0 + max(1, target.hp)) if finishing else blow.damage) + (
            _of_riders(fight, attack, target) if attack.riders else 0.0
        )
        for rule in attacker.hooks.worth_of_hit:
            on_a_hit += rule.worth_of_hit(fight, attacker, target, attack)
        worth += blow.hits * on_a_hit
    return worth


def gets_through(fight: Fight, target: Creature) -> float:
    """The share of its foes' weapon damage that it takes, each with the weapon that does best."""
    if not (target.sheet.defenses or target.hooks.before_damage):
        return 1.0
    rolled = taken = 0.0
    for foe in fight.opposing(target):
        best = most = 0.0
        for routine in foe.sheet.routines if foe.able else ():
            attack = routine.attacks[0]
            best, most = max(best, _blow(fight, foe, attack, target).damage), max(most, mean_of(attack.damage))
        rolled, taken = rolled + most, taken + min(best, most)
    # High rolls get past so many points of resistance, though the average blow does not.
    least = 0.2 if any([defense.amount for defense in target.sheet.defenses]) else 0.01
    return max(least, taken / rolled) if rolled else 1.0


def cannot_hurt(fight: Fight, attacker: Creature, target: Creature) -> bool:
    """Whether it shrugs off each of the attacker's weapons, and each damaging power that is left."""
    sheet = attacker.sheet
    if not (sheet.routines and (target.sheet.defenses or target.hooks.before_damage)):
        return False
    for routine in sheet.routines:
        if of_routine(fight, attacker, routine, target) > 0:
            return False
    for power in sheet.powers:
        if (power.damage or power.attack is not None) and usable_form(fight, attacker, power) >= 0:
            if of_harmful(fight, power, [target]) > 0:
                return False
    return True


def _alike(one: Creature, other: Creature) -> bool:
    return (
        one.sheet is other.sheet
        and one.side == other.side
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
        # A `Special` reckons the duration for itself.
        imposed = power.imposed
        effect = of_imposing(fight, imposed, target) if power.special is None else of_effect(fight, imposed, target)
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
            worth = before + (worth - before) * (1 - rule.chance_to_resist(fight, target, power))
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
        # An expert lets a friend lie while there is time, if it has better to do.
        dying = target.status is Status.DYING
        if dying and level_of(fight, target) == EXPERT and fight.outcome is Outcome.UNDECIDED:
            dying = fight.rules.dying.wants_aid(fight, target, True)
        return _LIFE_SAVED + amount if dying else amount + threat(target)
    healed = min(amount, target.max_hp - target.hp)
    if level_of(fight, target) == EXPERT and healed >= 0.75 * amount and fight.outcome is Outcome.UNDECIDED:
        return healed * _exchange_rate(fight, target)
    return healed if 3 * target.hp <= target.max_hp else 0.0


def _exchange_rate(fight: Fight, creature: Creature) -> float:
    """What a hit point of its side's is worth in those of its foes: the blows struck in the time that it buys."""
    ours = sum([threat(each) for each in fight.side(creature.side) if each.able], 0.0)
    theirs = sum([threat(each) for each in fight.opposing(creature) if each.able], 0.0)
    return min(2.0, ours / max(1.0, theirs))


def of_first_aid() -> float:
    """More than any blow, and less than healing the same ally."""
    return _LIFE_SAVED / 2
