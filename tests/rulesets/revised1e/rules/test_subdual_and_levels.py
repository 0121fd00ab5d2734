import pytest

from logs import any_roll, event
from rulewright.engine.creature import Presence, Status
from rulewright.rulesets.revised1e.rules import events
from support import Game, calc, hero, orc


def subduing(**foe):
    game = Game(
        "revised1e",
        hero(ac=5, thac0=15, attacks=["club 9"], policies={"declare": "advised"}),
        orc(ac=5, hp=20, **foe),
        dice=[1, 9],
    )
    game.do("declare hero subdue")
    return game


def pools(game):
    body = game.fight.rules.wounds.vitality(game["hero"])
    return body, game["hero"].hp - body


def camp(on=(), **keys):
    return Game("revised1e", hero(**{"ac": 5, "hp": 30, "level": 5, "class": "fighter", **keys}), [], on=on)


@pytest.mark.rule("revised1e.subdual.attack")
def test_a_blow_to_subdue_is_at_minus_4_and_half_is_subdual_until_a_normal_one():
    game = subduing()
    game.do("attack orc", 13)
    game.do("force attack orc", 14)
    assert (game["orc"].hp, game["orc"].count("subdual points")) == (15, 4)
    game.do("clear subduing from hero")
    game.do("force attack orc", 10)
    assert (game["orc"].hp, game["orc"].count("subdual points")) == (6, 0)


@pytest.mark.rule("revised1e.subdual.check")
@pytest.mark.parametrize(
    ("foe", "faces", "yields"),
    [({}, [20], True), ({}, [21, 1, 9], False), ({"immune": ["subdual"]}, [1, 1, 9], False)],
)
def test_each_round_it_yields_on_its_subdual_points_as_a_share_of_its_hit_points(foe, faces, yields):
    game = subduing(**foe)
    game.do("attack orc", 14)
    game.do("next")
    assert (event(events.NOT_SUBDUED, chance=20) in game.do("next", *faces)) != yields
    assert (game["orc"].presence is Presence.YIELDED) == yields


@pytest.mark.rule("revised1e.death.illusory")
def test_illusory_damage_that_would_kill_brings_a_faint_of_1d3_turns():
    game = camp(abilities={"con": 10})
    game.do("damage 20 illusory hero")
    game.do("damage 10 hero", 70, 2)
    assert (game["hero"].hp, game["hero"].status) == (20, Status.STABLE)
    game.do("wait 1 minute")
    assert game["hero"].status is Status.STABLE
    game.do("wait 2 turns")
    assert (game["hero"].status, game["hero"].count("illusory damage")) == (Status.UP, 0)


@pytest.mark.rule("revised1e.death.illusory", "revised1e.base.system-shock")
@pytest.mark.parametrize(("con", "chance"), [(3, 35), (10, 70), (14, 88), (19, 99)])
def test_a_failed_system_shock_kills_the_deluded(con, chance):
    for faces, status in (([chance, 1], Status.STABLE), ([chance + 1], Status.DEAD)):
        game = camp(abilities={"con": con})
        game.do("damage 30 illusory hero", *faces)
        assert game["hero"].status is status


@pytest.mark.rule("revised1e.death.raise", "revised1e.base.system-shock")
@pytest.mark.parametrize(("deaths", "chance"), [(0, 92), (2, 85), (13, 30)])
def test_survival_is_rolled_as_for_constitution_less_earlier_deaths(deaths, chance):
    for face, status in ((chance, Status.UP), (chance + 1, Status.DEAD)):
        game = camp(abilities={"con": 14}, deaths=deaths)
        game.do("kill hero")
        game.do("raise hero", face)
        assert game["hero"].status is status
    assert "past raising" in game.refusal("raise hero")


@pytest.mark.rule("revised1e.death.raise")
def test_the_dead_are_raised_from_camp_until_they_have_died_more_often_than_their_constitution():
    game = Game("revised1e", [hero(ac=5, abilities={"con": 3}, deaths=2), hero(ac=5, name="Page")], orc(ac=5))
    game.do("kill hero orc")
    game.do("camp")
    game.do("raise hero", 30)
    assert (game["hero"].standing, game["hero"].max_hp, game["hero"].score("con")) == (True, 20, 3)
    game.do("kill hero")
    assert "past raising" in game.refusal("raise hero")


@pytest.mark.rule("revised1e.death.raise-level-loss")
def test_with_the_option_the_raised_come_back_halfway_through_the_level_below():
    game = camp(["revised1e.death.raise-level-loss"], xp=20_000)
    game.do("kill hero")
    game.do("raise hero", 1)
    game.do("wait 300 days")
    assert (game["hero"].count("xp"), game["hero"].max_hp, game["hero"].count("levels lost")) == (13_000, 24, 1)


@pytest.mark.rule("revised1e.death.raise-con-loss")
def test_with_the_option_each_raising_costs_a_point_of_constitution_which_is_not_counted_twice():
    game = camp(["revised1e.death.raise-con-loss"], abilities={"con": 12})
    game.do("kill hero")
    game.do("raise hero", 85)
    game.do("kill hero")
    game.do("raise hero", 80)
    game.do("heal 40 hero")
    assert (game["hero"].score("con"), pools(game)) == (10, (15, 15))


@pytest.mark.rule("revised1e.drain.temporary")
def test_drained_levels_return_after_a_week_each_and_xp_earned_meanwhile_is_lost():
    game = camp(xp=20_000, abilities={"con": 10})
    game.do("drain 2 hero")
    assert (game["hero"].count("xp"), pools(game)) == (6000, (13, 5))
    assert any_roll(modifiers={"lower level": -2}) in game.do("save hero death", 10)
    game.do("xp 500")
    game.do("wait 13 days")
    assert game["hero"].max_hp == 18
    game.do("wait 1 day")
    assert (game["hero"].count("xp"), pools(game)) == (20_000, (15, 15))


@pytest.mark.rule("revised1e.drain.temporary")
def test_a_wights_touch_takes_a_level_with_its_thac0_and_slots_and_the_last_one_kills():
    wight = orc(ac=5, attacks=["touch +30 1"], traits=["level drain"])
    game = Game("revised1e", {"creature": "cleric 4", "name": "Hero"}, wight).turn_to("orc")
    game.do("attack hero", 2)
    assert any_roll(modifiers={"lower level": -2}) in game.do("force hero attack orc with mace", 2)
    assert game["hero"].count("level 2 slots") == 1 + 2
    game.do("drain 3 hero")
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("revised1e.heal.heal-spell")
@pytest.mark.parametrize(("hp", "now", "left"), [(60, 3, (15, 42)), (17, 3, (15, 0)), (60, 59, (15, 44))])
def test_heal_mends_all_but_1d4_skill_points(hp, now, left):
    game = camp(hp=hp, current_hp=now, abilities={"con": 10}, casting="wis", spells=["heal"], slots=[1] * 6)
    game.do("hero cast heal on hero", 3)
    assert pools(game) == left


def test_one_healed_above_0_wakes_as_the_clock_runs():
    game = camp(abilities={"con": 10})
    game.do("damage 30 hero", 1)
    game.do("heal 5 hero", 2)
    game.do("wait 2 turns")
    assert game["hero"].status is Status.UP


@pytest.mark.rule("revised1e.misc.falling")
@pytest.mark.parametrize(
    ("feet", "damage", "body"),
    [
        (9, "none", "none"),
        (10, "1d6", "1d6"),
        (20, "3d6", "2d6"),
        (30, "6d6", "3d6"),
        (50, "15d6", "5d6"),
        (60, "20d6", "all"),
    ],
)
def test_the_dice_of_a_fall(feet, damage, body):
    answer = calc("revised1e", "falling", "--feet", feet)
    assert (answer["damage"], answer["to_the_body"].partition(",")[0]) == (damage, body)


@pytest.mark.parametrize(("line", "faces", "lost"), [("hero", [], 1), ("2 levels hero", [], 2), ("1d4 hero", [3], 3)])
def test_a_drain_is_of_one_level_a_number_or_a_roll(line, faces, lost):
    assert event(events.DRAINED, level=5 - lost) in camp().do(f"drain {line}", *faces)
