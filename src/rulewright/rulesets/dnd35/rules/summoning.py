"""The variant in which a caster always summons the same individuals. They are saved among the GM's counters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Final

from rulewright.engine.chance import Purpose
from rulewright.engine.counters import Audience, Counter, Reset, declare
from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.downtime import MINUTES
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Sheet
from rulewright.rulesets.common.rules.checks import ability_modifier
from rulewright.rulesets.dnd35.rules import events

SUMMONED: Final = "summoned"
HP: Final = "hp"
BACK_AT: Final = "back at"
"""The minute of the clock from which it can come again."""
LOST: Final = "lost"
_ROSTER: Final = declare("roster\t{}", Reset.NEVER, Audience.NOBODY)
"""By the caster's id, the kind of creature, the slot and the field, with a tab between."""
_NAME: Final = "name "
_GIFT: Final = "gift "
_SCORE: Final = Purpose("ability score")
_HIT_DICE: Final = Purpose("Hit Dice")
_HIT_DIE: Final = {"construct": 10, "dragon": 12, "fey": 6, "magical beast": 10, "ooze": 10, "undead": 12}
_ANIMAL_INTELLIGENCE: Final = 2
_DAY: Final = 24 * 60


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
            if ability != "int" or score > _ANIMAL_INTELLIGENCE:
                # A printed score is a roll of 10 or 11, with the bonus of its kind.
                rolled = chance.total(self.caster.index, _SCORE, 3, 6) + score - (10 + score % 2)
                self.set(ability, max(_ANIMAL_INTELLIGENCE + 1 if ability == "int" else 1, rolled) - score)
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


def _send_home(fight: Fight, creature: Creature, effect: Effect | None, for_a_day: bool) -> None:
    if effect is None or effect.source == NOBODY or creature.presence is Presence.REMOVED:
        return
    fight.leave(creature, Presence.REMOVED)
    fight.emit(events.GOES_HOME, creature, for_a_day)
    for individual in roster_of(fight, fight.creatures[effect.source]):
        if for_a_day and individual.name == creature.name:
            individual.set(BACK_AT, fight.get(MINUTES) + _DAY)


class Summoned(Rule):
    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        if creature.status is not Status.UP:
            _send_home(
                fight, creature, creature.effect(SUMMONED), for_a_day=creature.hp <= 0 or creature.status is Status.DEAD
            )

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        # Ended in a fight with rounds still to run, it was dispelled.
        _send_home(fight, creature, effect, for_a_day=effect.left > 1 and fight.outcome is not Outcome.CAMP)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        _send_home(fight, creature, creature.effect(SUMMONED), for_a_day=False)


class IndividualSummons(Rule):
    id: ClassVar[str] = "dnd35.variant.individual-summons"
    summary: ClassVar[str] = (
        "A caster summons the same named creatures each time, and one that is slain stays away a day."
    )

    def conditions(self) -> dict[str, Rule]:
        return {SUMMONED: Summoned()}
