import pytest

from logs import event
from rulewright.engine.creature import Status
from rulewright.engine.events import DAMAGE_ROLLED
from support import Game, hero, orc


def fritz(foe=None, con=8, **keys):
    """14 body points and 10 skill points."""
    mage = hero(**{"ac": 5, "hp": 24, "level": 6, "abilities": {"con": con}, **keys})
    return Game("revised1e", mage, orc(ac=5, **foe or {}))


def pools(game):
    creature = game["hero"]
    body = game.fight.rules.wounds.vitality(creature)
    return body, creature.hp - body


@pytest.mark.rule("revised1e.hp.split")
@pytest.mark.parametrize(("keys", "split"), [({}, (14, 10)), ({"hp": 9}, (9, 0)), ({"abilities": {}}, (24, 0))])
def test_body_points_are_constitution_plus_level(keys, split):
    assert pools(fritz(**keys)) == split


@pytest.mark.rule("revised1e.hp.damage-order")
def test_damage_empties_skill_points_first():
    game = fritz()
    game.do("damage 7 hero")
    assert pools(game) == (14, 3)
    game.do("damage 7 hero")
    assert pools(game) == (10, 0)


@pytest.mark.rule("revised1e.hp.exceptional-hit")
@pytest.mark.parametrize(("face", "left"), [(15, (14, 3)), (16, (11, 6))])
def test_a_hit_by_5_sends_half_to_the_body(face, left):
    game = fritz().turn_to("orc")
    game.do("attack hero", face, 5)
    assert pools(game) == left


@pytest.mark.rule("revised1e.hp.exceptional-save")
@pytest.mark.parametrize(("face", "left"), [(11, (14, 3)), (10, (11, 6))])
def test_a_save_missed_by_5_does_the_same(face, left):
    spit = {"name": "spit", "damage": "7 acid", "save": "breath half", "range": 30}
    game = fritz({"powers": [spit]}, saves={"breath": 15}).turn_to("orc")
    game.do("force use spit on hero", face)
    assert pools(game) == left


@pytest.mark.rule("revised1e.heal.cure-light", "revised1e.heal.cure-serious", "revised1e.heal.cure-critical")
@pytest.mark.parametrize(
    ("cure", "points", "left"),
    [
        ("light", 7, (6, 7)),
        ("light", 12, (8, 10)),
        ("serious", 7, (9, 4)),
        ("serious", 17, (14, 9)),
        (None, 9, (14, 1)),
    ],
)
def test_each_cure_fills_the_pools_in_its_own_order(cure, points, left):
    power = {"name": "mend", "heal": str(points), **({"cure": cure} if cure else {})}
    game = fritz(current_hp=6, powers=[power]).turn_to("hero")
    game.do("force use mend on hero")
    assert pools(game) == left


@pytest.mark.rule("revised1e.heal.other-magic")
def test_other_magic_fills_the_body_first():
    game = fritz(current_hp=6)
    game.do("heal 10 hero")
    assert pools(game) == (14, 2)


@pytest.mark.rule("revised1e.heal.natural")
@pytest.mark.parametrize(("con", "daily"), [(8, 1), (15, 2), (18, 3)])
def test_the_body_heals_from_the_day_after_skill_points_are_full(con, daily):
    game = fritz(con=con, hp=con + 16, current_hp=2)
    days = []
    for _ in range(3):
        game.do("rest")
        days.append(pools(game))
    assert days == [(2, 6), (2, 10), (2 + daily, 10)]


@pytest.mark.rule("revised1e.death.massive-damage")
@pytest.mark.parametrize(("face", "status"), [(11, Status.UP), (10, Status.DEAD)])
def test_50_within_a_round_calls_for_one_save(face, status):
    game = fritz(hp=200)
    game.do("damage 49 hero")
    game.do("damage 1 hero", face)
    game.do("damage 50 hero")
    assert game["hero"].status is status


@pytest.mark.rule("revised1e.death.massive-damage")
def test_the_count_starts_again_each_round():
    game = Game("revised1e", hero(ac=5, hp=200), orc(ac=5), dice=[1, 9])
    game.do("damage 49 hero")
    game.do("next")
    game.do("next", 1, 9)
    game.do("damage 49 hero")
    assert game["hero"].hp == 102


@pytest.mark.parametrize(("feet", "dice", "to_body"), [(9, 0, 0), (10, 1, 1), (20, 3, 2), (30, 6, 3), (50, 15, 5)])
def test_a_falls_dice_pile_up_and_one_for_each_10_feet_hits_the_body(feet, dice, to_body):
    game = fritz(hp=44)
    log = game.do(f"fall hero {feet}", *[1] * dice)
    assert {roll["dice"].partition("d")[2] for roll in log.all(event(DAMAGE_ROLLED))} <= {"6"}
    assert pools(game) == (14 - to_body, 30 - dice + to_body)


def test_past_20_dice_a_fall_takes_the_body_first():
    game = fritz(hp=44)
    assert event(DAMAGE_ROLLED, dice="20d6") in game.do("fall hero 60", *[1] * 20, 60)
    assert (pools(game), game["hero"].status) == ((0, 24), Status.DYING)
