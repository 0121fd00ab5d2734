"""The conditions that both AD&D systems have."""

from __future__ import annotations

from rulewright.engine.effects import PRONE, SURPRISED, UNCONSCIOUS
from rulewright.engine.ground import DIFFICULT_TERRAIN
from rulewright.engine.rule import Rule
from rulewright.rulesets.adnd.rules.spells import spell_conditions
from rulewright.rulesets.common.rules.conditions import Condition, by_name, plus


def adnd_conditions() -> dict[str, Rule]:
    return spell_conditions() | by_name(
        Condition(PRONE, plus(4, "attackers", "melee"), slowness=2),
        Condition("stunned", plus(4, "attackers"), incapacitates=True),
        Condition("off balance", plus(2, "attackers")),
        Condition("invisible", plus(-4, "attackers")),
        Condition("blinded", plus(-4, "attack")),
        Condition(DIFFICULT_TERRAIN, slowness=2),
        Condition("entangled", slowness=0),
        *[
            Condition(name, plus(2, "attackers"), incapacitates=True, off_guard=True)
            for name in ("nauseated", "webbed")
        ],
        *[Condition(name, incapacitates=True, exposed=True) for name in (UNCONSCIOUS, "held", "paralyzed")],
    )


def adnd_surprise() -> dict[str, Rule]:
    return by_name(Condition(SURPRISED, plus(1, "attackers"), incapacitates=True, off_guard=True))
