import pytest

from rulewright.engine.creature import Status
from support import Game, hero, orc

TROLL = orc(traits=["regeneration 5 acid fire"])


def bruises(game, name):
    return game[name].count("nonlethal damage")


@pytest.mark.rule("dnd35.base.nonlethal")
def test_nonlethal_damage_staggers_at_the_hit_points_left_and_fells_above(melee):
    game = melee(foes=[orc(attacks=["2 x claw +4 1"]), orc(name="Wolf")])
    game.do("damage 30 nonlethal orc")
    game.do("next")
    game.do("attack hero", 1)
    assert "no time" in game.refusal("attack hero")
    game.do("damage 1 orc")
    assert (game["orc"].hp, game["orc"].status) == (29, Status.STABLE)


@pytest.mark.rule("dnd35.base.nonlethal")
@pytest.mark.parametrize(
    ("line", "verb", "hp", "total"), [("blade +5 6", "nonlethal", 30, 6), ("sap +5 6 nonlethal", "lethal", 24, 0)]
)
def test_changing_the_sort_of_damage_is_minus_4(melee, line, verb, hp, total):
    game = melee(hero(attacks=[line]))
    assert game.rolled(f"{verb} attack orc", 14)[0] == 15
    assert (game["orc"].hp, bruises(game, "orc")) == (hp, total)


@pytest.mark.rule("dnd35.base.nonlethal")
@pytest.mark.parametrize("on", [[], ["shadowdark.dying"]])
def test_nonlethal_damage_heals_by_the_hour_and_alongside_a_cure(on):
    game = Game("dnd35", hero(level=3, current_hp=10), foes=[], on=on)
    game.do("damage 20 nonlethal hero")
    game.do("heal 2 hero")
    assert (game["hero"].hp, bruises(game, "hero"), game["hero"].status) == (12, 18, Status.STABLE)
    game.do("wait 90 minutes")
    game.do("wait 30 minutes")
    assert (bruises(game, "hero"), game["hero"].status) == (12, Status.UP)


@pytest.mark.rule("dnd35.base.fast-healing")
def test_fast_healing_takes_nonlethal_damage_first(melee):
    game = melee(foes=orc(current_hp=20, traits=["fast healing 5"]))
    game.do("damage 2 nonlethal orc")
    game.do("next")
    assert (game["orc"].hp, bruises(game, "orc")) == (23, 0)


@pytest.mark.rule("dnd35.base.regeneration")
def test_only_the_listed_damage_is_lethal_and_only_the_rest_regenerates(melee):
    game = melee(hero(attacks=["brand +20 8 slashing plus 3 fire"]), TROLL)
    game.do("attack orc", 10)
    assert (game["orc"].hp, bruises(game, "orc")) == (27, 8)
    game.do("next")
    assert (game["orc"].hp, bruises(game, "orc")) == (27, 3)


@pytest.mark.rule("dnd35.base.regeneration")
def test_a_felled_regenerator_gets_up_again(melee):
    game = melee(foes=[TROLL, orc(name="Wolf")])
    game.do("damage 34 orc")
    assert game["orc"].status is Status.STABLE
    game.do("next")
    assert (game.reply.active, bruises(game, "orc")) == ("Orc", 29)


@pytest.mark.rule("dnd35.base.regeneration", "dnd35.base.coup-de-grace")
def test_a_coup_de_grace_on_a_regenerator_needs_a_listed_kind(melee):
    game = melee(hero(other_attacks=["torch +0 1 fire"]), [TROLL, orc(name="Wolf")])
    game.do("damage 60 orc")
    assert "regenerates" in game.refusal("coup de grace orc")
    game.do("coup de grace orc with torch", 11)
    assert game["orc"].status is Status.DEAD


@pytest.mark.rule("dnd35.base.falling")
@pytest.mark.parametrize(("check", "dice", "hp"), [(11, [6, 2, 3], 15), (12, [6, 2], 18)])
def test_a_jump_has_a_nonlethal_die_and_a_check_takes_off_10_ft(melee, check, dice, hp):
    game = melee(hero(skills={"tumble": 3}))
    game.do("jump down 30 hero", check, *dice)
    assert (game["hero"].hp, bruises(game, "hero")) == (hp, 6)


@pytest.mark.rule("dnd35.variant.nonlethal-fall")
def test_the_first_die_of_any_fall_can_be_nonlethal(melee):
    game = melee(on=["dnd35.variant.nonlethal-fall"])
    game.do("fall hero 20", 5, 2)
    assert (game["hero"].hp, bruises(game, "hero")) == (18, 5)


@pytest.mark.rule("dnd35.base.regeneration")
def test_a_regenerator_heals_each_round_of_a_wait(melee):
    game = melee(hero(hp=100, traits=["regeneration 5 fire"]))
    for line in ("kill orc", "camp", "damage 60 slashing hero", "wait 1 minute"):
        game.do(line)
    assert game["hero"].count("nonlethal damage") == 60 - 5 * 10
