"""An ability that is used or cast, and so is also a power on its user's sheet."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events
from rulewright.abilities.ability import Part
from rulewright.abilities.actions import MAX_CHAIN, Action
from rulewright.abilities.conditions import ALWAYS, AllOf
from rulewright.abilities.costs import Price
from rulewright.abilities.formulas import Dice, Formula
from rulewright.abilities.moment import Moment, Origin, Run
from rulewright.abilities.selectors import Group
from rulewright.abilities.steps import Deals
from rulewright.engine.basic_commands import UsePower
from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.effects import UNCONSCIOUS
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.powers import can_affect
from rulewright.engine.sheet import Attack, Power, Routine
from rulewright.engine.use import Special, Use
from rulewright.tactics.targets import ANY_DISTANCE, nearest_target

AGAIN: Final = "again"
"""The tag of a power by which a spell that is in force acts once more, for no slot."""
_POOL: Final = Purpose("hit points or levels affected")
_ADVISED: Final = 100.0
_FURTHER_TURNS: Final = 2.0
"""For how long tactics expect to go on using what a spell lets them do with a bonus action."""


class Pool:
    """It takes hold of the weakest first, for as long as its hit points or levels last."""

    def __init__(self, dice: Dice, of_levels: bool) -> None:
        self.dice = dice
        self.of_levels = of_levels
        self.what = "levels" if of_levels else "hit points"

    def _halves(self, creature: Creature) -> int:
        """A creature of under one Hit Die counts as a half."""
        return max(1, 2 * (creature.sheet.level if self.of_levels else creature.hp))

    def take(self, now: Moment, found: list[Creature], roll_dice: bool) -> list[Creature]:
        total = self.dice.roll(now, now.bearer.index, _POOL) if roll_dice else int(self.dice.mean(now))
        if roll_dice:
            now.fight.emit(events.POOL_ROLLED, total, self.what)
        halves, taken = 2 * total, []
        for _, at in sorted([(self._halves(each), at) for at, each in enumerate(found)]):
            halves -= self._halves(found[at])
            if halves >= 0:
                taken.append(found[at])
        return taken


class Used(Action):
    """`when` is about the user, and `only` about each target."""

    def __init__(self, origin: Origin, when: AllOf, price: Price, topic: Topic) -> None:
        super().__init__(origin, when, price, topic)
        self.only = ALWAYS
        self.aimed_at = ""
        self.useful = ALWAYS
        self.more_worth: Formula | None = None
        self.pool: Pool | None = None
        self.during = ""
        """An effect that its user must bear, and whose figures it takes."""
        self.follow_ups: list[Used] = []
        """The parts that can be used during what this one leaves."""
        self.leaves_behind: list[str] = []
        self.is_bonus = False
        self.volleys = ""
        self.casting_time = ""
        """If it is too long for a fight."""

    def takes(self, now: Moment, creature: Creature) -> bool:
        affects = self.affects
        if self.only.others:
            about = now.twin()
            about.it, about.run = creature, now.run
            if not self.only.holds(about):
                return False
        return not isinstance(affects, Group) or affects.matches(now, creature)

    @property
    def is_aimed(self) -> bool:
        affects = self.affects
        return not (isinstance(affects, Group) and (affects.at_random or affects.count is None))

    def receivers(self, now: Moment, run: Run, roll_dice: bool) -> list[Creature]:
        affects, pool, power = self.affects, self.pool, run.power
        found = run.aims if affects is None or self.is_aimed else affects.pick(now, roll_dice)
        found = [each for each in found if self.takes(now, each)]
        if pool is None or power is None:
            return found
        stake = self.steps.at_stake()
        found = [each for each in found if each.standing and can_affect(power, each) and not each.has(UNCONSCIOUS)]
        return pool.take(now, [each for each in found if not (each.has(stake) or each.is_immune(stake))], roll_dice)

    def take_steps(self, now: Moment, run: Run, use: Use | None) -> None:
        # A zone asks those in it whether they resist.
        if not all([step.is_placed for step in self.steps.steps]):
            super().take_steps(now, run, use)
        now.it, run.stopped = run.aims[0] if run.aims else now.bearer, False
        placed = [step for step in self.steps.steps if step.is_placed and id(step) not in run.taken]
        for step in placed:
            step.run(now, run)
        if not (run.receivers or placed or run.taken):
            now.fight.emit(events.NOBODY_AFFECTED)

    def weigh(self, now: Moment, run: Run) -> float:
        worth, user = super().weigh(now, run), now.bearer
        for later in self.follow_ups:
            if user.has(later.during):
                return 0.0
            foe = nearest_target(now.fight, user, ANY_DISTANCE)
            again = Run(self.origin, user, user)
            again.take_up(run.power)
            again.aims = [user] if later.aimed_at == "" or foe is None else [foe]
            then = Moment(now.fight, user, user)
            then.run = again
            worth += max(0.0, later.weigh(then, again)) * (_FURTHER_TURNS if later.is_bonus else 0.7)
        return worth

    def whom(self) -> str:
        return self.aimed_at or super().whom()

    def describe(self) -> str:
        if not self.opening:
            return ""
        only, pool = self.only.describe("the target"), self.pool
        sentences = [super().describe()]
        sentences += [f"It works{' only' * only.startswith(', if')}{only[1:]}"] if only else []
        sentences += [] if pool is None else [f"It takes {pool.dice.text} {pool.what} of creatures, the weakest first"]
        sentences += [f"It has {self.volleys} volleys, to share among its targets"] if self.volleys else []
        sentences += [f"It takes {self.casting_time}"] if self.casting_time else []
        return ". ".join(sentences)


class Limits(Part):
    """When a used ability may be used, and on whom. One with no limits goes without, and costs nothing."""

    def __init__(self, action: Used) -> None:
        super().__init__(action.origin, action.when)
        self.action = action

    def forbids(self, fight: Fight, creature: Creature, action: Routine | Power, attack: Attack | None) -> str:
        used = self.action
        if not isinstance(action, Power) or (action.steps_of or action.name) != used.power_name:
            return ""
        if used.during and not creature.has(used.during):
            return f"{used.during} is not in force"
        if used.casting_time and fight.outcome is Outcome.UNDECIDED:
            return f"it takes {used.casting_time}, which is too long for a fight"
        now = Moment(fight, creature, creature)
        if used.price.is_used_up(now):
            return f"it can be used once a {used.price.once}"
        return "" if self.holds(now) else f"it can be used only {self.when.describe('the creature')[2:]}"

    def objects(self, fight: Fight, creature: Creature, command: Command) -> str:
        used = self.action
        if not isinstance(command, UsePower) or not command.targets or not used.is_aimed:
            return ""
        power = command.chosen(fight)
        if (power.steps_of or power.name) != used.power_name or power.shape:
            return ""
        if used.takes(_moment_for(fight, creature, used, power, [])[0], fight.creatures[command.targets[0]]):
            return ""
        return f"{used.power_name} is only for {used.whom()}{used.only.describe('the target')}"

    def describe(self) -> str:
        return ""


def _moment_for(fight: Fight, user: Creature, action: Action, power: Power, aims: list[Creature]) -> tuple[Moment, Run]:
    now = Moment(fight, user, user)
    run = now.run = Run(action.origin, user, user)
    run.take_up(power)
    run.aims = aims
    if isinstance(action, Used) and action.during:
        effect = now.effect = user.effect(action.during)
        run.concentration = effect is not None and effect.parent == fight.rules.casting.concentration
    return now, run


def _bears(creature: Creature, user: Creature, action: Used) -> bool:
    """Whether it is under the ability already."""
    return any([each.source == user.index and each.name in action.leaves_behind for each in creature.effects])


class ByAbility(Special):
    """What every power that is written as an ability has for its `special`. It finds the steps by the power's name."""

    picks_targets: ClassVar[bool] = True
    weighs_itself: ClassVar[bool] = True

    def resolve(self, fight: Fight, use: Use) -> None:
        user, occasion = use.user, use.occasion
        action = None if user is None else user.hooks.by_power.get(use.power.steps_of or use.power.name)
        if user is None or not isinstance(action, Action):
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
        run.follow(use)
        try:
            action.take_steps(now, run, use)
        finally:
            fight.chain = chain

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        action = user.hooks.by_power.get(power.steps_of or power.name)
        if not isinstance(action, Used):
            return 0.0
        now, run = _moment_for(fight, user, action, power, targets)
        aim = now.it = targets[0] if targets else user
        if not action.useful.holds(now) or not (action.advise_when is None or action.advise_when.holds(now)):
            return 0.0
        now.it = user
        worth, more = action.weigh(now, run), action.more_worth
        now.it = aim
        if more is not None:
            return worth + more.value(now) * len([each for each in targets if not _bears(each, user, action)])
        return worth if action.advise_when is None else max(worth, 0.0) + _ADVISED

    def deals_damage(self, user: Creature, power: Power) -> bool:
        action = user.hooks.by_power.get(power.steps_of or power.name)
        return isinstance(action, Used) and any([isinstance(step, Deals) for step in action.steps.leaves()])


ABILITY: Final = ByAbility()
