"""What `calc` offers under these rules."""

from rulewright.rulesets.calculators import Calculator
from rulewright.rulesets.revised1e.calculators import advancement, checks, movement, spells

CALCULATORS = (
    Calculator("revised1e.move.rate", "movement", movement.movement),
    Calculator("revised1e.move.pursuit", "pursuit", movement.pursuit),
    Calculator("revised1e.spell.recovery", "recovery", spells.recovery),
    Calculator("revised1e.spell.learn", "learn", spells.learn),
    Calculator("revised1e.spell.book", "book", spells.book),
    Calculator("revised1e.spell.research", "research", spells.research),
    Calculator("revised1e.prof.bribery", "bribery", checks.bribery),
    Calculator("revised1e.prof.spellcraft", "spellcraft", checks.spellcraft),
    Calculator("revised1e.monk.advancement", "advancement", advancement.advancement),
    Calculator("revised1e.misc.falling", "falling", movement.falling),
)
