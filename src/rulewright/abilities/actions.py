"""The steps of an ability, with whom they fall on and what they cost: set off by a trigger, or used as a power."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events
from rulewright.abilities.ability import Part
from rulewright.abilities.conditions import ALWAYS, AllOf
from rulewright.abilities.costs import SLOT, Price
from rulewright.abilities.formulas import Constant, Formula
from rulewright.abilities.moment import Moment, Origin, Run
from rulewright.abilities.selectors import ITSELF, Group, Selector
from rulewright.abilities.steps import NO_STEPS
from rulewright.engine.basic_commands import UsePower
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.fight import Fight
from rulewright.engine.powers import can_affect, slot_of, takes_hold, use_power
from rulewright.engine.sheet import Attack, Power, Routine
from rulewright.engine.use import Special, Use
from rulewright.tactics.options import worth_spending

MAX_CHAIN: Final = 8
MAX_TIMES: Final = 20
WHICH_SLOT: Final = Topic("slot", "Which slot does it take?")
_WORTH_OF_A_SLOT_LEVEL: Final = 3.0


class Action(Part):
    def __init__(self, origin: Origin, when: AllOf, price: Price, topic: Topic) -> None:
        super().__init__(origin, when)
        self.price = price
        self.topic = topic
        self.steps = NO_STEPS
        self.affects: Selector | None = None
        self.times: Formula = Constant(1)
        self.advise_when: AllOf | None = None
        self.opening = ""
        """How its sentence begins."""
        self.for_the_dead = False

    def _repeats(self, now: Moment) -> int:
        return min(MAX_TIMES, self.times.value(now))

    def receivers(self, now: Moment, run: Run, roll_dice: bool) -> list[Creature]:
        return (self.affects or ITSELF).pick(now, roll_dice)

    def take_steps(self, now: Moment, run: Run, use: Use | None) -> None:
        subject = now.it
        for time in range(self._repeats(now)):
            now.it = subject
            if time or not run.receivers:
                run.receivers = self.receivers(now, run, True)
            run.rolled = {}
            for it in run.receivers:
                now.it, run.stopped, run.dealt = it, False, {}
                if use is None or it is now.bearer or is_dead(it) or takes_hold(now.fight, use, it):
                    self.steps.run(now, run)

    def weigh(self, now: Moment, run: Run) -> float:
        subject, power, worth = now.it, run.power, 0.0
        for it in self.receivers(now, run, False):
            now.it = it
            run.to_hit = run.to_damage = 0.0
            each = self.steps.worth(now, run) if power is None or can_affect(power, it) else 0.0
            if power is not None and it is not now.bearer:
                for rule in it.hooks.resists_power:
                    each *= 1 - rule.chance_to_resist(power)
            worth += each
        now.it = subject
        return worth * self._repeats(now)

    def worth(self, now: Moment, run: Run) -> float:
        return self.weigh(now, run) * (0.5 if self.when.others else 1.0)

    def is_under_way(self, fight: Fight, bearer: Creature) -> bool:
        """A house rule is one for everyone, but each creature has its own copy of an ability."""
        for rule, index in fight.chain:
            if rule is self and (index == bearer.index or self.origin.is_house_rule):
                return True
        return False

    def set_off(self, event: Moment) -> None:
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
            return not is_dead(now.it)
        return not all([is_dead(each) for each in self.receivers(now, run, False)])

    def _go(self, now: Moment, run: Run) -> None:
        price = self.price
        if not (self.for_the_dead or self._has_living_receiver(now, run)):
            return
        if not (price.is_free and self.advise_when is None) and not self._is_taken(now, run):
            return
        price.use_up(now)
        price.pay(now, run.slot)
        run.receivers = self.receivers(now, run, True)
        if run.power is not None:
            use_power(now.fight, now.bearer, run.power, run.receivers, now)
            return
        self.take_steps(now, run, None)

    def _is_taken(self, now: Moment, run: Run) -> bool:
        """Offers it, and has the slot picked."""
        fight, user, price = now.fight, now.bearer, self.price
        if not price.runs_out and self.advise_when is not None and self.advise_when.holds(now):
            return fight.offer(user, self.topic, True)
        ways = price.ways(now) if price.power else []
        slots = [slot_of(way) for way in ways] if ways else price.slots(user) if price.spends == SLOT else [0]
        gains: list[float] = []
        for at, slot in enumerate(slots):
            run.slot, run.power = max(0, slot), ways[at] if ways else None
            gains.append(self.weigh(now, run) - _WORTH_OF_A_SLOT_LEVEL * (slot - slots[0]) * _thrift(user))
        best = gains.index(max(gains))
        run.slot, run.power = max(0, slots[best]), ways[best] if ways else None
        useful = gains[best] > 0 if self.advise_when is None else self.advise_when.holds(now)
        wise = useful and (not price.runs_out or (user.sheet.spending != "save" and worth_spending(fight, user)))
        if not fight.offer(
            user, self.topic, wise or (useful and 3 * user.hp <= user.max_hp), useful or gains[best] > 0
        ):
            return False
        picked = fight.choose(user, WHICH_SLOT, tuple([f"level {slot}" for slot in slots]), best)
        run.slot, run.power = max(0, slots[picked]), ways[picked] if ways else None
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


class Used(Action):
    """`when` is about the user, and `only` about each target."""

    def __init__(self, origin: Origin, when: AllOf, price: Price, topic: Topic) -> None:
        super().__init__(origin, when, price, topic)
        self.only = ALWAYS
        self.aimed_at = ""

    def _takes(self, now: Moment, creature: Creature) -> bool:
        about = now.twin()
        about.it, about.run = creature, now.run
        return self.only.holds(about) and (not isinstance(self.affects, Group) or self.affects.matches(now, creature))

    def receivers(self, now: Moment, run: Run, roll_dice: bool) -> list[Creature]:
        affects = self.affects
        if isinstance(affects, Group) and (affects.at_random or affects.count is None):
            return [each for each in affects.pick(now, roll_dice) if self._takes(now, each)]
        return [each for each in run.aims if self._takes(now, each)]

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        if not isinstance(action, Power) or action.name != self.price.power:
            return ""
        now = Moment(fight, creature, creature)
        if self.price.is_used_up(now):
            return f"it can be used once a {self.price.once}"
        return "" if self.holds(now) else f"it can be used only {self.when.describe('the creature')[2:]}"

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        if not isinstance(command, UsePower) or command.chosen(fight).name != self.price.power or not command.targets:
            return ""
        affects, now = self.affects, Moment(fight, creature, creature)
        if isinstance(affects, Group) and (affects.at_random or affects.count is None):
            return ""
        if self._takes(now, fight.creatures[command.targets[0]]):
            return ""
        return f"{self.price.power} is only for {self.whom()}{self.only.describe('the target')}"

    def whom(self) -> str:
        return self.aimed_at or super().whom()

    def describe(self) -> str:
        only = self.only.describe("the target")
        return super().describe() + (f". It works only {only[2:]}" if only else "")


def _action_for(user: Creature, power: Power) -> Action | None:
    for rule in user.hooks.rules:
        if isinstance(rule, Action) and rule.price.power == power.name:
            return rule
    return None


def _moment_for(fight: Fight, user: Creature, action: Action, power: Power, aims: list[Creature]) -> tuple[Moment, Run]:
    now = Moment(fight, user, user)
    run = now.run = Run(action.origin, user, user)
    run.power, run.slot, run.aims = power, max(0, slot_of(power)), aims
    return now, run


class ByAbility(Special):
    """What every power that is written as an ability has for its `special`. It finds the steps by the power's name."""

    picks_targets: ClassVar[bool] = True

    def resolve(self, fight: Fight, use: Use) -> None:
        user, occasion = use.user, use.occasion
        action = None if user is None else _action_for(user, use.power)
        if user is None or action is None:
            return
        chain = fight.chain
        if isinstance(occasion, Moment) and occasion.run is not None:
            now, run = occasion, occasion.run
        elif action.is_under_way(fight, user) or len(chain) >= MAX_CHAIN:
            fight.emit(events.CHAIN_TOO_LONG, use.power.name, MAX_CHAIN)
            return
        else:
            now, run = _moment_for(fight, user, action, use.power, use.targets)
            action.price.use_up(now)
            fight.chain = (*chain, (action, user.index))
        run.dice, run.announced = use.dice, True
        try:
            action.take_steps(now, run, use)
        finally:
            fight.chain = chain

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        action = _action_for(user, power)
        if not isinstance(action, Used):
            return 0.0
        now, run = _moment_for(fight, user, action, power, targets)
        worth = action.weigh(now, run)
        if action.advise_when is None:
            return worth
        now.it = targets[0] if targets else user
        return max(worth, 0.0) + _ADVISED if action.advise_when.holds(now) else 0.0


_ADVISED: Final = 100.0
ABILITY: Final = ByAbility()
