import pytest

from rulewright import InputError, TooLargeError
from rulewright.files.attack_lines import read_attacks


def stats(line, **keys):
    return [(a.name, a.bonus, [f"{d} {d.kind}".strip() for d in a.damage]) for a in read_attacks(line, **keys)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("2 x claw +6 1d8+4 slashing 19-20/x2", [("claw", 6, ["1d8+4 slashing"])] * 2),
        ("2\u00d7 Claw +6 (1d8 + 4)", [("Claw", 6, ["1d8+4"])] * 2),
        ("bite +1 2d6+2 piercing plus 1d6 fire", [("bite", 1, ["2d6+2 piercing", "1d6 fire"])]),
        ("sword +11/+6 1d8", [("sword", 11, ["1d8"]), ("sword", 6, ["1d8"])]),
        ("2 +1 sword +5 1d8", [("+1 sword", 5, ["1d8"])] * 2),
        ("peck \u22121 1d4\u20133", [("peck", -1, ["1d4-3"])]),
        ("bite +0 1", [("bite", 0, ["1"])]),
        ("net +4, and restrained", [("net", 4, [])]),
        ("dagger d4", [("dagger", 0, ["1d4"])]),
        ("slam +2 2d6+1d4+3 cold", [("slam", 2, ["2d6+3 cold", "1d4 cold"])]),
    ],
)
def test_an_attack_line(line, expected):
    assert stats(line) == expected


@pytest.mark.parametrize(
    ("text", "critical"),
    [
        ("1d8 19-20/x2", (19, 2)),
        ("1d8 x3", (20, 3)),
        ("1d8 20/x4", (20, 4)),
        ("(1d8+2/18-20)", (18, 2)),
        ("5 19-20", (19, 2)),
    ],
)
def test_a_critical(text, critical):
    (attack,) = read_attacks(f"axe +1 {text}")
    assert (attack.threat, attack.multiplier) == critical


def test_clauses_after_the_damage():
    (attack,) = read_attacks(
        "bow +4 1d8, range 80/320, silvered, DC 11 con half 3d6 poison, DC 9 wis or asleep for 3 rounds"
    )
    poison, sleep = attack.riders
    assert (attack.normal_range, attack.reach, attack.tags) == (80, 320, {"silver"})
    assert (poison.save.against, poison.save.dc, poison.save.half, str(poison.damage[0])) == ("con", 11, True, "3d6")
    assert (sleep.imposed.name, sleep.imposed.rounds) == ("asleep", 3)


def test_a_bonus_adds_to_thac0_and_is_otherwise_final():
    assert stats("sword +1 1d8", thac0=17, base=9)[0][1] == 4
    assert stats("sword +1 1d8", base=9)[0][1] == 1
    assert stats("sword 1d8", base=9)[0][1] == 9


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("claw", "needs a name"),
        ("+5 1d8", "needs a name"),
        ("claw +1 1d8 slahsing", "slashing"),
        ("claw +1 1d0", "one side"),
    ],
)
def test_a_bad_line_gets_its_fix(line, fix):
    with pytest.raises(InputError, match=fix):
        read_attacks(line)


@pytest.mark.parametrize("line", ["999 x claw +1 1d4", "claw +1 99999d6", "claw +1 1d99999", "claw +99999999999 1d4"])
def test_a_line_past_a_limit_is_refused(line):
    with pytest.raises(TooLargeError):
        read_attacks(line)
