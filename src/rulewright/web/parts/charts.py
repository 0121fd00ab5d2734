"""Charts. Their tooltips are drawn on the canvas, so that a name can never become markup."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from nicegui import ui

from rulewright.lab.intervals import Estimate

_COLORS = ["#c8912e", "#5b9bd0", "#d3695e", "#62a873", "#9a7fc9", "#8a8f9c", "#3fb0ac", "#d77fb4"]
_GRAY = "#8a8f9c"


def _plain(label: str) -> str:
    """Braces are the canvas text's own markup."""
    return label.replace("{", "(").replace("}", ")")


def _chart(labels: Sequence[str], series: list[dict[str, Any]], sideways: bool, name: str, unit: str) -> None:
    faint = {"lineStyle": {"color": "#8a8f9c33"}}
    along: dict[str, Any] = {
        "type": "category",
        "data": list(map(_plain, labels)),
        "axisLine": faint,
        "axisTick": {"show": False},
    }
    along |= {"axisLabel": {"color": _GRAY, **({"interval": 0} if sideways else {})}, "inverse": sideways}
    along |= (
        {} if sideways else {"name": name, "nameLocation": "middle", "nameGap": 24, "nameTextStyle": {"color": _GRAY}}
    )
    values = {"type": "value", "splitLine": faint, "axisLabel": {"color": _GRAY, "formatter": "{value}" + unit}}
    names = list(dict.fromkeys(each["name"] for each in series))
    options = {
        "color": _COLORS,
        "animation": False,
        "grid": {
            "left": 8,
            "right": 20,
            "top": 34 if len(names) > 1 else 12,
            "bottom": 8 + 22 * bool(name),
            "containLabel": True,
        },
        "legend": {"show": len(names) > 1, "top": 0, "textStyle": {"color": _GRAY}},
        "tooltip": {"trigger": "axis", "renderMode": "richText", "confine": True},
        "xAxis": values if sideways else along,
        "yAxis": along if sideways else values,
        "series": series,
    }
    height = 70 + len(labels) * (12 + 10 * len(names)) if sideways else 240
    ui.echart(options).classes("chart").style(f"height: {height}px")


def _percents(shares: Sequence[float | None]) -> list[float | None]:
    return [None if share is None else round(100 * share, 2) for share in shares]


def bars(labels: Sequence[str], shares: Mapping[str, Sequence[float]], name: str = "", sideways: bool = False) -> None:
    series = [
        {"name": _plain(title), "type": "bar", "barMaxWidth": 40, "barGap": 0, "data": _percents(data)}
        for title, data in shares.items()
    ]
    _chart(labels, series, sideways, name, "%")


def lines(labels: Sequence[str], shares: Mapping[str, Sequence[float | None]], name: str = "") -> None:
    series = [
        {"name": _plain(title), "type": "line", "showSymbol": len(labels) < 40, "data": _percents(data)}
        for title, data in shares.items()
    ]
    _chart(labels, series, False, name, "%")


def changes(labels: Sequence[str], estimates: Mapping[str, Sequence[Estimate]]) -> None:
    """In percentage points. One that is within the noise is drawn faint."""
    series = [
        {
            "name": title,
            "type": "bar",
            "barGap": 0,
            "barMaxWidth": 24,
            "data": [
                {"value": round(100 * each.value, 2), "itemStyle": {"opacity": 0.3 if each.within_noise else 1}}
                for each in data
            ],
        }
        for title, data in estimates.items()
    ]
    _chart(labels, series, True, "", "")
