"""What a creature is told to do, from the words typed to a command of the engine's."""

from __future__ import annotations

from collections.abc import Callable

from rulewright.engine.basic_commands import Dash, GiveAid, MakeAttack, Move, StandUp, UsePower, usable_form
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.effects import NOBODY
from rulewright.engine.events import FLEES
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.ground import NOWHERE
from rulewright.engine.movement import feet_left
from rulewright.engine.sheet import Cost, Power
from rulewright.errors import InputError, RefusedError, suggest
from rulewright.files.phrases import number, one_of
from rulewright.space.flight import LEGS, Fly
from rulewright.space.grid import Grid
from rulewright.table import events
from rulewright.table.commands.improvised import EXAMPLE, cast_by_name
from rulewright.table.names import creatures_named, matching, spelled_out, squashed, take_creature
from rulewright.table.verbs import own_orders
from rulewright.table.words import TypedWords
from rulewright.tactics.targets import ANY_DISTANCE, pick_target

_BUDGET = ("actions", "bonus_actions", "movement", "moved", "diagonals", "dashed", "routine", "swung", "target")


def _split_at(tokens: list[str], *words: str) -> tuple[list[str], list[str]]:
    for at, token in enumerate(tokens):
        if token in words:
            return tokens[:at], tokens[at + 1 :]
    return tokens, []


def _named(typed: list[str], names: list[str], creature: Creature, what: str) -> list[int]:
    found = matching(" ".join(typed), names)
    if not found:
        mend = suggest(" ".join(typed), names) if names else f"It has no {what}s."
        raise InputError(f"{creature.name} has no {what} '{' '.join(typed)}'. {mend}")
    return found


def _some_foe(fight: Fight, creature: Creature) -> Creature:
    target = pick_target(fight, creature, ANY_DISTANCE)
    if target is None:
        raise InputError(f"{creature.name} has no foe left. Name a target.")
    return target


def _attack(fight: Fight, creature: Creature, tokens: list[str]) -> Command:
    aim, weapon = _split_at(tokens, "with")
    target, rest = take_creature(fight, aim) if aim else (_some_foe(fight, creature), [])
    routines = creature.sheet.routines
    places = [(r, a) for r, routine in enumerate(routines) for a in range(len(routine.attacks))]
    if weapon or rest:
        names = [routines[r].attacks[a].name for r, a in places]
        places = [places[at] for at in _named(weapon or rest, names, creature, "attack")]
    if not places:
        raise InputError(f"{creature.name} has no attacks. Deal its damage with 'damage'.")
    commands = [MakeAttack(creature.index, r, a, target.index) for r, a in places]
    # The routine under way comes first, and then whatever is legal.
    return min(commands, key=lambda c: (bool(c.obstacle(fight, creature)), c.cost(creature) is not Cost.FURTHER_ATTACK))


def _use(fight: Fight, creature: Creature, tokens: list[str]) -> Command:
    """`use breath on vet1 vet2`, `cast fireball level 4 on ogre1`. After `only`, an area catches no others."""
    powers = creature.sheet.powers
    names = [power.name for power in powers]
    # A power's own name may have `on` in it.
    whole = max((len(name.split()) for name in names if tokens[: len(name.split())] == name.lower().split()), default=0)
    typed, aims = _split_at(tokens[whole:], "on", "at")
    typed = tokens[:whole] + typed
    typed, level = _split_at(typed, "level")
    if level and not matching(" ".join(typed), names):
        return cast_by_name(fight, creature, tokens)
    while not aims and len(typed) > 1 and not matching(" ".join(typed), names):
        length = next((n for n in range(len(typed) - 1, 0, -1) if matching(" ".join(typed[:n]), names)), 1)
        typed, aims = typed[:length], typed[length:]
    if not matching(" ".join(typed), names):
        mend = suggest(" ".join(typed), names, f"Give its figures: {EXAMPLE}")
        raise InputError(f"{creature.name} has no power '{' '.join(typed)}'. {mend}")
    index = matching(" ".join(typed), names)[0]
    form = _form(powers[index], level[0]) if level else max(0, usable_form(fight, creature, powers[index]))
    power = powers[index].form(form)
    if aims == ["nobody"] and power.shape:
        return UsePower(creature.index, index, [], form)
    only = aims[:1] == ["only"]
    aims = aims[only:]
    targets = creatures_named(fight, aims) if aims else [creature if power.helpful else _some_foe(fight, creature)]
    if (power.shape and fight.space.is_map and len(targets) == 1 and not only) or not (aims or power.helpful):
        targets = fight.space.caught(fight, creature, power, targets[0])
    return UsePower(creature.index, index, [target.index for target in targets], form)


def _form(power: Power, level: str) -> int:
    for form, each in enumerate(power.forms, 1):
        if level in each.label.split():
            return form
    if level not in (str(power.level), str(power.caster_level)):
        ways = ", ".join(each.label for each in power.forms)
        raise InputError(
            f"{power.name} cannot be cast at level {level}. Leave that out{f', or give: {ways}' if ways else ''}."
        )
    return 0


def _move(fight: Fight, creature: Creature, tokens: list[str]) -> Command:
    """`move to ogre1`, `move away`, `move 15 ft to ogre1`, or `move to c4`, a place."""
    tokens = [token for token in tokens if token not in ("ft", "feet", "from")]
    space, feet = fight.space, feet_left(fight, creature)
    if tokens and tokens[0].isascii() and tokens[0].isdecimal():
        feet, tokens = number(tokens[0], 10_000, "a move"), tokens[1:]
    way, aim = (
        (tokens[0], tokens[1:]) if tokens and tokens[0] in ("to", "toward", "towards", "away") else ("to", tokens)
    )
    if way == "to" and len(aim) == 1 and space.find(aim[0]) != NOWHERE:
        return Move(creature.index, space.find(aim[0]))
    other = take_creature(fight, aim)[0] if aim else _some_foe(fight, creature)
    place = space.away(fight, creature, other, feet) if way == "away" else space.toward(fight, creature, other, 5, feet)
    if place == creature.place:
        why = (
            "has no movement left"
            if not feet
            else f"can get no {'further from' if way == 'away' else 'nearer to'} {other.name}"
        )
        raise InputError(f"{creature.name} {why}. 'dash' gives more movement, and 'options' lists what it can do.")
    return Move(creature.index, place)


def _fly(fight: Fight, creature: Creature, tokens: list[str]) -> Command:
    """`fly e 15 climb 10 ne 20`."""
    grid, tokens = fight.space, [token for token in tokens if token not in ("ft", "feet")]
    if not isinstance(grid, Grid):
        raise InputError("flying a course needs a map. Use 'move', and 'set NAME height 20'.")
    if not tokens or len(tokens) % 2 or not all(feet.isascii() and feet.isdecimal() for feet in tokens[1::2]):
        raise InputError(f"give each leg and its feet, as in 'fly e 15 climb 10'. The legs are: {', '.join(LEGS)}.")
    legs = [
        (one_of(leg, LEGS, "a leg"), number(feet, 2000, "a leg"))
        for leg, feet in zip(tokens[::2], tokens[1::2], strict=True)
    ]
    return Fly(creature.index, grid, legs)


class Flee(Command):
    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.leave(creature, Presence.FLED)
        fight.emit(FLEES, creature)

    def words(self, fight: Fight) -> str:
        return "flee"


VERBS: dict[str, Callable[[Fight, Creature, list[str]], Command]] = {
    "attack": _attack,
    "attacks": _attack,
    "use": _use,
    "uses": _use,
    "cast": _use,
    "casts": _use,
    "move": _move,
    "moves": _move,
    "fly": _fly,
    "dash": lambda fight, creature, tokens: Dash(creature.index),
    "stand": lambda fight, creature, tokens: StandUp(creature.index),
    "aid": lambda fight, creature, tokens: GiveAid(creature.index, take_creature(fight, tokens)[0].index),
    "flee": lambda fight, creature, tokens: Flee(creature.index),
}


def words_of(fight: Fight, tokens: list[str], usage: str) -> TypedWords:
    return TypedWords(fight, tokens, usage, read_command)


def _offered(fight: Fight, creature: Creature) -> list[Command]:
    return [command for rule in creature.hooks.commands for command in rule.commands(fight, creature)]


def verbs_for(fight: Fight, creature: Creature | None) -> list[str]:
    offered = [command.words(fight).split()[0].lower() for command in (_offered(fight, creature) if creature else [])]
    return [*VERBS, *own_orders(fight), *offered]


def read_command(fight: Fight, creature: Creature, tokens: list[str]) -> Command:
    """A ruleset's own verb comes first, then a command that some rule offers, by its first words, and then ours."""
    offered = [command for command in _offered(fight, creature) if command.words(fight).lower().split()[0] == tokens[0]]
    # A borrowed rule may offer as one word what the host's verb needs more words for.
    bare = len(tokens) == 1 and any(command.words(fight) == tokens[0] for command in offered)
    if not bare and (order := own_orders(fight).get(tokens[0])):
        return order.read(fight, creature, words_of(fight, tokens[1:], order.usage))
    for typed in (tokens, [tokens[0], *spelled_out(fight, tokens[1:])]):
        key = squashed("".join(typed))
        fitting = [command for command in offered if squashed(command.words(fight)).startswith(key)]
        if fitting:
            return min(fitting, key=lambda c: (squashed(c.words(fight)) != key, bool(c.obstacle(fight, creature))))
    if tokens[0] in VERBS:
        return VERBS[tokens[0]](fight, creature, tokens[1:])
    known = [command.words(fight) for command in offered] or verbs_for(fight, creature)
    raise InputError(
        f"{creature.name} cannot '{' '.join(tokens)}'. {suggest(' '.join(tokens) if offered else tokens[0], known)}"
    )


def carry_out(fight: Fight, creature: Creature, tokens: list[str], forced: bool) -> None:
    """One that is named out of its turn acts on a budget of its own, as for a reaction."""
    if not (creature.able or creature.ready or forced):
        raise RefusedError(f"{creature.name} cannot act now")
    before = creature.copy()
    in_turn = fight.active == creature.index
    if not in_turn:
        fight.rules.actions.refill(creature)
        creature.routine = NOBODY
    command = read_command(fight, creature, tokens)
    refusal = command.refusal(fight) if in_turn else command.obstacle(fight, creature)
    if refusal and not forced:
        raise RefusedError(refusal)
    if not in_turn and fight.outcome is not Outcome.CAMP:
        fight.emit(events.ACTS_OUT_OF_TURN, creature)
    command.perform(fight)
    if not in_turn:
        for field in _BUDGET:
            setattr(creature, field, getattr(before, field))
