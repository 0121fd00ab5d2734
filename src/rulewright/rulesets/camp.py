"""A camp is a fight with no foes and no turns, so every rule, and saving it as plain data, works there unchanged."""

from __future__ import annotations

from rulewright.abilities.lasting import SUMMONED
from rulewright.engine import turns
from rulewright.engine.counters import Audience, Reset, declare, outlasting
from rulewright.engine.creature import PARTY, Creature, Presence, Status
from rulewright.engine.downtime import ABSENT, BANKING, EARNED, MINUTES, NIGHT, REST_MINUTES, XP, pass_time, refresh
from rulewright.engine.effects import NOBODY, SURPRISED, Effect, is_bookkeeping
from rulewright.engine.events import FIGHT_BEGINS, FIGHT_OVER, HEALED, LEAVES_PLAY, RESTS, RESTS_FOR, XP_FOR_THE_FIGHT
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.setup import Entrant, begin
from rulewright.engine.sheet import Ends
from rulewright.errors import InputError
from rulewright.rulesets import catalog
from rulewright.rulesets.common.rules.events import ROUND_PASSES, STUDIES

DAY_MINUTES = 24 * 60
NIGHT_MINUTES = 8 * 60
SHORT_REST_MINUTES = 60
DEATH = "death"
"""The heading of a dead character's record among the fight's rulings."""
_BEDTIME = declare("next night begins", Reset.NEVER, Audience.NOBODY)
"""On the campaign's clock."""
_WAITED = declare("minutes waited since a night", Reset.NEVER, Audience.NOBODY)


def time_of_day(minutes: int) -> str:
    days, rest = divmod(minutes, DAY_MINUTES)
    return f"day {days + 1}, {rest // 60} h {rest % 60:02} min"


def _refuse_if_dying(creatures: list[Creature]) -> None:
    for creature in creatures:
        if creature.status is Status.DYING:
            raise InputError(f"{creature.name} is still dying. Give aid, or play on with 'next'.")


def make_camp(fight: Fight) -> None:
    """Ends the fight: XP is given, the foes and the dead leave play, and the rest keep their wounds and slots."""
    if fight.outcome is Outcome.CAMP:
        raise InputError("no fight is on. Begin one with 'fight', as in 'fight 4 goblins'.")
    _refuse_if_dying(fight.side(PARTY))
    if fight.active != NOBODY:
        turns.end_turn(fight)
    for creature in fight.creatures:
        if creature.presence is Presence.COMING and creature.own_side != PARTY:
            fight.leave(creature, Presence.REMOVED)
        # The summoned have no share of the XP, and are worth none.
        if creature.has(SUMMONED):
            fight.rules.conditions[SUMMONED].end_of_fight(fight, creature)
    for index, points in catalog.ruleset(fight.rules.name).conventions.award(fight).items():
        fight.creatures[index].add(EARNED if fight.get(BANKING) else XP, points)
        fight.emit(XP_FOR_THE_FIGHT, fight.creatures[index], bool(fight.get(BANKING)), points)
    minutes = -(-fight.round // fight.rules.actions.rounds_a_minute)
    break_off(fight)
    fight.emit(FIGHT_OVER)
    pass_time(fight, minutes)


def break_off(fight: Fight) -> None:
    """Takes the party out of the fight as it stands, with no XP and no time gone by."""
    fight.active, fight.out_of_turn = NOBODY, False
    for creature in fight.creatures:
        if creature.presence is not Presence.REMOVED:
            _leave_fight(fight, creature)
    fight.tallies = outlasting(Reset.FIGHT, fight.tallies)
    fight.round, fight.steps, fight.cursor, fight.outcome = 0, [], 0, Outcome.CAMP


def _leave_fight(fight: Fight, creature: Creature) -> None:
    if creature.own_side != PARTY or creature.status is Status.DEAD:
        if creature.own_side == PARTY:
            fight.rulings = (*fight.rulings, (DEATH, f"{creature.name}, level {creature.sheet.level}"))
            fight.emit(LEAVES_PLAY, creature)
        fight.leave(creature, Presence.REMOVED)
        return
    creature.presence = Presence.HERE
    for rule in creature.hooks.end_of_fight:
        rule.end_of_fight(fight, creature)
    for effect in creature.effects:
        if is_bookkeeping(effect.name) or effect.name == SURPRISED:
            fight.remove_effect(creature, effect.name)
        elif effect.ends is Ends.FIGHT:
            fight.run_out(creature, effect)
    creature.tallies = outlasting(Reset.FIGHT, creature.tallies)
    creature.routine, creature.swung, creature.reactions_used = NOBODY, 0, 0
    creature.ready, creature.target = False, NOBODY


def round_for_the_dying(fight: Fight) -> None:
    """A camp has no turns, but one who falls there has rounds to live through."""
    dying = [each for each in fight.side(PARTY) if each.status is Status.DYING]
    if not dying:
        return
    for creature in dying:
        fight.rules.dying.start_of_turn(fight, creature)
    turns.end_round(fight)
    fight.emit(ROUND_PASSES)
    fight.set(MINUTES, fight.get(MINUTES) + 1 // fight.rules.actions.rounds_a_minute)


def _length(creatures: list[Creature], kind: Reset) -> int:
    usual = SHORT_REST_MINUTES if kind is Reset.SHORT_REST else NIGHT_MINUTES
    return max((creature.sheet.facts.get(REST_MINUTES[kind], usual) for creature in creatures), default=usual)


def _sleep(fight: Fight, creatures: list[Creature], minutes: int, slept: int = 0) -> None:
    """An earlier wait may have held the first part of the night."""
    fight.set(NIGHT, 1)
    pass_time(fight, minutes - slept)
    fight.set(NIGHT, 0)
    fight.set(_WAITED, 0)
    for creature in creatures if fight.rules.rest.daily else []:
        creature.set(_BEDTIME, fight.get(MINUTES) + DAY_MINUTES - minutes)


def wait(fight: Fight, minutes: int) -> None:
    """Each whole day of waiting, in one wait or in several, ends with a night's rest."""
    party = fight.side(PARTY)
    _refuse_if_dying(party)
    night = _length(party, Reset.LONG_REST)
    day = max(DAY_MINUTES, night)
    waited = min(fight.get(_WAITED), day - 1)
    days, left = divmod(waited + minutes, day)
    logged = len(fight.log or ())
    for _ in range(days):
        if day - night > waited:
            pass_time(fight, day - night - waited)
        _sleep(fight, party, night, max(0, waited + night - day))
        waited = 0
        for creature in party:
            if creature.in_play and creature.status is not Status.DYING:
                fight.rules.rest.night(fight, creature, "")
    if left or not days:
        pass_time(fight, left - waited)
    fight.set(_WAITED, left)
    _omit_the_unhurt(fight, logged)


def _omit_the_unhurt(fight: Fight, logged: int) -> None:
    """A line a night for each that regains nothing would bury what did happen."""
    if fight.log is not None:
        fight.log[logged:] = [each for each in fight.log[logged:] if each.type is not HEALED or each.values[1]]


def rest(fight: Fight, creatures: list[Creature], manner: str = "", short: bool = False) -> None:
    """Where healing goes by the day, what is left of the day passes before another night."""
    _refuse_if_dying(creatures)
    minutes = _length(creatures, Reset.SHORT_REST if short else Reset.LONG_REST)
    conventions = catalog.ruleset(fight.rules.name).conventions
    study = [(each, conventions.study_time(each)) for each in creatures if each.in_play and not short]
    if short:
        pass_time(fight, minutes)
    else:
        awake = max((creature.get(_BEDTIME) for creature in creatures), default=0) - fight.get(MINUTES)
        # One that comes from another campaign has a bedtime by another clock.
        if 0 < awake <= DAY_MINUTES:
            pass_time(fight, awake)
        _sleep(fight, creatures, minutes)
    logged = len(fight.log or ())
    for creature in creatures:
        if creature.status is Status.DEAD:
            continue
        if minutes == (SHORT_REST_MINUTES if short else NIGHT_MINUTES):
            fight.emit(RESTS, creature, short)
        else:
            days, over = divmod(minutes, DAY_MINUTES)
            fight.emit(RESTS_FOR, creature, minutes // 60 if over else days, not over)
        if short:
            refresh(fight, creature, Reset.SHORT_REST)
            fight.rules.rest.short(fight, creature)
        else:
            fight.rules.rest.night(fight, creature, manner)
    _omit_the_unhurt(fight, logged)
    for creature, time in study:
        if time:
            fight.emit(STUDIES, creature, time)
    if longest := max((time for _, time in study), default=0):
        pass_time(fight, longest)


def begin_from_camp(fight: Fight, foes: list[Entrant], places: list[int], surprised: list[Creature]) -> None:
    """Begins a fight from camp. `places` are the party's, in the order of `fight.side`."""
    for creature, place in zip(fight.side(PARTY), places, strict=True):
        fight.space.put(fight, creature, place)
        creature.set(ABSENT, int(creature.status is Status.DEAD))
    for creature in surprised:
        fight.add_effect(creature, Effect(SURPRISED))
    for entrant in foes:
        entrant.enter(fight)
    fight.outcome = Outcome.UNDECIDED
    fight.emit(FIGHT_BEGINS, ", ".join(entrant.name for entrant in foes))
    begin(fight)
