"""How conditions end, and what tactics make of a creature's own abilities."""

import pytest

from logs import attack_roll, check_roll, event
from rulewright.engine.creature import Presence
from rulewright.rulesets.dnd35.rules import events
from support import hero, orc

BOLT = {"name": "bolt", "damage": "1", "range": 30}
BALM = {"name": "balm", "heal": "1", "range": 5}
SWORD = ["longsword +5 1"]


def on_automatic(game):
    game.do("dice auto all")
    return game.do("auto")


@pytest.mark.parametrize(
    ("line", "faces", "unseen"),
    [("attack orc", [1], False), ("use bolt on orc", [], False), ("use balm on hero", [], True)],
)
def test_invisibility_ends_with_an_attack_or_a_harmful_power(melee, line, faces, unseen):
    game = melee(hero(level=3, spells=["invisibility"], slots=[1, 1], powers=[BOLT, BALM], casting="int"))
    game.do("cast invisibility on hero")
    game.do(f"force {line}", *faces)
    assert game["hero"].has("invisible") == unseen


def test_damage_wakes_a_sleeper(melee):
    game = melee(foes=orc(effects=["asleep"]))
    assert not game["orc"].able
    game.do("damage orc 1")
    assert game["orc"].able


@pytest.mark.parametrize(("start", "presence"), [(30, Presence.HERE), (35, Presence.FLED)])
def test_a_turned_creature_has_fled_once_it_is_over_60_ft_away(melee, start, presence):
    game = melee(hero(level=3, traits=["turn undead"]), orc(type="undead", level=3), start=start)
    game.do("turn undead", 20, 6, 6)
    game.do("next")
    game.do(f"move to {start + 30}")
    game.do("next")
    assert game["orc"].presence is presence


def test_turn_resistance_counts_as_hit_dice(melee):
    foes = [orc(type="undead", level=3), orc(name="Wight", type="undead", level=3, traits=["turn resistance 1"])]
    game = melee(hero(level=3, traits=["turn undead"]), foes)
    game.do("turn undead", 10, 6, 6)
    assert (game["orc"].has("turned"), game["wight"].has("turned")) == (True, False)


@pytest.mark.parametrize(("dice", "tries"), [(4, True), (9, False)])
def test_tactics_turn_only_undead_that_they_stand_a_chance_with(melee, dice, tries):
    game = melee(hero(level=3, traits=["turn undead"]), orc(type="undead", level=dice))
    assert (check_roll(name="turning") in on_automatic(game)) == tries


@pytest.mark.parametrize(("spend", "rages"), [("normal", True), ("save", False)])
def test_tactics_rage_unless_they_are_saving(melee, spend, rages):
    game = melee(hero(traits=["rage 1"], spend=spend))
    on_automatic(game)
    assert game["hero"].has("raging") == rages


def test_the_fatigue_after_a_rage_ends_with_the_fight(melee):
    game = melee(hero(traits=["rage 1"]))
    game.do("rage")
    for _ in range(2 * (3 + 2)):
        game.do("next")
    assert game["hero"].has("fatigued")
    game.do("camp")
    assert not game["hero"].has("fatigued")


@pytest.mark.parametrize(("traits", "left"), [(["evil"], 0), ([], 1)])
def test_tactics_smite_only_the_evil(melee, traits, left):
    game = melee(hero(traits=["smite evil 1"]), orc(traits=traits))
    on_automatic(game)
    assert game["hero"].count("smite evil") == left


def test_tactics_take_the_extra_attack_of_haste(melee):
    game = melee(hero(effects=["hasted"]), orc(hp=500))
    assert on_automatic(game).count(attack_roll(actor="Hero")) == 2


def test_tactics_pick_up_a_weapon(melee):
    game = melee(hero(attacks=SWORD, effects=["disarmed"]))
    assert attack_roll(actor="Hero") in on_automatic(game)
    assert not game["hero"].has("disarmed")


def test_tactics_rake_a_foe_that_they_hold(melee):
    game = melee(hero(attacks=["bite +5 1"], traits=["rake +7 1d4"]), orc(hp=500))
    for line in ("effect grappled on orc", "next", "next"):
        game.do(line)
    assert on_automatic(game).count(attack_roll(name="rake")) == 2


def test_tactics_try_to_escape_a_grapple_that_leaves_no_weapon_to_use(melee):
    game = melee(hero(attacks=SWORD))
    game.do("effect grappled on orc")
    log = on_automatic(game)
    assert check_roll(name="grapple") in log
    assert attack_roll(actor="Hero") not in log


@pytest.mark.parametrize("condition", ["disarmed", "grappled"])
def test_a_fights_end_frees_the_hands(melee, condition):
    game = melee(hero(attacks=SWORD, effects=[condition]))
    game.do("camp")
    assert not game["hero"].has(condition)


@pytest.mark.parametrize("line", ["dismount", "camp", "damage hero 25"])
def test_a_rider_leaves_the_saddle(melee, line):
    game = melee([hero(traits=["rides horse"]), hero(name="Horse", size="large")]).turn_to("hero")
    assert game["horse"].has("ridden")
    game.do(line)
    assert (game["hero"].has("mounted"), game["horse"].has("ridden")) == (False, False)


def test_a_claw_that_hit_last_turn_does_not_count_toward_a_rend(melee):
    game = melee(hero(attacks=["2 x claw +5 1"], traits=["rend 2d6"]))
    for line, *faces in (["attack orc", 15], ["next"], ["next"], ["attack orc", 15]):
        game.do(line, *faces)
    assert game["orc"].hp == 28


def test_fast_healing_goes_on_between_fights(melee):
    game = melee(hero(hp=50, current_hp=9, traits=["fast healing 1"]))
    game.do("camp")
    before = game["hero"].hp
    game.do("wait 2 minutes")
    assert game["hero"].hp == before + 20


def test_a_blurred_creature_is_missed_one_time_in_five(melee):
    game = melee(hero(attacks=SWORD), orc(traits=["concealment 20"]))
    game.do("attack orc", 15, 20)
    game.do("force attack orc", 15, 21)
    assert game["orc"].hp == 29


def test_a_power_strains_the_disabled(melee):
    game = melee(hero(powers=[BOLT]))
    game.do("damage hero 20")
    game.do("dice auto all")
    assert event(events.STRAINS) in game.do("use bolt on orc")
