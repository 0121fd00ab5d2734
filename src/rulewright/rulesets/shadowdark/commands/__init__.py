"""What is typed at the table, beyond the commands that every ruleset has."""

from rulewright.rulesets.shadowdark.commands import crawling, gm, magic, movement

ORDERS = (*movement.ORDERS, *crawling.ORDERS)
RULINGS = (*crawling.RULINGS, *magic.RULINGS, *gm.RULINGS)
