"""Carries a fight at the table from one stop for a person to the next."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rulewright.engine import turns
from rulewright.engine.chance import Chance
from rulewright.engine.chooser import Chooser, Question
from rulewright.engine.creature import PARTY, Presence, Status
from rulewright.engine.effects import NOBODY
from rulewright.engine.events import FIGHT_BEGINS
from rulewright.engine.fight import Fight, Outcome
from rulewright.engine.log import Event
from rulewright.errors import InputError
from rulewright.table import events, summary
from rulewright.table.fog import Fog
from rulewright.table.operations import Operation, actors, do
from rulewright.table.prompts import Prompt
from rulewright.table.secrecy import known_to_players, met_by_the_party
from rulewright.table.summary import Accounts
from rulewright.table.tape import Pause, Seating, TableChooser, TableDice, Tape
from rulewright.wording import Entry, entries, note

MAX_ROUNDS_UNATTENDED = 200
MAX_UNDONE = 1000


@dataclass
class Run:
    """One change to the fight, which lands whole or not at all."""

    operation: Operation
    tape: Tape = field(default_factory=Tape)
    told: int = 0
    pause: Pause | None = None
    round: int = 0
    """The one that it had come to when it paused."""

    @property
    def is_step(self) -> bool:
        """It is the order of play moving on, so other commands may cut in while it waits."""
        return bool(self.operation[0] == "advance")


@dataclass
class Autoplay:
    """How far tactics and advice may carry the fight before it waits for a person."""

    turn: bool = False
    until_round: int = 0
    steps: bool = False
    """The questions between turns take their advice."""


class Driver:
    """`gather` makes the fight, from the table's dice, chooser and log."""

    def __init__(
        self,
        gather: Callable[[Chance, Chooser, list[Event]], Fight],
        seed: int | None = None,
        script: Iterable[int] = (),
    ) -> None:
        self.seating = Seating()
        self.dice = TableDice(self.seating, seed, script)
        self.log: list[Entry] = []
        self.waiting: Run | None = None
        self.autoplay = Autoplay()
        self.accounts: Accounts = {}
        self._past: deque[tuple[Fight, Accounts]] = deque(maxlen=MAX_UNDONE)
        self._undone: list[tuple[Fight, Accounts]] = []
        self._of_the_step: list[Entry] = []
        """What the step that waits has logged so far."""
        self._chooser = TableChooser(self.dice)
        events: list[Event] = []
        self.fight = gather(self.dice, self._chooser, events)
        self.log += entries(events, None, self.fight.rules.actions.rounds_a_minute)
        self._chooser.advised = self._takes_advice

    def open(self) -> None:
        """With no foes, the party begins in camp."""
        if all(creature.own_side == PARTY for creature in self.fight.creatures):
            self.fight.outcome = Outcome.CAMP
        elif self._attempt(Run(("begin",))):
            self.flow()

    @property
    def prompt(self) -> Prompt | None:
        return self.waiting.pause.prompt if self.waiting and self.waiting.pause else None

    @property
    def round(self) -> int:
        """A question may be about a round that begins only once it is answered."""
        return max(self.fight.round, self.waiting.round if self.waiting else 0)

    def say(self, *lines: str) -> None:
        """To the GM alone."""
        self.log += map(note, lines)

    def take_log(self) -> list[Entry]:
        log, self.log = self.log, []
        return log

    def start(self, operation: Operation, play_on: bool = False) -> None:
        """A command, which can be undone."""
        before, waiting = (self.fight, self.accounts), self.waiting
        try:
            done = self._attempt(Run(operation))
        except InputError:
            self.waiting = waiting
            raise
        self._past.append(before)
        self._undone.clear()
        if done:
            self.flow(play_on)

    def answer(self, answer: object) -> None:
        run = self.waiting
        if run is not None and run.pause is not None:
            run.tape.entries.append((run.pause.key, answer))
            self.resume()

    def resume(self) -> None:
        """Takes up what waits, for its question may need no person now."""
        if self.waiting is not None and self._attempt(self.waiting):
            self.flow()

    def _attempt(self, run: Run) -> bool:
        """Runs it on a copy of the fight, which is kept unless a question stops it."""
        fight = self.fight.copy()
        log = fight.log = []
        known, fogged = known_to_players(fight, self.seating), self.seating.fog.out_of_view(fight)
        run.tape.at = 0
        self._chooser.proposed = []
        self.dice.tape = run.tape
        self.dice.creatures = fight.creatures
        self.waiting = None
        try:
            do(fight, run.operation)
            _settle(fight, self.fight.outcome)
        except Pause as pause:
            run.pause, run.round = pause, fight.round
            self.waiting = run
        else:
            fogged = self._keep(fight, run.operation, log, fogged)
        self.seating.note_shown(self.fight)
        # Those who leave or hide in this run could be seen when it began.
        known |= known_to_players(self.fight, self.seating)
        for index in fogged - met_by_the_party(fight, log):
            known.pop(fight.creatures[index].id, None)
        lines = entries(log[run.told :], known, fight.rules.actions.rounds_a_minute)
        self.log += self._untold(run, lines) if run.is_step else lines
        if self.fight.outcome is Outcome.CAMP:
            self._of_the_step = []
        run.told = len(log)
        return self.waiting is None

    def _keep(self, fight: Fight, operation: Operation, log: list[Event], fogged: set[int]) -> set[int]:
        """Puts the changed fight in play. Of those `fogged` before, gives the ones that still are."""
        before, seating = self.fight, self.seating
        if fight.outcome is Outcome.CAMP and before.outcome is not Outcome.CAMP and self.accounts:
            self.say(*summary.lines(before, self.accounts))
        self.fight, self.accounts = fight, summary.carried_on(self.accounts, before, fight, log)
        if any(event.type in (FIGHT_BEGINS, events.GROUND_SET) for event in log):
            seating.fog = Fog()
        elif any(event.type is events.PAINTED for event in log):
            seating.fog.repaint(before, fight)
        newcomers = fight.creatures[len(before.creatures) :]
        seating.seat_newcomers(before, fight)
        seating.fog.look(fight)
        fogged = (fogged | {each.index for each in newcomers}) & seating.fog.out_of_view(fight)
        unnoticed = fogged - met_by_the_party(fight, log)
        seating.seen.update(set(actors(before, fight, operation, self._chooser.proposed)) - unnoticed)
        return fogged

    def _untold(self, step: Run, lines: list[Entry]) -> list[Entry]:
        """A step that a command has cut in on begins again, and what it has said once is not said twice."""
        earlier, repeated = self._of_the_step, 0
        while not step.told and repeated < min(len(lines), len(earlier)) and lines[repeated] == earlier[repeated]:
            repeated += 1
        self._of_the_step = [*(earlier if step.told else ()), *lines] if self.waiting else []
        return lines[repeated:]

    def _takes_advice(self, question: Question) -> bool:
        if self.fight.round < self.autoplay.until_round:
            return True
        if self.fight.active == NOBODY:
            return self.autoplay.steps
        return self.autoplay.turn and question.who.index == self.fight.active

    def flow(self, play_on: bool = False) -> None:
        """Moves the fight on until it needs a person. The dying keep it going, as does `play_on` if it was over."""
        autoplay, play_on = self.autoplay, play_on and self.fight.outcome is not Outcome.UNDECIDED
        last_round = max(autoplay.until_round, self.fight.round + MAX_ROUNDS_UNATTENDED)
        while self.fight.round < last_round and self.fight.outcome is not Outcome.CAMP:
            fight = self.fight
            if fight.outcome is not Outcome.UNDECIDED and not _anyone_dying(fight):
                if not (play_on and any(creature.able for creature in fight.creatures)) or autoplay.until_round:
                    return
                last_round = min(last_round, fight.round + 2)
            run = self._next_run(fight)
            if run is None:
                autoplay.steps = False
            if run is None or not self._attempt(run):
                return
            if fight.active != NOBODY and self.fight.active == NOBODY and autoplay.turn:
                autoplay.turn = autoplay.steps = False

    def _next_run(self, fight: Fight) -> Run | None:
        if fight.active == NOBODY:
            return Run(("advance",))
        if fight.active in self.seating.automatic or self.autoplay.turn or fight.round < self.autoplay.until_round:
            return Run(("tactics",))
        active = fight.creatures[fight.active]
        return None if active.standing or active.ready else Run(("end turn",))

    def undo(self) -> None:
        if not self._past:
            raise InputError("there is nothing to undo.")
        if self.waiting is None or self.waiting.is_step:
            self._undone.append((self.fight, self.accounts))
        self._restore(*self._past.pop(), "Undone")

    def redo(self) -> None:
        if not self._undone:
            raise InputError("there is nothing to redo.")
        self._past.append((self.fight, self.accounts))
        self._restore(*self._undone.pop(), "Redone")

    def _restore(self, fight: Fight, accounts: Accounts, word: str) -> None:
        self.fight, self.accounts, self.waiting, self.autoplay = fight, accounts, None, Autoplay()
        self._of_the_step = []
        self.seating.keep_to(fight)
        self.say(word)
        if fight.active == NOBODY:
            self.flow()


def _anyone_dying(fight: Fight) -> bool:
    return any(c.status is Status.DYING and c.presence is Presence.HERE for c in fight.creatures)


def _settle(fight: Fight, before: Outcome) -> None:
    """At the table a fight that was over can begin again: someone is healed, or more foes arrive."""
    if fight.outcome is Outcome.CAMP:
        return
    fight.outcome, fight.shifted = Outcome.UNDECIDED, True
    turns.settle(fight)
    if fight.outcome is not before and fight.outcome is not Outcome.UNDECIDED:
        fight.emit(events.FIGHT_DECIDED, fight.outcome.value)
