"""Pausing in mid-command.

A command runs on a copy of the fight, with a tape of every die and decision. When a rule asks for something that is a
person's to give, the run stops. The answer goes on the tape, and the command runs again from the start.
"""

from __future__ import annotations

import random
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TypeVar, cast

from rulewright.engine.chance import HIT_POINTS, MODIFIER, WHIM, Chance, Purpose
from rulewright.engine.chooser import YES_NO, Chooser, Question
from rulewright.engine.command import Command
from rulewright.engine.creature import FOES, PARTY, Creature, Presence
from rulewright.engine.d20 import Roll
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.sheet import Power, Routine
from rulewright.errors import InputError
from rulewright.table import totals
from rulewright.table.fog import Fog
from rulewright.table.prompts import Answer, Prompt
from rulewright.tactics.automatic import Tactics

_T = TypeVar("_T")


@dataclass
class Seating:
    """Who answers for each creature, by index. This is no part of the fight, and undo leaves it alone."""

    automatic: set[int] = field(default_factory=set)
    """NOBODY, here and for the dice, stands for the foes that are yet to come."""
    real_dice: set[int] = field(default_factory=set)
    totals: set[int] = field(default_factory=set)
    """Those with real dice who call out totals."""
    policies: dict[tuple[int, str], str] = field(default_factory=dict)
    concealed: set[int] = field(default_factory=set)
    seen: set[int] = field(default_factory=set)
    """Those that have acted, or that the GM has revealed."""
    shown: list[int] = field(default_factory=list)
    """Those that the players' page has shown, in the order in which it first did."""
    fog: Fog = field(default_factory=Fog)

    def is_visible(self, creature: Creature) -> bool:
        if creature.presence is Presence.REMOVED or creature.index in self.concealed:
            return False
        if creature.own_side == PARTY:
            return True
        return creature.index in self.seen and not any(creature.has(name) for name in ("hidden", "invisible"))

    def keep_to(self, fight: Fight) -> None:
        """Forgets the newcomers whose coming has been undone."""
        gone = {index for index in (*self.shown, *self.seen) if index >= len(fight.creatures)}
        self.shown, self.seen = [index for index in self.shown if index not in gone], self.seen - gone

    def seat_newcomers(self, before: Fight, after: Fight) -> None:
        """A new foe is played, and rolls, as all the others do."""
        others = {each.index for each in before.side(FOES)}
        new = {each.index for each in after.side(FOES) if each.index >= len(before.creatures)}
        for seats in (self.automatic, self.real_dice, self.totals):
            if NOBODY in seats or (others and others <= seats):
                seats |= new

    def note_shown(self, fight: Fight) -> None:
        self.fog.look(fight)
        self.shown = list(dict.fromkeys([*self.shown, *(c.index for c in fight.creatures if self.is_visible(c))]))


class Pause(Exception):  # noqa: N818 (it is no error)
    def __init__(self, prompt: Prompt, key: object) -> None:
        self.prompt = prompt
        self.key = key


class Tape:
    def __init__(self) -> None:
        self.entries: list[tuple[object, object]] = []
        self.at = 0
        self.stored = 0
        """How many of the entries come from a file."""

    def recall(self, key: object, make: Callable[[], _T]) -> _T:
        """What was answered here before or, the first time, what `make` gives."""
        if self.at < min(self.stored, len(self.entries)) and self.entries[self.at][0] != key:
            # A rule has changed since the question was stored, so it goes on from here as it is now.
            del self.entries[self.at :]
            self.stored = self.at
        if self.at == len(self.entries):
            self.entries.append((key, make()))
        asked, answer = self.entries[self.at]
        if asked != key:
            raise RuntimeError(f"a rule asked for {key} where it had asked for {asked}: rules must hold no state")
        self.at += 1
        return cast(_T, answer)


class TableDice(Chance):
    """Scripted faces first; then real dice for those who roll their own, and random ones for the rest."""

    def __init__(self, seating: Seating, seed: int | None, script: Iterable[int]) -> None:
        self.seating = seating
        self.random = random.Random(seed)
        self.script = deque(script)
        self.tape = Tape()
        self.creatures: list[Creature] = []
        self.next_for = ""
        """What the damage or the healing that is about to be rolled is from."""
        self._last: tuple[int, ...] = ()

    def die(self, who: int, purpose: Purpose, sides: int) -> int:
        return self.total(who, purpose, 1, sides)

    def total(self, who: int, purpose: Purpose, count: int, sides: int) -> int:
        key = (who, purpose.label, count, sides)
        self._last = self.tape.recall(key, lambda: self._throw(key, who, purpose, count, sides))
        self.next_for = ""
        return sum(self._last)

    def faces(self) -> str:
        return ", ".join(map(str, self._last))

    def at_random(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self.random.randint(1, sides) for _ in range(count))

    def _throw(self, key: object, who: int, purpose: Purpose, count: int, sides: int) -> tuple[int, ...]:
        # A die that a spell adds to a roll is part of the total that is called.
        if not count or purpose in (WHIM, HIT_POINTS) or (purpose is MODIFIER and who in self.seating.totals):
            return self.at_random(count, sides)
        name = self.creatures[who].name if NOBODY < who < len(self.creatures) else "The GM"
        if not self.script and who in self.seating.real_dice:
            dice = f"{count if count > 1 else ''}d{sides}"
            what, self.next_for = self.next_for or purpose.label, ""
            raise Pause(Prompt(name, f"{what}: what does {dice} show?", count=count, sides=sides), key)
        scripted = tuple(self.script.popleft() for _ in range(min(count, len(self.script))))
        for face in scripted:
            if face > sides:
                raise InputError(f"dice: a d{sides} cannot show {face} ({name}, {purpose.label}). Check the order.")
        return scripted + self.at_random(count - len(scripted), sides)


class TableChooser(Chooser):
    def __init__(self, dice: TableDice) -> None:
        self.dice = dice
        self.tactics = Tactics()
        self.proposed: list[Command] = []
        """Since the command under way began."""
        self.advised: Callable[[Question], bool] = lambda question: True
        """Which questions take their advice just now, whoever they are for."""

    def choose(self, fight: Fight, question: Question) -> int:
        key = (question.who.index, question.topic.key, question.options)
        return self.dice.tape.recall(key, lambda: self._answer(key, question))

    def has_policies(self, creature: Creature) -> bool:
        return bool(creature.sheet.policies) or any(who == creature.index for who, _ in self.dice.seating.policies)

    def _answer(self, key: object, question: Question) -> int:
        who, topic, seating = question.who, question.topic, self.dice.seating
        policy = seating.policies.get((who.index, topic.key)) or who.sheet.policies.get(topic.key, "")
        wanted = policy == "ask" or (question.pressing and (not policy or question.options != YES_NO))
        if wanted and policy != "advised" and who.index not in seating.automatic and not self.advised(question):
            raise Pause(Prompt(who.name, topic.prompt, question.options, question.advice, topic=topic.key), key)
        return question.answer_under(policy)

    def _ask(self, prompt: Prompt) -> Answer:
        key = (prompt.who, prompt.text)

        def pause() -> Answer:
            raise Pause(prompt, key)

        return self.dice.tape.recall(key, pause)

    def call_roll(self, fight: Fight, roll: Roll) -> bool:
        if roll.roller.index not in self.dice.seating.totals or roll.under:
            return False
        totals.call(fight, roll, self._ask)
        return True

    def call_amount(self, who: int, what: str, count: int, sides: int, plus: int) -> int | None:
        if who not in self.dice.seating.totals:
            self.dice.next_for = what
            return None
        return totals.call_amount(self.dice.creatures[who].name, what, count, sides, plus, self._ask)

    def propose(self, fight: Fight, creature: Creature) -> Command:
        self.proposed.append(self.tactics.propose(fight, creature))
        return self.proposed[-1]

    def intent(self, fight: Fight, creature: Creature) -> Routine | Power | None:
        return self.tactics.intent(fight, creature)
