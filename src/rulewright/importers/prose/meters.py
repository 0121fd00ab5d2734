"""Distances in meters, as translated books print them, into the feet that every reader expects."""

from __future__ import annotations

import re

_AMOUNT = r"[0-9]{1,3}(?:\.[0-9]{1,2}|,[0-9](?![0-9]))?"
_METERS = r"(?:m|(?i:m[e\u00e8]t(?:er|re|ro)[sn]?|metri))(?![\w'/]|-\d)|m(?=/)"
_DISTANCE = rf"(?<![\w.])((?:{_AMOUNT} ?/ ?)?{_AMOUNT})([ -]?)(?:{_METERS})"
_FEET = r"(?:ft\b\.?|feet|foot|')"
_AFTER_FEET = re.compile(rf"(\d[ -]?{_FEET}) ?\({_DISTANCE}\.?\)")
_IN_METERS = re.compile(rf"{_DISTANCE}(?:\.? ?\(([\d/]{{1,9}}[ -]?{_FEET})\))?")
METERS_PER_FOOT = 0.3
"""The books' own rate: a square of 5 feet is 1.5 meters."""


def feet(meters: float) -> int:
    """In whole squares, unless it is under one."""
    exact = meters / METERS_PER_FOOT
    return round(exact) if exact < 4 else 5 * round(exact / 5)


def _converted(found: re.Match[str]) -> str:
    amounts = "/".join(str(feet(float(each.replace(",", ".")))) for each in found[1].split("/"))
    return found[3] or amounts + ("-foot" if found[2] == "-" else " ft")


def in_feet(text: str) -> str:
    """Where both are printed, the feet are taken."""
    if not re.search(r"\d[ -]?[mM]", text):
        return text
    text = re.sub(r"(?<=\d )M\b", "m", text) if re.search(r"(?i:speed|reach) [\d.,]+ M\b", text) else text
    return _IN_METERS.sub(_converted, _AFTER_FEET.sub(r"\1", text))
