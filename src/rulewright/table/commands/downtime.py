"""The GM's commands for the time between fights."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from rulewright.abilities.reading.phrases import one_of
from rulewright.engine.counters import Counter
from rulewright.engine.creature import FOES, PARTY, Creature, Presence
from rulewright.engine.downtime import EARNED, MINUTES, XP, wear_off
from rulewright.engine.effects import SURPRISED
from rulewright.engine.events import HAS_COUNT
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Imposed
from rulewright.errors import InputError
from rulewright.files.encounter import Encounter
from rulewright.files.entrants import entrants_for
from rulewright.files.loading import encounter_from, load_encounter
from rulewright.files.maps import lay_out
from rulewright.files.roster import resolve
from rulewright.files.sheet_changes import may_level, next_level, party_members, roster
from rulewright.files.sides import read_side
from rulewright.files.toml import Place
from rulewright.rulesets import camp
from rulewright.rulesets.commands import (
    After,
    Mark,
    OneOf,
    Scope,
    Suggest,
    gm_command,
)
from rulewright.table import events, zones
from rulewright.table.commands.edits import bestiary_names
from rulewright.table.verbs import run_gm_command, verbs_of

_MINUTES_IN = {"minute": 1, "turn": 10, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
_UNITS = ("round", *_MINUTES_IN)
_MAX_WAIT = 400 * _MINUTES_IN["day"]


@gm_command("camp")
def make_camp(fight: Fight) -> None:
    """End the fight. Wounds, slots and XP carry over."""
    camp.make_camp(fight)


@gm_command("wait")
def wait(fight: Fight, count: int, unit: Annotated[str, OneOf([*(f"{each}s" for each in _UNITS), *_UNITS])]) -> None:
    """Move the clock on by rounds, minutes, turns, hours, days or weeks."""
    minutes, rounds = count * _MINUTES_IN.get(unit.removesuffix("s"), 0), 0
    if unit.startswith("round"):
        minutes, rounds = divmod(count, fight.rules.actions.rounds_a_minute)
    if count <= 0 or minutes > _MAX_WAIT:
        raise InputError("the clock moves on by 1 round to 400 days at a time. Give a time in that range.")
    camp.wait(fight, minutes)
    for creature in fight.creatures if rounds else ():
        wear_off(fight, creature, rounds)
    fight.emit(events.TIME_OF_DAY, camp.time_of_day(fight.get(MINUTES)))


@gm_command("rest")
def rest(
    fight: Fight,
    length: Literal["short", "long"] = "long",
    manner: Annotated[str, OneOf(lambda fight, actor: fight.rules.rest.manners)] = "",
    names: Sequence[Creature] = (),
) -> None:
    """Rest for the night, or for an hour."""
    camp.rest(fight, list(names) or fight.side(PARTY), manner, length == "short")


def _give(fight: Fight, counter: Counter, amount: int, names: Sequence[Creature]) -> None:
    for creature in names or roster(fight):
        if creature.get(counter) + amount < 0:
            raise InputError(f"{creature.name} has only {creature.get(counter)} {counter}. Take less.")
        creature.add(counter, amount)
        fight.emit(HAS_COUNT, creature, creature.get(counter), counter.name)


@gm_command("xp", award="XP for each")
def give_xp(fight: Fight, points: int, names: Sequence[Creature] = ()) -> None:
    """Give XP to each of them, or of the party."""
    short = [creature for creature in names or roster(fight) if not may_level(creature)]
    _give(fight, XP, points, names)
    for creature in filter(may_level, short):
        fight.emit(events.MAY_LEVEL, creature, next_level(creature.own_sheet))


def engage(fight: Fight, encounter: Encounter) -> None:
    """Begins a fight from camp, against that encounter's foes and on its ground."""
    if fight.outcome is not Outcome.CAMP:
        raise InputError("a fight is on. End it with 'camp', or bring more foes with 'add'.")
    encounter.require(FOES)
    file, party = encounter.file, fight.side(PARTY)
    if not party:
        raise InputError("there is nobody in the party. Add a character first.")
    members = [each for each in encounter.members if each[0] == FOES]
    scene = [rule for rule in encounter.built.rules.rules if not rule.id]
    fight.change_rules(fight.rules.with_scene(scene, encounter.scene_keys()))
    foes = entrants_for(members, fight.rules, [creature.name for creature in party], file.spend)
    stand_ins = [Entrant(creature.name, PARTY, creature.sheet, creature.hooks) for creature in party]
    zones.leave_behind(fight)
    fight.space = lay_out(file, encounter.place, fight.rules, [*stand_ins, *foes])
    fight.tallies.update(encounter.with_party(party_members(fight)).built.tallies)
    for entrant in foes if file.surprised == "foes" else []:
        entrant.effects = (*entrant.effects, Imposed(SURPRISED))
    camp.begin_from_camp(fight, foes, [each.place for each in stand_ins], party if file.surprised == "party" else [])


@gm_command("fight")
def begin_fight(
    fight: Fight,
    creatures: Annotated[str, Suggest(bestiary_names), Mark.AS_TYPED],
    feet: Annotated[int | None, After("at")] = None,
    party_surprised: bool = False,
    foes_surprised: bool = False,
) -> None:
    """Begin a fight: with creatures of the bestiary, or an encounter file's foes."""
    if creatures.lower().endswith(".toml"):
        engage(fight, load_encounter(creatures))
        return
    place = Place("fight")
    keys = {"rules": fight.rules.name, "start": "engaged" if feet is None else str(feet)}
    keys["surprised"] = "party" if party_surprised else "foes" if foes_surprised else "nobody"
    entries = read_side(creatures, place)
    members = [(FOES, member) for entry in entries for member in resolve(entry, place, fight.rules.name, Path())]
    engage(fight, replace(encounter_from(keys, place, Path()), members=tuple(members)))


@gm_command("evening")
def end_evening(
    fight: Fight,
    absent: Annotated[Sequence[Creature], After("without")] = (),
    awards: Annotated[str, After("then")] = "",
) -> None:
    """Give the fights' XP, and any awards: evening without wren then xp 100."""
    if fight.outcome is not Outcome.CAMP:
        raise InputError("a fight is on. End it with 'camp' first.")
    for creature in roster(fight):
        earned = creature.get(EARNED)
        creature.set(EARNED, 0)
        if creature in absent:
            creature.presence = Presence.REMOVED
            fight.emit(events.WAS_ABSENT, creature)
        elif earned:
            creature.add(XP, earned)
            fight.emit(events.GAINS_BANKED_XP, creature, earned)
    ways = [name for name, verb in verbs_of(fight.rules, Scope.GM).items() if verb.award]
    for award in filter(None, awards.split(" then ")):
        one_of(award.split()[0], ways, "an award")
        run_gm_command(fight, award)
    for creature in absent:
        creature.presence = Presence.HERE
    fight.emit(events.EVENING_OVER)
    for creature in filter(may_level, roster(fight)):
        fight.emit(events.MAY_LEVEL, creature, next_level(creature.own_sheet))
