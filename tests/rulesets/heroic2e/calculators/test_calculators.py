import pytest

from rulewright import InputError
from support import calc


def ask(line):
    return calc("heroic2e", *line.split())


@pytest.mark.rule("heroic2e.advance.xp")
def test_a_milestone_is_96_percent_of_the_gap_and_a_gold_piece_1():
    assert ask("xp --class fighter --xp 2500 --milestones 1")["xp"] == 4420
    assert ask("xp --class fighter --xp 2500 --milestones 1/2")["xp"] == 3460
    answer = ask("xp --class fighter --xp 2500 --milestones 1 --spent 100")
    assert (answer["xp"], answer["levels"]) == (4520, {"fighter": 3})


@pytest.mark.rule("heroic2e.check.strength")
def test_deadlifts_add_up():
    assert ask("deadlift --scores 9,16,18 --pounds 590")["enough"]
    assert not ask("deadlift --scores 9,16,18 --pounds 591")["enough"]


@pytest.mark.rule("heroic2e.check.challenge")
def test_a_challenge_needs_trained_skills_that_succeed_once_each_before_3_failures():
    tries = "search:1:0:11,search:1:0:11,arcana:0:5:11,climbing:1:0:11,climbing:1:0:11,survival:1:0:11"
    answer = ask(f"challenge --needed 3 --tries {tries} --rolls 7,6,7,7")
    assert (answer["result"], answer["failures"]) == ("won", 1)
    assert ask(f"challenge --needed 3 --tries {tries} --rolls 6,6,6")["result"] == "lost"


@pytest.mark.rule("heroic2e.check.opposed")
def test_a_contest_goes_to_three_wins_and_ties_do_not_count():
    answer = ask("opposed --first 12 --second 10 --rolls 1,3,1,4,1,4,1,1,1,1,1,6")
    assert (answer["winner"], answer["wins"]) == ("second", [2, 3])


@pytest.mark.rule("heroic2e.skill.climbing")
@pytest.mark.parametrize(
    ("options", "result"),
    [
        ("tree", ("arrives", 30, 0)),
        ("rough --rolls 10,10,10", ("arrives", 30, 0)),
        ("rough --rolls 10,10,9,16", ("slips", 15, 0)),
        ("sheer --dex 14 --degrees 1 --rolls 12,11,9", ("falls", 0, 10)),
    ],
)
def test_a_climb_is_checked_each_10_feet(options, result):
    answer = ask(f"climb --feet 30 --surface {options}")
    assert (answer["result"], answer["height"], answer["fall"]) == result


@pytest.mark.rule("heroic2e.skill.lore")
@pytest.mark.parametrize(
    ("options", "result"),
    [
        ("monster --level 4 --rolls 14", "success"),
        ("monster --level 4 --rolls 13,14", "knows who to ask"),
        ("nature --int 12 --degrees 1 --rolls 5,5", "failure"),
        ("local", "success"),
        ("named-spot", "success"),
        ("concealed-door --rolls 5", "success"),
        ("secret-door --rolls 11", "failure"),
        ("track --miles 3 --rolls 11,11,10", "failure"),
    ],
)
def test_lore_search_and_tracking(options, result):
    assert ask(f"lore --task {options}")["result"] == result


@pytest.mark.rule("heroic2e.skill.natural-healing")
def test_natural_healing_is_1d3_plus_1_for_at_most_six():
    assert ask("natural-healing --patients 2 --rolls 1,3")["healed"] == [2, 4]
    with pytest.raises(InputError, match="1 to 6"):
        ask("natural-healing --patients 7")


@pytest.mark.rule("heroic2e.weapon.quality")
@pytest.mark.parametrize(
    ("options", "price", "quality"),
    [("rapier --make fine", 45, "fine"), ("rapier --make silver", 150, "poor")]
    + [(f"{name} --make silver", 150, "standard") for name in ("dagger", "arrow", "bolts", "spear", "heavy-mace")],
)
def test_fine_and_silver_weapons(options, price, quality):
    answer = ask(f"weapon-price --price 15 --weapon {options}")
    assert (answer["price"], answer["quality"]) == (price, quality)


@pytest.mark.rule("heroic2e.hazard.falling")
def test_a_fall_of_20_feet_is_dc_10_for_4d4():
    assert ask("fall --feet 20 --rolls 10,1,2,3,4")["damage"] == 10
    assert "0 hp" in ask("fall --feet 20 --rolls 9")["result"]
    assert ask("fall --feet 5")["damage"] == 0


@pytest.mark.rule("heroic2e.magic.potions")
@pytest.mark.parametrize(
    ("options", "works", "wild"),
    [("8", True, False), ("7", False, False), ("2", False, False), ("1", True, True)]
    + [("8 --second", True, True), ("8 --old", False, False)],
)
def test_a_found_potion(options, works, wild):
    answer = ask(f"potion --rolls {options}")
    assert (answer["works"], answer["wild_magic"]) == (works, wild)


@pytest.mark.rule("heroic2e.magic.item-value")
def test_an_item_is_worth_5_times_its_xp_and_a_plus_1000():
    answer = ask("item-value --xp 400 --plus 3")
    assert (answer["worth"], answer["copy_effect"], answer["enchanting"]) == (2000, 1000, 3000)


@pytest.mark.rule("heroic2e.base.turn-undead")
@pytest.mark.parametrize(
    ("options", "needs", "result", "affected"),
    [
        ("1 --undead skeleton --rolls 10,3,4", 10, "turned", 7),
        ("1 --undead 5 --rolls 19", 20, "no effect", 0),
        ("1 --undead ghast", None, "no effect", 0),
        ("4 --undead skeleton --rolls 1,1", None, "turned", 2),
        ("7 --undead zombie --rolls 1,1", None, "destroyed", 2),
        ("8 --undead skeleton --rolls 1,1,2,2", None, "destroyed", 6),
        ("11 --undead lich --rolls 2", 16, "no effect", 0),
        ("20 --undead special --rolls 2", 13, "no effect", 0),
    ],
)
def test_turning(options, needs, result, affected):
    answer = ask(f"turn-undead --level {options}")
    assert (answer["needs"], answer["result"], answer["affected"]) == (needs, result, affected)


@pytest.mark.rule("heroic2e.base.ranger-stealth")
@pytest.mark.parametrize(
    ("options", "chances"), [("3", (20, 27)), ("9 --dex 18", (66, 80)), ("9 --indoors", (28, 35)), ("20", (99, 99))]
)
def test_a_rangers_stealth(options, chances):
    answer = ask(f"ranger-stealth --level {options} --rolls {chances[0]},{chances[1] + 1}")
    assert (answer["hide"], answer["move_silently"], answer["hidden"], answer["silent"]) == (*chances, True, False)


@pytest.mark.rule("heroic2e.base.convert")
def test_an_orc_converts():
    answer = ask("convert --ac 6 --thac0 19 --move 9")
    assert (answer["ac"], answer["attack"], answer["feet"]) == (11, 1, 20)
    assert ask("convert --ac 5 --plus 2")["ac"] == 14
    old = {"17": 17, "18/75": 18, "18/76": 19, "18/00": 19, "19": 20, "20": 20, "21": 21}
    assert {score: ask(f"convert --strength {score}")["strength"] for score in old} == old
