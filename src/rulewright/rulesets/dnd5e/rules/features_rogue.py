"""The rogue."""

from __future__ import annotations

from typing import Final

from rulewright.abilities.circumstances import ally_beside
from rulewright.engine import basic_commands
from rulewright.engine.chooser import Topic
from rulewright.engine.command import Command
from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight
from rulewright.engine.rule import Rule
from rulewright.engine.sheet import Attack, Cost, Damage
from rulewright.rulesets.common.rules.advice import if_legal
from rulewright.rulesets.common.rules.events import APPLIES
from rulewright.rulesets.common.rules.traits import dice_after
from rulewright.rulesets.dnd5e.rules.combat_actions import Dash
from rulewright.rulesets.dnd5e.rules.features import is_weapon, mark_for_the_turn
from rulewright.rulesets.dnd5e.rules.monster_moves import NimbleEscape

SNEAK_ATTACK: Final = Topic("sneak-attack", "Add the sneak attack to this hit?")
_SNEAKED: Final = "_sneak attack used"


def _is_finesse_or_ranged(attack: Attack) -> bool:
    """A printed attack is taken on trust; one worked out from a weapon must be finesse or ranged."""
    ranged_weapon = attack.normal_range > 0 and "thrown" not in attack.tags
    return is_weapon(attack) and (not attack.ability or "finesse" in attack.tags or ranged_weapon)


class SneakAttack(Rule):
    """With no dice after its name, they go by level."""

    def __init__(self, words: list[str]) -> None:
        self.count, self.sides = dice_after(words, "sneak attack 2d6") if words else (0, 6)

    def on_hit(self, fight: Fight, strike: Strike) -> None:
        rogue = strike.roller
        if strike.edge < 0 or rogue.has(_SNEAKED) or not _is_finesse_or_ranged(strike.attack):
            return
        if (strike.edge > 0 or ally_beside(fight, strike)) and fight.offer(rogue, SNEAK_ATTACK, True, False):
            mark_for_the_turn(fight, rogue, _SNEAKED)
            count = self.count or (rogue.sheet.level + 1) // 2
            strike.add_damage(Damage(count, self.sides, 0, strike.attack.damage[0].kind, True))
            fight.emit(APPLIES, "sneak attack")


class CunningAction(NimbleEscape):
    def commands(self, fight: Fight, creature: Creature) -> list[Command]:
        dash: list[Command] = [Dash(creature.index, Cost.BONUS)]
        return dash + super().commands(fight, creature)

    def advise(self, fight: Fight, creature: Creature, planned: Command) -> Command | None:
        if isinstance(planned, basic_commands.Dash) and creature.bonus_actions > 0:
            return if_legal(fight, creature, Dash(creature.index, Cost.BONUS))
        return super().advise(fight, creature, planned)
