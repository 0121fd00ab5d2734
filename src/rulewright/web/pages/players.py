"""The players' page, for a second screen or their phones. It has no controls, and is drawn from `PlayersView` alone."""

from __future__ import annotations

import asyncio

from markupsafe import Markup
from nicegui import ui

from rulewright.campaign.players import Seen, players_view
from rulewright.web.app_state import AppState
from rulewright.web.parts.creatures import brief, chips, meter
from rulewright.web.parts.map import Map
from rulewright.web.parts.markup import Pane, Rows, h, icon
from rulewright.web.parts.window import div, dress, theme_button, watch

_LAG_SECONDS = 0.1


def _row(seen: Seen) -> Markup:
    return h(
        f"div.seen.{seen.side}{'.active' * seen.active}{'.out' * (seen.health == 'down')}",
        h("div.line", h("b.name.grow", seen.name), h("span", seen.health)),
        seen.share is not None and meter(seen.share),
        h(
            "div.marks",
            chips(filter(None, [seen.status]), "bad"),
            chips(seen.effects, "effect"),
            h("span.dim", " · ".join(brief(seen.tallies))),
        ),
    )


class PlayersPage:
    def __init__(self, app_state: AppState) -> None:
        self._app_state = app_state
        self._due = False
        self._key = app_state.players_key()
        dress("Players")
        self._top = Pane("toolbar line")
        with div("players"):
            self._rows = Rows("rows")
            self._map = Map()
            self._log = Pane("log panel")
        self._refresh()
        watch(app_state, self._refresh_soon)

    def _refresh_soon(self) -> None:
        """The GM's own page does not wait for a table full of phones."""
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_later(_LAG_SECONDS, self._refresh)

    def _refresh(self) -> None:
        self._due = False
        if self._top.is_deleted:
            return
        if self._key != self._app_state.players_key():
            # Another campaign is open, or the links are new: the guard decides whether this browser may go on.
            with self._top.client:
                ui.navigate.reload()
            return
        if self._app_state.current is None:
            self._top.show(h("span.heading", "The GM has not opened a campaign yet"))
            return
        view = players_view(self._app_state.campaign)
        self._top.show(
            h("span.heading", view.campaign),
            h("span.round", (f"Round {view.round}" if view.round else "Surprise") if view.in_fight else view.time),
            view.light and h("span.light.burning", icon("local_fire_department"), f"{view.light} min"),
            view.question and h("span.chip.effect", f"Waiting for {view.question}"),
            h("span.grow"),
            theme_button(),
        )
        self._rows.show(dict(enumerate(map(_row, view.creatures))))
        self._map.draw(view.board, pictures="/players/picture")
        self._log.show(h("div", [h("p", line) for line in view.log]))
