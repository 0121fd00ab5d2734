"""Coming back from death, and new characters."""

import pytest

from support import calc


def ask(line, *keys):
    answer = calc("dnd35", *line.split())
    return [answer[key] for key in keys]


@pytest.mark.rule("dnd35.death.level-loss")
def test_coming_back_costs_a_level_or_at_level_1_two_constitution():
    assert ask("level-loss --level 9", "level", "xp") == [8, 32000]
    assert ask("level-loss --level 1 --con 12 --xp 400", "level", "xp", "con") == [1, 400, 10]
    assert ask("level-loss --level 1 --con 2", "returns") == [False]


@pytest.mark.rule("dnd35.death.xp-order")
def test_the_fatal_encounters_xp_is_added_after_the_loss():
    assert ask("level-loss --level 9 --earned 675", "level", "xp") == [8, 32675]
    assert ask("level-loss --level 2 --earned 600", "xp", "advances_to") == [1100, 2]


@pytest.mark.parametrize(
    ("spell", "gp", "days", "minutes", "level", "hp"),
    [
        pytest.param("raise-dead", 5450, 9, 1, 8, 8, marks=pytest.mark.rule("dnd35.death.raise-dead")),
        pytest.param("reincarnate", 1280, 7, 10, 8, "full", marks=pytest.mark.rule("dnd35.death.reincarnate")),
        pytest.param("resurrection", 10910, 47450, 10, 8, "full", marks=pytest.mark.rule("dnd35.death.resurrection")),
        pytest.param(
            "true-resurrection", 26530, 62050, 10, 9, "full", marks=pytest.mark.rule("dnd35.death.true-resurrection")
        ),
    ],
)
def test_each_spell_has_its_price_its_time_limit_and_its_loss(spell, gp, days, minutes, level, hp):
    keys = ("gp", "minutes_to_cast", "level", "hp")
    assert ask(f"{spell} --level 9 --days-dead {days}", *keys) == [gp, minutes, level, hp]
    assert ask(f"{spell} --level 9 --days-dead {days + 1}", "returns") == [False]


def test_a_greater_caster_asks_more_and_reaches_further_back():
    assert ask("raise-dead --level 5 --caster-level 12", "gp", "most_days_dead") == [5600, 12]


@pytest.mark.rule("dnd35.newpc.level")
@pytest.mark.parametrize(
    ("line", "start"),
    [
        ("--old-level 9", [8, 28000]),
        ("--old-level 1", [1, 0]),
        ("--old-level 9 --stand-in", [9, 36000]),
        ("--party 6,4,5", [4, 6000]),
    ],
)
def test_a_new_character_starts_at_the_least_xp_of_its_level(line, start):
    assert ask(f"new-level {line}", "level", "xp") == start


@pytest.mark.rule("dnd35.newpc.wealth")
@pytest.mark.parametrize(
    ("line", "gp"),
    [
        ("13", 110000),
        ("11 --party 12,12,12 --gear 132000,132000,132000", 99000),
        ("11 --party 12 --gear 105600", 66000),
        ("11 --party 12 --gear 44000", 33000),
        ("3", 2700),
        ("3 --inherited 1000", 1700),
        ("3 --inherited 5400", 0),
    ],
)
def test_gear_follows_the_table_and_the_party_less_what_is_inherited(line, gp):
    assert ask(f"wealth --level {line}", "allowance") == [gp]


@pytest.mark.rule("dnd35.newpc.spend-limits")
def test_at_most_half_goes_on_one_item_and_a_quarter_on_consumables():
    assert ask("wealth --level 3 --inherited 1000", "most_on_one_item", "most_on_consumables") == [1350, 675]
    lists = ["--items 1350 --consumables 300,375", "--items 1351", "--consumables 300,376", "--items 1000,1000,1000"]
    assert [ask(f"spending --wealth 2700 {each}", "allowed")[0] for each in lists] == [True, False, False, False]
