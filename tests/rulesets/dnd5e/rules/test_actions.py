import pytest

from logs import WITH_AN_EDGE, attack_roll, check_roll, event, modified_by
from rulewright.engine.events import EFFECT_ENDS, MOVES, PLACED, TAKES_DAMAGE
from rulewright.rulesets.common.rules.events import NO_LONGER_HIDDEN
from rulewright.rulesets.dnd5e.rules import events
from support import Game, hero, orc

rule = pytest.mark.rule

BOW = "bow +5 1d8 range 80/320"


def heros_turn(**keys):
    return Game(**keys).turn_to("hero")


@rule("dnd5e.base.actions")
def test_dash_adds_the_speed_to_the_move():
    game = heros_turn(start=100)
    game.do("dash")
    assert event(MOVES, standing=True, feet=60) in game.do("move to orc")


@rule("dnd5e.base.actions")
@pytest.mark.parametrize("line", ["dash", "disengage", "dodge", "assist ally", "ready attack"])
def test_each_action_takes_the_turns_one_action(line):
    game = heros_turn(party=[hero(), hero(name="Ally")])
    game.do(line)
    assert "no action" in game.refusal("attack orc")


@rule("dnd5e.base.dodge")
def test_dodging_hinders_attackers_and_helps_dexterity_saves_until_the_next_turn():
    game = heros_turn()
    game.do("dodge")
    game.do("next")
    assert attack_roll(success=False) in game.do("attack hero", 19, 2)
    assert check_roll(success=True) in game.do("save hero dex 10", 2, 19)
    assert check_roll(success=False) in game.do("save hero str 10", 2)
    assert event(EFFECT_ENDS, effect="dodging") in game.do("next")


@rule("dnd5e.base.dodge")
@pytest.mark.parametrize(
    ("effect", "dice"), [("grappled on hero", 1), ("incapacitated on hero", 1), ("invisible on orc", 2)]
)
def test_dodging_does_nothing_at_speed_0_when_incapacitated_or_against_the_unseen(effect, dice):
    game = heros_turn()
    game.do("dodge")
    game.do(f"effect {effect}")
    assert modified_by("dodging") not in game.do("orc attack hero", *[2] * dice)


def helpers(**top):
    return Game(party=[hero(), hero(name="Ally")], foes=[orc(), orc(name="Brute")], dice=[20, 15, 10, 5], **top)


@rule("dnd5e.base.help")
def test_help_gives_advantage_on_the_allys_first_attack_on_that_foe():
    game = helpers()
    game.do("assist ally against orc")
    assert WITH_AN_EDGE not in game.do("ally attack brute", 2)
    assert attack_roll(advantage="helped") in game.do("ally attack orc", 2, 3)
    assert WITH_AN_EDGE not in game.do("ally attack orc", 2)


@rule("dnd5e.base.help")
def test_help_with_a_check_lasts_for_one_check_or_until_the_helpers_next_turn():
    game = helpers()
    game.do("assist ally")
    assert check_roll(success=True) in game.do("check ally athletics 10", 2, 10)
    assert check_roll(success=False) in game.do("check ally athletics 10", 2)
    game.do("force assist ally")
    game.do("next")
    assert check_roll(success=False) in game.turn_to("hero").do("check ally athletics 10", 2)


@rule("dnd5e.base.help")
def test_the_helper_has_to_be_within_5_ft_of_the_foe():
    assert "10 ft away" in helpers(start=10).refusal("assist ally against orc")


@rule("dnd5e.base.actions")
@pytest.mark.parametrize(("face", "hidden"), [(13, True), (12, False)])
def test_hiding_needs_cover_and_a_stealth_check_against_passive_perception(face, hidden):
    game = heros_turn(foes=orc(skills={"perception": 3}))
    assert "clear view" in game.refusal("hide")
    game.do("effect half cover on hero")
    game.do("hide", face)
    assert game["hero"].has("hidden") == hidden


@rule("dnd5e.base.actions")
@pytest.mark.parametrize(("face", "hidden"), [(15, True), (16, False)])
def test_a_search_that_beats_the_stealth_total_finds_the_hidden(face, hidden):
    game = heros_turn(party=hero(effects=["half cover"]))
    game.do("hide", 15)
    game.turn_to("orc").do("search", face)
    assert game["hero"].has("hidden") == hidden


def test_one_that_moves_into_plain_view_is_no_longer_hidden():
    assert event(NO_LONGER_HIDDEN) in heros_turn(party=hero(effects=["hidden"]), start=40).do("move to orc")


@rule("dnd5e.base.opportunity-attack", "dnd5e.base.multiattack")
def test_leaving_reach_draws_one_melee_attack_before_the_step():
    game = heros_turn(foes=orc(attacks=["2 x claw +4 1d6+2", "bite +4 2d6+2"]), start=5)
    game.do("move away")
    log = game.do("yes", 15, 3, 3)
    assert log.count(attack_roll(target="Hero")) == 1
    assert log.index(attack_roll(name="bite")) < log.index(event(MOVES, feet=30))


@rule("dnd5e.base.multiattack")
def test_one_action_makes_the_listed_attacks_and_no_more():
    game = Game(foes=orc(attacks=["2 x claw +4 1d6+2", "bite +4 2d6+2"])).turn_to("orc")
    made = [game.do("attack hero", 2) for _ in range(3)]
    assert [attack_roll(name="claw") in log for log in made] == [True, True, False]
    assert "no action" in game.refusal("attack hero")


@rule("dnd5e.base.opportunity-attack")
def test_one_felled_by_an_opportunity_attack_falls_where_it_stood():
    game = heros_turn(party=[hero(hp=8), hero(name="Ally")], foes=orc(policies={"opportunity": "always"}), start=5)
    game.do("move away", 15, 6)
    assert (game["hero"].status.value, game["hero"].place) == ("dying", game["ally"].place)


@rule("dnd5e.base.opportunity-attack")
@pytest.mark.parametrize("first", ["disengage", "effect invisible on hero", "effect blinded on orc"])
def test_there_is_no_opportunity_attack_after_disengaging_or_on_the_unseen(first):
    game = heros_turn(start=5)
    game.do(first)
    assert event(MOVES, standing=True, feet=30) in game.do("move away")


@rule("dnd5e.base.opportunity-attack")
def test_there_is_no_opportunity_attack_within_reach_or_on_one_that_is_pushed_or_teleported():
    assert event(MOVES, standing=True, feet=5) in heros_turn(foes=orc(attacks=["pike +4 1d10 reach 10"]), start=5).do(
        "move 5 away"
    )
    assert event(PLACED) in heros_turn(start=5).do("shove orc away", 15, 5)
    assert event(PLACED) in heros_turn(start=5).do("place hero at 60")


@rule("dnd5e.base.reaction")
def test_a_creature_has_one_reaction_and_regains_it_as_its_turn_starts():
    party = [hero(), hero(name="Ally")]
    game = Game(party=party, foes=orc(policies={"opportunity": "always"}), start=5, dice=[20, 15, 10])
    assert event(events.OPPORTUNITY_ATTACK) in game.do("move 10 away", 2)
    game.do("next")
    assert event(events.OPPORTUNITY_ATTACK) not in game.do("move 10 away")
    game.turn_to("hero").do("move to orc")
    assert event(events.OPPORTUNITY_ATTACK) in game.do("move 10 away", 2)


@rule("dnd5e.base.ready", "dnd5e.base.reaction")
def test_a_readied_attack_is_one_attack_on_the_foe_that_comes_into_reach():
    game = heros_turn(party=hero(attacks=["2 x blade +5 1d8+3"]), start=30)
    game.do("ready attack")
    game.do("next")
    game.do("move 10 to hero")
    assert game.question is None
    game.do("move to hero")
    assert game.do("yes", 2).count(attack_roll(actor="Hero", target="Orc")) == 1
    assert event(MOVES, standing=True, feet=5) in game.do("move 5 away")


@rule("dnd5e.base.ready")
def test_a_readied_action_follows_its_trigger_and_only_from_the_creature_named():
    game = helpers()
    game.do("ready attack when brute attacks")
    game.do("orc attack ally", 2)
    assert game.question is None
    assert attack_roll(actor="Brute", target="Ally") in game.do("brute attack ally", 2)
    assert attack_roll(actor="Hero", target="Brute") in game.do("yes", 2)


@rule("dnd5e.base.ready")
def test_the_gm_releases_what_waits_on_any_other_trigger_and_it_lapses_with_the_next_turn():
    game = heros_turn(start=60)
    game.do("ready move to orc when the door opens")
    game.do("next")
    assert event(MOVES, standing=True, feet=30) in game.do("hero release")
    game.turn_to("hero").do("ready move away when the bell rings")
    game.do("next")
    game.do("next")
    assert "readied nothing" in game.refusal("release")


def holding_a_spell():
    spell = {"name": "zap", "level": 1, "damage": "1d6 force", "range": 60}
    game = heros_turn(party=hero(casting="int", powers=[spell], slots=[2]), start=30)
    game.do("ready cast zap on orc when the door opens")
    game.do("next")
    return game


@rule("dnd5e.base.ready")
def test_a_readied_spell_spends_its_slot_at_once_and_only_once():
    game = holding_a_spell()
    assert game["hero"].count("level 1 slots") == 1
    assert event(TAKES_DAMAGE, amount=4) in game.do("hero release", 4)
    assert (game["hero"].count("level 1 slots"), game["hero"].has("concentrating")) == (1, False)


@rule("dnd5e.base.ready")
def test_a_readied_spell_is_lost_with_concentration():
    game = holding_a_spell()
    game.do("damage 3 hero", 9)
    assert "readied nothing" in game.refusal("hero release")


def test_nobody_stays_hidden_once_the_fight_is_over():
    game = heros_turn(party=hero(effects=["hidden"]))
    game.do("camp")
    assert not game["hero"].has("hidden")


@rule("dnd5e.base.ready")
@pytest.mark.parametrize("lines", [("next", "next"), ("kill orc", "camp")])
def test_a_readied_action_that_never_goes_off_leaves_nothing_behind(lines):
    game = heros_turn(start=60)
    game.do("ready attack when orc casts")
    for line in lines:
        game.do(line)
    assert (game["hero"].effects, game["hero"].tallies.keys() - {"xp"}) == ((), set())
