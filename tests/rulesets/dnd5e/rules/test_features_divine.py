import pytest
from rulesets.dnd5e.arena import ally, automatic, brute, next_turn, playing, rested

from logs import event
from rulewright.engine.events import DAMAGE_ROLLED

rule = pytest.mark.rule


@rule("dnd5e.base.class.divine-smite")
@pytest.mark.parametrize(
    ("slot", "kind", "face", "dice"),
    [(1, "", 15, 2), (2, "", 15, 3), (5, "", 15, 5), (5, "undead", 15, 6), (1, "fiend", 20, 6)],
)
def test_a_smite_is_chosen_after_the_hit_and_goes_by_the_slot(slot, kind, face, dice):
    game = playing("paladin 2", foes=brute(type=kind or "humanoid"), slots=[1, 1, 0, 0, 1])
    game.do("attack orc", face)
    game.do("yes")
    assert event(DAMAGE_ROLLED, dice=f"{dice}d8", type="radiant") in game.do(
        f"level {slot}", *[1] * (dice + 1 + (face == 20))
    )
    assert game["hero"].count(f"level {slot} slots") == 0


@rule("dnd5e.base.class.divine-smite")
def test_from_level_11_every_melee_hit_adds_a_d8_and_no_throw_does():
    game = playing("paladin 11", policies={"divine-smite": "never"})
    assert event(DAMAGE_ROLLED, dice="1d8", total=5, type="radiant") in game.do("attack orc", 15, 1, 5)
    game.do("policy hero divine-smite always")
    assert event(DAMAGE_ROLLED, type="radiant") not in next_turn(game).do("attack orc with thrown javelin", 15, 1)


@rule("dnd5e.base.class.lay-on-hands")
def test_lay_on_hands_draws_on_a_pool_of_5_a_level():
    game = playing("paladin 3", allies=[ally(current_hp=10)])
    game.do("lay hands on ally 4")
    assert (game["ally"].hp, game["hero"].count("lay on hands"), game["hero"].actions) == (14, 11, 0)
    assert "11 left" in next_turn(game).refusal("lay hands on ally 12")
    game.do("lay hands on ally")
    assert (game["ally"].hp, game["hero"].count("lay on hands")) == (20, 5)
    assert rested(game, "rest short").count("lay on hands") == 5
    game.do("rest")
    assert game["hero"].count("lay on hands") == 15


@rule("dnd5e.base.class.lay-on-hands")
def test_lay_on_hands_needs_a_touch():
    game = playing("paladin 3", allies=[ally(current_hp=10)], start=60)
    game.do("move to orc")
    assert "reach is 5 ft" in game.refusal("lay hands on ally")


def undead(name, **keys):
    return brute(name=name, type="undead", **keys)


@rule("dnd5e.base.class.channel-divinity")
def test_undead_that_fail_a_save_are_turned_until_hurt():
    game = playing("cleric 2", foes=[undead("Ghoul"), undead("Wight"), brute()], start=30)
    game.do("use turn undead", 12, 13)
    assert [game[name].has("turned") for name in ("ghoul", "wight", "orc")] == [True, False, False]
    assert "turned" in next_turn(game, "ghoul").refusal("attack hero")
    automatic(game)
    assert game.fight.space.distance(game["hero"], game["ghoul"]) == 30 + 2 * 30
    game.do("damage 1 ghoul")
    assert not game["ghoul"].has("turned")


@rule("dnd5e.base.class.channel-divinity")
def test_turning_reaches_30_ft_and_lasts_a_minute():
    assert "35 ft away" in playing("cleric 2", foes=undead("Ghoul"), start=35).refusal("use turn undead")
    game = playing("cleric 2", foes=undead("Ghoul"))
    game.do("use turn undead", 2)
    assert [next_turn(game)["ghoul"].has("turned") for _ in range(10)] == [True] * 9 + [False]


def test_a_cleric_of_level_5_destroys_the_least_undead():
    game = playing("cleric 5", foes=[undead("Zombie", level=0), undead("Ghoul", level=1)])
    game.do("use turn undead", 2, 2)
    assert (game["zombie"].standing, game["ghoul"].standing) == (False, True)


@rule("dnd5e.base.class.channel-divinity")
def test_preserve_life_shares_5_a_level_and_lifts_nobody_above_half():
    allies = [ally(name="Ann", current_hp=8), ally(name="Bo", hp=60, current_hp=1), ally(name="Cy", current_hp=12)]
    game = playing("cleric 3", allies=allies)
    game.do("use preserve life on ann bo cy")
    assert [game[name].hp for name in ("ann", "bo", "cy")] == [10, 14, 12]
    assert "spent" in next_turn(game).refusal("use turn undead")


@rule("dnd5e.base.class.channel-divinity")
@pytest.mark.parametrize(("level", "uses"), [(2, 1), (6, 2), (18, 3)])
def test_channel_divinity_comes_back_with_a_short_rest(level, uses):
    game = playing(f"cleric {level}")
    game.do("use preserve life")
    assert game["hero"].count("channel divinity") == uses - 1
    assert rested(game, "rest short").count("channel divinity") == uses
