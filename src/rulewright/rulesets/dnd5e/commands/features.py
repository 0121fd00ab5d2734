"""The commands of classes and spells that take more than a name."""

from __future__ import annotations

from rulewright.engine.basic_commands import UsePower
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.errors import InputError
from rulewright.rulesets.dnd5e.rules.features_divine import LAY_ON_HANDS, LayHands
from rulewright.rulesets.dnd5e.rules.features_magic import Quickened, Twinned
from rulewright.rulesets.dnd5e.rules.spells_conditions import Wake
from rulewright.rulesets.old_commands import Order, Words


def _metamagic(way: type[Quickened], usage: str) -> Order:
    def read(fight: Fight, creature: Creature, words: Words) -> Command:
        if "metamagic" not in creature.sheet.traits:
            raise InputError(f"{creature.name} has no metamagic. Use 'cast'.")
        words.tokens.insert(0, "cast")
        plain = words.command(creature) if len(words.tokens) > 1 else None
        if not isinstance(plain, UsePower):
            raise InputError(f"that needs a spell of {creature.name}'s sheet. Write it as: {usage}")
        return way(plain.actor, plain.power, plain.targets, plain.form)

    return Order(usage, read)


def _lay_hands(fight: Fight, creature: Creature, words: Words) -> Command:
    names = [power.name for power in creature.sheet.powers]
    if LAY_ON_HANDS.name not in names:
        raise InputError(f"{creature.name} cannot lay on hands. The GM's 'heal' restores hit points.")
    words.flag("hands")
    points = words.number(max(1, creature.get(LAY_ON_HANDS)))
    if points < 1:
        raise InputError("that heals nothing. Give 1 or more points.")
    return LayHands(creature.index, names.index(LAY_ON_HANDS.name), words.creature().index, points)


ORDERS = (
    _metamagic(Quickened, "quicken SPELL [level N] [on TARGETS]"),
    _metamagic(Twinned, "twin SPELL [level N] on TARGET TARGET"),
    Order("lay hands on NAME [POINTS]", _lay_hands),
    Order("wake NAME", lambda fight, creature, words: Wake(creature.index, words.creature().index)),
)
