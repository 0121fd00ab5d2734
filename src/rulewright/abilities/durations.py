"""How long what a step leaves on a creature lasts."""

from __future__ import annotations

from typing import Final

from rulewright.abilities.formulas import Dice, Level, Mod, OfTheUse, SaveDC, Slot
from rulewright.abilities.moment import IT, USER, Moment, Run
from rulewright.engine.attacks import has_for_longer
from rulewright.engine.chance import DURATION
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.effects import NOBODY, PRONE, Effect, Figure, is_bookkeeping
from rulewright.engine.events import GAINS_EFFECT
from rulewright.engine.sheet import SAVE_ABILITY, Ends, Save
from rulewright.tactics.estimates import UNTIL_SAVED, WHOLE_FIGHT

_SAVES: Final = tuple(SAVE_ABILITY)
_LAST_SAVE: Final = "last save"
_FIXED: Final[list[tuple[str, OfTheUse]]] = [(each.name, each("", USER)) for each in (Level, Slot, Mod, SaveDC)]


class Duration:
    """Rounds are counted on the turns of the creature whose event it was or, if `clock` is given, on that one's."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.ends = Ends.NEVER
        self.count: Dice | None = None
        self.minutes = 0
        """In each one of the count; 0 for rounds."""
        self.clock = NOBODY
        self.save_ends = False
        self.until_hurt = False
        self.concentration = False
        self.parent = ""
        """An effect that it ends with: the user's own, or one that the user put on the same creature."""

    def turns(self, now: Moment) -> float:
        """For tactics: about how many of its bearer's turns it touches in this fight."""
        turns = WHOLE_FIGHT
        if self.ends is Ends.TURN_START or self.ends is Ends.TURN_END:
            turns = 1.0 if self.count is None else turns if self.minutes else min(turns, self.count.mean(now))
        return min(turns, UNTIL_SAVED) if self.save_ends or self.until_hurt or self.parent else turns

    def _set_clock(self, now: Moment, run: Run, bearer: Creature, effect: Effect) -> int:
        """Returns the rounds that it lasts, if they are counted."""
        fight = now.fight
        effect.ends = self.ends
        if self.ends is not Ends.TURN_START and self.ends is not Ends.TURN_END:
            return 0
        timer = run.subject if self.clock == NOBODY else bearer if self.clock == IT else now.creature(self.clock)
        effect.clock = (timer or bearer).index
        rounds = 1 if self.count is None else max(1, self.count.roll(now, now.user.index, DURATION))
        rounds *= run.stretch * (self.minutes * fight.rules.actions.rounds_a_minute or 1)
        # The turn that is under way does not count.
        is_under_way = effect.clock == (run.subject.index if now.ends_turn else fight.active)
        effect.left = rounds + int(self.ends is Ends.TURN_END and is_under_way)
        return rounds

    def set_on(self, now: Moment, run: Run, bearer: Creature, effect: Effect) -> int:
        """Fills in a new effect, which has its name, source and value. Returns its rounds."""
        fight = now.fight
        rounds = self._set_clock(now, run, bearer, effect)
        effect.save = last_save(now, run) if self.save_ends else None
        effect.until_hurt = self.until_hurt
        effect.magical = run.magical or (now.effect is not None and now.effect.magical)
        effect.secret = run.origin.secret and not run.origin.is_house_rule
        if effect.magical and not effect.figures:
            effect.figures = tuple([(name, 0, 0, each.value(now)) for name, each in _FIXED[:2]])
        if self.parent:
            effect.source, effect.parent = now.user.index, self.parent
        elif self.concentration or (run.concentration and effect.name != PRONE):
            effect.source, effect.parent = now.user.index, fight.rules.casting.concentration
            if effect.parent in fight.rules.conditions and not now.user.has(effect.parent):
                fight.add_effect(now.user, Effect(effect.parent, now.user.index, 1))
        return rounds

    def put_on(self, now: Moment, run: Run, bearer: Creature, effect: Effect) -> bool:
        """Whether it took hold."""
        fight = now.fight
        if is_dead(bearer) or (self.parent and not (bearer.has(self.parent) or now.user.has(self.parent))):
            return False
        rounds = self.set_on(now, run, bearer, effect)
        if has_for_longer(fight, bearer, effect):
            return False
        told = "" if fight.log is None else f"{bearer.index} {effect.name}"
        if told and told not in run.told and not (bearer.is_immune(effect.name) or is_bookkeeping(effect.name)):
            run.told = (*run.told, told)
            fight.emit(GAINS_EFFECT, bearer, effect.name, rounds)
        fight.add_effect(bearer, effect)
        return bearer.has(effect.name)


FOR_GOOD: Final = Duration("")


def last_save(now: Moment, run: Run) -> Save | None:
    """That of the gate that the step is in, or else the one that the effect was imposed by."""
    fixed = now.figure(_LAST_SAVE) if run.save is None else None
    if fixed is None and run.save is None and now.effect is not None:
        return now.effect.save
    return run.save if fixed is None else shared_save(_SAVES[fixed[1]], fixed[3], bool(fixed[2]))


def figures_of(now: Moment, run: Run) -> tuple[Figure, ...]:
    """What an effect is to remember of the run that imposes it."""
    figures: list[Figure] = list(run.origin.figures if now.effect is None else now.effect.figures)
    if now.effect is None and run.origin.formulas:
        figures += [(name, 0, 0, formula.value(now)) for name, formula in run.origin.formulas]
    save = last_save(now, run)
    if save is not None:
        figures = [each for each in figures if each[0] != _LAST_SAVE]
        figures.append((_LAST_SAVE, _SAVES.index(save.against), int(save.half), save.dc))
    given = [each[0] for each in figures]
    return tuple([*[(name, 0, 0, each.value(now)) for name, each in _FIXED if name not in given], *figures])


_SHARED: Final[dict[str, dict[int, Save]]] = {name: {} for name in SAVE_ABILITY}


def shared_save(against: str, dc: int, half: bool) -> Save:
    """A frozen dataclass is slow to make, and tactics keep what they know of a save by its identity."""
    known, key = _SHARED[against], 2 * dc + half
    save = known.get(key)
    if save is None:
        save = known[key] = Save(against, dc, half)
    return save
