"""The steps and gifts that the examples do not reach, with scripted dice."""

from fractions import Fraction

import pytest

from logs import WITH_ADVANTAGE, check_roll, event
from rulewright import attack_odds, duel_odds, simulate
from rulewright.abilities import events
from rulewright.engine.creature import Presence, Status
from rulewright.engine.sheet import SIZES
from rulewright.files.expanding import expanded_power, expanded_riders
from rulewright.files.schema import PowerEntry
from support import EDITIONS, Game, board, encounter, hero, orc


def play(ability, party=None, foes=None, rules="dnd5e", **keys):
    """Hero has the ability `a`, and acts first."""
    party = {**(party or hero()), "traits": ["a"], "initiative": 99}
    on = keys.pop("on", ["dnd5e.initiative"] * (rules != "dnd5e"))
    return Game(rules, party, foes, on=on, ability={"a": ability}, **keys).turn_to("hero")


def used(do, *faces, foes=None, party=None, **keys):
    game = play({"range": 60, "do": do}, party, foes, **keys)
    game.do("use a on orc", *faces)
    return game


@pytest.mark.parametrize(("rules", "left"), [("dnd5e", 30), ("dnd35", 35), ("shadowdark", 30), ("heroic2e", 30)])
def test_a_lost_level_is_what_the_edition_makes_it(rules, left):
    assert used("lose 1 level", foes=orc(level=4, hp=40), rules=rules)["orc"].max_hp == left


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_last_level_and_a_score_are_lost_in_every_edition(rules):
    assert used("lose 2 levels", foes=orc(level=2), rules=rules)["orc"].status is Status.DEAD
    assert used("lose 3 dex", foes=orc(abilities={"dex": 12}), rules=rules)["orc"].score("dex") == 9


@pytest.mark.parametrize(
    ("do", "feet"),
    [
        ("be pushed 10 ft", 40),
        ("be pulled 20 ft", 10),
        ("user: teleport to target", 5),
        ("user: teleport 15 ft away", 45),
    ],
)
def test_creatures_are_moved_on_open_ground(do, feet):
    game = used(do, start=30)
    assert game.fight.space.distance(game["hero"], game["orc"]) == feet


def test_a_form_is_kept_until_its_hit_points_are_gone():
    game = used("take the form of wolf for 1 hour")
    assert (game["orc"].sheet.name, game["orc"].temp_hp) == ("Wolf", 11)
    game.do("damage 12 orc")
    assert (game["orc"].sheet.name, game["orc"].hp) == ("Orc", 29)


def test_splitting_halves_the_hit_points():
    game = used("split", 10, foes=orc(hp=31))
    small = SIZES.index("small")
    assert [(each.hp, each.max_hp, each.sheet.size) for each in game.fight.creatures[1:]] == [(15, 15, small)] * 2


def test_tactics_pick_the_attack_that_an_ability_makes_the_better():
    party = hero(attacks=["blade +5 1d8"], other_attacks=[["sting +5 1"]])
    game = play({"trigger": "hitting with sting", "affects": "target", "do": "take 20 poison damage"}, party)
    game.do("auto", 15)
    assert game["orc"].hp == 30 - 21


def test_summoning_stops_at_its_limit():
    game = play({"do": "summon 50 wolf"})
    game.table.send("dice auto all")
    assert event(events.NO_ROOM) in game.do("use a")
    assert len(game.fight.creatures) == 2 + 40


def test_one_that_leaves_for_a_time_cannot_be_reached_and_returns():
    game = used("leave the fight for 1 round")
    assert game["orc"].has("total cover")
    game.do("next")
    assert (game.reply.active, game["orc"].effects, game["orc"].presence) == ("Hero", (), Presence.HERE)


def test_one_that_flees_for_a_time_runs_from_the_user():
    game = used("flee for 1 round", start=10)
    game.do("next")
    assert game.fight.space.distance(game["hero"], game["orc"]) == 40


def test_until_hurt_ends_with_damage_and_save_ends_with_a_save():
    game = used("become paralyzed for 1 minute or until hurt")
    game.do("damage 1 orc")
    assert not game["orc"].has("paralyzed")
    game = used({"save": "DC 12 wis", "failure": "become paralyzed, save ends"}, 11)
    game.do("next", 12)
    assert not game["orc"].has("paralyzed")


def test_dispelling_ends_only_magic():
    hex_ = {"name": "hex", "level": 0, "condition": "poisoned", "range": 30, "cost": "bonus"}
    game = play({"range": 30, "do": "dispel"}, hero(powers=[hex_]), orc(effects=["prone"]))
    game.do("use hex on orc")
    game.do("use a on orc")
    assert [effect.name for effect in game["orc"].effects] == ["prone"]


def test_an_attack_gate_can_be_critical():
    game = play({"range": 30, "attack": "+5", "hit": ["take 1d6 fire damage", "become prone"]})
    game.do("use a on orc", 20, 2, 3)
    assert (game["orc"].hp, game["orc"].has("prone")) == (25, True)


def test_one_roll_of_damage_serves_all_in_an_area():
    game = play({"area": "20 ft cone", "save": "DC 12 dex half", "failure": "take 1d6 fire damage"}, foes=orc(count=2))
    game.do("use a", 11, 5, 12)
    assert (game["orc1"].hp, game["orc2"].hp) == (25, 28)


def test_a_burst_on_dying_goes_off_once():
    burst = {"trigger": "dying", "affects": "foes within 5 ft", "do": "take 3 fire damage"}
    game = Game(foes=[orc(traits=["a"]), orc(name="Grunt")], ability={"a": burst}).turn_to("hero")
    game.do("kill orc")
    game.do("remove orc")
    assert game["hero"].hp == 17


def test_a_chain_of_triggers_stops_at_its_limit():
    chain = {
        f"a{at}": {"trigger": "taking damage", "when": "damage is 1 or more", "do": "take 1 damage"} for at in range(9)
    }
    chain = {name: {**each, "once": "fight"} for name, each in chain.items()}
    game = Game(party=hero(traits=list(chain)), ability=chain).turn_to("hero")
    assert event(events.CHAIN_TOO_LONG, most=8) in game.do("damage 1 hero")


def test_a_trigger_may_use_a_power():
    zap = {"name": "zap", "damage": "4", "range": 30, "uses": 1}
    game = play({"trigger": "missing", "do": "use zap"}, hero(powers=[zap]))
    game.do("attack orc", 2)
    assert (game["orc"].hp, game["hero"].count("zap")) == (26, 0)


def test_an_aura_gives_allies_its_bearers_modifier():
    aura = {"gives": "+{cha modifier} to saves", "of": "allies within 10 ft"}
    game = Game(party=[hero(traits=["a"], abilities={"cha": 16}), hero(name="Page")], ability={"a": aura})
    assert check_roll(modifiers={"a": 3}) in game.do("save con 10 page", 5)
    assert check_roll(bonus=0) in game.do("save con 10 orc", 5)


@pytest.mark.parametrize(
    ("gives", "damage"),
    [
        ("resistance to slashing", 2),
        ("resistance 1 to physical unless magic", 3),
        ("immunity to fire or slashing", 0),
        ("vulnerability to slashing", 8),
        ("a 25% miss chance", 3),
    ],
)
def test_defenses_are_given(gives, damage):
    fight = encounter(
        party=hero(attacks=["blade +5 4 slashing"]), foes=orc(traits=["a"]), ability={"a": {"gives": gives}}
    )
    assert attack_odds(fight).mean_damage == Fraction(11, 20) * damage


@pytest.mark.parametrize(("face", "left"), [(40, 30), (41, 26)])
def test_magic_resistance_is_rolled(face, left):
    zap = {"name": "zap", "damage": "4", "range": 30, "level": 0}
    game = Game(party=hero(powers=[zap]), foes=orc(traits=["a"]), ability={"a": {"gives": "40% magic resistance"}})
    game.turn_to("hero").do("use zap on orc", face)
    assert game["orc"].hp == left


def test_immunity_to_a_condition_and_another_trait_are_given():
    gives = {"gives": ["immunity to being prone or stunned", "pack tactics"]}
    game = Game(party=[hero(traits=["a"]), hero(name="Page")], ability={"a": gives}).turn_to("hero")
    game.do("effect prone on hero")
    assert not game["hero"].has("prone")
    assert WITH_ADVANTAGE in game.do("attack orc", 2, 3)


def test_a_house_rule_may_give_everyone_something_to_use():
    rule = {"id": "breather", "cost": "bonus", "when": "is a character", "uses": 1, "do": "regain 1d6 hit points"}
    game = Game(party=hero(current_hp=5), rule=[rule]).turn_to("hero")
    game.do("use breather", 4)
    assert (game["hero"].hp, game["orc"].sheet.powers) == (9, ())


def test_tactics_heal_a_fallen_ally_with_an_ability():
    party = [hero(traits=["a"], initiative=99), hero(name="Page", current_hp=0)]
    game = Game(party=party, ability={"a": {"range": 30, "do": "regain 5 hit points"}}).turn_to("hero")
    game.table.send("dice auto all")
    game.do("auto turn")
    assert game["page"].status is Status.UP


@pytest.mark.parametrize(
    "power",
    [
        {"damage": "2 fire plus 1 cold", "save": "DC 12 dex half"},
        {"damage": "3 fire", "attack": "+6"},
        {"damage": "2", "save": "DC 13 con", "condition": "stunned", "rounds": "1"},
        {"damage": "2", "save": "DC 13 con", "tags": ["also prone"]},
        {"damage": "2", "save": "DC 13 con half", "cost": "reaction", "tags": ["aura"]},
    ],
)
def test_a_power_and_its_expansion_have_the_same_odds(power):
    keys = {"name": "zap", "range": 30, **power}
    party, foe = hero(hp=7, attacks=[], character=False), orc(hp=7, attacks=["claw +4 3"])
    short = encounter(party={**party, "powers": [keys]}, foes=foe)
    long = encounter(party={**party, "traits": ["zap"]}, foes=foe, ability={"zap": expanded_power(PowerEntry(**keys))})
    assert duel_odds(long).win == pytest.approx(duel_odds(short).win)


def test_a_rider_and_its_expansion_have_the_same_odds():
    party = hero(hp=7, attacks=["blade +5 3"], character=False)
    short = encounter(party=party, foes=orc(hp=7, attacks=["claw +4 2, DC 12 con or paralyzed for 1 round"]))
    rider = expanded_riders(short.built.entrants[1].sheet.routines[0].attacks[0])
    long = encounter(party=party, foes=orc(hp=7, attacks=["claw +4 2"], traits=["a"]), ability={"a": rider})
    assert duel_odds(long).win == pytest.approx(duel_odds(short).win)


def test_summons_do_not_count_among_the_dead_of_a_forecast():
    fight = encounter(party=hero(traits=["a"], hp=900), ability={"a": {"uses": 1, "do": "summon 3 wolf"}})
    forecast = simulate(fight, fights=20, seed=1, jobs=1)
    assert (forecast.any_death.value, len(forecast.creatures)) == (0, 2)


@pytest.mark.parametrize(
    "ability",
    [
        {"do": ["use a", "gain 1 temporary hit points"]},
        {"do": ["gain an action", "gain an action"]},
        {"do": "become this"},
        {"range": 30, "do": [{"ask": "Now?", "yes": "take 1 damage", "no": "take 2 damage"}] * 20},
    ],
    ids=["uses itself", "never ends its turn", "effects that give each other", "twenty questions"],
)
def test_what_could_go_on_for_ever_comes_to_an_end(ability):
    effects = {"this": {"gives": ["that", "+9 to attack"]}, "that": {"gives": "this"}}
    fight = encounter(party=hero(traits=["a"], attacks=[]), ability={"a": ability}, effect=effects)
    assert simulate(fight, fights=2, seed=1, jobs=1).fights == 2


def test_a_rider_and_a_power_may_have_rolled_durations():
    daze = {"name": "daze", "range": 30, "condition": "stunned", "rounds": "1d4+1"}
    party = hero(attacks=["claw +5 1, DC 30 con or paralyzed for 2d4 rounds"], powers=[daze], initiative=99)
    game = Game("dnd5e", party).turn_to("hero")
    game.do("attack orc", 15, 10, 3, 4)
    game.do("force use daze on orc", 2)
    assert [game["orc"].effect(name).left for name in ("paralyzed", "stunned")] == [7, 3]


def test_one_that_moves_through_walls_cannot_stop_in_one():
    ghost = hero(at="a1", traits=["a"])
    game = board([".#..", ".#.."], ghost, orc(at="d2"), "dnd5e", ability={"a": {"gives": "moving through walls"}})
    assert "no way" in game.refusal("move to b1")
    game.do("move to c1")
    assert game["hero"].movement == 30 - 15


def test_its_own_kind_is_summoned_and_a_shape_may_keep_the_hit_points():
    game = play({"do": ["summon 1 of its kind", "take the form of wolf keeping its hit points"]})
    game.do("use a", 10)
    assert [(each.sheet.name, each.temp_hp) for each in game.fight.side(0)] == [("Wolf", 0), ("Hero", 0)]


def test_damage_is_multiplied():
    game = play({"trigger": "about to deal damage", "do": "deal 3 times the damage"})
    game.do("attack orc", 15, 2)
    assert game["orc"].hp == 30 - 3 * (2 + 3)


BLAST = {"range": 60, "save": "DC 30 dex half", "failure": ["take 2d6 fire damage", "take 1d4 cold damage"]}


def test_a_house_rule_on_a_powers_dice_reaches_one_that_is_written_in_steps():
    rule = {"id": "flat", "trigger": "rolling power damage", "do": "deal maximum damage"}
    game = play(BLAST, foes=orc(hp=40), rule=[rule])
    game.do("use a on orc", 1)
    assert game["orc"].hp == 40 - 12 - 4


def test_damage_in_a_row_is_one_blow():
    game = play(BLAST, foes=orc(hp=40), rule=[{"id": "count", "trigger": "taking damage", "do": "gain 1 luck"}])
    game.do("use a on orc", 1, 3, 3, 2)
    assert (game["orc"].hp, game["orc"].count("luck")) == (32, 1)


def test_darts_are_shared_out_with_one_roll_for_all():
    darts = {"range": 60, "targets": 2, "volleys": 3, "do": "take 1d4+1 force damage"}
    game = play(darts, foes=orc(hp=20, count=2))
    game.do("use a on orc 1, orc 2", 3)
    assert (game["orc 1"].hp, game["orc 2"].hp) == (12, 16)


def test_what_begins_as_a_turn_ends_and_lasts_until_the_next_one_ends_outlasts_that_turn():
    ability = {
        "trigger": "end of turn",
        "when": "has attacked this turn",
        "do": "become poisoned until its next turn ends",
    }
    game = play(ability)
    game.do("attack orc", 1)
    assert game.turn_to("orc").turn_to("hero")["hero"].has("poisoned")
    assert not game.turn_to("orc")["hero"].has("poisoned")
