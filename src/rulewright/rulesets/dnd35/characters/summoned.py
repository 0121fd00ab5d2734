"""The individuals that a caster summons. They are kept among the GM's tallies, so they are saved with the game."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Counter, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Sheet
from rulewright.rulesets.common.rules.checks import ability_modifier

HP = "hp"
BACK_AT = "back at"
"""The minute of the clock from which it can come again."""
LOST = "lost"
_ROSTER = declare("roster\t{}", Reset.NEVER, Audience.NOBODY)
"""By the caster's id, the kind of creature, the slot and the field, with a tab between."""
_NAME = "name "
_GIFT = "gift "
_SCORE = Purpose("ability score")
_HIT_DICE = Purpose("Hit Dice")
_HIT_DIE = {"construct": 10, "dragon": 12, "fey": 6, "magical beast": 10, "ooze": 10, "undead": 12}
_ANIMAL_WITS = 2


@dataclass(frozen=True)
class Individual:
    """One slot of a caster's roster for one kind of creature. Slots count from 1."""

    fight: Fight
    caster: Creature
    kind: str
    slot: int

    def _counter(self, field: str) -> Counter:
        return _ROSTER.of(f"{self.caster.id}\t{self.kind}\t{self.slot}\t{field}")

    def get(self, field: str) -> int:
        return self.fight.get(self._counter(field))

    def set(self, field: str, value: int) -> None:
        self.fight.set(self._counter(field), value)

    def _texts(self, field: str) -> list[str]:
        start = self._counter(field).key
        return [tally.removeprefix(start) for tally in self.fight.tallies if tally.startswith(start)]

    @property
    def name(self) -> str:
        """Empty for a slot that has not been filled."""
        return "".join(self._texts(_NAME))

    @property
    def gifts(self) -> list[str]:
        return self._texts(_GIFT)

    def give(self, gift: str) -> None:
        self.set(_GIFT + gift, 1)

    def fill(self, name: str, sheet: Sheet, average: bool) -> None:
        """Puts a new creature in the slot. Its scores are kept as changes to those of its kind."""
        for field in self._texts(""):
            self.set(field, 0)
        self.set(_NAME + name, 1)
        if average:
            self.set(HP, max(1, int(sheet.hp.mean())))
            return
        chance = self.fight.chance
        for ability, score in sheet.abilities.items():
            if ability != "int" or score > _ANIMAL_WITS:
                # A printed score is a roll of 10 or 11, with the bonus of its kind.
                rolled = chance.total(self.caster.index, _SCORE, 3, 6) + score - (10 + score % 2)
                self.set(ability, max(_ANIMAL_WITS + 1 if ability == "int" else 1, rolled) - score)
        count = sheet.hp.count or max(1, sheet.level)
        sides = sheet.hp.sides or _HIT_DIE.get(sheet.kind, 8)
        flat = sheet.hp.plus - (0 if sheet.hp.count else count * (sides + 1) // 2)
        rolled = chance.total(self.caster.index, _HIT_DICE, count, sides)
        self.set(HP, max(count, rolled + flat + from_constitution(sheet, self.get("con"))))


def from_constitution(sheet: Sheet, change: int) -> int:
    """The hit points that a Constitution so much above the printed one adds."""
    usual = sheet.abilities.get("con", 10)
    return max(1, sheet.level) * (ability_modifier(usual + change) - ability_modifier(usual))


def roster_of(fight: Fight, caster: Creature) -> list[Individual]:
    start = _ROSTER.of(f"{caster.id}\t").key
    slots = {tuple(tally.split("\t")[2:4]) for tally in fight.tallies if tally.startswith(start)}
    found = [Individual(fight, caster, kind, int(slot)) for kind, slot in slots]
    return sorted(found, key=lambda each: (each.kind, each.slot))
