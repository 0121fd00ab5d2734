"""The moment at which a condition is tested, and the run in which steps are taken."""

from __future__ import annotations

from enum import Enum
from typing import Any, Final

from mypy_extensions import i64, mypyc_attr

from rulewright.abilities import events
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Roll, Strike
from rulewright.engine.effects import NOBODY, Effect, Figure
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.powers import slot_of
from rulewright.engine.sheet import Damage, Imposed, Power, Save
from rulewright.engine.use import Use

# Who is meant. IT is the creature whose event it is or, among steps, the one that receives them.
IT: Final = 0
USER: Final = 1
TARGET: Final = 2
ATTACKER: Final = 3
BEARER: Final = 4
ROLES: Final = ("itself", "user", "target", "attacker", "bearer")


class Has(Enum):
    """What a moment offers, and so which phrases make sense in it. Each value is for an error."""

    SHEET = "a creature"
    STATS = "a change of stats"
    FIGHT = "a fight under way"
    PAIR = "an attacker and a target"
    STRIKE = "an attack"
    AIMING = "an attack that has yet to be rolled"
    HITTING = "a hit that has yet to land"
    TEST = "a save or a check"
    ROLLING = "a d20 that has just been rolled"
    RESULT = "a d20 that has been rolled"
    VERDICT = "an attack that has hit or missed"
    BLOW = "an attack whose damage has yet to be rolled"
    DEALING = "damage that is about to be rolled"
    HARM = "damage that has been rolled"
    INCOMING = "damage that has yet to land"
    FALLING = "a creature that is dropping"
    SPELL = "a spell"
    PENDING = "an 'about to' trigger"
    EFFECT = "an effect"


SHORT_FORM: Final = "uses-"
"""How the key begins of an ability that was written out from a power on the same sheet."""


class Origin:
    """The ability, effect or house rule that a part was written in."""

    def __init__(self, name: str, key: str, kind: str, secret: bool, figures: tuple[Figure, ...]) -> None:
        self.name = name
        self.key = key
        self.is_house_rule = kind == "rule"
        self.is_short_form = key.startswith(SHORT_FORM)
        self.secret = secret
        self.figures = figures
        self.halves_damage = False
        self.reads_dealt = False
        self.is_optional = False
        self.refusal = ""
        """Why it forbids what it does, in its own words."""
        self.formulas: list[tuple[str, Any]] = []
        """Those of its figures that are formulas."""
        self.effect = ""
        """The name under which it is borne, if it is an effect."""

    def immunity(self, user: Creature) -> str:
        return f"_immune to {self.key} of {user.id}"


@mypyc_attr(acyclic=True, free_list_len=1)
class Moment:
    """`bearer` has the ability or the effect. Only what the moment's `Has` promise is set."""

    def __init__(self, fight: Fight, bearer: Creature, it: Creature) -> None:
        self.fight = fight
        self.bearer = bearer
        self.it = it
        self.roll: Roll | None = None
        self.harm: Harm | None = None
        self.use: Use | None = None
        self.effect: Effect | None = None
        self.run: Run | None = None
        self.ends_turn = False

    @property
    def strike(self) -> Strike | None:
        roll = self.roll
        if isinstance(roll, Strike):
            return roll
        return None if self.harm is None else self.harm.strike

    @property
    def power(self) -> Power | None:
        """That which the event comes of."""
        if self.use is not None:
            return self.use.power
        return self.harm.power if self.harm is not None else None if self.roll is None else self.roll.power

    @property
    def user(self) -> Creature:
        """Of an effect, whoever imposed it. One that the GM put on is the bearer's own."""
        effect = self.effect
        return self.bearer if effect is None or effect.source == NOBODY else self.fight.creatures[effect.source]

    def creature(self, role: i64) -> Creature | None:
        if role == IT:
            return self.it
        if role == USER:
            return self.user
        if role == BEARER:
            return self.bearer
        roll, harm = self.roll, self.harm
        if harm is not None:
            return harm.target if role == TARGET else harm.source
        if isinstance(roll, Strike):
            return roll.target if role == TARGET else roll.roller
        if roll is not None:
            return roll.roller if role == TARGET else roll.source
        if role != TARGET:
            return self.user if self.use is None else self.use.user
        return self.it if self.run is None or self.run.turned_from is None else self.run.turned_from

    def figure(self, name: str) -> Figure | None:
        """One that was fixed when the effect was imposed."""
        if self.effect is not None:
            for figure in self.effect.figures:
                if figure[0] == name:
                    return figure
        return None

    def twin(self) -> Moment:
        now = Moment(self.fight, self.bearer, self.it)
        now.roll, now.harm, now.use, now.effect = self.roll, self.harm, self.use, self.effect
        now.ends_turn = self.ends_turn
        return now


def of_roll(fight: Fight, bearer: Creature, it: Creature, roll: Roll) -> Moment:
    now = Moment(fight, bearer, it)
    now.roll = roll
    return now


def of_harm(fight: Fight, bearer: Creature, it: Creature, harm: Harm) -> Moment:
    now = Moment(fight, bearer, it)
    now.harm = harm
    return now


_NO_CREATURES: Final[list[Creature]] = []
_NO_PLACES: Final[list[int]] = []
_NO_NUMBERS: Final[dict[int, int]] = {}
_NO_DAMAGE: Final[dict[str, int]] = {}


@mypyc_attr(acyclic=True, free_list_len=1)
class Run:
    """What one use of an ability has to remember from step to step. It is the `run` of a moment.

    Tactics make many, so they share their empty lists and tables: put a new one in place, and change none.
    """

    def __init__(self, origin: Origin, subject: Creature, judge: Creature) -> None:
        self.origin = origin
        self.subject = subject
        """Whose event set it off."""
        self.receivers = _NO_CREATURES
        self.aims = _NO_CREATURES
        """Those that a used ability was aimed at."""
        self.power: Power | None = None
        self.roller: Creature | None = None
        """Who rolls its damage, if that is a power's or an attack's."""
        self.damage: tuple[Damage, ...] = ()
        self.own_save: Save | None = None
        self.imposed: Imposed | None = None
        """These three are the power's or the rider's, as feats and other rules have left them."""
        self.darts = 1
        self.harm: Harm | None = None
        """That of several steps, which lands as one."""
        self.places = _NO_PLACES
        self.slot = 0
        self.dc = 0
        self.dice = 1
        """Multiplies the dice of damage and healing."""
        self.stretch = 1
        self.concentration = False
        """What it leaves ends with its user's concentration."""
        self.taken: tuple[int, ...] = ()
        """The steps that are taken only once, whoever receives them, and have been."""
        self.told: tuple[str, ...] = ()
        """The effects that the log has, each with its bearer."""
        self.chosen = _NO_NUMBERS
        self.spell: Effect | None = None
        """The one that is being dispelled."""
        self.rolled: dict[int, int] | None = None
        """Damage by its step, as one roll serves every target."""
        self.dealt = _NO_DAMAGE
        self.save: Save | None = None
        self.save_roll: Roll | None = None
        self.turned_from: Creature | None = None
        """In a step that is turned on another, the one that receives the rest."""
        self.stopped = False
        self.announced = False

        # While steps are only weighed: for whom, and what those before have been supposed to add.
        self.judge = judge
        self.to_hit = 0.0
        self.to_damage = 0.0
        self.depth = 0
        self.figures: tuple[Figure, ...] = ()

    def take_up(self, power: Power | None) -> None:
        self.power = power
        if power is not None:
            self.slot, self.dc, self.concentration = max(0, slot_of(power)), power.dc, power.concentration
            self.roller, self.own_save = self.judge, power.save
            self.damage = power.damage if power.attack is None else power.attack.damage

    def follow(self, use: Use) -> None:
        """Takes in what other rules have made of this use of its power."""
        self.dice, self.stretch, self.places, self.announced = use.dice, use.stretch, use.places, True
        self.roller, self.own_save, self.imposed = use.user, use.save, use.imposed
        if use.save is not None:
            self.dc = use.save.dc

    def turn_to(self, now: Moment, receiver: Creature) -> None:
        now.it, self.stopped, self.dealt = receiver, False, _NO_DAMAGE

    def count_dealt(self, kind: str, amount: int) -> None:
        self.dealt = {**self.dealt, kind: self.dealt.get(kind, 0) + amount}

    def is_first_time(self, step: object) -> bool:
        first = id(step) not in self.taken
        self.taken = (*self.taken, id(step))
        return first

    @property
    def magical(self) -> bool:
        return self.power is not None and (self.power.level >= 0 or "magic" in self.power.tags)

    def to(self, creature: Creature, good: float) -> float:
        """What so much good to that creature is worth to the judge."""
        return good if creature.side == self.judge.side else -good

    def announce(self, now: Moment, as_detail: bool) -> None:
        self.announced = True
        origin, fight = self.origin, now.fight
        if as_detail and not origin.secret:
            fight.emit(events.RULE_APPLIES if origin.is_house_rule else events.ABILITY_APPLIES, origin.name)
        elif origin.is_house_rule:
            fight.emit(events.RULE_ACTS, self.subject, origin.name)
        else:
            others = [each for each in self.receivers if each is not now.bearer]
            fight.emit(events.ABILITY_ACTS, now.bearer, origin.name, others)
