"""Spells that stay with their caster, and go on acting."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.attacks import impose
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.powers import resolve_plainly
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Damage, Power, Routine, mean_of
from rulewright.engine.use import Use
from rulewright.rulesets.common.rules.advice import foes_of
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.casting import Spell
from rulewright.rulesets.dnd5e.rules.features import is_weapon, mark_for_the_turn
from rulewright.tactics.estimates import of_harmful, threat

AGAIN: Final = "again"
"""The tag of the power by which a spell that is in force acts once more, for no slot."""
GUARDED: Final = "spirit guardians"
_QUARRY: Final = declare("quarry", Reset.FIGHT, Audience.NOBODY)
"""One more than the index of the creature that it has marked."""
_GUARDIANS_FEET: Final = 15
_GUARDIANS_MET: Final = "_met the guardians"
_GUARDIANS_BUSY: Final = declare("foes among the guardians", Reset.FIGHT, Audience.NOBODY)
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


class Repeating(Sustained):
    repeats: ClassVar[bool] = True

    def resolve(self, fight: Fight, use: Use) -> None:
        _take_hold(fight, use)
        resolve_plainly(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        return plain if AGAIN in power.tags else plain * 1.5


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
                strike.add_damage(Damage(part.count, part.sides, part.plus, part.kind or attack.damage[0].kind, True))


class Guardians(Spell):
    def resolve(self, fight: Fight, use: Use) -> None:
        _take_hold(fight, use)

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        """Foes that are a move away will come to it."""
        near = [foe for foe in foes_of(fight, user) if fight.space.distance(user, foe) <= _GUARDIANS_FEET + 15]
        return 1.5 * of_harmful(fight, power, near[: power.targets])


class Guarded(Rule):
    """With no map the spirits reach only so many foes a round as the spell's `targets`."""

    as_bystander: tuple[str, ...] = ("start_of_turn", "after_move")

    def imposed(self, fight: Fight, creature: Creature) -> None:
        creature.set(_GUARDIANS_BUSY, 0)

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        if creature is fight.bystander:
            creature.set(_GUARDIANS_BUSY, 0)
        self._assail(fight, fight.bystander, creature)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        bystander = fight.bystander
        if not creature.has(_GUARDIANS_MET) and fight.space.distance_at(creature, origin, bystander) > _GUARDIANS_FEET:
            self._assail(fight, bystander, creature)

    def _assail(self, fight: Fight, caster: Creature, foe: Creature) -> None:
        if foe.side == caster.side or not foe.standing or fight.outcome is not Outcome.UNDECIDED:
            return
        spell = _form_in_force(caster, GUARDED)
        if spell is None or not fight.space.in_range(caster, caster.place, foe, _GUARDIANS_FEET):
            return
        if not fight.space.is_map:
            if caster.get(_GUARDIANS_BUSY) >= spell.targets:
                return
            caster.add(_GUARDIANS_BUSY, 1)
        if not fight.space.engaged:
            mark_for_the_turn(fight, foe, _GUARDIANS_MET)
        fight.emit(events.AMONG_GUARDIANS, foe, caster)
        foe.movement //= 2
        use = Use(caster, spell, [foe])
        use.imposed = None
        resolve_plainly(fight, use)
