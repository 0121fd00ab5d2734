"""The spellcasting check and its naturals, for casting and for focus alike."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Power
from rulewright.engine.use import Use
from rulewright.rulesets.shadowdark.rules import events, lost_spells
from rulewright.rulesets.shadowdark.rules.checks import SPELLCASTING
from rulewright.rulesets.shadowdark.rules.mishaps import hindered, roll_mishap
from rulewright.rulesets.shadowdark.rules.monsters import LEGENDARY

DOUBLING: Final[Topic] = Topic("doubling", "A critical spell: which number is doubled?")
_LEGENDARY_DC: Final = 18


def spell_check(fight: Fight, caster: Creature, power: Power, targets: list[Creature]) -> Roll:
    """Set up, but not yet made."""
    tier = max(1, power.level)
    dc = 10 + tier
    if not power.helpful and any([t.side != caster.side and LEGENDARY in t.sheet.traits for t in targets]):
        dc = max(dc, _LEGENDARY_DC)
    roll = fight.rules.checks.check(caster, power.ability or "int", dc, SPELLCASTING)
    roll.power = power
    if "advantage" in power.tags:
        roll.advantage(power.name)
    if caster.effects and caster.has(hindered(tier)):
        roll.disadvantage("mishap")
    return roll


def fail(fight: Fight, caster: Creature, power: Power, roll: Roll) -> None:
    critical = roll.natural == 1
    if critical and lost_spells.WAND in power.tags:
        lost_spells.destroy(fight, caster, power)
    elif lost_spells.SCROLL not in power.tags:
        lost_spells.lose(fight, caster, power)
    if critical and power.ability != "wis":
        roll_mishap(fight, caster, power)
    elif critical and not lost_spells.is_item(power):
        caster.set(lost_spells.PENANCE.of(power.name), 1)
        fight.emit(events.OWES_PENANCE, caster)


def double(fight: Fight, caster: Creature, use: Use) -> None:
    imposed = use.imposed
    options: list[str] = []
    # Not plain "dice", which the table would take for its command of that name.
    dice = "damage dice" if use.power.damage else "healing dice"
    if use.power.damage or use.power.heal is not None:
        options.append(dice)
    if imposed is not None and imposed.bonuses:
        options.append("bonus")
    if imposed is not None and imposed.rounds:
        options.append("duration")
    options.append("something else")
    choice = options[fight.choose(caster, DOUBLING, tuple(options), 0)]
    fight.emit(events.CRITICAL_SPELL, choice)
    if choice == dice:
        use.dice = 2
    elif imposed is not None and choice == "duration":
        use.imposed = replace(imposed, rounds=imposed.rounds * 2)
    elif imposed is not None and choice == "bonus":
        use.imposed = replace(imposed, bonuses=tuple([replace(b, value=b.value * 2) for b in imposed.bonuses]))
