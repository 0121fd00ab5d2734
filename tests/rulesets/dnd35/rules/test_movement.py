import pytest

from logs import attack_roll, event
from rulewright.engine.events import MOVES
from rulewright.rulesets.dnd35.rules import events
from support import Game, hero, orc

BOW = ["bow +5 1d8 range 100"]
PROVOKES = event(events.PROVOKES)


def beside(melee, own=None, theirs=None, **keys):
    return melee(hero(at="e5", **own or {}), orc(at="f5", **theirs or {}), **keys)


@pytest.mark.rule("dnd35.base.actions")
def test_a_turn_is_a_standard_action_and_a_move_or_two_moves(melee):
    game = melee(hero(attacks=BOW), start=200)
    game.do("move 10 to orc")
    game.do("attack orc", 1)
    assert "no movement" in game.refusal("move to orc")
    game = melee(start=200)
    game.do("move 10 to orc")
    game.do("dash")
    assert event(MOVES, standing=True, feet=50) in game.do("move to orc")
    assert "no action" in game.refusal("dash")


@pytest.mark.rule("dnd35.base.actions", "dnd35.base.five-foot-step")
def test_standing_up_is_a_move_action_that_provokes_and_leaves_the_step(melee):
    game = beside(melee, {"effects": ["prone"], "attacks": ["2 x blade +5 1"]})
    assert game.rolled("stand", 1)[1] == 15 - 4
    game.do("attack orc", 1)
    assert "no time" in game.refusal("attack orc")
    assert PROVOKES not in game.do("step to d5")


@pytest.mark.rule("dnd35.base.aoo")
def test_leaving_a_threatened_square_draws_one_attack_first(melee):
    game = beside(melee, {"hp": 3}, {"attacks": ["claw +9/+4 5"]})
    assert game.rolled("move to a5", 10)[0] == 19
    assert (game["hero"].hp, game.square("hero")) == (-2, "e5")


@pytest.mark.rule("dnd35.base.aoo")
def test_closing_with_a_longer_reach_provokes_but_not_with_an_equal_one(melee):
    assert PROVOKES in melee(hero(at="a5"), orc(at="f5", size="large")).do("move to e5", 1)
    assert PROVOKES not in melee(hero(at="a5"), orc(at="f5")).do("move to e5")


@pytest.mark.rule("dnd35.base.aoo", "dnd35.base.ranged")
@pytest.mark.parametrize(("feats", "attacks"), [([], 1), (["combat reflexes"], 3)])
def test_each_shot_provokes_as_often_as_the_foe_can_answer(melee, feats, attacks):
    game = beside(melee, {"attacks": ["4 x bow +5 1 range 100"]}, {"traits": feats, "abilities": {"dex": 14}})
    logs = [game.do("attack orc", *[1] * (2 if shot < attacks else 1)) for shot in range(4)]
    assert sum(PROVOKES in log for log in logs) == attacks


@pytest.mark.rule("dnd35.base.aoo")
def test_one_move_is_one_opportunity_however_many_squares_it_leaves(melee):
    game = beside(melee, {}, {"traits": ["combat reflexes"], "abilities": {"dex": 18}})
    game.do("move to g4", 1)
    assert PROVOKES not in game.do("move to h4")


@pytest.mark.rule("dnd35.base.aoo", "dnd35.base.flat-footed")
@pytest.mark.parametrize(("feats", "faces"), [([], []), (["combat reflexes"], [1])])
def test_the_flat_footed_take_no_opportunity_without_combat_reflexes(melee, feats, faces):
    game = beside(melee, {}, {"traits": feats})
    game.do("effect flat-footed on orc")
    assert (PROVOKES in game.do("move to a5", *faces)) == bool(feats)


@pytest.mark.rule("dnd35.base.aoo", "dnd35.base.concealment")
@pytest.mark.parametrize("effect", ["half cover", "invisible", "totally concealed"])
def test_no_opportunity_is_taken_through_cover_or_at_the_unseen(melee, effect):
    assert PROVOKES not in beside(melee, {"effects": [effect]}).do("move to a5")


@pytest.mark.rule("dnd35.base.aoo")
def test_one_with_no_reach_provokes_even_by_stepping_into_a_foes_square(melee):
    assert event(events.PROVOKES, why="entering its square") in beside(melee, {"size": "tiny"}).do("step to f5", 1)


@pytest.mark.rule("dnd35.size.share-leave")
@pytest.mark.parametrize(("line", "faces"), [("move to j4", [1]), ("step to e4", []), ("withdraw to k4", [])])
def test_the_larger_provokes_by_leaving_a_shared_square_unless_it_steps_or_withdraws(melee, line, faces):
    game = melee(hero(at="d4", size="huge", speed=40), orc(at="a1", size="small"))
    game.do("place orc at d4")
    assert (PROVOKES in game.do(line, *faces)) == bool(faces)


@pytest.mark.rule("dnd35.size.share-leave")
def test_the_smaller_cannot_withdraw_from_inside_the_larger(melee):
    game = melee(hero(at="a1", size="small"), orc(at="d4", size="huge"))
    game.do("place hero at e5")
    assert "inside" in game.refusal("withdraw to a5")


@pytest.mark.rule("dnd35.base.five-foot-step")
@pytest.mark.parametrize("verb", ["step", "move"])
def test_a_step_never_provokes_fits_in_a_full_attack_and_is_the_only_movement(melee, verb):
    game = beside(melee, {"attacks": ["blade +5/+0/-5 1"]})
    game.do("attack orc", 1)
    game.do("attack orc", 1)
    assert PROVOKES not in game.do(f"{verb} to e4")
    assert game.bonus("attack orc") == -5
    assert "only movement" in game.refusal("step to e5")


@pytest.mark.rule("dnd35.base.five-foot-step")
@pytest.mark.parametrize(("row", "speed"), [("~..", 30), ("::.", 30), ("...", 5)])
def test_there_is_no_step_in_difficult_ground_or_darkness_or_at_a_crawl(melee, row, speed):
    game = melee(hero(at="b1", speed=speed), orc(at="c1"), rows=[row])
    assert "step" in game.refusal("step to a1")


@pytest.mark.rule("dnd35.base.withdraw")
def test_a_withdrawal_is_a_double_move_whose_first_square_is_safe(melee):
    game = melee(hero(at="c5"), orc(at="b5"))
    assert "most is 60" in game.refusal("withdraw to p5")
    assert PROVOKES not in game.do("withdraw to o5")
    assert "no action" in game.refusal("attack orc")
    assert PROVOKES in melee(hero(at="c5"), orc(at="a5", size="large")).do("withdraw to o5", 1)


@pytest.mark.rule("dnd35.base.withdraw")
def test_withdrawing_needs_sight_and_is_a_single_move_for_the_staggered(melee):
    assert "blinded" in beside(melee, {"effects": ["blinded"]}).refusal("withdraw to d5")
    assert PROVOKES in beside(melee, {}, {"effects": ["invisible"]}).do("withdraw to a5", 1)
    assert event(MOVES, actor="Hero", feet=30) in melee(hero(traits=["single actions only"]), start=5).do("withdraw")


@pytest.mark.rule("dnd35.base.charge")
def test_a_charge_is_one_attack_at_plus_2_and_minus_2_to_ac_until_the_next_turn(melee):
    game = melee(hero(at="a5", attacks=["blade +5/+0 1"]), orc(at="n5"))
    assert (game.bonus("charge orc"), game.square("hero")) == (7, "m5")
    game.refusal("attack orc")
    game.do("next")
    assert game.ac("attack hero") == 13
    game.do("next")
    assert game.ac("orc attack hero") == 15


@pytest.mark.rule("dnd35.base.charge")
@pytest.mark.parametrize(
    ("row", "keys"),
    [
        ("P.F", {}),
        ("P" + "." * 13 + "F", {}),
        ("P..~..F", {}),
        ("P..#..F", {}),
        ("P" + "." * 7 + "F", {"traits": ["single actions only"]}),
        ("P....F", {"effects": ["blinded"]}),
    ],
)
def test_a_charge_needs_a_clear_run_of_10_ft_to_twice_the_speed(melee, row, keys):
    game = melee(hero(at="a1", **keys), rows=[row])
    game.refusal("charge orc")
    assert game.square("hero") == "a1"


@pytest.mark.rule("dnd35.base.charge", "dnd35.base.modifiers")
@pytest.mark.parametrize(("faces", "helpings"), [([15], 2), ([20, 15], 4)])
def test_a_spear_set_against_a_charge_doubles_and_with_a_triple_critical_is_fourfold(melee, faces, helpings):
    game = melee(hero(attacks=["spear +5 5 x3"]), start=40)
    game.do("ready attack when orc charges")
    game.do("next")
    game.do("charge hero")
    game.do("yes", *faces, 1)
    assert game["orc"].hp == 30 - 5 * helpings


@pytest.mark.rule("dnd35.base.run")
@pytest.mark.parametrize(("armor", "feet"), [(None, 120), ("full plate", 60)])
def test_a_run_is_four_times_the_speed_or_three_in_heavy_armor_and_costs_dexterity(melee, armor, feet):
    game = melee(hero(armor=armor, abilities={"dex": 12}), orc(attacks=BOW), start=150)
    assert event(MOVES, feet=feet) in game.do("run to orc")
    assert game.ac("orc attack hero") == 14
    game.refusal("dash")


@pytest.mark.rule("dnd35.base.run")
def test_a_run_is_a_straight_line(melee):
    game = melee(hero(at="a1"), orc(at="f2"), rows=["..#...", "......"])
    assert "straight" in game.refusal("run to e1")


@pytest.mark.rule("dnd35.action.outside-combat")
def test_outside_a_fight_spells_and_skills_work_but_attacks_and_readying_wait_for_initiative():
    priest = hero(casting="wis", spells=["cure light wounds"], slots=[1], current_hp=5)
    game = Game("dnd35", [priest, hero(name="Ally")], foes=[])
    game.do("hero cast cure light wounds", 4)
    game.do("check hero listen 10", 5)
    assert game["hero"].hp == 10
    for line in ("attack ally", "charge ally", "grapple ally", "ready attack ally when ally moves"):
        assert "initiative" in game.refusal(f"hero {line}")
    assert event(events.SURPRISE_ROUND) in game.do("fight 1 goblin, foes surprised", 10, 5)


@pytest.mark.rule("dnd35.base.five-foot-step")
@pytest.mark.parametrize("verb", ["step", "move"])
def test_a_step_leaves_no_movement(melee, verb):
    game = beside(melee, {})
    game.do(f"{verb} to d5")
    assert game["hero"].movement == 0


@pytest.mark.parametrize(("ranks", "defending", "fighting"), [(4, 4, 2), (5, 6, 3)])
def test_five_ranks_of_tumble_improve_a_defense(ranks, defending, fighting):
    for line, faces, bonus in (("defend", (), defending), ("defensively attack orc", (2,), fighting)):
        game = Game("dnd35", hero(ranks={"tumble": ranks}, initiative=50))
        game.do(line, *faces)
        assert attack_roll(dc=15 + bonus) in game.do("orc attack hero", 2)
