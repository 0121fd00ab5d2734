import pytest

from logs import event
from rulewright.engine.events import EFFECT_ENDS
from rulewright.rulesets.dnd5e.rules import events
from support import Game, hero, orc

rule = pytest.mark.rule


def wrestlers(foe=None, **top):
    party = hero(attacks=["2 x blade +5 1d8+3"], skills={"athletics": 5})
    return Game(party=party, foes=orc(**foe or {}), dice=[20, 1], **top)


@rule("dnd5e.base.contest")
@pytest.mark.parametrize(("face", "winner"), [(14, ["Hero"]), (15, []), (16, ["Orc"])])
def test_the_higher_total_wins_a_contest(face, winner):
    assert event(events.CONTEST_DECIDED, winner=winner) in wrestlers().do(
        "contest hero athletics against orc", 10, face
    )


@rule("dnd5e.base.grapple-shove", "dnd5e.base.contest")
@pytest.mark.parametrize(("line", "condition"), [("grapple orc", "grappled"), ("shove orc", "prone")])
@pytest.mark.parametrize(("face", "wins"), [(11, True), (12, False)])
def test_athletics_has_to_beat_the_better_of_athletics_and_acrobatics(line, condition, face, wins):
    game = wrestlers({"skills": {"athletics": 1, "acrobatics": 3}})
    game.do(line, 10, face)
    assert game["orc"].has(condition) == wins


@rule("dnd5e.base.grapple-shove")
def test_a_grapple_takes_the_place_of_one_attack():
    game = wrestlers()
    game.do("grapple orc", 10, 1)
    game.do("attack orc", 2)
    assert "no action" in game.refusal("shove orc")


@rule("dnd5e.base.grapple-shove")
def test_a_shove_may_push_5_ft_a_target_at_most_one_size_larger():
    game = wrestlers({"size": "large"}, start=5)
    game.do("shove orc away", 10, 1)
    assert game.fight.space.distance(game["hero"], game["orc"]) == 10
    assert "too large" in wrestlers({"size": "huge"}).refusal("grapple orc")


@rule("dnd5e.base.grapple-shove", "dnd5e.base.contest")
@pytest.mark.parametrize(("face", "held"), [(15, True), (16, False)])
def test_escape_is_an_action_and_the_same_contest(face, held):
    game = wrestlers()
    game.do("grapple orc", 10, 1)
    game.do("next")
    game.do("escape", face, 10)
    assert game["orc"].has("grappled") == held
    assert "no action" in game.refusal("attack hero")


@rule("dnd5e.base.condition.grappled")
@pytest.mark.parametrize("line", ["effect stunned on hero", "place orc at 15", "place hero at 40"])
def test_a_grapple_ends_when_the_grappler_is_incapacitated_or_out_of_reach(line):
    game = wrestlers(start=5)
    game.do("grapple orc", 10, 1)
    assert event(EFFECT_ENDS, effect="grappled") in game.do(line)


@pytest.mark.parametrize(("face", "left"), [(8, ["grappled", "restrained"]), (9, [])])
def test_a_monsters_hold_has_a_dc_and_its_restraint_ends_with_it(face, left):
    game = wrestlers({"attacks": ["coils +4 1, and grappled, and restrained"], "traits": ["escape dc 14"]})
    game.do("orc attack hero", 15)
    game.do("escape", face)
    assert [effect.name for effect in game["hero"].effects] == left


def test_a_restraint_with_a_value_is_burst_by_a_strength_check():
    game = wrestlers({"powers": [{"name": "web", "condition": "restrained", "value": 12}]})
    game.do("orc use web on hero")
    assert event(EFFECT_ENDS, effect="restrained") in game.do("escape", 12)


def holding(**foe):
    game = wrestlers(foe, start=5)
    game.do("grapple orc", 10, 1)
    return game


@rule("dnd5e.base.grapple-shove")
@pytest.mark.parametrize(("size", "feet"), [("medium", 15), ("small", 15), ("tiny", 30)])
def test_a_grappler_drags_at_half_speed_unless_the_held_is_two_sizes_smaller(size, feet):
    game = holding(size=size)
    assert f"that is {feet + 5} ft" in game.refusal(f"drag to -{feet + 5}")
    game.do(f"drag to -{feet}")
    assert (game["orc"].place, game["orc"].has("grappled"), game["hero"].movement) == (5 - feet, True, 0)


def test_only_a_grappler_drags_and_a_plain_move_lets_go():
    assert "not grappling" in wrestlers(start=5).refusal("drag to -5")
    game = holding()
    assert "can be readied" in game.refusal("ready drag to -5")
    game.do("drag to -5")
    game.do("policy orc opportunity never")
    assert event(EFFECT_ENDS, effect="grappled") in game.do("move to -25")


def test_on_a_map_the_dragged_trails_behind_and_other_foes_may_strike():
    party = hero(at="e2", skills={"athletics": 5}, initiative=99)
    game = Game(party=party, foes=[orc(at="f2"), orc(name="Gnoll", at="f3")], map={"rows": ["......"] * 3})
    game.do("grapple orc", 10, 1)
    game.do("drag to b2")
    assert event(events.OPPORTUNITY_ATTACK, target="Gnoll") in game.do("yes", 2)
    assert (game.fight.space.name(game["orc"].place)[0], game["orc"].has("grappled")) == ("c", True)


@pytest.mark.parametrize(("verb", "condition"), [("grapple", "grappled"), ("shove", "prone")])
def test_with_no_target_named_it_is_the_foe_at_hand(verb, condition):
    game = wrestlers()
    game.do(verb, 15, 2)
    assert game["orc"].has(condition)
