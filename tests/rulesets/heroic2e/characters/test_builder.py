import json
import tomllib

import pytest
from rulesets.heroic2e.heroes import pc, sheet

from rulewright import InputError, simulate
from rulewright.engine.chance import SeededChance
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Outcome
from rulewright.engine.turns import take_step
from rulewright.files.characters import builder_for
from rulewright.rulesets.builder import Advised
from rulewright.tactics.automatic import Tactics
from support import OPEN, cli, encounter

BUILDER = builder_for("heroic2e")
CLASSES = ("fighter", "paladin", "ranger", "mage", "sorcerer", "cleric", "druid", "thief", "bard")


class Player(Advised):
    """Rolls these scores, gives these answers to the questions that hold their keys, and otherwise takes the advice."""

    def __init__(self, scores=(17, 15, 14, 14, 13, 12), **answers):
        super().__init__(1)
        self.scores, self.answers, self.asked = list(scores), answers, []

    def roll(self, label, count, sides):
        if not label.startswith("score") or not self.scores:
            return super().roll(label, count, sides)
        score = self.scores.pop(0)
        return [1, score // 3, (score + 1) // 3, (score + 2) // 3]

    def choose(self, prompt, options, advice=0, barred=None):
        self.asked.append((prompt, list(options), dict(barred or {})))
        answer = next((answer for key, answer in self.answers.items() if key.replace("_", " ") in prompt), None)
        return answer if answer in options else options[advice]

    def about(self, text):
        return [asked for asked in self.asked if text in asked[0]]


def career(role, level=20, **answers):
    player = Player(**answers)
    return player, BUILDER.at_level(player, role, level)


def built(keys):
    return sheet({"name": "Hero", **keys})


@pytest.mark.rule("heroic2e.advance.start")
def test_a_new_character_has_2500_xp():
    made = {role: BUILDER.new(Player(), role) for role in (*CLASSES, "fighter/mage")}
    assert {keys["xp"] for keys in made.values()} == {2500}
    assert [keys["level"] for keys in made.values()] == [2] * 7 + [3, 3, 1]
    assert made["fighter/mage"]["levels"] == [1, 1]


@pytest.mark.rule("heroic2e.ability.generate")
def test_the_first_roll_is_charisma_and_with_no_15_the_lowest_becomes_one():
    answers = {"is_STR": "12", "is_DEX": "8", "is_CON": "11", "is_INT": "14", "gains_1": "STR", "Swap": "keep it"}
    keys = BUILDER.new(Player((10, 8, 9, 11, 12, 14), **answers), "fighter")
    assert keys["abilities"] == {"str": 13, "dex": 15, "con": 11, "int": 14, "wis": 9, "cha": 10}


@pytest.mark.rule("heroic2e.ability.generate")
def test_the_plus_1_is_for_a_score_under_17_and_charisma_swaps_only_upward():
    answers = {"is_STR": "17", "is_DEX": "9", "is_CON": "13", "is_INT": "8", "gains_1": "CON", "Swap": "CON"}
    player = Player((12, 17, 9, 13, 8, 10), **answers)
    abilities = BUILDER.new(player, "fighter")["abilities"]
    assert (abilities["cha"], abilities["con"]) == (14, 12)
    assert "17 or more" in player.about("gains 1")[0][2]["STR"]
    assert sorted(player.about("Swap")[0][1]) == ["CON", "STR", "keep it"]


@pytest.mark.rule("heroic2e.ability.growth")
def test_a_score_rises_at_levels_4_8_and_18():
    player = Player()
    keys = {"class": "fighter", "abilities": {"str": 18, "dex": 9, "con": 17, "int": 9, "wis": 12, "cha": 12}}
    keys["level"] = 1
    for _ in range(19):
        keys = BUILDER.level_up(player, keys)
    asked = [(prompt[:8], options) for prompt, options, _ in player.about("which score")]
    expected = [["DEX", "INT"], ["DEX", "CON", "INT", "WIS", "CHA"], ["INT", "WIS", "CHA"]]
    assert asked == list(zip(("Level 4:", "Level 8:", "Level 18"), expected, strict=True))
    assert sum(keys["abilities"].values()) == 77 + 3
    with pytest.raises(InputError, match="highest"):
        BUILDER.level_up(player, keys)


@pytest.mark.rule("heroic2e.advance.hp", "heroic2e.base.con-hp")
@pytest.mark.parametrize(
    ("role", "level", "con", "hp"),
    [("fighter", 2, 16, 12), ("ranger", 3, 18, 23), ("paladin", 1, 24, 12), ("cleric", 3, 18, 16)]
    + [("thief", 20, 15, 90), ("mage", 4, 6, 10), ("mage", 2, 1, 4)],
)
def test_hit_points_are_fixed_with_constitution_at_odd_levels(role, level, con, hp):
    assert sheet(pc(role, level, "staff", hp=None, abilities={"con": con})).hp.plus == hp


@pytest.mark.rule("heroic2e.base.xp")
@pytest.mark.parametrize(
    ("role", "level", "xp"),
    [("fighter", 8, 125_000), ("fighter", 20, 3_000_000), ("ranger", 12, 1_200_000), ("mage", 10, 250_000)]
    + [("cleric", 6, 27_500), ("druid", 15, 3_000_000), ("druid", 16, 3_500_000), ("bard", 12, 440_000)],
)
def test_the_level_follows_from_xp(role, level, xp):
    assert [sheet(pc(role, None, "staff", xp=each)).level for each in (xp - 1, xp)] == [level - 1, level]


@pytest.mark.rule("heroic2e.base.multiclass")
def test_two_classes_share_xp_average_hit_points_and_take_the_better():
    own = sheet(pc("fighter/mage", None, hp=None, hero_die=None, xp=32_000, spells=["magic missile"]))
    # Fighter 5 and mage 4.
    assert (own.hp.plus, own.routines[0].attacks[0].bonus, own.facts["hero die"]) == ((25 + 12) // 2, 4, 3)
    assert (own.saves["death"], own.saves["spell"], own.powers[-1].caster_level) == (11, 12, 4)
    assert {"horde bane 1", "channel"} <= set(own.traits)
    assert career("thief/cleric", 5)[1]["levels"] == [5, 4]


@pytest.mark.rule("heroic2e.base.classes")
@pytest.mark.parametrize(
    ("keys", "error"),
    [
        (pc("paladin", abilities={"cha": 16}), "needs CHA 17"),
        (pc("ranger", abilities={"con": 13}), "needs CON 14"),
        (pc("mage", 1, "staff", armour="leather"), "cannot wear leather"),
        (pc("thief", armour="hide"), "cannot wear hide"),
        (pc("druid", 1, "staff", armour="studded leather"), "cannot wear"),
        (pc("bard", shield="small"), "cannot bear a shield"),
        (pc("cleric", 1, "dagger"), "cannot use a dagger"),
        (pc("fighter/ranger"), "both warrior"),
    ],
)
def test_a_class_has_its_limits(keys, error):
    with pytest.raises(InputError, match=error):
        sheet(keys)


@pytest.mark.rule("heroic2e.base.classes", "heroic2e.base.size-move")
def test_a_race_adjusts_the_scores_last_and_a_class_out_of_reach_is_barred():
    player = Player(
        (9, 15, 10, 10, 10, 10), race="halfling", class_="fighter", is_STR="15", gains_1="DEX", Swap="keep it"
    )
    keys = BUILDER.new(player, "")
    assert "CHA 17" in player.about("Which class")[0][2]["paladin"]
    assert (keys["abilities"]["str"], keys["abilities"]["dex"], built(keys).speed) == (14, 12, 15)


@pytest.mark.rule("heroic2e.base.proficiency")
@pytest.mark.parametrize(("role", "counts"), [("fighter", (4, 5, 8)), ("cleric", (2, 2, 5)), ("mage", (1, 1, 3))])
def test_weapon_slots_are_filled_as_they_come(role, counts):
    assert tuple(len(career(role, level)[1]["proficiencies"]) for level in (2, 3, 12)) == counts
    with pytest.raises(InputError, match="slots for 1"):
        sheet(pc("mage", 1, "staff", proficiencies=["staff", "dagger"]))


@pytest.mark.rule("heroic2e.class.skill-degrees")
@pytest.mark.parametrize(
    ("role", "given", "total"),
    [("mage", "arcana,reading", 3), ("cleric", "tradition,reading", 4), ("druid", "nature lore,reading", 4)]
    + [("bard", "stealth", 4), ("ranger", "monster lore", 3)],
)
def test_starting_degrees_and_one_more_at_each_even_level(role, given, total):
    player, keys = career(role, 7)
    assert set(given.split(",")) <= set(keys["degrees"])
    assert sum(keys["degrees"].values()) == total + 3
    assert "reading" not in given or "one degree" in player.about("skill")[0][2]["reading"]


FIRST = "archery, shield bearer, weapon specialization"


def check_progression(role, picks, opens, fixed):
    """Specialization is taken every time, as it leaves each list whole."""
    player, keys = career(role, which_feature="weapon specialization")
    asked = {int(prompt[6:].partition(":")[0]): options for prompt, options, _ in player.about("which feature")}
    assert list(asked) == picks
    for level, options in asked.items():
        offered = {name for first, names in opens.items() if first <= level for name in names.split(", ")}
        assert set(options) == offered - {"marksmanship"}
    for name, level in fixed.items():
        traits = [sheet(pc(role, at, species_enemy="orc")).traits if at else () for at in (level - 1, level)]
        assert [any(text.startswith(name) for text in each) for each in traits] == [False, True], name
    return built(keys).level


@pytest.mark.rule("heroic2e.fighter.progression")
def test_a_fighters_features():
    opens = {1: FIRST, 3: "animal friendship, battle cry, dagger fighting, howling fury"}
    opens |= {5: "quick reaction, lucky blow, evasion", 7: "marksmanship, multiple attack, sense unseen"}
    opens |= {9: "defiant spirit, volley", 11: "epic feat, grand charger"}
    assert check_progression("fighter", [1, 3, 4, *range(5, 20, 2)], opens, {"horde bane": 5, "steely nerve": 6}) == 20


@pytest.mark.rule("heroic2e.paladin.progression")
def test_a_paladins_features():
    opens = {1: FIRST, 3: "battle cry, quick reaction", 4: "warhorse, dagger fighting"}
    opens |= {7: "lucky blow, multiple attack, sense unseen", 11: "defiant spirit, epic feat, grand charger, evasion"}
    fixed = {"undead slayer": 3, "steely nerve": 5, "divine strike": 5, "horde bane": 6, "detect evil": 7}
    fixed |= {"aura of protection": 8, "mysticism": 9}
    assert check_progression("paladin", [1, 3, 4, 7, *range(11, 20, 2)], opens, fixed) == 20


@pytest.mark.rule("heroic2e.ranger.progression")
def test_a_rangers_features():
    opens = {1: FIRST, 5: "dagger fighting, steely nerve, evasion, lucky blow, marksmanship"}
    opens |= {7: "multiple attack, quick reaction, sense unseen", 11: "defiant spirit, volley, epic feat"}
    fixed = {"animal friendship": 1, "species enemy": 3, "woodland stealth": 3, "horde bane": 6, "pass unseen": 9}
    assert check_progression("ranger", [1, 5, 7, *range(11, 20, 2)], opens, fixed) == 20


@pytest.mark.rule("heroic2e.fighter.progression", "heroic2e.feature.marksmanship")
@pytest.mark.parametrize(
    ("features", "error"),
    [
        (["7 marksmanship"], "needs archery"),
        (["archery", "archery"], "taken already"),
        (["3 lucky blow"], "open from level 5"),
        (["volley"], "open from level 9"),
        (["2 archery"], "no pick left"),
        (["warhorse"], "no list"),
        (["weapon specialization long bow"], "melee weapon"),
        (["archry"], "archery"),
    ],
)
def test_an_illegal_feature_in_a_file_is_refused_with_its_reason(features, error):
    with pytest.raises(InputError, match=error):
        sheet(pc("fighter", 7, features=features))


ROGUISH = {"coup de grace", "insight", "uncanny agility", "dagger fighting", "rogue evasion", "hide in plain sight"}
ROGUISH |= {"silver tongue", "swashbuckler", "viper strike"}


@pytest.mark.rule("heroic2e.rogue.feature-offer")
@pytest.mark.parametrize(("role", "levels"), [("thief", range(3, 18, 2)), ("bard", [3, *range(7, 18, 2)])])
def test_a_rogue_keeps_one_of_two_drawn_features(role, levels):
    player, keys = career(role)
    picks = [text.split(" ", 1) for text in keys["features"]]
    assert [int(level) for level, _ in picks] == list(levels)
    for at, (_, options, _) in enumerate(player.about("which feature")):
        assert len(ROGUISH.intersection(options)) == 2
        assert {name for _, name in picks[:at]}.isdisjoint(set(options) & ROGUISH)
        assert role == "thief" or "silver tongue" not in options
    assert ["silver tongue" in sheet(pc("bard", level)).traits for level in (4, 5)] == [False, True]


@pytest.mark.rule("heroic2e.rogue.jack-of-all-trades")
@pytest.mark.parametrize(("role", "levels"), [("thief", [3, 5]), ("bard", [9])])
def test_a_thief_may_twice_and_a_bard_once_take_a_warriors_feature(role, levels):
    player, keys = career(role, which_feature="weapon specialization")
    assert [int(text.split()[0]) for text in keys["features"] if "specialization" in text] == levels
    assert "level 7" in player.about("which feature")[0][2]["multiple attack"] or role == "bard"
    assert len(built(keys).routines[0].attacks) >= 2


@pytest.mark.rule("heroic2e.wizard.sorcerer")
def test_a_sorcerer_may_swap_one_spell():
    keys = {"class": "sorcerer", "level": 1, "spells": ["sleep", "shield"]}
    after = BUILDER.level_up(Player(Swap="sleep", For_which="burning hands"), keys)
    assert after["spells"] == ["burning hands", "shield"]


def test_the_example_fighter():
    keys = {"class": "fighter", "level": 2, "abilities": {"str": 15, "con": 16, "dex": 12}, "weapons": ["broad sword"]}
    keys |= {"armour": "chain mail", "shield": "small"}
    shown = {line.stat: line.value for line in BUILDER.explain(keys)}
    stats = ("hp", "broad sword", "AC", "hero die", "items")
    assert [shown[figure] for figure in stats] == ["12", "+2, 1d6+1", "15", "+1", "2"]
    assert (built(keys).hp.plus, built(keys).ac) == (12, 15)


@pytest.mark.parametrize("role", [*CLASSES, "cleric/mage", "ranger/druid", "sorcerer/cleric"])
def test_the_sheet_shown_agrees_with_the_fight_at_level_20(role):
    keys = BUILDER.at_level(Advised(role), role, 20)
    shown, own = {line.stat: line.value for line in BUILDER.explain(keys)}, built(keys)
    first = own.routines[0].attacks[0]
    assert (shown["hp"], shown["AC"], own.level) == (str(own.hp), str(own.ac), 20)
    assert shown[first.name].startswith(f"{first.bonus:+},")


def test_the_commands_make_level_and_show_a_character(tmp_path):
    path = tmp_path / "ada.toml"
    first = cli("character", "new", path, "--class", "mage", "--seed", 1, stdin="\n" * 8 + "mace\nauto\n")
    assert (first.returncode, "a mage cannot use a mace" in first.stderr) == (0, True), first.stderr
    shown = json.loads(cli("character", "level-up", path, "--auto", "--json").stdout)
    assert (shown["keys"]["level"], tomllib.loads(path.read_text(encoding="utf-8"))["xp"]) == (3, 5000)


@pytest.mark.parametrize("level", [2, 5, 9])
def test_the_ready_made_parties_fight(level):
    fight = encounter("heroic2e", {"creature": f"adventurers {level}"}, {"creature": "gnoll", "count": level})
    assert [entrant.sheet.level for entrant in fight.setup().entrants[:4]] == [level] * 4
    assert simulate(fight, fights=5, seed=1, jobs=1).ignored == []


@pytest.mark.parametrize("ground", [{}, {"start": 60}, {"map": {"rows": ["P" + OPEN[0] + "F", *["." * 16] * 6]}}])
@pytest.mark.parametrize("level", [1, 7, 20])
def test_tactics_give_every_class_only_legal_commands(level, ground):
    party = [{"creature": f"{role} {level}", "luck": 3} for role in CLASSES]
    foes = [{"creature": "ogre", "count": level}, {"creature": "zombie"}, {"creature": f"ranger {level}"}]
    setup = encounter("heroic2e", party, foes, **ground).setup()
    fight = setup.start(SeededChance(level, len(setup.entrants)), Tactics())
    for _ in range(3000):
        if fight.active != NOBODY:
            twin = fight.copy()
            assert Tactics().propose(twin, twin.creatures[twin.active]).refusal(twin) == ""
        take_step(fight)
        if fight.outcome is not Outcome.UNDECIDED:
            break
    assert fight.outcome is not Outcome.UNDECIDED
