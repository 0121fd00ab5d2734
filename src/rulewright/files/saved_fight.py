"""A fight as plain data that needs nothing else: its state, its ground, and the keys of each creature's sheet."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rulewright.engine.chance import Chance
from rulewright.engine.chooser import Chooser
from rulewright.engine.creature import FOES, Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.ground import Space
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import Sheet
from rulewright.errors import InputError
from rulewright.files.encounter import Encounter, entrants_for
from rulewright.files.loading import encounter_from
from rulewright.files.maps import read_map, written
from rulewright.files.roster import member_from
from rulewright.files.schema import MapEntry, checked
from rulewright.files.sheets import keys_of
from rulewright.files.toml import Place
from rulewright.rulesets.builder import Keys
from rulewright.space.grid import Grid
from rulewright.space.open_ground import OpenGround

Data = dict[str, Any]
_NO_PART_OF_THE_RULES = ("name", "party", "foes", "map", "start", "surprised", "gm_seat", "after_wipe")
_BESIDE_THE_SPELLS = ("spells", "memorised", "scrolls", "wands")


def scene_of(keys: Data) -> Data:
    """Those of an encounter's keys that its rulebook is made from."""
    return {key: value for key, value in keys.items() if key not in _NO_PART_OF_THE_RULES}


def place_in(folder: Path, keys: Data) -> Place:
    return Place(str(keys.get("name") or "the campaign's rules"), home=folder)


def read_sheet(keys: Keys, rules: Rulebook) -> Sheet:
    place = Place(str(keys.get("name") or "the sheet"))
    return entrants_for([(FOES, member_from(keys, rules.name, place))], rules)[0].sheet


class Stage:
    """The rulebook for a scene, with the sheets and the ground that have been read under it.

    `guests` are the other rulesets that creatures were written for. Files are looked for in `folder`.
    """

    def __init__(self, scene: Data, guests: Iterable[str], folder: Path) -> None:
        self.scene = scene
        self.guests = sorted(set(guests) - {scene["rules"]})
        self.folder = folder
        self.rules = self.encounter({}).setup(self.guests).rules
        self.warnings: list[str] = []
        self._sheets: dict[str, Sheet] = {}
        self._ground: tuple[Space, Data] | None = None

    def encounter(self, keys: Data) -> Encounter:
        return encounter_from({**self.scene, **keys}, place_in(self.folder, keys), self.folder)

    def sheet(self, keys: Keys) -> Sheet:
        text = json.dumps(keys, sort_keys=True)
        if text not in self._sheets:
            self._sheets[text] = self._read(keys)
        return self._sheets[text]

    def _read(self, keys: Keys) -> Sheet:
        try:
            return read_sheet(keys, self.rules)
        except InputError as error:
            # A spell of the user's own may have left the data folder. The game still opens, and the keys are kept.
            sheet = read_sheet({key: value for key, value in keys.items() if key not in _BESIDE_THE_SPELLS}, self.rules)
            self.warnings.append(f"{error} Until that is mended, it has no spells.")
            return replace(sheet, origin=member_from(keys, self.rules.name, Place(sheet.name)))

    def _space(self, ground: Data) -> Space:
        if self._ground is None or self._ground[1] != ground:
            space: Space
            if "rows" in ground:
                place = Place("the map")
                space = Grid(read_map(checked(MapEntry, ground, place), place)[0], self.rules.map_rules)
            else:
                space = OpenGround(engaged=bool(ground["engaged"]))
            self._ground = (space, ground)
        return self._ground[0]

    def ground(self, space: Space) -> Data:
        if self._ground is None or self._ground[0] is not space:
            self._ground = (space, written(space.terrain) if isinstance(space, Grid) else {"engaged": space.engaged})
        return self._ground[1]

    def save(self, fight: Fight) -> Data:
        saved = fight.saved()
        for creature, data in zip(fight.creatures, saved["creatures"], strict=True):
            data["keys"] = keys_of(creature.own_sheet)
        guests = {*self.guests, *(data["keys"]["rules"] for data in saved["creatures"])} - {self.rules.name}
        return {
            "scene": self.scene | fight.rules.scene,
            "guests": sorted(guests),
            "ground": self.ground(fight.space),
            **saved,
        }

    def load(self, saved: Data, chance: Chance, chooser: Chooser) -> Fight:
        fight = Fight(self.rules, self._space(saved["ground"]), chance, chooser)
        fight.load(saved, [self.sheet(data["keys"]) for data in saved["creatures"]])
        return fight

    def suits(self, saved: Data) -> bool:
        return bool(saved["scene"] == self.scene and saved["guests"] == self.guests)


def with_only(saved: Data, kept: Sequence[int]) -> Data:
    """A camp with only those creatures, numbered afresh, so that old foes do not pile up."""
    new = {old: at for at, old in enumerate(kept)}

    def renumbered(effect: Data, bearer: int) -> Data:
        clock = effect["clock"]
        clock = clock if clock == NOBODY else new.get(clock, bearer)
        return {**effect, "source": new.get(effect["source"], NOBODY), "clock": clock}

    creatures = []
    for at, old in enumerate(kept):
        data = saved["creatures"][old]
        effects = [renumbered(effect, at) for effect in data["effects"]]
        creatures.append({**data, "index": at, "place": 0, "height": 0, "timing": True, "effects": effects})
    return {**saved, "creatures": creatures, "ground": {"engaged": True}}


def alone(creature: Creature) -> Data:
    """One creature, with no ties to the others."""
    data = {**creature.saved(), "keys": keys_of(creature.own_sheet)}
    everyone = {"creatures": {creature.index: data}}
    only: Data = with_only(everyone, [creature.index])["creatures"][0]
    return only
