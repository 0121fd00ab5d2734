"""Variants on the attack roll, and attacks that depend on how it is made."""

from __future__ import annotations

from dataclasses import replace
from typing import ClassVar, Final

from rulewright.engine.attacks import land
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import HALF_COVER, THREE_QUARTERS_COVER
from rulewright.engine.modifiers import TO_TARGET
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Damage, Ends
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.common.rules.traits import dice_after
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.criticals import has_vitals
from rulewright.rulesets.dnd35.rules.opportunity import GRAPPLED
from rulewright.rulesets.dnd35.rules.sight import miss_chance
from rulewright.rulesets.dnd35.rules.stats import has_trait, is_flanked

EQUIVALENCIES: Final = "dnd35.variant.weapon-equivalencies"
TAKE_THE_SHOT: Final = Topic("take the shot", "Stand firm, and take the shot that was meant for another?")
_DEFENSE: Final = Purpose("defense roll")
_LARGER: Final = {
    **{(1, 2): (1, 3), (1, 3): (1, 4), (1, 4): (1, 6), (1, 6): (1, 8), (1, 8): (2, 6), (1, 10): (2, 8)},
    **{
        (1, 12): (3, 6),
        (2, 4): (2, 6),
        (2, 6): (3, 6),
        (2, 8): (3, 8),
        (2, 10): (4, 8),
        (3, 6): (4, 6),
        (3, 8): (4, 8),
    },
}
_SMALLER: Final = {
    **{(1, 2): (1, 1), (1, 3): (1, 2), (1, 4): (1, 3), (1, 6): (1, 4), (1, 8): (1, 6), (1, 10): (1, 8)},
    **{
        (1, 12): (1, 10),
        (2, 4): (1, 6),
        (2, 6): (1, 10),
        (2, 8): (2, 6),
        (2, 10): (2, 8),
        (3, 6): (2, 6),
        (3, 8): (2, 8),
    },
}


class NoAutomaticHits(Rule):
    id: ClassVar[str] = "dnd35.variant.automatic-hits"
    summary: ClassVar[str] = "No automatic hits or misses: a natural 1 counts as -10, and a natural 20 as 30."

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        strike.twenty_passes = False
        strike.one_fails = False
        strike.twenty_counts = 30
        strike.one_counts = -10


class DefenseRoll(Rule):
    id: ClassVar[str] = "dnd35.variant.defense-roll"
    summary: ClassVar[str] = "A d20 takes the place of the 10 in AC, rolled for each attack or once a round."
    settings: ClassVar[tuple[str, ...]] = ("attack", "round")

    def __init__(self) -> None:
        self.lasts_the_round = False

    def bind(self, switches: dict[str, str]) -> None:
        self.lasts_the_round = switches[self.id] == "round"

    def before_attacked(self, fight: Fight, strike: Strike) -> None:
        target = strike.target
        kept = target.effect(_DEFENSE.label)
        face = fight.chance.die(target.index, _DEFENSE, 20) if kept is None else kept.value
        if self.lasts_the_round and kept is None:
            fight.add_effect(target, Effect(_DEFENSE.label, value=face, ends=Ends.ROUND_END))
        fight.emit(events.DEFENSE_ROLLED, target, face)
        strike.add(face - 10, _DEFENSE.label, to=TO_TARGET)


def _is_in_melee(fight: Fight, shooter: Creature, target: Creature) -> bool:
    for ally in fight.creatures:
        if ally.side == shooter.side and ally is not shooter and ally is not target and ally.standing:
            space = fight.space
            if (
                target.has(GRAPPLED)
                or space.threat(ally, target, target.place)
                or space.threat(target, ally, ally.place)
            ):
                return True
    return False


class RangeAndHeight(Rule):
    id: ClassVar[str] = "dnd35.base.ranged"
    summary: ClassVar[str] = "A shot takes -2 a range increment, and -4 into a melee. Higher ground is +1 in melee."

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        attacker, target = strike.roller, strike.target
        if strike.melee:
            if attacker.height > target.height:
                strike.add(1, "higher ground")
            return
        if "spell" not in strike.attack.tags:
            strike.add(-2 * (fight.space.distance(attacker, target) // strike.attack.normal_range), "range")
        if not fight.space.engaged and target is not attacker and _is_in_melee(fight, attacker, target):
            strike.add(0 if has_trait(attacker, "precise shot") else -4, "into a melee")


class SneakAttack(Rule):
    def __init__(self, words: list[str]) -> None:
        self.count, self.sides = dice_after(words, "sneak attack 2d6")

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        attacker, target, attack = strike.roller, strike.target, strike.attack
        if not (strike.off_guard or is_flanked(fight, strike)):
            return
        if not attack.damage or "splash" in attack.tags or not has_vitals(target) or miss_chance(strike):
            return
        if fight.space.distance(attacker, target) <= 30:
            strike.add_damage(Damage(self.count, self.sides, 0, attack.damage[0].kind, True), "sneak attack")
            fight.emit(APPLIES, "sneak attack")


class ImprovedPreciseShot(Rule):
    """It makes up for cover here, and `miss_chance` knows of it."""

    def __init__(self, words: list[str]) -> None:
        pass

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if not strike.melee:
            target = strike.target
            cover = fight.space.cover(fight, strike.roller, target, False) if fight.space.is_map else ""
            cover = (
                THREE_QUARTERS_COVER
                if target.has(THREE_QUARTERS_COVER)
                else HALF_COVER
                if target.has(HALF_COVER)
                else cover
            )
            strike.add(8 if cover == THREE_QUARTERS_COVER else 4 if cover == HALF_COVER else 0, "Improved Precise Shot")


def _armor_class(fight: Fight, strike: Strike) -> int:
    """For a strike that is only set up."""
    for rule in strike.target.hooks.before_attacked:
        rule.before_attacked(fight, strike)
    if strike.modifiers is not None:
        fight.rules.stacking.stack(strike, strike.modifiers)
    return strike.dc + strike.sum_of(TO_TARGET)


class StrikingCover(Rule):
    id: ClassVar[str] = "dnd35.variant.strike-cover"
    summary: ClassVar[str] = (
        "A shot that misses only because of cover strikes it, and may hurt a creature that gave it."
    )
    asks: ClassVar[tuple[Topic, ...]] = (TAKE_THE_SHOT,)
    # Before the rules that follow up a hit, as this may make one.
    order: ClassVar[int] = -5

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.success or strike.melee or strike.natural == 1 or strike.modifiers is None:
            return
        cover = sum([m.value for m in strike.modifiers if m.counted and m.source in (HALF_COVER, THREE_QUARTERS_COVER)])
        if not strike.dc - cover <= strike.total < strike.dc:
            return
        screen = fight.space.screen(fight, strike.roller, strike.target)
        if screen is None:
            fight.emit(events.STRIKES_COVER)
            return
        alert, still = Strike(strike.roller, screen, strike.attack), Strike(strike.roller, screen, strike.attack)
        still.lose_dexterity("standing firm")
        if strike.total >= _armor_class(fight, alert):
            self._strike(fight, strike, screen)
        elif strike.total < _armor_class(fight, still):
            fight.emit(events.GLANCES_OFF, screen)
        elif fight.offer(screen, TAKE_THE_SHOT, False):
            self._strike(fight, strike, screen)
        else:
            fight.emit(events.DODGES_ASIDE, screen)
            self._strike(fight, strike, strike.target)

    def _strike(self, fight: Fight, strike: Strike, struck: Creature) -> None:
        fight.emit(events.STRIKES_ANOTHER, struck)
        strike.off_guard = strike.off_guard and struck is strike.target
        strike.target = struck
        strike.success = True
        land(fight, strike)


class ResizedWeapons(Rule):
    """Magic has changed its size. What it throws changes back, as a larger shot does."""

    def __init__(self, larger: bool, words: list[str]) -> None:
        self.larger = larger

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        attack = strike.attack
        shrunk_shot = not self.larger and "thrown" not in attack.tags
        if attack.damage and "spell" not in attack.tags and (strike.melee or shrunk_shot):
            own = attack.damage[0]
            count, sides = (_LARGER if self.larger else _SMALLER).get((own.count, own.sides), (own.count, own.sides))
            strike.attack = replace(attack, damage=(Damage(count, sides, own.plus, own.kind), *attack.damage[1:]))
