from fractions import Fraction

import pytest

from logs import event
from rulewright import dying_odds
from rulewright.engine.events import CRITICAL_HIT, DAMAGE_ROLLED
from rulewright.rulesets.dnd5e.rules import events
from support import Game, encounter, hero, orc

rule = pytest.mark.rule


def party(foes=None, **keys):
    """It is Ally's turn. Hero's comes next, and then the orc's."""
    return Game(party=[hero(**keys), hero(name="Ally", abilities={"wis": 14})], foes=foes, dice=[10, 20, 1])


def dying(*saves, **keys):
    game = party(**keys)
    game.do("set hero hp 0")
    for face in saves:
        game.do("next", face)
        game.do("next")
    return game


def state(game, name="hero"):
    return game[name].status.value, game[name].hp


@rule("dnd5e.base.resistance")
@pytest.mark.parametrize(
    ("keys", "line", "taken"),
    [
        ({"resist": ["fire"], "vulnerable": ["fire"]}, "7 fire", 6),
        ({"resist": ["fire", "all"]}, "7 fire", 3),
        ({"vulnerable": ["fire", "fire"]}, "7 fire", 14),
        ({"immune": ["fire"], "vulnerable": ["fire"]}, "7 fire", 0),
        ({"resist": ["fire"]}, "7 cold", 7),
        ({"resist": ["physical unless magic or silver"]}, "7 slashing", 3),
        ({"resist": ["physical unless magic or silver"]}, "7 slashing silver", 7),
        ({"resist": ["physical unless magic"]}, "7 slashing magic", 7),
    ],
)
def test_resistance_halves_and_then_vulnerability_doubles(keys, line, taken):
    game = Game(foes=orc(**keys))
    game.do(f"damage {line} orc")
    assert game["orc"].hp == 30 - taken


@rule("dnd5e.base.resistance")
def test_each_damage_type_of_a_hit_is_resisted_by_itself():
    game = Game(party=hero(attacks=["brand +5 1d8+3 slashing plus 1d6 fire"]), foes=orc(resist=["fire"]))
    game.do("hero attack orc", 15, 4, 5)
    assert game["orc"].hp == 30 - 7 - 2


@rule("dnd5e.base.temp-hp")
def test_temporary_hit_points_go_first_never_add_up_and_end_at_a_long_rest():
    game = party(hp=12, temp_hp=5)
    game.do("damage 7 hero")
    assert (game["hero"].temp_hp, game["hero"].hp) == (0, 10)
    game.do("temp 6 hero")
    game.do("temp 4 hero")
    assert game["hero"].temp_hp == 6
    game.do("rest")
    assert (game["hero"].temp_hp, game["hero"].hp) == (0, 12)


@rule("dnd5e.base.temp-hp", "dnd5e.base.damage-at-zero")
def test_temporary_hit_points_neither_wake_the_dying_nor_spare_them_a_failure():
    game = dying()
    game.do("temp 9 hero")
    assert event(events.DEATH_SAVE_FAILED, failures=1) in game.do("damage 2 hero")
    assert state(game) == ("dying", 0)


@rule("dnd5e.base.zero-hp")
@pytest.mark.parametrize(("character", "status"), [(None, "dead"), (True, "dying")])
def test_at_0_a_monster_dies_unless_it_is_flagged_to_make_death_saves(character, status):
    game = party(foes=orc(character=character))
    game.do("damage 30 orc")
    assert state(game, "orc") == (status, 0)


@rule("dnd5e.base.massive-damage", "dnd5e.base.zero-hp")
@pytest.mark.parametrize(
    ("blows", "status"), [((18,), "dead"), ((17,), "dying"), ((6, 12), "dead"), ((17, 11), "dying")]
)
def test_damage_past_0_kills_when_it_reaches_the_maximum(blows, status):
    game = party(hp=12, current_hp=6)
    for blow in blows:
        game.do(f"damage {blow} hero")
    assert state(game) == (status, 0)
    assert game["hero"].has("unconscious") or status == "dead"


@rule("dnd5e.base.death-save")
@pytest.mark.parametrize(
    ("saves", "status"),
    [
        ((10, 10), "dying"),
        ((10, 9, 10, 9, 10), "stable"),
        ((9, 10, 9, 10, 9), "dead"),
        ((1,), "dying"),
        ((1, 9), "dead"),
    ],
)
def test_three_death_saves_of_a_kind_settle_it_and_a_natural_1_is_two_failures(saves, status):
    assert state(dying(*saves, abilities={"con": 20}, proficient=["con"])) == (status, 0)


@rule("dnd5e.base.death-save")
def test_a_natural_20_gives_1_hit_point_and_that_turn_still_prone():
    game = dying(9, 9)
    game.do("next", 20)
    assert (state(game), game.reply.active) == (("up", 1), "Hero")
    assert game["hero"].has("prone")


@rule("dnd5e.base.death-save")
def test_bonuses_to_all_saves_help_a_death_save_but_not_a_natural_1():
    assert state(dying(2, 2, 2, modifiers=["+9 save"])) == ("stable", 0)
    assert state(dying(1, 1, modifiers=["+9 save"])) == ("dead", 0)


def test_at_two_successes_and_two_failures_one_face_wakes_ten_stabilize_and_nine_kill():
    game, ends = dying(10, 10, 9, 9), []
    for face in range(1, 21):
        game.do("next", face)
        ends.append(state(game)[0])
        game.do("undo")
    assert ends == ["dead"] * 9 + ["stable"] * 10 + ["up"]


def test_the_exact_chance_to_survive_death_saves():
    def survives(made, failed):
        if made == 3 or failed >= 3:
            return Fraction(made == 3)
        return (1 + 10 * survives(made + 1, failed) + 8 * survives(made, failed + 1) + survives(made, failed + 2)) / 20

    assert dying_odds(encounter()).survives == survives(0, 0)


@rule("dnd5e.base.damage-at-zero")
def test_damage_at_0_ends_stability_and_is_one_failure_or_two_from_a_critical():
    game = dying(10, 9, 10, 10)
    assert event(events.DEATH_SAVE_FAILED, failures=1) in game.do("damage 1 hero")
    assert state(game) == ("dying", 0)
    assert event(CRITICAL_HIT) in game.do("orc attack hero", 15, 2, 1, 1)
    assert state(game) == ("dead", 0)


@rule("dnd5e.base.healing")
def test_healing_wakes_the_dying_clears_death_saves_and_stops_at_the_maximum():
    game = dying(9, 9)
    game.do("heal 1 hero")
    assert state(game) == ("up", 1)
    game.do("damage 1 hero")
    assert event(events.DEATH_SAVE_FAILED, failures=1) in game.do("damage 1 hero")
    game.do("heal 99 hero")
    assert state(game) == ("up", 20)


@rule("dnd5e.base.healing")
def test_the_dead_cannot_be_healed():
    game = dying(1, 1)
    game.do("heal 5 hero")
    assert state(game) == ("dead", 0)


@rule("dnd5e.base.knockout")
@pytest.mark.parametrize(("answer", "status"), [("yes", "stable"), ("no", "dead")])
def test_a_melee_attack_may_knock_out_the_creature_that_it_drops(answer, status):
    game = Game(party=hero(policies={"knockout": "ask"}), foes=orc(hp=2)).turn_to("hero")
    game.do("attack orc", 15, 8)
    game.do(answer)
    assert state(game, "orc") == (status, 0)


@rule("dnd5e.base.knockout")
def test_a_ranged_attack_cannot_knock_out():
    game = Game(party=hero(attacks=["bow +5 1d8 range 80/320"], policies={"knockout": "always"}), foes=orc(hp=2))
    game.do("hero attack orc", 15, 8)
    assert state(game, "orc") == ("dead", 0)


@rule("dnd5e.base.falling")
def test_a_fall_leaves_prone_only_those_that_it_hurts():
    game = party(foes=orc(immune=["bludgeoning"]))
    game.do("fall hero 25", 3, 4)
    game.do("fall orc 25", 3, 4)
    assert (game["hero"].hp, game["hero"].has("prone")) == (13, True)
    assert (game["orc"].hp, game["orc"].has("prone")) == (30, False)


def test_a_fall_is_rolled_on_d6s():
    assert event(DAMAGE_ROLLED, dice="3d6") in party().do("fall hero 30", 1, 1, 1)
