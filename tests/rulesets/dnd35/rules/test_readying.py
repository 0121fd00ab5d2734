import pytest

from logs import any_roll, modified_by
from support import hero, orc

FOES = [orc(), orc(name="Wolf")]
CASTER = orc(level=3, casting="int", spells=["magic missile"], slots=[2])


def turns(game, count):
    order = []
    for _ in range(count):
        game.do("next")
        order.append(game.reply.active)
    return order


@pytest.mark.rule("dnd35.base.delay-ready")
def test_one_that_delays_acts_later_and_keeps_that_count(melee):
    game = melee(foes=FOES)
    game.do("delay after orc")
    assert game.reply.active == "Orc"
    game.do("next")
    game.do("attack orc", 1)
    assert turns(game, 5) == ["Wolf", "Orc", "Hero", "Wolf", "Orc"]


@pytest.mark.rule("dnd35.base.delay-ready")
def test_an_open_delay_is_offered_after_each_turn_and_lapses(melee):
    game = melee(foes=FOES)
    game.do("delay")
    for _ in FOES:
        game.do("next")
        game.do("no")
    assert (game.reply.round, game.reply.active, game["hero"].has("delaying")) == (2, "Hero", False)
    game.do("attack orc", 1)
    assert "at its start" in game.refusal("delay")


@pytest.mark.rule("dnd35.base.delay-ready")
def test_a_delay_into_the_next_round_is_that_rounds_turn(melee):
    game = melee(foes=FOES).turn_to("wolf")
    game.do("delay after hero")
    assert turns(game, 4) == ["Wolf", "Orc", "Hero", "Wolf"]


@pytest.mark.rule("dnd35.base.delay-ready")
def test_a_readied_attack_comes_before_its_trigger_and_can_prevent_it(melee):
    game = melee(foes=[orc(), orc(name="Wolf", hp=4), orc(name="Rat")])
    game.do("ready attack when wolf attacks")
    game.do("next")
    game.do("attack hero", 1)
    game.do("next")
    game.do("attack hero")
    game.do("yes", 15, 1)
    assert (game["wolf"].standing, game.reply.active) == (False, "Rat")
    assert turns(game, 3) == ["Orc", "Hero", "Rat"]


@pytest.mark.rule("dnd35.base.delay-ready")
def test_a_readied_action_lapses_at_the_next_turn(melee):
    game = melee()
    game.do("ready attack when foe attacks")
    assert "no action" in game.refusal("attack orc")
    turns(game, 3)
    game.do("attack hero", 1)
    assert game.question is None


@pytest.mark.rule("dnd35.base.delay-ready", "dnd35.base.concentration")
@pytest.mark.parametrize(("faces", "hp"), [([15], 20), ([16, 1], 16)])
def test_a_readied_blow_makes_a_caster_concentrate(melee, faces, hp):
    game = melee(foes=CASTER)
    game.do("ready attack when orc casts")
    game.do("next")
    game.do("cast magic missile on hero")
    game.do("yes", 15, 2, *faces)
    assert (game["hero"].hp, game["orc"].count("level 1 slots")) == (hp, 1)


@pytest.mark.rule("dnd35.base.delay-ready")
def test_a_readied_step_takes_it_out_of_reach(melee):
    game = melee(hero(at="c2"), orc(at="d2"))
    game.do("ready step to b2 when orc attacks")
    game.do("next")
    game.do("attack hero")
    game.do("yes", 19)
    assert (game.square("hero"), game["hero"].hp) == ("b2", 20)


def test_a_readied_attack_meets_a_foe_that_approaches(melee):
    game = melee(start=30)
    game.do("ready attack when foe approaches")
    game.do("next")
    game.do("move to hero")
    game.do("yes", 15, 1)
    assert game["orc"].hp == 26


@pytest.mark.rule("dnd35.ready.decline")
@pytest.mark.parametrize(
    ("way", "faces", "kept", "hp"),
    [("", [], True, 20), ("lose", [], False, 20), ("check", [15], True, 20), ("check", [14, 15, 1], False, 16)],
)
def test_declining_keeps_it_or_loses_it_or_takes_a_wisdom_check(melee, way, faces, kept, hp):
    game = melee([hero(), hero(name="Ally")], on=[f"dnd35.ready.decline={way}"] if way else [])
    game.do("ready attack when anyone acts")
    game.do("next")
    game.do("defend")
    game.do("no", *faces)
    assert (game["hero"].has("readied"), game["ally"].hp) == (kept, hp)


@pytest.mark.rule("dnd35.variant.initiative-each-round")
def test_each_action_put_off_within_a_round_is_minus_2_on_later_rolls(melee):
    game = melee(on=["dnd35.variant.initiative-each-round"])
    for penalty in (-2, -4):
        game.do("delay after orc")
        game.do("next")
        assert any_roll(modifiers={"delayed or readied": penalty}) in game.do("next", 10, 10)


@pytest.mark.rule("dnd35.variant.initiative-each-round", "dnd35.base.delay-ready")
def test_a_readied_action_in_the_next_round_has_no_penalty_and_is_that_rounds_only_one(melee):
    game = melee(on=["dnd35.variant.initiative-each-round"]).turn_to("orc")
    game.do("ready attack when hero attacks")
    game.do("next", 10, 10)
    game.do("attack orc")
    game.do("yes", 1, 1)
    assert modified_by("delayed") not in game.do("next", 10, 10)
    assert (game.reply.round, game.reply.active) == (3, "Hero")
