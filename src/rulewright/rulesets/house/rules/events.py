"""What can happen under these rules, and how the log words it."""

from typing import Final

from rulewright.engine.log import EventType

SIDE_INITIATIVE_ROLLED: Final = EventType[bool, int]("{party:The party|The foes}, initiative: d20 {face}")
