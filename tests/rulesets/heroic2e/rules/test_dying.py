import pytest
from rulesets.asking import next_die

from logs import check_roll
from rulewright.engine.creature import Status
from support import Game, hero


def dropped(face, *location, **keys):
    game = Game("heroic2e", [hero(name="Ally"), hero(**keys)], dice=[20, 2])
    game.do("ally")
    game.do("damage 25 hero", *location or [2], face)
    return game


def wait(game, rounds):
    for _ in range(rounds):
        game.turn_to("orc").turn_to("ally")


@pytest.mark.rule("heroic2e.injury.zero-hp")
@pytest.mark.parametrize(("face", "status"), [(12, Status.STABLE), (11, Status.DYING)])
def test_at_0_one_dc_14_constitution_check_decides(face, status):
    fallen = dropped(face, abilities={"con": 14})["hero"]
    assert (fallen.hp, fallen.status) == (0, status)
    assert fallen.has("unconscious") == (status is Status.DYING)


@pytest.mark.rule("heroic2e.injury.zero-hp")
@pytest.mark.parametrize(("face", "status"), [(16, Status.STABLE), (15, Status.DEAD)])
def test_aid_after_two_full_rounds_needs_16(face, status):
    game = dropped(13)
    wait(game, 3)
    game.do("aid hero", face)
    assert game["hero"].status is status


def test_unaided_a_character_dies_once_the_roll_cannot_pass():
    game = dropped(13)
    wait(game, 7)
    assert game["hero"].status is Status.DYING
    wait(game, 1)
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("heroic2e.injury.zero-hp")
def test_any_damage_at_0_kills():
    game = dropped(14)
    game.do("damage 1 hero")
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("heroic2e.rest.night")
def test_healing_revives_but_the_injury_stays_until_all_is_healed():
    game = dropped(13)
    game.do("heal 19 hero")
    assert game["hero"].standing
    assert check_roll(success=False) in game.do("check hero str 10", 20, 2)
    game.do("heal 1 hero")
    assert not game["hero"].has("seriously injured")


def test_the_dying_do_not_wake_when_an_earlier_blow_to_the_head_wears_off():
    game = Game("heroic2e", [hero(name="Ally"), hero(ac=10)], dice=[20, 2])
    game.do("ally")
    game.do("damage 15 hero", 1, 1)
    game.do("damage 5 hero", 2, 2)
    wait(game, 2)
    assert game["hero"].has("unconscious")


def test_a_blow_to_the_head_stuns_for_a_d4_of_rounds():
    assert next_die(Game("heroic2e", hero(ac=10), dice=[20, 2]), "damage 15 hero", 1) == "d4"
