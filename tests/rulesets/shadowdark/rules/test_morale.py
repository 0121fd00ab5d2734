import pytest

from logs import check_roll
from support import Game, hero, orc

rule = pytest.mark.rule


def band(count, on=(), party=None, **own):
    """Foes named A, B, C and so on, of 1 hit point; `own` gives some of them keys of their own."""
    foes = [orc(name=name.upper(), hp=1, **own.get(name, {})) for name in "abcdefghij"[:count]]
    return Game("shadowdark", party=party, foes=foes, on=on).turn_to("hero")


def fled(game):
    return "".join(view.name for view in game.reply.creatures if view.status == "fled")


@rule("shadowdark.morale.group")
def test_five_enemies_check_at_two_and_each_flees_unless_it_makes_dc_15():
    game = band(5, e={"abilities": {"wis": 14}})
    assert check_roll(name="morale") not in game.do("kill a b")
    game.do("kill c", 14, 13)
    assert fled(game) == "D"


@rule("shadowdark.morale.group")
def test_morale_is_checked_once_and_a_last_survivor_has_no_check_for_its_wounds():
    game = Game("shadowdark", foes=[orc(name="Ash"), orc(name="Elm")])
    assert check_roll(name="morale") not in game.do("damage 20 ash")
    assert check_roll(success=True) in game.do("kill ash", 15)
    assert check_roll(name="morale") not in game.do("damage 20 elm")


@rule("shadowdark.morale.group")
def test_the_check_waits_for_the_end_of_the_action():
    game = band(4, party=hero(attacks=["3 x blade +5 1d8"]))
    game.do("attack a", 15, 1)
    assert check_roll(name="morale") not in game.do("attack b", 15, 1)
    game.do("attack c", 15, 1, 14)
    assert (fled(game), game.reply.outcome) == ("D", "win")


@rule("shadowdark.morale.solo")
@pytest.mark.parametrize(("hp", "face", "gone"), [(15, 14, "Orc"), (14, 14, "Orc"), (15, 15, "")])
def test_a_lone_enemy_checks_at_half_its_hit_points(hp, face, gone):
    game = Game("shadowdark", foes=orc(hp=hp))
    assert check_roll(name="morale") not in game.do(f"damage {hp - 8} orc")
    game.do("damage 1 orc", face)
    assert fled(game) == gone


@rule("shadowdark.morale.leader")
@pytest.mark.parametrize(("face", "gone"), [(14, ""), (13, "EFGH")])
def test_a_large_group_makes_one_check_with_its_leaders_wisdom(face, gone):
    game = band(8, e={"abilities": {"wis": 18}}, h={"abilities": {"wis": 12}, "traits": ["leader"]})
    game.do("kill a b c d", face)
    assert fled(game) == gone


@rule("shadowdark.morale.leader")
def test_with_its_leader_dead_a_large_group_uses_the_best_wisdom_left():
    game = band(8, a={"traits": ["leader"]}, g={"abilities": {"wis": 18}})
    assert check_roll(total=15, dc=15) in game.do("kill a b c d", 11)


@rule("shadowdark.morale.large-size")
@pytest.mark.parametrize(
    ("size", "count", "faces", "gone"),
    [(None, 7, (14, 15, 15), "E"), (1, 6, (14,), "EF"), (7, 7, (14,), "EFG"), (9, 8, (14, 15, 15, 15), "E")],
)
def test_the_size_from_which_a_group_is_large_can_be_set(size, count, faces, gone):
    game = band(count, on=[f"shadowdark.morale.large-size={size}"] if size else [])
    game.do("kill a b c d", *faces)
    assert fled(game) == gone


@rule("shadowdark.base.monster.fearless")
@pytest.mark.parametrize("keys", [{"type": "undead"}, {"traits": ["fearless"]}])
def test_the_undead_and_the_fearless_never_check(keys):
    assert check_roll(name="morale") not in Game("shadowdark", foes=orc(**keys)).do("damage 29 orc")


@pytest.mark.parametrize("condition", ["asleep", "paralyzed", "held"])
def test_those_that_cannot_move_do_not_flee(condition):
    game = band(4, c={"effects": [condition]})
    game.do("kill a b", 2)
    assert fled(game) == "D"


@rule("shadowdark.damage.knockout")
@pytest.mark.parametrize(("answer", "status"), [("yes", "stable"), ("no", "dead")])
def test_even_a_shot_may_knock_out_and_the_victim_counts_as_a_loss(answer, status):
    game = band(2, party=hero(attacks=["bow +5 1d8 far"], policies={"knockout": "ask"}))
    game.do("attack a", 15, 8)
    assert check_roll(name="morale") in game.do(answer, 15)
    assert (game["a"].status.value, game["a"].hp) == (status, 0)
