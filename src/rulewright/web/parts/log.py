"""The log, in which each roll opens to its working."""

from __future__ import annotations

import re

from markupsafe import Markup

from rulewright.campaign.store import Moment
from rulewright.engine.breakdown import SECRET
from rulewright.web.parts.markup import Child, Rows, h, joined
from rulewright.web.parts.window import Window

_ROLL = re.compile(
    r"(?P<what>.+?): (?P<how>(?:d20|called) .*?)(?:: (?P<verdict>hit|miss|success|failure)\b(?P<why>.*))?"
)
_SHOWN = 25
_MOST_LINES = 120


def _entry(line: str, working: list[str]) -> Markup:
    secret = line.startswith(SECRET) and h("span.chip", "secret")
    line = line.removeprefix(SECRET)
    summary: Child = line
    if roll := _ROLL.fullmatch(line):
        total = re.search(r"(?:= |called |^d20 )(-?\d+)(?!.* = )", roll["how"])
        verdict = roll["verdict"] or ""
        summary = [roll["what"], " ", h(f"b.{verdict}", f"{total[1] if total else ''} {verdict}".strip())]
        working = [roll["how"] + (roll["why"] or ""), *working]
    if any(each.strip() == "a critical hit" for each in working):
        summary = [summary, " ", h("b.critical", "critical")]
    if working:
        return h("details", h("summary", secret, summary), [h("div.working", each.strip()) for each in working])
    style = "round" if re.fullmatch(r"Round \d+", line) else "turn" if re.search(r"'s turn(, resumed)?$", line) else ""
    return h(f"p.{style}", secret, summary)


def entries(log: list[str]) -> Markup:
    groups: list[tuple[str, list[str]]] = []
    for line in log:
        if line.startswith(" ") and groups:
            groups[-1][1].append(line)
        else:
            groups.append((line, []))
    return joined(_entry(*group) for group in groups)


def _moment(moment: Moment) -> Markup:
    cut = len(moment.log) > _MOST_LINES and h("a", "The rest is in the history", href="/history")
    return joined(cut, entries(moment.log[-_MOST_LINES:]) or h("p.dim", moment.line))


class Log:
    """The newest is at the bottom, and stays in view."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._rows = Rows("log panel")
        self._drawn: dict[int, tuple[Moment, Markup]] = {}
        window.follow(self._refresh)

    def _refresh(self) -> None:
        old, self._drawn = self._drawn, {}
        for moment in reversed(self._window.campaign.store.moments(_SHOWN)):
            known = old.get(moment.id)
            self._drawn[moment.id] = known if known and known[0] == moment else (moment, _moment(moment))
        self._rows.show({number: markup for number, (_, markup) in self._drawn.items()})
