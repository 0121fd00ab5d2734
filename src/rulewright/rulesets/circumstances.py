"""What the GM adds to a check or a save in calling for it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rulewright.engine.d20 import Roll
from rulewright.engine.modifiers import TO_ROLL, TO_TARGET

_EDGES = {"advantage": 1, "adv": 1, "disadvantage": -1, "dis": -1, "disadv": -1}
_MODIFIER = re.compile(r"(dc)?([+-]\d{1,2})", re.A)


@dataclass(frozen=True)
class Circumstances:
    edges: tuple[int, ...] = ()
    modifiers: tuple[tuple[str, int, str], ...] = ()
    """Each with what it is added to, its value and its cause."""

    def applied_to(self, roll: Roll) -> Roll:
        for edge in self.edges:
            (roll.advantage if edge > 0 else roll.disadvantage)("the GM")
        for to, value, cause in self.modifiers:
            roll.add(value, cause, "circumstance", to)
        return roll


def take_circumstances(tokens: list[str]) -> tuple[list[str], Circumstances]:
    """The other words, and `with advantage +2 quiet dc-2 loud door`: the words after each number are its cause."""
    text = re.sub(r"\bdc ([+-])", r"dc\1", " ".join(tokens))
    tokens = re.sub(rf"\b(?:with|at) (?=(?:{'|'.join(_EDGES)})\b)", "", text).split()
    edges = tuple(_EDGES[token] for token in tokens[1:] if token in _EDGES)
    tokens = tokens[:1] + [token for token in tokens[1:] if token not in _EDGES]
    starts = [at for at, token in enumerate(tokens) if _MODIFIER.fullmatch(token)]
    modifiers, rest = [], tokens[: starts[0]] if starts else tokens
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(tokens)], strict=False), 1):
        # A number after the cause is the DC.
        cause, dc = re.split(r"(?:^| )(?:dc )?(?=\d+$)|$", " ".join(tokens[start + 1 : end]), maxsplit=1)
        amount, cause = tokens[start], cause.strip("()") or f"circumstance {number}"
        rest += dc.split()
        modifiers.append((TO_TARGET if amount.startswith("dc") else TO_ROLL, int(amount.removeprefix("dc")), cause))
    return rest, Circumstances(edges, tuple(modifiers))
