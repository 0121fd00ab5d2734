"""Simulation against exact odds, under every switch of every ruleset.

Switches that fit together are tried together. RULEWRIGHT_THOROUGH=1 tries each one alone, and with more fights.
"""

import os

import pytest

from rulewright import InputError, dying_odds, simulate
from rulewright.lab.drivers.chain import Chain
from rulewright.rulesets import catalog
from rulewright.rulesets.assembly import on_offer
from support import EDITIONS, encounter, hero, orc

THOROUGH = bool(os.environ.get("RULEWRIGHT_THOROUGH"))
FIGHTS = 2000 if THOROUGH else 300
# Luck can grow for ever, so the duel is stopped: the hero wins only by dropping the foe in time.
TIME_LIMIT = {
    "id": "time-limit",
    "trigger": "end of round",
    "when": ["in the party", f"round {2 if THOROUGH else 1} or later"],
    "do": "flee",
}
HERO = hero(ac=10, hp=2, initiative=14, attacks=["blade +2 1d1 slashing 15-20"])
FOE = orc(ac=10, hp=2, attacks=["claw +2 2 slashing"])

# These add a d20 to every roll, so they are tried apart, under an initiative that has no ties to roll off.
GM_POOL = "heroic2e.luck.gm-pool"
WIDE = {"heroic2e": [GM_POOL], "dnd35": ["dnd35.variant.defense-roll", "dnd35.variant.defense-roll=round"]}
# These roll or attack again within one command, and together they have too many branches.
APART = ["house.fumbles", "house.last-stand", "house.riposte", "house.second-chance"]


def changes(rules):
    """Each switch, each way that it can go, as keywords for `Encounter.switch`."""
    for offer in on_offer(rules):
        rule = catalog.rules().get(offer.id)
        on = [*(rule.needs if rule else ())]
        if not offer.on:
            yield {"on": [*on, offer.id]}
        elif offer.kind == "option" or offer.id.endswith(("criticals", "morale")):
            yield {"off": [offer.id]}
        for value in offer.settings[1:]:
            yield {"on": [*on, f"{offer.id}={value}"]}


def switched(fight, change):
    try:
        return fight.switch(**change)
    except InputError:
        return None


def keeps_earlier_changes(before, after, change):
    now = after.built.rules.switches
    asked = {switch.text.partition("=")[0]: switch.on for switch in before.switches}
    mine = [*change.get("on", ()), *change.get("off", ())][-1].partition("=")[0]
    return mine not in asked and all((name in now) == on for name, on in asked.items() if name in catalog.rules())


def rulebooks(rules):
    plain = encounter(rules, HERO, FOE, rule=[TIME_LIMIT], off=[GM_POOL] * (rules == "heroic2e"))
    wide, found = WIDE.get(rules, []), []
    for change in changes(rules):
        if {*wide, *APART} & {*change.get("on", ()), *change.get("off", ())}:
            continue
        for at, fight in enumerate([] if THOROUGH else found):
            if (both := switched(fight, change)) and keeps_earlier_changes(fight, both, change):
                found[at] = both
                break
        else:
            # What another rule needs cannot be switched off alone.
            found += filter(None, [switched(plain, change)])
    return [
        plain,
        *found,
        *(plain.switch(["house.initiative.group", text]) for text in wide if THOROUGH or "=" not in text),
        *(plain.switch(["house.initiative.group", text]) for text in APART if THOROUGH or rules == "dnd5e"),
    ]


def agreement(estimate, exact):
    """How far off it is, in half-widths of its 95% interval."""
    edge = estimate.high if exact > estimate.value else estimate.low
    return abs(exact - estimate.value) / max(abs(edge - estimate.value), 1e-9)


@pytest.mark.parametrize("rules", EDITIONS)
def test_simulated_duels_agree_with_the_exact_odds_whose_chances_sum_to_one(rules):
    errors = {}
    for seed, fight in enumerate(rulebooks(rules)):
        chain = Chain(fight.setup())
        assert [sum(links.values()) for links in chain.links if links] == pytest.approx([1] * (len(chain.links) - 3))
        forecast = simulate(fight, fights=FIGHTS, seed=seed, jobs=1)
        errors[" ".join(fight.switched())] = agreement(forecast.win, chain.solve()[0])
    # One in twenty should miss its interval, and one in ten thousand by as much again.
    assert {name: error for name, error in errors.items() if error > 2} == {}
    assert sum(error <= 1 for error in errors.values()) >= 0.75 * len(errors)


@pytest.mark.parametrize("lender", EDITIONS)
@pytest.mark.parametrize("rules", EDITIONS)
def test_simulated_deaths_agree_with_the_exact_odds(rules, lender):
    fight = encounter(
        rules, hero(ac=10, current_hp=-1, abilities={"con": 10}), FOE, on=[f"{lender}.dying"], after_wipe="spared"
    )
    forecast = simulate(fight, fights=FIGHTS // 4, seed=1, jobs=1)
    assert agreement(forecast.any_death, 1 - float(dying_odds(fight).survives)) <= 2
