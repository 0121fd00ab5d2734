"""Reads formulas, dice, amounts and durations."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable
from functools import cache, partial
from typing import cast

from rulewright.abilities import formulas
from rulewright.abilities.durations import Duration
from rulewright.abilities.formulas import (
    MAX_NUMBER,
    NO_DICE,
    ZERO,
    Amount,
    Constant,
    Dice,
    FigurePart,
    Formula,
    Operation,
    Operator,
    Variable,
    operate,
)
from rulewright.abilities.moment import BEARER, IT, ROLES, USER
from rulewright.abilities.reading.phrases import DAMAGE_TYPES, usual
from rulewright.abilities.reading.scope import Scope
from rulewright.engine.sheet import ABILITIES, Ends
from rulewright.errors import InputError, TooLargeError, suggest

NUMBER = r"(?:\d+|\{[^{}]*\})"
DICE = rf"(?:{NUMBER}?d{NUMBER}(?: ?[+-] ?{NUMBER})?|{NUMBER})"
DURATION = r"(?:for |until |save ends|concentration|while ).*"
MINUTES_IN = {"round": 0, "minute": 1, "turn": 10, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
DERIVED = {
    "half level": ("level/2", "rounded down"),
    "tier": ("1+min(1,level/5)+min(1,level/11)+min(1,level/17)", "1, and one more at levels 5, 11 and 17"),
    "proficiency": ("2+(max(1,level)-1)/4", "5e's bonus for the level"),
}
"""Each with its formula, and what it means."""
DURATIONS = (
    *("for 1d4 rounds", "for 10 minutes", "until its next turn starts", "until its next turn ends"),
    *(
        "until user's next turn starts",
        "until user's next turn ends",
        "until 2 of its turns end",
        "until the fight ends",
    ),
    *("until a short rest", "until a long rest", "until hurt", "save ends", "concentration", "while restrained"),
)
_UNTIL = {"a short rest": Ends.SHORT_REST, "a long rest": Ends.REST, "the fight ends": Ends.FIGHT}
_OPERATORS: dict[type, int] = {
    **{ast.Add: Operator.ADD, ast.Sub: Operator.SUBTRACT},
    **{ast.Mult: Operator.MULTIPLY, ast.Div: Operator.DIVIDE},
}
_GAPS = {"<ability>": ABILITIES, "<damage type>": DAMAGE_TYPES}
_MAX_TERMS = 40


def variables() -> list[type[Variable]]:
    return [
        each for each in vars(formulas).values() if isinstance(each, type) and issubclass(each, Variable) and each.name
    ]


@cache
def _by_name() -> dict[str, tuple[type[Variable], str]]:
    found: dict[str, tuple[type[Variable], str]] = {}
    for variable in variables():
        gap = next((gap for gap in _GAPS if gap in variable.name), "")
        if gap:
            found |= {variable.name.replace(gap, word): (variable, word) for word in _GAPS[gap]}
        elif "<" not in variable.name:
            found[variable.name] = (variable, "")
    return found


def whole(digits: str) -> int:
    if len(digits) > 6 or abs(int(digits)) > MAX_NUMBER:
        raise TooLargeError(f"{digits[:12]} is too large. Give at most {MAX_NUMBER:,}.")
    return int(digits)


def _joined(operator: int, left: Formula, right: Formula) -> Formula:
    if isinstance(left, Constant) and isinstance(right, Constant):
        return Constant(operate(operator, left.number, right.number))
    return Operation(operator, left, right)


def _named(scope: Scope, name: str) -> Formula:
    if re.fullmatch(r"\d+", name, re.ASCII):
        return Constant(whole(name))
    if name in scope.figures:
        return read_dice(scope, scope.figures[name]).plus
    if name in scope.remembered:
        scope.needs.figures = True
        return FigurePart(name, 3)
    if name in DERIVED:
        return read_formula(scope, DERIVED[name][0])
    owner = re.fullmatch(rf"({'|'.join(ROLES[1:])})(?:'s)? (.+)", name)
    bare = " ".join(map(usual, (owner[2] if owner else "save dc" if name == "dc" else name).split()))
    if bare.startswith("creatures "):
        condition = scope.word(bare.removeprefix("creatures "), "condition")
        return formulas.Bearers(condition, ROLES.index(owner[1]) if owner else BEARER)
    if bare.endswith(" level") and bare not in _by_name():
        role = scope.word(bare.removesuffix(" level"), "class")
        return formulas.ClassLevel(role, ROLES.index(owner[1]) if owner else BEARER)
    if bare not in _by_name():
        tallies = scope.known("tally")
        if (tallies is not None and bare not in tallies) or re.search(r"\bd\d|\dd\d", bare):
            names = [*_by_name(), *DERIVED, *scope.figures, *scope.remembered, *(tallies or ())]
            fix = suggest(bare, names, "Keep dice outside the braces. docs/words.md lists what may stand inside.")
            raise InputError(f"'{name}' is not a number that is known here. {fix}")
        scope.needs.words.append(bare)
    variable, word = _by_name().get(bare, (formulas.Tally, bare))
    scope.needs.types = scope.needs.types or variable is formulas.DealtOfAType
    scope.needs.margin = scope.needs.margin or variable is formulas.Total
    scope.needs.figures = scope.needs.figures or issubclass(variable, formulas.OfTheUse)
    scope.needs.slot = scope.needs.slot or variable is formulas.Slot
    scope.needs.dealt = scope.needs.dealt or variable in (formulas.Dealt, formulas.DealtOfAType)
    usual_owner = USER if issubclass(variable, formulas.OfTheUse) else BEARER
    return variable(word, ROLES.index(owner[1]) if owner else usual_owner)


def read_formula(scope: Scope, text: str, most: int = 0) -> Formula:
    """`most` is a limit that is set elsewhere."""
    formula, terms = _parsed(text, partial(_named, scope))
    if any(isinstance(term, formulas.RoundsGone) for term in terms):
        limits = [term.number for term in terms if isinstance(term, Constant) and re.search(r"\bmin\b", text)]
        if not (most or limits):
            raise InputError("this would grow without end. Add a limit, as in most = 6 or {min(rounds gone by, 6)}.")
        scope.needs.last_round = max(scope.needs.last_round, most, sum(limits))
    return formula


def _parsed(text: str, named: Callable[[str], Formula]) -> tuple[Formula, list[Formula]]:
    """With its terms."""
    pieces = [piece.strip() for piece in re.split(r"([-+*/(),])", text.strip("{} ")) if piece.strip()]
    if len(pieces) > 3 * _MAX_TERMS:
        raise TooLargeError(f"this formula is too long. Give at most {_MAX_TERMS} terms.")
    terms: dict[str, Formula] = {}
    for at, piece in enumerate(pieces):
        if piece not in ("min", "max", *"-+*/(),"):
            terms[f"t{at}"], pieces[at] = named(piece), f"t{at}"

    def built(node: ast.expr) -> Formula:
        match node:
            case ast.Name(id=name) if name in terms:
                return terms[name]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return _joined(Operator.SUBTRACT if isinstance(sign, ast.USub) else Operator.ADD, ZERO, built(operand))
            case ast.BinOp(left=left, op=operator, right=right) if type(operator) in _OPERATORS:
                return _joined(_OPERATORS[type(operator)], built(left), built(right))
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[left, right]):
                return _joined(Operator.MIN if name == "min" else Operator.MAX, built(left), built(right))
        raise SyntaxError

    try:
        # Only our own names for the terms are parsed, and nothing is run.
        return built(ast.parse(" ".join(pieces), mode="eval").body), list(terms.values())
    except SyntaxError:
        raise InputError(f"'{text}' is not a formula. Write it as in {{min(slot+1, 5)}}.") from None


def read_dice(scope: Scope, text: str) -> Dice:
    dice = _dice(scope, text)
    dice.text = text
    return dice


def _dice(scope: Scope, text: str) -> Dice:
    if text.strip("{}") in scope.remembered:
        scope.needs.figures = True
        return Dice(*(FigurePart(text.strip("{}"), part) for part in (1, 2, 3)))
    found = re.fullmatch(rf"(?:({NUMBER}?)d({NUMBER})(?: ?([+-]) ?({NUMBER}))?|({NUMBER}))", text, re.ASCII)
    if not found:
        raise InputError(f"'{text}' is not dice. Write a number, or dice such as 2d6+3.")
    count, sides, sign, plus, flat = found.groups()
    if flat:
        return Dice(ZERO, ZERO, read_formula(scope, flat))
    dice = Dice(read_formula(scope, count or "1"), read_formula(scope, sides), ZERO)
    if any(isinstance(each, Constant) and each.number < 1 for each in (dice.count, dice.sides)):
        raise InputError(f"'{text}' cannot be rolled. Give at least one die, and only one sort.")
    if plus:
        dice.plus = _joined(Operator.SUBTRACT if sign == "-" else Operator.ADD, ZERO, read_formula(scope, plus))
    return dice


def in_words(text: str) -> str:
    """A formula that has only numbers in it is worked out."""

    def worked_out(found: re.Match[str]) -> str:
        terms = [term.strip() for term in re.split(r"[-+*/(),]", found[1])]
        if not all(re.fullmatch(r"\d*|min|max", term, re.ASCII) for term in terms):
            return f"({found[1]})"
        return str(cast(Constant, _parsed(found[1], lambda name: Constant(whole(name)))[0]).number)

    return re.sub(r"\{([^{}]*)\}", worked_out, text)


def read_amount(scope: Scope, text: str, most: int = 0) -> Amount:
    if text in ("advantage", "disadvantage"):
        return Amount(text, 1, 1 if text == "advantage" else -1, NO_DICE, 0, False)
    sign, size = -1 if text.startswith("-") else 1, text.removeprefix("+").removeprefix("-").strip()
    if re.fullmatch(DICE, size, re.ASCII) and not re.fullmatch(r"\{.*rounds gone by.*\}", size):
        dice = read_dice(scope, size)
        if sign < 0 and "d" in re.sub(r"\{.*?\}", "", size):
            # In -1d4+1 the sign is the dice's alone.
            dice.plus = _joined(Operator.SUBTRACT, ZERO, dice.plus)
        return Amount(in_words(size), sign, 0, dice, most, False)
    try:
        formula = read_formula(scope, size, most)
    except InputError as error:
        if "known here" not in str(error):
            raise
        names = ["advantage", "disadvantage", *_by_name(), *DERIVED, *(scope.known("tally") or ())]
        raise InputError(f"'{text}' is not an amount. {suggest(size, names, 'Write +2, -1d4 or advantage.')}") from None
    owner = "the" if size == formulas.RoundsGone.name else "the creature's"
    return Amount(in_words(size) if "{" in size else f"{owner} {size}", sign, 0, Dice(ZERO, ZERO, formula), most, True)


def read_duration(scope: Scope, text: str) -> Duration:
    duration = Duration(text)
    for clause in re.split(r",? (?:(?:or|and) )?(?=for |until |save ends|concentration|while )", text):
        counted = re.fullmatch(rf"for ({DICE}) ({'|'.join(MINUTES_IN)})s?", clause, re.ASCII)
        turn = re.fullmatch(
            rf"until (?:the )?(?:({NUMBER}) of )?(its|user's) (?:next turn|turns) (start|end)s?", clause
        )
        if (counted or turn or clause.removeprefix("until ") in _UNTIL) and duration.ends is not Ends.NEVER:
            raise InputError(f"'{text}' gives two times for it to end. Keep one.")
        if counted:
            duration.ends, duration.count = Ends.TURN_START, read_dice(scope, counted[1])
            duration.minutes = MINUTES_IN[counted[2]]
        elif turn:
            duration.ends = Ends.TURN_START if turn[3] == "start" else Ends.TURN_END
            duration.clock = IT if turn[2] == "its" else USER
            duration.count = read_dice(scope, turn[1]) if turn[1] else None
        elif clause.removeprefix("until ") in _UNTIL:
            duration.ends = _UNTIL[clause.removeprefix("until ")]
        elif clause in ("until hurt", "save ends"):
            duration.until_hurt = duration.until_hurt or clause == "until hurt"
            duration.save_ends = duration.save_ends or clause == "save ends"
        elif clause in ("concentration", "while concentrating"):
            duration.concentration = True
        elif clause.startswith("while "):
            duration.parent = scope.word(clause.removeprefix("while "), "condition")
        else:
            raise InputError(f"'{clause}' is not a duration. {suggest(clause, DURATIONS)}")
    return duration
