"""`calc`: its options are read from each calculator's signature."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal, get_args, get_origin

import typer

from rulewright.cli.options import Json, Seed
from rulewright.cli.output import print_json, print_wrapped
from rulewright.errors import InputError, suggest
from rulewright.text import plain

if TYPE_CHECKING:
    from rulewright.rulesets.calculators import Calculator
    from rulewright.rulesets.ruleset import Ruleset


def _usage(calculator: Calculator) -> str:
    from rulewright.table.calculating import bare, parameters_of

    parts = [calculator.name]
    for flag, parameter in parameters_of(calculator).items():
        kind = bare(parameter.annotation)
        sample = "|".join(get_args(kind)) if get_origin(kind) is Literal else "TEXT" if kind is str else "N"
        text = flag if kind is bool else f"{flag} {sample}{',...' if get_origin(kind) is list else ''}"
        parts.append(text if parameter.default is parameter.empty else f"[{text}]")
    return " ".join(parts)


def _arguments(calculator: Calculator, words: list[str]) -> dict[str, object]:
    from rulewright.table.calculating import parameters_of, read_value

    parameters = parameters_of(calculator)
    usage = f"Write it as: {_usage(calculator)}"
    arguments: dict[str, object] = {}
    words = [plain(word) for word in words]
    while words:
        flag, joined, text = words.pop(0).partition("=")
        if flag not in parameters:
            raise InputError(f"{calculator.name} has no option {flag}. {suggest(flag, parameters, usage)}")
        parameter = parameters[flag]
        if parameter.annotation is bool:
            arguments[parameter.name] = True
        elif joined or words:
            arguments[parameter.name] = read_value(flag, parameter.annotation, text if joined else words.pop(0))
        else:
            raise InputError(f"{flag} has no value. {usage}")
    for flag, parameter in parameters.items():
        if parameter.default is parameter.empty and parameter.name not in arguments:
            raise InputError(f"{flag} is missing. {usage}")
    return arguments


def _list(rulesets: list[Ruleset], as_json: bool) -> None:
    entries = []
    for ruleset in rulesets:
        entries += [(each.id, "calc", f"{ruleset.name} {_usage(each)}", each.summary) for each in ruleset.calculators]
        entries += [(call.id, "call", f"{ruleset.name} {call.name}", call.reminder) for call in ruleset.calls]
    if as_json:
        print_json([dict(zip(("id", "kind", "usage", "summary"), entry, strict=True)) for entry in entries])
        return
    # One calculator may work out several rules.
    for usage, summary in dict.fromkeys(entry[2:] for entry in entries):
        print(usage)
        print_wrapped(summary, "    ", "")
    if not entries:
        print(f"{rulesets[0].name} has no calculators.")


def calc(
    words: Annotated[list[str] | None, typer.Argument(metavar="[RULESET] [NAME] [--OPTION VALUE]...")] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Run a calculator, or show the reminder for a GM's call. With no name, list them."""
    from rulewright.rulesets import catalog
    from rulewright.table import calculating

    if not words or len(words) == 1:
        _list([catalog.ruleset(name) for name in words or catalog.EDITIONS], as_json)
        return
    ruleset, name = catalog.ruleset(words[0]), words[1]
    for call in ruleset.calls:
        if name in (call.name, call.id):
            print_json(call) if as_json else print_wrapped(call.reminder, hanging="")
            return
    for calculator in ruleset.calculators:
        if name in (calculator.name, calculator.id, calculator.id.partition(".")[2]):
            answer = calculating.run(ruleset, calculator, _arguments(calculator, words[2:]), seed)
            print_json(answer) if as_json else print(*calculating.answer_lines(answer), sep="\n")
            return
    known = [each.name for each in ruleset.calculators] + [call.name for call in ruleset.calls]
    fix = suggest(name, known, f"'rulewright calc {ruleset.name}' lists them.")
    raise InputError(f"{ruleset.name} has no calculator '{name}'. {fix}")
