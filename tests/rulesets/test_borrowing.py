"""Every edition with every other's rules. A probe fails on a die that it did not script, or one left over."""

from fractions import Fraction

import pytest

from logs import check_roll, event
from rulewright import attack_odds, dying_odds, simulate
from rulewright.engine.creature import Presence, Status
from rulewright.engine.events import TAKES_DAMAGE
from rulewright.rulesets import catalog
from support import EDITIONS, Game, encounter, hero, orc


class Host:
    """Sets up fights in which AC is 15 ascending, whichever way the host prints it."""

    def __init__(self, name, *on):
        self.name, self.on = name, on
        self.ac = 5 if name == "revised1e" else 15
        # It is no slot, so it would stay on beside borrowed wounds.
        self.off = ["revised1e.death.massive-damage"] if name == "revised1e" else []

    def keys(self, pc=None, foe=None):
        party = [hero(ac=self.ac, **pc or {}), hero(name="Ally", ac=self.ac)]
        return {"party": party, "foes": orc(ac=self.ac, **foe or {}), "on": self.on, "off": self.off}

    def game(self, pc=None, foe=None, dice=None):
        return Game(self.name, dice=dice, **self.keys(pc, foe))


def turns(game, count):
    names = [game.reply.active]
    for _ in range(count - 1):
        game.do("next")
        names.append(game.reply.active)
    return names


def lie(game, *faces):
    """Plays on until Hero has rolled these, and returns the round of each. The others' dice are seeded."""
    table, rounds = game.table, []
    table.send("dice auto all")
    table.send("dice real hero")
    reply = table.reply()
    for _ in range(60):
        if len(rounds) == len(faces):
            return rounds
        if reply.question and not reply.question.options:
            rounds.append(reply.round)
            reply = table.send(str(faces[len(rounds) - 1]))
        else:
            reply = table.send("next")
        assert reply.error is None
    raise AssertionError(f"Hero rolled only {len(rounds)} dice")


def flat_footed_until_they_act(host):
    game = host.game(dice=[5, 15, 10])
    return game["hero"].has("flat-footed") and turns(game, 4) == ["Ally", "Orc", "Hero", "Ally"]


def a_tie_goes_to_the_character(host):
    return turns(host.game(dice=[10, 3, 10]), 4) == ["Hero", "Orc", "Ally", "Hero"]


def round_the_table(host):
    return turns(host.game(foe={"count": 2}, dice=[12, 15, 3]), 4) == ["Ally", "Orc 1", "Orc 2", "Hero"]


def sides_pick_in_turn(host):
    game = host.game(dice=[10, 10])
    game.do("ally")
    return turns(game, 3) == ["Ally", "Orc", "Hero"]


def lowest_segment_each_round(host):
    game = host.game(dice=[9, 2, 5])
    first = turns(game, 3)
    game.do("next", 1, 7, 4)
    return first + turns(game, 3) == ["Ally", "Orc", "Hero", "Hero", "Orc", "Ally"]


def critical(faces, damage):
    def probe(host):
        game = host.game(foe={"hp": 200})
        game.do("force hero attack orc", 20, *faces)
        return game["orc"].hp == 200 - damage

    return probe


def massive_damage(host):
    game = host.game(foe={"hp": 200})
    game.do("damage 50 orc", 2)
    return game["orc"].status is Status.DEAD


HARDY = {"hp": 100, "level": 1, "abilities": {"con": 10}}


def one_plain_pool(host):
    game = host.game(HARDY, {"attacks": ["claw +4 1d6+22"]})
    game.do("force orc attack hero", 19, 2)
    game.do("damage 72 hero")
    return game["hero"].hp == 4 and game["hero"].standing


def injured_at_five(host):
    game = host.game(foe={"hp": 200})
    game.do("damage 15 hero", 3)
    game.do("force hero attack orc", 19, 2)
    return game["orc"].hp == 200


def body_points(host):
    return event(TAKES_DAMAGE, health="6/11 body, 84/89 skill") in host.game(HARDY, {"attacks": ["claw +4 1d6+8"]}).do(
        "force orc attack hero", 16, 2
    )


def bleeds_below_zero(host):
    game = host.game()
    game.do("damage 28 hero")
    lie(game, 11, 11)
    return game["hero"].hp == -10 and game["hero"].status is Status.DEAD


def dies_after(*faces):
    def probe(host):
        game = host.game()
        game.do("damage 23 hero")
        lie(game, *faces)
        return game["hero"].hp == 0 and game["hero"].status is Status.DEAD

    return probe


def check_at_zero(host):
    game = host.game()
    game.do("damage 23 hero", 3, 10)
    dying = game["hero"].status is Status.DYING
    game.do("damage 1 hero")
    return dying and game["hero"].status is Status.DEAD


def system_shock(host):
    game = host.game()
    game.do("damage 23 hero", 70)
    game.do("damage 23 ally", 71)
    return (game["hero"].status, game["ally"].status) == (Status.DYING, Status.DEAD)


def nobody_breaks(host):
    game = host.game(foe={"count": 2})
    game.do("damage 30 orc1")
    game.do("damage 20 orc2")
    return game["orc2"].standing


def half_their_number(host):
    game = host.game(foe={"count": 2})
    game.do("damage 30 orc1", 14)
    return game["orc2"].presence is Presence.FLED


def bloodied(host):
    game = host.game(foe={"count": 2})
    game.do("damage 15 orc1", 6, 5)
    return game["orc1"].presence is Presence.FLED and game["orc2"].standing


def a_quarter_lost(host):
    # One friend lost +5, a quarter +5, outnumbering -10, against 55.
    game = host.game(foe={"count": 4, "level": 1})
    game.do("damage 30 orc1", 55, 56, 1)
    return [game[name].standing for name in ("orc2", "orc3", "orc4")] == [True, False, True]


def fall(feet, faces, damage, prone=False):
    def probe(host):
        game = host.game(foe={"hp": 200})
        game.do(f"fall orc {feet}", *faces)
        return game["orc"].hp == 200 - damage and game["orc"].has("prone") == prone

    return probe


def rests_to(hp):
    def probe(host):
        game = host.game({"level": 3, "hp": 40, "current_hp": 20})
        game.do("rest hero")
        return game["hero"].hp == hp

    return probe


PROBES = {
    "dnd35.initiative": flat_footed_until_they_act,
    "dnd5e.initiative": a_tie_goes_to_the_character,
    "shadowdark.initiative": round_the_table,
    "heroic2e.initiative": sides_pick_in_turn,
    "revised1e.initiative": lowest_segment_each_round,
    "dnd35.criticals": critical([10, 4, 5], 15),
    "dnd5e.criticals": critical([4, 5], 12),
    "shadowdark.criticals": critical([4, 5], 12),
    "heroic2e.criticals": critical([], 11),
    "revised1e.criticals": critical([20, 19, 1, 2, 3], 9),
    "dnd35.wounds": massive_damage,
    "dnd5e.wounds": one_plain_pool,
    "shadowdark.wounds": one_plain_pool,
    "heroic2e.wounds": injured_at_five,
    "revised1e.wounds": body_points,
    "dnd35.dying": bleeds_below_zero,
    "dnd5e.dying": dies_after(9, 9, 9),
    "shadowdark.dying": dies_after(1, 19),
    "heroic2e.dying": check_at_zero,
    "revised1e.dying": system_shock,
    "dnd35.morale": nobody_breaks,
    "dnd5e.morale": nobody_breaks,
    "shadowdark.morale": half_their_number,
    "heroic2e.morale": bloodied,
    "revised1e.morale": a_quarter_lost,
    "dnd35.falling": fall(250, [1] * 20, 20),
    "dnd5e.falling": fall(250, [1] * 20, 20, prone=True),
    "shadowdark.falling": fall(250, [1] * 25, 25),
    "heroic2e.falling": fall(20, [10, 1, 2, 3, 4], 10),
    "revised1e.falling": fall(30, [1, 2, 3, 4, 5, 6], 21),
    "dnd35.rest": rests_to(23),
    "dnd5e.rest": rests_to(40),
    "shadowdark.rest": rests_to(40),
    "heroic2e.rest": rests_to(26),
    "revised1e.rest": rests_to(21),
}


@pytest.mark.parametrize("slot", catalog.BORROWABLE)
@pytest.mark.parametrize(("host", "lender"), [(a, b) for a in EDITIONS for b in EDITIONS if a != b])
def test_a_borrowed_rule_takes_effect(host, lender, slot):
    assert PROBES[f"{lender}.{slot}"](Host(host, f"{lender}.{slot}"))


@pytest.mark.parametrize("initiative", EDITIONS)
def test_a_borrowed_death_timer_ticks_once_a_round(initiative):
    game = Host("dnd5e", "shadowdark.dying", f"{initiative}.initiative").game()
    game.do("damage 20 hero")
    rounds = lie(game, 4, 19, 19, 19, 19)
    assert rounds == list(range(rounds[0], rounds[0] + 5))
    assert game["hero"].status is Status.DEAD


@pytest.mark.parametrize("dying", EDITIONS)
@pytest.mark.parametrize("wounds", EDITIONS)
def test_any_wounds_go_with_any_dying(wounds, dying):
    body = {"level": 2, "abilities": {"con": 12}}
    cure = {"name": "cure", "heal": "1d8", "range": 5, "uses": 2}
    party = [hero(count=2, **body), hero(name="Priest", powers=[cure], **body)]
    foes = orc(count=3, hp=18, attack_fallen=True, attacks=["claw +6 2d6+2"], **body)
    fight = encounter("dnd5e", party, foes, on=[f"{wounds}.wounds", f"{dying}.dying"])
    forecast = simulate(fight, fights=40, seed=1, jobs=1)
    # In 3.5 the last blow of one who is disabled may fell both.
    assert forecast.win.value + forecast.wipe.value >= (0.95 if dying == "dnd35" else 0.999)
    assert 0 < forecast.win.value < 1
    assert forecast.any_death.value > 0


@pytest.mark.parametrize(("face", "status"), [(9, Status.STABLE), (10, Status.DYING)])
def test_dc_14_is_minus_3_where_checks_roll_under(face, status):
    game = Host("revised1e", "heroic2e.dying").game({"abilities": {"con": 12}})
    game.do("damage 20 hero", 3, face)
    assert game["hero"].status is status


@pytest.mark.parametrize("host", EDITIONS)
def test_a_borrowed_check_is_as_hard_in_every_host(host):
    assert dying_odds(encounter(host, **Host(host, "heroic2e.dying").keys())).survives == Fraction(7, 20)


@pytest.mark.parametrize(("host", "save"), [("dnd35", "fortitude"), ("dnd5e", "dex"), ("shadowdark", "str")])
def test_borrowed_injury_hinders_the_hosts_physical_saves(host, save):
    game = Host(host, "heroic2e.wounds").game({"current_hp": 5})
    assert check_roll(disadvantage="injured") in game.do(f"save hero {save} 10", 18, 2)
    assert check_roll(disadvantage="injured") not in game.do("save hero wis 10", 18)


@pytest.mark.parametrize("host", ["dnd35", "dnd5e"])
def test_a_borrowed_ready_stands_beside_the_hosts(host):
    game = Host(host, "heroic2e.initiative").game(dice=[20, 1])
    game.do("hero")
    game.do("ready attack orc when orc moves")
    assert (game["hero"].has("readied"), game["hero"].has("ready for next round")) == (True, False)
    game.do("undo")
    game.do("ready")
    assert (game["hero"].has("readied"), game["hero"].has("ready for next round")) == (False, True)


def test_a_house_rules_file_borrows(tmp_path):
    (tmp_path / "base.toml").write_text('extends = "dnd5e"\nwith = ["heroic2e.criticals"]\n')
    (tmp_path / "ours.toml").write_text('extends = "base.toml"\nwith = ["revised1e.dying"]\n')
    host = Host(str(tmp_path / "ours.toml"))
    assert PROBES["heroic2e.criticals"](host)
    assert PROBES["revised1e.dying"](host)


def test_a_borrowed_bare_roll_confirms_a_touch_attack_against_touch_ac():
    fight = encounter("dnd35", hero(attacks=["ray +0 1d6 touch"]), orc(ac=20), on=["revised1e.criticals"])
    assert attack_odds(fight).critical == Fraction(1, 20) * Fraction(11, 20)


@pytest.mark.parametrize("rules", ["dnd5e", "heroic2e"])
def test_creatures_of_two_editions_each_keep_their_own_trait_of_one_name(rules):
    fifth = orc(name="Imp", written_for="dnd5e", traits=["magic resistance"])
    second = orc(name="Drow", written_for="heroic2e", traits=["magic resistance 50"])
    game = Game(rules, foes=[fifth, second])
    told = {
        name: game.fight.rules.trait(game[name].sheet.traits[0], game[name].sheet).describe()
        for name in ("imp", "drow")
    }
    assert ("Advantage on saves" in told["imp"], "50% magic resistance" in told["drow"]) == (True, True)
