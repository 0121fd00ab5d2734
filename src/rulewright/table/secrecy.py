"""Effects that the players are not told of."""

from __future__ import annotations

import re

from rulewright.engine.fight import Fight
from rulewright.errors import InputError, suggest
from rulewright.files.phrases import usual
from rulewright.table.names import begins_with_name, creatures_named

_SECRET = re.compile(r" (?:in secret|secretly|secret)(?= for \d| on |$)")


def take_secret(tokens: list[str]) -> tuple[list[str], bool]:
    """The words of `effect` without `in secret`, and whether that was among them."""
    text, count = _SECRET.subn("", " ".join(tokens))
    if first := re.match(r"secret(?:ly)? (?=[+-]|\S+ on |(?:dis)?advantage )", text):
        return text[first.end() :].split(), True
    return text.split(), count > 0


def split_effect(fight: Fight, tokens: list[str]) -> tuple[str, list[str]] | None:
    """`poisoned on wren` as the effect and the names; None if the words name only creatures."""
    at = max((at for at, token in enumerate(tokens) if token == "on"), default=0)
    if not at or not (tokens[at + 1 :] in (["party"], ["foes"], ["all"]) or begins_with_name(fight, tokens[at + 1 :])):
        return None
    return usual(" ".join(tokens[:at])), tokens[at + 1 :]


def set_secret(fight: Fight, name: str, names: list[str], secret: bool) -> None:
    creatures = creatures_named(fight, names)
    held = [effect.name for creature in creatures for effect in creature.effects]
    if name not in map(str.lower, held):
        raise InputError(f"'{name}' is not on them. {suggest(name, held) if held else 'Nothing is.'}")
    for creature in creatures:
        # Earlier states of the fight share these effects, so copies are changed.
        effects = [effect.ticked(0) for effect in creature.effects]
        for effect in effects:
            if effect.name.lower() == name:
                effect.secret = secret
                fight.tell("{}: {} is {}", creature.name, effect.name, "secret" if secret else "no longer secret")
        fight.set_effects(creature, effects)
