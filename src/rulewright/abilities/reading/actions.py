"""Reads the parts that take steps: those that are set off, and those that are used."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from rulewright.abilities import triggers
from rulewright.abilities.ability import Part
from rulewright.abilities.actions import Action
from rulewright.abilities.conditions import ALWAYS, AllOf, AnyOf, Comparison, Condition, Not
from rulewright.abilities.costs import SLOT, Price
from rulewright.abilities.durations import FOR_GOOD, Duration
from rulewright.abilities.formulas import ZERO, Constant, Dice
from rulewright.abilities.moment import ATTACKER, IT, ROLES, TARGET, Has
from rulewright.abilities.reading.conditions import read_condition, read_selector
from rulewright.abilities.reading.formulas import DICE, in_words, read_dice, read_formula
from rulewright.abilities.reading.grammar import (
    several,
)
from rulewright.abilities.reading.keys import Table
from rulewright.abilities.reading.part_keys import (
    PART_NAME,
    TRIGGERS,
    USED_KEYS,
    USING,
)
from rulewright.abilities.reading.powers import aim_keys, power_keys, summary_keys
from rulewright.abilities.reading.scope import Offered, Scope, at
from rulewright.abilities.reading.steps import CONDITION_KEYS, GATE_KEYS, StepReader, read_advice, read_when
from rulewright.abilities.selectors import Group, Role, Selector
from rulewright.abilities.state_steps import Become
from rulewright.abilities.steps import Once, Steps
from rulewright.abilities.triggers import Trigger
from rulewright.abilities.used import AGAIN, Limits, Pool, Used
from rulewright.engine.powers import UNAIMED
from rulewright.engine.sheet import Cost, Ends
from rulewright.errors import InputError, suggest
from rulewright.text import words

_ON_GROUND = (triggers.Entering, triggers.Forming)
_REPEATED = {key.name for key in (*CONDITION_KEYS, *GATE_KEYS)} | {"affects", "range", "area", "targets", "helpful"}
_REPEATED |= {"spares", "volleys", "times", "rounds", "useful", "worth"}


def _is_about(condition: Condition, role: int) -> bool:
    if isinstance(condition, Not):
        return _is_about(condition.other, role)
    if isinstance(condition, AnyOf):
        return any(_is_about(each, role) for each in condition.others)
    if isinstance(condition, Comparison):
        return ROLES[role] in condition.given.says
    return role in (condition.given.role, condition.given.who)


def needs_of(condition: Condition) -> set[Has]:
    if isinstance(condition, Not):
        return needs_of(condition.other)
    if isinstance(condition, AnyOf | AllOf):
        return {need for each in condition.others for need in needs_of(each)}
    return {condition.needs}


@dataclass
class ActionReader:
    """`members` is set for a zone, whose `of` says who is in it."""

    scope: Scope
    members: Selector | None = None
    parts: list[Part] = field(default_factory=list)
    powers: list[dict[str, Any]] = field(default_factory=list)
    for_whom: AllOf = ALWAYS

    def _of(self, table: Table, has: Offered) -> Selector | None:
        of = table.one("of", lambda text: read_selector(self.scope, text, has))
        if isinstance(of, Group) and of.inside:
            if self.members is None:
                raise table.mistake("only an effect on ground has an inside. Write 'within 10 ft'.", "of")
            return None
        return None if isinstance(of, Role) and of.role == IT else of

    def _price(self, table: Table, has_power: bool) -> Price:
        price = Price(self.scope.origin, len(self.parts), table.get("once", ""))
        price.uses, price.points = table.get("uses", 0), table.get("points", 1)
        price.spends = table.one("spends", lambda text: text if text == SLOT else self.scope.word(text, "tally")) or ""
        if has_power:
            name = self.scope.origin.name
            price.power = table.get("name") or (f"{name} {len(self.powers) + 1}" if self.powers else name)
            if self.scope.origin.effect or price.spends == SLOT:
                raise table.mistake(
                    "only an ability on a sheet is cast or recharges, and a spell takes its slot by its 'level'."
                )
        taken = {"bonus": "it takes a bonus action", "reaction": "it takes a reaction", "action": "it takes an action"}
        level, spent = table.get("level"), "a spell slot" if price.spends == SLOT else f"{price.points} {price.spends}"
        words = {
            "a cantrip" if level == 0 else f"a spell of level {level}": level is not None,
            taken.get(table.get("cost"), ""): "trigger" in table and table.get("cost") in taken,
            "it needs concentration": table.get("concentration"),
            f"it spends {spent}": price.spends,
            f"{price.uses} use{'s' * (price.uses > 1)} a day": price.uses,
            f"it recharges on {table.get('recharge')} or more": "recharge" in table,
        }
        price.words = [text for text, holds in words.items() if holds]
        return price

    def _steps(self, table: Table, has: Offered) -> Steps:
        lasts = FOR_GOOD
        if rounds := table.get("rounds", 0):
            lasts = Duration(f"for {rounds} round{'s' * (rounds > 1)}")
            lasts.ends, lasts.clock, lasts.count = Ends.TURN_END, IT, Dice(ZERO, ZERO, Constant(rounds))
        reader = StepReader(self.scope, has | {Has.PAIR}, lasts, saved=bool(self.scope.origin.effect))
        steps = reader.guarded(table) if self._is_gate(table) else reader.gate(table)
        if rounds and not any(isinstance(step, Become) for step in steps.leaves()):
            raise table.mistake("only a condition lasts for rounds. Add 'become ...', or leave this out.", "rounds")
        return steps

    def _is_gate(self, table: Table) -> bool:
        """With an `otherwise`, its `when` picks a branch, and no longer whether it acts at all."""
        return "otherwise" in table and "chance" not in table

    def _fill(self, action: Action, table: Table, has: Offered) -> None:
        action.steps = self._steps(table, has)
        action.times = table.one("times", lambda text: read_formula(self.scope, text)) or action.times
        action.advise_when = None if "ask" in table else read_advice(self.scope, table, has | {Has.PAIR})
        action.affects = table.one("affects", lambda text: read_selector(self.scope, text, has))
        affects = action.affects
        if isinstance(affects, Role) and affects.role in (TARGET, ATTACKER) and Has.PAIR not in has:
            raise table.mistake(f"'{table.get('trigger')[0]}' has no {ROLES[affects.role]}. Leave this out.", "affects")
        if isinstance(affects, Group) and affects.inside:
            raise table.mistake("a zone acts on those that its 'of' names. Leave this out.", "affects")
        self.parts.append(action)

    def _trigger(self, text: str) -> tuple[type[Trigger], list[str]]:
        name, _, weapons = text.partition(" with ")
        if name not in TRIGGERS:
            raise InputError(f"it cannot be '{name}'. {suggest(name, TRIGGERS)}")
        made = TRIGGERS[name]
        if weapons and Has.STRIKE not in made.has:
            raise InputError(f"'{name}' has no weapon. Leave out 'with {weapons}'.")
        if Has.EFFECT in made.has and not (self.members if made in _ON_GROUND else self.scope.origin.effect):
            raise InputError(f"'{name}' is for an effect{' on ground' * (made in _ON_GROUND)}. Take another trigger.")
        names = [each for each in several(weapons) if each not in ("", "anything")]
        self.scope.needs.weapons += names
        return made, names

    def _triggered(self, table: Table) -> None:
        found = table.each("trigger", self._trigger)
        has = frozenset.intersection(*(frozenset(made.has) for made, _ in found))
        of = self._of(table, has)
        for made, _ in found:
            if of is not None and not made.watches:
                raise table.mistake(f"'{made.phrase}' is only ever a creature's own. Leave this out.", "of")
        if table.get("cost") in ("legendary", "lair"):
            raise table.mistake("a legendary or lair action has no trigger. Leave one out.", "cost")
        price = self._price(table, "level" in table or "recharge" in table)
        price.cost = None if table.get("cost", "free") == "free" else Cost(table.get("cost"))
        when = ALWAYS if self._is_gate(table) else read_when(self.scope, table, has | ({Has.PAIR} if of else set()))
        action = Action(self.scope.origin, when, price, self.scope.topic)
        self._fill(action, table, has)
        anyone = "a creature" if self.scope.origin.is_house_rule else "the creature"
        whose = anyone if of is None else of.describe("it") if isinstance(of, Role) else f"one of {of.describe('it')}"
        openings = [made.says.format(whose) + (f" with {' or '.join(names)}" if names else "") for made, names in found]
        action.opening = ", or ".join(openings)
        action.how_often = 0.25 if all(made is triggers.Entering for made, _ in found) else 1.0
        action.is_quiet = all(made is triggers.Beginning for made, _ in found)
        action.for_the_dead = any(made is triggers.Dying for made, _ in found)
        self.scope.asks = self.scope.asks or not price.is_free or action.advise_when is not None
        self.parts += [made(action, of, names) for made, names in found]
        if price.power:
            self.powers.append({**power_keys(table, price), "cost": "reaction"})

    def then(self, table: Table) -> None:
        action = Action(self.scope.origin, ALWAYS, Price(self.scope.origin, len(self.parts), ""), self.scope.topic)
        action.steps, action.opening = (
            StepReader(self.scope, USING, saved=True).steps(table, "then"),
            triggers.RunningOut.says,
        )
        self.parts += [action, triggers.RunningOut(action, None, [])]

    def _used(self, table: Table) -> None:
        if table.get("cost") == "reaction":
            raise table.mistake("a reaction needs its moment. Add a 'trigger'.", "cost")
        scope, price = self.scope, self._price(table, True)
        conditions = [] if self._is_gate(table) else read_when(scope, table, USING).others
        own = AllOf([each for each in conditions if not _is_about(each, TARGET)])
        action = Used(scope.origin, own, price, scope.topic)
        action.only = AllOf([each for each in conditions if _is_about(each, TARGET)])
        self._fill(action, table, USING)
        if scope.origin.is_house_rule:
            self.for_whom = AllOf([each for each in own.others if needs_of(each) == {Has.SHEET}])
        cost = table.get("cost", "action")
        action.is_bonus, action.casting_time = cost in ("bonus", "free"), table.get("takes", "")
        action.useful = AllOf(table.each("useful", lambda text: read_condition(scope, text, USING)))
        action.more_worth = table.one("worth", lambda text: read_formula(scope, text))
        action.volleys = in_words(table.get("volleys", ""))
        action.pool = table.one("pool", self._pool)
        action.opening = "as an action" if cost == "action" else f"as a {'bonus' if action.is_bonus else cost} action"
        self.powers.append(power_keys(table, price) | aim_keys(table, action) | summary_keys(table, action))
        if "while" in table:
            self._follows(action, table.one("while", self._in_force) or "")
        if conditions or price.once or action.during or action.casting_time or isinstance(action.affects, Group):
            self.parts.append(Limits(action))
        if "again" in table:
            self._again(table, action)

    def _pool(self, text: str) -> Pool:
        found = re.fullmatch(rf"({DICE}) (hit points|levels|hit dice)", text, re.ASCII)
        if not found:
            raise InputError(f"'{text}' is not a pool. Write it as in '5d8 hit points' or '4 levels'.")
        return Pool(read_dice(self.scope, found[1]), found[2] != "hit points")

    def _in_force(self, name: str) -> str:
        return self.scope.origin.name if name == words(self.scope.origin.name) else self.scope.word(name, "condition")

    def _follows(self, action: Used, effect: str) -> None:
        """It is magic if the ability's first part is a spell, but is not itself cast."""
        action.during, action.opening = effect, f"while {effect} lasts, {action.opening}"
        first, keys = next(part for part in self.parts if isinstance(part, Used)), self.powers[-1]
        if first is not action:
            first.follow_ups.append(action)
            tags = [*self.powers[0].get("tags", ()), "magic", "spell"] if "level" in self.powers[0] else []
            keys["tags"] = [*(tag for tag in tags if tag != UNAIMED), *keys.get("tags", ()), AGAIN]

    def _again(self, table: Table, action: Used) -> None:
        """The same part once more, for as long as the first use lasts."""
        name, (cost, _, lasts) = self.scope.origin.name, words(table.get("again")).partition(" ")
        if cost not in ("action", "bonus") or not lasts:
            raise table.mistake("write it as in 'bonus for 1 minute' or 'action for 10 minutes'.", "again")
        with at(*table.path, "again"):
            step = StepReader(self.scope, USING).phrase(f"be under this spell {lasts}")
        action.steps = Steps([Once(step), *action.steps.steps])
        same = {
            key: True if each == "" else each
            for key, each in table.values.items()
            if key.partition(" by ")[0] in _REPEATED
        }
        keys = {**same, "name": f"{name} {AGAIN}", "cost": cost, "while": name}
        self._used(Table(keys, table.path, (*USED_KEYS, PART_NAME)))
        again = action.follow_ups[-1]
        action.price.words.append(f"it can be used again {again.opening.rpartition(', ')[2]}")
        again.opening = ""
