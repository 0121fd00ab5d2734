"""Which files a name in a command or a file may lead to. The command line reads any; the server does not."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection
from pathlib import Path

from rulewright.errors import InputError

_PACKAGE = Path(os.path.abspath(__file__)).parents[1]  # noqa: PTH100 (links are not followed)
_limit: tuple[Path, Callable[[], Collection[Path]]] | None = None


def confine(folder: Path, others: Callable[[], Collection[Path]]) -> None:
    """From now on this process reads only our own TOML files, those in the folder, and the `others`."""
    global _limit
    _limit = (normalized(folder), others)


def is_confined() -> bool:
    return _limit is not None


def normalized(path: Path) -> Path:
    """By its spelling alone, so that nothing is learned of the disk or asked of a network drive."""
    return Path(os.path.abspath(path))  # noqa: PTH100 (resolve would look at the disk)


def readable(path: Path) -> Path:
    """The path to open. Once confined, a bare name is one in the folder."""
    if _limit is None:
        return path
    folder, others = _limit
    whole = normalized(folder / path)
    inside = whole.is_relative_to(folder) or whole.is_relative_to(_PACKAGE)
    if (inside and whole.suffix.lower() == ".toml") or whole in others():
        return whole
    raise InputError(f"{path}: the app reads only .toml files in {folder}. Copy it there, or use the command line.")
