"""What a campaign's backups hold, and putting one in its place."""

from __future__ import annotations

import shutil
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from rulewright.campaign import library, store
from rulewright.campaign.backups import Backup, backups
from rulewright.campaign.state import is_character
from rulewright.errors import InputError, StorageError


@dataclass(frozen=True)
class Choice:
    backup: Backup
    holds: str


def contents(path: Path) -> str:
    """A campaign's file or a backup, in a line. Nothing if it cannot be read."""
    with suppress(InputError, LookupError, TypeError), closing(store.Store.open(path, read_only=True)) as opened:
        now, (line, prepared) = opened.state(sheets=False)["now"], opened.summary()
        creatures = filter(is_character, now["table"]["fight"]["creatures"])
        party = ", ".join(f"{each['name']} {each['hp']}/{each['max_hp']} hp" for each in creatures) or "no party"
        return f"up to command {opened.head:,} ({line}); {now['title']}; {party}; {prepared} prepared"
    return ""


def choices(path: Path) -> list[Choice]:
    """The backups that can be read, the newest first."""
    return [Choice(each, holds) for each in backups(path) if (holds := contents(each.path))]


def restore(path: Path, backup: Backup) -> None:
    """The file that it replaces is kept, and a program that has it open carries on with the restored one."""
    with TemporaryDirectory() as scratch:
        try:
            draft = Path(shutil.copyfile(backup.path, Path(scratch, path.name)))
        except OSError as error:
            raise StorageError(f"{backup.path}: it cannot be read ({error.strerror}). Pick another backup.") from None
        store.replace(path, draft, sound=bool(contents(path)))
    library.remember(path)
