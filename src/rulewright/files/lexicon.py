"""The words of all five games, against which a written rule is checked."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache

from rulewright.abilities import lasting
from rulewright.abilities.harm_steps import SLAIN
from rulewright.abilities.reading import phrases
from rulewright.abilities.reading.scope import Lexicon, borne_as
from rulewright.engine.downtime import GOLD, XP
from rulewright.engine.effects import is_bookkeeping
from rulewright.engine.sheet import ABILITIES, Bonus
from rulewright.engine.slots import Checks
from rulewright.errors import InputError, suggest
from rulewright.rulesets import catalog

_FIXED: dict[str, tuple[str, ...]] = {
    "tally": ("luck", "ki", "rage", "sorcery points", "channel divinity", GOLD.name, XP.name),
    "creature type": (
        *("aberration", "animal", "beast", "celestial", "construct", "dragon", "elemental", "fey", "fiend", "giant"),
        *("humanoid", "magical beast", "monstrosity", "monstrous humanoid", "ooze", "outsider", "plant", "undead"),
        "vermin",
    ),
    "class": (
        *("assassin", "barbarian", "bard", "cleric", "druid", "fighter", "illusionist", "mage", "magic-user", "monk"),
        *("paladin", "priest", "ranger", "rogue", "sorcerer", "thief", "warlock", "wizard"),
    ),
    "weapon": (
        *("axe", "bite", "bow", "claw", "club", "crossbow", "dagger", "flail", "hammer", "javelin", "lance", "mace"),
        *("sling", "spear", "staff", "sword", "unarmed", "spell", *phrases.MATERIALS),
        *(
            "ammunition",
            "anything",
            "finesse",
            "heavy",
            "light",
            "melee",
            "metal",
            "natural",
            "printed",
            "thrown",
            "two-handed",
            "wood",
        ),
    ),
}


@cache
def _of_the_rulesets() -> dict[str, list[str]]:
    rules = [rule() for rule in catalog.rules().values()]
    conditions = [name for rule in rules for name in rule.conditions() if not is_bookkeeping(name)]
    conditions += [
        *lasting.conditions(),
        SLAIN,
        *(borne_as(*entry) for each in catalog.everything() for entry in each.library.entries("effect").items()),
    ]
    return {
        "condition": sorted(set(conditions)),
        "skill": sorted({"death", *(skill for rule in rules if isinstance(rule, Checks) for skill in rule.skills())}),
        "trait": sorted({"minion", *(name for ruleset in catalog.everything() for name in ruleset.all_traits)}),
    }


class GameWords(Lexicon):
    def known(self, sort: str) -> Collection[str]:
        return _FIXED[sort] if sort in _FIXED else _of_the_rulesets()[sort]


_OTHER_CHECKS = ("contest", "first aid", "grapple", "initiative", "morale", "spellcasting", "turning")
"""Those that some rule calls for, and that are no skill."""


def skills_of(*rulesets: str) -> list[str]:
    rules = [rule for name in rulesets for rule in catalog.ruleset(name).rules if issubclass(rule, Checks)]
    return [skill for rule in rules for skill in rule().skills()]


def read_modifier(text: str, skills: Collection[str], source: str = "") -> Bonus:
    """One for a check that is never rolled is refused."""
    bonus = phrases.read_modifier(text, source)
    known = [*ABILITIES, *skills, *_OTHER_CHECKS]
    if bonus.to == "check" and bonus.only and bonus.only not in known:
        raise InputError(f"there is no '{bonus.only}' check for '{text}' to apply to. {suggest(bonus.only, known)}")
    return bonus
