"""Conditions, spells in force, and whatever else a rule has to remember about a creature."""

from __future__ import annotations

from typing import Any, Final

from mypy_extensions import mypyc_attr

from rulewright.engine.sheet import Bonus, Ends, Save

NOBODY: Final = -1

# The conditions that the engine itself has to name. What they do is each ruleset's affair.
CONCENTRATING: Final = "concentrating"
PRONE: Final = "prone"
SURPRISED: Final = "surprised"
UNCONSCIOUS: Final = "unconscious"


Figure = tuple[str, int, int, int]
"""A name, with so many dice of so many sides and a flat number."""


def is_bookkeeping(name: str) -> bool:
    """An effect whose name begins with _ is never shown, and is cleared when the fight is over."""
    return name.startswith("_")


@mypyc_attr(acyclic=True)
class Effect:
    """Never changed once it is on a creature, so that copies of a fight can share it.

    `value`, `numbers` and `figures` are fixed when it is imposed, and only its own rule reads them. It ends when `ends`
    has come round `left` times on the turns of the creature `clock`, when its bearer makes `save` at the end of a turn,
    or with its `parent`: the name of an effect on its source, or of one that the same source put on its bearer.
    """

    def __init__(
        self,
        name: str,
        source: int = NOBODY,
        value: int = 0,
        ends: Ends = Ends.NEVER,
        clock: int = NOBODY,
        left: int = 1,
        save: Save | None = None,
        bonuses: tuple[Bonus, ...] = (),
        parent: str = "",
        magical: bool = False,
        secret: bool = False,
        numbers: tuple[int, ...] = (),
        figures: tuple[Figure, ...] = (),
        until_hurt: bool = False,
    ) -> None:
        self.name = name
        self.source = source
        self.value = value
        self.ends = ends
        self.clock = clock
        self.left = left
        self.save = save
        self.bonuses = bonuses
        self.parent = parent
        self.magical = magical
        self.secret = secret
        self.numbers = numbers
        self.figures = figures
        self.until_hurt = until_hurt

    def ticked(self, rounds: int = 1) -> Effect:
        return Effect(
            self.name,
            self.source,
            self.value,
            self.ends,
            self.clock,
            self.left - rounds,
            self.save,
            self.bonuses,
            self.parent,
            self.magical,
            self.secret,
            self.numbers,
            self.figures,
            self.until_hurt,
        )

    def key(self) -> tuple[object, ...]:
        return (
            self.name,
            self.source,
            self.value,
            self.ends,
            self.clock,
            self.left,
            self.save,
            self.bonuses,
            self.parent,
            self.magical,
            self.numbers,
            self.figures,
            self.until_hurt,
        )

    def saved(self) -> dict[str, Any]:
        save = self.save
        return {
            "name": self.name,
            "source": self.source,
            "value": self.value,
            "ends": self.ends.value,
            "clock": self.clock,
            "left": self.left,
            "save": None if save is None else [save.against, save.dc, save.half],
            "bonuses": [[b.to, b.value, b.sides, b.edge, b.kind, b.only, b.source] for b in self.bonuses],
            "parent": self.parent,
            "magical": self.magical,
            "secret": self.secret,
            "numbers": list(self.numbers),
            "figures": [list(figure) for figure in self.figures],
            "until_hurt": self.until_hurt,
        }


def load_effect(saved: dict[str, Any]) -> Effect:
    return Effect(
        saved["name"],
        saved["source"],
        saved["value"],
        Ends(saved["ends"]),
        saved["clock"],
        saved["left"],
        Save(*saved["save"]) if saved["save"] else None,
        tuple(Bonus(*bonus) for bonus in saved["bonuses"]),
        saved["parent"],
        saved["magical"],
        saved["secret"],
        tuple(saved["numbers"]),
        tuple([(name, count, sides, plus) for name, count, sides, plus in saved["figures"]]),
        saved["until_hurt"],
    )
