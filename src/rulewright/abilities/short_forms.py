"""A power's own keys and an attack's riders, as the steps that they stand for.

The steps take their numbers from the power or the rider, so those of one shape share them.
"""

from __future__ import annotations

from typing import Final

from rulewright.abilities.ability import Ability
from rulewright.abilities.actions import Action
from rulewright.abilities.conditions import ALWAYS
from rulewright.abilities.costs import Price
from rulewright.abilities.durations import figures_of
from rulewright.abilities.gates import AttackRoll, Test, Trial
from rulewright.abilities.harm_steps import Take, joined
from rulewright.abilities.healing_steps import GainTemporary, Regain
from rulewright.abilities.moment import IT, SHORT_FORM, Moment, Origin, Run
from rulewright.abilities.phrase import Given
from rulewright.abilities.state_steps import Become
from rulewright.abilities.steps import NO_STEPS, Step, Steps
from rulewright.engine.attacks import impose
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight
from rulewright.engine.powers import figures_of_spell
from rulewright.engine.sheet import Rider
from rulewright.engine.use import ShortForms, Use

_ORIGIN: Final = Origin("", SHORT_FORM, "ability", False, ())


class Impose(Become):
    """The `condition`, with its `modifiers` and its `rounds`."""

    def run(self, now: Moment, run: Run) -> None:
        imposed, power = run.imposed, run.power
        if imposed is not None:
            figures = () if power is None else figures_of_spell(power)
            rule = now.fight.rules.conditions.get(imposed.name)
            if isinstance(rule, Ability) and rule.reads_figures:
                figures = figures_of(now, run)
            impose(now.fight, run.roller, now.it, imposed, run.own_save, power, figures)


class Shape(Action):
    """The damage follows a save, unless it is an attack's."""

    def __init__(self, parts: int, has_save: bool, has_attack: bool, healing: Step | None) -> None:
        super().__init__(_ORIGIN, ALWAYS, Price(_ORIGIN, 0, ""), Topic("", ""))
        self.hurts = [Take(Given()) for _ in range(parts)]
        for place, step in enumerate(self.hurts):
            step.place = place
        hurts = joined([*self.hurts])
        steps: list[Step] = [Impose(Given())] if has_attack else [*hurts, Impose(Given())]
        if has_save:
            test = Test(IT, None, "", "", False)
            test.is_the_powers = True
            steps = [Trial(test, True, Steps(steps), NO_STEPS, [])]
        if has_attack:
            steps = [AttackRoll("", None, Steps([*hurts, *steps]), NO_STEPS)]
        self.steps = Steps(steps if healing is None or has_attack else [healing, *steps])


_HEALING: Final[list[Step | None]] = [None, Regain(Given()), GainTemporary(Given())]
_SHAPES: Final[dict[int, Shape]] = {}


def _shape(run: Run, has_attack: bool, healing: int) -> Shape:
    parts, has_save = len(run.damage), run.own_save is not None
    key = ((parts * 2 + has_save) * 2 + has_attack) * len(_HEALING) + healing
    if key not in _SHAPES:
        _SHAPES[key] = Shape(parts, has_save, has_attack, _HEALING[healing])
    return _SHAPES[key]


def _moment(fight: Fight, user: Creature, run: Run) -> Moment:
    now = Moment(fight, user, user)
    now.run = run
    return now


class AsSteps(ShortForms):
    def resolve(self, fight: Fight, use: Use) -> None:
        power, user = use.power, use.user
        if not use.targets:
            return
        run = Run(_ORIGIN, user or use.targets[0], user or use.targets[0])
        run.take_up(power)
        run.follow(use)
        has_attack = power.attack is not None and user is not None
        shape, now = (
            _shape(run, has_attack, 0 if power.heal is None else 1 + power.temporary),
            _moment(fight, run.judge, run),
        )
        # At the table the damage is rolled first, and then each saves for itself.
        for step in [] if has_attack else shape.hurts:
            step.rolled(now, run, step.damage(now))
        if user is not None:
            run.receivers = use.targets
            shape.give_out(now, run, use)
            return
        # What has no user, as a trap has not, is each victim's own.
        for target in use.targets:
            run.receivers = [target]
            shape.give_out(_moment(fight, target, run), run, use)

    def ride(self, fight: Fight, strike: Strike, rider: Rider) -> None:
        attacker = strike.roller
        run = Run(_ORIGIN, attacker, attacker)
        run.roller, run.damage, run.own_save, run.imposed = attacker, rider.damage, rider.save, rider.imposed
        run.receivers, run.announced = [strike.target], True
        _shape(run, False, 0).give_out(_moment(fight, attacker, run), run, None)
