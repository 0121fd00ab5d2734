import json

import pytest

from rulewright import InputError
from rulewright.table.calculating import read_value
from support import cli


@pytest.mark.parametrize(
    ("words", "means"),
    [
        ("1d20+5 adv 1d20+5 dis", ["753/40", "487/40"]),
        ("1d8 + 3 slashing plus 2d6 fire d6", ["29/2", "7/2"]),
        ("max(1, 1d4-2) min(d4,1)", ["5/4", "1"]),
    ],
)
def test_unquoted_words_stay_with_their_dice(words, means):
    assert [each["mean"] for each in json.loads(cli("odds", *words.split(), "--json").stdout)] == means


def test_a_comment_is_no_part_of_the_heading():
    assert "\n8d6: mean 28, from 8 to 48\n  'for half' is a comment." in cli("odds", "8d6 for half").stdout


@pytest.mark.parametrize(
    ("flag", "kind", "text", "value"),
    [
        ("--xp", int, "8,315", 8315),
        ("--wealth", int | None, "1,200,000", 1_200_000),
        ("--xp", list[int], "8,315", [8315]),
        ("--xp", list[int], "450,1,100,10,000", [450, 1100, 10_000]),
        ("--xp", list[int], "11,500, 155,000, 50", [11_500, 155_000, 50]),
        ("--xp", list[int], "50,100,200", [50, 100, 200]),
        ("--consumables", list[int], "300,300", [300, 300]),
        ("--rolls", list[int], "5,100", [5, 100]),
    ],
)
def test_a_calculator_reads_thousands(flag, kind, text, value):
    assert read_value(flag, kind, text) == value


def test_a_comma_that_may_mean_either_is_refused():
    with pytest.raises(InputError, match="12,500 may be one number or two"):
        read_value("--items", list[int], "12,500")


def test_xp_and_gold_are_given_in_thousands():
    done = cli("play", "--party", "veteran", "--foes", "ogre", stdin="xp 8,315\ngold 1,200 veteran\n")
    assert "has 8315 xp" in done.stdout
    assert "has 1200 gold" in done.stdout
