"""Reads a whole ability, effect or house rule."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any, TypeVar

from rulewright.abilities import gifts
from rulewright.abilities.ability import Ability, Part
from rulewright.abilities.actions import Action, slot_topic
from rulewright.abilities.effects import Hold, WrittenEffect
from rulewright.abilities.formulas import Constant
from rulewright.abilities.moment import Origin
from rulewright.abilities.reading.conditions import read_selector
from rulewright.abilities.reading.figures import figure_names
from rulewright.abilities.reading.formulas import DICE, read_dice, read_formula
from rulewright.abilities.reading.grammar import is_zone
from rulewright.abilities.reading.keys import Key, Table
from rulewright.abilities.reading.part_keys import PART_NAME, USING, keys_for
from rulewright.abilities.reading.parts import PartReader
from rulewright.abilities.reading.scope import Lexicon, Path, Scope, Tables, at, borne_as, spaced
from rulewright.abilities.reading.steps import read_test
from rulewright.abilities.selectors import Group
from rulewright.abilities.state_steps import StopBeing
from rulewright.abilities.triggers import EndOfTurn, Forming, Remembers, StartOfTurn, TakingDamage, Trigger
from rulewright.abilities.used import Limits, Used
from rulewright.abilities.zones import Leaving, inside
from rulewright.engine.chooser import Topic
from rulewright.engine.effects import Figure
from rulewright.text import words

ID = r"[a-z0-9]+(?:[._-][a-z0-9]+)*"
_NAME = Key("name", "Name in the log", "text", example="high ground")
COMMON_KEYS = (
    Key("summary", "Words for the handout", "text"),
    Key("words", "Traits, conditions and tallies of your own", "texts", example="marked"),
    Key("secret", "Keep it from the players", "flag"),
    Key("policy", "The name of its decision. With one, even what costs nothing can be declined", "text"),
    Key("refusal", "Words for refusing the attacks or spells that it forbids", "text", example="it is not loaded"),
    Key("also", "Further parts", "parts"),
)
RULE_KEYS = (
    Key("id", "Id, to switch it by", "text", example="high-ground", required=True),
    _NAME,
    *COMMON_KEYS,
    Key("replaces", "Rules that it switches off", "texts", example="house.minions"),
    Key("conflicts", "Rules that cannot be on with it", "texts"),
)
ABILITY_KEYS = (
    _NAME,
    *COMMON_KEYS,
    Key("spelling", "How a trait gives its figures", "texts", example="engulf dc {dc}"),
    Key("defaults", "Figures that may be left out", "table", example='dice = "2d6"'),
    Key("several", "A figure that is a list of words, any of which will do", "text", example="types"),
    Key("means", "What a figure's own words stand for", "table", example='hurt = "is bloodied"'),
    Key("aliases", "Other names that it goes by", "texts"),
    Key("reads", "Where its figures stand in a book's text", "table", example='dc = "first DC"'),
    Key("mentions", "Terms that such a text must have, or 'not' have", "texts", example="acid"),
    Key("titles", "The headings that a book gives it, if not its name", "texts", example="summon *"),
    Key("creatures", "Words of which a creature's name must have one", "texts", example="medusa"),
    Key("adds", "It goes with the power or attack of that heading, and not in its place", "flag"),
    Key("levels", "A spell's level for other classes", "table", example="cleric = 2"),
    Key("leaves", "What it leaves to the GM", "text"),
)
EFFECT_KEYS = (
    _NAME,
    *COMMON_KEYS,
    Key("escape", "The check to break free", "text", example="DC 12 str"),
    Key("needs", "It acts only while one of these rules is on", "texts", example="house.fumbles"),
    Key("ignored", "Tactics leave its bearer for last", "flag"),
    Key("solid", "On ground, nothing passes it", "flag"),
    Key("then", "When its time is up", "steps"),
)
_A = TypeVar("_A", bound=Ability)


def _filled(value: Any, figures: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: each if key == "spelling" else _filled(each, figures) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, figures) for each in value]
    if not isinstance(value, str):
        return value
    numbers = {name: text for name, text in figures.items() if text.isdecimal()}

    def filled(found: re.Match[str]) -> str:
        terms = re.sub(r"[a-z][a-z' ]*[a-z]|[a-z]", lambda name: numbers.get(name[0], name[0]), found[0])
        return figures.get(found[1].lower(), terms)

    return re.sub(r"\{([^{}]+)\}", filled, value)


def _head(data: object, path: Path, keys: tuple[Key, ...]) -> Table:
    return Table(data, path, (*keys_for(data), *keys))


def _scope(head: Table, key: str, name: str, kind: str, library: Mapping[str, Tables], lexicon: Lexicon) -> Scope:
    origin = Origin(head.get("name") or name, key, kind, head.get("secret", False), ())
    origin.refusal, origin.is_optional = head.get("refusal", ""), "policy" in head
    verb = "Cast" if "level" in head else "Use"
    topic = Topic(words(head.get("policy", key)).replace(" ", "-"), f"{verb} {origin.name}?")
    return Scope(lexicon, library, origin, topic, tuple(word for word in head.get("words", ()) if word))


def _parts(reader: PartReader, head: Table, shared: tuple[Key, ...]) -> None:
    reader.read(head, shared)
    for number, data in enumerate(head.get("also", ())):
        reader.read(Table(data, (*head.path, "also", number), (*keys_for(data), PART_NAME)), (PART_NAME,))


def _finished(ability: _A, reader: PartReader, head: Table) -> _A:
    scope, parts = reader.scope, list(reader.parts)
    needs = ability.wants = scope.needs
    at_the_start = any(isinstance(part, StartOfTurn) for part in parts)
    parts += [Remembers(scope.origin, kinds, at_the_start) for kinds in dict.fromkeys(needs.damage_since)]
    for part in parts:
        part.reads_margin = needs.margin
        if isinstance(part, Action):
            part.gives_immunity, part.reads_slot = needs.immunity, needs.slot
            part.is_unasked = not scope.asks
        if isinstance(part, Used):
            part.leaves_behind = [scope.origin.name, *needs.imposes]
        if isinstance(part, gifts.KnockedOut) and needs.damage_since:
            part.kept_down_by = needs.damage_since[0]
    if (
        scope.origin.secret
        and scope.origin.is_house_rule
        and not all(isinstance(part, Action | Trigger | Remembers | Limits) for part in parts)
    ):
        raise head.mistake("only an effect on a trigger can be secret. Leave this out.", "secret")
    ability.parts, scope.origin.halves_damage = tuple(parts), needs.halves_damage
    scope.origin.reads_dealt = needs.dealt
    ability.weighed = [part for part in parts if not isinstance(part, Trigger)]
    ability.lends = tuple(part.given.name for part in parts if isinstance(part, gifts.Lent))
    ability.last_round_read, ability.reads_types = needs.last_round, needs.types
    ability.powers, ability.for_whom, ability.leaves = reader.powers, reader.for_whom, head.get("leaves", "")
    ability.topics = [scope.topic] * (scope.asks or scope.origin.is_optional)
    ability.topics += [slot_topic(scope.topic.key)] * (scope.asks and needs.slot)
    ability.own_words, ability.own_summary = tuple(scope.own_words), head.get("summary", "")
    return ability


def rule_head(data: object, path: Path) -> Table:
    head = _head(data, path, RULE_KEYS)
    if "id" not in head:
        raise head.mistake("'id' is missing. Add it.")
    name = head.values["id"] = words(head.get("id"))
    if not re.fullmatch(ID, name):
        example = "-".join(re.findall("[a-z0-9]+", name)) or "high-ground"
        raise head.mistake(f"'{name}' cannot be an id. Use letters, digits and hyphens, as in '{example}'.", "id")
    return head


def read_rule(data: object, path: Path, library: Mapping[str, Tables], lexicon: Lexicon) -> Ability:
    head = rule_head(data, path)
    key = head.get("id")
    reader = PartReader(_scope(head, key, re.sub("[._-]", " ", key.removeprefix("house.")), "rule", library, lexicon))
    _parts(reader, head, RULE_KEYS)
    return _finished(Ability(reader.scope.origin), reader, head)


def _remembered(scope: Scope, figures: Mapping[str, str]) -> tuple[Figure, ...]:
    """Those that are numbers or dice go with any effect that it imposes."""
    found = []
    for name, text in figures.items():
        if re.fullmatch(DICE, text, re.ASCII) and "{" not in text:
            dice = read_dice(scope, text)
            count, sides, plus = (
                each.number for each in (dice.count, dice.sides, dice.plus) if isinstance(each, Constant)
            )
            found.append((name, count, sides, plus))
    return tuple(found)


def read_ability(key: str, figures: Mapping[str, str], library: Mapping[str, Tables], lexicon: Lexicon) -> Ability:
    table = library["ability"][key]
    means = table["means"] if isinstance(table.get("means"), dict) else {}
    figures = {name: str(means.get(text, text)) for name, text in figures.items()}
    head = _head(_filled(table, figures), ("ability", key), ABILITY_KEYS)
    scope = _scope(head, key, spaced(key), "ability", library, lexicon)
    scope.figures = figures
    with at(*head.path):
        scope.origin.figures = _remembered(scope, figures)
        scope.origin.formulas = [
            (name, read_formula(scope, text)) for name, text in figures.items() if text[:1] + text[-1:] == "{}"
        ]
    reader = PartReader(scope)
    _parts(reader, head, ABILITY_KEYS)
    return _finished(Ability(scope.origin), reader, head)


def _wakes(part: Part, name: str) -> bool:
    steps = part.action.steps.steps if isinstance(part, TakingDamage) else []
    return any(isinstance(step, StopBeing) and name in step.given.words for step in steps)


def read_effect(key: str, library: Mapping[str, Tables], lexicon: Lexicon) -> WrittenEffect:
    data = library["effect"][key]
    head = _head(data, ("effect", key), EFFECT_KEYS)
    scope = _scope(head, key, spaced(key), "effect", library, lexicon)
    scope.origin.effect = inside(spaced(key)) if is_zone(data) else borne_as(key, data)
    scope.remembered = [name for table in library.get("ability", {}).values() for name in figure_names(table)]
    effect, reader = WrittenEffect(scope.origin), PartReader(scope)
    if is_zone(data):
        members = reader.members = head.one("of", lambda text: read_selector(scope, text, USING))
        effect.members = members if isinstance(members, Group) else None
    _parts(reader, head, EFFECT_KEYS)
    if is_zone(data) and not head.get("solid"):
        # Where nobody has a place, it acts once on those that it catches before they are out of it.
        acts_early = any(isinstance(part, Forming | StartOfTurn) for part in reader.parts)
        reader.parts.insert(0 if acts_early else len(reader.parts), Leaving(scope.origin))
    if "then" in head:
        reader.then(head)
    if escape := head.one("escape", lambda text: read_test(scope, text, False)):
        reader.parts.append(Hold(scope.origin, escape))
    effect.solid, effect.reshapes = head.get("solid", False), any(part.reshapes for part in reader.parts)
    effect.is_hold = escape is not None
    effect.binds_to_source = effect.is_hold or is_zone(data) or "user" in json.dumps(data, default=str)
    effect.reads_figures = scope.needs.figures or any(isinstance(part, Action | Hold) for part in reader.parts)
    effect.incapacitates = any(part.incapacitates for part in reader.parts)
    wakes = effect.incapacitates and any(_wakes(part, spaced(key)) for part in reader.parts)
    effect.ends_when_hurt = wakes or head.get("ignored", False)
    effect.slows = min([1, *(part.slows for part in reader.parts)])
    if any(isinstance(part, EndOfTurn) for part in reader.parts):
        effect.leads_to = next(iter(scope.needs.imposes), "")
    return _finished(effect, reader, head)
