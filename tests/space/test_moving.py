import pytest

from logs import event
from rulewright import InputError, TooLargeError, simulate
from rulewright.engine.events import MOVES
from support import EDITIONS, OPEN, board, encounter, hero, orc

rule = pytest.mark.rule
FAR_ORC = orc(at="n14")


@rule("dnd35.move.diagonal")
@pytest.mark.parametrize("corner", ["c3", "k3", "c11", "k11"])
def test_four_diagonals_are_30_ft_in_every_direction(corner):
    assert "that is 30 ft" in board(OPEN, hero(at="g7", speed=25), FAR_ORC).refusal(f"move to {corner}")


@rule("dnd35.move.diagonal")
def test_straight_steps_do_not_reset_the_count_of_diagonals():
    game = board(OPEN, hero(at="a1"), FAR_ORC)
    assert [game.do(f"move to {square}").all(event(MOVES))[0]["feet"] for square in ("b2", "e2", "f3")] == [5, 15, 10]


@pytest.mark.parametrize(("on", "feet"), [([], 20), (["dnd35.move.diagonal"], 30)])
def test_the_diagonal_rule_is_a_switch(on, feet):
    assert event(MOVES, feet=feet) in board(OPEN, hero(at="a1"), FAR_ORC, "dnd5e", on=on).do("move to e5")


@rule("dnd35.base.terrain")
@pytest.mark.parametrize(
    ("rows", "goal", "feet"),
    [([".~#.", "###."], "b1", 10), (["..#.", ".~#."], "b2", 15), ([".##.", "..#."], "b2", 10)],
    ids=["difficult", "difficult diagonal", "round a corner"],
)
def test_what_a_step_costs(rows, goal, feet):
    assert event(MOVES, feet=feet) in board(rows, hero(at="a1"), orc(at="d1")).do(f"move to {goal}")


@rule("dnd35.base.terrain")
def test_friends_and_the_helpless_can_be_passed_and_foes_cannot():
    game = board(["....."], [hero(at="a1"), hero(name="Page", at="b1")], orc(at="c1"))
    assert "no way" in game.refusal("move to d1")
    assert "no way" in game.refusal("move to b1")
    game.do("effect paralyzed on orc")
    assert event(MOVES, standing=True, feet=15) in game.do("move to d1")


@rule("dnd35.base.terrain")
def test_a_whole_turn_always_buys_one_step():
    game = board([".w.."], hero(at="a1", speed=5), orc(at="d1"))
    assert "that is 20 ft" in game.refusal("move to b1")
    game.do("dash")
    assert "to b1" in game.do("move to b1").text


@rule("dnd35.move.any-mode")
def test_each_leg_of_a_move_takes_its_share_at_that_speed():
    game = board(["..ww3...", "########", "........"], hero(at="a1", swim=15, climb=30), orc(at="a3"))
    assert event(MOVES, standing=True, covered=15, feet=25) in game.do("move to d1")
    assert "that is 15 ft" in game.refusal("move to e1")


def test_a_cliff_stops_one_that_cannot_climb():
    assert "no way" in board([".2.."], hero(at="a1"), orc(at="d1")).refusal("move to b1")


def test_an_illegal_move_changes_nothing_and_can_be_forced():
    game = board(OPEN, hero(at="a1"), FAR_ORC)
    game.refusal("move to a12")
    assert game.reply.creatures[0].place == "a1"
    game.do("force move to a12")
    assert game.reply.creatures[0].place == "a12"


def test_the_map_is_drawn_with_the_squares_in_reach():
    game = board(["....#.."], hero(at="a1", speed=10), orc(at="g1"))
    assert game.do("map hero").text.splitlines()[1] == "  1 HE *  *  .  ## .  or"


@pytest.mark.parametrize(
    ("rows", "message"),
    [(["P..", "F."], "row 2 has 2 squares"), (["P.F", ".x."], "row 2 has 'x'"), (["P.."], "Orc has nowhere to start")],
)
def test_a_bad_map_names_its_row(rows, message):
    with pytest.raises(InputError, match=message):
        encounter(map={"rows": rows})


def test_an_oversized_map_is_refused():
    with pytest.raises(TooLargeError, match="row 201"):
        encounter(map={"rows": ["PF"] * 201})


def test_open_ground_says_what_it_leaves_out():
    assert "dnd35.base.flanking" in " ".join(simulate(encounter("dnd35"), fights=1).notes)


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_ruleset_finds_its_way_round_a_wall(rules):
    rows = ["P..#..F", "P..#..F", "...#...", "......."]
    walled = encounter(rules, hero(count=2, ac=10), orc(count=2, ac=10), map={"rows": rows})
    assert simulate(walled, fights=10, seed=1, jobs=1).rounds.value < 30
