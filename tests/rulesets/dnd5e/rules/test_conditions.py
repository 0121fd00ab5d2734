import pytest

from logs import WITH_DISADVANTAGE, attack_roll, check_roll, event
from rulewright.engine.events import CRITICAL_HIT, EFFECT_ENDS, MOVES, TAKES_DAMAGE, TAKES_NO_DAMAGE
from rulewright.rulesets.common.rules.events import HIDES
from rulewright.rulesets.dnd5e.rules import events
from rulewright.table.events import TURN_BEGINS
from support import Game, hero, orc

rule = pytest.mark.rule


def under(condition, **top):
    """It is the orc's turn, if it can take one."""
    return Game(foes=orc(effects=[condition], other_attacks=["bow +4 1d6 range 80/320"]), **top)


@rule("dnd5e.base.condition.poisoned")
@pytest.mark.parametrize("condition", ["poisoned", "frightened"])
def test_poison_and_fright_hinder_attacks_and_checks_but_not_saves(condition):
    game = under(condition)
    assert attack_roll(success=False) in game.do("orc attack hero", 19, 2)
    assert check_roll(success=False) in game.do("check orc athletics 10", 19, 2)
    assert check_roll(success=True) in game.do("save orc con 10", 10)


@rule("dnd5e.base.condition.blinded")
def test_the_blinded_attack_with_disadvantage_and_are_attacked_with_advantage():
    game = under("blinded")
    assert attack_roll(success=False) in game.do("orc attack hero", 19, 2)
    assert attack_roll(success=True) in game.do("hero attack orc", 2, 19, 1)


@rule("dnd5e.base.condition.prone")
@pytest.mark.parametrize(
    ("attack", "feet", "edge"),
    [
        ("blade +5 1d8", 5, "advantage"),
        ("pike +5 1d8 reach 10", 10, "disadvantage"),
        ("bow +5 1d8 range 80/320", 30, "disadvantage"),
    ],
)
def test_attacks_on_the_prone_have_advantage_only_within_5_ft(attack, feet, edge):
    game = under("prone", party=hero(attacks=[attack]), start=feet)
    assert attack_roll(**{edge: ["target prone"]}) in game.do("hero attack orc", 2, 3)


@rule("dnd5e.base.condition.prone")
def test_the_prone_crawl_attack_with_disadvantage_and_stand_for_half_their_speed():
    game = under("prone", start=60).turn_to("orc")
    assert attack_roll(disadvantage="prone") in game.do("attack hero with bow", 19, 2)
    assert "can move 15 ft" in game.refusal("move 20 to hero")
    game.do("stand")
    assert event(MOVES, standing=True, feet=15) in game.do("move to hero")


@rule("dnd5e.base.condition.restrained")
def test_the_restrained_cannot_move_and_are_hindered_in_attack_defense_and_dexterity_saves():
    game = under("restrained").turn_to("orc")
    assert "can move 0 ft" in game.refusal("move 5 away")
    assert attack_roll(success=False) in game.do("attack hero", 19, 2)
    assert attack_roll(success=True) in game.do("hero attack orc", 2, 19, 1)
    assert check_roll(success=False) in game.do("save orc dex 10", 19, 2)
    assert check_roll(success=True) in game.do("save orc str 10", 10)


@rule("dnd5e.base.condition.grappled")
def test_the_grappled_cannot_move():
    assert "can move 0 ft" in under("grappled").turn_to("orc").refusal("move 5 away")


@rule("dnd5e.base.condition.stunned", "dnd5e.base.condition.paralyzed")
@pytest.mark.parametrize("condition", ["stunned", "paralyzed", "unconscious"])
def test_the_stunned_lose_their_turns_and_fail_strength_and_dexterity_saves(condition):
    game = under(condition)
    assert event(TURN_BEGINS, actor="Orc") not in game.do("next")
    assert "cannot act" in game.refusal("orc attack hero")
    assert check_roll(success=False) in game.do("save orc str 5", 20)
    assert check_roll(success=False) in game.do("save orc dex 5", 20)
    assert check_roll(success=True) in game.do("save orc wis 5", 5)


@rule("dnd5e.base.condition.stunned", "dnd5e.base.condition.paralyzed")
@pytest.mark.parametrize(
    ("condition", "feet", "dice"),
    [("stunned", 5, (4,)), ("paralyzed", 5, (4, 4)), ("paralyzed", 10, (4,)), ("unconscious", 5, (4, 4))],
)
def test_attacks_have_advantage_and_a_hit_on_the_paralyzed_from_5_ft_is_a_critical(condition, feet, dice):
    game = under(condition, party=hero(attacks=["pike +5 1d8 reach 10"]), start=feet)
    game.do("attack orc", 2, 10, *dice)
    assert game["orc"].hp == 30 - sum(dice)


@rule("dnd5e.base.condition.unconscious")
def test_the_unconscious_fall_prone_notice_nothing_and_take_criticals():
    game = under("unconscious")
    assert game["orc"].has("prone")
    assert check_roll(success=False) in game.do("save orc dex 5", 20)
    assert event(CRITICAL_HIT) in game.do("attack orc", 2, 10, 4, 4)
    assert event(HIDES, actor="Hero") in game.do("force hide", 1)


@rule("dnd5e.base.condition.unconscious")
def test_one_that_wakes_spends_its_free_interaction_on_what_it_dropped():
    game = Game(party=[hero(effects=["unconscious"]), hero(name="Ally")])
    game.do("clear unconscious from hero")
    assert event(events.PICKS_UP) in game.turn_to("hero").do("stand")
    assert event(events.HANDLES_OBJECT, free=False) in game.do("interact with the door")


@rule("dnd5e.base.durations")
def test_immunity_to_a_condition_blocks_it():
    game = Game(foes=orc(immune=["poisoned"]))
    game.do("effect poisoned on orc")
    assert not game["orc"].has("poisoned")


@rule("dnd5e.base.condition.blinded", "dnd5e.base.condition.deafened")
@pytest.mark.parametrize(("condition", "lost", "kept"), [("blinded", "spot", "listen"), ("deafened", "listen", "spot")])
def test_a_check_that_needs_a_lost_sense_fails(condition, lost, kept):
    game = under(condition)
    assert check_roll(success=False) in game.do(f"{lost} orc 5", 20)
    assert check_roll(success=False) in game.do(f"{lost} orc investigation 5", 20)
    assert check_roll(success=True) in game.do(f"{kept} orc 5", 5)


@rule("dnd5e.base.condition.incapacitated")
def test_the_incapacitated_take_no_action_bonus_action_or_reaction():
    game = Game(foes=orc(effects=["incapacitated"], traits=["nimble escape"]), start=5)
    assert "cannot act" in game.refusal("orc attack hero")
    assert "cannot act" in game.refusal("orc bonus disengage")
    game.do("move away")
    assert game.question is None


def cursed(condition, **top):
    """The witch has laid the condition on the hero, whose turn it is."""
    witch = orc(name="Witch", powers=[{"name": "curse", "condition": condition, "range": 100}])
    archer = hero(other_attacks=["bow +5 1d8 range 80/320"], powers=[{"name": "zap", "damage": "1", "range": 60}])
    game = Game(party=archer, foes=[witch, orc()], **top)
    game.do("witch use curse on hero")
    return game.turn_to("hero")


@rule("dnd5e.base.condition.charmed")
def test_the_charmed_cannot_harm_the_charmer_but_may_harm_others():
    game = cursed("charmed")
    for line in ("attack witch", "use zap on witch", "shove witch"):
        assert "charmed by Witch" in game.refusal(line)
    assert attack_roll(success=False) in game.do("attack orc", 2)


@rule("dnd5e.base.condition.charmed")
def test_the_charmer_has_advantage_on_social_checks_with_the_charmed():
    game = cursed("charmed")
    assert event(events.CONTEST_DECIDED, winner=["Witch"]) in game.do(
        "contest witch deception against hero insight", 2, 15, 10
    )
    assert event(events.CONTEST_DECIDED, winner=["Orc"]) in game.do(
        "contest witch deception against orc insight", 2, 10
    )


@rule("dnd5e.base.condition.frightened")
def test_fear_hinders_attacks_and_checks_only_while_its_source_is_in_sight():
    game = cursed("frightened")
    assert attack_roll(disadvantage="frightened") in game.do("attack orc", 19, 2)
    assert check_roll(success=False) in game.do("check hero athletics 10", 19, 2)
    game.do("effect invisible on witch")
    assert check_roll(success=True) in game.do("check hero athletics 10", 10)


@rule("dnd5e.base.condition.frightened")
def test_the_frightened_will_not_go_nearer():
    game = cursed("frightened", start=30)
    assert "no nearer" in game.refusal("move 5 to witch")
    assert event(MOVES, standing=True, feet=30) in game.do("move away")


def test_tactics_have_the_frightened_shoot_from_where_they_stand():
    game = cursed("frightened", start=30)
    game.do("dice auto all")
    assert attack_roll(name="bow") in game.do("auto")


@rule("dnd5e.base.condition.petrified")
def test_the_petrified_are_as_stunned_resist_all_damage_and_cannot_be_poisoned():
    game = under("petrified")
    assert "cannot act" in game.refusal("orc attack hero")
    assert check_roll(success=False) in game.do("save orc str 5", 20)
    assert event(TAKES_DAMAGE, amount=4) in game.do("attack orc", 2, 10, 6)
    assert event(TAKES_NO_DAMAGE) in game.do("damage 9 poison orc")
    game.do("effect poisoned on orc")
    game.do("effect diseased on orc")
    assert [effect.name for effect in game["orc"].effects] == ["petrified"]


@pytest.mark.parametrize(("face", "left"), [(10, ["petrified"]), (11, [])])
def test_a_second_save_frees_one_that_is_turning_to_stone_or_finishes_the_work(face, left):
    game = Game(foes=orc(attacks=["bite +4 1, DC 11 con or petrifying, save ends"]), dice=[20, 1])
    game.do("orc attack hero", 15, 10)
    game.do("next", face)
    assert [effect.name for effect in game["hero"].effects] == left


def tired(level):
    game = Game(start=100).turn_to("hero")
    for _ in range(level):
        game.do("effect exhaustion on hero")
    return game


@rule("dnd5e.base.condition.exhaustion")
@pytest.mark.parametrize(
    ("level", "feet", "hindered", "most_hp"),
    [(1, 30, 0, 20), (2, 15, 0, 20), (3, 15, 1, 20), (4, 15, 1, 10), (5, 0, 1, 10)],
)
def test_the_levels_of_exhaustion_add_up(level, feet, hindered, most_hp):
    game = tired(level)
    game.do("next")
    game.turn_to("hero")
    assert check_roll(success=False) in game.do("check hero athletics 10", 19, 2)
    assert f"can move {feet} ft" in game.refusal("move 50 to orc")
    assert (WITH_DISADVANTAGE in game.do("save hero wis 10", *[2] * (1 + hindered))) == hindered
    assert (WITH_DISADVANTAGE in game.do("force attack orc", *[2] * (1 + hindered))) == hindered
    assert (game["hero"].hp, game["hero"].max_hp) == (most_hp, most_hp)


@rule("dnd5e.base.condition.exhaustion")
def test_the_sixth_level_of_exhaustion_kills():
    assert tired(6)["hero"].status.value == "dead"


def lasting(**keys):
    game = Game(party=hero(powers=[{"name": "hex", "condition": "poisoned", **keys}]), dice=[20, 1])
    game.do("use hex on orc", *[1] * ("save" in keys))
    return game


@rule("dnd5e.base.durations")
@pytest.mark.parametrize(
    ("keys", "turns"), [({"rounds": 1}, 2), ({"rounds": 1, "through_turn": True}, 3), ({"rounds": 10}, 20)]
)
def test_an_effect_ends_as_its_sources_turn_starts_or_ends(keys, turns):
    game = lasting(**keys)
    for _ in range(turns):
        assert game["orc"].has("poisoned")
        game.do("next")
    assert not game["orc"].has("poisoned")


@rule("dnd5e.base.durations")
def test_a_repeated_save_ends_an_effect_and_a_minute_is_ten_rounds():
    game = lasting(save="DC 12 con", save_ends=True)
    game.do("next")
    assert event(EFFECT_ENDS, effect="poisoned") not in game.do("next", 11)
    game.do("next")
    assert event(EFFECT_ENDS, effect="poisoned") in game.do("next", 12)
    assert event(EFFECT_ENDS, effect="poisoned") in lasting(rounds=10).do("wait 1 minute")
    assert event(EFFECT_ENDS, effect="poisoned") not in lasting(rounds=11).do("wait 1 minute")


@rule("dnd5e.base.durations")
def test_copies_of_one_effect_do_not_stack():
    game = Game(party=hero(powers=[{"name": "ward", "modifiers": ["+2 ac"], "rounds": 5}]))
    game.do("hero use ward")
    game.do("force hero use ward")
    assert attack_roll(dc=17) in game.do("orc attack hero", 2)


@rule("dnd5e.base.condition.unconscious")
@pytest.mark.parametrize(("kind", "drops"), [("humanoid", True), ("giant", True), ("beast", False)])
def test_only_a_monster_with_hands_has_something_to_pick_up_as_it_wakes(kind, drops):
    game = Game(foes=[orc(type=kind, effects=["unconscious"]), orc(name="Gnoll")], dice=[20, 10, 1])
    game.do("clear unconscious from orc")
    game.do("next")
    assert (event(events.PICKS_UP) in game.do("stand")) == drops


@pytest.mark.parametrize("condition", ["restrained", "petrifying"])
def test_the_restrained_and_the_petrifying_cannot_move(condition):
    assert "can move 0 ft" in under(condition, start=30).turn_to("orc").refusal("move to 25")
