import pytest
from rulesets.dnd5e.arena import ally, automatic, brute, lost, next_turn, playing, rested

from logs import attack_roll, check_roll, event
from rulewright.abilities.events import EXTRA_DAMAGE
from rulewright.engine.events import DAMAGE_ROLLED

rule = pytest.mark.rule

BLAST = {"name": "blast", "damage": "21 fire", "save": "DC 20 dex half"}


@rule("dnd5e.base.class.sneak-attack")
@pytest.mark.parametrize(("level", "dice"), [(1, 1), (2, 1), (5, 3), (20, 10)])
def test_sneak_attack_adds_a_d6_for_every_two_levels(level, dice):
    log = playing(f"rogue {level}", allies=[ally()]).do("attack orc", 15, 1, *[1] * dice)
    assert event(DAMAGE_ROLLED, dice=f"{dice}d6") in log


@rule("dnd5e.base.class.sneak-attack")
def test_sneak_attack_needs_advantage_or_an_active_ally_by_the_target():
    game = playing("rogue 1", allies=[ally(effects=["stunned"])])
    assert event(EXTRA_DAMAGE, rule="sneak attack") not in game.do("attack orc", 15, 1)
    next_turn(game).do("effect restrained on orc")
    assert event(EXTRA_DAMAGE, rule="sneak attack") in game.do("attack orc", 15, 15, 1, 1)


@rule("dnd5e.base.class.sneak-attack")
def test_sneak_attack_comes_once_in_anyones_turn_and_may_be_held_back():
    game = playing("rogue 1", allies=[ally()], weapons=["3 x rapier"], policies={"sneak-attack": "ask"})
    game.do("attack orc", 15)
    assert event(EXTRA_DAMAGE, rule="sneak attack") not in game.do("no", 1)
    game.do("policy hero sneak-attack always")
    assert event(EXTRA_DAMAGE, rule="sneak attack") in game.do("attack orc", 15, 1, 1)
    assert event(EXTRA_DAMAGE, rule="sneak attack") not in game.do("attack orc", 15, 1)
    assert event(EXTRA_DAMAGE, rule="sneak attack") in next_turn(game, "orc").do("hero attack orc", 15, 1, 1)


@rule("dnd5e.base.class.cunning-action")
def test_a_rogue_dashes_disengages_or_hides_as_a_bonus_action():
    game = playing("rogue 2", start=30, effects=["half cover"])
    game.do("bonus dash")
    assert (game["hero"].movement, game["hero"].actions) == (60, 1)
    assert "no bonus action" in game.refusal("bonus disengage")
    next_turn(game).do("bonus disengage")
    assert game["hero"].has("disengaged")
    next_turn(game).do("bonus hide", 15)
    assert game["hero"].has("hidden")
    assert playing("rogue 1").refusal("bonus dash")


@rule("dnd5e.base.class.uncanny-dodge")
def test_uncanny_dodge_halves_one_hit_for_the_reaction():
    game = playing("rogue 5")
    game.do("orc attack hero", 19, 5)
    game.do("yes")
    assert lost(game, "hero") == 3
    game.do("orc attack hero", 19, 5)
    assert lost(game, "hero") == 3 + 7


@rule("dnd5e.base.class.uncanny-dodge")
def test_uncanny_dodge_needs_an_attacker_that_is_seen():
    game = playing("rogue 5", foes=brute(effects=["invisible"]))
    game.do("orc attack hero", 19, 19, 5)
    assert lost(game, "hero") == 7


@rule("dnd5e.base.class.evasion")
@pytest.mark.parametrize(
    ("creature", "save", "face", "damage"),
    [("rogue 7", "dex", 19, 0), ("monk 7", "dex", 2, 10), ("monk 6", "dex", 2, 21), ("rogue 7", "con", 19, 10)],
)
def test_evasion_makes_a_dexterity_save_none_or_half(creature, save, face, damage):
    game = playing(creature, foes=brute(powers=[BLAST | {"save": f"DC 20 {save} half"}]))
    game.do("orc use blast on hero", face)
    assert lost(game, "hero") == damage


@rule("dnd5e.base.class.ki")
def test_a_flurry_is_two_unarmed_strikes_for_1_ki_after_the_attack_action():
    game = playing("monk 2", foes=[brute(), brute(name="Gnoll")])
    assert "Attack action first" in game.refusal("flurry orc")
    game.do("attack orc", 2)
    game.do("flurry orc", 15, 4)
    game.do("flurry gnoll", 15, 2)
    assert (lost(game), lost(game, "gnoll"), game["hero"].count("ki")) == (4 + 3, 2 + 3, 1)
    assert "no bonus action" in game.refusal("flurry orc")
    assert rested(game, "rest short").count("ki") == 2


@rule("dnd5e.base.class.ki")
@pytest.mark.parametrize(("level", "die"), [(1, 4), (5, 6), (11, 8), (17, 10)])
def test_a_monk_with_no_ki_still_has_one_bonus_strike_of_its_die(level, die):
    game = playing(f"monk {level}", tallies={"ki": 0})
    game.do("attack orc", 1)
    assert game.refusal("flurry orc")
    assert event(DAMAGE_ROLLED, dice=f"1d{die}") in game.do("strike orc", 15, 1)


@rule("dnd5e.base.class.ki")
def test_a_stunning_strike_lasts_through_the_monks_next_turn():
    game = playing("monk 5")
    game.do("attack orc", 15, 1)
    assert check_roll(dc=13, success=False) in game.do("yes", 12)
    assert game["hero"].count("ki") == 4
    assert next_turn(game)["orc"].has("stunned")
    game.do("next")
    assert not game["orc"].has("stunned")


def test_tactics_spend_a_monks_last_ki_on_a_flurry():
    game = playing("monk 2", tallies={"ki": 1}, spend="all")
    assert automatic(game).count(attack_roll(actor="Hero")) == 3
