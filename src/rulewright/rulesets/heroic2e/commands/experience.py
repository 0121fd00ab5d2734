"""XP, which comes from milestones and from gold that is spent."""

from __future__ import annotations

from collections.abc import Sequence

from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.downtime import GOLD, XP
from rulewright.engine.fight import Fight
from rulewright.errors import InputError
from rulewright.rulesets.commands import gm_command
from rulewright.rulesets.heroic2e.characters.stats import levels_at, milestone_xp, roles_in
from rulewright.rulesets.heroic2e.rules import events


def _gain(fight: Fight, creature: Creature, points: int) -> None:
    creature.add(XP, points)
    fight.emit(events.GAINS_XP, creature, points, creature.get(XP))
    roles = roles_in(creature.sheet.role)
    if roles and max(levels_at(roles, creature.get(XP)).values()) > creature.sheet.level:
        fight.emit(events.NEW_LEVEL)


@gm_command("milestone", award="A milestone")
def milestone(fight: Fight, names: Sequence[Creature] = ()) -> None:
    """Give the XP for a milestone, to these or to the whole party."""
    for creature in names or fight.side(PARTY):
        if roles := roles_in(creature.sheet.role):
            _gain(fight, creature, milestone_xp(roles, creature.get(XP)))


@gm_command("spend", award="Gold spent")
def spend(fight: Fight, gold: int, name: Creature) -> None:
    """Spend gold for as much XP."""
    if not 0 < gold <= name.get(GOLD):
        raise InputError(f"{name.name} has {name.get(GOLD)} gold. Spend from 1 to that, or give it 'gold'.")
    name.add(GOLD, -gold)
    _gain(fight, name, gold)
