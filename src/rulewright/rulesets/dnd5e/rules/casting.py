"""Spell slots, the bonus-action spell and concentration."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities.actions import ABILITY
from rulewright.engine import rolls
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.effects import CONCENTRATING, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import resolve_plainly
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends, Power, Save
from rulewright.engine.slots import Casting
from rulewright.engine.use import Special, Use
from rulewright.rulesets.dnd5e.rules import events

_BONUS_SPELL: Final = "_cast a bonus-action spell"
_GREATER_SPELL: Final = "_cast more than a cantrip"
_FOR_EFFECTS: Final = 1
"""The value of a concentration that holds up nothing but effects, and so ends with the last of them."""


class Spell(Special):
    """Resolves as its data say, unless a subclass knows better."""

    def resolve(self, fight: Fight, use: Use) -> None:
        resolve_plainly(fight, use)

    def trait(self, power: Power) -> str:
        """The trait that one who knows the spell needs for it to work."""
        return ""


def stop_concentrating(fight: Fight, caster: Creature) -> None:
    fight.remove_effect(caster, CONCENTRATING)


def _let_go_if_idle(fight: Fight, caster: Creature) -> None:
    concentration = caster.effect(CONCENTRATING)
    if concentration is None or concentration.value != _FOR_EFFECTS:
        return
    for bearer in fight.creatures:
        for held in bearer.effects:
            if held.parent == CONCENTRATING and held.source == caster.index and not is_dead(bearer):
                return
    stop_concentrating(fight, caster)


class Concentrating(Rule):
    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        fight.emit(events.CONCENTRATION_ENDS, creature)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        _let_go_if_idle(fight, creature)

    def after_power(self, fight: Fight, creature: Creature, power: Power) -> None:
        _let_go_if_idle(fight, creature)

    def after_damage(self, fight: Fight, harm: Harm) -> None:
        caster = harm.target
        _let_go_if_idle(fight, caster)
        if caster.has(CONCENTRATING) and not rolls.save(fight, caster, Save("con", max(10, harm.amount // 2))).success:
            stop_concentrating(fight, caster)

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        stop_concentrating(fight, creature)


def _is_action_cantrip(power: Power) -> bool:
    return power.level == 0 and power.cost is Cost.ACTION


class Spellcasting(Casting):
    id: ClassVar[str] = "dnd5e.casting"
    summary: ClassVar[str] = (
        "A caster concentrates on one spell at a time, and a bonus-action spell leaves room only for a cantrip."
    )

    def conditions(self) -> dict[str, Rule]:
        return {CONCENTRATING: Concentrating()}

    def refuses(self, creature: Creature, power: Power) -> str:
        if power.level >= 0 and creature.effects and not _is_action_cantrip(power):
            if creature.has(_BONUS_SPELL) or (power.cost is Cost.BONUS and creature.has(_GREATER_SPELL)):
                return "a turn with a bonus-action spell holds no other spell but a one-action cantrip"
        return super().refuses(creature, power)

    def pay(self, fight: Fight, creature: Creature, power: Power) -> None:
        super().pay(fight, creature, power)
        if power.level < 0:
            return
        if power.concentration:
            # The old spell ends as the new one is begun, even if that is then countered.
            stop_concentrating(fight, creature)
        if fight.active == creature.index and not _is_action_cantrip(power):
            name = _BONUS_SPELL if power.cost is Cost.BONUS else _GREATER_SPELL
            fight.add_effect(creature, Effect(name, ends=Ends.TURN_END, clock=creature.index))

    def cast(self, fight: Fight, use: Use) -> bool:
        caster, imposed = use.user, use.imposed
        if caster is not None and use.power.concentration:
            stop_concentrating(fight, caster)
            effect = Effect(
                CONCENTRATING, caster.index, 0 if imposed is None and use.power.special is not ABILITY else _FOR_EFFECTS
            )
            if imposed is not None and imposed.rounds:
                effect.ends, effect.clock, effect.left = Ends.TURN_START, caster.index, imposed.rounds
            fight.add_effect(caster, effect)
        return True
