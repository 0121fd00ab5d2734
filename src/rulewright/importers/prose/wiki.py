"""A wiki's tables, rewritten as Markdown's."""

from __future__ import annotations

import re

_TABLE = re.compile(r"^[ \t]*\{\|.*\n((?:(?![ \t]*(?:\{\||\|\})).*\n)*+)[ \t]*\|\}", re.M)
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_ATTRIBUTES = re.compile(r"^\s*[\w-]+ ?=[^|]*\|")
_MARKUP = re.compile(r"'{2,}|</?[a-z][^<>]{0,200}>")


def _cell(text: str) -> str:
    return " ".join(_MARKUP.sub("", re.sub(r"<br ?/?>", " ", _ATTRIBUTES.sub("", text))).split())


def _mediawiki(table: re.Match[str]) -> str:
    """Its cells may each have a line. A caption, or a cell across the whole table, is a line of its own."""
    rows: list[list[str]] = [[]]
    for line in map(str.strip, _LINK.sub(r"\1", table[1]).split("\n")):
        if line.startswith("|-"):
            rows.append([])
        elif line.startswith("|+"):
            rows += [[line[2:]], []]
        elif line.startswith(("|", "!")):
            rows[-1] += re.split(r"\|\||!!", line[1:])
        elif rows[-1]:
            rows[-1][-1] += f" {line}"
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" if row[1:] else _cell(row[0]) for row in rows if row)


def _other_wiki(row: re.Match[str]) -> str:
    return re.sub(r"\|\|~?|\^", "|", _MARKUP.sub("", _LINK.sub(r"\1", row[0])))


def as_markdown(text: str) -> str:
    """MediaWiki's `{| ... |}`, and rows such as `||~ Name || AC ||` or `^ Name ^ AC ^`."""
    return re.sub(r"(?m)^(?:\|\|.*\|\||\^.*[|^]) *$", _other_wiki, _TABLE.sub(_mediawiki, text))
