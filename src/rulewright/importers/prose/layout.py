"""How a stat block lies on the page: brackets, titles and the columns of a table."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from rulewright.importers.prose.wording import rejoin

HIDDEN = "\0"
MAX_FIELD_LENGTH = 2000
MAX_COLUMNS = 12
_SMALL_WORDS = frozenset(("of", "the", "and", "or", "in", "with", "a"))
_GOES_ON = r"(?<![,;:/+(])(?<!\band)(?<!\bor)(?<!\bto)(?<!\bplus)"
_COLUMN_GAPS = [
    re.compile(pattern)
    for pattern in (
        rf"(?<=[\d)\].*'\"-]) (?=[A-Z\d+-])|{_GOES_ON} (?=[A-Z]|-(?: |$))",
        rf"{_GOES_ON} (?=[A-Z\d]|-\d)",
        r"(?<=\)) (?=[A-Z\d+-])",
    )
]


def masked(text: str) -> str:
    """With all that is inside brackets hidden, and the same length."""
    depth, signs = 0, []
    for sign in text:
        depth -= depth > 0 and sign in ")]"
        signs.append(HIDDEN if depth else sign)
        depth += sign in "(["
    return "".join(signs)


def cut(text: str, separator: str | re.Pattern[str]) -> list[str]:
    """The parts between those separators that are outside brackets."""
    edges = [0, *(edge for found in re.finditer(separator, masked(text)) for edge in found.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part]


def unbracketed(text: str) -> str:
    return " ".join(re.sub(rf"[(\[]{HIDDEN}*[)\]]?", " ", masked(text)).split())


def listed(text: str) -> list[str]:
    """The items of `a, b; c, and d.`, of which a dash or `None` has none."""
    items = (re.sub(r"(?i)^and ", "", item).strip(" .*") for item in cut(text, r"[,;]"))
    return [item for item in items if item.lower() not in ("", "-", "--", "none", "nil", "n/a")]


def unruled(text: str) -> str:
    """Without Markdown's marks, and with the cells of its tables between tabs."""
    # Justified print doubles spaces. Columns that are lined up with spaces have wider gaps too.
    text = text if re.search(r"\S {3,}+\S", text) else text.replace("  ", " ")
    text = re.sub(r"(?m)^[ >#]++|(?<![\d*])\*\*++(?=[^\W\d])|(?<=[^\W\d]|[:.)])\*\*++", "", text)
    return unpiped(text)


def unpiped(text: str) -> str:
    """With the cells of tables between tabs. Rows may lack their outer pipes, if there are several."""
    if len(re.findall(r"(?m)^[^|\n\d]{1,30}(?:0:?)? ?\|", text)) > 2:
        text = re.sub(r"(?m)^(?=[^|\n\d]{1,30}(?:0:?)? ?\|)", "|", text)
    text = re.sub(r"(?m)^\|[ |:-]*+$\n?", "", text)
    return re.sub(r"(?m)^\|(.*)$", lambda row: "\t".join(map(str.strip, row[1].rstrip(" |").split("|"))), text)


def spaced_labels(text: str, labels: Iterable[str]) -> str:
    """Copying a web page may run each label into its value, as in `Hit Dice3+1`, and each value into the next label."""
    pattern = re.compile(
        rf"(?:^[ \t]*+|(?<=[\da-z)\].%*'-])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][A-Za-z .]{{3}}))((?i:{'|'.join(labels)}))"
        r"(?<=\S\S)(?=:?[+-]?\d|:?[A-Z][a-z]|(?<=[a-z]):?[A-Z-]|(?<=[a-z]{4}s)[a-z]|(?<=SIZE)[TSMLHG]\b)",
        re.M,
    )

    def spaced(found: re.Match[str]) -> str:
        begins_line = found[0][0].isspace() or text[found.start() - 1 : found.start()] in ("", "\n")
        if len(found[1]) < 4 and not (begins_line or (found[1].isupper() and text[found.end()] in "+-0123456789")):
            return found[0]
        return "\n" * (not begins_line) + found[1] + " " * (text[found.end()] != ":")

    # One alone may be a name, such as SpeedDemon.
    return pattern.sub(spaced, text) if len({each.lower() for each in pattern.findall(text)}) > 1 else text


def cells(value: str) -> list[str]:
    """Those between tabs, each with its wrapped lines rejoined."""
    return [rejoin(cell.split("\n"))[:MAX_FIELD_LENGTH] for cell in value.strip().split("\t")[: 4 * MAX_COLUMNS]]


def columns(value: str, count: int) -> list[str] | None:
    """None where columns ran together, and it is not clear where one ends."""
    tabbed = cells(value)
    text = " ".join(filter(None, tabbed))
    if count == 1 or not text:
        return [text] * count
    spaced = re.split(r" {2,}", value.strip()[:MAX_FIELD_LENGTH])
    for parts in (tabbed, list(filter(None, tabbed)), spaced, *(cut(text, gap) for gap in _COLUMN_GAPS)):
        if len(parts) == count:
            return [rejoin(part.split("\n")) for part in parts]
    words = text.split()
    if words == words[: len(words) // count] * count:
        return [" ".join(words[: len(words) // count])] * count
    return [*tabbed, *[""] * count][:count] if len(tabbed) > 1 else None


def _is_title(line: str) -> bool:
    words = re.findall(r"[^\W\d_][\w'-]*", unbracketed(line))
    capitals = all(word[0].isupper() or word in _SMALL_WORDS for word in words)
    return 0 < len(words) < 8 and words[0][0].isupper() and capitals and not line.endswith((".", ",", "!"))


def title_at(lines: Sequence[str]) -> int | None:
    """Which of the lines above a block names it. A description may lie between the two."""
    near = [at for at in range(len(lines) - 1, max(-1, len(lines) - 25), -1) if any(map(str.isalpha, lines[at][:80]))]
    if not near or not lines[near[0]].rstrip().endswith((".", "!", '"')):
        return near[0] if near else None
    text = "".join(lines[at] for at in near)
    if not text.isupper():
        # Where every word has a capital, a short line of the description looks like a title too.
        for fits in (str.isupper, bool)[: 1 + bool(re.search(r"(?<!\S)[a-z]", text))]:
            if titles := [at for at in near[1:12] if _is_title(lines[at].strip()[:200]) and fits(lines[at])]:
                return titles[0]
    # With no capitals to go by, it is what follows the last sentence ahead of the description.
    return next((at for at, above in pairwise(near) if lines[above].rstrip()[-1] == "."), near[-1])


def proper(name: str) -> str:
    """A name that is all in one case, as a title."""
    name = " ".join(name.split()).strip(" :*_#-")
    if name.isupper() or name.islower():
        return re.sub(r"(?<![\w'])[^\W\d_]", lambda found: found[0].upper(), name.lower())
    return name
