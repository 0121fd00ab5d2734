"""Opposed grapple checks, and the rush and the overrun that they decide."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import END_TURN, Move, out_of_reach, unaffordable
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.movement import feet_left, push, shift
from rulewright.engine.sheet import MEDIUM, Cost, Ends
from rulewright.rulesets.common.rules.events import DRIVEN_BACK, STANDS_FIRM
from rulewright.rulesets.revised1e.rules import events, segments
from rulewright.rulesets.revised1e.rules.declaring import Costs, Maneuver, move_cost
from rulewright.rulesets.revised1e.rules.movement import undeclared
from rulewright.rulesets.revised1e.rules.speeds import unarmed_segments
from rulewright.rulesets.revised1e.rules.tables import BASE_ATTACK, GRAPPLE_AC, LEGS, strength_of

JOINED_IN: Final = "_acted with the group"
_RUSH: Final = Topic("rush", "Rush the foe this round?")
TOPICS: Final[tuple[Topic, ...]] = (_RUSH,)
_CHECK: Final = Purpose("grapple check", 1)
_FULL_LINE: Final = 3


def size_step(creature: Creature) -> int:
    """Small, medium, large or huge."""
    return max(MEDIUM - 1, min(MEDIUM + 2, creature.sheet.size))


def most_attackers(attacker: Creature, defender: Creature) -> int:
    return max(1, 6 + 2 * (size_step(defender) - size_step(attacker)))


def keeps_own_ac(creature: Creature) -> bool:
    return creature.sheet.kind not in ("", "humanoid") or creature.sheet.role == "monk"


def _armor_class(creature: Creature) -> int:
    sheet = creature.sheet
    return sheet.facts.get(GRAPPLE_AC, sheet.ac if keeps_own_ac(creature) else 10 + sheet.dex_ac)


def _base_attack(creature: Creature) -> int:
    sheet = creature.sheet
    if BASE_ATTACK in sheet.facts or not sheet.routines:
        return sheet.facts.get(BASE_ATTACK, 0)
    first = sheet.routines[0].attacks[0]
    return first.bonus - first.adjustment


def _score(fight: Fight, side: list[Creature], other: list[Creature], more: Costs) -> int:
    needed = max([_armor_class(each) for each in other]) - min([_base_attack(each) for each in side])
    terms: Costs = [("STR", sum([strength_of(each)[0] for each in side])), ("numbers", len(side) - 1), *more]
    terms.append(("needed to hit", -needed))
    face = fight.chance.die(side[0].index, _CHECK, 20)
    total = face + sum([value for _, value in terms])
    if fight.log is not None:
        sums = "".join([f" {value:+} {reason}" for reason, value in terms if value])
        fight.emit(events.GRAPPLE_CHECK_ROLLED, ", ".join([each.name for each in side]), face, sums, total)
    return total


def contest(fight: Fight, attackers: list[Creature], defenders: list[Creature], more: Costs) -> int:
    """By how much the attackers win. Size and legs count once, on their roll."""
    size = max([size_step(each) for each in attackers]) - max([size_step(each) for each in defenders])
    legs = max([each.sheet.facts.get(LEGS, 2) for each in defenders])
    ours = _score(fight, attackers, defenders, [("size", 4 * size), ("legs", -2 * max(0, legs - 2)), *more])
    return ours - _score(fight, defenders, attackers, [])


def is_free_to_join(fight: Fight, ally: Creature) -> bool:
    waiting = (ally.ready and ally.actions > 0) or segments.pending_turn(fight, ally) is not None
    return ally.able and waiting and not ally.has(JOINED_IN)


def join_in(fight: Fight, ally: Creature) -> None:
    ally.ready = False
    fight.add_effect(ally, Effect(JOINED_IN, ends=Ends.ROUND_END))


def comrades(fight: Fight, leader: Creature, foe: Creature, condition: str) -> list[Creature]:
    """Its allies that have that condition against the same foe, are beside it, and have yet to act."""
    found = []
    for ally in fight.side(leader.side):
        effect = ally.effect(condition)
        if ally is not leader and effect is not None and effect.source == foe.index and is_free_to_join(fight, ally):
            if fight.space.distance(ally, foe) <= 5:
                found.append(ally)
    return found


def band_together(fight: Fight, leader: Creature, foe: Creature, condition: str) -> list[Creature]:
    """Those for whom there is no room spend the round waiting behind the rest."""
    allies = comrades(fight, leader, foe, condition)
    for ally in allies:
        join_in(fight, ally)
    return [leader, *allies[: most_attackers(leader, foe) - 1]]


class Unarmed(Maneuver):
    """A maneuver that takes the place of all weapons."""

    aimed: ClassVar[bool] = True
    takes: ClassVar[str] = "none"

    def costs(self, fight: Fight, creature: Creature, usual: Costs) -> Costs:
        foe = self.aim(fight, creature)
        feet = 0 if foe is None else fight.space.distance(creature, foe) - 5
        return [*move_cost(fight, feet, creature.sheet.speed), (self.verb, unarmed_segments(creature))]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        for command in self.commands(fight, creature):
            if not command.obstacle(fight, creature):
                return command
        foe = self.aim(fight, creature)
        if foe is not None and foe.standing and creature.actions > 0:
            move = Move(creature.index, fight.space.toward(fight, creature, foe, 5, feet_left(fight, creature)))
            if move.place != creature.place and not move.obstacle(fight, creature):
                return move
        return None if planned is END_TURN or not isinstance(planned, Move) else END_TURN


def _too_large(creature: Creature, foe: Creature) -> str:
    return f"{foe.name} is larger than {creature.name}" if size_step(foe) > size_step(creature) else ""


class Rush(Command):
    def __init__(self, actor: int, target: int, lines: int = 1) -> None:
        self.actor = actor
        self.target = target
        self.lines = lines

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        foe = fight.creatures[self.target]
        return (
            undeclared(creature, Rushing.name, "rush")
            or unaffordable(fight, creature, Cost.ACTION)
            or _too_large(creature, foe)
            or out_of_reach(fight, creature, foe, 5)
        )

    def run(self, fight: Fight) -> None:
        creature, foe = fight.creatures[self.actor], fight.creatures[self.target]
        fight.rules.actions.spend(creature, Cost.ACTION)
        group = band_together(fight, creature, foe, Rushing.name)
        margin = contest(fight, group, [foe], [("lines", -2 * (self.lines - 1))])
        if margin > 0:
            fight.emit(DRIVEN_BACK, foe, 5 + margin)
            push(fight, creature, foe, 5 + margin)
        else:
            fight.emit(STANDS_FIRM, foe)

    def words(self, fight: Fight) -> str:
        return f"rush {fight.creatures[self.target].name}"


class Rushing(Unarmed):
    verb: ClassVar[str] = "rush"
    name: ClassVar[str] = "rushing"
    topic: ClassVar[Topic | None] = _RUSH

    def refuses(self, fight: Fight, creature: Creature, foe: Creature | None) -> str:
        return "" if foe is None else _too_large(creature, foe)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        foe = self.aim(fight, creature)
        return [] if foe is None else [Rush(creature.index, foe.index)]


def _breaks_through(fight: Fight, creature: Creature, line: list[Creature], terms: Costs) -> bool:
    through = contest(fight, [creature], line, terms) > 0
    fight.emit(events.OVERRUNS, creature, through)
    return through


def _go_past(fight: Fight, creature: Creature, foe: Creature) -> None:
    furthest, most = creature.place, 0
    for place in fight.space.beside(fight, creature, foe):
        feet = fight.space.distance_at(creature, place, creature)
        if feet > most:
            furthest, most = place, feet
    shift(fight, creature, furthest)


class Overrun(Command):
    """`lines` holds the defenders of each line, from the front."""

    def __init__(self, actor: int, lines: list[list[int]]) -> None:
        self.actor = actor
        self.lines = lines

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return (
            undeclared(creature, Overrunning.name, "overrun")
            or unaffordable(fight, creature, Cost.ACTION)
            or ("" if creature.hooks.slowness else f"{creature.name} cannot move")
            or out_of_reach(fight, creature, fight.creatures[self.lines[0][0]], 5)
        )

    def run(self, fight: Fight) -> None:
        leader = fight.creatures[self.actor]
        fight.rules.actions.spend(leader, Cost.ACTION)
        followers = band_together(fight, leader, fight.creatures[self.lines[0][0]], Overrunning.name)[1:]
        passed: dict[int, Creature] = {}
        for number, indices in enumerate(self.lines):
            line = [fight.creatures[index] for index in indices]
            terms: Costs = [("lines", -2 * number), ("thin line", max(0, _FULL_LINE - len(line)))]
            helping = [each for each in followers if not any([_too_large(each, foe) for foe in line])]
            if not _breaks_through(fight, leader, line, [*terms, ("followers", 2 * len(helping))]):
                break
            followers = [each for each in followers if _breaks_through(fight, each, line, terms)]
            for each in (leader, *followers):
                passed[each.index] = line[0]
        for index, foe in passed.items():
            _go_past(fight, fight.creatures[index], foe)

    def words(self, fight: Fight) -> str:
        return "overrun " + " then ".join([" ".join([fight.creatures[i].name for i in line]) for line in self.lines])


class Overrunning(Unarmed):
    verb: ClassVar[str] = "overrun"
    name: ClassVar[str] = "overrunning"

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        foe = self.aim(fight, creature)
        return [] if foe is None else [Overrun(creature.index, [[foe.index]])]
