"""`rules`: what can be switched, and a table's rules as a handout."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rulewright.cli.options import Json, Off, On
from rulewright.cli.output import print_json, print_wrapped

if TYPE_CHECKING:
    from rulewright.rulesets.assembly import Offer, Switch

_HELP = "A ruleset, 'house', or a file of house rules or an encounter."


def _read(name: str) -> tuple[str, list[Switch], str]:
    """The ruleset, the switches and, for a file, the title of its handout."""
    from rulewright.files.house_rules import read_rules, rules_from
    from rulewright.files.loading import encounter_from
    from rulewright.files.toml import Place, load_toml
    from rulewright.rulesets import catalog

    path = Path(name)
    if name.strip().lower() in catalog.EDITIONS or not path.is_file():
        return *read_rules(name, Place("rules"), Path()), ""
    data, place = load_toml(path)
    if data.keys() & {"party", "foes"}:
        encounter = encounter_from(data, place, path.parent)
        ruleset, switches = encounter.ruleset, list(encounter.switches)
    else:
        ruleset, switches = rules_from(data, place, path.parent)
    game = f"{catalog.ruleset(ruleset).title}, as we play it"
    return ruleset, switches, f"{data['name']}: {game}" if "extends" in data and "name" in data else game


def _print_handout(title: str, ruleset: str, switches: list[Switch]) -> None:
    from rulewright.files.handout import handout

    sections = handout(ruleset, switches)
    print(f"{title}\n{'=' * len(title)}")
    for section in sections:
        print(f"\n{section.title}\n{'-' * len(section.title)}")
        for entry in section.entries:
            print_wrapped(f"- {entry.name}. {entry.text}")


def _print_offers(offers: list[Offer]) -> None:
    for kind, title in (("on", "On"), ("option", "Options"), ("borrow", "To borrow")):
        listed = [offer for offer in offers if ("on" if offer.on else offer.kind) == kind]
        print(title if listed else "", end="\n" * bool(listed))
        width = max((len(offer.id) for offer in listed), default=0) + 2
        for offer in listed:
            values = f" (={' or '.join(offer.settings)})" if offer.settings else ""
            print_wrapped(f"{offer.id:<{width}}{offer.summary}{values}", "  ", " " * width)
    print("Switch one with --with ID, --with ID=VALUE or --without ID.")


def rules(
    name: Annotated[str | None, typer.Argument(help=_HELP, metavar="RULESET|FILE")] = None,
    on: On = None,
    off: Off = None,
    switches_only: Annotated[bool, typer.Option("--switches", help="For a file, list what can be switched.")] = False,
    as_json: Json = False,
) -> None:
    """List the rules that can be switched, or print a file's rules as a handout."""
    from rulewright.rulesets import plugins
    from rulewright.rulesets.assembly import Switch, on_offer

    only_house = (name or "").lower() == "house"
    ruleset, switches, title = _read(name) if name and not only_house else ("", [], "")
    switches += [Switch(text, True, "--with") for text in on or ()]
    switches += [Switch(text, False, "--without") for text in off or ()]
    if title and not (as_json or switches_only):
        _print_handout(title, ruleset, switches)
        return
    offers = [
        offer
        for offer in on_offer(ruleset, switches, plugins.loaded())
        if not only_house or offer.id.startswith("house.")
    ]
    (print_json if as_json else _print_offers)(offers)
    for problem in plugins.installed()[1]:
        print(f"rulewright: {problem}", file=sys.stderr)
