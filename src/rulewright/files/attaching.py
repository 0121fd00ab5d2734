"""Gives a creature the abilities that it names among its traits, its powers or its spells."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from rulewright.abilities.ability import Ability
from rulewright.abilities.reading.library import Library
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import Sheet
from rulewright.errors import InputError
from rulewright.files.house_rules import library_of, placed
from rulewright.files.lexicon import GameWords
from rulewright.files.powers import BY_ABILITY, PowerReader
from rulewright.files.schema import CreatureEntry, PowerEntry, checked
from rulewright.files.toml import Place
from rulewright.rulesets.house.written import abilities_in
from rulewright.text import words

_ITS_OWN_STEPS = {"damage", "heal", "save", "attack", "condition", "modifiers", "special"}


def _in_words(condition: Rule) -> str:
    return condition.describe() if isinstance(condition, Ability) else type(condition).__name__


def _check_own(entry: CreatureEntry, place: Place, rules: Rulebook, outline: Sheet) -> None:
    own = library_of(entry)
    with placed(place):
        (Library(rules.shelf.library) | own).check(own, GameWords(), entry.tallies)
    for name, effect in rules.shelf.own_rules(outline)[1].items():
        other = rules.conditions.setdefault(name, effect)
        if _in_words(other) != _in_words(effect):
            raise place.at("effect").error(f"there is another effect called '{name}'. Give this one a name of its own.")


def with_abilities(
    entry: CreatureEntry, place: Place, rules: Rulebook, outline: Sheet, reader: Callable[[], PowerReader]
) -> CreatureEntry:
    """Each is a trait in the end, with a power for each part of it that is used or cast."""
    if outline.library:
        _check_own(entry, place, rules, outline)

    def ability(text: str, *path: str | int) -> Ability | None:
        try:
            rule = rules.trait(words(text), outline)
        except InputError as error:
            raise place.at(*path).error(error) from None
        return rule if isinstance(rule, Ability) else None

    def with_a_power(text: str) -> bool:
        """A spell's name may begin as some trait's does, and then it is no such trait."""
        try:
            found = ability(text)
        except InputError:
            return False
        return found is not None and bool(found.powers)

    spells = [name for name in entry.spells if with_a_power(name)]
    named = [
        power
        for power in entry.powers
        if power.model_fields_set.isdisjoint(_ITS_OWN_STEPS) and with_a_power(power.name)
    ]
    given = {words(power.name): power.model_dump(exclude_unset=True, exclude={"name"}) for power in named}
    traits = [*entry.traits, *(text for text in (*given, *spells) if text not in entry.traits)]
    found = [(ability(text, "traits", at), given.get(text, {})) for at, text in enumerate(traits)]
    whole = replace(outline, traits=tuple(traits))
    found += [(rule, {}) for rule in abilities_in(rules.rules) if rule.powers and rule.for_whom.fits(whole)]
    powers = [_power({**keys, **more}, place, reader()) for each, more in found if each for keys in each.powers]
    if not powers:
        return entry
    kept = [power for power in entry.powers if power not in named]
    others = [name for name in entry.spells if name not in spells]
    return entry.model_copy(update={"traits": traits, "powers": [*kept, *powers], "spells": others})


def _power(keys: dict[str, Any], place: Place, reader: PowerReader) -> PowerEntry:
    try:
        reach = {"range": reader.whole("range", str(keys["range"]), 0)} if "range" in keys else {}
        power = checked(PowerEntry, {**keys, **reach, "special": BY_ABILITY}, place)
        reader.read(power)
    except InputError as error:
        raise place.error(f"{keys['name']}: {getattr(error, 'problem', error)}") from None
    return power
