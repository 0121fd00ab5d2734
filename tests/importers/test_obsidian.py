import pytest
from pasting import drafts, one, power, report, stats

from rulewright import InputError, TooLargeError
from rulewright.importers.reading import read_import

HERON = """\
name: Ash Heron
size: Large
type: monstrosity
ac: 14 (natural armor)
hp: 39
hit_dice: 6d10
speed: 20 ft., fly 50 ft.
stats: [16, 14, 12, 4, 13, 7]
saves:
  - dexterity: 4
skillsaves:
  - perception: 3
damage_immunities: fire
cr: 1/2
traits:
  - name: Magic Resistance
    desc: The heron has advantage on saving throws against spells and other magical effects.
actions:
  - name: Multiattack
    desc: The heron makes two beak attacks.
  - name: Beak
    desc: "Melee Weapon Attack: +5 to hit, reach 10 ft., one target. Hit: 7 (1d8 + 3) piercing damage."
  - name: Cinders (Recharge 5-6)
    desc: Each creature in a 15-foot cone must make a DC 11 Dexterity saving throw, taking 7 (2d6) fire damage on a
      failed save, or half as much damage on a successful one.
"""
CRAWLER = """\
layout: BFRPG
name: Crypt Crawler
ac: 6 [13]
hit_dice: 3*
hp: 14
thaco: 17 [+3]
stats: ["3*", "14", "6 [13]", "17 [+3]"]
attack: 2 claws / 1 bite
damage: 1d3 claw, 1d6 + paralysis bite
speed: 40'
jds: [12, 13, 14, 15, 16]
moral: 8
traits:
  - name: Paralysis
    desc: Those that it bites must save vs. Paralysis or be paralyzed for 1d4 turns.
actions:
  - name: claws
    desc: D20 to hit
"""


def block(yaml):
    return f"```statblock\n{yaml}```\n"


def test_a_5e_block_arrives_as_rules():
    draft = one(f"# Herons\n\nThey wade in lava.\n\n{block(HERON)}")
    assert (stats(draft), draft.skipped) == (("Ash Heron", 14, 39, [("Beak", 5, "1d8+3")]), [])
    assert draft.keys["attacks"] == ["2 x beak +5 1d8+3 piercing, reach 10"]
    assert (draft.keys["level"], draft.keys["saves"], draft.keys["immune"]) == ("1/2", {"dex": 4}, ["fire"])
    assert (draft.keys["abilities"]["wis"], power(draft, "cinders")["recharge"]) == (13, 5)


@pytest.mark.parametrize(
    "note",
    [
        HERON,
        f"---\nstatblock: true\ntags: [bird]\n{HERON}---\nThey wade.\n" + block("creature: Ash Heron\n"),
        "---\nstatblock: inline\nname: Ash Heron\n---\n" + block(HERON.partition("\n")[2]),
        "".join(f"> {line}\n" for line in ["[!note]", *block(HERON).splitlines()]),
        block(HERON).replace("```", "~~~").replace("\n", "\r\n"),
        block(HERON.replace('"', "")),
        block(HERON.replace('"M', "\u201cM").replace('."', ".\u201d").replace("  ", "\u00a0\u00a0")),
        block(HERON.replace("  - ", "\t- ").replace("    ", "\t\t")),
        block(HERON.replace("hp: 39", '"HP": !!int "39"').replace("ac:", "image: [[heron.png]]\nAC:")),
        block(
            HERON.replace("  - dexterity: 4", "  Dexterity: 4").replace(
                "- perception: 3", "- {name: Perception, desc: +3}"
            )
        ),
        block(
            HERON.replace("7 (1d8 + 3)", "`dice:1d8+3|text(7)` (`1d8 + 3`)").replace("two beak", "two [[Bill|beak]]")
        ),
    ],
)
def test_every_way_to_write_it_gives_the_same_creature(note):
    assert one(note) == one(block(HERON))


def test_a_note_is_named_for_its_file():
    note = b"---\nac: 15\nhp: 21\nmodifier: 2\n---\nOur thief.\n"
    (draft,) = read_import([("vault/Isolde.md", note)]).drafts
    assert (stats(draft), draft.keys["initiative"]) == (("Isolde", 15, 21, []), 2)


def test_spell_lists():
    spells = (
        "spells:\n  - The heron is a 3rd-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 11).\n"
        "  - 1st level (4 slots): cure wounds, bless\n"
    )
    keys = one(block(HERON + spells)).keys
    assert (keys["slots"], keys["spells"]) == ([4], ["cure wounds", "bless"])


def test_the_basic_fantasy_layout():
    draft = one(block(CRAWLER))
    assert stats(draft) == ("Crypt Crawler", 6, 14, [("claw", 3, "1d3"), ("bite", 3, "1d6")])
    assert (draft.ruleset, draft.skipped, "abilities" in draft.keys) == ("revised1e", [], False)
    assert (draft.keys["saves"]["breath"], "paraly" in draft.keys["attacks"][1]) == (15, True)


def test_a_block_may_be_built_on_another():
    elder = "extends: Ash Heron\nname: Elder Heron\nhp: 60\n"
    elder += "actions-:\n  - name: Multiattack\ntraits+:\n  - [Sooty, It is.]\n"
    _, draft = drafts(block(HERON) + block(elder))
    assert (stats(draft)[1:3], draft.skipped) == ((14, 60), ["Sooty"])
    assert draft.keys["attacks"] == ["beak +5 1d8+3 piercing, reach 10"]
    alone = one(block(elder))
    assert (alone.missing, "all that it takes from Ash Heron" in alone.skipped) == (["ac"], True)


def test_a_bad_block_is_placed_and_does_not_stop_the_rest():
    read = report(block("name: Newt\nstats: [1, 2\nac: 3\n") + block("monster: Ogre\n") + block(HERON))
    assert [each.keys["name"] for each in read.drafts] == ["Ash Heron"]
    assert read.bad[0].startswith("paste, line 4: the YAML is broken")
    assert read.bad[1].startswith("paste, line 7: it only shows 'Ogre'")


def test_a_tag_builds_no_object():
    assert one(block("name: !!python/name:builtins.len Newt\nac: 010\nhp: 5\n")).keys == {
        "name": "Newt",
        "ac": 10,
        "hp": 5,
    }


@pytest.mark.parametrize(
    ("yaml", "message"),
    [
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)), "unpacks"),
        ("a: " + "[" * 100 + "]" * 100 + "\n", "nested"),
    ],
    ids=["aliases", "brackets"],
)
def test_aliases_and_nesting_are_limited(yaml, message):
    with pytest.raises(TooLargeError, match=message):
        report(block(yaml))


@pytest.mark.parametrize("yaml", ["", "just words\n", "&a [*a]\n", "? [a]\n: b\n", "a: " + "[" * 5000])
def test_yaml_that_is_no_creature_is_refused(yaml):
    with pytest.raises(InputError, match="paste, line"):
        report(block(yaml))


def test_a_huge_line_of_spaces_in_broken_yaml_is_refused_as_any_other():
    with pytest.raises(InputError, match="YAML is broken"):
        report(block("name: Newt\n" + " " * 200_000 + "x\n: [\n"))
