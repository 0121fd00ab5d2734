"""One declaration of a command feeds the parser, help, completion and forms."""

from collections.abc import Sequence
from typing import Annotated, Literal

import pytest

from logs import check_roll
from rulewright import InputError
from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.rulesets.commands import After, Dice, Scope, gm_command
from rulewright.table.completion import completions
from rulewright.table.parser import line_for, read_arguments
from rulewright.table.verbs import find_verb, listed_verbs
from support import EDITIONS, Game, hero, orc


@gm_command("pelt")
def pelt(
    fight: Fight,
    names: Sequence[Creature],
    amount: Dice,
    feet: int = 30,
    missile: Literal["stone", "rotten egg"] = "stone",
    thrower: Annotated[Creature | None, After("by")] = None,
    from_cover: bool = False,
) -> None:
    """Throw things."""


@pytest.fixture(scope="module")
def fight():
    return Game(foes=orc(count=2)).fight


def test_the_usage_follows_from_the_signature():
    assert pelt.usage == "pelt NAMES AMOUNT [FEET] [stone|rotten egg] [by THROWER] [from cover]"


@pytest.mark.parametrize(
    "text",
    [
        "orc 2 1d4 10 rotten egg by hero from cover",
        "1d4 from cover, at Orc 2, 10 ft, with rotten egg by Hero",
        line_for(
            pelt,
            {
                "names": ["orc2"],
                "amount": "1d4",
                "feet": 10,
                "missile": "rotten egg",
                "thrower": "hero",
                "from_cover": True,
            },
        ).removeprefix("pelt"),
    ],
)
def test_arguments_are_read_by_their_types_in_any_order(fight, text):
    values = read_arguments(pelt, text, fight)
    assert [each.name for each in (*values["names"], values["thrower"])] == ["Orc 2", "Hero"]
    assert (str(values["amount"][0]), values["feet"], values["missile"]) == ("1d4", 10, "rotten egg")
    assert values["from_cover"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("orcs", "AMOUNT is missing"),
        ("1d4", "NAMES is missing"),
        ("orcs 1d4 by hero twice", "'twice' is not understood"),
    ],
)
def test_a_missing_or_stray_word_is_refused_with_the_usage(fight, text, error):
    with pytest.raises(InputError, match=f"{error}.*pelt NAMES AMOUNT"):
        read_arguments(pelt, text, fight)


def test_a_form_cannot_give_an_argument_that_there_is_not():
    with pytest.raises(InputError, match="Did you mean 'feet'"):
        line_for(pelt, {"feat": 5})


@pytest.mark.parametrize("rules", EDITIONS)
def test_every_command_has_a_short_summary_and_is_in_the_help_and_the_completions(rules):
    game = Game(rules).turn_to("hero")
    shown = game.do("help").text
    for verb in (verb for scope in Scope for verb in listed_verbs(game.fight.rules, scope)):
        assert 0 < len(verb.summary) <= 80, verb.name
        assert verb.usage in shown
        assert verb.summary in game.do(f"help {verb.name}").text
        assert find_verb(game.fight, verb.scope, verb.name) == (verb, "")
        start = verb.name.split()[0]
        assert any(line.startswith(start) for line in completions(game.fight, start[:-1])), verb.name


def test_help_on_a_word_lists_the_commands_that_mention_it():
    game = Game().turn_to("hero")
    assert all(each in game.do("help advantage").text for each in ("check NAMES", "save NAMES", "assist ALLY"))
    assert "no command 'atack'" in game.refusal("help atack")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("attack o", "attack orc "),
        ("attack orc ", "attack orc with "),
        ("attack orc with ", "attack orc with blade "),
        ("effect pro", "effect prone "),
        ("check hero ste", "check hero stealth "),
        ("dice ", "dice totals "),
        ("orc att", "orc attack "),
    ],
)
def test_completion_offers_what_the_next_argument_takes(line, offered):
    assert offered in completions(Game(party=hero(initiative=50)).fight, line)


@pytest.mark.parametrize("rules", EDITIONS)
@pytest.mark.parametrize(
    "words", ["spot str 12 +2", "spot str +2 12", "Spot, strength, DC 12, +2 rope", "spot str +2 rope dc 12"]
)
def test_every_edition_takes_the_same_spellings_of_a_check(rules, words):
    log = Game(rules, hero(name="Spot"), foes=[]).do(f"check {words}", 5)
    (roll,) = log.all(check_roll(actor="Spot"))
    assert 2 in dict(roll["modifiers"]).values()
    assert roll["dc"] == 12 or rules == "revised1e"


def test_a_creature_may_have_the_name_of_a_skill():
    assert check_roll(actor="Spot", name="listen") in Game("dnd35", hero(name="Spot"), foes=[]).do(
        "check spot listen 9", 5
    )


@pytest.mark.parametrize("rules", ["dnd5e", "shadowdark", "heroic2e"])
def test_every_edition_with_contests_takes_the_same_spelling(rules):
    game = Game(rules)
    game.do("dice auto all")
    assert any(
        entry.fields.get("actor") in ("Hero", "Orc") for entry in game.do("contest hero str against orc dex").entries
    )


def test_xp_that_is_enough_for_a_level_says_so_once():
    game = Game("dnd5e", hero(**{"class": "fighter", "level": 1}), [])
    assert ["level 2" in game.do(f"xp {points}").text for points in (299, 1, 1)] == [False, True, False]


def test_a_rest_says_nothing_of_healing_to_the_unhurt():
    assert "regains" not in Game("dnd35", hero(), []).do("rest").text
