"""The calculators, by the rule that each works out."""

from rulewright.rulesets.calculators import Calculator
from rulewright.rulesets.dnd5e.calculators import characters, checks, damage, experience

CALCULATORS = (
    Calculator("dnd5e.base.spell-dc", "spell-dc", characters.spell_dc),
    Calculator("dnd5e.base.armor-class", "armor-class", characters.armor_class),
    Calculator("dnd5e.base.hit-points", "hit-points", characters.hit_points),
    Calculator("dnd5e.ability.modifier", "modifier", checks.modifier),
    Calculator("dnd5e.proficiency.bonus", "proficiency", checks.proficiency),
    Calculator("dnd5e.damage.distribution", "distribution", damage.distribution),
    Calculator("dnd5e.base.falling", "falling", damage.falling),
    Calculator("dnd5e.base.passive", "passive", checks.passive),
    Calculator("dnd5e.base.xp", "xp", experience.award),
    Calculator("dnd5e.base.encounter-budget", "budget", experience.budget),
    Calculator("dnd5e.base.encounter-thresholds", "thresholds", experience.thresholds),
)
