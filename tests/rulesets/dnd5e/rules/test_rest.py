import pytest
from rulesets.asking import next_die

from logs import check_roll, event
from rulewright.engine.downtime import MINUTES
from rulewright.rulesets.dnd5e.rules import events
from support import Game, hero

rule = pytest.mark.rule


def camp(**keys):
    return Game(party=hero(**{"hp": 40, "current_hp": 5, "level": 5, "abilities": {"con": 14}, **keys}), foes=[])


@rule("dnd5e.base.short-rest")
def test_hit_dice_are_spent_one_at_a_time_each_healing_its_roll_and_constitution():
    game = camp()
    game.do("rest short")
    game.do("yes", 8)
    game.do("yes", 1)
    game.do("no")
    assert (game["hero"].hp, game["hero"].count("hit dice spent")) == (18, 2)
    assert game.fight.get(MINUTES) == 60


@rule("dnd5e.base.short-rest")
def test_a_creature_has_no_more_hit_dice_than_levels():
    game = camp(level=2, policies={"hit-die": "always"})
    game.do("rest short", 1, 1)
    game.do("rest short")
    assert game["hero"].hp == 11


@rule("dnd5e.base.short-rest", "dnd5e.base.long-rest")
@pytest.mark.parametrize(("line", "left"), [("rest short", [2, 1, 0]), ("rest", [2, 1, 3])])
def test_a_short_rest_refills_only_what_is_marked_for_it(line, left):
    game = camp(current_hp=40, slots=[1], tallies={"focus": 2, "wishes": 3}, short_rest=["focus", "slots"])
    names = ("focus", "level 1 slots", "wishes")
    for name in names:
        game.do(f"set hero {name} 0")
    game.do(line)
    assert [game["hero"].count(name) for name in names] == left


@rule("dnd5e.base.long-rest")
@pytest.mark.parametrize(("level", "still_spent"), [(5, 3), (1, 0)])
def test_a_long_rest_restores_all_hit_points_and_half_the_hit_dice(level, still_spent):
    game = camp(level=level, policies={"hit-die": "always"})
    game.do("rest short", *[1] * level)
    game.do("rest")
    assert (game["hero"].hp, game["hero"].count("hit dice spent")) == (40, still_spent)


@rule("dnd5e.base.long-rest")
@pytest.mark.parametrize(
    ("line", "left", "most_hp"), [("rest", "exhaustion 3", 40), ("rest hungry", "exhaustion 4", 20)]
)
def test_a_long_rest_lifts_one_level_of_exhaustion_from_the_fed(line, left, most_hp):
    game = camp()
    game.do("effect exhaustion 4 on hero")
    game.do(line)
    assert ([effect.name for effect in game["hero"].effects], game["hero"].hp) == ([left], most_hp)


@rule("dnd5e.base.long-rest")
def test_one_long_rest_counts_in_24_hours_and_exertion_spoils_it():
    game = camp()
    assert event(events.REST_SPOILED) in game.do("rest interrupted")
    game.do("rest")
    game.do("damage 10 hero")
    assert "'wait 8 hours'" in game.do("rest").text
    game.do("wait 8 hours")
    game.do("rest")
    assert game["hero"].hp == 40


@rule("dnd5e.base.long-rest")
def test_one_that_begins_a_long_rest_at_0_only_wakes():
    game = camp()
    game.do("knockout hero")
    game.do("rest")
    assert game["hero"].hp == 1
    game.do("rest")
    assert game["hero"].hp == 40


def fallen(**top):
    game = Game(party=[hero(), hero(name="Ally")], dice=[20, 1, 10], **top)
    game.do("damage 20 ally")
    game.do("damage 1 ally")
    return game


@rule("dnd5e.base.stabilize")
@pytest.mark.parametrize(("face", "status", "failures"), [(10, "stable", 0), (9, "dying", 1)])
def test_first_aid_is_an_action_and_a_dc_10_medicine_check(face, status, failures):
    game = fallen()
    assert check_roll(name="medicine") in game.do("aid ally", face)
    ally = game["ally"]
    assert (ally.status.value, ally.count("death saves failed"), ally.has("unconscious")) == (status, failures, True)
    assert "no action" in game.refusal("attack orc")


@rule("dnd5e.base.stabilize")
def test_the_stable_wake_with_1_hit_point_after_1d4_hours():
    game = fallen()
    game.do("aid ally", 10)
    game.do("wait 1 hour", 3)
    game.do("wait 119 minutes")
    assert game["ally"].hp == 0
    game.do("wait 1 minute")
    assert (game["ally"].hp, game["ally"].status.value) == (1, "up")


def test_a_rest_just_too_soon_is_told_to_rest_again_and_not_to_wait():
    game = camp()
    game.do("rest")
    game.do("rest")
    log = game.do("rest")
    assert "'rest' once more" in log.text


def test_the_stable_wake_after_a_d4_of_hours_and_so_within_4():
    game = camp()
    game.do("knockout hero")
    game.do("wait 4 hours")
    assert game["hero"].hp == 1
    game.do("knockout hero")
    assert next_die(game, "wait 3 hours") == "d4"
