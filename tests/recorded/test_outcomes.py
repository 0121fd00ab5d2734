"""Seeded outcomes and exact odds, as last recorded. They prove no rule: they show that play has changed.

After a change that is meant, `make record` writes them again, and the diff shows which fights it touched.
"""

import json
import re
import sys
import tomllib
from pathlib import Path

import pytest

import rulewright
from support import encounter

FIGHTS = tomllib.loads(Path(__file__).with_name("fights.toml").read_text("utf-8"))
RECORD = Path(__file__).with_name("outcomes.json")
CASES = [f"{question} {name}" for question, fights in FIGHTS.items() for name in fights]
RUNS = 8
MAPS = {
    "hall": """
    ##############
    #PP..#...~..F#
    #PP..#..~~.FF#
    #.......o...F#
    #..o.........#
    #....#...11.F#
    ##############
    """
}


def side(text):
    entries = [re.fullmatch(r"(?:(\d+) )?(.+)", each) for each in text.split(", ")]
    return [{"creature": entry[2], "count": int(entry[1] or 1)} for entry in entries]


def outcome(case):
    question, name = case.split()
    keys = FIGHTS[question][name]
    keys = keys | {"party": side(keys["party"]), "foes": side(keys["foes"])}
    fight = encounter(**keys | ({"map": {"rows": MAPS[keys["map"]]}} if "map" in keys else {}))
    if question != "sim":
        odds = vars(getattr(rulewright, f"{question}_odds")(fight))
        return {
            key: f"{value:.9f}" if question == "duel" else str(value) for key, value in odds.items() if key != "states"
        }
    forecast = rulewright.simulate(fight, fights=RUNS, seed=1, jobs=1)
    totals = {key: round(getattr(forecast, key).value * RUNS) for key in ("win", "any_death", "wipe", "rounds")}
    return totals | {each.name: f"dealt {each.damage_dealt:g}, left {each.hp_left:g}" for each in forecast.creatures}


@pytest.mark.parametrize("case", CASES)
def test_play_is_as_recorded(case):
    assert outcome(case) == json.loads(RECORD.read_text("utf-8"))[case], "If this is meant, run: make record"


if __name__ == "__main__":
    RECORD.write_text(json.dumps({case: outcome(case) for case in CASES}, indent=1) + "\n", "utf-8")
    sys.stdout.write(f"Recorded {len(CASES)} outcomes in {RECORD}\n")
