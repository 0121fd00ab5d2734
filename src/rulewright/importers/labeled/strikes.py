"""Attacks as people put them in cells: all in one, or with a column each for the name, the bonus and the damage."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from rulewright.importers.loose import signed, whole_number
from rulewright.importers.prose import damage, weapons
from rulewright.importers.prose.layout import MAX_FIELD_LENGTH, cut, masked
from rulewright.importers.prose.wording import NUMBER, count

_MAX = 12
_NAME = r"(?:\+\d )?[^\W\d][\w' -]{1,40}?"
_BONUS = r"[+-] ?\d\d?(?![\dd])(?:/[+-]\d\d?)*"
_COUNT = rf"(?:(?P<count>{NUMBER}|\d\d?(?=x))(?: ?x\b)? )?"
_SEPARATOR = r"[,;]? (?:and|or) |[,;\n] ?| [/|] "
_GOES_ON = r"(?:plus|dc|hit|reach|range|save|crit|extra|takes?|damage|dmg|to hit)\b"
_BEGINS = re.compile(rf"(?!{_GOES_ON}){_COUNT}{_NAME}(?: ?\([\w /]*\))?[ ,:(]+(?:{_BONUS}|\d*d\d)", re.A)
_STRIKE = re.compile(
    rf"{_COUNT}(?P<name>{_NAME})??(?: ?\(?x ?(?P<times>\d)\)?)?(?: ?\((?P<band>[a-z /]+)\))?(?:^|[ ,:.(]+|$)"
    rf"(?:(?P<bonus>{_BONUS})(?: to hit)?(?P<way>(?: melee| ranged| touch)*)[ ,;:.()/]*(?:hit: )?)?"
    rf"(?:(?P<damage>{damage.AMOUNT})(?P<rest>.*)|$)"
)
_LISTED = re.compile(r"""\[\s*["']([^"'\[\]]+)["']((?:\s*,\s*-?\d{1,3}){2,40})\s*\]""")
"""`["claws", 7, 5, 8, 8]`: the bonus, what is added to the damage, and then the sides of each die."""


@dataclass(frozen=True)
class Strike:
    """Each text is empty where it is not given."""

    name: str
    count: int = 1
    bonus: str = ""
    dice: str = ""
    rest: str = ""
    """What follows the dice: their type, a critical, a rider."""
    range: str = ""
    """In feet, or Shadowdark's word for it."""

    @property
    def ranged(self) -> bool:
        return bool(re.search(r"[1-9]\d|near|far|ranged", self.range) or re.search(weapons.MISSILE, self.name))


def _listed(name: str, stats: str) -> Strike:
    bonus, plus, *sides = map(int, re.findall(r"-?\d+", stats))
    dice = "+".join(f"{sides.count(each)}d{each}" for each in dict.fromkeys(sides))
    return Strike(weapons.one_of_them(name, 1), 1, f"{bonus:+}", damage.dice(f"{dice}{plus:+}"))


def _strike(text: str) -> Strike:
    found = _STRIKE.fullmatch(text.strip(" ."))
    if not found:
        return Strike(text)
    number = max(1, count(found["count"] or found["times"] or "1"))
    plus = re.match(r"\+\d ", found["name"] or "")
    name = (plus[0] if plus else "") + weapons.one_of_them(found["name"] or "", number)
    rest, bonus = found["rest"] or "", (found["bonus"] or "").replace(" ", "")
    rest = rest.replace(")", "", rest.count(")") > rest.count("(")).strip(" .")
    far = re.search(r",? ?\brange (\d+(?:/\d+)?)(?: ft)?", rest)
    reach = far[1] if far else found["band"] or "ranged" * ("ranged" in (found["way"] or ""))
    return Strike(
        name, number, bonus, damage.dice(found["damage"] or ""), rest.replace(far[0], "") if far else rest, reach
    )


def _terms(text: str) -> Iterator[tuple[bool, str]]:
    """Each attack's words, and whether an `or` came before them. A comma may also part one attack's stats."""
    numbered = re.search(rf"{_BONUS}(?! [a-z]{{3}})|\dd\d|{_BONUS} (?:to|mel|ran)", text)
    gaps = [gap for gap in re.finditer(_SEPARATOR, masked(text)) if not numbered or _BEGINS.match(text, gap.end())]
    edges = [(0, 0), *(gap.span() for gap in gaps), (len(text), 0)]
    for (gap, start), (end, _) in pairwise(edges):
        if term := " ".join(text[start:end].split()):
            yield "or" in text[gap:start], term


def _shares(text: str, number: int) -> list[str]:
    """A cell's part for each of so many attacks."""
    parts = cut(text, rf"{_SEPARATOR}|/")
    return parts if number > 1 and len(parts) == number else [text] * number


def _filled(strike: Strike, bonus: str, hurt: str, columns: Mapping[str, str]) -> Strike:
    """With what the other columns give."""
    if not strike.bonus:
        strike = replace(strike, bonus=bonus if re.fullmatch(_BONUS, bonus) else signed(bonus))
    # An average is rounded down, as the books round it.
    if not strike.dice and (found := re.match(rf"({damage.AMOUNT})(?:[.,]\d+)?(.*)", hurt, re.S)):
        plus = "" if re.search(r"[+-]", found[1]) else signed(columns.get("damage_bonus"))
        rest = " ".join(f"{columns.get('damage_type', '')} {found[2]}".split())
        strike = replace(strike, dice=damage.dice(damage.dice(found[1]) + plus), rest=rest)
    return replace(strike, range=strike.range or columns.get("range", ""))


def read_strikes(parts: Mapping[str, str]) -> list[list[Strike]]:
    """The routines in one attack's columns."""
    columns = {part: text[:MAX_FIELD_LENGTH].lower() for part, text in parts.items()}
    text = columns.get("attack", "")
    if listed := _LISTED.findall(text):
        return [[_listed(*each) for each in listed[:_MAX]]]
    lots = cut(columns.get("damage", ""), r"/(?= ?\d*d\d)")
    terms = list(_terms(text))[:_MAX] or [(False, "attack")] * len(lots[:_MAX] or [""])
    bonuses, hurts = (_shares(columns.get(part, ""), len(terms)) for part in ("bonus", "damage"))
    routines: list[list[Strike]] = []
    for (other, term), bonus, hurt in zip(terms, bonuses, hurts, strict=True):
        strike = _filled(_strike(term), bonus, hurt, columns)
        if len(terms) == strike.count == 1:
            strike = replace(strike, count=max(1, whole_number(columns.get("count")) or 1))
        routines += [[]] * (other or not routines)
        routines[-1].append(strike)
    return routines
