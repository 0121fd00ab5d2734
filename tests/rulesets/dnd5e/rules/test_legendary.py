import pytest

from logs import attack_roll, event
from rulewright.engine.events import TAKES_DAMAGE
from rulewright.table.events import TURN_BEGINS
from support import Game, hero, orc

rule = pytest.mark.rule

QUAKE = {"name": "quake", "cost": "legendary", "points": 2, "damage": "3 thunder", "range": 30}
TREMOR = {"name": "tremor", "cost": "lair", "damage": "1 thunder", "range": 60}


def wyrm(**top):
    """Three heroes act, and then the wyrm."""
    party = [hero(), hero(name="Ann"), hero(name="Bo")]
    keys = {"attacks": ["tail +4 1d6"], "traits": ["legendary attack tail"], "powers": [QUAKE]}
    return Game(party=party, foes=orc(name="Wyrm", **keys), dice=[20, 15, 10, 5], **top)


@rule("dnd5e.base.legendary-actions")
def test_one_legendary_action_follows_each_other_turn_while_the_pool_lasts():
    game = wyrm()
    game.do("next")
    assert event(TAKES_DAMAGE, amount=3) in game.do("quake on ann")
    game.do("next")
    assert game.question.options == ["no", "tail on Hero", "tail on Ann", "tail on Bo"]
    assert attack_roll(actor="Wyrm", target="Bo") in game.do("tail on bo", 2)
    game.do("next")
    assert (game.question, game.reply.active) == (None, "Wyrm")


@rule("dnd5e.base.legendary-actions")
def test_the_pool_refills_as_its_own_turn_starts_and_is_not_used_after_that_turn():
    game = wyrm()
    for answer in ("quake on ann", "no", "no"):
        game.do("next")
        game.do(answer)
    assert game["wyrm"].count("legendary actions") == 3
    game.do("next")
    assert (game.question, game.reply.active) == (None, "Hero")


@rule("dnd5e.base.legendary-actions")
def test_the_surprised_and_the_incapacitated_take_no_legendary_action():
    stunned = wyrm()
    stunned.do("effect stunned on wyrm")
    for game in (wyrm(surprised="foes"), stunned):
        game.do("next")
        assert (game.question, game.reply.active) == (None, "Ann")


def test_a_legendary_attack_has_to_name_an_attack():
    with pytest.raises(Exception, match="names no attack"):
        Game(foes=orc(traits=["legendary attack tail"]))


@rule("dnd5e.base.legendary-resistance")
def test_a_failed_save_may_become_a_success_so_many_times_a_day():
    hold = {"name": "hold", "save": "DC 15 wis", "condition": "paralyzed"}
    game = Game(party=hero(powers=[hold]), foes=orc(traits=["legendary resistance 1"])).turn_to("hero")
    game.do("use hold on orc", 2)
    assert game.question.advice == "yes"
    game.do("yes")
    assert not game["orc"].has("paralyzed")
    game.do("force use hold on orc", 2)
    assert game["orc"].has("paralyzed")
    game.do("rest orc")
    game.do("save orc wis 15", 2)
    assert game.question.advice == "no"


def in_lair(*initiative, **top):
    return Game(party=[hero(), hero(name="Ann")], foes=orc(powers=[TREMOR]), dice=initiative, **top)


@rule("dnd5e.base.lair-actions")
def test_the_lair_acts_once_a_round_on_initiative_20_and_loses_ties():
    game = in_lair(20, 19, 5)
    for _ in range(2):
        assert (game.question, game.reply.active) == (None, "Hero")
        game.do("next")
        log = game.do("tremor on hero")
        assert log.index(event(TAKES_DAMAGE, amount=1)) < log.index(event(TURN_BEGINS, actor="Ann"))
        game.do("next")
        game.do("next")


@rule("dnd5e.base.lair-actions")
def test_the_lair_acts_last_when_everyone_is_quicker():
    game = in_lair(20, 20, 20)
    game.do("next")
    game.do("next")
    assert game.question is None
    game.do("next")
    assert "tremor on Ann" in game.question.options


@rule("dnd5e.base.lair-actions")
@pytest.mark.parametrize("top", [{"surprised": "foes"}, {"lair": False}])
def test_there_is_no_lair_action_for_the_surprised_or_away_from_the_lair(top):
    game = in_lair(15, 10, 5, **top)
    assert (game.question, game.reply.active) == (None, "Hero")


@rule("dnd5e.base.lair-actions")
def test_the_gm_may_switch_the_lair_off():
    game = in_lair(20, 19, 5)
    game.do("lair off")
    game.do("next")
    assert (game.question, game.reply.active) == (None, "Ann")


@pytest.mark.parametrize(("style", "victim"), [("weakest", "Frail"), ("strongest", "Stout")])
def test_a_legendary_attack_goes_for_the_creatures_target(style, victim):
    party = [hero(name="Stout", hp=40, ac=20, initiative=50), hero(name="Frail", hp=10, ac=21), hero(ac=5)]
    game = Game("dnd5e", party, orc(target=style, traits=["legendary attack claw"]))
    game.do("next")
    assert game.question.advice == f"claw on {victim}"
