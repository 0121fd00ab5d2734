import pytest

from logs import any_roll, check_roll, event
from rulewright.engine.creature import Status
from rulewright.rulesets.dnd35.rules import events
from support import hero, orc

WRESTLER = {"bab": 3, "abilities": {"str": 14}}
SWORD = ["longsword +5 1d8"]


def grappling(melee, own=None, theirs=None, more=()):
    game = melee([hero(**{**WRESTLER, **(own or {})}), *more], orc(**{"bab": 0, **(theirs or {})}))
    game.do("effect grappled on orc")
    return game


@pytest.mark.rule("dnd35.base.grapple-start")
def test_a_grapple_provokes_touches_holds_hurts_and_enters_the_space(melee):
    game = melee(hero(at="b2", **WRESTLER), orc(at="c2", size="small", bab=9))
    log = game.do("grapple orc", 1, 6, 10, 9, 3)
    assert [roll["total"] for roll in log.all(check_roll(name="grapple"))] == [15, 14]
    assert (game["orc"].has("grappled"), game["orc"].count("nonlethal damage")) == (True, 5)
    assert game.square("hero") == game.square("orc")


@pytest.mark.rule("dnd35.base.grapple-start")
@pytest.mark.parametrize(
    ("size", "faces"), [("medium", [19, 1]), ("medium", [1, 2]), ("medium", [1, 15, 2, 19]), ("huge", [1, 15])]
)
def test_a_wound_a_missed_touch_a_lost_check_or_a_far_larger_foe_ends_it(melee, size, faces):
    game = melee(hero(**WRESTLER), orc(size=size))
    game.do("grapple orc", *faces)
    assert not game["orc"].has("grappled")


@pytest.mark.rule("dnd35.base.grapple-held")
def test_grapplers_lose_dexterity_to_outsiders_and_attack_only_at_close_quarters(melee):
    own = {"attacks": SWORD, "other_attacks": ["dagger +5 1d4"]}
    game = grappling(melee, own, {"abilities": {"dex": 14}}, [hero(name="Ally")])
    assert "light, natural" in game.refusal("attack orc with longsword")
    assert game.rolled("attack orc", 1) == (2, 15)
    assert game.ac("ally attack orc") == 13


@pytest.mark.rule("dnd35.base.grapple-held")
def test_a_grappler_threatens_nothing(melee):
    game = melee([hero(at="b2"), hero(name="Ally", at="d2")], orc(at="c2"))
    game.do("effect grappled on orc")
    assert game.bonus("ally attack orc") == 5
    assert event(events.PROVOKES) not in game.do("ally move to h2")


@pytest.mark.rule("dnd35.base.grapple-held")
@pytest.mark.parametrize(
    ("line", "faces", "hp", "total"),
    [("", [6, 10, 3], 30, 5), ("lethal", [6, 10], 30, 0), ("lethal", [10, 10, 3], 25, 0)],
)
def test_a_won_check_deals_nonlethal_damage_or_lethal_at_minus_4(melee, line, faces, hp, total):
    game = grappling(melee)
    game.do(f"grapple orc {line}", *faces)
    assert (game["orc"].hp, game["orc"].count("nonlethal damage")) == (hp, total)


@pytest.mark.rule("dnd35.base.grapple-held", "dnd35.base.position")
def test_a_pin_lasts_a_round_and_has_to_be_broken_before_the_grapple(melee):
    game = grappling(melee, more=[hero(name="Ally")])
    game.do("pin orc", 10, 10)
    assert game.ac("ally attack orc") == 15 - 5 - 4
    assert "pinned" in game.refusal("orc attack hero")
    game.do("orc escape", 20, 1)
    assert (game["orc"].has("pinned"), game["orc"].has("grappled")) == (False, True)
    game = grappling(melee)
    game.do("pin orc", 10, 10)
    game.do("next")
    game.do("next")
    assert not game["orc"].has("pinned")


@pytest.mark.rule("dnd35.base.grapple-held")
@pytest.mark.parametrize(("second", "free"), [(15, False), (5, True)])
def test_an_escape_has_to_beat_every_holder(melee, second, free):
    game = grappling(melee, more=[hero(name="Ally", bab=0)])
    game.do("ally grapple orc", 15, 15, 1, 1)
    game.do("orc escape", 12, 1, second)
    assert [game[name].has("grappled") for name in ("orc", "hero", "ally")] == [not free] * 3


@pytest.mark.rule("dnd35.base.grapple-held")
def test_each_attack_of_a_full_attack_may_be_a_check_and_escape_artist_takes_them_all(melee):
    own = {"attacks": ["blade +6/+1 1"], "skills": {"escape artist": 9}}
    game = grappling(melee, own)
    game.do("escape", 2, 19)
    assert check_roll(total=10) in game.do("escape", 10, 19)
    game = grappling(melee, own)
    assert event(events.ESCAPES_GRAPPLE) in game.do("escape artist", 10, 18)
    game.refusal("attack orc")


@pytest.mark.rule("dnd35.base.grapple-held")
def test_a_grapple_is_dragged_at_half_speed(melee):
    game = melee(hero(at="b2", **WRESTLER), orc(at="c2", attacks=None))
    game.do("grapple orc", 15, 15, 1, 1)
    game.do("next")
    game.do("next")
    assert "15 ft" in game.refusal("drag to g2")
    game.do("drag to f2", 10, 10)
    assert (game.square("hero"), game.square("orc")) == ("f2", "f2")
    game.do("kill orc")
    assert not game["hero"].has("grappled")


@pytest.mark.rule("dnd35.base.trip")
@pytest.mark.parametrize(
    ("keys", "needed"),
    [({}, 9), ({"abilities": {"str": 8, "dex": 16}}, 12), ({"traits": ["stable"]}, 13), ({"size": "large"}, 13)],
)
def test_a_trip_is_strength_against_the_better_of_strength_and_dexterity(melee, keys, needed):
    for face, prone in ((needed, True), (needed - 2, False)):
        game = melee(hero(**WRESTLER), orc(**keys))
        game.do("trip orc", 1, 15, face, 10)
        assert game["orc"].has("prone") == prone


@pytest.mark.rule("dnd35.base.trip")
def test_a_tripping_weapon_does_not_provoke_and_a_failed_trip_may_be_returned(melee):
    game = melee(hero(attacks=["heavy flail +5 1d10"]))
    game.do("trip orc", 15, 2, 10)
    game.do("yes", 10, 2)
    assert (game["hero"].has("prone"), game["orc"].has("prone")) == (True, False)


@pytest.mark.rule("dnd35.base.trip", "dnd35.base.bull-rush")
@pytest.mark.parametrize("verb", ["trip", "bull rush"])
def test_a_foe_two_sizes_larger_cannot_be_moved(melee, verb):
    assert "larger" in melee(foes=orc(size="huge")).refusal(f"{verb} orc")


@pytest.mark.rule("dnd35.base.bull-rush")
@pytest.mark.parametrize(("answer", "squares"), [("no", ("b2", "d2")), ("yes", ("e2", "f2"))])
def test_a_bull_rush_pushes_5_ft_and_5_more_for_each_5_if_followed(melee, answer, squares):
    game = melee(hero(at="b2", **WRESTLER), orc(at="c2"))
    assert event(events.PROVOKES) in game.do("bull rush orc", 1, 15, 5)
    game.do(answer)
    assert (game.square("hero"), game.square("orc")) == squares


@pytest.mark.rule("dnd35.base.bull-rush")
@pytest.mark.parametrize(("traits", "square"), [([], "g2"), (["stable"], "f2")])
def test_charging_is_plus_2_and_stability_plus_4(melee, traits, square):
    game = melee(hero(at="b2"), orc(at="f2", traits=traits))
    game.do("bull rush orc", 1, 10, 11)
    assert game.square("orc") == square


@pytest.mark.rule("dnd35.base.disarm")
@pytest.mark.parametrize(
    ("weapon", "size", "total"),
    [("longsword", "medium", 15), ("greatsword", "medium", 19), ("dagger", "medium", 11), ("longsword", "huge", 23)],
)
def test_a_disarm_is_opposed_attack_rolls_by_grip_and_size(melee, weapon, size, total):
    game = melee(hero(attacks=[f"{weapon} +5 1"], size=size), orc(attacks=SWORD))
    assert any_roll(actor="Hero", total=total) in game.do("disarm orc", 1, 10, 2)
    game.do("next")
    assert "on the ground" in game.refusal("attack hero")
    game.do("pick up")
    assert game.bonus("attack hero") == 5


@pytest.mark.rule("dnd35.base.disarm")
def test_a_wound_ends_a_disarm_and_a_lost_one_may_be_returned(melee):
    game = melee(hero(attacks=SWORD), orc(attacks=SWORD))
    assert event(events.ATTEMPT_FAILS) in game.do("disarm orc", 15, 1)
    game = melee(hero(attacks=SWORD), orc(attacks=SWORD))
    game.do("disarm orc", 1, 2, 10)
    game.do("yes", 10, 2)
    assert (game["hero"].has("disarmed"), game["orc"].has("disarmed")) == (True, False)
    assert "no weapon" in melee().refusal("disarm orc")


@pytest.mark.rule("dnd35.base.coup-de-grace")
@pytest.mark.parametrize(("face", "status"), [(19, Status.DEAD), (20, Status.UP)])
def test_a_coup_de_grace_provokes_is_a_critical_and_calls_for_a_save(melee, face, status):
    game = melee(hero(at="b2"), [orc(at="c2", effects=["paralyzed"]), orc(name="Wolf", at="a2")])
    assert check_roll(dc=20) in game.do("coup de grace orc", 1, 2, 2, face)
    assert game["orc"].status is status


@pytest.mark.rule("dnd35.base.coup-de-grace")
def test_a_coup_de_grace_needs_a_full_round_and_a_helpless_foe_with_vitals(melee):
    assert "not helpless" in melee().refusal("coup orc")
    assert "vital" in melee(foes=orc(type="ooze", effects=["helpless"])).refusal("coup orc")
    game = melee(foes=orc(effects=["asleep"]), start=30)
    game.do("move to orc")
    assert "full round" in game.refusal("coup orc")


@pytest.mark.rule("dnd35.base.defence")
@pytest.mark.parametrize(("line", "faces", "ac"), [("defensively attack orc", [13], 17), ("defend", [], 19)])
def test_defense_gives_a_dodge_bonus_until_the_next_turn(melee, line, faces, ac):
    game = melee()
    game.do(line, *faces)
    game.do("next")
    assert (game["orc"].hp, game.ac("attack hero")) == (30, ac)
    game.do("next")
    assert game.ac("orc attack hero") == 15


@pytest.mark.rule("dnd35.base.defence")
def test_total_defense_gives_up_attacks_of_opportunity(melee):
    game = melee(hero(at="b2"), orc(at="c2"))
    game.do("defend")
    game.do("next")
    assert event(events.PROVOKES) not in game.do("move to h2")


@pytest.mark.rule("dnd35.base.defence")
@pytest.mark.parametrize(("face", "gain"), [(4, 0), (5, 2)])
def test_aid_that_hits_ac_10_is_plus_2_on_one_attack_or_against_one(melee, face, gain):
    game = melee([hero(), hero(name="Ally")])
    game.do("assist ally against orc", face)
    assert [game.bonus("ally attack orc") for _ in range(2)] == [5 + gain, 5]
    game.do("ally guard hero", face)
    assert [game.ac("orc attack hero") for _ in range(2)] == [15 + gain, 15]


def test_nobody_stays_in_a_grapple_with_one_that_cannot_act(melee):
    game = melee(foes=orc(effects=["paralyzed"]))
    game.do("effect grappled on orc")
    assert [game[name].has("grappled") for name in ("hero", "orc")] == [False, False]


@pytest.mark.rule("dnd35.base.coup-de-grace")
def test_the_coup_de_grace_is_offered_on_a_helpless_foe_and_on_no_friend(melee):
    game = melee([hero(), hero(name="Ally", effects=["asleep"])], [orc(effects=["asleep"]), orc(name="Gnoll")])
    offered = [line.strip() for line in game.do("options").text.splitlines() if "coup de grace" in line]
    assert offered == ["coup de grace Orc"]
