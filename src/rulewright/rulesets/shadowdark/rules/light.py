"""Lights, which share one timer, and the dark beyond them."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Counter, Reset, declare
from rulewright.engine.creature import PARTY, Creature, Presence, Status
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.downtime import REAL_TIME
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import DARKNESS, IN_DARKNESS, NOWHERE
from rulewright.engine.rule import Rule
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.actions import DOUBLE_NEAR, NEAR

REAL_CLOCK: Final = "shadowdark.light.real-clock"
BLITZ: Final = "shadowdark.base.mode.blitz"
TORCH: Final = "torch"
LANTERN: Final = "lantern"
SPELL: Final = "light"
RADIUS: Final = {TORCH: NEAR, LANTERN: DOUBLE_NEAR, SPELL: NEAR}
TORCHES: Final = declare("torches", Reset.BY_SHEET, Audience.PLAYERS)
OIL: Final = declare("oil", Reset.BY_SHEET, Audience.PLAYERS)
FUEL: Final = {TORCH: TORCHES, LANTERN: OIL}
_CAMPFIRE_TORCHES: Final = 3
SET_DOWN: Final = "light set down"
"""Its value is the place."""
SNUFFED: Final = "snuffed"
DARK_ADAPTED: Final = "dark-adapted"

LIGHT_LEFT: Final = declare("minutes of light", Reset.NEVER, Audience.GM)
CAMPFIRE_LEFT: Final = declare("minutes of campfire", Reset.NEVER, Audience.GM)
_CAMPFIRE_AT: Final = declare("campfire's place", Reset.FIGHT, Audience.NOBODY)

MINUTES_A_ROUND: Final = 6
"""With no clock, an hour's light is ten rounds."""
CAMPFIRE_MINUTES: Final = 8 * 60
SECOND_LIGHT: Final = Topic("second-light", "A light is burning. Share its timer, or put it out and restart?")


def runs_out_of(creature: Creature, supply: Counter) -> bool:
    """A supply that the sheet does not count never runs out."""
    return not creature.get(supply) and any([tally.name == supply.key for tally in creature.sheet.tallies])


def use_up(creature: Creature, supply: Counter) -> None:
    creature.set(supply, max(0, creature.get(supply) - 1))


def radius_of(creature: Creature) -> int:
    feet = 0
    for effect in creature.effects:
        feet = max(feet, RADIUS.get(effect.name, 0))
    return feet if creature.presence is Presence.HERE else 0


def holds_a_light(creature: Creature) -> bool:
    return (creature.has(TORCH) or creature.has(LANTERN)) and not creature.has(SET_DOWN)


def _bearers(fight: Fight) -> list[Creature]:
    return [creature for creature in fight.creatures if radius_of(creature)]


def _by_the_fire(fight: Fight, creature: Creature) -> bool:
    if not fight.get(CAMPFIRE_LEFT):
        return False
    # After a fight the fire has no place, and the whole camp is round it.
    at = fight.get(_CAMPFIRE_AT)
    return not at or fight.space.in_range(creature, at + NOWHERE, creature, NEAR)


def is_lit(fight: Fight, creature: Creature) -> bool:
    for bearer in _bearers(fight):
        down = bearer.effect(SET_DOWN)
        if fight.space.in_range(bearer, bearer.place if down is None else down.value, creature, radius_of(bearer)):
            return True
    return _by_the_fire(fight, creature)


def in_the_dark(fight: Fight, creature: Creature) -> bool:
    if not ((fight.tallies and fight.get(DARKNESS)) or (creature.effects and creature.has(IN_DARKNESS))):
        return False
    return not is_lit(fight, creature)


def is_dark_adapted(creature: Creature) -> bool:
    sheet = creature.sheet
    return DARK_ADAPTED in sheet.traits or (not sheet.character and sheet.kind not in ("", "humanoid"))


def is_benighted(fight: Fight, creature: Creature) -> bool:
    return in_the_dark(fight, creature) and not is_dark_adapted(creature)


def douse(fight: Fight, creature: Creature) -> None:
    for kind in RADIUS:
        if creature.has(kind):
            fight.remove_effect(creature, kind)
            fight.emit(events.LIGHT_GOES_OUT, creature, kind)


def douse_all(fight: Fight) -> None:
    for bearer in _bearers(fight):
        douse(fight, bearer)
    fight.set(LIGHT_LEFT, 0)


def light_up(fight: Fight, lighter: Creature, bearer: Creature, kind: str) -> None:
    advice = int(fight.get(LIGHT_LEFT) <= 2 * MINUTES_A_ROUND)
    if not _bearers(fight) or fight.choose(lighter, SECOND_LIGHT, ("share", "restart"), advice):
        douse_all(fight)
    fight.add_effect(bearer, Effect(kind))
    fight.emit(events.LIGHT_LIT, bearer, kind, fight.get(LIGHT_LEFT))


def build_campfire(fight: Fight, place: int) -> None:
    fight.set(CAMPFIRE_LEFT, CAMPFIRE_MINUTES)
    fight.set(_CAMPFIRE_AT, place - NOWHERE)


def douse_campfire(fight: Fight) -> None:
    fight.set(CAMPFIRE_LEFT, 0)
    fight.set(_CAMPFIRE_AT, 0)
    fight.emit(events.CAMPFIRE_GOES_OUT)


def _is_tended(fight: Fight) -> bool:
    alive = [c for c in fight.side(PARTY) if c.presence is Presence.HERE and c.status is not Status.DEAD]
    return any([_by_the_fire(fight, creature) for creature in alive])


def burn(fight: Fight, minutes: int) -> None:
    left = fight.get(LIGHT_LEFT)
    if left > minutes and _bearers(fight):
        fight.set(LIGHT_LEFT, left - minutes)
    elif left:
        douse_all(fight)
    left = fight.get(CAMPFIRE_LEFT)
    if left > minutes and _is_tended(fight):
        fight.set(CAMPFIRE_LEFT, left - minutes)
    elif left:
        douse_campfire(fight)


def burn_a_round(fight: Fight) -> None:
    burn(fight, 0 if REAL_CLOCK in fight.rules.switches or fight.get(REAL_TIME) else MINUTES_A_ROUND)


class LightUp(Command):
    def __init__(self, actor: int, kind: str) -> None:
        super().__init__(actor)
        self.kind = kind

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        fuel = FUEL[self.kind]
        return f"{creature.name} has no {fuel} left" if runs_out_of(creature, fuel) else ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        use_up(creature, FUEL[self.kind])
        fight.remove_effect(creature, SET_DOWN)
        light_up(fight, creature, creature, self.kind)

    def words(self, fight: Fight) -> str:
        return f"light {self.kind}"


class Torchbearer(Rule):
    """Only advice: one that counts its torches lights another when it is left in the dark."""

    def __init__(self, words: list[str]) -> None:
        pass

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if creature.get(FUEL[TORCH]) and Light.id in fight.rules.switches and is_benighted(fight, creature):
            return LightUp(creature.index, TORCH)
        return None


class Burning(Rule):
    def imposed(self, fight: Fight, creature: Creature) -> None:
        if not fight.get(LIGHT_LEFT):
            fight.set(LIGHT_LEFT, 30 if BLITZ in fight.rules.switches else 60)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        if not radius_of(creature):
            fight.remove_effect(creature, SET_DOWN)
        if not _bearers(fight):
            fight.set(LIGHT_LEFT, 0)

    def start_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, SET_DOWN)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, SET_DOWN)


class Snuffed(Rule):
    def imposed(self, fight: Fight, creature: Creature) -> None:
        fight.remove_effect(creature, SNUFFED)
        douse(fight, creature)


class Light(Rule):
    id: ClassVar[str] = "shadowdark.light"
    summary: ClassVar[str] = (
        "Lights last an hour, or 10 rounds. Outside them, all but the dark-adapted have disadvantage."
    )
    needs: ClassVar[tuple[str, ...]] = ("shadowdark.checks",)
    asks: ClassVar[tuple[Topic, ...]] = (SECOND_LIGHT,)

    def conditions(self) -> dict[str, Rule]:
        burning = Burning()
        return {TORCH: burning, LANTERN: burning, SPELL: burning, SNUFFED: Snuffed(), IN_DARKNESS: Rule()}

    def start_of_fight(self, fight: Fight, creature: Creature) -> None:
        # Each fight has its own ground, on which the fire is where the party starts.
        if fight.tallies and fight.get(CAMPFIRE_LEFT) and not fight.round and creature is fight.side(PARTY)[0]:
            fight.set(_CAMPFIRE_AT, creature.place - NOWHERE)

    def between_rounds(self, fight: Fight) -> None:
        if fight.tallies:
            burn_a_round(fight)

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if in_the_dark(fight, strike.roller) or in_the_dark(fight, strike.target):
            if not is_dark_adapted(strike.roller):
                strike.disadvantage("darkness")

    def before_check(self, fight: Fight, roll: Roll) -> None:
        # Nerve, endurance and initiative are no tasks, and need no light.
        if roll.kind == "check" and roll.ability != "con" and roll.skill not in ("morale", "initiative"):
            if is_benighted(fight, roll.roller):
                roll.disadvantage("darkness")


class BuildCampfire(Command):
    """The party pools its torches, the builder's first."""

    def _givers(self, fight: Fight, creature: Creature) -> list[Creature]:
        torches = FUEL[TORCH]
        if not creature.get(torches) and not runs_out_of(creature, torches):
            return [creature] * _CAMPFIRE_TORCHES
        party = sorted(fight.side(creature.side), key=lambda each: each is not creature)
        return [each for each in party for _ in range(each.get(torches))][:_CAMPFIRE_TORCHES]

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        have = len(self._givers(fight, creature))
        return f"a campfire takes {_CAMPFIRE_TORCHES} torches, and there are {have}" if have < _CAMPFIRE_TORCHES else ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        for giver in self._givers(fight, creature):
            use_up(giver, FUEL[TORCH])
        build_campfire(fight, creature.place)
        fight.emit(events.BUILDS_CAMPFIRE, creature)

    def words(self, fight: Fight) -> str:
        return "light campfire"
