"""Distraction, penance, and learning from a scroll."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Annotated, Literal

from rulewright.engine import rolls
from rulewright.engine.creature import PARTY, Creature, Status
from rulewright.engine.downtime import GOLD, pass_time
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.sheet import Power
from rulewright.errors import InputError, suggest
from rulewright.rulesets.commands import Suggest, gm_command
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.focus import FOCUSING, keep_focus
from rulewright.rulesets.shadowdark.rules.lost_spells import GONE, LEARNED, LEARNING_DC, PENANCE, SCROLL, spells_of

_SACRIFICE = (5, 20, 40, 90, 150)


def _spell_named(text: str, names: Sequence[str], none: str) -> str:
    """With one to choose from, it need not be named."""
    fitting = [name for name in names if text in name.lower()]
    if len(fitting) != 1:
        raise InputError(f"say which spell. {suggest(text, names)}" if names else none)
    return fitting[0]


@gm_command("distract")
def distract(fight: Fight, caster: Creature) -> None:
    """Make a caster check to keep its focus."""
    if not caster.has(FOCUSING):
        raise InputError(f"{caster.name} is not focusing on a spell. Name one who is.")
    keep_focus(fight, caster, False)


def _sacrifice(fight: Fight, priest: Creature, name: str) -> None:
    tier = next((spell.level for spell in spells_of(priest.sheet) if spell.name == name), 1)
    price = _SACRIFICE[min(5, max(1, tier)) - 1]
    if priest.get(GOLD) < price:
        raise InputError(f"that takes {price} gp, and {priest.name} has {priest.get(GOLD)}. Give more with 'gold'.")
    priest.add(GOLD, -price)
    fight.emit(events.SACRIFICES, priest, price)


def _owed(fight: Fight, actor: Creature | None) -> list[str]:
    return [name for creature in fight.creatures for name in PENANCE.members_in(creature.tallies)]


@gm_command("penance")
def penance(
    fight: Fight,
    priest: Creature,
    spell: Annotated[str, Suggest(_owed)] = "",
    way: Literal["sacrifice", "sham"] | None = None,
) -> None:
    """End a priest's penance. A sacrifice costs gold, and a sham loses the spell."""
    owed = PENANCE.members_in(priest.tallies)
    name = _spell_named(spell, owed, f"{priest.name} owes no penance. Name one who does.")
    if way == "sacrifice":
        _sacrifice(fight, priest, name)
    priest.set(PENANCE.of(name), 0)
    priest.set(GONE.of(name), int(way == "sham"))
    fight.emit(events.PENANCE, priest, way == "sham", name)


def _learnable(wizard: Creature) -> dict[str, Power]:
    scrolls = [power for power in wizard.sheet.powers if SCROLL in power.tags and wizard.count(power.spends)]
    return {form.name: scroll for scroll in scrolls for form in scroll.forms if not wizard.get(LEARNED.of(form.name))}


def _on_scrolls(fight: Fight, actor: Creature | None) -> list[str]:
    return [name for creature in fight.side(PARTY) for name in _learnable(creature)]


@gm_command("learn")
def learn(fight: Fight, wizard: Creature, spell: Annotated[str, Suggest(_on_scrolls)] = "") -> None:
    """Spend a day and a scroll, to learn its spell on a DC 15 INT check."""
    if fight.outcome is not Outcome.CAMP or any(each.status is Status.DYING for each in fight.side(PARTY)):
        raise InputError("that takes a quiet day. Tend the dying, and end any fight with 'camp'.")
    scrolls = _learnable(wizard)
    none = f"{wizard.name} has no scroll to learn from. A wizard needs one of a wizard's spell that it does not know."
    name = _spell_named(spell, list(scrolls), none)
    wizard.add_count(scrolls[name].spends, -1)
    learned = rolls.check(fight, wizard, "int", LEARNING_DC).success
    wizard.set(LEARNED.of(name), int(learned))
    fight.emit(events.STUDIES_SCROLL, wizard, learned, name)
    pass_time(fight, 24 * 60)
