"""The lab: each of its studies as a form, on the campaign's party and encounters."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from nicegui import ui

from rulewright.campaign import fights
from rulewright.campaign.store import Prepared
from rulewright.errors import InputError
from rulewright.files.encounter import Encounter
from rulewright.lab import day, ranking, replaying, simulation, sweeping, tables, tuning, verdicts
from rulewright.lab.batches import Runner
from rulewright.web.pages.prepare import switch_picker, with_switches
from rulewright.web.parts import findings
from rulewright.web.parts.log import entries
from rulewright.web.parts.markup import Pane, button, h
from rulewright.web.parts.study import Study
from rulewright.web.parts.window import Window, action, div

_Plan = Callable[[], tuple[Callable[[Runner], Any], Callable[[Any], None]]]
"""Reads the form, and gives the work and what shows its result."""
_EFFORTS = {
    "500": "a quick look: 500 fights",
    "2000": "2,000 fights",
    "10000": "10,000 fights",
    "50000": "50,000 fights",
    "0.02": "until within ±1%",
    "0.01": "until within ±0.5%",
}
_ORDERS = {"either": "wins or deaths", "win": "wins", "any_death": "deaths", "wipe": "wipes", "rounds": "length"}
_RESTS = {"none": "then no rest", "short": "then a short rest", "long": "then a night's rest"}


def _select(options: Any, label: str) -> ui.select:
    return ui.select(options, label=label, value=next(iter(options), None)).props("outlined dense options-dense")


def _number(label: str, value: int) -> ui.number:
    return ui.number(label, value=value, precision=0).props("outlined dense")


class LabPage:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._names = [each.name for each in window.campaign.store.encounters()]
        self._forms: dict[str, tuple[str, Callable[[], _Plan]]] = {
            "Compare": ("What would these house rules change, and for whom?", self._compare),
            "Rank": ("Which switches matter most in this encounter?", self._rank),
            "Tune": ("How many foes, or how tough, for the risk that you want?", self._tune),
            "Day": ("Where does the party run dry?", self._day),
            "Sweep": ("The party against the whole bestiary, or over a range of levels or AC.", self._sweep),
            "Replay": ("One fight out of many, blow by blow.", self._replay),
        }
        with div("page lab"):
            with div("panel stack"):
                self._tabs = Pane("", window.handler({"open": self._open}))
                self._form = div("stack")
            with div("panel"):
                self._study = Study(window)
        asked = ui.context.client.request.query_params.get("study", "").title()
        self._open(asked if asked in self._forms else "Compare")

    def _open(self, name: str) -> None:
        question, form = self._forms[name]
        tabs = [button(each, "open", each, aria_pressed=str(each == name).lower()) for each in self._forms]
        self._tabs.show(h("span.choice", tabs))
        self._study.say(question, "heading dim")
        self._form.clear()
        with self._form:
            plan = form()
            effort = _select(_EFFORTS, "How many fights")
            effort.value = "500" if name == "Sweep" else "2000"
            action("Run", self._window.safely(lambda: self._run(plan, float(effort.value))), primary=True)

    def _run(self, plan: _Plan, effort: float) -> None:
        work, show = plan()
        self._study.run(work, show, fights=int(effort) or None, precision=effort if effort < 1 else None)

    def _prepared(self, name: str | None) -> Prepared:
        if not name:
            raise InputError("there is no encounter to study. Prepare one first.")
        return fights.find(self._window.campaign, name)

    def _encounter(self) -> Callable[..., Encounter]:
        chosen = _select(self._names, "Encounter")
        return lambda rules=None: fights.encounter_for(self._window.campaign, self._prepared(chosen.value), rules)

    def _compare(self) -> _Plan:
        encounter, box, pickers = self._encounter(), div("stack"), list[ui.select]()

        def another() -> None:
            with box:
                pickers.append(switch_picker(self._window, "Or with" if pickers else "With these rules"))

        def plan() -> Any:
            rules = self._window.campaign.state.house
            before, afters = (
                encounter(),
                [encounter(with_switches(rules, each.value)) for each in pickers if each.value],
            )
            if not afters:
                raise InputError("there is nothing to compare. Pick a rule.")
            return partial(simulation.comparison, before, afters), findings.comparison

        another()
        action("Another alternative", another).classes("quiet")
        return plan

    def _rank(self) -> _Plan:
        encounter, by = self._encounter(), _select(_ORDERS, "By their effect on")
        only = ui.input("Only those with this in their id", placeholder="variant").props("outlined dense")
        return lambda: (partial(ranking.rank, encounter(), by=by.value, only=only.value), findings.ranking)

    def _tune(self) -> _Plan:
        encounter, risk = self._encounter(), _number("Wanted chance, %", 10)
        measure = _select(tuning.RISKS, "That")
        by = _select({"count": "the number of foes", "hp": "their hit points"}, "By changing")
        return lambda: (
            partial(tuning.tune, encounter(), wanted=(risk.value or 0) / 100, measure=measure.value, by=by.value),
            findings.tuning,
        )

    def _day(self) -> _Plan:
        box, steps = div("stack"), list[tuple[ui.select, ui.select]]()

        def another() -> None:
            with box, div("line"):
                steps.append(
                    (
                        _select(self._names, f"Encounter {len(steps) + 1}").props("clearable").classes("grow"),
                        _select(_RESTS, "Rest"),
                    )
                )
            steps[-1][0].value = self._names[(len(steps) - 1) % len(self._names)] if self._names else None

        def plan() -> Any:
            chosen = [(name.value, rest.value) for name, rest in steps if name.value]
            campaign = self._window.campaign
            legs = [
                day.Leg(f"{at}. {name}", fights.encounter_for(campaign, self._prepared(name)), rest)
                for at, (name, rest) in enumerate(chosen, 1)
            ]
            return partial(day.live_through, legs), findings.day

        for _ in range(3):
            another()
        action("Another encounter", another).classes("quiet")
        return plan

    def _sweep(self) -> _Plan:
        over = _select(
            {"foe": "the bestiary", "level": "the party's level", "ac": "the foes' AC", "party": "the party's AC"},
            "Over",
        )
        with div("stack") as for_bestiary:
            count, match = _number("How many of each", 1), ui.input("Only names with").props("outlined dense")
        with div("stack") as for_ranges:
            encounter, low, high = self._encounter(), _number("From", 1), _number("To", 10)
        for_bestiary.bind_visibility_from(over, "value", value="foe")
        for_ranges.bind_visibility_from(over, "value", lambda value: value != "foe")

        def plan() -> Any:
            if over.value == "foe":
                alone = fights.encounter_for(self._window.campaign, Prepared("the sweep", {}))
                return partial(sweeping.swept, alone, count=int(count.value or 1), match=match.value), findings.sweep
            first, last = sorted((int(low.value or 0), int(high.value or 0)))
            values = range(first, last + 1)[: sweeping.MAX_STEPS]
            ranges: dict[str, Any] = (
                {"levels": values} if over.value == "level" else {"acs": values, "party_ac": over.value == "party"}
            )
            return partial(sweeping.swept, encounter(), **ranges), findings.sweep

        return plan

    def _replay(self) -> _Plan:
        chosen, pick = _select(self._names, "Encounter"), _select(replaying.PICKS, "Show")

        def plan() -> Any:
            campaign, prepared = self._window.campaign, self._prepared(chosen.value)
            encounter, scene = fights.encounter_for(campaign, prepared), fights.keys_for(campaign, prepared)

            def take_over(found: replaying.Replay, round_number: int) -> None:
                fight = replaying.up_to(encounter, found, round_number)
                fights.try_out(campaign, fight, scene)
                ui.navigate.to("/fight")

            def show(found: replaying.Replay) -> None:
                ui.label(verdicts.of_replay(found)).classes("verdict")
                with div("line"):
                    start = _select(list(range(1, found.rounds + 1)), "From round").classes("narrow")
                    action(
                        "Open at the table", self._window.safely(lambda: take_over(found, start.value)), primary=True
                    )
                    ui.label("Your party is not touched by it.").classes("dim")
                findings.course(found)
                Pane("log whole").show(entries(found.events))
                findings.download(tables.of_replay(found), "replay")

            return partial(replaying.replay, encounter, pick=pick.value), show

        return plan
