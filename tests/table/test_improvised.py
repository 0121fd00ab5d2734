import pytest

from logs import event
from rulewright.engine.events import USES_POWER
from support import EDITIONS, Game, hero, orc


def caster(rules="dnd5e"):
    return Game(rules, hero(slots=[1, 1], current_hp=10), orc(count=2)).turn_to("hero")


def test_a_spell_on_no_sheet_spends_its_slot_and_takes_the_gms_stats():
    game = caster()
    game.do("cast hail level 2 on orc1 orc2, DC 15 dex half, 2d8 cold, prone for 2 rounds", 4, 5, 14, 15)
    assert [(game[name].hp, game[name].has("prone")) for name in ("orc1", "orc2")] == [(21, True), (26, False)]
    assert "uses are spent" in game.refusal("cast sleet level 2")


def test_it_may_heal_or_only_last():
    game = caster()
    game.do("cast balm level 1, heal 1d8+1", 4)
    game.do("force cast glow level 2 on orc1 for 3 rounds")
    assert (game["hero"].hp, game["orc1"].effect("glow").left) == (15, 3)


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_ruleset_takes_it(rules):
    game = caster(rules)
    game.table.send("dice auto all")
    assert event(USES_POWER, actor="Hero", spell=True, power="hail", targets=["Orc 1"]) in game.do(
        "force cast hail level 1 on orc1, 1d8 cold"
    )


def test_without_its_level_the_stats_are_asked_for():
    assert "level 4 on" in caster().refusal("cast hail on orc1")
