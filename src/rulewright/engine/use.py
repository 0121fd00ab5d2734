"""One use of a power, and the code of those that data cannot tell."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from rulewright.engine.creature import Creature
    from rulewright.engine.d20 import Strike
    from rulewright.engine.fight import Fight
    from rulewright.engine.sheet import Power, Rider


class Use:
    """One use of a power. A trap's has no user. Rules may change any of it before it is resolved."""

    def __init__(self, user: Creature | None, power: Power, targets: list[Creature]) -> None:
        self.user = user
        self.power = power
        self.targets = targets
        self.dice = 1
        """Multiplies the dice of damage and healing."""
        self.stretch = 1
        """Multiplies the durations in an ability's steps."""
        self.places: list[int] = []
        """Where the GM has aimed it, if at ground."""
        self.save = power.save
        self.imposed = power.imposed
        self.foiled = False
        self.occasion: object = None
        """What set it off, for its own `Special` to read."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Special:
    """The code of a power that data cannot tell. It stands in place of its short form, which it may call on."""

    picks_targets: ClassVar[bool] = False
    """Its worth differs so much between foes that tactics weigh it against several."""
    weighs_itself: ClassVar[bool] = False
    """Its `worth` has no need of `plain`."""

    @abstractmethod
    def resolve(self, fight: Fight, use: Use) -> None:
        raise NotImplementedError

    def worth(self, fight: Fight, user: Creature, power: Power, targets: list[Creature], plain: float) -> float:
        """To tactics, in hit points. `plain` is what its data alone would be worth."""
        return plain

    def deals_damage(self, user: Creature, power: Power) -> bool:
        """Apart from what the power's own data deals."""
        return power.imposed is None


class ShortForms(Special):
    """Plays a power's own keys, and what rides on an attack, as the steps that they stand for."""

    @abstractmethod
    def ride(self, fight: Fight, strike: Strike, rider: Rider) -> None:
        raise NotImplementedError


def special_of(power: Power) -> Special | None:
    special: Special | None = power.special
    return special
