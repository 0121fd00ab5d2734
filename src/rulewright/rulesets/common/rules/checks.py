"""Checks of a d20 plus a modifier, and each edition's words for a saving throw."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, new_roll
from rulewright.engine.sheet import ABILITIES, SAVE_ABILITY, Save
from rulewright.engine.slots import Checks

_SHOUTED: Final = {ability: ability.upper() for ability in ABILITIES}


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


class D20Checks(Checks):
    """A printed skill or save total stands in place of all that would be worked out."""

    usual_dc: ClassVar[int] = 15
    """For a save that comes from an edition with no DCs."""

    def modifier(self, creature: Creature, ability: str) -> int:
        return ability_modifier(creature.score(ability))

    def skills(self) -> dict[str, str]:
        return {}

    def train(self, roll: Roll) -> None:
        """Adds what training gives, to a roll with no printed total."""

    def check(self, creature: Creature, ability: str, dc: int, skill: str = "") -> Roll:
        return self.modified(new_roll(creature, "check", ability, dc, skill), creature.sheet.skills.get(skill))

    def save(self, creature: Creature, save: Save) -> Roll:
        ability = SAVE_ABILITY[save.against]
        roll = new_roll(creature, "save", ability, save.dc or self.usual_dc)
        return self.modified(roll, creature.sheet.saves.get(ability))

    def modified(self, roll: Roll, printed: int | None) -> Roll:
        if printed is not None:
            roll.add(printed, roll.skill or _SHOUTED[roll.ability])
        else:
            roll.add(self.modifier(roll.roller, roll.ability), _SHOUTED[roll.ability])
            self.train(roll)
        return roll
