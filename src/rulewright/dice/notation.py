"""Reads dice notation, in the spellings of Avrae, Roll20 and Foundry, into a tree."""

import re
from dataclasses import replace
from functools import lru_cache
from math import inf
from typing import cast

from rulewright.dice.tree import (
    Expression,
    Group,
    Labeled,
    Negation,
    Node,
    Number,
    Operation,
    Operator,
    Pool,
    Rank,
    Span,
    constant,
)
from rulewright.errors import InputError, TooLargeError
from rulewright.text import THOUSANDS, plain

MAX_EXPRESSIONS = 8
MAX_CHARACTERS = 1000
MAX_DICE = 10_000
MAX_SIDES = 10_000
MAX_TERMS = 200
MAX_NESTING = 20
MAX_DIGITS = 9
MAX_THROWS = 200_000
"""Dice that one roll may be expected to throw, rerolls and explosions included."""


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_SPACE = _pattern(r" *")
_CHAT = _pattern(r" *[/!](r|roll|gr|gmroll) ")
_D = _pattern(r"d(?=[\d%(])")
_PERCENT = _pattern(r"%")
_GROUPED = _pattern(THOUSANDS)
_NUMBER = _pattern(r"\d+")
_FUNCTION = _pattern(r"(floor|ceil|min|max) *\(")
_SUM = _pattern(r" *([-+]|(?:plus|minus)(?= +d?\d))")
_PRODUCT = _pattern(r" *(\*|//?|(?:x|times)(?= *[\d(]))")
_COMPARISON = _pattern(r" *(<=|>=|==?|<|>)")
_LABEL = _pattern(r" *\[([^\[\]]*)\]")
_RANK = _pattern(r"(kh|kl|dh|dl|ph|pl)(\d*)|([kd])(\d+)")
_CLAMP = _pattern(r"(min?|max?)(\d+)")
_SELECTED = _pattern(r"(rr|ro|r|k|p|f|!!|!|e|)(<=|>=|<|>|=|)(\d+)")
_EXPLODE = _pattern(r"!!|!|e(?![a-z])")
_STRAY = _pattern(r"(\d*d[\d%]|(kh|kl|dh|dl|ph|pl|rr|ro|mi|ma)[<>=]*\d|(kh|kl)\b)")
_BARE_LABEL = _pattern(
    r" +(?!(?:plus|minus|times|x|d|k[hl])\b)([a-z][a-z' ]*?)"
    r"(?= +(?:[-+*/x]|[<>]=?|plus|minus|times) +(?:d?[\d(]|(?:min|max|floor|ceil)\()| *\+ *\d*d\d| *[)}])"
)
"""Words that the sum plainly goes on after, unlike those before `+1 sword`."""
_PART_OF_A_ROLL = _pattern(
    r"\b\d*d[\d%]\S*|\+.*|[-*/<>=] *\d+|\b(x|plus|minus|times) *\d+"
    r"|\b(drop|keep)\w* (the )?(\w+ )?(low|high|best|worst)\w*|^(re-?roll|explod)\w*"
)
_ADVANTAGE = _pattern(r"(adv|dis)(\d?)(?![a-z\d])")
_ADVANTAGE_WORD = _pattern(
    r"\[[^\[\]]*\]|#.*|\b(?:no|without) \w+"
    r"|(?<!\S)(?:with |at |w/ ?)?\(?(adv|advantage|ea|dis|disadv|disadvantage)\)?(?!\S| of\b)"
)
"""Only the last choice is one: the others pass over labels, comments and denials."""
_EXTRA_ROLLS = {"a": 1, "e": 2, "d": -1}


def split(text: str) -> list[str]:
    """The expressions between semicolons, `vs`, and commas that are in no bracket or number."""
    parts, depth = [""], 0
    for piece in re.split(rf"({THOUSANDS}|[;,(){{}}\[\]]| vs\.? (?=[\d(]|d\d))", text):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == ";" or (depth <= 0 and piece in (",", " vs ", " vs. ")):
            parts.append("")
        else:
            parts[-1] += piece
    expressions = [part.strip() for part in parts if part.strip()]
    if len(expressions) > MAX_EXPRESSIONS:
        raise TooLargeError(f"that is {len(expressions)} expressions. Give at most {MAX_EXPRESSIONS}.")
    return expressions


@lru_cache(maxsize=512)
def parse(text: str) -> Expression:
    """Reads an expression. Raises `InputError` with the column and the fix."""
    if len(text) > MAX_CHARACTERS:
        raise TooLargeError(f"A dice expression may have {MAX_CHARACTERS} characters; this has {len(text)}.")
    return _Reader(text).expression()


class _Reader:
    def __init__(self, text: str) -> None:
        self.written = text
        self.text = plain(text).replace("\u2264", "<=").replace("\u2265", ">=")
        self.at = 0
        self.depth = 0
        self.dice = 0
        self.terms = 0
        self.throws = 0.0
        self.rounding_up = False
        self.notes: list[str] = []
        self.advantage = 0
        """Extra rolls for the first d20, until it is found. Below 0, the worst counts."""

    def error(self, fix: str, at: int | None = None, kind: type[InputError] = InputError) -> InputError:
        column = (self.at if at is None else at) + 1
        return kind(f"In the dice expression '{self.written}', column {column}: {fix}")

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self.text, self.at)
        if found:
            self.at = found.end()
        return found

    def skip(self, sign: str) -> bool:
        self.take(_SPACE)
        found = self.text.startswith(sign, self.at)
        self.at += found * len(sign)
        return found

    def whole(self, digits: str) -> int:
        if len(digits) > MAX_DIGITS:
            raise self.error(f"a number may have {MAX_DIGITS} digits.", self.at - len(digits), TooLargeError)
        return int(digits)

    def take_advantage(self) -> str:
        """Avrae's `adv` and `dis` may stand anywhere, so they are blanked out. Gives the words that were."""
        words = [found for found in _ADVANTAGE_WORD.finditer(self.text) if found[1]]
        for found in words:
            self.text = self.text[: found.start()] + " " * len(found[0]) + self.text[found.end() :]
        rolls = {_EXTRA_ROLLS[found[1][0].lower()] for found in words} or {0}
        self.advantage = 0 if min(rolls) < 0 < max(rolls) else max(rolls)
        return " ".join(found[0] for found in words)

    def expression(self) -> Expression:
        advantage = self.take_advantage()
        self.take(_CHAT)
        start = self.at
        root = self.comparison()
        end = self.at
        comment = self.text[end:].strip()
        if comment:
            self.take(_SPACE)
            self.check_comment(comment, spaced=self.at > end)
        if self.advantage:
            raise self.error(f"'{advantage}' needs a single d20. To roll other dice twice, write 2d6adv or 2d6dis.", 0)
        text = " ".join(f"{self.text[start:end]} {advantage}".split())
        return Expression(text, root, comment.lstrip("# "), tuple(self.notes))

    def check_comment(self, comment: str, spaced: bool) -> None:
        word = comment.split()[0]
        if word[0] in ")]}":
            raise self.error(f"this '{word[0]}' closes nothing. Remove it.")
        if word[0] == "[":
            raise self.error("this '[' is never closed. Write a damage type as [fire].")
        if word[0] == "#":
            return
        if not spaced:
            raise self.error(f"'{word}' is not understood. Try 4d6kh3, 2d6ro<=2 or 1d6!; put a space before a comment.")
        if not word[0].isalpha() or _STRAY.match(word):
            raise self.error(
                f"'{word}' stands alone. Join it to the dice, put + or - before it, or begin a comment with #."
            )
        if found := _PART_OF_A_ROLL.search(comment.partition("#")[0]):
            raise self.error(
                f"'{found[0]}' would be left out of the roll. Write it as in 1d8[slashing] + 2d6[fire] or 4d6kh3,"
                " or begin a comment with #.",
                self.at + found.start(),
            )

    def comparison(self) -> Node:
        node = self.sum()
        if found := self.take(_COMPARISON):
            return Operation(cast("Operator", found[1].replace("==", "=")), node, self.sum())
        return node

    def sum(self) -> Node:
        node = self.product()
        while found := self.take(_SUM):
            node = Operation("+" if found[1].lower() in ("+", "plus") else "-", node, self.product())
        return node

    def product(self) -> Node:
        node = self.term()
        while found := self.take(_PRODUCT):
            divide: Operator = "/up" if self.rounding_up else "/"
            node = Operation(divide if "/" in found[1] else "*", node, self.term())
        return node

    def term(self) -> Node:
        self.terms += 1
        if self.terms > MAX_TERMS:
            raise self.error(f"an expression may have {MAX_TERMS} terms.", kind=TooLargeError)
        negative = False
        while found := self.take(_SUM):
            negative ^= found[1].lower() in ("-", "minus")
        node = self.atom()
        labels = []
        while found := self.take(_LABEL) or self.take(_BARE_LABEL):
            labels.append(found[1].strip())
        if negative:
            node = Negation(node)
        return Labeled(node, " ".join(labels)) if labels else node

    def atom(self) -> Node:
        self.take(_SPACE)
        start = self.at
        node = Number(1) if _D.match(self.text, start) else self.operand()
        if self.take(_D):
            count = self.fixed(node, start)
            return self.pool(count, 100 if self.take(_PERCENT) else self.fixed(self.operand(), start), start)
        if isinstance(node, Number) and self.text[self.at : self.at + 1] in ("d", "D"):
            raise self.error(f"the die has no sides. Write, say, {node.value}d6.")
        return node

    def fixed(self, node: Node, start: int) -> int:
        """A number of dice or of sides, which may be a sum in brackets."""
        try:
            value = constant(node)
        except ZeroDivisionError:
            raise self.error("this divides by zero.", start) from None
        if value is None or value < 0:
            raise self.error("the number of dice and of sides must be fixed, and not below 0, as in (1+2)d6.", start)
        return value

    def operand(self) -> Node:
        # In brackets, a comma is between members.
        if found := (not self.depth and self.take(_GROUPED)) or self.take(_NUMBER):
            if self.text[self.at : self.at + 1] == ".":
                raise self.error("only whole numbers are rolled. For a half, write /2.")
            return Number(self.whole(found[0].replace(",", "")))
        if found := self.take(_FUNCTION):
            return self.group(found[1].lower(), "(", ")")
        for opening, closing in ("()", "{}", ("[[", "]]")):
            if self.skip(opening):
                return self.group("", opening, closing)
        raise self.error("expected dice or a number, as in 1d20+5.")

    def group(self, function: str, opening: str, closing: str) -> Group:
        start = self.at - 1
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"brackets may nest {MAX_NESTING} deep.", start, TooLargeError)
        outer = self.rounding_up
        if function in ("floor", "ceil"):
            self.rounding_up = function == "ceil"
        members = [self.comparison()]
        while self.skip(","):
            members.append(self.comparison())
        if not self.skip(closing):
            raise self.error(f"this '{opening}' is never closed. Add '{closing}'.", start)
        self.depth -= 1
        self.rounding_up = outer
        end = self.at
        ranks = [Rank(True, function == "max", 1)] if function in ("min", "max") else []
        while len(members) > 1 and (found := self.take(_RANK)):
            ranks.append(self.rank(found))
        # Roll20's {2d20}kh1 ranks the dice themselves.
        while opening == "{" and isinstance(members[0], Pool) and (found := self.take(_RANK)):
            members[0].ranks += (self.rank(found),)
        return Group(tuple(members), tuple(ranks), function + opening, closing + self.text[end : self.at])

    def rank(self, found: re.Match[str]) -> Rank:
        word = (found[1] or found[3]).lower()
        return Rank(word[0] == "k", word[-1] == "h" or word == "k", self.whole(found[2] or found[4] or "1"))

    def pool(self, count: int, sides: int, start: int) -> Node:
        pool = Pool(count, sides)
        self.dice += pool.count
        if self.dice > MAX_DICE:
            raise self.error(f"an expression may roll {MAX_DICE:,} dice.", start, TooLargeError)
        if pool.sides > MAX_SIDES:
            raise self.error(f"a die may have {MAX_SIDES:,} sides.", start, TooLargeError)
        if pool.sides == 0:
            raise self.error("a die needs at least one side.", start)
        extra = 0
        while (found := self.take(_ADVANTAGE)) or self.operation(pool):
            if found:
                extra = int(found[2] or 1) * _EXTRA_ROLLS[found[1][0].lower()]
        pool.text = self.text[start : self.at]
        pool.alters_dice = bool(pool.reroll or pool.reroll_once or pool.explode) or (
            pool.least is not None or pool.most is not None
        )
        pool.judges_dice = bool(pool.keep_values or pool.drop_values or pool.successes)
        if self.advantage and sides == 20 and (count == 1 or pool.ranks):
            # Beside 2d20kh1, the word only says what the dice already do.
            extra, self.advantage = extra or self.advantage * (count == 1), 0
        for _ in range(abs(extra) + 1):
            self.check_pool(pool, start)
        return _best_of(pool, abs(extra) + 1, extra > 0) if extra else pool

    def operation(self, pool: Pool) -> bool:
        if found := self.take(_RANK):
            pool.ranks += (self.rank(found),)
        elif found := self.take(_CLAMP):
            if found[1].lower().startswith("mi"):
                pool.least = self.whole(found[2])
            else:
                pool.most = self.whole(found[2])
        elif found := self.take(_SELECTED):
            self.select(pool, found[1].lower(), self.span(found[2], self.whole(found[3])))
        elif found := self.take(_EXPLODE):
            self.select(pool, found[0].lower(), (pool.sides, pool.sides))
        return found is not None

    def span(self, sign: str, value: int) -> Span:
        if sign in ("<", ">"):
            # Avrae leaves the number out and Roll20 takes it in, so say which was done.
            self.notes.append(f"'{sign}{value}' leaves out {value}; write '{sign}={value}' to take it in.")
        spans = {"<": (-inf, value - 1), "<=": (-inf, value), ">": (value + 1, inf), ">=": (value, inf)}
        return spans.get(sign, (value, value))

    def select(self, pool: Pool, word: str, span: Span) -> None:
        faces = frozenset(range(int(max(span[0], 1)), int(min(span[1], pool.sides)) + 1))
        match word:
            case "r" | "rr":
                pool.reroll |= faces
            case "ro":
                pool.reroll_once |= faces
            case "!" | "!!" | "e":
                pool.explode |= faces
                pool.compound |= word == "!!"
            case "k":
                pool.keep_values += (span,)
            case "p":
                pool.drop_values += (span,)
            case "f":
                pool.failures += (span,)
            case _:
                pool.successes += (span,)

    def check_pool(self, pool: Pool, start: int) -> None:
        if len(pool.reroll) == pool.sides:
            raise self.error(f"{pool.text} rerolls every face, so it would never stop. Reroll fewer faces.", start)
        resting = pool.sides - len(pool.reroll | pool.explode)
        if not resting:
            raise self.error(f"{pool.text} explodes on every face, so it would never stop. Explode fewer faces.", start)
        if pool.failures and not pool.successes:
            raise self.error(f"{pool.text} counts failures but no successes. Write, say, 6d10>=8f1.", start)
        self.throws += pool.count * pool.sides / resting
        if self.throws > MAX_THROWS:
            fix = f"{pool.text} would throw over {MAX_THROWS:,} dice. Reroll or explode fewer faces."
            raise self.error(fix, start, TooLargeError)


def _best_of(pool: Pool, rolls: int, highest: bool) -> Node:
    """Several dice are rolled again as a set, as in Foundry: 2d6adv is not 4d6kh2."""
    ranks = (Rank(True, highest, 1),)
    pool.text = _ADVANTAGE.sub("", pool.text)
    if pool.count > 1 or pool.ranks or pool.explode or pool.judges_dice:
        return Group((pool,) * rolls, ranks, "max(" if highest else "min(", ")")
    text = f"{rolls}{pool.text[pool.text.lower().index('d') :]}{'kh1' if highest else 'kl1'}"
    return replace(pool, count=rolls, ranks=ranks, text=text)
