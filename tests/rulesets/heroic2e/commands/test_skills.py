import pytest
from rulesets.heroic2e.heroes import camp, dealt, duel, dummy, pc, where

from logs import any_roll, check_roll, event
from rulewright.engine.creature import Status
from rulewright.engine.events import FLEES
from rulewright.engine.setup import GM_LUCK
from rulewright.rulesets.heroic2e.rules import events


@pytest.mark.rule("heroic2e.check.roll")
@pytest.mark.parametrize(("degrees", "total"), [({}, 7), ({"search": 1}, 11), ({"search": 2}, 13), ({"search": 3}, 15)])
def test_a_check_adds_the_modifier_and_2_plus_2_a_degree(degrees, total):
    assert any_roll(total=total) in camp(pc(abilities={"int": 14}, degrees=degrees)).do("check hero search 11", 5)


@pytest.mark.rule("heroic2e.check.roll")
def test_a_lesser_skill_cannot_be_tried_untrained_and_no_face_is_automatic():
    game = camp(pc(degrees={"craft brewing": 1}, abilities={"int": 12, "cha": 14}))
    assert check_roll(success=False) in game.do("check hero arcana 5", 20)
    assert check_roll(success=True) in game.do("check hero craft 6", 1)
    assert check_roll(success=False) in game.do("check hero craft 26", 20)
    assert check_roll(total=8) in game.do("check hero deception 10", 5)


@pytest.mark.rule("heroic2e.check.roll")
def test_the_gm_may_allow_a_bonus_the_level_the_hero_die_or_a_random_dc():
    game = camp(pc(level=3, hero_die=4))
    assert check_roll(total=12, dc=14) in game.do("try hero con random +2 level hero die", 4, 5, 2, 5)


@pytest.mark.rule("heroic2e.check.recovery")
@pytest.mark.parametrize(
    ("faces", "told"),
    [
        ([5], check_roll(success=True)),
        ([4, 5], event(events.RECOVERY, success=True)),
        ([4, 4], event(events.RECOVERY, success=False)),
        ([1], event(events.NO_RECOVERY)),
    ],
)
def test_the_ledge_needs_5_and_so_does_its_recovery(faces, told):
    game = camp(pc(abilities={"dex": 14}, degrees={"acrobatics": 1}))
    assert told in game.do("try hero acrobatics 11 recovery", *faces)


@pytest.mark.rule("heroic2e.check.help")
def test_an_ally_with_the_skill_or_one_that_the_gm_allows_gives_advantage():
    game = camp(pc(), pc(name="Page", degrees={"deception": 1}))
    assert check_roll(success=True) in game.do("try hero deception 12 helped by page", 2, 12)
    assert "no degree" in game.refusal("try hero persuasion 12 helped by page")
    assert check_roll(success=True) in game.do("try hero persuasion 12 helped by page with deception", 2, 12)


@pytest.mark.rule("heroic2e.check.opposed")
def test_a_contest_is_by_score_or_by_skill_bonus_and_modifier():
    game = camp(pc(abilities={"dex": 14}, degrees={"climbing": 1}), pc(name="Page"))
    assert event(events.SCORES_CONTESTED, actor="Hero", score=15, target="Page", other_score=16) in game.do(
        "contest hero against page dex", *[1, 6] * 3
    )
    assert event(events.WINS_CONTEST, actor="Hero") in game.do("contest hero against page climbing", *[1, 6] * 3)


@pytest.mark.rule("heroic2e.skill.oration")
def test_a_speech_gives_companions_advantage_for_an_hour_and_each_later_one_is_3_harder():
    game = camp(pc(), pc(name="Page"))
    game.do("orate hero", 10)
    game.do("orate hero", 13)
    assert not game["page"].has("inspired")
    game.do("orate hero", 17)
    game.do("wait 59 minutes")
    assert check_roll(success=True) in game.do("check page int 10", 2, 10)
    game.do("wait 1 minute")
    game.do("check page int 10", 2)
    game.do("rest")
    assert check_roll(success=True) in game.do("orate hero", 11)


@pytest.mark.rule("heroic2e.skill.oration")
def test_or_it_shakes_the_foes():
    assert event(FLEES) in duel(pc(), dummy(traits=[])).do("orate hero against foes", 11, 6, 5)


@pytest.mark.rule("heroic2e.skill.natural-healing")
def test_natural_healing_is_for_six_a_day_each_once_and_not_in_a_fight():
    healer = pc(degrees={"natural healing": 1})
    game = camp(healer, pc(name="Page", count=7, current_hp=20))
    game.do("tend hero page1 page2 page3 page4 page5 page6", *[3] * 6)
    assert game["page1"].hp == 24
    assert "tended today" in game.refusal("tend hero page1")
    assert "only 6" in game.refusal("tend hero page7")
    assert "end of the fight" in duel(healer).refusal("tend hero hero")


@pytest.mark.rule("heroic2e.luck.omen")
def test_an_omen_gives_the_gm_luck():
    game = camp(pc())
    game.do("omen")
    assert game.fight.get(GM_LUCK) == 1


@pytest.mark.rule("heroic2e.advance.xp")
def test_a_milestone_and_gold_spent_give_xp_at_the_table():
    game = camp(pc(level=2, xp=2500, gold=150))
    assert event(events.NEW_LEVEL) in game.do("milestone")
    game.do("spend 100 hero")
    assert (game["hero"].count("xp"), game["hero"].count("gold")) == (4520, 50)


@pytest.mark.rule("heroic2e.rest.night")
@pytest.mark.parametrize(
    ("manner", "armour", "healed"),
    [("", "plate", 6), ("disturbed", "none", 3), ("armoured", "plate mail", 3), ("armoured", "chain mail", 6)],
)
def test_a_night_heals_2_a_level_or_1_if_it_is_a_poor_one(manner, armour, healed):
    game = camp(pc(level=3, armour=armour, current_hp=10, tallies={"prayers": 2}))
    game.do("set hero prayers 0")
    game.do(f"rest {manner}")
    assert (game["hero"].hp, game["hero"].count("prayers")) == (10 + healed, 2)


@pytest.mark.rule("heroic2e.injury.great-blow")
@pytest.mark.parametrize(("face", "told"), [(4, True), (3, False)])
def test_a_killing_blow_of_10_is_a_great_one(face, told):
    game = duel(pc(attacks=["axe +5 1d6+6 slashing"], weapons=[]), dummy(hp=5))
    assert (event(events.GREAT_BLOW) in game.do("attack orc", 12, face)) == told


@pytest.mark.rule("heroic2e.injury.great-blow", "heroic2e.injury.zero-hp")
def test_a_character_still_has_its_check_and_can_then_crawl():
    game = duel([pc(hp=8), pc(name="Page")], dummy(attacks=["axe +5 12 slashing"]), start=5)
    assert event(events.SURVIVES_GREAT_BLOW) in game.do("orc attack hero", 12, 2, 14)
    assert (game["hero"].status, dealt(game, "hero")) == (Status.STABLE, 8)
    assert "5 ft" in game.refusal("crawl hero to -10")
    game.do("crawl hero to -5")
    assert where(game, "hero") == "-5 ft"


@pytest.mark.rule("heroic2e.base.morale")
@pytest.mark.parametrize(("line", "stays"), [("morale orc", True), ("morale orc -2", False)])
def test_morale_holds_on_2d10_within_the_rating_and_the_gms_modifier(line, stays):
    game = duel(pc(), dummy(traits=[], morale=11))
    game.do(line, 5, 5)
    assert game["orc"].standing == stays


@pytest.mark.parametrize(("line", "theirs"), [("hero dex against page", 10), ("hero dex against page str", 12)])
def test_a_rival_may_contest_with_another_score(line, theirs):
    game = camp(pc(abilities={"dex": 14}), pc(name="Page", abilities={"str": 12, "dex": 10}))
    assert event(events.SCORES_CONTESTED, score=15, other_score=theirs + 1) in game.do(f"contest {line}", *[1] * 6)
    assert "two skills" in game.refusal("contest hero dex against page climbing")


def test_a_dc_after_a_modifier_is_not_taken_for_its_cause():
    assert check_roll(dc=15) in camp(pc()).do("try hero dex +2 15", 10)


def test_a_degree_in_juggling_is_one_in_knife_throwing():
    game = camp(pc(abilities={"dex": 14}, degrees={"juggling": 1}))
    assert any_roll(total=16) in game.do("try hero knife-throwing", 10)
