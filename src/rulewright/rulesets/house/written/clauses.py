"""Reads the phrases of a written rule: conditions, effects, amounts and saves."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from rulewright.dice.sums import read_sum
from rulewright.engine.sheet import Save
from rulewright.errors import InputError, TooLargeError, suggest
from rulewright.rulesets.common.rules.checks import SAVE_ABILITY
from rulewright.rulesets.house.written.conditions import CONDITIONS, IS
from rulewright.rulesets.house.written.modifiers import MEASURES, TALLY
from rulewright.rulesets.house.written.parts import Amount
from rulewright.rulesets.house.written.words import DICE, Clause, Has, Value, Word

MAX = 1000
OPEN_SORTS = ("condition", "trait", "creature type", "class", "skill", "weapon", "tally")
"""The sorts of word that a rule may add to."""


class Lexicon:
    """The game's words. This one takes any on trust, and is for the rules that we ship, which the tests check."""

    def usual(self, word: str) -> str:
        return word

    def known(self, sort: str) -> Collection[str] | None:
        return None


def _number(digits: str) -> int:
    if len(digits) > 6 or abs(int(digits)) > MAX:
        raise TooLargeError(f"{digits[:12]} is too large. Give at most {MAX:,}.")
    return int(digits)


def _dice(text: str) -> Value:
    if "d" not in text:
        return Value(text, _number(text))
    found = read_sum(text)
    (count, sides), *others = found.dice
    if others or not count:
        raise InputError(f"'{text}' cannot be rolled. Give at least one die, and only one sort.")
    return Value(text, _number(str(found.plus)), _number(str(count)), _number(str(sides)))


class Phrases:
    def __init__(self, lexicon: Lexicon, own_words: Collection[str]) -> None:
        self.lexicon = lexicon
        self.own_words = own_words

    def _known(self, sort: str) -> list[str] | None:
        known = self.lexicon.known(sort)
        return None if known is None else [*known, *(self.own_words if sort in OPEN_SORTS else ())]

    def word(self, text: str, sort: str) -> str:
        known = self._known(sort)
        if known is None or text in known:
            return text
        if self.lexicon.usual(text) in known:
            return self.lexicon.usual(text)
        fix = suggest(text, known)
        if sort in OPEN_SORTS:
            fix = f'{suggest(text, known, " ")} If it is your own, add words = ["{text}"] to the rule.'.strip()
        raise InputError(f"'{text}' is not a known {sort}. {fix}")

    def _value(self, text: str, sort: str) -> Value:
        if sort in ("number", "dice"):
            return _dice(text)
        if sort == "damage":
            dice, kind = re.split(r" (?=[a-z]{2})|$", text, maxsplit=1)
            return replace(_dice(dice), text=text, word=kind and self.word(kind, "damage type"))
        if sort == "count":
            number, _, tally = text.partition(" ")
            return Value(text, _number(number), word=self.word(tally, TALLY))
        return Value(text, word=self.word(text, sort))

    def clause(self, text: str, table: Mapping[str, Word], has: frozenset[Has], what: str) -> Clause:
        """`what` is what the table holds, as in 'an effect'."""
        for word in sorted(table.values(), key=lambda each: (bool(each.takes), -len(" ".join(each.stem)))):
            found = word.match(text)
            if found is None or (word.phrase == IS and not self._is_condition(found[1])):
                continue
            if word.needs not in has:
                raise InputError(f"'{text}' needs {word.needs.value}, and there is none here. Leave it out.")
            return Clause(word.phrase, self._value(found[1], word.takes) if word.takes else Value())
        known = [word.example for word in table.values() if word.needs in has]
        fix = suggest(text, known, "docs/house-rules.md lists them.")
        if IS in table:
            bare = re.sub(r"^(it )?(is )?(an? )?", "", text)
            known = [phrase.removeprefix("is ").removeprefix("a ") for phrase in known]
            fix = suggest(bare, [*known, *(self._known("condition") or ())], "docs/house-rules.md lists them.")
            fix += f' If it is a state of your own, add words = ["{bare}"] to the rule.'
        raise InputError(f"'{text}' is not {what}. {fix}")

    def _is_condition(self, text: str) -> bool:
        known = self._known("condition")
        return known is None or text in known or self.lexicon.usual(text) in known

    def condition(self, text: str, has: frozenset[Has], negated: bool) -> Clause:
        text, nots = re.subn(r"\bnot ", "", text)
        about = re.match(r"(?:the )?(target|attacker)(?:'s)? ", text)
        if about and Has.PAIR not in has:
            raise InputError(f"there is no {about[1]} here. Leave '{about[1]}' out, to ask about the creature itself.")
        table = {phrase: word for phrase, word in CONDITIONS.items() if not (about and word.says)}
        clause = self.clause(text[about.end() :] if about else text, table, has, "a condition")
        if clause.phrase.startswith("natural") and not 1 <= clause.value.number <= 20:
            raise InputError(f"a d20 cannot show {clause.value.number}. Give a number from 1 to 20.")
        return replace(clause, who=about[1] if about else "", negated=negated != bool(nots % 2))

    def amount(self, text: str) -> Amount:
        if text in ("advantage", "disadvantage"):
            return Amount(text, edge=1 if text == "advantage" else -1)
        sign, size = -1 if text.startswith("-") else 1, text.removeprefix("+").removeprefix("-").strip()
        if re.fullmatch(DICE, size, re.ASCII):
            value = _dice(size)
            # In -1d4+1 the sign is the dice's alone.
            return Amount(size, sign, value=replace(value, number=sign * value.number) if value.count else value)
        if size in MEASURES:
            return Amount(size, sign, measure=size)
        tallies = self._known(TALLY)
        if tallies is None or size in tallies:
            return Amount(size, sign, value=Value(size, word=size), measure=TALLY)
        fix = suggest(size, ["advantage", "disadvantage", *MEASURES, *tallies], "Write +2, -1d4 or advantage.")
        raise InputError(f"'{text}' is not an amount. {fix}")

    def test(self, text: str) -> Save:
        found = re.fullmatch(r"dc (\d{1,3}) ([a-z]+)(?: save| check)?", text, re.ASCII)
        if not found:
            raise InputError(f"'{text}' is not a roll to make. Write it as in 'DC 12 con'.")
        against = self.lexicon.usual(found[2])
        if against not in SAVE_ABILITY:
            raise InputError(f"'{found[2]}' is not an ability or a save. {suggest(found[2], SAVE_ABILITY)}")
        return Save(against, int(found[1]))
