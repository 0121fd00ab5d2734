"""`roll` and `odds`."""

from __future__ import annotations

import math
import random
import re
from dataclasses import asdict
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright.cli.options import Json, Seed
from rulewright.cli.output import bar, print_json, print_table
from rulewright.errors import InputError
from rulewright.text import percent

if TYPE_CHECKING:
    from rulewright.dice.odds import Odds

_MAX_ROWS = 50
_TAIL = Fraction(1, 100_000)
Words = Annotated[list[str], typer.Argument(help="Dice, such as 4d6kh3 or 1d20+5.", metavar="EXPR")]


def _refuse_options(words: list[str]) -> None:
    """Unknown options get this far so that an expression may begin with a minus."""
    for word in words:
        if re.match(r"--[a-z]{2}", word):
            raise InputError(f"there is no option {word}. The options are --json and --seed.")


def roll(words: Words, seed: Seed = None, as_json: Json = False) -> None:
    """Roll dice, and show every die."""
    from rulewright.dice.rolling import roll as roll_dice

    _refuse_options(words)
    rolled = roll_dice(" ".join(words), random.Random(seed))
    if as_json:
        dice = [asdict(die) for die in rolled.dice]
        shown = {"working": str(rolled), "comment": rolled.comment, "notes": rolled.notes}
        print_json({"total": rolled.total, "dice": dice, **shown})
    else:
        print("\n".join([str(rolled), *rolled.notes]))


def _expressions(words: list[str]) -> list[str]:
    """Each word is an expression, unless it is no dice or a sign joins it to its neighbor."""
    from rulewright.dice.notation import split

    text = ""
    for word in words:
        joins = re.fullmatch(r"-|[<>=]+|[+*/#].*|\[[^\[].*|(?!d[\d%(]|\w+ *\()[a-z].*", word, re.I)
        unfinished = re.search(r"[-+*/,]$| ([<>=]+|x|plus|minus|times)$", text)
        text += f" {word}" if joins or unfinished else f";{word}"
    return split(text) or [text]


def _rows(results: list[Odds]) -> list[tuple[int, int]]:
    """The spans of totals to chart. With many totals, the far tails are left out and the rest grouped."""
    totals = sorted({total for result in results for total in result.outcomes})
    if len(totals) <= _MAX_ROWS:
        return [(total, total) for total in totals]
    likely: list[int] = []
    for result in results:
        least = _TAIL * max(result.outcomes.values()) * 100
        likely += [total for total, chance in result.outcomes.items() if chance >= least]
    low, high = min(likely), max(likely)
    step = math.ceil((high - low + 1) / _MAX_ROWS)
    return [(first, first + step - 1) for first in range(low, high + 1, step)]


def _chart(results: list[Odds]) -> None:
    expressions = [result.expression for result in results]
    spans = _rows(results)
    columns = []
    for result in results:
        chances = {total: float(chance) for total, chance in result.outcomes.items()}
        within = [sum(chance for total, chance in chances.items() if low <= total <= high) for low, high in spans]
        above = [sum(chance for total, chance in chances.items() if total >= low) for low, _ in spans]
        above = [
            1.0 if low <= min(chances) else min(each, 1 - 1e-12) for (low, _), each in zip(spans, above, strict=True)
        ]
        columns.append((within, above))
    tallest = max(max(within) for within, _ in columns)
    width = max(8, 40 // len(results))
    rows = [["total", *(cell for text in expressions for cell in ("chance", "at least", text[:width]))]]
    for at, (low, high) in enumerate(spans):
        row = [str(low) if low == high else f"{low} to {high}"]
        for within, above in columns:
            chance = percent(within[at], 2) if within[at] else "-"
            row += [chance, percent(above[at], 2), bar(within[at] / tallest, width)]
        rows.append(row)
    print_table(rows, ">" + ">><" * len(results))
    print()
    for text, result in zip(expressions, results, strict=True):
        exact = f" ({result.mean})" if 1 < result.mean.denominator < 10**9 else ""
        print(f"{text}: mean {float(result.mean):.6g}{exact}, from {min(result.outcomes)} to {max(result.outcomes)}")
        for note in result.notes:
            print(f"  {note}")


def odds(words: Words, seed: Annotated[int | None, typer.Option(hidden=True)] = None, as_json: Json = False) -> None:
    """Show the exact odds of dice; of several, side by side."""
    from rulewright.dice.odds import odds as odds_of

    _refuse_options(words)
    expressions = _expressions(words)
    results = [odds_of(text) for text in expressions]
    if not as_json:
        _chart(results)
        return
    answers = [
        {"expression": text, "mean": result.mean, "outcomes": result.outcomes, "cut": result.cut, "notes": result.notes}
        for text, result in zip(expressions, results, strict=True)
    ]
    print_json(answers if len(answers) > 1 else answers[0])
