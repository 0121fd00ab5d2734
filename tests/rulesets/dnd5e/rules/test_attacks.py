from fractions import Fraction

import pytest

from logs import WITH_AN_EDGE, WITH_DISADVANTAGE, any_roll, attack_roll, check_roll, event, modified_by
from rulewright import InputError, attack_odds
from rulewright.engine.events import DAMAGE_ROLLED, TAKES_NO_DAMAGE
from support import Game, encounter, hero, orc

rule = pytest.mark.rule
HIGH, FLAT = "dnd5e.bg3.high-ground", "dnd5e.bg3.high-ground-flat"
# +5 against AC 15.
PLAIN, ADVANTAGE, DISADVANTAGE = Fraction(11, 20), Fraction(319, 400), Fraction(121, 400)


def fight(**keys):
    return Game(**keys).turn_to("hero")


def hit(**keys):
    return attack_odds(encounter(**keys)).hit


def armed(weapon, level=1, **abilities):
    return hero(attacks=None, weapons=[weapon], level=level, abilities=abilities)


@rule("dnd5e.roll.modifiers")
def test_the_log_names_every_contribution_to_a_roll():
    party = armed("+1 longsword", str=16) | {"modifiers": ["+1d4 attack (bless)", "-2 attack (curse)"]}
    game = fight(party=party | {"effects": ["poisoned"]})
    log = game.do("attack orc", 3, 17, 8, 5)
    modifiers = {"STR": 3, "proficiency": 2, "magic": 1, "bless": 3, "curse": -2}
    assert attack_roll(modifiers=modifiers, disadvantage="poisoned", total=15) in log
    assert game["orc"].hp == 30 - (5 + 3 + 1)


@rule("dnd5e.attack.roll", "dnd5e.attack.weapon")
@pytest.mark.parametrize(
    ("weapon", "faces", "total", "hp"),
    [("longsword", (9, 4), 15, 23), ("longsword", (8,), 14, 30), ("longsword, untrained", (9,), 12, 30)],
)
def test_a_weapon_hits_when_d20_ability_and_proficiency_reach_the_ac(weapon, faces, total, hp):
    game = fight(party=armed(weapon, level=5, str=16))
    assert any_roll(total=total, dc=15) in game.do("attack orc", *faces)
    assert game["orc"].hp == hp


@rule("dnd5e.attack.ability", "dnd5e.attack.finesse", "dnd5e.base.damage-modifier")
@pytest.mark.parametrize(
    ("weapon", "strength", "dexterity", "dice", "modifier"),
    [
        ("greatsword", 12, 18, (2, 3), 1),
        ("longbow", 18, 12, (5,), 1),
        ("rapier", 12, 18, (5,), 4),
        ("rapier", 16, 12, (5,), 3),
        ("rapier, str", 12, 18, (5,), 1),
        ("rapier, dex", 18, 8, (5,), -1),
    ],
)
def test_the_weapon_sets_the_ability_for_attack_and_damage(weapon, strength, dexterity, dice, modifier):
    game = fight(party=armed(weapon, str=strength, dex=dexterity))
    assert any_roll(total=15 + modifier + 2) in game.do("attack orc", 15, *dice)
    assert game["orc"].hp == 30 - 5 - modifier


def test_only_a_finesse_weapon_can_be_pinned():
    with pytest.raises(InputError, match="greatsword is used with STR"):
        encounter(party=armed("greatsword, dex")).setup()


@rule("dnd5e.bg3.thrown")
@pytest.mark.parametrize(
    ("on", "attack", "bonus"),
    [([], "thrown handaxe", 2), (["dnd5e.bg3.thrown"], "thrown handaxe", 5), (["dnd5e.bg3.thrown"], "handaxe", 2)],
)
def test_a_thrown_handaxe_uses_dexterity_only_under_the_option(on, attack, bonus):
    game = fight(party=armed("handaxe", str=10, dex=16), on=on)
    assert any_roll(total=2 + bonus) in game.do(f"attack orc with {attack}", 2)


@rule("dnd5e.damage.roll")
@pytest.mark.parametrize(
    ("weapon", "dice", "sides"), [("dagger", (4,), 4), ("greatsword", (1, 1), 6), ("greatsword", (6, 6), 6)]
)
def test_a_hit_takes_a_separate_roll_from_hit_points(weapon, dice, sides):
    game = fight(party=armed(weapon))
    assert event(DAMAGE_ROLLED, dice=f"{len(dice)}d{sides}") in game.do("attack orc", 15, *dice)
    assert game["orc"].hp == 30 - sum(dice)


@rule("dnd5e.base.damage-modifier")
def test_a_hit_for_1d4_less_3_deals_0_and_never_heals():
    game = fight(party=hero(attacks=["pin +5 1d4-3 piercing"]), foes=orc(current_hp=10))
    assert event(TAKES_NO_DAMAGE) in game.do("attack orc", 15, 1)
    assert game["orc"].hp == 10


@rule("dnd5e.base.natural")
def test_a_natural_20_hits_and_a_natural_1_misses_whatever_the_total():
    odds = attack_odds(encounter(foes=orc(ac=40)))
    assert (odds.hit, odds.critical) == (Fraction(1, 20), Fraction(1, 20))
    assert hit(foes=orc(ac=2)) == Fraction(19, 20)


@rule("dnd5e.base.natural")
@pytest.mark.parametrize("test", ["check", "save"])
def test_naturals_mean_nothing_on_checks_and_saves(test):
    game = Game(party=hero(abilities={"str": 20}))
    assert check_roll(success=False) in game.do(f"{test} hero str 26", 20)
    assert check_roll(success=True) in game.do(f"{test} hero str 6", 1)


@rule("dnd5e.base.critical")
def test_a_critical_rolls_all_dice_twice_and_adds_the_modifier_once():
    game = fight(party=[armed("dagger", dex=16) | {"traits": ["sneak attack 1d6"]}, hero(name="Ally")])
    game.do("attack orc", 20, 2, 4, 5, 1)
    assert game["orc"].hp == 30 - 15


@rule("dnd5e.advantage.advantage", "dnd5e.advantage.disadvantage")
@pytest.mark.parametrize(
    ("modifiers", "chance", "mean"),
    [
        ([], PLAIN, "87/20"),
        (["advantage on attack"], ADVANTAGE, "321/50"),
        (["disadvantage on attack"], DISADVANTAGE, "57/25"),
    ],
)
def test_the_odds_of_plus_5_against_ac_15(modifiers, chance, mean):
    odds = attack_odds(encounter(party=hero(modifiers=modifiers)))
    assert (odds.hit, odds.mean_damage) == (chance, Fraction(mean))


@rule("dnd5e.advantage.advantage", "dnd5e.advantage.disadvantage")
@pytest.mark.parametrize("faces", [(3, 8), (8, 3)])
@pytest.mark.parametrize(("edge", "kept"), [("advantage", 8), ("disadvantage", 3)])
@pytest.mark.parametrize("line", ["attack orc", "save hero dex 10", "check hero stealth 10"])
def test_advantage_keeps_the_higher_die_and_disadvantage_the_lower(line, edge, kept, faces):
    game = fight(party=hero(modifiers=[f"{edge} on {line.split()[0]}"]))
    assert any_roll(natural=kept) in game.do(line, *faces)


@rule("dnd5e.advantage.cancel")
@pytest.mark.parametrize(
    ("own", "its"), [(["invisible", "poisoned"], ["restrained"]), (["poisoned", "prone"], ["stunned"])]
)
def test_any_advantage_cancels_any_disadvantage(own, its):
    (roll,) = fight(party=hero(effects=own), foes=orc(effects=its)).do("attack orc", 9).all(attack_roll(natural=9))
    assert {"advantage", "disadvantage"} <= roll.keys()


@rule("dnd5e.advantage.no-stack")
def test_several_sources_still_roll_two_dice():
    assert hit(party=hero(effects=["invisible"]), foes=orc(effects=["restrained", "blinded"])) == ADVANTAGE
    assert attack_roll(success=False) in fight(party=hero(effects=["poisoned", "prone", "frightened"])).do(
        "attack orc", 19, 2
    )


@rule("dnd5e.advantage.unseen", "dnd5e.base.unseen-target", "dnd5e.base.condition.invisible")
@pytest.mark.parametrize("unseen", ["invisible", "hidden", "in darkness"])
def test_the_unseen_attack_with_advantage_and_are_attacked_with_disadvantage(unseen):
    assert hit(party=hero(effects=[unseen])) == ADVANTAGE
    assert hit(foes=orc(effects=[unseen])) == DISADVANTAGE


@rule("dnd5e.advantage.unseen", "dnd5e.base.unseen-target")
def test_attacking_reveals_a_hidden_attacker():
    game = fight(party=hero(attacks=["2 x blade +5 1d8+3"], effects=["hidden"]))
    assert attack_roll(advantage="hidden") in game.do("attack orc", 2, 3)
    assert WITH_AN_EDGE not in game.do("attack orc", 2)


@rule("dnd5e.bg3.darkness")
def test_two_in_darkness_roll_one_die_or_under_the_option_have_disadvantage():
    dark, on = {"effects": ["in darkness"]}, ["dnd5e.bg3.darkness"]
    (roll,) = fight(party=hero(**dark), foes=orc(**dark)).do("attack orc", 2).all(attack_roll(natural=2))
    assert {"advantage", "disadvantage"} <= roll.keys()
    assert attack_roll(success=False) in fight(party=hero(**dark), foes=orc(**dark), on=on).do("attack orc", 19, 2)
    assert hit(party=hero(**dark), on=on) == PLAIN


@rule("dnd5e.bg3.darkness")
@pytest.mark.parametrize("on", [[], ["dnd5e.bg3.darkness"]])
@pytest.mark.parametrize(("feet", "faces"), [(60, (2,)), (65, (19, 2))])
def test_darkvision_sees_through_darkness_within_its_range(on, feet, faces):
    archer = hero(attacks=["bow +5 1d8 range 150/600"], traits=["darkvision 60"])
    game = fight(party=archer, foes=orc(effects=["in darkness"]), start=feet, on=on)
    assert (attack_roll(disadvantage="target in darkness") in game.do("attack orc", *faces)) == (feet > 60)


@rule("dnd5e.bg3.high-ground", "dnd5e.bg3.high-ground-flat")
@pytest.mark.parametrize(
    ("on", "above", "level", "below"),
    [
        ([], PLAIN, PLAIN, PLAIN),
        ([HIGH], ADVANTAGE, PLAIN, DISADVANTAGE),
        (["bg3"], ADVANTAGE, PLAIN, DISADVANTAGE),
        ([FLAT], Fraction(13, 20), PLAIN, Fraction(9, 20)),
    ],
)
def test_height_counts_only_under_a_high_ground_option(on, above, level, below):
    assert hit(party=hero(height=10), on=on) == above
    assert hit(party=hero(height=5), on=on) == level
    assert hit(foes=orc(height=10), on=on) == below


@rule("dnd5e.bg3.high-ground", "dnd5e.bg3.high-ground-flat")
@pytest.mark.parametrize(("on", "faces"), [(HIGH, (2, 10, 1)), (FLAT, (8, 1))])
def test_the_gm_can_give_a_creature_the_high_ground_in_mid_fight(on, faces):
    game = fight(on=[on])
    game.do("set hero height 10")
    assert modified_by("high ground") in game.do("attack orc", *faces)
    assert game["orc"].hp == 26


def test_the_two_high_ground_options_exclude_each_other():
    with pytest.raises(InputError, match="conflicts"):
        encounter(on=[HIGH, FLAT]).setup()


@rule("dnd5e.base.range")
def test_a_shot_has_disadvantage_beyond_normal_range_and_is_impossible_beyond_long():
    archer = armed("shortbow")
    assert WITH_DISADVANTAGE not in fight(party=archer, start=80).do("attack orc", 2)
    assert attack_roll(disadvantage="long range") in fight(party=archer, start=320).do("attack orc", 19, 2)
    assert "325 ft away" in fight(party=archer, start=325).refusal("attack orc")


@rule("dnd5e.base.range")
@pytest.mark.parametrize(
    ("own", "its", "hindered"),
    [([], [], True), ([], ["incapacitated"], False), ([], ["blinded"], False), (["invisible"], [], False)],
)
def test_a_foe_within_5_ft_hinders_a_shot_if_it_is_able_and_sees_the_shooter(own, its, hindered):
    game = fight(party=armed("shortbow") | {"effects": own}, foes=orc(effects=its), start=5)
    faces = (2,) if its == ["incapacitated"] else (2, 3)
    assert (attack_roll(disadvantage="foe within 5 ft") in game.do("attack orc", *faces)) == hindered


@rule("dnd5e.base.cover")
@pytest.mark.parametrize(
    ("cover", "bonus"),
    [(["half cover"], 2), (["three-quarters cover"], 5), (["half cover", "three-quarters cover"], 5)],
)
def test_the_best_cover_adds_to_ac_and_dexterity_saves(cover, bonus):
    game = fight(foes=orc(effects=cover))
    assert attack_roll(dc=15 + bonus) in game.do("attack orc", 2)
    assert any_roll(total=10 + bonus) in game.do("save orc dex 11", 10)
    assert check_roll(success=False) in game.do("save orc con 11", 10)


@rule("dnd5e.base.cover")
def test_total_cover_cannot_be_targeted():
    game = fight()
    game.do("effect total cover on orc")
    assert "total cover" in game.refusal("attack orc")
