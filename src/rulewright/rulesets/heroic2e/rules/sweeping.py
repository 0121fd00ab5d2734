"""One blow that strikes several foes: the sweep, and Horde Bane."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.attacks import land
from rulewright.engine.basic_commands import can_be_targeted
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import bring_to, inflict
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.modifiers import TO_DAMAGE, TO_TARGET
from rulewright.engine.movement import feet_left, walk
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.traits import Label, number_after, trait_of
from rulewright.rulesets.heroic2e.rules import events
from rulewright.rulesets.heroic2e.rules.luck import roll_hero_die
from rulewright.rulesets.heroic2e.rules.stats import half, halve, hit_dice, mark, marked
from rulewright.rulesets.heroic2e.rules.weapon_effects import FIRST_FOE_ONLY

SPLIT: Final = Topic("split", "Split the damage among several foes?")
SHARE: Final = Topic("share", "How much of the damage goes to this foe?")
_CARRIED: Final = "carried over"
_SWEPT: Final = "foes swept"
_ROLLED: Final = "damage rolled"
_MIN_SHARE: Final = 2


def _stand_for(fight: Fight, attacker: Creature, foe: Creature, weapon: Attack) -> int | None:
    """Where it could strike the foe from, with the movement that it has left."""
    space = fight.space
    if not can_be_targeted(foe):
        return None
    if space.reaches(attacker, attacker.place, foe, weapon):
        return attacker.place
    feet = feet_left(fight, attacker)
    if space.distance(attacker, foe) > weapon.reach + feet:
        return None
    place = space.toward(fight, attacker, foe, weapon.reach, feet)
    return place if space.reaches(attacker, place, foe, weapon) else None


def _carry(fight: Fight, strike: Strike, foe: Creature) -> Strike | None:
    """The same roll against another foe, if that can be reached and the roll meets its AC."""
    if not foe.standing or _stand_for(fight, strike.roller, foe, strike.attack) is None:
        return None
    blow = Strike(strike.roller, foe, strike.attack)
    blow.occasion = _CARRIED
    for rule in foe.hooks.before_attacked:
        rule.before_attacked(fight, blow)
    blow.dc += blow.sum_of(TO_TARGET)
    blow.bonus = strike.bonus
    blow.show(strike.natural)
    return blow if blow.success else None


def _gets_through(fight: Fight, blow: Strike) -> bool:
    """The attacker steps up if it must, and the foe has its usual defenses."""
    attacker, foe = blow.roller, blow.target
    place = _stand_for(fight, attacker, foe, blow.attack)
    if place is not None and place != attacker.place:
        walk(fight, attacker, fight.space.path(fight, attacker, place))
    fight.emit(events.BLOW_CARRIES, foe, blow.total, blow.dc)
    for rule in foe.hooks.when_hit:
        if blow.success:
            rule.when_hit(fight, blow)
    return blow.success


def _deal(fight: Fight, blow: Strike, amount: int) -> None:
    harm = Harm(blow.target, blow.roller)
    harm.strike = blow
    harm.tags = blow.attack.tags
    harm.add(amount, blow.attack.damage[0].kind)
    inflict(fight, harm)
    _follow_through(fight, blow)


def _follow_through(fight: Fight, blow: Strike) -> None:
    bane = trait_of(blow.roller, HordeBane)
    if bane is not None:
        bane.after_attack(fight, blow)


def _others(fight: Fight, strike: Strike) -> list[Creature]:
    """The nearest first and, of those, the weakest."""
    space, attacker = fight.space, strike.roller
    ranked = [(space.distance(attacker, foe), foe.hp, foe.index) for foe in foes_of(fight, attacker)]
    return [fight.creatures[each[2]] for each in sorted(ranked) if each[2] != strike.target.index]


class Sweep(Rule):
    # The damage is noted before anything that halves it for the first foe alone.
    order: ClassVar[int] = -1

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if "sweep" in strike.attack.tags and not strike.occasion:
            foes = roll_hero_die(fight, strike.roller) + 1
            if foes > 1:
                fight.emit(events.SWEEPS, strike.roller, foes)
            mark(strike, _SWEPT, foes)

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        strike = harm.strike
        if strike is not None and marked(strike, _SWEPT):
            mark(strike, _ROLLED, half(harm.portions[0].amount - marked(strike, FIRST_FOE_ONLY)))
            halve(fight, harm, "sweep")

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        amount = marked(strike, _ROLLED)
        left = marked(strike, _SWEPT) - int(amount > 0)
        if left <= 0 or strike.doomed:
            return
        for foe in _others(fight, strike):
            blow = _carry(fight, strike, foe) if left else None
            if blow is None:
                continue
            left -= 1
            if not _gets_through(fight, blow):
                continue
            if amount:
                _deal(fight, blow, amount)
                continue
            # The foe that it was aimed at escaped, so the damage is rolled on this one.
            mark(blow, _SWEPT)
            blow.add(strike.sum_of(TO_DAMAGE), "as for the first foe", to=TO_DAMAGE)
            fight.rules.criticals.judge(fight, blow)
            land(fight, blow)
            amount = marked(blow, _ROLLED)
            _follow_through(fight, blow)


class HordeBane(Label):
    """`horde bane 2`: foes up to that level count as having 1 hit point."""

    order: ClassVar[int] = -1

    def __init__(self, words: list[str]) -> None:
        self.up_to = number_after(words, "horde bane 2", 1)

    def _to_fell(self, foe: Creature) -> int:
        return _MIN_SHARE if hit_dice(foe) <= self.up_to else max(_MIN_SHARE, foe.hp + foe.temp_hp)

    def before_dealing(self, fight: Fight, harm: Harm) -> None:
        strike, weapon = harm.strike, harm.portions[0]
        if strike is None or strike.occasion == _CARRIED or not strike.melee or "spell" in strike.attack.tags:
            return
        free = weapon.amount - marked(strike, FIRST_FOE_ONLY)
        if free < 2 * _MIN_SHARE or marked(strike, _SWEPT):
            return
        spare = free - self._to_fell(harm.target)
        foes = [foe for foe in _others(fight, strike) if _carry(fight, strike, foe) is not None]
        if not foes or not fight.offer(strike.roller, SPLIT, spare >= _MIN_SHARE, spare >= _MIN_SHARE):
            return
        for at, foe in enumerate(foes):
            blow = _carry(fight, strike, foe) if free >= 2 * _MIN_SHARE else None
            if blow is None:
                continue
            # What could not make another share goes with this one.
            wanted = min(spare, self._to_fell(foe))
            wanted = spare if at == len(foes) - 1 or spare - wanted < _MIN_SHARE else wanted
            options = tuple(["none"] + [f"{n} to {foe.name}" for n in range(_MIN_SHARE, free - _MIN_SHARE + 1)])
            answer = fight.choose(strike.roller, SHARE, options, max(0, wanted - 1))
            if answer:
                share = answer + 1
                weapon.amount -= share
                free -= share
                spare -= share
                if _gets_through(fight, blow):
                    _deal(fight, blow, share)

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        if strike.dealt and target.standing and hit_dice(target) <= self.up_to and "spell" not in strike.attack.tags:
            fight.emit(events.HORDE_BANE, target)
            bring_to(fight, target, 0)
