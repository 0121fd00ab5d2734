"""Rolls as lines of the log: every die, and every modifier with its source."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rulewright.engine.modifiers import TO_ROLL, TO_TARGET

if TYPE_CHECKING:
    from rulewright.engine.d20 import Roll
    from rulewright.engine.fight import Fight

SECRET: Final = "(secret) "
"""Begins a line that the players are not to see, nor the indented lines under it."""


def modifiers_to(roll: Roll, to: str) -> list[str]:
    return [str(modifier) for modifier in roll.modifiers or [] if modifier.to == to and not modifier.edge]


def _die(roll: Roll) -> str:
    edges = [
        f"{'advantage' if modifier.edge > 0 else 'disadvantage'}: {modifier.source}"
        for modifier in roll.modifiers or []
        if modifier.edge
    ]
    if roll.other:
        edges.insert(0, f"{roll.other} dropped")
    elif edges:
        edges.append("they cancel")
    counts = roll.total - roll.bonus
    if counts != roll.natural:
        edges.append(f"counts as {counts}")
    return f"d20 {roll.natural}" + (f" ({'; '.join(edges)})" if edges else "")


def verdict(roll: Roll) -> str:
    word = ("miss", "hit")[roll.success] if roll.kind == "attack" else ("failure", "success")[roll.success]
    reason = roll.doomed or roll.certain
    return f"{word}, whatever the die ({reason})" if reason else word


def _target(fight: Fight, roll: Roll) -> str:
    notes = modifiers_to(roll, TO_TARGET)
    if roll.kind == "attack" and fight.rules.descending:
        return f"{roll.dc} for AC {20 - roll.dc}" + (f" ({' '.join(notes)})" if notes else "")
    return f"{'AC' if roll.kind == 'attack' else 'DC'} {roll.dc}" + (f" ({' '.join(notes)})" if notes else "")


def of_roll(fight: Fight, roll: Roll) -> str:
    if roll.called:
        against = "" if roll.ranked else f" against {_target(fight, roll)}: {verdict(roll)}"
        return f"{roll.title()}: called {roll.called}{against}"
    terms = roll.printed() + modifiers_to(roll, TO_ROLL)
    if roll.under:
        limit = " ".join([str(roll.dc), *terms]) + (f" = {roll.dc + roll.bonus}" if terms else "")
        return f"{roll.title()}: {_die(roll)}, needing {limit} or less: {verdict(roll)}"
    sums = " ".join([_die(roll), *terms, "=", str(roll.total)]) if terms else _die(roll)
    if roll.ranked:
        return f"{roll.title()}: {sums}"
    return f"{roll.title()}: {sums} against {_target(fight, roll)}: {verdict(roll)}"


def of_dice(count: int, sides: int, plus: int, faces: str, total: int) -> str:
    if not count:
        return str(total)
    return f"{count}d{sides} ({faces or total - plus})" + (f" {plus:+}" if plus else "") + f" = {total}"
