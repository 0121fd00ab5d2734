"""What an edition is made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial, reduce
from operator import or_

from rulewright.abilities.reading.library import Library
from rulewright.engine.chooser import Topic
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import TraitMaker
from rulewright.rulesets.calculators import Calculator
from rulewright.rulesets.commands import Verb
from rulewright.rulesets.data import data_folder, data_of
from rulewright.rulesets.statblock import Conventions


@dataclass(frozen=True)
class Preset:
    summary: str
    switches: tuple[str, ...]


@dataclass(frozen=True)
class Call:
    """A judgment that is the GM's to make. A fight keeps a record of each ruling."""

    id: str
    reminder: str
    takes_action: bool = False

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]


def _heedless(make: TraitMaker, words: list[str]) -> Rule | None:
    """One of ours that takes no figures passes over any words after its name."""
    return make(words) or make([])


@dataclass(frozen=True)
class Ruleset:
    name: str
    title: str
    rules: tuple[type[Rule], ...]
    """On unless switched off. They fill every slot."""
    options: tuple[type[Rule], ...] = ()
    """Off unless switched on, or brought by a rule that is on."""
    presets: Mapping[str, Preset] = field(default_factory=dict)
    traits: Mapping[str, TraitMaker] = field(default_factory=dict)
    conventions: Conventions = field(default_factory=Conventions)
    calculators: tuple[Calculator, ...] = ()
    commands: tuple[Verb, ...] = ()
    topics: tuple[Topic, ...] = ()
    """The decisions that its traits and conditions ask for, so that a file can set a policy for them."""

    shares: tuple[str, ...] = ("common",)
    """The packages whose abilities and effects it has too."""

    @cached_property
    def library(self) -> Library:
        """Its abilities, effects and tables."""
        paths = [
            path for name in (*self.shares, self.name) for path in sorted(data_folder(name).glob("abilities*.toml"))
        ]
        return reduce(or_, (Library.of(data_of(path.parts[-3], path.stem)) for path in paths), Library())

    @cached_property
    def all_traits(self) -> Mapping[str, TraitMaker]:
        """Those in Python, and those that are written."""
        return {**{name: partial(_heedless, make) for name, make in self.library.traits.items()}, **self.traits}

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        tables = data_of(self.name, "calls") if self.name != "house" else {}
        return tuple(Call(f"{self.name}.{name}", **keys) for name, keys in tables.items())
