"""Light, danger and crawling."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

from rulewright.engine.creature import PARTY, Creature
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.ground import DARKNESS, SUNLIGHT
from rulewright.errors import InputError
from rulewright.rulesets.commands import OneOf, gm_command
from rulewright.rulesets.shadowdark.rules import events, light
from rulewright.rulesets.shadowdark.rules.crawling import CRAWLING, DANGER, DANGERS, crawl


def _from_one_to(most: int, number: int) -> int:
    if not 0 < number <= most:
        raise InputError(f"{number} is out of range. Give a number from 1 to {most}.")
    return number


@gm_command("douse", needs=light.Light.id)
def douse(fight: Fight, names: Sequence[Creature] = (), campfire: bool = False) -> None:
    """Put out their lights, the campfire, or else all that the party carries."""
    if campfire:
        light.douse_campfire(fight)
    bearers = [each for each in names or ([] if campfire else fight.side(PARTY)) if light.radius_of(each)]
    if not (bearers or campfire):
        raise InputError("no light is burning there. Name one who carries a light, or 'campfire'.")
    for creature in bearers:
        light.douse(fight, creature)


@gm_command("burn", needs=light.Light.id)
def burn(fight: Fight, minutes: int) -> None:
    """Take minutes off the lights that are burning."""
    light.burn(fight, _from_one_to(24 * 60, minutes))
    fight.emit(events.LIGHT_LEFT, fight.get(light.LIGHT_LEFT))


@gm_command("darkness", needs=light.Light.id)
def darkness(fight: Fight, setting: Literal["on", "off"]) -> None:
    """Say whether it is dark beyond the lights that are carried."""
    fight.set(DARKNESS, int(setting == "on"))
    fight.emit(events.DARKNESS_SET, setting == "on")


@gm_command("sunlight", needs=light.Light.id)
def sunlight(fight: Fight, setting: Literal["on", "off"]) -> None:
    """Say whether the sun shines on the fight, which vampires and the sunblind mind."""
    fight.set(SUNLIGHT, int(setting == "on"))
    fight.emit(events.SUNLIGHT_SET, setting == "on")


@gm_command("danger", needs=CRAWLING)
def danger(fight: Fight, level: Annotated[str, OneOf(DANGERS)]) -> None:
    """Set how often random encounters are checked for."""
    fight.set(DANGER, DANGERS[level])
    fight.emit(events.DANGER_SET, level)


@gm_command("crawl")
def crawl_(fight: Fight, rounds: int = 1) -> None:
    """Run crawling rounds, up to the first random encounter."""
    if fight.outcome is not Outcome.CAMP:
        raise InputError("a fight is on. End it with 'camp' first.")
    crawl(fight, _from_one_to(100, rounds))
