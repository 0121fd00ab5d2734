"""Spells at the table: looking them up, naming them, aiming them, and what they leave on the map."""

import pytest
from casting import casting, foe

import rulewright as rw
from campaigns import begin_fight, new_campaign, play
from rulewright.campaign.players import players_view
from rulewright.files.sheet_changes import roster
from rulewright.table import board
from rulewright.table.completion import completions
from rulewright.table.menu import Aim, menu_for
from rulewright.text import duration
from support import EDITIONS, OPEN, Game, hero

ABILITIES = {
    "briar": {"level": 2, "range": 60, "do": "make a 5 ft radius of thorns for 8 hours"},
    "rampart": {"level": 3, "range": 60, "do": "make a 30 ft wall of stone for 1 minute"},
    "lash": {"level": 1, "range": 30, "again": "bonus for 1 minute", "do": "take 1 damage"},
    "rouse": {"level": 3, "range": 5, "do": "return to life"},
    "vigil": {"level": 1, "range": 0, "takes": "1 hour", "do": "be under this spell for 1 hour"},
    "pack": {"level": 3, "range": 0, "do": "summon 1 wolf for 1 hour"},
    "blink away": {"level": 2, "range": 0, "do": "teleport 30 ft away"},
}
EFFECTS = {
    "thorns": {"of": "anyone inside", "trigger": "stepping", "do": "take 2 piercing damage"},
    "stone": {"of": "anyone inside", "solid": True},
}
WRITTEN = {"ability": ABILITIES, "effect": EFFECTS}


def caster(*more, **keys):
    return casting("dnd5e", *ABILITIES, *more, **WRITTEN, **keys)


def lines(game, picked=(), squares=""):
    aim = Aim(tuple(map(game.fight.space.find, squares.split())))
    groups = menu_for(game.fight, 0, picked, aim).powers
    return {item.label: item.line for items in groups.values() for item in items}


def test_a_spell_that_is_named_comes_first_and_in_full():
    fireball = rw.spells("FIREBALL")[0]
    assert fireball.numbers == "150 ft, 20 ft radius, action, dex save for half, 8d6 fire"
    assert "From a level 9 slot: 14d6 fire damage." in fireball.description[-1]
    assert rw.spells("fireball", rules="dnd35")[0].description[-1].endswith(" 10d6 fire damage.")
    assert rw.spells("Tasha\u2019s Hideous Laughter")[0].name == "hideous laughter"
    assert rw.spells("firebll") == []


@pytest.mark.parametrize("rules", EDITIONS)
def test_spells_are_listed_by_level_with_no_formula_left(rules):
    found = rw.spells(rules=rules)
    assert [each.level for each in found] == sorted(each.level for each in found) != []
    assert [each.name for each in found if "{" in each.numbers] == []


@pytest.mark.parametrize(
    ("rounds", "a_minute", "words"),
    [(10, 10, "10 rounds"), (100, 10, "10 minutes"), (4799, 10, "8 hours"), (90, 1, "1 hour 30 minutes")],
)
def test_a_long_time_is_told_by_the_clock(rounds, a_minute, words):
    assert duration(rounds, a_minute) == words


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Tasha's hideous laughter orc", "hideous laughter"), ("Invisibility, Greater on hero", "greater invisibility")],
)
def test_a_spell_is_cast_by_any_of_its_names(typed, name):
    game = casting("dnd5e", "invisibility", "greater invisibility", "hideous laughter")
    game.table.send("dice auto all")
    assert f"casts {name}" in game.table.send(f"cast {typed}").log[0]


def test_a_zone_is_drawn_with_a_legend_and_reads_as_a_zone():
    game = caster(grid=True)
    game.do(lines(game, squares="h4")["briar"])
    game.do("force " + lines(game, squares="e1 e7")["rampart"])
    drawn, (maker, orc) = game.reply.map, game.reply.creatures
    assert drawn[4].split()[5:10] == ["==", ".", "%%", "%%", "%%"]
    assert [line.strip() for line in drawn[-2:]] == ["%% thorns", "== wall of stone"]
    assert (maker.effects[0], orc.effects) == ("zone: thorns at h4 (8 hours)", ["inside thorns"])
    assert board.of(game.fight, game.fight.creatures).squares == {}


def test_a_zone_ends_when_its_map_is_taken_away():
    game = caster(grid=True)
    game.do("cast briar at l12")
    game.do("ground 5 by 5")
    assert game.reply.creatures[0].effects == []


def test_only_what_is_laid_on_the_ground_is_aimed_at_a_square():
    game = caster(grid=True)
    aimed = lines(game, squares="c8")
    assert (aimed["blink away"], aimed["lash"]) == ("@1 use blink away at c8", "@1 use lash on @2")
    assert "not at a square" in game.refusal("cast lash at c8")


def test_a_spell_for_the_dead_goes_to_a_dead_friend():
    game = caster(allies=[hero(name="Ally", initiative=0)])
    game.do("kill ally")
    assert lines(game)["rouse"] == lines(game, [1])["rouse"] == "@1 use rouse on @2"
    game.do("cast rouse")
    assert game["ally"].hp == 1


def test_many_spells_are_grouped_and_one_that_is_lent_waits_for_its_spell():
    game = caster()
    assert list(menu_for(game.fight, 0, []).powers) == ["level 1", "level 2", "level 3", "others"]
    assert game.table.send("options").log[-3:-1] == ["use, level 1: lash", "use, level 2: briar, blink away"]
    assert "lash again" not in lines(game)
    game.do("cast lash")
    assert "lash again" in lines(game)


def campaign_of_a_caster():
    keys = {"class": "wizard", "level": 9, "slots": [2] * 3, "spells": list(ABILITIES), "initiative": 50}
    return new_campaign(members=[hero(**keys, **WRITTEN)])


def test_the_players_are_not_sent_a_secret_zone():
    campaign = campaign_of_a_caster()
    begin_fight(campaign, foe(at="h3"), map={"rows": ["P" + OPEN[0][1:], *OPEN[1:]]})
    play(campaign, "reveal orc", "cast briar at h4")
    assert [each.name for each in players_view(campaign).board.zones] == ["thorns"]
    play(campaign, "conceal thorns on hero")
    view = players_view(campaign)
    assert (view.board.zones, [each.effects for each in view.creatures]) == ([], [[], []])


def test_the_players_see_what_a_foe_summons():
    campaign = new_campaign()
    begin_fight(campaign, foe(casting="int", slots=[1] * 3, spells=["pack"], **WRITTEN))
    play(campaign, "orc cast pack")
    assert {each.name for each in players_view(campaign).creatures} == {"Hero", "Orc", "Wolf"}


def test_a_spells_name_is_completed_from_any_word():
    assert completions(caster().fight, "cast blink a") == ["cast blink away "]


def test_the_summoned_fight_beside_the_party_but_are_not_of_it():
    campaign = campaign_of_a_caster()
    play(campaign, "hero cast vigil", "hero cast pack", "xp 100")
    assert [(each.name, each.count("xp") > 0) for each in campaign.fight.creatures] == [
        ("Hero", True),
        ("Wolf 1", False),
    ]
    assert [each.name for each in roster(campaign.fight)] == ["Hero"]
    begin_fight(campaign, foe())
    assert {each.name for each in players_view(campaign).creatures} == {"Hero", "Wolf 1"}
    play(campaign, "camp")
    assert ([each.name for each in campaign.fight.creatures], campaign.state.benched) == (["Hero"], [])


@pytest.mark.parametrize("rules", ["dnd5e", "dnd35", "heroic2e", "revised1e"])
def test_a_character_who_fell_in_the_fight_can_be_raised_after_a_nights_rest(rules):
    priest = hero(name="Priest", level=9, slots=[1] * 5, spells=["raise dead"], gold=9000, **{"class": "cleric"})
    game = Game(rules, [priest, hero(name="Ann", level=3, abilities={"con": 18}, **{"class": "fighter"})], [])
    for line in ("dice auto all", "fight orc", "kill ann", "kill orc", "camp", "rest"):
        game.do(line)
    game.do("dice real all")
    game.do("priest use raise dead on ann", *[1] * (rules == "revised1e"))
    assert game["ann"].in_play
