"""All that has happened in the campaign, fight by fight."""

from __future__ import annotations

from itertools import groupby

from markupsafe import Markup

from rulewright.campaign.store import PastCommand
from rulewright.web.parts.log import entries
from rulewright.web.parts.markup import Pane, button, h
from rulewright.web.parts.window import Window

_A_PAGE = 400


def _chapter(title: str, history: list[PastCommand], newest: bool) -> Markup:
    when = history[0].at[:16].replace("T", ", ")
    lines = [h("div", h("p.typed", each.line), entries(each.events)) for each in history]
    summary = h("summary", h("span.heading", title), h("span.dim", f" {when} · {len(history)} commands"))
    return h("details.panel", summary, h("div.log.whole", lines), open=newest)


class HistoryPage:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._pane = Pane("page stack narrow-page", window.handler({"before": self._show}))
        self._show(None)

    def _show(self, before: int | None) -> None:
        campaign = self._window.campaign
        history = campaign.store.history(_A_PAGE, before)
        chapters = [(title, list(own)) for title, own in groupby(history, lambda each: each.chapter)]
        record = [h("p", h("b", heading), " ", text) for heading, text in campaign.fight.rulings]
        self._pane.show(
            record and h("div.panel.stack", h("p.heading", "Deaths and rulings"), record),
            [_chapter(title, own, not at) for at, (title, own) in enumerate(reversed(chapters))],
            h(
                "div.line",
                before is not None and button("The newest", "before", None),
                history[0].id > 1 and button("Older", "before", history[0].id),
            ),
        )
