import pytest

from logs import any_roll, check_roll, event
from rulewright.engine.creature import Status
from rulewright.engine.downtime import MINUTES
from rulewright.engine.events import DEGREE
from rulewright.rulesets.dnd35.rules import events
from support import Game, hero


@pytest.mark.rule("dnd35.base.ability")
@pytest.mark.parametrize(("score", "total"), [(1, 5), (9, 9), (10, 10), (11, 10), (18, 14), (31, 20)])
def test_the_modifier_is_half_the_distance_from_10_rounded_down(score, total):
    assert any_roll(total=total) in Game("dnd35", hero(abilities={"str": score})).do("check hero str 10", 10)


@pytest.mark.rule("dnd35.base.checks")
def test_naturals_are_not_special_on_a_check():
    game = Game("dnd35", hero(skills={"climb": 9}))
    assert check_roll(success=False) not in game.do("check hero climb 10", 1)
    assert check_roll(success=False) in game.do("check hero climb 30", 20)


@pytest.mark.rule("dnd35.base.saves")
@pytest.mark.parametrize(("save", "face"), [("fortitude", 14), ("reflex", 13), ("will", 12)])
def test_each_save_has_its_ability(save, face):
    game = Game("dnd35", hero(abilities={"con": 12, "dex": 14, "wis": 16}))
    assert check_roll(success=False) not in game.do(f"save hero {save} 15", face)
    assert check_roll(success=False) in game.do(f"save hero {save} 15", face - 1)


@pytest.mark.rule("dnd35.base.saves")
@pytest.mark.parametrize(("bonus", "face", "status"), [(30, 1, Status.DEAD), (-10, 20, Status.UP)])
def test_naturals_decide_a_save(bonus, face, status):
    game = Game("dnd35", hero(hp=100, saves={"fortitude": bonus}))
    game.do("damage 50 hero", face)
    assert game["hero"].status is status


@pytest.mark.rule("dnd35.check.degrees-success")
@pytest.mark.parametrize(("face", "degree"), [(9, None), (10, "greater"), (19, "greater"), (20, "perfect")])
def test_success_by_10_is_greater_and_by_20_perfect(face, degree):
    log = Game("dnd35", hero(skills={"spot": 10})).do("check hero spot 10", face)
    assert [word for each in log.all(event(DEGREE)) for word in ("greater", "perfect") if word in each["degree"]] == (
        [degree] if degree else []
    )


@pytest.mark.rule("dnd35.check.degrees-failure")
def test_failure_by_5_brings_the_mishap():
    game = Game("dnd35")
    assert event(DEGREE) in game.do("check hero climb 15", 10)
    assert event(DEGREE) not in game.do("check hero climb 15", 11)


def camp(on=(), **keys):
    return Game("dnd35", hero(**keys), foes=[], on=on)


@pytest.mark.rule("dnd35.bonus.circumstance")
def test_circumstances_add_on_the_roll_or_the_dc_unless_of_one_cause(melee):
    line = "check hero listen 15 -2 running +2 knows the voice -2 helmet -2 helmet dc-2 loud dc +2 wind"
    assert melee().rolled(line, 10) == (8, 15)
    assert melee().rolled("save hero will 15 dc+2 loud dc+2 near", 10) == (10, 19)


@pytest.mark.rule("dnd35.base.checks")
@pytest.mark.parametrize(("spot", "faces", "winner"), [(2, [10, 12], "Hero"), (0, [10, 10, 3, 4], "Orc")])
def test_an_opposed_tie_goes_to_the_higher_modifier_and_then_is_rolled_again(melee, spot, faces, winner):
    log = melee(hero(skills={"spot": spot})).do("check hero spot against orc hide", *faces)
    assert event(events.WINS_OPPOSED_CHECK, actor=winner) in log


def test_two_friends_roll_initiative_to_see_who_acts_first():
    game = Game("dnd35", [hero(initiative=6), hero(name="Page", initiative=0)], [])
    log = game.do("check hero initiative against page", 5, 10)
    assert event(events.WINS_OPPOSED_CHECK, actor="Hero", margin=5 + 6 - 10) in log


@pytest.mark.rule("dnd35.check.degrees-success")
@pytest.mark.parametrize(("face", "degree"), [(1, ""), (2, ", a greater success"), (12, ", a perfect success")])
def test_an_opposed_check_has_degrees_too(melee, face, degree):
    log = melee(hero(skills={"listen": 10})).do("check hero listen against orc move silently", face, 2)
    assert event(events.WINS_OPPOSED_CHECK, margin=face + 10 - 2, degree=degree) in log


@pytest.mark.rule("dnd35.check.degrees-failure")
def test_the_mishap_is_the_skills_own_and_a_climber_falls():
    game = camp()
    assert "trap springs" in game.do("check hero disable device 20", 15).all(event(DEGREE))[0]["degree"]
    assert event(DEGREE) not in game.do("check hero listen 20", 2)
    game.do("check hero climb 15 at 20 ft", 10, 3, 4)
    assert game["hero"].hp == 13


@pytest.mark.rule("dnd35.base.take-ten-twenty")
def test_taking_10_needs_peace_and_taking_20_time_and_nothing_to_lose():
    game = camp(skills={"search": 3})
    assert event(events.TAKES_10_OR_20, total=13, dc=13, success=True) in game.do("check hero search 13 take 10")
    assert event(events.TAKES_10_OR_20, total=23, dc=24, success=False) in game.do("check hero search 24 take 20")
    assert game.fight.get(MINUTES) == 2
    assert "price" in game.refusal("check hero climb 10 take 20")
    assert "foe" in Game("dnd35").refusal("check hero search 10 take 10")


@pytest.mark.rule("dnd35.check.take-ten-travel")
def test_a_long_climb_takes_10_in_peace_and_a_roll_a_round_under_pressure():
    assert event(events.COVERS_DISTANCE, feet=120, rounds=8) in camp(skills={"climb": 5}).do(
        "check hero climb 15 for 120 ft"
    )
    game = Game("dnd35", hero(skills={"climb": 5}))
    assert event(events.COVERS_DISTANCE, feet=30, rounds=3) in game.do("check hero climb 15 for 30 ft", 10, 9, 10)


@pytest.mark.rule("dnd35.variant.skill-abilities")
def test_ranks_can_be_paired_with_another_ability():
    keys = {"abilities": {"str": 16, "dex": 12, "cha": 8}, "ranks": {"climb": 4, "handle animal": 5}}
    game = camp(["dnd35.variant.skill-abilities"], **keys)
    assert check_roll(total=15) in game.do("check hero climb 15 using dex", 10)
    assert check_roll(total=18) in game.do("check hero handle animal using str 15", 10)
    assert "variant" in camp(**keys).refusal("check hero climb 15 using dex")


@pytest.mark.rule("dnd35.variant.critical-checks")
@pytest.mark.parametrize(
    ("words", "faces", "found"),
    [
        ("15", [20, 15], "success"),
        ("15", [20, 14], ""),
        ("15", [1, 14], "failure"),
        ("15", [1, 15], ""),
        ("25", [20], ""),
        ("15 take 20", [], ""),
    ],
)
def test_a_natural_is_critical_if_a_second_check_goes_the_same_way(words, faces, found):
    log = camp(["dnd35.variant.critical-checks"]).do(f"check hero search {words}", *faces)
    assert [each["success"] for each in log.all(event(events.CRITICAL_CHECK))] == [found == "success"] * bool(found)


@pytest.mark.rule("dnd35.variant.critical-checks")
def test_critical_first_aid_heals_a_point_and_a_critical_climb_goes_twice_as_far(melee):
    game = melee([hero(), hero(name="Ally", current_hp=-5)], on=["dnd35.variant.critical-checks"])
    game.do("aid ally", 20, 15)
    assert game["ally"].hp == -4
    assert event(events.COVERS_DISTANCE, rounds=1) in game.do("check hero climb 15 for 30 ft", 20, 15)


@pytest.mark.rule("dnd35.variant.critical-checks")
@pytest.mark.parametrize("skill", ["climb", "escape artist"])
def test_a_critical_failure_adds_5_to_the_dc_of_the_next_try_at_that_skill(melee, skill):
    game = melee(on=["dnd35.variant.critical-checks"])
    game.do(f"check hero {skill} 15", 1, 14)
    assert [game.rolled(f"check hero {each} 15", 10)[1] for each in ("swim", skill, skill)] == [15, 20, 15]


@pytest.mark.rule("dnd35.variant.critical-checks")
def test_tighter_bonds_take_5_from_an_opposed_try(melee):
    game = melee(on=["dnd35.variant.critical-checks"])
    game.do("check hero escape artist 15", 1, 14)
    assert event(events.WINS_OPPOSED_CHECK, actor="Orc", target="Hero", margin=4) in game.do(
        "check hero escape artist against orc use rope", 11, 10
    )


@pytest.mark.rule("dnd35.variant.critical-checks")
@pytest.mark.parametrize(("skill", "dice"), [("climb", 3), ("balance", 2)])
def test_a_climber_that_falls_on_a_critical_failure_takes_1d6_more_instead(melee, skill, dice):
    game = melee(on=["dnd35.variant.critical-checks"])
    game.do(f"check hero {skill} 15 at 20 ft", 1, 14, *[1] * dice)
    assert (game["hero"].hp, game["hero"].has("torn handholds")) == (20 - dice, False)


@pytest.mark.rule("dnd35.variant.critical-checks")
@pytest.mark.parametrize(
    ("faces", "found"),
    [
        ([20, 10, 11], [("Hero", True)]),
        ([20, 10, 10], []),
        ([1, 10, 9], [("Hero", False)]),
        ([1, 10, 11], []),
        ([10, 20, 11], [("Orc", True)]),
    ],
)
def test_an_opposed_check_is_critical_if_a_second_roll_fares_the_same_against_that_total(melee, faces, found):
    log = melee(on=["dnd35.variant.critical-checks"]).do("check hero disguise against orc spot", *faces)
    assert [(each["actor"], each["success"]) for each in log.all(event(events.CRITICAL_CHECK))] == found


def test_a_blunder_in_slipping_a_grapple_tightens_it(melee):
    game = melee(on=["dnd35.variant.critical-checks"])
    game.do("force orc grapple hero", 1, 15, 15, 2, 1)
    game.do("escape artist", 1, 10, 2)
    assert game["hero"].has("tighter bonds")


@pytest.mark.parametrize(
    ("quarry", "manner", "faces", "escapes"),
    [(40, "", [], True), (20, "", [], False), (30, "", [11, 10], True), (40, " all day", [9, 10], False)],
)
def test_a_chase_goes_by_speed_or_by_a_check_and_the_caught_fight_on(melee, quarry, manner, faces, escapes):
    game = melee(hero(speed=quarry))
    game.do("flee")
    game.do(f"chase hero by orc{manner}", *faces)
    assert (game["hero"].standing, game.reply.outcome) == (not escapes, "escape" if escapes else "undecided")
