"""The commands that creatures have in every edition."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from rulewright.engine import turns
from rulewright.engine.attack_names import names_of_attacks
from rulewright.engine.attacks import strike_at
from rulewright.engine.command import Command
from rulewright.engine.creature import PARTY, Creature, Presence, Status
from rulewright.engine.effects import NOBODY, PRONE, Effect
from rulewright.engine.events import DASHES, FLEES, GIVES_AID, STANDS_UP
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.ground import TOTAL_COVER
from rulewright.engine.movement import feet_left, shift, walk
from rulewright.engine.powers import FOR_THE_DEAD, use_power
from rulewright.engine.sheet import Attack, Cost, Ends, Power, Routine

TENDED: Final = "_tended this round"


def unaffordable(fight: Fight, creature: Creature, cost: Cost) -> str:
    if fight.rules.actions.allows(creature, cost):
        return ""
    if cost is Cost.REACTION or cost is Cost.LEGENDARY or cost is Cost.LAIR:
        return f"that is a {cost.value} power, which is offered when its moment comes"
    if cost is Cost.FURTHER_ATTACK:
        return f"{creature.name} has no time left for a further attack ({fight.rules.actions.id})"
    return f"{creature.name} has no {'bonus action' if cost is Cost.BONUS else 'action'} left this turn"


def forbidden(fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
    for rule in creature.hooks.forbids:
        reason = rule.forbids(fight, creature, action, attack)
        if reason:
            return reason
    return ""


def unusable(fight: Fight, creature: Creature, power: Power) -> str:
    """Why a power cannot be used now on anyone, or nothing."""
    return fight.rules.casting.refuses(creature, power) or forbidden(fight, creature, power, None)


def can_be_targeted(target: Creature) -> bool:
    return len(target.effects) == 0 or not target.has(TOTAL_COVER)


def lies_dead(fight: Fight, creature: Creature) -> bool:
    """A dead character leaves play with the fight's end, but its friends have the body."""
    carried = fight.outcome is Outcome.CAMP and creature.own_side == PARTY and creature.own_sheet.character
    return creature.status is Status.DEAD and (creature.presence is Presence.HERE or carried)


def out_of_reach(fight: Fight, creature: Creature, target: Creature, reach: int, attack: Attack | None = None) -> str:
    """Why the creature cannot get at the target, or nothing."""
    if target.presence is not Presence.HERE or target.status is Status.DEAD:
        state = target.status.value if target.presence is Presence.HERE else target.presence.value
        return f"{target.name} is out of the fight ({state})"
    if target is creature:
        return ""
    space = fight.space
    if attack is None:
        reached = space.in_range(creature, creature.place, target, reach)
    else:
        reached = space.reaches(creature, creature.place, target, attack)
    if reached and can_be_targeted(target):
        return ""
    distance = space.distance(creature, target)
    if reached or (distance <= reach and not space.in_range(creature, creature.place, target, reach)):
        return f"{target.name} has total cover"
    if distance <= reach:
        return f"{target.name} is too near for a reach weapon"
    return f"{target.name} is {distance} ft away, and the reach is {reach} ft"


@mypyc_attr(acyclic=True, free_list_len=1)
class MakeAttack(Command):
    """One attack of a routine. The routine's first takes the action."""

    def __init__(self, actor: int, routine: int, attack: int, target: int) -> None:
        self.actor = actor
        self.routine: i64 = routine
        self.attack: i64 = attack
        self.target: i64 = target

    def cost(self, creature: Creature) -> Cost:
        if creature.routine == self.routine and creature.swung >> self.attack & 1 == 0:
            return Cost.FURTHER_ATTACK
        return Cost.ACTION

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if self.target == creature.index:
            return f"that would have {creature.name} attack itself"
        routine = creature.sheet.routines[self.routine]
        attack = routine.attacks[self.attack]
        return (
            unaffordable(fight, creature, self.cost(creature))
            or forbidden(fight, creature, routine, attack)
            or out_of_reach(fight, creature, fight.creatures[self.target], attack.reach, attack)
        )

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        strike_at(fight, creature, fight.creatures[self.target], self.pay(fight, creature))

    def pay(self, fight: Fight, creature: Creature) -> Attack:
        """Takes the attack out of the turn. A maneuver that stands in for an attack calls this too."""
        attacks = creature.sheet.routines[self.routine].attacks
        cost = self.cost(creature)
        fight.rules.actions.spend(creature, cost)
        swung = i64(1) << self.attack
        if cost is Cost.FURTHER_ATTACK:
            swung |= creature.swung
        if swung + 1 == i64(1) << len(attacks):
            creature.routine = NOBODY
            creature.swung = 0
        else:
            creature.routine = self.routine
            creature.swung = swung
        creature.target = self.target
        return attacks[self.attack]

    def words(self, fight: Fight) -> str:
        name = names_of_attacks(fight.creatures[self.actor].sheet)[self.routine][self.attack]
        return f"attack {fight.creatures[self.target].name} with {name}"


def next_attack(creature: Creature, target: Creature) -> MakeAttack | None:
    """The next of the routine under way, or else the first of its first routine in melee."""
    routines = creature.sheet.routines
    if creature.routine != NOBODY:
        for number in range(len(routines[creature.routine].attacks)):
            if not creature.swung >> number & 1:
                return MakeAttack(creature.index, creature.routine, number, target.index)
    for number, routine in enumerate(routines):
        if not routine.attacks[0].normal_range:
            return MakeAttack(creature.index, number, 0, target.index)
    return None


def usable_form(fight: Fight, creature: Creature, power: Power) -> int:
    """The first form of the power that can be used now, or -1."""
    if not power.forms:
        return -1 if forbidden(fight, creature, power, None) or fight.rules.casting.refuses(creature, power) else 0
    for number in range(len(power.forms) + 1):
        form = power.form(number)
        if not (fight.rules.casting.refuses(creature, form) or forbidden(fight, creature, form, None)):
            return number
    return -1


class UsePower(Command):
    def __init__(
        self, actor: int, power: int, targets: list[int], form: int = 0, places: list[int] | None = None
    ) -> None:
        self.actor = actor
        self.power = power
        self.targets = targets
        self.form = form
        self.places = places

    def chosen(self, fight: Fight) -> Power:
        return fight.creatures[self.actor].sheet.powers[self.power].form(self.form)

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        power = self.chosen(fight)
        reason = unusable(fight, creature, power)
        if reason:
            return f"{creature.name} cannot use {power.name}: {reason}"
        most = max(power.targets, power.volleys)
        if len(self.targets) > most and not power.shape:
            return f"{power.name} has at most {most} target{'s' if most > 1 else ''}"
        # Who else an area catches is the GM's to say.
        for index in [] if self.places else self.targets[:1] if power.shape else self.targets:
            target = fight.creatures[index]
            if FOR_THE_DEAD not in power.tags:
                reason = reason or out_of_reach(fight, creature, target, power.reach)
            elif not lies_dead(fight, target):
                reason = f"{power.name} is for one that lies dead here"
            elif target.presence is Presence.HERE and not fight.space.in_range(
                creature, creature.place, target, power.reach
            ):
                reason = f"{target.name} is out of reach"
        for place in self.places if self.places and power.reach else []:
            feet = fight.space.distance_at(creature, place, creature)
            if feet > power.reach:
                reason = f"{fight.space.name(place)} is {feet} ft away, and the range is {power.reach} ft"
        return unaffordable(fight, creature, power.cost) or reason

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        power = self.chosen(fight)
        fight.rules.actions.spend(creature, power.cost)
        if fight.outcome is Outcome.CAMP and FOR_THE_DEAD in power.tags:
            for index in self.targets:
                fight.creatures[index].presence = Presence.HERE
        use_power(fight, creature, power, [fight.creatures[index] for index in self.targets], None, self.places)

    def words(self, fight: Fight) -> str:
        if self.places:
            return f"use {self.chosen(fight).name} at {' '.join([fight.space.name(place) for place in self.places])}"
        names = " ".join([fight.creatures[index].name for index in self.targets])
        return f"use {self.chosen(fight).name} on {names}"


class Move(Command):
    def __init__(self, actor: int, place: int) -> None:
        self.actor = actor
        self.place = place

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        feet = fight.space.feet_to(fight, creature, self.place)
        if feet < 0:
            return f"{creature.name} has no way to {fight.space.name(self.place)}, or no room to stand there"
        left, actions = feet_left(fight, creature), fight.rules.actions
        if 0 < left < feet and actions.slowness(creature) > 1:
            steps = len(fight.space.path(fight, creature, self.place))
            if actions.slowed(feet, steps, actions.slowness(creature)) <= creature.movement:
                return ""
        if feet <= left:
            return ""
        reason = f"that is {feet} ft, and {creature.name} can move {left} ft more this turn"
        if creature.hooks.slowness and actions.allows(creature, Cost.ACTION) and actions.dash(creature) > 0:
            return f"{reason}. 'dash' gives up its action for another move"
        return reason

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        path = fight.space.path(fight, creature, self.place)
        if path:
            walk(fight, creature, path)
        else:
            shift(fight, creature, self.place)

    def words(self, fight: Fight) -> str:
        return f"move to {fight.space.name(self.place)}"


class Dash(Command):
    """Gives up the action for more movement."""

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        actions = fight.rules.actions
        feet = actions.dash(creature)
        actions.spend(creature, Cost.ACTION)
        creature.movement += feet
        creature.dashed = True
        fight.emit(DASHES, creature)

    def words(self, fight: Fight) -> str:
        return "dash"


class Flee(Command):
    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.leave(creature, Presence.FLED)
        fight.emit(FLEES, creature)

    def words(self, fight: Fight) -> str:
        return "flee"


class StandUp(Command):
    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not creature.has(PRONE):
            return f"{creature.name} is not prone"
        if not creature.hooks.slowness or creature.movement < fight.rules.actions.standing_up(creature):
            return f"{creature.name} has too little movement left to stand"
        return ""

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.move(creature, fight.rules.actions.standing_up(creature))
        fight.remove_effect(creature, PRONE)
        fight.emit(STANDS_UP, creature)

    def words(self, fight: Fight) -> str:
        return "stand"


class GiveAid(Command):
    def __init__(self, actor: int, patient: int) -> None:
        self.actor = actor
        self.patient = patient

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        patient = fight.creatures[self.patient]
        if not fight.rules.dying.wants_aid(fight, patient, False):
            return f"first aid would do nothing for {patient.name}"
        if not can_give_aid(creature):
            return f"{creature.name} has not the wits for first aid"
        return unaffordable(fight, creature, Cost.ACTION) or out_of_reach(fight, creature, patient, 5)

    def run(self, fight: Fight) -> None:
        creature, patient = fight.creatures[self.actor], fight.creatures[self.patient]
        fight.rules.actions.spend(creature, Cost.ACTION)
        fight.emit(GIVES_AID, creature, patient)
        fight.add_effect(patient, Effect(TENDED, ends=Ends.ROUND_END))
        fight.rules.dying.aid(fight, creature, patient)

    def words(self, fight: Fight) -> str:
        return f"aid {fight.creatures[self.patient].name}"


def can_give_aid(creature: Creature) -> bool:
    """Animals and the mindless cannot, even in the party. The dullest character with a class can."""
    sheet = creature.sheet
    if sheet.kind == "animal" or sheet.kind == "beast":
        return sheet.abilities.get("int", 2) > 7
    return sheet.abilities.get("int", 10) > 3 or (sheet.character and sheet.role != "")


class EndTurn(Command):
    def refusal(self, fight: Fight) -> str:
        return "it is nobody's turn" if fight.active == NOBODY else ""

    def run(self, fight: Fight) -> None:
        turns.end_turn(fight)

    def perform(self, fight: Fight) -> None:
        turns.end_turn(fight)

    def words(self, fight: Fight) -> str:
        return "end"


END_TURN: Final = EndTurn(NOBODY)


def legal_commands(fight: Fight) -> list[Command]:
    """All that the active creature may do now, with one move toward each foe and one aim for each power's target."""
    if fight.active == NOBODY:
        return []
    creature = fight.creatures[fight.active]
    actor = creature.index
    space = fight.space
    commands: list[Command] = []
    for other in fight.creatures:
        if other.side != creature.side:
            for number, routine in enumerate(creature.sheet.routines):
                commands += [MakeAttack(actor, number, each, other.index) for each in range(len(routine.attacks))]
            place = space.toward(fight, creature, other, 5, feet_left(fight, creature))
            if other.standing and place != creature.place:
                commands.append(Move(actor, place))
        for number, power in enumerate(creature.sheet.powers):
            if power.helpful == (other.side == creature.side):
                form = max(0, usable_form(fight, creature, power))
                caught = space.caught(fight, creature, power.form(form), other)
                commands.append(UsePower(actor, number, [each.index for each in caught], form))
        commands.append(GiveAid(actor, other.index))
    commands += [StandUp(actor), Dash(actor)]
    for rule in creature.hooks.commands:
        commands += rule.commands(fight, creature)
    commands.append(END_TURN)
    distinct: dict[str, Command] = {}
    for command in commands:
        if not command.refusal(fight):
            distinct.setdefault(command.words(fight), command)
    return list(distinct.values())
