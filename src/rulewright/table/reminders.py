"""What a GM is apt to forget."""

from __future__ import annotations

from collections.abc import Iterator

from rulewright.engine.creature import FOES, Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.powers import RECHARGE_ROUNDS
from rulewright.files.not_played import ignored_of
from rulewright.table.commands.edits import NO_HIT_POINTS


def _recharging(creature: Creature) -> Iterator[str]:
    for power in creature.sheet.powers:
        if power.recharge:
            rounds = creature.sheet.facts.get(RECHARGE_ROUNDS)
            waits = f"recharges in {rounds} rounds" if rounds else f"recharges on {power.recharge} or more"
            state = "is ready" if creature.count(power.spends) else waits
            yield f"{creature.name}: {power.name} {state}"


def _legendary(creature: Creature) -> Iterator[str]:
    if pools := [f"{count} {name}" for name, count in creature.tallies.items() if name.startswith("legendary")]:
        yield f"{creature.name}: {', '.join(pools)}"


def _concentration(fight: Fight) -> Iterator[str]:
    parent = fight.rules.casting.concentration
    held = [(each.source, each.name) for bearer in fight.creatures for each in bearer.effects if each.parent == parent]
    for source, name in dict.fromkeys(held):
        if source != NOBODY:
            yield f"{fight.creatures[source].name} is concentrating: {name.lstrip('_')}"


def _morale(fight: Fight) -> Iterator[str]:
    foes = fight.side(FOES)
    up = [each for each in foes if each.standing]
    if up and (2 * len(up) <= len(foes) or (len(foes) == 1 and 2 * up[0].hp <= up[0].max_hp)):
        yield "Morale: the foes are at half strength or less"


def reminders(fight: Fight) -> list[str]:
    lines = list(_concentration(fight))
    if fight.outcome is not Outcome.UNDECIDED:
        return lines
    standing = [each for each in fight.creatures if each.standing]
    lines += [line for each in standing for line in (*_recharging(each), *_legendary(each))]
    lines += _morale(fight)
    if fight.active != NOBODY:
        active = fight.creatures[fight.active]
        if left := [what for what in ignored_of(active.sheet, (), fight.rules) if what != NO_HIT_POINTS]:
            lines.append(f"Left to you, for {active.name}: {'; '.join(left)}")
    return lines
