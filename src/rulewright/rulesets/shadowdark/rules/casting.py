"""What it takes to cast a spell."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.ground import HALF_COVER, THREE_QUARTERS_COVER
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Bonus, Power, Save
from rulewright.engine.slots import Casting
from rulewright.engine.use import Use
from rulewright.rulesets.shadowdark.rules import events, lost_spells, spell_checks
from rulewright.rulesets.shadowdark.rules.focus import FOCUSING, Focusing, begin_focus
from rulewright.rulesets.shadowdark.rules.light import in_the_dark, is_dark_adapted
from rulewright.rulesets.shadowdark.rules.luck import roll_healing

OPPOSED: Final = "opposed"
"""The tag of a spell whose save is against the casting total."""


def _strength(bonuses: tuple[Bonus, ...]) -> int:
    return sum([abs(bonus.value) for bonus in bonuses])


def _is_in_cover(fight: Fight, caster: Creature, aim: Creature) -> bool:
    if aim.has(HALF_COVER) or aim.has(THREE_QUARTERS_COVER):
        return True
    return fight.space.cover(fight, caster, aim, False) in (HALF_COVER, THREE_QUARTERS_COVER)


class SpellcastingCheck(Casting):
    id: ClassVar[str] = "shadowdark.casting"
    summary: ClassVar[str] = "A spell takes a check against 10 + its tier. One that fails is lost until a rest."
    asks: ClassVar[tuple[Topic, ...]] = (spell_checks.DOUBLING,)
    concentration: ClassVar[str] = FOCUSING

    def conditions(self) -> dict[str, Rule]:
        return {FOCUSING: Focusing()}

    def refuses(self, creature: Creature, power: Power) -> str:
        return lost_spells.out_of_use(creature, power) or super().refuses(creature, power)

    def cast(self, fight: Fight, use: Use) -> bool:
        caster, power = use.user, use.power
        if caster is None:
            return True
        roll = spell_checks.spell_check(fight, caster, power, use.targets)
        aim = use.targets[0] if use.targets else caster
        if aim is not caster and _is_in_cover(fight, caster, aim):
            roll.disadvantage("target in cover")
        if in_the_dark(fight, aim) and not in_the_dark(fight, caster) and not is_dark_adapted(caster):
            roll.disadvantage("darkness")
        if not rolls.make(fight, roll).success:
            spell_checks.fail(fight, caster, power, roll)
            return False
        if roll.natural == 20:
            spell_checks.double(fight, caster, use)
        if OPPOSED in power.tags and power.save is not None:
            use.save = Save(power.save.against, roll.total, power.save.half)
        if power.concentration:
            begin_focus(fight, caster, use)
        roll_healing(fight, use)
        return True

    def resists_power(self, fight: Fight, use: Use, target: Creature) -> bool:
        """Of two castings of one spell, the stronger stays. Its damage or healing lands all the same."""
        imposed, power = use.imposed, use.power
        old = None if imposed is None or power.damage or power.heal is not None else target.effect(imposed.name)
        if imposed is None or old is None or _strength(old.bonuses) <= _strength(imposed.bonuses):
            return False
        fight.emit(events.HAS_STRONGER, target, imposed.name)
        return True
