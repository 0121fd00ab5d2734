import pytest
from rulesets.dnd5e.arena import ally, automatic, brute, lost, next_turn, playing

from logs import WITH_AN_EDGE, attack_roll, event
from rulewright.engine.events import DAMAGE_ROLLED, MOVES, UNAFFECTED, USES_POWER
from rulewright.rulesets.common.rules.events import APPLIES, FALLS_UNCONSCIOUS
from support import orc

rule = pytest.mark.rule


def knowing(*spells, **keys):
    """Spell attack +5, save DC 13, and a slot of each level."""
    return playing("wizard 1", spells=spells, slots=[1] * 9, hp=50, **keys)


def test_sleep_takes_the_weakest_first_until_they_are_hurt_or_shaken():
    foes = [orc(name="Ann", hp=12), orc(name="Bo", hp=5), orc(name="Cy", hp=9), orc(name="Di", hp=1, type="undead")]
    game = knowing("sleep", foes=foes)
    game.do("cast sleep on foes", 5, 5, 5, 5, 5)
    assert [game[name].has("unconscious") for name in ("ann", "bo", "cy", "di")] == [False, True, True, False]
    game.do("damage 1 bo")
    game.do("ann wake cy")
    assert [(game[name].able, game[name].has("prone")) for name in ("bo", "cy")] == [(True, True)] * 2


def test_hold_person_takes_only_humanoids():
    assert event(UNAFFECTED) in knowing("hold person", foes=brute(type="giant")).do("cast hold person on orc")


def test_a_creature_breaks_out_of_a_snare_of_ones_own_with_a_strength_check():
    vines = {"name": "vines", "level": 1, "range": 30, "save": "dex", "condition": "restrained", "special": "snare"}
    game = knowing("shield", powers=[vines])
    game.do("cast vines on orc", 2)
    next_turn(game, "orc").do("break free", 12)
    assert game["orc"].has("restrained")
    next_turn(game, "orc").do("break free", 13)
    assert not game["orc"].has("restrained")


def test_a_spiritual_weapon_strikes_again_for_a_bonus_action_and_no_slot():
    game = knowing("spiritual weapon", "magic missile")
    assert "not in force" in game.refusal("use spiritual weapon again on orc")
    game.do("cast spiritual weapon level 4 on orc", 15, 1, 1)
    next_turn(game).do("use spiritual weapon again on orc", 15, 2, 2)
    assert lost(game) == (2 + 3) + (4 + 3)
    assert game["hero"].count("level 2 slots") == 1
    assert event(USES_POWER, spell=True, power="magic missile") in game.do("cast magic missile on orc", 1)


def test_spirit_guardians_strike_a_foe_that_comes_near_or_starts_its_turn_there():
    game = knowing("spirit guardians", start=30)
    game.do("cast spirit guardians")
    next_turn(game, "orc").do("move to hero", 2, 4, 4, 4)
    assert lost(game) == 12
    next_turn(game).do("next", 19, 4, 4, 4)
    assert (lost(game), game["orc"].movement) == (18, 15)


def test_haste_gives_speed_armor_and_one_attack_and_then_costs_a_turn():
    game = knowing("haste", allies=[ally()])
    game.do("cast haste on ally")
    next_turn(game, "ally").do("attack orc", 2)
    assert game["ally"].movement == 60
    game.do("haste attack orc", 2)
    assert "has used the action" in game.refusal("haste dash")
    assert attack_roll(dc=17) in game.do("orc attack ally", 2)
    next_turn(game).do("damage 2 hero", 1)
    for _ in range(2):
        game.do("next")
        assert game.fight.active != game["ally"].index
    assert game.turn_to("ally")["ally"].movement == 30


def test_hunters_mark_adds_a_d6_to_weapon_hits_on_its_bearer_and_moves_when_that_falls():
    game = playing("ranger 2", foes=[brute(), brute(name="Gnoll")], weapons=["3 x longbow"])
    game.do("cast hunter's mark on orc")
    game.do("attack orc", 15, 1, 6)
    game.do("attack gnoll", 15, 1)
    assert (lost(game), lost(game, "gnoll")) == (10, 4)
    assert "has fallen" in next_turn(game).refusal("use hunter's mark again on gnoll")
    game.do("kill orc")
    game.do("use hunter's mark again on gnoll")
    assert event(APPLIES, feature="hunter's mark") in game.do("attack gnoll", 15, 1, 6)
    assert game["hero"].count("level 1 slots") == 1


def test_a_rider_of_ones_own_may_ride_on_spells_too():
    curse = {"name": "curse", "level": 1, "cost": "bonus", "range": 90, "damage": "1d6 necrotic", "special": "mark"}
    game = playing("warlock 1", powers=[curse | {"condition": "curse", "tags": ["any attack"]}])
    game.do("cast curse on orc")
    assert event(DAMAGE_ROLLED, total=6, type="necrotic") in game.do("cast eldritch blast on orc", 15, 1, 6)


def test_a_guiding_bolt_gives_advantage_to_the_next_attack_alone():
    game = knowing("guiding bolt", allies=[ally()])
    game.do("cast guiding bolt on orc", 15, 1, 1, 1, 1)
    assert attack_roll(advantage="target illuminated") in game.do("ally attack orc", 2, 3)
    assert WITH_AN_EDGE not in game.do("ally attack orc", 2)


def test_vicious_mockery_hinders_one_attack():
    game = knowing("vicious mockery")
    game.do("cast vicious mockery on orc", 1, 2)
    assert attack_roll(disadvantage="mocked") in game.do("orc attack hero", 2, 3)
    assert WITH_AN_EDGE not in game.do("orc attack hero", 2)


def test_a_slowed_creature_has_half_speed_one_attack_and_no_reaction():
    game = knowing("slow", foes=brute(attacks=["2 x claw +4 1d6"]))
    game.do("cast slow on orc", 2)
    next_turn(game, "orc").do("attack hero", 2)
    assert (game["orc"].movement, game["orc"].reactions_used) == (15, 1)
    assert "one attack" in game.refusal("attack hero")


def test_chill_touch_stops_healing_and_ray_of_frost_slows():
    game = knowing("chill touch", "ray of frost")
    game.do("cast chill touch on orc", 15, 5)
    game.do("heal 5 orc")
    assert lost(game) == 5
    next_turn(game).do("cast ray of frost on orc", 15, 1)
    assert next_turn(game, "orc")["orc"].movement == 20


def test_hideous_laughter_allows_a_save_with_advantage_when_hurt():
    game = knowing("hideous laughter")
    game.do("cast hideous laughter on orc", 2)
    assert (game["orc"].able, game["orc"].has("prone")) == (False, True)
    game.do("damage 1 orc", 2, 13)
    assert game["orc"].able


def test_a_banished_creature_is_out_of_reach_until_concentration_breaks():
    game = knowing("banishment", allies=[ally()])
    game.do("cast banishment on orc", 2)
    assert "total cover" in game.refusal("ally attack orc")
    game.do("damage 2 hero", 1)
    assert game["orc"].effects == ()


def test_stoneskin_resists_weapons():
    game = knowing("stoneskin", allies=[ally()])
    game.do("cast stoneskin on ally")
    game.do("orc attack ally", 15, 5)
    assert lost(game, "ally") == 3


@pytest.mark.parametrize(
    ("spell", "hp", "able"), [("kill", 100, False), ("kill", 101, True), ("stun", 150, False), ("stun", 151, True)]
)
def test_a_power_word_goes_by_hit_points_and_allows_no_save(spell, hp, able):
    game = knowing(f"power word {spell}", foes=brute(hp=hp))
    game.do(f"cast power word {spell} on orc")
    assert game["orc"].able == able


def test_spare_the_dying_stabilizes():
    game = knowing("spare the dying", allies=[ally()])
    game.do("damage 20 ally")
    assert event(FALLS_UNCONSCIOUS, status="stable") in game.do("cast spare the dying on ally")


def test_the_lethargy_after_haste_costs_one_turn_and_no_more():
    game = knowing("haste", allies=[ally()])
    game.do("cast haste on ally")
    game.do("damage 2 hero", 1)
    assert game["ally"].has("lethargic")
    assert not next_turn(game)["ally"].has("lethargic")


def test_hastes_action_may_be_a_dash_and_tactics_use_it_to_attack():
    game = knowing("haste", allies=[ally()])
    game.do("cast haste on ally")
    next_turn(game, "ally").do("haste dash")
    assert (game["ally"].movement, game["ally"].actions) == (120, 1)
    assert automatic(next_turn(game, "ally")).count(attack_roll(actor="Ally")) == 2


def test_divine_favor_adds_a_d4_to_the_casters_weapon_hits():
    game = knowing("divine favor", weapons=[], attacks=["club +5 3"])
    game.do("cast divine favor")
    assert event(DAMAGE_ROLLED, dice="1d4") in game.do("attack orc", 19, 4)
    assert lost(game) == 3 + 4


def test_shocking_grasp_takes_the_targets_reaction():
    game = knowing("shocking grasp", start=5)
    game.do("cast shocking grasp on orc", 15, 1)
    assert event(MOVES, standing=True, feet=30) in game.do("move away")
