"""The GM's commands that change who is in the fight, and their figures."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from rulewright.engine.counters import Audience, shown_to
from rulewright.engine.creature import FOES, PARTY, SCORE_CHANGES, Creature, Presence, Status
from rulewright.engine.damage import bring_to, heal
from rulewright.engine.downtime import BANKING, GOLD, LUCK, XP
from rulewright.engine.effects import NOBODY, SURPRISED, load_effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.sheet import ABILITIES, Imposed
from rulewright.errors import InputError, suggest
from rulewright.files.encounter import entrants_for
from rulewright.files.roster import member_from
from rulewright.files.sheet_changes import give_starting_xp, present_keys, refit
from rulewright.files.toml import Place
from rulewright.rulesets import catalog
from rulewright.rulesets.builder import Keys
from rulewright.table import events
from rulewright.table.commands.actions import words_of
from rulewright.table.names import creatures_named, take_creature

NO_HIT_POINTS = "hit points not given"
"""The trait of a creature that only counts its damage, until the GM fells it."""
_UNFELLED = 100_000
_OF_THE_SHEET = {"ac": "ac", "max hp": "hp", "speed": "speed", "level": "level", "morale": "morale"}


def _others(fight: Fight, creature: Creature | None = None) -> list[str]:
    return [c.name for c in fight.creatures if c is not creature and c.presence is not Presence.REMOVED]


def edit(fight: Fight, creature: Creature, keys: Keys) -> None:
    if keys.get("hp") != str(_UNFELLED) and NO_HIT_POINTS in keys.get("traits", ()):
        keys = {**keys, "traits": [trait for trait in keys["traits"] if trait != NO_HIT_POINTS]}
    refit(fight, creature, {"character": creature.sheet.character, **keys})
    name = creature.own_sheet.name
    if name != creature.name:
        if name.lower() in map(str.lower, _others(fight, creature)):
            raise InputError(f"someone here is called {name} already. Give another name.")
        fight.emit(events.RENAMED, creature, name)
        creature.name = name


def _set_figure(fight: Fight, creature: Creature, what: str, value: int) -> None:
    keys = present_keys(creature)
    if what in ABILITIES:
        keys["abilities"] = {**keys.get("abilities", {}), what: value}
    else:
        # Only one of two ways to give a figure may stand.
        keys.pop({"ac": "old_ac", "speed": "move"}.get(what, ""), None)
        keys[_OF_THE_SHEET[what]] = value
    if what == "ac" and catalog.ruleset(keys["rules"]).conventions.descending != fight.rules.descending:
        keys["ac"] = 20 - value
    edit(fight, creature, keys)


def _set_hp(fight: Fight, creature: Creature, value: int) -> None:
    wounds = fight.rules.wounds
    if NO_HIT_POINTS in creature.sheet.traits and value > 0:
        _set_figure(fight, creature, "max hp", value + creature.max_hp - creature.hp)
    elif value > creature.hp:
        creature.max_hp = max(creature.max_hp, value)
        heal(fight, creature, value - creature.hp)
    else:
        wounds.lose(creature, creature.hp - value)
        bring_to(fight, creature, wounds.vitality(creature))


def _set_gms(fight: Fight, what: str, value: int) -> None:
    known = list(shown_to(Audience.GM, fight.tallies))
    tally = next((name for name in known if name.lower() == what), None)
    if tally is None:
        raise InputError(f"the GM has no '{what}' to set. {suggest(what, known) if known else 'Name a creature.'}")
    fight.set_count(tally, max(0, value))
    fight.emit(events.GM_COUNTER_SET, tally, value)


def _set(fight: Fight, tokens: list[str]) -> None:
    value = words_of(fight, tokens[-1:], "set vet1 luck 2").number()
    if tokens[0] == "gm":
        _set_gms(fight, " ".join(tokens[1:-1]).removesuffix(" to"), value)
        return
    creature, rest = take_creature(fight, tokens[:-1])
    what = " ".join(rest).removesuffix(" to")
    if what == "height":
        creature.height = value
        fight.space.put(fight, creature, creature.place)
    elif what == "hp":
        _set_hp(fight, creature, value)
    elif what == "temp hp":
        creature.temp_hp = max(0, value)
    elif what in _OF_THE_SHEET or what in ABILITIES:
        _set_figure(fight, creature, what, value)
    else:
        scores = [change.key for change in SCORE_CHANGES.values()]
        known = ["hp", "temp hp", "height", *_OF_THE_SHEET, LUCK.key, XP.key, GOLD.key, *scores]
        known += [*(tally.name for tally in creature.sheet.tallies), *shown_to(Audience.GM, creature.tallies)]
        tally = next((name for name in known if name.lower().replace(",", "") == what), None)
        if tally is None:
            raise InputError(f"{creature.name} has no '{what}' to set. {suggest(what, known)}")
        creature.set_count(tally, value if tally in scores else max(0, value))
        fight.rescore(creature)
    fight.emit(events.STAT_SET, creature, what, creature.hp if what == "hp" else value)


def _rename(fight: Fight, tokens: list[str]) -> None:
    lowered = [token.lower() for token in tokens]
    if "to" not in lowered[1:-1]:
        raise InputError("the new name is missing. Write it as in 'rename ogre1 to Grog'.")
    at = lowered.index("to", 1)
    creature = take_creature(fight, lowered[:at])[0]
    edit(fight, creature, {**present_keys(creature), "name": " ".join(tokens[at + 1 :])})


def _side(fight: Fight, text: str) -> tuple[int, str]:
    """Takes `to party` off the end."""
    side = PARTY if re.search(r" (to )?(the )?party$", text, re.I) else FOES
    if side == FOES and fight.outcome is Outcome.CAMP:
        raise InputError("no fight is on. Begin one with 'fight', or add 'to party'.")
    return side, re.sub(r" (to )?(the )?(party|foes)$", "", text, flags=re.I)


def _add(fight: Fight, tokens: list[str]) -> None:
    unaware = tokens[-1:] == ["unaware"]
    side, text = _side(fight, " ".join(tokens[: len(tokens) - unaware]))
    words = words_of(fight, text.split(), "add CREATURES")
    for entrant in words.newcomers(side):
        entrant.effects = (*entrant.effects, *([Imposed(SURPRISED)] if unaware else []))
        creature = words.admit(entrant)
        if side == PARTY and fight.get(BANKING):
            give_starting_xp(creature)


def join(fight: Fight, side: int, keys: Keys) -> None:
    """With no AC it has that of the unarmoured, and with no hit points it only counts its damage."""
    keys = dict(keys)
    place = Place(str(keys.get("name") or "the new creature"))
    if not keys.keys() & {"creature", "class", "stat_line", "hit_dice"}:
        if not keys.keys() & {"ac", "old_ac"}:
            keys["ac"] = 10
        if "hp" not in keys:
            keys |= {"hp": _UNFELLED, "traits": [*keys.get("traits", ()), NO_HIT_POINTS]}
    members = [(side, member_from(keys, fight.rules.name, place))]
    for entrant in entrants_for(members, fight.rules, _others(fight)):
        creature = words_of(fight, [], "new").admit(entrant)
        if side == PARTY:
            give_starting_xp(creature)


def _new(fight: Fight, tokens: list[str]) -> None:
    side, text = _side(fight, " ".join(tokens))
    figures = re.compile(r",? (ac|hp) (-?\d{1,6})\b", re.I | re.A)
    name = figures.sub("", f" {text}").strip(" ,")
    if not name:
        raise InputError("the name is missing. Write it as in 'new Bandit chief ac 15 hp 40'; the figures may wait.")
    join(fight, side, {"name": name, **{key.lower(): int(value) for key, value in figures.findall(text)}})


def recall(fight: Fight, saved: dict[str, Any]) -> None:
    """Brings back one of the party that has sat out, as it was."""
    join(fight, PARTY, {**saved["keys"], "name": saved["name"]})
    creature = fight.creatures[-1]
    creature.id = saved.get("id", creature.id)
    creature.max_hp, creature.hp, creature.temp_hp = saved["max_hp"], saved["hp"], saved["temp_hp"]
    creature.status, creature.tallies, creature.timing = Status(saved["status"]), dict(saved["tallies"]), True
    effects = [load_effect(effect) for effect in saved["effects"]]
    for effect in effects:
        effect.source, effect.clock = (
            NOBODY if at == NOBODY else creature.index for at in (effect.source, effect.clock)
        )
    fight.set_effects(creature, effects)


def _remove(fight: Fight, tokens: list[str]) -> None:
    for creature in creatures_named(fight, tokens):
        fight.leave(creature, Presence.REMOVED)
        fight.emit(events.REMOVED, creature)


EDITS: dict[str, Callable[[Fight, list[str]], None]] = {
    "set": _set,
    "rename": _rename,
    "add": _add,
    "new": _new,
    "remove": _remove,
}
