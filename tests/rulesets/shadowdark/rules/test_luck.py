from fractions import Fraction

import pytest

from logs import check_roll, modified_by
from rulewright import attack_odds
from rulewright.engine.creature import Status
from support import Game, encounter, hero, orc

rule = pytest.mark.rule
PULP = ["shadowdark.base.mode.pulp"]
SPARK = {"name": "spark", "level": 1, "damage": "1", "range": 30}


def lucky(*asks, **keys):
    return hero(**{"luck": 1, "policies": dict.fromkeys(asks, "ask")} | keys)


def fight(party, **keys):
    return Game("shadowdark", party=party, **keys).turn_to("hero")


@rule("shadowdark.base.luck.reroll")
def test_a_token_undoes_a_natural_1_before_it_takes_effect():
    game = fight(lucky(powers=[SPARK]))
    game.do("cast spark on orc", 1)
    assert game.question.advice == "yes"
    assert modified_by("mishap") not in game.do("yes", 11)
    assert (game["orc"].hp, game["hero"].count("luck")) == (29, 0)


@rule("shadowdark.base.luck.reroll")
def test_both_dice_are_rolled_again_and_the_new_roll_stands():
    game = fight(lucky("luck-success", modifiers=["advantage on attack"]))
    game.do("attack orc", 19, 3)
    game.do("yes", 2, 4)
    assert (game["orc"].hp, game.question) == (30, None)


@rule("shadowdark.base.luck.reroll")
@pytest.mark.parametrize(
    ("line", "dice", "hp"),
    [("attack orc", (15, 1), (5, 21)), ("use potion", (1,), (11, 30)), ("cast salve", (15, 1), (11, 30))],
)
def test_a_token_rolls_damage_or_healing_again(line, dice, hp):
    powers = [{"name": "potion", "heal": "1d6"}, {"name": "salve", "level": 1, "heal": "1d6"}]
    game = fight(lucky("luck-dice", current_hp=5, powers=powers))
    game.do(line, *dice)
    game.do("yes", 6)
    assert (game["hero"].hp, game["orc"].hp) == hp


@rule("shadowdark.base.luck.reroll")
def test_a_token_works_on_the_death_timer_and_the_roll_to_rise():
    game = fight(lucky())
    game.do("next")
    game.do("damage 20 hero")
    game.do("next", 1)
    game.do("yes", 3)
    assert game["hero"].count("death timer") == 3
    game.do("luck hero")
    game.do("next", 19)
    game.do("yes", 20)
    assert game["hero"].status is Status.UP


def test_tactics_keep_a_token_for_a_failed_spell():
    caster = lucky(attacks=None, powers=[SPARK])
    # Half of all checks pass, and a critical has no dice to double.
    assert attack_odds(encounter("shadowdark", caster)).mean_damage == Fraction(3, 4)
    assert attack_odds(encounter("shadowdark", lucky())).hit == Fraction(11, 20)


@rule("shadowdark.base.luck.give", "shadowdark.base.luck.award")
def test_a_token_is_awarded_and_passed_on_and_nobody_holds_two():
    game = fight([lucky(luck=3), hero(name="Ann")])
    assert "already" in game.refusal("luck hero")
    game.do("luck hero to ann")
    assert "no luck token" in game.refusal("luck hero to ann")
    game.do("luck hero")
    assert "already" in game.refusal("luck hero to ann")
    assert (game["hero"].count("luck"), game["ann"].count("luck")) == (1, 1)


@rule("shadowdark.base.luck.give")
def test_a_token_can_be_passed_in_the_middle_of_a_companions_roll():
    game = fight([hero(), lucky("luck-gift", name="Ann")])
    game.do("check hero dex 12", 3)
    game.do("yes")
    assert check_roll(success=True) in game.do("yes", 12)
    assert (game["hero"].count("luck"), game["ann"].count("luck")) == (0, 0)


@rule("shadowdark.base.mode.pulp")
def test_pulp_mode_deals_1d4_tokens_a_game_with_no_cap():
    game = Game("shadowdark", on=PULP, dice=[3, 20, 1])
    game.do("luck hero")
    game.do("camp")
    game.do("fight ogre", 20, 1)
    assert game["hero"].count("luck") == 4
    game.do("newgame", 2)
    assert game["hero"].count("luck") == 2


@rule("shadowdark.base.mode.pulp")
def test_in_pulp_mode_a_token_buys_a_critical_an_action_or_a_gms_reroll():
    game = fight(lucky(luck=3), on=PULP)
    game.do("attack orc", 10)
    game.do("yes", 4, 5)
    assert game["orc"].hp == 18
    game.do("buy action")
    game.do("attack orc", 2)
    game.do("orc attack hero", 20)
    game.do("yes", 3)
    assert game["hero"].hp == 20
    assert "no luck token" in game.refusal("buy action")


@rule("shadowdark.base.mode.momentum")
def test_in_momentum_mode_damage_dice_explode():
    game = fight(hero(), foes=orc(traits=["fearless"]), on=["shadowdark.base.mode.momentum"])
    game.do("attack orc", 10, 8, 8, 2)
    assert game["orc"].hp == 30 - 21
    odds = attack_odds(encounter("shadowdark", hero(attacks=["fist +5 1d4"]), on=["shadowdark.base.mode.momentum"]))
    assert float(odds.mean_damage) == pytest.approx(12 / 20 * 2.5 * 4 / 3, rel=1e-4)


@rule("shadowdark.base.mode.momentum")
def test_in_momentum_mode_a_failed_task_is_tried_again_with_advantage():
    game = fight(hero(), on=["shadowdark.base.mode.momentum"])
    game.do("check hero climb 12", 3)
    assert check_roll(success=True) in game.do("check hero climb 12", 3, 12)
    game.do("check hero climb 12", 3)
    assert check_roll(advantage="momentum") not in game.do("check hero sneak 12", 3)


@rule("shadowdark.base.mode.hunter")
@pytest.mark.parametrize(("on", "xp"), [([], 0), (["shadowdark.base.mode.hunter"], 0 + 1 + 2)])
def test_in_hunter_mode_each_beaten_monster_gives_everyone_half_its_level(on, xp):
    foes = [
        orc(name=name, level=level, traits=["fearless"])
        for name, level in (("Ash", 0), ("Elm", 1), ("Oak", 5), ("Yew", 8))
    ]
    game = fight([hero(), hero(name="Ann")], foes=foes, on=on)
    game.do("kill ash elm oak")
    game.do("camp")
    assert (game["hero"].count("xp"), game["ann"].count("xp")) == (xp, xp)
