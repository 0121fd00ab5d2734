"""What is typed at the table under these rules."""

from rulewright.rulesets.dnd35.commands import actions, afflictions, checks, experience, summoning, xp_costs

ORDERS = actions.ORDERS
RULINGS = (*checks.RULINGS, *afflictions.RULINGS, *experience.RULINGS, *xp_costs.RULINGS, *summoning.RULINGS)
