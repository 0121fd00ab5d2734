"""Skill checks, ability checks and the three saving throws."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import CHECK
from rulewright.engine.creature import SCORE_CHANGES, Creature
from rulewright.engine.d20 import Roll, new_roll
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.modifiers import TO_ROLL, TO_TARGET
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import SAVE_ABILITY, Save
from rulewright.rulesets.common.rules.checks import D20Checks
from rulewright.rulesets.dnd35.rules import ability_scores, events

SKILL_ABILITIES: Final = "dnd35.variant.skill-abilities"
_SAVE_FOR: Final = {
    "str": "fortitude",
    "con": "fortitude",
    "dex": "reflex",
    "int": "will",
    "wis": "will",
    "cha": "will",
}
SKILLS: Final = {
    **dict.fromkeys(("climb", "jump", "swim"), "str"),
    **dict.fromkeys(("balance", "escape artist", "hide", "move silently", "open lock", "ride"), "dex"),
    **dict.fromkeys(("sleight of hand", "tumble", "use rope"), "dex"),
    "concentration": "con",
    **dict.fromkeys(("appraise", "craft", "decipher script", "disable device", "forgery", "knowledge"), "int"),
    **dict.fromkeys(("search", "spellcraft"), "int"),
    **dict.fromkeys(("heal", "listen", "profession", "sense motive", "spot", "survival"), "wis"),
    **dict.fromkeys(("bluff", "diplomacy", "disguise", "gather information", "handle animal"), "cha"),
    **dict.fromkeys(("intimidate", "perform", "use magic device"), "cha"),
}
MISHAPS: Final = {
    "balance": "it falls",
    "climb": "it falls",
    "craft": "half the materials are ruined",
    "disable device": "the trap springs, or the sabotage only seems to work",
    "spot": "if it was reading lips, it draws a false conclusion",
    "swim": "it goes under",
    "use rope": "a grappling hook slips after 1d4 rounds",
}
_TRIUMPHS: Final = {
    "climb": "twice the distance",
    "diplomacy": "it makes a lasting friend",
    "heal": "first aid heals 1 hit point",
    "knowledge": "it sees something important",
    "search": "it finds what it could not have otherwise",
    "survival": "a tracker learns fine details of its quarry",
    "swim": "twice the distance",
}
_BLUNDERS: Final = {
    "climb": "1d6 more damage from the fall",
    "disguise": "it looks hateful to those who see it",
    "open lock": "the lock is jammed",
    "perform": "the audience turns on it",
    "use rope": "the rope breaks",
}
_SETBACKS: Final = {"climb": "torn handholds", "escape artist": "tighter bonds"}
_SWAPS: Final = (
    ("fortitude", "mind", "wis"),
    ("fortitude", "mind-affecting", "wis"),
    ("will", "enchantment", "cha"),
    ("will", "illusion", "int"),
)


def skill_of(name: str) -> str:
    """`knowledge`, from `knowledge (arcana)`."""
    return name.partition(" (")[0]


class RanksAndSaves(D20Checks):
    id: ClassVar[str] = "dnd35.checks"
    summary: ClassVar[str] = "d20 + modifiers against a DC. On a save a natural 20 passes and a natural 1 fails."

    def skills(self) -> dict[str, str]:
        return SKILLS

    def save(self, creature: Creature, save: Save) -> Roll:
        name = _SAVE_FOR[SAVE_ABILITY[save.against]]
        roll = new_roll(creature, "save", SAVE_ABILITY[name], save.dc or self.usual_dc, name)
        roll.twenty_passes = True
        roll.one_fails = True
        return self.modified(roll, creature.sheet.saves.get(name))

    def modifier(self, creature: Creature, ability: str) -> int:
        return ability_scores.modifier(creature, ability)

    def modified(self, roll: Roll, printed: int | None) -> Roll:
        super().modified(roll, printed)
        if printed is not None:
            roll.add(ability_scores.change(roll.roller, roll.ability), SCORE_CHANGES[roll.ability].name)
        return roll

    def degree(self, roll: Roll) -> str:
        if roll.margin >= 10:
            return "perfect success" if roll.margin >= 20 else "greater success"
        if roll.margin <= -5 and roll.skill in MISHAPS:
            return f"failed by 5 or more, so a mishap: {MISHAPS[roll.skill]}"
        return ""


def swap_ability(roll: Roll, ability: str) -> None:
    """Keeps the ranks or the base bonus, and keys the roll to another ability."""
    more = ability_scores.modifier(roll.roller, ability) - ability_scores.modifier(roll.roller, roll.ability)
    roll.add(more, f"{ability.upper()} for {roll.ability.upper()}")


class SaveAbilities(Rule):
    id: ClassVar[str] = "dnd35.variant.save-abilities"
    summary: ClassVar[str] = (
        "A save may use another ability: by the GM's word, or CHA and INT against charms and illusions."
    )

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.power is not None:
            for save, tag, ability in _SWAPS:
                if roll.skill == save and tag in roll.power.tags:
                    swap_ability(roll, ability)
                    return


class Setback(Rule):
    """What a critical failure leaves for the next try at that skill."""

    def __init__(self, skill: str) -> None:
        self.skill = skill

    def before_check(self, fight: Fight, roll: Roll) -> None:
        if roll.skill == self.skill:
            name = _SETBACKS[self.skill]
            # An opposed check has no DC to raise.
            roll.add(-5 if roll.ranked else 5, name, "", TO_ROLL if roll.ranked else TO_TARGET)
            fight.remove_effect(roll.roller, name)


class CriticalChecks(Rule):
    id: ClassVar[str] = "dnd35.variant.critical-checks"
    summary: ClassVar[str] = "A natural 20 or 1 on a check is a critical if a second roll goes the same way."

    def conditions(self) -> dict[str, Rule]:
        return {name: Setback(skill) for skill, name in _SETBACKS.items()}


def critical_check(fight: Fight, roll: Roll, falls: bool = False) -> int:
    """For a check that has been made: 1 for a critical success, -1 for a critical failure, or else 0."""
    if CriticalChecks.id not in fight.rules.switches or roll.passive or roll.ranked:
        return 0
    if roll.natural != (20 if roll.success else 1):
        return 0
    face = fight.chance.die(roll.roller.index, CHECK, 20)
    if roll.passes(face) != roll.success:
        fight.emit(events.NO_CRITICAL_CHECK, face)
        return 0
    effect = (_TRIUMPHS if roll.success else _BLUNDERS).get(skill_of(roll.skill), "the GM says what comes of it")
    if not roll.success and not falls and roll.skill in _SETBACKS:
        fight.add_effect(roll.roller, Effect(_SETBACKS[roll.skill]))
        effect = f"{_SETBACKS[roll.skill]}, for +5 to the DC of the next try"
    fight.emit(events.CRITICAL_CHECK, roll.roller, face, roll.success, effect)
    return 1 if roll.success else -1


def critical_contest(fight: Fight, roll: Roll, rival: Roll, won: bool) -> None:
    """As `critical_check`, for an opposed one: the second roll has to beat the same total."""
    roll.ranked, roll.success, roll.dc = False, won, rival.total + int(roll.bonus <= rival.bonus)
    critical_check(fight, roll)
