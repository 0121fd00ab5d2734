import json

import pytest
from pasting import drafts, one, report, stats

from rulewright import InputError

BITE = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage."
STOAT = {
    "Name": "Frost Stoat",
    "Type": "Small beast, unaligned",
    "HP": {"Value": 9, "Notes": "(2d6+2)"},
    "AC": {"Value": 13, "Notes": ""},
    "InitiativeModifier": 1,
    "Abilities": {"Str": 8, "Dex": 15, "Con": 12, "Int": 2, "Wis": 12, "Cha": 5},
    "Saves": [{"Name": "Con", "Modifier": 3}],
    "Skills": [{"Name": "Stealth.", "Modifier": 4}],
    "DamageImmunities": ["cold"],
    "Challenge": "1/4",
    "Actions": [{"Name": "Bite", "Content": BITE, "Usage": ""}],
}
BACKUP = {"ImprovedInitiative.Creatures": "[]", "ImprovedInitiative.Creatures.k1": json.dumps(STOAT)}


@pytest.mark.parametrize(
    "data",
    [STOAT, [STOAT], BACKUP, {"Creatures.k1": STOAT}, {"Combatants": [{"StatBlock": STOAT}, {"StatBlock": STOAT}]}],
)
def test_a_creature_is_found_wherever_the_app_keeps_it(data):
    draft = one(data)
    assert (stats(draft), draft.skipped) == (("Frost Stoat", 13, 9, [("Bite", 4, "1d6+2")]), [])
    assert [draft.keys[key] for key in ("initiative", "saves", "skills", "immune")] == [
        3,
        {"con": 3},
        {"stealth": 4},
        ["cold"],
    ]


def test_a_character_with_no_name_or_ac_is_imported_without_one_being_made_up():
    (draft,) = drafts([STOAT | {"Name": "", "Type": "", "Player": "player", "AC": {"Value": 0}}])
    assert (draft.keys["name"], draft.keys["character"], draft.missing) == ("Unnamed creature", True, ["ac"])


def test_what_a_backup_holds_besides_is_named():
    read = report(BACKUP | {"ImprovedInitiative.Spells.s1": "{}", "ImprovedInitiative.Creatures.k2": '{"Name": "Cut'})
    assert (len(read.drafts), "cut short" in read.bad[0], "spells" in read.bad[1]) == (1, True, True)


def test_a_backup_with_no_creatures_is_no_success():
    with pytest.raises(InputError, match="no creatures"):
        report({"ImprovedInitiative.Creatures": "[]"})


@pytest.mark.parametrize(
    ("roll", "modifiers", "skipped"),
    [
        ("advantage", ["advantage on initiative"], []),
        ("disadvantage", ["disadvantage on initiative"], []),
        ("take-ten", None, ["take ten on initiative"]),
    ],
)
def test_a_special_initiative_roll_is_played_or_named(roll, modifiers, skipped):
    draft = one({"Name": "Newt", "AC": {"Value": 12}, "HP": {"Value": 9}, "InitiativeSpecialRoll": roll})
    assert (draft.keys.get("modifiers"), draft.skipped) == (modifiers, skipped)
