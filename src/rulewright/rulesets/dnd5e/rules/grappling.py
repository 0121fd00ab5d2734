"""Grappling, shoving, and breaking free."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine import rolls
from rulewright.engine.attacks import impose
from rulewright.engine.basic_commands import EndTurn, Move, next_attack, out_of_reach, unaffordable
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import NOBODY, PRONE, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.modifiers import TO_ROLL
from rulewright.engine.movement import feet_left, push, shift
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Cost, Imposed, Save
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.common.rules.conditions import Condition
from rulewright.rulesets.common.rules.traits import number_after, trait_of
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.bonds import advice_to_cut, ways_to_cut
from rulewright.rulesets.dnd5e.rules.checks import SKILLS, contest, proficiency_bonus, rival_check
from rulewright.rulesets.dnd5e.rules.revision import GRAPPLING_BY_SAVE
from rulewright.tactics.estimates import fail_chance
from rulewright.tactics.teamwork import wins_contest

GRAPPLED: Final = "grappled"
GRAPPLING: Final = "_grappling"
RESTRAINED: Final = "restrained"
ABDUCT: Final = "abduct"
_DRAGGING: Final = declare("dragging", Reset.FIGHT, Audience.NOBODY)


class EscapeDC(Rule):
    """`escape dc 13`: the creature's hold is broken by a check, and not by a contest."""

    def __init__(self, words: list[str]) -> None:
        self.dc = number_after(words, "escape dc 13")


def _defense(fight: Fight, creature: Creature) -> str:
    """The better of its Athletics and Acrobatics."""
    strength = rival_check(fight, creature, "athletics", None).sum_of(TO_ROLL)
    agility = rival_check(fight, creature, "acrobatics", None).sum_of(TO_ROLL)
    return "acrobatics" if agility > strength else "athletics"


def _fixed_dc(fight: Fight, creature: Creature) -> int:
    """That of its grapple or shove, or 0 where it takes a contest."""
    if GRAPPLING_BY_SAVE not in fight.rules.switches:
        return 0
    modifier = fight.rules.checks.modifier(creature, "str")
    if "martial arts" in creature.sheet.traits:
        modifier = max(modifier, fight.rules.checks.modifier(creature, "dex"))
    return 8 + modifier + proficiency_bonus(creature.sheet.level)


def _better_save(fight: Fight, creature: Creature, dc: int) -> Save:
    strength, agility = Save("str", dc), Save("dex", dc)
    return agility if fail_chance(fight, creature, agility) < fail_chance(fight, creature, strength) else strength


def _overpowers(fight: Fight, creature: Creature, target: Creature, at_stake: str) -> bool:
    dc = _fixed_dc(fight, creature)
    if not dc:
        return contest(fight, creature, "athletics", target, _defense(fight, target)) > 0
    return not rolls.make(
        fight, rolls.saving(fight, target, _better_save(fight, target, dc), creature, at_stake)
    ).success


def chance_to_overpower(fight: Fight, creature: Creature, target: Creature) -> float:
    dc = _fixed_dc(fight, creature)
    if dc:
        return fail_chance(fight, target, _better_save(fight, target, dc))
    own = rival_check(fight, creature, "athletics", None).sum_of(TO_ROLL)
    return wins_contest(own - rival_check(fight, target, _defense(fight, target), None).sum_of(TO_ROLL))


class Maneuver(Command):
    """A contest, or a save, in place of one attack."""

    verb: ClassVar[str] = ""
    at_stake: ClassVar[str] = PRONE

    def __init__(self, actor: int, target: int) -> None:
        self.actor = actor
        self.target = target

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        target = fight.creatures[self.target]
        if target is creature:
            return f"{creature.name} cannot {self.verb} itself"
        if target.sheet.size > creature.sheet.size + 1:
            return f"{target.name} is too large for {creature.name} to {self.verb}"
        attack = next_attack(creature, target)
        cost = Cost.ACTION if attack is None else attack.cost(creature)
        return unaffordable(fight, creature, cost) or out_of_reach(fight, creature, target, 5)

    def run(self, fight: Fight) -> None:
        creature, target = fight.creatures[self.actor], fight.creatures[self.target]
        attack = next_attack(creature, target)
        if attack is None:
            fight.rules.actions.spend(creature, Cost.ACTION)
        else:
            attack.pay(fight, creature)
        fight.emit(events.TRIES_CONTEST, creature, self.verb, target)
        if _overpowers(fight, creature, target, self.at_stake):
            self.win(fight, creature, target)
        else:
            fight.emit(events.HOLDS_ITS_OWN, target)

    def win(self, fight: Fight, creature: Creature, target: Creature) -> None:
        raise NotImplementedError

    def words(self, fight: Fight) -> str:
        return f"{self.verb} {fight.creatures[self.target].name}"


class Grapple(Maneuver):
    verb: ClassVar[str] = "grapple"
    at_stake: ClassVar[str] = GRAPPLED

    def win(self, fight: Fight, creature: Creature, target: Creature) -> None:
        impose(fight, creature, target, Imposed(GRAPPLED))


class Shove(Maneuver):
    verb: ClassVar[str] = "shove"

    def __init__(self, actor: int, target: int, away: bool) -> None:
        super().__init__(actor, target)
        self.away = away

    def win(self, fight: Fight, creature: Creature, target: Creature) -> None:
        if not self.away:
            impose(fight, creature, target, Imposed(PRONE))
        elif fight.space.engaged:
            # Nobody has a place to be pushed from, but a hold on it is broken.
            fight.emit(events.SHOVED, target)
            for hold in target.effects_named(GRAPPLED):
                fight.expire(target, hold)
        else:
            push(fight, creature, target, 5)

    def words(self, fight: Fight) -> str:
        return f"shove {fight.creatures[self.target].name} {'away' if self.away else 'prone'}"


def _holder(fight: Fight, creature: Creature, hold: Effect) -> Creature | None:
    return None if hold.source in (NOBODY, creature.index) else fight.creatures[hold.source]


def holds(holder: Creature, held: Creature) -> bool:
    return holder is not held and held.effect_from(GRAPPLED, holder.index) is not None


def _let_go(fight: Fight, holder: Creature, held: Creature) -> None:
    fight.expire(held, Effect(GRAPPLED, holder.index))


def _is_in_reach(fight: Fight, holder: Creature, held: Creature) -> bool:
    reach = 5
    for routine in holder.sheet.routines:
        for attack in routine.attacks:
            if any([rider.imposed is not None and rider.imposed.name == GRAPPLED for rider in attack.riders]):
                reach = max(reach, attack.reach)
    for power in holder.sheet.powers:
        if power.imposed is not None and power.imposed.name == GRAPPLED:
            reach = max(reach, power.reach)
    return fight.space.distance(holder, held) <= reach


def _held_by(fight: Fight, holder: Creature) -> list[Creature]:
    return [held for held in fight.creatures if holds(holder, held)]


def is_dragging(fight: Fight, holder: Creature, held: Creature) -> bool:
    return holder.get(_DRAGGING) > 0 and holds(holder, held)


def _is_burdened(fight: Fight, holder: Creature) -> bool:
    if ABDUCT in holder.sheet.traits:
        return False
    return any([held.sheet.size > holder.sheet.size - 2 for held in _held_by(fight, holder)])


def _pull_along(fight: Fight, holder: Creature, held: Creature) -> None:
    """To the free place beside the holder that is nearest to where it was."""
    places = [(fight.space.distance_at(held, at, held), at) for at in fight.space.beside(fight, held, holder)]
    if places:
        shift(fight, held, min(places)[1])


class Drag(Move):
    """A move that brings the held along, at half speed unless they are two sizes smaller."""

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        if not _held_by(fight, creature):
            return f"{creature.name} is not grappling anyone"
        feet, most = fight.space.feet_to(fight, creature, self.place), feet_left(fight, creature) // 2
        if feet > most and _is_burdened(fight, creature):
            return f"that is {feet} ft, and {creature.name} can drag {most} ft more this turn"
        return super().hindrance(fight, creature)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        burdened, moved = _is_burdened(fight, creature), creature.moved
        creature.set(_DRAGGING, 1)
        super().run(fight)
        creature.set(_DRAGGING, 0)
        if burdened:
            creature.movement = max(0, creature.movement - (creature.moved - moved))

    def words(self, fight: Fight) -> str:
        return f"drag to {fight.space.name(self.place)}"


class Escape(Command):
    """From a grapple, or from a restraint whose effect has a DC as its value."""

    def __init__(self, actor: int, bond: str) -> None:
        self.actor = actor
        self.bond = bond

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        return unaffordable(fight, creature, Cost.ACTION)

    def run(self, fight: Fight) -> None:
        creature = fight.creatures[self.actor]
        fight.rules.actions.spend(creature, Cost.ACTION)
        fight.emit(events.TRIES_TO_ESCAPE, creature)
        bond = creature.effect(GRAPPLED) if self.bond == GRAPPLED else _breakable_restraint(creature)
        if bond is not None and self._succeeds(fight, creature, bond):
            fight.expire(creature, bond)

    def _succeeds(self, fight: Fight, creature: Creature, bond: Effect) -> bool:
        if self.bond != GRAPPLED:
            return rolls.check(fight, creature, "str", bond.value).success
        skill, holder = _defense(fight, creature), _holder(fight, creature, bond)
        grip = None if holder is None else trait_of(holder, EscapeDC)
        dc = bond.value or (0 if grip is None else grip.dc)
        if holder is not None and not dc:
            dc = _fixed_dc(fight, holder)
        if holder is not None and not dc:
            return contest(fight, creature, skill, holder, "athletics") > 0
        return rolls.check(fight, creature, SKILLS[skill], dc or 10, skill).success

    def words(self, fight: Fight) -> str:
        return "escape"


def _if_idle(fight: Fight, creature: Creature, planned: Command, bond: str) -> Command | None:
    """Tactics break free only when the action would go unused."""
    if not isinstance(planned, EndTurn) or fight.outcome is not Outcome.UNDECIDED:
        return None
    return if_legal(fight, creature, Escape(creature.index, bond))


class Grappled(Condition):
    binds_to_source = True

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if GRAPPLING_BY_SAVE in fight.rules.switches and not holds(strike.target, strike.roller):
            strike.disadvantage(GRAPPLED)

    def imposed(self, fight: Fight, creature: Creature) -> None:
        for hold in creature.effects_named(GRAPPLED):
            holder = _holder(fight, creature, hold)
            if holder is not None:
                fight.add_effect(holder, Effect(GRAPPLING))

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        # A restraint that came with the hold goes with it.
        bond = creature.effect_from(RESTRAINED, effect.source)
        if bond is not None and not (bond.value or bond.magical):
            fight.expire(creature, bond)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        for hold in creature.effects_named(GRAPPLED):
            holder = _holder(fight, creature, hold)
            if holder is not None and not _is_in_reach(fight, holder, creature):
                fight.expire(creature, hold)

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Escape(creature.index, GRAPPLED), *ways_to_cut(fight, creature, GRAPPLED)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        return _if_idle(fight, creature, planned, GRAPPLED)


class Grappling(Condition):
    def when_stopped(self, fight: Fight, creature: Creature) -> None:
        for held in _held_by(fight, creature):
            _let_go(fight, creature, held)

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        for held in _held_by(fight, creature):
            if creature.get(_DRAGGING) and not _is_in_reach(fight, creature, held):
                _pull_along(fight, creature, held)
            if not _is_in_reach(fight, creature, held):
                _let_go(fight, creature, held)

    def end_of_fight(self, fight: Fight, creature: Creature) -> None:
        self.when_stopped(fight, creature)


def _breakable_restraint(creature: Creature) -> Effect | None:
    for bond in creature.effects_named(RESTRAINED):
        if bond.value > 0:
            return bond
    return None


class Restrained(Condition):
    binds_to_source = True

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        cuts = [] if creature.has(GRAPPLED) else ways_to_cut(fight, creature, RESTRAINED)
        return cuts if _breakable_restraint(creature) is None else [Escape(creature.index, RESTRAINED), *cuts]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if _breakable_restraint(creature) is not None:
            return _if_idle(fight, creature, planned, RESTRAINED)
        return None if creature.has(GRAPPLED) else advice_to_cut(fight, creature, planned, RESTRAINED)
