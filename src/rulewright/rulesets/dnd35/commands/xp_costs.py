"""XP paid for a spell or an item at the table, and the ingredients that can stand in for it."""

from __future__ import annotations

from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.downtime import GOLD, XP
from rulewright.engine.fight import Fight
from rulewright.errors import InputError
from rulewright.rulesets.dnd35.calculators.experience import COMPONENT_PRICES, least_xp, spendable
from rulewright.rulesets.dnd35.rules import events
from rulewright.rulesets.dnd35.rules.experience import PowerComponents
from rulewright.rulesets.old_commands import Ruling, Words

_COMPONENTS = declare("power components for {} xp", Reset.NEVER, Audience.PLAYERS)


def _components(creature: Creature) -> list[int]:
    return sorted(int(xp) for xp in _COMPONENTS.members_in(creature.tallies) if xp.isdecimal())


def _cost(words: Words) -> int:
    xp = words.number()
    if xp < 1:
        raise InputError(f"{xp} XP is no cost. Give 1 or more.")
    return xp


def _expend(fight: Fight, words: Words) -> None:
    own = words.flag("own")
    xp, caster = _cost(words), words.creature()
    enough = [each for each in _components(caster) if each >= xp]
    if enough and not own:
        caster.add(_COMPONENTS.of(enough[0]), -1)
        fight.emit(events.USES_COMPONENT, caster, xp)
        return
    level = caster.own_sheet.level
    spare = spendable(caster.get(XP), level)
    if xp > spare:
        raise InputError(
            f"{caster.name} has {caster.get(XP):,} XP, and may not go below the {least_xp(level):,} of level {level}."
            + (f" Spend at most {spare:,}." if spare else " Earn some first.")
        )
    caster.add(XP, -xp)
    fight.emit(events.SPENDS_XP, caster, xp, caster.get(XP))


def _acquire(fight: Fight, words: Words) -> None:
    paid = words.after("for")
    xp, owner = _cost(words), words.creature()
    price = paid.number() if paid.tokens else 0
    if not 0 <= price <= owner.get(GOLD):
        raise InputError(f"{owner.name} has {owner.get(GOLD):,} gold. Give a price from 0 to that.")
    owner.add(GOLD, -price)
    owner.add(_COMPONENTS.of(xp), 1)
    least, most = (xp * each for each in COMPONENT_PRICES)
    fight.emit(events.GAINS_COMPONENT, owner, xp, least, most)
    if price:
        fight.emit(events.PAYS_GOLD, owner, price, owner.get(GOLD))


RULINGS = (
    Ruling("expend XP NAME [own]", _expend),
    Ruling("component XP NAME [for GOLD]", _acquire, PowerComponents.id),
)
