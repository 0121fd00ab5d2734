"""All of a campaign that a GM may see, for the command line and the HTTP API."""

from __future__ import annotations

from dataclasses import dataclass

from rulewright.campaign.campaign import Campaign
from rulewright.engine.downtime import MINUTES
from rulewright.files.saved_fight import Data
from rulewright.rulesets.camp import time_of_day
from rulewright.table.session import Reply, reply_of


@dataclass(frozen=True)
class Overview:
    name: str
    revision: int
    rules: Data
    time: str
    title: str
    """Of the fight that is on."""
    table: Reply
    journal: dict[str, Data]
    benched: list[str]
    unfinished: list[str]
    encounters: list[str]


def overview(campaign: Campaign) -> Overview:
    campaign.look()
    state = campaign.state
    return Overview(
        name=campaign.store.name,
        revision=campaign.revision,
        rules=state.house,
        time=time_of_day(campaign.fight.get(MINUTES)),
        title=state.now.title,
        table=reply_of(campaign.driver, []),
        journal=state.journal,
        benched=[each["name"] for each in state.benched],
        unfinished=[each.title for each in state.shelved],
        encounters=[each.name for each in campaign.store.encounters()],
    )
