"""What can happen under these rules, and how the log words it."""

from typing import Final

from rulewright.engine.creature import Creature
from rulewright.engine.log import EventType
from rulewright.engine.sheet import Damage

DAMAGE_MULTIPLIED: Final = EventType[int, int]("  times {times} = {total}")
DAMAGE_TAKEN_CHANGED: Final = EventType[int, str]("  to damage taken: {change:+} {rule}")
EXTRA_DAMAGE: Final = EventType[Damage, str]("  to damage: +{dice} {rule}")
GAINS_ACTION: Final = EventType[Creature]("{actor} gains an action")
HEALING_CHANGED: Final = EventType[int, str]("  to healing: {change:+} {rule}")
KEPT_UP: Final = EventType[Creature]("{actor} stays up")
LOSES_TURN: Final = EventType[Creature]("{actor} loses the rest of the turn")
RULE_ACTS: Final = EventType[Creature, str]("House rule for {actor}: {rule}")
RULE_APPLIES: Final = EventType[str]("  by the house rule: {rule}")
SIDE_INITIATIVE_ROLLED: Final = EventType[bool, int]("{party:The party|The foes}, initiative: d20 {face}")
THREAT_ROLLED: Final = EventType[int, int, bool](
    "  a threat: d20 {face} {bonus:+}: {confirmed:confirmed|not confirmed}"
)
