"""What release 0.1.0 stored still opens whole. That release wrote every file in `version-1`, so never edit them.

Each campaign waits for the damage die of the fighter's attack, in the third round of a fight on a map.
`EDITION-shown.json` is what that release's `campaign show --json` made of it.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from stored import hit_points, part_of, run

from rulewright import Campaign, quick_encounter, simulate
from rulewright.abilities.zones import Area
from rulewright.campaign import library, restoring
from rulewright.campaign.players import players_view
from rulewright.rulesets.dnd5e.rules.readying import Held
from support import EDITIONS

FILES = Path(__file__).with_name("version-1")
IMPORTED = {
    "dnd5e": ("Marsh Stalker", 14),
    "dnd35": ("Cairn Hound", 16),
    "shadowdark": ("Tomb Moth", 13),
    "heroic2e": ("Peat Walker", 17 - 5),
    "revised1e": ("Peat Walker", 20 - 5),
}
# From a die of 3. The fighters add 4, 3 and 2, the hound shrugs off 5, and plain steel cannot hurt a peat walker.
DAMAGE = {"dnd5e": 3 + 4, "dnd35": 3 + 3 - 5, "shadowdark": 3 + 2, "heroic2e": 0, "revised1e": 0}


@pytest.fixture(params=EDITIONS)
def rules(request, home):
    shutil.copytree(FILES / "dnd5e", home / "dnd5e")
    shutil.copy(FILES / "imported.sqlite", home)
    return request.param


@pytest.fixture
def file(rules, tmp_path):
    return shutil.copy(FILES / f"{rules}.rulewright", tmp_path)


@pytest.fixture(params=["file", "export"])
def stored(request, rules, home):
    if request.param == "file":
        return request.getfixturevalue("file")
    run("campaign", "import", FILES / f"{rules}.json")
    return next(home.glob("campaigns/*.rulewright"))


def test_it_holds_what_it_held_with_its_history_and_picture(rules, stored, tmp_path):
    text = (FILES / f"{rules}-shown.json").read_text("utf-8")
    shown = json.loads(text.replace(' memorised": ', ' memorized": ').replace("(599 rounds)", "(1 hour)"))
    del shown["revision"]
    now = json.dumps(run("campaign", "show", "--campaign", stored))
    # That release drew no zones.
    now = now.replace(', "    %% spirit guardians"', "").replace("zone: ", "").replace("%%", ". ").replace("% ", "  ")
    assert part_of(json.loads(now), shown) == shown

    old = json.loads((FILES / f"{rules}.json").read_text("utf-8"))
    run("campaign", "export", tmp_path / "again.json", "--campaign", stored)
    new = json.loads((tmp_path / "again.json").read_text("utf-8"))
    assert [(each["line"], [entry["text"] for entry in each["log"]]) for each in new["history"]] == [
        (each["line"], each["log"]) for each in old["history"]
    ]
    assert new["pictures"] == old["pictures"]


def test_the_waiting_attack_lands_and_the_game_goes_on(rules, stored):
    campaign, foe = Campaign(stored, seed=1), IMPORTED[rules][0]
    before = hit_points(campaign.reply(), foe)
    reply = campaign.send("3")
    while reply.question and reply.question.who.startswith("Fighter") and "ack" not in reply.question.text:
        reply = campaign.send("" if reply.question.options else "2")
    assert hit_points(reply, foe) == before - DAMAGE[rules]
    for line in ("dice auto all", "auto round", "auto round", "heal 999 party", "kill foes", "camp"):
        assert campaign.send(line).error is None, line
    run("campaign", "resume", 1, "--campaign", stored)
    assert campaign.send("auto round").error is None
    run("campaign", "start", "The hall", "--campaign", stored)
    assert foe in [creature.name for creature in campaign.reply().creatures]


def test_undo_goes_back_to_the_start_and_redo_to_the_question(file):
    campaign = Campaign(file)
    last, steps = campaign.reply(), 0
    while campaign.send("undo").error is None:
        steps += 1
    assert steps > 15
    assert campaign.reply().outcome == "camp"
    for _ in range(steps):
        assert campaign.send("redo").error is None
    assert campaign.reply() == last


def test_an_imported_creature_still_fights(rules):
    name, ac = IMPORTED[rules]
    fight = quick_encounter(rules=rules, party="fighter", foes=name)
    assert fight.built.entrants[-1].sheet.ac == ac
    assert simulate(fight, fights=20, seed=1, jobs=1).creatures[-1].damage_dealt > 0


def test_a_file_is_backed_up_before_it_is_migrated_and_that_backup_can_be_restored(file):
    before = Path(file).read_bytes()
    campaign = Campaign(file)
    asked = campaign.reply().question
    (copy,) = [each for each in restoring.choices(Path(file)) if each.backup.reason == "before an upgrade"]
    with closing(sqlite3.connect(copy.backup.path)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
    assert Path(file).read_bytes() != before
    campaign.send("undo")
    restoring.restore(Path(file), copy.backup)
    assert campaign.reply().question == asked


def test_once_migrated_it_needs_neither_the_imported_creatures_nor_the_users_spells(rules, stored, home):
    before = Campaign(stored).reply()
    shutil.rmtree(home / "dnd5e")
    (home / "imported.sqlite").unlink()
    campaign = Campaign(stored)
    assert (campaign.warnings, campaign.reply()) == ([], before)
    run("campaign", "start", "The hall", "--campaign", stored)
    assert IMPORTED[rules][0] in [creature.name for creature in campaign.reply().creatures]


def imported_with(rules, change):
    export = json.loads((FILES / f"{rules}.json").read_text("utf-8"))
    change(export["state"]["now"]["table"]["fight"])
    return Campaign(library.imported(json.dumps(export).encode(), "old.json"), seed=1)


def old_effect(name, **keys):
    plain = {"source": -1, "value": 0, "ends": "never", "clock": -1, "left": 1, "save": None, "bonuses": []}
    return {"name": name, **plain, "sustained": False, "magical": False, **keys}


def test_a_note_of_the_gms_is_secret():
    campaign = imported_with(
        "dnd35", lambda fight: fight["creatures"][0].update(effects=[*map(old_effect, ("cursed", "prone"))])
    )
    assert next(each for each in players_view(campaign).creatures if each.name.startswith("Fighter")).effects == [
        "prone"
    ]


def test_coins_that_were_only_a_load_join_the_purse():
    def enrich(fight):
        fight["creatures"][0]["keys"]["coins"] = 400
        fight["creatures"][0]["tallies"]["gold"] = 7

    assert imported_with("heroic2e", enrich).driver.fight.creatures[0].count("gold") == 407


def test_a_readied_attack_is_still_held():
    def ready(fight):
        fight["creatures"][1]["effects"].append(old_effect("readied", source=1))
        last = len(fight["creatures"])
        fight["creatures"][1]["tallies"] |= {"_readied sort": 1, "_readied aim": last, "_readied trigger": 1}

    fight = imported_with("dnd5e", ready).fight
    held = Held(fight.creatures[1])
    assert (held.sort, held.aim, held.trigger, held.subject) == (1, len(fight.creatures) - 1, 1, -1)
    assert "_readied sort" not in fight.creatures[1].tallies


def test_everyone_has_one_id_in_every_fight_and_no_other_has_it(file):
    state = Campaign(file).state
    creatures = [each for table in (state.now, *state.shelved) for each in table.table["fight"]["creatures"]]
    party = {
        (each["name"], each["id"])
        for each in (*creatures, *state.benched)
        if each["side"] == 0 and each["presence"] == "here"
    }
    foes = [each["id"] for each in creatures if each["side"] == 1]
    assert len(dict(party)) == len(party)
    assert len({*foes, *dict(party).values()}) == len(foes) + len(party)


def test_spirit_guardians_still_stand_around_the_cleric():
    fight = imported_with("dnd5e", lambda fight: None).fight
    guardians = fight.creatures[1].effect("spirit guardians")
    # Cast with a third-level slot, by a cleric 5 of Wisdom 18.
    assert [(name, plus) for name, _, _, plus in guardians.figures] == [("slot", 3), ("save dc", 8 + 3 + 4)]
    area = Area(guardians.numbers)
    assert (area.feet, area.follows) == (15, True)


def test_ongoing_damage_goes_on_while_its_condition_lasts():
    def afflict(fight):
        rogue, stalker = fight["creatures"][2], fight["creatures"][-1]
        tags = ["ongoing 2d6 acid", "also blinded"]
        stalker["keys"]["powers"] = [{"name": "slime", "save": "dc 13 con", "condition": "poisoned", "tags": tags}]
        names = ("poisoned", "blinded", f"_under {stalker['index']} 0", "_afflicted")
        rogue["effects"] = [old_effect(name, source=stalker["index"]) for name in names]

    fight = imported_with("dnd5e", afflict).fight
    rogue = fight.creatures[2]
    assert rogue.effect("ongoing acid damage").numbers == (2, 6, 0, 0)
    fight.remove_effect(rogue, "poisoned")
    assert [each.name for each in rogue.effects] == []


def test_a_drained_maximum_comes_back_with_a_long_rest():
    def drain(fight):
        fight["creatures"][2]["tallies"]["maximum hp drained"] = 4

    rogue = imported_with("dnd5e", drain).fight.creatures[2]
    lowered = rogue.effect("maximum lowered")
    assert (lowered.value, lowered.ends.value, rogue.count("maximum hp drained")) == (4, "rest", 0)
