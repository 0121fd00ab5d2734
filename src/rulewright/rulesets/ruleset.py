"""What an edition is made of."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from rulewright.engine.chooser import Topic
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import TraitMaker
from rulewright.rulesets.calculators import Calculator, Call
from rulewright.rulesets.commands import Order, Ruling
from rulewright.rulesets.statblock import Conventions


@dataclass(frozen=True)
class Preset:
    summary: str
    switches: tuple[str, ...]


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
    calls: tuple[Call, ...] = ()
    orders: tuple[Order, ...] = ()
    rulings: tuple[Ruling, ...] = ()
    topics: tuple[Topic, ...] = ()
    """The decisions that its traits and conditions ask for, so that a file can set a policy for them."""
