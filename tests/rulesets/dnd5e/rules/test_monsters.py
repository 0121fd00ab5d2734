import pytest

from logs import attack_roll, check_roll, event
from rulewright.abilities.events import HIT_JUDGED_AGAIN, KEPT_UP
from rulewright.engine.events import DAMAGE_ROLLED, MOVES, TAKES_DAMAGE, XP_FOR_THE_FIGHT
from rulewright.rulesets.common.rules.events import APPLIES, DIES, HIDES
from rulewright.rulesets.dnd5e.rules import events
from support import Game, calc, encounter, hero, orc

rule = pytest.mark.rule


def beast(*traits, party=None, start="engaged", **keys):
    return Game(party=party, foes=orc(traits=traits, **keys), start=start).turn_to("orc")


@rule("dnd5e.base.trait.magic-resistance")
def test_magic_resistance_gives_advantage_against_spells_and_magic_only():
    powers = [
        {"name": name, "save": "DC 10 dex", "damage": "1", **keys}
        for name, keys in {"spell": {"level": 0}, "wand": {"tags": ["magic"]}, "flask": {}}.items()
    ]
    game = beast("magic resistance", party=hero(powers=powers, casting="int"))
    assert check_roll(success=True) in game.do("hero use spell on orc", 2, 10)
    assert check_roll(success=True) in game.do("hero use wand on orc", 2, 10)
    assert check_roll(success=False) in game.do("hero use flask on orc", 2)


@rule("dnd5e.base.trait.magic-weapons")
@pytest.mark.parametrize(("traits", "damage"), [((), 4), (("magic weapons",), 8)])
def test_magic_weapons_pass_resistance_to_the_nonmagical(traits, damage):
    game = beast(*traits, party=hero(resist=["physical unless magic"]))
    assert event(TAKES_DAMAGE, amount=damage) in game.do("attack hero", 15, 6)


@rule("dnd5e.base.trait.relentless")
def test_the_relentless_stay_at_1_once_a_rest_after_a_small_blow():
    game = beast("relentless 7", hp=5, policies={"hit-die": "never"})
    assert event(KEPT_UP) in game.do("damage 7 orc")
    game.do("rest short orc")
    assert event(KEPT_UP) in game.do("damage 1 orc")
    assert event(DIES) in game.do("damage 1 orc")
    assert event(DIES) in beast("relentless 7", hp=5).do("damage 8 orc")


@rule("dnd5e.base.trait.charge")
@pytest.mark.parametrize("moves", [["move to hero"], ["move 10 to hero", "move to hero"]])
def test_a_hit_after_20_ft_straight_at_the_target_adds_dice_and_may_knock_it_prone(moves):
    game = beast("charge 20 2d6 dc 11 with claw", start=25)
    for move in moves:
        game.do(move)
    game.do("attack hero", 15, 1, 3, 3, 10)
    assert (game["hero"].hp, game["hero"].has("prone")) == (11, True)


@rule("dnd5e.base.trait.charge")
def test_a_shorter_run_is_no_charge():
    game = beast("charge 20 2d6 dc 11", start=20)
    game.do("move to hero")
    assert event(TAKES_DAMAGE, amount=3) in game.do("attack hero", 15, 1)


@rule("dnd5e.base.trait.charge")
def test_a_pounce_that_floors_its_target_gives_a_bonus_bite():
    game = beast("pounce 20 dc 13 with claw then bite", other_attacks=["bite +4 1d8"], start=30)
    game.do("move to hero")
    game.do("attack hero", 15, 1, 12)
    assert attack_roll(name="bite") in game.do("yes", 2, 3)


def test_tactics_lead_with_the_attack_that_charges():
    game = beast("charge 10 2d8 with gore", other_attacks=["gore +4 1d4"], start=30)
    game.do("dice auto all")
    assert attack_roll(name="gore") in game.do("auto")


def test_an_attack_may_be_only_for_the_prone():
    game = beast("only the prone with claw")
    assert "prone" in game.refusal("attack hero")
    game.do("effect prone on hero")
    assert attack_roll(success=False) in game.do("attack hero", 2, 3)


def test_with_no_map_a_flier_moves_at_its_flying_speed():
    assert event(MOVES, standing=True, feet=80) in beast(speed=10, fly=80, start=100).do("move to hero")


def test_tactics_step_in_to_finish_a_routine_of_mixed_reach():
    game = beast(attacks=["bite +4 1 reach 10", "claw +4 1"], start=30)
    game.do("dice auto all")
    assert attack_roll(name="claw") in game.do("auto")


@rule("dnd5e.base.trait.swarm")
def test_a_swarm_gains_no_hit_points_and_rolls_half_its_dice_at_half_strength():
    game = beast("swarm", attacks=["bites +4 4d4"])
    game.do("damage 14 orc")
    assert event(DAMAGE_ROLLED, dice="4d4") in game.do("attack hero", 15, 1, 1, 1, 1)
    game.do("damage 1 orc")
    game.do("heal 5 orc")
    game.do("temp 5 orc")
    assert (game["orc"].hp, game["orc"].temp_hp) == (15, 0)
    assert event(DAMAGE_ROLLED, dice="2d4") in game.do("force attack hero", 15, 1, 1)


@rule("dnd5e.base.trait.bonus-moves")
def test_nimble_escape_disengages_or_hides_as_a_bonus_action():
    game = beast("nimble escape", effects=["half cover"], start=5)
    game.do("attack hero", 2)
    game.do("bonus disengage")
    assert event(MOVES, standing=True, feet=30) in game.do("move away")
    assert "no bonus action" in game.refusal("bonus hide")
    game.do("next")
    assert event(HIDES) in game.turn_to("orc").do("bonus hide", 10)


@rule("dnd5e.base.trait.bonus-moves")
def test_the_aggressive_move_their_speed_toward_a_seen_foe_as_a_bonus_action():
    game = beast("aggressive", start=65)
    assert event(MOVES, standing=True, feet=30) in game.do("rush hero")
    assert "no bonus action" in game.refusal("rush hero")
    game.do("move to hero")
    assert attack_roll(success=False) in game.do("attack hero", 2)
    assert "cannot see" in beast("aggressive", party=hero(effects=["invisible"]), start=65).refusal("rush hero")


@pytest.mark.parametrize(
    ("trait", "keys", "expected"),
    [
        ("aggressive", {"start": 65}, event(events.RUSHES)),
        (
            "nimble escape",
            {"effects": ["half cover"]},
            event(events.TAKES_ACTION, action="tries to hide", as_bonus=True),
        ),
    ],
)
def test_tactics_use_the_bonus_moves_and_still_attack(trait, keys, expected):
    game = beast(trait, **keys)
    game.do("dice auto all")
    log = game.do("auto")
    assert expected in log
    assert attack_roll(actor="Orc", target="Hero") in log


def test_a_rampage_follows_a_felling_blow_with_a_bite():
    game = beast("rampage", party=[hero(hp=3), hero(name="Ally")], other_attacks=["bite +4 1d4"])
    game.do("attack hero", 15, 1)
    assert attack_roll(target="Ally", name="bite") in game.do("yes", 2)


def test_a_surprise_attack_adds_dice_against_the_surprised():
    game = Game(foes=orc(traits=["surprise attack 2d6"]), surprised="party", dice=[1, 20])
    assert event(TAKES_DAMAGE, amount=9) in game.do("attack hero", 15, 1, 3, 3)


def test_a_parry_is_offered_only_when_it_would_turn_the_blow():
    game = beast("parry reaction 2", policies={"parry": "always"})
    assert event(TAKES_DAMAGE, amount=4) in game.do("hero attack orc", 12, 1)
    assert event(HIT_JUDGED_AGAIN, ac=17, hit=False) in game.do("hero attack orc", 11)
    assert event(TAKES_DAMAGE, amount=4) in game.do("hero attack orc", 11, 1)


def test_no_parry_turns_a_critical_hit():
    champion = hero(traits=["improved critical 19"])
    game = beast("parry reaction 20", party=champion, policies={"parry": "always"})
    assert event(TAKES_DAMAGE, amount=5) in game.do("hero attack orc", 19, 1, 1)
    assert game["orc"].reactions_used == 0


def test_the_brave_have_advantage_only_against_fear():
    attacks = ["glare +5 1, DC 11 wis or frightened", "sting +5 1, DC 11 wis or poisoned"]
    game = beast(party=hero(traits=["brave"]), attacks=attacks)
    assert check_roll(success=True) in game.do("attack hero with glare", 15, 2, 15)
    game.do("next")
    assert check_roll(success=False) in game.do("orc attack hero with sting", 15, 2)


def test_a_harmful_body_hurts_those_who_hit_it():
    assert event(TAKES_DAMAGE, actor="Hero", amount=7) in beast("harmful body 1d10 fire").do(
        "hero attack orc", 15, 1, 7
    )


def test_life_drain_lowers_the_maximum_until_a_long_rest():
    game = beast("life drain dc 13 with claw")
    game.do("attack hero", 15, 4, 12)
    assert (game["hero"].hp, game["hero"].max_hp) == (14, 14)
    game.do("rest hero")
    assert game["hero"].hp == 20


def test_a_frightful_presence_tries_each_foe_once():
    game = beast("frightful presence 120 ft dc 15", party=[hero(), hero(name="Ally")])
    game.do("attack hero", 14, 15, 2)
    assert [game[name].has("frightened") for name in ("hero", "ally")] == [True, False]
    assert check_roll() not in game.do("force attack hero", 2)


def test_an_aura_falls_on_a_foe_as_its_turn_starts_until_that_foe_saves():
    stench = {"name": "stench", "cost": "reaction", "save": "DC 10 con", "condition": "poisoned", "rounds": 1}
    game = Game(foes=orc(powers=[{**stench, "tags": ["aura", "once"]}]), dice=[20, 1, 9])
    assert game["hero"].has("poisoned")
    game.do("next")
    game.do("next", 10)
    game.do("next")
    assert check_roll() not in game.do("next")


def test_a_gaze_needs_eyes_that_meet():
    gaze = {"name": "glare", "cost": "reaction", "range": 30, "damage": "2", "tags": ["aura", "gaze"]}
    game = Game(party=[hero(), hero(name="Ally", effects=["blinded"])], foes=orc(powers=[gaze]), dice=[20, 10, 1])
    game.do("next")
    assert (game["hero"].hp, game["ally"].hp) == (18, 20)


def test_a_death_burst_goes_off_once():
    burst = {"name": "burst", "cost": "reaction", "area": "5 ft radius", "damage": "4 fire", "tags": ["on death"]}
    game = beast(powers=[burst])
    game.do("damage 30 orc")
    game.do("remove orc")
    assert game["hero"].hp == 16


def test_keen_senses_and_a_steady_mind_give_advantage():
    scare = {"name": "scare", "save": "DC 10 wis", "condition": "frightened"}
    game = beast("keen hearing and smell", "steady against frightened", party=hero(powers=[scare]))
    assert check_roll(success=True) in game.do("listen orc 10", 2, 10)
    assert check_roll(success=False) in game.do("spot orc 10", 2)
    assert check_roll(success=True) in game.do("hero use scare on orc", 2, 10)


@rule("dnd5e.base.trait.other")
def test_a_trait_that_is_not_modeled_is_shown_and_listed_as_ignored():
    assert "Mimicry [not played]" in beast("mimicry").do("show orc").text
    assert encounter(foes=orc(traits=["mimicry", "pack tactics"])).ignored() == ["Orc: mimicry"]
    assert "yours to apply" in calc("dnd5e", "base.trait.other")["reminder"]


def goblin_fight():
    return {"party": hero(count=4), "foes": orc(name="Goblin", level="1/4", xp=50, count=4)}


def test_a_forecast_gives_both_budgets_by_name():
    new, old = encounter(**goblin_fight()).remarks()
    assert new.startswith("SRD 5.2 budget: low (200 XP")
    assert old.startswith("2014 thresholds: deadly (400 adjusted XP")


@rule("dnd5e.base.xp")
def test_the_xp_of_the_beaten_is_shared_out_in_camp():
    game = Game(**goblin_fight())
    game.do("kill foes")
    assert game.do("camp").count(event(XP_FOR_THE_FIGHT, points=50)) == 4


def test_a_run_begins_anew_at_a_turn_that_leaves_it_no_further_from_its_start():
    party = hero(at="c1", initiative=-20)
    foe = orc(at="g2", speed=60, traits=["charge 20 2d6"], attacks=["claw +4 1d6+2"], initiative=20)
    game = Game("dnd5e", party, foe, map={"rows": ["." * 9] * 9}).turn_to("orc")
    for line in ("move to c6", "move to c2"):
        game.do(line)
    assert event(APPLIES, feature="a charge") in game.do("attack hero", 15, 1, 1, 1)


@rule("dnd5e.base.trait.magic-resistance")
@pytest.mark.parametrize(("save", "faces"), [("wis", (2, 10)), ("dex", (10,))])
def test_magic_resistance_may_be_for_some_saves_only(save, faces):
    spell = {"name": "spell", "level": 0, "save": f"DC 10 {save}", "damage": "1"}
    game = beast("magic resistance int wis cha", party=hero(powers=[spell], casting="int"))
    assert check_roll(success=True) in game.do("hero use spell on orc", *faces)


@pytest.mark.parametrize(("square", "bites"), [("f1", True), ("g1", False)])
def test_a_rampage_moves_half_its_speed(square, bites):
    gnoll = orc(at="b1", initiative=99, traits=["rampage"], other_attacks=["bite +4 1d4"])
    game = Game(party=[hero(hp=3, at="a1"), hero(name="Ally", at=square)], foes=gnoll, map={"rows": ["." * 8]})
    game.do("attack hero", 15, 1)
    assert (game.question is not None) == bites


@pytest.mark.parametrize(("level", "dc"), [(4, 8 + 2 + 3), (5, 8 + 3 + 3), (17, 8 + 6 + 3)])
def test_a_frightful_presence_with_no_dc_takes_8_plus_proficiency_and_charisma(level, dc):
    game = beast("frightful presence", level=level, abilities={"cha": 16})
    assert check_roll(dc=dc) in game.do("attack hero", 20, 1)


def test_magic_cannot_put_a_drow_to_sleep_and_spends_nothing_on_it():
    wizard = {"creature": "wizard 5", "spells": ["sleep"], "initiative": 30}
    game = Game("dnd5e", wizard, [{"creature": "drow"}, orc(hp=20)])
    game.do("cast sleep on drow orc", 4, 4, 4, 4, 4)
    assert (game["drow"].has("asleep"), game["orc"].has("asleep")) == (False, True)
