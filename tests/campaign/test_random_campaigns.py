"""Seeded evenings of whatever comes to hand, with the file opened afresh on the way."""

import random

import pytest

from campaigns import new_campaign, reopened
from random_play import GAMES, any_line
from rulewright.campaign import fights
from rulewright.campaign.players import players_view
from support import EDITIONS


@pytest.mark.parametrize("seed", GAMES)
@pytest.mark.parametrize("rules", EDITIONS)
def test_reopening_changes_nothing_and_undo_restores_exactly(rules, seed):
    rng = random.Random(f"{rules} {seed}")
    campaign = new_campaign(rules, example=True)
    for _ in range(60):
        if campaign.state.now.in_camp and not campaign.driver.waiting and campaign.fight.side(0):
            fights.start(campaign, rng.choice(campaign.store.encounters()))
        reply, head, before = campaign.reply(), campaign.store.head, campaign.store.state()
        line = any_line(campaign, reply, rng)
        after = campaign.send(line)
        players_view(campaign)
        if after.error:
            assert campaign.store.state() == before, line
        elif campaign.store.head > head and rng.random() < 0.15:
            campaign.run_line("undo")
            assert (campaign.store.state(), campaign.reply().creatures) == (before, reply.creatures), line
        elif rng.random() < 0.15:
            saved = campaign.fight.saved()
            campaign = reopened(campaign)
            assert (campaign.fight.saved(), campaign.reply().question) == (saved, after.question), line
