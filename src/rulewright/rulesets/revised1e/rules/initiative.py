"""A round of 20 segments."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.basic_commands import Move, forbidden
from rulewright.engine.chance import INITIATIVE
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import FOES, PARTY, Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import NOBODY, SURPRISED, Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.setup import SURPRISE_TO_ROLL
from rulewright.engine.sheet import Attack, Cost, Ends, Power, Routine
from rulewright.engine.slots import Initiative
from rulewright.engine.steps import Step, StepKind
from rulewright.engine.use import Use
from rulewright.rulesets.adnd.rules.conditions import adnd_surprise
from rulewright.rulesets.common.rules.conditions import lose_first_round
from rulewright.rulesets.revised1e.rules import declaring, events, segments, speeds
from rulewright.rulesets.revised1e.rules.counterspells import CASTING, Counterspells, Disruption, counter
from rulewright.rulesets.revised1e.rules.declaring import DECLARED, Declaration, Maneuver
from rulewright.rulesets.revised1e.rules.initiative_modifiers import CHARGED, SOONER_IF_CHARGED, costs_of
from rulewright.rulesets.revised1e.rules.parry import Parrying
from rulewright.rulesets.revised1e.rules.segments import ROUNDS_END, SEGMENTS
from rulewright.rulesets.revised1e.rules.surprise import roll_surprise
from rulewright.rulesets.revised1e.rules.weapons import change_hands

STOP_HOLDING: Final = Topic("stop-holding", "Stop holding, and pick an action?")
_CARRIED: Final = declare("segment carried over", Reset.NEVER, Audience.PLAYERS)
_NEXT_ACTION: Final = declare("next round's action", Reset.FIGHT, Audience.NOBODY)
_NEXT_MANEUVER: Final = declare("next round's maneuver", Reset.FIGHT, Audience.NOBODY)
_NEXT_FOE: Final = declare("next round's foe", Reset.FIGHT, Audience.NOBODY)
_NEXT_FEET: Final = declare("next round's feet", Reset.FIGHT, Audience.NOBODY)
_AFTER_HOLDING: Final = 2


def _resumes(step: Step, creature: Creature) -> bool:
    return step.kind is StepKind.RESUME and step.who == creature.index


def _is_a_form_of(spell: Routine | Power | None, action: Routine | Power) -> bool:
    return isinstance(spell, Power) and isinstance(action, Power) and spell.name == action.name


def _waits(fight: Fight, creature: Creature) -> bool:
    return any(_resumes(step, creature) for step in fight.steps)


class Holding(Maneuver):
    verb: ClassVar[str] = "hold"
    name: ClassVar[str] = "holding"
    takes: ClassVar[str] = "none"
    segment: ClassVar[int] = ROUNDS_END

    as_bystander: tuple[str, ...] = ("end_of_turn", "before_power")

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        bystander = fight.bystander
        rule = fight.rules.initiative
        if isinstance(rule, Segments) and bystander.able and segments.pending_turn(fight, bystander) is not None:
            if creature.able and fight.offer(bystander, STOP_HOLDING, True):
                fight.remove_effect(bystander, self.name)
                bystander.set(DECLARED, 0)
                others = [each for each in rule.maneuvers(fight) if each is not self]
                rule.redeclare(fight, bystander, declaring.ask(fight, bystander, others), True)

    def before_power(self, fight: Fight, use: Use) -> None:
        bystander = fight.bystander
        if Counterspells.id in fight.rules.switches and counter(fight, bystander, use):
            fight.remove_effect(bystander, self.name)


class Segments(Initiative):
    id: ClassVar[str] = "revised1e.initiative"
    summary: ClassVar[str] = "Each round, d10 + the declared action's speed gives a segment. Ties act together."
    asks: ClassVar[tuple[Topic, ...]] = (*declaring.TOPICS, STOP_HOLDING)
    brings: ClassVar[tuple[str, ...]] = (
        speeds.MOVE_COST,
        speeds.DRAW_COST,
        speeds.OPEN_HAND_COST,
        speeds.HOLY_POWER_COST,
    )
    rolls_surprise: ClassVar[bool] = True
    shape: ClassVar[str] = "segments"

    def __init__(self) -> None:
        self._maneuvers: list[Maneuver] = []

    def conditions(self) -> dict[str, Rule]:
        return {**adnd_surprise(), Holding.name: Holding()}

    def maneuvers(self, fight: Fight) -> list[Maneuver]:
        if not self._maneuvers:
            self._maneuvers = declaring.maneuvers_in(fight)
        return self._maneuvers

    def open(self, fight: Fight) -> None:
        for creature in fight.creatures:
            if creature.has(SURPRISED):
                lose_first_round(fight, creature)
        if fight.get(SURPRISE_TO_ROLL):
            fight.set(SURPRISE_TO_ROLL, 0)
            fight.steps = [Step(StepKind.PICK, PARTY), Step(StepKind.PICK, FOES)]

    def plan(self, fight: Fight) -> None:
        # Those with a choice to make all declare before anyone rolls.
        able = [creature for creature in fight.creatures if creature.able]
        fight.steps = [Step(StepKind.ROLL_OFF, c.index) for c in able if declaring.action_count(c) > 1]
        fight.steps += [Step(StepKind.ROLL, creature.index) for creature in able]
        fight.steps += [Step(StepKind.TURN, c.index, ROUNDS_END) for c in fight.creatures if not c.able]

    def take(self, fight: Fight, step: Step) -> None:
        if not fight.round:
            roll_surprise(fight, step.who)
            return
        creature = fight.creatures[step.who]
        if step.kind is StepKind.PICK:
            self._begin(fight, creature)
            return
        carried = creature.get(_CARRIED)
        if not carried and not creature.get(DECLARED):
            self._declare(fight, creature)
        if step.kind is StepKind.ROLL:
            if carried:
                creature.set(_CARRIED, 0)
            self._schedule(fight, creature, carried or self._roll(fight, creature, 0))

    def _declare(self, fight: Fight, creature: Creature) -> None:
        declaration = self._declared_ahead(fight, creature) or declaring.ask(fight, creature, self.maneuvers(fight))
        # A creature that has only one thing to do needs no record of it, which keeps exact odds small.
        if declaration.maneuver is not None or declaration.feet or declaring.action_count(creature) > 1:
            declaring.record(fight, creature, declaration)

    def _declared_ahead(self, fight: Fight, creature: Creature) -> Declaration | None:
        if not creature.get(_NEXT_ACTION):
            return None
        parts = [_NEXT_ACTION, _NEXT_MANEUVER, _NEXT_FOE, _NEXT_FEET]
        action, number, foe, feet = [creature.get(part) for part in parts]
        for part in parts:
            creature.set(part, 0)
        maneuver = self.maneuvers(fight)[number - 1] if number else None
        declaration = Declaration(action - 1, maneuver, fight.creatures[foe - 1] if foe else None)
        declaration.feet = feet
        if maneuver is not None and declaring.refusal(fight, creature, maneuver, declaration.foe):
            return None
        return declaration

    def declare(self, fight: Fight, creature: Creature, declaration: Declaration) -> None:
        """For a declaration typed at the table, at any time."""
        untouched = fight.active == creature.index and not fight.out_of_turn and creature.actions and not creature.moved
        if segments.pending_turn(fight, creature) is not None:
            self.redeclare(fight, creature, declaration, creature.has(Holding.name))
        elif untouched and not isinstance(declaration.maneuver, Holding):
            self._start_afresh(fight, creature, declaration)
            fight.rules.actions.refill(creature)
            change_hands(fight, creature, declaring.declared_action(creature))
            if isinstance(declaration.maneuver, Parrying):
                self._begin(fight, creature)
            elif declaration.maneuver is not None:
                declaration.maneuver.start_of_turn(fight, creature)
        elif fight.round and segments.is_to_roll(fight, creature):
            self._start_afresh(fight, creature, declaration)
        else:
            maneuver, foe = declaration.maneuver, declaration.foe
            creature.set(_NEXT_ACTION, declaration.action + 1)
            creature.set(_NEXT_MANEUVER, self.maneuvers(fight).index(maneuver) + 1 if maneuver else 0)
            creature.set(_NEXT_FOE, 0 if foe is None else foe.index + 1)
            creature.set(_NEXT_FEET, declaration.feet)
            fight.emit(events.DECLARED_AHEAD, creature)

    def _start_afresh(self, fight: Fight, creature: Creature, declaration: Declaration) -> None:
        declaring.withdraw_declaration(fight, creature)
        fight.remove_effect(creature, CASTING)
        creature.set(_CARRIED, 0)
        declaring.record(fight, creature, declaration)

    def redeclare(self, fight: Fight, creature: Creature, declaration: Declaration, held: bool) -> None:
        segments.take_out(fight, creature)
        self._start_afresh(fight, creature, declaration)
        since = segments.segment_now(fight) + _AFTER_HOLDING if held else 0
        self._schedule(fight, creature, self._roll(fight, creature, since))

    def _roll(self, fight: Fight, creature: Creature, since: int) -> int:
        maneuver = declaring.maneuver_of(fight, creature) if creature.effects else None
        if maneuver is not None and maneuver.segment:
            return maneuver.segment
        spell = declaring.declared_spell(creature)
        if spell is not None and spell.speed >= speeds.WHOLE_ROUND:
            fight.emit(events.CASTS_ALL_ROUND, creature, spell.name)
            return since + SEGMENTS * (spell.speed // speeds.WHOLE_ROUND)
        costs = costs_of(fight, creature, maneuver)
        if since:
            costs.insert(0, ("for holding", since))
        face = fight.chance.die(creature.index, INITIATIVE, 10)
        segment = face
        for _, cost in costs:
            segment += cost
        segment = max(1, segment)
        if fight.log is not None:
            terms = "".join([f" {cost:+} {reason}" for reason, cost in costs])
            fight.emit(events.INITIATIVE_ROLLED, creature, face, terms, segment)
        return segment

    def _schedule(self, fight: Fight, creature: Creature, segment: int) -> None:
        index = creature.index
        maneuver = declaring.maneuver_of(fight, creature) if creature.effects else None
        if isinstance(maneuver, Parrying):
            # A parry meets only the attacks of later segments, and any attack that is kept comes last.
            segments.insert(fight, Step(StepKind.PICK, index, min(segment + 1, ROUNDS_END)))
            segments.insert(fight, Step(StepKind.TURN, index, ROUNDS_END))
            return
        if isinstance(maneuver, Holding):
            segments.insert(fight, Step(StepKind.IDLE, index, ROUNDS_END))
            return
        spell = declaring.declared_spell(creature)
        if spell is not None and Disruption.id in fight.rules.switches:
            time = speeds.segments_for(fight, creature, spell)
            begins = segment - (time if time < speeds.WHOLE_ROUND else SEGMENTS * (time // speeds.WHOLE_ROUND))
            if begins <= SEGMENTS:
                segments.insert(fight, Step(StepKind.PICK, index, begins))
        if segment <= SEGMENTS:
            segments.insert(fight, Step(StepKind.TURN, index, segment))
            return
        creature.set(_CARRIED, segment - SEGMENTS)
        fight.emit(events.CARRIED_OVER, segment - SEGMENTS)
        segments.insert(fight, Step(StepKind.IDLE, index, ROUNDS_END))
        effect = None if maneuver is None else creature.effect(maneuver.name)
        if effect is not None:
            fight.add_effect(creature, Effect(effect.name, effect.source, ends=Ends.ROUND_END, left=2))
            foe = None if effect.source == NOBODY else fight.creatures[effect.source]
            if foe is not None and foe.effect_from(declaring.BRACED, index) is not None:
                fight.add_effect(foe, Effect(declaring.BRACED, index, ends=Ends.ROUND_END, left=2))

    def _begin(self, fight: Fight, creature: Creature) -> None:
        maneuver = declaring.maneuver_of(fight, creature)
        if not creature.able:
            return
        if isinstance(maneuver, Parrying):
            maneuver.begin(fight, creature)
        elif declaring.declared_spell(creature) is not None and not creature.has(CASTING):
            fight.add_effect(creature, Effect(CASTING))

    def reads_moments(self, fight: Fight) -> bool:
        # A charge moves its target's turn, and a counterspell has to be in time.
        casters = sum([any([power.level >= 0 for power in each.sheet.powers]) for each in fight.creatures])
        return casters > 1 or any([fight.space.distance(fight.creatures[0], each) > 5 for each in fight.creatures])

    def hasten(self, fight: Fight, creature: Creature, sooner: int = 0) -> None:
        """For one that is charged, whether or not it has rolled yet. `sooner` is for a move that it will not make."""
        if not creature.has(CHARGED):
            fight.add_effect(creature, Effect(CHARGED, ends=Ends.ROUND_END))
            sooner += SOONER_IF_CHARGED
        step, carried = segments.pending_turn(fight, creature), creature.get(_CARRIED)
        if step is not None and sooner and (step.moment <= SEGMENTS or carried):
            segment = max(1, (SEGMENTS + carried if carried else step.moment) - sooner)
            creature.set(_CARRIED, 0)
            segments.take_out(fight, creature)
            self._schedule(fight, creature, segment)
            fight.emit(events.MEETS_CHARGE, creature, segment)

    def place(self, fight: Fight, creature: Creature, moment: int) -> None:
        begun = any([step.who == creature.index and step.starts_turn for step in fight.steps])
        if segments.is_to_roll(fight, creature) or (begun and segments.pending_turn(fight, creature) is None):
            # It has yet to roll, or its turn has begun, so the segment waits for its next roll.
            creature.set(_CARRIED, max(1, moment))
            return
        segments.take_out(fight, creature)
        creature.set(_CARRIED, 0)
        self._schedule(fight, creature, moment)

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        declared = creature.get(DECLARED) if creature.ready and creature.tallies else 0
        if declared and (isinstance(action, Routine) or action.cost is Cost.ACTION):
            chosen = declaring.action_at(creature, declared - 1)
            if chosen is not action and not _is_a_form_of(chosen, action):
                if fight.log is None:
                    # Tactics try every action, and read no reason.
                    return "it declared another action for this round, which 'declare' can change"
                maneuver = declaring.maneuver_of(fight, creature)
                name = maneuver.verb if chosen is None and maneuver is not None else declaring.name_of(chosen)
                return f"{creature.name} declared {name} for this round, which 'declare' can change"
        if creature.routine != NOBODY and not fight.out_of_turn and _waits(fight, creature):
            return "further attacks with a weapon come at the end of the round"
        return ""

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if not isinstance(command, Move) or not creature.actions or not creature.ready or creature.moved:
            return ""
        action = declaring.declared_action(creature)
        if isinstance(action, Routine) and action.attacks[0].normal_range and not creature.get(declaring.DECLARED_FEET):
            foe = declaring.nearest_foe(fight, creature)
            if foe is not None and fight.space.reaches(creature, creature.place, foe, action.attacks[0]):
                if declaring.maneuver_of(fight, creature) is None and not forbidden(
                    fight, creature, action, action.attacks[0]
                ):
                    return f"{creature.name} declared a shot and no move, so the shot comes first"
        return ""

    def after_attack(self, fight: Fight, strike: Strike) -> None:
        attacker = strike.roller
        if attacker.routine != NOBODY and not fight.out_of_turn and speeds.is_weapon(strike.attack):
            if fight.active == attacker.index and not _waits(fight, attacker):
                fight.steps.append(Step(StepKind.RESUME, attacker.index, ROUNDS_END))

    def end_of_turn(self, fight: Fight, creature: Creature) -> None:
        # Only now is it known whether the turn, with its move, left room for the attacks that wait.
        if creature.moved or creature.routine != NOBODY:
            if creature.routine == NOBODY or not fight.rules.actions.allows(creature, Cost.FURTHER_ATTACK):
                fight.steps = [step for step in fight.steps if not _resumes(step, creature)]

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        if creature.tallies and not (creature.get(_CARRIED) and creature.able):
            for tally in (DECLARED, declaring.DECLARED_FEET, _CARRIED):
                if creature.get(tally):
                    creature.set(tally, 0)
        if creature.effects and not creature.get(_CARRIED):
            fight.remove_effect(creature, CASTING)
            maneuver = declaring.maneuver_of(fight, creature)
            if maneuver is not None:
                fight.remove_effect(creature, maneuver.name)
