"""Odds from the middle of a fight at the table."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from rulewright.engine.chance import SeededChance
from rulewright.engine.creature import Presence, Status
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.setup import Setup
from rulewright.errors import InputError
from rulewright.files.roster import member_from
from rulewright.files.saved_fight import Data, FightLoader
from rulewright.files.toml import Place
from rulewright.lab.batches import Counts, Runner
from rulewright.lab.drivers.trials import Trials
from rulewright.lab.simulation import Forecast, counted, forecast_of, widest
from rulewright.tactics.automatic import Tactics


@dataclass(frozen=True)
class Situation:
    """`saved` is a fight as `Stage.save` gives it."""

    saved: Data
    folder: Path

    @cached_property
    def loader(self) -> FightLoader:
        return FightLoader(self.saved["scene"], self.saved["guests"], self.folder)

    @cached_property
    def fight(self) -> Fight:
        fight = self.loader.load(self.saved, SeededChance(0, 0), Tactics())
        for creature in fight.creatures:
            creature.dealt, creature.dropped = 0, creature.status is not Status.UP
        return fight

    def __getstate__(self) -> dict[str, object]:
        return {"saved": self.saved, "folder": self.folder}

    def count(self, seed: int, numbers: range) -> Counts:
        return counted([Trials(Setup(self.fight.rules, self.fight.space, [], {}), seed, self.fight)], numbers)


def odds_from(situation: Situation, runner: Runner) -> Forecast:
    """Tactics play everyone, and the rounds are those still to come, this one included."""
    fight = situation.fight
    if fight.outcome is not Outcome.UNDECIDED:
        raise InputError("no fight is under way. Start one first.")
    members = [
        (data["side"], member_from(data["keys"], fight.rules.name, Place(data["name"])))
        for data in situation.saved["creatures"]
    ]
    encounter = replace(situation.loader.encounter({}), members=tuple(members))
    found = forecast_of(encounter, runner.count(situation, widest), runner)
    pairs = zip(fight.creatures, found.creatures, strict=True)
    creatures = [replace(each, name=own.name) for own, each in pairs if own.presence is not Presence.REMOVED]
    return replace(found, creatures=creatures, notes=[])
