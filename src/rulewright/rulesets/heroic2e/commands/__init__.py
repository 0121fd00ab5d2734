"""The edition's own commands, as they are typed at the table."""

from rulewright.rulesets.heroic2e.commands import actions, camp, skills

ORDERS = (*actions.ORDERS, *skills.ORDERS)
RULINGS = (*actions.RULINGS, *skills.RULINGS, *camp.RULINGS)
