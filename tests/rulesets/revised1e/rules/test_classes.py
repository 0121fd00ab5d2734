import pytest
from rulesets.asking import next_die

from logs import any_roll, attack_roll, check_roll, event, modified_by
from rulewright import simulate
from rulewright.engine.creature import Presence, Status
from rulewright.engine.events import (
    IMMUNE_TO_EFFECT,
)
from rulewright.rulesets.revised1e.rules import events
from support import Game, calc, encounter, hero, orc


def made(name, **keys):
    return {"creature": name, "name": "Hero", "policies": {"declare": "advised"}, **keys}


def against(keys, *allies, **foe):
    """It is the foe's turn, so that no declaration binds Hero."""
    foe = orc(**{"ac": 5, "hp": 99, "thac0": 15, "attacks": ["claw 1"], **foe})
    game = Game("revised1e", [keys, *allies], foe, off=["revised1e.criticals"])
    return game.turn_to(game.fight.creatures[-1].name)


def pools(game, name="hero"):
    body = game.fight.rules.wounds.vitality(game[name])
    return body, game[name].hp - body


def undead(name, level, count=1):
    return {"name": name, "type": "undead", "level": level, "count": count}


@pytest.mark.rule("revised1e.base.turn-undead")
@pytest.mark.parametrize(("face", "dice", "turned"), [(12, [], 0), (13, [1, 2, 1, 1, 1], 3)])
def test_a_d20_that_meets_the_table_turns_2d6_undead_and_there_is_one_try(face, dice, turned):
    game = against(made("cleric 1"), **undead("Zombie", 2, 4))
    game.do("hero turn", face, *dice)
    assert sum(each.has("turned") for each in game.fight.creatures) == turned
    assert event(events.NO_UNDEAD_LEFT) in game.do("hero turn")


@pytest.mark.rule("revised1e.base.turn-undead")
@pytest.mark.parametrize(
    ("level", "foe", "dice", "dead", "turned"),
    [
        (4, undead("Skeleton", 1, 9), [2, 2, 1, 1, 1], 0, 4),
        (6, undead("Skeleton", 1, 9), [2, 2], 4, 0),
        (8, undead("Skeleton", 1, 9), [2], 8, 0),
        (4, undead("Vampire", 8), [], 0, 0),
        (8, {"type": "fiend", "count": 3}, [20, 2, 1, 1, 1], 0, 2),
    ],
)
def test_weak_undead_are_turned_or_destroyed_with_no_roll(level, foe, dice, dead, turned):
    game = against(made(f"cleric {level}"), **foe, traits=["fearless"])
    game.do("hero turn", *dice)
    foes = game.fight.side(1)
    assert (sum(each.status is Status.DEAD for each in foes), sum(each.has("turned") for each in foes)) == (
        dead,
        turned,
    )


def test_once_all_are_turned_they_flee():
    game = against(made("cleric 4"), **undead("Skeleton", 1, 2))
    game.do("hero turn", 6, 6, 4, 4, 4)
    game.do("dice auto all")
    game.do("auto fight")
    assert game.reply.outcome == "win"
    assert Presence.FLED in [each.presence for each in game.fight.side(1)]


@pytest.mark.rule("revised1e.cleric.turn-uses")
@pytest.mark.parametrize(("level", "uses"), [(1, 3), (7, 3), (8, 4), (12, 6)])
def test_a_cleric_turns_half_its_level_times_a_day_and_at_least_3(level, uses):
    game = against(made(f"cleric {level}"))
    for _ in range(uses):
        game.do("hero turn")
    assert "spent" in game.refusal("hero turn")


@pytest.mark.rule("revised1e.paladin.saves")
@pytest.mark.parametrize(("level", "bonus"), [(1, 1), (6, 1), (7, 2)])
def test_a_paladin_saves_at_1_better_and_2_from_level_7(level, bonus):
    assert check_roll(modifiers={"paladin": bonus}) in against(made(f"paladin {level}")).do("save hero breath", 5)


@pytest.mark.rule("revised1e.paladin.tend")
def test_the_one_whom_a_paladin_tends_heals_twice_as_fast():
    patient = hero(name="Page", ac=5, level=3, hp=40, current_hp=20, abilities={"con": 10}, count=2)
    game = Game("revised1e", [patient, made("paladin 1")], [])
    game.do("rest")
    game.do("page 2")
    assert (game["page1"].hp, game["page2"].hp, game["page2"].effects) == (23, 26, ())


@pytest.mark.rule("revised1e.paladin.heal")
@pytest.mark.parametrize(("level", "points"), [(3, 3), (6, 12)])
def test_once_a_day_a_paladin_heals_the_body_first_for_1_skill_point(level, points):
    page = hero(name="Page", ac=5, hp=40, current_hp=1, abilities={"con": 15})
    game = against(made(f"paladin {level}", hp=60), page)
    body, skill = pools(game)
    game.do("hero use healing hands on page")
    assert (pools(game, "page"), pools(game)) == ((1 + points, 0), (body, skill - 1))
    assert "spent" in game.refusal("hero use healing hands on page")


@pytest.mark.rule("revised1e.paladin.heal")
def test_from_level_8_the_healing_is_divided_and_each_use_costs_2_skill_or_1_body():
    game = against(made("paladin 8", hp=20, abilities={"con": 10}), hero(name="Page", ac=5, hp=40, current_hp=1))
    game.do("hero use healing hands on page")
    game.do("20")
    assert pools(game) == (18, 0)
    game.do("hero use healing hands on page")
    assert game.question.options == ["1", "2", "3", "4"]
    game.do("4")
    assert (game["page"].hp, pools(game)) == (25, (17, 0))


@pytest.mark.rule("revised1e.paladin.powers")
def test_a_paladin_is_free_of_disease_turns_undead_cures_weekly_and_casts_from_level_9():
    assert [power.name for power in against(made("paladin 2"))["hero"].sheet.powers] == ["call light"]
    game = against(made("paladin 3"), **undead("Skeleton", 1))
    assert event(IMMUNE_TO_EFFECT, effect="diseased") in game.do("effect diseased on hero")
    assert event(events.TURNING_ROLLED, needed="10") in game.do("hero turn", 9)
    game = Game("revised1e", [made("paladin 6"), hero(name="Page", ac=5, effects=["diseased"])], [])
    for _ in range(2):
        game.do("hero use cure disease on page")
    game.do("rest")
    assert game.refusal("hero use cure disease on page")
    game.do("wait 1 week")
    assert (game["page"].has("diseased"), game["hero"].count("cure disease")) == (False, 2)
    assert [against(made(f"paladin {level}"))["hero"].count("level 1 slots") for level in (8, 9)] == [0, 1]


@pytest.mark.rule("revised1e.paladin.aura")
@pytest.mark.parametrize(("level", "feet", "value"), [(3, 5, 0), (4, 5, 1), (4, 10, 0), (6, 10, 2), (6, 15, 0)])
def test_a_paladins_aura_hinders_the_evil_and_helps_saves_against_them(level, feet, value):
    zap = {"name": "zap", "range": 60, "save": "spell", "damage": "1"}
    game = against(made(f"paladin {level}"), hero(name="Page", ac=5), traits=["evil"], powers=[zap])
    assert modified_by("protection") not in game.do("save hero spell", 2)
    game.do(f"place page at {feet}")
    log = game.do("force orc attack page", 2) + game.do("force orc use zap on page", 2)
    assert [any_roll(modifiers={"protection from evil": each}) in log for each in (value, -value)] == [value > 0] * 2
    assert (modified_by("protection") in log) == (value > 0)
    assert modified_by("protection") not in against(made("paladin 6")).do("attack hero", 2)


@pytest.mark.rule("revised1e.monk.chassis")
@pytest.mark.parametrize(
    ("level", "ac", "attacks", "dice", "thac0", "xp"),
    [(1, 6, 1, "1d4", 20, 0), (7, 3, 2, "2d4+1", 16, 98_000), (17, -2, 4, "4d6", 10, 3_250_000)],
)
def test_a_monks_stats_go_by_its_level(level, ac, attacks, dice, thac0, xp):
    monk = against(made(f"monk {level}", abilities={"con": 10}))["hero"]
    blows = monk.sheet.routines[0].attacks
    assert (20 - monk.sheet.ac, len(blows), str(blows[0].damage[0]), 20 - blows[0].bonus) == (ac, attacks, dice, thac0)
    assert (monk.sheet.speed, monk.max_hp, monk.count("xp")) == (10 * (14 + level), 4 * level, xp)


@pytest.mark.rule("revised1e.monk.open-hand")
@pytest.mark.parametrize(
    ("foe", "damage"),
    [({}, 3), ({"size": "huge"}, 2), ({"type": "dragon", "ac": 0}, 2), ({"ac": 0}, 3), ({"ac": 0, "natural_ac": 0}, 2)],
)
def test_open_hand_damage_is_halved_against_the_very_large_and_the_thick_hided(foe, damage):
    game = against(made("monk 1"), **{"ac": 1, **foe})
    game.do("hero attack orc with open hand", 20, 3)
    assert game["orc"].hp == 99 - damage


@pytest.mark.rule("revised1e.monk.open-hand")
def test_a_monk_fights_on_while_overborne():
    game = against(made("monk 1"))
    game.do("declare orc grapple hero")
    game.do("grapple", 20, 1)
    game.do("overbear", 20, 1)
    game.fight.remove_effect(game["hero"], "_first round of the grapple")
    assert game["hero"].has("overborne")
    assert attack_roll(success=True) in game.do("hero attack orc with open hand", 15, 1)


@pytest.mark.rule("revised1e.monk.stun-kill")
def test_a_hit_by_5_stuns_for_1d6_rounds_which_do_not_stack_and_may_take_the_body_to_0():
    game = against(made("monk 2"), ac=8, hp=40, character=True, abilities={"con": 10})
    game.do("hero attack orc with open hand", 17, 1, 2, 9)
    assert attack_roll(modifiers={"stunned": 4}) in game.do("hero attack orc with open hand", 13, 1, 9)
    assert game["orc"].effect("stunned").left == 2
    game.do("hero attack orc with open hand", 13, 1, 8, 1, 5)
    assert (pools(game, "orc"), game["orc"].status) == ((0, 26), Status.DYING)


@pytest.mark.rule("revised1e.monk.stun-kill")
@pytest.mark.parametrize(
    ("foe", "keys", "stunned"),
    [
        ({"size": "large"}, {}, False),
        ({"size": "large"}, {"stuns_up_to": "large"}, True),
        ({"name": "Clay Golem"}, {}, False),
    ],
)
def test_golems_and_the_too_large_are_not_stunned(foe, keys, stunned):
    game = against(made("monk 2", **keys), ac=8, **foe)
    assert (event(events.STUNNED) in game.do("hero attack", 19, 1, *[1, 99] * stunned)) == stunned


@pytest.mark.rule("revised1e.monk.quivering-palm")
@pytest.mark.parametrize(("face", "status"), [(11, Status.UP), (10, Status.DEAD)])
def test_the_quivering_palm_takes_a_hit_and_later_a_save_with_wisdom(face, status):
    game = against(made("monk 13"), abilities={"wis": 17})
    game.do("hero attack orc with open hand", 7, 1, 1, 1, 1)
    game.do("yes")
    game.do("hero palm orc", face)
    assert (game["orc"].status, game["hero"].count("quivering palm")) == (status, 0)


@pytest.mark.rule("revised1e.monk.advancement")
def test_losing_the_combat_for_a_level_costs_100_000_xp():
    answer = calc("revised1e", "advancement", "--xp", 200_000)
    assert (answer["xp"], answer["level"], answer["days_to_wait"]) == (100_000, 7, 365)


@pytest.mark.rule("revised1e.monk.retry-delay")
@pytest.mark.parametrize(("on", "days"), [([], 365), (["revised1e.monk.retry-delay=30"], 30)])
def test_the_loser_waits_a_year_or_as_long_as_the_setting_says(on, days):
    game = Game("revised1e", made("monk 8", xp=200_000), [], on=on)
    game.do("challenge hero lost")
    game.do(f"wait {days - 1} days")
    assert "may not try" in game.refusal("challenge hero won")
    game.do("wait 1 day")
    assert event(events.WINS_LEVEL) in game.do("challenge hero won")
    assert (game["hero"].count("xp"), game["hero"].count("levels lost")) == (100_000, 1)


@pytest.mark.rule("revised1e.druid.shapechange")
def test_each_form_comes_once_a_day_heals_10_to_60_percent_and_melds_the_gear():
    game = against(made("druid 7", hp=50, current_hp=10, armour="+3 leather"))
    game.do("hero use mammal form", 3)
    assert (game["hero"].hp, 20 - game["hero"].sheet.ac) == (22, 7)
    assert attack_roll(name="claw") in game.do("hero attack orc", 2)
    assert game.refusal("hero cast entangle")
    game.do("hero use bird form", 1)
    assert event(events.RETURNS_TO_OWN_FORM) in game.do("hero use own form")
    assert (game["hero"].hp, game["hero"].sheet.routines[0].attacks[0].name) == (24, "scimitar")
    assert "spent" in game.refusal("hero use mammal form")
    assert against(made("druid 6")).refusal("hero use mammal form")


@pytest.mark.rule("revised1e.druid.shapechange")
def test_changing_form_takes_no_time_and_cannot_be_disrupted():
    game = Game("revised1e", {"creature": "druid 7", "name": "Hero"}, orc(ac=5, attacks=["claw +30 1"]), dice=[])
    game.do("mammal form", 4, 1)
    assert check_roll(kind="save") not in game.do("orc attack hero", 2)
    assert [step.moment for step in game.fight.steps] == [4, 4]


@pytest.mark.rule("revised1e.base.wisdom")
@pytest.mark.parametrize(("wis", "term"), [(3, -3), (17, 3)])
def test_wisdom_adjusts_saves_against_what_attacks_the_mind(wis, term):
    spells = {"class": "cleric", "level": 9, "spells": ["hold person", "flame strike"], "slots": [1] * 5}
    game = against(made("fighter 5", abilities={"wis": wis}), **spells)
    assert modified_by("WIS") not in game.do("force cast flame strike on hero", *[1] * 7)
    assert check_roll(modifiers={"WIS": term}) in game.do("force cast hold person on hero", 2)


@pytest.mark.parametrize("level", [2, 5, 9])
def test_the_ready_made_party_fights_to_a_finish_with_nothing_ignored(level):
    forecast = simulate(
        encounter("revised1e", {"creature": f"adventurers {level}"}, orc(ac=5)), fights=5, seed=1, jobs=1
    )
    assert (forecast.draw.value, forecast.ignored) == (0, [])


@pytest.mark.rule("revised1e.monk.stun-kill")
def test_a_stun_is_rolled_on_a_d6():
    game = against(made("monk 2"), ac=8, hp=40)
    assert next_die(game, "hero attack orc with open hand", 17, 1) == "d6"


@pytest.mark.rule("revised1e.monk.stun-kill")
@pytest.mark.parametrize(("level", "chance"), [(2, 8), (7, 8), (9, 10)])
def test_the_chance_to_kill_is_the_targets_ac_and_1_for_each_level_past_7(level, chance):
    game = against(made(f"monk {level}"), ac=8)
    game.do("dice auto all")
    game.table.script.append(19)
    assert event(events.KILL_ROLLED, needed=chance) in game.do("hero attack orc with open hand")


@pytest.mark.rule("revised1e.paladin.tend")
def test_the_advice_is_to_tend_whoever_has_lost_most():
    page, squire = hero(name="Page", ac=5, hp=40, current_hp=35), hero(name="Squire", ac=5, hp=30, current_hp=20)
    game = Game("revised1e", [page, squire, made("paladin 1")], [])
    game.do("rest")
    assert game.question.advice == "Squire"
