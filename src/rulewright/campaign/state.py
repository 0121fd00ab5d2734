"""All that undo restores, as plain data, and the changes to it that no rule has a part in."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from rulewright.engine.counters import Reset, declaration
from rulewright.engine.creature import FOES, PARTY, Presence, Status
from rulewright.engine.effects import NOBODY, is_bookkeeping
from rulewright.engine.fight import Outcome
from rulewright.files.saved_fight import Data

CAMP = "Between fights"
_LASTING = ("id", "keys", "sheet", "max_hp", "hp", "temp_hp", "status")


@dataclass(frozen=True)
class SavedTable:
    """A table, as `save_table` gives it, with what the GM calls it."""

    table: Data
    title: str = CAMP
    picture: str = ""

    @property
    def in_camp(self) -> bool:
        return bool(self.table["fight"]["outcome"] == Outcome.CAMP.value)


@dataclass(frozen=True)
class State:
    house: Data
    """The keys of an encounter file that name its rules: `rules`, `with`, `without` and `rule`."""
    now: SavedTable
    shelved: list[SavedTable] = field(default_factory=list)
    """Fights that were unfinished when another began."""
    benched: list[Data] = field(default_factory=list)
    """Characters who sit out, and the dead."""
    journal: dict[str, Data] = field(default_factory=dict)
    """Each character's `items` and `notes`, by name; those of the whole party are under no name."""
    real: SavedTable | None = None
    """While a simulated fight is on the table: the game to go back to."""

    def saved(self) -> Data:
        # Not `asdict`, which would copy every sheet at every command.
        tables = {"now": vars(self.now), "real": self.real and vars(self.real)}
        return {**vars(self), **tables, "shelved": [vars(each) for each in self.shelved]}

    @classmethod
    def loaded(cls, saved: Data) -> State:
        real = SavedTable(**saved["real"]) if saved["real"] else None
        shelved = [SavedTable(**each) for each in saved["shelved"]]
        return cls(saved["house"], SavedTable(**saved["now"]), shelved, saved["benched"], saved["journal"], real)


def is_character(creature: Data) -> bool:
    return bool(creature["side"] == PARTY and creature["keys"].get("character"))


def is_removed(creature: Data) -> bool:
    return bool(creature["presence"] == Presence.REMOVED.value)


def _tallies(own: dict[str, Any], lasting: dict[str, Any]) -> dict[str, Any]:
    return {**{name: count for name, count in own.items() if declaration(name).resets is Reset.FIGHT}, **lasting}


def caught_up(shelved: SavedTable, camp: Data) -> tuple[SavedTable, list[Data]]:
    """A shelved fight with the party as it is now, and those of the party who have no part in it."""
    fight = shelved.table["fight"]
    party = {creature["name"]: creature for creature in camp["creatures"]}
    creatures = []
    for creature in fight["creatures"]:
        if creature["side"] == PARTY and not is_removed(creature):
            present = party.pop(creature["name"], None)
            if present is not None:
                tallies = _tallies(creature["tallies"], present["tallies"])
                creature = {**creature, **{name: present[name] for name in _LASTING}, "tallies": tallies}
                if present["status"] != Status.UP.value:
                    creature["ready"] = False
                creature["effects"] = _effects(creature, present)
            elif is_character(creature):
                # It is on the bench, where its later state is, so this copy must never go there.
                creature = {**creature, "presence": Presence.REMOVED.value, "side": FOES, "ready": False}
        creatures.append(creature)
    fight = {**fight, "creatures": creatures, "tallies": _tallies(fight["tallies"], camp["tallies"])}
    table = {**shelved.table, "fight": {**fight, "rulings": camp["rulings"], "next_id": camp["next_id"]}}
    return replace(shelved, table=table), list(party.values())


def _effects(then: Data, now: Data) -> list[Data]:
    """Those of the fight that still hold, and those since, which are on its own clock."""
    names = {effect["name"] for effect in now["effects"]}
    kept = [effect for effect in then["effects"] if effect["name"] in names or is_bookkeeping(effect["name"])]
    known = {effect["name"] for effect in kept}
    own = then["index"]
    since = [effect for effect in now["effects"] if effect["name"] not in known]
    return kept + [
        {**effect, "source": NOBODY, "clock": NOBODY if effect["clock"] == NOBODY else own} for effect in since
    ]


def tables_in(state: Data) -> list[Data]:
    """Those of a saved state."""
    return [each["table"] for each in (state["now"], state["real"], *state["shelved"]) if each]


def with_creatures(state: Data, change: Callable[[Data], Data]) -> Data:
    """A saved state, with that change to every creature of every table and of the bench."""

    def changed(each: Data | None) -> Data | None:
        if each is None:
            return None
        fight = each["table"]["fight"]
        return {**each, "table": {**each["table"], "fight": {**fight, "creatures": [*map(change, fight["creatures"])]}}}

    tables = {
        "now": changed(state["now"]),
        "real": changed(state["real"]),
        "shelved": [*map(changed, state["shelved"])],
    }
    return {**state, **tables, "benched": [*map(change, state["benched"])]}
