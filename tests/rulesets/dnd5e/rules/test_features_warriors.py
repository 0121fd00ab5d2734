import pytest
from rulesets.asking import next_die
from rulesets.dnd5e.arena import ally, automatic, brute, lost, next_turn, playing, rested

from logs import WITH_AN_EDGE, attack_roll, check_roll, event
from rulewright.abilities.events import EXTRA_DAMAGE, ROLL_CHANGED
from rulewright.engine.events import GAINS_EFFECT
from rulewright.rulesets.dnd5e.rules import events

rule = pytest.mark.rule


def raging(level=1, **keys):
    game = playing(f"barbarian {level}", **keys)
    game.do("use rage")
    return game


@rule("dnd5e.base.class.rage")
@pytest.mark.parametrize(("level", "bonus", "left"), [(1, 2, 1), (3, 2, 2), (9, 3, 3), (16, 4, 4), (17, 4, 5)])
def test_rage_takes_a_bonus_action_and_adds_to_melee_damage(level, bonus, left):
    game = raging(level, abilities={"str": 16})
    game.do("attack orc", 15, 1)
    assert (lost(game), game["hero"].count("rage"), game["hero"].bonus_actions) == (1 + 3 + bonus, left, 0)
    before = lost(game)
    next_turn(game).do("attack orc with thrown javelin", 15, 1)
    assert lost(game) - before == 1 + 3


@rule("dnd5e.base.class.rage")
def test_rage_resists_weapons_and_gives_advantage_on_strength():
    game = raging(5)
    game.do("damage 9 slashing hero")
    game.do("damage 9 fire hero")
    assert lost(game, "hero") == 4 + 9
    assert check_roll(advantage="rage") in game.do("save hero str 10", 2, 3)
    assert check_roll(advantage="rage") in game.do("check hero athletics 10", 2, 3)


@rule("dnd5e.base.class.rage")
def test_rage_gives_nothing_in_heavy_armor():
    game = raging(armor="plate")
    game.do("damage 9 slashing hero")
    assert lost(game, "hero") == 9
    game.do("attack orc", 15, 1)
    assert lost(game) == 1 + (game["hero"].score("str") - 10) // 2
    assert WITH_AN_EDGE not in game.do("save hero str 10", 2)


@rule("dnd5e.base.class.rage")
def test_rage_ends_concentration_and_bars_spells():
    game = playing("barbarian 1", spells=["bless"], slots=[2], casting="wis")
    game.do("cast bless on hero")
    game.do("use rage")
    assert not game["hero"].has("bless")
    assert "no casting in a rage" in game.refusal("cast bless on hero")


@rule("dnd5e.base.class.rage")
def test_rage_ends_after_a_turn_with_no_attack_and_no_damage():
    game = raging(5)
    game.do("attack orc", 1)
    next_turn(game).do("damage 2 hero")
    assert next_turn(game)["hero"].has("raging")
    assert not game.turn_to("orc")["hero"].has("raging")


@rule("dnd5e.base.class.rage")
def test_rage_lasts_ten_rounds_or_until_unconscious():
    game = raging()
    for _ in range(10):
        assert game["hero"].has("raging")
        game.do("attack orc", 1)
        next_turn(game)
    assert not game["hero"].has("raging")
    game.do("use rage")
    game.do("effect unconscious on hero")
    assert not game["hero"].has("raging")


def test_relentless_rage_grows_harder_each_time():
    game = raging(11, current_hp=5, allies=[ally()])
    assert check_roll(dc=10, success=True) in game.do("damage 20 fire hero", 10)
    assert check_roll(dc=15, success=False) in game.do("damage 20 fire hero", 2)


@pytest.mark.parametrize("rest", ["rest short", "rest"])
def test_a_rest_makes_relentless_rage_easy_again(rest):
    game = raging(11, current_hp=5, allies=[ally()])
    game.do("damage 20 fire hero", 10)
    game.do("damage 20 fire hero", 15)
    assert game["hero"].count("relentless rage saves") == 2
    assert rested(game, rest).count("relentless rage saves") == 0


@rule("dnd5e.base.class.reckless-attack")
def test_a_reckless_attack_gives_advantage_both_ways_until_the_next_turn():
    game = playing("barbarian 5")
    game.do("reckless")
    assert attack_roll(advantage="reckless") in game.do("attack orc", 2, 3)
    next_turn(game, "orc")
    assert attack_roll(advantage="target reckless") in game.do("attack hero", 2, 3)
    assert WITH_AN_EDGE not in game.do("hero attack orc", 2)
    next_turn(game).do("attack orc", 2)
    assert "before the turn's first attack" in game.refusal("reckless")


@rule("dnd5e.base.class.reckless-attack")
def test_a_reckless_attack_does_not_help_a_throw():
    game = playing("barbarian 2")
    game.do("reckless")
    assert WITH_AN_EDGE not in game.do("attack orc with thrown javelin", 2)


def test_tactics_rage_before_they_attack():
    log = automatic(playing("barbarian 5"))
    assert (
        log.index(event(GAINS_EFFECT, effect="raging"))
        < log.index(event(events.ATTACKS_RECKLESSLY))
        < log.index(attack_roll(name="greataxe"))
    )


@rule("dnd5e.base.class.action-surge")
def test_an_action_surge_is_one_more_action_until_a_short_rest():
    game = playing("fighter 2")
    game.do("attack orc", 2)
    game.do("surge")
    game.do("attack orc", 2)
    assert "no action surge left" in next_turn(game).refusal("surge")
    assert rested(game, "rest short").count("action surge") == 1


@rule("dnd5e.base.class.action-surge")
def test_at_17_there_are_two_surges_but_one_a_turn():
    game = playing("fighter 17")
    game.do("surge")
    assert "already this turn" in game.refusal("surge")
    assert event(events.ACTION_SURGE) in next_turn(game).do("surge")


@pytest.mark.parametrize(("hp", "spend", "surges"), [(200, "normal", True), (60, "save", True), (40, "save", False)])
def test_tactics_surge_only_while_much_of_the_fight_is_left(hp, spend, surges):
    game = playing("fighter 5", foes=brute(hp=hp, ac=40), allies=[ally()], spend=spend)
    assert (event(events.ACTION_SURGE) in automatic(game)) == surges


@rule("dnd5e.base.class.second-wind")
def test_second_wind_heals_as_a_bonus_action_once_a_short_rest():
    game = playing("fighter 5", current_hp=10)
    game.do("use second wind", 7)
    assert (game["hero"].hp, game["hero"].actions, game["hero"].bonus_actions) == (10 + 7 + 5, 1, 0)
    assert "spent" in next_turn(game).refusal("use second wind")
    assert rested(game, "rest short").count("second wind") == 1


@rule("dnd5e.base.class.indomitable")
@pytest.mark.parametrize(("level", "uses"), [(9, 1), (13, 2), (17, 3)])
def test_indomitable_rerolls_a_failed_save_and_keeps_the_new_roll(level, uses):
    game = playing(f"fighter {level}", abilities={"wis": 10})
    game.do("save hero wis 15", 14)
    assert event(ROLL_CHANGED, natural=3, dc=15, success=False) in game.do("yes", 3)
    assert game["hero"].count("indomitable") == uses - 1
    assert rested(game, "rest").count("indomitable") == uses


@rule("dnd5e.base.class.indomitable")
def test_the_rerolled_save_is_the_one_that_counts():
    gaze = {"name": "gaze", "save": "DC 15 wis", "condition": "stunned"}
    game = playing("fighter 9", foes=brute(powers=[gaze]), policies={"indomitable": "always"})
    game.do("orc use gaze on hero", 2, 19)
    assert not game["hero"].has("stunned")


@rule("dnd5e.base.class.colossus-slayer")
def test_colossus_slayer_adds_a_d8_once_a_turn_on_a_wounded_foe():
    game = playing("ranger 3", weapons=["3 x longbow"])
    assert event(EXTRA_DAMAGE, rule="colossus slayer") not in game.do("attack orc", 15, 1)
    assert event(EXTRA_DAMAGE, rule="colossus slayer") in game.do("attack orc", 15, 1, 8)
    assert event(EXTRA_DAMAGE, rule="colossus slayer") not in game.do("attack orc", 15, 1)
    assert lost(game) == 3 * 4 + 8
    assert event(EXTRA_DAMAGE, rule="colossus slayer") in next_turn(game).do("attack orc", 15, 1, 8)


def test_indomitable_rolls_a_d20_again():
    game = playing("fighter 9")
    game.do("policy hero indomitable always")
    assert next_die(game, "save hero wis 15", 2) == "d20"
