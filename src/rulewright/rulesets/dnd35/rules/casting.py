"""Casting under threat, spell resistance, evasion and rolled save DCs."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Power, Save
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.traits import number_after
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.opportunity import GRAPPLED, provoke, would_provoke
from rulewright.rulesets.dnd35.rules.stats import is_careful

DEFENSIVE_CASTING: Final = Topic("defensive casting", "Cast defensively, so as not to provoke?")
_CASTER_LEVEL: Final = Purpose("caster level check")
_SPELL_ROLL: Final = Purpose("spell roll")
_WORST_FACE_WORTH_NEEDING: Final = 10


def is_spell_like(power: Power) -> bool:
    return power.level >= 0 or "spell-like" in power.tags


def concentrate(fight: Fight, use: Use, caster: Creature, dc: int, why: str) -> None:
    """The spell's level is added to the DC."""
    if use.foiled:
        return
    fight.emit(events.MUST_CONCENTRATE, caster, why)
    if not (caster.able and rolls.check(fight, caster, "con", dc + max(0, use.power.level), "concentration").success):
        use.foiled = True
        fight.emit(events.LOSES_SPELL, caster)


class Concentration(Rule):
    id: ClassVar[str] = "dnd35.base.concentration"
    summary: ClassVar[str] = "A spell that is cast defensively, in a grapple or through a wound needs a check."
    asks: ClassVar[tuple[Topic, ...]] = (DEFENSIVE_CASTING,)

    def before_power(self, fight: Fight, use: Use) -> None:
        caster = use.user
        if caster is None or not is_spell_like(use.power):
            return
        if use.power.cost is Cost.ACTION and would_provoke(fight, caster):
            bonus = fight.rules.checks.check(caster, "con", 0, "concentration").sum_of(TO_ROLL)
            likely = 15 + max(0, use.power.level) - bonus <= _WORST_FACE_WORTH_NEEDING
            if fight.offer(caster, DEFENSIVE_CASTING, likely and is_careful(caster)):
                concentrate(fight, use, caster, 15, "casting defensively")
            else:
                for wound in provoke(fight, caster, "casting"):
                    concentrate(fight, use, caster, 10 + wound, "hurt while casting")
        if caster.has(GRAPPLED):
            concentrate(fight, use, caster, 20, "grappled")


class SpellResistance(Rule):
    def __init__(self, words: list[str]) -> None:
        self.rating = number_after(words, "spell resistance 21")

    def resists_power(self, fight: Fight, use: Use, target: Creature) -> bool:
        caster, power = use.user, use.power
        if caster is None or not is_spell_like(power) or "no sr" in power.tags:
            return False
        if caster is target or (power.helpful and caster.side == target.side):
            return False
        level = power.caster_level
        face = fight.chance.banded(caster.index, _CASTER_LEVEL, 20, (self.rating - level,))
        resisted = face + level < self.rating
        fight.emit(events.SPELL_RESISTANCE_ROLLED, caster, face, level, face + level, target, self.rating, resisted)
        return resisted

    def chance_to_resist(self, power: Power) -> float:
        if not is_spell_like(power) or "no sr" in power.tags:
            return 0.0
        return max(0, min(20, self.rating - power.caster_level - 1)) / 20


class SpellRoll(Rule):
    id: ClassVar[str] = "dnd35.variant.spell-roll"
    summary: ClassVar[str] = "A d20 takes the place of the 10 in a spell's save DC, rolled once for each casting."
    order: ClassVar[int] = 9

    def before_power(self, fight: Fight, use: Use) -> None:
        save, caster = use.save, use.user
        if save is not None and caster is not None and use.power.level >= 0 and not use.foiled:
            face = fight.chance.die(caster.index, _SPELL_ROLL, 20)
            # A DC of 0 would mean that none is printed.
            use.save = Save(save.against, (save.dc - 10 + face) or -1, save.half)
            fight.emit(events.SPELL_DC_ROLLED, caster, face, save.dc - 10, save.dc - 10 + face)
