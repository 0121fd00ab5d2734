"""Spells that last as long as their caster keeps passing the check."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

from rulewright.abilities.formulas import SaveDC
from rulewright.abilities.lasting import OBEYING, SUMMONED
from rulewright.abilities.used import ABILITY
from rulewright.engine import rolls
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import can_affect
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Imposed, Power
from rulewright.engine.use import Use
from rulewright.rulesets.shadowdark.rules import events, spell_checks
from rulewright.rulesets.shadowdark.rules.lost_spells import spells_of

FOCUSING: Final = "focusing"
"""Its value is the spell's place among the sheet's, or minus the tier of one that is on no sheet."""
TURNS_HOSTILE: Final = "turns hostile"
"""The tag of a spell whose summoned stay when the focus ends, and change sides."""


def begin_focus(fight: Fight, caster: Creature, use: Use) -> None:
    fight.remove_effect(caster, FOCUSING)
    names = [spell.name for spell in spells_of(caster.own_sheet)]
    name = use.power.name
    fight.add_effect(caster, Effect(FOCUSING, value=names.index(name) if name in names else -max(1, use.power.level)))
    if use.imposed is None and use.power.special is not ABILITY:
        # The spell's targets are known by its mark on them.
        use.imposed = Imposed(name)


def _sustained(bearer: Creature, caster: Creature) -> list[Effect]:
    return [effect for effect in bearer.effects if effect.parent == FOCUSING and effect.source == caster.index]


def _is_held(bearer: Creature, caster: Creature) -> bool:
    """A spell on a fallen friend goes on."""
    return (bearer.in_play if bearer.side == caster.side else bearer.standing) and bool(_sustained(bearer, caster))


def _spell(caster: Creature, focus: Effect, mark: Effect) -> Power:
    if focus.value >= 0:
        return spells_of(caster.own_sheet)[focus.value]
    return Power(mark.name, level=-focus.value, ability="wis" if caster.sheet.role == "priest" else "int")


def keep_focus(fight: Fight, caster: Creature, new_turn: bool) -> None:
    """A spell that deals damage or heals does so again on each of its caster's turns, unless it has steps."""
    focus = caster.effect(FOCUSING)
    bearers = [bearer for bearer in fight.creatures if _is_held(bearer, caster)]
    if focus is None or not bearers:
        fight.remove_effect(caster, FOCUSING)
        return
    spell = _spell(caster, focus, _sustained(bearers[0], caster)[0])
    fight.emit(events.FOCUSES, caster, spell.name)
    use = Use(caster, spell if new_turn else replace(spell, damage=(), heal=None), bearers)
    if use.imposed is not None and use.imposed.rounds:
        use.imposed = replace(use.imposed, rounds=0, rolled=None)
    roll = spell_checks.spell_check(fight, caster, spell, bearers)
    if not rolls.make(fight, roll).success:
        fight.remove_effect(caster, FOCUSING)
        if roll.natural == 1:
            spell_checks.fail(fight, caster, spell, roll)
        return
    if spell_checks.OPPOSED in spell.tags:
        _set_dc(fight, caster, bearers, roll.total)
    if spell.special is ABILITY:
        return
    if roll.natural == 20:
        spell_checks.double(fight, caster, use, False)
    elif focus.value >= 0:
        use.targets = _undoubled(fight, caster, spell, bearers)
    for bearer in use.targets:
        _set_strength(bearer, caster, use.imposed)
    if use.power.damage or use.power.heal is not None:
        use.imposed = None
        fight.rules.short_forms.resolve(fight, use)


def _undoubled(fight: Fight, caster: Creature, spell: Power, bearers: list[Creature]) -> list[Creature]:
    """Frees those that only a critical had brought under the spell, and returns the rest."""
    kept = [each for each in bearers if can_affect(spell, each)]
    kept = kept if spell.shape else kept[: max(spell.targets, spell.volleys)]
    for bearer in bearers:
        for effect in [] if bearer in kept else _sustained(bearer, caster):
            fight.expire(bearer, effect)
    if not kept:
        fight.remove_effect(caster, FOCUSING)
    return kept


def _renew(bearer: Creature, effect: Effect) -> Effect:
    """Puts a copy in its place, to be changed."""
    renewed = effect.ticked(0)
    bearer.effects = tuple([renewed if old is effect else old for old in bearer.effects])
    return renewed


def _set_dc(fight: Fight, caster: Creature, bearers: list[Creature], total: int) -> None:
    """Later saves are against the latest check, also those of a zone's occupants."""
    parents = [FOCUSING, *[effect.name for bearer in bearers for effect in _sustained(bearer, caster)]]
    for bearer in fight.creatures:
        for effect in bearer.effects:
            if effect.source == caster.index and effect.parent in parents:
                renewed = _renew(bearer, effect)
                renewed.save = None if effect.save is None else replace(effect.save, dc=total)
                renewed.figures = tuple([(f[0], 0, 0, total) if f[0] == SaveDC.name else f for f in effect.figures])


def _set_strength(bearer: Creature, caster: Creature, imposed: Imposed | None) -> None:
    """A critical's doubling lasts only from one check to the next."""
    for effect in _sustained(bearer, caster):
        if imposed is not None and effect.bonuses != imposed.bonuses:
            _renew(bearer, effect).bonuses = imposed.bonuses


def _set_loose(fight: Fight, caster: Creature) -> None:
    for bearer in fight.creatures:
        for effect in _sustained(bearer, caster):
            if effect.name == SUMMONED and bearer.standing:
                _renew(bearer, effect).parent = ""
                fight.emit(events.TURNS_HOSTILE, bearer)
                fight.add_effect(bearer, Effect(OBEYING))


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
        if effect.value >= 0 and TURNS_HOSTILE in _spell(creature, effect, effect).tags:
            _set_loose(fight, creature)
