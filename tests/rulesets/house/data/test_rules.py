"""The house rules that come with the program. The criticals and the initiatives have files of their own."""

from fractions import Fraction

import pytest

from logs import attack_roll, modified_by
from rulewright import InputError, attack_odds, duel_odds, dying_odds
from rulewright.engine.creature import Status
from rulewright.engine.downtime import MINUTES
from rulewright.files.proposals import Proposal
from rulewright.lab.drivers.trials import Trials
from rulewright.rulesets.house.ruleset import LIBRARY, TABLES
from rulewright.rulesets.house.secrets import secret_tallies
from rulewright.wording import entries
from support import EDITIONS, Game, board, encounter, hero, orc

POTION = {"name": "potion of healing", "heal": "2d4+2", "range": 0, "uses": 1}
BLAST = {"name": "blast", "damage": "3d6 fire", "save": "DC 12 dex half", "range": 30}


def target(host, **keys):
    return orc(ac=5 if host == "revised1e" else 15, **keys)


def test_at_least_eight_are_written_in_toml_and_pass_the_checks_that_a_users_would():
    assert len(Proposal({"rule": TABLES, **LIBRARY.data}).in_words()) >= 8


@pytest.mark.parametrize("host", EDITIONS)
@pytest.mark.parametrize(("rule", "hit"), [("plus-2", Fraction(13, 20)), ("advantage", 1 - Fraction(9, 20) ** 2)])
def test_flanking_helps_once_in_every_edition(host, rule, hit):
    on = [f"house.flanking.{rule}"]
    assert attack_odds(encounter(host, foes=target(host, effects=["flanked"]), on=on)).hit == hit
    assert attack_odds(encounter(host, foes=target(host), on=on)).hit == Fraction(11, 20)


def test_flanking_on_a_map_needs_an_ally_opposite():
    party = [hero(at="a1"), hero(name="Ally", at="c1")]
    game = board(["...", "..."], party, orc(at="b1"), "dnd5e", on=["house.flanking.plus-2"])
    assert attack_roll(modifiers={"flanking": 2}) in game.do("attack orc", 2)
    party[1]["at"] = "b2"
    game = board(["...", "..."], party, orc(at="b1"), "dnd5e", on=["house.flanking.plus-2"])
    assert attack_roll(modifiers="flanking") not in game.do("attack orc", 2)


def test_the_editions_own_flanking_returns_when_the_house_rule_goes():
    fight = encounter("dnd35", foes=orc(effects=["flanked"]), on=["house.flanking.advantage"])
    assert attack_odds(fight.switch(off=["house.flanking.advantage"])).hit == Fraction(13, 20)


def test_the_two_flankings_conflict():
    with pytest.raises(InputError, match="conflicts with"):
        encounter(on=["house.flanking.plus-2", "house.flanking.advantage"])


def test_each_drop_brings_a_level_of_5e_exhaustion():
    game = Game("dnd5e", [hero(), hero(name="Ally")], on=["house.exhaustion-on-dropping"])
    for line in ("damage hero 20", "heal hero 5", "damage hero 5", "damage hero 1", "damage orc 30"):
        game.table.send(line)
    assert game["hero"].has("exhaustion 2")
    assert not game["orc"].has("exhaustion 1")


def test_elsewhere_exhaustion_is_minus_one_on_a_d20_until_a_rest():
    game = Game("shadowdark", [hero(), hero(name="Ally")], on=["house.exhaustion-on-dropping"]).turn_to("ally")
    for line in ("damage hero 20", "heal hero 5") * 2:
        game.do(line)
    assert attack_roll(modifiers={"exhaustion 2": -2}) in game.do("force hero attack orc", 2)
    game.do("camp")
    game.table.send("dice auto all")
    game.table.send("rest")
    assert not game["hero"].has("exhaustion 2")


def test_a_35_character_that_is_only_disabled_has_not_dropped():
    game = Game("dnd35", [hero(), hero(name="Ally")], on=["house.exhaustion-on-dropping"]).turn_to("ally")
    game.do("damage hero 20")
    assert not game["hero"].has("exhaustion 1")
    game.do("damage hero 1")
    assert game["hero"].has("exhaustion 1")


def test_a_potion_leaves_the_action_free():
    drinker = hero(powers=[POTION], current_hp=5)
    game = Game("dnd5e", drinker, on=["house.potions-as-bonus-action"]).turn_to("hero")
    game.do("use potion of healing", 1, 1)
    assert attack_roll(success=False) in game.do("attack orc", 2)
    game = Game("dnd5e", drinker).turn_to("hero")
    game.do("use potion of healing", 1, 1)
    assert "no action left" in game.refusal("attack orc")


def test_monsters_deal_average_damage_but_roll_their_criticals():
    game = Game("dnd5e", hero(hp=100), orc(powers=[BLAST]), on=["house.average-monster-damage"]).turn_to("orc")
    game.do("attack hero", 15)
    assert game["hero"].hp == 100 - 5
    game.do("force attack hero", 20, 6, 6)
    assert game["hero"].hp == 95 - 14
    game.do("force use blast on hero", 1)
    assert game["hero"].hp == 81 - 10
    game.do("force hero attack orc", 15, 8)
    assert game["orc"].hp == 30 - 11


@pytest.mark.parametrize("host", EDITIONS)
def test_any_hit_drops_a_minion(host):
    fight = encounter(host, foes=target(host, traits=["minion"]), on=["house.minions"])
    assert attack_odds(fight).drop == Fraction(11, 20)
    assert fight.ignored() == []
    assert fight.switch(off=["house.minions"]).ignored() == ["Orc: minion"]


def test_a_minion_that_saves_takes_nothing():
    foes = [orc(traits=["minion"]), orc(name="Boss")]
    game = Game("dnd5e", hero(powers=[BLAST]), foes, on=["house.minions"]).turn_to("hero")
    game.do("use blast on orc", 2, 2, 2, 15)
    game.do("force use blast on boss", 2, 2, 2, 15)
    assert (game["orc"].hp, game["boss"].hp) == (1, 27)


def test_the_escalation_die_rises_to_six_for_characters_alone():
    game = Game("dnd5e", on=["house.escalation-die"])
    for bonus in (0, 1, 2, 3, 4, 5, 6, 6):
        log = game.turn_to("hero").do("attack orc", 1)
        assert (f"+{bonus} escalation die" in log.text) == bool(bonus)
        assert modified_by("escalation") not in game.do("force orc attack hero", 1)
        game.do("next")


def test_an_exact_duel_follows_the_escalation_die_from_round_to_round():
    one = hero(ac=15, hp=1, initiative=99, attacks=["blade +0 5"])
    other = orc(ac=15, hp=1, character=False, attacks=["claw +0 5"])
    hits = [(6 + die) / 20 for die in range(7)]
    win = hits[6] / (1 - (1 - hits[6]) * 0.7)
    for hit in reversed(hits[:6]):
        win = hit + (1 - hit) * 0.7 * win
    assert duel_odds(encounter("dnd5e", one, other, on=["house.escalation-die"])).win == pytest.approx(win)


def test_a_secret_death_save_and_its_count_are_marked():
    game = Game("dnd5e", [hero(), hero(name="Ally")], on=["house.secret-death-saves"]).turn_to("ally")
    assert "\nHero is unconscious and dying" in game.do("damage hero 20").text
    game.table.script.extend([5, 1])
    lines = [line for _ in range(6) for line in game.table.send("next").log]
    assert game["hero"].status is Status.DEAD
    assert [line.startswith("(secret) ") for line in lines if "death save" in line] == [True] * 4
    assert "Hero dies" in lines
    assert {"death saves made", "death saves failed"} <= secret_tallies(game.fight.rules)


@pytest.mark.parametrize("dying", EDITIONS)
def test_secrecy_hides_any_dying_rules_rolls_and_changes_no_odds(dying):
    fight = encounter("dnd5e", hero(count=2, hp=8), orc(count=2), on=[f"{dying}.dying"])
    secret = fight.switch(on=["house.secret-death-saves"])
    assert dying_odds(secret) == dying_odds(fight)
    plain, marked = [], []
    for number in range(10):
        Trials(fight.built, 1).run(number, plain)
        Trials(secret.built, 1).run(number, marked)
    plain, marked = entries(plain), entries(marked)
    assert [entry.text for entry in marked] == [entry.text for entry in plain]
    rolls = ("death save", "death timer", "to rise", "to stabilize", "system shock", "death check", "bleeds")
    assert {entry.secret for entry in marked if any(roll in entry.text for roll in rolls)} <= {True}
    assert any(entry.secret for entry in marked)
    assert not any(entry.secret for entry in (*plain, *(each for each in marked if each.type == "dies")))
    assert not secret_tallies(fight.built.rules)


def test_a_last_stand_is_asked_for_once_a_day_and_leaves_a_scar():
    game = Game(party=hero(abilities={"dex": 14}), on=["house.last-stand"]).turn_to("hero")
    game.do("damage 25 hero")
    game.do("yes", 5)
    assert (game["hero"].hp, game["hero"].score("dex")) == (1, 13)
    game.do("damage 1 hero")
    assert not game["hero"].standing


def test_a_second_chance_is_the_roll_that_counts():
    game = Game(party=hero(attacks=["2 x blade +5 1d8+3"]), on=["house.second-chance"]).turn_to("hero")
    game.do("attack orc", 2)
    game.do("yes", 15, 4)
    game.do("attack orc", 2)
    assert (game["orc"].hp, game.question) == (23, None)


@pytest.mark.parametrize(("faces", "hp", "prone"), [((2,), 20, False), ((5,), 20, True), ((6, 15, 1), 17, False)])
def test_a_fumble_goes_by_its_table(faces, hp, prone):
    game = Game(on=["house.fumbles"]).turn_to("hero")
    game.do("attack orc", 1, *faces)
    assert (game["hero"].hp, game["hero"].has("prone")) == (hp, prone)


def test_a_riposte_is_a_reaction():
    game = Game(party=hero(attacks=["2 x blade +0 1d8"]), on=["house.riposte"]).turn_to("hero")
    game.do("attack orc", 5)
    game.do("yes", 15, 1)
    game.do("attack orc", 5)
    assert (game["hero"].hp, game.question) == (17, None)


@pytest.mark.parametrize("host", EDITIONS)
def test_gritty_rests_take_a_night_and_a_week(host):
    game = Game(host, foes=[], on=["house.gritty-rests"])
    game.table.send("dice auto all")
    game.do("rest short")
    game.do("rest")
    assert game.fight.get(MINUTES) == (8 + 7 * 24) * 60


def test_breath_comes_back_on_the_third_turn_with_no_roll():
    breath = {"name": "breath", "damage": "1", "area": "15 ft cone", "recharge": 5}
    game = Game(party=hero(powers=[breath]), on=["house.recharge-on-a-count"]).turn_to("hero")
    game.do("use breath")
    ready = []
    for _ in range(3):
        game.do("next")
        game.do("next")
        ready.append(game["hero"].count("breath"))
    assert ready == [0, 0, 1]


def test_whoever_acts_picks_who_is_next_and_the_last_opens_the_next_round():
    party = [hero(initiative=90), hero(name="Page", initiative=0)]
    game = Game(party=party, foes=orc(initiative=50), on=["house.popcorn-initiative"])
    game.do("next")
    game.do("Page")
    assert game.reply.active == "Page"
    game.do("next")
    game.do("next")
    game.do("Orc")
    assert (game.reply.active, game.fight.round) == ("Orc", 2)
