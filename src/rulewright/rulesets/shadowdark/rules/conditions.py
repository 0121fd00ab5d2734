"""The ground, and the conditions that spells, monsters and the GM have use for. The game has no fixed list."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import DAMAGE
from rulewright.engine.creature import Creature
from rulewright.engine.effects import NOBODY
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.rulesets.common.rules.conditions import Condition, by_name
from rulewright.rulesets.shadowdark.rules import events
from rulewright.rulesets.shadowdark.rules.checks import roll_twin

ASLEEP: Final = "asleep"
HELD: Final = "held"
HIDDEN: Final = "hidden"
TURNED: Final = "turned"
_BETTER_DAMAGE: Final = "damage advantage"
_WORSE_DAMAGE: Final = "damage disadvantage"


class Held(Condition):
    binds_to_source = True

    def start_of_turn(self, fight: Fight, creature: Creature) -> None:
        for hold in creature.effects_named(self.name):
            holder = creature if hold.source == NOBODY or hold.magical else fight.creatures[hold.source]
            if holder.side != creature.side and not holder.standing:
                fight.lift(creature, hold)
                fight.emit(events.GETS_FREE, creature, holder)


def damage_edge(creature: Creature) -> int:
    return int(creature.has(_BETTER_DAMAGE)) - int(creature.has(_WORSE_DAMAGE))


class DamageEdge(Condition):
    order: ClassVar[int] = -1

    def wants_damage_dice(self, fight: Fight, roller: Creature) -> bool:
        return damage_edge(roller) != 0

    def on_damage_dice(self, fight: Fight, roller: Creature, sides: int, faces: list[int], extra: bool) -> None:
        edge = damage_edge(roller)
        for at in range(len(faces) if edge else 0):
            faces[at] = roll_twin(fight, roller.index, DAMAGE, sides, edge, faces[at])


class Conditions(Rule):
    id: ClassVar[str] = "shadowdark.conditions"
    summary: ClassVar[str] = "Cover gives attackers disadvantage, and hampering ground halves movement."

    def conditions(self) -> dict[str, Rule]:
        return by_name(
            Held(HELD, slowness=0),
            DamageEdge(_BETTER_DAMAGE),
            DamageEdge(_WORSE_DAMAGE),
        )
