"""The conditions that AD&D spells leave. Both rulesets share them."""

import pytest

from logs import attack_roll, event
from rulewright.abilities.events import NOBODY_AFFECTED
from rulewright.engine.creature import is_dead
from support import Game, hero, orc

STRONG = {"hp": 200, "traits": ["fearless"], "attacks": ["claw +0 1"]}


def mage(*spells, **keys):
    return hero(name="Mage", level=5, casting="int", spells=list(spells), slots=[3, 3, 3], **keys)


def game(party, foes, first="mage"):
    return Game("heroic2e", party, foes, on=["dnd5e.initiative"]).turn_to(first)


def test_sleep_takes_the_weakest_first_while_its_hit_dice_last():
    foes = [orc(name="Gnoll", level=2), orc(name="Rat", level=0), orc(name="Orc"), orc(name="Bugbear", level=3)]
    table = game(mage("sleep"), foes)
    table.do("use sleep on gnoll rat orc bugbear", 1, 3)
    assert [table[name].has("asleep") for name in ("rat", "orc", "gnoll", "bugbear")] == [True, True, True, False]


@pytest.mark.parametrize("foe", [{"level": 5}, {"immune": ["asleep"]}])
def test_sleep_passes_by_the_mighty_and_the_sleepless(foe):
    assert event(NOBODY_AFFECTED) in game(mage("sleep"), orc(**foe)).do("use sleep on orc", 4, 4)


def test_a_wound_wakes_a_sleeper():
    table = game(mage("sleep"), orc(**STRONG))
    table.do("use sleep on orc", 4, 4)
    assert not table["orc"].able
    table.do("damage 1 orc")
    assert table["orc"].able


def test_haste_gives_a_second_routine_but_no_spell_and_no_third():
    table = game(mage("magic missile", effects=["hasted"]), orc(**STRONG))
    table.do("attack orc", 2)
    assert "haste gives more attacks" in table.refusal("use magic missile on orc")
    table.do("attack orc", 2)
    assert table.refusal("attack orc")


def test_a_slowed_creature_attacks_every_other_round():
    table = game(mage(effects=["slowed"], hp=200), orc(**STRONG))
    table.do("attack orc", 2)
    assert "slowed" in table.turn_to("orc").turn_to("mage").refusal("attack orc")
    assert attack_roll(target="Orc") in table.turn_to("orc").turn_to("mage").do("attack orc", 2)


def test_a_slowed_creature_has_all_its_attacks_in_the_round_that_it_attacks():
    table = game(mage(effects=["slowed"], attacks=["2 x claw 1d4"], hp=200), orc(**STRONG))
    table.do("attack orc", 2)
    assert attack_roll(target="Orc") in table.do("attack orc", 2)


def test_haste_and_slow_cancel_out():
    table = game(mage("haste", effects=["slowed"]), orc())
    table.do("use haste on mage")
    assert not table["mage"].has("hasted")
    assert not table["mage"].has("slowed")


@pytest.mark.parametrize("fate", ["slain", "petrified"])
def test_one_who_is_slain_or_turned_to_stone_is_dead(fate):
    table = game(mage(powers=[{"name": "doom", "condition": fate}]), [orc(**STRONG), orc(name="Other", **STRONG)])
    table.do("use doom on orc")
    assert is_dead(table["orc"])


def test_the_silenced_cast_no_spells():
    assert "silenced" in game(mage("sleep", effects=["silenced"]), orc()).refusal("use sleep on orc")


@pytest.mark.parametrize(("face", "stays"), [(12, True), (13, False)])
def test_dispelling_a_spell_from_two_levels_higher_needs_13(face, stays):
    witch = orc(name="Witch", level=7, casting="int", spells=["shield"], slots=[1])
    table = game(mage("dispel magic"), witch, "witch")
    table.do("use shield on witch")
    table.turn_to("mage").do("use dispel magic on witch", face)
    assert table["witch"].has("shield") is stays


@pytest.mark.parametrize(("face", "status"), [(1, "dead"), (20, "up")])
def test_a_basilisks_gaze_is_the_end_of_one_who_fails_the_save(face, status):
    victim = mage(initiative=-50, policies={"reroll": "never"})
    table = game(victim, {"creature": "basilisk", "initiative": 50}, "basilisk")
    table.do("use gaze on mage", face)
    assert table["mage"].status.value == status
