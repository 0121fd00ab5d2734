import os

import pytest

from rulewright import Table, quick_encounter
from rulewright.engine.chance import SeededChance
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Outcome
from rulewright.engine.turns import take_step
from rulewright.files import bestiary
from rulewright.tactics.automatic import Tactics
from support import EDITIONS, encounter, hero, orc

BLAST = {"name": "blast", "area": "20 ft radius", "range": 60, "damage": "1d6 fire", "uses": 1}
MEND = {"name": "mend", "heal": "1d8", "uses": 1}


def turn(party, foes, *lines, **keys):
    """The log of Hero's first turn."""
    party = party if isinstance(party, list) else [party]
    table = Table(encounter(party=[{**party[0], "initiative": 99}, *party[1:]], foes=foes, **keys), seed=1)
    for line in lines:
        assert table.send(line).error is None
    return "\n".join(table.send("auto").log)


@pytest.mark.parametrize(("style", "name"), [("weakest", "Runt"), ("strongest", "Hulk"), ("casters", "Witch")])
def test_a_targeting_style(style, name):
    witch = orc(name="Witch", powers=[{"name": "hex", "level": 0, "damage": "1d4"}])
    foes = [orc(), orc(name="Runt", hp=5), orc(name="Twin", hp=5), orc(name="Hulk", hp=90), witch]
    assert f"attacks {name}" in turn(hero(target=style), foes)


def test_nearest_goes_by_distance():
    archer = hero(attacks=["bow +5 1d8, range 100"])
    assert "attacks Orc 2" in turn(archer, orc(count=2), "orc2 move to hero", start=90)


def test_random_spreads_its_attacks():
    loaded = encounter(party=hero(target="random", initiative=99), foes=orc(count=3))
    logs = "".join("".join(Table(loaded, seed=seed).send("auto").log) for seed in range(20))
    assert all(f"attacks Orc {n}" in logs for n in (1, 2, 3))


def test_it_takes_the_attack_that_will_do_most():
    fighter = hero(other_attacks=["mace +5 1d6 bludgeoning"])
    assert "with blade" in turn(fighter, orc())
    assert "with mace" in turn(fighter, orc(immune=["slashing"]))


def test_an_area_is_kept_for_a_group():
    assert "blast" not in turn(hero(powers=[BLAST]), orc())
    assert "uses blast on Orc 1, Orc 2, Orc 3" in turn(hero(powers=[BLAST]), orc(count=3))


def test_one_that_holds_at_will_strikes_before_it_holds_another():
    hold = {"name": "hold", "level": 0, "range": 60, "save": "DC 40 wis", "condition": "paralyzed", "rounds": 9}
    foes = orc(count=2, hp=99, attacks=["axe +0 9"])
    assert "hold on Orc" in turn(hero(powers=[hold]), foes)
    assert "Hero attacks Orc" in turn(hero(powers=[hold]), foes, "auto", "auto")


def test_a_fallen_ally_is_healed():
    assert "uses mend on Page" in turn([hero(powers=[MEND]), hero(name="Page", current_hp=0)], orc())


def test_first_aid_is_for_an_ally_near_death():
    party = [hero(), hero(name="Page", current_hp=0)]
    assert "first aid" not in turn(party, orc())
    assert "first aid to Page" in turn(party, orc(), "damage 1 page")
    assert "first aid" not in turn(party, orc(), "damage 1 page", "effect total cover on page")


def test_the_fallen_are_left_alone_unless_the_file_says():
    foes = [orc(name="Down", character=True, current_hp=0), orc()]
    assert "attacks Orc" in turn(hero(target="weakest"), foes)
    assert "attacks Down" in turn(hero(target="weakest", attack_fallen=True), foes)


def test_it_closes_and_strikes_or_else_runs():
    assert "moves 25 ft\nHero attacks" in turn(hero(), orc(), start=30)
    assert turn(hero(), orc(), start=100).count("moves 30 ft") == 2


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_command_proposed_is_legal(rules):
    foes = list(bestiary.creatures(rules).values())
    for seed, foe in enumerate(foes if os.environ.get("RULEWRIGHT_THOROUGH") else foes[::3]):
        setup = quick_encounter(rules=rules, foes=f"2 {foe.name}").setup()
        for entrant in setup.entrants:
            entrant.place = entrant.side * (seed % 3) * 40
        fight = setup.start(SeededChance(seed, len(setup.entrants)), Tactics())
        while fight.outcome is Outcome.UNDECIDED and fight.round < 12:
            if fight.active != NOBODY:
                twin = fight.copy()
                assert Tactics().propose(twin, twin.creatures[twin.active]).refusal(twin) == ""
            take_step(fight)


@pytest.mark.parametrize(("immune", "casts"), [([], False), (["slashing"], True)])
def test_a_spell_is_kept_against_a_foe_with_few_hit_points_unless_weapons_do_it_no_harm(immune, casts):
    mage = hero(attacks=["blade +5 1d4 slashing"], powers=[{**BLAST, "damage": "3d6 fire"}])
    friends = hero(name="Friend", count=3, attacks=["blade +5 2d6+4 slashing"])
    assert ("blast" in turn([mage, friends], orc(hp=12, immune=immune), start=40)) == casts


@pytest.mark.parametrize(("immune", "spell"), [([], "haste"), (["bludgeoning", "piercing", "slashing"], "fireball")])
def test_the_last_slot_goes_to_harm_that_weapons_cannot_do_before_it_hastes_them(immune, spell):
    mage = hero(level=5, slots=[0, 0, 1], spells=["haste", "fireball"], casting="int", spend="all")
    friends = hero(name="Friend", count=3, attacks=["blade +5 2d6+4 slashing"])
    assert f"casts {spell}" in turn([mage, friends], orc(hp=6, immune=immune), start=60, rules="dnd35")


@pytest.mark.parametrize(
    ("held", "casts"),
    [
        (["orc1 for 9 rounds", "orc2 for 9 rounds"], False),
        (["orc1 for 9 rounds", "orc2 for 1 round"], True),
        (["orc1 for 9 rounds"], True),
    ],
)
def test_a_spell_is_kept_while_no_foe_will_act_before_weapons_have_done_the_work(held, casts):
    mage = hero(attacks=["blade +5 1d4"], powers=[{**BLAST, "damage": "6d6 fire"}])
    friends = hero(name="Friend", count=3, attacks=["blade +5 2d6+4"])
    lines = [f"effect stunned on {each}" for each in held]
    assert ("blast" in turn([mage, friends], orc(hp=40, count=2), *lines, start=40)) == casts


@pytest.mark.parametrize(("hp", "caught"), [(40, True), (14, False)])
def test_an_area_is_laid_over_a_friend_only_if_its_average_damage_would_leave_the_friend_standing(hp, caught):
    mage = hero(attacks=["dart +5 1d4, range 60"], powers=[{**BLAST, "area": "40 ft radius", "damage": "4d6 fire"}])
    friend = hero(name="Friend", hp=hp, character=True)
    log = turn([mage, friend], orc(hp=40, count=8), "friend move to orc1", start=30)
    assert "blast" in log
    assert ("Friend takes" in log) == caught


@pytest.mark.parametrize("tactics", ["careless", "typical", "expert"])
def test_a_foe_that_its_weapons_cannot_hurt_is_left_for_last(tactics):
    fighter = hero(attacks=["blade +5 1d8 slashing"], tactics=tactics)
    wraith = orc(name="Wraith", hp=3, immune=["slashing"])
    assert "attacks Orc" in turn(fighter, [orc(), wraith])
    assert "attacks Orc" in turn(fighter, [wraith, orc()])
    assert "attacks Wraith" in turn(fighter, wraith)


def test_one_who_has_a_spell_for_such_a_foe_does_not_pass_it_over():
    bolt = {"name": "bolt", "range": 60, "damage": "2d6 fire"}
    mage = hero(attacks=["blade +5 1d4 slashing"], powers=[bolt], target="weakest")
    assert "bolt on Wraith" in turn(mage, [orc(), orc(name="Wraith", hp=3, immune=["slashing"])])
