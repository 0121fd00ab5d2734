"""Saves, conditions, durations, areas and limits on use, wherever in a text they stand."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from rulewright.abilities.reading.phrases import usual
from rulewright.dice.sums import read_sum
from rulewright.importers.prose.wording import NUMBER, count

ABILITY = r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)\b"
CONDITIONS = (
    *("blinded", "charmed", "deafened", "frightened", "grappled", "incapacitated", "invisible", "paralyzed"),
    *("petrified", "poisoned", "prone", "restrained", "stunned", "unconscious"),
)
CONDITION = rf"(?:{'|'.join(CONDITIONS)}|paralysed)\b"
FEET = r"[ -]?(?:ft\b\.?|feet|foot|')"
_AGAINST = rf"{ABILITY}|(?:fort(?:itude)?|ref(?:lex)?|will)\b"
_SAVES = [
    re.compile(pattern, re.A)
    for pattern in (
        rf"\bdc ?(?P<dc>\d\d?) (?P<against>{_AGAINST})(?! \(| check)",
        rf"\b(?P<against>{_AGAINST})(?: saving throw| save| half| negates| partial)?[:,]? \(?dc ?(?P<dc>\d\d?)",
    )
]
_ROUNDS = {"round": 1, "turn": 1, "minute": 10, "hour": 600, "day": 10_000}
_SHAPES = {"sphere": "radius", "emanation": "radius", "cylinder": "radius", "burst": "radius", "spread": "radius"}
_SIZE = rf"(?P<size>[1-9]\d{{0,3}}){FEET}"
_AREAS = [
    re.compile(pattern, re.A)
    for pattern in (
        rf"{_SIZE}[ -]long,? (?:and )?\d+{FEET}[ -]wide (?P<shape>line)",
        rf"{_SIZE}[ -](?:long )?(?P<shape>cone|line|cube|square|radius|sphere|emanation|cylinder|burst|spread)",
        rf"(?P<shape>line|cone)(?: of \w+)?(?: that is)? {_SIZE} long",
    )
]


class Saving(NamedTuple):
    dc: int
    against: str
    half: bool = False

    def __str__(self) -> str:
        return f"DC {self.dc} {self.against}" + " half" * self.half


def saving(text: str) -> Saving | None:
    """The first save that has a DC."""
    text = text.lower()
    found = min(filter(None, (each.search(text) for each in _SAVES)), key=re.Match.start, default=None)
    half = re.search(r"\bhalf (?:as much|(?:the |that )?damage)|(?:for|reflex|fortitude|will|dc \d+) half", text)
    return found and Saving(int(found["dc"]), usual(found["against"]), bool(half))


def conditions(text: str) -> list[str]:
    """Those that the text names, each once."""
    return list(dict.fromkeys(usual(name) for name in re.findall(rf"\b{CONDITION}", text.lower())))


def rounds(text: str) -> int:
    """How long a thing lasts, with dice at their average; 0 if the text does not say."""
    text = text.lower()
    if re.search(r"until the (?:start|end|beginning) of [^.,]{1,50} next turn", text):
        return 1
    found = re.search(rf"for (?:up to )?(?:(\dd[1-9]\d?(?: ?\+ ?\d)?)|({NUMBER})) ({'|'.join(_ROUNDS)})", text, re.A)
    if not found:
        return 0
    number = count(found[2]) if found[2] else read_sum(found[1]).average
    return min(10_000, number * _ROUNDS[found[3]])


def area(text: str) -> str:
    """As in `30 ft cone`, or nothing."""
    found = next(filter(None, (each.search(text.lower()) for each in _AREAS)), None)
    return f"{found['size']} ft {_SHAPES.get(found['shape'], found['shape'])}" if found else ""


def usage(text: str) -> dict[str, Any]:
    """A power's `recharge` or `uses`, from such as `Recharge 5-6`, `3/Day` or `Recharges after a Long Rest`."""
    text = text.lower()
    if found := re.search(r"rec(?:harge|arga)s?:? (?:on (?:a )?)?([2-6])", text):
        return {"recharge": int(found[1])}
    if found := re.search(rf"\b({NUMBER})(?: times)?(?: ?/ ?| per | a )(?:day|(?:short |long )?rest)", text, re.A):
        return {"uses": count(found[1])}
    return {"uses": 1} if re.search(r"recharges? after", text) else {}
