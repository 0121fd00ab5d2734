"""Ability checks, skills and saving throws."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.rolls import make
from rulewright.rulesets.common.rules.checks import D20Checks

NO_CONSTITUTION_CHECKS: Final = "dnd5e.bg3.no-con-checks"
SKILLS: Final = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight of hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("animal handling", "insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}
_WITH_TOOLS: Final = {
    **SKILLS,
    **dict.fromkeys(("thieves' tools", "tinker's tools", "forgery kit"), "dex"),
    **dict.fromkeys(("alchemist's supplies", "herbalism kit", "poisoner's kit"), "int"),
    **dict.fromkeys(("gaming set", "navigator's tools"), "wis"),
    **dict.fromkeys(("disguise kit", "musical instrument"), "cha"),
    **dict.fromkeys(("carpenter's tools", "mason's tools", "smith's tools"), "str"),
}
_LOST: Final = -1000


def proficiency_bonus(level: int) -> int:
    return 2 + (max(level, 1) - 1) // 4


def passive_score(bonus: int, edge: int) -> int:
    return 10 + bonus + 5 * edge


def passive(fight: Fight, creature: Creature, skill: str, against: Creature | None = None) -> int:
    """0 for one that would fail any such check."""
    roll = fight.rules.checks.check(creature, SKILLS[skill], 0, skill)
    roll.passive = True
    roll.source = against
    for rule in creature.hooks.before_check:
        rule.before_check(fight, roll)
    edges = {modifier.edge for modifier in roll.modifiers or []}
    return 0 if roll.doomed else passive_score(roll.sum_of(TO_ROLL), sum(edges))


def rival_check(fight: Fight, creature: Creature, what: str, rival: Creature | None) -> Roll:
    """A check with no DC, set up but not yet made. `what` is a skill or an ability."""
    roll = fight.rules.checks.check(creature, SKILLS.get(what, what), 0, what if what in SKILLS else "")
    roll.ranked = True
    roll.source = rival
    return roll


def total_of(fight: Fight, roll: Roll) -> int:
    """Makes the check. One that is bound to fail loses to any other."""
    make(fight, roll)
    return _LOST if roll.doomed else roll.total


def contest(fight: Fight, one: Creature, its: str, other: Creature, theirs: str) -> int:
    """Above 0 if the first wins, below if the second does, and 0 for a tie."""
    first = total_of(fight, rival_check(fight, one, its, other))
    return first - total_of(fight, rival_check(fight, other, theirs, one))


class ProficientChecks(D20Checks):
    id: ClassVar[str] = "dnd5e.checks"
    summary: ClassVar[str] = "d20 + ability modifier, and the proficiency bonus if proficient, against a DC."

    def __init__(self) -> None:
        self.no_constitution = False

    def bind(self, switches: dict[str, str]) -> None:
        self.no_constitution = NO_CONSTITUTION_CHECKS in switches

    def skills(self) -> dict[str, str]:
        return _WITH_TOOLS

    def train(self, roll: Roll) -> None:
        sheet = roll.roller.sheet
        if (roll.ability if roll.kind == "save" else roll.skill) in sheet.proficient:
            roll.add(proficiency_bonus(sheet.level), "proficiency")

    def refuses(self, ability: str) -> str:
        if ability == "con" and self.no_constitution:
            return f"there are no Constitution checks under {NO_CONSTITUTION_CHECKS}"
        return ""
