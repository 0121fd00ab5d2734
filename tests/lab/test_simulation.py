from dataclasses import replace

import pytest

from rulewright import InputError, compare, simulate
from rulewright.lab import batches, intervals
from rulewright.lab.drivers.trials import Trials
from rulewright.wording import entries, lines
from support import encounter, hero, orc


def brawl():
    return encounter(party=hero(count=3), foes=orc(count=3))


def test_the_result_does_not_depend_on_the_number_of_workers(monkeypatch):
    monkeypatch.setattr(batches, "_WORTH_WORKERS_SECONDS", 0)
    monkeypatch.setattr(batches, "_BATCH_SECONDS", 0.001)
    one, three = (replace(simulate(brawl(), fights=300, seed=5, jobs=jobs), seconds=0) for jobs in (1, 3))
    assert one == three


def test_a_later_fight_starts_from_fresh_creatures():
    setup = encounter(party=hero(count=2), foes={"creature": "ogre", "count": 2}).setup()
    used, fresh, logs = Trials(setup, 1), [], []
    for number in range(30):
        logs.append([])
        used.run(number, logs[-1])
    Trials(setup, 1).run(29, fresh)
    assert entries(logs[-1]) == entries(fresh)
    assert any("4d8" in line and "+4" in line for log in logs for line in lines(entries(log)))


def test_the_log_changes_no_roll():
    setup = brawl().setup()
    assert all(Trials(setup, 1).run(n).saved() == Trials(setup, 1).run(n, []).saved() for n in range(20))


def test_the_outcomes_add_up():
    forecast = simulate(brawl(), fights=200, seed=1, jobs=1)
    assert forecast.win.value + forecast.wipe.value + forecast.draw.value == pytest.approx(1)
    assert sum(forecast.round_counts.values()) == 200
    assert all(creature.death <= creature.drop for creature in forecast.creatures)


def test_a_fight_that_nobody_can_win_is_a_counted_draw():
    forecast = simulate(encounter(party=hero(attacks=[]), foes=orc(attacks=[])), fights=5, seed=1, jobs=1)
    assert (forecast.fights, forecast.draw.value) == (5, 1)


def test_the_dying_are_played_out_after_a_wipe_if_they_are_spared():
    doomed = encounter(party=hero(hp=100, current_hp=1, attacks=[]), after_wipe="spared")
    forecast = simulate(doomed, fights=1500, seed=1, jobs=1)
    assert forecast.wipe.value == 1
    assert forecast.any_death.low < 1 - 0.595125 < forecast.any_death.high


def test_survivors_aid_the_dying():
    healer = hero(name="Healer", attacks=["blade +30 99"], hp=999, skills={"medicine": 20})
    forecast = simulate(encounter(party=[hero(current_hp=0), healer], foes=orc(hp=1)), fights=300, seed=1, jobs=1)
    assert forecast.any_death.value < 0.03


def test_a_comparison_is_paired():
    change = compare(brawl(), brawl().switch(["dnd5e.bg3.high-ground"]), fights=200, seed=1, jobs=1).change
    assert change.win.value == change.rounds.value == 0
    assert change.win.within_noise
    assert change.win.high < 0.02


def test_a_real_change_stands_out_from_the_noise():
    fatal = brawl().switch(["shadowdark.dying", "shadowdark.base.mode.fatality"])
    result = compare(brawl(), fatal, fights=300, seed=1, jobs=1)
    assert result.change.any_death.low > 0
    assert result.change.any_death.value == pytest.approx(result.after.any_death.value - result.before.any_death.value)


def test_ctrl_c_keeps_the_fights_so_far():
    def interrupt(done, total):
        raise KeyboardInterrupt

    stopped = simulate(brawl(), fights=10**6, seed=1, jobs=1, progress=interrupt)
    assert stopped.interrupted
    assert stopped.win == simulate(brawl(), fights=stopped.fights, seed=1, jobs=1).win


def test_wilsons_interval():
    estimate = intervals.proportion(0, 100)
    assert (estimate.low, estimate.high) == (0, pytest.approx(1.96**2 / (100 + 1.96**2), abs=1e-5))


def test_any_whole_number_is_a_seed():
    assert simulate(brawl(), fights=2, seed=-(10**30), jobs=1).fights == 2


@pytest.mark.parametrize("keys", [{"fights": 0}, {"jobs": 0}, {"fights": 10**10}])
def test_bad_counts_are_refused(keys):
    with pytest.raises(InputError, match="out of range"):
        simulate(brawl(), **keys)
