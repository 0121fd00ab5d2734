import pytest
from rulesets.dnd5e.arena import ally, automatic, brute, next_turn, playing

from logs import event
from rulewright.abilities.events import EXTRA_DAMAGE
from rulewright.engine.events import USES_POWER
from support import orc

rule = pytest.mark.rule


def test_a_healer_raises_the_fallen_with_a_word_and_still_acts():
    game = playing("cleric 3", allies=[ally()], tallies={"channel divinity": 0})
    game.do("damage 20 ally")
    log = automatic(game)
    assert log.index(event(USES_POWER, power="healing word", targets="Ally")) == 0


def test_an_area_goes_on_a_group_and_a_cantrip_on_the_last_weak_foe():
    assert event(USES_POWER, spell=True, power="fireball") in automatic(playing("wizard 5", foes=orc(count=4)))
    assert event(USES_POWER, spell=True, power="fire bolt") in automatic(playing("wizard 5", foes=orc(hp=5)))


def test_control_goes_on_the_strongest_foe():
    foes = [brute(), brute(name="Champion", attacks=["3 x axe +8 2d6+5"])]
    assert event(USES_POWER, power="hold person", targets=["Champion"]) in automatic(
        playing("cleric 3", spells=["hold person"], foes=foes)
    )


def test_concentration_is_not_thrown_away():
    game = playing("cleric 5", foes=brute(count=4), allies=[ally()])
    game.do("cast bless on hero ally")
    assert event(USES_POWER, power="spirit guardians") not in automatic(next_turn(game))
    assert game["ally"].has("bless")


def test_the_entranced_are_left_for_last():
    game = playing("bard 5", foes=[brute(), brute(name="Gnoll")], allies=[ally()])
    game.do("cast hypnotic pattern on orc gnoll", 2, 19)
    automatic(next_turn(game))
    automatic(game.turn_to("ally"))
    assert game["orc"].has("entranced")


def test_a_cleric_turns_a_crowd_of_undead():
    assert event(USES_POWER, power="turn undead") in automatic(
        playing("cleric 5", foes={"creature": "zombie", "count": 8})
    )


@pytest.mark.parametrize(("spend", "smites"), [("save", False), ("normal", True)])
def test_a_thrifty_paladin_keeps_its_slots_for_critical_hits(spend, smites):
    game = playing("paladin 2", spend=spend, policies={"divine-smite": "advised"})
    assert (event(EXTRA_DAMAGE, rule="divine smite") in game.do("attack orc", 15, 1, *[1, 1] * smites)) == smites
