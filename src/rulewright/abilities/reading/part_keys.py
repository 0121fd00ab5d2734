"""The kinds of part, and the keys that each takes."""

from __future__ import annotations

from rulewright.abilities import criticals, modifiers, triggers
from rulewright.abilities.costs import ONCE
from rulewright.abilities.moment import ROLES, Has
from rulewright.abilities.reading.grammar import (
    words_in,
)
from rulewright.abilities.reading.keys import Key, plain
from rulewright.abilities.reading.powers import RANGES
from rulewright.abilities.reading.steps import CONDITION_KEYS, GATE_KEYS
from rulewright.abilities.triggers import AFTER_ATTACK, BEFORE_ATTACK, BEFORE_TEST, HARMED, IN_A_FIGHT, Trigger
from rulewright.engine.modifiers import BONUS_TYPES

TARGETS: dict[str, tuple[type[modifiers.Modifier], tuple[Has, ...]]] = {
    "attack": (modifiers.ToAttack, BEFORE_ATTACK),
    "damage": (modifiers.ToDamage, AFTER_ATTACK),
    "ac": (modifiers.ToAC, BEFORE_ATTACK),
    "attackers": (modifiers.ToAttackers, BEFORE_ATTACK),
    "save": (modifiers.ToSaves, BEFORE_TEST),
    "check": (modifiers.ToChecks, BEFORE_TEST),
    "initiative": (modifiers.ToInitiative, BEFORE_TEST),
    "threat range": (modifiers.ToThreat, BEFORE_ATTACK),
    "confirm": (modifiers.ToConfirm, BEFORE_ATTACK),
    "damage taken": (modifiers.ToDamageTaken, HARMED),
    "healing": (modifiers.ToHealing, IN_A_FIGHT),
}
"""What a modifier may be to, with what its conditions may ask about."""
TRIGGERS = {word.phrase: word.made for word in words_in(Trigger, triggers)}
RECIPES = {word.phrase: word.made for word in words_in(criticals.Recipe, criticals)}
NO_CRITICAL = "none"
JUDGING = frozenset((*BEFORE_ATTACK, Has.RESULT))
STATS = frozenset((Has.SHEET, Has.STATS))
USING = frozenset((*IN_A_FIGHT, Has.PAIR))
_RECIPES = {name: f"{name}: {recipe.says}" for name, recipe in RECIPES.items()}
_AMOUNTS = plain("+1", "+2", "-2", "+1d4", "advantage", "disadvantage", "level", "half level", "str modifier")
_OF = Key("of", "Whose, if not its own", "text", example="foes within 30 ft")
MODIFIER_KEYS = (
    Key("to", "To what", "choice", {name: made.says for name, (made, _) in TARGETS.items()}, required=True),
    Key("amount", "How much", "text", _AMOUNTS, "+2", required=True),
    Key("type", "Of which type", "text", plain(*BONUS_TYPES), "circumstance"),
    Key("most", "At most", "number"),
    *CONDITION_KEYS,
    _OF,
)
CRITICAL_KEYS = (
    Key("critical", "A critical hit's damage", "choice", _RECIPES, required=True),
    Key("threat", "Least natural roll", "number", least=2, most=20),
    Key("confirm", "Confirm with a second roll", "flag"),
    *CONDITION_KEYS,
    Key("otherwise", "When those do not hold", "choice", {**_RECIPES, NO_CRITICAL: "no critical hit"}),
)
CHANGE_KEYS = (Key("change", "What changes", "changes", required=True), *CONDITION_KEYS)
GIVES_KEYS = (Key("gives", "What it gives", "gifts", required=True), *CONDITION_KEYS, _OF)
_AFFECTS = Key("affects", "To whom", "text", plain(*ROLES), "target")
_COST = Key("cost", "It takes", "choice", plain("action", "bonus", "reaction", "free", "legendary", "lair"))
_PRICE_KEYS = (
    Key("once", "Only once a", "choice", plain(*ONCE)),
    Key("uses", "Uses a day", "number"),
    Key("recharge", "Recharges on a d6 of", "number", least=2, most=6),
    Key("level", "Spell level", "number", least=0, most=9),
    Key("concentration", "Needs concentration", "flag"),
    Key("spends", "Spends a tally, or a slot", "text", example="ki"),
    Key("points", "So many points of it", "number"),
    Key("times", "So many times over", "text", example="2"),
    Key("rounds", "Rounds that a condition lasts", "number"),
    Key("tags", "Tags", "texts", example="mind"),
)
_AIM_KEYS = (
    Key("range", "Range in feet", "text", plain(*RANGES), "60"),
    Key("area", "Area", "text", example="15 ft cone"),
    Key("targets", "So many targets", "text", example="2"),
    Key("volleys", "So many beams or darts, to share among them", "text", example="3"),
    Key("helpful", "It is for allies", "flag"),
    Key("useful", "Tactics consider it only when", "conditions"),
    Key("worth", "What it is worth beyond its steps, in hit points", "text", example="level"),
    Key("spares", "Types of creature that it passes by", "texts", example="undead"),
    Key("pool", "It takes the weakest, up to", "text", example="5d8 hit points"),
    Key("speed", "Casting time, in segments", "number", least=0),
    Key("takes", "Casting time, if too long for a fight", "text", example="1 minute"),
    Key("cure", "The pool that its healing fills first", "choice", plain("light", "serious")),
    Key("again", "It can be used again, for nothing but", "text", example="bonus for 1 minute"),
    Key("while", "Only while its user bears this effect", "text", example="flame blade"),
)
_WHEN = {name: made.says.format("a creature").capitalize() for name, made in TRIGGERS.items()}
TRIGGER_KEYS = (
    *(Key("trigger", "On", "triggers", _WHEN, required=True), *CONDITION_KEYS, GATE_KEYS[0], _AFFECTS, _OF),
    *(*GATE_KEYS[1:], _COST, *_PRICE_KEYS),
)
USED_KEYS = (
    _COST,
    *_AIM_KEYS[:2],
    GATE_KEYS[0],
    _AFFECTS,
    *CONDITION_KEYS,
    *GATE_KEYS[1:],
    *_PRICE_KEYS,
    *_AIM_KEYS[2:],
)
PART_NAME = Key("name", "Name of its power", "text")


def keys_for(data: object) -> tuple[Key, ...]:
    """Those that a table of this kind may have. `otherwise` differs between kinds, so the later one stands."""
    everything = (*MODIFIER_KEYS, *CRITICAL_KEYS, *CHANGE_KEYS, *GIVES_KEYS, *USED_KEYS, *TRIGGER_KEYS)
    return (*everything, *CRITICAL_KEYS) if isinstance(data, dict) and data.get("critical") else everything
