"""Where a rule gets its decisions."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

if TYPE_CHECKING:
    from rulewright.engine.command import Command
    from rulewright.engine.creature import Creature
    from rulewright.engine.d20 import Roll
    from rulewright.engine.fight import Fight
    from rulewright.engine.sheet import Power, Routine

YES_NO: Final = ("yes", "no")
POLICIES: Final = ("ask", "always", "never", "advised")


class Topic:
    """A kind of decision. `key` is its name in a policy."""

    def __init__(self, key: str, prompt: str) -> None:
        self.key = key
        self.prompt = prompt


@mypyc_attr(acyclic=True, free_list_len=1)
class Question:
    """`advice` is the option to take when nobody is asked, so that tactics need not know the rule.

    A question that is not `pressing` stops the table only for a creature whose policy is `ask`.
    """

    def __init__(self, who: Creature, topic: Topic, options: tuple[str, ...], advice: int, pressing: bool) -> None:
        self.who = who
        self.topic = topic
        self.options = options
        self.advice = advice
        self.pressing = pressing

    def answer_under(self, policy: str) -> int:
        if self.options == YES_NO and policy in ("always", "never"):
            return 0 if policy == "always" else 1
        return self.advice


@mypyc_attr(allow_interpreted_subclasses=True)
class Chooser:
    @abstractmethod
    def choose(self, fight: Fight, question: Question) -> int:
        """The index of the option taken."""
        raise NotImplementedError

    @abstractmethod
    def propose(self, fight: Fight, creature: Creature) -> Command:
        """What the active creature does next."""
        raise NotImplementedError

    @abstractmethod
    def intent(self, fight: Fight, creature: Creature) -> Routine | Power | None:
        """What the creature would use if it acted now: the advice for a rule that has it declare."""
        raise NotImplementedError

    def has_policies(self, creature: Creature) -> bool:
        """If not, a question that is not pressing would only take its advice, and need not be put."""
        return bool(creature.sheet.policies)

    # Where a log is kept, a player may call out a result in place of the dice.

    def call_roll(self, fight: Fight, roll: Roll) -> bool:
        """Whether the roll has been filled in from what was called."""
        return False

    def call_amount(self, who: int, what: str, count: int, sides: int, plus: int) -> int | None:
        return None
