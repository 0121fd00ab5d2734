import pytest

from rulewright import InputError, Table, quick_encounter

NAMES = ("Vampire, Bat Form", "Dragon (Red, Young)", "Smoke and Mirrors", "Zombie, Ogre")


@pytest.fixture(autouse=True)
def own_creatures(home):
    (home / "dnd5e").mkdir(parents=True)
    text = "".join(f'[[creature]]\nname = "{name}"\nac = 10\nhp = 5\n' for name in NAMES)
    (home / "dnd5e" / "creatures.toml").write_text(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Vampire, Bat Form", ["Vampire, Bat Form"]),
        ("wolf, 2 vampire, bat forms and an orc", ["Wolf", "Vampire, Bat Form", "Vampire, Bat Form", "Orc"]),
        ("Dragon (Red, Young) x2, Smoke and Mirrors", [*["Dragon (Red, Young)"] * 2, "Smoke and Mirrors"]),
        ("1 zombie, 1 ogre", ["Zombie", "Ogre"]),
        ("zombie ogre", ["Zombie, Ogre"]),
    ],
)
def test_a_name_is_taken_as_the_bestiary_prints_it(text, names):
    assert [each.sheet.name for each in quick_encounter(party="guard", foes=text).built.entrants[1:]] == names


def test_one_that_could_be_two_creatures_is_refused_with_both_spellings():
    with pytest.raises(InputError, match="'zombie ogre' or '1 Zombie, 1 Ogre'"):
        quick_encounter(foes="Zombie, Ogre")


def test_fight_and_add_take_it_too():
    table = Table(quick_encounter(party="guard", foes=None), seed=1)
    table.send("fight Vampire, Bat Form at 60 ft, party surprised")
    reply = table.send("add Smoke and Mirrors, Vampire, Bat Form")
    assert [each.name for each in reply.creatures[1:]] == [NAMES[0], NAMES[2], f"{NAMES[0]} 1"]
