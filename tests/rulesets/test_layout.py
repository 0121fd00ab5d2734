"""Every edition has the same parts under the same names."""

import pytest

from rulewright.engine.slots import Slot
from rulewright.rulesets import catalog
from support import EDITIONS, ROOT

PARTS = {"ruleset.py", "statblock.py", "rules", "characters", "commands", "calculators", "data"}


@pytest.mark.parametrize("rules", EDITIONS)
def test_an_edition_has_just_these_parts(rules):
    assert {path.name for path in (ROOT / "src/rulewright/rulesets" / rules).glob("[!_]*")} == PARTS


@pytest.mark.parametrize("rules", EDITIONS)
def test_the_rule_for_a_slot_is_in_the_file_of_that_name(rules):
    for rule in catalog.ruleset(rules).rules:
        if issubclass(rule, Slot) and rule is not catalog.rules()["common.casting"]:
            assert rule.__module__.endswith(f".rules.{rule.slot}"), rule.id
