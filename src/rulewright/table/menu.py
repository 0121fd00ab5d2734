"""What a creature may do to those that the GM has picked, for a screen to show as buttons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from rulewright.engine.basic_commands import Dash, GiveAid, MakeAttack, Move, StandUp, UsePower
from rulewright.engine.chance import SeededChance
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, Status
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left
from rulewright.engine.powers import FOR_THE_DEAD
from rulewright.engine.sheet import Power
from rulewright.errors import InputError
from rulewright.rulesets.commands import Scope, Verb, attack_names
from rulewright.rulesets.names import handle
from rulewright.table import views
from rulewright.table.parser import tokens_of
from rulewright.table.powers import beneficiaries, fallen_friends, groups, takes_a_square
from rulewright.table.verbs import own_verbs, read_command
from rulewright.tactics.automatic import Tactics


@dataclass(frozen=True)
class Item:
    """Its `line` is as typed. With none, the label is one of the legal commands."""

    label: str
    detail: str = ""
    line: str = ""
    refusal: str = ""
    aimed: Command | None = None
    """Set if it makes one attack roll, whose chance can be worked out."""
    others: list[Item] = field(default_factory=list)
    """Other ways to use it."""
    helpful: bool = False
    patients: str = ""
    """Whom it would heal."""


@dataclass(frozen=True)
class Aim:
    squares: tuple[int, ...] = ()
    """One that the GM has clicked, or a wall's two ends."""
    template: bool = False
    """One lies there, and those picked are all that it catches, however few."""


NO_AIM = Aim()


@dataclass(frozen=True)
class Menu:
    fight: Fight
    """A copy, in which the creature is free to act."""
    target: Creature | None
    attacks: list[Item]
    powers: dict[str, list[Item]]
    """By the titles of `powers.groups`."""
    others: list[Item]
    verbs: list[Verb]
    """The ruleset's own commands."""


def _likely_target(fight: Fight, creature: Creature) -> Creature | None:
    foes = [each for each in fight.creatures if each.side != creature.side and each.standing]
    return min(foes, key=lambda foe: (foe.index != creature.target, fight.space.distance(creature, foe)), default=None)


def _item(fight: Fight, creature: Creature, label: str, detail: str, line: str) -> Item:
    try:
        command = read_command(fight, creature, tokens_of(line))
    except InputError as error:
        return Item(label, detail, f"{handle(creature)} {line}", str(error))
    refusal = command.refusal(fight) if fight.active == creature.index else command.obstacle(fight, creature)
    one_roll = isinstance(command, MakeAttack)
    if isinstance(command, UsePower):
        power = command.chosen(fight)
        one_roll = power.attack is not None and power.volleys == len(command.targets) == 1
    return Item(label, detail, f"{handle(creature)} {line}", refusal, command if one_roll and not refusal else None)


def _attacks(fight: Fight, creature: Creature, target: Creature) -> Iterator[Item]:
    names = attack_names(fight, creature)
    attacks = [attack for routine in creature.sheet.routines for attack in routine.attacks]
    for name in dict.fromkeys(names):
        item = _item(fight, creature, name, "", f"attack {handle(target)} with {name}")
        attack = attacks[names.index(name)]
        if isinstance(item.aimed, MakeAttack):
            attack = creature.sheet.routines[item.aimed.routine].attacks[item.aimed.attack]
        detail = views.attack_text(attack, fight.rules.descending).removeprefix(attack.name).strip()
        yield Item(name, detail, item.line, item.refusal, item.aimed)


def _aims(
    fight: Fight, creature: Creature, power: Power, picked: Sequence[Creature], foe: Creature | None, aim: Aim
) -> str:
    friends = [each for each in picked if each.side == creature.side]
    if aim.template and power.shape:
        caught = friends if power.helpful else picked
        return f" on only {' '.join(map(handle, caught))}" if caught else " on nobody"
    if aim.squares and takes_a_square(creature, power):
        return f" at {' to '.join(map(fight.space.name, aim.squares))}"
    if FOR_THE_DEAD in power.tags:
        dead = fallen_friends(fight, creature)
        aims = [each for each in picked if each.status is Status.DEAD] or dead[:1]
    elif power.helpful or not (power.reach or power.shape):
        aims = friends if power.reach and friends else beneficiaries(fight, creature, power)
    else:
        aims = [each for each in picked if each is not creature or power.shape] if len(picked) > 1 else []
        aims = aims or ([foe] if foe else [])
    return f" on {' '.join(map(handle, aims))}" if aims else ""


def _power(fight: Fight, creature: Creature, power: Power, on: str) -> Item:
    detail = views.power_text(power).removeprefix(power.name).strip(" ()")
    item = _item(fight, creature, power.name, detail, f"use {power.name}{on}")
    levels = {form.label: next(filter(str.isdecimal, form.label.split()), form.label) for form in power.forms}
    usable = [form.label for form in power.forms if not fight.rules.casting.refuses(creature, form)]
    others = [
        Item(label, line=f"{handle(creature)} use {power.name} level {levels[label]}{on}")
        for label in usable
        if levels[label]
    ]
    healed = [each for each in fight.creatures if power.heal and power.reach and handle(each) in on.split()]
    patients = f"{len(healed)} friends" if len(healed) > 1 else "".join(each.name for each in healed)
    wasted = "nobody that it would heal is hurt" if healed and all(each.hp >= each.max_hp for each in healed) else ""
    return Item(item.label, detail, item.line, item.refusal or wasted, item.aimed, others, power.helpful, patients)


def _others(fight: Fight, creature: Creature, about: Sequence[Creature]) -> Iterator[Item]:
    """Those that name no other creature, or one of these."""
    commands: list[Command] = [StandUp(creature.index), Dash(creature.index)]
    commands += [GiveAid(creature.index, each.index) for each in fight.side(creature.side) if not each.standing]
    for other in about:
        place = fight.space.toward(fight, creature, other, 5, feet_left(fight, creature))
        if place != creature.place and not Move(creature.index, place).refusal(fight):
            yield Item(f"move to {other.name}", line=f"{handle(creature)} move to {handle(other)}")
    commands += [command for rule in creature.hooks.commands for command in rule.commands(fight, creature)]
    unwanted = [each.name for each in fight.creatures if each is not creature and each not in about and each.standing]
    wanted = [each.name for each in about]
    for words, command in {command.words(fight): command for command in commands}.items():
        named = max((name for name in (*wanted, *unwanted) if f" {name} " in f" {words} "), key=len, default="")
        if named not in unwanted and not command.refusal(fight):
            yield Item(words)


def menu_for(real: Fight, index: int, chosen: Sequence[int], aim: Aim = NO_AIM) -> Menu:
    fight = real.copy()
    fight.chance, fight.chooser = SeededChance(0, len(fight.creatures)), Tactics()
    creature, picked = fight.creatures[index], [fight.creatures[each] for each in chosen]
    if fight.active != index:
        fight.rules.actions.refill(creature)
        creature.routine = NOBODY
    target = next((each for each in picked if each.side != creature.side), None) or _likely_target(fight, creature)
    about = [each for each in dict.fromkeys((target, *picked[:3])) if each is not None and each is not creature]
    powers = creature.sheet.powers

    def item(power: Power) -> Item:
        return _power(fight, creature, power, _aims(fight, creature, power, picked, target, aim))

    return Menu(
        fight,
        target,
        list(_attacks(fight, creature, target)) if target else [],
        {title: [item(powers[at]) for at in places] for title, places in groups(fight, creature).items()},
        list(_others(fight, creature, about)) if fight.active == index else [],
        own_verbs(fight.rules, Scope.ACTION),
    )
