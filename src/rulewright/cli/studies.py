"""`rank`, `tune`, `day`, `sweep` and `replay`."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from rulewright.cli.options import (
    Cluster,
    Csv,
    Fights,
    File,
    Foes,
    Jobs,
    Json,
    Off,
    On,
    Party,
    Precision,
    Rules,
    Seed,
    Source,
)
from rulewright.cli.running import Running, chance
from rulewright.errors import InputError, suggest


def rank(
    file: File = None,
    rules: Rules = None,
    party: Party = None,
    foes: Foes = None,
    on: On = None,
    off: Off = None,
    by: Annotated[str, typer.Option(help="win, any_death, wipe, rounds, or either of the first two.")] = "either",
    only: Annotated[str, typer.Option(help="Only switches with this in their id.", metavar="TEXT")] = "",
    fights: Fights = None,
    precision: Precision = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    seed: Seed = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Try every switch that applies, and order them by their effect."""
    from rulewright.cli import reports
    from rulewright.lab import ranking, tables

    encounter = Source(file, party, foes).load(rules, on, off)
    running = Running(fights, seed, jobs, precision, cluster, as_json, as_csv)
    found = running.study(lambda runner: ranking.rank(encounter, runner, by, only), 2000)
    running.show(found, tables.of_ranking, reports.print_ranking)


def tune(
    file: File = None,
    rules: Rules = None,
    party: Party = None,
    foes: Foes = None,
    on: On = None,
    off: Off = None,
    risk: Annotated[str, typer.Option(help="The chance that is wanted.", metavar="PERCENT")] = "10%",
    measure: Annotated[str, typer.Option(help="Of what: any_death, wipe or loss.")] = "any_death",
    by: Annotated[str, typer.Option(help="What to change: count or hp.")] = "count",
    foe: Annotated[
        str, typer.Option(help="Whose. By default the most numerous count, and all hp.", metavar="NAME")
    ] = "",
    fights: Fights = None,
    precision: Precision = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    seed: Seed = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Find the number of foes, or their hit points, that gives a wanted risk."""
    from rulewright.cli import reports
    from rulewright.lab import tables, tuning

    encounter = Source(file, party, foes).load(rules, on, off)
    running = Running(fights, seed, jobs, precision, cluster, as_json, as_csv)
    found = running.study(lambda runner: tuning.tune(encounter, runner, chance("--risk", risk), measure, by, foe), 4000)
    running.show(found, tables.of_tuning, reports.print_tuning)


def day(
    steps: Annotated[
        list[str], typer.Argument(help="Encounter files or foes, with short or long for a rest.", metavar="STEP...")
    ],
    rest: Annotated[str, typer.Option(help="Between the others: none, short or long.")] = "none",
    rules: Rules = None,
    party: Annotated[str | None, typer.Option(help="In place of the first file's.", metavar="NAMES")] = None,
    on: On = None,
    off: Off = None,
    fights: Annotated[int | None, typer.Option("--fights", "--days", help="How many days to run.", metavar="N")] = None,
    precision: Precision = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    seed: Seed = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Run encounters in a row, carrying wounds and resources, to see where the party runs dry."""
    from rulewright.cli import reports
    from rulewright.engine.creature import PARTY
    from rulewright.files.toml import Place
    from rulewright.lab import day as lab
    from rulewright.lab import tables, varying

    if rest not in lab.RESTS:
        raise InputError(f"--rest: it cannot be '{rest}'. {suggest(rest, lab.RESTS)}")
    legs: list[lab.Leg] = []
    for step in steps:
        word = step.lower().removesuffix("rest").strip(" -")
        if word in lab.RESTS and legs:
            legs[-1] = replace(legs[-1], rest=word)
            continue
        if step.lower().endswith(".toml") or Path(step).is_file():
            encounter = Source(step, None, None).load(rules, *([] if legs else [on, off]))
            name = encounter.file.name or Path(step).stem
            if party is not None and not legs:
                others = Source(None, party, None).load(encounter.printed).members
                encounter = encounter.with_party(member for side, member in others if side == PARTY)
        elif legs:
            plain = Source(None, "adventurers", None).load(legs[0].encounter.printed)
            encounter, name = varying.with_foes(plain, step, Place("day")), step
        else:
            encounter, name = Source(None, party, step).load(rules, on, off), step
        legs.append(lab.Leg(f"{len(legs) + 1}. {name}", encounter, rest))
    legs[-1] = replace(legs[-1], rest="none")
    running = Running(fights, seed, jobs, precision, cluster, as_json, as_csv)
    running.show(running.study(lambda runner: lab.live_through(legs, runner), 2000), tables.of_day, reports.print_day)


def span(flag: str, text: str) -> list[int]:
    """`1-10`, `3,5,7` or `-2..6`."""
    from rulewright.lab.sweeping import MAX_STEPS

    values: list[int] = []
    for part in filter(None, text.replace(" ", "").split(",")):
        found = re.fullmatch(r"(-?\d{1,3})(?:(?:-|\.\.|to)(-?\d{1,3}))?", part, re.A)
        if not found:
            raise InputError(f"{flag}: it cannot be '{part}'. Give a range such as 1-10, or numbers with commas.")
        low, high = sorted((int(found[1]), int(found[2] or found[1])))
        values += range(low, high + 1)
    if len(values) > MAX_STEPS:
        raise InputError(f"{flag}: that is {len(values)} values. Give at most {MAX_STEPS}.")
    return values


def sweep(
    file: File = None,
    rules: Rules = None,
    party: Party = None,
    foes: Foes = None,
    on: On = None,
    off: Off = None,
    levels: Annotated[str, typer.Option(help="The party's levels, as in 1-10.", metavar="RANGE")] = "",
    ac: Annotated[str, typer.Option(help="The foes' AC, as in 10-20.", metavar="RANGE")] = "",
    party_ac: Annotated[str, typer.Option(help="The party's AC.", metavar="RANGE")] = "",
    count: Annotated[int, typer.Option(help="Over the bestiary: how many of each creature.", metavar="N")] = 1,
    match: Annotated[str, typer.Option(help="Over the bestiary: only names with this.", metavar="TEXT")] = "",
    fights: Fights = None,
    precision: Precision = None,
    jobs: Jobs = None,
    cluster: Cluster = None,
    seed: Seed = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Run a party against the whole bestiary, or an encounter over a range of levels or AC."""
    from rulewright.cli import reports
    from rulewright.lab import sweeping, tables

    if ac and party_ac:
        raise InputError("--ac and --party-ac are both given. Sweep one at a time.")
    party = "adventurers" if file is None and party is None else party
    encounter = Source(file, party, foes).load(rules, on, off)
    ranges = span("--levels", levels), span("--ac", ac or party_ac)
    running = Running(fights, seed, jobs, precision, cluster, as_json, as_csv)
    found = running.study(
        lambda runner: sweeping.swept(encounter, runner, *ranges, bool(party_ac), count, match), sweeping.DEFAULT_FIGHTS
    )
    running.show(found, tables.of_sweep, reports.print_sweep)


def replay(
    file: File = None,
    rules: Rules = None,
    party: Party = None,
    foes: Foes = None,
    on: On = None,
    off: Off = None,
    pick: Annotated[str, typer.Option(help="typical, closest, wipe or death.")] = "typical",
    number: Annotated[int | None, typer.Option(help="That fight of the seed instead.", metavar="N")] = None,
    play_from: Annotated[int | None, typer.Option(help="Take over at the prompt from this round.", metavar="N")] = None,
    fights: Fights = None,
    jobs: Jobs = None,
    seed: Seed = None,
    as_json: Json = False,
    as_csv: Csv = False,
) -> None:
    """Show the whole log of one fight from a run, or play on from the middle of it."""
    from rulewright.cli import reports
    from rulewright.cli.play import converse
    from rulewright.lab import replaying, tables
    from rulewright.table.session import Table

    encounter = Source(file, party, foes).load(rules, on, off)
    running = Running(fights, seed, jobs, None, None, as_json, as_csv)
    found = running.study(lambda runner: replaying.replay(encounter, runner, pick, number), replaying.DEFAULT_FIGHTS)
    if play_from is None:
        running.show(found, tables.of_replay, reports.print_replay)
    else:
        converse(Table.taking_over(replaying.up_to(encounter, found, play_from), seed), as_json)
