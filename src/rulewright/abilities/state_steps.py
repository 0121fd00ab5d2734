"""Steps that put a creature in some state, or take it out, or change its turn."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events, lasting
from rulewright.abilities.ability import Ability
from rulewright.abilities.durations import FOR_GOOD, figures_of
from rulewright.abilities.event_steps import judge_again
from rulewright.abilities.harm_steps import life
from rulewright.abilities.moment import Moment, Run
from rulewright.abilities.phrase import Needs
from rulewright.abilities.steps import Step
from rulewright.engine import steps as order
from rulewright.engine.chooser import Topic
from rulewright.engine.creature import Presence, spend_reaction
from rulewright.engine.effects import NOBODY, Effect, is_bookkeeping
from rulewright.engine.events import FLEES
from rulewright.engine.sheet import Bonus, Ends, Imposed, mean_of
from rulewright.engine.turns import postpone
from rulewright.tactics.estimates import DISABLING, HELPING, HINDERING, USUAL_HIT, of_effect, threat

WHO_IS_NEXT: Final = Topic("next", "Who acts next?")
WELCOME: Final = frozenset(("concealed", "dodging", "hasted", "hidden", "inspired", "invisible", "half cover"))
"""The editions' conditions that their bearer is glad of."""
MAX_ACTIONS_GAINED: Final = 20
"""In one turn, so that every turn comes to an end."""
_GAINED: Final = "_actions gained"
_MAX_DEPTH: Final = 2


def good_of(now: Moment, run: Run, name: str) -> float:
    """What a turn under that condition is worth to the judge."""
    it, rule = now.it, now.fight.rules.conditions.get(name)
    if it.is_immune(name) or not it.standing or run.depth > _MAX_DEPTH:
        return 0.0
    if not isinstance(rule, Ability):
        if name in WELCOME:
            return 0.0 if it.has(name) else run.to(it, HELPING * threat(it))
        return run.to(it, -of_effect(now.fight, Imposed(name), it))
    borne = Moment(now.fight, it, it)
    borne.effect, borne.run = Effect(name, now.user.index, figures=figures_of(now, run)), run
    run.depth += 1
    worth = rule.worth(borne, run) + sum([good_of(borne, run, lent) for lent in rule.lends], 0.0)
    run.depth -= 1
    return worth


class Become(Step):
    phrase: ClassVar[str] = "become <condition> [<duration>]"

    def run(self, now: Moment, run: Run) -> None:
        name = self.given.word
        effect = Effect(name, now.user.index)
        if isinstance(now.fight.rules.conditions.get(name), Ability):
            effect.figures = figures_of(now, run)
        elif run.origin.is_house_rule:
            effect.source = NOBODY
        self.given.duration.put_on(now, run, now.it, effect)

    def worth(self, now: Moment, run: Run) -> float:
        name = self.given.word
        return 0.0 if now.it.has(name) else good_of(now, run, name) * (1 + self.given.duration.turns(now)) / 2

    def at_stake(self) -> str:
        return self.given.word

    def declare(self, needs: Needs) -> None:
        needs.imposes.append(self.given.word)


class StopBeing(Step):
    phrase: ClassVar[str] = "stop being <conditions>"
    is_quiet: ClassVar[bool] = True
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        for effect in now.it.effects:
            if effect.name in self.given.words:
                now.fight.expire(now.it, effect)

    def worth(self, now: Moment, run: Run) -> float:
        it = now.it
        names = [name for name in self.given.words if it.has(name)]
        share = DISABLING if it.hooks.incapacitated else HINDERING
        return run.to(it, sum([(-HELPING if name in WELCOME else share) * threat(it) for name in names], 0.0))


class GainModifier(Step):
    """`name` is what it is to, `word` its type, and `words` what it is limited to."""

    phrase: ClassVar[str] = "gain <modifier> <duration>"
    helps: ClassVar[bool] = True

    def _bonus(self, now: Moment, run: Run) -> Bonus:
        given, amount = self.given, self.given.amount
        dice, only = amount.dice.at(now), given.words[0] if given.words else ""
        value = amount.sign * (dice.count or dice.plus)
        return Bonus(given.name, value, dice.sides, amount.edge, given.word, only, run.origin.name)

    def run(self, now: Moment, run: Run) -> None:
        bonus, strike, name = self._bonus(now, run), now.strike, run.origin.name
        before = now.it.effect(name)
        # Those of one ability are one effect.
        kept = (
            []
            if before is None
            else [each for each in before.bonuses if (each.to, each.only) != (bonus.to, bonus.only)]
        )
        self.given.duration.put_on(now, run, now.it, Effect(name, now.user.index, bonuses=(*kept, bonus)))
        if bonus.to == "ac" and strike is not None and strike.target is now.it and now.harm is None:
            if before is None or len(kept) == len(before.bonuses):
                judge_again(now, strike, bonus.value)

    def worth(self, now: Moment, run: Run) -> float:
        it, strike, size = now.it, now.strike, self.given.amount.mean(now)
        if it.has(run.origin.name):
            return 0.0
        if self.given.name == "ac" and strike is not None and strike.target is it and strike.success:
            turned = strike.margin < size and strike.natural < 20
            return run.to(it, mean_of(strike.attack.damage) if turned else 0.0)
        each_turn = USUAL_HIT * size if self.given.name == "damage" else threat(it) * size / 12
        return run.to(
            it, (-each_turn if self.given.name == "attackers" else each_turn) * self.given.duration.turns(now)
        )

    def declare(self, needs: Needs) -> None:
        needs.margin = needs.margin or self.given.name == "ac"


class Dispel(Step):
    phrase: ClassVar[str] = "dispel"
    says: ClassVar[str] = "the magic on {it} ends"

    def _spells(self, now: Moment) -> list[Effect]:
        return [effect for effect in now.it.effects if effect.magical and not is_bookkeeping(effect.name)]

    def run(self, now: Moment, run: Run) -> None:
        for effect in self._spells(now):
            now.fight.expire(now.it, effect)

    def worth(self, now: Moment, run: Run) -> float:
        each = threat(now.it) * (DISABLING if now.it.hooks.incapacitated else HINDERING)
        casters = [now.fight.creatures[effect.source] for effect in self._spells(now) if effect.source != NOBODY]
        return sum([run.to(caster, -each) for caster in casters], 0.0)


class Befalls(Step):
    """Puts one of the language's own conditions on it, from the user or from `who`."""

    condition: ClassVar[str] = ""
    share: ClassVar[float] = 1.0
    """Of each of its turns, how much that takes from its side."""

    def run(self, now: Moment, run: Run) -> None:
        source = now.creature(self.given.who) if self.given.who else now.user
        self.given.duration.put_on(now, run, now.it, Effect(self.condition, (source or now.user).index))

    def worth(self, now: Moment, run: Run) -> float:
        if now.it.has(self.condition) or not now.it.able:
            return 0.0
        return run.to(now.it, -self.share * threat(now.it) * self.given.duration.turns(now))


class Obey(Befalls):
    phrase: ClassVar[str] = "obey <who> [<duration>]"
    condition: ClassVar[str] = lasting.OBEYING
    share: ClassVar[float] = 2.0

    def run(self, now: Moment, run: Run) -> None:
        master = now.creature(self.given.who)
        if master is not None and master.side == now.it.own_side:
            now.fight.remove_effect(now.it, self.condition)
        elif not now.it.is_immune("charmed"):
            super().run(now, run)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0 if now.it.is_immune("charmed") else super().worth(now, run)

    def at_stake(self) -> str:
        return "charmed"


class LoseSight(Befalls):
    phrase: ClassVar[str] = "lose sight of <who> <duration>"
    condition: ClassVar[str] = lasting.LOOKING_AWAY
    share: ClassVar[float] = HINDERING


class Flee(Befalls):
    """With no duration it is gone for good."""

    phrase: ClassVar[str] = "flee [<duration>]"
    condition: ClassVar[str] = lasting.RUNNING_AWAY

    def run(self, now: Moment, run: Run) -> None:
        if self.given.duration is not FOR_GOOD:
            super().run(now, run)
        elif now.it.standing:
            now.fight.leave(now.it, Presence.FLED)
            now.fight.emit(FLEES, now.it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -life(now.it)) if self.given.duration is FOR_GOOD else super().worth(now, run)

    def at_stake(self) -> str:
        return "frightened"


class LeaveTheFight(Flee):
    phrase: ClassVar[str] = "leave the fight [<duration>]"
    condition: ClassVar[str] = lasting.AWAY

    def at_stake(self) -> str:
        return ""


class TakeForm(Step):
    phrase: ClassVar[str] = "take the form of <creature> [<duration>]"

    @property
    def condition(self) -> str:
        return f"in the form of {self.given.name}"

    def run(self, now: Moment, run: Run) -> None:
        self.given.duration.put_on(now, run, now.it, Effect(self.condition, now.user.index))

    def worth(self, now: Moment, run: Run) -> float:
        it, form = now.it, now.fight.rules.creature(self.given.name)
        if it.has(self.condition):
            return 0.0
        blows = max([0.0, *[sum([mean_of(each.damage) for each in way.attacks], 0.0) for way in form.routines]])
        return run.to(it, (USUAL_HIT * blows - threat(it)) * self.given.duration.turns(now) + form.hp.mean() / 2)

    def declare(self, needs: Needs) -> None:
        needs.creatures.append(self.given.name)
        needs.conditions[self.condition] = lasting.Transformed(self.condition, self.given.name)


class GainAction(Step):
    phrase: ClassVar[str] = "gain an action"
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        it, before = now.it, now.it.effect(_GAINED)
        gained = 0 if before is None else before.value
        if it.ready and gained < MAX_ACTIONS_GAINED:
            it.actions += 1
            now.fight.add_effect(it, Effect(_GAINED, value=gained + 1, ends=Ends.TURN_END, clock=it.index))
            now.fight.emit(events.GAINS_ACTION, it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, threat(now.it)) if now.it.ready else 0.0


class LoseTurn(Step):
    phrase: ClassVar[str] = "lose the rest of the turn"

    def run(self, now: Moment, run: Run) -> None:
        it = now.it
        if it.ready:
            it.ready, it.routine, it.swung = False, NOBODY, 0
            now.fight.emit(events.LOSES_TURN, it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -threat(now.it))


class LoseReaction(Step):
    phrase: ClassVar[str] = "lose its reaction"

    def run(self, now: Moment, run: Run) -> None:
        spend_reaction(now.it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -threat(now.it) / 10)


class ActLast(Step):
    phrase: ClassVar[str] = "act last"
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        if now.fight.active != now.it.index:
            postpone(now.fight, now.it)

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, -threat(now.it) / 10)


class PickNext(Step):
    """Of those yet to act in the round; the last picks who opens the next. The advice is an ally."""

    phrase: ClassVar[str] = "pick who acts next"
    is_quiet: ClassVar[bool] = True
    helps: ClassVar[bool] = True

    def _waiting(self, now: Moment, first: int) -> list[int]:
        steps, creatures = now.fight.steps, now.fight.creatures
        found = [at for at in range(first, len(steps)) if steps[at].starts_turn and creatures[steps[at].who].in_play]
        # Those who share a moment have begun their turns already.
        return [at for at in found if not creatures[steps[at].who].ready or creatures[steps[at].who] is now.it]

    def run(self, now: Moment, run: Run) -> None:
        fight, steps = now.fight, now.fight.steps
        places = self._waiting(now, fight.cursor) or self._waiting(now, 0)
        able = [at for at in places if fight.creatures[steps[at].who].able]
        if not able or not now.it.able:
            return
        them = [fight.creatures[steps[at].who] for at in able]
        allies = [at for at, each in enumerate(them) if each.side == now.it.side and each is not now.it]
        picked = able[
            fight.choose(now.it, WHO_IS_NEXT, tuple([each.name for each in them]), allies[0] if allies else 0)
        ]
        one, other = steps[places[0]], steps[picked]
        steps[places[0]] = order.Step(other.kind, other.who, one.moment, one.simultaneous)
        steps[picked] = order.Step(one.kind, one.who, other.moment, other.simultaneous)
        fight.emit(events.ACTS_NEXT, fight.creatures[other.who])

    def worth(self, now: Moment, run: Run) -> float:
        return run.to(now.it, threat(now.it) / 10)
