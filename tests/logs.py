"""A command's log as events, so that a test says what happened and not how it was worded."""

from rulewright import wording
from rulewright.engine.events import ATTACK_ROLLED, CHECK_ROLLED

_ROLLS = {wording.type_name(ATTACK_ROLLED), wording.type_name(CHECK_ROLLED)}
_SOURCES = ("modifiers", "dc_modifiers", "advantage", "disadvantage")


class Expected:
    def __init__(self, description, test):
        self.description, self.test = description, test

    def __repr__(self):
        return self.description


def _sources(terms):
    return [term[0] if isinstance(term, list) else term for term in terms]


def _has(value, wanted):
    """Of a list, one member is named; of a roll's modifiers, some sources with their values."""
    if isinstance(wanted, dict):
        return all([source, amount] in (value or []) for source, amount in wanted.items())
    return wanted in _sources(value) if isinstance(value, list) and not isinstance(wanted, list) else value == wanted


def _of(types, fields):
    def test(entry):
        return entry.type in types and all(_has(entry.fields.get(name), wanted) for name, wanted in fields.items())

    return Expected(f"{' or '.join(sorted(types))} {fields}", test)


def event(event_type, /, **fields):
    """One of that type, with at least those fields."""
    known = wording.field_names(event_type)
    assert {"roll", "dice"} & {*known} or fields.keys() <= {*known}, f"its fields are {known}"
    return _of({wording.type_name(event_type)}, fields)


def attack_roll(**fields):
    return event(ATTACK_ROLLED, **fields)


def check_roll(**fields):
    """A check or a save."""
    return event(CHECK_ROLLED, **fields)


def any_roll(**fields):
    return _of(_ROLLS, fields)


def modified_by(word):
    """A roll with a modifier, an advantage or a certain outcome whose source has that word in it."""

    def test(entry):
        sources = [source for name in _SOURCES for source in _sources(entry.fields.get(name, []))]
        return entry.type in _ROLLS and any(word in source for source in (*sources, entry.fields.get("reason", "")))

    return Expected(f"a roll modified by {word}", test)


WITH_ADVANTAGE = Expected("a roll with advantage", lambda entry: entry.type in _ROLLS and "advantage" in entry.fields)
WITH_DISADVANTAGE = Expected("a roll with disadvantage", lambda entry: "disadvantage" in entry.fields)
WITH_AN_EDGE = Expected("a roll with either", lambda entry: WITH_ADVANTAGE.test(entry) or WITH_DISADVANTAGE.test(entry))


class Log:
    def __init__(self, entries):
        self.entries = list(entries)

    def all(self, expected):
        """The fields of each event that fits."""
        return [entry.fields for entry in self.entries if expected.test(entry)]

    def __contains__(self, expected):
        return bool(self.all(expected))

    def count(self, expected):
        return len(self.all(expected))

    def index(self, expected):
        return [expected.test(entry) for entry in self.entries].index(True)

    def __add__(self, other):
        return Log(self.entries + other.entries)

    @property
    def text(self):
        """For the tests of wording, and of what is only said: help, hints and reminders."""
        return "\n".join(wording.lines(self.entries))

    def __repr__(self):
        return self.text
