import pytest

from rulewright import duel_odds
from support import Game, encounter, hero, orc


def game_of(attack, *dice, foe=None, **top):
    return Game("revised1e", hero(ac=5, attacks=[attack]), orc(ac=5, **foe or {}), dice=dice, **top)


@pytest.mark.parametrize(("attack", "first"), [("dagger +5 1d4", "Hero"), ("long sword +5 1d8", "Orc")])
def test_the_lowest_d10_plus_speed_acts_first(attack, first):
    assert game_of(attack, 5, 5).reply.active == first


@pytest.mark.rule("revised1e.init.overflow")
def test_a_total_of_23_acts_on_segment_3_of_the_next_round_with_no_new_roll():
    game = game_of("pike +5 1d6", 10, 5)
    assert game.reply.active == "Orc"
    game.do("next", 1)
    assert (game.reply.round, game.reply.active) == (2, "Hero")
    assert [step.moment for step in game.fight.steps] == [3, 4]


@pytest.mark.rule("revised1e.init.overflow")
def test_a_total_of_20_acts_this_round():
    game = game_of("pike +5 1d6", 7, 5)
    game.do("next")
    assert (game.reply.round, game.reply.active) == (1, "Hero")


def test_the_action_is_declared_before_the_roll_and_binds():
    game = Game("revised1e", hero(ac=5, attacks=["pike +5 1d6"], other_attacks=["dagger +5 1d4"]), orc(ac=5), dice=[])
    assert game.question.options == ["pike", "dagger", "other"]
    game.do("dagger", 5, 5)
    assert "declared dagger" in game.refusal("attack orc with pike")


def test_blows_on_one_segment_both_land():
    game = Game("revised1e", hero(ac=5, hp=1, character=False), orc(ac=5, hp=1), dice=[5, 5])
    game.do("auto orc")
    game.do("attack orc", 15, 1)
    game.do("next", 15, 1)
    assert game.reply.outcome == "draw"


def test_a_duel_of_single_blows_can_be_drawn():
    # A round ends it 3 times in 4. Both fall when the d10s tie and both hit.
    keys = {"ac": 9, "hp": 1, "character": False, "attacks": ["claw +0 1"]}
    odds = duel_odds(encounter("revised1e", hero(**keys), orc(**keys), off=["revised1e.criticals"]))
    assert odds.draw == pytest.approx(1 / 10 * 1 / 4 / (3 / 4))
    assert odds.win == pytest.approx(odds.loss)


@pytest.mark.rule("revised1e.multi.timing")
def test_a_natural_routine_lands_at_once():
    game = game_of("2 x claw +5 1d4", 1, 9)
    game.do("attack orc", 10, 1)
    game.do("attack orc", 10, 2)
    assert game["orc"].hp == 27


@pytest.mark.rule("revised1e.multi.timing")
def test_further_attacks_with_a_weapon_wait_for_the_end_of_the_round_in_order():
    game = game_of("2 x dagger +5 1d4", 1, 9, foe={"attacks": ["2 x club +5 1d6"]})
    game.do("attack orc", 10, 1)
    game.refusal("attack orc")
    game.do("next")
    game.do("attack hero", 10, 1)
    game.do("next")
    game.do("attack orc", 10, 2)
    game.do("next")
    game.do("attack hero", 10, 2)
    assert (game.reply.round, game["orc"].hp, game["hero"].hp) == (1, 27, 17)


@pytest.mark.parametrize("moves_first", [True, False])
def test_one_who_moves_has_no_further_attack_at_the_end_of_the_round(moves_first):
    game = game_of("2 x dagger +5 1d4", 1, 9, start=30 if moves_first else "engaged")
    if moves_first:
        game.do("move to orc")
    game.do("attack orc", 10, 1)
    if not moves_first:
        game.do("move 10 away orc")
    game.do("next")
    game.do("next", 1, 9)
    assert game.reply.round == 2


def test_a_side_is_surprised_on_1_or_2_and_loses_the_round():
    game = game_of("dagger +5 1d4", 3, 2, 10, surprised="roll")
    game.do("attack orc", 9, 1)
    game.do("next", 9, 1)
    assert (game["orc"].hp, game.reply.round, game.reply.active) == (29, 2, "Orc")


def test_one_that_always_acts_last_does_so_whatever_it_rolls():
    assert game_of("pike +5 1d6", 7, 1, foe={"traits": ["always acts last"]}).reply.active == "Hero"
