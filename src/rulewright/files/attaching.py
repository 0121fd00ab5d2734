"""Gives a creature the abilities that it names among its traits, its powers or its spells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from rulewright.abilities.ability import Ability
from rulewright.abilities.moment import SHORT_FORM
from rulewright.abilities.reading.library import Library
from rulewright.abilities.reading.scope import MistakeError
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import Sheet
from rulewright.errors import InputError
from rulewright.files.expanding import expanded_power, has_steps_in_tags, key_for
from rulewright.files.house_rules import library_of, placed
from rulewright.files.lexicon import GameWords
from rulewright.files.powers import BY_ABILITY, PowerReader
from rulewright.files.schema import CreatureEntry, PowerEntry, checked
from rulewright.files.toml import Place
from rulewright.rulesets.house.written import abilities_in
from rulewright.rulesets.spellbook import Spell
from rulewright.text import words

_ITS_OWN_STEPS = {"damage", "heal", "save", "attack", "condition", "modifiers", "special", "spell"}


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

    def with_a_power(text: str, find: Callable[[str, Sheet], Rule | None]) -> bool:
        """A spell's name may begin as some trait's does, and then it is no such trait."""
        try:
            found = find(words(text), outline)
        except InputError:
            return False
        return isinstance(found, Ability) and bool(found.powers)

    spells = [name for name in entry.spells if with_a_power(name, rules.defined_trait)]
    bare = [power for power in entry.powers if power.model_fields_set.isdisjoint(_ITS_OWN_STEPS)]
    named = [power for power in bare if with_a_power(power.name, rules.trait)]
    given = [(words(power.name), power.model_dump(exclude_unset=True, exclude={"name"})) for power in named]
    traits = [*dict.fromkeys([*entry.traits, *(text for text, _ in given), *spells])]
    found = [
        (ability(text, "traits", at), more)
        for at, text in enumerate(traits)
        for more in [more for name, more in given if name == text] or [{}]
    ]
    whole = replace(outline, traits=tuple(traits))
    found += [(rule, {}) for rule in abilities_in(rules.rules) if rule.powers and rule.for_whom.fits(whole)]
    powers = [
        _power(keys if at else _overridden(keys, more), place, reader())
        for each, more in found
        for at, keys in enumerate(each.powers if each else ())
    ]
    if not powers:
        return entry
    kept = [power for power in entry.powers if power not in named]
    others = [name for name in entry.spells if name not in spells]
    return entry.model_copy(update={"traits": traits, "powers": [*kept, *powers], "spells": others})


def _overridden(keys: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    return {**keys, **more, "tags": [*keys.get("tags", ()), *more.get("tags", ())]}


def powers_of(
    spell: Spell, given: PowerEntry, lists: Sequence[str], place: Place, reader: PowerReader
) -> list[PowerEntry]:
    """The first is the one that is cast, with the keys that were `given` in place of its own."""
    ability, more = spell.ability, given.model_dump(exclude_unset=True, exclude={"name", "spell"})
    first, *rest = [dict(spell.keys)] if ability is None else ability.powers
    if not first.get("attack"):
        more.pop("attack", None)
    level = {"level": spell.level_for(lists)} if "level" in first else {}
    first = _overridden(first, level | more)
    if ability is None:
        return [checked(PowerEntry, first, place)]
    # What it lets its caster do later goes by the same DC.
    dc = given.dc or (reader.caster.dc and reader.caster.dc + reader.caster.dc_per_level * first["level"])
    return [_power(first, place, reader), *(_power({**keys, "dc": dc}, place, reader) for keys in rest)]


def _power(keys: dict[str, Any], place: Place, reader: PowerReader) -> PowerEntry:
    try:
        power = checked(PowerEntry, {**keys, "special": BY_ABILITY}, place)
        reader.read(power)
    except InputError as error:
        raise place.error(f"{keys['name']}: {getattr(error, 'problem', error)}") from None
    return power


def written_out(power: PowerEntry) -> tuple[PowerEntry, Library]:
    """One with tags that tell more than its keys can becomes an ability. Its keys stay, as a summary."""
    table = expanded_power(power) if has_steps_in_tags(power) and not power.special else None
    if table is None:
        return power, Library()
    library = Library.of({"ability": {SHORT_FORM + key_for(power.name): {"name": power.name, **table}}})
    try:
        library.read("ability", SHORT_FORM + key_for(power.name))
    except MistakeError as error:
        raise InputError(f"the tags of {power.name} come to a step that cannot be read: {error.problem}") from None
    return power.model_copy(update={"special": BY_ABILITY}), library
