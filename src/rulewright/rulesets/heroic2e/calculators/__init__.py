"""What `calc` offers under these rules."""

from rulewright.rulesets.calculators import Calculator
from rulewright.rulesets.heroic2e.calculators import advancement, checks, conversion, hazards, items, undead

CALCULATORS = (
    Calculator("heroic2e.advance.xp", "xp", advancement.experience),
    Calculator("heroic2e.check.strength", "deadlift", checks.deadlift),
    Calculator("heroic2e.check.challenge", "challenge", checks.challenge),
    Calculator("heroic2e.check.opposed", "opposed", checks.opposed),
    Calculator("heroic2e.skill.climbing", "climb", checks.climb),
    Calculator("heroic2e.skill.lore", "lore", checks.lore),
    Calculator("heroic2e.skill.natural-healing", "natural-healing", checks.natural_healing),
    Calculator("heroic2e.weapon.quality", "weapon-price", items.weapon_price),
    Calculator("heroic2e.hazard.falling", "fall", hazards.fall),
    Calculator("heroic2e.magic.potions", "potion", items.potion),
    Calculator("heroic2e.magic.item-value", "item-value", items.item_value),
    Calculator("heroic2e.base.turn-undead", "turn-undead", undead.turn_undead),
    Calculator("heroic2e.base.ranger-stealth", "ranger-stealth", checks.ranger_stealth),
    Calculator("heroic2e.base.convert", "convert", conversion.convert),
)
