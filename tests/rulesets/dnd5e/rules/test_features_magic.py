import pytest
from rulesets.dnd5e.arena import ally, brute, camping, lost, next_turn, playing, rested

from logs import attack_roll, event
from rulewright.abilities.events import ROLL_CHANGED
from rulewright.rulesets.dnd5e.rules import events

rule = pytest.mark.rule


def inspired(level=1, **keys):
    game = playing(f"bard {level}", allies=[ally()], **keys)
    game.do("use bardic inspiration on ally")
    return game


@rule("dnd5e.base.class.bardic-inspiration")
@pytest.mark.parametrize(("level", "die", "left"), [(1, 6, 2), (5, 8, 3), (10, 10, 4), (15, 12, 4)])
def test_the_inspiration_die_is_added_once_after_the_roll(level, die, left):
    game = inspired(level)
    assert (game["hero"].count("bardic inspiration"), game["hero"].bonus_actions) == (left, 0)
    game.do("ally attack orc", 8)
    assert game["ally"].effect("inspired").value == die
    assert event(ROLL_CHANGED, total=15, success=True) in game.do("yes", 2, 1)
    assert (lost(game), game["ally"].has("inspired")) == (4, False)


@rule("dnd5e.base.class.bardic-inspiration")
@pytest.mark.parametrize("line", ["save ally wis 12", "check ally athletics 12"])
def test_inspiration_serves_a_save_or_a_check_and_may_be_kept(line):
    game = inspired()
    game.do(line, 9)
    game.do("no")
    game.do(line, 9)
    assert event(ROLL_CHANGED, total=12, success=True) in game.do("yes", 3)


@rule("dnd5e.base.class.bardic-inspiration")
def test_a_bard_inspires_only_others():
    assert "only others" in playing("bard 1").refusal("use bardic inspiration on hero")


def as_wolf(**keys):
    game = playing("druid 2", **keys)
    game.do("shape wolf")
    return game


@rule("dnd5e.base.class.wild-shape")
def test_a_wild_shape_has_the_beasts_body_and_the_druids_mind():
    game = as_wolf()
    wolf = game["hero"]
    assert (wolf.hp, wolf.max_hp, wolf.sheet.ac, wolf.score("dex"), wolf.score("wis")) == (11, 11, 13, 15, 16)
    assert attack_roll(name="bite") in next_turn(game).do("attack orc", 2)
    assert game.refusal("cast healing word")


@rule("dnd5e.base.class.wild-shape")
@pytest.mark.parametrize(("damage", "hp", "standing"), [(11, 12, True), (15, 8, True), (23, 0, False)])
def test_at_0_the_druid_reverts_and_the_rest_carries_over(damage, hp, standing):
    game = as_wolf(current_hp=12, allies=[ally()])
    game.do(f"damage {damage} hero")
    druid = game["hero"]
    assert (druid.hp, druid.max_hp, druid.form, druid.standing) == (hp, 17, 0, standing)


@rule("dnd5e.base.class.wild-shape")
def test_there_are_two_shapes_a_short_rest_and_a_bonus_action_ends_one():
    game = as_wolf()
    game.do("damage 5 hero")
    game.do("revert")
    assert game["hero"].hp == 17
    next_turn(game).do("shape wolf")
    game.do("revert")
    assert "no wild shape left" in next_turn(game).refusal("shape wolf")
    assert rested(game, "rest short").count("wild shape") == 2


def test_a_wild_shape_runs_out_after_an_hour_for_every_two_levels():
    game = camping("druid 4", shapes=["dire wolf"])
    game.do("hero shape dire wolf")
    game.do("wait 119 minutes")
    assert game["hero"].form
    game.do("wait 1 minute")
    assert not game["hero"].form


@rule("dnd5e.base.class.metamagic", "dnd5e.base.bonus-spell")
def test_a_quickened_spell_takes_2_points_and_the_bonus_action():
    game = playing("sorcerer 3")
    game.do("quicken magic missile on orc", 1)
    assert (game["hero"].count("sorcery points"), game["hero"].actions, game["hero"].bonus_actions) == (1, 1, 0)
    assert "one-action cantrip" in game.refusal("cast magic missile on orc")
    assert "too few" in next_turn(game).refusal("quicken fire bolt on orc")
    assert rested(game, "rest").count("sorcery points") == 3


@rule("dnd5e.base.class.metamagic")
def test_a_twinned_spell_takes_its_level_in_points_and_a_second_target():
    game = playing("sorcerer 5", foes=[brute(), brute(name="Gnoll")], allies=[ally()])
    game.do("twin fire bolt on orc gnoll", 15, 1, 2, 15, 3, 4)
    assert (lost(game), lost(game, "gnoll"), game["hero"].count("sorcery points")) == (3, 7, 4)
    assert "not a spell of one target" in next_turn(game).refusal("twin magic missile on orc gnoll")
    assert "two different targets" in game.refusal("twin haste on ally")
    game.do("twin haste on hero ally")
    assert (game["hero"].has("hasted"), game["ally"].has("hasted"), game["hero"].count("sorcery points")) == (1, 1, 1)


@rule("dnd5e.base.class.agonizing-blast")
@pytest.mark.parametrize(("level", "faces", "damage"), [(1, (15, 1), 1), (2, (15, 1), 4), (5, (15, 1, 15, 2), 11)])
def test_agonizing_blast_adds_charisma_to_each_beam(level, faces, damage):
    game = playing(f"warlock {level}")
    game.do("cast eldritch blast on orc", *faces)
    assert lost(game) == damage


@rule("dnd5e.base.class.wild-shape")
@pytest.mark.parametrize(("condition", "reverts"), [("unconscious", True), ("stunned", False)])
def test_a_shape_ends_if_the_druid_falls_unconscious(condition, reverts):
    assert (event(events.REVERTS) in as_wolf(allies=[ally()]).do(f"effect {condition} on hero")) == reverts


def test_inspiration_that_the_gm_hands_out_is_a_d6():
    game = playing("bard 5", allies=[ally()])
    game.do("effect inspired on ally")
    game.do("save ally wis 12", 5)
    game.do("save ally wis 12", 6)
    assert event(ROLL_CHANGED, total=12) in game.do("yes", 6)
