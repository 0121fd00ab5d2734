"""What `calc` offers under these rules."""

from rulewright.rulesets.calculators import Calculator
from rulewright.rulesets.shadowdark.calculators import advancement, characters, hazards, monsters

CALCULATORS = (
    Calculator("shadowdark.base.stats", "stats", characters.stats),
    Calculator("shadowdark.base.modifier", "modifier", characters.modifier),
    Calculator("shadowdark.base.falling", "falling", hazards.falling),
    Calculator("shadowdark.base.d6-decider", "decider", hazards.decider),
    Calculator("shadowdark.base.armor-class", "armor-class", characters.armor_class),
    Calculator("shadowdark.base.gear-slots", "gear-slots", characters.gear_slots),
    Calculator("shadowdark.base.hit-points", "hit-points", advancement.hit_points),
    Calculator("shadowdark.base.xp", "xp", advancement.xp),
    Calculator("shadowdark.base.talent-roll", "talent", advancement.talent),
    Calculator("shadowdark.base.class.spells-known", "spells-known", advancement.spells_known),
    Calculator("shadowdark.base.monster.stat-line", "stat-line", monsters.read_stat_line),
    Calculator("shadowdark.base.encounter-balance", "balance", monsters.encounter_balance),
)
