import pytest

from logs import check_roll, event, modified_by
from rulewright.engine.creature import Status
from rulewright.rulesets.heroic2e.rules import events
from support import Game, hero, orc


@pytest.mark.rule("heroic2e.injury.injured")
def test_at_5_hit_points_attacks_and_physical_rolls_have_disadvantage():
    game = Game("heroic2e").turn_to("hero")
    game.do("damage 14 hero")
    game.do("damage 1 hero", 2)
    game.do("damage 1 hero")
    game.do("attack orc", 18, 2)
    assert game["orc"].hp == 30
    for line in ("check hero str 10", "save hero poison", "save hero breath"):
        assert check_roll(success=False) in game.do(line, 20, 2)
    for line in ("check hero int 10", "save hero wand", "save hero spell"):
        assert modified_by("injured") not in game.do(line, 20)
    game.do("heal 2 hero")
    assert modified_by("injured") not in game.do("check hero str 10", 20)


@pytest.mark.rule("heroic2e.injury.injured")
def test_the_unhurt_and_monsters_are_not_injured():
    game = Game("heroic2e", hero(hp=4), orc(traits=["fearless"]))
    game.do("damage 27 orc")
    assert modified_by("injured") not in game.do("check all str 10", 10, 10)


@pytest.mark.rule("heroic2e.injury.location")
@pytest.mark.parametrize(
    ("face", "part"), list(enumerate(["head", "torso", "torso", "right arm", "left arm", "leg"], 1))
)
def test_under_a_helmet_the_location_has_no_effect(face, part):
    game = Game("heroic2e")
    assert part in game.do("damage 15 hero", face).all(event(events.LOCATION_ROLLED))[0]["location"]
    assert game["hero"].able


@pytest.mark.rule("heroic2e.injury.location")
@pytest.mark.parametrize("first", ["hero", "orc"])
def test_a_blow_to_a_bare_head_costs_1d4_turns(first):
    game = Game("heroic2e", hero(ac=10), dice=[20, 2] if first == "hero" else [2, 20]).turn_to("orc")
    game.do("damage 15 hero", 1, 2)
    assert game.turn_to("hero").reply.round == (4 if first == "hero" else 3)


@pytest.mark.parametrize(("feet", "faces", "hp"), [(5, [], 20), (20, [10, 1, 2, 3, 4], 10), (13, [7, 1, 1], 18)])
def test_a_fall_with_a_passed_check_is_1d4_for_each_5_feet(feet, faces, hp):
    game = Game("heroic2e")
    game.do(f"fall hero {feet}", *faces)
    assert game["hero"].hp == hp


def test_a_failed_check_is_a_serious_injury():
    game = Game("heroic2e")
    game.do("fall hero 13", 6, 6, 14)
    assert game["hero"].hp == 0
    assert game["hero"].has("seriously injured")


def test_a_fall_at_0_hit_points_kills():
    game = Game("heroic2e")
    game.do("damage 20 hero", 6, 14)
    game.do("fall hero 10", 1, 1)
    assert game["hero"].status is Status.DEAD


@pytest.mark.rule("heroic2e.rest.night")
def test_the_first_night_ends_a_serious_injury_and_later_ones_heal_2_a_level():
    game = Game("heroic2e", hero(level=3))
    game.do("damage 20 hero", 6, 14)
    game.do("rest")
    assert (game["hero"].hp, game["hero"].status) == (1, Status.UP)
    assert not game["hero"].has("seriously injured")
    game.do("rest")
    assert game["hero"].hp == 7
