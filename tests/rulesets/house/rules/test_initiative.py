import pytest

from logs import Log, attack_roll, event
from rulewright import Table, duel_odds
from rulewright.engine.events import ROUND_BEGINS
from rulewright.lab.drivers.trials import Trials
from rulewright.wording import entries
from support import EDITIONS, Game, encounter, hero, orc

SIDE, GROUP = ["house.initiative.side"], ["house.initiative.group"]
PAIR = [hero(), hero(name="Ally")]


def test_a_side_rolls_once_with_no_modifier_and_again_on_a_tie():
    game = Game("dnd5e", hero(initiative=9), orc(count=2), on=SIDE, dice=[7, 7, 8])
    assert game.reply.order == ["Orc 1", "Orc 2", "Hero"]


def test_the_party_picks_its_order_anew_each_round():
    game = Game("dnd5e", PAIR, on=SIDE, dice=[12, 3])
    assert game.question.options == ["Hero", "Ally"]
    game.do("ally")
    actors = [game.reply.active]
    for line in ("next", "next", "next", "hero"):
        game.do(line)
        actors.append(game.reply.active)
    assert actors == ["Ally", "Hero", "Orc", None, "Hero"]


def test_sides_are_even_in_a_mirror_duel():
    twin = {"hp": 1, "attacks": ["blade +4 5"]}
    assert duel_odds(encounter("dnd5e", hero(**twin, initiative=9), orc(**twin), on=SIDE)).win == pytest.approx(0.5)


def test_monsters_of_one_name_share_a_roll_and_characters_do_not():
    foes = [orc(count=3, initiative=2), orc(name="Wolf", count=2)]
    game = Game("dnd5e", hero(count=2), foes, on=GROUP, dice=[20, 10, 8, 10])
    assert game.reply.order == ["Hero 1", "Orc 1", "Orc 2", "Orc 3", "Hero 2", "Wolf 1", "Wolf 2"]


def test_a_newcomer_takes_its_groups_count():
    game = Game("dnd5e", hero(), {"creature": "goblin", "count": 2}, on=GROUP, dice=[20, 3])
    game.table.send("add 1 goblin")
    assert len(game.table.reply().order) == 4
    assert game.table.reply().question is None


@pytest.mark.parametrize("on", [SIDE, GROUP])
def test_the_surprised_lose_the_first_round(on):
    game = Game("dnd5e", hero(), orc(), on=on, surprised="party", dice=[20, 1])
    assert (game.reply.round, game.reply.active) == (1, "Orc")
    game.do("next")
    assert (game.reply.round, game.reply.active) == (2, "Hero")


@pytest.mark.parametrize("host", EDITIONS)
@pytest.mark.parametrize("on", [SIDE, GROUP, [*SIDE, "shadowdark.base.mode.chaos"]])
def test_everyone_attacks_once_a_round_in_every_edition(host, on):
    sturdy = {"hp": 40, "attacks": ["poke +0 1"], "ac": 10, "traits": ["fearless"]}
    log = []
    Trials(encounter(host, hero(count=2, **sturdy), orc(count=2, **sturdy), on=on).built, 1).run(0, log)
    log = Log(entries(log))
    second = Log(log.entries[log.index(event(ROUND_BEGINS, number=2)) : log.index(event(ROUND_BEGINS, number=3))])
    attackers = [roll["actor"] for roll in second.all(attack_roll())]
    assert sorted(attackers) == ["Hero 1", "Hero 2", "Orc 1", "Orc 2"]


def test_a_side_rolls_a_d20():
    table = Table(encounter("dnd5e", on=SIDE), real_dice="all")
    assert "d20" in table.reply().question.text
