"""Checks a `[[rule]]` table, so that a slip is an error and not a rule that never acts."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from rulewright.errors import InputError, TooLargeError, suggest
from rulewright.rulesets.common.rules.stacking import BONUS_TYPES
from rulewright.rulesets.house.written.clauses import Lexicon, Phrases
from rulewright.rulesets.house.written.effects import BECOME, CHANGES, EFFECTS
from rulewright.rulesets.house.written.fields import KINDS, WHOLE_RULE, Field
from rulewright.rulesets.house.written.modifiers import ROUNDS_GONE, TARGETS
from rulewright.rulesets.house.written.parts import CriticalPart, ModifierPart, Part, StatsPart, TriggerPart, Written
from rulewright.rulesets.house.written.triggers import BEFORE_ATTACK, TRIGGERS
from rulewright.rulesets.house.written.words import Clause, Has
from rulewright.text import one_line, words

ID = r"[a-z0-9]+(?:[._-][a-z0-9]+)*"
ALSO = "also"
MAX_ITEMS = 20
MAX_TEXT_LENGTH = 500
JUDGING = BEFORE_ATTACK | {Has.RESULT}
STATS = frozenset((Has.SHEET, Has.STATS))
_T = TypeVar("_T")
Steps = tuple[str | int, ...]


class MistakeError(InputError):
    """`steps` lead from the rule's table to the key at fault."""

    def __init__(self, problem: InputError, steps: Steps = ()) -> None:
        super().__init__(str(problem))
        self.problem = problem
        self.steps = steps


def _text(given: object) -> str:
    if isinstance(given, bool) or not isinstance(given, str | int):
        raise InputError(f"it cannot be {repr(given)[:60]}. Give text in quotes.")
    if len(str(given)) > MAX_TEXT_LENGTH:
        raise TooLargeError(f"this is too long. Give at most {MAX_TEXT_LENGTH} letters.")
    return one_line(str(given))


def _checked(field: Field, given: object) -> object:
    if field.takes == "flag":
        if not isinstance(given, bool):
            raise InputError(f"it cannot be {repr(given)[:60]}. Give true or false.")
        return given
    if field.takes == "number":
        whole = isinstance(given, int | float) and not isinstance(given, bool) and given % 1 == 0
        if not (isinstance(given, int | float) and whole and field.least <= given <= field.most):
            raise InputError(f"it cannot be {repr(given)[:60]}. Give a number from {field.least} to {field.most:,}.")
        return int(given)
    if field.takes == "text":
        return _text(given)
    if field.takes == "choice":
        choice = words(_text(given))
        if choice not in field.choices:
            raise InputError(f"it cannot be '{choice}'. {suggest(choice, field.choices)}")
        return choice
    items = given if isinstance(given, list) else [given]
    if len(items) > MAX_ITEMS:
        raise TooLargeError(f"this list is too long. Give at most {MAX_ITEMS}.")
    return [words(_text(item)) for item in items]


class _Table:
    """One table's keys, each of the right sort. A form's empty field counts as left out."""

    def __init__(self, data: object, steps: Steps) -> None:
        self.steps = steps
        self.values: dict[str, Any] = {}
        if not isinstance(data, Mapping):
            raise self.mistake("this is not a table. Begin it with [[rule]], or [[rule.also]] for a further part.")
        given = {key: value for key, value in data.items() if value not in (None, "", [])}
        self.also = [] if steps else given.pop(ALSO, [])
        shared = () if steps else WHOLE_RULE
        self._refuse_others(given, [*shared, *(field for fields in KINDS.values() for field in fields)])
        kinds = [kind for kind, fields in KINDS.items() if fields[0].key in given]
        if len(kinds) != 1:
            keys = ", ".join(f"'{fields[0].key}'" for fields in KINDS.values())
            raise self.mistake(f"a rule has exactly one of {keys}. Put a further part under [[rule.also]].")
        self.kind = kinds[0]
        fields = (*shared, *KINDS[self.kind])
        for key in given.keys() - {field.key for field in fields}:
            raise self.mistake(f"'{key}' does not go with '{KINDS[self.kind][0].key}'. Leave it out.", key)
        for field in fields:
            if field.key in given:
                with self.at(field.key):
                    self.values[field.key] = _checked(field, given[field.key])
            elif field.required:
                raise self.mistake(f"'{field.key}' is missing. Add it.")

    def _refuse_others(self, given: Mapping[str, object], fields: list[Field]) -> None:
        known = [field.key for field in fields]
        for key in given:
            if key in ("with", "without", "extends", "rules"):
                raise self.mistake(f"'{key}' belongs to the whole file. Move it above the first [[table]].", key)
            if key not in known:
                fix = suggest(str(key), known, "docs/house-rules.md lists the keys.")
                raise self.mistake(f"'{key}' is not a key here. {fix}", key)

    def mistake(self, problem: str, *steps: str | int) -> MistakeError:
        return MistakeError(InputError(problem), (*self.steps, *steps))

    @contextmanager
    def at(self, *steps: str | int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise MistakeError(error, (*self.steps, *steps)) from None

    def one(self, key: str, read: Callable[[str], _T]) -> _T | None:
        with self.at(key):
            return read(words(self.values[key])) if key in self.values else None

    def each(self, key: str, read: Callable[[str], _T]) -> tuple[_T, ...]:
        results = []
        for at, text in enumerate(self.values.get(key, ())):
            with self.at(key, at):
                results.append(read(text))
        return tuple(results)

    def when(self, phrases: Phrases, has: frozenset[Has]) -> tuple[Clause, ...]:
        when = self.each("when", lambda text: phrases.condition(text, has, False))
        return when + self.each("unless", lambda text: phrases.condition(text, has, True))


def _modifier(table: _Table, phrases: Phrases) -> Part:
    to, most = table.values["to"], table.values.get("most", 0)
    with table.at("amount"):
        amount = phrases.amount(words(table.values["amount"]))
        if amount.edge and not TARGETS[to].is_d20:
            raise InputError(f"{amount.text} is for a d20, not for {to}. Give a number instead.")
        if amount.measure == ROUNDS_GONE and not most:
            raise InputError("this would grow without end. Add a limit, as in most = 6.")
    sort = "bonus or damage type" if to == "damage" and amount.sign > 0 and not most else "bonus type"
    kind = table.one("type", lambda text: text if text in BONUS_TYPES else phrases.word(text, sort))
    return ModifierPart(table.when(phrases, TARGETS[to].has), to, amount, kind or "", most)


def _critical(table: _Table, phrases: Phrases) -> Part:
    values, when = table.values, table.when(phrases, JUDGING)
    if "otherwise" in values and not when:
        raise table.mistake("with no conditions there is no otherwise. Add 'when', or leave this out.", "otherwise")
    otherwise = values.get("otherwise", "double dice")
    return CriticalPart(when, values["critical"], otherwise, values.get("threat", 0), values.get("confirm", False))


def _trigger(table: _Table, phrases: Phrases) -> Part:
    values = table.values
    has, who = TRIGGERS[values["trigger"]].has, values.get("affects", "").removeprefix("itself")
    do = table.each("do", lambda text: phrases.clause(text, EFFECTS, has, "an effect"))
    if who and Has.PAIR not in has:
        raise table.mistake(f"'{values['trigger']}' has no {who}. Leave this out.", "affects")
    if "rounds" in values and not any(clause.phrase == BECOME for clause in do):
        raise table.mistake("only a condition lasts for rounds. Add 'become ...', or leave this out.", "rounds")
    save, check = table.one("save", phrases.test), table.one("check", phrases.test)
    if save and check:
        raise table.mistake("a rule asks for a save or for a check, not both. Leave one out.", "check")
    if "result" in values and not (save or check):
        raise table.mistake("there is no roll to have a result. Add 'save' or 'check', or leave this out.", "result")
    on_success = values.get("result") == "success"
    rounds, once = values.get("rounds", 0), values.get("once", "")
    return TriggerPart(table.when(phrases, has), values["trigger"], do, who, save, check, on_success, rounds, once)


def _base_stats(table: _Table, phrases: Phrases) -> Part:
    change = table.each("change", lambda text: phrases.clause(text, CHANGES, STATS, "a change"))
    return StatsPart(table.when(phrases, STATS), change)


_READERS = {"modifier": _modifier, "critical": _critical, "trigger": _trigger, "stats": _base_stats}


def read_rule(data: object, lexicon: Lexicon) -> Written:
    head = _Table(data, ())
    values, name = head.values, words(head.values["id"])
    if not re.fullmatch(ID, name):
        example = "-".join(re.findall("[a-z0-9]+", name)) or "high-ground"
        raise head.mistake(f"'{name}' cannot be an id. Use letters, digits and hyphens, as in '{example}'.", "id")
    if not isinstance(head.also, list) or len(head.also) > MAX_ITEMS:
        raise head.mistake(f"begin each further part with [[rule.also]], and give at most {MAX_ITEMS}.", ALSO)
    own = tuple(word for word in values.get("words", ()) if word)
    phrases = Phrases(lexicon, own)
    tables = [head, *(_Table(part, (ALSO, at)) for at, part in enumerate(head.also))]
    parts = tuple(_READERS[table.kind](table, phrases) for table in tables)
    if sum(isinstance(part, CriticalPart) for part in parts) > 1:
        raise head.mistake("a rule has one recipe for critical hits. Give the second as 'otherwise'.", ALSO)
    if values.get("secret") and not all(isinstance(part, TriggerPart) for part in parts):
        raise head.mistake("only an effect on a trigger can be secret. Leave this out.", "secret")
    return Written(
        id=name,
        name=values.get("name") or re.sub("[._-]", " ", name.removeprefix("house.")),
        summary=values.get("summary", ""),
        parts=parts,
        words=own,
        secret=values.get("secret", False),
        replaces=tuple(values.get("replaces", ())),
        conflicts=tuple(values.get("conflicts", ())),
    )
