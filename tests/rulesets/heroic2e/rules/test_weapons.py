from fractions import Fraction

import pytest
from rulesets.heroic2e.heroes import armed, dealt, duel, dummy, next_round, on_map, pc, sheet, where

from logs import WITH_DISADVANTAGE, any_roll, attack_roll, check_roll, event, modified_by
from rulewright import InputError, attack_odds
from rulewright.engine.events import DAMAGE_ROLLED
from rulewright.rulesets.heroic2e.rules import events
from support import encounter

WORDS = {"rend", "trip", "knockback", "bonus", "parry", "sweep", "reach", "no shield", "dex"}
# Name, one hand, two hands, attack, AC, items, effects and traits.
MELEE = """
hand axe 6 0 1 1 0 rend,trip,parry | battle axe 6 8 0 1 1 rend,trip,sweep | two-handed axe 0 10 0 0 2 rend,trip,sweep
rapier 6 0 1 1 1 bonus,dex,parry | short sword 4 0 1 1 0 rend,bonus,dex,parry | dagger 4 0 0 1 0 bonus
broad sword 6 0 0 1 0 rend,bonus,parry,sweep | long sword 6 8 0 1 1 rend,bonus,sweep
two-handed sword 0 10 0 0 1 rend,bonus,sweep | spear 6 8 1 1 1 bonus,reach
club 4 0 1 1 0 knockback,bonus,parry | heavy club 4 6 0 1 1 knockback,bonus,sweep
two-handed club 0 8 0 0 2 knockback,bonus,sweep | mace 6 0 1 1 0 knockback,bonus,parry
heavy mace 6 8 0 1 1 knockback,bonus,sweep | two-handed mace 0 10 0 0 2 knockback,bonus,sweep
flail 6 0 1 0 1 knockback,trip,no_shield | heavy flail 6 8 0 0 2 knockback,trip,no_shield,sweep
two-handed flail 0 10 0 0 2 knockback,trip,no_shield,sweep | warhammer 6 0 1 1 0 knockback,rend,parry
heavy warhammer 6 8 0 1 1 knockback,rend,sweep | two-handed warhammer 0 10 0 0 2 knockback,rend,sweep
pick 6 0 1 1 1 bonus,trip,parry | heavy pick 6 8 0 1 1 bonus,trip,sweep | two-handed pick 0 10 0 0 2 bonus,trip,sweep
quarterstaff 0 4 0 1 1 knockback,parry,dex | staff 0 6 0 2 1 knockback,parry,reach
bec-de-corbin 0 8 0 0 2 knockback,trip,bonus,reach,sweep | pole-axe 0 8 0 0 2 rend,bonus,knockback,reach,sweep
halberd 0 8 0 0 2 rend,bonus,trip,reach,sweep
"""


def weighs(items, **keys):
    return ["encumbered" in sheet(pc(**keys, items=n)).traits for n in (10 - items, 11 - items)] == [False, True]


@pytest.mark.rule("heroic2e.weapon.melee-table")
def test_the_thirty_melee_weapons():
    rows = [row.strip().rsplit(" ", 6) for row in MELEE.strip().replace("\n", "|").split("|")]
    assert len(rows) == 30
    for name, *stats, words in rows:
        one, two, bonus, guard, items = map(int, stats)
        own = sheet(pc("fighter", 1, name, *[f"{name}, two-handed"] * bool(two)))
        melee = [routine.attacks[0] for routine in own.routines[:-1] if not routine.attacks[0].normal_range]
        assert [attack.damage[0].sides for attack in melee] == [one or two, *[two] * bool(two)], name
        assert (melee[0].bonus, own.ac) == (bonus, 7 + guard), name
        assert melee[0].tags & WORDS == set(words.replace("_", " ").split(",")), name
        assert weighs(items, weapons=[name]), name


@pytest.mark.rule("heroic2e.weapon.ranged-table")
@pytest.mark.parametrize(
    ("name", "sides", "shots", "short", "items"),
    [
        ("dagger", 4, 2, 30, 0),
        ("spear", 6, 2, 30, 1),
        ("long bow", 6, 2, 210, 1),
        ("short bow", 4, 2, 150, 1),
        ("latchet crossbow", 4, 1, 60, 1),
        ("light crossbow", 6, 1, 180, 2),
        ("heavy crossbow", 8, 1, 240, 2),
    ],
)
def test_the_missile_weapons(name, sides, shots, short, items):
    attacks = sheet(pc("fighter", 1, name, abilities={"dex": 15})).routines[-2].attacks
    first = attacks[0]
    assert (str(first.damage[0]), first.bonus, len(attacks)) == (f"1d{sides}+1", 1, shots)
    assert (first.normal_range, first.reach, first.tags & WORDS - {"dex"}) == (short, 3 * short, {"bonus"})
    assert weighs(items, weapons=[name])


@pytest.mark.rule("heroic2e.weapon.ranged-table")
@pytest.mark.parametrize(("name", "rounds"), [("latchet", 0), ("light", 1), ("heavy", 2)])
def test_a_crossbow_takes_whole_rounds_to_reload(name, rounds):
    game = duel(pc("fighter", 1, f"{name} crossbow"), start=40)
    game.do("attack orc", 5)
    for _ in range(rounds):
        next_round(game)
        assert "not loaded" in game.refusal(f"attack orc with {name}")
        game.do("reload")
    next_round(game)
    assert attack_roll(name=f"{name} crossbow") in game.do("attack orc", 5)


@pytest.mark.rule("heroic2e.weapon.ranged-table")
def test_spears_are_thrown_one_and_then_two():
    game = duel(pc("fighter", 1, "spear"), start=25)
    for throws in (1, 2, 1):
        for _ in range(throws):
            game.do("attack orc with thrown spear", 5)
        assert game.refusal("attack orc with thrown spear")
        next_round(game)


@pytest.mark.rule("heroic2e.weapon.ranged-table", "heroic2e.feature.archery")
def test_only_an_archer_shoots_twice_after_more_than_half_a_move():
    for traits in ([], ["archery"]):
        game = duel(pc("fighter", 1, "long bow", traits=traits, policies={"take-aim": "never"}), start=100)
        game.do("move 20 to orc")
        game.do("attack orc", 5)
        assert (
            attack_roll(name="long bow") in game.do("attack orc", 5)
            if traits
            else "one shot" in game.refusal("attack orc")
        )
    game = duel(pc("fighter", 1, "long bow"), start=100)
    game.do("attack orc", 5)
    game.do("attack orc", 5)
    assert "15 ft more" in game.refusal("move 20 to orc")


@pytest.mark.rule("heroic2e.ability.combat-mod", "heroic2e.base.low-str")
def test_strength_adds_to_the_attack_and_from_16_a_die_to_the_damage():
    table = {1: "-5 -4", 2: "-3 -2", 3: "-3 -1", 5: "-2 -1", 7: "-1", 8: "0", 13: "0", 14: "0 +1", 15: "1 +1"}
    table |= {16: "1 +1d3", 17: "2 +1d4", 18: "2 +1d6", 19: "3 +1d8", 20: "3 +1d10", 21: "3 +1d12", 22: "4 +1+1d12"}
    table |= {23: "4 +1d12+1d3", 24: "4 +1d12+1d4", 25: "5 +1d12+1d6"}
    for score, row in table.items():
        attack = sheet(pc("thief", 1, abilities={"str": score, "dex": 18})).routines[0].attacks[0]
        bonus, _, damage = row.partition(" ")
        assert (attack.bonus, "+".join(map(str, attack.damage))) == (int(bonus), f"1d6{damage}")


@pytest.mark.rule("heroic2e.base.low-str")
def test_a_hit_deals_at_least_1():
    game = duel(pc("thief", abilities={"str": 3}))
    game.do("attack orc", 13, 1)
    assert dealt(game) == 1


@pytest.mark.rule("heroic2e.trait.dex")
@pytest.mark.parametrize(
    ("weapon", "strength", "dex", "bonus", "die"),
    [("rapier", 18, 16, 2, 3), ("dagger", 18, 16, 2, 6), ("dagger", 16, 17, 2, 4), ("mace", 16, 18, 2, 3)],
)
def test_dexterity_replaces_strength_or_where_optional_the_better_serves(weapon, strength, dex, bonus, die):
    game = duel(pc("fighter", 1, weapon, abilities={"str": strength, "dex": dex}))
    assert any_roll(total=8 + bonus) in game.do("attack orc", 8, 1, die)
    assert event(DAMAGE_ROLLED, dice=f"1d{die}") in game.log
    assert dealt(game) == 1 + die


@pytest.mark.rule("heroic2e.armor.table")
def test_the_armor_table():
    table = {"none": 7, "padded": 9, "leather": 9, "studded leather": 10, "ring mail": 10, "brigandine": 11, "hide": 11}
    table |= {"scale mail": 11, "chain mail": 12, "splint mail": 13, "banded mail": 13, "plate mail": 14, "plate": 16}
    for armour, ac in table.items():
        assert sheet(pc("fighter", 1, "flail", armour=armour)).ac == ac
        assert weighs({12: 1, 13: 1, 14: 2, 16: 2}.get(ac, 0), armour=armour)
    for shield, bonus, items in (("small", 2, 1), ("large", 3, 2)):
        assert sheet(pc("fighter", 1, "flail", armour="plate mail", shield=shield)).ac == 14 + bonus
        assert sheet(pc("fighter", 1, "flail", armour="plate", shield=shield)).ac == 16
        assert weighs(items, shield=shield)


@pytest.mark.rule("heroic2e.armor.table")
def test_ac_follows_what_is_in_hand():
    game = duel(pc("fighter", 1, "broad sword", "long bow", armour="+1 chain mail", shield="small"))
    assert attack_roll(dc=16) in game.do("force orc attack hero", 2)
    game.do("attack orc with long bow", 2)
    assert attack_roll(dc=13) in game.do("force orc attack hero", 2)


@pytest.mark.parametrize(("shield", "face"), [("small", 14), ("large", 15)])
def test_thac0_19_against_chain_a_shield_and_a_broad_sword(shield, face):
    attacker = dummy(thac0=19, attacks=["claw 1d6"])
    odds = attack_odds(encounter("heroic2e", attacker, pc(armour="chain mail", shield=shield)))
    assert odds.hit == Fraction(21 - face, 20)


@pytest.mark.rule("heroic2e.trait.no-shield")
@pytest.mark.parametrize(("foe", "ac"), [(dummy(ac=12, shield="small"), 11), (pc(name="Orc", shield="large"), 8)])
def test_a_flail_goes_round_the_shield(foe, ac):
    assert attack_roll(dc=ac) in duel(pc("fighter", 1, "flail"), foe).do("attack orc", 2)


@pytest.mark.rule("heroic2e.base.proficiency")
@pytest.mark.parametrize(("role", "penalty"), [("fighter", 2), ("cleric", 3), ("thief", 3), ("mage", 5)])
def test_an_unskilled_weapon_has_the_class_penalty(role, penalty):
    known = [sheet(pc(role, 1, "staff", proficiencies=each)).routines[0].attacks[0].bonus for each in (["staff"], [])]
    assert known == [0, -penalty]


@pytest.mark.rule("heroic2e.combat.mishap", "heroic2e.weapon.breakage")
@pytest.mark.parametrize(
    ("weapon", "faces", "fate"),
    [
        ("mace", [6], "dropped"),
        ("mace", [5], "broken"),
        ("mace, poor", [20, 5], "broken"),
        ("mace, fine", [2, 6], "dropped"),
        ("mace, silver", [6], "dropped"),
        ("club, silver", [6, 5], "broken"),
        ("+2 mace", [2, 4], "dropped"),
        ("+2 mace", [2, 3], "broken"),
    ],
)
def test_a_natural_1_misses_and_the_weapon_is_dropped_on_6_or_more(weapon, faces, fate):
    game = duel(pc("fighter", 20, weapon), dummy(ac=7))
    log = game.do("attack orc", 1, *faces)
    assert (dealt(game), [effect.name.split()[0] for effect in game["hero"].effects][-1]) == (0, fate)
    assert (event(events.WILD_MAGIC) in log) == (weapon == "+2 mace" and fate == "broken")


@pytest.mark.rule("heroic2e.combat.mishap")
def test_picking_a_weapon_up_costs_one_attack():
    game = duel(pc(traits=["weapon specialization broad sword"]))
    game.do("attack orc", 1, 6)
    assert "dropped" in game.refusal("attack orc with broad sword")
    assert attack_roll(dc=7) in game.do("force orc attack hero", 2)
    game.do("no")
    next_round(game)
    game.do("pick up broad sword")
    assert WITH_DISADVANTAGE in game.do("attack orc", 2, 2)


@pytest.mark.rule("heroic2e.combat.mishap")
def test_a_missile_is_only_dropped_and_the_bare_handed_fall():
    game = duel(pc("fighter", 1, "long bow"))
    assert event(events.MISHAP_DROPS_MISSILE) in game.do("attack orc", 1)
    game.do("force attack orc with unarmed", 1)
    assert game["hero"].has("prone")


@pytest.mark.rule("heroic2e.combat.attack")
@pytest.mark.parametrize(("face", "blocked"), [(19, True), (10, True), (9, False)])
def test_a_failure_of_10_or_more_is_blocked_and_has_no_effect(face, blocked):
    game = duel(pc(), dummy(ac=20))
    assert (event(events.BLOCKED) in game.do("attack orc", face), game.question, dealt(game)) == (blocked, None, 0)


@pytest.mark.rule("heroic2e.combat.attack", "heroic2e.effect.choose")
def test_meeting_the_ac_hits_even_under_10_and_a_20_always_does():
    game = duel(pc(), dummy(ac=7))
    game.do("attack orc", 7, 3)
    assert dealt(game) == 3
    game = duel(pc(), dummy(ac=25))
    game.do("attack orc", 20)
    assert game.question.options == ["bonus", "rend", "brawl", "none"]
    game.do("none")
    assert dealt(game) == 6


def effect(weapon, name, *faces, foe=None):
    game = on_map(pc("fighter", 1, weapon, at="b2"), dummy(at="c2", **foe or {}))
    game.do("attack orc", 19)
    game.do(name, *faces)
    return game


@pytest.mark.rule("heroic2e.effect.bonus")
def test_bonus_is_2_more_damage():
    assert dealt(effect("mace", "bonus", 3)) == 5


@pytest.mark.rule("heroic2e.effect.knockback")
@pytest.mark.parametrize(("size", "prone"), [("medium", False), ("small", True)])
def test_knockback_pushes_and_fells_the_smaller(size, prone):
    game = effect("mace", "knockback", 3, foe={"size": size})
    assert (dealt(game), where(game, "orc"), game["orc"].has("prone")) == (3, "d2", prone)


@pytest.mark.rule("heroic2e.effect.trip")
def test_a_trip_is_half_damage_and_not_for_the_larger():
    game = effect("hand axe", "trip", 5)
    assert (dealt(game), game["orc"].has("prone")) == (2, True)
    game = duel(pc("fighter", 1, "flail"), dummy(size="large"))
    game.do("attack orc", 19)
    assert game.question.options == ["brawl", "none"]


@pytest.mark.rule("heroic2e.effect.rend")
def test_rend_takes_2_from_ac_once():
    game = effect("hand axe", "rend", 3)
    assert attack_roll(dc=8) in game.do("force attack orc", 19)
    assert "rend" not in game.question.options


@pytest.mark.rule("heroic2e.effect.rend")
@pytest.mark.parametrize(("traits", "mended"), [([], True), (["no tools"], False)])
def test_rent_armor_is_mended_with_tools_in_a_short_rest(traits, mended):
    game = duel(pc(armour="leather", traits=traits), armed("broad sword"))
    game.do("force orc attack hero", 19)
    game.do("rend", 1)
    game.do("camp")
    game.do("rest short")
    assert game["hero"].has("rent") != mended


@pytest.mark.rule("heroic2e.effect.brawl")
def test_brawl_is_full_damage_and_a_free_maneuver():
    game = effect("mace", "brawl", 4)
    game.do("knockdown", 15)
    assert (dealt(game), game["orc"].has("prone")) == (4, True)


@pytest.mark.rule("heroic2e.combat.weapon-length")
@pytest.mark.parametrize(("answer", "faces", "square"), [("fall back", [2], "d2"), ("stand", [18, 2], "c2")])
def test_the_shorter_weapon_has_disadvantage_until_it_is_inside(answer, faces, square):
    game = on_map(pc("fighter", 1, "dagger", at="b2"), armed("broad sword", at="c2"))
    assert attack_roll(disadvantage="shorter weapon") in game.do("attack orc", 12, 12, 1)
    assert attack_roll(disadvantage="shorter weapon") not in game.do("force attack orc", 2)
    game.do("next")
    game.do("attack hero")
    game.do(answer, *faces)
    assert (where(game, "orc"), dealt(game, "hero")) == (square, 0)
    assert (
        attack_roll(disadvantage="shorter weapon")
        in game.do("force hero attack orc with dagger", *[2] * (3 - len(faces)))
    ) == (square == "d2")


@pytest.mark.rule("heroic2e.combat.weapon-length")
def test_paired_daggers_and_natural_weapons_ignore_length():
    game = duel(pc("fighter", 1, "dagger", traits=["dagger fighting"]), armed("broad sword"))
    assert modified_by("shorter") not in game.do("attack orc", 2) + game.do("attack orc", 2)
    assert modified_by("shorter") not in duel(pc("fighter", 1, "two-handed sword")).do("force orc attack hero", 2)


@pytest.mark.rule("heroic2e.trait.reach")
def test_reach_holds_one_foe_off_until_the_wielder_misses():
    foes = [dummy(at="d2"), dummy(name="Troll", at="d3")]
    game = on_map(pc("fighter", 1, "spear", "mace", at="c2"), foes)
    assert event(events.HELD_OFF) in game.do("force orc attack hero", 18)
    game.do("force troll attack hero", 18, 2)
    game.do("attack orc", 2)
    assert game.question.options == ["choke up", "change weapon"]
    game.do("choke up")
    game.do("force orc attack hero", 18, 3)
    assert (where(game, "hero"), dealt(game, "hero")) == ("b2", 5)
    next_round(game)
    assert game["hero"].has("choked up")


@pytest.mark.rule("heroic2e.trait.reach")
def test_reach_lapses_with_no_attack_and_fails_against_reach():
    game = duel(pc("fighter", 1, "spear"))
    game.do("next")
    game.do("attack hero", 18, 3)
    assert dealt(game, "hero") == 3
    game = duel(pc("fighter", 1, "spear"), armed("halberd"))
    game.do("force orc attack hero", 18, 3)
    assert dealt(game, "hero") == 3


@pytest.mark.rule("heroic2e.trait.reach")
def test_a_wielder_who_changes_weapon_cannot_change_straight_back():
    game = duel(pc("fighter", 1, "spear", "mace"))
    game.do("attack orc", 2)
    game.do("change weapon")
    next_round(game)
    assert "put aside" in game.refusal("attack orc with spear")


@pytest.mark.rule("heroic2e.gear.encumbrance")
def test_over_strength_in_items_is_encumbered():
    game = duel(pc(items=10, coins=200))
    assert game["hero"].movement == 20
    assert any_roll(total=9) in game.do("attack orc", 11)
    assert any_roll(total=9) in game.do("check hero dex 10", 11)
    assert check_roll(success=False) in game.do("check hero str 10", 18, 2)
    assert duel(pc(items=20))["hero"].movement == 20


@pytest.mark.rule("heroic2e.gear.encumbrance")
@pytest.mark.parametrize(("items", "feet"), [(21, 10), (40, 10), (41, 0)])
def test_over_twice_strength_there_are_no_attacks_or_physical_checks(items, feet):
    game = duel(pc(items=items))
    assert game["hero"].movement == feet
    assert "too much" in game.refusal("attack orc") + game.refusal("shove orc")
    assert check_roll(success=False) in game.do("check hero con 5", 20)
    assert check_roll(success=True) in game.do("check hero int 5", 20)


@pytest.mark.rule("heroic2e.base.situation")
@pytest.mark.parametrize(("feet", "total"), [(210, 9), (215, 7), (420, 7), (425, 4)])
def test_medium_range_is_minus_2_and_long_minus_5(feet, total):
    assert any_roll(total=total) in duel(pc("fighter", 1, "long bow"), start=feet).do("attack orc", 9)


@pytest.mark.rule("heroic2e.base.situation")
@pytest.mark.parametrize(
    ("line", "result"),
    [
        ("set hero height 5", attack_roll(total=6)),
        ("effect surprised on orc", attack_roll(total=6)),
        ("effect off balance on orc", attack_roll(total=7)),
        ("effect behind on hero", attack_roll(total=7)),
        ("effect stunned on orc", attack_roll(total=9)),
        ("effect prone on orc", attack_roll(total=9)),
        ("effect invisible on orc", attack_roll(total=1)),
        ("effect held on orc", attack_roll(success=True, reason="held")),
    ],
)
def test_position_and_condition_modify_the_attack(line, result):
    game = duel(pc())
    game.do(line)
    assert result in game.do("attack orc", 5, *[1] * ("held" in line))


@pytest.mark.rule("heroic2e.base.dex-ac")
def test_dexterity_adjusts_ac_and_a_bonus_is_lost_from_behind_or_by_surprise():
    table = {1: -5, 3: -4, 4: -3, 5: -2, 6: -1, 7: 0, 14: 0, 15: 1, 16: 2, 17: 3, 20: 4, 21: 5, 24: 6}
    assert {score: sheet(pc(abilities={"dex": score})).ac - 8 for score in table} == table
    for line in ("effect behind on orc", "effect surprised on hero"):
        game = duel(pc(abilities={"dex": 17}))
        game.do(line)
        assert attack_roll(dc=8) in game.do("force orc attack hero", 2)


@pytest.mark.parametrize(
    ("keys", "error"),
    [({"weapons": ["rapeir"]}, "rapier"), ({"weapons": ["mace, two-handed"]}, "one hand"), ({"armour": "tin"}, "tin")],
)
def test_a_slip_in_the_gear_is_named(keys, error):
    with pytest.raises(InputError, match=error):
        sheet(pc(**keys))
