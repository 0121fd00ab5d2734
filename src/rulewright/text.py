"""Text as people type, paste and read it."""

import re
from fractions import Fraction

THOUSANDS = r"(?<![\w,.])[1-9]\d{0,2}(?:,\d{3})+(?!\w|,\d)"
"""The pattern of a number such as 8,315."""
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d"
_SPACES = "\t\r\n\u00a0\u2007\u2009\u202f"
_PLURALS = (("ves", "f"), ("ies", "y"), ("men", "man"), ("es", ""), ("s", ""), ("i", "us"))
_PLAIN = str.maketrans(
    {
        **dict.fromkeys(_DASHES, "-"),
        **dict.fromkeys(_SPACES, " "),
        "\u00d7": "x",
        "\u00f7": "/",
        "\uff0b": "+",
        "\u2018": "'",
        "\u2019": "'",
    }
)


def plain(text: str) -> str:
    """Typeset signs and spaces as their ASCII forms. The length stays, so that columns still match."""
    return text.translate(_PLAIN)


def one_line(text: str) -> str:
    """Single-spaced, and with nothing that a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())


def words(text: str) -> str:
    """Plain, lower case and single-spaced: the form in which names and phrases are compared."""
    return " ".join(plain(text).lower().split())


def without_thousands_commas(text: str) -> str:
    return re.sub(THOUSANDS, lambda found: found[0].replace(",", ""), text)


def singulars(name: str) -> list[str]:
    """What the name may be the plural of."""
    return [name.removesuffix(many) + one for many, one in _PLURALS if name.endswith(many)]


def percent(chance: float | Fraction, places: int = 1) -> str:
    """Never rounds what is possible to 0%, or what is uncertain to 100%."""
    step = 10.0**-places
    value = float(chance) * 100
    if chance > 0 and value < step / 2:
        return f"<{step:.{places}f}%"
    if chance < 1 and value >= 100 - step / 2:
        return f">{100 - step:.{places}f}%"
    return f"{value:.{places}f}%"
