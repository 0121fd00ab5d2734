from fractions import Fraction

import pytest
from rulesets.heroic2e.heroes import camp, dealt, duel, dummy, luck, next_round, on_map, pc, sheet, where

from logs import WITH_ADVANTAGE, any_roll, attack_roll, check_roll, event, modified_by
from rulewright import turn_odds
from rulewright.engine.creature import Status
from rulewright.engine.events import (
    DAMAGE_ROLLED,
    IMMUNE_TO_EFFECT,
)
from rulewright.rulesets.common.rules.events import HIDES
from rulewright.rulesets.heroic2e.rules import events
from support import encounter

MASTER = "1 weapon specialization broad sword"
NO_REROLL = {"reroll": "never", "reroll-damage": "never", "parry": "never"}


def rungs(attacks):
    return "".join("D" if "extra" in attack.tags else "N" for attack in attacks)


@pytest.mark.rule("heroic2e.feature.multiple-attack", "heroic2e.feature.weapon-specialization")
@pytest.mark.parametrize(
    ("weapon", "level", "features", "ladder"),
    [
        ("broad sword", 1, [MASTER], "ND"),
        ("mace", 1, [MASTER], "N"),
        ("broad sword", 7, ["7 multiple attack"], "ND"),
        ("broad sword", 10, [MASTER, "7 multiple attack"], "NN"),
        ("broad sword", 11, [MASTER, "7 multiple attack"], "NND"),
        ("broad sword", 11, [MASTER, "9 multiple attack"], "NN"),
        ("long bow", 7, ["7 multiple attack"], "NND"),
        ("long bow", 11, ["7 multiple attack"], "NNN"),
        ("latchet crossbow", 11, ["7 multiple attack"], "N"),
    ],
)
def test_the_attack_ladder(weapon, level, features, ladder):
    assert rungs(sheet(pc("fighter", level, weapon, features=features)).routines[0].attacks) == ladder


@pytest.mark.rule("heroic2e.feature.weapon-specialization")
def test_specialization_is_plus_2_and_an_attack_at_disadvantage_and_repeats_for_another_weapon():
    game = duel(pc("fighter", 3, "broad sword", "flail", features=[MASTER, "3 weapon specialization flail"]))
    game.do("attack orc", 6, 1)
    game.do("attack orc", 18, 5)
    assert dealt(game) == 3
    assert attack_roll(modifiers={"specialization": 2}) in game.do("force attack orc with flail", 2)


@pytest.mark.rule("heroic2e.feature.dagger-fighting", "heroic2e.rogue.dagger-fighting")
@pytest.mark.parametrize(("role", "level"), [("fighter", 3), ("thief", 3)])
def test_dagger_fighting_adds_one_attack_on_the_same_foe(role, level):
    keys = pc(role, level, "rapier", "dagger", features=["3 dagger fighting"], proficiencies=["rapier"])
    game = duel(keys, [dummy(), dummy(name="Troll")])
    game.do("attack orc", 2)
    assert "same foe" in game.refusal("attack troll with off-hand")
    assert attack_roll(name="off-hand dagger") in game.do("attack orc", 2)
    assert attack_roll(modifiers="unskilled") not in game.do("force attack orc with thrown dagger", 2)
    assert game["hero"].sheet.ac == 8


@pytest.mark.rule("heroic2e.feature.dagger-fighting")
def test_extra_attacks_never_double_the_dagger_and_a_shield_rules_it_out():
    keys = pc("fighter", 7, "broad sword", "dagger", features=[MASTER, "dagger fighting", "multiple attack"])
    assert [attack.name for attack in sheet(keys).routines[0].attacks] == [*["broad sword"] * 2, "off-hand dagger"]
    assert len(sheet({**keys, "shield": "small"}).routines[0].attacks) == 2


@pytest.mark.rule("heroic2e.feature.archery")
@pytest.mark.parametrize(("immune", "damage"), [([], 7), (["critical hits"], 3)])
def test_taking_aim_trades_a_shot_for_advantage_and_4_precision_damage(immune, damage):
    game = duel(pc("fighter", 1, "long bow", features=["archery"]), dummy(immune=immune))
    game.do("declare aim")
    game.do("attack orc", 2, 12, 3)
    assert dealt(game) == damage
    assert "no action" in game.refusal("attack orc")


def test_the_exact_odds_of_an_aimed_turn_count_one_shot():
    archer = pc("fighter", 1, "long bow", features=["archery"], policies={"take-aim": "always", "effect": "advised"})
    # With advantage only a 20 hits, 39 times in 400, for 6 + 4 + 2.
    assert turn_odds(encounter("heroic2e", archer, dummy(ac=30))).mean_damage == Fraction(39, 400) * 12


@pytest.mark.rule("heroic2e.feature.marksmanship")
def test_a_marksman_adds_1d3_and_a_miss_into_melee_hits_nobody():
    archer = pc("fighter", 7, "long bow", features=["archery", "marksmanship"], policies={"take-aim": "never"})
    game = duel([archer, pc(name="Page")])
    game.do("attack orc", 12, 4, 3)
    game.do("attack orc", 2)
    assert (dealt(game), dealt(game, "page")) == (7, 0)


@pytest.mark.rule("heroic2e.feature.volley")
def test_a_volley_is_three_shots_in_one_direction_for_1_luck():
    foes = [dummy(at="j3"), dummy(name="Troll", at="j4"), dummy(name="Sneak", at="a3")]
    game = on_map(pc("fighter", 1, "long bow", traits=["volley"], luck=1, at="e3"), foes)
    game.do("attack orc")
    game.do("yes", 12, 1)
    assert game.question.options == ["Orc", "Troll"]
    game.do("troll", 12, 2)
    game.do("orc", 12, 3)
    game.do("attack orc", 12, 6)
    assert (dealt(game), dealt(game, "troll"), luck(game)) == (10, 2, 0)


@pytest.mark.rule("heroic2e.feature.volley")
def test_a_readied_volley_is_free():
    game = duel(pc("fighter", 1, "long bow", traits=["volley"]))
    game.do("ready")
    next_round(game)
    game.do("attack orc")
    game.do("yes", 2, 2, 2)
    game.do("attack orc", 2)
    assert game.question is None


@pytest.mark.rule("heroic2e.feature.battle-cry")
def test_a_battle_cry_gives_those_within_30_feet_advantage_on_one_attack():
    party = [pc(traits=["battle cry"], at="b2"), pc(name="Near", at="h2"), pc(name="Far", at="i2")]
    game = on_map(party, dummy(at="a2"))
    game.do("attack orc")
    assert WITH_ADVANTAGE in game.do("yes", 2, 2)
    assert WITH_ADVANTAGE in game.do("force near attack orc", 2, 2)
    game.do("move to b3")
    assert all(WITH_ADVANTAGE not in game.do(f"force {name} attack orc", 2) for name in ("hero", "near", "far"))


@pytest.mark.rule("heroic2e.feature.aura-of-protection")
@pytest.mark.parametrize(
    ("keys", "penalty"),
    [
        ({"traits": ["evil"]}, True),
        ({"traits": ["summoned"]}, True),
        ({}, False),
        ({"traits": ["evil"], "at": "e2"}, False),
    ],
)
def test_the_aura_hinders_the_evil_within_10_feet_whoever_they_attack(keys, penalty):
    game = on_map([pc("paladin", 8, at="b2"), pc(name="Page", at="d3")], dummy(**{"at": "d2", **keys}))
    assert (attack_roll(modifiers={"aura of protection": -1}) in game.do("orc attack page", 2)) == penalty


HEX = {"name": "hex", "level": 0, "range": 30, "save": "spell", "condition": "blinded", "rounds": 4}


@pytest.mark.rule("heroic2e.feature.defiant-spirit")
@pytest.mark.parametrize("rounds", [4, 5])
def test_a_defiant_spirit_saves_with_advantage_and_halves_hostile_magic(rounds):
    game = duel(pc(traits=["defiant spirit"]), dummy(powers=[{**HEX, "rounds": rounds}]))
    game.do("next")
    assert WITH_ADVANTAGE in game.do("use hex on hero", 2, 2)
    blind = []
    for _ in range(3):
        next_round(game)
        blind.append(game["hero"].has("blinded"))
    assert blind == [True, True, False]


@pytest.mark.rule("heroic2e.feature.defiant-spirit")
def test_a_defiant_spirit_is_not_hindered_by_injury():
    game = duel(pc(traits=["defiant spirit"], current_hp=3))
    assert modified_by("injured") not in game.do("attack orc", 2) + game.do("check hero str 10", 2)


@pytest.mark.rule("heroic2e.feature.divine-strike")
@pytest.mark.parametrize(("face", "lines", "faces", "damage"), [(12, [], [2], 2 + 5), (20, ["none"], [], 6 + 5)])
def test_divine_strike_is_1d4_a_level_rolled_even_on_a_critical(face, lines, faces, damage):
    game = duel(pc("paladin", 5, luck=1))
    game.do("attack orc", face)
    for line in lines:
        game.do(line)
    assert event(DAMAGE_ROLLED, type="lightning") in game.do("yes", *faces, 1, 1, 1, 1, 1)
    assert (dealt(game), luck(game)) == (damage, 0)


@pytest.mark.rule("heroic2e.feature.undead-slayer")
@pytest.mark.parametrize(
    ("kind", "weapon", "faces"),
    [("undead", "mace", [2, 6]), ("fiend", "mace", [2, 6]), ("giant", "mace", [2]), ("undead", "long bow", [2])],
)
def test_a_paladins_melee_weapon_deals_1d6_more_to_undead_and_fiends(kind, weapon, faces):
    game = duel(pc("paladin", 3, weapon), dummy(type=kind))
    game.do("attack orc", 12, *faces)
    assert dealt(game) == sum(faces)


@pytest.mark.rule("heroic2e.feature.evasion")
@pytest.mark.parametrize(("face", "square"), [(3, "e3"), (6, "d4"), (9, "c3")])
def test_a_warrior_evades_on_dc_12_and_lands_by_the_clock(face, square):
    game = on_map(pc(traits=["evasion"], at="c2"), dummy(at="d3"))
    game.do("orc attack hero", 18)
    game.do("yes", 12, face)
    assert (dealt(game, "hero"), where(game, "hero")) == (0, square)


@pytest.mark.rule("heroic2e.feature.evasion")
@pytest.mark.parametrize(("face", "picker"), [(1, "Orc"), (11, "Hero")])
def test_after_a_failed_check_luck_still_evades(face, picker):
    game = on_map(pc(traits=["evasion"], at="c2", luck=1, policies=NO_REROLL), dummy(at="d3"))
    game.do("orc attack hero", 18)
    game.do("yes", 11)
    game.do("yes", face)
    assert game.question.who == picker
    game.do("e4")
    assert (dealt(game, "hero"), where(game, "hero"), luck(game)) == (0, "e4", 0)


@pytest.mark.rule("heroic2e.feature.evasion", "heroic2e.rogue.evasion")
def test_there_is_no_evading_with_no_free_square():
    keys = pc(traits=["evasion", "rogue evasion"], at="b2", luck=1, policies=NO_REROLL)
    game = on_map(keys, dummy(at="c2"), ["####", "#..#", "####"])
    game.do("orc attack hero", 18, 3)
    assert dealt(game, "hero") == 3


@pytest.mark.rule("heroic2e.feature.horde-bane")
def test_horde_bane_splits_damage_among_those_whose_ac_is_met():
    foes = [dummy(), dummy(name="Knight", ac=18), dummy(name="Troll")]
    game = duel(pc("fighter", 5, policies={"split": "ask"}), foes)
    game.do("attack orc", 8, 6)
    game.do("yes")
    assert game.question.options == ["none", "2 to Troll", "3 to Troll", "4 to Troll"]
    game.do("4")
    assert [dealt(game, foe["name"]) for foe in foes] == [2, 0, 4]


@pytest.mark.rule("heroic2e.feature.horde-bane")
def test_6_damage_fells_three_level_1_foes():
    game = duel(pc("fighter", 5, policies={"split": "advised", "share": "advised"}), dummy(level=1, hp=8, count=4))
    game.do("attack orc1", 8, 6)
    assert [game[f"orc{n}"].status is Status.DEAD for n in range(1, 5)] == [True, True, True, False]


@pytest.mark.rule("heroic2e.feature.horde-bane")
@pytest.mark.parametrize(("role", "first"), [("fighter", 5), ("paladin", 6), ("ranger", 6)])
@pytest.mark.parametrize("level", [1, 2, 3])
def test_horde_bane_reaches_a_level_higher_every_two_levels(role, first, level):
    for own, felled in ((first + 2 * level - 3, False), (first + 2 * level - 2, True)):
        game = duel(pc(role, own), dummy(level=level))
        game.do("attack orc", 12, 1)
        assert game["orc"].standing != felled


def raging(*allies, **keys):
    game = duel(
        [pc("fighter", 3, features=["howling fury"], abilities={"str": 15}, policies=NO_REROLL, **keys), *allies]
    )
    game.do("rage")
    return game


@pytest.mark.rule("heroic2e.feature.howling-fury")
def test_a_fury_gives_strength_luck_and_hit_points_and_ends_in_fatigue():
    game = raging()
    game.do("heal 3 hero")
    assert (game["hero"].hp, luck(game)) == (43, 2)
    assert attack_roll(modifiers={"STR": 2}) in game.do("attack orc", 12, 1, 4)
    assert event(IMMUNE_TO_EFFECT, effect="charmed") in game.do("effect charmed on hero")
    game.do("camp")
    assert (game["hero"].hp, game["hero"].score("str"), luck(game)) == (22, 15, 2)
    game.do("dice auto all")
    game.do("fight orc")
    assert "night's rest" in game.refusal("hero rage")
    for line in ("camp", "rest", "fight orc"):
        game.do(line)
    assert event(events.FURY_BEGINS) in game.do("hero rage")


@pytest.mark.rule("heroic2e.feature.howling-fury")
def test_in_a_fury_a_natural_1_attacks_an_ally_and_then_is_a_mishap():
    game = raging(pc(name="Page"))
    game.do("attack orc", 1, 12, 2, 1, 6)
    assert (dealt(game, "page"), game["hero"].has("dropped broad sword")) == (3, True)
    assert "no melee weapon" in duel(pc("fighter", 1, "long bow", traits=["howling fury"])).refusal("rage")


@pytest.mark.rule("heroic2e.feature.lucky-blow")
def test_a_lucky_blow_makes_even_a_blocked_19_a_critical():
    game = duel(pc(traits=["lucky blow"], luck=1, policies=NO_REROLL), dummy(ac=20))
    game.do("attack orc", 19)
    game.do("yes")
    game.do("bonus")
    assert (dealt(game), luck(game)) == (8, 0)


@pytest.mark.rule("heroic2e.feature.sense-unseen")
@pytest.mark.parametrize(("feet", "sensed"), [(20, True), (25, False)])
def test_the_unseen_are_fought_as_if_seen_within_20_feet(feet, sensed):
    game = duel(pc("fighter", 1, "long bow", traits=["sense unseen"]), dummy(effects=["invisible"]), start=feet)
    assert (attack_roll(bonus=-4) not in game.do("attack orc", 2)) == sensed
    assert (WITH_ADVANTAGE not in game.do("force orc attack hero", *[2] * (2 - sensed))) == sensed


def bearer(**keys):
    party = [pc(shield="small", features=["shield bearer"], at="b2", **keys), pc(name="Page", at="b3")]
    poisoner = dummy(at="c2", attacks=["claw +0 1d6, and prone"])
    return on_map([*party, pc(name="Far", at="d2")], poisoner)


@pytest.mark.rule("heroic2e.feature.shield-bearer")
@pytest.mark.parametrize("victim", ["hero", "page"])
def test_luck_blocks_a_blow_within_5_feet_once_its_damage_is_known(victim):
    game = bearer(luck=1, policies=NO_REROLL)
    game.do("orc attack far", 18, 5)
    assert event(events.WITHIN_REACH_OF_SHIELD, amount=5) in game.do(f"orc attack {victim}", 18, 5)
    game.do("yes")
    assert (dealt(game, victim), game[victim].has("prone"), luck(game), dealt(game, "far")) == (0, False, 0, 5)


@pytest.mark.rule("heroic2e.feature.shield-bearer")
@pytest.mark.parametrize(("face", "fate"), [(6, "dropped shield"), (5, "broken shield")])
def test_or_the_shield_is_given_up(face, fate):
    game = bearer(policies={"sacrifice-shield": "ask"})
    game.do("orc attack hero", 18, 5)
    game.do("yes", face)
    assert (dealt(game, "hero"), game["hero"].has(fate)) == (0, True)
    assert attack_roll(dc=8) in game.do("orc attack hero", 18, 1)


@pytest.mark.rule("heroic2e.feature.steely-nerve")
def test_steely_nerve_against_fear():
    dread = {**HEX, "condition": "panicked"}
    game = duel(pc("fighter", 6, character=False), dummy(powers=[dread]))
    game.do("damage 25 hero")
    game.do("effect frightened on hero")
    assert (game["hero"].standing, game["hero"].has("frightened")) == (True, False)
    game.do("next")
    assert WITH_ADVANTAGE in game.do("use hex on hero", 2, 2)
    game.do("next")
    assert (game["hero"].standing, game.reply.round, game.reply.active) == (True, 2, "Orc")
    game = duel(pc("fighter", 5), dummy(powers=[dread]))
    game.do("orc use hex on hero", 2)
    game.do("next")
    game.do("next")
    assert not game["hero"].standing


@pytest.mark.rule("heroic2e.feature.steely-nerve")
@pytest.mark.parametrize(("face", "obeys"), [(8, True), (7, False)])
def test_a_doubtful_order_is_dc_12_with_charisma_and_the_hero_die(face, obeys):
    game = duel(pc("fighter", 6, hero_die=3, abilities={"cha": 14}), [dummy(level=5), dummy(name="Lord", level=6)])
    assert event(events.ORDER_ANSWERED, obeys=obeys) in game.do("order hero orc", 2, face)
    assert "above level 5" in game.refusal("order hero lord")


@pytest.mark.rule("heroic2e.base.species-enemy")
def test_a_ranger_has_plus_4_against_one_kind_and_minus_4_with_it():
    game = duel(pc("ranger", 3, species_enemy="gnoll"), [dummy(name="Gnoll Chief", ac=20), dummy(ac=20)])
    assert any_roll(total=8) in game.do("attack gnoll", 2)
    assert attack_roll(total=4) in game.do("force attack orc", 2)
    assert check_roll(total=6) in game.do("try hero persuasion 10 on gnoll", 10)


@pytest.mark.rule("heroic2e.ranger.tracking")
@pytest.mark.parametrize(("level", "bonus"), [(1, 0), (2, 4), (4, 4), (5, 5), (17, 9), (18, 9), (19, 10)])
def test_a_ranger_tracks_from_level_2_and_better_by_steps(level, bonus):
    game = camp(pc("ranger", level))
    assert any_roll(total=5 + bonus) in game.do("check hero tracking 11", 5)
    assert check_roll(total=5) in game.do("check hero sporting 11", 5)


@pytest.mark.rule("heroic2e.feature.pass-unseen")
def test_a_forest_warden_goes_unseen_in_woods_and_freely_over_rough_ground():
    game = duel(pc("ranger", 9), start=30)
    assert any_roll(total=8) in game.do("try hero stealth 8 wilderness", 5)
    assert event(HIDES) in game.do("hide in woods")
    assert "give a DC" in duel(pc("ranger", 9, armour="chain mail"), start=25).refusal("hide in woods")
    for armour, feet in (("chain mail", 15), ("plate mail", 30)):
        game = on_map(pc("ranger", 9, armour=armour, at="a1"), dummy(at="f1"), [".~~~.."])
        game.do("move to d1")
        assert game["hero"].moved == feet


@pytest.mark.rule("heroic2e.paladin.disease")
def test_a_paladin_shrugs_off_disease_and_from_level_11_cures_one_a_week():
    game = camp(pc("paladin", 11), pc("paladin", 1, name="Page"), pc("paladin", 2, name="Squire"))
    game.do("effect diseased on party")
    assert [game[name].has("diseased") for name in ("hero", "page", "squire")] == [False, True, False]
    assert "does not have" in game.refusal("cure squire page")
    game.do("cure hero page")
    game.do("effect diseased on page")
    game.do("wait 6 days")
    assert "once a week" in game.refusal("cure hero page")
    game.do("wait 1 day")
    assert event(events.CURED) in game.do("cure hero page")


def test_one_in_a_fury_can_be_shown():
    assert "STR 17" in raging().do("show hero").text
