"""Brings creatures of the bestiary into a fight that is under way."""

from __future__ import annotations

from pathlib import Path

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.setup import Entrant, join
from rulewright.errors import InputError, TooLargeError
from rulewright.files.entrants import entrants_for
from rulewright.files.roster import resolve
from rulewright.files.schema import MAX_CREATURES
from rulewright.files.sides import read_side
from rulewright.files.toml import Place
from rulewright.table import events


def _room_near(fight: Fight, creature: Creature, allies: list[Creature]) -> int:
    for other in (*allies, *fight.creatures[:-1]):
        for place in fight.space.beside(fight, creature, other):
            return place
    raise InputError(f"there is no room on the map for {creature.name}. Move or remove someone first.")


class Newcomers:
    """See `rulesets.commands.Bestiary`. `command` is named in an error."""

    def __init__(self, fight: Fight, command: str) -> None:
        self._fight = fight
        self._place = Place(command)

    def entrants(self, text: str, side: int) -> list[Entrant]:
        fight, place = self._fight, self._place
        entries = read_side(text, place)
        members = [(side, member) for entry in entries for member in resolve(entry, place, fight.rules.name, Path())]
        if len(fight.creatures) + sum(member.entry.count for _, member in members) > MAX_CREATURES:
            raise TooLargeError(f"a fight holds at most {MAX_CREATURES:,} creatures. Add fewer.")
        return entrants_for(members, fight.rules, [creature.name for creature in fight.creatures])

    def admit(self, entrant: Entrant) -> Creature:
        fight = self._fight
        allies = fight.side(entrant.side)
        entrant.place = allies[0].place if allies else 0
        fight.emit(events.JOINS, entrant.name)
        creature = entrant.enter(fight)
        if fight.space.is_map:
            fight.space.put(fight, creature, _room_near(fight, creature, allies))
        join(fight, creature)
        return creature
