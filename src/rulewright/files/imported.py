"""Where imported creatures are kept: one SQLite file, apart from the files that the user writes, and its backups."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from rulewright.errors import InputError

VERSION = 1
KEEP_NEWEST = 20
KEEP_DAYS = 14
KEEP_MONTHS = 12
"""Besides the newest, the last backup is kept of so many days and months in which there was a change."""
_RESTORE = "'rulewright bestiary restore' lists its backups."
_TABLE = """CREATE TABLE creatures (
    ruleset TEXT NOT NULL, key TEXT NOT NULL, source TEXT NOT NULL, keys TEXT NOT NULL, PRIMARY KEY (ruleset, key)
)"""

Row = tuple[str, str, str, str]
"""The ruleset, the key, the source, and the keys as JSON."""


class Shelf:
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        self.connection = connection
        self.version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if self.version > VERSION:
            raise InputError(f"{path}: a later Rulewright wrote this. Upgrade, to use its creatures.")

    def creatures(self, ruleset: str) -> dict[str, tuple[str, dict[str, Any]]]:
        """Each one's source and keys."""
        query = "SELECT key, source, keys FROM creatures WHERE ruleset = ?"
        rows = self.connection.execute(query, (ruleset,)) if self.version else []
        return {key: (source, json.loads(keys)) for key, source, keys in rows}

    def rows(self) -> list[Row]:
        return self.connection.execute("SELECT * FROM creatures ORDER BY ruleset, key").fetchall()

    def put(self, ruleset: str, key: str, source: str, keys: dict[str, Any]) -> None:
        row = (ruleset, key, source, json.dumps(keys, default=str))
        self.connection.execute("INSERT OR REPLACE INTO creatures VALUES (?, ?, ?, ?)", row)

    def remove(self, ruleset: str, key: str) -> None:
        self.connection.execute("DELETE FROM creatures WHERE ruleset = ? AND key = ?", (ruleset, key))


def _connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=30, isolation_level=None))


def read(path: Path, ruleset: str) -> dict[str, tuple[str, dict[str, Any]]]:
    with _reading(path) as shelf:
        return shelf.creatures(ruleset)


def rows(path: Path) -> list[Row]:
    if not path.is_file():
        return []
    with _reading(path) as shelf:
        return shelf.rows() if shelf.version else []


@contextmanager
def _reading(path: Path) -> Iterator[Shelf]:
    try:
        with _connect(path) as connection:
            yield Shelf(connection, path)
    except (sqlite3.Error, json.JSONDecodeError) as error:
        raise InputError(f"{path}: it cannot be read ({error}). {_RESTORE}") from None


def backups(path: Path) -> list[Path]:
    """The newest first. Each is named for its date and time."""
    return sorted(path.with_name(f"{path.name}.backups").glob("????-??-??_*.json"), reverse=True)


def read_backup(backup: Path) -> list[Row]:
    """A damaged one holds nothing."""
    try:
        return [(ruleset, key, source, keys) for ruleset, key, source, keys in json.loads(backup.read_bytes())]
    except (OSError, ValueError, TypeError):
        return []


def _back_up(path: Path, rows: list[Row]) -> None:
    if not rows or any(read_backup(last) == rows for last in backups(path)[:1]):
        return
    backup = path.with_name(f"{path.name}.backups") / f"{datetime.now():%Y-%m-%d_%H-%M-%S-%f}.json"
    backup.parent.mkdir(exist_ok=True)
    with backup.open("w", encoding="utf-8") as file:
        json.dump(rows, file)
        file.flush()
        os.fsync(file.fileno())
    every = backups(path)
    kept = every[:KEEP_NEWEST]
    for period, count in (("yyyy-mm-dd", KEEP_DAYS), ("yyyy-mm", KEEP_MONTHS)):
        kept += list({each.name[: len(period)]: each for each in reversed(every)}.values())[-count:]
    for each in set(every) - set(kept):
        each.unlink()


def set_aside_if_damaged(path: Path) -> None:
    try:
        with _connect(path) as connection:
            sound = connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok"
    except sqlite3.OperationalError:  # locked or out of reach, which is no damage
        return
    except sqlite3.DatabaseError:
        sound = False
    if not sound:
        path.replace(path.with_name(f"{path.name}.damaged-{datetime.now():%Y-%m-%d_%H-%M-%S}"))
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


@contextmanager
def changing(path: Path) -> Iterator[Shelf]:
    """All the changes are made, or none, with a backup before and after. Another writer waits its turn."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _connect(path) as connection:
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("BEGIN IMMEDIATE")
            shelf = Shelf(connection, path)
            if not shelf.version:
                connection.execute(_TABLE)
                connection.execute(f"PRAGMA user_version = {VERSION}")
                shelf.version = VERSION
            _back_up(path, shelf.rows())
            yield shelf
            _back_up(path, shelf.rows())
            connection.execute("COMMIT")
    except (sqlite3.Error, OSError, json.JSONDecodeError) as error:
        raise InputError(
            f"{path}: it cannot be written ({getattr(error, 'strerror', error)}), so nothing was changed."
            f" Check the folder, or set RULEWRIGHT_HOME to another. If the file is damaged, {_RESTORE}"
        ) from None
