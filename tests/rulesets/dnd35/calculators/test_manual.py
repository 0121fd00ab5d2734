"""The examples in the manual."""

import re

import pytest

from support import ROOT, calc

PAGE = (ROOT / "docs" / "dnd35-calculators.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("line", re.findall(r"^\| `([a-z-]+ --[^`]+)`", PAGE, re.MULTILINE))
def test_each_example_runs_and_shows_its_breakdown(line):
    assert calc("dnd35", *line.split())["working"]
