"""Class features, talents, ancestries and gear."""

import pytest

from logs import any_roll, attack_roll, check_roll, event, modified_by
from rulewright.engine.events import DAMAGE_ROLLED
from rulewright.errors import InputError
from rulewright.rulesets.shadowdark.rules import events
from support import ROOT, Game, calc, hero, orc

rule = pytest.mark.rule
TABLES = ROOT / "examples" / "shadowdark-tables.toml"


def fight(party=None, **keys):
    return Game("shadowdark", party=party, **keys).turn_to("hero")


def armed(*weapons, **keys):
    return hero(attacks=None, weapons=weapons, **keys)


@rule("shadowdark.base.class.weapon-mastery")
@pytest.mark.parametrize(
    ("level", "weapon", "bonus"), [(1, "spear", 1), (2, "spear", 2), (9, "thrown spear", 5), (9, "mace", 0)]
)
def test_mastery_adds_1_and_half_the_level_with_one_type_of_weapon(level, weapon, bonus):
    game = fight(armed("spear", "mace", level=level, traits=["weapon mastery spear"]))
    assert any_roll(total=15 + bonus) in game.do(f"attack orc with {weapon}", 15, 3)
    assert game["orc"].hp == 27 - bonus


def test_a_level_2_fighters_critical_with_a_mastered_longsword():
    game = fight(armed("longsword", level=2, traits=["weapon mastery longsword"]))
    game.do("attack orc", 20, 3, 7)
    assert game["orc"].hp == 30 - 12


@rule("shadowdark.base.class.grit")
def test_grit_gives_advantage_with_one_stat_against_an_opposing_force():
    game = fight(hero(traits=["grit str"]), foes=orc(attacks=["grab +9, DC 12 str or held"]))
    assert check_roll(advantage="grit") in game.do("check hero struggle 12", 2, 3)
    assert event(events.CONTEST_DECIDED, winner="Hero") in game.do("contest str hero orc", 2, 12, 11)
    assert check_roll(advantage="grit") in game.do("orc attack hero", 15, 2, 12)
    assert modified_by("grit") not in game.do("check hero wriggle 12", 2) + game.do("check hero str 12", 2)


def test_grit_may_be_with_dexterity():
    game = fight(hero(traits=["grit dex"]))
    assert check_roll(advantage="grit") in game.do("check hero wriggle 12", 2, 3)
    assert modified_by("grit") not in game.do("check hero struggle 12", 2)


@rule("shadowdark.base.gear-slots", "shadowdark.base.class.grit")
@pytest.mark.parametrize(
    ("options", "slots", "used"),
    [
        ("--str 7 --coins 100", 10, 0),
        ("--str 14 --coins 101 --items 3", 14, 4),
        ("--str 14 --fighter-con 16 --armor plate --coins 300", 17, 5),
        ("--str 14 --fighter-con 6 --armor mithral-plate", 14, 2),
    ],
)
def test_gear_slots_are_str_or_10_and_a_fighters_con(options, slots, used):
    answer = calc("shadowdark", "gear-slots", *options.split())
    assert (answer["slots"], answer["used"]) == (slots, used)


@rule("shadowdark.base.class.backstab")
@pytest.mark.parametrize(
    ("level", "effect", "dice"),
    [
        (1, "prone on orc", (15, 1)),
        (1, "asleep on orc", (15, 1, 1)),
        (4, "surprised on orc", (15, 2, 1, 1, 1, 1)),
        (2, "hidden on hero", (20, 2, *[1] * 6)),
    ],
)
def test_a_thief_adds_weapon_dice_against_the_unaware_and_a_critical_doubles_them(level, effect, dice):
    game = fight(armed("dagger", level=level, **{"class": "thief"}))
    game.do(f"effect {effect}")
    game.do("attack orc", *dice)
    assert game["orc"].hp == 30 - dice.count(1)


@rule("shadowdark.base.class.thievery")
@pytest.mark.parametrize(
    "task", ["climb", "sneak", "hide", "disguise", "find traps", "disable traps", "pick locks", "pick pockets"]
)
def test_a_thief_has_advantage_on_its_trade(task):
    game = fight(hero(**{"class": "thief"}))
    assert check_roll(success=True) in game.do(f"check hero {task} 12", 2, 12)
    assert check_roll(success=False) in game.do("check hero swim 12", 2)


@rule("shadowdark.base.class.talents")
def test_talents_stack():
    talents = [*["+1 attack", "+2 str", "+1 ac", "+1 backstab die"] * 2, "mastery mace"]
    game = fight(armed("mace", talents=talents, traits=["backstab"]), foes=orc(effects=["asleep"]))
    assert attack_roll(total=15) in game.do("attack orc", 10, *[1] * 4)
    assert game["orc"].hp == 25
    assert attack_roll(dc=17) in game.do("orc attack hero", 2)
    assert any_roll(total=12) in game.do("check hero str 12", 10)


@rule("shadowdark.base.class.talents")
def test_talents_help_with_casting_one_spell_and_initiative():
    talents = ["+1 casting", "+1 casting", "advantage on sleep", "advantage on initiative"]
    game = Game("shadowdark", hero(casting="int", spells=["sleep", "mage armor"], talents=talents), dice=[2, 15, 9])
    assert check_roll(total=11, dc=11) in game.do("cast mage armor", 9)
    assert check_roll(success=True) in game.do("force cast sleep on orc", 2, 9)
    with pytest.raises(InputError, match="'flying' under talents"):
        fight(hero(talents=["flying"]))


@rule("shadowdark.base.ancestry")
def test_an_elf_has_1_more_to_shoot_or_to_cast_and_a_half_orc_in_melee():
    def totals(trait):
        game = fight(armed("mace", "longbow", casting="int", spells=["sleep"], traits=[trait]), foes=orc(ac=5, level=3))
        lines = (("attack orc with mace", 11, 1), ("attack orc with longbow", 11, 1), ("cast sleep on orc", 11))
        return [any_roll(total=12) in game.do(f"force {line}", *dice) for line, *dice in lines], 30 - game["orc"].hp

    assert totals("half-orc") == ([True, False, False], 3)
    assert totals("elf ranged") == ([False, True, False], 2)
    assert totals("elf casting") == ([False, False, True], 2)


@rule("shadowdark.base.ancestry")
def test_a_goblin_is_never_surprised():
    game = Game("shadowdark", hero(traits=["goblin"]), surprised="party", dice=[20, 1])
    assert (game.reply.round, game.reply.active) == (1, "Hero")


@rule("shadowdark.base.ancestry")
def test_a_halfling_is_invisible_for_3_rounds_once_a_day():
    game = fight(hero(traits=["halfling"]))
    game.do("use vanish")
    for _ in range(3):
        game.do("next")
        assert attack_roll(disadvantage="target invisible") in game.do("attack hero", 19, 2)
        game.do("next")
    assert not game["hero"].has("invisible")
    assert "spent" in game.refusal("use vanish")


@rule("shadowdark.base.ancestry", "shadowdark.base.hit-points")
def test_a_dwarf_has_2_more_hit_points_and_rolls_them_with_advantage():
    dwarf = hero(hp=None, hp_rolls=[5, 3], abilities={"con": 14}, traits=["dwarf"])
    assert fight(dwarf)["hero"].max_hp == 5 + 2 + 3 + 2
    answer = calc("shadowdark", "hit-points", "--die", 8, "--dwarf", "--seed", 3)
    first, second = answer["working"][0].partition(": ")[2].split(" or ")
    assert answer["hp"] == max(int(first), int(second)) + 2


@rule("shadowdark.base.ancestry", "shadowdark.base.xp")
@pytest.mark.parametrize(("options", "rolls"), [("1", 1), ("1 --human", 2), ("2", 0), ("3 --human", 1)])
def test_odd_levels_bring_a_talent_roll_and_a_human_starts_with_two(options, rolls):
    answer = calc("shadowdark", "talent", "--tables", TABLES, "--class", "hedge-witch", "--level", *options.split())
    assert len(answer["talents"]) == rolls


@rule("shadowdark.base.hit-points")
@pytest.mark.parametrize(("rolls", "con", "hp"), [("5", 14, 7), ("1", 4, 1), ("5,1,6", 14, 14), ("1,2", 4, 3)])
def test_con_counts_at_level_1_only(rolls, con, hp):
    options = ["--tables", TABLES, "--class", "hedge-witch", "--rolls", rolls, "--con", con]
    assert calc("shadowdark", "hit-points", *options)["hp"] == hp


@rule("shadowdark.base.xp")
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("poor,normal,fabulous --have 5", (4, 1, 9, "none")),
        ("normal --have 9", (1, 2, 0, "none")),
        ("legendary --level 2 --have 15", (10, 3, 0, "2d6")),
        ("legendary --level 10 --have 95", (10, 10, 105, "none")),
    ],
)
def test_a_level_takes_ten_times_the_last_in_xp_which_then_resets(options, expected):
    answer = calc("shadowdark", "xp", "--treasures", *options.split())
    assert tuple(answer[key] for key in ("gained", "level", "xp", "talent_roll")) == expected


@rule("shadowdark.base.xp")
def test_each_character_gets_a_treasures_full_xp():
    game = Game("shadowdark", [hero(), hero(name="Ann", level=2)], foes=[])
    assert game.do("treasure legendary").all(event(events.HAS_XP)) == [
        {"actor": "Hero", "xp": 10, "level": 2},
        {"actor": "Ann", "xp": 10, "level": 0},
    ]


@rule("shadowdark.base.stats")
def test_stats_are_3d6_in_order_with_their_modifiers():
    by_stat = [None, *[-4] * 3, -3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4]
    answer = calc("shadowdark", "stats", "--seed", 1)
    assert list(answer["stats"]) == ["str", "dex", "con", "int", "wis", "cha"]
    for (stat, score), line in zip(answer["stats"].items(), answer["working"], strict=True):
        faces = [int(face) for face in line[4:].split(" + ")]
        assert (len(faces), sum(faces), answer["modifiers"][stat]) == (3, score, by_stat[score])


@rule("shadowdark.base.armor-class")
@pytest.mark.parametrize(
    ("armor", "shield", "ac"),
    [("none", False, 12), ("leather", True, 15), ("chainmail", False, 15), ("plate", True, 17)],
)
def test_ac_comes_from_dex_armor_and_a_shield(armor, shield, ac):
    assert calc("shadowdark", "armor-class", "--dex", 14, "--armor", armor, *["--shield"] * shield)["ac"] == ac
    assert fight(hero(ac=None, abilities={"dex": 14}, armor=armor, shield=shield))["hero"].sheet.ac == ac


def test_metal_armor_hinders_stealth_and_swimming_unless_it_is_mithral():
    assert check_roll(disadvantage="chainmail") in fight(hero(armor="chainmail")).do("check hero swim 12", 19, 2)
    assert check_roll(success=False) in fight(hero(armor="plate")).do("check hero sneak 12", 19, 2)
    assert "cannot swim" in fight(hero(armor="plate"), start=30).refusal("swim to 10")
    assert check_roll(success=True) in fight(hero(armor="mithral plate")).do("check hero sneak 12", 19)


@rule("shadowdark.base.weapon-properties")
def test_a_crossbow_is_reloaded_by_giving_up_the_move():
    game = fight(armed("crossbow"), start=100)
    game.do("move 10 away")
    game.do("attack orc", 2)
    game.do("next")
    game.turn_to("hero").do("move 5 away")
    assert "has moved" in game.refusal("attack orc")
    game.do("undo")
    assert event(events.RELOADS) in game.do("attack orc", 2)
    assert "no movement left" in game.refusal("move away")


@rule("shadowdark.base.weapon-properties")
@pytest.mark.parametrize("held", [{"shield": True}, {"effects": ["torch"]}])
def test_a_versatile_weapon_has_its_larger_die_in_two_hands_which_must_be_free(held):
    game = fight(armed("greataxe, two-handed", "bastard sword", **held))
    assert "both hands" in game.refusal("attack orc with greataxe")
    assert event(DAMAGE_ROLLED, dice="1d8") in game.do("attack orc with bastard", 19, 1)
    game.do("stow")
    assert event(DAMAGE_ROLLED, dice="1d10") in game.do("force attack orc with greataxe", 19, 10)
    assert attack_roll(dc=13 if "shield" in held else 15) in game.do("orc attack hero", 2)
    game.do("unstow")
    assert attack_roll(dc=15) in game.do("orc attack hero", 2)


def test_tactics_set_a_torch_down_to_use_a_greatsword_and_its_light_stays_there():
    game = fight(armed("greatsword", effects=["torch"]), dark=True, start=35)
    assert attack_roll(disadvantage="darkness") in game.do("auto", 19, 2)
    assert "no light lying close" in game.refusal("hero unstow")
