import pytest

from logs import attack_roll, event
from rulewright.engine.events import MOVES, RECHARGE_ROLLED, TAKES_DAMAGE
from rulewright.rulesets.dnd5e.rules import events
from support import Game, hero, orc

rule = pytest.mark.rule


@rule("dnd5e.base.initiative")
def test_each_makes_one_dexterity_check_for_the_whole_fight():
    game = Game(party=[hero(abilities={"dex": 16}), hero(name="Ally")], dice=[10, 5, 12])
    turns = [game.reply.active]
    for _ in range(5):
        game.do("next")
        turns.append(game.reply.active)
    assert turns == ["Hero", "Orc", "Ally"] * 2


@rule("dnd5e.base.initiative")
def test_ties_go_to_dexterity_then_characters_then_the_order_of_entry():
    party = [hero(name="Mule", character=False), hero(name="Ann"), hero(name="Bo")]
    game = Game(party=party, foes=orc(abilities={"dex": 11}), dice=[10] * 4)
    assert game.reply.order == ["Orc", "Ann", "Bo", "Mule"]


@rule("dnd5e.base.initiative")
def test_the_gm_may_give_like_monsters_one_count():
    game = Game(party=[hero(), hero(name="Ally")], foes=[orc(name="Ash"), orc(name="Birch")], dice=[20, 10, 5, 2])
    game.do("initiative foes 15")
    assert game.reply.order == ["Hero", "Ash", "Birch", "Ally"]


def test_initiative_takes_what_hinders_any_check():
    assert Game(party=hero(effects=["poisoned"]), dice=[20, 2, 10]).reply.order == ["Orc", "Hero"]


@rule("dnd5e.base.surprise")
def test_the_surprised_lose_their_first_turn_and_can_react_once_it_has_passed():
    game = Game(party=[hero(), hero(name="Ally")], surprised="foes", dice=[20, 1, 10])
    assert "cannot act" in game.refusal("orc attack hero")
    game.do("next")
    assert game.reply.active == "Ally"
    assert attack_roll(success=False) in game.do("orc attack hero", 2)


@rule("dnd5e.base.turn")
def test_a_turn_holds_a_split_move_one_action_and_one_bonus_action():
    game = Game(party=hero(powers=[{"name": "breather", "heal": "1", "cost": "bonus"}]), start=15).turn_to("hero")
    game.do("move to orc")
    game.do("attack orc", 2)
    game.do("use breather")
    assert event(MOVES, feet=20) in game.do("move away") + game.do("no")
    assert "no action" in game.refusal("attack orc")
    assert "no bonus action" in game.refusal("use breather")


@rule("dnd5e.base.turn", "dnd5e.base.actions")
def test_one_object_a_turn_is_handled_for_free_and_a_second_takes_the_action():
    game = Game().turn_to("hero")
    assert event(events.HANDLES_OBJECT, free=True) in game.do("interact with the door")
    assert event(events.HANDLES_OBJECT, free=False) in game.do("interact with the lever")
    assert "no action" in game.refusal("attack orc")
    game.do("next")
    assert event(events.HANDLES_OBJECT, free=False) in game.turn_to("hero").do("interact with the winch as action")


def ambush(*stealth):
    party = [hero(skills={"perception": 4}), hero(name="Ally")]
    foes = [orc(name="Ash"), orc(name="Birch")]
    return Game(party=party, foes=foes, surprised="roll", dice=[*stealth, 1, 2, 20, 19])


@rule("dnd5e.base.surprise")
@pytest.mark.parametrize(
    ("stealth", "surprised"), [((14, 20), [True, True]), ((13, 20), [False, True]), ((20, 9), [False, False])]
)
def test_one_whose_passive_perception_beats_no_stealth_total_is_surprised(stealth, surprised):
    game = ambush(*stealth)
    assert [game[name].has("surprised") for name in ("hero", "ally")] == surprised


def test_only_an_ambusher_that_nobody_noticed_stays_hidden():
    game = ambush(13, 20)
    assert [game[name].has("hidden") for name in ("ash", "birch")] == [False, True]


@rule("dnd5e.base.surprise")
def test_a_party_that_starts_hidden_does_the_sneaking_and_one_left_in_the_open_gives_it_away():
    sneak = hero(effects=["hidden"])
    assert Game(party=sneak, surprised="roll", dice=[10, 20, 1])["orc"].has("surprised")
    assert not Game(party=[sneak, hero(name="Ally")], surprised="roll", dice=[20, 20, 2, 1])["orc"].has("surprised")


@rule("dnd5e.base.movement")
@pytest.mark.parametrize(
    ("effects", "feet"), [([], 30), (["difficult terrain"], 15), (["prone"], 15), (["prone", "difficult terrain"], 10)]
)
def test_difficult_terrain_and_crawling_each_add_a_foot_to_every_foot(effects, feet):
    game = Game(party=hero(effects=effects), start=100).turn_to("hero")
    assert event(MOVES, feet=feet) in game.do("move to orc")


@rule("dnd5e.base.movement")
def test_standing_takes_half_the_speed_and_cannot_be_done_with_none():
    game = Game(party=hero(effects=["prone"], speed=40), foes=orc(effects=["prone", "grappled"]), start=100)
    game.turn_to("hero").do("stand")
    assert event(MOVES, standing=True, feet=20) in game.do("move to orc")
    assert "too little movement" in game.turn_to("orc").refusal("stand")


def breather(**limit):
    game = Game(foes=orc(powers=[{"name": "breath", "damage": "1d6 fire", **limit}]), dice=[1, 20])
    game.do("use breath on hero", 1)
    game.do("next")
    return game


@rule("dnd5e.base.recharge")
def test_a_spent_power_recharges_on_a_d6_at_the_start_of_the_turn():
    game = breather(recharge=5)
    game.do("next", 4)
    assert "not recharged" in game.refusal("use breath on hero")
    game.do("next")
    game.do("next", 5)
    assert event(TAKES_DAMAGE, amount=2) in game.do("use breath on hero", 2)


def test_recharge_5_is_ready_within_one_turn_on_2_faces_of_6():
    assert [event(RECHARGE_ROLLED, ready=True) in breather(recharge=5).do("next", face) for face in range(1, 7)] == [
        False
    ] * 4 + [True] * 2


@rule("dnd5e.base.recharge")
@pytest.mark.parametrize("limit", [{"recharge": 6}, {"uses": 1}])
def test_a_rest_restores_a_spent_power(limit):
    game = breather(**limit)
    assert "cannot use" in game.refusal("orc use breath on hero")
    game.do("rest orc")
    assert event(TAKES_DAMAGE, amount=2) in game.do("orc use breath on hero", 2)
