"""Contests, advantage, distances, movement, timers and the GM's calls."""

import pytest

from logs import any_roll, attack_roll, check_roll, event
from rulewright.engine.events import EFFECT_ENDS
from rulewright.rulesets.shadowdark.rules import events
from support import Game, calc, hero, orc

rule = pytest.mark.rule


def fight(party=None, **keys):
    return Game("shadowdark", party=party, **keys).turn_to("hero")


@rule("shadowdark.base.contest")
def test_the_highest_check_wins_a_contest_and_those_tied_roll_again():
    game = fight([hero(abilities={"str": 14}), hero(name="Ann")], foes=orc(abilities={"dex": 12}))
    log = game.do("contest str hero ann dex orc", *(10, 3, 11), *(5, 6), *(1, 3))
    assert [each["winner"] for each in log.all(event(events.CONTEST_DECIDED))] == [[], [], ["Orc"]]
    assert "two names" in game.refusal("contest str hero hero")


@rule("shadowdark.base.advantage")
@pytest.mark.parametrize(
    ("effects", "dice", "kept"),
    [
        (["advantage on attack"], (3, 7), 7),
        (["disadvantage on attack"], (3, 7), 3),
        (["advantage on attack", "invisible"], (3, 7), 7),
        (["advantage on attack", "invisible", "disadvantage on attack"], (3,), 3),
    ],
)
def test_advantage_never_stacks_and_any_disadvantage_cancels_it(effects, dice, kept):
    game = fight()
    for effect in effects:
        game.do(f"effect {effect} on hero")
    assert any_roll(total=kept + 5) in game.do("attack orc", *dice)


@rule("shadowdark.base.advantage")
@pytest.mark.parametrize(
    ("edges", "dice", "kept"),
    [(["advantage"], (2, 6), 6), (["disadvantage"], (2, 6), 2), (["advantage", "disadvantage"], (2,), 2)],
)
def test_any_die_can_have_advantage(edges, dice, kept):
    game = fight(hero(effects=[f"damage {edge}" for edge in edges]))
    game.do("attack orc", 15, *dice)
    assert game["orc"].hp == 27 - kept
    assert game.do(f"throw d6 {' '.join(edges)}", *dice).all(event(events.DICE_ROLLED)) == [
        {"dice": "1d6", "total": kept}
    ]


@rule("shadowdark.base.d6-decider")
def test_a_d6_of_4_or_more_goes_the_players_way():
    answers = [calc("shadowdark", "decider", "--seed", seed) for seed in range(20)]
    assert {(each["roll"], each["for_the_players"]) for each in answers} == {(face, face > 3) for face in range(1, 7)}


@rule("shadowdark.base.distance")
@pytest.mark.parametrize(("band", "feet"), [("close", 5), ("near", 30), ("double near", 60), ("far", 300)])
def test_each_band_reaches_so_far(band, feet):
    game = fight(hero(attacks=[f"poke +0 1 {band}"]), start=band)
    assert event(events.DISTANCE, actor="Orc", band=band, feet=feet) in game.do("ranges hero")
    game.do(f"place orc at {feet + 5}")
    assert f"the reach is {feet} ft" in game.refusal("attack orc")
    game.do("undo")
    assert attack_roll(success=False) in game.do("attack orc", 2)


@rule("shadowdark.base.movement")
@pytest.mark.parametrize(("face", "square"), [(10, "f1"), (9, "d1")])
def test_an_ally_is_passed_freely_and_an_enemy_on_a_check_with_no_blow_in_return(face, square):
    game = fight(
        [hero(at="a1", abilities={"dex": 14}), hero(name="Ann", at="b1")], foes=orc(at="e1"), map={"rows": ["......."]}
    )
    game.do("move to d1")
    assert "no way" in game.refusal("move to f1")
    game.do("pass orc", face)
    assert game.reply.creatures[0].place == square
    assert attack_roll() not in game.do("move 5 away")


@rule("shadowdark.base.movement")
@pytest.mark.parametrize(("dice", "height", "hp"), [((10,), 35, 20), ((6,), 20, 20), ((5, 3, 4), 0, 13)])
def test_climbing_is_at_half_speed_and_missing_by_5_is_a_fall(dice, height, hp):
    game = fight(hero(height=20, abilities={"dex": 14}))
    assert "takes 40 ft" in game.refusal("climb 20")
    game.do("climb", *dice)
    assert (game["hero"].height, game["hero"].hp) == (height, hp)


def test_a_cliff_on_a_map_is_climbed_to_a_square():
    game = fight(hero(at="a1"), map={"rows": [".22F"]})
    game.do("climb 10 to b1 dc 9", 9)
    assert (game.reply.creatures[0].place, game["hero"].height) == ("b1", 10)


@rule("shadowdark.base.movement")
@pytest.mark.parametrize(("face", "square"), [(12, "d1"), (11, "a1")])
def test_swimming_is_at_half_speed_on_a_str_check(face, square):
    game = fight(map={"rows": ["Pwwww.F"]})
    assert "takes 40 ft" in game.refusal("swim to e1")
    game.do("swim to d1", face)
    assert (game.reply.creatures[0].place, game["hero"].movement) == (square, 0)


@rule("shadowdark.base.timers")
def test_a_characters_timers_tick_on_its_turn_and_every_monsters_as_the_gms_starts():
    game = Game("shadowdark", [hero(), hero(name="Ann")], [orc(name="Ash"), orc(name="Elm")], dice=[20, 2, 1])
    ended = {}
    for step in range(12):
        if step in (1, 3):
            game.do(f"effect {game.reply.active}'s mark on hero for 2 rounds")
        if event(EFFECT_ENDS) in game.do("next"):
            ended[game.log.all(event(EFFECT_ENDS))[0]["effect"][:3]] = (game.reply.round, game.reply.active)
    assert ended == {"ann": (3, "Ann"), "elm": (3, "Ash")}


@rule("shadowdark.base.hiding")
def test_an_attack_reveals_one_that_was_hidden():
    game = fight(hero(effects=["hidden"]))
    assert attack_roll(advantage="hidden") in game.do("attack orc", 2, 3)
    assert not game["hero"].has("hidden")


@rule("shadowdark.base.conditions")
def test_a_condition_may_take_away_actions_for_a_time():
    game = fight(start=10)
    game.do("effect no actions on orc for 1 round")
    game.do("next")
    game.do("move to hero")
    assert "no action" in game.refusal("attack hero")
    game.do("next")
    assert attack_roll(success=False) in game.turn_to("orc").do("attack hero", 2)


@rule("shadowdark.base.hiding")
@pytest.mark.parametrize(
    ("power", "target", "hidden"), [({"damage": "1"}, "orc", False), ({"heal": "1"}, "hero", True)]
)
def test_only_a_harmful_power_reveals_one_that_was_hidden(power, target, hidden):
    game = fight(hero(effects=["hidden"], powers=[{"name": "gift", **power}]))
    game.do(f"use gift on {target}")
    assert game["hero"].has("hidden") == hidden


def test_the_gm_douses_the_lights_that_are_burning():
    game = fight(hero(effects=["torch"]))
    game.do("douse")
    assert not game["hero"].has("torch")
    assert "no light is burning" in game.refusal("douse")


def test_a_save_with_no_dc_is_of_normal_difficulty():
    game = fight(hero(attacks=["fang +5 1, save vs poison or paralyzed"]))
    assert check_roll(dc=12) in game.do("attack orc", 15, 15)
