import pytest

from logs import any_roll
from support import Game, hero, orc

FIELD = ["." * 20] * 9


def _listed(creatures, default):
    return creatures if isinstance(creatures, list) else [creatures or default]


class Melee(Game):
    """All act in the order listed, and nobody is flat-footed. With an `at` it is on a map."""

    def __init__(self, party=None, foes=None, rows=None, **keys):
        party, foes = _listed(party, hero()), _listed(foes, orc())
        ranked = [{"initiative": 300 - 25 * at, **each} for at, each in enumerate(party + foes)]
        if "at" in party[0]:
            keys["map"] = {"rows": rows or FIELD}
        super().__init__("dnd35", ranked[: len(party)], ranked[len(party) :], **keys)
        for creature in self.fight.creatures:
            self.fight.remove_effect(creature, "flat-footed")

    def rolled(self, line, *faces):
        """The total of the line's first d20, and the AC or DC that it met."""
        roll = next(each for each in self.do(line, *faces).all(any_roll()) if "dc" in each)
        return roll["total"], roll["dc"]

    def bonus(self, line):
        """Of an attack, found by missing with a natural 1."""
        return self.rolled(line, 1)[0] - 1

    def ac(self, line):
        return self.rolled(line, 1)[1]

    def square(self, name):
        return self.fight.space.name(self[name].place)


@pytest.fixture
def melee():
    return Melee
