import pytest

from campaigns import new_campaign
from rulewright.campaign.players import players_view
from rulewright.engine.counters import Audience, Reset, declaration, declare, outlasting, shown_to
from rulewright.engine.downtime import XP
from rulewright.rulesets import catalog

catalog.everything()
declare("breath held", Reset.SHORT_REST, Audience.PLAYERS)
COUNTS = {"xp": 1, "_lag": 1, "breath held": 1, "lost: sleep": 1, "looked for pit": 1, "grit": 1, "_mine": 1}


def test_a_name_is_declared_only_once():
    with pytest.raises(ValueError, match="declared twice"):
        declare(XP.name, Reset.NEVER, Audience.GM)


def test_a_member_of_a_family_is_declared_with_it():
    assert (declaration("lost: sleep").resets, declaration("lost: sleep").seen_by) == (
        Reset.LONG_REST,
        Audience.PLAYERS,
    )


@pytest.mark.parametrize(
    ("reset", "ended"),
    [
        (Reset.FIGHT, {"_lag", "looked for pit", "_mine"}),
        (Reset.SHORT_REST, {"breath held"}),
        (Reset.LONG_REST, {"breath held", "lost: sleep"}),
    ],
)
def test_each_ends_with_what_resets_it(reset, ended):
    assert COUNTS.keys() - outlasting(reset, COUNTS).keys() == ended


def test_each_is_shown_only_to_its_audience():
    assert COUNTS.keys() - shown_to(Audience.GM, COUNTS).keys() == {"_lag", "_mine"}
    campaign = new_campaign()
    campaign.fight.creatures[0].tallies = COUNTS
    assert COUNTS.keys() - players_view(campaign).creatures[0].tallies.keys() == {"_lag", "_mine", "looked for pit"}
