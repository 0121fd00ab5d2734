import pytest
from pasting import drafts, one, report, stats

BODY = """\
## Dune Rider
*Medium humanoid, neutral*
___
- **Armor Class** 13 (hide)
- **Hit Points** 16 (3d8 + 3)
- **Speed** 30 ft.
___
|STR|DEX|CON|INT|WIS|CHA|
|:---:|:---:|:---:|:---:|:---:|:---:|
|12 (+1)|15 (+2)|12 (+1)|9 (-1)|10 (+0)|8 (-1)|
___
- **Damage Resistances** fire
- **Challenge** 1/2 (100 XP)
___
***Sand Step.*** It leaves no tracks, and has advantage on checks to hide in sand.
### Actions
***Multiattack.*** The rider makes two longsword attacks.
***Longsword.*** *Melee Weapon Attack:* +3 to hit, reach 5 ft., one target. *Hit:* 5 (1d8 + 1) slashing damage.
"""
LEGACY = "___\n" + "".join(f"> {line}\n" for line in BODY.splitlines())
V3 = "{{monster,frame\n" + BODY.replace("- **", "**").replace("** ", "** :: ", 5) + "}}\n"


@pytest.mark.parametrize(
    "text",
    [
        *(LEGACY, V3, BODY, LEGACY.replace("\n", "\n\n")),
        *(V3.replace("two longsword", "two long-\nsword"), V3.replace("humanoid", "hu-\nmanoid")),
    ],
    ids=["legacy", "v3", "plain", "double-spaced", "broken word", "broken type"],
)
def test_each_layout_gives_the_same_creature(text):
    draft = one(text)
    assert stats(draft) == ("Dune Rider", 13, 16, [("Longsword", 3, "1d8+1")])
    assert (draft.keys["attacks"], draft.keys["resist"]) == (["2 x longsword +3 1d8+1 slashing"], ["fire"])
    assert (draft.keys["abilities"]["dex"], draft.keys["level"]) == (15, "1/2")
    assert draft == one(BODY)


def test_a_brew_gives_its_blocks_and_none_of_its_story():
    brew = f"# The Dunes\n\n**Heat.** It is hot.\n\n{LEGACY}\n**Lore.** Old.\n\\page\n{V3.replace('Rider', 'Scout')}"
    rider, scout = drafts(brew)
    assert (rider, scout.keys["name"]) == (one(BODY), "Dune Scout")


def test_a_block_with_no_heading_is_named_and_the_rest_are_read():
    read = report(V3.replace("## Dune Rider\n", "") + V3)
    assert (len(read.drafts), "has no name" in read.bad[0]) == (1, True)
