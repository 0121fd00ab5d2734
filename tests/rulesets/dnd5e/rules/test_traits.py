import pytest

from logs import attack_roll, check_roll, event, modified_by
from rulewright.abilities.events import EXTRA_DAMAGE
from rulewright.rulesets.common.rules.events import DIES
from support import Game, hero, orc

rule = pytest.mark.rule
BOLT = {"name": "bolt", "level": 0, "attack": "+5", "damage": "1d10 fire", "range": 60}


def pair(trait, ally=None, foe=None, start="engaged", **keys):
    party = [hero(traits=[trait], **keys), hero(name="Ally", **ally or {})]
    return Game(party=party, foes=orc(**foe or {}), start=start, dice=[20, 10, 1])


@rule("dnd5e.base.trait.pack-tactics")
@pytest.mark.parametrize(
    ("ally", "faces"),
    [({}, (2, 3)), ({"surprised": True}, (2, 3)), ({"effects": ["stunned"]}, (2,)), ({"current_hp": 0}, (2,))],
)
def test_pack_tactics_needs_an_ally_that_is_not_incapacitated(ally, faces):
    assert (attack_roll(advantage="pack tactics") in pair("pack tactics", ally).do("attack orc", *faces)) == (
        len(faces) == 2
    )


@rule("dnd5e.base.trait.pack-tactics")
def test_pack_tactics_needs_the_ally_within_5_ft_of_the_target():
    game = pair("pack tactics", start=20)
    game.do("move to orc")
    assert attack_roll(advantage="pack tactics") not in game.do("attack orc", 2)


@rule("dnd5e.base.trait.martial-advantage")
def test_martial_advantage_adds_2d6_once_on_each_turn():
    game = pair("martial advantage", attacks=["2 x blade +5 1d8"])
    game.do("attack orc", 15, 1, 2, 3)
    game.do("attack orc", 15, 1)
    assert game["orc"].hp == 23
    game.do("next")
    assert event(EXTRA_DAMAGE, rule="martial advantage") in game.do("hero attack orc", 15, 1, 2, 3)


@rule("dnd5e.base.trait.martial-advantage")
def test_martial_advantage_needs_a_weapon_and_an_ally():
    assert event(EXTRA_DAMAGE, rule="martial advantage") not in pair("martial advantage", powers=[BOLT]).do(
        "cast bolt on orc", 15, 1
    )
    assert event(EXTRA_DAMAGE, rule="martial advantage") not in pair("martial advantage", {"effects": ["stunned"]}).do(
        "attack orc", 15, 1
    )


@pytest.mark.parametrize(
    ("weapon", "attack", "sneaks"),
    [
        ("rapier", "rapier", True),
        ("shortbow", "shortbow", True),
        ("dagger", "thrown dagger", True),
        ("mace", "mace", False),
        ("handaxe", "thrown handaxe", False),
    ],
)
def test_sneak_attack_needs_a_finesse_or_ranged_weapon(weapon, attack, sneaks):
    game = pair("sneak attack 1d6", attacks=None, weapons=[weapon])
    game.do(f"attack orc with {attack}", 15, 1, *[6] * sneaks)
    assert game["orc"].hp == 29 - 6 * sneaks


def test_disadvantage_stops_a_sneak_attack_unless_it_is_canceled():
    game = pair("sneak attack 1d6", attacks=["2 x blade +5 1d8"])
    game.do("effect poisoned on hero")
    assert event(EXTRA_DAMAGE, rule="sneak attack") not in game.do("attack orc", 15, 15, 1)
    game.do("effect restrained on orc")
    assert event(EXTRA_DAMAGE, rule="sneak attack") in game.do("attack orc", 15, 1, 6)


@rule("dnd5e.base.trait.blood-frenzy")
@pytest.mark.parametrize(("hp", "attack", "faces"), [(29, "blade", (2, 3)), (30, "blade", (2,)), (29, "bow", (2,))])
def test_blood_frenzy_gives_advantage_in_melee_on_the_wounded(hp, attack, faces):
    game = pair("blood frenzy", foe={"current_hp": hp}, other_attacks=["bow +5 1d8 range 80/320"])
    assert (attack_roll(advantage="blood frenzy") in game.do(f"attack orc with {attack}", *faces)) == (len(faces) == 2)


@rule("dnd5e.base.trait.undead-fortitude")
@pytest.mark.parametrize(
    ("line", "faces", "hp"),
    [
        ("damage 7 orc", (9,), 1),
        ("damage 7 orc", (8,), 0),
        ("damage 7 radiant orc", (), 0),
        ("hero attack orc", (20, 1, 1), 0),
    ],
)
def test_undead_fortitude_is_a_save_against_5_plus_the_damage(line, faces, hp):
    game = Game(foes=orc(hp=3, abilities={"con": 16}, traits=["undead fortitude"]))
    game.do(line, *faces)
    assert (game["orc"].hp, game["orc"].standing) == (hp, hp > 0)


@rule("dnd5e.base.trait.regeneration")
def test_regeneration_is_stopped_for_a_turn_by_a_listed_type_and_ends_at_0():
    game = Game(foes=orc(current_hp=5, traits=["regeneration 10 acid fire"]), dice=[20, 1])
    game.do("damage 1 fire orc")
    game.do("next")
    assert game["orc"].hp == 4
    game.do("next")
    game.do("next")
    assert game["orc"].hp == 14
    assert event(DIES) in game.do("damage 14 orc")


@rule("dnd5e.base.trait.regeneration")
@pytest.mark.parametrize(("kind", "status", "hp"), [("cold", "up", 10), ("acid", "dead", 0)])
def test_a_troll_dies_only_by_starting_a_turn_at_0_unable_to_regenerate(kind, status, hp):
    game = Game(foes=[orc(name="Troll", traits=["troll regeneration 10 acid fire"]), orc()], dice=[20, 10, 1])
    assert event(DIES) not in game.do(f"damage 99 {kind} troll")
    game.do("next")
    assert (game["troll"].status.value, game["troll"].hp) == (status, hp)


@rule("dnd5e.base.trait.rider")
@pytest.mark.parametrize(("face", "prone"), [(10, True), (11, False)])
def test_a_hit_may_carry_more_damage_and_a_save_against_a_condition(face, prone):
    game = Game(foes=orc(attacks=["bite +4 2d4+2 piercing plus 1d6 cold, DC 11 str or prone"]))
    game.do("orc attack hero", 15, 1, 1, 3, face)
    assert (game["hero"].hp, game["hero"].has("prone")) == (13, prone)


@rule("dnd5e.base.class.aura-of-protection")
@pytest.mark.parametrize(
    ("level", "charisma", "feet", "bonus"), [(6, 16, 10, 3), (6, 8, 10, 1), (6, 16, 15, 0), (18, 16, 30, 3)]
)
def test_a_paladin_adds_charisma_to_the_saves_of_allies_nearby(level, charisma, feet, bonus):
    game = pair("aura of protection", start=100, level=level, abilities={"cha": charisma})
    game.do(f"move to {feet}")
    assert check_roll(success=True) in game.do("save ally wis 10", 10 - bonus)
    assert check_roll(success=False) in game.do("save ally wis 10", 9 - bonus)
    assert modified_by("aura") in game.do("save hero wis 10", 5)
    assert modified_by("aura") not in game.do("check ally wis 10", 5)


@rule("dnd5e.base.class.aura-of-protection")
@pytest.mark.parametrize("line", ["damage 20 hero", "effect unconscious on hero", "flee", "remove hero"])
def test_the_aura_needs_the_paladin_conscious_and_there(line):
    game = pair("aura of protection", level=6)
    assert modified_by("aura") not in game.do("save orc wis 10", 5)
    game.do(line)
    assert modified_by("aura") not in game.do("save ally wis 10", 5)
