"""The keys of a `[[rule]]` table. Reading a rule and the form that builds one both go by this."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulewright.rulesets.common.rules.stacking import BONUS_TYPES
from rulewright.rulesets.house.written.criticals import NO_CRITICAL, RECIPES
from rulewright.rulesets.house.written.modifiers import MEASURES, TARGETS
from rulewright.rulesets.house.written.running import ONCE
from rulewright.rulesets.house.written.triggers import TRIGGERS


@dataclass(frozen=True)
class Field:
    key: str
    label: str
    takes: str
    """text, texts, number, flag, choice; or a list of conditions, effects or changes."""
    required: bool = False
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each with its label. For text they are only suggestions."""
    example: str = ""
    least: int = 1
    most: int = 1000


def _plain(*choices: str) -> dict[str, str]:
    return {choice: choice for choice in choices}


_RECIPES = {name: f"{name}: {recipe.says}" for name, recipe in RECIPES.items()}
_CONDITIONS = (Field("when", "Only when all of these hold", "conditions"), Field("unless", "Unless", "conditions"))
_AMOUNTS = _plain("+1", "+2", "-2", "+1d4", "advantage", "disadvantage", *MEASURES)

WHOLE_RULE = (
    Field("id", "Id, to switch it by", "text", True, example="high-ground"),
    Field("name", "Name in the log", "text", example="high ground"),
    Field("summary", "Words for the handout", "text"),
    Field("words", "Traits, conditions and tallies of your own", "texts", example="marked"),
    Field("secret", "Keep it from the players", "flag"),
    Field("replaces", "Rules that it switches off", "texts", example="dnd35.base.flanking"),
    Field("conflicts", "Rules that cannot be on with it", "texts"),
)
KINDS: dict[str, tuple[Field, ...]] = {
    "modifier": (
        Field("to", "To what", "choice", True, {name: target.says for name, target in TARGETS.items()}),
        Field("amount", "How much", "text", True, _AMOUNTS, "+2"),
        Field("type", "Of which type", "text", choices=_plain(*BONUS_TYPES), example="circumstance"),
        Field("most", "At most", "number"),
        *_CONDITIONS,
    ),
    "critical": (
        Field("critical", "A critical hit's damage", "choice", True, _RECIPES),
        Field("threat", "Least natural roll", "number", least=2, most=20),
        Field("confirm", "Confirm with a second roll", "flag"),
        *_CONDITIONS,
        Field("otherwise", "When those do not hold", "choice", choices={**_RECIPES, NO_CRITICAL: "no critical hit"}),
    ),
    "trigger": (
        Field("trigger", "On", "choice", True, {name: trigger.says for name, trigger in TRIGGERS.items()}),
        *_CONDITIONS,
        Field("do", "What happens", "effects", True),
        Field("affects", "To whom", "choice", choices=_plain("itself", "target", "attacker")),
        Field("save", "A save to make first", "text", example="DC 12 con"),
        Field("check", "A check to make first", "text", example="DC 10 dex"),
        Field("result", "It happens on that roll's", "choice", choices=_plain("failure", "success")),
        Field("rounds", "Rounds that a condition lasts", "number"),
        Field("once", "Only once a", "choice", choices=_plain(*ONCE)),
    ),
    "stats": (Field("change", "What changes", "changes", True), *_CONDITIONS),
}
"""The first key of each is the one that tells the kind."""
LABELS = {
    "modifier": "A modifier",
    "critical": "A recipe for critical hits",
    "trigger": "An effect on a trigger",
    "stats": "A change to creatures' stats",
}
