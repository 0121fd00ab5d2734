"""The conditions that need Python, and range. The others are in `data/abilities_conditions.toml`."""

from __future__ import annotations

from typing import ClassVar

from rulewright.engine.creature import Creature
from rulewright.engine.d20 import Strike
from rulewright.engine.fight import Fight
from rulewright.engine.ground import IN_DARKNESS
from rulewright.engine.rule import Rule
from rulewright.rulesets.common.rules.conditions import advantage, by_name, disadvantage
from rulewright.rulesets.dnd5e.rules import exhaustion, monster_conditions
from rulewright.rulesets.dnd5e.rules.charm_and_fear import CHARMED, FRIGHTENED, Charmed, Frightened
from rulewright.rulesets.dnd5e.rules.grappling import GRAPPLED, GRAPPLING, RESTRAINED, Grappled, Grappling, Restrained
from rulewright.rulesets.dnd5e.rules.sight import (
    BLINDED,
    DEAFENED,
    HIDDEN,
    INVISIBLE,
    Blinded,
    Darkness,
    Deafened,
    Hidden,
    Invisible,
    Veiled,
    attack_through_veils,
    is_in_a_veil,
    sees,
)
from rulewright.rulesets.dnd5e.rules.veils import HEAVILY_OBSCURED, MAGICAL_DARKNESS


class Conditions(Rule):
    id: ClassVar[str] = "dnd5e.conditions"
    summary: ClassVar[str] = "What blinded, prone, restrained, cover and the like do."

    def conditions(self) -> dict[str, Rule]:
        bound = (disadvantage("attack"), disadvantage("save", "dex"), advantage("attackers"))
        others = {**exhaustion.conditions(), **monster_conditions.conditions()}
        return others | by_name(
            Blinded(BLINDED),
            Charmed(CHARMED),
            Deafened(DEAFENED),
            Frightened(FRIGHTENED),
            Grappled(GRAPPLED, slowness=0),
            Grappling(GRAPPLING),
            Invisible(INVISIBLE),
            Hidden(HIDDEN, advantage("attack"), disadvantage("attackers")),
            Restrained(RESTRAINED, *bound, slowness=0),
            Darkness(IN_DARKNESS),
            Veiled(HEAVILY_OBSCURED),
            Veiled(MAGICAL_DARKNESS),
        )


def _watched_closely(fight: Fight, shooter: Creature) -> bool:
    for foe in fight.creatures:
        if foe.side != shooter.side and foe.able and fight.space.distance(foe, shooter) <= 5:
            if sees(fight, foe, shooter):
                return True
    return False


class Range(Rule):
    id: ClassVar[str] = "dnd5e.base.range"
    summary: ClassVar[str] = "A ranged attack has disadvantage beyond normal range, or with a foe beside the attacker."

    def before_attack(self, fight: Fight, strike: Strike) -> None:
        if strike.melee:
            return
        if fight.space.distance(strike.roller, strike.target) > strike.attack.normal_range:
            strike.disadvantage("long range")
        if fight.space.hemmed_in(fight, strike.roller) and _watched_closely(fight, strike.roller):
            strike.disadvantage("foe within 5 ft")
        # A veil that one of them stands in acts as that one's condition.
        if fight.watched and not (fight.space.engaged or is_in_a_veil(strike.roller) or is_in_a_veil(strike.target)):
            attack_through_veils(fight, strike, "no line of sight")
