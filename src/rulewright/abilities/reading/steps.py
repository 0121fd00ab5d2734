"""Reads steps, the gates that hold them, and tables to roll on."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rulewright.abilities import (
    event_steps,
    harm_steps,
    healing_steps,
    place_steps,
    state_steps,
    steps,
    turn_steps,
    zone_steps,
)
from rulewright.abilities.conditions import AllOf, Not
from rulewright.abilities.durations import FOR_GOOD, Duration
from rulewright.abilities.gates import AGAIN, CASTING, Ask, AttackRoll, Chance, Choose, RollOn, Row, Test, Trial, When
from rulewright.abilities.moment import IT, ROLES
from rulewright.abilities.reading import phrases
from rulewright.abilities.reading.conditions import read_condition
from rulewright.abilities.reading.formulas import NUMBER, in_words, read_amount, read_formula
from rulewright.abilities.reading.grammar import LISTED, Word, is_zone, matching, words_in
from rulewright.abilities.reading.keys import Key, Table, plain
from rulewright.abilities.reading.scope import Offered, Path, Scope, at, mistake, spaced
from rulewright.abilities.steps import Note, Step, Steps, Turned
from rulewright.dice.odds import odds
from rulewright.engine.chooser import Topic
from rulewright.engine.sheet import ABILITIES, SAVE_ABILITY
from rulewright.errors import InputError, TooLargeError, suggest
from rulewright.text import words

Branch = Callable[[str], Steps]
MAX_DEPTH = 3
MAX_STEPS = 500
MAX_ROWS = 100
CONDITION_KEYS = (Key("when", "Only when all of these hold", "conditions"), Key("unless", "Unless", "conditions"))
GATE_KEYS = (
    Key("do", "What happens", "steps"),
    Key("save", "A save to make first", "text", example="DC 12 con"),
    Key("check", "A check to make first", "text", example="DC 10 dex"),
    Key("failure", "On a failure", "steps"),
    Key("success", "On a success", "steps"),
    Key("result", "'do' follows that roll's", "choice", plain("failure", "success")),
    Key("attack", "An attack roll to make first", "text", example="+7"),
    Key("hit", "On a hit", "steps"),
    Key("miss", "On a miss", "steps"),
    Key("chance", "A chance in 100", "text", example="35"),
    Key("otherwise", "Otherwise", "steps"),
    Key("ask", "A question to ask first", "text", example="Stay up, at a price?"),
    Key("yes", "If yes", "steps"),
    Key("no", "If no", "steps"),
    Key("choose", "The user picks one of these", "options", example='fire = "take 2d6 fire damage"'),
    Key("advise", "Tactics say yes when", "conditions"),
)
_BRANCHES = {
    "save": ("failure", "success", "result", "do"),
    "check": ("failure", "success", "result", "do"),
    "attack": ("hit", "miss", "do"),
    "chance": ("do", "otherwise"),
    "ask": ("yes", "no", "do"),
    "choose": ("choose",),
    "": ("do",),
}
"""Each gate with the keys that go with it."""


def step_words() -> list[Word[Step]]:
    return words_in(
        Step, harm_steps, healing_steps, state_steps, turn_steps, place_steps, zone_steps, event_steps, steps
    )


def read_when(scope: Scope, table: Table, has: Offered) -> AllOf:
    when = table.each("when", lambda text: read_condition(scope, text, has))
    unless = table.each("unless", lambda text: read_condition(scope, text, has))
    return AllOf([*when, *(each.other if isinstance(each, Not) else Not(each) for each in unless)])


def read_advice(scope: Scope, table: Table, has: Offered) -> AllOf | None:
    return AllOf(table.each("advise", lambda text: read_condition(scope, text, has))) if "advise" in table else None


def read_test(scope: Scope, text: str, is_save: bool, needs_dc: bool = False) -> Test:
    """`DC 12 con half`, `user: DC {10+spell level} casting`, `DC 14 athletics`, `spell at -2`, `again`."""
    found = re.fullmatch(
        rf"(?:({'|'.join(ROLES)}): ?)?(?:dc ({NUMBER}) )?([a-z][a-z ]*?)"
        rf"(?: save| check)?(?:,? (?:for )?(half|negates))?(?:,? (?:at ([+-]{NUMBER})|with ((?:dis)?advantage)))?",
        text,
        re.ASCII,
    )
    if not found or (needs_dc and not found[2] and phrases.usual(found[3]) in ABILITIES):
        raise InputError(f"'{text}' is not a roll to make. Write it as in 'DC 12 con'.")
    role, dc, against, half, modifier, edge = found.groups()
    against = "death" if against == "poison" else phrases.usual(against)
    if against not in (*SAVE_ABILITY, AGAIN, CASTING):
        skills = () if is_save else scope.known("skill")
        if skills is not None and against not in skills:
            raise InputError(f"'{against}' is not an ability or a save. {suggest(against, [*SAVE_ABILITY, *skills])}")
    formula = read_formula(scope, dc) if dc else None
    test = Test(ROLES.index(role) if role else IT, formula, in_words(dc or ""), against, half == "half")
    test.amount = read_amount(scope, modifier or edge) if modifier or edge else None
    return test


@dataclass(frozen=True)
class StepReader:
    """`lasts` is the duration of a `become` that gives none. `saved` tells whether there is a save to end one by."""

    scope: Scope
    has: Offered
    lasts: Duration = FOR_GOOD
    depth: int = 0
    saved: bool = False

    def steps(self, table: Table, key: str) -> Steps:
        found: list[Step] = []
        for number, item in enumerate(table.get(key, ())):
            path = (*table.path, key, number)
            with at(*path):
                found += [self.phrase(item)] if isinstance(item, str) else self._nested(item, path)
        for number, step in enumerate(found):
            gates = step.then.steps if isinstance(step, When) else [step]
            for ask in (each for each in gates if isinstance(each, Ask)):
                ask.after = Steps(found[number + 1 :])
        return Steps(harm_steps.joined(found))

    def _deeper(self) -> StepReader:
        if self.depth >= MAX_DEPTH:
            raise TooLargeError(f"gates and tables nest at most {MAX_DEPTH} deep. Name an effect, and 'become' that.")
        return replace(self, depth=self.depth + 1)

    def _nested(self, data: object, path: Path) -> list[Step]:
        table = Table(data, path, (*CONDITION_KEYS, *GATE_KEYS))
        return self._deeper().guarded(table).steps

    def guarded(self, table: Table) -> Steps:
        """A table's gate, behind its `when` and `unless`."""
        if "when" not in table and "unless" not in table:
            table.refuse(["otherwise"] * ("chance" not in table), "with no conditions there is no {}. Add 'when'.")
            return self.gate(table)
        otherwise = Steps([]) if "chance" in table else self.steps(table, "otherwise")
        return Steps([When(read_when(self.scope, table, self.has), self.gate(table), otherwise)])

    def gate(self, table: Table) -> Steps:
        kinds = [kind for kind in _BRANCHES if kind in table]
        if len(kinds) > 1:
            raise table.mistake(
                f"a gate is one of '{kinds[0]}' and '{kinds[1]}', not both. Put one inside the other.", kinds[1]
            )
        kind = kinds[0] if kinds else ""
        if "result" in table and kind not in ("save", "check"):
            raise table.mistake(
                "there is no roll to have a result. Add 'save' or 'check', or leave this out.", "result"
            )
        for name in table.values:
            owners = [gate for gate, keys in _BRANCHES.items() if name.partition(" by ")[0] in keys]
            if owners and kind not in owners and name != "otherwise":
                raise table.mistake(f"'{name}' goes with '{owners[0]}'. Add that, or leave this out.", name)
        first = {
            "save": table.get("result", "failure"),
            "check": table.get("result", "failure"),
            "attack": "hit",
            "ask": "yes",
        }
        if "do" in table and first.get(kind, "") in table:
            raise table.mistake(f"here 'do' is another name for '{first[kind]}'. Keep one.", "do")
        inner = replace(self, saved=self.saved or kind == "save")

        def branch(name: str) -> Steps:
            return inner.steps(table, "do" if "do" in table and name == first.get(kind) else name)

        found = self._gate(kind, table, branch) if kind else None
        if not (any(each.steps for each in found.branches()) if found else "do" in table):
            raise table.mistake(f"'{_BRANCHES[kind][0]}' is missing. Add it.")
        return Steps([found]) if found else branch("do")

    def _gate(self, kind: str, table: Table, branch: Branch) -> Step:
        scope = self.scope
        if kind == "choose":
            names = tuple(table.get(kind))
            options = Table(table.get(kind), (*table.path, kind), [Key(name, "", "steps") for name in names])
            topic = Topic(scope.topic.key, f"{scope.origin.name.capitalize()}: which?")
            return Choose(topic, names, [self.steps(options, name) for name in names])
        text = words(table.get(kind))
        with at(*table.path, kind):
            if kind == "ask":
                scope.asks = True
                topic = Topic(scope.topic.key, f"{scope.origin.name.capitalize()}: {table.get(kind)}")
                return Ask(topic, table.get(kind), branch("yes"), branch("no"), read_advice(scope, table, self.has))
            if kind == "chance":
                text = text.removesuffix("%")
                return Chance(in_words(text), read_formula(scope, text), branch("do"), branch("otherwise"))
            if kind == "attack":
                bonus = read_formula(scope, re.sub("[{}]", "", text)) if text else None
                return AttackRoll(in_words(text), bonus, branch("hit"), branch("miss"))
            test = read_test(scope, text, kind == "save", scope.origin.is_house_rule and "cost" not in table)
            if test.against == AGAIN and not self.saved:
                raise InputError("there has been no save to make again. Write it as in 'DC 12 con'.")
        worse = [(int(name.split()[-1]), branch(name)) for name in table.values if name.startswith("failure by")]
        return Trial(
            test, kind == "save", branch("failure"), branch("success"), sorted(worse, key=lambda each: -each[0])
        )

    def phrase(self, written: str) -> Step:
        scope, text = self.scope, words(written)
        scope.steps_read += 1
        if scope.steps_read > MAX_STEPS:
            raise TooLargeError(f"with its tables, this has over {MAX_STEPS} steps. Split it up.")
        if text.startswith("note:"):
            return Note(written.partition(":")[2].strip())
        if turned := re.fullmatch(rf"({'|'.join(ROLES[1:])}): ?(?!\w+:)(.+)", text):
            return Turned(ROLES.index(turned[1]), self.phrase(turned[2]))
        if text.startswith("roll on "):
            return self._deeper().table(text.removeprefix("roll on ").removeprefix("the "))
        found = matching(text, step_words())
        if found is None:
            known = [word.example for word in step_words() if word.made.needs in self.has]
            raise InputError(
                f"'{text}' is not an effect. {suggest(text, [*known, 'roll on a table', 'note: text'], LISTED)}"
            )
        word, values = found
        if word.made.needs not in self.has:
            raise InputError(f"'{text}' needs {word.made.needs.value}, and there is none here. Leave it out.")
        if word.made is state_steps.Become:
            key = scope.key_of("effect", values["condition"])
            if key is not None and is_zone(scope.library["effect"][key]):
                raise InputError(f"'{key}' is an effect on ground. Write 'make a 20 ft radius of {spaced(key)}'.")
        given = word.given(scope, values)
        if word.made is state_steps.Become and given.duration is FOR_GOOD and self.lasts is not FOR_GOOD:
            given.duration, given.text = self.lasts, f"{given.text} {self.lasts.text}"
        if given.duration.save_ends and not self.saved:
            raise InputError("there is no save to end it by. Put it under the 'failure' of one.")
        step = word.made(given)
        step.declare(scope.needs)
        return step

    def table(self, name: str) -> Step:
        tables = self.scope.library.get("table", {})
        key = self.scope.key_of("table", name)
        if key is None:
            fix = suggest(name, map(spaced, tables), f"Write it under [table.{name.replace(' ', '-')}].")
            raise InputError(f"there is no table '{name}'. {fix}")
        data, path = tables[key], ("table", key)
        if not isinstance(data, dict) or len(data) > MAX_ROWS + 1:
            raise mistake(f"a table has a 'roll' and at most {MAX_ROWS} rows, as in 1-3 = \"become prone\".", *path)
        ranges = {row: re.fullmatch(r"(\d{1,4})(?: ?[-\u2013] ?(\d{1,4}))?", row, re.ASCII) for row in data}
        table = Table(data, path, [Key("roll", "", "text"), *(Key(row, "", "steps") for row in data if ranges[row])])
        dice = table.one("roll", phrases.read_dice) or ()
        if len(dice) != 1 or not 0 < dice[0].count * dice[0].sides <= 1000:
            raise table.mistake(
                'a table needs its dice, as in roll = "1d6". Give one sort, with at most 1,000 results.'
            )
        chances = odds(str(dice[0])).outcomes
        rows = []
        for row, found in ranges.items():
            if found:
                first, last = int(found[1]), int(found[2] or found[1])
                share = float(sum(chance for total, chance in chances.items() if first <= total <= last))
                idle = table.get(row) in (None, ["nothing"])
                rows.append(Row(first, last, share, Steps([]) if idle else self.steps(table, row)))
        for total in chances:
            if (count := sum(row.first <= total <= row.last for row in rows)) != 1:
                fix = "Keep it in one." if count else f'Add one, even if only {total} = "nothing".'
                raise table.mistake(f"{total} is in {'two rows' if count else 'no row'}. {fix}")
        return RollOn(spaced(key), dice[0], sorted((row for row in rows if row.share), key=lambda row: row.first))
