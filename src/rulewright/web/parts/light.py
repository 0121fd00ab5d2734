"""The light that burns in real time, where the ruleset has one."""

from __future__ import annotations

from collections.abc import Callable

from markupsafe import Markup

from rulewright.engine.downtime import REAL_TIME
from rulewright.rulesets import catalog
from rulewright.web.parts.markup import filling, h, icon, icon_button, joined
from rulewright.web.parts.window import Window


class Light:
    def __init__(self, window: Window) -> None:
        self._app_state = window.app_state
        self.actions: dict[str, Callable[..., object]] = {"light": self._burn, "rounds": self._by_the_round}

    def _burn(self, burning: bool) -> None:
        if burning and not self._app_state.campaign.fight.get(REAL_TIME):
            self._app_state.campaign.do("burn light in real time", ("real time", True))
        self._app_state.burn(burning)

    def _by_the_round(self) -> None:
        self._app_state.campaign.do("burn light by the round", ("real time", False))
        self._app_state.burn(False)

    def markup(self) -> Markup:
        app_state = self._app_state
        timer = catalog.ruleset(app_state.campaign.fight.rules.name).conventions.timer
        if not (timer and app_state.light_left):
            return joined()
        burning = app_state.burning_since is not None
        return h(
            "span.light" + ".burning" * burning,
            icon("local_fire_department"),
            filling(
                f"{app_state.light_left} min",
                f"set gm {timer} ",
                app_state.light_left,
                style="quiet",
                title="Correct it",
            ),
            icon_button(
                "pause" if burning else "play_arrow",
                "Pause the light" if burning else "Burn it in real time",
                "light",
                not burning,
            ),
            bool(app_state.campaign.fight.get(REAL_TIME))
            and icon_button("timer_off", "Burn it by the round again", "rounds"),
        )
