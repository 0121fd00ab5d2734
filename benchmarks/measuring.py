"""Each number is the best of several turns, taken by turns with its yardstick."""

import sys
import tempfile
import timeit
from pathlib import Path

import rulewright as rw

HERE = Path(__file__).parent
COMMAND = Path(sys.executable).with_name("rulewright")
TURNS = 3


def report(what, figure, detail=""):
    print(f"{what:<52}{figure:>10}  {detail}", flush=True)


def seconds(work, number=1):
    return min(timeit.repeat(work, number=number, repeat=TURNS)) / number


def rate(encounter, fights):
    return fights / rw.simulate(encounter, fights=fights, seed=1, jobs=1).seconds


def beside(what, measure, yardstick, name):
    pairs = [(measure(), yardstick()) for _ in range(TURNS)]
    ours, theirs = (max(rates) for rates in zip(*pairs, strict=True))
    report(what, f"{ours / theirs:.2f} x", f"{ours:,.0f} against {theirs:,.0f} a second for {name}")


def fight(name):
    return rw.load_encounter(HERE / "fights" / f"{name}.toml")


def loaded(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "fight.toml")
        path.write_text(text, encoding="utf-8")
        return rw.load_encounter(path)
