"""Seeded games of whatever comes to hand."""

import json
import random

import pytest

from random_play import GAMES, any_encounter, any_line
from rulewright import Table, simulate
from rulewright.engine.basic_commands import legal_commands
from rulewright.engine.creature import Status
from support import EDITIONS


@pytest.mark.parametrize("seed", GAMES)
@pytest.mark.parametrize("rules", EDITIONS)
def test_nothing_typed_breaks_a_fight(rules, seed):
    rng = random.Random(f"{rules} {seed}")
    table = Table(any_encounter(rules, rng), seed=seed)
    reply = table.reply()
    for _ in range(120):
        before, asked, line = table.fight.saved(), reply.question, any_line(table, reply, rng)
        reply = table.send(line)
        fight = table.fight
        assert all(c.hp <= c.max_hp + 20 or c.status is Status.DEAD for c in fight.creatures), line
        if not asked and reply.error:
            assert fight.saved() == before, line
        elif not asked and fight.saved() != before and before["active"] >= 0 and rng.random() < 0.1:
            table.send("undo")
            assert table.fight.saved() == before, line
            reply = table.reply()
    saved, loaded = table.fight.saved(), table.fight.copy()
    loaded.load(json.loads(json.dumps(saved)), [creature.own_sheet for creature in table.fight.creatures])
    assert loaded.saved() == saved


@pytest.mark.parametrize("seed", GAMES)
@pytest.mark.parametrize("rules", EDITIONS)
def test_every_command_on_offer_can_be_typed(rules, seed):
    rng = random.Random(f"{rules} {seed}")
    table = Table(any_encounter(rules, rng), seed=seed)
    for _ in range(40):
        reply = table.reply()
        legal = [command.words(table.fight) for command in legal_commands(table.fight)]
        line = "auto" if reply.question or not legal else rng.choice(legal)
        assert table.send(line).error is None, line


@pytest.mark.parametrize("seed", GAMES)
@pytest.mark.parametrize("rules", EDITIONS)
def test_any_mix_of_rules_can_be_simulated(rules, seed):
    forecast = simulate(any_encounter(rules, random.Random(f"{rules} {seed}")), fights=4, seed=seed, jobs=1)
    assert forecast.fights == 4
