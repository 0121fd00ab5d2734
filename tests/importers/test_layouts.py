"""The same creature in meters, in a wiki's table, and with its labels run into their values."""

import pytest
from pasting import drafts, one, power, stats

ROWS = {
    "dnd5e": (
        "Reed Wyrm\nLarge dragon, unaligned\n",
        {
            "Armor Class": "14",
            "Hit Points": "30 (4d10 + 8)",
            "Speed": "30 ft., fly 60 ft.",
            "Damage Resistances": "cold",
            "Senses": "darkvision 120 ft.",
            "Challenge": "2 (450 XP)",
        },
        "Actions\nBite. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage.\n",
    ),
    "dnd35": (
        "Reed Wyrm\nLarge Dragon\n",
        {
            "Hit Dice": "4d12+4 (30 hp)",
            "Initiative": "+1",
            "Speed": "40 ft.",
            "Armor Class": "14 (+4 natural), touch 10, flat-footed 14",
            "Full Attack": "Bite +5 melee (1d8+3)",
            "Special Attacks": "Improved grab",
            "Saves": "Fort +5, Ref +4, Will +4",
        },
        "",
    ),
    "heroic2e": (
        "Reed Wyrm\n",
        {
            "Armor Class": "5",
            "Movement": "12",
            "Hit Dice": "3+1",
            "THAC0": "17",
            "No. of Attacks": "2",
            "Damage/Attack": "1-4/1-8",
            "Morale": "Elite (13)",
        },
        "",
    ),
}


def paste(ruleset, row, before="", after=""):
    head, rows, tail = ROWS[ruleset]
    return one(head + before + "".join(row.format(*each) for each in rows.items()) + after + "\n" + tail)


@pytest.mark.parametrize("ruleset", ROWS)
@pytest.mark.parametrize(
    "layout",
    [
        ("| {} | {} |\n", "| | |\n|---|---|\n"),
        ("| **{}:** | {} |\n",),
        ("{}: | {} |\n",),
        ("{} | {}\n",),
        ("|-\n! scope=row | [[SRD:x|{}]]:\n| {}\n", '{| class="d20"\n', "|}"),
        ("|| {} || {} ||\n",),
        ("{}{}\n",),
        ("{}:{}\n",),
        ("{}{}",),
    ],
)
def test_pipes_and_run_together_labels_give_the_same_creature(ruleset, layout):
    draft = paste(ruleset, *layout)
    assert draft == paste(ruleset, "{}: {}\n")
    assert draft.ruleset == ruleset
    assert (draft.keys["hd"] == "3+1") if ruleset == "heroic2e" else (draft.keys["hp"] == 30)


@pytest.mark.parametrize(
    "table",
    [
        "{| class=wikitable\n|+ Fen\n! Name !! AC !! HP\n|-\n| [[Newt (fen)|Newt]] || 12 || align=right | 9\n|}",
        "{|\n! Name\n! AC\n! HP\n|-\n| '''Newt'''\n| 12\n| 9\n|-\n|}",
        "||Name||AC||HP||\n|Newt|12|9|",
        "||~ Name ||~ AC ||~ HP ||\n|| Newt || 12 || 9 ||",
        "^ Name ^ AC ^ HP ^\n| Newt | 12 | 9 |",
    ],
)
def test_a_wikis_table_of_creatures(table):
    assert stats(one(table)) == ("Newt", 12, 9, [])


@pytest.mark.parametrize("cone", ["4.5-meter cone", "4,5 m cone", "15-foot (4.5 m) cone", "4.5 metres (15 ft.) cone"])
def test_meters_are_read_as_feet(cone):
    draft = one(
        "Reed Wyrm\nLarge dragon, unaligned\nArmor Class 14\nHit Points 30 (4d10 + 8)\nSpeed 9 m, fly 18m\n"
        "Senses darkvision 36 m\nActions\n"
        "Spit. Ranged Weapon Attack: +5 to hit, range 6/18 m., one target. Hit: 7 (1d8 + 3) acid damage.\n"
        f"Breath (Recharge 5-6). It exhales fire in a {cone}. Each creature in that area must make a DC 12 Dexterity"
        " saving throw, taking 14 (4d6) fire damage on a failed save, or half as much damage on a successful one."
    )
    assert (draft.keys["speed"], draft.keys["fly"], draft.keys["traits"]) == (30, 60, ["darkvision 120"])
    assert draft.keys["attacks"] == ["spit +5 1d8+3 acid, range 20/60"]
    assert (power(draft, "breath")["area"], draft.skipped) == ("15 ft cone", [])


@pytest.mark.parametrize("table", ["Name,HP,AC,Speed\nNewt,9,12,6 m", "Name;HP;AC;Speed (m)\nNewt;9;12;6"])
def test_a_tables_speed_may_be_in_meters(table):
    draft = one(table)
    assert (draft.keys["ac"], draft.keys["speed"]) == (12, 20)


def test_beside_hit_dice_and_a_descending_ac_an_unsigned_atk_is_a_count():
    hound, brute = drafts("Monster,AC,MV,HD,Atk,Dam\nHound,7,15,2,1,1d6\nBrute,4,12,8,2,1d8")
    assert (brute.keys["attacks"], brute.keys["hit_dice"], brute.skipped) == (["2 x attack 1d8"], "8", [])
    assert "thac0" not in brute.keys | hound.keys


def test_elsewhere_an_unsigned_atk_is_a_bonus_unless_another_column_is():
    assert one("Name,AC,HP,Atk,Dam\nNewt,9,9,2,1d8").keys["attacks"] == ["attack +2 1d8"]
    assert one("Name,AC,HP,Atk,To Hit,Dam\nNewt,9,9,2,+5,1d8").keys["attacks"] == ["2 x attack +5 1d8"]
    assert "Atk 2, taken as its bonus" in one("Name,AC,HD,Atk,Dam\nNewt,15,3,2,1d8").skipped[0]


@pytest.mark.parametrize(
    "source",
    [
        "Name,AC,HP,Attack\nNewt,12,9,<b>bite +4 1d6</b>&nbsp;",
        "Name,AC,HP,Attack\nNewt,12,9,**bite +4 1d6**",
        {"name": "Newt", "ac": 12.0, "hp": 9.0, "attack": "bite +4 1d6"},
    ],
)
def test_bold_cells_and_whole_numbers_with_a_point(source):
    assert stats(one(source)) == ("Newt", 12, 9, [("bite", 4, "1d6")])
