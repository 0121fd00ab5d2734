"""The range of a number that is typed."""

from __future__ import annotations

from rulewright.errors import InputError


def bounded(number: int, least: int, most: int, what: str) -> int:
    if not least <= number <= most:
        raise InputError(f"{what} cannot be {number}. Give a number from {least} to {most}.")
    return number
