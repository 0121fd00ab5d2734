"""The GM's commands for the time between fights."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import cast

from rulewright.engine.counters import Counter
from rulewright.engine.creature import FOES, PARTY, Presence
from rulewright.engine.downtime import EARNED, GOLD, MINUTES, XP
from rulewright.engine.effects import SURPRISED
from rulewright.engine.events import HAS_COUNT
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.setup import Entrant
from rulewright.engine.sheet import Imposed
from rulewright.errors import InputError
from rulewright.files.encounter import Encounter, entrants_for
from rulewright.files.loading import encounter_from, load_encounter
from rulewright.files.maps import lay_out
from rulewright.files.phrases import one_of
from rulewright.files.roster import Member, read_side, resolve
from rulewright.files.sheet_changes import may_level, next_level
from rulewright.files.toml import Place
from rulewright.rulesets import camp
from rulewright.table import events
from rulewright.table.commands.actions import words_of
from rulewright.table.names import creatures_named
from rulewright.table.verbs import own_rulings

_MINUTES_IN = {"minute": 1, "turn": 10, "hour": 60, "day": 24 * 60, "week": 7 * 24 * 60}
_LONGEST_WAIT = 400 * _MINUTES_IN["day"]


def _camp(fight: Fight, tokens: list[str]) -> None:
    camp.make_camp(fight)


def _wait(fight: Fight, tokens: list[str]) -> None:
    words = words_of(fight, [token.removesuffix("s") for token in tokens], "wait N minutes|turns|hours|days|weeks")
    minutes = words.number() * _MINUTES_IN[words.one_of(list(_MINUTES_IN))]
    if not 0 < minutes <= _LONGEST_WAIT:
        raise InputError("the clock moves on by 1 minute to 400 days at a time. Give a time in that range.")
    camp.wait(fight, minutes)
    fight.emit(events.TIME_OF_DAY, camp.time_of_day(fight.get(MINUTES)))


def _rest(fight: Fight, tokens: list[str]) -> None:
    words = words_of(fight, tokens, "rest [short] [NAMES]")
    short = words.flag("short")
    words.flag("long")
    manner = words.one_of(fight.rules.rest.manners, "")
    camp.rest(fight, words.creatures() if words.tokens else fight.side(PARTY), manner, short)


def _giving(tally: Counter) -> Callable[[Fight, list[str]], None]:
    def give(fight: Fight, tokens: list[str]) -> None:
        words = words_of(fight, tokens, f"{tally} N [NAMES]")
        amount = words.number()
        for creature in words.creatures() if words.tokens else fight.side(PARTY):
            if creature.get(tally) + amount < 0:
                raise InputError(f"{creature.name} has only {creature.get(tally)} {tally}. Take less.")
            creature.add(tally, amount)
            fight.emit(HAS_COUNT, creature, creature.get(tally), tally.name)

    return give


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
    fight.space = lay_out(file, encounter.place, fight.rules, [*stand_ins, *foes])
    fight.tallies.update(encounter.with_party(cast(Member, c.own_sheet.origin) for c in party).built.tallies)
    for entrant in foes if file.surprised == "foes" else []:
        entrant.effects = (*entrant.effects, Imposed(SURPRISED))
    camp.take_the_field(fight, foes, [each.place for each in stand_ins], party if file.surprised == "party" else [])


def _fight(fight: Fight, tokens: list[str]) -> None:
    """`fight 4 goblins at 60 ft, party surprised`, or `fight FILE` for that file's foes and scene."""
    if tokens and tokens[-1].lower().endswith(".toml"):
        encounter = load_encounter(" ".join(tokens))
    else:
        words = words_of(fight, tokens, "fight CREATURES [at FEET] [party|foes surprised]")
        surprised = words.one_of(["party surprised", "foes surprised"], "nobody").partition(" ")[0]
        distance = words.after("at")
        place = Place("fight")
        keys = {"rules": fight.rules.name, "surprised": surprised}
        keys["start"] = str(distance.number()) if distance.tokens else "engaged"
        entries = read_side(words.text(), place)
        members = [(FOES, member) for entry in entries for member in resolve(entry, place, fight.rules.name, Path())]
        encounter = replace(encounter_from(keys, place, Path()), members=tuple(members))
    engage(fight, encounter)


def _evening(fight: Fight, tokens: list[str]) -> None:
    """`evening without bob then milestone`: what the fights have earned, and then the ruleset's own awards."""
    if fight.outcome is not Outcome.CAMP:
        raise InputError("a fight is on. End it with 'camp' first.")
    first, *awards = (part.split() for part in " ".join(["evening", *tokens]).split(" then "))
    absent = creatures_named(fight, first[2:]) if first[1:2] == ["without"] else []
    if len(first) > 1 and not absent:
        raise InputError("write it as: evening [without NAMES] [then AWARD]")
    for creature in fight.side(PARTY):
        earned = creature.get(EARNED)
        creature.set(EARNED, 0)
        if creature in absent:
            creature.presence = Presence.REMOVED
            fight.emit(events.WAS_ABSENT, creature)
        elif earned:
            creature.add(XP, earned)
            fight.emit(events.GAINS_BANKED_XP, creature, earned)
    ways = {verb: ruling for verb, ruling in own_rulings(fight).items() if ruling.award}
    for verb, *rest in awards:
        if one_of(verb, [XP.name, *ways], "an award") == XP.name:
            DOWNTIME[XP.name](fight, rest)
        else:
            ways[verb].run(fight, words_of(fight, rest, ways[verb].usage))
    for creature in absent:
        creature.presence = Presence.HERE
    fight.emit(events.EVENING_OVER)
    for creature in filter(may_level, fight.side(PARTY)):
        fight.emit(events.MAY_LEVEL, creature, next_level(creature.own_sheet))


DOWNTIME: dict[str, Callable[[Fight, list[str]], None]] = {
    "camp": _camp,
    "wait": _wait,
    "rest": _rest,
    "xp": _giving(XP),
    "gold": _giving(GOLD),
    "fight": _fight,
    "evening": _evening,
}
