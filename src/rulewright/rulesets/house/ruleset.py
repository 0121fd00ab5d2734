"""The house rules on offer. They are options for any edition, and no edition themselves."""

from rulewright.abilities.reading.library import Library
from rulewright.rulesets.data import data_of
from rulewright.rulesets.house.rules.initiative import GroupInitiative, SideInitiative
from rulewright.rulesets.house.secrets import SecretDeathSaves
from rulewright.rulesets.ruleset import Ruleset
from rulewright.rulesets.written_rules import rules_of

_FILE = data_of("house", "rules")
TABLES = _FILE["rule"]
LIBRARY = Library.of(_FILE)

RULESET = Ruleset(
    name="house",
    title="House rules",
    rules=(),
    options=(
        *rules_of("house"),
        SideInitiative,
        GroupInitiative,
        SecretDeathSaves,
    ),
)
