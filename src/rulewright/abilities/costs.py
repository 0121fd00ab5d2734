"""What an ability costs, and how often it can be had."""

from __future__ import annotations

from typing import Final

from rulewright.abilities.moment import Moment, Origin
from rulewright.engine.basic_commands import unusable
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, can_react, spend_reaction
from rulewright.engine.effects import NOBODY, Effect
from rulewright.engine.powers import SLOTS
from rulewright.engine.sheet import Cost, Ends, Power

ONCE: Final = {
    "turn": Ends.TURN_END,
    "round": Ends.ROUND_END,
    "fight": Ends.NEVER,
    "short rest": Ends.SHORT_REST,
    "day": Ends.REST,
}
SLOT: Final = "slot"
USED: Final = declare("uses of {} spent", Reset.LONG_REST, Audience.PLAYERS)


class Price:
    """With `power`, all but the action and `once` is paid through the power of that name on the user's sheet."""

    def __init__(self, origin: Origin, number: int, once: str) -> None:
        self.name = origin.name
        self.cost: Cost | None = None
        self.once = once
        self.uses = 0
        self.spends = ""
        self.points = 1
        self.power = ""
        self.words: list[str] = []
        # Bookkeeping is cleared after a fight, which these outlast.
        self._marker = f"{origin.name} used" if once in ("day", "short rest") else f"_{origin.key} {number}"

    @property
    def runs_out(self) -> bool:
        return bool(self.uses or self.spends or self.power)

    @property
    def is_free(self) -> bool:
        return self.cost is None and not self.runs_out

    def _marked(self, now: Moment) -> str:
        return self._marker if now.it is now.bearer else f"{self._marker} of {now.bearer.id}"

    def is_used_up(self, now: Moment) -> bool:
        """`once` is for each creature whose event it is."""
        return self.once != "" and now.it.has(self._marked(now))

    def use_up(self, now: Moment) -> None:
        if self.once:
            fight, ends = now.fight, ONCE[self.once]
            turn = now.it.index if fight.active == NOBODY else fight.active
            fight.add_effect(
                now.it, Effect(self._marked(now), ends=ends, clock=turn if ends is Ends.TURN_END else NOBODY)
            )

    def slots(self, user: Creature) -> list[int]:
        return [level for level in range(1, 10) if user.get(SLOTS.of(level))]

    def ways(self, now: Moment) -> list[Power]:
        """The forms of its power that can be used, from the lowest slot up."""
        for power in now.bearer.sheet.powers:
            if power.name == self.power:
                forms = [power.form(number) for number in range(len(power.forms) + 1)]
                return [form for form in forms if not unusable(now.fight, now.bearer, form)]
        return []

    def can_pay(self, now: Moment) -> bool:
        user, cost = now.bearer, self.cost
        if cost is Cost.REACTION and not can_react(user):
            return False
        if (
            cost is not None
            and cost is not Cost.REACTION
            and not (user.ready and now.fight.rules.actions.allows(user, cost))
        ):
            return False
        if self.power:
            return len(self.ways(now)) > 0
        if self.uses and user.get(USED.of(self.name)) >= self.uses:
            return False
        return (
            len(self.slots(user)) > 0
            if self.spends == SLOT
            else not self.spends or user.count(self.spends) >= self.points
        )

    def pay(self, now: Moment, slot: int) -> None:
        user = now.bearer
        if self.cost is Cost.REACTION:
            spend_reaction(user)
        elif self.cost is not None:
            now.fight.rules.actions.spend(user, self.cost)
        if self.power:
            return
        if self.uses:
            user.add(USED.of(self.name), 1)
        if self.spends == SLOT:
            user.add(SLOTS.of(slot), -1)
        elif self.spends:
            user.add_count(self.spends, -self.points)

    def describe(self) -> str:
        """As further sentences."""
        words = [*self.words, *([f"once a {self.once}"] if self.once else [])]
        return f". {', '.join(words).capitalize()}" if words else ""
