"""How long what a step leaves on a creature lasts."""

from __future__ import annotations

from typing import Final

from rulewright.abilities.formulas import Dice, Level, Mod, OfTheUse, SaveDC, Slot
from rulewright.abilities.moment import IT, USER, Moment, Run
from rulewright.engine.attacks import has_for_longer
from rulewright.engine.chance import Purpose
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.effects import NOBODY, Effect, Figure, is_bookkeeping
from rulewright.engine.events import GAINS_EFFECT
from rulewright.engine.sheet import SAVE_ABILITY, Ends, Save

_DURATION: Final = Purpose("duration")
_SAVES: Final = tuple(SAVE_ABILITY)
_LAST_SAVE: Final = "last save"
_FIXED: Final[tuple[OfTheUse, ...]] = (Level("", USER), Mod("", USER), Slot("", USER), SaveDC("", USER))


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

    def turns(self, now: Moment) -> float:
        """For tactics: about how many of its bearer's turns it touches in this fight."""
        turns = 3.0
        if self.ends is Ends.TURN_START or self.ends is Ends.TURN_END:
            turns = 1.0 if self.count is None else 3.0 if self.minutes else min(3.0, self.count.mean(now))
        return min(turns, 1.5) if self.save_ends or self.until_hurt else turns

    def _set_clock(self, now: Moment, run: Run, bearer: Creature, effect: Effect) -> int:
        """Returns the rounds that it lasts, if they are counted."""
        fight = now.fight
        effect.ends = self.ends
        if self.ends is not Ends.TURN_START and self.ends is not Ends.TURN_END:
            return 0
        timer = run.subject if self.clock == NOBODY else bearer if self.clock == IT else now.creature(self.clock)
        effect.clock = (timer or bearer).index
        rounds = 1 if self.count is None else max(1, self.count.roll(now, now.user.index, _DURATION))
        rounds *= self.minutes * fight.rules.actions.rounds_a_minute or 1
        # The turn that is under way does not count.
        effect.left = rounds + int(self.ends is Ends.TURN_END and effect.clock == fight.active)
        return rounds

    def set_on(self, now: Moment, run: Run, bearer: Creature, effect: Effect) -> int:
        """Fills in a new effect, which has its name, source and value. Returns its rounds."""
        fight = now.fight
        rounds = self._set_clock(now, run, bearer, effect)
        effect.save = last_save(now, run) if self.save_ends else None
        effect.until_hurt = self.until_hurt
        effect.magical = run.magical or (now.effect is not None and now.effect.magical)
        effect.secret = run.origin.secret and not run.origin.is_house_rule
        if self.concentration or (run.power is not None and run.power.concentration):
            effect.source, effect.parent = now.user.index, fight.rules.casting.concentration
            if effect.parent in fight.rules.conditions and not now.user.has(effect.parent):
                fight.add_effect(now.user, Effect(effect.parent, now.user.index, 1))
        return rounds

    def put_on(self, now: Moment, run: Run, bearer: Creature, effect: Effect) -> bool:
        """Whether it took hold."""
        fight = now.fight
        if is_dead(bearer):
            return False
        rounds = self.set_on(now, run, bearer, effect)
        if has_for_longer(fight, bearer, effect):
            return False
        if not bearer.is_immune(effect.name) and not is_bookkeeping(effect.name):
            fight.emit(GAINS_EFFECT, bearer, effect.name, rounds)
        fight.add_effect(bearer, effect)
        return bearer.has(effect.name)


FOR_GOOD: Final = Duration("")


def last_save(now: Moment, run: Run) -> Save | None:
    """That of the gate that the step is in, or else the one that the effect was imposed by."""
    fixed = now.figure(_LAST_SAVE) if run.save is None else None
    return run.save if fixed is None else Save(_SAVES[fixed[1]], fixed[3], bool(fixed[2]))


def figures_of(now: Moment, run: Run) -> tuple[Figure, ...]:
    """What an effect is to remember of the run that imposes it."""
    figures: dict[str, Figure] = {each.name: (each.name, 0, 0, each.value(now)) for each in _FIXED}
    for figure in run.origin.figures if now.effect is None else now.effect.figures:
        figures[figure[0]] = figure
    save = last_save(now, run)
    if save is not None:
        figures[_LAST_SAVE] = (_LAST_SAVE, _SAVES.index(save.against), int(save.half), save.dc)
    return tuple(figures.values())
