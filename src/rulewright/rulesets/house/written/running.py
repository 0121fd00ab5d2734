"""Makes a written rule into a `Rule` that overrides only the hooks that its parts need."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rulewright.engine import rolls
from rulewright.engine.creature import Creature, is_dead
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.ground import FLANKED, FLANKING
from rulewright.engine.rule import Rule
from rulewright.engine.rulebook import Rulebook
from rulewright.engine.sheet import Ends, Sheet
from rulewright.engine.slots import Criticals
from rulewright.rulesets.common.rules.checks import SAVE_ABILITY
from rulewright.rulesets.house.rules import events
from rulewright.rulesets.house.written import conditions
from rulewright.rulesets.house.written.criticals import Judging
from rulewright.rulesets.house.written.effects import BECOME, CHANGES, EFFECTS
from rulewright.rulesets.house.written.modifiers import ROUNDS_GONE, Hook, Modifying
from rulewright.rulesets.house.written.parts import CriticalPart, ModifierPart, StatsPart, TriggerPart, Written
from rulewright.rulesets.house.written.secrets import hide
from rulewright.rulesets.house.written.sentences import summary_of
from rulewright.rulesets.house.written.triggers import TRIGGERS, Watch
from rulewright.rulesets.house.written.words import Has, Moment

ONCE = {"round": Ends.ROUND_END, "fight": Ends.NEVER, "day": Ends.REST}
_AFTER_THE_BOOKS_RULES = 50


class _Acting:
    def __init__(self, written: Written, number: int, part: TriggerPart) -> None:
        self.written = written
        self.part = part
        self.holds = conditions.all_of(part.when)
        self.effects = [(EFFECTS[clause.phrase], clause.value) for clause in part.do]
        self.busy = f"_{written.id} {number}"
        # Bookkeeping is cleared after a fight, which a day outlasts.
        self.used = f"{written.name} used" if part.once == "day" else self.busy

    def hooks(self) -> dict[str, Hook]:
        return {hook: self._on(watch) for hook, watch in TRIGGERS[self.part.trigger].hooks.items()}

    def _on(self, watch: Watch) -> Hook:
        def hook(*given: Any) -> None:
            now = watch(*given)
            if now is not None and self.holds(now):
                self._fire(now)

        return hook

    def _fire(self, now: Moment) -> None:
        fight, part, it = now.fight, self.part, now.creature(self.part.who)
        # What a rule does never sets that same rule off again, or damage for taking damage would not end.
        if it is None or is_dead(it) or fight.count(self.busy) or (part.once and now.me.has(self.used)):
            return
        if part.once:
            fight.add_effect(now.me, Effect(self.used, ends=ONCE[part.once]))
        start = len(fight.log or ())
        fight.set_count(self.busy, 1)
        try:
            self._act(now, it)
        finally:
            fight.set_count(self.busy, 0)
            if self.written.secret:
                hide(fight, start)

    def _announce(self, now: Moment) -> None:
        needs = {word.needs for word, _ in self.effects}
        if needs <= {Has.DEALING, Has.INCOMING} and not self.written.secret:
            now.fight.emit(events.RULE_APPLIES, self.written.name)
        elif needs != {Has.RESULT}:
            now.fight.emit(events.RULE_ACTS, now.me, self.written.name)

    def _act(self, now: Moment, it: Creature) -> None:
        fight, part = now.fight, self.part
        if fight.log is not None:
            self._announce(now)
        if part.save and rolls.save(fight, it, part.save).success != part.on_success:
            return
        test = part.check
        if test and rolls.check(fight, it, SAVE_ABILITY[test.against], test.dc).success != part.on_success:
            return
        now.rounds = part.rounds
        for word, value in self.effects:
            if not is_dead(it):
                word.run(now, it, value)


def _in_turn(hook: str, calls: list[Hook]) -> Hook:
    def healing(fight: Fight, creature: Creature, amount: int, temporary: bool) -> int:
        for call in calls:
            amount = call(fight, creature, amount, temporary)
        return amount

    def each(*given: Any) -> None:
        for call in calls:
            call(*given)

    return calls[0] if len(calls) == 1 else healing if hook == "before_healing" else each


def _last_round_that_counts(written: Written) -> int:
    rounds = [v.number for phrase in (conditions.FROM_ROUND, conditions.TO_ROUND) for v in written.values_of(phrase)]
    rounds += [p.most for p in written.parts if isinstance(p, ModifierPart) and p.amount.measure == ROUNDS_GONE]
    return max(rounds, default=0)


def _hooks(written: Written) -> dict[str, Hook]:
    calls: dict[str, list[Hook]] = defaultdict(list)
    for number, part in enumerate(written.parts):
        hooks: dict[str, Hook] = {}
        if isinstance(part, ModifierPart):
            hooks = Modifying(written.name, part).hooks()
        elif isinstance(part, CriticalPart):
            hooks = Judging(written.name, part).hooks()
        elif isinstance(part, TriggerPart):
            hooks = _Acting(written, number, part).hooks()
        for hook, call in hooks.items():
            calls[hook].append(call)
    return {hook: _in_turn(hook, each) for hook, each in calls.items()}


@lru_cache(maxsize=256)
def rule_for(written: Written) -> type[Rule]:
    members: dict[str, object] = {hook: staticmethod(call) for hook, call in _hooks(written).items()}
    members |= {"id": written.id, "summary": summary_of(written), "order": _AFTER_THE_BOOKS_RULES}
    members |= {"conflicts": written.conflicts, "replaces": written.replaces, "written": written}
    if last := _last_round_that_counts(written):
        members["__init__"] = lambda self: setattr(self, "last_round_read", last)
    if written.secret:
        members["secret_tallies"] = written.words
    if written.values_of(conditions.FLANKING):
        members |= {"needs_map": True, "on_map": FLANKING, "conditions": staticmethod(lambda: {FLANKED: Rule()})}
    base = Criticals if any(isinstance(part, CriticalPart) for part in written.parts) else Rule
    return type("WrittenRule", (base,), members)


def _written_in(rules: list[Rule]) -> Iterator[Written]:
    return (written for rule in rules if (written := getattr(rule, "written", None)))


def traits_asked_about(rules: list[Rule]) -> list[str]:
    return [value.word for written in _written_in(rules) for value in written.values_of(conditions.HAS_TRAIT)]


def words_asked_about(rules: Rulebook) -> set[str]:
    """The traits, conditions, tags and tallies that some house rule or plugin reads."""
    found = {
        clause.value.word for written in _written_in(rules.rules) for part in written.parts for clause in part.when
    }
    for written in _written_in(rules.rules):
        found |= {part.amount.value.word for part in written.parts if isinstance(part, ModifierPart)}
    return found | {word for rule in rules.rules for word in rule.reads}


def refit(sheet: Sheet, rules: Rulebook) -> Sheet:
    """The sheet with the changes of stats that are on."""
    for written in _written_in(rules.rules):
        for part in written.parts:
            if isinstance(part, StatsPart) and conditions.fit(part.when, sheet):
                for clause in part.change:
                    sheet = CHANGES[clause.phrase].run(sheet, clause.value)
    return sheet


def idle_conditions(rules: Rulebook) -> list[str]:
    """Those of another edition that a written rule imposes, and that this rulebook makes nothing of."""
    return [
        f"being {value.word}, from {written.id}"
        for written in _written_in(rules.rules)
        for value in written.values_of(BECOME)
        if value.word not in (*rules.conditions, *written.words)
    ]
