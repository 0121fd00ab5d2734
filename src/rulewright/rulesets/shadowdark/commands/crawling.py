"""Light, danger and crawling."""

from __future__ import annotations

from rulewright.engine.command import Command
from rulewright.engine.creature import PARTY, Creature, Presence
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.ground import DARKNESS
from rulewright.errors import InputError
from rulewright.rulesets.old_commands import Order, Ruling, Words
from rulewright.rulesets.shadowdark.rules import events, gear, light
from rulewright.rulesets.shadowdark.rules.crawling import DANGER, DANGERS, Crawling, crawl
from rulewright.rulesets.shadowdark.stat_line import band

_CAMPFIRE_TORCHES = 3


def _amount(words: Words, default: int | None, most: int) -> int:
    number = words.number(default)
    if not 0 < number <= most:
        raise InputError(f"{number} is out of range. Give a number from 1 to {most}.")
    return number


class BuildCampfire(Command):
    """The party pools its torches, the builder's first."""

    def _givers(self, fight: Fight, creature: Creature) -> list[Creature]:
        torches = light.FUEL[light.TORCH]
        if not creature.get(torches) and not light.runs_out_of(creature, torches):
            return [creature] * _CAMPFIRE_TORCHES
        party = sorted(fight.side(creature.side), key=lambda each: each is not creature)
        return [each for each in party for _ in range(each.get(torches))][:_CAMPFIRE_TORCHES]

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        have = len(self._givers(fight, creature))
        return f"a campfire takes {_CAMPFIRE_TORCHES} torches, and there are {have}" if have < _CAMPFIRE_TORCHES else ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        for giver in self._givers(fight, creature):
            light.use_up(giver, light.FUEL[light.TORCH])
        light.build_campfire(fight, creature.place)
        fight.emit(events.BUILDS_CAMPFIRE, creature)

    def words(self, fight: Fight) -> str:
        return "light campfire"


def _light(fight: Fight, creature: Creature, words: Words) -> Command:
    kind = words.one_of([light.TORCH, light.LANTERN, "campfire"], None if words.tokens else light.TORCH)
    return BuildCampfire(creature.index) if kind == "campfire" else light.Kindle(creature.index, kind)


def _douse(fight: Fight, words: Words) -> None:
    if words.flag("campfire"):
        light.douse_campfire(fight)
        return
    bearers = [each for each in (words.creatures() if words.tokens else fight.side(PARTY)) if light.radius_of(each)]
    if not bearers:
        raise InputError("no light is burning there. Name one who carries a light, or 'campfire'.")
    for creature in bearers:
        light.douse(fight, creature)


def _burn(fight: Fight, words: Words) -> None:
    light.burn(fight, _amount(words, None, 24 * 60))
    fight.emit(events.LIGHT_LEFT, fight.get(light.LIGHT_LEFT))


def _darkness(fight: Fight, words: Words) -> None:
    dark = words.one_of(["on", "off"]) == "on"
    fight.set(DARKNESS, int(dark))
    fight.emit(events.DARKNESS_SET, dark)


def _danger(fight: Fight, words: Words) -> None:
    danger = words.one_of(list(DANGERS))
    fight.set(DANGER, DANGERS[danger])
    fight.emit(events.DANGER_SET, danger)


def _crawl(fight: Fight, words: Words) -> None:
    if fight.outcome is not Outcome.CAMP:
        raise InputError("a fight is on. End it with 'camp' first.")
    crawl(fight, _amount(words, 1, 100))


def _ranges(fight: Fight, words: Words) -> None:
    one = words.creature()
    for other in fight.creatures:
        if other is not one and other.presence is Presence.HERE:
            feet = fight.space.distance(one, other)
            fight.emit(events.DISTANCE, other, band(feet), feet, light.in_the_dark(fight, other))


ORDERS = (
    Order("light [torch|lantern|campfire]", _light, light.Light.id),
    Order("stow", lambda fight, creature, words: gear.FreeHands(creature.index)),
    Order("unstow", lambda fight, creature, words: gear.TakeUp(creature.index)),
)
RULINGS = (
    Ruling("douse [NAMES|campfire]", _douse, light.Light.id),
    Ruling("burn MINUTES", _burn, light.Light.id),
    Ruling("darkness on|off", _darkness, light.Light.id),
    Ruling("danger safe|unsafe|risky|deadly", _danger, Crawling.id),
    Ruling("crawl [ROUNDS]", _crawl),
    Ruling("ranges NAME", _ranges),
)
