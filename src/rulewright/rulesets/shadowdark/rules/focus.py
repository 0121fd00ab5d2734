"""Spells that last as long as their caster keeps passing the check."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.engine import rolls
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import resolve_plainly
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Imposed, Power
from rulewright.engine.use import Use
from rulewright.rulesets.shadowdark.rules import events, spell_checks
from rulewright.rulesets.shadowdark.rules.lost_spells import spells_of

FOCUSING: Final = "focusing"
"""Its value is the spell's place among the sheet's, or minus the tier of one that is on no sheet."""


def begin_focus(fight: Fight, caster: Creature, use: Use) -> None:
    fight.remove_effect(caster, FOCUSING)
    names = [spell.name for spell in spells_of(caster.sheet)]
    name = use.power.name
    fight.add_effect(caster, Effect(FOCUSING, value=names.index(name) if name in names else -max(1, use.power.level)))
    if use.imposed is None:
        # The spell's targets are known by its mark on them.
        use.imposed = Imposed(name)


def _sustained(bearer: Creature, caster: Creature) -> list[Effect]:
    return [effect for effect in bearer.effects if effect.parent == FOCUSING and effect.source == caster.index]


def _spell(caster: Creature, focus: Effect, mark: Effect) -> Power:
    if focus.value >= 0:
        return spells_of(caster.sheet)[focus.value]
    return Power(mark.name, level=-focus.value, ability="wis" if caster.sheet.role == "priest" else "int")


def keep_focus(fight: Fight, caster: Creature, new_turn: bool) -> None:
    """A spell that deals damage or heals does so again on each of its caster's turns."""
    focus = caster.effect(FOCUSING)
    bearers = [bearer for bearer in fight.creatures if bearer.standing and _sustained(bearer, caster)]
    if focus is None or not bearers:
        fight.remove_effect(caster, FOCUSING)
        return
    spell = _spell(caster, focus, _sustained(bearers[0], caster)[0])
    fight.emit(events.FOCUSES, caster, spell.name)
    use = Use(caster, spell if new_turn else replace(spell, damage=(), heal=None), bearers)
    if use.imposed is not None and use.imposed.rounds:
        use.imposed = replace(use.imposed, rounds=0)
    roll = spell_checks.spell_check(fight, caster, spell, bearers)
    if not rolls.make(fight, roll).success:
        fight.remove_effect(caster, FOCUSING)
        if roll.natural == 1:
            spell_checks.fail(fight, caster, spell, roll)
        return
    if roll.natural == 20:
        spell_checks.double(fight, caster, use)
    for bearer in bearers:
        _set_strength(bearer, caster, use.imposed)
    if use.power.damage or use.power.heal is not None:
        use.imposed = None
        resolve_plainly(fight, use)


def _set_strength(bearer: Creature, caster: Creature, imposed: Imposed | None) -> None:
    """A critical's doubling lasts only from one check to the next."""
    for effect in _sustained(bearer, caster):
        if imposed is not None and effect.bonuses != imposed.bonuses:
            renewed = effect.ticked(0)
            renewed.bonuses = imposed.bonuses
            bearer.effects = tuple([renewed if old is effect else old for old in bearer.effects])


class Focusing(Rule):
    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        keep_focus(fight, creature, True)

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        keep_focus(fight, harm.target, False)

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, FOCUSING)

    def time_passes(self, fight: Fight, creature: Creature, minutes: int) -> None:
        fight.remove_effect(creature, FOCUSING)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        fight.emit(events.FOCUS_ENDS, creature)
