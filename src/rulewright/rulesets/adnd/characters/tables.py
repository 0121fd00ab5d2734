"""Rows of the tables in a `data` folder."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


def with_tuples(row: Mapping[str, Any]) -> dict[str, Any]:
    """Its lists as tuples, as every character shares the row."""
    return {key: tuple(value) if isinstance(value, list) else value for key, value in row.items()}
