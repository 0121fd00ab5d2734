"""Raising the dead."""

from __future__ import annotations

from typing import Annotated

from rulewright.engine.creature import Creature, Status
from rulewright.engine.fight import Fight
from rulewright.errors import InputError, suggest
from rulewright.rulesets.commands import Suggest, gm_command
from rulewright.rulesets.revised1e.rules import energy_drain


def _dead(fight: Fight, actor: Creature | None = None) -> dict[str, Creature]:
    """The dead have left play once the party makes camp, so no `Creature` argument finds them."""
    return {
        c.name.lower().replace(" ", ""): c for c in fight.creatures if c.status is Status.DEAD and c.sheet.character
    }


@gm_command("raise")
def raise_(fight: Fight, name: Annotated[str, Suggest(_dead)]) -> None:
    """Raise a dead character, if it survives the roll. A failure is final."""
    dead, typed = _dead(fight), name.replace(" ", "")
    found = [dead[typed]] if typed in dead else [c for key, c in dead.items() if key.startswith(typed)]
    if len(found) != 1:
        raise InputError(
            f"no one dead character is called '{typed}'. {suggest(typed, dead) if dead else 'None is dead.'}"
        )
    energy_drain.raise_dead(fight, found[0])
