"""A creature's powers at the table: finding one by what was typed, how it is aimed, and the groups that list them."""

from __future__ import annotations

from typing import cast

from rulewright.abilities.moment import USER
from rulewright.abilities.place_steps import TeleportAway
from rulewright.abilities.steps import Step
from rulewright.abilities.used import AGAIN, Used
from rulewright.abilities.zone_steps import MakeZone, MoveZone
from rulewright.engine.basic_commands import lies_dead, out_of_reach, unaffordable, usable_form
from rulewright.engine.creature import Creature, Status
from rulewright.engine.fight import Fight
from rulewright.engine.powers import NOT_IN_A_FIGHT
from rulewright.engine.sheet import Cost, Power
from rulewright.files import spells
from rulewright.files.roster import Member
from rulewright.rulesets.names import matching, squashed

MANY = 6
"""Over so many powers are listed in groups."""
POWERS, OUTSIDE_A_FIGHT = "powers", "others"


def is_usable(fight: Fight, creature: Creature, power: Power) -> bool:
    return usable_form(fight, creature, power) >= 0 and not unaffordable(fight, creature, power.cost)


def _likeliest(fight: Fight, creature: Creature, name: str) -> int:
    """One spell may be on a sheet for a slot, as innate and as a legendary action."""
    alike = {at: power for at, power in enumerate(creature.sheet.powers) if power.name == name}
    own_turn = (Cost.ACTION, Cost.BONUS)
    return max(alike, key=lambda at: (alike[at].cost in own_turn, is_usable(fight, creature, alike[at])))


def power_named(fight: Fight, creature: Creature, typed: list[str]) -> int | None:
    """By its own name, by any name of its spell, or by the start of a word."""
    origin = cast(Member | None, creature.sheet.origin)
    names, printed = [power.name for power in creature.sheet.powers], origin.printed if origin else fight.rules.name
    # Commas are gone from a typed line, so the one in `Invisibility, Greater` may have stood anywhere.
    ways = [" ".join(typed), *(f"{' '.join(typed[:at])}, {' '.join(typed[at:])}" for at in range(1, len(typed)))]
    own = set(map(squashed, names))
    known = (spell.name for way in ways if (spell := spells.find(way, printed)) and squashed(spell.name) in own)
    found = matching(ways[0] if squashed(ways[0]) in own else next(known, ways[0]), names)
    return _likeliest(fight, creature, names[found[0]]) if found else None


def _used(creature: Creature, power: Power) -> Used | None:
    action = creature.hooks.by_power.get(power.steps_of or power.name)
    return action if isinstance(action, Used) else None


def _steps(creature: Creature, power: Power) -> list[Step]:
    used = _used(creature, power)
    return used.steps.leaves() if used else []


def teleports(creature: Creature, power: Power) -> bool:
    return power.helpful and any(isinstance(step, TeleportAway) for step in _steps(creature, power))


def takes_a_square(creature: Creature, power: Power) -> bool:
    placed = any(isinstance(step, MakeZone | MoveZone) and step.given.who != USER for step in _steps(creature, power))
    return bool(power.reach and (power.shape or placed)) or teleports(creature, power)


def fallen_friends(fight: Fight, creature: Creature) -> list[Creature]:
    """The nearest first."""
    dead = [each for each in fight.creatures if each.side == creature.side and lies_dead(fight, each)]
    return sorted(dead, key=lambda each: fight.space.distance(creature, each))


def _group(creature: Creature, power: Power) -> tuple[int, str]:
    used = _used(creature, power)
    if NOT_IN_A_FIGHT in power.tags or (used and used.casting_time):
        return 10, OUTSIDE_A_FIGHT
    return (-1, POWERS) if power.level < 0 else (power.level, f"level {power.level}")


def _waits_for_its_spell(fight: Fight, creature: Creature, power: Power) -> bool:
    used = _used(creature, power)
    if used and used.during:
        return not creature.has(used.during)
    return AGAIN in power.tags and usable_form(fight, creature, power) < 0


def groups(fight: Fight, creature: Creature) -> dict[str, list[int]]:
    """The places of its powers by title, with one for each name. One that a spell lends shows while it is lent."""
    found: dict[tuple[int, str], list[int]] = {}
    for name in dict.fromkeys(power.name for power in creature.sheet.powers):
        at = _likeliest(fight, creature, name)
        if not _waits_for_its_spell(fight, creature, creature.sheet.powers[at]):
            found.setdefault(_group(creature, creature.sheet.powers[at]), []).append(at)
    return {title: places for (_, title), places in sorted(found.items())}


def beneficiaries(fight: Fight, creature: Creature, power: Power) -> list[Creature]:
    """For a helpful power with nobody named. Healing goes to the worst hurt in reach, the dying before all."""
    hurt = [each for each in fight.creatures if each.side == creature.side and each.in_play and each.hp < each.max_hp]
    if not (power.heal and power.reach and hurt) or power.shape:
        return [creature]
    hurt.sort(key=lambda each: (each.status is not Status.DYING, each.hp / max(1, each.max_hp)))
    near = [each for each in hurt if not out_of_reach(fight, creature, each, power.reach)]
    # To be told that a friend is too far is better than to waste the spell.
    return near[: max(1, power.targets)] or hurt[:1]
