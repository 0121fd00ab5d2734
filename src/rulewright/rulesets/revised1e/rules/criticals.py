"""Critical hits."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import Purpose
from rulewright.engine.creature import takes_criticals
from rulewright.engine.d20 import Strike
from rulewright.engine.damage import roll_damage
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Damage
from rulewright.engine.slots import Criticals
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.actions import ACTS_LAST, ActsLast
from rulewright.rulesets.revised1e.rules.parry import PARRY

MAX_CHAIN: Final = 7
"""Of confirming rolls. An eighth would be needed less than once in 25 billion attacks."""


_CONFIRMATION: Final = Purpose("roll to confirm")


def _severity(fight: Fight, strike: Strike, natural: int, parry: int = 0) -> int:
    """Rolls the bare die for as long as it shows `natural` again, and counts the rolls that confirm it."""
    ac = strike.target.sheet.touch_ac if strike.attack.touch else strike.target.sheet.ac
    needed = max(2, min(20, ac - strike.attack.bonus + strike.attack.adjustment + parry))
    severity = 0
    while severity < MAX_CHAIN:
        face = fight.chance.banded(strike.roller.index, _CONFIRMATION, 20, (2, needed, 20))
        fight.emit(events.CONFIRMATION_ROLLED, face, needed)
        if (face >= needed) != (natural == 20):
            break
        severity += 1
        if face != natural:
            break
    return severity


class CumulativeCriticals(Criticals):
    id: ClassVar[str] = "revised1e.criticals"
    summary: ClassVar[str] = "A 20 or a 1 is confirmed by a bare roll, and piles up: more damage dice, or acting last."

    def conditions(self) -> dict[str, Rule]:
        return {ACTS_LAST: ActsLast()}

    def judge(self, fight: Fight, strike: Strike) -> None:
        if strike.natural == 20:
            # A parry comes off the confirming roll instead.
            parry = -sum([each.value for each in strike.modifiers or [] if each.source == PARRY and each.counted])
            strike.bonus += parry
            if strike.passes(19) and takes_criticals(strike.target):
                strike.critical = _severity(fight, strike, 20, parry)
        elif strike.natural == 1 and not strike.success:
            rounds = _severity(fight, strike, 1)
            if rounds:
                fight.add_effect(strike.roller, Effect(ACTS_LAST, value=rounds))
                fight.emit(events.FUMBLES_AND_ACTS_LAST, strike.roller, rounds)

    def damage(self, fight: Fight, strike: Strike, damage: Damage) -> int:
        return roll_damage(fight, strike.roller, damage, strike.critical + 1)
