"""The pieces that a creature is shown with."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Sheet
from rulewright.files.sheets import keys_of
from rulewright.table import views
from rulewright.web.parts.markup import h, joined


def meter(share: float | None, vital: float | None = None) -> Markup:
    """`vital` is the part of it that is body points, where there are two pools."""
    if share is None:
        return h("span.meter.unknown")
    tone = "good" if share > 0.5 else "fair" if share > 0.25 else "poor"
    body = vital is not None and h("span.body", style=f"width:{vital:.0%}")
    return h("span.meter", h(f"span.{tone}", style=f"width:{share:.0%}"), body)


def health_meter(fight: Fight, creature: Creature) -> Markup:
    vitality = fight.rules.wounds.vitality(creature)
    two_pools = vitality != creature.hp
    return meter(views.share(creature), max(0, vitality) / creature.max_hp if two_pools else None)


def brief(pools: Mapping[str, int]) -> list[str]:
    """Spell slots on one line."""
    slots = {name: count for name, count in pools.items() if name.startswith("level ") and name.endswith(" slots")}
    levels = [f"{name.split()[1]}:{count}" for name, count in sorted(slots.items())]
    others = [f"{name} {count}" for name, count in pools.items() if name not in slots]
    return [f"slots {' '.join(levels)}"] * bool(levels) + others


def chips(texts: Iterable[str], style: str = "") -> Markup:
    return joined(h(f"span.chip.{style}", text) for text in texts)


def stat_block(sheet: Sheet, descending: bool, notes: Mapping[str, str] | None = None) -> Markup:
    first, *rest = views.stat_block(sheet, descending)
    lines = [h("p", first)]
    for line in rest:
        title, colon, text = line.partition(": ")
        lines.append(h("p", h("b", title), " ", text) if colon else h("p.dim", line))
    for title, totals in (("Saves", sheet.saves), ("Skills", sheet.skills)):
        if totals:
            lines.append(h("p", h("b", title), " ", ", ".join(f"{name} {total}" for name, total in totals.items())))
    notes = keys_of(sheet).get("notes", {}) if notes is None else notes
    return h("div.block", lines, [h("p", h("b", name), " ", text) for name, text in (notes or {}).items()])
