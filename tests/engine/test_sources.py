"""The same effect from two sources is two effects."""

import pytest

from logs import attack_roll
from support import Game, hero, orc

HOLD = {"name": "hold", "level": 0, "range": 60, "condition": "paralyzed", "rounds": 10, "concentration": True}
BLESS = {"name": "bless", "level": 0, "range": 30, "modifiers": ["+1d4 attack"], "rounds": 10, "concentration": True}


@pytest.mark.parametrize("rules", ["dnd5e", "dnd35", "shadowdark", "heroic2e"])
@pytest.mark.parametrize("first", [1, 2])
def test_killing_one_of_two_grapplers_leaves_the_other_hold(rules, first):
    hold = "held" if rules == "shadowdark" else "grappled"
    game = Game(rules, hero(hp=99), orc(count=2, attacks=[f"grab +30 and {hold}"], traits=["fearless"]))
    game.table.send("dice auto all")
    for name in ("orc1", "orc2"):
        while attack_roll(success=True) not in game.do(f"force {name} attack hero"):
            pass
    game.do(f"kill orc{first}")
    assert game.turn_to("hero")["hero"].has(hold)
    game.table.send("dice auto all")
    game.do("add 1 wolf")
    game.do(f"kill orc{3 - first}")
    game.do("next")
    assert not game.turn_to("hero")["hero"].has(hold)


def test_each_hold_is_escaped_apart():
    game = Game(party=hero(initiative=20), foes=orc(count=2, attacks=["grab +5 and grappled"], traits=["escape dc 10"]))
    game.do("orc1 attack hero", 15)
    game.do("orc2 attack hero", 15)
    game.do("escape", 15)
    assert game["hero"].has("grappled")
    game.do("force escape", 15)
    assert not game["hero"].has("grappled")


def test_one_casters_lost_concentration_leaves_the_others_spell():
    game = Game(party=hero(count=2, powers=[HOLD]))
    game.do("hero1 use hold on orc")
    game.do("hero2 use hold on orc")
    game.do("knockout hero2")
    assert game["orc"].has("paralyzed")
    game.do("knockout hero1")
    assert not game["orc"].has("paralyzed")


def test_the_same_bonus_from_two_casters_counts_once():
    game = Game(party=hero(count=2, powers=[BLESS]))
    game.do("hero1 use bless on hero1")
    game.do("hero2 use bless on hero1")
    game.do("force hero1 attack orc", 4, 5)
    assert game["orc"].hp == 30
