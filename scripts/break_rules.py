"""Breaks rules on purpose, one at a time in a scratch copy, and lists those that no test notices.

Each rule gets one change in its own class: a comparison turned, a number raised by one, or a sign flipped.
The same seed on the same source makes the same changes.
"""

import argparse
import ast
import compileall
import importlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from py_compile import PycInvalidationMode

from rulewright.engine.rule import Rule

ROOT = Path(__file__).parent.parent
RULESETS = Path("src/rulewright/rulesets")
TESTS = Path("tests/rulesets")
# Some rules are proven on a map, or through the bestiary.
OTHER_TESTS = ("tests/space", "tests/files/test_bestiary.py")
MAX_SECONDS = 600
# These guide tactics or order the hooks, and no rule text says what they should be.
NOT_RULES = {"advise", "chance_to_resist", "order"}
PAIRS = [(ast.Lt, ast.GtE), (ast.Gt, ast.LtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Add, ast.Sub)]
OPPOSITE = {one: other for pair in PAIRS for one, other in (pair, pair[::-1])}


@dataclass(frozen=True)
class Break:
    rule: str
    path: Path
    old: ast.expr | ast.stmt
    new: str

    def __str__(self) -> str:
        place = f"{self.path.relative_to(RULESETS).as_posix()}:{self.old.lineno}"
        return f"{place} {self.rule}: {ast.unparse(self.old)} -> {self.new}"

    def applied(self, source: bytes) -> bytes:
        lines = source.splitlines(keepends=True)
        start = len(b"".join(lines[: self.old.lineno - 1])) + self.old.col_offset
        end = len(b"".join(lines[: self.old.end_lineno - 1])) + self.old.end_col_offset
        return source[:start] + self.new.encode() + source[end:]


def changed(node: ast.AST) -> str | None:
    match node:
        case ast.Compare(left, [op], rest) if type(op) in OPPOSITE:
            return ast.unparse(ast.Compare(left, [OPPOSITE[type(op)]()], rest))
        case ast.BinOp(left, op, right) if type(op) in OPPOSITE and not isinstance(right, ast.List | ast.Tuple):
            return ast.unparse(ast.BinOp(left, OPPOSITE[type(op)](), right))
        case ast.AugAssign(target, op, value) if type(op) in OPPOSITE:
            return ast.unparse(ast.AugAssign(target, OPPOSITE[type(op)](), value))
        case ast.UnaryOp(ast.USub(), operand):
            return f"+({ast.unparse(operand)})"
        case ast.Constant(value) if type(value) is int:
            return str(value + 1)
    return None


def breakable(node: ast.AST) -> Iterator[ast.AST]:
    """Every node below this one, but for tactics and for f-strings, which only word the log."""
    for child in ast.iter_child_nodes(node):
        name = getattr(child, "name", "") or getattr(getattr(child, "target", None), "id", "")
        if name not in NOT_RULES and not isinstance(child, ast.JoinedStr):
            yield child
            yield from breakable(child)


def ways_to_break() -> Iterator[list[Break]]:
    """A list for each rule that has any."""
    for file in sorted((ROOT / RULESETS).glob("*/**/*.py")):
        path = file.relative_to(ROOT)
        module = importlib.import_module(".".join(path.with_suffix("").parts[1:]))
        for node in ast.parse(file.read_bytes()).body:
            if isinstance(node, ast.ClassDef) and issubclass(getattr(module, node.name), Rule):
                if ways := [Break(node.name, path, part, new) for part in breakable(node) if (new := changed(part))]:
                    yield ways


def fails(scratch: Path, *arguments: str) -> bool:
    command = [sys.executable, "-m", "pytest", "-x", "-q", *arguments]
    environment = {**os.environ, "PYTHONPATH": str(scratch / "src")}
    try:
        run = subprocess.run(
            command, cwd=scratch, env=environment, capture_output=True, timeout=MAX_SECONDS, check=False
        )
    except subprocess.TimeoutExpired:
        return True
    return run.returncode != 0


def is_caught(fault: Break, scratch: Path) -> bool:
    own = scratch / TESTS / fault.path.relative_to(RULESETS).parts[0]
    # What the rulesets share has no tests of its own.
    folders = (own if own.is_dir() else scratch / TESTS, *(scratch / other for other in OTHER_TESTS))
    tests = [test for folder in folders for test in sorted(folder.rglob("test_*.py"))]
    likeliest_first = [str(test) for test in sorted(tests, key=lambda test: fault.path.stem not in test.stem)]
    file = scratch / fault.path
    source = file.read_bytes()
    file.write_bytes(fault.applied(source))
    caught = fails(scratch, "--cache-clear", *likeliest_first)
    file.write_bytes(source)
    if caught and fails(scratch, "--last-failed", *likeliest_first):
        raise SystemExit(f"A test of {fault.path.parent} fails with no rule broken. Fix that first.")
    return caught


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rules", type=int, default=40, help="how many rules to draw")
    parser.add_argument("--only", nargs="+", metavar="CLASS", help="of those drawn, try only these")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    rules = list(ways_to_break())
    faults = [chance.choice(ways) for ways in chance.sample(rules, min(options.rules, len(rules)))]
    faults = [fault for fault in faults if not options.only or fault.rule in options.only]
    caught = 0
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder, "copy")
        shutil.copytree(ROOT, scratch, ignore=shutil.ignore_patterns(".*", "build", "__pycache__"))
        # By hash, as a change of the same length within the same second would pass for the cached file.
        compileall.compile_dir(scratch / "src", quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
        for fault in faults:
            noticed = is_caught(fault, scratch)
            caught += noticed
            print("caught  " if noticed else "SURVIVED", fault, flush=True)
    print(f"{caught} of {len(faults)} caught, drawn from {len(rules)} rules")
    return int(caught < len(faults))


if __name__ == "__main__":
    sys.exit(main())
