from fractions import Fraction

import pytest
from rulesets.heroic2e.heroes import camp, dealt, duel, dummy, luck, next_round, on_map, pc, sheet, where

from logs import WITH_DISADVANTAGE, any_roll, attack_roll
from rulewright import attack_odds
from support import Game, encounter

THRIFTY = {"reroll": "never", "reroll-damage": "never", "parry": "never"}


@pytest.mark.rule("heroic2e.hero-die.progression")
@pytest.mark.parametrize(
    ("role", "steps"),
    [("ranger", (2, 5, 8, 11, 14, 17, 20)), ("druid", (4, 8, 12, 16, 20)), ("bard", (4, 8, 12, 16, 20))]
    + [("mage", (5, 10, 15, 20))],
)
def test_the_hero_die_grows_by_class_and_level(role, steps):
    dice = (0, 1, 3, 4, 6, 8, 10, 12)
    for step, level in enumerate(steps, 1):
        found = [sheet(pc(role, at, "staff", hero_die=None)).facts.get("hero die", 0) for at in (level - 1, level)]
        assert found == [dice[step - 1], dice[step]]


@pytest.mark.rule("heroic2e.tactic.cautious", "heroic2e.luck.gain")
@pytest.mark.parametrize(("sides", "faces", "total", "gained"), [(1, [], 6, 0), (4, [2], 7, 0), (4, [3], 8, 1)])
def test_cautious_adds_the_hero_die_to_the_attack_and_a_3_earns_luck(sides, faces, total, gained):
    game = duel(pc(hero_die=sides, policies=THRIFTY))
    assert any_roll(total=total) in game.do("attack orc", *faces, 5)
    assert luck(game) == gained


@pytest.mark.rule("heroic2e.luck.reroll")
def test_a_hero_die_that_is_rolled_again_earns_nothing():
    game = duel(pc(hero_die=6, luck=1, policies={"reroll-die": "ask"}))
    game.do("attack orc", 1)
    assert attack_roll(total=8) in game.do("yes", 6, 2)
    assert luck(game) == 0


@pytest.mark.rule("heroic2e.luck.gain")
@pytest.mark.parametrize(("line", "left"), [("rest", 0), ("rest unsafe", 3), ("rest short", 3)])
def test_luck_is_lost_only_when_the_day_ends_in_safety(line, left):
    game = camp(pc(luck=3))
    game.do(line)
    assert luck(game) == left


@pytest.mark.rule("heroic2e.priest.favor", "heroic2e.rogue.lucky")
@pytest.mark.parametrize(
    ("role", "level", "days"),
    [("cleric", 1, [1, 2, 1]), ("druid", 1, [1, 2, 1]), ("thief", 2, [1, 1, 1]), ("thief", 1, [0, 0, 0])],
)
def test_a_priest_gains_1_luck_each_morning_and_a_rogue_has_at_least_1(role, level, days):
    game = camp(pc(role, level, "staff", luck=None))
    found = [luck(game)]
    for line in ("rest unsafe", "rest"):
        game.do(line)
        found.append(luck(game))
    assert found == days


@pytest.mark.parametrize("traits", [["favor", "lucky"], ["lucky", "favor"]])
def test_favor_adds_to_the_luck_of_the_lucky(traits):
    game = camp(pc(traits=traits, luck=0))
    game.do("rest")
    assert luck(game) == 2


@pytest.mark.rule("heroic2e.tactic.cautious")
def test_the_tactic_is_asked_before_anyone_acts_and_defaults_to_the_last():
    game = Game("heroic2e", pc(tactic=None, policies={"tactic": "ask"}), dummy(), dice=[])
    assert game.question.options == ["cautious", "aggressive", "defensive", "falling back", "sweep"]
    assert game.question.advice == "cautious"
    game.do("defensive", 20, 2)
    game.do("next")
    game.do("next")
    assert game.question.advice == "defensive"


def test_a_tactic_typed_after_the_round_is_under_way_waits_for_the_next():
    game = duel(pc(hero_die=1))
    game.do("tactic hero aggressive")
    game.do("attack orc", 12, 3)
    game.do("tactic hero defensive")
    assert (dealt(game), game["hero"].has("aggressive")) == (4, True)
    next_round(game)
    assert game["hero"].has("defensive")


@pytest.mark.rule("heroic2e.tactic.aggressive", "heroic2e.combat.critical")
def test_aggressive_adds_it_to_damage_and_a_critical_takes_its_top_with_no_luck():
    game = duel(pc(hero_die=4, tactic="aggressive"))
    game.do("attack orc", 12, 2, 3)
    game.do("force attack orc", 20)
    game.do("none")
    assert (dealt(game), luck(game)) == (5 + 10, 0)


@pytest.mark.rule("heroic2e.tactic.aggressive")
@pytest.mark.parametrize(
    ("foe", "reply", "pushed"),
    [({}, [2], True), ({"size": "large"}, [2], True), ({}, [18, 1], False), ({"size": "huge"}, [2], False)],
)
def test_an_aggressive_hit_that_goes_unanswered_may_push_at_the_rounds_end(foe, reply, pushed):
    game = on_map(pc(tactic="aggressive", at="b2"), dummy(at="c2", **foe))
    game.do("attack orc", 12, 3)
    game.do("next")
    game.do("attack hero", *reply)
    game.do("next")
    if game.question:
        game.do("yes")
    assert where(game, "orc") == ("d2" if pushed else "c2")


@pytest.mark.rule("heroic2e.tactic.defensive")
def test_defensive_is_one_roll_on_ac_for_the_whole_round():
    game = duel(pc(hero_die=4, tactic="defensive"), before=[3])
    assert all(attack_roll(dc=11) in game.do("force orc attack hero", 2) for _ in range(2))
    assert luck(game) == 1


@pytest.mark.parametrize(("sides", "hit"), [(0, "1/2"), (1, "9/20"), (3, "2/5"), (4, "3/8"), (6, "13/40")])
def test_the_odds_against_a_defensive_ac_12(sides, hit):
    defender = pc("fighter", 1, "flail", armour="chain mail", hero_die=sides, tactic="defensive")
    assert attack_odds(encounter("heroic2e", dummy(attacks=["claw +1 1d6"]), defender)).hit == Fraction(hit)


@pytest.mark.rule("heroic2e.tactic.defensive")
def test_falling_back_halves_melee_hits_from_the_front():
    foe = dummy(at="d2", other_attacks=["dart +0 1d6, range 30"])
    game = on_map(pc(tactic="falling back", at="c2"), foe)
    assert where(game, "hero") == "b2"
    game.do("force orc attack hero with claw", 18, 5)
    game.do("force orc attack hero with dart", 18, 5)
    game.do("effect behind on orc")
    game.do("force orc attack hero with claw", 18, 5)
    assert dealt(game, "hero") == 2 + 5 + 5


@pytest.mark.rule("heroic2e.tactic.defensive")
def test_falling_back_needs_room_and_is_not_pushed():
    assert on_map(pc(tactic="falling back", at="a2"), dummy(at="b2"))["hero"].has("defensive")
    game = duel(pc(tactic="aggressive", policies={"push": "ask"}), pc(name="Orc", tactic="falling back"))
    game.do("attack orc", 12, 3)
    next_round(game)
    assert game.question is None


CROWD = [dummy(), dummy(name="Knight", ac=18), dummy(name="Troll"), dummy(name="Gnoll")]


@pytest.mark.rule("heroic2e.tactic.sweep", "heroic2e.trait.sweep")
@pytest.mark.parametrize(
    ("aim", "face", "damage"), [("orc", 1, [2, 0, 2, 0]), ("orc", 2, [2, 0, 2, 2]), ("knight", 1, [2, 0, 2, 0])]
)
def test_a_sweep_strikes_hero_die_plus_1_foes_whose_ac_it_meets_for_half(aim, face, damage):
    game = duel(pc(hero_die=4, tactic="sweep"), CROWD)
    game.do(f"attack {aim}", face, 12, 5)
    assert [dealt(game, foe["name"]) for foe in CROWD] == damage


@pytest.mark.rule("heroic2e.tactic.sweep", "heroic2e.trait.sweep")
def test_a_sweep_needs_the_weapon_and_the_movement():
    assert "no weapon that can sweep" in duel(pc("fighter", 1, "mace")).refusal("tactic hero sweep")
    foes = [dummy(at="b2"), dummy(name="Near", at="e2"), dummy(name="Far", at="l7")]
    game = on_map(pc(hero_die=4, tactic="sweep", at="a2"), foes)
    game.do("attack orc", 2, 12, 4)
    assert [dealt(game, foe["name"]) for foe in foes] == [2, 2, 0]
    assert game["hero"].moved == 15


def test_the_advice_is_to_guard_when_bloodied_and_to_take_care_against_good_armor():
    def advised(foe, **keys):
        game = Game("heroic2e", pc(tactic=None, hero_die=1, policies={"tactic": "ask"}, **keys), foe, dice=[])
        return game.question.advice

    assert advised(dummy()) == "aggressive"
    assert advised(dummy(ac=19)) == "cautious"
    assert advised(dummy(), current_hp=20) == "falling back"


@pytest.mark.rule("heroic2e.combat.initiative")
def test_a_readied_action_comes_first_next_round():
    game = Game("heroic2e", pc(), dummy(), dice=[2, 20])
    game.do("next")
    game.do("ready")
    assert "no action" in game.refusal("attack orc")
    order = []
    for _ in range(3):
        game.do("next")
        order.append((game.reply.round, game.reply.active))
    assert order == [(2, "Hero"), (2, "Orc"), (2, "Hero")]


@pytest.mark.rule("heroic2e.feature.quick-reaction")
def test_a_quick_reaction_moves_up_only_the_first_attack():
    quick = pc(traits=["quick reaction", "weapon specialization broad sword"], policies={"quick-reaction": "ask"})
    game = Game("heroic2e", quick, dummy(), dice=[2, 20])
    game.do("yes")
    game.do("attack orc", 2)
    assert "only the first" in game.refusal("attack orc")
    game.do("next")
    game.do("ready")
    game.do("next")
    assert WITH_DISADVANTAGE in game.do("attack orc", 2, 2)
    assert game.refusal("attack orc")
    game.do("next")
    assert (game.reply.round, game.reply.active, game.question) == (2, "Orc", None)
    game.do("next")
    game.do("no")
    assert game.reply.active == "Orc"
