import pytest

from logs import attack_roll, check_roll, event
from rulewright import InputError
from rulewright.engine.events import DAMAGE_ROLLED
from support import Game, hero, orc


def character(role="fighter", scores=None, **keys):
    abilities = {**dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 12), **(scores or {})}
    return {"name": "Hero", "class": role, "race": "human", "level": 1, "abilities": abilities, **keys}


def sheet(*args, **keys):
    return Game("revised1e", character(*args, **keys), [])["hero"].sheet


def attack(weapon, *args, way=0, **keys):
    """What it adds to the roll beyond THAC0, and its damage."""
    first = sheet(*args, weapons=[weapon], **keys).routines[way].attacks[0]
    return first.adjustment, str(first.damage[0])


def fight(keys, foe=None, **top):
    return Game("revised1e", keys, orc(**{"ac": 5, "hp": 99, "thac0": 15, "attacks": ["claw 1"], **(foe or {})}), **top)


def attacks_in_rounds(keys, rounds=2):
    game, counts = fight(keys, dice=[1, 10]), []
    for _ in range(rounds):
        counts.append(0)
        while game.reply.round == len(counts):
            while game.reply.active == "Hero" and "attack Orc" in game.do("options").text:
                game.do("attack orc", 2)
                counts[-1] += 1
            last = game.fight.cursor >= len(game.fight.steps)
            game.do("next", *[1, 10] * last)
    return counts


def segment(keys, *lines):
    game = fight({**keys, "policies": {"declare": "ask"}}, dice=[])
    for number, line in enumerate(lines, 1):
        while game.reply.round < number:
            game.do("next")
        game.do(f"declare hero {line}", 1, 10)
    return next(step.moment for step in game.fight.steps if step.starts_turn and step.who == 0) - 1


@pytest.mark.rule("revised1e.base.weapons")
@pytest.mark.parametrize(
    ("weapon", "small", "large", "speed"),
    [("long sword", "1d8", "1d12", 5), ("morning star", "2d4", "1d6", 7), ("two-handed sword", "1d10", "3d6", 10)],
)
def test_a_weapon_has_its_speed_and_its_dice_against_each_size(weapon, small, large, speed):
    keys = character(weapons=[weapon])
    assert segment(keys, weapon) == speed
    for size, dice in (("medium", small), ("large", large)):
        assert event(DAMAGE_ROLLED, dice=dice) in fight(keys, {"size": size}).turn_to("hero").do(
            "attack orc", 15, *[1] * int(dice[0])
        )


@pytest.mark.rule("revised1e.base.weapons", "revised1e.base.attack-modifiers")
@pytest.mark.parametrize(("feet", "penalty"), [(210, 0), (215, -2), (425, -5)])
def test_medium_range_is_minus_2_and_long_minus_5(feet, penalty):
    game = fight(character(weapons=["long bow"]), {"speed": 0}, start=feet).turn_to("hero")
    assert attack_roll(total=2 + penalty) in game.do("attack orc", 2)


@pytest.mark.rule("revised1e.base.attack-modifiers")
@pytest.mark.parametrize(
    ("own", "theirs", "needs"),
    [
        (["behind"], [], 8),
        (["higher ground"], [], 9),
        ([], ["stunned"], 6),
        ([], ["prone"], 6),
        ([], ["off balance"], 8),
        ([], ["surprised"], 9),
        ([], ["invisible"], 14),
    ],
)
def test_position_and_state_change_the_number_needed(own, theirs, needs):
    game = fight(hero(ac=5, thac0=15, attacks=["club 1"], effects=own), {"effects": theirs})
    assert attack_roll(success=False) in game.do("force hero attack orc", needs - 1)
    assert attack_roll(success=True) in game.do("force hero attack orc", needs)


@pytest.mark.rule("revised1e.base.attack-modifiers")
@pytest.mark.parametrize("state", ["asleep", "held"])
def test_the_sleeping_and_the_held_are_hit_without_fail(state):
    game = fight(hero(ac=5, thac0=20, attacks=["club 1"]), {"effects": [state]})
    game.do("attack orc", 2)
    assert game["orc"].hp == 98


@pytest.mark.rule("revised1e.weapon.missiles")
@pytest.mark.parametrize(
    ("weapon", "stats", "shots"),
    [
        ("pistol crossbow", (4, "1d4"), [1, 1, 1]),
        ("light crossbow", (4, "2d4"), [1, 1, 1]),
        ("heavy crossbow", (4, "3d4"), [1, 0, 1]),
        ("long bow", (0, "1d8"), [2, 2, 2]),
        ("short bow", (0, "1d8"), [2, 2, 2]),
    ],
)
def test_crossbows_hit_at_4_better_and_each_bow_has_its_dice_and_rate(weapon, stats, shots):
    assert attack(weapon, scores={"str": 17}) == stats
    assert attacks_in_rounds(character(weapons=[weapon]), 3) == shots


@pytest.mark.rule("revised1e.weapon.strength-bow")
def test_a_bow_adds_the_damage_of_the_strength_that_it_was_built_for():
    assert attack("long bow, str 17", scores={"str": 18}) == (0, "1d8+1")
    assert attack("long bow, str 18/75", scores={"str": 18}, exceptional_strength=60) == (0, "1d8+3")
    with pytest.raises(InputError, match="cannot be drawn"):
        attack("long bow, str 17", scores={"str": 16})


@pytest.mark.rule("revised1e.base.strength")
@pytest.mark.parametrize(
    ("score", "percent", "hit", "damage"),
    [
        (3, 0, -3, "-1"),
        (7, 0, -1, ""),
        (16, 0, 0, "+1"),
        (18, 0, 1, "+2"),
        (18, 50, 1, "+3"),
        (18, 51, 2, "+3"),
        (18, 99, 2, "+5"),
        (18, 100, 3, "+6"),
        (19, 0, 3, "+7"),
    ],
)
def test_strength_adjusts_melee_and_thrown_weapons(score, percent, hit, damage):
    role = "fighter" if percent else "thief"
    assert attack("club", role, {"str": score}, exceptional_strength=percent) == (hit, f"1d6{damage}")
    assert attack("dart", role, {"str": score}, exceptional_strength=percent) == (hit, f"1d3{damage}")


@pytest.mark.rule("revised1e.base.dexterity")
@pytest.mark.parametrize(("score", "ac", "missile"), [(3, 14, -3), (6, 11, 0), (15, 9, 0), (16, 8, 1), (18, 6, 3)])
def test_dexterity_adjusts_ac_and_missiles_but_not_initiative(score, ac, missile):
    assert (20 - sheet(scores={"dex": score}).ac, attack("sling", scores={"dex": score})[0]) == (ac, missile)
    assert segment(character(scores={"dex": score}, weapons=["club"]), "club") == 4


@pytest.mark.rule("revised1e.base.armour")
def test_ac_is_armor_shield_magic_and_dexterity_and_the_rear_has_neither_shield_nor_dexterity():
    game = fight(character(scores={"dex": 16}, armour="+1 chain mail", shield="small"))
    assert attack_roll(dc=20 - 1) in game.do("force orc attack hero", 2)
    game.do("effect behind on orc")
    assert attack_roll(dc=20 - 4) in game.do("force orc attack hero", 2)
    assert game["hero"].sheet.speed == 90


def test_a_shield_is_no_use_while_a_bow_is_in_hand():
    game = fight(character(shield="small", weapons=["long bow"]))
    assert attack_roll(dc=20 - 10) in game.do("force orc attack hero", 2)


@pytest.mark.rule("revised1e.prof.dodge", "revised1e.prof.shield")
@pytest.mark.parametrize(
    ("role", "keys", "ac"),
    [
        ("fighter", {"proficiencies": ["dodge"], "armour": "leather"}, 7),
        ("fighter", {"proficiencies": ["dodge"], "armour": "padded"}, 8),
        ("fighter", {"proficiencies": ["dodge", "small shield"], "shield": "small"}, 8),
        ("monk", {"proficiencies": ["dodge"]}, 6),
        ("fighter", {"proficiencies": ["tower shield"] * 2, "shield": "tower"}, 7),
        ("fighter", {"proficiencies": ["tower shield"], "shield": "small"}, 9),
    ],
)
def test_dodge_and_shield_proficiency_each_improve_ac(role, keys, ac):
    assert 20 - sheet(role, {"dex": 15 if role == "monk" else 12}, **keys).ac == ac


@pytest.mark.rule("revised1e.base.attacks-per-round")
@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("paladin 6", [1, 1]),
        ("paladin 7", [2, 1]),
        ("paladin 13", [2, 2]),
        ("ranger 7", [1, 1]),
        ("ranger 8", [2, 1]),
        ("cleric 13", [1, 1]),
    ],
)
def test_warriors_gain_attacks_and_a_half_comes_in_odd_rounds(name, counts):
    role, level = name.split()
    scores = dict.fromkeys(("str", "int", "wis", "con", "cha"), 17)
    game_keys = character(role, scores, level=int(level), weapons=["club"], policies={"declare": "advised"}, thac0=20)
    assert attacks_in_rounds({**game_keys, "spend": "save", "spells": []}) == counts


@pytest.mark.rule("revised1e.spec.fighter")
def test_a_fighters_specialization_gives_hit_and_damage_more_attacks_and_iajitsu():
    once, twice = ["club", "long sword", "specialize long sword"], ["long sword", *["specialize long sword"] * 2]
    assert attack("long sword", proficiencies=once) == (1, "1d8+1")
    assert attack("long sword", proficiencies=twice, level=3) == (2, "1d8+2")
    assert attacks_in_rounds(character(weapons=["long sword"], proficiencies=once)) == [2, 1]
    assert attacks_in_rounds(
        character(weapons=["dart"], proficiencies=["dart", "specialize dart"], level=7, thac0=20)
    ) == [5, 5]
    assert segment(character(weapons=["club", "long sword"], proficiencies=once), "long sword") == 2 + 5
    with pytest.raises(InputError, match="two extra slots"):
        sheet(proficiencies=[*twice, "specialize long sword"], level=6)


@pytest.mark.rule("revised1e.spec.general")
def test_other_classes_specialize_for_hit_or_damage_from_level_2():
    both = ["club", "specialize club to hit", "specialize club damage"]
    assert attack("club", "cleric", level=4, proficiencies=both) == (1, "1d6+1")
    for level, taken, why in (
        (1, both[:2], "at level 1"),
        (4, both[1:], "proficiency with the club"),
        (8, [*both, both[1]], "two extra slots"),
        (4, ["club", "specialize club"], "only a single-classed fighter"),
    ):
        with pytest.raises(InputError, match=why):
            sheet("cleric", level=level, proficiencies=taken)


@pytest.mark.rule("revised1e.prof.dagger")
def test_one_proficiency_covers_both_daggers_but_strength_and_specialization_only_one():
    keys = {"scores": {"str": 17}, "proficiencies": ["dagger", "specialize dagger"]}
    assert [attack("dagger", way=way, **keys) for way in (0, 1)] == [(2, "1d4+2"), (0, "1d4")]


@pytest.mark.rule("revised1e.base.proficiency-slots")
@pytest.mark.parametrize(("role", "penalty"), [("fighter", -2), ("thief", -3), ("mage", -5)])
def test_a_weapon_without_proficiency_has_the_classs_penalty(role, penalty):
    assert attack("dart", role, proficiencies=[])[0] == penalty


@pytest.mark.rule("revised1e.prof.weapon-speed", "revised1e.prof.iajitsu")
@pytest.mark.parametrize(
    ("skills", "cost"),
    [
        ([], 2 + 2 + 7),
        (["weapon speed spear"], 2 + 2 + 6),
        (["iajitsu spear"], 2 + 7),
        (["iajitsu spear", "iajitsu club"], 1 + 7),
    ],
)
def test_changing_weapons_takes_segments_which_iajitsu_saves(skills, cost):
    keys = character(weapons=["club", "spear"], proficiencies=["club", "spear", *skills])
    assert segment(keys, "spear") == cost
    assert segment(keys, "spear", "spear") == 7 - ("weapon speed spear" in skills)


@pytest.mark.rule("revised1e.prof.iajitsu")
@pytest.mark.parametrize(("skills", "cost"), [([], 2 + 2 + 2 + 4), (["iajitsu small shield"], 2 + 2 + 4)])
def test_iajitsu_readies_a_shield_at_no_cost(skills, cost):
    keys = character(weapons=["halberd", "club"], shield="small", proficiencies=["club", *skills])
    assert segment(keys, "club") == cost


@pytest.mark.rule("revised1e.class.mage-hands")
def test_a_mage_sheathes_before_casting_and_cannot_cast_with_a_shield():
    keys = character("mage", weapons=["staff"], book=["magic missile"])
    assert [segment(keys, "magic missile"), segment(keys, "staff", "magic missile")] == [1, 2 + 1]
    game = fight(character("fighter/mage", weapons=["staff"], book=["magic missile"], shield="small")).turn_to("orc")
    assert "shield" in game.refusal("hero cast magic missile")


@pytest.mark.rule("revised1e.base.two-weapon", "revised1e.prof.off-hand", "revised1e.prof.ambidexterity")
@pytest.mark.parametrize(
    ("dex", "skills", "penalties"),
    [
        (12, ["two-weapon fighting", "off-hand dagger"], [-2, -4]),
        (18, ["two-weapon fighting", "off-hand dagger"], [0, -1]),
        (12, ["two-weapon fighting", "dagger"], [-2, -6]),
        (12, ["off-hand dagger"], [-4, -6]),
        (12, [], [-4, -6]),
        (12, ["two-weapon fighting", "dagger", "ambidexterity"], [0, 0]),
    ],
)
def test_two_weapons_are_at_minus_2_and_minus_4_and_each_hand_needs_its_own_proficiency(dex, skills, penalties):
    both = sheet(scores={"dex": dex}, weapons=["club"], off_hand="dagger", proficiencies=["club", *skills]).routines[-1]
    assert [each.adjustment for each in both.attacks] == penalties


@pytest.mark.rule("revised1e.prof.two-weapon", "revised1e.prof.off-hand")
def test_a_second_weapon_gives_just_one_more_attack_costs_1_ac_and_cannot_parry():
    keys = character(level=13, weapons=["club"], off_hand="dagger", thac0=20)
    game = fight(keys, dice=[])
    game.do("club and dagger", 1, 10)
    log = game.do("attack orc", 2)
    game.do("next")
    assert attack_roll(dc=20 - 11) in game.do("attack hero", 2)
    game.do("next")
    log += game.do("attack orc", 2) + game.do("attack orc", 2)
    assert (log.count(attack_roll(name="club")), log.count(attack_roll(name="dagger"))) == (2, 1)
    assert game.refusal("attack orc")
    game.do("next")
    game.do("declare hero club and dagger parry orc", 1, 10)
    assert game.question.options == ["1", "2"]


@pytest.mark.rule("revised1e.base.backstab")
@pytest.mark.parametrize(("level", "times"), [(4, 2), (5, 3), (9, 4), (13, 5), (20, 5)])
def test_a_backstab_on_an_unaware_foe_is_at_4_better_and_multiplies_the_damage(level, times):
    game = fight(character("thief", level=level, weapons=["club"], thac0=20), dice=[1], surprised="foes")
    game.do("attack orc")
    assert attack_roll(modifiers={"from behind": 4}) in game.do("yes", 10, 3)
    assert game["orc"].hp == 99 - 3 * times


@pytest.mark.rule("revised1e.multi.sweep")
def test_a_fighter_shares_a_hit_among_as_many_small_foes_as_its_level():
    game = fight(character(level=2, weapons=["long sword"]), {"count": 3, "hp": 3, "level": 0, "traits": ["fearless"]})
    game.turn_to("hero").do("attack orc1", 15, 8)
    game.do("yes")
    game.do("2")
    assert (game["orc1"].standing, game["orc2"].hp, game["orc3"].hp) == (False, 1, 3)


@pytest.mark.rule("revised1e.base.thac0-monster", "revised1e.base.hit-dice")
@pytest.mark.parametrize(
    ("dice", "thac0", "hp", "save"),
    [
        ("1/2", 21, "1d4", 16),
        ("1-1", 20, "1d8-1", 16),
        ("1", 19, "1d8", 14),
        ("1+1", 18, "1d8+1", 14),
        ("4+1", 15, "4d8+1", 11),
        (16, 7, "16d8", 4),
    ],
)
def test_a_monsters_thac0_hit_points_and_saves_follow_its_hit_dice(dice, thac0, hp, save):
    game = fight(hero(ac=5), {"hit_dice": dice, "thac0": None, "hp": None})
    assert (20 - game["orc"].sheet.routines[0].attacks[0].bonus, str(game["orc"].sheet.hp)) == (thac0, hp)
    assert check_roll(dc=save) in game.do("save orc death", 10)


@pytest.mark.rule("revised1e.base.attack-modifiers")
def test_standing_above_the_target_is_higher_ground():
    game = fight(hero(ac=5, thac0=15, attacks=["club 1"]), {})
    game.do("set hero height 5")
    assert attack_roll(success=False) in game.do("force hero attack orc", 8)
    assert attack_roll(success=True) in game.do("force hero attack orc", 9)
