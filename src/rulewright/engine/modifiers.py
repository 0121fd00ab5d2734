"""What is added to a roll, each with the rule that gave it."""

from typing import Final

from mypy_extensions import mypyc_attr

TO_ROLL: Final = "roll"
TO_TARGET: Final = "target"
"""The AC or the DC."""
TO_DAMAGE: Final = "damage"
TO_CONFIRM: Final = "confirm"
BONUS_TYPES: Final = (
    *("alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement", "inherent", "insight"),
    *("luck", "morale", "natural armor", "profane", "racial", "resistance", "sacred", "shield", "size"),
)


@mypyc_attr(acyclic=True, free_list_len=1)
class Modifier:
    """One term of a roll's breakdown. `edge` is 1 for advantage and -1 for disadvantage."""

    def __init__(self, to: str, value: int, source: str, kind: str, edge: int) -> None:
        self.to = to
        self.value = value
        self.source = source
        self.kind = kind
        self.edge = edge
        self.counted = True
