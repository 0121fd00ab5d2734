"""Tells what a typed line is: an aside, an answer, a ruling or a creature's command."""

from __future__ import annotations

from rulewright.engine.effects import NOBODY
from rulewright.errors import InputError, suggest
from rulewright.table.commands import actions
from rulewright.table.commands.controls import ASIDES, indices
from rulewright.table.commands.gm import rulings_for
from rulewright.table.driver import MOST_ROUNDS_UNATTENDED, Driver, Leave
from rulewright.table.names import begins_with_name, take_creature
from rulewright.table.prompts import Prompt
from rulewright.text import without_thousands_commas

_KEEPS_CAPITALS = ("call", "new", "rename")


def tokens_of(line: str) -> list[str]:
    return without_thousands_commas(line).lower().replace(",", " ").split()


class Listener:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver

    def obey(self, line: str) -> None:
        tokens, prompt = tokens_of(line), self._driver.prompt
        word = tokens[0] if tokens else ""
        answers = prompt is not None and line.lower() in ("roll", *map(str.lower, prompt.options))
        if word in ASIDES and not answers:
            ASIDES[word](self._driver, line.split()[1:] if word == "roll" else tokens[1:])
        elif prompt is None or not self._answer(prompt, line.lower(), tokens):
            self._command(line, tokens)

    def _answer(self, prompt: Prompt, line: str, tokens: list[str]) -> bool:
        """Whether the line is dealt with. If not, it is a command, and the way is clear for it."""
        driver = self._driver
        between_turns = driver.waiting is not None and driver.waiting.is_step
        word = tokens[0] if tokens else ""
        answer = None if word in ("auto", "next") and line not in prompt.options else prompt.read(line)
        if not prompt.options and line in ("", "roll", "auto"):
            answer = driver.dice.at_random(prompt.count, prompt.sides)
        elif line == "auto" and not between_turns:
            answer = prompt.advice
        if answer is not None:
            driver.answer(answer)
            return True
        if prompt.options and begins_with_name(driver.fight, tokens):
            named, rest = take_creature(driver.fight, tokens)
            if named.name in prompt.options:
                driver.answer(prompt.options.index(named.name))
                return not rest
        if between_turns and (prompt.options or word in rulings_for(driver.fight)):
            return False
        mend = "'auto' leaves it to the program, 'undo' goes back"
        raise InputError(f"a question is waiting. Answer {prompt.choices()}; {mend}.")

    def _command(self, line: str, tokens: list[str]) -> None:
        driver = self._driver
        forced = tokens[:1] == ["force"]
        tokens = tokens[forced:]
        if not tokens or tokens[0].startswith("#"):
            return
        word, rest = tokens[0], tokens[1:]
        driver.leave = Leave()
        if word == "auto":
            self._auto(rest)
        elif word in ("next", "end") and (not rest or word == "next" or rest == ["turn"]):
            driver.leave.steps = driver.waiting is not None
            driver.start(("end turn",), play_on=True)
        elif word in rulings_for(driver.fight):
            # A ruling's text, a new name and a file's name keep their capitals, and a list of creatures its commas.
            if word in _KEEPS_CAPITALS or ".toml" in line:
                rest = line.split()[forced + 1 :]
            elif word in ("add", "fight"):
                rest = line.lower().split()[forced + 1 :]
            driver.start(("ruling", word, rest))
        else:
            self._order(tokens, forced)

    def _order(self, tokens: list[str], forced: bool) -> None:
        driver = self._driver
        fight, named = driver.fight, None
        verbs = actions.verbs_for(fight, None if fight.active == NOBODY else fight.creatures[fight.active])
        if tokens[0] not in verbs:
            if not begins_with_name(fight, tokens):
                known = [*verbs, *rulings_for(fight), *ASIDES, "next", "auto", "force"]
                known += [creature.name.lower().replace(" ", "") for creature in fight.creatures]
                raise InputError(f"'{tokens[0]}' is no command or creature. {suggest(tokens[0], known, 'Type help.')}")
            named, tokens = take_creature(fight, tokens)
            if not tokens:
                raise InputError(f"what does {named.name} do? Add a command, such as 'attack'.")
        if driver.waiting is not None:
            driver.leave.steps = True
            driver.flow()
        actor = driver.fight.active if named is None else named.index
        if actor == NOBODY:
            raise InputError("it is nobody's turn. Put a creature's name first, or go on with 'next'.")
        driver.start(("order", actor, tokens, forced))

    def _auto(self, tokens: list[str]) -> None:
        driver = self._driver
        if not tokens or tokens == ["turn"]:
            driver.leave = Leave(turn=True, steps=True)
        elif tokens in (["round"], ["fight"]):
            rounds = 1 if tokens == ["round"] else MOST_ROUNDS_UNATTENDED
            driver.leave = Leave(until_round=max(1, driver.fight.round) + rounds)
        else:
            driver.seating.automatic.update(indices(driver, tokens))
        driver.start(("nothing",), play_on=True)
