import pytest

from logs import attack_roll, check_roll, event
from rulewright.engine.events import GAINS_EFFECT, TAKES_DAMAGE
from rulewright.rulesets.shadowdark.rules import events
from support import Game, hero, orc

rule = pytest.mark.rule
POWERS = [
    {"name": "spark", "level": 1, "damage": "1d6+1", "range": 30},
    {"name": "blaze", "level": 3, "damage": "1d6", "range": 30},
    {"name": "salve", "level": 1, "heal": "1d6"},
    {"name": "ward", "level": 1, "modifiers": ["+2 ac"], "rounds": 5},
]


def casting(role="wizard", foes=None, **keys):
    """INT +3 and WIS +1."""
    sheet = {"class": role, "abilities": {"int": 16, "wis": 12}, "powers": POWERS}
    return Game("shadowdark", party=hero(**sheet | keys), foes=foes).turn_to("hero")


@rule("shadowdark.action.cast", "shadowdark.damage.roll")
def test_a_spell_costs_the_action_and_deals_its_dice():
    game = casting()
    game.do("cast spark on orc", 10, 4)
    assert game["orc"].hp == 25
    assert "no action" in game.refusal("attack orc")
    assert "no action" in game.refusal("cast spark on orc")


@rule("shadowdark.base.spell.check")
@pytest.mark.parametrize(
    ("role", "spell", "needs"), [("wizard", "spark", 8), ("priest", "spark", 10), ("wizard", "blaze", 10)]
)
def test_a_spell_is_a_check_against_10_and_its_tier_and_stays_castable(role, spell, needs):
    game = casting(role, foes=orc(ac=30))
    assert event(TAKES_DAMAGE) in game.do(f"cast {spell} on orc", needs, 1)
    game.do("next")
    assert check_roll(success=False) in game.turn_to("hero").do(f"cast {spell} on orc", needs - 1)


@rule("shadowdark.base.spell.lost")
def test_a_failed_spell_does_nothing_and_is_lost_until_a_rest():
    game = casting()
    game.do("cast spark on orc", 7)
    assert game["orc"].hp == 30
    game.do("next")
    assert "lost until a rest" in game.refusal("hero cast spark on orc")
    assert check_roll(success=True) in game.do("hero cast blaze on orc", 10, 1)
    game.do("rest")
    assert check_roll(success=True) in game.do("hero cast spark on orc", 8, 1)


def test_with_int_plus_3_a_first_tier_spell_works_on_13_faces_is_lost_on_6_and_misfires_on_1():
    game, ends = casting(powers=[{"name": "glow", "level": 1, "condition": "lit"}]), []
    for face in range(1, 21):
        log = game.do("cast glow on hero", face, *[5] * (face == 1))
        ends.append(
            "mishap" if event(events.MISHAP_ROLLED) in log else "lost" if event(events.LOSES_SPELL) in log else "cast"
        )
        game.do("undo")
    assert ends == ["mishap"] + ["lost"] * 6 + ["cast"] * 13


@rule("shadowdark.critical.trigger", "shadowdark.critical.spell")
@pytest.mark.parametrize(
    ("line", "answer", "dice", "hp"),
    [
        ("spark on orc", "damage dice", (3, 4), (5, 22)),
        ("spark on orc", "something else", (3,), (5, 26)),
        ("salve on hero", "healing dice", (3, 4), (12, 30)),
    ],
)
def test_a_critical_spell_may_double_its_dice(line, answer, dice, hp):
    game = casting(current_hp=5)
    game.do(f"cast {line}", 20)
    game.do(answer, *dice)
    assert (game["hero"].hp, game["orc"].hp) == hp


@rule("shadowdark.critical.spell")
@pytest.mark.parametrize(("answer", "rounds", "ac"), [("duration", 10, 17), ("bonus", 5, 19)])
def test_a_critical_spell_doubles_only_one_number(answer, rounds, ac):
    game = casting()
    game.do("cast ward", 20)
    assert event(GAINS_EFFECT, effect="ward", rounds=rounds) in game.do(answer)
    assert attack_roll(dc=ac) in game.do("orc attack hero", 2)


@rule("shadowdark.terrain.cover", "shadowdark.terrain.unseen")
def test_cover_hinders_a_spell_and_total_cover_forbids_it():
    assert check_roll(success=False) in casting(foes=orc(effects=["half cover"])).do("cast spark on orc", 19, 7)
    assert "total cover" in casting(foes=orc(effects=["total cover"])).refusal("cast spark on orc")


def test_a_rest_restores_hit_points_and_uses():
    game = casting(current_hp=3, powers=[{"name": "shout", "damage": "1", "uses": 1}])
    game.do("use shout on orc")
    game.do("rest")
    assert (game["hero"].hp, game["hero"].count("shout")) == (20, 1)
