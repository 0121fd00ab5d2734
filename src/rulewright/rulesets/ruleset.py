"""What an edition is made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rulewright.engine.chooser import Topic
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import TraitMaker
from rulewright.rulesets.calculators import Calculator
from rulewright.rulesets.commands import Verb
from rulewright.rulesets.data import data_of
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

    @cached_property
    def calls(self) -> tuple[Call, ...]:
        tables = data_of(self.name, "calls") if self.name != "house" else {}
        return tuple(Call(f"{self.name}.{name}", **keys) for name, keys in tables.items())
