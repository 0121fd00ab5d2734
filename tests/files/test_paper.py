"""A paper sheet's notation, and all of its mistakes at once."""

import pytest

from rulewright.engine.creature import PARTY
from rulewright.errors import InputError
from rulewright.files.attack_lines import read_attacks
from rulewright.files.sheet_changes import read_sheet, stats_of
from rulewright.files.sheet_problems import problems_in
from rulewright.table.commands.edits import join
from support import Game, encounter, hero


def sheet(rules="dnd5e", **keys):
    return encounter(rules, hero(**keys)).built.entrants[0].sheet


@pytest.mark.parametrize(
    ("paper", "plain"),
    [
        ("Shortbow (80/320) +6 1d6+4", "Shortbow +6 1d6+4 range 80/320"),
        ("Shortbow +6, 1d6 + 4 piercing (80/320 ft.)", "Shortbow +6 1d6+4 piercing range 80/320"),
        (
            "Dagger +5 1d4+3 P (finesse, light, thrown (range 20/60))",
            "Dagger +5 1d4+3 piercing finesse light thrown range 20/60",
        ),
        ("Fire Bolt (120 ft) +6 2d10 fire", "Fire Bolt +6 2d10 fire range 120"),
        ("Javelin +5 ranged (1d6/x3, 30\u2019)", "Javelin +5 1d6 x3 range 30"),
        ("Glaive: +5 / 1d10+3/slashing, reach 10 feet", "Glaive +5 1d10+3 slashing reach 10"),
        ("Mace +5 to hit, 5 ft, 6 (1d6+3) bludgeoning damage", "Mace +5 1d6+3 bludgeoning"),
    ],
)
def test_an_attack_is_read_as_paper_has_it(paper, plain):
    assert stats_of(sheet(attacks=[paper])) == stats_of(sheet(attacks=[plain]))


def test_a_plus_after_a_weapons_name_is_its_magic():
    (attack,) = read_attacks("Longsword +1 +6 1d8+4")
    assert (attack.name, attack.bonus, attack.tags) == ("Longsword +1", 6, {"magic"})


@pytest.mark.parametrize(
    ("line", "cause"),
    [("whip +5 1d4 10 ft", "a reach or a range"), ("sword +5 1d8 19/20", "not a range"), ("sword +6 +1 1d8", "second")],
)
def test_what_could_mean_two_things_is_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        read_attacks(line)


@pytest.mark.parametrize(
    ("paper", "plain"),
    [
        ({"speed": "25 ft.", "fly": "60'", "reach": "10 feet"}, {"speed": 25, "fly": 60, "reach": 10}),
        ({"ac": "16 (chain mail)", "hp": "24 (3d8+6)", "level": "5th"}, {"ac": 16, "hp": 24, "level": 5}),
        ({"abilities": {"str": "16 (+3)"}, "initiative": "+2"}, {"abilities": {"str": 16}, "initiative": 2}),
        ({"xp": "6,500", "slots": "4/3/2"}, {"xp": 6500, "slots": [4, 3, 2]}),
        ({"gold": "1 pp, 2 gp and 5 sp"}, {"gold": 12.5}),
        ({"gold": "1,200.5"}, {"gold": 1200.5}),
        ({"traits": ["Darkvision (60 ft.)", "Sneak Attack: +2d6"]}, {"traits": ["darkvision 60", "sneak attack 2d6"]}),
        ({"weapons": ["Shortbow (80/320)", "Spear (two-handed)"]}, {"weapons": ["shortbow", "spear, two-handed"]}),
    ],
)
def test_a_figure_is_read_as_paper_has_it(paper, plain):
    assert stats_of(sheet(**paper)) == stats_of(sheet(**plain))


@pytest.mark.parametrize("rules", ["dnd5e", "dnd35"])
def test_sneak_attack_in_brackets_is_played_once_and_a_reminder_keeps_its_brackets(rules):
    traits = sheet(rules, traits=["Sneak Attack (2d6)", "Owes Bob (5 gp)"], level=3, **{"class": "rogue"}).traits
    assert [each for each in traits if each.startswith(("sneak", "owes"))] == ["sneak attack 2d6", "owes bob (5 gp)"]


def problems(rules, **keys):
    rulebook = Game(rules).fight.rules
    found = problems_in({"name": "Wren", "rules": rules, **keys}, lambda own: read_sheet(own, rulebook))
    return {(each.key, each.entry, each.missing) for each in found}


def test_every_mistake_is_found_with_its_key_and_entry():
    lists = {
        "weapons": ["dager", "mace", "bwo"],
        "traits": ["evasion", "legendary resistance lots"],
        "resist": ["cheese"],
    }
    assert problems("dnd5e", ac="high", gold="12,5", abilities={"str": "x", "dex": 10, "con": "x"}, **lists) == {
        *[("ac", "", False), ("gold", "", False), ("hp", "", True), ("resist", "cheese", False)],
        *[("abilities", "str", False), ("abilities", "con", False), ("traits", "legendary resistance lots", False)],
        *[("weapons", "dager", False), ("weapons", "bwo", False)],
    }


def test_a_mistake_that_an_edition_finds_is_traced_to_its_key():
    keys = {"classes": {"thief": 2}, "armor": "lether", "talents": ["+1 attack", "flying"]}
    assert problems("shadowdark", **keys) == {("armor", "", False), ("talents", "flying", False)}
    assert problems("shadowdark", classes={"thief": 40}) == {("classes", "thief", False)}
    assert problems("shadowdark", classes={"thief": 4}) == set()


def test_a_newcomer_has_the_numbers_that_its_class_or_armor_gives():
    game = Game("shadowdark")
    for keys in ({"name": "Ann", "classes": {"thief": 2}}, {"name": "Bo", "hp": 2, "armor": "plate"}):
        join(game.fight, PARTY, keys)
    assert (game["ann"].sheet.ac, game["ann"].max_hp, game["bo"].sheet.ac) == (11 + 3, 5 + 1, 15)


def test_cold_iron_is_a_material_and_no_type_of_damage():
    attack = sheet(attacks=["sword +5 1d8 slashing, cold iron"]).routines[0].attacks[0]
    assert (attack.damage[0].kind, "cold iron" in attack.tags) == ("slashing", True)
