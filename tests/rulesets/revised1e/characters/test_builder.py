import json

import pytest

from logs import check_roll
from rulewright import InputError
from rulewright.files import bestiary
from rulewright.rulesets import catalog
from rulewright.rulesets.builder import Advised
from support import Game, calc, cli, hero, orc

BUILDER = catalog.ruleset("revised1e").conventions.builder
GOOD = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 12)


class Scripted(Advised):
    """`answers` and `dice` go by a part of the prompt or the label. The rest take the advice, and dice show 4."""

    def __init__(self, answers=None, dice=None):
        self.answers, self.dice, self.barred, self.told = answers or {}, dice or {}, {}, []

    def choose(self, prompt, options, advice=0, barred={}):  # noqa: B006
        self.barred |= barred
        queue = next((queue for part, queue in self.answers.items() if part in prompt and queue), None)
        answer = queue.pop(0) if queue else options[advice]
        assert answer in options, barred.get(answer)
        return answer

    def roll(self, label, count, sides):
        return [next((face for part, face in self.dice.items() if part in label), 4)] * count

    def tell(self, line):
        self.told.append(line)


def keys_of(role="fighter", race="human", scores=None, **keys):
    return {"name": "Hero", "class": role, "race": race, "abilities": {**GOOD, **(scores or {})}, **keys}


def creature(*args, **keys):
    return Game("revised1e", keys_of(*args, **keys), [])["hero"]


def shown(*args, **keys):
    return {line.stat: line.value for line in BUILDER.explain(keys_of(*args, **keys))}


@pytest.mark.parametrize("role", [*BUILDER.classes, "fighter/mage/thief", "ranger/cleric"])
def test_the_advice_makes_a_legal_character_of_every_class_at_every_level(role):
    ask = Advised(7)
    keys = BUILDER.new(ask, role)
    for level in range(2, 15):
        keys = BUILDER.level_up(ask, keys)
        if level in (2, 9, 14):
            assert Game("revised1e", {"name": "Hero", **keys}, [])["hero"].sheet.level == level
            assert BUILDER.explain(keys)


def test_the_command_makes_levels_and_shows_a_character_that_an_encounter_can_name(tmp_path):
    path = tmp_path / "ann.toml"
    made = cli("character", "new", path, "--rules", "revised1e", "--class", "thief", "--seed", 1, stdin="elf\nauto\n")
    assert made.returncode == 0, made.stderr
    sheet = json.loads(cli("character", "level-up", path, "--auto", "--json").stdout)
    assert (sheet["keys"]["race"], sheet["keys"]["level"], sheet["keys"]["xp"]) == ("elf", 2, 1250)
    assert Game("revised1e", {"creature": str(path)}, [])["ann"].sheet.level == 2


@pytest.mark.rule("revised1e.base.classes")
def test_the_builder_bars_what_the_scores_and_the_class_do_not_allow_and_the_race_adjusts():
    ask = Scripted({"race": ["half-orc"], "Which class": ["thief"]})
    keys = BUILDER.new(ask, "")
    assert keys["abilities"] == {**GOOD, "str": 13, "con": 13, "cha": 10}
    assert "CHA 17" in ask.barred["paladin"]
    assert "may not use" in ask.barred["plate"]
    assert "may not use" in ask.barred["halberd"]


@pytest.mark.rule("revised1e.base.classes")
@pytest.mark.parametrize(
    ("keys", "why"),
    [
        (keys_of("ranger"), "needs STR 13"),
        (keys_of("cleric", weapons=["dagger"]), "may not use dagger"),
        (keys_of("mage", armour="leather"), "may not use leather"),
        (keys_of("thief", shield="small"), "may not use a shield"),
        (keys_of("fighter", "ent"), "race cannot be"),
        (keys_of("fighter", hit_rolls={"mage": [1]}), "hit_rolls"),
        (keys_of("fighter", proficiencies=["juggling"]), "no proficiency"),
    ],
)
def test_a_file_with_an_illegal_choice_is_refused(keys, why):
    with pytest.raises(InputError, match=why):
        Game("revised1e", keys, [])


@pytest.mark.rule("revised1e.base.strength")
@pytest.mark.parametrize(("role", "percent"), [("fighter", 77), ("cleric", None)])
def test_a_warrior_of_strength_18_rolls_for_exceptional_strength(role, percent):
    assert BUILDER.new(Scripted(dice={"abilities": 6, "exceptional": 77}), role).get("exceptional_strength") == percent


@pytest.mark.rule("revised1e.base.hit-dice", "revised1e.hp.con-bonus", "revised1e.base.constitution")
@pytest.mark.parametrize(
    ("role", "level", "con", "hp"),
    [
        ("fighter", 9, 18, 9 * (2 + 4)),
        ("fighter", 11, 18, 9 * (2 + 4) + 2 * 3),
        ("cleric", 10, 18, 9 * (2 + 2) + 2),
        ("ranger", 1, 15, 2 * (2 + 1)),
        ("mage", 12, 3, 11 + 1),
    ],
)
def test_constitution_adjusts_each_die_and_not_the_fixed_points_after(role, level, con, hp):
    scores = {"con": con, "str": 13, "int": 13, "wis": 14}
    assert creature(role, scores=scores, level=level, hit_rolls={role: [2] * 11}).max_hp == hp


@pytest.mark.rule("revised1e.base.xp")
@pytest.mark.parametrize(
    ("role", "xp", "level"),
    [
        ("fighter", 1999, 1),
        ("fighter", 2000, 2),
        ("fighter", 750_000, 11),
        ("mage", 1_125_000, 13),
        ("thief", 42_500, 7),
    ],
)
def test_level_follows_xp(role, xp, level):
    assert creature(role, xp=xp).sheet.level == level


@pytest.mark.rule("revised1e.base.xp")
def test_the_party_shares_the_xp_of_the_monsters_that_it_defeats():
    game = Game("revised1e", hero(ac=5, count=2), orc(ac=5, xp=35, count=2))
    game.do("kill orc1 orc2")
    game.do("camp")
    assert game["hero2"].count("xp") == 35


@pytest.mark.rule("revised1e.base.multi-class")
def test_a_multi_classed_character_shares_xp_divides_hit_points_and_has_the_best_of_each_table():
    keys = {"xp": 10_000, "hit_rolls": {"fighter": [10, 6, 5], "mage": [4, 4, 2]}}
    sheet = shown("fighter/mage", "elf", **keys)
    assert (sheet["class"], sheet["THAC0"], sheet["saves"]) == ("fighter 3, mage 3", "18", "13/13/11/15/12")
    assert creature("fighter/mage", "elf", **keys).max_hp == 5 + 3 + 2 + 2 + 2 + 1


@pytest.mark.rule("revised1e.class.multi")
@pytest.mark.parametrize(
    ("role", "race", "xp", "levels"),
    [
        ("fighter/mage", "human", 4999, "fighter 1, mage 1"),
        ("fighter/mage", "human", 5000, "fighter 2, mage 1"),
        # A halfling fighter's XP is halved past level 4, at 8,000.
        ("fighter", "halfling", 27_999, "fighter 4"),
        ("fighter", "halfling", 28_000, "fighter 5"),
        ("fighter/thief", "halfling", 140_000, "fighter 6, thief 8"),
        # By its XP the thief would be of level 10.
        ("fighter/thief", "human", 400_000, "fighter 8, thief 9"),
    ],
)
def test_humans_pay_a_quarter_more_and_xp_is_halved_past_a_races_maximum(role, race, xp, levels):
    assert shown(role, race, xp=xp)["class"] == levels


@pytest.mark.rule("revised1e.prof.slots", "revised1e.base.proficiency-slots", "revised1e.base.intelligence")
@pytest.mark.parametrize(
    ("role", "level", "intelligence", "slots"),
    [
        ("fighter", 6, 8, (6, 6)),
        ("mage", 6, 18, (2, 13)),
        ("thief", 4, 12, (3, 7)),
        ("fighter/mage", 3, 9, (5, 7)),
        ("monk", 5, 8, (3, 6)),
    ],
)
def test_slots_go_by_the_best_class_and_intelligence_adds_to_them(role, level, intelligence, slots):
    sheet = shown(role, scores={"int": intelligence, "dex": 15}, level=level)
    assert (int(sheet["weapon slots"]), int(sheet["non-weapon slots"])) == slots


@pytest.mark.rule("revised1e.prof.slots")
def test_each_extra_slot_adds_2_to_the_check_and_there_are_no_more_than_the_slots():
    game = Game("revised1e", keys_of(proficiencies=["heraldry"] * 3), [])
    assert check_roll(success=True) in game.do("check hero heraldry", 16)
    assert check_roll(success=False) in game.do("check hero heraldry", 17)
    with pytest.raises(InputError, match="7 non-weapon slots, and there are 6"):
        creature(proficiencies=["heraldry"] * 7)


@pytest.mark.rule("revised1e.prof.languages")
def test_a_non_human_has_its_own_tongue_and_common_and_learns_any_other():
    assert shown(race="dwarf")["languages"] == "common, dwarvish"
    sheet = shown(race="elf", proficiencies=["language goblin"])
    assert sheet["languages"] == "common, elvish, goblin"


@pytest.mark.rule("revised1e.prof.ambidexterity")
def test_ambidexterity_takes_2_slots_and_only_at_the_start():
    keys = BUILDER.new(Scripted({"non-weapon": ["ambidexterity"]}), "fighter")
    assert len(keys["proficiencies"]) == 4 + 6 - 1
    ask = Scripted()
    BUILDER.at_level(ask, "fighter", 3)
    assert "only when the character is made" in ask.barred["ambidexterity"]


@pytest.mark.rule("revised1e.caster.bonus-spells", "revised1e.base.spell-slots", "revised1e.base.wisdom")
@pytest.mark.parametrize(
    ("role", "level", "score", "slots"),
    [
        ("cleric", 1, 18, [3]),
        ("cleric", 7, 18, [5, 5, 3, 2]),
        ("druid", 3, 15, [5, 3, 1]),
        ("mage", 5, 12, [4, 2, 1]),
        ("mage", 5, 17, [6, 4, 2]),
        ("paladin", 13, 18, [2, 2, 1]),
    ],
)
def test_slots_go_by_class_and_level_with_more_for_a_high_score(role, level, score, slots):
    caster = creature(role, scores={"int" if role == "mage" else "wis": score, "cha": 17}, level=level)
    assert [count for name, count in caster.tallies.items() if name.endswith("slots")] == slots


@pytest.mark.rule("revised1e.spell.learn", "revised1e.base.intelligence")
def test_each_spell_takes_a_roll_and_a_failure_stands_until_intelligence_rises():
    ask = Scripted(dice={"learning sleep": 51, "learning": 50})
    keys = BUILDER.new(ask, "mage")
    assert ("magic missile" in keys["book"], keys["failed_spells"]) == (True, ["sleep"])
    assert "magic missile takes 1 day to learn" in ask.told
    ask = Scripted()
    keys = BUILDER.level_up(ask, keys)
    assert "until INT changes" in ask.barred["sleep"]
    assert "sleep" in BUILDER.level_up(Scripted(), {**keys, "abilities": {**GOOD, "int": 13}})["book"]


@pytest.mark.rule("revised1e.spell.learn")
def test_a_fall_in_intelligence_puts_every_known_spell_to_the_roll_again():
    keys = BUILDER.new(Scripted(), "mage")
    keys = BUILDER.level_up(Scripted(dice={"learning sleep": 46}), {**keys, "abilities": {**GOOD, "int": 11}})
    assert ("sleep" in keys["book"], "shield" in keys["book"]) == (False, True)


@pytest.mark.rule("revised1e.spell.over-capacity", "revised1e.base.intelligence")
def test_one_spell_past_the_most_costs_another_at_random_but_not_the_one_shielded():
    book = ["magic missile", "sleep", "shield", "light", "read magic", "feather fall"]
    ask = Scripted({"learn which": ["charm person", "no more"], "proof": ["magic missile"]}, {"is lost": 1})
    keys = BUILDER.level_up(ask, keys_of("mage", scores={"int": 9}, level=1, book=book))
    assert keys["book"] == ["magic missile", *book[2:], "charm person"]


@pytest.mark.rule("revised1e.specialist.school", "revised1e.specialist.study")
def test_a_specialist_gives_up_the_opposed_schools_and_learns_its_own_more_easily():
    ask = Scripted({"school": ["enchantment"]}, {"learning sleep": 65, "learning burning": 35, "learning": 36})
    keys = BUILDER.new(ask, "mage")
    assert (keys["school"], keys["book"]) == ("enchantment", ["sleep", "burning hands"])
    assert "gives up" in ask.barred["magic missile"]
    with pytest.raises(InputError, match="gives up"):
        creature("mage", school="enchantment", book=["magic missile"])


@pytest.mark.rule("revised1e.specialist.school")
def test_of_the_multi_classed_only_a_gnome_illusionist_may_specialize():
    assert "specialist illusion" in creature("mage/thief", "gnome", school="illusion").sheet.traits
    with pytest.raises(InputError, match="single-classed mage"):
        creature("mage/thief", "elf", school="illusion")


@pytest.mark.rule("revised1e.spell.learn")
@pytest.mark.parametrize(("school", "chance"), [("none", "1/2"), ("own", "13/20"), ("other", "7/20")])
def test_the_calculator_gives_the_chance_and_the_days_to_learn_a_spell(school, chance):
    answer = calc("revised1e", "learn", "--intelligence", 12, "--spell-level", 3, "--school", school)
    assert (answer["chance"], answer["days"]) == (chance, 3)


@pytest.mark.rule("revised1e.base.xp")
def test_the_bestiarys_monsters_are_worth_a_base_and_so_much_for_each_mean_hit_point():
    game = Game("revised1e", hero(ac=5), [{"creature": "ogre"}, {"creature": "ghoul"}])
    game.do("kill ogre ghoul")
    game.do("camp")
    assert game["hero"].count("xp") == (95 + 5 * 19) + (70 + 2 * 9)
    monsters = [each.keys for each in bestiary.creatures("revised1e").values() if each.keys and "attacks" in each.keys]
    assert min(keys.get("xp", 0) for keys in monsters) > 0
