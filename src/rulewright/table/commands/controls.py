"""What may be said even while a question waits, as it changes nothing in the fight or takes it all back."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.dice.rolling import roll
from rulewright.engine.basic_commands import legal_commands
from rulewright.engine.chooser import POLICIES
from rulewright.engine.counters import Audience, shown_to
from rulewright.engine.downtime import MINUTES
from rulewright.engine.effects import NOBODY
from rulewright.engine.movement import feet_left, speed_of
from rulewright.errors import InputError
from rulewright.files.phrases import one_of
from rulewright.rulesets import catalog
from rulewright.rulesets.camp import time_of_day
from rulewright.space.grid import Grid
from rulewright.table import drawing, views
from rulewright.table.driver import Driver, Leave
from rulewright.table.help import HELP
from rulewright.table.names import creatures_named
from rulewright.table.secrecy import split_effect
from rulewright.table.verbs import own_orders, own_rulings


def indices(driver: Driver, tokens: list[str]) -> list[int]:
    return [creature.index for creature in creatures_named(driver.fight, tokens or ["all"])]


def _help(driver: Driver, tokens: list[str]) -> None:
    own = [verb.usage for verbs in (own_orders(driver.fight), own_rulings(driver.fight)) for verb in verbs.values()]
    driver.say(*([*HELP.splitlines(), *(["Under these rules"] if own else []), *(f"  {usage}" for usage in own)]))


def _show(driver: Driver, tokens: list[str]) -> None:
    fight = driver.fight
    if tokens:
        for creature in creatures_named(fight, tokens):
            view = views.creature_view(fight, creature)
            driver.say(f"{creature.name}: {', '.join([view.health, *view.effects])}")
            driver.say(*([f"  {line}" for line in views.stat_block(creature.sheet, fight.rules.descending)]))
        return
    tallies = shown_to(Audience.GM, fight.tallies)
    driver.say(*([f"It is {time_of_day(tallies.pop(MINUTES.name))}"] if MINUTES.name in tallies else []))
    driver.say(*([f"{name}: {count}" for name, count in tallies.items()]))
    driver.say(*([f"On record, {heading}: {text}" for heading, text in fight.rulings]))


def _map(driver: Driver, tokens: list[str]) -> None:
    """With a name, the squares that it can reach are starred."""
    fight, grid = driver.fight, driver.fight.space
    if not isinstance(grid, Grid):
        raise InputError("this fight is on open ground. Give the encounter a [map] to see one.")
    reachable = []
    for mover in creatures_named(fight, tokens) if tokens else []:
        feet = feet_left(fight, mover) if mover.index == fight.active else speed_of(mover)
        reachable += grid.reachable(fight, mover, feet)
    driver.say(*(drawing.draw(fight, reachable)))


def _dice(driver: Driver, tokens: list[str]) -> None:
    way = one_of(tokens[0] if tokens else "", ("real", "totals", "auto"), "a way to roll")
    rollers = {*indices(driver, tokens[1:]), *([NOBODY] if tokens[1:] in ([], ["all"], ["foes"]) else [])}
    seating = driver.seating
    seating.real_dice = seating.real_dice - rollers if way == "auto" else seating.real_dice | rollers
    seating.totals = seating.totals | rollers if way == "totals" else seating.totals - rollers


def _conceal(driver: Driver, tokens: list[str], secret: bool) -> None:
    """`conceal ogre1` is for a creature, and `conceal poisoned on vet1` for an effect."""
    if effect := split_effect(driver.fight, tokens):
        if driver.waiting is not None and not driver.waiting.is_step:
            raise InputError("a question is waiting. Answer it, or undo the command that asked it.")
        driver.leave = Leave()
        driver.start(("secret", *effect, secret))
    elif secret:
        driver.seating.concealed.update(indices(driver, tokens))
    else:
        driver.seating.concealed.difference_update(indices(driver, tokens))
        driver.seating.seen.update(indices(driver, tokens))


def _policy(driver: Driver, tokens: list[str]) -> None:
    if len(tokens) < 3:
        raise InputError("a policy needs a name, a decision and an answer, as in 'policy vet1 parry always'.")
    topic, policy = one_of(tokens[-2], catalog.decisions(), "a decision"), one_of(tokens[-1], POLICIES, "a policy")
    driver.seating.policies.update({(index, topic): policy for index in indices(driver, tokens[:-2])})


ASIDES: dict[str, Callable[[Driver, list[str]], None]] = {
    "undo": lambda driver, tokens: driver.undo(),
    "redo": lambda driver, tokens: driver.redo(),
    "help": _help,
    "options": lambda driver, tokens: driver.say(*(c.words(driver.fight) for c in legal_commands(driver.fight))),
    "roll": lambda driver, tokens: driver.say(str(roll(" ".join(tokens) or "d20", driver.dice.random))),
    "show": _show,
    "map": _map,
    "dice": _dice,
    "policy": _policy,
    "conceal": lambda driver, tokens: _conceal(driver, tokens, True),
    "reveal": lambda driver, tokens: _conceal(driver, tokens, False),
    "manual": lambda driver, tokens: driver.seating.automatic.difference_update(indices(driver, tokens)),
}
