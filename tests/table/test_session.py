import pytest

from logs import attack_roll, event
from rulewright import Table
from rulewright.engine.events import DAMAGE_ROLLED, TAKES_DAMAGE
from rulewright.table.events import ACTS_OUT_OF_TURN, FIGHT_DECIDED
from support import EDITIONS, Game, encounter, hero, orc


def duel(**keys):
    return Game(dice=(15, 5), **keys)


def test_an_attack_shows_its_breakdown():
    log = duel().do("attack orc", 12, 4)
    assert attack_roll(natural=12, total=17, dc=15, success=True) in log
    assert event(DAMAGE_ROLLED, dice="1d8", plus=3, total=7, type="slashing") in log


def test_short_names():
    game = Game(party={"creature": "veteran", "count": 2}, foes=[orc(name="Young Fire Giant"), orc(count=11)])
    game.do("damage 7 fire orc1 vet2")
    game.do("damage 3 young fire giant")
    game.do("damage 1 giant")
    assert [game[name].hp for name in ("orc1", "orc11", "veteran 2", "young")] == [23, 30, 51, 26]
    assert "could be any of" in game.refusal("heal 1 vet")


def test_real_dice_are_asked_for_one_roll_at_a_time():
    table = duel().table
    assert "d20" in table.send("attack orc").question.text
    assert "cannot show 21" in table.send("21").error
    waiting = table.send("20")
    assert "2d8" in waiting.question.text
    assert waiting.creatures[1].hp == 30
    assert table.send("3 4").creatures[1].hp == 20


def test_a_question_pauses_an_attack_and_the_same_dice_go_on():
    game = Game("heroic2e", hero(luck=2), orc(luck=1, attacks=["sword +1 1d6, parry"])).turn_to("hero")
    game.do("attack orc", 3)
    assert (game.question.who, game.question.advice) == ("Hero", "yes")
    log = game.do("yes", 14)
    assert "d20 3" not in log.text
    assert (game.question.who, "parry" in game.question.text) == ("Orc", True)
    game.do("no", 5)
    assert (game["orc"].hp, game["hero"].count("luck")) == (22, 1)


def test_undo_takes_back_a_command_that_waits():
    game = Game("heroic2e", hero(luck=1)).turn_to("hero")
    before = game.fight.saved()
    game.do("attack orc", 3)
    assert "question is waiting" in game.refusal("next turn please")
    game.do("undo")
    assert (game.question, game.fight.saved()) == (None, before)


def test_undo_restores_what_a_turns_end_changed():
    game = duel(foes=orc(current_hp=10, traits=["regeneration 5"]))
    game.do("effect poisoned on orc for 1 round")
    game.do("effect prone on hero")
    game.do("next")
    before = game.fight.saved()
    game.do("next")
    after = game.fight.saved()
    assert not game["orc"].has("poisoned")
    game.do("undo")
    assert game.fight.saved() == before
    game.do("undo")
    assert game["orc"].hp == 10
    game.do("redo")
    game.do("redo")
    assert game.fight.saved() == after


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("atack orc", "'attack'"),
        ("attack ork", "'orc'"),
        ("damage orc", "damage AMOUNT"),
        ("damage 7 fier orc", "'fire'"),
        ("damage 5 orc nobody", "nobody"),
        ("use fireball", "no power"),
        ("check hero athletcs 10", "'athletics'"),
        ("add ogger", "'ogre'"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_bad_line_gets_a_fix_and_changes_nothing(line, fix):
    game = duel()
    before = game.fight.saved()
    assert fix in game.refusal(line)
    assert game.fight.saved() == before


def test_a_refusal_can_be_forced():
    game = duel()
    game.do("attack orc", 2)
    assert "no action left" in game.refusal("attack orc")
    assert attack_roll(success=False) in game.do("force attack orc", 2)


def test_one_named_out_of_turn_keeps_its_own_turn():
    game = duel()
    assert event(ACTS_OUT_OF_TURN) in game.do("orc attack hero", 2)
    game.do("next")
    assert attack_roll(success=False) in game.do("attack hero", 2)


def test_a_won_fight_can_go_on():
    game = duel()
    assert event(FIGHT_DECIDED, outcome="win") in game.do("kill orc")
    game.do("add goblin", 3)
    assert game.reply.outcome == "undecided"


def test_creatures_left_to_tactics_play_themselves():
    game = duel()
    game.do("auto foes")
    assert attack_roll(actor="Orc", target="Hero") in game.do("next", 2)
    assert (game.reply.round, game.reply.active) == (2, "Hero")


def test_names_stay_text():
    assert event(TAKES_DAMAGE, actor="{0} [b]", amount=1) in duel(foes=orc(name="{0} [b]")).do("damage 1 foes")


@pytest.mark.parametrize("rules", EDITIONS)
def test_auto_plays_any_ruleset_to_its_end(rules):
    fighter = hero(count=2, luck=2, other_attacks=["bow +1 1d6, range 60"])
    table = Table(encounter(rules, fighter, orc(count=2)), seed=3)
    replies = [table.send("auto") for _ in range(150)]
    assert [reply.error for reply in replies if reply.error] == []
    assert any(reply.outcome != "undecided" for reply in replies)
    assert Table(encounter(rules, fighter, orc(count=2)), seed=3).send("auto fight").outcome != "undecided"


def test_one_struck_down_on_its_own_segment_strikes_back():
    game = Game("revised1e", hero(ac=5), orc(ac=5, hp=1), dice=[5, 5])
    game.do("attack orc", 15, 1)
    game.do("next")
    assert attack_roll(actor="Orc", target="Hero") in game.do("attack hero", 2)


def test_tactics_stop_when_they_have_won():
    game = Game("dnd5e", hero(attacks=["blade +5 40"]), orc(), dice=[20, 1])
    game.do("auto all", 19)
    assert (game.fight.outcome.value, game.fight.round) == ("win", 1)
