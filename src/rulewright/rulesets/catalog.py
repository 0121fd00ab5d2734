"""Every ruleset and every rule, by name."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from rulewright.abilities.lasting import DISMISS
from rulewright.engine.rule import Rule
from rulewright.errors import InputError, suggest
from rulewright.rulesets.ruleset import Preset, Ruleset

EDITIONS = ("dnd35", "dnd5e", "shadowdark", "heroic2e", "revised1e")
DEFAULT = "dnd5e"
BORROWABLE = ("initiative", "criticals", "wounds", "dying", "morale", "falling", "rest")


@cache
def _load(package: str) -> Ruleset:
    ruleset: Ruleset = import_module(f"rulewright.rulesets.{package}.ruleset").RULESET
    return ruleset


def ruleset(name: str) -> Ruleset:
    if name not in EDITIONS:
        raise InputError(f"there is no ruleset '{name}'. {suggest(name, EDITIONS)}")
    return _load(name)


def everything() -> list[Ruleset]:
    """The editions, and the house rules that belong to none."""
    return [_load(name) for name in (*EDITIONS, "house")]


@cache
def rules() -> dict[str, type[Rule]]:
    return {rule.id: rule for each in everything() for rule in (*each.rules, *each.options)}


def presets() -> dict[str, Preset]:
    return {name: preset for each in everything() for name, preset in each.presets.items()}


@cache
def _decisions() -> set[str]:
    asked = [DISMISS, *(topic for rule in rules().values() for topic in rule.asks)]
    asked += [topic for each in everything() for topic in each.topics]
    libraries = [each.under(on).library for each in everything() for on in ((), each.revisions)]
    return {*(topic.key for topic in asked), *(key for library in libraries for key in library.decisions())}


def decisions(others: Iterable[type[Rule]] = ()) -> list[str]:
    """The key of every decision that a policy can be set for, with those of some rules that are not ours."""
    return sorted({*_decisions(), *(topic.key for rule in others for topic in rule.asks)})
