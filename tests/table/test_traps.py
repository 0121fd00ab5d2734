import pytest

from campaigns import named, new_campaign, reopened
from rulewright import Table
from support import encounter, encounter_text, hero, orc

PIT = {"name": "pit", "at": 15, "notice": 30, "disarm": 10, "damage": "7"}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "pit.toml").write_text(encounter_text(foes=orc(initiative=-50), start=60, traps=[PIT]))
    return tmp_path / "pit.toml"


def test_a_files_traps_come_with_its_fight_and_stay_behind(file):
    table = Table(encounter(party=hero(hp=30), foes=[]), seed=1)
    for times, line in ((1, f"fight {file}"), (2, f"fight {file}"), (2, "fight 1 orc at 200 ft")):
        for each in (line, "force hero move 20 to orc", "kill foes", "camp"):
            assert table.send(each).error is None
        assert table.reply().creatures[0].hp == 30 - 7 * times


def test_a_campaign_stores_them(file):
    campaign = new_campaign()
    campaign.run_line(f"fight {file}")
    campaign = reopened(campaign)
    campaign.run_line("move 20 to orc")
    assert named(campaign, "hero").hp == 20 - 7


def test_a_trap_that_cannot_be_sprung_is_named():
    assert "pit" in encounter(traps=[PIT]).ignored()[0]
    assert "pit" in encounter(traps=[PIT], map={"rows": ["P..F"]}).ignored()[0]
