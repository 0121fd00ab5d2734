import pytest

from logs import attack_roll, event
from rulewright import simulate
from rulewright.engine.events import DAMAGE_ROLLED, USES_POWER
from rulewright.rulesets.revised1e.rules import events
from support import Game, encounter, hero, orc

STATS = {"ac": 2, "thac0": 18, "attacks": ["long sword 1d8"]}
WIN, LOSE = (20, 1), (1, 20)


def declared(verb, foe=None, allies=0, count=1, start="engaged", **keys):
    """Hero is first, on segment 4. Armor does not count, so each side needs 8 to hit the other."""
    party = [hero(**{**STATS, "policies": {"declare": "ask"}, **keys})]
    party += [hero(**{**STATS, "name": name, "thac0": 20}) for name in ("Page", "Squire")[:allies]]
    game = Game("revised1e", party, orc(**{**STATS, "count": count, **(foe or {})}), dice=[], start=start)
    target = "orc1" if count > 1 else "orc"
    for ally in party[1:] if verb != "grapple alone" else []:
        game.do(f"declare {ally['name']} {verb} {target}")
    game.do(f"declare hero {verb.split()[0]} {target}", 1, *range(3, 3 + allies + count))
    return game


def totals(log):
    return [roll["total"] for roll in log.all(event(events.GRAPPLE_CHECK_ROLLED))]


def next_round(game, *dice):
    """Hero goes on grappling, and is first."""
    round_ = game.reply.round
    while game.reply.round == round_:
        game.do("next")
    game.do("declare orc grapple hero") if game["orc"].able else None
    game.do("declare hero grapple orc", *dice)


@pytest.mark.rule("revised1e.ogc.check", "revised1e.grapple.start")
@pytest.mark.parametrize(("face", "grappling"), [(8, False), (9, True)])
def test_each_side_rolls_d20_less_its_number_to_hit_and_the_higher_wins(face, grappling):
    game = declared("grapple", {"thac0": 20})
    assert "declared" in game.refusal("attack orc")
    assert totals(game.do("grapple", face, 10)) == [face - 8, 0]
    assert game["orc"].has("grappling") == game["hero"].has("grappling") == grappling
    assert ("overbear" in game.do("options").text) == grappling


@pytest.mark.rule("revised1e.ogc.modifiers")
@pytest.mark.parametrize(
    ("foe", "keys", "modifier"),
    [
        ({}, {"abilities": {"str": 17}}, 1),
        ({"size": "huge"}, {}, -8),
        ({"size": "tiny"}, {}, 4),
        ({"legs": 6}, {}, -8),
        ({"type": "animal", "ac": 10}, {}, -4),
    ],
)
def test_strength_size_and_legs_modify_the_check(foe, keys, modifier):
    assert totals(declared("grapple", foe, **keys).do("grapple", 10, 10)) == [2 + modifier, 2]


@pytest.mark.rule("revised1e.ogc.armour-class")
@pytest.mark.parametrize(
    ("foe", "ac"),
    [
        ({"abilities": {"dex": 16}}, 8),
        ({"type": "animal", "legs": 2}, 2),
        ({"class": "monk"}, 2),
        ({"class": "fighter", "race": "human", "armour": "+2 plate"}, 8),
    ],
)
def test_the_check_is_against_natural_ac_with_dexterity_and_magic(foe, ac):
    assert totals(declared("grapple", foe).do("grapple", 10, 10))[0] == 10 - (18 - ac)


@pytest.mark.rule("revised1e.ogc.group")
def test_a_group_rolls_once_with_the_worst_thac0_and_1_for_each_extra_member():
    game = declared("grapple", allies=2, abilities={"str": 17}, size="large")
    assert totals(game.do("grapple", 10, 1))[0] == 10 + 1 + 2 + 4 - 10
    assert game["squire"].has("grappling")
    game.do("next")
    assert game.reply.active == "Orc"


@pytest.mark.rule("revised1e.ogc.group")
@pytest.mark.parametrize(("size", "most"), [("small", 4), ("medium", 6), ("large", 8)])
def test_six_can_grapple_one_of_their_own_size(size, most):
    mob = hero(**STATS, count=9, policies={"grapple": "always"})
    game = Game("revised1e", mob, orc(**STATS, size=size), dice=[1, *[2] * 8, 10])
    game.do("grapple", *WIN)
    assert sum(each.has("grappling") for each in game.fight.side(0)) == most


@pytest.mark.rule("revised1e.ogc.rush")
@pytest.mark.parametrize(("line", "place"), [("rush", 14), ("rush lines 2", 12), ("rush lines 3", 5)])
def test_a_rush_drives_the_foe_back_5_feet_and_1_for_each_point(line, place):
    game = declared("rush", start=5)
    game.do(line, 14, 10)
    assert game["orc"].place == place


@pytest.mark.rule("revised1e.ogc.rush")
def test_a_larger_foe_cannot_be_rushed():
    assert "larger" in Game("revised1e", hero(ac=5), orc(ac=5, size="large")).refusal("declare hero rush orc")


@pytest.mark.rule("revised1e.ogc.overrun")
def test_an_overrun_is_a_check_for_each_line_and_a_follower_who_fails_is_left_behind():
    game = declared("overrun", allies=1, count=3, start=5)
    log = game.do("overrun orc1 orc2 then orc3", 10, 1, 1, 20, 10, 1)
    # A line of two +1, a follower +2; then the second line -2, a line of one +2.
    assert totals(log) == [10 - 8 + 3, 1 - 8 + 1, 1 - 10 + 1, 20 - 8 + 1, 10 - 8, 1 - 8]
    assert event(events.OVERRUNS, actor="Page", through=False) in log
    assert (game["hero"].place, game["page"].place) == (10, 0)


@pytest.mark.rule("revised1e.grapple.limits")
def test_a_grappler_cannot_move_cast_or_fight_others_and_has_no_dexterity_against_them():
    spells = [
        {"name": "bolt", "level": 0, "speed": 9, "damage": "1"},
        {"name": "word", "level": 0, "speed": 9, "damage": "1", "tags": ["verbal"]},
    ]
    foe = {"abilities": {"dex": 16}, "attacks": [], "powers": spells[:1]}
    game = declared("grapple alone", foe, allies=1, start=5)
    game.do("grapple", *WIN)
    assert game.refusal("move away")
    game.do("next")
    assert "verbal" in game.refusal("orc cast bolt on hero")
    assert attack_roll(dc_modifiers={"grappling": -2}) in game.do("page attack orc", 2)
    game = declared("grapple alone", {"attacks": [], "powers": spells[1:]})
    game.do("grapple", *WIN)
    assert event(USES_POWER, spell=True, power="word") in game.do("orc cast word on hero")


@pytest.mark.rule("revised1e.grapple.limits")
def test_after_the_first_round_only_a_small_weapon_serves():
    game = declared("grapple alone", {"attacks": ["club 1d6"]}, allies=1, other_attacks=["dagger 1d4"])
    game.do("grapple", *WIN)
    assert "nobody else" in game.refusal("orc attack page")
    game.do("orc attack hero", 2)
    for _ in range(3):
        game.do("next")
    game.do("declare orc club")
    game.do("dagger", 1, 9, 9)
    assert "small weapon" in game.refusal("orc attack hero")
    assert attack_roll(name="dagger") in game.do("attack orc", 2)


@pytest.mark.rule("revised1e.grapple.damage")
@pytest.mark.parametrize(("size", "dice"), [("medium", "1d2"), ("large", "1d3")])
def test_pummelling_does_d2_or_d3_for_each_attack(size, dice):
    game = declared("grapple", {"size": size}, attacks=["2 x long sword 1d8"], abilities={"str": 16})
    game.do("grapple", *WIN)
    assert event(DAMAGE_ROLLED, dice=dice) in game.do("pummel", *WIN, 2, *WIN, 1)
    assert game["orc"].hp == 30 - 3 - 2


@pytest.mark.rule("revised1e.grapple.overbear", "revised1e.grapple.pin")
def test_an_overborne_foe_is_pinned_goes_last_and_is_held_after_a_full_round():
    game = declared("grapple alone", allies=1)
    game.do("grapple", *WIN)
    assert "overborne first" in game.refusal("pin orc")
    game.do("overbear", *WIN)
    next_round(game, 1, 9, 2)
    game.do("pin", *WIN)
    game.do("next")
    assert game.reply.active == "Page"
    assert attack_roll(modifiers={"pinned": 4}) in game.do("attack orc", 2)
    game.do("next")
    assert game.do("options").text.split() == ["escape", "end"]
    next_round(game, 1, 9, 2)
    assert not game["orc"].has("held")
    next_round(game, 1, 9)
    assert not game["orc"].able
    game.do("kill hero")
    assert [effect.name for effect in game["orc"].effects] == []


@pytest.mark.rule("revised1e.grapple.escape")
def test_each_escape_is_one_step_and_the_last_leaves_no_move():
    game = declared("grapple", start=5)
    game.do("grapple", *WIN)
    game.do("overbear", *WIN)
    game.do("force pin", *WIN)
    game.do("orc escape", *LOSE)
    steps = []
    for _ in range(4):
        steps.append([name for name in ("pinned", "overborne", "grappling") if game["orc"].has(name)])
        game.do("orc escape", *WIN) if steps[-1] else None
    assert steps == [["pinned", "overborne", "grappling"], ["overborne", "grappling"], ["grappling"], []]
    assert not game["hero"].has("grappling")
    assert game.refusal("orc move away")


def test_tactics_see_a_grapple_through():
    wrestler = hero(**STATS, size="huge", hp=200, policies={"grapple": "always"})
    assert simulate(encounter("revised1e", wrestler, orc(**STATS, hp=6)), fights=20, seed=1, jobs=1).win.value == 1


@pytest.mark.rule("revised1e.ride.unhorse")
@pytest.mark.parametrize(
    ("weapon", "own", "skills", "dice", "seated"),
    [
        ("long sword", ["mounted"], [], [2], False),
        ("short sword", ["mounted"], [], [], True),
        ("long sword", [], [], [], True),
        ("pike", [], [], [2], False),
        ("pike", [], ["riding"], [13], True),
        ("pike", [], ["riding"], [14, 2], False),
    ],
)
def test_a_20_with_a_long_enough_weapon_unseats_a_rider_for_1d3(weapon, own, skills, dice, seated):
    rider = orc(ac=-5, effects=["mounted"], proficiencies=skills)
    game = Game("revised1e", hero(ac=5, thac0=20, attacks=[f"{weapon} 1"], effects=own), rider).turn_to("hero")
    game.do("attack orc", 20, *dice)
    assert (game["orc"].has("mounted"), game["orc"].hp) == (seated, 29 if seated else 27)


@pytest.mark.rule("revised1e.ride.unhorse")
def test_overbearing_pulls_a_rider_down():
    game = declared("grapple", {"effects": ["mounted"]})
    game.do("grapple", *WIN)
    game.do("overbear", *WIN)
    assert not game["orc"].has("mounted")
