"""Campaigns in the test's own data folder."""

from logs import Log
from rulewright import Campaign
from rulewright.campaign import fights, house_rules, library, party
from rulewright.campaign.store import Prepared
from rulewright.rulesets.names import take_creature
from support import hero, orc


def new_campaign(rules="dnd5e", members=None, on=(), example=False):
    path = library.free_path("Test")
    library.create(path, "Test", house_rules.switched(house_rules.named(rules), on), example=example)
    campaign = Campaign(path, seed=1)
    for keys in [] if example else members or [hero(initiative=50)]:
        party.add(campaign, keys)
    return campaign


def begin_fight(campaign, *foes, name="Ambush", **keys):
    return fights.start(campaign, Prepared(name, {"foes": list(foes) or [orc()], **keys}))


def reopened(campaign):
    campaign.close()
    return Campaign(campaign.store.path, seed=2)


def named(campaign, name):
    return take_creature(campaign.fight, name.lower().split())[0]


def play(campaign, *lines):
    """Gives the last line's log."""
    return [Log(campaign.run_line(line)) for line in lines][-1]
