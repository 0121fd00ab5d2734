"""Matches a phrase against the words of the language, and fills in its gaps."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from types import ModuleType
from typing import Any, Generic, TypeVar

from rulewright.abilities import defenses, gifts, hindrances
from rulewright.abilities.formulas import Constant
from rulewright.abilities.moment import ROLES
from rulewright.abilities.phrase import Given
from rulewright.abilities.reading.formulas import (
    DICE,
    DURATION,
    MINUTES_IN,
    NUMBER,
    in_words,
    read_amount,
    read_dice,
    read_duration,
    read_formula,
    whole,
)
from rulewright.abilities.reading.phrases import SYNONYMS, usual
from rulewright.abilities.reading.scope import Scope, spaced
from rulewright.engine.sheet import ABILITIES, SAVE_ABILITY
from rulewright.errors import InputError, suggest

FILLERS = ("is", "are", "a", "an", "the", "it", "its", "has", "have")
"""These may be left out of any phrase, or put in."""
ROLLS = {
    **{"attack": "attack", "attacks": "attack", "attack rolls": "attack", "hit": "attack", "attackers": "attackers"},
    **{"damage taken": "damage taken", "damage": "damage", "ac": "ac", "save": "save", "saves": "save"},
    **{"check": "check", "checks": "check", "initiative": "initiative", "threat range": "threat range"},
    **{"confirm": "confirm", "healing": "healing"},
}
"""Each way to say what a modifier is to."""
LISTED = "docs/words.md lists them."
_FILL = rf"(?:(?:{'|'.join(FILLERS)}) )*"
_SEVERAL = r"[a-z]+(?:(?:,| or|, or| and) [a-z]+)*?"
_AMOUNT = rf"[+-] ?{DICE}|advantage|disadvantage"
_SCORES = "|".join([*ABILITIES, *(name for name, short in SYNONYMS.items() if short in ABILITIES)])
_T = TypeVar("_T")
Fill = Callable[[Scope, Given, str], None]


def _sets(attribute: str, read: Callable[[Scope, str], object]) -> Fill:
    return lambda scope, given, text: setattr(given, attribute, read(scope, text))


def _one(sort: str, attribute: str = "word") -> Fill:
    return _sets(attribute, lambda scope, text: scope.word(text, sort))


def several(text: str) -> list[str]:
    return re.split(r",? (?:or|and) |, ", text)


def _many(sort: str) -> Fill:
    return _sets("words", lambda scope, text: [scope.word(word, sort) for word in several(text)])


def _face(scope: Scope, given: Given, text: str) -> None:
    given.number = face = read_formula(scope, text)
    if isinstance(face, Constant) and not 1 <= face.number <= 20:
        raise InputError(f"a d20 cannot show {face.number}. Give a number from 1 to 20.")


def _time(scope: Scope, given: Given, text: str) -> None:
    count, unit = text.split()
    given.number = Constant(max(1, whole(count) * MINUTES_IN[unit.removesuffix("s")]))


def _zone(scope: Scope, given: Given, text: str) -> None:
    effects = scope.library.get("effect", {})
    key = scope.key_of("effect", text)
    if key is None:
        fix = suggest(text, map(spaced, effects), f"Write it under [effect.{text.replace(' ', '-')}].")
        raise InputError(f"there is no effect '{text}'. {fix}")
    if not is_zone(effects[key]):
        raise InputError(f"'{text}' is an effect on a creature. To lay it on ground, give it of = \"anyone inside\".")
    given.name = spaced(key)


def is_zone(table: object) -> bool:
    return isinstance(table, dict) and "inside" in str(table.get("of", "")).lower().split()[:3]


def _gift(scope: Scope, given: Given, text: str) -> None:
    conditions, traits, steps = scope.known("condition"), scope.known("trait"), text.split()
    given.name = scope.word(text, "condition") if scope.key_of("effect", text) else usual(text)
    if conditions is None or traits is None or given.name in (*conditions, "total cover"):
        given.word = given.name if given.name.endswith(("ed", "prone", "ble", "ious", "sleep")) else ""
    elif not any(" ".join(steps[: length + 1]) in traits for length in range(len(steps))):
        known = [*conditions, *traits, *(word.example for word in gift_words())]
        raise InputError(f"'{text}' is not something to give. {suggest(text, known, LISTED)}")


def read_modifier(scope: Scope, given: Given, text: str) -> None:
    """`+2 morale to melee attacks`: sets `amount`, `word` (its type), `words` (its limit) and `name` (to what)."""
    found = re.fullmatch(rf"({_AMOUNT}) (.+)", text, re.ASCII)
    roll = next((name for name in ROLLS if found and f" {found[2]}".endswith(f" {name}")), "")
    if not (found and roll):
        fix = suggest(
            text.rpartition(" ")[2], ROLLS, "Write it as in '+2 morale to attack' or 'advantage on dex saves'."
        )
        raise InputError(f"'{text}' is not a modifier. {fix}")
    given.amount, given.name = read_amount(scope, found[1]), ROLLS[roll]
    rest = found[2].removesuffix(roll).strip()
    linked = re.fullmatch(r"(.*?)(?: ?bonus)? ?\b(?:to|on|for)\b ?(.*)", rest)
    limits = given.name == "check" or usual(several(rest)[0]) in (*SAVE_ABILITY, "melee", "ranged")
    kind, only = linked.groups() if linked else ("", rest) if limits else (rest, "")
    adds_damage = given.name == "damage" and given.amount.sign > 0
    given.word = kind and scope.word(kind, "bonus or damage type" if adds_damage else "bonus type")
    for word in several(only) if only else ():
        if given.name in ("save", "check") and usual(word) in SAVE_ABILITY:
            given.words.append(SAVE_ABILITY[usual(word)])
        elif given.name == "save" and word == "poison":
            given.words.append(word)
        elif given.name == "check":
            given.words.append(scope.word(word, "skill"))
        elif given.name in ("attack", "attackers", "ac", "damage") and word in ("melee", "ranged"):
            given.words.append(word)
        else:
            raise InputError(f"'{word}' cannot limit a modifier to {roll}. Leave it out, or say it under 'when'.")
    refuse_edge(given)


def refuse_edge(given: Given) -> None:
    if given.amount.edge and given.name not in ("attack", "attackers", "save", "check", "initiative"):
        raise InputError(f"{given.amount.text} is for a d20, not for {given.name}. Give a number instead.")


def _lasting_modifier(scope: Scope, given: Given, text: str) -> None:
    if score := re.fullmatch(rf"([+-] ?{DICE}) (?:([a-z ]+?) )??(?:to )?({_SCORES})", text, re.ASCII):
        given.amount, given.name = read_amount(scope, score[1]), usual(score[3])
        given.word = (score[2] and scope.word(score[2], "bonus type")) or ""
        return
    read_modifier(scope, given, text)
    if given.name == "initiative":
        given.name, given.words = "check", ["initiative"]
    if given.name not in ("attack", "attackers", "ac", "damage", "save", "check", "confirm") or len(given.words) > 1:
        raise InputError(f"'{text}' cannot be gained in a step. Write an effect that gives it, and 'become' that.")


@dataclass(frozen=True)
class Gap:
    pattern: str
    example: str
    fill: Fill
    sort: str = ""
    """The sort of word that it takes, if it takes words."""


def _whole(scope: Scope, text: str) -> Constant:
    return Constant(whole(text))


GAPS = {
    "number": Gap(NUMBER, "5", _sets("number", read_formula)),
    "second": Gap(NUMBER, "5", _sets("second", read_formula)),
    "count": Gap(r"\d+", "5", _sets("number", _whole)),
    "feet": Gap(r"[+-]\d+", "+10", _sets("number", _whole)),
    "face": Gap(NUMBER, "5", _face),
    "time": Gap(r"\d+ (?:minute|hour|day|week)s?", "8 hours", _time),
    "dice": Gap(DICE, "1d6", _sets("dice", read_dice)),
    "amount": Gap(_AMOUNT, "+2", _sets("amount", read_amount)),
    "bonus": Gap(rf"[+-] ?{DICE}", "+2", _sets("amount", read_amount)),
    "modifier": Gap(rf"(?:{_AMOUNT}) .+?", "+2 ac", _lasting_modifier),
    "duration": Gap(DURATION, "for 2 rounds", _sets("duration", read_duration)),
    "who": Gap("|".join(ROLES), "user", _sets("who", lambda scope, text: ROLES.index(text))),
    "score": Gap(_SCORES, "str", _one("ability"), "ability"),
    "abilities": Gap(_SEVERAL, "con", _many("ability"), "ability"),
    "size": Gap("[a-z]+", "large", _one("size"), "size"),
    "shape": Gap("[a-z]+", "radius", _one("shape"), "shape"),
    "damage type": Gap("[a-z]+", "fire", _one("damage type"), "damage type"),
    "damage types": Gap(_SEVERAL, "fire", _many("damage type"), "damage type"),
    "harms": Gap(_SEVERAL, "fire", _many("sort of harm"), "sort of harm"),
    "material": Gap("cold iron|[a-z]+", "magic", _one("material", "name"), "material"),
    "condition": Gap(".+?", "prone", _one("condition"), "condition"),
    "conditions": Gap(".+?", "prone", _many("condition"), "condition"),
    "traits": Gap(".+?", "leader", _many("trait"), "trait"),
    "creature types": Gap(".+?", "undead", _many("creature type"), "creature type"),
    "classes": Gap(".+?", "fighter", _many("class"), "class"),
    "skills": Gap(".+?", "perception", _many("skill"), "skill"),
    "weapons": Gap(".+?", "axe", _many("weapon"), "weapon"),
    "tally": Gap(".+?", "luck", _one("tally"), "tally"),
    "names": Gap(".+?", "fireball", _sets("words", lambda scope, text: several(text))),
    "creature": Gap(".+?", "wolf", _sets("name", lambda scope, text: text)),
    "power": Gap(".+?", "fire breath", _sets("name", lambda scope, text: text)),
    "zone": Gap(".+?", "flames", _zone),
    "gift": Gap(".+?", "invisible", _gift, "condition"),
}
_TOKEN = re.compile(r"\[|\]|<[^>]+>[^\s\]]*|[^\s\[\]]+")


@dataclass(frozen=True)
class Word(Generic[_T]):
    """A class of the language, with its phrase made ready to match."""

    made: type[_T]
    phrase: str

    @cached_property
    def tokens(self) -> list[str]:
        return _TOKEN.findall(self.phrase)

    @cached_property
    def required(self) -> list[str]:
        return _TOKEN.findall(re.sub(r"\[.*?\]", "", self.phrase))

    @cached_property
    def literals(self) -> list[str]:
        return [each for each in self.required if each[0] != "<" and each not in FILLERS]

    @cached_property
    def gaps(self) -> list[str]:
        return re.findall(r"<([^>]+)>", self.phrase)

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        pattern = ""
        for token in self.tokens:
            gap = re.fullmatch(r"<([^>]+)>(.*)", token)
            if token in "[]":
                pattern += "(?:" if token == "[" else ")?"
            elif gap:
                pattern += f"{_FILL}({GAPS[gap[1]].pattern}){re.escape(gap[2])},? "
            elif token not in FILLERS:
                pattern += f"{_FILL}(?:{'|'.join(map(re.escape, token.split('|')))}),? "
        return re.compile(pattern, re.ASCII)

    def match(self, text: str) -> dict[str, str] | None:
        # Most words are ruled out before their pattern need be compiled.
        if not all(any(way in text for way in literal.split("|")) for literal in self.literals):
            return None
        found = self._pattern.fullmatch(f"{text} ")
        return found and {gap: value for gap, value in zip(self.gaps, found.groups(), strict=True) if value}

    def spelled(self, values: dict[str, str]) -> str:
        """In its usual spelling. An optional part is there if its gap is filled."""

        def optional(found: re.Match[str]) -> str:
            return found[1] if any(f"<{gap}>" in found[1] for gap in values) else ""

        text = re.sub(r"\|[a-z]+", "", re.sub(r"\[(.*?)\]", optional, self.phrase))
        return " ".join(re.sub(r"<([^>]+)>", lambda gap: values[gap[1]], text).split())

    @property
    def example(self) -> str:
        return self.spelled({gap: GAPS[gap].example for gap in self.gaps if f"<{gap}>" in " ".join(self.required)})

    def given(self, scope: Scope, values: dict[str, str]) -> Given:
        given = Given()
        for gap, text in values.items():
            GAPS[gap].fill(scope, given, text)
        shown = {
            gap: f"the {text}" if gap == "who" and text != "itself" else in_words(text) for gap, text in values.items()
        }
        given.text = self.spelled(shown)
        shown["around"] = f"around {shown['who']}" if "who" in shown else ""
        says = re.sub(r"\{(?!it\})([^}]+)\}", lambda gap: shown.get(gap[1], ""), getattr(self.made, "says", ""))
        given.says = " ".join(says.split())
        return given


def _narrowest_first(word: Word[Any]) -> tuple[int, int]:
    return -sum(len(each.split("|")[0]) for each in word.literals), sum(GAPS[gap].pattern == ".+?" for gap in word.gaps)


@cache
def words_in(base: type[_T], *modules: ModuleType) -> list[Word[_T]]:
    """The classes that have a phrase, in the order in which they are written."""
    classes = dict.fromkeys(each for module in modules for each in vars(module).values() if isinstance(each, type))
    return [Word(each, vars(each)["phrase"]) for each in classes if issubclass(each, base) and vars(each).get("phrase")]


def gift_words() -> list[Word[gifts.Gift]]:
    return words_in(gifts.Gift, defenses, hindrances, gifts)


def matching(text: str, words: Iterable[Word[_T]]) -> tuple[Word[_T], dict[str, str]] | None:
    found = [(word, values) for word in words if (values := word.match(text)) is not None]
    return min(found, key=lambda each: _narrowest_first(each[0]), default=None)
