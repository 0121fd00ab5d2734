"""Lists the rules that the tests prove: each id of a `rule` mark, with its tests. Words narrow the list."""

import sys
from collections import defaultdict

import pytest


class Marks:
    def __init__(self) -> None:
        self.tests: dict[str, set[str]] = defaultdict(set)

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        for item in items:
            for rule in (rule for mark in item.iter_markers("rule") for rule in mark.args):
                self.tests[rule].add(item.nodeid.partition("[")[0])


if __name__ == "__main__":
    marks = Marks()
    status = pytest.main(["--collect-only", "-p", "no:terminal"], plugins=[marks])
    rules = sorted(rule for rule in marks.tests if all(word in rule for word in sys.argv[1:]))
    for rule in rules:
        print(rule, *sorted(marks.tests[rule]), sep="\n    ")
    print(f"{len(rules)} rules are proven")
    sys.exit(status)
