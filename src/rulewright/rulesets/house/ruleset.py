"""The house rules on offer. They are options for any edition, and no edition themselves."""

from rulewright.abilities.reading.library import Library
from rulewright.rulesets.data import data_of
from rulewright.rulesets.house.rules.initiative import GroupInitiative, SideInitiative
from rulewright.rulesets.house.secrets import SecretDeathSaves
from rulewright.rulesets.house.written import rule_for, written
from rulewright.rulesets.ruleset import Ruleset

_FILE = data_of("house", "rules")
TABLES = _FILE["rule"]
LIBRARY = Library.of(_FILE)

RULESET = Ruleset(
    name="house",
    title="House rules",
    rules=(),
    options=(
        *(rule_for(written(table, LIBRARY)) for table in TABLES),
        SideInitiative,
        GroupInitiative,
        SecretDeathSaves,
    ),
)
