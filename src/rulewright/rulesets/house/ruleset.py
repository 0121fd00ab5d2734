"""The house rules on offer. They are options for any edition, and no edition themselves."""

import tomllib
from pathlib import Path
from typing import Any

from rulewright.rulesets.house.rules.initiative import GroupInitiative, SideInitiative
from rulewright.rulesets.house.written.clauses import Lexicon
from rulewright.rulesets.house.written.reading import read_rule
from rulewright.rulesets.house.written.running import rule_for
from rulewright.rulesets.house.written.secrets import SecretDeathSaves
from rulewright.rulesets.ruleset import Ruleset

_FILE = Path(__file__).parent / "data" / "rules.toml"
TABLES: list[dict[str, Any]] = tomllib.loads(_FILE.read_text(encoding="utf-8"))["rule"]
_WRITTEN = [rule_for(read_rule(table, Lexicon())) for table in TABLES]

RULESET = Ruleset(
    name="house",
    title="House rules",
    rules=(),
    options=(*_WRITTEN, SideInitiative, GroupInitiative, SecretDeathSaves),
)
