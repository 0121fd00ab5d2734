"""Steps that heal, restore and revive."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events, lasting
from rulewright.abilities.moment import Has, Moment, Run
from rulewright.abilities.steps import Step
from rulewright.engine.chance import HEALING
from rulewright.engine.creature import SCORE_CHANGES, Creature, Status, is_dead
from rulewright.engine.damage import grant_temporary, heal
from rulewright.engine.effects import Effect
from rulewright.engine.events import HAS_COUNT
from rulewright.engine.powers import SLOTS, roll_healing
from rulewright.tactics.estimates import life, of_first_aid, of_healing

_WORTH_OF_A_SLOT_LEVEL: Final = 6.0


class Regain(Step):
    phrase: ClassVar[str] = "regain <dice> hit points|point"
    helps: ClassVar[bool] = True

    def rolled(self, now: Moment, run: Run) -> int:
        """A power that is written in steps has for its `heal` only what features add."""
        own = None if run.power is None else run.power.heal
        is_whole = own is not None and run.origin.is_short_form
        dice = own if own is not None and is_whole else self.given.dice.at(now)
        if not (dice.count or is_whole):
            return dice.plus
        return max(0, roll_healing(now.fight, (run.roller or now.it).index, dice.count * run.dice, dice))

    def run(self, now: Moment, run: Run) -> None:
        power = run.power
        more = 0 if power is None or power.heal is None or run.origin.is_short_form else power.heal.plus
        heal(now.fight, now.it, self.rolled(now, run) + more, "" if power is None else power.cure)

    def worth(self, now: Moment, run: Run) -> float:
        it, amount = now.it, self.given.dice.mean(now)
        # One that costs no action is worth having before the wounds are grave.
        least = min(amount, float(it.max_hp - it.hp)) / 4
        return run.to(it, max(least, of_healing(now.fight, amount, it, False)))


class GainTemporary(Regain):
    phrase: ClassVar[str] = "gain <dice> temporary hit points|point"

    def run(self, now: Moment, run: Run) -> None:
        grant_temporary(now.fight, now.it, self.rolled(now, run))

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, of_healing(now.fight, self.given.dice.mean(now), now.it, True))


class RaiseMaximum(Regain):
    phrase: ClassVar[str] = "gain <dice> maximum hit points|point <duration>"

    def run(self, now: Moment, run: Run) -> None:
        fight, it, points = now.fight, now.it, self.rolled(now, run)
        fight.remove_effect(it, lasting.MAXIMUM_RAISED)
        if self.given.duration.put_on(now, run, it, Effect(lasting.MAXIMUM_RAISED, now.user.index, points)):
            it.max_hp += points
            heal(fight, it, points)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0 if now.it.has(lasting.MAXIMUM_RAISED) else run.to(now.it, self.given.dice.mean(now) / 2)


class RegainScores(Step):
    """Those of the score that has lost most."""

    phrase: ClassVar[str] = "regain <dice> ability points|point"
    helps: ClassVar[bool] = True

    def _lost(self, it: Creature) -> tuple[int, str]:
        return max([(-it.get(counter), ability) for ability, counter in SCORE_CHANGES.items()])

    def run(self, now: Moment, run: Run) -> None:
        it = now.it
        lost, ability = self._lost(it)
        if lost > 0:
            points = min(lost, self.given.dice.roll(now, now.user.index, HEALING))
            it.add(SCORE_CHANGES[ability], points)
            now.fight.rescore(it)
            now.fight.emit(events.REGAINS_SCORE, it, points, ability.upper(), it.score(ability))

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, min(float(max(0, self._lost(now.it)[0])), self.given.dice.mean(now)) * life(now.it) / 40)


class RegainAllScores(RegainScores):
    phrase: ClassVar[str] = "regain all ability points"

    def run(self, now: Moment, run: Run) -> None:
        it = now.it
        for ability, counter in SCORE_CHANGES.items():
            lost = -it.get(counter)
            if lost > 0:
                it.set(counter, 0)
                now.fight.rescore(it)
                now.fight.emit(events.REGAINS_SCORE, it, lost, ability.upper(), it.score(ability))

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, max(0, self._lost(now.it)[0]) * life(now.it) / 40)


class Stabilize(Step):
    phrase: ClassVar[str] = "stabilize"
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        if now.it.status is Status.DYING:
            now.fight.rules.dying.knock_out(now.fight, now.it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, of_first_aid() + 1) if now.it.status is Status.DYING else 0.0


class Revive(Step):
    phrase: ClassVar[str] = "return to life"
    says: ClassVar[str] = "{it} returns to life, with 1 hit point"
    outlives: ClassVar[bool] = True
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        fight, it = now.fight, now.it
        if is_dead(it):
            fight.emit(events.RETURNS_TO_LIFE, it)
            fight.rules.dying.rise(fight, it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, of_first_aid() / 2) if is_dead(now.it) and now.it.sheet.character else 0.0


class StayUp(Step):
    phrase: ClassVar[str] = "stay up"
    needs: ClassVar[Has] = Has.FALLING
    says: ClassVar[str] = "the one that drops stays up, with 1 hit point"
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        if now.harm is not None:
            now.fight.rules.wounds.set_vitality(now.harm.target, 1)
            now.fight.emit(events.KEPT_UP, now.harm.target)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0 if now.harm is None else run.to(now.harm.target, life(now.harm.target))


class RegainSlot(Step):
    """The highest that is spent comes back, at that level if it was a higher one."""

    phrase: ClassVar[str] = "regain a spell slot of up to level <number>"
    helps: ClassVar[bool] = True

    def _spent(self, it: Creature) -> list[int]:
        full = {tally.name: tally.start for tally in it.own_sheet.tallies}
        return [level for level in range(1, 10) if it.get(SLOTS.of(level)) < full.get(SLOTS.of(level).key, 0)]

    def _level(self, now: Moment) -> int:
        return min(self.given.number.value(now), max([0, *self._spent(now.it)]))

    def run(self, now: Moment, run: Run) -> None:
        level = self._level(now)
        if level > 0:
            now.it.add(SLOTS.of(level), 1)
            now.fight.emit(HAS_COUNT, now.it, now.it.get(SLOTS.of(level)), SLOTS.of(level).key)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, _WORTH_OF_A_SLOT_LEVEL * self._level(now))


class RegainThatSlot(RegainSlot):
    phrase: ClassVar[str] = "regain a spell slot of level <number>"

    def _level(self, now: Moment) -> int:
        level = self.given.number.value(now)
        return level if level in self._spent(now.it) else 0
