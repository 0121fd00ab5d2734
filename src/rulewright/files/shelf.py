"""Where a rulebook finds the creatures that abilities name, and what was written for one sheet alone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from rulewright.abilities.reading.library import Library
from rulewright.abilities.reading.scope import spaced
from rulewright.engine.creature import FOES
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook, Shelf, TraitMaker
from rulewright.engine.sheet import Sheet
from rulewright.errors import InputError
from rulewright.files.entrants import entrants_for
from rulewright.files.roster import resolve
from rulewright.files.schema import CreatureEntry
from rulewright.files.toml import Place
from rulewright.rulesets.house.written import abilities_in, abilities_of


class Files(Shelf):
    def __init__(self, library: Library, printed: str) -> None:
        super().__init__()
        self.library = library.text
        self.printed = printed

    def own_rules(self, sheet: Sheet) -> tuple[dict[str, TraitMaker], dict[str, Rule]]:
        own = Library(sheet.library)
        whole = _joined(self.library, sheet.library)
        traits = {name: make for name, make in whole.traits.items() if name in own.traits}
        names = {spaced(key) for key in own.entries("effect")}
        return traits, {
            name: rule for name, rule in whole.conditions().items() if name.removeprefix("inside ") in names
        }

    def creature(self, name: str, rules: Rulebook) -> Sheet:
        place = Place("an ability")
        members = resolve(CreatureEntry(creature=name), place, self.printed, Path())
        if len(members) != 1 or members[0].entry.count != 1:
            raise InputError(f"'{name}' is more than one creature. Name one.")
        return entrants_for([(FOES, members[0])], rules)[0].sheet


@lru_cache(maxsize=256)
def _joined(library: str, own: str) -> Library:
    return Library(library) | Library(own)


def find_creatures(sheets: Iterable[Sheet], rules: Rulebook) -> None:
    """Those that could be summoned, so that a name that is not known is refused on loading, and not in mid-fight."""
    abilities = [
        *abilities_in(rules.conditions.values()),
        *(each for sheet in sheets for each in abilities_of(sheet, rules)),
    ]
    for ability in abilities:
        for name in ability.wants.creatures:
            try:
                rules.creature(name)
            except InputError as error:
                raise InputError(f"{ability.origin.name}: {getattr(error, 'problem', error)}") from None
