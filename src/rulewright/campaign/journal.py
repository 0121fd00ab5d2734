"""Keeps each character's items and notes with that character, though they are filed by name."""

from __future__ import annotations

from dataclasses import replace
from itertools import count

from rulewright.campaign.state import State, is_removed
from rulewright.engine.creature import PARTY, Presence
from rulewright.engine.fight import Fight


def follow_names(before: State, state: State, fight: Fight) -> State:
    """After a command: a page follows a rename, and one who has left gives up its name to a newcomer."""
    if before.real or state.real:
        return state
    known = {each["name"] for each in before.now.table["fight"]["creatures"] if _in_party(each)}
    for creature in fight.side(PARTY):
        if creature.name not in known:
            state = _free_name(state, fight, creature.name)
    names = {each["index"]: each["name"] for each in state.now.table["fight"]["creatures"] if _in_party(each)}
    for creature in fight.side(PARTY):
        state = _refile(state, names.get(creature.index, creature.name), creature.name)
    return state


def _in_party(creature: dict[str, object]) -> bool:
    return creature["side"] == PARTY and not is_removed(creature)


def _free_name(state: State, fight: Fight, name: str) -> State:
    removed = [c for c in fight.creatures if c.own_side == PARTY and c.presence is Presence.REMOVED and c.name == name]
    if not removed and all(each["name"] != name for each in state.benched):
        return state
    other = earlier_name(state, name)
    for creature in removed:
        creature.name = other
    benched = [{**each, "name": other} if each["name"] == name else each for each in state.benched]
    return _refile(replace(state, benched=benched), name, other)


def earlier_name(state: State, name: str) -> str:
    taken = {*state.journal, *(each["name"] for each in (*state.benched, *state.now.table["fight"]["creatures"]))}
    names = (f"{name} (earlier{f' {number}' * (number > 1)})" for number in count(1))
    return next(each for each in names if each not in taken)


def set_aside(state: State, name: str) -> State:
    """The page of an ally who has left for good."""
    return _refile(state, name, earlier_name(state, name))


def _refile(state: State, old: str, new: str) -> State:
    if old == new or old not in state.journal:
        return state
    return replace(state, journal={new if name == old else name: page for name, page in state.journal.items()})
