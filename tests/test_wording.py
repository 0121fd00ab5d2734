"""The few tests of how events are worded. Other tests ask what happened, through `logs`."""

import ast
import re
from importlib import import_module

import pytest

from campaigns import begin_fight, new_campaign, play
from rulewright import wording
from rulewright.campaign.players import players_view
from rulewright.lab.drivers.trials import Trials
from support import ROOT, Game, encounter, hero, orc

MODULES = sorted(ROOT.glob("src/rulewright/**/events.py"))


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.parts[-3])
def test_each_wording_names_as_many_fields_as_its_event_has_and_some_rule_emits_it(path):
    module = import_module(".".join(path.relative_to(ROOT / "src").with_suffix("").parts))
    source = " ".join(each.read_text("utf-8") for each in ROOT.glob("src/rulewright/**/*.py") if each != path)
    used = set(re.findall(r"\w+", source))
    for node in (node for node in ast.parse(path.read_text("utf-8")).body if isinstance(node, ast.AnnAssign)):
        types = node.value.func.slice
        count = len(types.elts) if isinstance(types, ast.Tuple) else 1
        assert len(wording.field_names(getattr(module, node.target.id))) == count, node.target.id
        assert node.target.id in used


def test_an_attack_shows_every_die_and_modifier():
    game = Game(party=hero(modifiers=["+1 attack (blessing)"])).turn_to("hero")
    game.do("effect prone on orc")
    assert game.do("attack orc", 4, 20, 5, 6).text.splitlines() == [
        "Hero attacks Orc with blade: d20 20 (4 dropped; advantage: target prone)"
        " +5 +1 blessing = 26 against AC 15: hit",
        "  a critical hit",
        "  damage: 2d8 (5, 6) +3 = 14 slashing",
        "Orc takes 14 damage: 16/30 hp",
    ]


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("effect prone on orc", "Orc: prone"),
        ("effect prone on orc for 1 round", "Orc: prone for 1 round"),
        ("effect prone on orc for 2 rounds", "Orc: prone for 2 rounds"),
        ("kill orc", "Orc dies\nThe party wins"),
        ("rename orc to {actor}|[x]", "Orc is now called {actor}|[x]"),
    ],
)
def test_a_choice_a_plural_and_a_name_with_marks_in_it(line, text):
    assert Game().turn_to("hero").do(line).text == text


def test_the_players_log_has_no_number_of_a_foes_and_nothing_of_one_unseen():
    campaign = new_campaign()
    begin_fight(campaign, orc(count=3))
    campaign.driver.dice.script.extend([15, 4, 15, 2])
    play(campaign, "damage 5 orc1", "orc2 attack hero", "check orc2 stealth 12", "effect cursed on hero")
    campaign.driver.dice.script.clear()
    campaign.driver.dice.script.extend([15, 4])
    play(campaign, "hero attack orc2")
    log = players_view(campaign).log
    assert log[log.index("Hero's turn") + 1 :] == [
        "Orc attacks Hero: hit",
        "Hero takes 6 damage",
        "Hero attacks Orc: hit",
        "Orc takes damage",
    ]
    assert not any("Orc" in line for line in log[: log.index("Hero's turn")])


def test_a_secret_does_not_depend_on_what_anyone_is_called():
    game = Game("dnd5e", [hero(name="7"), hero(name="Ally")], on=["house.secret-death-saves"]).turn_to("ally")
    game.do("damage 20 @1")
    game.table.script.extend([5, 1])
    log = [entry for _ in range(6) for entry in game.table.send("next").events if entry.fields.get("actor") == "7"]
    assert [(entry.type, entry.secret) for entry in log[-3:]] == [
        ("check_rolled", True),
        ("dnd5e.death_save_failed", True),
        ("dies", False),
    ]


def test_a_simulation_keeps_no_log():
    fight = Trials(encounter().built, 1).run(0)
    assert fight.log is None
    assert fight.round > 0
