import pytest

from logs import WITH_AN_EDGE, attack_roll, event
from rulewright.rulesets.shadowdark.rules import events
from support import Game, hero, orc

rule = pytest.mark.rule
SEATS = [hero(name=name) for name in ("Ann", "Bo", "Cy")]


def table(*dice, party=SEATS, **keys):
    return Game("shadowdark", party=party, dice=dice or None, **keys)


def turns(game, count):
    taken = [game.reply.active]
    for _ in range(count - 1):
        game.do("next")
        taken.append(game.reply.active)
    return taken


@rule("shadowdark.initiative.roll", "shadowdark.initiative.clockwise")
def test_the_top_total_starts_and_play_goes_round_the_table_for_the_whole_fight():
    assert turns(table(17, 4, 9, 19, gm_seat=3), 8) == ["Cy", "Ann", "Bo", "Orc"] * 2


@rule("shadowdark.initiative.descending")
def test_under_the_option_turns_go_by_total():
    assert turns(table(17, 4, 9, 19, gm_seat=3, on=["shadowdark.initiative.descending"]), 8) == [
        *("Cy", "Ann", "Orc", "Bo") * 2
    ]


@rule("shadowdark.initiative.roll")
def test_initiative_is_a_dexterity_check_in_which_only_the_total_counts():
    party = [hero(name="Ann"), hero(name="Bo", abilities={"dex": 20})]
    assert table(20, 17, 1, party=party).reply.order == ["Bo", "Orc", "Ann"]
    assert table(20, 15, 1, party=party).reply.order == ["Ann", "Bo", "Orc"]


@rule("shadowdark.initiative.gm")
def test_the_gm_rolls_once_with_the_best_dexterity_and_all_monsters_act_together():
    foes = [orc(name=name, abilities={"dex": score}) for name, score in (("Ash", 8), ("Elm", 12), ("Oak", 16))]
    game = table(12, 1, 2, 10, foes=foes)
    assert event(events.GM_INITIATIVE_ROLLED, total=13) in game.log
    assert turns(game, 6) == ["Ash", "Elm", "Oak", "Ann", "Bo", "Cy"]


@rule("shadowdark.initiative.clockwise")
def test_those_tied_for_the_top_roll_again_until_one_leads():
    assert table(15, 15, 15, 3, *(2, 9, 9), *(4, 4), *(1, 8)).reply.order == ["Cy", "Orc", "Ann", "Bo"]


def test_monsters_that_arrive_late_act_on_the_gms_turn():
    game = table(1, 2, 20, 3)
    game.do("add 1 ogre")
    assert [name.lower()[:3] for name in turns(game, 9)[4:]] == ["cy", "orc", "ogr", "ann", "bo"]


@rule("shadowdark.base.mode.chaos")
def test_in_chaos_mode_every_round_has_new_initiative():
    game = table(20, 1, party=hero(), on=["shadowdark.base.mode.chaos"])
    game.do("next")
    game.do("next", 1, 20)
    assert game.reply.order == ["Orc", "Hero"]


@rule("shadowdark.surprise.determine")
def test_the_gm_says_who_is_unaware():
    game = table(party=[hero(name="Ann", surprised=True), hero(name="Bo")])
    game.do("call surprise.determine Ann is asleep")
    assert game.fight.rulings == (("shadowdark.surprise.determine", "Ann is asleep"),)
    assert (game.reply.round, game.reply.active) == (0, "Orc")


@rule("shadowdark.surprise.turn", "shadowdark.initiative.roll")
def test_each_surpriser_has_one_whole_turn_from_the_gms_left_before_initiative():
    game = table(surprised="foes", foes=[orc(name="Ash"), orc(name="Elm")], gm_seat=3, start=35)
    game.do("move to ash")
    game.do("attack ash", 2, 3)
    assert turns(game, 3) == ["Cy", "Ann", "Bo"]
    game.do("next", 1, 2, 20, 3)
    assert (game.reply.round, game.reply.active) == (1, "Ash")


@rule("shadowdark.base.surprise-advantage")
def test_the_surprised_are_attacked_with_advantage_until_initiative():
    game = table(party=SEATS[:2], surprised="foes")
    assert attack_roll(success=True) in game.do("attack orc", 2, 15, 1)
    game.do("next")
    assert attack_roll(success=True) in game.do("attack orc", 2, 15, 1)
    game.do("next", 20, 1, 1)
    assert WITH_AN_EDGE not in game.do("attack orc", 2)
