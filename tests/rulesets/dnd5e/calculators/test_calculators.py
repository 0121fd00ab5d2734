from fractions import Fraction

import pytest

from rulewright import InputError
from rulewright.rulesets.dnd5e.calculators.checks import modifier
from support import calc

rule = pytest.mark.rule


@rule("dnd5e.ability.modifier")
@pytest.mark.parametrize(("score", "expected"), [(1, -5), (9, -1), (10, 0), (11, 0), (17, 3), (30, 10)])
def test_the_modifier_for_a_score(score, expected):
    assert calc("dnd5e", "modifier", "--score", score) == {"modifier": expected}


@pytest.mark.parametrize("score", [0, 31])
def test_a_score_is_from_1_to_30(score):
    with pytest.raises(InputError, match="from 1 to 30"):
        modifier(score)


@rule("dnd5e.proficiency.bonus")
@pytest.mark.parametrize(
    ("level", "bonus"), [(0, 2), ("1/4", 2), (1, 2), (4, 2), (5, 3), (9, 4), (13, 5), (17, 6), (20, 6), (30, 9)]
)
def test_the_proficiency_bonus_at_a_level_or_challenge_rating(level, bonus):
    assert calc("dnd5e", "proficiency", "--level", level) == {"bonus": bonus}


@rule("dnd5e.damage.distribution")
def test_2d4_is_compared_with_1d8():
    answer = calc("dnd5e", "distribution", "--dice", "2d4", "--against", "1d8")
    ways = dict(enumerate((1, 2, 3, 4, 3, 2, 1), 2))
    assert answer["outcomes"] == {str(total): str(Fraction(count, 16)) for total, count in ways.items()}
    assert answer["against"] == {"mean": "9/2", "outcomes": {str(face): "1/8" for face in range(1, 9)}}
    # A total of t beats t - 1 of the d8's faces, and the mean total is 5.
    assert (answer["mean"], answer["higher"]) == ("5", "1/2")


@rule("dnd5e.base.encounter-thresholds")
@pytest.mark.parametrize(
    ("characters", "monsters", "adjusted", "grade"),
    [
        (4, 4, 400, "deadly"),
        (4, 1, 50, "trivial"),
        (4, 2, 150, "easy"),
        (4, 3, 300, "hard"),
        (4, 7, 875, "deadly"),
        (4, 11, 1650, "deadly"),
        (4, 15, 3000, "deadly"),
        (2, 15, 3750, "deadly"),
        (2, 1, 75, "easy"),
        (6, 1, 25, "trivial"),
        (6, 4, 300, "medium"),
    ],
)
def test_goblins_are_graded_against_first_level_thresholds(characters, monsters, adjusted, grade):
    answer = calc("dnd5e", "thresholds", "--levels", ",".join("1" * characters), "--xp", ",".join(["50"] * monsters))
    assert (answer["xp"], answer["adjusted"], answer["grade"]) == (50 * monsters, adjusted, grade)


@rule("dnd5e.base.falling")
@pytest.mark.parametrize(("feet", "damage"), [(9, "none"), (35, "3d6 bludgeoning"), (500, "20d6 bludgeoning")])
def test_a_fall_is_1d6_for_each_10_ft_up_to_20d6(feet, damage):
    assert calc("dnd5e", "falling", "--feet", feet)["damage"] == damage


@rule("dnd5e.base.passive")
@pytest.mark.parametrize(
    ("flags", "score"),
    [
        ("", 12),
        ("--proficient", 15),
        ("--expertise", 18),
        ("--advantage", 17),
        ("--disadvantage", 7),
        ("--advantage --disadvantage", 12),
    ],
)
def test_a_passive_score_is_10_and_the_modifiers(flags, score):
    assert calc("dnd5e", "passive", "--modifier", 2, "--level", 5, *flags.split())["score"] == score


@rule("dnd5e.base.encounter-budget")
@pytest.mark.parametrize(
    ("xp", "grade"), [("50,50,50,50", "low"), ("201", "moderate"), ("400", "high"), ("401", "above high")]
)
def test_the_grade_is_the_lowest_budget_that_the_xp_does_not_exceed(xp, grade):
    assert calc("dnd5e", "budget", "--levels", "1,1,1,1", "--xp", xp)["grade"] == grade


@rule("dnd5e.base.xp")
@pytest.mark.parametrize(
    ("ratings", "had", "each", "level"),
    [("1/4,1/4,1/4,1/4", 0, 50, 1), ("2,1/8", 182, 118, 2), ("30", 316250, 38750, 20)],
)
def test_xp_goes_by_challenge_rating_and_is_split_evenly(ratings, had, each, level):
    answer = calc("dnd5e", "xp", "--cr", ratings, "--characters", 4, "--had", had)
    assert (answer["each"], answer["level"]) == (each, level)
