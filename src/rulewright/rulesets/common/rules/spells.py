"""The spells that data cannot tell, as AD&D and 3.5 share them."""

from __future__ import annotations

from typing import Final

from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY, Effect, is_bookkeeping
from rulewright.engine.fight import Fight
from rulewright.engine.powers import can_affect, resolve_plainly
from rulewright.engine.sheet import Power
from rulewright.engine.use import Special, Use
from rulewright.rulesets.common.rules.events import (
    DISPEL_ROLLED,
    HASTE_CANCELS_SLOW,
    NOBODY_SLEEPS,
    NOTHING_TO_DISPEL,
    SLEEP_ROLLED,
)
from rulewright.tactics.estimates import of_harmful, threat

ASLEEP: Final = "asleep"
HASTED: Final = "hasted"
SLOWED: Final = "slowed"
_HIT_DICE: Final = Purpose("Hit Dice put to sleep")
_DISPELLING: Final = Purpose("dispelling")


def cancel_haste_and_slow(fight: Fight, creature: Creature) -> None:
    if creature.has(HASTED) and creature.has(SLOWED):
        fight.remove_effect(creature, HASTED)
        fight.remove_effect(creature, SLOWED)
        fight.emit(HASTE_CANCELS_SLOW, creature)


def _level(creature: Creature) -> int:
    return creature.sheet.level


def _sleepers(power: Power, targets: list[Creature], hit_dice: int) -> list[Creature]:
    """The weakest first, while the Hit Dice last. A creature of under one Hit Die counts as a half."""
    halves = 2 * hit_dice
    sleepers: list[Creature] = []
    for target in sorted(targets, key=_level):
        if target.standing and can_affect(power, target) and not target.has(ASLEEP):
            if ASLEEP not in target.sheet.unaffected:
                halves -= max(1, 2 * target.sheet.level)
                if halves >= 0:
                    sleepers.append(target)
    return sleepers


class Sleep(Special):
    """Takes hold of only so many Hit Dice of creatures."""

    def __init__(self, count: int, sides: int) -> None:
        self.count = count
        self.sides = sides

    def resolve(self, fight: Fight, use: Use) -> None:
        hit_dice = self.count
        if self.sides > 1:
            caster = NOBODY if use.user is None else use.user.index
            hit_dice = fight.chance.total(caster, _HIT_DICE, self.count, self.sides)
            fight.emit(SLEEP_ROLLED, self.count, self.sides, hit_dice)
        use.targets = _sleepers(use.power, use.targets, hit_dice)
        if not use.targets:
            fight.emit(NOBODY_SLEEPS)
        resolve_plainly(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        worth = 0.0
        for sleeper in _sleepers(power, targets, self.count * (self.sides + 1) // 2):
            # A sleeper stays out of the fight until it is struck, which is worth more than a lost turn or two.
            worth += of_harmful(fight, power, [sleeper]) * (-4 if sleeper.side == user.side else 2)
        return worth


class Dispel(Special):
    """Ends each spell on the target for which d20 + the caster's level reaches 11 + the level of its maker."""

    def __init__(self, most_levels: int = 100) -> None:
        self.most_levels = most_levels

    def resolve(self, fight: Fight, use: Use) -> None:
        caster = NOBODY if use.user is None else use.user.index
        level = min(use.power.caster_level, self.most_levels)
        for target in use.targets:
            spells = [effect for effect in target.effects if effect.magical and not is_bookkeeping(effect.name)]
            if not spells:
                fight.emit(NOTHING_TO_DISPEL, target)
            for effect in spells:
                if effect.source == caster or _unravels(fight, caster, level, effect):
                    fight.expire(target, effect)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        worth = 0.0
        for target in targets:
            for effect in target.effects:
                if effect.magical and effect.source != NOBODY and fight.creatures[effect.source].side != user.side:
                    worth += threat(target) * (2.0 if target.hooks.incapacitated else 0.4)
        return worth


def _unravels(fight: Fight, caster: int, level: int, effect: Effect) -> bool:
    dc = 11 + (level if effect.source == NOBODY else fight.creatures[effect.source].sheet.level)
    face = fight.chance.die(caster, _DISPELLING, 20)
    success = face + level >= dc
    fight.emit(DISPEL_ROLLED, effect.name, face, level, dc, success)
    return success


class Haste(Special):
    """Plain data, but worth far more to tactics than a blessing."""

    def resolve(self, fight: Fight, use: Use) -> None:
        resolve_plainly(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        return plain * 4


class Silence(Special):
    """Plain data, but worth nothing to tactics against those that cast no spells."""

    def resolve(self, fight: Fight, use: Use) -> None:
        resolve_plainly(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        worth = 0.0
        for target in targets:
            if any([known.level >= 0 for known in target.sheet.powers]):
                worth += of_harmful(fight, power, [target]) * (-8 if target.side == user.side else 4)
        return worth
