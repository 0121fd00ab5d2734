from fractions import Fraction

import pytest

from logs import event
from rulewright import attack_odds
from rulewright.abilities import events
from rulewright.engine.events import DAMAGE_ROLLED
from support import EDITIONS, Game, encounter, hero, orc

ON = ["house.criticals.maximum-plus-roll"]
SMITER = hero(attacks=["blade +5 1d8+3 slashing plus 2d6 radiant"])


def test_each_damage_type_gains_the_most_that_its_dice_can_show():
    game = Game("dnd5e", SMITER, orc(hp=100), on=ON).turn_to("hero")
    log = game.do("attack orc", 20, 4, 2, 3)
    assert event(DAMAGE_ROLLED, total=15, type="slashing") in log
    assert event(DAMAGE_ROLLED, total=17, type="radiant") in log
    assert game["orc"].hp == 100 - (4 + 11) - (2 + 3 + 12)


@pytest.mark.parametrize("host", EDITIONS)
def test_it_replaces_any_editions_criticals(host):
    foe = orc(ac=5 if host == "revised1e" else 15, hp=200)
    odds = attack_odds(encounter(host, hero(**{**SMITER, "ac": 10}), foe, on=ON))
    usual = Fraction(9, 2) + 3 + 7
    assert odds.critical == Fraction(1, 20)
    assert odds.mean_damage == Fraction(11, 20) * usual + Fraction(8 + 12, 20)


def test_a_doubled_total_doubles_the_bonus_too():
    game = Game("dnd5e", SMITER, orc(hp=100), on=["house.criticals.double-total"]).turn_to("hero")
    assert event(events.RULE_APPLIES, rule="double total") in game.do("attack orc", 20, 4, 2, 3)
    assert game["orc"].hp == 100 - 2 * (4 + 3) - 2 * (2 + 3)


def test_a_die_explodes_three_times_at_most():
    game = Game("dnd5e", hero(), orc(hp=100), on=["house.criticals.exploding-dice"]).turn_to("hero")
    assert event(DAMAGE_ROLLED, dice="2d8", plus=3, total=37) in game.do("attack orc", 20, 8, 2, 8, 8, 8)
    assert game["orc"].hp == 100 - 37


@pytest.mark.parametrize(
    ("recipe", "mean"),
    [
        ("double dice", 8),
        ("double total", 11),
        ("weapon multiplier", Fraction(33, 2)),
        ("maximum", 7),
        ("maximum plus roll", Fraction(19, 2)),
        ("exploding dice", 3 + Fraction(5, 2) * sum(Fraction(1, 4**n) for n in range(4))),
        ("double exploding dice", 3 + 5 * sum(Fraction(1, 4**n) for n in range(4))),
        ("usual damage", Fraction(11, 2)),
    ],
)
def test_each_recipe_has_its_mean(recipe, mean):
    fight = encounter(party=hero(attacks=["pick +0 1d4+3 x3"]), foes=orc(ac=30), rule=[{"id": "a", "critical": recipe}])
    assert attack_odds(fight).mean_damage == Fraction(mean) / 20


@pytest.mark.parametrize(
    ("keys", "chance"),
    [
        ({"threat": 18}, Fraction(3, 20)),
        ({"threat": 2}, Fraction(11, 20)),
        ({"confirm": True}, Fraction(11, 400)),
        ({"when": "is a monster", "otherwise": "none"}, 0),
        ({"when": "is a monster"}, Fraction(1, 20)),
    ],
)
def test_a_recipe_says_when_a_hit_is_critical(keys, chance):
    assert attack_odds(encounter(rule=[{"id": "a", "critical": "maximum", **keys}])).critical == chance


def test_a_creature_that_is_immune_takes_no_house_critical():
    assert attack_odds(encounter(foes=orc(immune=["critical hits"]), on=ON)).critical == 0
