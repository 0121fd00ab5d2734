"""The calculators for XP, challenge ratings and encounter levels."""

import pytest

from support import calc, cli


def ask(line):
    return calc("dnd35", *line.split())


def awards(line):
    return ask(f"xp {line}")["awards"]


@pytest.mark.rule("dnd35.xp.award")
@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("--levels 3,4,4,4,5 --crs 2,2,3", [420, 400, 400, 400, 350]),
        ("--levels 9,9,9,7 --crs 9", [675, 675, 675, 1050]),
        ("--levels 1 --crs 1", [300]),
        ("--levels 2 --crs 10", [10800]),
        ("--levels 4 --crs 5", [1600]),
        ("--levels 7 --crs 1", [263]),
        ("--levels 10 --crs 3", [250]),
        ("--levels 10 --crs 5", [500]),
        # Rounded once: 3 x 300 / 7, and not 3 x 42.
        ("--levels 1,1,1,1,1,1,1 --crs 1,1,1", [128] * 7),
    ],
)
def test_each_character_looks_up_every_monster_at_its_own_level(line, expected):
    assert awards(line) == expected


def test_an_award_shows_its_breakdown():
    assert ask("xp --levels 3,4,4,4,5 --crs 2,2,3")["working"][0] == "level 3: (600 + 600 + 900) / 5 = 420"


@pytest.mark.rule("dnd35.xp.participants")
def test_the_absent_get_nothing_and_do_not_thin_the_shares():
    assert awards("--levels 3,3,3,3 --crs 3 --absent 2") == [300, 0, 300, 300]


@pytest.mark.rule("dnd35.xp.summoned")
def test_a_summoned_monster_gives_nothing():
    assert awards("--levels 3 --crs 3,2,2 --summoned 2") == [1500]


@pytest.mark.rule("dnd35.xp.high-cr")
@pytest.mark.parametrize(("cr", "award"), [(19, 4000), (20, 6000), (21, 8000), (22, 12000), (23, 16000)])
def test_above_cr_20_an_award_doubles_every_two(cr, award):
    assert awards(f"--levels 20 --crs {cr}") == [award]


@pytest.mark.rule("dnd35.xp.fractional-cr")
@pytest.mark.parametrize(("cr", "award"), [("1/2", 150), ("1/3", 100), ("1/8", 37)])
def test_a_fraction_of_a_cr_gives_that_fraction_of_cr_1(cr, award):
    assert awards(f"--levels 1 --crs {cr}") == [award]


def test_a_monster_off_the_table_adds_nothing_until_the_gm_sets_it():
    answer = ask("xp --levels 10 --crs 2")
    assert answer["awards"] == [0]
    assert "250 to 36,000" in answer["warnings"][0]
    assert awards("--levels 10 --crs 2 --off-table 125") == [125]


def test_a_cr_far_above_a_beginner_is_flagged():
    assert "8 or more above level 1" in ask("xp --levels 1 --crs 9")["warnings"][0]


@pytest.mark.parametrize(("levels", "notes"), [("9,7", []), ("9,6", ["may never close"]), ("9,5", ["act on it"])])
def test_a_gap_of_3_levels_is_noted_and_one_of_4_calls_for_action(levels, notes):
    warnings = ask(f"xp --levels {levels} --crs 9")["warnings"]
    assert all(note in warning for note, warning in zip(notes, warnings, strict=True))


@pytest.mark.rule("dnd35.xp.difficulty")
@pytest.mark.parametrize(
    ("line", "xp", "el"),
    [
        ("--el 1 --difficulty twice", 1200, 2),
        ("--el 1 --difficulty half", 300, "1/2"),
        ("--el 6 --difficulty twice", 1200, 8),
        ("--el 6 --difficulty harder", 900, 7),
        ("--el 6 --difficulty easier", 400, 5),
        ("--el 6 --difficulty half", 300, 4),
        ("--el 6 --percent 10", 660, 6),
    ],
)
def test_circumstances_scale_the_xp_and_shift_the_el(line, xp, el):
    answer = ask(f"difficulty --xp 600 {line}")
    assert (answer["xp"], answer["el"]) == (xp, el)


@pytest.mark.rule("dnd35.xp.spend")
@pytest.mark.parametrize(
    ("line", "allowed", "left"),
    [("--cost 500", True, 10000), ("--cost 501", False, 10500), ("--item-price 2000", True, 10420)],
)
def test_xp_is_spent_on_spells_and_items_but_never_a_level(line, allowed, left):
    answer = ask(f"spend-xp --xp 10500 {line}")
    assert (answer["allowed"], answer["xp"]) == (allowed, left)


@pytest.mark.rule("dnd35.xp.pace")
@pytest.mark.parametrize(("level", "start", "goal"), [(1, 0, 1000), (8, 28000, 36000), (19, 171000, 190000)])
def test_four_characters_gain_a_level_in_13_and_a_third_encounters(level, start, goal):
    answer = ask(f"pace --level {level}")
    assert (answer["level_xp"], answer["next_level_xp"]) == (start, goal)
    assert (answer["xp_an_encounter"], answer["encounters"]) == (75 * level, "40/3")


@pytest.mark.parametrize(("more", "each"), [("", 300), ("--difficulty twice", 600), ("--night", 1200)])
def test_free_form_xp_goes_by_the_average_level(more, each):
    assert ask(f"free-form-xp --levels 3,4,5 {more}")["each"] == each


def test_story_awards_have_bounds():
    answer = ask("story --level 4 --encounters 300,400,150")
    assert [answer[key] for key in ("most_for_roleplaying", "mission_above", "mission_up_to")] == [200, 400, 850]


def test_treasure_keeps_pace_with_the_rate_of_xp():
    assert awards("--levels 3 --crs 3 --rate 1.2") == [1080]
    assert ask("treasure --gp 900 --rate 1.2")["gp"] == 1080


def test_a_power_component_costs_10_to_20_gp_an_xp():
    answer = ask("power-component --xp 500")
    assert (answer["least_gp"], answer["most_gp"]) == (5000, 10000)


@pytest.mark.rule("dnd35.cr.npc")
@pytest.mark.parametrize(("line", "cr"), [("8", 8), ("10 --race 1", 11), ("7 --base 1", 8), ("7 --base 3", 10)])
def test_levels_of_a_pc_class_each_add_1_to_cr(line, cr):
    assert ask(f"npc --levels {line}")["cr"] == cr


@pytest.mark.rule("dnd35.cr.npc-class")
@pytest.mark.parametrize(("kind", "crs"), [("", ["1/2", 1, 9]), ("--race 1", [1, 2, 10]), ("--base 3", [4, 4, 12])])
def test_levels_of_an_npc_class_count_one_less(kind, crs):
    assert [ask(f"npc --npc-class --levels {levels} {kind}")["cr"] for levels in (1, 2, 10)] == crs


@pytest.mark.rule("dnd35.cr.encounter-level")
def test_each_doubling_of_numbers_adds_2_to_the_el():
    assert [ask(f"el --crs 8 --counts {count}")["el"] for count in (1, 2, 4)] == [8, 10, 12]
    assert [ask(f"el --crs 1/2 --counts {count}")["el"] for count in (1, 2, 4, 8, 16, 32)] == ["1/2", 1, 3, 5, 7, 9]
    assert ask("el --crs 7,5,5")["el"] == 9


@pytest.mark.rule("dnd35.cr.trap")
def test_a_trap_is_rated_by_its_damage_or_its_spell_and_gives_xp_if_met():
    lines = ["--damage 1d4", "--damage 6d6", "--damage 6d6 --magic", "--damage 2d6 --spell-level 3"]
    assert [ask(f"trap {line}")["cr"] for line in lines] == [1, 3, 4, 4]
    assert [bool(ask(f"trap --damage {dice}d6")["warnings"]) for dice in (20, 22)] == [False, True]
    assert ask("trap --damage 6d6 --levels 3,3 --outcome avoided")["awards"] == [450, 450]
    assert ask("trap --damage 6d6 --levels 3,3 --outcome unmet")["awards"] == [0, 0]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("xp --levels 21 --crs 20", "levels: the tables stop at level 20"),
        ("xp --levels 3 --crs 1.5", "crs: 3/2 is no CR"),
        ("xp --levels 3 --crs 2 --summoned 3", "summoned: no CR 3"),
    ],
)
def test_a_bad_value_is_named_with_its_fix(line, message):
    done = cli("calc", "dnd35", *line.split())
    assert (done.returncode, message in done.stderr) == (2, True)
