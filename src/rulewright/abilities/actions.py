"""The steps of an ability, with whom they fall on and what they cost."""

from __future__ import annotations

from typing import Final

from rulewright.abilities import events
from rulewright.abilities.ability import Part
from rulewright.abilities.conditions import AllOf
from rulewright.abilities.costs import SLOT, Price
from rulewright.abilities.formulas import Constant, Formula
from rulewright.abilities.moment import Moment, Origin, Run
from rulewright.abilities.selectors import ITSELF, Selector
from rulewright.abilities.steps import NO_STEPS
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.events import DARTS_STRIKE, UNAFFECTED
from rulewright.engine.fight import Fight
from rulewright.engine.powers import can_affect, slot_of, takes_hold, use_power
from rulewright.engine.use import Use
from rulewright.tactics.options import worth_spending

MAX_CHAIN: Final = 8
MAX_TIMES: Final = 20
_WORTH_OF_A_SLOT_LEVEL: Final = 3.0


def slot_topic(decision: str) -> Topic:
    """Beside `divine-smite` stands `smite-slot`."""
    return Topic(f"{decision.rpartition('-')[2]}-slot", "Which slot does it take?")


class Action(Part):
    def __init__(self, origin: Origin, when: AllOf, price: Price, topic: Topic) -> None:
        super().__init__(origin, when)
        self.price = price
        self.power_name = price.power
        self.topic = topic
        self.steps = NO_STEPS
        self.affects: Selector | None = None
        self.times: Formula = Constant(1)
        self.advise_when: AllOf | None = None
        self.opening = ""
        """How its sentence begins."""
        self.how_often = 1.0
        """For tactics: in a turn under the effect that it is part of."""
        self.for_the_dead = False
        self.is_quiet = False
        """The log has just named it, as an effect that begins."""
        self.gives_immunity = False
        self.reads_slot = False
        self.is_unasked = False
        """No other question of its ability comes under its decision."""
        self.which_slot = slot_topic(topic.key)

    def _repeats(self, now: Moment) -> int:
        return min(MAX_TIMES, self.times.value(now))

    def receivers(self, now: Moment, run: Run, roll_dice: bool) -> list[Creature]:
        return (self.affects or ITSELF).pick(now, roll_dice)

    def _is_spared(self, now: Moment, it: Creature) -> bool:
        return self.gives_immunity and it.has(self.origin.immunity(now.user))

    def take_steps(self, now: Moment, run: Run, use: Use | None) -> None:
        subject = now.it
        for time in range(self._repeats(now)):
            now.it = subject
            if time or not run.receivers:
                run.receivers = self.receivers(now, run, True)
            if time:
                run.rolled = None
            self.give_out(now, run, use)

    def _reaches(self, now: Moment, it: Creature, use: Use | None) -> bool:
        if self._is_spared(now, it):
            if use is not None:
                now.fight.emit(UNAFFECTED, it, use.power.name)
            return False
        if use is None or is_dead(it) or (it is now.bearer and not use.power.reach and not self.origin.is_short_form):
            return True
        return takes_hold(now.fight, use, it)

    def _give(self, now: Moment, run: Run, it: Creature) -> None:
        run.turn_to(now, it)
        self.steps.run(now, run)

    def give_out(self, now: Moment, run: Run, use: Use | None) -> None:
        """Volleys are shared out among the receivers: beams with a roll each, and darts with one roll for all."""
        volleys, count = 1 if use is None else use.power.volleys, len(run.receivers)
        if volleys > 1 and use is not None and use.power.attack is not None:
            reached = [it for it in run.receivers if self._reaches(now, it, use)]
            for beam in range(max(volleys, len(reached)) if reached else 0):
                self._give(now, run, reached[beam % len(reached)])
            return
        for at, it in enumerate(run.receivers):
            if self._reaches(now, it, use):
                run.darts = max(1, (volleys + count - 1 - at) // count)
                if run.darts > 1 and not is_dead(it):
                    now.fight.emit(DARTS_STRIKE, run.darts, it)
                self._give(now, run, it)

    def weigh(self, now: Moment, run: Run) -> float:
        subject, power, worth = now.it, run.power, 0.0
        receivers = self.receivers(now, run, False)
        for it in receivers:
            now.it = it
            run.to_hit = run.to_damage = 0.0
            each = (
                self.steps.worth(now, run)
                if (power is None or can_affect(power, it)) and not self._is_spared(now, it)
                else 0.0
            )
            if power is not None and it is not now.bearer:
                for rule in it.hooks.resists_power:
                    each *= 1 - rule.chance_to_resist(now.fight, it, power)
            # Nobody thanks a friend for a fireball.
            worth += 2 * each if each < 0 and power is not None and power.shape else each
        now.it = subject
        if power is not None and power.volleys > len(receivers) > 0:
            worth *= power.volleys / len(receivers)
        return worth * self._repeats(now)

    def worth(self, now: Moment, run: Run) -> float:
        return self.weigh(now, run) * self.how_often * (0.5 if self.when.others else 1.0)

    def is_under_way(self, fight: Fight, bearer: Creature) -> bool:
        """A house rule is one for everyone, but each creature has its own copy of an ability."""
        for rule, index in fight.chain:
            if rule is self and (index == bearer.index or self.origin.is_house_rule):
                return True
        return False

    def set_off(self, event: Moment, rolled: dict[int, int] | None = None) -> None:
        """For a moment at which its conditions hold. It never sets itself off again."""
        fight, chain = event.fight, event.fight.chain
        if (
            self.is_under_way(fight, event.bearer)
            or self.price.is_used_up(event)
            or not (self.price.is_free or self.price.can_pay(event))
        ):
            return
        if len(chain) >= MAX_CHAIN:
            fight.emit(events.CHAIN_TOO_LONG, self.origin.name, MAX_CHAIN)
            return
        now = event.twin()
        run = now.run = Run(self.origin, now.it, now.bearer)
        run.announced = self.is_quiet
        run.rolled = rolled
        start = 0 if fight.log is None else len(fight.log)
        fight.chain = (*chain, (self, event.bearer.index))
        try:
            self._go(now, run)
        finally:
            # Also when the table stops for a question, and shows the log so far.
            fight.chain = chain
            if self.origin.secret and fight.log is not None:
                for told in fight.log[start:]:
                    told.secret = True

    def _has_living_receiver(self, now: Moment, run: Run) -> bool:
        if self.affects is None:
            return not (is_dead(now.it) or self._is_spared(now, now.it))
        return not all([is_dead(each) or self._is_spared(now, each) for each in self.receivers(now, run, False)])

    def _go(self, now: Moment, run: Run) -> None:
        price = self.price
        if not (self.for_the_dead or self._has_living_receiver(now, run)):
            return
        if not (price.is_free and self.advise_when is None):
            if not self._is_taken(now, run):
                return
        elif self.origin.is_optional and self.is_unasked and not now.fight.offer(now.bearer, self.topic, True, False):
            return
        price.use_up(now)
        price.pay(now, run.slot)
        run.receivers = self.receivers(now, run, True)
        if run.power is not None:
            use_power(now.fight, now.bearer, run.power, run.receivers, now)
            return
        # One that stands for a power's tags is that power, with its DC and its magic.
        own = [
            power for power in now.bearer.sheet.powers if power.name == self.origin.name and self.origin.is_short_form
        ]
        run.take_up(own[0] if own else None)
        self.take_steps(now, run, Use(now.bearer, own[0], run.receivers) if own else None)

    def _is_taken(self, now: Moment, run: Run) -> bool:
        """Offers it, and has the slot picked."""
        fight, user, price = now.fight, now.bearer, self.price
        if not price.runs_out and self.advise_when is not None and self.advise_when.holds(now):
            return fight.offer(user, self.topic, True)
        ways = price.ways(now) if price.power else []
        slots = [slot_of(way) for way in ways] if ways else price.slots(user) if price.spends == SLOT else [0]
        gains: list[float] = []
        for at, slot in enumerate(slots):
            run.slot = max(0, slot)
            run.take_up(ways[at] if ways else None)
            gains.append(self.weigh(now, run) - _WORTH_OF_A_SLOT_LEVEL * (slot - slots[0]) * _thrift(user))
        best = gains.index(max(gains))
        run.slot = max(0, slots[best])
        run.take_up(ways[best] if ways else None)
        useful = gains[best] > 0 if self.advise_when is None else self.advise_when.holds(now)
        strike = now.strike
        is_critical = strike is not None and strike.roller is user and strike.critical > 0
        can_spare = is_critical or (user.sheet.spending != "save" and worth_spending(fight, user))
        wise = useful and (can_spare or not price.runs_out)
        if not fight.offer(
            user, self.topic, wise or (useful and 3 * user.hp <= user.max_hp), useful or gains[best] > 0
        ):
            return False
        if self.reads_slot:
            picked = fight.choose(user, self.which_slot, tuple([f"level {slot}" for slot in slots]), best)
            run.slot = max(0, slots[picked])
            run.take_up(ways[picked] if ways else None)
        return True

    def whom(self) -> str:
        return "it" if self.affects is None else self.affects.describe("it")

    def describe(self) -> str:
        if not self.opening:
            return ""
        whom = self.whom()
        steps = self.steps.describe(whom if whom == "it" or whom.startswith("the ") else "it")
        lead = "" if whom == "it" or whom.startswith("the ") else f"for {whom}, "
        times = self.times
        again = "" if isinstance(times, Constant) and times.number == 1 else ", several times over"
        if isinstance(times, Constant) and again:
            again = f", {times.number} times over"
        return f"{self.opening}{self.when.describe('the creature')}{again}: {lead}{steps}{self.price.describe()}"


def _thrift(user: Creature) -> float:
    return 0.1 if user.sheet.spending == "all" else 2.0
