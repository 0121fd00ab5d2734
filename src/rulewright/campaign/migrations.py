"""Turns what an earlier release stored into today's format. A file and an export go through the same steps."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from rulewright.abilities.formulas import SaveDC, Slot
from rulewright.abilities.lasting import MAXIMUM_LOWERED
from rulewright.abilities.reading.phrases import read_damage
from rulewright.abilities.zones import SHAPES
from rulewright.campaign.copies import copies_for
from rulewright.campaign.state import tables_in
from rulewright.engine.effects import PRONE, Effect
from rulewright.engine.sheet import Ends
from rulewright.files.saved_fight import Data, FightLoader

_RENAMED = {
    r"xp waits for the evening's end|a fight is ending|roster\t.*": r"_\g<0>",
    r"roster level\t(\d+)": r"_roster changed by \1",
    r"(.*) memorised": r"\1 memorized",
    r"_next round's manoeuvre": "_next round's maneuver",
    r"_has faced (\d+)": r"_immune to frightful-presence of \1",
    r"total defence": "total defense",
    r"defence roll": "defense roll",
    r"roll to stabilise": "roll to stabilize",
}
"""The names of counters, effects and rolls."""
_WITH_AN_INDEX = re.compile(
    r"(_roster\t|_roster changed by |_parry against |_parries left against |_turning tried by |_under "
    r"|_immune to frightful-presence of |_inured to .* )(\d+)(\t.*| \d+|)"
)
_READIED = {
    "dnd35": (("for", 0), ("sort", 0), ("first", 0), ("second", 0), ("target", 0)),
    "dnd5e": (("sort", 0), ("number", 0), ("part", 0), ("aim", -1), ("trigger", 0), ("subject", -1)),
}
"""The counters that became a readied action's numbers, each with what is added to it."""

EDITS_TABLE = "CREATE TABLE edits (id INTEGER PRIMARY KEY, name TEXT NOT NULL, other BLOB NOT NULL, undone INTEGER)"


class FromFormat1:
    """Format 1 kept only each creature's keys, and the log as text. `folder` is where its files are looked for."""

    schema = (
        EDITS_TABLE,
        "CREATE TABLE sheets (id TEXT PRIMARY KEY, stats TEXT NOT NULL)",
        "ALTER TABLE encounters ADD COLUMN copies TEXT NOT NULL DEFAULT '{}'",
    )

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loaders: dict[str, FightLoader] = {}

    def log(self, lines: list[str]) -> list[Data]:
        plain = [line.removeprefix("(secret) ") for line in lines]
        return [{"type": "note", "text": text, "secret": text != line} for text, line in zip(plain, lines, strict=True)]

    def copies(self, keys: Data, ruleset: str) -> Data:
        return copies_for(keys, ruleset, self._folder, {})

    def state(self, state: Data) -> Data:
        """It is changed in place."""
        tables = tables_in(state)
        game = (state["real"] or state["now"])["table"]
        unused = count(len(game["fight"]["creatures"]))
        party = {each["name"]: each["index"] for each in game["fight"]["creatures"] if each["side"] == 0}
        for table in tables:
            creatures = table["fight"]["creatures"]
            for each in creatures:
                known = each["side"] == 0 and each["presence"] != "removed" and each["name"] in party
                each["id"] = each["index"] if table is game else party[each["name"]] if known else next(unused)
            self._table(table, [each["id"] for each in creatures])
        recalled = (t["waiting"]["operation"] for t in tables if t["waiting"])
        for each in (*state["benched"], *(operation[1] for operation in recalled if operation[0] == "recall")):
            each["id"] = next(unused)
            self._creature(each, self._loader(state["house"], [each["keys"]["rules"]]), [])
        next_id = next(unused)
        for table in tables:
            table["fight"]["next_id"] = next_id
        return state

    def _loader(self, scene: Data, guests: list[str]) -> FightLoader:
        key = json.dumps([scene, guests])
        if key not in self._loaders:
            self._loaders[key] = FightLoader(scene, guests, self._folder)
        return self._loaders[key]

    def _table(self, table: Data, ids: list[int]) -> None:
        fight = table["fight"]
        loader = self._loader(fight["scene"], fight["guests"])
        if copies := loader.encounter({}).copies():
            fight["scene"] = {**fight["scene"], "copies": copies}
        fight["tallies"] = {_renamed(name, ids): value for name, value in fight["tallies"].items()}
        for creature in fight["creatures"]:
            self._creature(creature, loader, ids)
        for creature in fight["creatures"]:
            _guardians(creature, loader)
            _afflictions(creature, fight["creatures"], loader)
        table["seats"]["shown"], table["autoplay"] = [], table.pop("leave")
        if waiting := table["waiting"]:
            for key in (waiting["key"], *(key for key, _ in waiting["tape"])):
                key[1] = _renamed(key[1], ids)
            kind, *rest = waiting.pop("deed")
            renamed = {"order": "action", "ruling": "gm"}.get(kind, kind)
            waiting["operation"] = [renamed, *([" ".join([rest[0], *rest[1]])] if kind == "ruling" else rest)]

    def _creature(self, creature: Data, loader: FightLoader, ids: list[int]) -> None:
        tallies = creature["tallies"] = {_renamed(name, ids): value for name, value in creature["tallies"].items()}
        if coins := creature["keys"].get("coins"):
            # They were a load, apart from the purse.
            tallies["gold"] = tallies.get("gold", 0) + int(coins)
        for effect in creature["effects"]:
            name = effect["name"] = _renamed(effect["name"], ids)
            effect["parent"] = loader.rules.casting.concentration if effect.pop("sustained") else ""
            effect["numbers"] = list(_readied(tallies, loader.rules.name)) if name == "readied" else []
            effect["figures"], effect["until_hurt"] = [], False
            # What no rule plays is a note of the GM's.
            effect["secret"] = not (
                effect["bonuses"] or effect["magical"] or name in loader.rules.conditions or name[:1] == "_"
            )
        if drained := tallies.pop("maximum hp drained", 0):
            creature["effects"].append(Effect(MAXIMUM_LOWERED, value=drained, ends=Ends.REST).saved())
        creature |= loader.saved(loader.sheet({**creature, "sheet": None}))


def _renamed(name: str, ids: list[int]) -> str:
    for old, new in _RENAMED.items():
        if found := re.fullmatch(old, name, re.S):
            name = found.expand(new)
            break
    found = _WITH_AN_INDEX.fullmatch(name)
    return f"{found[1]}{ids[int(found[2])]}{found[3]}" if found and int(found[2]) < len(ids) else name


def _readied(tallies: dict[str, int], ruleset: str) -> Iterator[int]:
    for part, added in _READIED.get(ruleset, ()):
        yield tallies.pop(f"_readied {part}", 0) + added


def _guardians(caster: Data, loader: FightLoader) -> None:
    """Spirit guardians were an effect on their caster, whose value was the slot. They are a zone around it."""
    for effect in caster["effects"]:
        if effect["name"] == "spirit guardians" and effect["magical"]:
            powers = loader.sheet(caster).powers
            dc = max((each.dc for each in powers if each.name == effect["name"]), default=10)
            effect["numbers"] = [SHAPES.index("radius"), 15, caster["place"], 1, 0]
            effect["figures"] = [[Slot.name, 0, 0, effect["value"]], [SaveDC.name, 0, 0, dc]]


def _afflictions(victim: Data, creatures: list[Data], loader: FightLoader) -> None:
    """A mark pointed to the power whose further conditions and ongoing damage last as long as its main condition."""
    marks = [each for each in victim["effects"] if each["name"].startswith("_under ")]
    victim["effects"] = [each for each in victim["effects"] if each not in marks and each["name"] != "_afflicted"]
    for mark in marks:
        user = creatures[mark["source"]]
        names = [each.name for each in loader.sheet(user).powers[mark["value"] : mark["value"] + 1]]
        power: Data = next((each for each in user["keys"].get("powers", []) if each["name"] in names), {})
        main, tags = power.get("condition"), power.get("tags", [])
        for effect in victim["effects"]:
            if f"also {effect['name']}" in tags and effect["source"] == mark["source"] and effect["name"] != PRONE:
                effect["parent"] = main
        for tag in tags if any(each["name"] == main for each in victim["effects"]) else ():
            for dice in read_damage(tag.removeprefix("ongoing ")) if tag.startswith("ongoing ") else ():
                numbers = [dice.count, dice.sides, dice.plus, int("user's turn" in tags)]
                name = " ".join(["ongoing", *dice.kind.split(), "damage"])
                victim["effects"].append({**mark, "name": name, "value": 0, "numbers": numbers, "parent": main})


MIGRATIONS = {1: FromFormat1}
"""For each earlier format, what turns it into the next."""
