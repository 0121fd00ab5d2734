import textwrap

import pytest
from pasting import report as paste

from rulewright import InputError
from support import Game

OLD = """Bog Snarg
Large monstrosity, neutral evil
Armor Class 14 (natural armor)
Hit Points 52 (7d10 + 14)
Speed 30 ft., swim 40 ft.
STR DEX CON INT WIS CHA
17 (+3) 12 (+1) 15 (+2) 4 (\u22123) 10 (+0) 7 (\u22122)
Saving Throws Con +4
Skills Athletics +5, Perception +2, Stealth +3
Damage Resistances cold
Condition Immunities prone
Senses darkvision 60 ft., passive Perception 12
Languages \u2014
Challenge 3 (700 XP)
Mud Sense. The snarg knows who has trodden in its bog.
Actions
Multiattack. The snarg makes two tusk attacks.
Tusk. Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 10 (2d6 + 3) piercing damage. \
If the target is a creature, it must succeed on a DC 13 Strength saving throw or be knocked prone.
Brine Spray (Recharge 5\u20136). The snarg spews brine in a 15-foot cone. Each creature in that area must make a \
DC 12 Dexterity saving throw, taking 10 (3d6) acid damage on a failed save, or half as much damage on a successful one.
"""
NEW = """Bog Snarg
Large Monstrosity, Neutral Evil
AC 14\t\tInitiative +3 (13)
HP 52 (7d10 + 14)
Speed 30 ft., Swim 40 ft.
MOD SAVE MOD SAVE MOD SAVE
S tr 17 +3 +3 D ex 12 +1 +1 C on 15 +2 +4
I nt 4 -3 -3 W is 10 +0 +0 C ha 7 -2 -2
Skills Athletics +5, Perception +2, Stealth +3
Resistances Cold
Immunities Prone
Senses Darkvision 60 ft.;
Passive Perception 12
CR 3 (XP 700; PB +2)
Traits
Mud Sense. The snarg knows who has trodden in its bog.
Actions
Multiattack. The snarg makes two Tusk attacks.
Tusk. Melee Attack Roll: +5, reach 10 ft. Hit: 10 (2d6 + 3)
Piercing damage. Strength Saving Throw: DC 13.
Failure: The target has the Prone con-
dition.
212
System Reference Document 5.2
Brine Spray (Recharge 5-6). Dexterity Saving Throw: DC
12, each creature in a 15-foot Cone. Failure: 10 (3d6)
Acid damage. Success: Half damage.
"""
KEYS = {
    **{"name": "Bog Snarg", "ac": 14, "hp": 52, "level": 3, "xp": 700, "size": "large", "type": "monstrosity"},
    "abilities": {"str": 17, "dex": 12, "con": 15, "int": 4, "wis": 10, "cha": 7},
    "skills": {"athletics": 5, "perception": 2, "stealth": 3},
    **{"saves": {"con": 4}, "speed": 30, "swim": 40, "resist": ["cold"], "immune": ["prone"]},
    "traits": ["darkvision 60", "mud sense"],
    "attacks": ["2 x tusk +5 2d6+3 piercing, reach 10, DC 13 str or prone"],
    "powers": [
        {"name": "brine spray", "area": "15 ft cone", "save": "DC 12 dex half", "damage": "3d6 acid", "recharge": 5}
    ],
}


def wrapped(width):
    return "\n".join(textwrap.fill(line, width) for line in OLD.splitlines())


@pytest.mark.parametrize(
    "text",
    [
        OLD,
        OLD.upper(),
        OLD.lower(),
        OLD.replace("\n", "\n\n"),
        OLD.replace("\n", " "),
        OLD.replace("Actions\n", "").replace("Class ", "Class\n"),
        OLD.replace("STR DEX CON INT WIS CHA", "STR\nDEX\nCON\nINT\nWIS\nCHA").replace(") ", ")\n", 5),
        OLD.replace("Multiattack. ", "Multiattack\n").replace("Points", "Points:"),
        "The old mill holds a monster.\n" + OLD + "Description\nIt smells. Badly.",
        *map(wrapped, (34, 41, 48, 55)),
    ],
)
def test_a_2014_block_reads_the_same_however_it_was_pasted(text):
    report = paste(text)
    assert (report.format, [draft.keys for draft in report.drafts]) == ("5e-text", [KEYS])


def test_a_2024_block_gives_the_same_creature_and_its_initiative():
    assert paste(NEW).drafts[0].keys == KEYS | {"initiative": 3}


def test_several_blocks_in_one_paste_are_each_read():
    drafts = paste(OLD + NEW.replace("Bog", "Fen") + OLD.replace("Bog", "Sea")).drafts
    assert [(draft.keys["name"], draft.skipped) for draft in drafts] == [
        (f"{place} Snarg", ["Mud Sense"]) for place in ("Bog", "Fen", "Sea")
    ]


def test_a_missing_ac_is_asked_for_and_not_invented():
    draft = paste(OLD.replace("Armor Class 14 (natural armor)\n", "")).drafts[0]
    assert ("ac" in draft.keys, draft.missing, draft.keys["hp"]) == (False, ["ac"], 52)


def test_a_block_with_no_name_is_refused_with_its_line():
    with pytest.raises(InputError, match="line 1: this stat block has no name"):
        paste(OLD.partition("\n")[2])


def test_a_pasted_monster_fights_by_its_text():
    game = Game(foes=paste(OLD).drafts[0].keys, dice=[1, 20])
    game.do("attack hero", 10, 1, 1, 12)
    assert (game["hero"].hp, game["hero"].has("prone")) == (15, True)
