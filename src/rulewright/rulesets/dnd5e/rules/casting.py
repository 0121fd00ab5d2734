"""Spell slots, the bonus-action spell and concentration."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities.used import ABILITY
from rulewright.engine import rolls
from rulewright.engine.basic_commands import forbidden
from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.effects import CONCENTRATING, NOBODY, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import SLOTS, resolve, slot_of
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Ends, Power, Save
from rulewright.engine.slots import Casting
from rulewright.engine.use import Special, Use
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.revision import ONE_SLOT_A_TURN, is_revised

_BONUS_SPELL: Final = "_cast a bonus-action spell"
_GREATER_SPELL: Final = "_cast more than a cantrip"
_SLOT_SPENT: Final = "_spent a slot"
_PUT_OFF: Final = "_spell put off"
_DELAY: Final = Purpose("slowed casting")
_DELAYS_FROM: Final = 11
_FOR_EFFECTS: Final = 1
"""The value of a concentration that holds up nothing but effects, and so ends with the last of them."""


class Spell(Special):
    """Resolves as its data say, unless a subclass knows better."""

    def resolve(self, fight: Fight, use: Use) -> None:
        fight.rules.short_forms.resolve(fight, use)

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
        if caster.has(CONCENTRATING):
            dc = max(10, harm.amount // 2)
            save = Save("con", min(30, dc) if is_revised(caster.sheet) else dc)
            if not rolls.make(fight, rolls.saving(fight, caster, save, harm.source, CONCENTRATING)).success:
                stop_concentrating(fight, caster)

    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        stop_concentrating(fight, creature)


def _is_action_cantrip(power: Power) -> bool:
    return power.level == 0 and power.cost is Cost.ACTION


def takes_a_slot(power: Power) -> bool:
    return power.level > 0 and power.spends == SLOTS.of(slot_of(power)).key


def _concentrate(fight: Fight, use: Use) -> None:
    caster = use.user
    if caster is not None and use.power.concentration:
        stop_concentrating(fight, caster)
        leaves_effects = use.imposed is not None or use.power.special is ABILITY
        fight.add_effect(caster, Effect(CONCENTRATING, caster.index, _FOR_EFFECTS if leaves_effects else 0))


def _is_put_off(fight: Fight, caster: Creature, use: Use) -> bool:
    """By a spell that slows, and not by a monster's breath that does."""
    spell = use.power
    if spell.cost is not Cost.ACTION or not any([each.figures for each in caster.effects_named("slowed")]):
        return False
    face = fight.chance.banded(caster.index, _DELAY, 20, (_DELAYS_FROM,))
    fight.emit(events.SLOWED_CASTING, face, face >= _DELAYS_FROM)
    if face >= _DELAYS_FROM:
        number = [power.name for power in caster.sheet.powers].index(spell.name)
        aims = [each.index for each in use.targets]
        fight.add_effect(caster, Effect(_PUT_OFF, numbers=(number, slot_of(spell), len(aims), *aims, *use.places)))
    return face >= _DELAYS_FROM


class PutOff(Rule):
    """A spell that takes the next turn's action too. The numbers are which, its slot, its targets and its places."""

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        effect, powers = creature.effect(_PUT_OFF), creature.sheet.powers
        fight.remove_effect(creature, _PUT_OFF)
        if effect is None or effect.numbers[0] >= len(powers) or not fight.rules.actions.allows(creature, Cost.ACTION):
            return
        numbers, known = effect.numbers, powers[effect.numbers[0]]
        forms = [known.form(at) for at in range(len(known.forms) + 1) if slot_of(known.form(at)) == numbers[1]]
        if not (forms and creature.able) or forbidden(fight, creature, known, None):
            return
        aims = [fight.creatures[index] for index in numbers[3 : 3 + numbers[2]]]
        use = Use(creature, forms[0], aims)
        use.places = list(numbers[3 + numbers[2] :])
        fight.rules.actions.spend(creature, Cost.ACTION)
        fight.emit(events.COMPLETES_SPELL, creature, known.name)
        _concentrate(fight, use)
        resolve(fight, use)


class Spellcasting(Casting):
    id: ClassVar[str] = "dnd5e.casting"
    summary: ClassVar[str] = (
        "A caster concentrates on one spell at a time, and a bonus-action spell leaves room only for a cantrip."
    )

    def __init__(self) -> None:
        self.one_slot = False

    def bind(self, switches: dict[str, str]) -> None:
        self.one_slot = ONE_SLOT_A_TURN in switches

    def conditions(self) -> dict[str, Rule]:
        return {CONCENTRATING: Concentrating(), _PUT_OFF: PutOff()}

    def clock_runs(self, fight: Fight, minutes: int) -> None:
        for creature in fight.creatures:
            _let_go_if_idle(fight, creature)

    def refuses(self, creature: Creature, power: Power) -> str:
        if self.one_slot:
            if creature.effects and creature.has(_SLOT_SPENT) and takes_a_slot(power):
                return "it has spent a spell slot in this turn already"
        elif power.level >= 0 and creature.effects and not _is_action_cantrip(power):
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
        if self.one_slot:
            if fight.active != NOBODY and takes_a_slot(power):
                fight.add_effect(creature, Effect(_SLOT_SPENT, ends=Ends.TURN_END, clock=fight.active))
        elif fight.active == creature.index and not _is_action_cantrip(power):
            name = _BONUS_SPELL if power.cost is Cost.BONUS else _GREATER_SPELL
            fight.add_effect(creature, Effect(name, ends=Ends.TURN_END, clock=creature.index))

    def cast(self, fight: Fight, use: Use) -> bool:
        caster = use.user
        if caster is not None and caster.effects and _is_put_off(fight, caster, use):
            return False
        _concentrate(fight, use)
        return True
