"""A creature's commands as buttons, each attack with its exact chance to hit."""

from __future__ import annotations

from collections.abc import Sequence

from markupsafe import Markup

from rulewright.engine.creature import Creature
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left
from rulewright.lab.hit_chance import chance_to_hit
from rulewright.table.menu import Item, Menu, menu_for
from rulewright.text import percent
from rulewright.web.parts.command_form import verb_button
from rulewright.web.parts.markup import button, h, joined

_MAX_CHANCES = 6


def _button(menu: Menu, item: Item, with_chance: bool) -> Markup:
    chance = chance_to_hit(menu.fight, item.aimed) if item.aimed and with_chance else None
    places = 0 if chance is None or (chance * 100).denominator == 1 else 1
    label = [
        h("b", item.label),
        chance is not None and h("span.chance", percent(chance, places), title=f"{chance} to hit"),
    ]
    main = button(
        [h("span", label), h("small", item.detail)],
        "line",
        item.line,
        style="action" + ".refused" * bool(item.refusal),
        title=item.refusal or None,
    )
    if not item.others:
        return main
    forms = [
        button(next(filter(str.isdecimal, each.label.split())), "line", each.line, title=each.label)
        for each in item.others
    ]
    return h("span.forms", main, forms)


def buttons(menu: Menu, items: Sequence[Item]) -> Markup:
    aimed = [item for item in items if item.aimed][:_MAX_CHANCES]
    return joined(_button(menu, item, item in aimed) for item in items)


def actions(fight: Fight, creature: Creature, picked: Sequence[int], area: bool) -> Markup:
    menu = menu_for(fight, creature.index, picked, area)
    aims = (
        [fight.creatures[index].name for index in picked]
        if len(picked) > 1 or area
        else [menu.target.name]
        if menu.target
        else []
    )
    own_turn = fight.active == creature.index
    left = (
        f"{feet_left(fight, creature)} ft left"
        if own_turn and not fight.space.engaged
        else ""
        if own_turn
        else "out of turn"
    )
    others = [
        button(item.label, *(("line", item.line) if item.line else ("command", item.label)), style="chip")
        for item in menu.others
    ]
    usages = [verb_button(verb, creature) for verb in menu.verbs]
    return joined(
        h(
            "div.line",
            button(creature.name, "pick", creature.index, False, style="heading.plain", title="Show its stat block"),
            (aims or area)
            and h("span.dim", "the area catches " if area else "against ", h("b", ", ".join(aims) or "nobody")),
            h("span.grow"),
            h("span.dim", left),
        ),
        h("div.buttons", buttons(menu, [*menu.attacks, *menu.powers])),
        h("div.line", others, usages and h("details.more", h("summary", "more"), h("div.line", usages))),
    )
