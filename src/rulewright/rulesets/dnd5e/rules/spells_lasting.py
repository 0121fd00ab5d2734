"""Spells that stay with their caster, and go on acting."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities.used import AGAIN
from rulewright.engine.attacks import impose
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import inflict, roll_damage
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Damage, Power, Routine, mean_of
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.casting import Spell
from rulewright.rulesets.dnd5e.rules.features import Feature, is_weapon, mark_for_the_turn
from rulewright.rulesets.dnd5e.rules.veils import squares_between
from rulewright.space.geometry import Geometry
from rulewright.tactics.estimates import threat
from rulewright.tactics.targets import is_lulled

_QUARRY: Final = declare("quarry", Reset.FIGHT, Audience.NOBODY)
"""One more than the index of the creature that it has marked."""
HUNTERS_MARK: Final = "hunter's mark"
HOVERS: Final = "hovers"
"""The tag of a repeating spell whose weapon has a place, and flies to its next target for a bonus action."""
_SPREAD: Final = "_mark spread"
_HOVERING_FEET: Final = 20
_USUAL_ROUNDS: Final = 2.5
"""How long tactics expect a spell to go on paying."""


def _take_hold(fight: Fight, use: Use) -> None:
    """Puts the spell's effect on its caster, and on no target."""
    if use.user is not None and use.imposed is not None and AGAIN not in use.power.tags:
        impose(fight, use.user, use.user, use.imposed, None, use.power)
    use.imposed = None


def _in_force(caster: Creature, spell: Power) -> bool:
    """In this form: the effect's value is the slot."""
    effect = None if spell.imposed is None else caster.effect(spell.imposed.name)
    return effect is not None and spell.imposed is not None and effect.value == spell.imposed.value


def _form_in_force(caster: Creature, name: str) -> Power | None:
    if caster.has(name):
        for spell in caster.own_sheet.powers:
            if spell.imposed is not None and spell.imposed.name == name:
                for number in range(len(spell.forms) + 1):
                    if _in_force(caster, spell.form(number)):
                        return spell.form(number)
    return None


class Lasting(Spell):
    """To tactics it is worth several rounds of what its data say."""

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        return plain * _USUAL_ROUNDS


class Sustained(Spell):
    """Its `condition` goes on the caster."""

    repeats: ClassVar[bool] = False

    def trait(self, power: Power) -> str:
        return "" if power.imposed is None else f"sustains {power.imposed.name}"


def _weapon_of(fight: Fight, caster: Creature, spell: Power) -> Effect | None:
    """The effect's number is the weapon's place."""
    hovers = HOVERS in spell.tags and not fight.space.engaged
    return caster.effect(spell.imposed.name) if hovers and spell.imposed is not None else None


def _is_too_far(fight: Fight, weapon: Effect | None, target: Creature) -> bool:
    if weapon is None or not weapon.numbers:
        return False
    return fight.space.distance_at(target, weapon.numbers[0], target) > _HOVERING_FEET + 5


def _on_the_way(fight: Fight, start: int, end: int) -> int:
    space = fight.space.bare()
    if isinstance(space, Geometry):
        return squares_between(space, start, end)[: _HOVERING_FEET // 5][-1]
    return start + (_HOVERING_FEET if end > start else -_HOVERING_FEET)


class Repeating(Sustained):
    repeats: ClassVar[bool] = True

    def resolve(self, fight: Fight, use: Use) -> None:
        _take_hold(fight, use)
        caster = use.user
        weapon = None if caster is None or not use.targets else _weapon_of(fight, caster, use.power)
        if caster is not None and weapon is not None:
            target, moved = use.targets[0], weapon.ticked(0)
            falls_short = _is_too_far(fight, weapon, target)
            moved.numbers = (_on_the_way(fight, weapon.numbers[0], target.place) if falls_short else target.place,)
            fight.add_effect(caster, moved)
            if falls_short:
                fight.emit(events.WEAPON_FALLS_SHORT, weapon.name, _HOVERING_FEET, target)
                return
        fight.rules.short_forms.resolve(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        if AGAIN not in power.tags:
            return plain * 1.5
        return plain / 10 if _is_too_far(fight, _weapon_of(fight, user, power), targets[0]) else plain


class Rider(Sustained):
    """Its `damage` is added to the caster's weapon hits or, with the tag `any attack`, to all its hits."""

    def resolve(self, fight: Fight, use: Use) -> None:
        _take_hold(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        return _USUAL_ROUNDS * mean_of(power.damage) if user.actions > 0 else 0.0


class Mark(Rider):
    """A rider for hits on one creature. When that falls, it may be moved to another."""

    repeats: ClassVar[bool] = True

    def resolve(self, fight: Fight, use: Use) -> None:
        _take_hold(fight, use)
        if use.user is not None:
            use.user.set(_QUARRY, use.targets[0].index + 1)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        if AGAIN not in power.tags and targets[0].hp <= threat(user):
            return 0.0
        return super().worth(fight, user, power, targets, plain)


class Sustains(Rule):
    """`sustains spiritual weapon`: what such a spell does while it is in force."""

    def __init__(self, words: list[str]) -> None:
        self.name = " ".join(words)

    def conditions(self) -> dict[str, Rule]:
        return {self.name: Rule()}

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if not isinstance(action, Power) or action.imposed is None or action.imposed.name != self.name:
            return ""
        if AGAIN not in action.tags:
            return "it is in force already" if creature.has(self.name) else ""
        if not _in_force(creature, action):
            return "the spell is not in force"
        quarry = creature.get(_QUARRY)
        if isinstance(action.special, Mark) and quarry and fight.creatures[quarry - 1].standing:
            return "the mark moves only once its bearer has fallen"
        return ""

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        spell, attack = _form_in_force(strike.roller, self.name), strike.attack
        if spell is None or not isinstance(spell.special, Rider) or not attack.damage:
            return
        if isinstance(spell.special, Mark) and strike.roller.get(_QUARRY) != strike.target.index + 1:
            return
        if is_weapon(attack) or "any attack" in spell.tags:
            fight.emit(APPLIES, spell.name)
            for part in spell.damage:
                kind = part.kind or attack.damage[0].kind
                strike.add_damage(Damage(part.count, part.sides, part.plus, kind, True), spell.name)


def _is_at_the_quarry(strike: Strike) -> bool:
    return strike.roller.has(HUNTERS_MARK) and strike.roller.get(_QUARRY) == strike.target.index + 1


class PreciseHunter(Feature):
    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if _is_at_the_quarry(strike):
            strike.advantage("precise hunter")


class SuperiorHuntersPrey(Feature):
    """Once a turn, the mark's damage goes to the weakest other foe within 30 ft of the quarry too."""

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        ranger, quarry = strike.roller, strike.target
        spell = _form_in_force(ranger, HUNTERS_MARK) if strike.dealt and _is_at_the_quarry(strike) else None
        if spell is None or ranger.has(_SPREAD):
            return
        others = [foe for foe in foes_of(fight, ranger) if foe is not quarry and not is_lulled(fight, foe)]
        near = [(foe.hp, foe.index) for foe in others if fight.space.distance(foe, quarry) <= 30]
        if near:
            mark_for_the_turn(fight, ranger, _SPREAD)
            fight.emit(APPLIES, "superior hunter's prey")
            harm = Harm(fight.creatures[min(near)[1]], ranger)
            harm.add(roll_damage(fight, ranger, spell.damage[0]), spell.damage[0].kind)
            inflict(fight, harm)
