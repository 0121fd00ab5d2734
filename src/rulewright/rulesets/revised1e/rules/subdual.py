"""Damage that is not real: subdual and illusory."""

from __future__ import annotations

from typing import ClassVar, Final

from rulewright.engine.chance import Purpose
from rulewright.engine.chooser import Topic
from rulewright.engine.counters import Audience, Reset, declare
from rulewright.engine.creature import Creature, Presence, Status
from rulewright.engine.d20 import Strike
from rulewright.engine.effects import Effect
from rulewright.engine.fight import Fight
from rulewright.engine.harm import Harm
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Ends
from rulewright.rulesets.common.rules.dying import Mortal
from rulewright.rulesets.revised1e.rules import events
from rulewright.rulesets.revised1e.rules.declaring import Maneuver
from rulewright.rulesets.revised1e.rules.dying import ROUNDS_A_TURN, survives_shock

SUBDUAL: Final = declare("subdual points", Reset.NEVER, Audience.PLAYERS)
ILLUSORY: Final = "illusory"
ILLUSORY_DAMAGE: Final = declare("illusory damage", Reset.NEVER, Audience.PLAYERS)
BATTERED: Final = "_struck to subdue"
_HAS_ILLUSORY_DAMAGE: Final = "_deluded"
_FAINTED: Final = "fainted"
_SUBDUE: Final = Topic("subdue", "Strike to subdue this round?")
TOPICS: Final[tuple[Topic, ...]] = (_SUBDUE,)
_YIELDING: Final = Purpose("subdual")
_WAKING: Final = Purpose("turns to wake")


class Subduing(Maneuver):
    verb: ClassVar[str] = "subdue"
    name: ClassVar[str] = "subduing"
    topic: ClassVar[Topic | None] = _SUBDUE
    takes: ClassVar[str] = "melee"

    def advised(self, fight: Fight, creature: Creature, foe: Creature) -> bool:
        """Once it has begun, as a blow in earnest would undo it all."""
        return foe.has(BATTERED)

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        strike.add(-4, "to subdue")

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        fight.add_effect(strike.target, Effect(BATTERED))


class HasSubdualDamage(Rule):
    def before_wounds(self, fight: Fight, harm: Harm) -> None:
        target = harm.target
        if harm.strike is None:
            return
        if harm.strike.roller.has(Subduing.name):
            target.add(SUBDUAL, harm.amount // 2)
            harm.amount -= harm.amount // 2
            fight.emit(events.SUBDUAL_POINTS, target, target.get(SUBDUAL))
        else:
            fight.remove_effect(target, BATTERED)
            fight.emit(events.SUBDUAL_UNDONE)

    def end_of_round(self, fight: Fight, creature: Creature) -> None:
        chance = 100 * creature.get(SUBDUAL) // creature.max_hp
        if not chance or not creature.standing:
            return
        # One that cannot be subdued rolls too, and its roll is not shown, so that the players cannot tell.
        face = fight.chance.banded(creature.index, _YIELDING, 100, (chance + 1,))
        if face <= chance and "subdual" not in creature.sheet.unaffected and not creature.sheet.character:
            fight.leave(creature, Presence.YIELDED)
            fight.emit(events.SUBDUED, creature, chance)
        else:
            fight.emit(events.NOT_SUBDUED, creature, chance)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.set(SUBDUAL, 0)


def _faint_if_slain(fight: Fight, creature: Creature) -> None:
    if creature.status is not Status.UP or creature.get(ILLUSORY_DAMAGE) < creature.hp:
        return
    fight.emit(events.FAINTS, creature)
    if survives_shock(fight, creature, 0):
        turns = fight.chance.die(creature.index, _WAKING, 3)
        fight.rules.dying.knock_out(fight, creature)
        fight.add_effect(creature, Effect(_FAINTED, ends=Ends.ROUND_END, left=turns * ROUNDS_A_TURN))
        fight.emit(events.WILL_COME_ROUND, creature, turns)


class HasIllusoryDamage(Rule):
    def after_damage(self, fight: Fight, harm: Harm) -> None:
        _faint_if_slain(fight, harm.target)

    def after_rest(self, fight: Fight, creature: Creature, rest: Reset) -> None:
        fight.remove_effect(creature, _HAS_ILLUSORY_DAMAGE)

    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        creature.set(ILLUSORY_DAMAGE, 0)


class Fainted(Rule):
    def lifted(self, fight: Fight, creature: Creature, effect: Effect) -> None:
        fight.remove_effect(creature, _HAS_ILLUSORY_DAMAGE)
        dying = fight.rules.dying
        if creature.status is Status.STABLE and fight.rules.wounds.vitality(creature) > 0 and isinstance(dying, Mortal):
            dying.wake(fight, creature)


class Illusions(Rule):
    id: ClassVar[str] = "revised1e.death.illusory"
    summary: ClassVar[str] = "Illusory damage is counted apart. Enough to kill brings a faint, and system shock."

    def conditions(self) -> dict[str, Rule]:
        return {_HAS_ILLUSORY_DAMAGE: HasIllusoryDamage(), _FAINTED: Fainted()}

    def before_wounds(self, fight: Fight, harm: Harm) -> None:
        if ILLUSORY in harm.tags:
            target = harm.target
            target.add(ILLUSORY_DAMAGE, harm.amount)
            fight.add_effect(target, Effect(_HAS_ILLUSORY_DAMAGE))
            fight.emit(events.ILLUSORY_DAMAGE, target, harm.amount, target.get(ILLUSORY_DAMAGE))
            harm.amount = 0
            _faint_if_slain(fight, target)
