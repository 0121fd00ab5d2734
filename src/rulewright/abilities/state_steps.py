"""Steps that put a creature in some state, or take it out."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.abilities import events, lasting
from rulewright.abilities.ability import Ability
from rulewright.abilities.durations import FOR_GOOD, figures_of
from rulewright.abilities.event_steps import judge_again
from rulewright.abilities.formulas import NO_AMOUNT, ZERO, SpellLevel
from rulewright.abilities.moment import IT, Moment, Run
from rulewright.abilities.phrase import Needs
from rulewright.abilities.steps import Step
from rulewright.engine.chance import MODIFIER, Purpose
from rulewright.engine.creature import Creature, Presence
from rulewright.engine.effects import NOBODY, Effect, is_bookkeeping
from rulewright.engine.events import FLEES
from rulewright.engine.sheet import ABILITIES, Bonus, mean_of
from rulewright.tactics.estimates import (
    DISABLING,
    HELPING,
    HINDERING,
    USUAL_HIT,
    life,
    of_condition,
    over_time,
    threat,
)
from rulewright.tactics.targets import is_lulled

WELCOME: Final = frozenset(("concealed", "dodging", "hasted", "hidden", "inspired", "invisible", "half cover"))
"""The editions' conditions that their bearer is glad of."""
_MAX_DEPTH: Final = 2
_DISPELLING: Final = Purpose("dispelling")
_SPELL_LEVEL: Final = SpellLevel("", IT)


def good_of(now: Moment, run: Run, name: str) -> float:
    """What a turn under that condition is worth to the judge."""
    it, rule = now.it, now.fight.rules.conditions.get(name)
    if it.is_immune(name) or not it.standing or run.depth > _MAX_DEPTH:
        return 0.0
    if not isinstance(rule, Ability):
        if name in WELCOME:
            return 0.0 if it.has(name) else run.to(it, HELPING * threat(it))
        return run.to(it, -of_condition(now.fight, name, it))
    borne = Moment(now.fight, it, it)
    if now.effect is None and not run.figures and (rule.reads_figures or rule.lends):
        run.figures = figures_of(now, run)
    borne.effect = Effect(name, now.user.index, figures=run.figures if now.effect is None else now.effect.figures)
    borne.run = run
    run.depth += 1
    worth = rule.worth(borne, run)
    for lent in rule.lends:
        worth += good_of(borne, run, lent)
    run.depth -= 1
    return worth


def is_last_foe(now: Moment, run: Run) -> bool:
    """To put it aside for a while would only put off the end."""
    others = [each for each in now.fight.opposing(run.judge) if each is not now.it and each.able]
    return now.it.side != run.judge.side and all([is_lulled(now.fight, each) for each in others])


class Become(Step):
    phrase: ClassVar[str] = "become <condition> [with value <number>] [<duration>]"

    def run(self, now: Moment, run: Run) -> None:
        name = self.given.word
        effect = Effect(name, now.user.index, self.given.number.value(now))
        rule = now.fight.rules.conditions.get(name)
        if isinstance(rule, Ability):
            effect.figures = figures_of(now, run) if rule.reads_figures else ()
        elif run.origin.is_house_rule:
            effect.source = NOBODY
        self.given.duration.put_on(now, run, now.it, effect)

    def worth(self, now: Moment, run: Run) -> float:
        name = self.given.word
        rule = now.fight.rules.conditions.get(name)
        lulls = self.given.duration.until_hurt or (rule is not None and rule.ends_when_hurt)
        if now.it.has(name) or (lulls and not run.depth and is_last_foe(now, run)):
            return 0.0
        good = run.to(now.it, good_of(now, run, name))
        worth = over_time(now.fight, name, now.it, abs(good), self.given.duration.turns(now))
        return run.to(now.it, worth if good > 0 else -worth)

    def at_stake(self) -> str:
        return self.given.word

    def declare(self, needs: Needs) -> None:
        needs.imposes.append(self.given.word)


class BeUnder(Step):
    """An effect of the ability's own name, which does nothing but last, and keep the ability's figures."""

    phrase: ClassVar[str] = "be under this spell [<duration>]"
    says: ClassVar[str] = "it lasts on {it} {duration}"
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        effect = Effect(run.origin.name, now.user.index, figures=figures_of(now, run))
        now.fight.lift(now.it, effect)
        self.given.duration.put_on(now, run, now.it, effect)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0


class BeImmune(Step):
    """To this ability of this user, for the fight."""

    phrase: ClassVar[str] = "be immune from now on"
    outlives: ClassVar[bool] = True
    is_quiet: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        now.fight.add_effect(now.it, Effect(run.origin.immunity(now.user)))

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0

    def declare(self, needs: Needs) -> None:
        needs.immunity = True


class StopBeing(Step):
    phrase: ClassVar[str] = "stop being <conditions> [by <who>]"
    is_quiet: ClassVar[bool] = True
    helps: ClassVar[bool] = True

    def run(self, now: Moment, run: Run) -> None:
        source = now.creature(self.given.who) if self.given.who else None
        for effect in now.it.effects:
            if effect.name in self.given.words and (source is None or effect.source == source.index):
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
        if given.name in ABILITIES:
            return Bonus(given.name, amount.roll(now, MODIFIER), kind=given.word, source=run.origin.name)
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
        size /= 2 if self.given.name in ABILITIES else 3 if self.given.name in ("save", "check") else 1
        each_turn = USUAL_HIT * size if self.given.name == "damage" else threat(it) * size / 12
        return run.to(
            it, (-each_turn if self.given.name == "attackers" else each_turn) * self.given.duration.turns(now)
        )

    def declare(self, needs: Needs) -> None:
        needs.margin = needs.margin or self.given.name == "ac"


class Dispel(Step):
    """Each spell on it, or on the ground where it stands. With neither limit nor roll, they all end."""

    phrase: ClassVar[str] = "dispel [up to level <number>] [with <bonus> against dc <second>]"

    def _spells(self, now: Moment) -> list[tuple[Creature, Effect]]:
        found: list[tuple[Creature, Effect]] = []
        for effect in now.it.effects:
            maker = now.it if effect.source == NOBODY else now.fight.creatures[effect.source]
            zone = maker.effect(effect.parent) if effect.name == f"inside {effect.parent}" else None
            if effect.magical and not is_bookkeeping(effect.name):
                found.append((now.it, effect) if zone is None else (maker, zone))
        return found

    def _ends(self, now: Moment, run: Run, spell: Effect) -> bool:
        given, run.spell = self.given, spell
        if spell.source == now.user.index or (given.number is ZERO and given.amount is NO_AMOUNT):
            return True
        if given.number is not ZERO and _SPELL_LEVEL.value(now) <= given.number.value(now):
            return True
        if given.amount is NO_AMOUNT:
            return False
        dc, bonus = given.second.value(now), given.amount.roll(now, MODIFIER)
        face = now.fight.chance.die(now.user.index, _DISPELLING, 20)
        now.fight.emit(events.DISPEL_ROLLED, spell.name, face, bonus, dc, face + bonus >= dc)
        return face + bonus >= dc

    def run(self, now: Moment, run: Run) -> None:
        spells = self._spells(now)
        if not spells:
            now.fight.emit(events.NOTHING_TO_DISPEL, now.it)
        for bearer, spell in spells:
            if bearer.effect_from(spell.name, spell.source) is not None and self._ends(now, run, spell):
                now.fight.expire(bearer, spell)
        run.spell = None

    def worth(self, now: Moment, run: Run) -> float:
        it = now.it
        each = threat(it) * (2 * DISABLING if it.hooks.incapacitated or it.has(lasting.SUMMONED) else HINDERING)
        casters = [now.fight.creatures[spell.source] for _, spell in self._spells(now) if spell.source != NOBODY]
        return sum([run.to(caster, -each) for caster in casters], 0.0)

    def describe(self, it: str) -> str:
        limits = self.given.text.removeprefix("dispel").replace(" with ", " on a d20 ")
        return f"each spell on {it} ends{limits.replace(') on ', '), or else on ')}"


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

    def run(self, now: Moment, run: Run) -> None:
        if self.given.duration is not FOR_GOOD:
            super().run(now, run)
        elif now.it.standing:
            now.fight.leave(now.it, Presence.FLED)
            now.fight.emit(events.IS_GONE, now.it)

    def worth(self, now: Moment, run: Run) -> float:
        return 0.0 if self.given.duration is not FOR_GOOD and is_last_foe(now, run) else super().worth(now, run)

    def at_stake(self) -> str:
        return ""


class TakeForm(Step):
    phrase: ClassVar[str] = "take the form of <creature> [<duration>]"
    has_own_points: ClassVar[bool] = True

    @property
    def condition(self) -> str:
        return f"in the form of {self.given.name}"

    def run(self, now: Moment, run: Run) -> None:
        self.given.duration.put_on(now, run, now.it, Effect(self.condition, now.user.index))

    def worth(self, now: Moment, run: Run) -> float:
        it, form = now.it, now.fight.rules.creature(self.given.name)
        if it.has(self.condition) or is_last_foe(now, run) or is_lulled(now.fight, it):
            return 0.0
        blows = max([0.0, *[sum([mean_of(each.damage) for each in way.attacks], 0.0) for way in form.routines]])
        return run.to(
            it,
            (USUAL_HIT * blows - threat(it)) * self.given.duration.turns(now)
            + form.hp.mean() / 2 * self.has_own_points,
        )

    def declare(self, needs: Needs) -> None:
        needs.creatures.append(self.given.name)
        needs.conditions[self.condition] = lasting.Transformed(self.condition, self.given.name, self.has_own_points)


class ChangeShape(TakeForm):
    phrase: ClassVar[str] = "take the form of <creature> keeping its hit points [<duration>]"
    has_own_points: ClassVar[bool] = False

    @property
    def condition(self) -> str:
        return f"in the shape of {self.given.name}"
