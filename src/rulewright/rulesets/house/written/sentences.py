"""A written rule in words that a player can read."""

from __future__ import annotations

from rulewright.engine.sheet import ABILITIES, Save
from rulewright.rulesets.house.written.conditions import CONDITIONS
from rulewright.rulesets.house.written.criticals import NO_CRITICAL, RECIPES
from rulewright.rulesets.house.written.effects import EFFECTS
from rulewright.rulesets.house.written.modifiers import ROUNDS_GONE, TARGETS
from rulewright.rulesets.house.written.parts import CriticalPart, ModifierPart, Part, StatsPart, TriggerPart, Written
from rulewright.rulesets.house.written.triggers import TRIGGERS
from rulewright.rulesets.house.written.words import Clause


def _subject(who: str, itself: str) -> str:
    return f"the {who}" if who else itself


def _condition(clause: Clause, itself: str) -> str:
    word = CONDITIONS[clause.phrase]
    return (word.says or f"{_subject(clause.who, itself)} {word.phrase}").format(clause.value.text)


def _conditions(clauses: tuple[Clause, ...], itself: str = "the creature") -> str:
    when = " and ".join(_condition(clause, itself) for clause in clauses if not clause.negated)
    unless = " or ".join(_condition(clause, itself) for clause in clauses if clause.negated)
    return (f", if {when}" if when else "") + (f", unless {unless}" if unless else "")


def _modifier(part: ModifierPart) -> str:
    amount, target = part.amount, TARGETS[part.to].says
    if amount.edge:
        return f"{amount.text.capitalize()} on {target}{_conditions(part.when)}"
    notes = ", ".join(note for note in (part.kind, f"at most {part.most}" if part.most else "") if note)
    size = f"{'-' if amount.sign < 0 else '+'}{amount.text}"
    if amount.measure:
        measure = f"the {amount.text}" if amount.measure == ROUNDS_GONE else f"the creature's {amount.text}"
        size = f"A {'penalty' if amount.sign < 0 else 'bonus'} of {measure}"
    return f"{size}{f' ({notes})' if notes else ''} to {target}{_conditions(part.when)}"


def _critical(part: CriticalPart) -> str:
    hit = "A critical hit" + (f" on {part.threat} or more" if part.threat else "")
    hit += ", confirmed by a second roll," if part.confirm else ""
    text = f"{hit} {RECIPES[part.recipe].says}{_conditions(part.when, 'the attacker')}"
    if not part.when:
        return text
    other = "there is none" if part.otherwise == NO_CRITICAL else f"it {RECIPES[part.otherwise].says}"
    return f"{text}. Otherwise {other}"


def _effect(clause: Clause, who: str, rounds: int) -> str:
    word = EFFECTS[clause.phrase]
    verb, space, rest = word.phrase.partition(" ")
    text = (word.says or f"{_subject(who, 'it')} {verb}s{space}{rest}").format(clause.value.text)
    return text + (f" for {rounds} round{'s' * (rounds > 1)}" if rounds and verb == "become" else "")


def _test(test: Save, kind: str) -> str:
    return f"a DC {test.dc} {test.against.upper() if test.against in ABILITIES else test.against} {kind}"


def _trigger(part: TriggerPart) -> str:
    effects = " and ".join(_effect(clause, part.who, part.rounds) for clause in part.do)
    tests = " or ".join(_test(test, kind) for test, kind in ((part.save, "save"), (part.check, "check")) if test)
    text = f"{TRIGGERS[part.trigger].says}{_conditions(part.when)}: {effects}"
    if tests:
        text += f", {'if' if part.on_success else 'unless'} it passes {tests}"
    return text + (f". Once a {part.once}" if part.once else "")


def _base_stats(part: StatsPart) -> str:
    changes = " and ".join(clause.phrase.format(clause.value.text) for clause in part.change)
    return changes.capitalize() + _conditions(part.when)


def _sentence(part: Part) -> str:
    if isinstance(part, ModifierPart):
        return _modifier(part)
    if isinstance(part, CriticalPart):
        return _critical(part)
    return _trigger(part) if isinstance(part, TriggerPart) else _base_stats(part)


def in_words(written: Written) -> str:
    """What it does, whatever its author says of it."""
    return " ".join(f"{_sentence(part)}." for part in written.parts)


def summary_of(written: Written) -> str:
    return written.summary or in_words(written)
