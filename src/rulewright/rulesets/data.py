"""An edition's tables, from its `data` folder."""

from __future__ import annotations

import tomllib
from pathlib import Path
from typing import Any


def data_folder(package: str) -> Path:
    return Path(__file__).parent / package / "data"


def data_of(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads((data_folder(package) / f"{name}.toml").read_text("utf-8"))
