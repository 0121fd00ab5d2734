import pytest

from support import Game, hero, orc

HORSE = hero(name="Horse", size="large", long=True, speed=50, attacks=["hoof +2 1"], abilities={"int": 2})


def rider(**keys):
    return hero(traits=["rides horse"], **keys)


@pytest.mark.rule("dnd35.base.mounted")
def test_a_mount_rolls_no_initiative_and_acts_just_before_its_rider():
    game = Game("dnd35", [rider(), HORSE], dice=[5, 10])
    order = [game.reply.active]
    for _ in range(5):
        game.do("next")
        order.append(game.reply.active)
    assert order == ["Orc", "Horse", "Hero"] * 2


@pytest.mark.rule("dnd35.variant.sapient-mounts")
@pytest.mark.parametrize(("wits", "dice", "first"), [(2, [5, 10], "Orc"), (10, [5, 20, 10], "Horse")])
def test_an_intelligent_mount_can_roll_its_own(wits, dice, first):
    party = [rider(), {**HORSE, "abilities": {"int": wits}}]
    assert Game("dnd35", party, on=["dnd35.variant.sapient-mounts"], dice=dice).reply.active == first


@pytest.mark.rule("dnd35.base.mounted")
@pytest.mark.parametrize(
    ("start", "size", "bonuses"), [("d2", "medium", [6, 1]), ("a2", "medium", [6]), ("d2", "large", [5, 0])]
)
def test_a_rider_is_carried_has_plus_1_on_smaller_foes_and_one_attack_after_a_move(melee, start, size, bonuses):
    party = [rider(at="a8", attacks=["blade +5/+0 1"]), {**HORSE, "at": start}]
    game = melee(party, orc(at="g2", size=size, attacks=None))
    game.do("move to e2")
    game.do("next")
    assert game.square("hero") in ("f2", "f3")
    assert [game.bonus("attack orc") for _ in bonuses] == bonuses
    game.refusal("attack orc")


@pytest.mark.rule("dnd35.base.mounted")
@pytest.mark.parametrize(
    ("lines", "bonus"), [(["move to orc"], 5), (["move to orc", "dash", "move to orc"], 1), (["run to orc"], -3)]
)
def test_a_shot_is_minus_4_on_a_double_move_and_minus_8_at_a_run(melee, lines, bonus):
    game = melee([rider(attacks=["bow +5 1 range 400"]), HORSE], start=300)
    for line in [*lines, "next"]:
        game.do(line)
    assert game.bonus("attack orc") == bonus


@pytest.mark.rule("dnd35.base.charge", "dnd35.base.mounted")
def test_a_lance_deals_double_from_a_charging_mount(melee):
    game = melee([rider(at="a8", attacks=None, weapons=["lance"], bab=4), {**HORSE, "at": "a2"}], orc(at="m2"))
    game.do("charge orc")
    game.do("next")
    assert game.rolled("attack orc", 10, 3, 4) == (10 + 4 + 2 + 1, 15)
    assert game["orc"].hp == 23


def test_mounting_takes_a_move_and_a_fallen_mount_unseats_its_rider(melee):
    game = melee([hero(), HORSE])
    game.do("mount horse")
    assert "no movement" in game.refusal("move away")
    game.do("kill horse")
    assert not game["hero"].has("mounted")
