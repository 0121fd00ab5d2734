"""Monster traits that turn on movement or on the bonus action."""

from __future__ import annotations

from typing import Final

from rulewright.engine import rolls
from rulewright.engine.attacks import impose, strike_at
from rulewright.engine.basic_commands import EndTurn, MakeAttack, Move, out_of_reach, unaffordable
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import PRONE, Effect
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.movement import feet_left, speed_of, walk
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Cost, Damage, Ends, Imposed, Save
from rulewright.rulesets.common.rules.advice import foes_of, if_legal
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.dnd5e.rules import events
from rulewright.rulesets.dnd5e.rules.charm_and_fear import fear_allows_move, may_harm
from rulewright.rulesets.dnd5e.rules.combat_actions import Disengage, Hide
from rulewright.rulesets.dnd5e.rules.opportunity import provokes
from rulewright.rulesets.dnd5e.rules.sight import HIDDEN, sees, watcher_of
from rulewright.rulesets.dnd5e.rules.trait_words import TraitWords

FOLLOW_UP: Final = Topic("follow-up", "Make the bonus attack?")
_RUN_BEGAN: Final = "_run began"


def _attack_named(creature: Creature, name: str) -> Attack | None:
    for routine in creature.sheet.routines:
        for attack in routine.attacks:
            if attack.name.lower() == name:
                return attack
    return None


def _has_bonus_action(fight: Fight, creature: Creature) -> bool:
    return fight.active == creature.index and creature.able and fight.rules.actions.allows(creature, Cost.BONUS)


class Charge(Rule):
    """`charge 20 1d6 dc 11 with tusk`, or `pounce 20 dc 13 with claw then bite`."""

    def __init__(self, words: list[str]) -> None:
        self.words = TraitWords(words, "charge 20 1d6 dc 11 with tusk")
        self.feet = self.words.feet or 20

    def after_move(self, fight: Fight, creature: Creature, origin: int) -> None:
        if fight.active != creature.index:
            return
        # Moves that carry on in one line make one run.
        run, space = creature.effect(_RUN_BEGAN), fight.space
        if run is None or space.distance_at(creature, run.value, creature) <= space.distance_at(
            creature, origin, creature
        ):
            fight.add_effect(creature, Effect(_RUN_BEGAN, value=origin, ends=Ends.TURN_END, clock=creature.index))

    def _has_run_at(self, fight: Fight, creature: Creature, target: Creature) -> bool:
        run, space = creature.effect(_RUN_BEGAN), fight.space
        return (
            run is not None
            and space.distance_at(creature, run.value, target) - space.distance(creature, target) >= self.feet
        )

    def _is_charge(self, fight: Fight, strike: Strike) -> bool:
        suits = strike.melee and self.words.weapon in ("", strike.attack.name.lower())
        suits = suits and strike.target.sheet.size <= self.words.largest
        return suits and self._has_run_at(fight, strike.roller, strike.target)

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        """After a run it leads with the attack that charges."""
        if not isinstance(planned, MakeAttack) or planned.cost(creature) is not Cost.ACTION:
            return None
        if self._has_run_at(fight, creature, fight.creatures[planned.target]):
            for number, routine in enumerate(creature.sheet.routines):
                for at, attack in enumerate(routine.attacks):
                    charge = MakeAttack(creature.index, number, at, planned.target)
                    if attack.name.lower() == self.words.weapon and not charge.obstacle(fight, creature):
                        return charge
        return None

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        words, damage = self.words, strike.attack.damage
        if words.count and self._is_charge(fight, strike):
            fight.emit(APPLIES, "a charge")
            strike.add_damage(
                Damage(words.count, words.sides, 0, words.kind or (damage[0].kind if damage else ""), True)
            )

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        if not strike.success or not self._is_charge(fight, strike):
            return
        creature, target = strike.roller, strike.target
        fight.remove_effect(creature, _RUN_BEGAN)
        if (self.words.dc or self.words.prone) and target.standing and not target.has(PRONE):
            save = Save("str", self.words.dc)
            if not save.dc or not rolls.make(fight, rolls.saving(fight, target, save, creature, PRONE)).success:
                impose(fight, creature, target, Imposed(PRONE))
        follow_up = _attack_named(creature, self.words.then)
        if follow_up is not None and target.standing and target.has(PRONE) and _has_bonus_action(fight, creature):
            if fight.offer(creature, FOLLOW_UP, True):
                fight.rules.actions.spend(creature, Cost.BONUS)
                strike_at(fight, creature, target, follow_up, "bonus")


class Flight(Rule):
    """A map knows what flying costs. With none, a flier just moves at its better speed."""

    def __init__(self, words: list[str]) -> None:
        pass

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        sheet = creature.sheet
        if not fight.space.is_map and sheet.fly > sheet.speed > 0:
            creature.movement = creature.movement * sheet.fly // sheet.speed


def extra_move(fight: Fight, creature: Creature, place: int, feet: int) -> None:
    """Movement that is on top of the turn's own."""
    movement = creature.movement
    creature.movement = feet
    walk(fight, creature, fight.space.path(fight, creature, place))
    creature.movement = movement


def nearer(fight: Fight, creature: Creature, foe: Creature, feet: int) -> int:
    slowness = fight.rules.actions.slowness(creature)
    place = fight.space.toward(fight, creature, foe, 5, feet // slowness) if slowness else creature.place
    return place if fear_allows_move(fight, creature, place) else creature.place


def _nearest_foe(fight: Fight, creature: Creature) -> Creature | None:
    nearest: Creature | None = None
    for foe in fight.creatures:
        if foe.side != creature.side and foe.standing and may_harm(fight, creature, foe):
            if nearest is None or fight.space.distance(creature, foe) < fight.space.distance(creature, nearest):
                nearest = foe
    return nearest


class Rampage(Rule):
    """On felling a foe hand to hand: half its speed, and a bite."""

    def __init__(self, words: list[str]) -> None:
        pass

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        creature = strike.roller
        if not strike.melee or strike.target.standing or not strike.dealt or not _has_bonus_action(fight, creature):
            return
        bite, foe, feet = _attack_named(creature, "bite"), _nearest_foe(fight, creature), speed_of(creature) // 2
        if bite is None or foe is None:
            return
        place = nearer(fight, creature, foe, feet)
        if fight.space.reaches(creature, place, foe, bite) and fight.offer(creature, FOLLOW_UP, True):
            fight.rules.actions.spend(creature, Cost.BONUS)
            fight.emit(events.RAMPAGES, creature)
            extra_move(fight, creature, place, feet)
            if creature.able and not out_of_reach(fight, creature, foe, bite.reach, bite):
                strike_at(fight, creature, foe, bite, "bonus")


class Rush(Command):
    def __init__(self, actor: int, foe: int) -> None:
        self.actor = actor
        self.foe = foe

    def hindrance(self, fight: Fight, creature: Creature) -> str:
        foe = fight.creatures[self.foe]
        if not sees(fight, creature, foe):
            return f"{creature.name} cannot see {foe.name}"
        if nearer(fight, creature, foe, speed_of(creature)) == creature.place:
            return f"{creature.name} can get no nearer to {foe.name}"
        return unaffordable(fight, creature, Cost.BONUS)

    def run(self, fight: Fight) -> None:
        creature, foe = fight.creatures[self.actor], fight.creatures[self.foe]
        fight.rules.actions.spend(creature, Cost.BONUS)
        fight.emit(events.RUSHES, creature, foe)
        extra_move(fight, creature, nearer(fight, creature, foe, speed_of(creature)), speed_of(creature))

    def words(self, fight: Fight) -> str:
        return f"rush {fight.creatures[self.foe].name}"


class Aggressive(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Rush(creature.index, c.index) for c in foes_of(fight, creature)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if fight.space.engaged or creature.bonus_actions < 1:
            return None
        foe = _nearest_foe(fight, creature)
        if foe is None or fight.space.distance(creature, foe) <= 5 + feet_left(fight, creature):
            return None
        return if_legal(fight, creature, Rush(creature.index, foe.index))


class NimbleEscape(Rule):
    def __init__(self, words: list[str]) -> None:
        pass

    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        return [Disengage(creature.index, Cost.BONUS), Hide(creature.index, Cost.BONUS)]

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if creature.bonus_actions < 1 or fight.outcome is not Outcome.UNDECIDED:
            return None
        command: Command | None = None
        if isinstance(planned, Move) and provokes(fight, creature, planned.place):
            command = Disengage(creature.index, Cost.BONUS)
        elif isinstance(planned, EndTurn) and not creature.has(HIDDEN) and watcher_of(fight, creature) is None:
            command = Hide(creature.index, Cost.BONUS)
        return None if command is None or command.obstacle(fight, creature) else command
