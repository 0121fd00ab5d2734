"""An ability is either played or named."""

import pytest
from pasting import drafts, one

TABLE = (
    "Newt\nSmall Animal\nHit Dice: 2d8 (9 hp)\nArmor Class: 12, touch 11, flat-footed 12\n"
    "Full Attack: Bite +3 melee (1d4)\nSpecial Attacks: {}\n\n{}"
)
BREATH = "Breath Weapon (Su): 10-foot cone, damage 1d4 cold, Reflex DC 12 half."


@pytest.mark.parametrize(
    ("more", "skipped"),
    [
        ("", []),
        (" Those who fail take a -4 penalty to AC.", ["part of breath weapon"]),
        (" Those who fail are also stunned.", ["part of breath weapon"]),
        (" It deals 2d6 points of damage to plants.", ["part of breath weapon"]),
    ],
)
def test_a_special_attack_with_a_second_effect_is_played_in_part(more, skipped):
    draft = one(TABLE.format("Breath weapon", BREATH + more))
    assert (draft.keys["powers"][0]["damage"], draft.skipped) == ("1d4 cold", skipped)


def test_a_pointer_to_text_that_is_not_there_is_named():
    assert one(TABLE.format("See text", "")).skipped == ["special abilities that are described elsewhere"]


def test_every_spell_of_a_long_list_is_named():
    spells = [f"wall of {letter * 9}" for letter in "abcdefghijklmnop"]
    draft = one(TABLE.format("Spell-like abilities", f"Spell-Like Abilities: At will-{', '.join(spells)}."))
    assert [spell for spell in spells if spell in " ".join(draft.skipped)] == spells


def test_a_paragraph_that_no_column_lists_is_named():
    table = (
        "Newt\tEft\nHit Dice:\t2d8 (9 hp)\t1d8 (4 hp)\nArmor Class:\t12\t13\n"
        "Full Attack:\tBite +3 melee (1d4)\tBite +1 melee (1d3)\nSpecial Attacks:\tSticky\t-\n\n"
        "Sticky (Ex): It sticks.\nChange Shape (Su): It can be a frog."
    )
    assert [each.skipped for each in drafts(table)] == [["sticky", "change shape"], ["change shape"]]


def test_the_rarer_parts_of_a_5etools_creature_are_named():
    newt = {"name": "Newt", "str": 10, "ac": [12], "hp": {"average": 9}, "legendaryGroup": {"name": "Newt"}}
    newt |= {"variant": [{"name": "Variant: Venom", "entries": ["It stings."]}]}
    newt |= {"spellcasting": [{"name": "Spellcasting", "weekly": {"1": ["{@spell wish}"]}}]}
    assert {"Variant: Venom", "its weekly spells", "its lair"} <= set(one(newt).skipped)


def test_a_foundry_item_that_is_used_in_a_fight_is_named():
    system = {"abilities": {"str": {"value": 10}}, "traits": {"size": "med"}, "attributes": {"hp": {"max": 9}}}
    wand = {"name": "Wand of Frogs", "type": "consumable", "system": {"activation": {"type": "action"}}}
    rope = {"name": "Rope", "type": "loot", "system": {}}
    assert one({"name": "Newt", "type": "npc", "system": system, "items": [wand, rope]}).skipped == ["Wand of Frogs"]
