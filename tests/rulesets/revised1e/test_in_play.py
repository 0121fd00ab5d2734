"""Rules of the text where two of them meet, or between fights."""

import pytest

from campaigns import named, new_campaign, play, reopened
from logs import any_roll, attack_roll, event
from rulewright.engine.creature import Presence
from rulewright.engine.downtime import MINUTES
from rulewright.engine.fight import Outcome
from rulewright.errors import InputError
from rulewright.rulesets.revised1e.rules import events
from rulewright.table.stat_block import block_in_play
from support import Game, hero, orc

DAY = 24 * 60


def built(role, level, **keys):
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis"), 15) | {"cha": 17}
    return {"name": "Hero", "class": role, "race": "human", "level": level, "abilities": scores, **keys}


def mage(level=5, **keys):
    return built("mage", level, **{"book": ["magic missile", "web"], **keys})


def camp(*party):
    return Game("revised1e", list(party), [])


def powers(game):
    return {power.name for power in game["hero"].sheet.powers}


def pools(game):
    body = game.fight.rules.wounds.vitality(game["hero"])
    return body, game["hero"].hp - body


def test_a_braced_spear_that_wins_the_initiative_pays_for_no_move_and_strikes_as_the_charge_comes():
    charger = orc(ac=5, policies={"charge": "always"})
    game = Game("revised1e", hero(ac=5, attacks=["spear +5 1d6"]), charger, start=60, dice=[1])
    assert event(events.MEETS_CHARGE, segment=1 + 7 - 2) in game.do("yes", 10)
    game.do("next")
    game.do("charge", 10, 4, 2)
    assert game["orc"].hp == 30 - 2 * 4


def test_a_brace_holds_against_a_charge_that_runs_into_the_next_round():
    spearman = hero(ac=5, attacks=["spear +5 1d6"], policies={"charge": "never", "brace": "always"})
    game = Game("revised1e", spearman, orc(ac=5, policies={"charge": "always"}), start=100, dice=[1])
    assert event(events.MEETS_CHARGE, segment=1 + 7 - 2) in game.do("charge", 10)
    game.do("next", 1)
    game.do("charge", 2)
    game.do("next")
    game.do("attack orc", 10, 4)
    assert game["orc"].hp == 30 - 2 * 4


def test_a_drained_paladin_has_the_gifts_of_the_lower_level_until_the_levels_return():
    game = camp(built("paladin", 9, spells=["bless"]))
    game.do("drain 7 hero")
    assert powers(game) == {"call light"}
    assert not any(trait.startswith("protection") for trait in game["hero"].sheet.traits)
    assert (game["hero"].count("healing hands"), game["hero"].count("call light")) == (0, 2)
    assert any_roll(modifiers={"lower level": 8 - 14, "paladin": 1}) in game.do("save hero death", 10)
    game.do("wait 7 weeks")
    assert game["hero"].count("healing hands") == 27


@pytest.mark.parametrize("race", ["human", None])
def test_a_mage_drained_to_3_throws_two_missiles(race):
    typed = {"race": None, "book": None, "ac": 9, "hp": 30, "slots": [4, 3, 3], "spells": ["magic missile", "fireball"]}
    game = camp(mage(9, **({} if race else typed)), hero(name="Page", ac=5))
    game.do("drain 6 hero")
    game.do("hero cast magic missile on page", 1)
    assert (game["page"].hp, game["hero"].count("level 3 slots")) == (20 - 2 * 2, 0)


@pytest.mark.parametrize("role", ["mage/fighter", "fighter/mage"])
def test_the_order_of_its_classes_makes_no_odds_to_a_drain(role):
    game = camp(built(role, 6, weapons=["long sword"]), hero(name="Page", ac=5))
    game.do("drain 4 hero")
    assert attack_roll(modifiers={"lower level": 16 - 20}) in game.do("force hero attack page", 2)


def test_protection_from_evil_is_no_help_against_what_is_not_evil():
    game = camp(built("paladin", 6), hero(name="Page", ac=5))
    assert "protection" not in game.do("save page death", 10).text


@pytest.mark.parametrize(
    "lines",
    [["damage 8 body hero"], ["set hero body 6"], ["set hero skill 1", "set hero body points 6", "set hero skill 99"]],
)
def test_fritz_has_8_points_of_damage_to_the_body_alone(lines):
    game = camp(hero(ac=9, hp=22, level=6, abilities={"con": 8}))
    for line in lines:
        game.do(line)
    assert pools(game) == (6, 8)
    game.do("damage 20 skill hero")
    assert pools(game) == (6, 0)


def test_a_spell_that_is_on_no_sheet_is_not_prepared_either():
    game = camp(mage(3, prepared=[]))
    game.do("hero cast frost level 2 on hero")
    assert game["hero"].count("level 2 slots") == 2 - 2


def test_preparing_takes_its_time_lasts_and_takes_any_spell_of_the_book():
    game = camp(mage(book=["web", "frost", "cone of cold"]))
    assert "no slot of level 5" in game.refusal("prepare hero cone of cold")
    assert "learn hero frost level" in game.refusal("prepare hero frost")
    game.do("learn hero frost level 2")
    game.do("prepare hero frost, frost, web")
    assert game.fight.get(MINUTES) == 3 * 2 * 15
    game.do("rest")
    assert game["hero"].count("frost prepared") == 2


def test_learning_takes_a_day_a_level_and_a_failure_stands_until_intelligence_rises():
    game = camp(mage())
    game.do("learn hero fireball", 66)
    assert "failed" in game.refusal("learn hero fireball")
    game.do("set hero int 16")
    game.do("learn hero fireball", 70)
    assert ("fireball" in powers(game), game.fight.get(MINUTES)) == (True, 3 * DAY)


def test_a_full_mind_loses_a_spell_but_not_the_one_that_is_kept():
    book = ["sleep", "shield", "light", "identify", "burning hands", "shocking grasp"]
    game = camp(mage(1, book=book, abilities={"int": 9}, prepared=["shield"]))
    game.do("learn hero magic missile", 35)
    game.do("sleep", 1)
    assert powers(game) == {*book, "magic missile"} - {"shield"}


@pytest.mark.parametrize(("face", "copied"), [(17, False), (18, True)])
def test_transcribing_costs_days_and_gold(face, copied):
    game = camp(mage(gold=250))
    assert event(events.COPY_ROLLED, copied=copied) in game.do("transcribe hero web", face)
    assert (game["hero"].count("gold"), game.fight.get(MINUTES)) == (50, 3 * DAY)
    assert "200 gp" in game.refusal("transcribe hero web")


@pytest.mark.parametrize(("role", "made"), [("mage", 3), ("cleric", 1)])
def test_research_adds_a_spell_and_has_its_limit(role, made):
    game = camp(built(role, 4 if role == "cleric" else 3, researched=made - 1 + (role == "cleric")))
    game.do("research hero 1 called frost", 1)
    assert "frost" in powers(game)
    assert "all that" in game.refusal("research hero 1")
    game.do("research hero 1 with resources called hail", 1)
    assert {"frost", "hail"} <= powers(game)


def test_a_paladin_calls_light_once_a_day_for_each_level():
    game = camp(built("paladin", 2))
    game.do("hero use call light")
    game.do("hero use call light")
    assert game.refusal("hero use call light")
    game.do("wait 19 minutes")
    assert game["hero"].has("called light")
    game.do("wait 2 minutes")
    assert not game["hero"].has("called light")


def test_a_fugitive_gains_10_ft_for_each_point_of_initiative_and_is_caught_by_the_faster():
    game = Game("revised1e", hero(ac=5, move=9), orc(ac=5, move=12), dice=[1, 9])
    game.do("flee", 2)
    assert event(events.PURSUED, feet=50 - 30) in game.do("pursue hero with orc", 2, 7)
    game.do("pursue hero with orc", 7, 2)
    assert (game["hero"].presence, game.fight.outcome) == (Presence.HERE, Outcome.UNDECIDED)


def test_a_thiefs_skills_go_by_level_dexterity_and_race():
    game = camp(built("thief", 5, race="halfling", abilities={"dex": 17}))
    game.do("try hero hide in shadows", 31 + 5 + 15)
    assert game["hero"].has("hidden")
    game.do("try hero move silently -10 gravel", 40 + 5 + 10 - 10 + 1)
    assert not game["hero"].has("hidden")
    game.do("try hero climb walls at 10", 90 - 15 + 1, 4)
    assert game["hero"].hp == game["hero"].max_hp - 4
    assert camp(built("monk", 5)).refusal("try hero pick pockets")


@pytest.mark.parametrize(
    ("level", "foe", "stunned"),
    [
        (4, "Ogre", False),
        (5, "Ogre", True),
        (12, "Hill Giant", False),
        (13, "Hill Giant", True),
        (17, "Fire Giant", False),
    ],
)
def test_the_size_that_a_monk_can_stun_rises_to_a_hill_giant(level, foe, stunned):
    game = camp(built("monk", level), hero(name=foe, ac=9, hp=99, size="large"))
    game.do("dice auto all")
    game.table.script.append(19)
    game.do(f"force hero attack {foe}")
    if game.question:
        game.do("no")
    assert game[foe].has("stunned") == stunned


@pytest.mark.parametrize(("level", "save", "lost"), [(1, 19, 0), (1, 2, 6), (9, 2, 3)])
def test_a_monk_evades_a_blast(level, save, lost):
    game = camp(built("monk", level, hp=40), hero(name="Page", ac=5))
    game.do("force page cast blast level 1 on hero, save breath half, 1d6 fire", 6, save)
    assert game["hero"].hp == 40 - lost


def test_a_monk_dodges_a_missile_on_a_save_and_heals_itself():
    game = camp(built("monk", 7, hp=40), hero(name="Page", ac=5, attacks=["bow +9 8 range 60/120"]))
    game.do("force page attack hero", 10, 11)
    game.do("force page attack hero", 10, 10)
    game.do("hero use self healing", 3)
    assert game["hero"].hp == 40 - 8 + 3 + 1 + (7 - 4)


def test_a_monk_shrugs_off_charms_and_adds_half_its_level_to_a_weapon():
    game = camp(built("monk", 9, weapons=["club"]), mage(name="Page", book=["charm person"]))
    assert game["hero"].sheet.routines[0].attacks[0].damage[0].plus == 4
    game.do("force page cast charm person on hero", 2, 50)
    assert not game["hero"].effects


def test_a_cavalier_has_weapons_of_choice_and_no_specialization():
    sheet = camp(built("cavalier", 7, weapons=["lance", "long sword", "broad sword"]))["hero"].sheet
    assert [(each.attacks[0].adjustment, len(each.attacks)) for each in sheet.routines] == [(2, 2), (1, 2), (0, 2)]
    with pytest.raises(InputError, match="weapons of choice"):
        camp(built("cavalier", 4, proficiencies=["lance", "specialize lance to hit"]))


@pytest.mark.parametrize(
    "keys",
    [
        built("illusionist", 3),
        built("illusionist/thief", 3, race="gnome"),
        {"creature": "illusionist 1", "name": "Hero"},
    ],
)
def test_an_illusionist_is_a_specialist_mage(keys):
    assert "specialist illusion" in camp(keys)["hero"].sheet.traits


def test_the_gm_sets_a_number_of_the_file():
    game = camp(built("fighter", 3))
    game.do("change hero to deaths = 2")
    game.do("change hero to potions = 3")
    assert (game["hero"].count("deaths"), game["hero"].count("potion of healing")) == (2, 3)


def test_a_fall_in_intelligence_means_a_roll_for_every_spell_of_the_book():
    game = camp(mage(studied_at=15))
    game.do("set hero int 12")
    game.do("learn hero", 50, 51)
    assert powers(game) == {"magic missile"}


def test_a_blank_book_takes_4_to_7_weeks():
    game = camp(mage())
    game.do("transcribe hero blank book", 1)
    assert game.fight.get(MINUTES) == 28 * DAY


def test_a_specialist_recognizes_its_own_school_the_better():
    game = camp(built("illusionist", 3))
    assert any_roll(modifiers={"own school": 3}) in game.do("recognize hero blur", 5)
    assert any_roll(modifiers={"opposed school": -3}) in game.do("recognize hero fireball", 5)


def test_a_drained_ranger_loses_the_spells_of_both_lists():
    game = camp(built("ranger", 12, spells=["entangle", "barkskin"], book=["sleep", "web"], prepared=["web"]))
    game.do("drain 3 hero")
    assert powers(game) == {"entangle", "sleep"}
    game.do("drain 2 hero")
    assert not powers(game)


def test_a_new_spell_and_a_drain_are_stored_with_the_campaign():
    campaign = new_campaign("revised1e", [mage(book=["fireball", "frost"])])
    play(campaign, "learn hero frost level 1", "drain 2 hero")
    campaign = reopened(campaign)
    assert [power.name for power in named(campaign, "hero").sheet.powers] == ["frost"]
    play(campaign, "wait 2 weeks")
    assert named(campaign, "hero").count("level 3 slots") == 1
    campaign.close()


def test_waits_that_add_up_to_a_day_heal_a_day():
    game = camp(built("fighter", 9))
    game.do("set hero skill 0")
    game.do("wait 20 hours")
    assert pools(game)[1] == 0
    game.do("wait 6 hours")
    assert (pools(game)[1], game.fight.get(MINUTES)) == (9, 26 * 60)
    game.do("wait 22 hours")
    assert pools(game)[1] == 18


def test_a_paladin_tends_in_the_night_and_not_in_any_wait_of_eight_hours():
    game = camp(built("paladin", 9))
    game.do("set hero skill 0")
    assert event(events.TENDS) not in game.do("wait 8 hours")
    game.do("wait 15 hours")
    game.do("wait 1 hour")
    assert pools(game)[1] == 2 * 9


def test_a_rest_ends_with_a_quarter_of_an_hour_for_each_level_of_the_slots_regained():
    game = camp(mage(), mage(name="Other"))
    game.do("set hero level 2 slots 0")
    game.do("rest")
    slots = 2 + 1  # the table's, and INT 15's
    assert game.fight.get(MINUTES) == 8 * 60 + slots * 2 * 15


def test_the_stat_block_of_the_drained_is_that_of_the_lower_level():
    game = camp(built("paladin", 9, weapons=["long sword"]))
    game.do("drain 3 hero")
    block = "\n".join(block_in_play(game.fight, game["hero"]).lines())
    for text in ("level 6 paladin", f"hp {game['hero'].max_hp},", "THAC0 16", "Death 11", "Cure disease (2/week)"):
        assert text in block


def test_a_level_that_a_raising_cost_is_earned_back():
    game = Game("revised1e", built("fighter", 3), [], on=["revised1e.death.raise-level-loss"])
    whole = game["hero"].max_hp
    game.do("kill hero")
    game.do("raise hero", 1)
    game.do("xp 999 hero")
    game.do("wait 1 minute")
    assert game["hero"].has("lower level")
    game.do("xp 1 hero")
    game.do("wait 1 minute")
    assert (game["hero"].has("lower level"), game["hero"].max_hp) == (False, whole)


def test_blows_in_camp_are_not_of_one_round():
    game = camp(built("fighter", 20))
    game.do("damage 30 hero")
    assert event(events.MASSIVE_DAMAGE) not in game.do("damage 30 hero")


def test_illusory_damage_is_gone_after_a_rest():
    game = camp(built("fighter", 3))
    game.do("damage 5 illusory hero")
    game.do("rest")
    assert game["hero"].count("illusory damage") == 0


def test_a_withdrawal_that_is_declared_on_the_turn_is_a_third_of_a_move():
    game = Game("revised1e", hero(ac=5), orc(ac=5), start=5).turn_to("hero")
    game.do("declare hero withdraw orc")
    game.do("move away")
    assert game["hero"].moved == 120 // 3


def test_a_sprint_outside_a_fight_is_free_for_ten_turns_and_ends_on_the_second_failure():
    game = camp(built("thief", 3, proficiencies=["sprinting"]))
    log = game.do("run hero 110", 15 - 3, 15 - 6 + 1, 15 - 9 + 1)
    assert event(events.SPRINTS, feet=102 * 180, minutes=102) in log
    assert game["hero"].has("exhausted")
    assert game.fight.get(MINUTES) == 102


@pytest.mark.parametrize(
    ("role", "known", "highest"),
    [("ranger", [], 15 + 2), ("fighter", ["tracking"], 15 - 6), ("fighter", ["riding"], 0)],
)
def test_tracking_is_the_second_editions(role, known, highest):
    game = camp(built(role, 6, proficiencies=known))
    assert any_roll(success=highest > 0) in game.do("check hero tracking", max(1, highest))
    assert any_roll(success=False) in game.do("check hero tracking", highest + 1)


def test_a_monk_and_a_paladin_keep_few_magic_items():
    game = camp(built("monk", 3), built("paladin", 3, name="Pal", armour="+1 plate"))
    game.do("find hero 3 x potion of healing")
    assert "may keep 3" in game.refusal("find hero ring of protection +1")
    game.do("find hero 2 x +1 dagger")
    assert "may keep 2" in game.refusal("find hero +1 spear")
    assert "may keep 1" in game.refusal("find pal +2 chain")


def test_a_ready_made_specialist_has_spells_of_its_school():
    game = camp({"name": "Hero", "creature": "illusionist 5"})
    assert {2, 3} <= {power.level for power in game["hero"].sheet.powers if "illusion" in power.tags}


def test_a_call_answers_to_the_last_part_of_its_name():
    game = camp(hero())
    game.do("call waking sleeps on")
    assert game.fight.rulings == (("revised1e.misc.waking", "sleeps on"),)


def test_once_a_foe_has_subdual_points_the_advice_is_to_go_on_subduing():
    game = Game("revised1e", hero(ac=5, thac0=15, attacks=["club 9"]), orc(ac=5, hp=20), dice=[1, 9])
    game.do("declare hero subdue")
    game.do("attack orc", 14)
    game.do("next")
    game.do("next", 100)
    assert game.question.advice == "subdue"


def test_a_parry_is_not_shared_with_one_who_can_only_shoot():
    fighter = built("fighter", 6, weapons=["long sword"], policies={"declare": "ask"})
    archer = orc(name="Archer", ac=5, attacks=["sling 1d4, range 50"])
    game = Game("revised1e", fighter, [orc(ac=5), archer], dice=[])
    assert event(events.READY_TO_PARRY, target="Orc") in game.do("declare hero parry orc", 1, 9, 9)


def test_no_more_than_six_lay_hands_on_one_foe_in_a_round():
    game = Game("revised1e", hero(ac=5), orc(ac=5, count=8, policies={"grapple": "always"}), dice=[10, *[1] * 8])
    game.do("grapple", 1, 20)
    while game.fight.creatures[game.fight.active].name != "Hero" and game.reply.round == 1:
        game.do("next")
        assert "grapple Hero" not in game.do("options").text


def test_a_policy_given_at_the_table_holds_for_monsters():
    game = Game("revised1e", hero(ac=5), orc(ac=5), dice=[1, 9])
    game.do("policy orc grapple always")
    game.do("next")
    assert event(events.DECLARES, actor="Orc") in game.do("next", 1, 9)


def test_an_attack_is_refused_by_the_name_of_the_maneuver_that_was_declared():
    game = Game("revised1e", hero(ac=5, policies={"declare": "ask"}), orc(ac=5), dice=[])
    game.do("declare hero grapple orc", 1, 9)
    assert "declared grapple" in game.refusal("attack orc")


def test_endurance_doubles_a_sprint_and_distance_running_halves_the_penalty_after_it():
    game = camp(built("thief", 9, proficiencies=["sprinting", "endurance", "distance running"]))
    assert event(events.SPRINTS, minutes=202) in game.do("run hero 202", 15 - 1, 15 - 3)
    assert not game["hero"].has("fatigued")


def test_a_cleric_whose_sheet_lists_no_spells_has_those_of_its_level():
    assert "cure light wounds" in powers(camp(built("cleric", 1)))
    assert "hold person" not in powers(camp(built("cleric", 1)))
    assert "hold person" in powers(camp(built("cleric", 3)))
    assert "sanctuary" in powers(camp(built("cleric", 1, prepared=["sanctuary"])))
    assert powers(camp(built("cleric", 1, spells=["bless"]))) & {"bless", "cure light wounds"} == {"bless"}


def test_a_lance_that_rolls_20_takes_a_rider_off_a_horse_that_is_in_the_fight():
    horse = {"name": "Horse", "ac": 7, "hp": 20, "size": "large", "attacks": ["hoof 1d6"]}
    party = [hero(ac=5, hp=40, traits=["rides horse"]), horse]
    game = Game("revised1e", party, orc(ac=5, weapons=["pike"], attacks=None, thac0=20), dice=[9, 9, 1])
    assert game["horse"].has("ridden")
    assert event(events.UNHORSED) in game.do("force orc attack hero", 20, 1, 1, 1)
    assert not game["horse"].has("ridden")


def test_a_character_mounts_and_dismounts_at_the_table():
    horse = {"name": "Horse", "ac": 7, "hp": 20, "size": "large", "attacks": ["hoof 1d6"]}
    game = Game("revised1e", [hero(ac=5), horse], orc(ac=5), dice=[1, 9, 9])
    game.do("mount horse")
    assert game["hero"].has("mounted")
    game.do("dismount")
    assert not game["horse"].has("ridden")


def test_armor_may_be_spelled_either_way():
    assert camp(built("fighter", 1, armor="chain"))["hero"].sheet.ac == 20 - (5 - 1)


def test_a_priest_prepares_any_spell_of_its_class_that_it_has_a_slot_for():
    game = camp(built("cleric", 1))
    assert "hold person" in game.refusal("prepare hero hold person")
    assert "Prepare fewer" in game.refusal("prepare hero" + " sanctuary," * 9)
    assert "sanctuary" not in powers(game)
    game.do("prepare hero sanctuary, bless")
    assert powers(game) >= {"sanctuary", "bless", "cure light wounds"}


def test_one_who_is_put_to_flight_between_its_attacks_makes_no_more():
    game = Game("revised1e", hero(ac=5, attacks=["2 x claw +5 1d4"]), orc(ac=5), dice=[1, 9])
    game.do("attack orc", 2)
    game.do("effect running away on hero")
    assert "running away" in game.refusal("attack orc")
