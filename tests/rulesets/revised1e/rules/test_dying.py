import pytest
from rulesets.asking import next_die

from rulewright.engine.creature import Status
from support import Game, hero, orc


def start(**keys):
    """It is Orc's turn, and then Ally's."""
    party = [hero(**{"ac": 5, "level": 6, "abilities": {"con": 8}, **keys}), hero(name="Ally", ac=5)]
    return Game("revised1e", party, orc(ac=5, attacks=["claw +4 28"]), dice=[9, 5, 1])


def fritz(shock=60):
    """An exceptional 28 takes all 14 of his body points, and leaves 4 skill points."""
    game = start(hp=32)
    game.do("attack hero", 16, shock)
    return game


def end_round(game, *faces):
    game.do("next")
    game.do("next", *faces, 5, 1)
    body = game.fight.rules.wounds.vitality(game["hero"])
    return body, game["hero"].hp - body


@pytest.mark.rule("revised1e.death.unconscious")
@pytest.mark.parametrize(("face", "status"), [(60, Status.DYING), (61, Status.DEAD)])
def test_at_0_body_points_system_shock_decides_whatever_skill_is_left(face, status):
    fallen = fritz(face)["hero"]
    assert (fallen.hp, fallen.status, fallen.able) == (4, status, False)


@pytest.mark.parametrize(("con", "chance"), [(3, 35), (13, 85), (14, 88), (16, 95), (19, 99)])
def test_system_shock_goes_by_constitution(con, chance):
    for face, status in ((chance, Status.DYING), (chance + 1, Status.DEAD)):
        game = start(abilities={"con": con})
        game.do("damage 20 hero", face)
        assert game["hero"].status is status


@pytest.mark.rule("revised1e.death.bleeding", "revised1e.death.shock-countdown")
def test_fritz_bleeds_skill_then_body_and_dies_at_the_third_roll():
    game = fritz()
    assert [end_round(game) for _ in range(5)] == [(0, 4), (0, 3), (0, 1), (0, 0), (-1, 0)]
    for _ in range(8):
        end_round(game)
    assert end_round(game, 60) == (-10, 0)
    end_round(game, 40)
    assert game["hero"].status is Status.DYING
    end_round(game, 21)
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("revised1e.death.shock-countdown")
def test_one_blow_to_minus_10_makes_both_rolls_and_a_bandage_stops_only_the_bleeding():
    game = start()
    game.do("damage 30 hero", 60, 60)
    game.do("force ally aid hero")
    end_round(game)
    assert end_round(game, 41) == (-10, 0)
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("revised1e.death.bleeding")
def test_a_new_wound_does_not_put_off_the_bleeding():
    game = start()
    game.do("damage 20 hero", 60)
    end_round(game)
    game.do("damage 1 hero")
    assert end_round(game) == (-2, 0)


@pytest.mark.rule("revised1e.death.bleeding")
@pytest.mark.parametrize(("line", "body"), [("force ally aid hero", -3), ("heal 1 hero", -2)])
def test_aid_or_healing_stops_the_bleeding_until_new_damage(line, body):
    game = start()
    game.do("damage 23 hero", 60)
    game.do(line)
    end_round(game)
    assert end_round(game) == (body, 0)
    game.do("damage 1 hero")
    assert game["hero"].status is Status.DYING


@pytest.mark.rule("revised1e.death.wake")
def test_healed_above_0_a_character_wakes_after_1d6_turns_of_10_rounds():
    game = fritz()
    game.do("heal 1 hero", 2)
    game.do("heal 1 hero")
    for _ in range(19):
        end_round(game)
    assert game["hero"].status is Status.STABLE
    end_round(game, 9)
    assert game["hero"].able


@pytest.mark.rule("revised1e.death.wake")
def test_a_night_is_long_enough_to_wake():
    game = fritz()
    game.do("heal 1 hero", 6)
    game.do("rest hero")
    assert game["hero"].able


def test_brought_to_0_again_before_waking_is_a_new_shock():
    game = start()
    game.do("damage 20 hero", 60)
    game.do("heal 1 hero", 6)
    game.do("damage 1 hero", 61)
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("revised1e.death.wake")
def test_the_mended_wake_after_a_d6_of_turns():
    assert next_die(fritz(), "heal 1 hero") == "d6"
