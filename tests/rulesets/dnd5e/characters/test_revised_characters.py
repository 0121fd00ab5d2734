"""Weapon mastery, and the classes, species and feats of dnd5e.2024. Orc has AC 15 and 200 hit points."""

import pytest
from rulesets.dnd5e.arena import automatic, brute, lost, next_turn, rested

from rulewright.abilities.reading.library import Library
from rulewright.engine.movement import speed_of
from rulewright.files.lexicon import GameWords
from rulewright.rulesets import catalog
from rulewright.rulesets.builder import Advised
from rulewright.rulesets.data import data_of
from rulewright.rulesets.dnd5e.characters.classes import tables
from support import Game, encounter

ON = ["dnd5e.2024"]
_ADVISED = ("push", "topple", "cleave", "sacred-weapon", "brutal-strike", "stunning-strike", "cunning-strike")


def playing(creature, foes=None, start="engaged", **keys):
    """An orc, unless the keys say otherwise, for a human would be asked about its inspiration at every miss."""
    policies = dict.fromkeys(_ADVISED, "advised") | keys.pop("policies", {})
    party = {"creature": creature, "name": "Hero", "ancestry": "orc", "initiative": 50, "policies": policies, **keys}
    return Game(party=party, foes=foes or brute(initiative=-50), start=start, on=ON)


def sheet(creature, **keys):
    return encounter(party={"creature": creature, **keys}, on=ON).built.entrants[0].sheet


def uses(sheet):
    return {tally.name: tally.start for tally in sheet.tallies}


def test_mastery_is_in_as_many_of_the_first_weapons_as_the_class_allows():
    weapons = ["+1 maul", "handaxe", "longsword", "dagger"]
    for creature, count in (("paladin 1", 2), ("fighter 1", 3), ("fighter 4", 4), ("wizard 1", 0)):
        found = [trait for trait in sheet(creature, weapons=weapons).traits if trait.endswith(" mastery")]
        assert found == ["topple mastery", "vex mastery", "sap mastery", "nick mastery"][:count]


def test_graze_deals_the_modifier_on_a_miss():
    game = playing("fighter 1", weapons=["greatsword"])
    game.do("attack orc", 2)
    assert lost(game) == 3


def test_sap_hinders_the_next_attack_alone():
    game = playing("fighter 1", brute(initiative=-50, attacks=["2 x claw +4 1d6"]))
    game.do("attack orc", 15, 1)
    game.turn_to("orc").do("attack hero", 19, 2)
    game.do("attack hero", 19, 4)
    assert lost(game, "hero") == 4


def test_slow_takes_10_feet_and_no_more():
    game = playing("fighter 5", weapons=["club"])
    game.do("attack orc", 15, 1)
    game.do("attack orc", 15, 1)
    assert speed_of(game["orc"]) == 20


@pytest.mark.parametrize(("face", "prone"), [(12, True), (13, False)])
def test_topple_calls_for_a_save_of_8_plus_proficiency_and_strength(face, prone):
    game = playing("fighter 1", weapons=["battleaxe"])
    game.do("attack orc", 15, 1, face)
    assert game["orc"].has("prone") == prone


@pytest.mark.parametrize(("size", "feet"), [("large", 40), ("huge", 30)])
def test_push_moves_all_but_the_huge(size, feet):
    game = playing("fighter 1", brute(initiative=-50, size=size), 30, weapons=["heavy crossbow"])
    game.do("attack orc", 15, 1)
    assert game.fight.space.distance(game["hero"], game["orc"]) == feet


def test_vex_gives_advantage_on_the_next_attack_on_that_foe():
    game = playing("fighter 1", weapons=["rapier"])
    game.do("attack orc", 15, 1)
    next_turn(game).do("attack orc", 2, 3)
    next_turn(game).do("attack orc", 2)
    assert lost(game) == 4


def test_cleave_strikes_a_second_foe_once_and_without_the_modifier():
    game = playing("fighter 1", [brute(initiative=-50), brute(name="Ogre", initiative=-40)], weapons=["greataxe"])
    game.do("attack orc", 15, 7, 15, 7)
    assert (lost(game), lost(game, "ogre")) == (10, 7)


def test_nick_leaves_the_bonus_action_free():
    game = playing("fighter 1", weapons=["club", "dagger"], current_hp=1)
    game.do("attack orc with club", 15, 1)
    game.do("offhand orc", 15, 2)
    assert "extra attack already" in game.refusal("offhand orc with dagger")
    game.do("use second wind", 5)
    assert (lost(game), game["hero"].hp) == (4 + 2, 7)


def test_tactics_nick():
    assert "with dagger" in str(automatic(playing("fighter 1", weapons=["club", "dagger"])))


def test_a_heavy_weapon_needs_13_and_not_size():
    game = playing("fighter 1", ancestry="gnome", weapons=["maul"], policies={"topple": "never"})
    game.do("attack orc", 15, 1, 1)
    weak = playing("wizard 1", weapons=["maul"])
    weak.do("attack orc", 19, 2)
    assert (lost(game), lost(weak)) == (5, 0)


@pytest.mark.parametrize(
    ("creature", "expected"),
    [
        ("barbarian 20", {"rage": 6}),
        ("cleric 6", {"channel divinity": 3}),
        ("druid 17", {"wild shape": 4}),
        ("fighter 4", {"second wind": 3}),
        ("paladin 1", {"level 1 slots": 2}),
        ("paladin 11", {"channel divinity": 3, "divine smite": 1}),
        ("ranger 5", {"hunter's mark": 3, "level 2 slots": 2}),
        ("stone goliath fighter 5", {"giant ancestry": 3}),
    ],
)
def test_uses(creature, expected):
    assert expected.items() <= uses(sheet(creature)).items()


def test_a_short_rest_gives_back_one_use():
    game = playing("fighter 4")
    game["hero"].set_count("second wind", 0)
    assert rested(game, "rest short").count("second wind") == 1


def test_a_human_has_inspiration_and_a_monster_has_none():
    assert (uses(sheet("fighter 1"))["heroic inspiration"], sheet("ogre").tallies) == (1, ())


def test_numbers_of_species_and_subclasses():
    assert (sheet("dwarf fighter 1").speed, sheet("dwarf fighter 1").hp.plus) == (30, 10 + 2 + 1)
    assert (sheet("goliath ranger 6").speed, sheet("sorcerer 2").ac, sheet("sorcerer 3").ac) == (45, 12, 10 + 2 + 3)
    assert "disciple of life" not in sheet("cleric 2").traits


def test_frenzy_adds_dice_to_the_first_reckless_hit():
    game = playing("barbarian 3")
    game.do("use rage")
    game.do("reckless")
    game.do("attack orc", 15, 2, 1, 6, 6)
    assert lost(game) == 1 + 3 + 2 + 12


def test_brutal_strike_gives_up_advantage_for_a_d10():
    game = playing("barbarian 9")
    game.do("reckless")
    game.do("attack orc", 15, 1, 10)
    assert (lost(game), game["orc"].has("hamstrung")) == (1 + 5 + 10, True)


def test_a_smite_is_a_bonus_action_spell_and_the_first_is_free():
    game = playing("paladin 2", policies={"divine-smite": "always", "smite-slot": "advised"})
    game.do("attack orc", 15, 1, 8, 8)
    hero = game["hero"]
    assert (lost(game), hero.count("level 1 slots"), hero.bonus_actions) == (1 + 3 + 2 + 16, 2, 0)


def test_sacred_weapon_comes_with_the_attack():
    game = playing("paladin 3", policies={"divine-smite": "never"})
    game.do("attack orc", 8, 1)
    next_turn(game).do("attack orc", 7)
    assert (lost(game), game["hero"].count("channel divinity")) == (1 + 3 + 2, 1)


def test_a_monk_strikes_with_a_d6_and_needs_no_attack_first():
    game = playing("monk 1")
    game.do("strike orc", 15, 6)
    assert lost(game) == 6 + 3


def test_a_stunning_strike_that_is_saved_against_still_hinders():
    game = playing("monk 5", policies={"stunning-strike": "always"})
    game.do("attack orc", 15, 1, 20)
    game.do("attack orc", 2, 15, 1)
    assert (speed_of(game["orc"]), game["hero"].count("ki"), lost(game)) == (15, 4, 10)


def test_deflect_attacks_works_in_melee():
    game = playing("monk 3", brute(attacks=["maul +9 2d6+8 bludgeoning"]), policies={"deflect-attacks": "always"})
    game.turn_to("orc").do("attack hero", 15, 1, 1, 1)
    assert lost(game, "hero") == 10 - (1 + 3 + 3)


def test_steady_aim_brings_a_sneak_attack_and_a_cunning_strike_takes_a_die():
    game = playing("rogue 5", policies={"cunning-strike": "ask"})
    game.do("use steady aim")
    game.do("attack orc", 2, 15)
    game.do("poison", 6, 1, 1, 6, 6, 6)
    assert (lost(game), game["orc"].has("poisoned")) == (1 + 4 + 12, True)


def test_indomitable_adds_the_fighters_level():
    game = playing("fighter 9", policies={"indomitable": "always"})
    assert "success" in str(game.do("save hero wis 15", 1, 5))


def test_wild_shape_keeps_its_own_hit_points():
    game = playing("druid 2")
    game.do("shape wolf")
    assert (game["hero"].hp, game["hero"].temp_hp, game["hero"].actions) == (8 + 5 + 4, 2, 1)


def test_sear_undead_hurts_and_leaves_them_turned():
    game = playing("cleric 5", brute(type="undead", initiative=-50, level=0))
    game.do("use turn undead on orc", 1, 8, 8, 8, 8)
    assert (lost(game), game["orc"].has("turned")) == (32, True)


def test_an_evokers_cantrip_that_misses_deals_half():
    game = playing("wizard 3", start=30)
    game.do("cast fire bolt on orc", 2, 9)
    assert lost(game) == 4


def test_great_weapon_fighting_makes_low_dice_3():
    game = playing("fighter 1", weapons=["greatsword"], style="great weapon")
    game.do("attack orc", 15, 1, 2)
    assert lost(game) == 3 + 3 + 3


def test_the_builder_asks_what_these_rules_ask():
    builder, ask = catalog.ruleset("dnd5e").conventions.builder.under(ON), Advised(1)
    second = builder.at_level(ask, "cleric", 2)
    assert sum(second["abilities"].values()) == 15 + 14 + 13 + 12 + 10 + 8 + 3
    assert ("subclass" in second, builder.level_up(ask, second)["subclass"]) == (False, ["life"])
    assert "spells" in builder.new(ask, "paladin")
    assert encounter(party={"name": "Built", **second}, on=ON).ignored() == []


def test_every_word_is_known_and_nothing_is_ignored():
    library = catalog.ruleset("dnd5e").under(ON).library
    library.check(Library.of(data_of("dnd5e", "2024-abilities")), GameWords(), limit=None)
    known = tables(ON)
    party = [{"creature": f"{name} 20"} for name in known.classes]
    party += [{"creature": "fighter 5", "ancestry": name} for name in known.ancestries]
    party += [{"creature": "fighter 20", "feats": [name for name in known.feats if name.startswith("boon")]}]
    assert encounter(party=party, on=ON).ignored() == []
