"""The GM is always right."""

import pytest

from logs import attack_roll
from support import Game, hero, orc


@pytest.fixture
def game():
    return Game("dnd5e", hero(initiative=90), [orc(initiative=60), orc(name="Wolf", initiative=30)])


def test_any_stat_can_be_set_and_wounds_stay(game):
    for line in ("damage 5 orc", "set orc ac 19", "set orc max hp 50", "set orc str 18", "set orc speed 10"):
        game.do(line)
    sheet = game["orc"].sheet
    assert (sheet.ac, sheet.abilities["str"], sheet.speed, game["orc"].hp) == (19, 18, 10, 45)
    assert attack_roll(success=False) in game.do("attack orc", 13)


def test_a_creature_with_only_a_name_counts_its_damage(game):
    game.do("new Masked Stranger", 10)
    game.do("damage 120 masked")
    view = game.reply.creatures[-1]
    assert (view.name, view.health, view.status) == ("Masked Stranger", "120 damage taken", "up")
    game.do("set masked hp 3")
    game.do("damage 3 masked")
    assert not game["masked"].standing


def test_a_name_that_is_taken_is_refused(game):
    assert "already" in game.refusal("rename orc to wolf")
    game.do("rename orc to Grog")
    assert game.reply.order == ["Hero", "Grog", "Wolf"]


def test_a_changed_order_holds_in_later_rounds(game):
    game.do("reorder wolf earlier")
    seen = [game.do("next") and game.reply.active for _ in range(6)]
    assert seen == ["Wolf", "Orc", "Hero"] * 2


def test_nobody_is_reordered_past_the_turn_under_way(game):
    assert "past the turn" in game.refusal("reorder orc earlier")


def test_like_monsters_are_grouped():
    game = Game("dnd5e", hero(initiative=10), orc(count=3), dice=[10, 19, 2, 1])
    game.do("group")
    assert len({step.moment for step in game.fight.steps if step.who > 0}) == 1


def test_a_map_can_be_laid_painted_and_taken_away(game):
    game.do("ground 8 by 5")
    game.do("place hero at a1")
    game.do("paint wall b1 b2 a2")
    assert game.refusal("move to c3")
    assert "stands there" in game.refusal("paint wall a1")
    game.do("ground open")
    assert game.reply.map == []


def test_show_names_a_creatures_conditions(game):
    game.do("effect prone on orc")
    assert game.do("show orc").text.startswith("Orc: 30/30 hp, prone")
